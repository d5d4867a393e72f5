package dist

import (
	"math"
	"math/big"
	"slices"

	"github.com/luck/luck/internal/kernel"
	"github.com/luck/luck/internal/nat"
	"github.com/luck/luck/internal/num"
)

// numeric returns d for use in arithmetic, which labels cannot take part in.
func numeric(d *Dist) *Dist {
	if d.Kind() == num.Label {
		must(num.Add.Apply(d.list[len(d.list)-1], num.Value{}))
	}
	return d.number()
}

func (c *Calc) apply(op num.Op, a, b *Dist) *Dist {
	switch {
	case op == num.Neg:
		return c.affine(numeric(a), num.Int(-1), num.Rat{})
	case b == nil:
		return c.rounded(op, a)
	case op.Compares():
		return c.compare(op, a, b)
	case op == num.Min || op == num.Max:
		return c.extreme(op, a, b)
	}
	a, b = numeric(a), numeric(b)
	if _, constant := a.constant(); constant && (op == num.Add || op == num.Mul) {
		a, b = b, a
	}
	x, constant := b.constant()
	switch {
	case op == num.Add:
		return c.sum(a, b)
	case op == num.Sub:
		return c.sum(a, c.affine(b, num.Int(-1), num.Rat{}))
	case op == num.Mul && constant:
		return c.affine(a, x, num.Rat{})
	case op == num.Div && constant && x.Sign() != 0:
		return c.affine(a, num.Int(1).Div(x), num.Rat{})
	case op == num.Quo && constant && x.Sign() != 0:
		return c.rounded(num.Floor, c.affine(a, num.Int(1).Div(x), num.Rat{}))
	case op == num.Mul:
		product := c.product(a, b)
		product.known = productFacts(product, a, b)
		return product
	}
	return c.pairs(op, a, b)
}

// constant returns the number that d always is, if there is one.
func (d *Dist) constant() (num.Rat, bool) {
	return d.offset, d.n == 1 && len(d.list) == 0 && !d.bracketed()
}

// affine returns d*scale + shift. It shares d's weights if it can.
func (c *Calc) affine(d *Dist, scale, shift num.Rat) *Dist {
	if scale.Sign() == 0 {
		return Point(num.Num(shift))
	}
	f := func(v num.Value) (num.Value, error) {
		return num.Add.Apply(must(num.Mul.Apply(v, num.Num(scale))), num.Num(shift))
	}
	if d.n == 0 || scale.Sign() < 0 && len(d.list) > 1 && d.list[0].Exact() {
		c.payToScale(d, scale, shift, d.Len())
		out := c.mapped(d, f)
		out.known = d.known.affine(scale, shift)
		return out
	}
	c.payToScale(d, scale, shift, 4+len(d.list))
	out := d.with(d.w)
	from := d.offset
	if scale.Sign() < 0 {
		c.pay(float64(d.Bytes()), float64(d.Bytes()))
		from = d.low(d.n - 1).Add(d.width)
		out.w, out.index = d.w.blank(d.Len()), slices.Clone(d.index)
		for i := range d.Len() {
			if i < d.n {
				out.w.put(d.n-1-i, &d.w, i)
			} else {
				out.w.put(i, &d.w, i)
			}
		}
		for i := range out.index {
			out.index[i] = d.index[d.n-1] - d.index[d.n-1-i]
		}
	}
	out.offset, _ = must(f(num.Num(from))).Rat()
	out.step, out.width = d.step.Mul(scale.Abs()), d.width.Mul(scale.Abs())
	out.list = c.generate(len(d.list), 0, func(i int) (num.Value, float64) { return must(f(d.list[i])), 0 })
	out.known = d.known.affine(scale, shift)
	return out
}

// rounded applies an operation with one operand, sparing lattices the work on
// each cell where it can.
func (c *Calc) rounded(op num.Op, d *Dist) *Dist {
	f := func(v num.Value) (num.Value, error) { return op.Apply(v, num.Value{}) }
	if op == num.Not || d.n == 0 {
		return c.mapped(d, f)
	}
	d = numeric(d)
	if op == num.Abs {
		if d.Hull().Interval().Lo >= 0 {
			return d
		}
		return c.mapped(d, f)
	}
	if d.offset.IsInt() && d.step.IsInt() && !d.bracketed() && len(d.list) == 0 {
		return d
	}
	if !d.bracketed() || d.step.Float() < 1024 {
		return c.mapped(d, f)
	}
	// Rounding moves nothing by more than 1, which is little beside a wide cell.
	out := d.with(d.w)
	out.offset, out.width = d.offset.Sub(num.Int(1)), d.width.Add(num.Int(2))
	out.list = slices.Clone(d.list)
	for i, v := range d.list {
		out.list[i] = must(f(v))
	}
	if len(d.list) > 1 {
		out = c.assemble([]piece{{d: out, w: Certain()}}, 0)
	}
	out.known = d.facts().rounded(f)
	return out
}

