package textio

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"math/bits"

	"github.com/luck/luck/internal/fault"
)

// binaries lists the openings of files that people mistake for text.
var binaries = [...]struct{ magic, what string }{
	{"PK\x03\x04", "a zip archive or a workbook; unpack it, or save the sheet as CSV"},
	{"\xd0\xcf\x11\xe0", "a workbook; save the sheet as CSV"},
	{"7z\xbc\xaf", "a 7z archive; unpack it first"},
	{"Rar!\x1a", "a RAR archive; unpack it first"},
	{"\xfd7zXZ", "an xz archive; unpack it first"},
	{"\x28\xb5\x2f\xfd", "a zstd archive; unpack it first"},
	{"BZh91AY", "a bzip2 archive; unpack it first"},
	{"\x1f\x8b\x08", "a gzip archive; unpack it first"},
	{"%PDF-", "a PDF document"},
	{"\x89PNG", "a picture"},
	{"\xff\xd8\xff", "a picture"},
	{"GIF8", "a picture"},
	{"II*\x00", "a picture"},
	{"MM\x00*", "a picture"},
	{"RIFF", "a picture or a recording"},
	{"\x00\x00\x00\x18ftyp", "a picture or a recording"},
	{"\x00\x00\x00\x1cftyp", "a picture or a recording"},
	{"\x00\x00\x00\x20ftyp", "a picture or a recording"},
}

// A BinaryError says what a file is that should have been text.
type BinaryError struct{ name, what string }

func (e *BinaryError) Error() string { return e.name + " is " + e.what }
func (e *BinaryError) Unwrap() error { return fault.Input }

// Open is [NewReader] for a file that is read as a stream, and that is refused if
// it is not text, with a [*BinaryError]. The result can peek at 64 kB.
func Open(name string, r io.Reader) (*bufio.Reader, error) {
	const size = 1 << 16
	text := bufio.NewReaderSize(NewReader(bufio.NewReaderSize(r, size)), size)
	head, err := text.Peek(1024)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	for _, a := range binaries {
		if bytes.HasPrefix(head, []byte(a.magic)) {
			return nil, &BinaryError{name, a.what}
		}
	}
	var controls uint32 // a bit for each that there is
	for _, b := range head {
		controls |= 1 << b
	}
	if bits.OnesCount32(controls) > 24 {
		return nil, &BinaryError{name, "not a text file"}
	}
	return text, nil
}
