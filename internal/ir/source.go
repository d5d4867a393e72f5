package ir

import (
	"strings"

	"github.com/luck/luck/internal/fault"
)

// The limits on a program's text.
const (
	MaxSize    = 1 << 20 // bytes
	MaxNesting = 200     // brackets, blocks, calls, signs and powers within one another
	MaxDigits  = 1000    // of a number, and the size of its exponent
)

// A Source is the text that a program was compiled from.
type Source struct {
	Name string // of the file; empty for text typed on the command line
	Text string
	Line int // how many lines of the file come before Text, if Text is embedded in it
}

// CheckSize refuses a text that is past [MaxSize].
func (s *Source) CheckSize() error {
	if len(s.Text) > MaxSize {
		return Errorf(Span{}, "%w", fault.Limitf("the program has %d bytes; the limit is %d (1 MB)", len(s.Text), MaxSize))
	}
	return nil
}

// A Span is a stretch of a source, in bytes. The zero Span is nowhere.
type Span struct {
	Src        *Source
	Start, End int32
}

// Pos returns s. It lets whatever embeds a Span tell its place.
func (s Span) Pos() Span { return s }

// Text returns the text of the span, as it was typed.
func (s Span) Text() string {
	if s.Src == nil {
		return ""
	}
	return s.Src.Text[s.Start:s.End]
}

// Line returns the line on which the span starts, from 1, or 0 if it is nowhere.
func (s Span) Line() int {
	if s.Src == nil {
		return 0
	}
	before := s.Src.Text[:s.Start]
	return s.Src.Line + 1 + strings.Count(before, "\n") + strings.Count(before, "\r") - strings.Count(before, "\r\n")
}
