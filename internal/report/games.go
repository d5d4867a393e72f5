package report

import "github.com/luck/luck/internal/num"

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
	Gain    num.Figure `json:"gain"`           // relative to the mean without the step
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
	Checked int      `json:"checked,omitempty"` // with --check: how many examples gave their known answers
}

// Skill is a roll that a game defines.
type Skill struct {
	Name     string          `json:"name"`
	Title    string          `json:"title"`
	About    string          `json:"about,omitempty"`
	Stats    []string        `json:"stats"`    // those that it reads with no effect on
	Required []string        `json:"required"` // those of them that have no default
	Base     []Field[string] `json:"base"`     // its own defaults, as they would be typed
	Effects  []string        `json:"effects"`  // those that bear on it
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
}

// Command implements [Data].
func (*Explanation) Command() string { return "explain" }

// Command implements [Data].
func (*Solutions) Command() string { return "solve" }

// Command implements [Data].
func (*Weights) Command() string { return "weights" }

// Command implements [Data].
func (*Games) Command() string { return "games" }
