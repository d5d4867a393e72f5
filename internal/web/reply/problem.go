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

// problemOf describes an error that the user can mend.
func problemOf(err error, wording fault.Wording) *Problem {
	placed, ok := errors.AsType[*ir.Error](err)
	if !ok || placed.Span.Src == nil {
		return &Problem{Message: wording.Error(err)}
	}
	span := placed.Span
	units := func(end int32) int { return len(utf16.Encode([]rune(span.Src.Text[:end]))) }
	return &Problem{
		// The page marks the place itself, but what was wrapped around the message stays.
		Message: wording.Error(err),
		Place:   &Place{File: placed.File, Line: placed.Line, Source: span.Src.Text, Start: units(span.Start), End: units(span.End)},
	}
}
