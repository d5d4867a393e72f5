package dist

import (
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/kernel"
	"github.com/luck/luck/internal/nat"
	"github.com/luck/luck/internal/num"
)

// power returns the total of n draws from a.
func (c *Calc) power(a *Dist, n int) *Dist {
	if x, ok := a.constant(); ok || n == 0 {
		return Point(fault.Must(num.Mul.Apply(num.Num(x), num.Whole(int64(n)))))
	}
	if n == 1 {
		return a
	}
	var d *Dist
	if a.onlyCut() {
		p := a.partitionAt(a.n)
		body := c.powerOn(p.body.Dist, n)
		if body != nil {
			d = c.unlessRest(p, n, body, func() num.Value {
				others := fault.Must(num.Mul.Apply(a.Hull(), num.Whole(int64(n-1))))
				return fault.Must(num.Add.Apply(p.rest.Value, others))
			})
		}
	}
	if d == nil { // double up, and let each sum bracket as it must
		d = c.power(c.addCells(a, a), n/2)
		if n%2 == 1 {
			d = c.addCells(d, a)
		}
	}
	d.known = repeatedFacts(d, a, n)
	return d
}

// powerOn is power for a lattice. It returns nil if the result cannot be listed.
func (c *Calc) powerOn(a *Dist, n int) *Dist {
	count := num.Int(int64(n))
	size := (a.span()-1)*float64(n) + 1
	if a.span() > float64(16*a.n+256) && (a.span() > 1<<16 || n < 8) || size > 1<<61 {
		if c.opt.Exact && a.index == nil {
			c.lists(size)
		}
		return nil
	}
	w := c.spread(a, a.step)
	d := &Dist{lattice: lattice{offset: a.offset.Mul(count), step: a.step, width: a.width.Mul(count), n: int(size)}}
	if w.den != nil && !a.bracketed() && c.lists(size) && c.exactly(nat.PowerCost(w.ints, n)) {
		d.w = weights{ints: fault.Must(nat.Power(c.ctx, w.ints, n)), den: powerOf(w.den, n)}
		d.w.rel, d.w.abs = w.repeated(n)
		return d
	}
	w = w.floats()
	window, cost := kernel.PowerLen(w.f, n), kernel.PowerCost(w.f, n)
	if !c.lists(window) || cost > mostFloatWork || a.bracketed() && window > c.gridCells() {
		return nil
	}
	c.pay(cost, 64*window)
	r := fault.Must(kernel.Power(c.ctx, w.f, n))
	d.w = w.drawnFrom(r, n)
	return d.windowed(r.Start)
}
