package drop

import (
	"context"
	"errors"
	"math"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
)

// MostCopies is the most successes that may be waited for.
const MostCopies = 1e6

// A Haul sets the successes that some tries brought against those of other players.
type Haul struct {
	Expected      num.Figure
	SoFew, SoMany num.Figure // the chances of no more, and of no fewer
}

// Haul judges got successes in so many tries, which start where d does.
func (d *Drop) Haul(ctx context.Context, tries, got int64, options dist.Options) (Haul, error) {
	h, err := d.haul(dist.NewCalc(budget.Begin(ctx), options), tries, got)
	if options.Exact && errors.Is(err, fault.ErrLimit) {
		options.Exact = false
		return d.Haul(ctx, tries, got, options)
	}
	return h, err
}

func (d *Drop) haul(calc *dist.Calc, tries, got int64) (h Haul, err error) {
	defer fault.Catch(&err)
	h.SoMany, _ = d.reaches(calc, tries, got)
	_, h.SoFew = d.reaches(calc, tries, got+1)
	if d.Flat() {
		rate, _ := d.reaches(calc, 1, 1)
		h.Expected = rate.Mul(whole(tries))
	} else {
		h.Expected = d.renewals(calc, tries)
	}
	return h, nil
}

func whole(n int64) num.Figure { return num.Exactly(num.Int(n)) }

// reaches returns the chances of k successes or more in so many tries, and of fewer.
func (d *Drop) reaches(calc *dist.Calc, tries, k int64) (done, dry num.Figure) {
	switch {
	case k == 0:
		return whole(1), whole(0)
	case k > tries:
		return whole(0), whole(1)
	case k == 1 || d.Flat():
		done, dry, err := d.first.Within(tries, k)
		fault.Check(err)
		return done, dry
	}
	return split(d.wait(calc, tries, k), tries)
}

// capped makes one outcome of all waits that are longer than so many tries, if that makes their sums smaller.
func capped(calc *dist.Calc, wait *dist.Dist, tries int64) *dist.Dist {
	if int64(wait.Len()) <= tries+1 {
		return wait
	}
	return fault.Must(calc.Apply(num.Min, wait, dist.Point(num.Whole(tries+1))))
}

// wait returns the tries up to k successes, capped.
func (d *Drop) wait(calc *dist.Calc, tries, k int64) *dist.Dist {
	wait := capped(calc, fault.Must(d.first.Successes(calc, d.fresh, 1)).Dist, tries)
	gaps := capped(calc, fault.Must(d.fresh.Successes(calc, d.fresh, 1)).Dist, tries)
	for k--; k > 0; k /= 2 {
		if k%2 == 1 {
			wait = capped(calc, fault.Must(calc.Sum(wait, gaps)), tries)
		}
		if k > 1 {
			gaps = capped(calc, fault.Must(calc.Sum(gaps, gaps)), tries)
		}
	}
	return wait
}

// split returns the chances that a wait is over within so many tries, and that it is not.
func split(wait *dist.Dist, tries int64) (done, dry num.Figure) {
	return wait.AtMost(num.Int(tries)), wait.AtLeast(num.Int(tries + 1))
}

// renewals returns the mean number of successes: the sum over k of the chance of k or more.
// It works out the terms that are near neither 1 nor 0, and bounds the others.
func (d *Drop) renewals(calc *dist.Calc, tries int64) num.Figure {
	const spreads, negligible = 12, 1e-12
	gap := fault.Must(d.fresh.Successes(calc, d.fresh, 1)).Dist
	usual := float64(tries) / gap.Mean().Float()
	if usual > MostCopies {
		fault.Check(fault.Limitf("so many tries bring over a million drops, which is past the limit for a rate that changes"))
	}
	k := int64(1)
	if start := usual - spreads*(1+math.Sqrt(usual)*gap.SD().Float()/gap.Mean().Float()); start > 1 {
		k = int64(start)
	}
	wait, gap := d.wait(calc, tries, k), capped(calc, gap, tries)
	done, dry := split(wait, tries)
	upTo := func(chance num.Figure, terms int64) num.Figure {
		return chance.Mul(whole(terms)).Mul(num.Approx(0.5, 0.5))
	}
	mean := whole(k - 1).Add(done)
	if k > 1 {
		mean = mean.Sub(upTo(dry, k-1))
	}
	for ; k < tries; k++ {
		if sign, sure := done.Sign(); sure && sign == 0 {
			break
		} else if !sure || done.Float()*float64(tries) < negligible {
			return mean.Add(upTo(done, tries-k))
		}
		wait = capped(calc, fault.Must(calc.Sum(wait, gap)), tries)
		done = wait.AtMost(num.Int(tries))
		mean = mean.Add(done)
	}
	return mean
}
