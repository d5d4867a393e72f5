package dist

import (
	"context"
	"math/big"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/nat"
	"github.com/luck/luck/internal/num"
)

// A Vector is the chances of evenly spaced outcomes, as packages nat and kernel
// take and give them. Its slices may be shared, so they are only to be read.
type Vector struct {
	Ints     nat.Vec
	Den      *big.Int // nil for floats
	P        []float64
	Rel, Abs float64 // as in weights
}

func (w weights) vector() Vector { return Vector{w.ints, w.den, w.f, w.rel, w.abs} }

func (v Vector) weights() *weights { return &weights{v.Ints, v.Den, v.P, v.Rel, v.Abs} }

// Floats returns v in its float form.
func (v Vector) Floats() Vector { return v.weights().floats().vector() }

// Repeated returns the errors of the joint chances of n independent draws.
func (v Vector) Repeated(n int) (rel, abs float64) { return v.weights().repeated(n) }

// Dist returns the distribution of the whole numbers from first on. The last entries
// of v belong to the cut tails, which ascend.
func (v Vector) Dist(first int, tails ...num.Value) *Dist {
	w := v.weights()
	return &Dist{lattice: wholes(num.Int(int64(first)), w.len()-len(tails)), list: tails, w: *w}
}

// Spacing returns the greatest common divisor of the outcomes under some limit. It
// reports false if one is negative, or is a range other than a cut tail, or if
// the limit is more than 2^62 such steps.
func (d *Dist) Spacing(under num.Rat) (step num.Rat, ok bool) {
	finest, limit := d.offset.GCD(d.step), num.Num(under)
	for i := range d.Len() {
		if d.w.zero(i) || ok && i < d.n && step.Equal(finest) {
			continue
		}
		v := d.cell(i)
		x, exact := v.Rat()
		switch {
		case holds(num.AtLeast, v, limit):
			ok = true
		case exact && x.Sign() >= 0:
			step, ok = step.GCD(x), true
		case !v.Cut() || v.Interval().Lo < 0:
			return step, false
		}
		if step.Bits() > 0 && under.Div(step).Float() > 1<<62 {
			return step, false
		}
	}
	return step, ok
}

// Vector returns the chances of first, first+step and so on, which must be all the
// outcomes of d. A draw from a cut tail counts as an error.
func (c *Calc) Vector(d *Dist, first, step num.Rat) (v Vector, err error) {
	defer fault.Catch(&err)
	p := d.partitionAt(d.body())
	body := p.body.Dist
	place := func(i int) int {
		x, _ := body.cell(i).Rat()
		return int(quotient(x.Sub(first), step))
	}
	n := place(body.Len()-1) + 1
	c.pay(float64(n+50*body.Len()), float64(8*n*max(body.w.ints.Stride, 1)))
	w := body.w.blank(n)
	for i := range body.Len() {
		if !body.w.zero(i) {
			w.put(place(i), &body.w, i)
		}
	}
	if !p.rest.W.IsZero() {
		w.rel, w.abs = w.rel+p.body.W.rel, w.abs+p.abs+2*p.rest.W.Float()
	}
	return w.vector(), nil
}

// Context returns the context that c was made with.
func (c *Calc) Context() context.Context { return c.ctx }

// Options returns c's options, with the defaults filled in and the ExactWork that is left.
func (c *Calc) Options() Options { return c.opt }

// Exactly reports whether to do exact work of this cost, and if so pays for it.
func (c *Calc) Exactly(cost nat.Cost) (yes bool, err error) {
	defer fault.Catch(&err)
	return c.exactly(cost), nil
}

// Lists reports whether n outcomes are to be told apart.
func (c *Calc) Lists(n float64) (yes bool, err error) {
	defer fault.Catch(&err)
	return c.lists(n), nil
}
