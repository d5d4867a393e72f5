package ir

import (
	"slices"

	"github.com/luck/luck/internal/num"
)

// A Table gives a result for each way in which some independent rolls can fall. It holds no chances.
type Table struct {
	Outcomes [][]num.Value // all those of each operand, ascending
	Rows     []int32       // a place in Results for each combination of outcomes; the first operand varies fastest
	Results  []Result
}

// A Result is a constant, or a roll.
type Result struct {
	Value num.Value
	Arg   int // the one of the expression's Args that gives it in place of Value, or None
}

// Place returns where v stands among the outcomes of an operand.
func (t *Table) Place(operand int, v num.Value) int {
	place, _ := slices.BinarySearchFunc(t.Outcomes[operand], v, num.Value.Compare)
	return place
}