func (c *Calc) mapped(d *Dist, f func(num.Value) (num.Value, error)) *Dist {
	c.pay(0, 48*float64(d.Len()))
	c.payToVisit(d, 1)
	values := c.generate(d.Len(), 40, func(i int) (num.Value, float64) {
		if d.w.zero(i) {
			return num.Value{}, 0
		}
		x := d.cell(i)
		return must(f(x)), num.Floor.Work(x, num.Value{})
	})
	return c.gather(values, d.w)
}

// gather returns the distribution that gives each value the weight beside it.
func (c *Calc) gather(values []num.Value, w weights) *Dist {
	d := c.assemble([]piece{{d: &Dist{list: values, w: w}, w: Certain()}}, 0)
	if d.Len() == 1 {
		d.w = evenWeights(1)
	}
	return d
}

// occupied returns the cells that can happen.
func (d *Dist) occupied() []int { return d.occupiedIn(0, d.Len()) }

func (d *Dist) occupiedIn(from, to int) []int {
	cells := make([]int, 0, to-from)
	for i := from; i < to; i++ {
		if !d.w.zero(i) {
			cells = append(cells, i)
		}
	}
	return cells
}

// pairs applies op to every pair of cells, bracketing first if they are too many.
func (c *Calc) pairs(op num.Op, a, b *Dist) *Dist {
	a, b = c.shortened(a), c.shortened(b)
	left, right := a.occupied(), b.occupied()
	n := float64(len(left)) * float64(len(right))
	if min(len(left), len(right)) > 1 && !c.lists(n) {
		if op == num.Mod || op == num.Pow {
			check(num.ErrUnbounded)
		}
		// Share the cells out evenly, unless one side needs few.
		most := 16 * c.opt.Cells
		side := int(math.Sqrt(float64(most)))
		a, b = c.coarsened(a, max(side, most/len(right))), c.coarsened(b, max(side, most/len(left)))
		left, right = a.occupied(), b.occupied()
		n = float64(len(left)) * float64(len(right))
	}
	c.pay(0, 64*n)
	c.foresee(100 * n)
	x, y := c.listed(a, left), c.listed(b, right)
	values := c.generate(int(n), 100, func(i int) (num.Value, float64) {
		v, w := x[i/len(y)], y[i%len(y)]
		return must(op.Apply(v, w)), op.Work(v, w)
	})
	return c.gather(values, c.outer(&a.w, &b.w, left, right))
}

// listed returns some cells of d.
func (c *Calc) listed(d *Dist, cells []int) []num.Value {
	if d.long() {
		c.payToVisit(d, 1)
		c.pay(0, float64(len(cells)*(d.offset.Bytes()+d.step.Bytes())))
	}
	values := make([]num.Value, len(cells))
	for k, i := range cells {
		values[k] = d.cell(i)
	}
	return values
}

// outer returns the products of the chosen weights of a and b, row by row.
func (c *Calc) outer(a, b *weights, left, right []int) weights {
	n := len(left) * len(right)
	if a.den != nil && b.den != nil {
		w := weights{den: times(a.den, b.den)}
		w.rel, w.abs = a.joint(b)
		stride := strideFor(w.den)
		if stride == 1 || c.exactly(nat.Cost{Nanos: float64(n) * float64(10+a.ints.Stride*b.ints.Stride), Bytes: 8 * float64(n*stride)}) {
			row := b.picked(right)
			w.ints = nat.Make(n, stride)
			var scale big.Int
			for k, i := range left {
				nat.AddScaled(w.ints.Slice(k*len(right), (k+1)*len(right)), row.ints, a.ints.View(i, &scale))
			}
			return w
		}
	}
	x, y := a.floats(), b.floats()
	row := y.picked(right)
	w := weights{f: make([]float64, n)}
	for k, i := range left {
		kernel.AddScaled(w.f[k*len(right):(k+1)*len(right)], row.f, x.f[i])
	}
	w.rel, w.abs = x.joint(&y)
	w.rel, w.abs = w.rel+num.Ulp, w.abs+float64(n)*kernel.Floor
	return w
}

func (w *weights) picked(cells []int) weights {
	some := w.blank(len(cells))
	for k, i := range cells {
		some.put(k, w, i)
	}
	return some
}

// coarsened returns d, bracketed if need be so that it has about that many cells.
func (c *Calc) coarsened(d *Dist, cells int) *Dist {
	if d.Len() <= cells {
		return d
	}
	return c.snapped(d, 2*powerOfTwo(d.reach()/float64(cells)))
}

// reach is the distance between the ends of d's finite cells that are not cut.
func (d *Dist) reach() float64 {
	lo, hi := math.Inf(1), math.Inf(-1)
	for i := 0; i < d.Len(); i = max(i+1, d.n-1) {
		if from, to := d.ends(i); !math.IsInf(to-from, 0) && !d.cell(i).Cut() {
			lo, hi = min(lo, from), max(hi, to)
		}
	}
	return max(hi-lo, 0x1p-900)
}

// snapped returns d bracketed on a grid whose step is a power of two.
func (c *Calc) snapped(d *Dist, step float64) *Dist {
	if d.bracketed() && d.index == nil && d.step.Float() == step && len(d.list) == 0 {
		return d
	}
	out := c.assemble([]piece{{d: d, w: Certain()}}, step)
	out.known = d.facts()
	return out
}
