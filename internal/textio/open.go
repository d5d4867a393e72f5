package textio

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"github.com/luck/luck/internal/fault"
)

// archives lists the openings of files that people mistake for text.
var archives = [...]struct{ magic, what string }{
	{"PK\x03\x04", "a zip archive or a workbook; unpack it, or save the sheet as CSV"},
	{"\xd0\xcf\x11\xe0", "a workbook; save the sheet as CSV"},
	{"7z\xbc\xaf", "a 7z archive; unpack it first"},
	{"Rar!\x1a", "a RAR archive; unpack it first"},
	{"\xfd7zXZ", "an xz archive; unpack it first"},
	{"\x28\xb5\x2f\xfd", "a zstd archive; unpack it first"},
	{"BZh91AY", "a bzip2 archive; unpack it first"},
	{"\x1f\x8b\x08", "a gzip archive; unpack it first"},
}

// Open is [NewReader] for a file that is read as a stream, and that is refused if
// it is an archive or a workbook. The result can peek at 64 kB.
func Open(name string, r io.Reader) (*bufio.Reader, error) {
	const size = 1 << 16
	text := bufio.NewReaderSize(NewReader(bufio.NewReaderSize(r, size)), size)
	head, err := text.Peek(8)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	for _, a := range archives {
		if bytes.HasPrefix(head, []byte(a.magic)) {
			return nil, fault.Inputf("%s is %s", name, a.what)
		}
	}
	return text, nil
}
