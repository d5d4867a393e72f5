package kernel

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/luck/luck/internal/fault"
)

// Power returns the distribution of the sum of n draws from a. The count may
// be as large as 1e12, if PowerLen says that the result fits.
func Power(ctx context.Context, a []float64, n int) (Result, error) {
	if n == 0 {
		return Result{P: []float64{1}}, nil
	}
	lo, hi := span(a, 0)
	if lo == hi {
		return Result{}, nil
	}
	if err := checkTop(float64(hi-1) * float64(n)); err != nil {
		return Result{}, err
	}
	if float64(hi-lo)*float64(n) > maxLen {
		if err := checkLen(PowerLen(a, n)); err != nil {
			return Result{}, err
		}
	}
	step := stride(a[lo:hi], 0)
	a = squeeze(a[lo:hi], step)
	r, err := power(ctx, a, n)
	if err == nil {
		err = r.markPossible(ctx, a, n)
	}
	if err == nil {
		r, err = r.spread(step)
	}
	r.Start += n * lo
	return r, err
}

func checkTop(top float64) error {
	if top > 0x1p62 {
		return fault.Limitf("the sum could span %.3g steps, past the fixed limit of 2^62", top)
	}
	return nil
}

// PowerLen returns an upper estimate of the length of Power's window.
func PowerLen(a []float64, n int) float64 {
	lo, hi := span(a, 0)
	if hi-lo < 2 {
		return 1
	}
	width, count := float64(hi-lo-1), float64(n)
	if n < 100 {
		return width*count + 1
	}
	// Bernstein's inequality, for each side of the mean.
	m := tiltedMoments(a[lo:hi], 0)
	side := func(room float64) float64 {
		k := floorNats * room / 3
		return min(k+math.Sqrt(k*k+2*floorNats*count*m.variance), count*room)
	}
	return math.Ceil(side(m.mean)+side(width-m.mean)) + 1
}

// PowerCost estimates the nanoseconds that Power takes.
func PowerCost(a []float64, n int) float64 {
	lo, hi := span(a, 0)
	if hi-lo < 2 || n < 2 {
		return 100 + float64(len(a))
	}
	step := stride(a[lo:hi], 0)
	few := squeeze(a[lo:hi], step)
	chain, byTilts := powerCosts(few, n)
	if byTilts < chain {
		if h, ok := findBimodal(few, n); ok {
			chain, byTilts = h.cost, h.cost
		}
	}
	return min(chain, byTilts) + PowerLen(a, n)
}

// powerCosts estimates the time of chain, which is endless if it would be too
// rough, and that of powerByTilts.
func powerCosts(a []float64, n int) (chain, byTilts float64) {
	length := PowerLen(a, n)
	chain = chainCost(length, n)
	if n < 3 || chain < 50000 && n < 1000 {
		return chain, math.Inf(1)
	}
	// The errors of the first squarings are raised to the greatest powers.
	if float64(n)*float64(min(8*len(a), 1000))*unit > 2*powerTolerance {
		chain = math.Inf(1)
	}
	variance := float64(n) * tiltedMoments(a, 0).variance
	tilts := min(3+length/(5*math.Sqrt(variance)+1), 16)
	return chain, 30000 + tilts*powerTiltCost(len(a), n, variance)
}

// chainCost estimates the time of a chain for n draws that ends at this length.
func chainCost(length float64, n int) float64 {
	half := int(min(length/2, maxLen)) + 1
	return 1.7*ConvolveCost(half, half) + 300*math.Log2(float64(n+1))
}

// endCost estimates the time of a chain for the first entries of a sum of n draws.
func endCost(entries, n int) float64 {
	entries = min(entries, maxLen)
	return math.Log2(float64(n)) * (1000 + ConvolveCost(entries/2, entries))
}

// power is Power for a vector with possible ends and no stride, except that
// an entry that is under Abs may be left at 0.
func power(ctx context.Context, a []float64, n int) (Result, error) {
	if len(a) == 1 {
		return certain(a, n), nil
	}
	slow, fast := powerCosts(a, n)
	if slow <= fast {
		return chain(ctx, a, n, plainGoal())
	}
	r, err := powerWindow(a, n)
	if err != nil {
		return Result{}, err
	}
	if h, ok := findBimodal(a, n); ok {
		return h.power(ctx, r)
	}
	r, err = powerByTilts(ctx, r, a, n, min(slow, 20*fast)+fast, 1)
	if err != nil {
		return Result{}, err
	}
	return fillEnds(ctx, r, a, n)
}

// certain returns the chance that n draws from a have any outcome, at index 0.
func certain(a []float64, n int) Result {
	p := []float64{evaluate(a, wideOne).pow(n).chance()}
	return Result{P: p, Rel: unit + 4*ddUnit*float64(len(a))*float64(n), Abs: floorError(p)}
}

// powerWindow returns room for the sum of n draws, with what lies outside it in Abs.
func powerWindow(a []float64, n int) (r Result, err error) {
	s := total{{a, 1, n}}
	m := s.moments(0)
	lo, hi := s.window(0, m, max(floorNats+m.log+m.slack, 1))
	if err := checkLen(float64(hi - lo)); err != nil {
		return Result{}, err
	}
	if lo > 0 || hi <= s.top() {
		r.Abs = 2 * Floor
	}
	r.Start, r.P = lo, make([]float64, hi-lo)
	return r, nil
}

// fillEnds works out the unknown entries of r, the sum of n draws from a. The
// first entries of a power need only the first of each square on the way, and
// likewise the last.
func fillEnds(ctx context.Context, r Result, a []float64, n int) (Result, error) {
	top := (len(a) - 1) * n
	var low, high int // how many entries to redo from each end
	for i, x := range r.P {
		t := r.Start + i
		if x == unknown && t <= top/2 {
			low = t + 1
		} else if x == unknown {
			high = max(high, top-t+1)
		}
	}
	if low+high > 0 && endCost(low, n)+endCost(high, n) > 2*chainCost(float64(len(r.P)), n) {
		return chain(ctx, a, n, plainGoal())
	}
	fill := func(a []float64, entries, origin, side int) error {
		if entries == 0 {
			return nil
		}
		g := plainGoal()
		g.limit = entries
		end, err := chain(ctx, a, n, g)
		for i, x := range r.P {
			t := side * (r.Start + i - origin)
			if x == unknown && t < entries {
				r.P[i] = 0
				t -= end.Start
				if 0 <= t && t < len(end.P) {
					r.P[i] = end.P[t]
				}
			}
		}
		r.Rel, r.Abs = max(r.Rel, end.Rel), r.Abs+end.Abs
		return err
	}
	reversed := slices.Clone(a)
	slices.Reverse(reversed)
	if err := cmp.Or(fill(a, low, 0, 1), fill(reversed, high, top, -1)); err != nil {
		return Result{}, err
	}
	return r.trimmed(), nil
}

// chain returns the sum of n draws by repeated squaring.
func chain(ctx context.Context, a []float64, n int, g goal) (Result, error) {
	if n == 1 {
		return Result{P: slices.Clone(a[:min(len(a), g.limit)])}, nil
	}
	r, err := chain(ctx, a, n/2, g.shared(2))
	if err == nil {
		r, err = join(ctx, r, r, g)
	}
	if err == nil && n%2 == 1 {
		r, err = join(ctx, r, Result{P: a}, g)
	}
	return r, err
}
