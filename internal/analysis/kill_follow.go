package analysis

import (
	"errors"
	"math"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/markov"
	"github.com/luck/luck/internal/num"
)

var errTooWide = fault.Limitf("damage that changes with the life left, over ranges this wide, is past the limit: "+
	"it may change at %d values of life at most, as in life // 1e11, and must hurt at each, never heal and have a top. "+
	"For a sure kill, deal max_life in place of life", mostPhases)

// A pursuit follows the distribution of the damage dealt, hit by hit. It suits rolls
// that fit no track: those that heal, or leave fractions or a few scattered totals.
type pursuit struct {
	*fight
	calc       *dist.Calc
	hits       int64
	counts     []dist.Part // of hits, for the fights that are over
	totals     []dist.Part // of damage, for the same
	doubts     []dist.Part // the hit at which a range of totals lay across a limit
	mayBeStuck bool        // some hit may do no harm
}

// follow runs a pursuit. If onlyExact, it gives up with errCostly rather than round.
func (f *fight) follow(onlyExact bool) (Kill, error) {
	p := &pursuit{fight: f, calc: dist.NewCalc(budget.Begin(f.ctx), f.effort)}
	running := dist.Part{W: dist.Certain()}
	for !running.W.IsZero() && (!p.mayBeStuck || running.W.Float() >= p.calc.Cut()) {
		next, err := p.strike(running)
		rough := !next.W.IsZero() && (!next.W.Figure().IsExact() || next.Whole().Tier() != dist.Exact)
		switch {
		case onlyExact && (errors.Is(err, fault.ErrLimit) || err == nil && (rough || p.calc.Work() > dist.DefaultExactWork)):
			return Kill{}, errCostly
		case errors.Is(err, fault.ErrLimit) && p.mayBeStuck && !errors.Is(err, errTooVaried) && !errors.Is(err, errTooWide):
			return Kill{}, markov.StillRunning(running.W, err)
		case err != nil:
			return Kill{}, err
		}
		running = next
	}
	return p.finish(running.W)
}

// strike deals one more hit, and returns the totals that leave the target alive.
func (p *pursuit) strike(running dist.Part) (alive dist.Part, err error) {
	p.hits++
	var struck []dist.Part
	err = p.byBand(running, func(part dist.Part, b *band) error {
		if b.roll.Tier() == dist.Bracketed || part.Whole().Tier() == dist.Bracketed {
			return errTooWide
		}
		p.mayBeStuck = p.mayBeStuck || !(b.roll.Min().Float() > 0)
		total, err := p.calc.Sum(part.Whole(), b.roll)
		if err != nil {
			return err
		}
		struck = append(struck, dist.Part{W: part.W, Dist: total})
		return p.calc.Spend(40_000)
	})
	if err != nil || len(struck) == 0 {
		return alive, err
	}
	all, err := p.calc.Merge(struck)
	if err != nil {
		return alive, err
	}
	dead, alive, err := p.divide(all, num.AtLeast, p.life)
	p.counts, p.totals = append(p.counts, dist.Part{W: dead.W, Value: num.Whole(p.hits)}), append(p.totals, dead)
	return alive, err
}

// divide splits totals by "total op x". What is undecided is no longer followed.
func (p *pursuit) divide(part dist.Part, op num.Op, x num.Rat) (yes, no dist.Part, err error) {
	sides, err := p.calc.Divide(part.Whole(), op, num.Num(x))
	if err != nil {
		return yes, no, err
	}
	for i := range sides {
		sides[i].W = p.calc.Afford(sides[i].W.Mul(part.W))
	}
	if !sides[2].W.IsZero() {
		p.doubts = append(p.doubts, dist.Part{W: sides[2].W, Value: num.Whole(p.hits)})
	}
	return sides[1], sides[0], nil
}

// byBand calls each with the totals that leave the target in each band.
func (p *pursuit) byBand(rest dist.Part, each func(dist.Part, *band) error) error {
	for !rest.W.IsZero() {
		totals := rest.Whole()
		least, exact := totals.Min().Rat()
		if !exact {
			least = num.FromFloat(totals.Hull().Interval().Lo)
		}
		b, err := p.reach(p.life.Sub(least))
		switch {
		case err != nil:
			return err
		case !b.Lo.Set:
			return each(rest, b)
		case b.Single() && least.Sign() != 0:
			return p.byValue(rest, each)
		}
		op := num.AtMost
		if b.Lo.Open {
			op = num.Less
		}
		var inside dist.Part
		if inside, rest, err = p.divide(rest, op, p.life.Sub(b.Lo.At)); err == nil && !inside.W.IsZero() {
			err = each(inside, b)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *pursuit) byValue(rest dist.Part, each func(dist.Part, *band) error) error {
	totals := rest.Whole()
	if totals.Len() > budget.From(p.ctx).Limits().States/16 {
		return errTooVaried
	}
	for v, w := range totals.Cells() {
		total, exact := v.Rat()
		if !exact {
			return errTooVaried
		}
		b, err := p.reach(p.life.Sub(total))
		if err == nil {
			err = each(dist.Part{W: w.Mul(rest.W), Value: v}, b)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// finish adds up the fights, of which some may still be running.
func (p *pursuit) finish(running dist.Weight) (Kill, error) {
	if !running.IsZero() {
		p.doubts = append(p.doubts, dist.Part{W: running, Value: num.Whole(p.hits + 1)})
	}
	if len(p.doubts) > 0 {
		bands := bandsOf(p.phases())
		if t, err := p.track(); bands == nil && t != nil && err == nil {
			bands = t.bands()
		}
		o := outlookOf(bands, p.life)
		for _, doubt := range p.doubts {
			n, _ := doubt.Value.Int64()
			negligible := doubt.W.Float() < 1e-18
			total := num.Interval{Lo: p.life.Float(), Hi: math.Nextafter(p.life.Float()+o.top, math.Inf(1)), Cut: negligible}
			p.counts = append(p.counts, dist.Part{W: doubt.W, Value: o.cell(n, n, p.life, negligible)})
			p.totals = append(p.totals, dist.Part{W: doubt.W, Value: total.Value()})
		}
	}
	hits, err := p.calc.Mix(p.counts)
	if err != nil {
		return Kill{}, err
	}
	totals, err := p.calc.Mix(p.totals)
	if err != nil {
		return Kill{}, err
	}
	return Kill{countOf(hits), totals.Mean().Sub(num.Exactly(p.life))}, nil
}
