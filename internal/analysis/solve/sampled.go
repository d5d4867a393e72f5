package solve

import (
	"context"
	"math"

	"github.com/luck/luck/internal/analysis/compare"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/parallel"
)

const (
	sampledSteps = 40
	halvings     = 12
)

// Near is the kind of a stretch over which estimates cannot tell the sides apart,
// though the lead is not seen to change. They need not meet there.
const Near = "near"

// Estimate is [Find] for sides that are estimates with 95% intervals.
//
// Where the sides truly meet, the interval of their difference holds 0 with chance 95%.
// So the stretch over which it does is a 95% interval for that place, and is what a
// root gives, as its middle and half its length.
func Estimate(ctx context.Context, eq Equation) (*Solution, error) {
	s := &solver{Equation: eq}
	var xs []num.Rat
	for i := range int64(sampledSteps + 1) {
		x := s.rounded(eq.Lo.Add(eq.Hi.Sub(eq.Lo).Mul(num.Frac(i, sampledSteps))))
		if i == 0 || !x.Equal(xs[len(xs)-1]) {
			xs = append(xs, x)
		}
	}
	points, err := s.evaluate(ctx, xs, parallel.Share(eq.Progress, 0, 0.7))
	if err != nil {
		return nil, err
	}
	solution := new(Solution)
	// Each stretch runs from a point that leads, or the start, to the next that does, or the end.
	from, unsure := 0, false
	for i, p := range points {
		solution.Scan = append(solution.Scan, p.Sample)
		unsure = unsure || p.sign == 0
		if !p.leads() && i < len(points)-1 {
			continue
		}
		if unsure || points[from].leads() && p.sign == -points[from].sign {
			root, err := s.between(ctx, points[from:i+1])
			if err != nil {
				return nil, err
			}
			solution.Roots = append(solution.Roots, root)
		}
		from, unsure = i, false
	}
	return solution, nil
}

func (s *solver) rounded(x num.Rat) num.Rat {
	if s.Whole {
		return x.Floor()
	}
	return x
}

// between returns the root within some neighbouring points, of which only the ends may lead.
func (s *solver) between(ctx context.Context, points []point) (Root, error) {
	first, last := points[0], points[len(points)-1]
	root := Root{Kind: Near}
	if first.leads() {
		root.Before = first.sign
	}
	if last.leads() {
		root.After = last.sign
	}
	if root.Before*root.After < 0 {
		root.Kind = Crossing
	}
	first, err := s.edge(ctx, first, points[min(1, len(points)-1)].X)
	if err != nil {
		return root, err
	}
	last, err = s.edge(ctx, last, points[max(len(points)-2, 0)].X)
	lo, hi := first.X, last.X
	if s.Whole && first.leads() && lo.Cmp(hi) < 0 {
		lo = lo.Add(num.Int(1)) // the answer is the first whole number past the break-even
	}
	root.At = num.Sampled(lo.Add(hi).Float()/2, hi.Sub(lo).Abs().Float()/2)
	if compare.Unbounded(first.gap) || compare.Unbounded(last.gap) {
		root.At = root.At.Widen(math.Inf(1))
	}
	return root, err
}

// edge returns the furthest point towards x to which the lead at p is seen to last.
func (s *solver) edge(ctx context.Context, p point, x num.Rat) (point, error) {
	for range halvings {
		middle := s.rounded(p.X.Add(x).Div(num.Int(2)))
		if !p.leads() || middle.Equal(p.X) || middle.Equal(x) {
			break
		}
		q, err := s.at(ctx, middle)
		if err != nil {
			return p, err
		}
		if q.sign == p.sign {
			p = q
		} else {
			x = middle
		}
	}
	return p, nil
}
