package dist

import (
	"math"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/nat"
	"github.com/luck/luck/internal/num"
)

// wideRange is the width from which a listed range also carries its closed forms.
const wideRange = 256

func (c *Calc) uniform(lo, hi num.Rat) *Dist {
	one := num.Int(1)
	size := hi.Sub(lo).Add(one)
	n := size.Float()
	if c.lists(n) {
		c.pay(n, 8*n)
		d := &Dist{lattice: wholes(lo, int(n)), w: evenWeights(int(n))}
		if c.opt.ExactWork < 0 && n > 1 {
			d.w = d.w.floats()
		} else if n >= wideRange {
			d.known = evenFacts(lo, hi)
		}
		return d
	}
	if max(-lo.Float(), hi.Float()) > 1e150 {
		fault.Check(fault.Limitf("a range this wide has a limit of 1e150 for its ends"))
	}
	// Cells lie on a grid of a power of two, so that sums of ranges line up.
	step := num.FromFloat(max(2, powerOfTwo(n/float64(c.opt.Cells))))
	start := lo.Div(step).Floor().Mul(step)
	last, _ := hi.Sub(start).Div(step).Floor().Int64()
	d := &Dist{lattice: lattice{offset: start, step: step, width: step.Sub(one), n: int(last) + 1}}
	d.w.den = size.Big().Num()
	d.w.ints = nat.Make(d.n, strideFor(d.w.den))
	full := step.Big().Num()
	for i := range d.n {
		d.w.ints.Set(i, full)
	}
	d.w.ints.Set(0, start.Add(step).Sub(lo).Big().Num())
	d.w.ints.Set(d.n-1, hi.Sub(d.low(d.n-1)).Add(one).Big().Num())
	d.known = evenFacts(lo, hi)
	return d
}

// evenFacts returns the facts of the whole numbers from lo to hi, equally likely.
func evenFacts(lo, hi num.Rat) *facts {
	one := num.Int(1)
	size := hi.Sub(lo).Add(one)
	return &facts{
		mean:     num.Exactly(lo.Add(hi).Div(num.Int(2))),
		variance: num.Exactly(size.Mul(size).Sub(one).Div(num.Int(12))),
		min:      num.Exactly(lo), max: num.Exactly(hi), stride: one,
	}
}

// Chance returns the truth value that is true with probability p, which is known
// to lie from 0 to 1.
func Chance(p num.Value) *Dist {
	if p.Cut() {
		return Point(num.Maybe(true))
	}
	rest, _ := num.Sub.Apply(num.Whole(1), p)
	return truths(Estimate(rest.Figure()), Estimate(p.Figure()), Weight{}, false)
}

// truths returns a truth value from three weights that add up to 1.
func truths(no, yes, undecided Weight, cut bool) *Dist {
	d := &Dist{lattice: wholes(num.Rat{}, 0)}
	d.truth = true
	cells := make([]Weight, 0, 3)
	if no.IsZero() {
		d.offset = num.Int(1)
	} else {
		cells = append(cells, no)
	}
	if !yes.IsZero() {
		cells = append(cells, yes)
	}
	d.n = len(cells)
	if !undecided.IsZero() {
		cells = append(cells, undecided)
		d.list = []num.Value{num.Maybe(cut)}
	}
	if len(cells) == 1 {
		d.w = evenWeights(1)
	} else {
		d.w = collect(cells)
	}
	return d
}

// Endless returns the cell for a tail that is not followed: so far the total lies
// from lo to hi, and it goes on to gain a draw from step at least once, and again
// with chance again (below 1) each time. An exploding die ends in such a cell.
func Endless(lo, hi float64, step num.Value, again float64) num.Value {
	s := step.Interval()
	tail := num.Interval{Lo: lo + s.Lo, Hi: hi + s.Hi, Degree: s.Degree + 1, Cut: true}
	if s.Lo < 0 {
		tail.Lo = math.Inf(-1)
	}
	if s.Hi > 0 {
		tail.Hi = math.Inf(1)
	}
	tail.Mid = lo/2 + hi/2
	// The number of gains passes j/-ln(again) + 1 with chance e^-j at most.
	tail.Scale = max(-lo, hi) + s.Scale*(2-1/math.Log(again))
	return tail.Value()
}
