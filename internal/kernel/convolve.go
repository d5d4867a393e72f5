package kernel

import (
	"context"
	"math"
	"slices"
)

// Convolve returns the distribution of the sum of a draw from a and one from b.
func Convolve(ctx context.Context, a, b []float64) (Result, error) {
	r, err := product(ctx, a, b, plainGoal())
	return r.trimmed(), err
}

// ConvolveCost estimates the nanoseconds that Convolve takes on vectors of
// lengths na and nb.
func ConvolveCost(na, nb int) float64 {
	return min(directCost(na, nb), pairCost(na, nb))
}

// productCost is the time of one multiplication and addition in a dense
// block. Costs are in nanoseconds, and never depend on the machine.
const productCost = 0.045

func directCost(na, nb int) float64 {
	return 100 + productCost*float64(na)*float64(nb) + 5*float64(na+nb)
}

// A goal says what is wanted of a convolution.
type goal struct {
	limit     int     // only the entries under this index
	tolerance float64 // the widest relative error of an entry from a transform
	whole     bool    // keep even the ends that are under Floor
}

// plainGoal has a tighter tolerance than Power, since convolutions come in series.
func plainGoal() goal { return goal{limit: math.MaxInt, tolerance: 1e-11} }

// shared returns the goal for a result whose error will count n times.
func (g goal) shared(n float64) goal {
	g.tolerance /= n
	return g
}

// product returns the convolution of a and b. Nothing is trimmed, Start is 0,
// and Abs leaves out the entries at Floor.
func product(ctx context.Context, a, b []float64, g goal) (r Result, err error) {
	a, b = a[:min(len(a), g.limit)], b[:min(len(b), g.limit)]
	if len(a) == 0 || len(b) == 0 {
		return Result{}, nil
	}
	n := min(len(a)+len(b)-1, g.limit)
	if err := checkLen(float64(n)); err != nil {
		return Result{}, err
	}
	r.P = make([]float64, n)
	if len(a)*len(b) <= 400 {
		r.Rel, err = scatter(ctx, r.P, a, b)
		return r, err
	}
	aLo, aHi := span(a, 0)
	bLo, bHi := span(b, 0)
	if aLo == aHi || bLo == bHi || aLo+bLo >= n {
		return r, nil
	}
	out := r.P[aLo+bLo : min(n, aHi+bHi-1)]
	r.Rel, r.Abs, err = multiply(ctx, out, a[aLo:aHi], b[bLo:bHi], g)
	return r, err
}

// multiply sets out, which is zero, to the first entries of the convolution of
// a and b, whose ends are possible. It picks the cheapest method.
func multiply(ctx context.Context, out, a, b []float64, g goal) (rel, abs float64, err error) {
	step := stride(b, stride(a, 0))
	if step > 1 {
		few := squeeze(out, step)
		rel, abs, err = multiply(ctx, few, squeeze(a, step), squeeze(b, step), g)
		for i, x := range few {
			out[i*step] = x
		}
		return rel, abs, err
	}
	na, nb := nonzeros(a), nonzeros(b)
	if na*len(b) > nb*len(a) || na*len(b) == nb*len(a) && na > nb {
		a, b, na, nb = b, a, nb, na // a makes the cheaper filter
	}
	cost, fast := directCost(min(2*na, len(a)), len(b)), pairCost(len(a), len(b))
	// A transform can prove no less than this. Falling short is worth some time.
	least := 5e-13
	if g.tolerance < least {
		fast *= least / g.tolerance
		g.tolerance = least
	}
	switch {
	case na > 64 && flat(a):
		rel = slide(out, b, len(a), a[0])
	case na > 64 && flat(b):
		rel = slide(out, a, len(b), b[0])
	case 1.5*float64(na)*float64(nb) < min(cost, fast):
		rel, err = scatter(ctx, out, a, b)
	case fast < cost:
		return newPair(a, b).byTilts(ctx, out, g, 1)
	default:
		f := newFilter(a)
		rel, err = f.apply(ctx, out, 0, b, false)
	}
	return rel, 0, err
}

func flat(p []float64) bool {
	return !slices.ContainsFunc(p, func(x float64) bool { return x != p[0] })
}

// join returns the distribution of the sum of x and y, with their errors carried through.
func join(ctx context.Context, x, y Result, g goal) (Result, error) {
	start := x.Start + y.Start
	g.limit = max(g.limit-start, 0)
	r, err := product(ctx, x.P, y.P, g)
	if err != nil {
		return Result{}, err
	}
	if g.whole {
		r.Abs += floorError(r.P)
	} else {
		r = r.trimmed()
	}
	r.Start += start
	r.Rel = compound(r.Rel, compound(x.Rel, y.Rel))
	if x.Abs > 0 {
		r.Abs += x.Abs * y.mass()
	}
	if y.Abs > 0 {
		r.Abs += y.Abs * x.mass()
	}
	r.Abs *= 1 + r.Rel + 4*unit
	return r, nil
}

// mass bounds the sum of the true chances of r.
func (r Result) mass() float64 { return sum(r.P)*(1+r.Rel+8*unit) + r.Abs }
