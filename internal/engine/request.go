package engine

import (
	"cmp"
	"io/fs"
	"reflect"
	"slices"
	"strings"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/fault"
)

// A Request is one question: a command, its own options, and what all commands
// share. Make one with [Command.Request] or [Command.Decode].
type Request struct {
	command Command
	options any // a pointer to the command's own

	Subjects []string `json:"subjects"` // the command's arguments
	SubjectOptions
	Digits int               `json:"digits" help:"give figures to <N> significant digits, or to as many as are right; JSON has them in full"`
	Pack   []string          `json:"pack" completes:"pack" help:"load another game from a <FILE>"`
	Files  map[string]string `json:"files" help:"the contents of the files that other fields name; the server opens no file of its own"`

	// The rest comes from the adapter, never from the user. See [subject.Loader].
	Open     func(name string) (fs.File, error)
	Prelude  string
	Brief    bool
	Wording  fault.Wording      // for the report's blocks; its notes and any error are left for the adapter to word
	Progress func(done float64) // may be nil
	Limits   Limits
}

// SubjectOptions are those of every command that takes subjects.
type SubjectOptions struct {
	Params   map[string]string `json:"params" help:"values of parameters and stats, each an expression; they are set before any change among the subjects"`
	With     []string          `json:"with" completes:"effects" help:"add <EFFECTS>, each a name or name:rank, separated by commas"`
	Vs       []string          `json:"vs" completes:"changes" help:"add the first subject again with <CHANGES>: 'chc-=5% +effect -effect'"`
	Label    []string          `json:"label" help:"call a subject <NAME> in tables and charts; repeat it to name each in order"`
	Exact    bool              `json:"exact" help:"give exact fractions even where they are slow, or say why not"`
	Summary  bool              `json:"summary" help:"leave out the list of outcomes"`
	Mean     bool              `json:"mean" help:"give only the mean and the standard deviation, which can be far quicker"`
	Simulate int               `json:"simulate" help:"estimate the answer from <N> random runs, with 95% intervals"`
	Seed     *uint64           `json:"seed" help:"start the random generator from the whole number <N>"`
	View     string            `json:"view" choices:"exactly at-least at-most" help:"chart the chance of each outcome <HOW>: exactly, at-least or at-most"`
	Dialect  string            `json:"dialect" choices:"roll20 foundry avrae anydice" help:"read dice as <NAME> does: roll20, foundry, avrae or anydice"`
}

// Limits bound the work of one request. A zero field takes its default.
type Limits struct {
	budget.Limits
	Cells int // of a table; also the values of a roll
}

// DefaultCells is the limit that holds unless an adapter sets another.
const DefaultCells = 1_000_000

// Request returns an empty request for c, to be filled in through its fields.
func (c Command) Request() *Request { return &Request{command: c, options: c.newOptions()} }

// A Field is one part of a request that the user may give. It is declared by a
// struct field whose tags are named as below.
type Field struct {
	Name      string   // json: its name in JSON
	Flag      string   // flag: its name on the command line, if that is not Name with dashes. Name is then its shorthand
	Help      string   // help: with the name of its value in <angle brackets>
	Choices   []string // choices: the usual values, separated by spaces
	Completes string   // completes: what else a shell may offer: effects, stat, stat=, changes or pack
	Required  bool     // required
	// Value points into the request, at a string, bool, int, *uint64, []string or
	// map[string]string. A map has no flag, and neither have the subjects.
	Value any
}

// Fields returns the fields of r's command, in the order in which help lists them.
func (r *Request) Fields() []Field {
	fields := appendFields(appendFields(make([]Field, 0, 12), r.options), r)
	subjects := slices.IndexFunc(fields, func(f Field) bool { return f.Value == &r.Subjects })
	fields[subjects].Flag, fields[subjects].Required = "", r.command.Takes != Games
	fields[subjects].Help = [...]string{
		Subjects: "programs, skills such as poe:spark, names of files, and changes such as chc+=5%",
		Logs:     "names of combat logs",
		Games:    "the games to list; all if absent",
	}[r.command.Takes]
	if r.command.Takes != Subjects {
		fields = slices.Delete(fields, subjects+1, subjects+1+reflect.TypeFor[SubjectOptions]().NumField())
	}
	return fields
}

func appendFields(fields []Field, pointer any) []Field {
	for field, value := range reflect.ValueOf(pointer).Elem().Fields() {
		name, tag := field.Tag.Get("json"), field.Tag.Get
		if field.Anonymous {
			fields = appendFields(fields, value.Addr().Interface())
		}
		if name == "" {
			continue
		}
		f := Field{
			Name: name, Help: tag("help"), Choices: strings.Fields(tag("choices")), Completes: tag("completes"),
			Required: tag("required") != "", Value: value.Addr().Interface(),
		}
		if value.Kind() != reflect.Map {
			f.Flag = cmp.Or(tag("flag"), strings.ReplaceAll(name, "_", "-"))
		}
		fields = append(fields, f)
	}
	return fields
}

// AllFields returns the fields of every command, in requests of their own.
func AllFields() (fields []Field) {
	for _, c := range Commands() {
		fields = append(fields, c.Request().Fields()...)
	}
	return fields
}
