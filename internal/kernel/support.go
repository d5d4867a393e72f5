package kernel

import (
	"context"
	"slices"
)

// markPossible raises to Floor the zeros of r, the sum of n draws from a, that
// can be reached only through ends that were trimmed on the way.
func (r *Result) markPossible(ctx context.Context, a []float64, n int) error {
	if r.Abs == 0 || !slices.Contains(r.P, 0) {
		return nil
	}
	s, err := reachable(ctx, a, n, r.Start, r.Start+len(r.P))
	if err != nil {
		return err
	}
	for i, x := range s.P {
		at := s.Start + i - r.Start
		if x != 0 && r.P[at] == 0 {
			r.P[at] = Floor
			r.Abs += Floor
		}
	}
	return nil
}

// reachable returns a vector that is positive at just those indices from lo up
// to hi that n draws from a can add up to. The draws can always be dealt into
// two halves whose sums differ by no more than one draw can, so each half is
// needed only in a window about half as long.
func reachable(ctx context.Context, a []float64, n, lo, hi int) (Result, error) {
	x, y := Result{P: []float64{1}}, Result{P: level(a)}
	var err error
	switch {
	case n%2 == 0:
		x, err = reachable(ctx, a, n/2, (lo-len(a))/2, (hi+len(a))/2+1)
		y = x
	case n > 1:
		x, err = reachable(ctx, a, n-1, lo-len(a), hi)
	}
	if err != nil {
		return Result{}, err
	}
	r, err := product(ctx, x.P, y.P, plainGoal())
	start := x.Start + y.Start
	from := min(max(lo-start, 0), len(r.P))
	return Result{Start: start + from, P: level(r.P[from:max(from, min(hi-start, len(r.P)))])}, err
}

// level returns a vector in which the possible entries of p are equally likely.
func level(p []float64) []float64 {
	q := make([]float64, len(p))
	for i, x := range p {
		if x != 0 {
			q[i] = 1.0 / maxLen
		}
	}
	return q
}
