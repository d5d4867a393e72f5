package reply

import (
	"io"
	"io/fs"
	"slices"

	"github.com/luck/luck/internal/fault"
)

// An Upload is a file that the user chose.
type Upload struct {
	Name string `json:"name"`
	Size int64  `json:"size"`
}

// uploads opens files that come one after another in a stream, and so only once and in order.
type uploads struct {
	stream  io.Reader
	left    []Upload
	current *upload
}

func (u *uploads) open(name string) (fs.File, error) {
	at := slices.IndexFunc(u.left, func(file Upload) bool { return file.Name == name })
	if at < 0 || u.stream == nil {
		return nil, fault.Inputf("the page has no file %q", name)
	}
	var skip int64
	if u.current != nil {
		skip, u.current.passed = u.current.rest.N, true
	}
	for _, file := range u.left[:at] {
		skip += file.Size
	}
	if _, err := io.CopyN(io.Discard, u.stream, skip); err != nil {
		return nil, fault.Inputf("cannot read %s: %w", name, err)
	}
	u.current, u.left = &upload{rest: io.LimitedReader{R: u.stream, N: u.left[at].Size}}, u.left[at+1:]
	return u.current, nil
}

type upload struct {
	rest   io.LimitedReader
	passed bool // the stream has gone on to a later file
}

func (f *upload) Read(p []byte) (int, error) {
	if f.passed && f.rest.N > 0 {
		return 0, fs.ErrClosed
	}
	return f.rest.Read(p)
}

func (*upload) Close() error { return nil }

func (*upload) Stat() (fs.FileInfo, error) { return nil, fs.ErrInvalid }
