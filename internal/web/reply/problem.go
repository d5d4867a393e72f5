package reply

import (
	"errors"
	"unicode/utf16"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
)

// A Problem is why a question has no answer.
type Problem struct {
	Message string `json:"message"`
	Place   *Place `json:"place,omitempty"`
}

// A Place is a stretch of some text that the user typed.
type Place struct {
	File   string `json:"file"`
	Line   int    `json:"line"` // of the file, from 1
	Source string `json:"source"`
	Start  int    `json:"start"` // within Source, in UTF-16 units as JavaScript counts
	End    int    `json:"end"`
}

// problemOf describes an error that the user can mend. The page marks the place
// itself, but what was wrapped around the message stays.
func (q Question) problemOf(err error) *Problem {
	problem := &Problem{Message: fault.Wording{Setting: q.word, Unplaced: true}.Error(err)}
	if placed, ok := errors.AsType[*ir.Error](err); ok && placed.Span.Src != nil {
		span := placed.Span
		units := func(end int32) int { return len(utf16.Encode([]rune(span.Src.Text[:end]))) }
		problem.Place = &Place{File: placed.File, Line: placed.Line, Source: span.Src.Text, Start: units(span.Start), End: units(span.End)}
	}
	return problem
}
