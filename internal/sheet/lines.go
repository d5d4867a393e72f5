// Package sheet reads tables of observations as people and spreadsheets save
// them: with any separator and decimal mark, and with
// titles, blank rows and totals around the data. It guesses nothing silently.
package sheet

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/textio"
)

// maxRow limits the bytes in one row.
const maxRow = 1 << 18

// lines yields the lines of a file, cleaned of what nobody can see.
type lines struct {
	name    string
	scanner *bufio.Scanner
	number  int
	open    bool // the latest line ran into the end of the file
}

func newLines(name string, r io.Reader) (*lines, error) {
	in, err := textio.Open(name, r)
	if err != nil {
		return nil, err
	}
	l := &lines{name: name, scanner: bufio.NewScanner(in)}
	l.scanner.Buffer(nil, maxRow)
	l.scanner.Split(l.split)
	return l, nil
}

func (l *lines) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	i := bytes.IndexAny(data, "\r\n")
	switch {
	case i < 0 && atEOF && len(data) > 0:
		l.open = true
		return len(data), data, nil
	case i < 0, data[i] == '\r' && i+1 == len(data) && !atEOF:
		return 0, nil, nil
	case bytes.HasPrefix(data[i:], []byte("\r\n")):
		return i + 2, data[:i], nil
	}
	return i + 1, data[:i], nil
}

// next returns io.EOF after the last line.
func (l *lines) next() (string, error) {
	if !l.scanner.Scan() {
		switch err := l.scanner.Err(); {
		case errors.Is(err, bufio.ErrTooLong):
			return "", fault.Limitf("%s:%d: the line passes the limit of %d kB", l.name, l.number+1, maxRow>>10)
		case err != nil:
			return "", err
		}
		return "", io.EOF
	}
	l.number++
	line := l.scanner.Bytes()
	if !bytes.ContainsFunc(line, func(r rune) bool { return r > '~' || r < ' ' && r != '\t' }) {
		return string(line), nil
	}
	return strings.Map(visible, textio.Decode(line)), nil
}

func visible(r rune) rune {
	switch {
	case r == '\t':
		return r
	case unicode.IsSpace(r):
		return ' '
	case unicode.IsControl(r), r == '\ufeff', r == '\u200b':
		return -1
	case r == '−':
		return '-'
	case '！' <= r && r <= '～' && r != '，' && r != '；':
		return r - '！' + '!'
	}
	return r
}

func (l *lines) errorf(line int, format string, args ...any) error {
	return fault.Inputf("%s:%d: %s", l.name, line, fmt.Sprintf(format, args...))
}
