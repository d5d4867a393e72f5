package ir

import "github.com/luck/luck/internal/fault"

// Fail unwinds, as [fault.Check] does, with an error at span.
func Fail(span Span, format string, args ...any) { fault.Check(Errorf(span, format, args...)) }

// Check is [fault.Check], and gives err the place span if it has none yet.
func Check(span Span, err error) {
	if err != nil {
		fault.Check(Locate(span, err))
	}
}
