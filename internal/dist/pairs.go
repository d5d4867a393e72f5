package dist

import (
	"math"
	"math/big"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/kernel"
	"github.com/luck/luck/internal/nat"
	"github.com/luck/luck/internal/num"
)

func (c *Calc) mapped(d *Dist, f func(num.Value) (num.Value, error)) *Dist {
	c.pay(0, 48*float64(d.Len()))
	c.payToVisit(d, 1)
	values := c.generate(d.Len(), 40, func(i int) (num.Value, float64) {
		if d.w.zero(i) {
			return num.Value{}, 0
		}
		x := d.cell(i)
		return fault.Must(f(x)), num.Floor.Work(x, num.Value{})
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

// pairs applies op to every pair of cells, bracketing first if they are too many.
func (c *Calc) pairs(op num.Op, a, b *Dist) *Dist {
	a, b = c.shortened(a), c.shortened(b)
	left, right := a.occupied(), b.occupied()
	n := float64(len(left)) * float64(len(right))
	if min(len(left), len(right)) > 1 && !c.lists(n) {
		if op == num.Mod || op == num.Pow {
			fault.Check(num.ErrUnbounded)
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
		return fault.Must(op.Apply(v, w)), op.Work(v, w)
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
