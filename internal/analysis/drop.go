package analysis

import (
	"context"
	"errors"
	"math"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/markov/passage"
	"github.com/luck/luck/internal/num"
)

// A Drop is a wait for some copies of a prize. The chance of a try may depend on
// its number since the last success, from 1.
type Drop struct {
	Count // of the tries still needed
	// Streak is the chance of the failures so far. It is missing if that would
	// take too long to work out.
	Streak num.Figure

	first  *wait
	copies int64
}

// TriesToDrop works out a Drop, of which since tries have failed already. Each
// roll of rate is a truth value. Where exact figures are asked for and only the
// list of outcomes is too long for that, the list is rounded.
func TriesToDrop(ctx context.Context, rate passage.Piecewise, copies, since int64, effort dist.Options) (*Drop, error) {
	fresh := newWait(ctx, rate, 1, effort)
	d := &Drop{first: fresh, copies: copies, Streak: whole(1)}
	if since > 0 {
		var err error
		if _, d.Streak, err = fresh.after(since); err != nil {
			return nil, err
		}
		if isZero(d.Streak) {
			return nil, fault.Inputf("%s cannot happen: try %d always succeeds", fault.Option("since").Set(since), fresh.covered())
		}
		if !d.Flat() {
			d.first = newWait(ctx, rate, since+1, effort)
		}
	}
	err := d.count(fresh, effort)
	if effort.Exact && errors.Is(err, fault.ErrLimit) {
		effort.Exact = false
		err = d.count(fresh, effort)
	}
	return d, err
}

func (d *Drop) count(fresh *wait, options dist.Options) (err error) {
	calc := dist.NewCalc(budget.Begin(fresh.ctx), options)
	if d.Count, err = d.first.count(calc); err != nil {
		return err
	}
	if d.copies == 1 {
		if p, flat := d.flatRate(); flat {
			d.rate = p
		}
		return nil
	}
	later, others := d.Count, whole(d.copies-1)
	if d.first != fresh {
		if later, err = fresh.count(calc); err != nil {
			return err
		}
	}
	// A flat rate's own figures come from closed forms, so a long list may be coarse.
	const longList, coarse = 1e6, 1 << 12
	if _, flat := d.flatRate(); flat && !options.Exact && later.SD.Float()*(50+20*math.Sqrt(float64(d.copies))) > longList {
		options.Cells = coarse
		calc = dist.NewCalc(budget.Begin(fresh.ctx), options)
		if later.Dist, err = calc.Tries(fresh.spells[0].roll); err != nil {
			return err
		}
	}
	if d.first == fresh {
		d.Dist, err = calc.Power(later.Dist, int(d.copies))
	} else if later.Dist, err = calc.Power(later.Dist, int(d.copies-1)); err == nil {
		d.Dist, err = calc.Sum(d.Dist, later.Dist)
	}
	d.Mean, d.SD = d.Mean.Add(later.Mean.Mul(others)), d.SD.Mul(d.SD).Add(later.SD.Mul(later.SD).Mul(others)).Sqrt()
	d.Min, d.Max = d.Min.Add(later.Min.Mul(others)), d.Max.Add(later.Max.Mul(others))
	return err
}

// Flat reports whether the rate never changes.
func (d *Drop) Flat() bool { return d.first.rate.Piece(num.Int(1)) == passage.Piece{} }

// flatRate returns the rate, if it is exact and never changes.
func (d *Drop) flatRate() (num.Rat, bool) {
	p, exact := d.first.spells[0].p.Rat()
	return p, exact && d.Flat()
}

// After returns the chances of being done, and of not being done, within some tries.
func (d *Drop) After(tries int64) (done, dry num.Figure, err error) {
	p, flat := d.flatRate()
	switch {
	case tries < d.copies:
		return whole(0), whole(1), nil
	case d.copies == 1:
		return d.first.after(tries)
	case flat:
		done, dry = binomialTails(p, tries, d.copies, d.first.exactBits)
		return done, dry, d.first.ctx.Err()
	}
	return d.Dist.AtMost(num.Int(tries)), d.Dist.AtLeast(num.Int(tries + 1)), nil
}

// Quantile returns the fewest tries that are enough with chance p. It finds the
// very try where the distribution gives only a range.
func (d *Drop) Quantile(p num.Rat) num.Figure {
	rough := d.Dist.Quantile(p)
	lo, hi := ends(rough)
	if _, most := ends(d.Max); d.Max.IsExact() && !rough.IsExact() && hi > most {
		rough, hi = num.Between(lo, most).Figure(), most
	}
	if _, flat := d.flatRate(); rough.IsExact() || !(hi < 1<<62) || d.copies > 1 && (!flat || d.copies > 1000) {
		return rough
	}
	under, over := max(int64(lo)-1, 0), int64(hi)+1
	for over-under > 1 {
		middle := under + (over-under)/2
		done, _, err := d.After(middle)
		switch sign, sure := done.Cmp(num.Exactly(p)); {
		case err != nil || !sure:
			return tighter(rough, num.Between(float64(under), float64(over)).Figure())
		case sign >= 0:
			over = middle
		default:
			under = middle
		}
	}
	return whole(over)
}
