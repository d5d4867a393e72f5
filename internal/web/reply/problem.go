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
	// Missing are the parameters or stats that want values, and Options the settings that the message names.
	Missing []string  `json:"missing,omitempty"`
	Options []Setting `json:"options,omitempty"`
}

// A Setting is a field of the request, and any value that a message suggests for it.
type Setting struct {
	Name  string `json:"name"`
	Value string `json:"value"`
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
	problem, wording := &Problem{Missing: fault.MissingNames(err)}, q.Wording()
	wording.Unplaced = true
	wording.Setting = func(s fault.Setting) string {
		problem.Options = append(problem.Options, Setting{fieldOf(s.Option), s.Value})
		return q.word(s)
	}
	problem.Message = wording.Error(err)
	if placed, ok := errors.AsType[*ir.Error](err); ok && placed.Span.Src != nil {
		span := placed.Span
		units := func(end int32) int { return len(utf16.Encode([]rune(span.Src.Text[:end]))) }
		problem.Place = &Place{File: placed.File, Line: placed.Line, Source: span.Src.Text, Start: units(span.Start), End: units(span.End)}
	}
	return problem
}
