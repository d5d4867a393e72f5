package dist

import (
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
)

// eachPair visits all pairs of a cell of a and a cell of b, with their joint weight,
// in linear time: the cells of one body that are surely below a cell of the other
// are taken together, and stand as the highest of them.
func (c *Calc) eachPair(a, b *Dist, visit func(x, y num.Value, w Weight)) {
	if a.w.den != nil && b.w.den != nil {
		words := float64(a.w.ints.Stride * b.w.ints.Stride)
		if words > 1 && !c.exactly(costOf(float64(a.Len()+b.Len())*(1000+3*words))) {
			a, b = a.with(a.w.floats()), b.with(b.w.floats())
		}
	}
	c.pay(300*float64(a.Len()+b.Len()), 0)
	c.payToVisit(a, 6)
	c.payToVisit(b, 6)
	c.pay(3*float64(a.Len()+b.Len())*num.Less.Work(a.cell(a.Len()/2), b.cell(b.Len()/2)), 0)
	// The joint error is counted once, in the first visit.
	_, abs := a.w.joint(&b.w)
	a, b = a.with(a.w), b.with(b.w)
	a.w.abs, b.w.abs = 0, 0
	emit := func(x, y num.Value, w Weight) {
		if !w.IsZero() {
			w.abs, abs = w.abs+abs, 0
			visit(x, y, w)
		}
	}
	swapped := func(y, x num.Value, w Weight) { emit(x, y, w) }
	c.pairAscending(a, b, true, emit)
	c.pairAscending(b, a, false, swapped)
	for i := a.body(); i < a.Len(); i++ {
		c.pairWithEach(a.cell(i), a.w.at(i), b, b.Len(), emit)
	}
	for j := b.body(); j < b.Len(); j++ {
		c.pairWithEach(b.cell(j), b.w.at(j), a, a.body(), swapped)
	}
}

// pairAscending pairs each cell of a's body with the cells of b's that are surely below
// it and, if level is set, with those that may be level with it.
func (c *Calc) pairAscending(a, b *Dist, level bool, visit func(x, y num.Value, w Weight)) {
	var below Weight
	var highest num.Value
	next, end, n := 0, 0, b.body()
	for i := range a.body() {
		if a.w.zero(i) {
			continue
		}
		x, w := a.cell(i), a.w.at(i)
		for ; next < n && holds(num.Less, b.cell(next), x); next++ {
			below, highest = below.Add(b.w.at(next)), b.cell(next)
		}
		visit(x, highest, w.Mul(below))
		if !level {
			continue
		}
		for end = max(end, next); end < n && !holds(num.Greater, b.cell(end), x); {
			end++
		}
		if end > next {
			fault.Check(c.Spend(float64(end - next)))
			visit(x, num.Cover(b.cell(next), b.cell(end-1)), w.Mul(b.w.sum(next, end)))
		}
	}
}

// pairWithEach pairs one cell with each of the first n cells of d.
func (c *Calc) pairWithEach(x num.Value, w Weight, d *Dist, n int, visit func(x, y num.Value, w Weight)) {
	if x.Cut() && d.body() > 0 { // rare enough to take the body's runs as wholes
		i, j := d.around(x)
		for _, run := range [][2]int{{0, i}, {i, j}, {j, d.body()}} {
			if run[0] < run[1] {
				visit(x, num.Cover(d.cell(run[0]), d.cell(run[1]-1)).AsCut(), w.Mul(d.w.sum(run[0], run[1])))
			}
		}
		for i := d.body(); i < n; i++ {
			visit(x, d.cell(i), w.Mul(d.w.at(i)))
		}
		return
	}
	c.pay(200*float64(n), 0)
	for i := range n {
		visit(x, d.cell(i), w.Mul(d.w.at(i)))
	}
}
