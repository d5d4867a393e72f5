// Package passage solves first-passage problems: how many hits take a life to 0,
// and how many tries bring a success. It knows no syntax.
//
// Each kind of problem has a table of methods, from the most exact. The first that
// suits the problem and can be afforded gives the distribution, and the figures
// that have a better route of their own are then stated beside its cells.
package passage

import (
	"context"
	"sync/atomic"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
)

// Piecewise is a roll that is a piecewise constant function of one number: the
// life left, or the number of a try.
type Piecewise struct {
	Roll  func(ctx context.Context, x num.Rat) (*dist.Dist, error) // safe for concurrent use
	Piece func(x num.Rat) num.Piece                                // around x, where Roll stays the same
}

// A Result is the end of a fight.
type Result struct {
	Hits      *dist.Dist
	Overshoot num.Figure // the mean damage past the life
}

// Hits returns how many draws from roll it takes until their total reaches life.
func Hits(calc *dist.Calc, roll *dist.Dist, life num.Rat) (hits *dist.Dist, err error) {
	defer fault.Catch(&err)
	return newFixed(calc, fault.Must(numeric(calc, roll)), life).solve(false).Hits, nil
}

// Solve is Hits for damage that may depend on the life left, which is above 0.
func Solve(calc *dist.Calc, damage Piecewise, life num.Rat) (r Result, err error) {
	defer fault.Catch(&err)
	p := newProblem(calc, damage, life)
	sure, now := p.skipSureHits()
	switch {
	case p.life.Sign() <= 0:
		r = Result{dist.Point(num.Value{}), num.Exactly(p.life.Neg())}
	case now.alwaysDeals(p.life):
		r = Result{dist.Point(num.Whole(1)), now.roll.Mean().Sub(num.Exactly(p.life))}
	case now.isLast():
		r = newFixed(calc, now.roll, p.life).solve(true)
	default:
		r = p.solveVarying()
	}
	if sure.Sign() > 0 {
		r.Hits = fault.Must(calc.Sum(r.Hits, dist.Point(num.Num(sure))))
	}
	return r, p.ctx.Err()
}

// numeric returns a roll with truth values counted as 1 and 0. It refuses labels.
func numeric(calc *dist.Calc, roll *dist.Dist) (*dist.Dist, error) {
	if roll.Kind() == num.Number {
		return roll, nil
	}
	return calc.Sum(roll, dist.Point(num.Value{}))
}

// A problem is a life and the damage against it.
type problem struct {
	ctx     context.Context
	calc    *dist.Calc
	options dist.Options // as they were at the start
	life    num.Rat

	damage       Piecewise
	regimes      map[string]*regime // by piece
	last         *regime            // the one that was asked for last
	rolls, cells atomic.Int64       // that have been worked out
}

func newProblem(calc *dist.Calc, damage Piecewise, life num.Rat) *problem {
	return &problem{ctx: calc.Context(), calc: calc, options: calc.Options(), life: life, damage: damage, regimes: map[string]*regime{}}
}

// scratch returns a Calc for an attempt that may fail at no cost to the others.
func (p *problem) scratch() *dist.Calc { return dist.NewCalc(budget.Begin(p.ctx), p.options) }

func (p *problem) states() int { return p.calc.Account().Limits().States }

// skipSureHits takes off the life, and counts, the first hits that involve no
// chance. It returns the regime that follows, unless the target is dead.
func (p *problem) skipSureHits() (hits num.Rat, r *regime) {
	for p.life.Sign() > 0 {
		r = p.reach(p.life)
		x, sure := constant(r.roll)
		if !sure || x.Sign() < 0 {
			break
		}
		n := r.hitsWithin(p.life, x)
		hits, p.life = hits.Add(n), p.life.Sub(n.Mul(x))
	}
	return hits, r
}

// A method is one way to solve a problem. It may still give up, with no Hits.
type method struct {
	suits bool
	solve func() Result
}

func firstOf(methods []method) (r Result) {
	for _, m := range methods {
		if m.suits && r.Hits == nil {
			r = m.solve()
		}
	}
	return r
}

// solveVarying is for damage that changes on the way.
func (p *problem) solveVarying() Result {
	l, exact := p.lattice(), p.options.Exact
	return firstOf([]method{
		{l != nil, l.inFractions},
		{l == nil && !exact, p.hitByHitExactly},
		{l != nil && !exact, l.inFloatsIfCheap},
		{!exact, p.byPhases},
		{l != nil && !exact, l.inFloats},
		{true, p.hitByHit},
	})
}

func constant(d *dist.Dist) (num.Rat, bool) {
	v, single := d.Only()
	x, exact := v.Rat()
	return x, single && exact
}

func whole(n int64) num.Figure { return num.Exactly(num.Int(n)) }

func isZero(f num.Figure) bool {
	sign, sure := f.Sign()
	return sign == 0 && sure
}
