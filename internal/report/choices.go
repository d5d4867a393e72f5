package report

import "github.com/luck/luck/internal/num"

// Kill is how many hits a target takes.
type Kill struct {
	Answers []Answer `json:"answers"`
}

// Drop is how many more tries a drop needs.
type Drop struct {
	Answers []Answer `json:"answers"`
}

// Best is the best choices of effects, or splits of points.
type Best struct {
	Subject string     `json:"subject"`
	Ranking []Choice   `json:"ranking"`          // best first
	Proved  bool       `json:"proved"`           // no other choice is better than the first
	Lowest  bool       `json:"lowest,omitempty"` // the lowest mean counts as the best
	Base    num.Figure `json:"base"`             // the mean with nothing chosen
	Choices float64    `json:"choices"`          // how many there are
	Tried   int        `json:"tried"`            // how many of them were tried
	Others  []Best     `json:"others,omitempty"` // the same for each subject after the first
}

// Choice is one set of effects or one split of points.
type Choice struct {
	Effects []string     `json:"effects,omitempty"` // their names as typed
	Spent   []Field[int] `json:"spent,omitempty"`   // points by stat
	Mean    num.Figure   `json:"mean"`
}

// Plan is when to use each timed buff.
type Plan struct {
	Subject  string     `json:"subject"`
	Gain     num.Figure `json:"gain"`     // rate × seconds × extra mean
	Schedule []Use      `json:"schedule"` // by start
	// No other schedule does better. If the gain is not exact, the best of all lies within its bound.
	Proved          bool       `json:"proved"`
	Bound           num.Figure `json:"bound"`             // no schedule does better than this gain
	Base            num.Figure `json:"base"`              // the fight's total with no buff
	AllAtOnce       num.Figure `json:"all_at_once"`       // the gain if each buff is used as soon as it can be
	OneAfterAnother num.Figure `json:"one_after_another"` // the gain if they take turns
	Lowest          bool       `json:"lowest,omitempty"`  // the lowest total counts as the best
	Buffs           []Buff     `json:"buffs"`
	Others          []Plan     `json:"others,omitempty"` // the same for each subject after the first
}

// Buff is a timed effect that a plan may use.
type Buff struct {
	Effect   string     `json:"effect"`   // its name as typed
	Duration Plain      `json:"duration"` // in seconds
	Cooldown Plain      `json:"cooldown"` // in seconds from activation; null if it is used once
	Alone    num.Figure `json:"alone"`    // its gain with no other buff
}

// Use is one activation of a buff.
type Use struct {
	Effect string `json:"effect"`
	Start  Plain  `json:"start"` // seconds into the fight
	End    Plain  `json:"end"`
}

// Command implements [Data].
func (*Kill) Command() string { return "kill" }

// Command implements [Data].
func (*Drop) Command() string { return "drop" }

// Command implements [Data].
func (*Best) Command() string { return "best" }

// Command implements [Data].
func (*Plan) Command() string { return "plan" }
