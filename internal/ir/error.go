package ir

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/glyphs"
)

// An Error is a mistake at a place in a program. It matches [fault.Input].
type Error struct {
	Span         Span
	File         string
	Line, Column int    // from 1, the column in characters; 0 if there is no place
	Msg          string // without the place
	Excerpt      string // the line, and under it a line of marks

	cause error
}

// Errorf returns an [*Error] at span. As in [fmt.Errorf], %w wraps an error.
func Errorf(span Span, format string, args ...any) error {
	cause := fault.Errorf(format, args...)
	e := &Error{Span: span, Msg: cause.Error(), cause: cause}
	if span.Src == nil {
		return e
	}
	before, rest := span.Src.Text[:span.Start], span.Src.Text[span.Start:]
	before = strings.TrimPrefix(before[strings.LastIndexAny(before, "\r\n")+1:], "\ufeff")
	if end := strings.IndexAny(rest, "\r\n"); end >= 0 {
		rest = rest[:end]
	}
	e.File = span.Src.Name
	e.Line = span.Line()
	e.Column = utf8.RuneCountInString(before) + 1
	e.Excerpt = excerpt(before, rest, int(span.End-span.Start))
	return e
}

// Locate gives err a place, unless it is nil, has one already, or is not the
// user's to mend, as a cancellation is not.
func Locate(span Span, err error) error {
	if _, placed := errors.AsType[*Error](err); placed || !errors.Is(err, fault.Input) {
		return err
	}
	return Errorf(span, "%w", err)
}

// Error returns the place, the message and the excerpt. The first line of text
// that has no file name needs no place: the excerpt shows it.
func (e *Error) Error() string { return e.Word(fault.Wording{}) }

// Word implements [fault.Worder].
func (e *Error) Word(w fault.Wording) string {
	text := w.Error(e.cause)
	switch {
	case w.Unplaced && e.Span.Src != nil:
		return text
	case e.File != "" && e.Line > 0:
		text = fmt.Sprintf("%s:%d:%d: %s", e.File, e.Line, e.Column, text)
	case e.Line > 1:
		text = fmt.Sprintf("line %d: %s", e.Line, text)
	}
	if e.Excerpt != "" {
		text += "\n" + e.Excerpt
	}
	return text
}

// Unwrap returns what [Errorf] wrapped.
func (e *Error) Unwrap() error { return e.cause }

// Is reports whether target is [fault.Input].
func (e *Error) Is(target error) bool { return target == fault.Input }

// An excerpt shows at most this many characters, of which at most excerptLead
// come before the place when the line is too long to show whole.
const (
	excerptSize = 72
	excerptLead = 40
)

// excerpt shows the line before+rest, with the first size bytes of rest marked.
func excerpt(before, rest string, size int) string {
	if strings.TrimSpace(before) == "" && strings.TrimSpace(rest) == "" {
		return ""
	}
	lead := []rune(strings.TrimLeft(before, " \t"))
	if len(lead) > excerptLead && len(lead)+utf8.RuneCountInString(rest) > excerptSize {
		lead = append([]rune{'…'}, lead[len(lead)-excerptLead:]...)
	}
	rest = clip(rest, excerptSize-len(lead))
	marked := rest[:min(size, len(rest))]
	for !utf8.ValidString(marked) && len(marked) < len(rest) && !utf8.RuneStart(rest[len(marked)]) {
		marked = rest[:len(marked)+1]
	}
	indent, marks := glyphs.Columns(printable(string(lead))), glyphs.Columns(printable(marked))
	return "  " + printable(string(lead)+rest) + "\n  " + strings.Repeat(" ", indent) + strings.Repeat("^", max(1, marks))
}

// clip shortens text to n characters and an ellipsis.
func clip(text string, n int) string {
	for i := range text {
		if n--; n < 0 {
			return text[:i] + "…"
		}
	}
	return text
}

// printable keeps a user's text from steering the terminal. A tab becomes one
// space, so that the marks under it line up wherever the tab stops are.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case !unicode.IsGraphic(r):
			return utf8.RuneError
		}
		return r
	}, text)
}

// Brief returns a user's text in a form that is fit to quote in a message.
func Brief(text string) string { return printable(clip(text, 40)) }
