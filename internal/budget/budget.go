// Package budget keeps the account of a question's work and memory.
//
// The account travels in the context. Work is counted in steps of about a
// nanosecond and memory in bytes, both from estimates and never from a clock or
// the heap, so one input has one outcome on any machine.
//
// Accounts nest. [Open] starts that of a question, and [Begin] that of one
// evaluation within it, which has the whole limit of work to itself but only
// the memory that the question does not already hold.
package budget

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"sync/atomic"

	"github.com/luck/luck/internal/fault"
)

// The limits that hold unless others are set.
const (
	DefaultMemory = 2 << 30
	DefaultWork   = 10_000_000_000
	DefaultStates = 1_000_000
)

// pollEvery is the work between two looks at the context.
const pollEvery = 1e6

// Limits bound a question.
type Limits struct {
	Memory int64 // bytes, for the whole question
	Work   int64 // steps, for each evaluation with its retries
	States int   // combinations of values that are followed at once
}

// Packed returns the limit on the states of compiled code, which are far smaller than those of the evaluator.
func (l Limits) Packed() int { return 16 * min(l.States, math.MaxInt32) }

// An Account counts work and memory, and is the context that carries itself.
// One goroutine at a time may spend its work: see [Parallel].
type Account struct {
	context.Context
	limits Limits

	allowed, spent float64 // steps
	withheld       float64 // from this attempt, for later ones
	poll           float64 // the value of spent at which to look at the context next

	base int64        // bytes that the enclosing accounts held at the start
	held atomic.Int64 // bytes of its own holdings
	task *task        // the innermost that it is part of, if any
}

type key struct{}

// Value makes the account known to [From] in every context derived from it.
func (a *Account) Value(k any) any {
	if k == (key{}) {
		return a
	}
	return a.Context.Value(k)
}

// Open starts an account. A limit of zero is that of the account in ctx, or else
// the default. What the new account holds is forgotten with it, so it needs no closing.
func Open(ctx context.Context, limits Limits) *Account {
	a := &Account{Context: ctx, limits: Limits{DefaultMemory, DefaultWork, DefaultStates}}
	if outer, ok := ctx.Value(key{}).(*Account); ok {
		a.limits, a.base, a.task = outer.limits, outer.Held(), outer.task
	}
	a.limits = Limits{cmp.Or(limits.Memory, a.limits.Memory), cmp.Or(limits.Work, a.limits.Work), cmp.Or(limits.States, a.limits.States)}
	a.allowed = float64(a.limits.Work)
	return a
}

// Begin starts the account of one evaluation, under the limits in ctx.
func Begin(ctx context.Context) *Account { return Open(ctx, Limits{}) }

// From returns the account in ctx, or a new one with the default limits.
func From(ctx context.Context) *Account {
	if a, ok := ctx.Value(key{}).(*Account); ok {
		return a
	}
	return Begin(ctx)
}

// Retry returns the account of another attempt at a's evaluation. It holds none
// of a's memory, and is allowed the work that a has left, up to most steps.
func (a *Account) Retry(most float64) *Account {
	left := a.allowed + a.withheld - a.spent
	return &Account{Context: a.Context, limits: a.limits, allowed: min(left, most), withheld: max(left-most, 0), base: a.base, task: a.task}
}

// Limits returns the limits, none of which is zero.
func (a *Account) Limits() Limits { return a.limits }

// Allowed returns the steps that the account may spend in all.
func (a *Account) Allowed() float64 { return a.allowed }

// Spent returns the steps spent so far.
func (a *Account) Spent() float64 { return a.spent }

// Spend counts work that is about to be done. It fails past the limit, or once
// the context in which the account was opened is done.
func (a *Account) Spend(steps float64) error {
	a.spent += steps
	if a.spent < a.poll {
		return nil
	}
	return a.review()
}

// Charge counts work for a caller that cannot fail. The next Spend answers for it.
func (a *Account) Charge(steps float64) { a.spent += steps }

func (a *Account) review() error {
	if err := a.Foresee(0); err != nil {
		return err
	}
	a.poll = min(a.spent+pollEvery, a.allowed)
	return a.Err()
}

// Foresee fails now if work that is sure to come is past the limit. It spends nothing.
func (a *Account) Foresee(steps float64) error {
	if a.spent+steps <= a.allowed {
		return nil
	}
	return fault.Limitf("this needs more than the limit of %s steps of work; raise it with %s", count(a.limits.Work), fault.MaxWork)
}

func count(n int64) string {
	if n >= 1e9 {
		return fmt.Sprintf("%.4g billion", float64(n)/1e9)
	}
	return fmt.Sprint(n)
}
