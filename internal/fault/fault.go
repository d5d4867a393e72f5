// Package fault holds what luck says to its user: errors, which it tells from
// the program's own, and notes. Both are values that each edge words in its own
// way; see [Wording].
package fault

import (
	"errors"
	"fmt"
)

// Input matches, through errors.Is, every error that the user can mend by
// changing what they typed or supplied. Limits count as such.
var Input = errors.New("bad input") //nolint:staticcheck // reads as errors.Is(err, fault.Input)

// The kinds of [Input] that a caller may act on.
var (
	// ErrLimit matches every error that reports a limit.
	ErrLimit error = inputKind("limit reached")
	// ErrFraction matches the refusal of a fraction where a whole number is needed.
	ErrFraction error = inputKind("not a whole number")
)

// IsRefusal reports whether err says that a question has no answer, rather than
// that finding it would pass a limit.
func IsRefusal(err error) bool { return errors.Is(err, Input) && !errors.Is(err, ErrLimit) }

type inputKind string

func (k inputKind) Error() string { return string(k) }
func (k inputKind) Unwrap() error { return Input }

// A failure is used by pointer, which keeps it comparable whatever its arguments.
type failure struct {
	message
	cause error
	kind  error // nil if the cause decides
}

func (f *failure) Error() string        { return f.text }
func (f *failure) Unwrap() error        { return f.cause }
func (f *failure) Is(target error) bool { return errors.Is(f.kind, target) }

func failuref(kind error, format string, args ...any) error {
	cause := fmt.Errorf(format, args...)
	return &failure{message{cause.Error(), format, args}, cause, kind}
}

// Errorf is like fmt.Errorf. Options, notes and errors among args are worded at the edge.
func Errorf(format string, args ...any) error { return failuref(nil, format, args...) }

// Inputf is like [Errorf], and its result matches Input.
func Inputf(format string, args ...any) error { return failuref(Input, format, args...) }

// Fractionf is like [Errorf], and its result matches ErrFraction and Input.
func Fractionf(format string, args ...any) error { return failuref(ErrFraction, format, args...) }

// Limitf returns an error that matches ErrLimit and Input. The message should
// hold the word "limit", the limit's size and the way to raise it, if any.
func Limitf(format string, args ...any) error { return failuref(ErrLimit, format, args...) }
