package analysis

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/markov/passage"
	"github.com/luck/luck/internal/num"
)

// A Kill is how many hits a target takes.
type Kill struct {
	Count
	Overkill num.Figure // the mean damage past its life
}

// errCostly makes way for a method that rounds.
var errCostly = errors.New("too costly to follow exactly")

// A fight is a target and the damage against it, which may read the life left.
type fight struct {
	ctx    context.Context
	effort dist.Options
	calc   *dist.Calc
	damage passage.Piecewise
	life   num.Rat

	bands        map[string]*band // by stretch
	last         *band            // the one that was asked for last
	rolls, cells atomic.Int64     // that have been worked out
}

// HitsToKill returns how many hits take a positive life to 0 or below.
func HitsToKill(ctx context.Context, damage passage.Piecewise, life num.Rat, effort dist.Options) (Kill, error) {
	f := newFight(ctx, damage, life, effort)
	sure, b, err := f.skipSureHits()
	var k Kill
	switch {
	case err != nil:
	case f.life.Sign() <= 0:
		k = Kill{countOf(dist.Point(num.Value{})), num.Exactly(f.life.Neg())}
	case b.alwaysDeals(f.life):
		k = Kill{countOf(dist.Point(num.Whole(1))), b.roll.Mean().Sub(num.Exactly(f.life))}
	case b.isLast():
		k, err = f.fixed(b.roll)
	default:
		k, err = f.varied()
	}
	if ctx.Err() != nil {
		return Kill{}, ctx.Err()
	}
	if err == nil && k.Dist.Tier() == dist.Bracketed {
		k.Dist, err = f.listed(k.Count)
	}
	if err != nil || sure.Sign() == 0 {
		return k, err
	}
	more := num.Exactly(sure)
	k.Mean, k.Min, k.Max = k.Mean.Add(more), k.Min.Add(more), k.Max.Add(more)
	k.Dist, err = f.calc.Sum(k.Dist, dist.Point(num.Num(sure)))
	return k, err
}

func newFight(ctx context.Context, damage passage.Piecewise, life num.Rat, effort dist.Options) *fight {
	return &fight{ctx: ctx, effort: effort, calc: dist.NewCalc(budget.Begin(ctx), effort), damage: damage, life: life, bands: map[string]*band{}}
}

// skipSureHits takes off the life, and counts, the first hits that involve no
// chance. It returns the band that follows, unless the target is dead.
func (f *fight) skipSureHits() (hits num.Rat, b *band, err error) {
	for f.life.Sign() > 0 {
		if b, err = f.reach(f.life); err != nil {
			break
		}
		v, single := b.roll.Only()
		x, exact := v.Rat()
		if !single || !exact || x.Sign() < 0 {
			break
		}
		n := f.life.Div(x).Ceil()
		if !b.reachesDeath() {
			n = b.Lo.Within(f.life, x)
		}
		hits, f.life = hits.Add(n), f.life.Sub(n.Mul(x))
	}
	return hits, b, err
}

// fixed is the kill for damage that does not change.
func (f *fight) fixed(roll *dist.Dist) (Kill, error) {
	life := num.Exactly(f.life)
	hits, err := f.calc.Hits(roll, f.life)
	if err != nil {
		return Kill{}, err
	}
	k := Kill{Count: countOf(hits)}
	if hits.Tier() == dist.Bracketed && k.Mean.Float() < 10 && k.Mean.Loose() > 1e-3 {
		if phases := f.phases(); phases != nil {
			return f.bracketed(phases)
		}
	}
	if !k.Mean.IsExact() && hits.Tier() == dist.Exact {
		f.leaveOutMisses(roll, &k.Count)
	}
	// By Wald's identity, the damage in all is the mean count times the mean hit.
	k.Overkill = k.Mean.Mul(roll.Mean()).Sub(life)
	if k.Overkill.Loose() > 1e-10 {
		if top := roll.Hull().Interval(); top.Finite() {
			k.Overkill = tighter(k.Overkill, num.Between(0, top.Hi).Figure())
		}
		if phases := f.phases(); phases != nil {
			k.Overkill = tighter(k.Overkill, f.settling(phases).overkill())
		}
		k.Mean = tighter(k.Mean, k.Overkill.Add(life).Div(roll.Mean()))
	}
	return k, nil
}

// leaveOutMisses works out the mean and spread from the hits that hurt, each of
// which takes a geometric number of swings. That needs no cut tail.
func (f *fight) leaveOutMisses(roll *dist.Dist, count *Count) {
	if least := roll.Min(); !least.IsExact() || least.Float() != 0 {
		return
	}
	calc := dist.NewCalc(budget.Begin(f.ctx), f.effort)
	sides, err := calc.Divide(roll, num.Greater, num.Value{})
	if err != nil || !sides[2].W.IsZero() {
		return
	}
	hurting, err := calc.Hits(sides[1].Whole(), f.life)
	if err != nil {
		return
	}
	miss, hit, sd := sides[0].W.Figure(), sides[1].W.Figure(), hurting.SD()
	count.Mean = tighter(count.Mean, hurting.Mean().Div(hit))
	count.SD = tighter(count.SD, hurting.Mean().Mul(miss).Add(sd.Mul(sd)).Sqrt().Div(hit))
}

// varied is the kill for damage that changes on the way, by the most exact method
// that can be afforded.
func (f *fight) varied() (Kill, error) {
	t, err := f.track()
	if err != nil {
		return Kill{}, err
	}
	var k Kill
	if t != nil {
		k, err = t.exactly()
	} else {
		k, err = f.follow(!f.effort.Exact)
	}
	switch {
	case !errors.Is(err, errCostly):
		return k, err
	case f.effort.Exact:
		return f.follow(false)
	case t != nil && t.cost() < fairWork:
		return t.run()
	}
	if phases := f.phases(); phases != nil {
		return f.bracketed(phases)
	}
	if t != nil {
		return t.run()
	}
	return f.follow(false)
}
