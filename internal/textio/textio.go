// Package textio turns the bytes of a file into text. A file is UTF-8, unless a
// byte-order mark says that it is UTF-16. No other encoding is guessed.
package textio

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// NewReader returns the text of r, less its byte-order mark. Bytes that are not
// UTF-8 pass as they are.
func NewReader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// Decode returns the text of a whole file, [Clean] and with "\n" for every kind
// of line end. If some of it is lost, warning tells the user where and why.
func Decode(name string, data []byte) (text, warning string) {
	var decoded strings.Builder
	decoded.Grow(len(data))
	_, _ = io.Copy(&decoded, NewReader(bytes.NewReader(data))) // neither end can fail
	text, lostAt := Clean(decoded.String())
	if lostAt >= 0 {
		warning = Warning(name, 1+strings.Count(decoded.String()[:lostAt], "\n"))
	}
	text = strings.TrimLeft(text, "\ufeff")
	text = strings.TrimSuffix(text, "\x1a") // the DOS end-of-file mark
	if strings.Contains(text, "\r") {
		text = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text)
	}
	return text, warning
}

// Clean drops zero bytes, and puts U+FFFD for bytes that are not UTF-8. lostAt is
// the offset in raw of the first character that may be misread, or -1. Among zero
// bytes, only ASCII text is sure to mean what it seems to.
func Clean(raw string) (text string, lostAt int) {
	zeros := strings.Contains(raw, "\x00")
	if !zeros && utf8.ValidString(raw) {
		return raw, -1
	}
	lostAt = strings.IndexFunc(raw, func(r rune) bool {
		return r == utf8.RuneError || zeros && (r > '~' || r < ' ' && !strings.ContainsRune("\x00\t\n\r", r))
	})
	return strings.ReplaceAll(strings.ToValidUTF8(raw, "\ufffd"), "\x00", ""), lostAt
}

// Warning says that a line of a file was not read whole, and what to do about it.
func Warning(name string, line int) string {
	return fmt.Sprintf("%s: line %d is not UTF-8, so its accents and symbols are misread; save the file as UTF-8.", name, line)
}
