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

// Clean drops zero bytes. A byte that is not UTF-8 becomes U+FFFD and its code, so
// that names which differ stay apart. lostAt is the offset in raw of the first
// character that is misread, or -1.
func Clean(raw string) (text string, lostAt int) {
	if utf8.ValidString(raw) {
		return strings.ReplaceAll(raw, "\x00", ""), wideCharacter(raw)
	}
	var clean strings.Builder
	for i, r := range raw {
		if r == utf8.RuneError {
			fmt.Fprintf(&clean, "%c%X", r, raw[i])
		} else if r != 0 {
			clean.WriteRune(r)
		}
	}
	return clean.String(), strings.IndexRune(raw, utf8.RuneError)
}

// wideCharacter returns the offset of the first character that unmarked UTF-16
// loses with its zero bytes, or -1. Of that encoding only ASCII survives, in which
// every other byte is zero; stray zeros in UTF-8 do not stand so.
func wideCharacter(raw string) int {
	at, wide := -1, false
	for i := 1; i < len(raw); i++ {
		wide = wide || i > 1 && raw[i-2] == 0 && raw[i-1] != 0 && raw[i] == 0
		if at < 0 && raw[i-1] != 0 && raw[i] != 0 {
			at = i - 1
		}
	}
	if !wide {
		return -1
	}
	return at
}

// Warning says that a line of a file was not read whole, and what to do about it.
func Warning(name string, line int) string {
	return fmt.Sprintf("%s: line %d is not UTF-8, so its accents and symbols are misread; save the file as UTF-8.", name, line)
}
