package luck

import (
	"errors"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
)

// ErrLimit matches, through [errors.Is], an [*Error] that reports a limit: one of
// [Limits], or a fixed one such as the depth of nesting.
var ErrLimit = errors.New("luck: limit reached")

// An Error is a mistake in a program or its options, or a limit that it reached.
type Error struct {
	// Line and Column count from 1, the column in characters. They are 0 if the
	// error has no place. In a parameter's value, they count within that value.
	Line, Column int
	Message      string // what is wrong and what would work, without the place

	text  string
	limit bool
}

// Error returns the message, and the line with its place marked if there is one.
func (e *Error) Error() string {
	if e.text == "" {
		return e.Message
	}
	return e.text
}

// Is reports whether target is [ErrLimit] and e is a limit.
func (e *Error) Is(target error) bool { return e.limit && target == ErrLimit }

// public turns an error of the user's into an *Error, and leaves others be.
func public(err error) error {
	if !errors.Is(err, fault.Input) {
		return err
	}
	e := &Error{Message: err.Error(), text: err.Error(), limit: errors.Is(err, fault.ErrLimit)}
	if placed, ok := errors.AsType[*ir.Error](err); ok {
		e.Line, e.Column, e.Message = placed.Line, placed.Column, placed.Msg
	}
	return e
}
