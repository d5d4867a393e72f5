// Package kill counts the hits that a target takes.
package kill

import (
	"cmp"
	"context"
	"math"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/kernel"
	"github.com/luck/luck/internal/markov/passage"
	"github.com/luck/luck/internal/num"
)

// A Kill is how many hits a target takes.
type Kill struct {
	passage.Count
	Overkill num.Figure // the mean damage past its life
}

// Hits returns how many hits take a positive life to 0 or below. The damage may
// depend on the life left.
func Hits(ctx context.Context, damage passage.Piecewise, life num.Rat, options dist.Options) (Kill, error) {
	calc := dist.NewCalc(budget.Begin(ctx), options)
	r, err := passage.Solve(calc, damage, life)
	if err == nil && r.Hits.Tier() == dist.Bracketed {
		r.Hits, err = listed(calc, r.Hits)
	}
	return Kill{passage.Count{Dist: r.Hits}, r.Overshoot}, cmp.Or(ctx.Err(), err)
}

// listed returns a bracketed count with a cell of next to no weight for each of its
// ends, and for each number within a narrow range. Those then stand in its list of
// outcomes, with the ranges as their bounds.
func listed(calc *dist.Calc, d *dist.Dist) (*dist.Dist, error) {
	const narrow, mostCells = 8, 4096
	if d.Len() > mostCells {
		return d, nil
	}
	known := d.Figures()
	parts, trace := []dist.Part{{W: dist.Certain(), Dist: d}}, dist.Estimate(num.Approx(0, kernel.Floor))
	for _, end := range [...]num.Figure{known.Min, known.Max} {
		if !end.Missing() && end.Err() < end.Float()/2 {
			parts = append(parts, dist.Part{W: trace, Value: end.Value()})
		}
	}
	for v := range d.Cells() {
		s := v.Interval()
		if !v.Exact() && !v.Cut() && s.Hi-s.Lo < narrow && s.Hi < 1<<52 {
			for n := math.Ceil(s.Lo); n <= s.Hi; n++ {
				parts = append(parts, dist.Part{W: trace, Value: num.Whole(int64(n))})
			}
		}
	}
	d, err := calc.Mix(parts)
	if err != nil {
		return nil, err
	}
	return d.Knowing(known), nil
}
