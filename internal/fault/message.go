package fault

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// An Option is a setting of a question, by the name of its flag. A message names
// one by passing it as an argument, and never spells it out: each edge has its
// own word for it, and only a value of this type gets that word.
type Option string

// The options that messages below the engine name.
const (
	Exact     Option = "exact"
	MaxMemory Option = "max-memory"
	MaxStates Option = "max-states"
	MaxWork   Option = "max-work"
)

// A Setting is an option with a value, as in an example: --life 1000.
type Setting struct {
	Option Option
	Value  string // empty if only the option is named
}

// Set returns o with a value.
func (o Option) Set(value any) Setting { return Setting{o, fmt.Sprint(value)} }

func (o Option) String() string { return Setting{Option: o}.String() }

// String spells s for the command line.
func (s Setting) String() string {
	flag := "--" + string(s.Option)
	if len(s.Option) == 1 {
		flag = flag[1:]
	}
	if s.Value == "" {
		return flag
	}
	return flag + " " + s.Value
}

// A Wording is how one edge words messages. The zero Wording is the command
// line's, and is what every Error and String method gives.
type Wording struct {
	Setting func(Setting) string
	Command func(Command) string
	// Forms marks an edge whose user fills in fields and types no command: see [Advice].
	Forms bool
	// Unplaced leaves out an error's place and excerpt, for an edge that marks them itself.
	Unplaced bool
}

// A Worder is a message, or a part of one, whose text depends on the edge.
type Worder interface{ Word(Wording) string }

// Word implements [Worder].
func (o Option) Word(w Wording) string { return Setting{Option: o}.Word(w) }

// Word implements [Worder].
func (s Setting) Word(w Wording) string {
	if w.Setting == nil {
		return s.String()
	}
	return w.Setting(s)
}

// Error words err. The options within an error that [fmt.Errorf] wrapped stay
// flags, so wrap with [Errorf].
func (w Wording) Error(err error) string {
	if worder, ok := err.(Worder); ok {
		return worder.Word(w)
	}
	return err.Error()
}

// Notes words each of notes.
func (w Wording) Notes(notes []Note) []string {
	var texts []string
	for _, n := range notes {
		texts = append(texts, n.Word(w))
	}
	return texts
}

// A message keeps its arguments apart from its format, to be worded again.
type message struct {
	text   string // in the zero Wording
	format string
	args   []any
}

func (m message) Word(w Wording) string {
	isWorder := func(arg any) bool { _, ok := arg.(Worder); return ok }
	if w.Setting == nil && w.Command == nil && !w.Forms && !w.Unplaced || !slices.ContainsFunc(m.args, isWorder) {
		return m.text
	}
	args := make([]any, len(m.args))
	for i, arg := range m.args {
		args[i] = arg
		if worder, ok := arg.(Worder); ok {
			args[i] = errors.New(worder.Word(w)) // an error suits %w as well as %s
		}
	}
	return fmt.Errorf(m.format, args...).Error()
}

// A cut is an error up to a separator.
type cut struct {
	err       error
	separator string
	suffix    string // trimmed from what is left
}

// FirstLine returns err without the excerpt or hints below it, and without a
// full stop, to be quoted within a sentence.
func FirstLine(err error) Note { return Notef("%s", cut{err, "\n", "."}) }

// Cause returns err without the advice that follows its first semicolon.
func Cause(err error) error {
	return &failure{Notef("%s", cut{err, "; ", ""}).message, err, nil}
}

func (c cut) String() string { return c.Word(Wording{}) }

func (c cut) Word(w Wording) string {
	text, _, _ := strings.Cut(w.Error(c.err), c.separator)
	return strings.TrimSuffix(text, c.suffix)
}
