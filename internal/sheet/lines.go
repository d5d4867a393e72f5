// Package sheet reads tables of observations as people and spreadsheets save
// them: with any separator and decimal mark, and with
// titles, blank rows and totals around the data. It guesses nothing silently.
package sheet

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/textio"
)

// The limits on the bytes in a row of a table, and in a line that may list all the rolls.
const (
	maxRow  = 1 << 18
	maxLine = 1 << 22
)

// lines yields the lines of a file, cleaned of what nobody can see.
type lines struct {
	name    string
	scanner *bufio.Scanner
	limit   int
	number  int
	held    []string // lines that peek has read, and next has not
	unended bool     // the last line read ran into the end of the file
}

func newLines(name string, r io.Reader, limit int) (*lines, error) {
	in, err := textio.Open(name, r)
	if err != nil {
		return nil, err
	}
	l := &lines{name: name, scanner: bufio.NewScanner(in), limit: limit}
	l.scanner.Buffer(nil, limit)
	l.scanner.Split(l.split)
	return l, nil
}

func (l *lines) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	i := bytes.IndexAny(data, "\r\n")
	switch {
	case i < 0 && atEOF && len(data) > 0:
		l.unended = true
		return len(data), data, nil
	case i < 0, data[i] == '\r' && i+1 == len(data) && !atEOF:
		return 0, nil, nil
	case bytes.HasPrefix(data[i:], []byte("\r\n")):
		return i + 2, data[:i], nil
	}
	return i + 1, data[:i], nil
}

// next returns io.EOF after the last line.
func (l *lines) next() (line string, err error) {
	if len(l.held) > 0 {
		line, l.held = l.held[0], l.held[1:]
	} else {
		line, err = l.scan()
	}
	if err == nil {
		l.number++
	}
	return line, err
}

// peek returns the lines to come, enough for a title and the rows that are
// studied. An error among them waits for next.
func (l *lines) peek() []string {
	for size := 0; len(l.held) < maxTitle+lookAhead && size < aheadSize; {
		line, err := l.scan()
		if err != nil {
			break
		}
		l.held, size = append(l.held, line), size+len(line)
	}
	return l.held
}

// skipTo passes over the lines, already peeked at, up to and including this one.
func (l *lines) skipTo(number int) {
	l.held, l.number = l.held[number-l.number:], number
}

// open reports whether no line end follows the latest line.
func (l *lines) open() bool { return l.unended && len(l.held) == 0 }

func (l *lines) scan() (string, error) {
	if l.scanner.Err() != nil || !l.scanner.Scan() {
		switch err := l.scanner.Err(); {
		case errors.Is(err, bufio.ErrTooLong):
			return "", fault.Limitf("%s:%d: the line passes the limit of %d kB", l.name, l.number+1, l.limit>>10)
		case err != nil:
			return "", err
		}
		return "", io.EOF
	}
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
	return fault.Inputf("%s:%d: %s", l.name, line, fault.Notef(format, args...))
}
