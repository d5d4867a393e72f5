package kernel

import (
	"context"
	"math"
)

// Keep returns the distribution of the sum of the k highest of n draws from a,
// for 0 < k < n.
//
// It conditions on the face of the k-th highest draw and on the number j of
// draws above it. Those j are independent draws from the faces above, so each
// face gives a polynomial in their distribution.
func Keep(ctx context.Context, a []float64, n, k int) (Result, error) {
	lo, hi := span(a, 0)
	if lo == hi {
		return Result{}, nil
	}
	step := stride(a[lo:hi], 0)
	a = squeeze(a[lo:hi], step)
	if err := checkLen(float64(k) * float64(len(a))); err != nil {
		return Result{}, err
	}
	above := make([]wide, len(a))
	for v := len(a) - 2; v >= 0; v-- {
		above[v] = above[v+1].add(widen(a[v+1]))
	}
	r := Result{P: make([]float64, k*(len(a)-1)+1)}
	var below wide
	for v, p := range a {
		if p == 0 {
			continue
		}
		part, err := compose(ctx, keepWeights(below, widen(p), above[v], n, k), a[v:], above[v])
		if err != nil {
			return Result{}, err
		}
		part.Start = k * v
		r.add(part)
		below = below.add(widen(p))
	}
	r.Rel = compound(r.Rel, float64(len(a))*(unit+8*ddUnit*float64(n)))
	r, err := r.trimmed().spread(step)
	r.Start += k * lo
	return r, err
}

// KeepCost estimates the nanoseconds that Keep takes on a vector with that many entries.
func KeepCost(faces, n, k int) float64 {
	f, steps := float64(faces), float64(k)
	cost := 500*steps + 100*math.Log2(float64(n)+1) + 3*steps*f*math.Log2(steps+1)
	if k > 2 {
		half := int(min(0.3*(steps-1)*f, maxLen))
		cost += min(steps-2, 2.5) * ConvolveCost(half, half)
	}
	return f * cost
}

// keepWeights returns, for each j under k, the chance that exactly j of n
// draws are above a face and the k-th highest shows it. The other arguments
// are the chances of one draw.
func keepWeights(below, at, above wide, n, k int) []float64 {
	// rest is the chance that n-j draws are none above and at most n-k below,
	// and edge that exactly n-k of n-j-1 are below and the others at the face.
	upTo := below.add(at)
	rest, edge := atLeast(at, below, n, k), binomialTerm(at, below, n-1, k-1)
	ways := wideOne
	w := make([]float64, k)
	for j := 0; ; j++ {
		w[j] = ways.mul(rest).chance()
		if j == k-1 || above.m.hi == 0 {
			return w[:j+1]
		}
		ways = ways.mul(above).ratio(n-j, j+1)
		rest = rest.add(edge.mul(below)).div(upTo)
		edge = edge.div(at).ratio(k-1-j, n-1-j)
	}
}

// compose returns the mixture, with weights w[j], of the sums of j draws from
// faces[1:], which have that mass in all. It follows Estrin's scheme, so most
// of the work is in a few large products. The result is not trimmed.
func compose(ctx context.Context, w, faces []float64, mass wide) (r Result, err error) {
	parts := make([]Result, len(w))
	for j := range parts {
		parts[j] = Result{P: w[j : j+1], Rel: 2 * unit, Abs: floorError(w[j : j+1])}
	}
	draws := Result{P: make([]float64, len(faces)), Rel: 2 * unit}
	if len(w) > 1 {
		AddScaled(draws.P[1:], faces[1:], wideOne.div(mass).dd().hi)
		draws.Abs = floorError(draws.P)
	}
	g := plainGoal()
	g.whole = true
	for len(parts) > 1 {
		for j := 0; j < len(parts); j += 2 {
			r = parts[j]
			if j+1 < len(parts) {
				r, err = join(ctx, parts[j+1], draws, g)
				if err != nil {
					return Result{}, err
				}
				r.add(parts[j])
				r.Rel = compound(r.Rel, unit)
			}
			parts[j/2] = r
		}
		parts = parts[:(len(parts)+1)/2]
		if len(parts) > 1 {
			draws, err = join(ctx, draws, draws, g.shared(float64(len(parts)/2)))
			if err != nil {
				return Result{}, err
			}
		}
	}
	return parts[0], ctx.Err()
}

// add adds part, which lies within the window of r, to r. The rounding of the
// sums is left for the caller to count.
func (r *Result) add(part Result) {
	out := r.P[part.Start-r.Start:][:len(part.P)]
	for i, x := range part.P {
		out[i] += x
	}
	r.Rel, r.Abs = max(r.Rel, part.Rel), r.Abs+part.Abs
}
