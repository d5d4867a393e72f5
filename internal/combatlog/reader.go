package combatlog

import (
	"bufio"
	"compress/flate"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"strings"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/textio"
)

// A Reader reads one format of log.
type Reader interface {
	// Find returns where this format first shows in head, the first lines of a
	// file, or -1. The format that shows first is the file's.
	Find(head []byte) int
	// Lacks says what a file of another format lacks: "no line starts like …".
	Lacks() string
	// Read adds the hits of a file to log. It may return [ErrFormat].
	Read(ctx context.Context, file File, log *Log) error
}

// ErrFormat is what a [Reader] returns for a file with nothing of its format.
// [Log.Add] wraps it.
var ErrFormat = errors.New("not a combat log")

// A File is one log, unpacked and decoded.
type File struct {
	Name   string // heads its messages
	Packed string // the name that it had before it was gzipped, or ""
	Text   io.Reader
}

// Add counts one file, plain or gzipped, whose format is told from its first
// lines. After an error the Log is of no further use.
func (l *Log) Add(ctx context.Context, name string, r io.Reader) error {
	file := File{Name: name}
	raw := bufio.NewReaderSize(r, 1<<16)
	r = raw
	packed := packedReader{name: name}
	if magic, _ := raw.Peek(2); string(magic) == "\x1f\x8b" {
		unzip, err := gzip.NewReader(raw)
		if err != nil {
			return fault.Inputf("%s is a damaged gzip file", name)
		}
		packed.r, file.Packed, r = unzip, unzip.Name, &packed
	}
	text, err := textio.Open(name, r)
	if err != nil {
		return err
	}
	head, err := text.Peek(text.Size())
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return err
	case len(head) == 0:
		return fault.Inputf("%s is empty", name)
	}
	file.Text = text
	err = l.readerOf(head).Read(ctx, file, l)
	if errors.Is(err, ErrFormat) {
		var lacks []string
		for _, reader := range l.readers {
			lacks = append(lacks, reader.Lacks())
		}
		return fault.Inputf("%s is %w: %s", name, ErrFormat, strings.Join(lacks, "; "))
	}
	if packed.cut {
		l.Notef("%s is a gzip file that is cut off; what it holds was counted.", name)
	}
	return err
}

// readerOf shows each reader only the text above what an earlier one found.
func (l *Log) readerOf(head []byte) Reader {
	first := l.readers[0]
	for _, reader := range l.readers {
		at := reader.Find(head)
		if at >= 0 {
			first, head = reader, head[:at]
		}
	}
	return first
}

// packedReader reads gzip data as far as it goes.
type packedReader struct {
	name string
	r    io.Reader
	cut  bool
}

func (p *packedReader) Read(b []byte) (int, error) {
	n, err := p.r.Read(b)
	var corrupt flate.CorruptInputError
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		p.cut, err = true, io.EOF
	case errors.Is(err, gzip.ErrChecksum), errors.Is(err, gzip.ErrHeader), errors.As(err, &corrupt):
		err = fault.Inputf("%s is a damaged gzip file", p.name)
	}
	return n, err
}
