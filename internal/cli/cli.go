// Package cli is luck's command line. It turns arguments into an
// [engine.Request] and writes the report; it computes nothing itself.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/glyphs"
)

// The exit statuses.
const (
	statusAnswered    = 0
	statusFailed      = 1
	statusBadInput    = 2
	statusInterrupted = 130 // as shells report SIGINT
)

// A session is what the command lines of one process share.
type session struct {
	version   string
	collector *collector
	prelude   string // the definitions made at the prompt
}

// Main runs luck with the given arguments, which do not include the program's
// name, and returns its exit status. An empty version is taken from the build.
func Main(version string, args []string) int {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		version = info.Main.Version
	}
	cobra.EnableCommandSorting = false // help keeps the order of the table
	cobra.MousetrapHelpText = ""       // a double click on Windows opens the prompt
	s := &session{version: version, collector: new(collector)}
	s.collector.watch(heap{})
	if len(args) == 0 && isTerminal(os.Stdin) && isTerminal(os.Stdout) {
		return status(s.prompt())
	}
	return status(s.run(args))
}

// run carries out one command line. Ctrl-C cancels it.
func (s *session) run(args []string) error {
	root := s.root(args)
	args = protect(root, args)
	if err := misspelling(root, args); err != nil {
		return err
	}
	root.SetArgs(args)
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	defer stop()
	err := root.ExecuteContext(ctx)
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

// status reports err, if there is one, and returns the exit status for it.
func status(err error) int {
	switch {
	case err == nil:
		return statusAnswered
	case errors.Is(err, context.Canceled):
		say("luck: stopped")
		return statusInterrupted
	case errors.Is(err, syscall.EPIPE): // the reader has all that it wants
		return statusFailed
	}
	say("luck: " + err.Error())
	if errors.Is(err, fault.Input) {
		return statusBadInput
	}
	return statusFailed
}

// say writes a message to standard error. Messages quote users' files, so
// control characters are made harmless.
func say(message string) {
	for line := range strings.SplitSeq(message, "\n") {
		fmt.Fprintln(os.Stderr, glyphs.Clean(line))
	}
}

// await returns what work does, or ctx's error as soon as ctx is cancelled: one
// long multiplication or a blocked read must not keep Ctrl-C waiting.
func await[T any](ctx context.Context, work func() (T, error)) (T, error) {
	type result struct {
		value T
		err   error
	}
	done := make(chan result, 1)
	go func() {
		value, err := work()
		done <- result{value, err}
	}()
	select {
	case r := <-done:
		return r.value, r.err
	case <-ctx.Done():
		var zero T
		return zero, ctx.Err()
	}
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }
