package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
)

// engine returns the files of the engine's parts. They are dealt and gzipped, and the
// page unpacks them, because many hosts compress nothing this large.
func engine(parts []part, hasNode bool) ([][]byte, error) {
	wasm, err := compile(module + "/cmd/luck-wasm")
	if err != nil {
		return nil, err
	}
	p, err := parse(wasm)
	if err != nil {
		return nil, err
	}
	functions, err := survey(p)
	if err != nil {
		return nil, err
	}
	if err := strip(p.memory); err != nil {
		return nil, err
	}
	partOf := assign(functions, parts)
	if hasNode {
		rounds, err := rehearse(p)
		if err != nil {
			return nil, err
		}
		refine(partOf, functions, rounds)
	}
	files := split(p, partOf, len(parts))
	var wg sync.WaitGroup
	for i, file := range files {
		size := len(file)
		if i == 0 {
			size = codeSize(file)
		}
		wg.Go(func() { files[i] = squeeze(deal(file[:size], file[size:])) })
	}
	wg.Wait()
	return files, nil
}

// goLoader returns the script that starts a Go program, which has to come from the same release of Go.
func goLoader() ([]byte, error) {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
}

func compile(program string) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "luck-site")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	out := filepath.Join(scratch, "engine.wasm")
	// Inlining costs a sixth of the download, so only the inner loops get it.
	args := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", out, "-gcflags=all=-l"}
	for _, hot := range []string{"math", "math/bits", "math/big", module + "/internal/kernel", module + "/internal/nat"} {
		args = append(args, "-gcflags="+hot+"=")
	}
	cmd := exec.Command("go", append(args, program)...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	if err := cmd.Run(); err != nil {
		return nil, err
	}
	return os.ReadFile(out)
}
