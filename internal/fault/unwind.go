package fault

// Deeply recursive work leaves by one typed panic. Each exported function that
// begins such work defers Catch, so that its caller gets an error.
type unwinding struct{ err error }

// Check unwinds with err, unless that is nil.
func Check(err error) {
	if err != nil {
		panic(unwinding{err})
	}
}

// Must is [Check] for a call that also gives a value.
func Must[T any](value T, err error) T {
	Check(err)
	return value
}

// Catch is deferred. It stops the unwinding that [Check] began, and no other panic.
func Catch(err *error) {
	switch r := recover().(type) {
	case nil:
	case unwinding:
		*err = r.err
	default:
		panic(r)
	}
}

// Try runs work, and returns the error with which it unwinds, if any.
func Try(work func()) (err error) {
	defer Catch(&err)
	work()
	return nil
}
