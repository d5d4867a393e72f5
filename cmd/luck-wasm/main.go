//go:build js && wasm

// Luck-wasm is the engine of the static site. It runs in a web worker, and gives
// that worker one function:
//
//	luck(question: string, upload: Blob | undefined, progress: (done: number) => void): string
//
// The call blocks the worker, so the page cancels one by ending the worker.
package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"runtime/debug"
	"syscall/js"
	"time"

	"github.com/luck/luck/internal/web/reply"
)

func main() {
	// The heap is small, and at Go's usual pace it would be collected at every keystroke.
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(512 << 20)
	js.Global().Set("luck", js.FuncOf(func(_ js.Value, args []js.Value) any {
		answer, err := ask(args[0].String(), args[1], throttled(args[2]))
		if err != nil {
			answer.Problem = &reply.Problem{Message: err.Error()}
		}
		text, _ := json.Marshal(answer) // it holds only strings, whole numbers and truth values
		return string(text)
	}))
	select {}
}

func ask(question string, upload js.Value, progress func(done float64)) (reply.Reply, error) {
	var q reply.Question
	if err := json.Unmarshal([]byte(question), &q); err != nil {
		return reply.Reply{}, err
	}
	q.Limits, q.Progress = reply.Limits(q.Limits), progress
	file := &blobReader{blob: upload, progress: progress}
	if upload.Truthy() {
		q.File = bufio.NewReaderSize(file, 4<<20) // each read costs a trip to the browser
	}
	answer, err := reply.To(context.Background(), q)
	if file.changed {
		return reply.Reply{}, errChanged
	}
	return answer, err
}

// throttled passes progress to a JavaScript function, ten times a second at most.
func throttled(callback js.Value) func(done float64) {
	last := time.Now()
	return func(done float64) {
		if now := time.Now(); now.Sub(last) > 100*time.Millisecond {
			last = now
			callback.Invoke(done)
		}
	}
}

// A blobReader streams a file that the user chose, so that its size does not matter.
type blobReader struct {
	blob     js.Value
	offset   int
	progress func(done float64)
	changed  bool
}

// errChanged is why a browser refuses to read a chosen file.
var errChanged = errors.New("the file has changed or moved since it was chosen. Choose it again")

func (r *blobReader) Read(p []byte) (n int, err error) {
	defer func() {
		// Package js panics with what JavaScript throws.
		switch cause := recover().(type) {
		case nil:
		case js.Error:
			r.changed, err = true, errChanged
		default:
			panic(cause)
		}
	}()
	size := r.blob.Get("size").Int()
	if r.offset >= size {
		return 0, io.EOF
	}
	buffer := js.Global().Get("FileReaderSync").New().Call("readAsArrayBuffer", r.blob.Call("slice", r.offset, r.offset+len(p)))
	n = js.CopyBytesToGo(p, js.Global().Get("Uint8Array").New(buffer))
	r.offset += n
	r.progress(float64(r.offset) / float64(size))
	return n, nil
}
