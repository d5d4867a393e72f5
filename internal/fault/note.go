package fault

import (
	"fmt"
	"slices"
	"strings"
)

// A Note is a sentence for the user beside an answer, or a part of a message.
// The zero Note says nothing.
type Note struct {
	message
	Kind Kind
	// Owner is the place, from 1, of the one among several subjects that it holds for; otherwise 0.
	Owner int
}

// A Kind marks the notes that a command may have reason to single out.
type Kind int

// The kinds of note.
const (
	Plain    Kind = iota
	Idle          // a stat or an effect changes nothing
	FullLife      // an effect that reads the target's life sees a full one
	Unvaried      // every simulated run gave the same
	Suspect       // the text most likely does not mean what was meant, so a refusal says this too
)

// Notef is like fmt.Sprintf. Options, notes and errors among args are worded at the edge.
// A note that quotes another has the same owner.
func Notef(format string, args ...any) Note {
	n := Note{message: message{fmt.Sprintf(format, args...), format, args}}
	for _, arg := range args {
		if quoted, ok := arg.(Note); ok {
			n.Owner = max(n.Owner, quoted.Owner)
		}
	}
	return n
}

// Names reports whether name is one of the note's arguments.
func (n Note) Names(name string) bool {
	return slices.ContainsFunc(n.args, func(arg any) bool { text, ok := arg.(string); return ok && text == name })
}

// Join returns parts as one note, with a separator between them.
func Join[W Worder](parts []W, separator string) Note {
	args := make([]any, 0, 2*len(parts))
	for _, part := range parts {
		args = append(args, separator, part)
	}
	args = args[min(1, len(args)):]
	return Notef(strings.Repeat("%v", len(args)), args...)
}

// As returns n with a kind.
func (n Note) As(kind Kind) Note {
	n.Kind = kind
	return n
}

func (n Note) String() string { return n.text }

// Same reports whether two notes say the same, of the same subject.
func (n Note) Same(other Note) bool { return n.text == other.text && n.Owner == other.Owner }

// A Detail is an argument of a note that varies from one evaluation of a subject
// to the next, such as a figure or the point of a sweep.
type Detail string

// Topic returns a key that notes share if they differ only in their details. All
// the plain arguments of an error that a note quotes count as details.
func (n Note) Topic() string {
	var key strings.Builder
	fmt.Fprint(&key, n.Owner)
	writeTopic(&key, n, false)
	return key.String()
}

func writeTopic(key *strings.Builder, part any, inError bool) {
	var m message
	switch part := part.(type) {
	case Detail:
	case Note:
		m = part.message
	case *failure:
		m, inError = part.message, true
	case cut:
		writeTopic(key, part.err, true)
	case interface{ Unwrap() error }:
		writeTopic(key, part.Unwrap(), true)
	default:
		if !inError {
			fmt.Fprint(key, part)
		}
	}
	key.WriteString(m.format + "\x00")
	for _, arg := range m.args {
		writeTopic(key, arg, inError)
	}
}
