package passage

import (
	"context"
	"math"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/num"
)

// A Method is one way to solve a problem, whose bounds are at most Loose.
type Method struct {
	Name  string
	Loose float64
	Solve func() Result
}

func problemOf(ctx context.Context, damage Piecewise, life num.Rat) *problem {
	return newProblem(dist.NewCalc(ctx, dist.Options{}), damage, life)
}

// Methods returns every method for damage that has phases and fits a lattice.
func Methods(ctx context.Context, damage Piecewise, life num.Rat) []Method {
	p, unbounded := problemOf(ctx, damage, life), math.Inf(1)
	onGrid := func(cells int) func() Result {
		return func() Result { return p.within(p.phases(), p.intervalIteration(p.phases(), cells)) }
	}
	return []Method{
		{"best", 1e-10, p.solveVarying},
		{"hit by hit", 1e-10, p.hitByHit},
		{"floats", 1e-10, func() Result { return p.lattice().inFloats() }},
		{"sum of phases", unbounded, func() Result { return p.within(p.phases(), p.sumPhases(p.phases())) }},
		{"even grid", unbounded, onGrid(2 * int(life.Float()))},
		{"odd grid", unbounded, onGrid(701)},
	}
}

// ByRenewal returns the means by the renewal equation. If blurred, it uses a step
// that divides nothing, which is as good as a wide range.
func ByRenewal(ctx context.Context, damage Piecewise, life num.Rat, blurred bool) (hits, overshoot num.Figure) {
	p := problemOf(ctx, damage, life)
	r := p.renewal(p.phases())
	if blurred {
		r.step, r.blur, r.span = num.Frac(2000, 7919), 1, 400
	}
	return r.hits(), r.overshoot()
}
