// Package drop counts the tries that a prize takes.
package drop

import (
	"context"
	"errors"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/markov/passage"
	"github.com/luck/luck/internal/num"
)

// A Drop is a wait for some copies of a prize. The chance of a try may depend on
// its number since the last success, from 1.
type Drop struct {
	passage.Count            // of the tries still needed
	Streak        num.Figure // the chance of the failures so far

	first, fresh *passage.Wait // for the next success, and for each later one
	copies       int64
}

// Tries works out a Drop, of which since tries have failed already. Each roll of
// rate is a truth value. Where exact figures are asked for and only the list of
// outcomes is too long for that, the list is rounded.
func Tries(ctx context.Context, rate passage.Piecewise, copies, since int64, options dist.Options) (d *Drop, err error) {
	fresh := passage.NewWait(ctx, rate, 1, options.Exact)
	d = &Drop{first: fresh, fresh: fresh, copies: copies, Streak: num.Exactly(num.Int(1))}
	if since > 0 {
		_, d.Streak, err = fresh.Within(since, 1)
		if err != nil {
			return nil, err
		}
		if sign, sure := d.Streak.Sign(); sign == 0 && sure {
			return nil, fault.Inputf("%s cannot happen: try %d always succeeds", fault.Option("since").Set(since), fresh.Covered())
		}
		if !fresh.Flat() {
			d.first = passage.NewWait(ctx, rate, since+1, options.Exact)
		}
	}
	d.Count, err = d.first.Successes(dist.NewCalc(budget.Begin(ctx), options), fresh, copies)
	if options.Exact && errors.Is(err, fault.ErrLimit) {
		options.Exact = false
		d.Count, err = d.first.Successes(dist.NewCalc(budget.Begin(ctx), options), fresh, copies)
	}
	return d, err
}

// Flat reports whether the rate never changes.
func (d *Drop) Flat() bool { return d.first.Flat() }

// After returns the chances of being done, and of not being done, within some tries.
func (d *Drop) After(tries int64) (done, dry num.Figure, err error) {
	switch {
	case tries < d.copies:
		return num.Exactly(num.Rat{}), num.Exactly(num.Int(1)), nil
	case d.copies == 1 || d.Flat():
		return d.first.Within(tries, d.copies)
	}
	done, dry = split(d.Dist, tries)
	return done, dry, nil
}
