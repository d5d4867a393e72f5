package kernel

import (
	"context"
	"math"
)

// bimodal is a vector in two clusters far apart, as with a rare and heavy proc.
// A sum of draws has one mode for each count of draws from the second, with
// valleys between that no transform can prove. Each component of that mixture is easy.
type bimodal struct {
	narrow, broad cluster
	n             int
	cost          float64
}

// A cluster is a draw, given that it falls in one part of a vector.
type cluster struct {
	Result
	mass float64
	moments
}

func newCluster(a []float64, lo, hi int) cluster {
	c := cluster{Result: Result{Start: lo, P: make([]float64, hi-lo), Rel: 2 * unit}, mass: sum(a[lo:hi])}
	AddScaled(c.P, a[lo:hi], 1/c.mass)
	c.Abs, c.moments = floorError(c.P), tiltedMoments(c.P, 0)
	return c
}

// findBimodal splits a at its longest gap. It reports whether the sum of n draws
// then has deep valleys, and is cheaper component by component than by a chain.
func findBimodal(a []float64, n int) (b bimodal, ok bool) {
	var from, to, last int
	for i, x := range a {
		if x != 0 {
			if i-last > to-from {
				from, to = last, i
			}
			last = i
		}
	}
	if to-from < 16 {
		return b, false
	}
	b = bimodal{narrow: newCluster(a, 0, from+1), broad: newCluster(a, to, len(a)), n: n}
	apart := float64(to) + b.broad.mean - b.narrow.mean
	if len(b.narrow.P) > len(b.broad.P) {
		b.narrow, b.broad = b.broad, b.narrow
	}
	count, counts := float64(n), PowerLen([]float64{b.broad.mass, b.narrow.mass}, n)
	most := min(count*b.narrow.mass+counts, count) // draws from the narrow cluster
	thinnest := min(most*b.narrow.variance+(count-most)*b.broad.variance, count*b.broad.variance)
	x, y := PowerLen(b.narrow.P, int(most)/2), PowerLen(b.broad.P, n)
	if apart*apart < 36*thinnest || 2*counts*x > maxLen/8 || y > maxLen {
		return b, false
	}
	b.cost = counts * (ConvolveCost(int(x), int(y)) + ConvolveCost(2*nonzeros(b.broad.P), int(y)))
	half := int(min(PowerLen(a, n)/2, maxLen))
	return b, b.cost < directCost(half, half)/4 // a chain skips most of its products
}

// power returns the sum of the draws within the window of r, which is zero.
func (b bimodal) power(ctx context.Context, r Result) (Result, error) {
	weights, err := Power(ctx, []float64{b.broad.mass, b.narrow.mass}, b.n)
	if err != nil {
		return Result{}, err
	}
	counts := len(weights.P)
	g := plainGoal().shared(float64(counts))
	narrow := make([]Result, counts)
	narrow[0], err = b.narrow.power(ctx, weights.Start)
	for k := 1; k < counts && err == nil; k++ {
		narrow[k], err = join(ctx, narrow[k-1], b.narrow.Result, g)
	}
	var broad, component Result
	if err == nil {
		broad, err = b.broad.power(ctx, b.n-weights.Start-(counts-1))
	}
	for k := counts - 1; k >= 0 && err == nil; k-- {
		component, err = join(ctx, narrow[k], broad, plainGoal())
		if err != nil {
			break
		}
		lo, hi := max(component.Start, r.Start), min(component.Start+len(component.P), r.Start+len(r.P))
		if lo < hi {
			AddScaled(r.P[lo-r.Start:], component.P[lo-component.Start:hi-component.Start], weights.P[k])
		}
		r.Rel, r.Abs = max(r.Rel, component.Rel), r.Abs+component.Abs+float64(len(component.P))*Floor
		broad, err = join(ctx, broad, b.broad.Result, g)
	}
	// The masses' own rounding is undone by dividing each cluster by its mass.
	r.Rel = compound(r.Rel, compound(weights.Rel, float64(counts+1)*unit))
	r.Abs = 2 * (r.Abs + weights.Abs)
	return r.trimmed(), err
}

func (c cluster) power(ctx context.Context, n int) (Result, error) {
	r, err := Power(ctx, c.P, n)
	r.Start += n * c.Start
	r.Rel = compound(r.Rel, math.Expm1(float64(n)*c.Rel))
	r.Abs = (r.Abs + 2*float64(n)*c.Abs) * (1 + r.Rel)
	return r, err
}
