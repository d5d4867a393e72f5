// Package fault tells the user's errors from the program's, and suggests
// spellings.
package fault

import (
	"errors"
	"fmt"
)

// Input matches, through errors.Is, every error that the user can mend by
// changing what they typed or supplied. Limits count as such.
var Input = errors.New("bad input") //nolint:staticcheck // reads as errors.Is(err, fault.Input)

// ErrLimit matches every error that reports a limit.
var ErrLimit error = inputError{errors.New("limit reached")}

type inputError struct{ error }

func (e inputError) Is(target error) bool { return target == Input }
func (e inputError) Unwrap() error        { return e.error }

type limitError string

func (e limitError) Error() string { return string(e) }
func (e limitError) Unwrap() error { return ErrLimit }

// Inputf is like fmt.Errorf, and its result matches Input.
func Inputf(format string, args ...any) error {
	return inputError{fmt.Errorf(format, args...)}
}

// Limitf returns an error that matches ErrLimit and Input. The message should
// hold the word "limit", the limit's size and the way to raise it, if any.
func Limitf(format string, args ...any) error {
	return limitError(fmt.Sprintf(format, args...))
}
