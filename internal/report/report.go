// Package report says what an answer is. It holds data only: a [Report] is
// built by the engine and drawn by package render.
//
// A report tells its answer twice. [Report.Data] is the typed result, which
// becomes JSON. [Report.Blocks] is the same result laid out for people, as
// lines, tables and charts that every other format draws without knowing
// which command made them.
//
// Long lists are iterators, so that a million outcomes cost nothing until a
// format asks for them. Every iterator may be run more than once.
package report

import (
	"iter"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
)

// Report is the answer to one question.
type Report struct {
	Data   Data
	Blocks []Block
	// Verdict is the whole answer in one sentence, in a player's words. It calls subjects by
	// their labels, and names no option. The page opens with it; the blocks do without it.
	Verdict Line
	Work    int64        // the most steps that writing out its outcomes may take; 0 for the default
	Notes   []fault.Note // whole sentences, in plain text
	Digits  uint8        // the significant digits that the user asked for; 0 for the usual
	// Simulation is nil unless the figures are estimates.
	Simulation *Simulation
}

// Add appends blocks to the report.
func (r *Report) Add(blocks ...Block) { r.Blocks = append(r.Blocks, blocks...) }

// Data is the typed result of one command: a pointer to one of this package's
// structs, such as [*Odds].
//
// A field becomes JSON under the name in its `json` tag, and its comment
// becomes its description in the schema. The option omitempty leaves out a
// zero value, and inline merges an object into its parent. A nil list is
// written empty. A nil pointer, a missing figure and NaN are written null.
type Data interface {
	// Command is the name of the command that gives this result.
	Command() string
}

// Plain is a figure that JSON writes as a bare number. Unlike a float64, it
// keeps every digit of a whole number and may lie outside float64's range.
type Plain num.Figure

// Field is a member of a JSON object whose names are not known in advance.
// A []Field[T] is written as one object, in order.
type Field[T any] struct {
	Name  string
	Value T
}

// Block is one part of a report's layout: a [Heading], a [Line], a [Caption],
// a [Verbatim], a [*Table] or a [Chart].
type Block interface{ block() }

// Heading starts a section.
type Heading string

// Line is a sentence or a short paragraph, in pieces, so that a figure within
// it is formatted like any other. Make one with [Sentence].
type Line []Cell

// Caption is a line in small print about the block before it, such as the
// tier of an answer or how its expression was read.
type Caption []Cell

// Verbatim is text whose line breaks and indentation matter: a program, or a
// command to copy.
type Verbatim string

// Table is a grid of cells.
type Table struct {
	Title string
	// Columns names the columns; the first name may be empty. Formats for
	// people leave out a column whose cells are all blank.
	Columns []string
	// Rows yields one cell per column, and may reuse its slice. For rows that
	// are already in memory, use slices.Values; for others, [Lazy].
	Rows iter.Seq[[]Cell]
	// Main marks the one table that CSV gives. If no table is marked, CSV
	// gives the outcomes of the report's distributions, or else its first table.
	Main bool
	// Detail marks a table that formats for people cut short when it is long,
	// saying how many rows they left out.
	Detail bool
	// Rest follows that number, to say where the rows are to be had.
	Rest string
	// Hidden marks a table that is for CSV alone.
	Hidden bool
	// Shares, if not nil, has a number from 0 to 1 for each row, which the terminal draws as a bar.
	Shares []float64
}

// Lazy returns the list of at(0) to at(n-1), which are made as they are read.
func Lazy[T any](n int, at func(i int) T) iter.Seq[T] {
	return func(yield func(T) bool) {
		for i := range n {
			if !yield(at(i)) {
				return
			}
		}
	}
}

func (Heading) block()  {}
func (Line) block()     {}
func (Caption) block()  {}
func (Verbatim) block() {}
func (*Table) block()   {}
