package fault

import "errors"

// A Command is a question that a message points to, by its name in the command table. Like an
// [Option], it is passed as an argument, and each edge has its own word for it.
type Command string

// String spells c for the command line, in quotes.
func (c Command) String() string { return `"luck ` + string(c) + `"` }

// Word implements [Worder].
func (c Command) Word(w Wording) string {
	if w.Command == nil {
		return c.String()
	}
	return w.Command(c)
}

// Advice is a part of a message that holds only where questions are typed, such as "add ac=10".
// Under [Wording.Forms] it is left out, or gives way to the text of [Advice.Or].
type Advice struct{ typed, forms Note }

// Typed returns advice, made as by [Notef]. It brings its own separator: "; add %s=10".
func Typed(format string, args ...any) Advice { return Advice{typed: Notef(format, args...)} }

// Or returns a with a text for those who fill in forms.
func (a Advice) Or(format string, args ...any) Advice {
	a.forms = Notef(format, args...)
	return a
}

func (a Advice) String() string { return a.typed.String() }

// Word implements [Worder].
func (a Advice) Word(w Wording) string {
	if w.Forms {
		return a.forms.Word(w)
	}
	return a.typed.Word(w)
}

// In returns err with the option that it is about, for those who fill in forms, unless it names an option already.
func In(option Option, err error) error {
	if err == nil {
		return nil
	}
	named := false
	Wording{Forms: true, Setting: func(Setting) string { named = true; return "" }}.Error(err)
	if named {
		return err
	}
	return Errorf("%s%w", Typed("").Or("in %s: ", option), err)
}

// A MissingError says that some parameters or stats need values.
type MissingError struct {
	Names []string
	error
}

// Missing returns err, with its text and kind, as a [*MissingError].
func Missing(err error, names ...string) error { return &MissingError{names, err} }

// MissingNames returns the names that err asks values for, or nil.
func MissingNames(err error) []string {
	if missing, ok := errors.AsType[*MissingError](err); ok {
		return missing.Names
	}
	return nil
}

// Unwrap returns the error that [Missing] was given.
func (e *MissingError) Unwrap() error { return e.error }

// Word implements [Worder].
func (e *MissingError) Word(w Wording) string { return w.Error(e.error) }
