package dist

import (
	"math"
	"slices"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/kernel"
	"github.com/luck/luck/internal/nat"
	"github.com/luck/luck/internal/num"
)

// fewPairs is how many pairs of cells are simply added one by one.
const fewPairs = 1 << 16

// sum returns a + b.
func (c *Calc) sum(a, b *Dist) *Dist {
	if x, ok := a.constant(); ok {
		return c.affine(b, num.Int(1), x)
	}
	if x, ok := b.constant(); ok {
		return c.affine(a, num.Int(1), x)
	}
	d := c.addCells(a, b)
	if d.w.rel > 1e-6 { // it doubles at each level of a branching recursion, where the total error need not
		d.w.rel, d.w.abs = 0, d.w.abs+d.w.rel
	}
	d.known = summedFacts(d, a, b)
	return d
}

func (c *Calc) addCells(a, b *Dist) *Dist {
	if len(a.list) == 0 && len(b.list) == 0 {
		return c.convolve(a, b)
	}
	pairs := float64(a.Len()) * float64(b.Len())
	if a.bracketed() || b.bracketed() || pairs > fewPairs || a.onlyCut() && b.onlyCut() {
		if a.Len() > 1 && b.Len() > 1 && (a.n > 0 && b.n > 0 || !c.lists(pairs)) {
			x, y := c.partition(a), c.partition(b)
			parts := []Part{
				{W: x.rest.W, Value: fault.Must(num.Add.Apply(x.rest.Value, b.Hull()))},
				{W: x.body.W.Mul(y.rest.W), Value: fault.Must(num.Add.Apply(x.body.Dist.Hull(), y.rest.Value))},
				{W: x.body.W.Mul(y.body.W), Dist: c.convolve(x.body.Dist, y.body.Dist)},
			}
			d := c.blend(possible(parts))
			_, abs := (&weights{rel: a.w.rel, abs: x.abs}).joint(&weights{rel: b.w.rel, abs: y.abs})
			d.w.abs += abs
			return d
		}
	}
	return c.pairs(num.Add, a, b)
}

// convolve adds two lattices.
func (c *Calc) convolve(a, b *Dist) *Dist {
	step := a.spacing().GCD(b.spacing())
	if step.Sign() == 0 {
		step = num.Int(1)
	}
	na, nb := a.spanOn(step), b.spanOn(step)
	pairs := float64(a.n) * float64(b.n)
	coarse := a.bracketed() || b.bracketed()
	if !coarse && na+nb > float64(2*(a.n+b.n)+4096) { // an earlier sum may have left most cells empty
		pairs = float64(len(a.occupied())) * float64(len(b.occupied()))
	}
	if na+nb > 16*pairs+256 && (pairs <= fewPairs || !coarse && c.lists(pairs)) {
		return c.pairs(num.Add, a, b)
	}
	if c.lists(na+nb) && (!coarse || na+nb <= c.gridCells()) {
		d := c.convolveOn(step, a, b, mostFloatWork)
		if d != nil {
			return d
		}
	}
	// A grid much finer than the cells are wide would buy nothing.
	fine := max(a.width.Float()/32, b.width.Float()/32, min(a.step.Float(), b.step.Float()), 0x1p-900)
	if !coarse {
		fine = 0x1p-900
	}
	grid := max(2*powerOfTwo((a.reach()+b.reach())/c.gridCells()), powerOfTwo(fine))
	a, b = c.regridded(a, grid), c.regridded(b, grid)
	if len(a.list) > 0 || len(b.list) > 0 || !a.step.Equal(b.step) {
		fault.Check(num.ErrUnbounded)
	}
	return c.convolveOn(a.step, a, b, math.Inf(1))
}

// spacing is the step, or 0 for a single cell, which any step suits.
func (l *lattice) spacing() num.Rat {
	if l.n == 1 {
		return num.Rat{}
	}
	return l.step
}

// spanOn is span on a finer lattice.
func (l *lattice) spanOn(step num.Rat) float64 {
	if l.n == 1 || l.step == step {
		return l.span()
	}
	return (l.span()-1)*l.step.Div(step).Float() + 1
}

// spread returns the weights of a lattice at every point of a finer one.
func (c *Calc) spread(d *Dist, step num.Rat) weights {
	n := d.spanOn(step)
	if n == float64(d.n) {
		return d.w
	}
	bytes := 8 * n * float64(max(1, d.w.ints.Stride))
	c.pay(bytes/8, bytes)
	w, stride := d.w.blank(int(n)), quotient(d.step, step)
	for i := range d.n {
		w.put(int(d.at(i)*stride), &d.w, i)
	}
	return w
}

// convolveOn adds two lattices on a step that both lie on. It returns nil if
// that takes more work than most.
func (c *Calc) convolveOn(step num.Rat, a, b *Dist, most float64) *Dist {
	x, y := c.spread(a, step), c.spread(b, step)
	d := &Dist{lattice: lattice{offset: a.offset.Add(b.offset), step: step, width: a.width.Add(b.width), n: x.len() + y.len() - 1}}
	if x.den != nil && y.den != nil && !d.bracketed() && c.exactly(nat.ConvolveCost(x.ints, y.ints)) {
		d.w = weights{ints: fault.Must(nat.Convolve(c.ctx, x.ints, y.ints)), den: times(x.den, y.den)}
		d.w.rel, d.w.abs = x.joint(&y)
		return d
	}
	cost := kernel.ConvolveCost(x.len(), y.len())
	if cost > most && !c.opt.Exact {
		return nil
	}
	c.pay(cost, 64*float64(d.n))
	x, y = x.floats(), y.floats()
	r := fault.Must(kernel.Convolve(c.ctx, x.f, y.f))
	rel, abs := x.joint(&y)
	d.w = fromKernel(r, rel, abs)
	return d.windowed(r.Start)
}

// windowed finishes a distribution whose weights cover only the part of its
// lattice from start on. The ends, too unlikely for a float, become cut cells.
func (d *Dist) windowed(start int) *Dist {
	end := start + len(d.w.f)
	if start == 0 && end == d.n {
		return d
	}
	out := &Dist{lattice: d.window(start, end), w: d.w}
	out.w.f = slices.Clip(out.w.f)
	for _, tail := range [][2]int{{0, start}, {end, d.n}} {
		if tail[0] < tail[1] {
			lo, _ := d.ends(tail[0])
			_, hi := d.ends(tail[1] - 1)
			if lo == hi { // a cut cell has to be an interval
				lo, hi = math.Nextafter(lo, math.Inf(-1)), math.Nextafter(hi, math.Inf(1))
			}
			out.list = append(out.list, num.Between(lo, hi).AsCut())
			out.w.f = append(out.w.f, kernel.Floor)
			out.w.abs += kernel.Floor
		}
	}
	return out
}
