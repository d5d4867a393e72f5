package report

import (
	"iter"

	"github.com/luck/luck/internal/num"
)

// Odds is what can happen, and how often.
type Odds struct {
	Answers []Answer `json:"answers"`
}

// Answer is the distribution of one result.
type Answer struct {
	Label   string `json:"label"`
	Reading string `json:"reading"` // the expression as it was understood
	// What its outcomes are. A mix has the kind that comes last here.
	Kind string     `json:"kind" enum:"truth,number,label,list"`
	Mean num.Figure `json:"mean"` // for a truth value, its chance; null for labels and lists
	SD   num.Figure `json:"sd"`   // the standard deviation
	Min  Plain      `json:"min"`  // null where there is no end, or no outcomes were worked out
	Max  Plain      `json:"max"`  // null where there is no end, or no outcomes were worked out
	// By percent, the least outcome whose cumulative chance reaches it; left out if only the mean and sd are given.
	Quantiles []Field[Plain] `json:"quantiles,omitempty"`
	Tier      string         `json:"tier" enum:"exact,float,bracketed,simulated"`
	Cut       num.Figure     `json:"cut"`            // the mass that was not followed
	Grid      float64        `json:"grid,omitempty"` // when bracketed, how far a quantile or an outcome may be off

	// When simulated, how far the 95% interval of each quantile reaches; null if the runs are too few.
	QuantileErrors []Field[float64] `json:"quantile_errors,omitempty"`
	LeastSeen      Plain            `json:"least_seen,omitempty"`    // when simulated, the least outcome of any run
	GreatestSeen   Plain            `json:"greatest_seen,omitempty"` // when simulated, the greatest outcome of any run

	// The index of the answer that this one is compared with: the same answer of the first subject or, if there is one subject, its first.
	Against *int        `json:"against,omitempty"`
	Change  *num.Figure `json:"change,omitempty"` // this mean over that answer's, minus 1
	Beats   *num.Figure `json:"beats,omitempty"`  // the chance of being strictly higher than that answer

	Overkill *num.Figure `json:"overkill,omitempty"` // from kill: the mean damage past the target's life
	Seconds  *num.Figure `json:"seconds,omitempty"`  // from kill, given a rate: the mean time
	Life     Plain       `json:"life,omitempty"`     // from kill: the target's life at the start
	Rate     Plain       `json:"rate,omitempty"`     // from kill, given a rate: the hits a second
	// From kill, given a rate: this mean time over that of the answer that it is compared with, minus 1.
	SecondsChange *num.Figure `json:"seconds_change,omitempty"`
	Within        *num.Figure `json:"within,omitempty"`   // from drop: the chance of being done within the tries
	Dry           *num.Figure `json:"dry,omitempty"`      // from drop: the chance of not being done
	Streak        *num.Figure `json:"streak,omitempty"`   // from drop, given --since: the chance of the failures so far
	Expected      *num.Figure `json:"expected,omitempty"` // from drop, given the drops received: the mean number in so many tries
	SoFew         *num.Figure `json:"so_few,omitempty"`   // from drop: the chance of as many drops as were received, or fewer
	SoMany        *num.Figure `json:"so_many,omitempty"`  // from drop: the chance of as many, or more

	Policy []Decision `json:"policy,omitempty"` // the rule to follow, for a program with decisions

	// The possible outcomes, ascending; left out of a summary.
	Outcomes iter.Seq2[num.Value, num.Figure] `json:"outcomes,omitempty"`
}

// KindName returns the Kind of an [Answer].
func KindName(kind num.Kind) string {
	return [...]string{num.Number: "number", num.Truth: "truth", num.Label: "label", num.List: "list"}[kind]
}

// Decision is the best play at one choice in a program.
type Decision struct {
	Name  string   `json:"name"`
	Rules []string `json:"rules"` // in words, to be read in order
}

// Sweep is how answers vary with one or two parameters.
type Sweep struct {
	Labels []string           `json:"labels"` // one for each cell of a row
	Rows   iter.Seq[SweepRow] `json:"rows"`
}

// SweepRow is one point of a sweep.
type SweepRow struct {
	At     []Field[num.Value] `json:"at"`     // the value of each swept parameter
	Cells  []num.Figure       `json:"cells"`  // the mean or chance of each answer
	Leader *int               `json:"leader"` // the index of the highest cell among the first and those compared with it, or of the lowest where that is better; null on a tie
	// If subjects have several answers, the same for each group of like answers, in the order of their first cells.
	Leaders []*int `json:"leaders,omitempty"`
}

// Rolls is a program played with a seeded generator.
type Rolls struct {
	Seed   uint64           `json:"seed"`
	Labels []string         `json:"labels"` // one for each answer
	Rolls  iter.Seq[Play]   `json:"rolls"`
	Dice   iter.Seq[string] `json:"dice,omitempty"`  // for each play, the dice that were rolled
	Story  []Moment         `json:"story,omitempty"` // of fights, whose one play holds the damage of each
}

// Play is the value of each answer in one play. JSON gives a lone value bare, even a list.
type Play []num.Value

// Command implements [Data].
func (*Odds) Command() string { return "odds" }

// Command implements [Data].
func (*Sweep) Command() string { return "table" }

// Command implements [Data].
func (*Rolls) Command() string { return "roll" }
