package engine

import (
	"io/fs"

	"github.com/luck/luck/internal/budget"
)

// A Request is one question. Its JSON form is the body of an HTTP request, and
// each field is named after the flag that sets it and is written as that flag
// is. A command ignores the fields that are not its own.
type Request struct {
	Command string `json:"-"`

	// The command's arguments: programs, skills, names of files, and changes such as "chc+=5%".
	Subjects []string `json:"subjects,omitempty"`
	// Values for parameters and stats. They are set before any change among the subjects.
	Params  map[string]string `json:"params,omitempty"`
	With    []string          `json:"with,omitempty"`    // effects, each a name or name:rank
	Vs      []string          `json:"vs,omitempty"`      // each adds the first subject again, with these changes
	Pack    []string          `json:"pack,omitempty"`    // names of files that hold more games
	Dialect string            `json:"dialect,omitempty"` // roll20, foundry or avrae
	Exact   bool              `json:"exact,omitempty"`   // give exact figures, or say why not
	Summary bool              `json:"summary,omitempty"` // leave out the list of outcomes
	View    string            `json:"view,omitempty"`    // which chance a chart of outcomes plots: exactly, at-least or at-most
	// The contents of the files that other fields name.
	Files map[string]string `json:"files,omitempty"`

	For    []string `json:"for,omitempty"`    // table: "t=1..20", "c=0..1:5%" or "ac=12,15"; solve and fit: an interval
	Equals string   `json:"equals,omitempty"` // solve: the target
	Step   []string `json:"step,omitempty"`   // weights: "chc=1%"
	N      int      `json:"n,omitempty"`      // roll: how many plays; 1 if absent
	Seed   *uint64  `json:"seed,omitempty"`   // roll: random if absent
	Check  bool     `json:"check,omitempty"`  // games: ask the packs' examples

	Choose     int      `json:"choose,omitempty"`     // best: how many effects; 1 if absent
	From       []string `json:"from,omitempty"`       // best: the effects to choose from; the game's if absent
	Spend      int      `json:"spend,omitempty"`      // best: how many points
	On         []string `json:"on,omitempty"`         // best: what a point buys, "chc=1%"
	Top        int      `json:"top,omitempty"`        // best: how many choices to list; 10 if absent
	Use        []string `json:"use,omitempty"`        // plan: "NAME[:RANK][@SECONDS[/COOLDOWN]]"
	Fight      string   `json:"fight,omitempty"`      // plan: its length in seconds
	Lowest     bool     `json:"lowest,omitempty"`     // best, plan: a lower mean is better
	Exhaustive bool     `json:"exhaustive,omitempty"` // best, plan: search everything, however long it takes

	Saw    []string `json:"saw,omitempty"`    // check, fit: "2822/10907"
	Counts string   `json:"counts,omitempty"` // check, fit: the name of a file of runs
	Log    []string `json:"log,omitempty"`    // check, fit: names of combat logs; those of log itself are its Subjects
	Rolls  string   `json:"rolls,omitempty"`  // check: the name of a file of results
	Rule   string   `json:"rule,omitempty"`   // fit: the stat whose stacking rules are ranked
	Me     string   `json:"me,omitempty"`     // logs: the owner's name
	All    bool     `json:"all,omitempty"`    // logs: count everybody
	By     []string `json:"by,omitempty"`     // logs: spell, buffs
	Kind   string   `json:"kind,omitempty"`   // logs: spell, dot or melee
	Spell  string   `json:"spell,omitempty"`  // logs: the one spell to keep
	After  string   `json:"after,omitempty"`  // logs: "2025-03-04 20:15"
	Before string   `json:"before,omitempty"` // logs: likewise
	Buff   []string `json:"buff,omitempty"`   // logs: "NAME[@SECONDS]=lands|wears off"

	Power   string `json:"power,omitempty"`    // samples: 80% if absent
	TwoRuns bool   `json:"two_runs,omitempty"` // samples: both rates are measured
	Within  string `json:"within,omitempty"`   // samples: the precision wanted
	Rate    string `json:"rate,omitempty"`     // samples, kill, plan: hits per second

	Life   string `json:"life,omitempty"`   // kill: the damage that kills, such as "1e13"
	Tries  string `json:"tries,omitempty"`  // drop: a number of tries to be done within
	Copies string `json:"copies,omitempty"` // drop: the successes wanted; 1 if absent
	Since  string `json:"since,omitempty"`  // drop: the tries that have failed since the last success

	// The rest comes from the adapter, never from the user's JSON.

	// Open opens a file that is not in Files; "-" is standard input. If Open is
	// nil there are no other files. Its errors reach the user as they are.
	Open    func(name string) (fs.File, error) `json:"-"`
	Prelude string                             `json:"-"` // statements that come before each program that is given as text
	Limits  Limits                             `json:"-"`
	// Progress, if set, hears what share of the work is done, or a negative number
	// if that is unknown. It is called often, and from several goroutines.
	Progress func(done float64) `json:"-"`
}

// Limits bound the work of one request. A zero field takes its default.
type Limits struct {
	budget.Limits
	Cells int // of a table; also the values of a roll
}

// The limits that hold unless an adapter sets others.
const (
	DefaultCells = 1_000_000
	// MaxFile is the size in bytes of the largest file that is read whole. It
	// leaves room for the longest program in UTF-16.
	MaxFile = 4 << 20
)
