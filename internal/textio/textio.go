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
	// The decoders replace what they cannot read, and so never fail.
	data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	invalid := runes.Predicate(func(r rune) bool { return r == utf8.RuneError })
	// Unlike transform.Nop, the decoder of UTF-8 cuts no letter in two when its buffer is full.
	legacy := runes.If(invalid, charmap.Windows1252.NewDecoder(), unicode.UTF8.NewDecoder())
	// The predicate cannot tell a written U+FFFD from a bad byte, so it is shown none.
	parts := strings.Split(string(data), "\ufffd")
	for i, part := range parts {
		parts[i], _, _ = transform.String(legacy, part)
	}
	text := strings.TrimLeft(strings.ReplaceAll(strings.Join(parts, "\ufffd"), "\x00", ""), "\ufeff")
	text = strings.TrimSuffix(text, "\x1a") // the DOS end-of-file mark
	if strings.Contains(text, "\r") {
		text = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text)
	}
	return text
}
