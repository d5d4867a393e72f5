// Package textio turns the bytes of a file into text, and leaves that to x/text.
package textio

import (
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

// NewReader returns the text of r, less its byte-order mark, which alone makes it
// UTF-16. Bytes that are not UTF-8 pass as they are.
func NewReader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// Decode returns the text of a whole file, or of a line from [NewReader]. Bytes that
// are not UTF-8 are Windows-1252, as Notepad and Excel save them. Zero bytes are
// dropped, and every kind of line end becomes "\n".
func Decode(data []byte) string {
	invalid := runes.Predicate(func(r rune) bool { return r == utf8.RuneError })
	// The decoders replace what they cannot read, and so never fail.
	data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	data, _, _ = transform.Bytes(runes.If(invalid, charmap.Windows1252.NewDecoder(), nil), data)
	text := strings.TrimLeft(strings.ReplaceAll(string(data), "\x00", ""), "\ufeff")
	text = strings.TrimSuffix(text, "\x1a") // the DOS end-of-file mark
	if strings.Contains(text, "\r") {
		text = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text)
	}
	return text
}
