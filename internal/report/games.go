package report

import (
	"iter"

	"github.com/luck/luck/internal/num"
)

// Explanation is how an answer arose.
type Explanation struct {
	Working Working   `json:",inline"`          // of the first subject
	Others  []Working `json:"others,omitempty"` // of each later one
	Answers []Answer  `json:"answers"`
}

// Working is what a subject's stats and effects came to.
type Working struct {
	// The final value of each stat that is read: the mean, if it is a roll. Where
	// several skills read a stat, each has an entry such as "spark.min".
	Stats   []Field[num.Figure] `json:"stats"`
	Ignored []Ignored           `json:"ignored"` // the effects that add nothing
}

// Ignored is an effect that adds nothing, and why.
type Ignored struct {
	Effect string `json:"effect"`
	Reason string `json:"reason"`
}

// Solutions is where two subjects break even, or one reaches a target.
type Solutions struct {
	Solutions []Solution `json:"solutions"` // ascending
	Complete  bool       `json:"complete"`  // proved to be all; otherwise found by a scan
}

// Solution is a figure, with the way in which the two sides meet there.
type Solution struct {
	At   num.Figure `json:",inline"`
	Kind string     `json:"kind" enum:"crossing,jump,touch,near"`
}

// Weights is what each stat is worth.
type Weights struct {
	Weights []Weight `json:"weights"`
}

// Weight is the worth of one step in a stat.
type Weight struct {
	Subject string     `json:"subject,omitempty"` // its label, if there are several
	Stat    string     `json:"stat"`
	Step    string     `json:"step,omitempty"` // as it would be typed
	Gain    num.Figure `json:"gain"`           // the change in the mean, relative to that without the step; below 0 is good where lower is better
}

// Games is the games that are known.
type Games struct {
	Games []Game `json:"games"`
}

// Game describes one pack, fully enough to build a form from.
type Game struct {
	ID      string   `json:"id"`
	Title   string   `json:"title"`
	Patch   string   `json:"patch,omitempty"` // the patch or era that the pack describes
	About   string   `json:"about,omitempty"`
	Skills  []Skill  `json:"skills"`
	Stats   []Stat   `json:"stats"`
	Effects []Effect `json:"effects"`
	Classes []string `json:"classes,omitempty"` // those that its effects tell apart
	Checked int      `json:"checked,omitempty"` // with --check: how many examples gave their known answers

	Tick      string         `json:"tick,omitempty"` // the seconds to which a fight's times are rounded up
	Actions   []GameAction   `json:"actions,omitempty"`
	Resources []GameResource `json:"resources,omitempty"`
}

// GameAction is something that a player can do in a fight. Its amounts and times are expressions, and times are in seconds.
type GameAction struct {
	Name     string          `json:"name"`
	Title    string          `json:"title"`
	About    string          `json:"about,omitempty"`
	Tags     []string        `json:"tags,omitempty"`
	Roll     string          `json:"roll,omitempty"`  // what one hit deals
	Stats    []Field[string] `json:"stats,omitempty"` // the roll's own base values
	Hits     string          `json:"hits,omitempty"`
	Cast     string          `json:"cast,omitempty"`
	Time     string          `json:"time"` // until the next action can start
	Cooldown string          `json:"cooldown,omitempty"`
	If       string          `json:"if,omitempty"`    // its condition for starting
	Cost     []Field[string] `json:"cost,omitempty"`  // by resource
	Gains    []Field[string] `json:"gains,omitempty"` // by resource
	Grants   []string        `json:"grants,omitempty"`
	Removes  []string        `json:"removes,omitempty"`
	Resets   []string        `json:"resets,omitempty"`
}

// GameResource is something that actions spend. Its amounts are expressions.
type GameResource struct {
	Name      string `json:"name"`
	Title     string `json:"title"`
	About     string `json:"about,omitempty"`
	Max       string `json:"max"`
	Start     string `json:"start"`
	PerSecond string `json:"per_second,omitempty"`
	Refill    string `json:"refill,omitempty"` // it is full again at each multiple of so many seconds
}

// Skill is a roll that a game defines.
type Skill struct {
	Name     string          `json:"name"`
	Title    string          `json:"title"`
	About    string          `json:"about,omitempty"`
	Stats    []string        `json:"stats"`                         // those that it reads with no effect on
	Required []string        `json:"required"`                      // those of them that have no default
	Base     []Field[string] `json:"base"`                          // its own defaults, as they would be typed
	Effects  []string        `json:"effects"`                       // those that bear on it
	Better   string          `json:"better,omitempty" enum:"lower"` // absent if higher is better
}

// Stat is a value that a game's skills read.
type Stat struct {
	Name    string `json:"name"`
	Title   string `json:"title"`
	About   string `json:"about,omitempty"`
	Unit    string `json:"unit" enum:"number,percent,factor,switch"`
	Stack   string `json:"stack" enum:"add,multiply,highest,inverse,flag,cancel"` // how its sources combine
	Default string `json:"default,omitempty"`                                     // as it would be typed; absent if the stat is required
	Step    string `json:"step,omitempty"`                                        // what weights adds
	Cap     string `json:"cap,omitempty"`                                         // a value, or the name of another stat
	Minor   bool   `json:"minor,omitempty"`                                       // effects set it, or it switches a rule; a form may tuck it away
	Counts  string `json:"counts,omitempty" enum:"dice,sides"`                    // it is that part of a roll such as 2d6, so it takes a number
}

// Effect is a buff, a perk or an item that changes stats.
type Effect struct {
	Name     string   `json:"name"`
	Title    string   `json:"title"`
	About    string   `json:"about,omitempty"`
	Gives    string   `json:"gives"` // what it does at its highest rank, in words
	Ranks    []int    `json:"ranks,omitempty"`
	Copies   int      `json:"copies"`             // how many copies count
	Slot     string   `json:"slot,omitempty"`     // only the strongest effect in a slot counts
	Duration float64  `json:"duration,omitempty"` // in seconds
	Cooldown float64  `json:"cooldown,omitempty"` // in seconds from activation
	Required []string `json:"required,omitempty"` // stats with no default that it reads
	Reads    []string `json:"reads,omitempty"`    // all the stats that its conditions and amounts read
	Classes  []string `json:"classes,omitempty"`  // those that can have it; absent if any can

	GivesByRank iter.Seq[string] `json:"gives_by_rank,omitempty"` // what it does at each of its ranks

	Lasts    string   `json:"lasts,omitempty"`    // its duration in seconds, as an expression
	Stacks   string   `json:"stacks,omitempty"`   // the most, as an expression
	Separate bool     `json:"separate,omitempty"` // each stack keeps its own duration
	Ticks    string   `json:"ticks,omitempty"`    // its damage over time, in words
	Procs    []string `json:"procs,omitempty"`    // in words
}

// Command implements [Data].
func (*Explanation) Command() string { return "explain" }

// Command implements [Data].
func (*Solutions) Command() string { return "solve" }

// Command implements [Data].
func (*Weights) Command() string { return "weights" }

// Command implements [Data].
func (*Games) Command() string { return "games" }
