package ir

// Whatever builds or runs a program is deeply recursive, and leaves by one typed
// panic. Each exported function that does so defers Recover.
type abort struct{ err error }

// Recover is deferred. It stops the unwinding that [Fail] or [Check] began.
func Recover(err *error) {
	switch r := recover().(type) {
	case nil:
	case abort:
		*err = r.err
	default:
		panic(r)
	}
}

// Try runs work, and returns the error with which it unwinds, if any.
func Try(work func()) (err error) {
	defer Recover(&err)
	work()
	return nil
}

// Abort unwinds with err as it is.
func Abort(err error) { panic(abort{err}) }

// Fail unwinds with an error at span.
func Fail(span Span, format string, args ...any) {
	panic(abort{Errorf(span, format, args...)})
}

// Check unwinds with err, unless that is nil. It gets span if it has no place yet.
func Check(span Span, err error) {
	if err != nil {
		panic(abort{Locate(span, err)})
	}
}
