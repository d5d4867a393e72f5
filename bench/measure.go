package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path"
	"runtime"
	"strings"
	"time"
)

// batches is the number of timings of which the least is reported. The peers
// use as many.
const batches = 5

// least returns the least of up to n timings. It takes no more once they have
// used three times the budget.
func (b *bench) least(n int, timing func() (float64, error)) (float64, error) {
	best, start := math.Inf(1), time.Now()
	for i := 0; i < n && (i == 0 || time.Since(start) < 3*b.budget); i++ {
		seconds, err := timing()
		if err != nil {
			return 0, err
		}
		best = min(best, seconds)
	}
	return best, nil
}

// timeCalls returns the seconds that a call of f takes. Each timing is the mean
// of a batch, so it includes the collection of f's garbage.
func (b *bench) timeCalls(f func() error) (float64, error) {
	runtime.GC()
	return b.least(batches, func() (float64, error) {
		for start, calls := time.Now(), 1; ; calls++ {
			if err := f(); err != nil {
				return 0, err
			}
			elapsed := time.Since(start)
			if elapsed >= b.budget/batches {
				return elapsed.Seconds() / float64(calls), nil
			}
		}
	})
}

// A command is a process to run.
type command struct {
	args  []string
	env   []string // besides this process's own
	input string
}

var errTimeout = errors.New("timed out")

// output runs c and returns what it printed.
func (c command) output(ctx context.Context) ([]byte, error) {
	var out bytes.Buffer
	_, err := c.run(ctx, &out)
	return out.Bytes(), err
}

func (c command) run(ctx context.Context, out io.Writer) (*os.ProcessState, error) {
	var complaint bytes.Buffer
	cmd := exec.CommandContext(ctx, c.args[0], c.args[1:]...)
	cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), c.env...), out, &complaint
	if c.input != "" {
		cmd.Stdin = strings.NewReader(c.input)
	}
	err := cmd.Run()
	switch {
	case err == nil:
		return cmd.ProcessState, nil
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return nil, errTimeout
	}
	return nil, fmt.Errorf("%s: %w\n%s", c.args[0], err, bytes.TrimSpace(complaint.Bytes()))
}

// A usage is what a whole process took.
type usage struct {
	Seconds float64
	CPU     float64 // seconds, on all cores together
	Peak    int64   // resident bytes, or 0 if the system does not say
}

// launchCommand makes this program measure another. Linux counts a parent's
// peak memory as its child's, so the parent has to be small and new.
const launchCommand = "launch"

// launch takes a timeout and a command, and prints the command's usage.
func launch(ctx context.Context, args []string, out io.Writer) error {
	if len(args) < 2 {
		return errors.New("usage: bench launch TIMEOUT COMMAND")
	}
	timeout, err := time.ParseDuration(args[0])
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	start := time.Now()
	// The output goes to a pipe: grep stops at its first match if it sees /dev/null.
	state, err := command{args: args[1:]}.run(ctx, io.Discard)
	if err != nil {
		return err
	}
	cpu := state.UserTime() + state.SystemTime()
	return json.NewEncoder(out).Encode(usage{time.Since(start).Seconds(), cpu.Seconds(), peakBytes(state)})
}

// timeProcess returns the least times and the greatest peak of up to 25 runs.
func (b *bench) timeProcess(ctx context.Context, c command) (u usage, err error) {
	self, err := os.Executable()
	if err != nil {
		return u, err
	}
	c.args = append([]string{self, launchCommand, b.timeout.String()}, c.args...)
	u.CPU = math.Inf(1)
	u.Seconds, err = b.least(5*batches, func() (float64, error) {
		text, err := c.output(ctx)
		if err != nil {
			return 0, err
		}
		var one usage
		err = json.Unmarshal(text, &one)
		u.CPU, u.Peak = min(u.CPU, one.CPU), max(u.Peak, one.Peak)
		return one.Seconds, err
	})
	return u, err
}

// build compiles one of the project's commands, and returns its place.
func (b *bench) build(ctx context.Context, folder string) (string, error) {
	program := b.path(path.Base(folder) + ".exe") // Windows needs the suffix, and the rest do not mind it
	_, err := command{args: []string{"go", "build", "-o", program, "github.com/luck/luck/" + folder}}.output(ctx)
	return program, err
}

// timeLuck measures the luck command with the given arguments.
func (b *bench) timeLuck(ctx context.Context, args []string, env ...string) (usage, error) {
	if b.binary == "" {
		program, err := b.build(ctx, "cmd/luck")
		if err != nil {
			return usage{}, err
		}
		b.binary = program
	}
	return b.timeProcess(ctx, command{args: append([]string{b.binary}, args...), env: env})
}

// A reply is what the programs in peers print.
type reply struct {
	Version  string
	Failure  string // why there is no answer
	Seconds  float64
	Mean     float64
	Exact    string // the mean as a fraction in lowest terms, if known
	Negative int    // chances that came out below zero
	States   int64
	Moves    int64
}

func (b *bench) ask(ctx context.Context, peer command) (r reply, err error) {
	ctx, cancel := context.WithTimeout(ctx, b.timeout)
	defer cancel()
	text, err := peer.output(ctx)
	if err != nil {
		return r, err
	}
	err = json.Unmarshal(text, &r)
	return r, err
}

// agree reports an error unless two means are equal to nine digits.
func agree(ours, theirs float64) error { return agreeWithin(ours, 0, theirs) }

// agreeWithin is agree, for a mean of ours that has an error bound.
func agreeWithin(ours, bound, theirs float64) error {
	if math.Abs(ours-theirs) <= bound+1e-9*math.Abs(theirs) {
		return nil
	}
	return fmt.Errorf("luck's mean is %v, but its peer's is %v", ours, theirs)
}
