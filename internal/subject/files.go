package subject

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/textio"
)

// MaxFile is the size in bytes of the largest file that is read whole. It
// leaves room for the longest program in UTF-16.
const MaxFile = 4 << 20

// IsFile reports whether a subject is the name of a file, with any roll after it, rather than a program.
func IsFile(subject string) bool {
	_, _, rolled := CutBuild(subject)
	return rolled || subject == "-" || !strings.Contains(subject, "\n") && (hasEnding(subject, ".luck") || hasEnding(subject, anyDiceEnding) || IsBuild(subject))
}

// CutBuild splits "mage.yaml:sum(3, hit)" into a build's file and a roll. Only a colon after the
// file's ending counts, so a drive's does not, and nor does one in a label or a comment.
func CutBuild(subject string) (file, roll string, ok bool) {
	if IsBuild(subject) || strings.HasPrefix(subject, `\ `) { // a comment of AnyDice
		return subject, "", false
	}
	for i, c := range subject {
		if c == '"' || c == '#' && (i == 0 || subject[i-1] == ' ') || c == '\n' {
			break
		}
		if c == ':' && IsBuild(subject[:i]) {
			return subject[:i], subject[i+1:], true
		}
	}
	return subject, "", false
}

// beside returns the name of a file that another file, or else the command line, names.
func (l *Loader) beside(from, name string) string {
	if strings.IndexAny(name, `/\`) != 0 && strings.IndexByte(name, ':') != 1 { // or else it starts at a root or a drive
		name = from[:strings.LastIndexAny(from, `/\`)+1] + name
	}
	if _, ok := l.Files[name]; !ok && l.Open == nil {
		return path.Clean(name)
	}
	return name
}

// IsBuild reports whether a file's name is that of a build or a pack.
func IsBuild(name string) bool { return hasEnding(name, ".yaml") || hasEnding(name, ".yml") }

func hasEnding(name, ending string) bool { return strings.EqualFold(path.Ext(name), ending) }

// fileTitle is a file's name without its folders and its extension.
func fileTitle(name string) string {
	return strings.TrimSuffix(name[strings.LastIndexAny(name, `/\`)+1:], path.Ext(name))
}

// openFile opens a file that the request names, for streaming. Its size in bytes is
// negative if it is not known.
func (l *Loader) openFile(name string) (r io.ReadCloser, size int64, err error) {
	if text, ok := l.Files[name]; ok {
		return io.NopCloser(strings.NewReader(text)), int64(len(text)), nil
	}
	if l.Open == nil {
		return nil, 0, fault.Inputf("the request names the file %q, but its \"files\" do not hold it", name)
	}
	f, err := l.Open(name)
	if err != nil {
		return nil, 0, err
	}
	if info, err := f.Stat(); err == nil && info.Mode().IsRegular() {
		return f, info.Size(), nil
	}
	return f, -1, nil
}

// Read returns the text of a file of up to [MaxFile] bytes.
func (l *Loader) Read(name string) ([]byte, error) {
	if name == "-" && l.stdin != nil {
		return []byte(*l.stdin), nil
	}
	r, _, err := l.openFile(name)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	data, err := io.ReadAll(io.LimitReader(r, MaxFile+1))
	switch {
	case err != nil:
		return nil, fault.Inputf("cannot read %s: %w", ShownName(name), err)
	case len(data) > MaxFile:
		return nil, fault.Limitf("%s is past the limit of %d MB for a file", ShownName(name), MaxFile>>20)
	}
	var unmarked textio.Unmarked
	unmarked.Watch(data)
	l.noteMisread(name, &unmarked)
	text := textio.Decode(data)
	if name == "-" {
		l.stdin = &text
	}
	return []byte(text), nil
}

func (l *Loader) noteMisread(name string, unmarked *textio.Unmarked) {
	if unmarked.Misread() {
		l.Note(fault.Notef("%s looks like UTF-16 with no byte-order mark, so only its Western European letters were read; "+
			"save it as UTF-8, or with the mark.", ShownName(name)).As(fault.Suspect))
	}
}

// ShownName is what messages call a file.
func ShownName(name string) string {
	if name == "-" {
		return "standard input"
	}
	return name
}

// Piped reports whether there is a standard input that is no terminal.
func (l *Loader) Piped() bool {
	if _, ok := l.Files["-"]; ok || l.Open == nil {
		return ok
	}
	file, err := l.Open("-")
	if err != nil {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&fs.ModeCharDevice == 0
}

// Stream passes a file of any size to read, and reports how far that has got.
func (l *Loader) Stream(ctx context.Context, name string, progress func(float64), read func(io.Reader) error) error {
	if name == "-" && l.stdin != nil {
		return fault.Inputf("standard input can be read only once")
	}
	file, size, err := l.openFile(name)
	if err != nil {
		return err
	}
	defer file.Close()
	if name == "-" {
		l.stdin = new("")
	}
	var unmarked textio.Unmarked
	defer l.noteMisread(name, &unmarked)
	var done int64
	return read(readerFunc(func(b []byte) (int, error) {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		n, err := file.Read(b)
		unmarked.Watch(b[:n])
		done += int64(n)
		if size > 0 {
			progress(float64(done) / float64(size))
		}
		if err != nil && !errors.Is(err, io.EOF) {
			err = fault.Inputf("cannot read %s: %w", ShownName(name), err)
		}
		return n, err
	}))
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(b []byte) (int, error) { return f(b) }
