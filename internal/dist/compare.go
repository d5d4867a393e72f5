package dist

import (
	"context"
	"sort"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/num"
)

// Beats returns the chance that a draw from a is strictly above one from b. It
// is missing if either has labels, if ctx ends first, or past a limit. That of
// work is the default at least, as it is no part of either's evaluation.
func Beats(ctx context.Context, a, b *Dist) num.Figure {
	limits := budget.Limits{Work: max(budget.From(ctx).Limits().Work, budget.DefaultWork)}
	d, err := NewCalc(budget.Open(ctx, limits), Options{}).Apply(num.Greater, a, b)
	if err != nil {
		return num.Figure{}
	}
	return d.Mean()
}

// Prob returns the chance of the outcome v.
func (d *Dist) Prob(v num.Value) num.Figure { return d.chanceOf(num.Same, v) }

// AtLeast returns the chance of x or more. It is missing if d has labels.
func (d *Dist) AtLeast(x num.Rat) num.Figure { return d.chanceOf(num.AtLeast, num.Num(x)) }

// AtMost returns the chance of x or less. It is missing if d has labels.
func (d *Dist) AtMost(x num.Rat) num.Figure { return d.chanceOf(num.AtMost, num.Num(x)) }

func (d *Dist) chanceOf(op num.Op, x num.Value) num.Figure {
	if op != num.Same && d.Kind() == num.Label {
		return num.Figure{}
	}
	var v verdicts
	v.addRanges(d, op, x)
	return v.dist().Mean()
}

// verdicts adds up the weights of the three results of a comparison.
type verdicts struct {
	w     [3]Weight // by verdict
	uncut bool      // something is undecided that is not a cut tail
}

// verdict returns 0 for false, 1 for true and 2 for undecided.
func verdict(v num.Value) int {
	if n, ok := v.Int64(); ok {
		return int(n)
	}
	return 2
}

func (v *verdicts) add(result num.Value, w Weight) {
	v.w[verdict(result)] = v.w[verdict(result)].Add(w)
	v.uncut = v.uncut || !result.Exact() && !result.Cut() && !w.IsZero()
}

func (v *verdicts) addRanges(d *Dist, op num.Op, x num.Value) {
	if at, ok := x.Rat(); ok && d.known != nil && d.known.stride.Sign() > 0 {
		v.addEven(d.known, op, at)
		return
	}
	d.ranges(op, x, func(result num.Value, i, j int) { v.add(result, d.w.sum(i, j)) })
}

// addEven counts the outcomes of an even range, however wide, below, at and above x.
func (v *verdicts) addEven(f *facts, op num.Op, x num.Rat) {
	lo, _ := f.min.Rat()
	hi, _ := f.max.Rat()
	one, place := num.Int(1), x.Sub(lo).Div(f.stride)
	n := hi.Sub(lo).Div(f.stride).Add(one)
	var before num.Rat
	for i, upTo := range []num.Rat{place.Ceil(), place.Floor().Add(one), n} {
		if upTo.Cmp(n) > 0 {
			upTo = n
		}
		if upTo.Cmp(before) > 0 {
			v.add(num.Bool(op.Holds(i-1)), WeightOf(upTo.Sub(before).Div(n)))
			before = upTo
		}
	}
}

func (v *verdicts) dist() *Dist { return truths(v.w[0], v.w[1], v.w[2], !v.uncut) }

// around returns the cells of the body, from i up to j, that are neither surely
// below x nor surely above it.
func (d *Dist) around(x num.Value) (i, j int) {
	n := d.body()
	i = sort.Search(n, func(k int) bool { return !holds(num.Less, d.cell(k), x) })
	return i, i + sort.Search(n-i, func(k int) bool { return holds(num.Greater, d.cell(i+k), x) })
}

func holds(op num.Op, a, b num.Value) bool { return must(op.Apply(a, b)).True() }

// ranges calls visit with the result of "cell op x" for runs of cells, from i up
// to j, that share it, in ascending order.
func (d *Dist) ranges(op num.Op, x num.Value, visit func(result num.Value, i, j int)) {
	n := d.body()
	if x.Kind() == num.Label && n > 0 {
		visit(must(op.Apply(d.cell(0), x)), 0, n)
	} else if n > 0 {
		i, j := d.around(x)
		visit(num.Bool(op.Holds(-1)), 0, i)
		for ; i < j; i++ {
			visit(must(op.Apply(d.cell(i), x)), i, i+1)
		}
		visit(num.Bool(op.Holds(1)), j, n)
	}
	for i := n; i < d.Len(); i++ {
		visit(must(op.Apply(d.cell(i), x)), i, i+1)
	}
}

// Mirror returns the comparison that gives the same result with its operands swapped.
func Mirror(op num.Op) num.Op {
	switch op {
	case num.Less, num.AtMost:
		return op + (num.Greater - num.Less)
	case num.Greater, num.AtLeast:
		return op - (num.Greater - num.Less)
	}
	return op
}

func (c *Calc) compare(op num.Op, a, b *Dist) *Dist {
	if a.Len() == 1 {
		op, a, b = Mirror(op), b, a
	}
	var v verdicts
	if x, ok := b.Only(); ok {
		c.pay(float64(a.Bytes())/8, 0)
		v.addRanges(a, op, x)
		return c.deepened(&v, a, op, x)
	}
	c.meet(a, b, func(x, y num.Value, w Weight) { v.add(must(op.Apply(x, y)), w) })
	return v.dist()
}

// extreme returns the higher or the lower of a and b.
func (c *Calc) extreme(op num.Op, a, b *Dist) *Dist {
	if a.Len() == 1 {
		a, b = b, a
	}
	if a.Kind() != num.Truth || b.Kind() != num.Truth {
		a, b = numeric(a), numeric(b)
	}
	if x, ok := b.Only(); ok {
		return c.clamped(op, a, x)
	}
	// meet lumps together the cells that a cell surely beats. That loses nothing
	// of the higher of the two, but would of the lower, if there were over two.
	if op == num.Min && a.Kind() == num.Number {
		minus := num.Int(-1)
		return c.affine(c.extreme(num.Max, c.affine(a, minus, num.Rat{}), c.affine(b, minus, num.Rat{})), minus, num.Rat{})
	}
	var parts []Part
	c.pay(0, float64(a.Len()+b.Len())*float64(300+max(a.cell(a.Len()/2).Bytes(), b.cell(b.Len()/2).Bytes())))
	c.meet(a, b, func(x, y num.Value, w Weight) { parts = append(parts, Part{W: w, Value: must(op.Apply(x, y))}) })
	return c.mix(parts)
}

// clamped returns the higher or the lower of d and x. Cells on the far side of x
// are left as they are, and so is what is known of d if that is all of them.
func (c *Calc) clamped(op num.Op, d *Dist, x num.Value) *Dist {
	test := num.AtLeast
	if op == num.Min {
		test = num.AtMost
	}
	if holds(test, d.Hull(), x) {
		return d
	}
	return c.mapped(d, func(v num.Value) (num.Value, error) { return op.Apply(v, x) })
}

// meet visits all pairs of a cell of a and a cell of b, with their joint weight,
// in linear time: the cells of one body that are surely below a cell of the other
// are taken together, and stand as the highest of them.
func (c *Calc) meet(a, b *Dist, visit func(x, y num.Value, w Weight)) {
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
	c.sweep(a, b, true, emit)
	c.sweep(b, a, false, swapped)
	for i := a.body(); i < a.Len(); i++ {
		c.against(a.cell(i), a.w.at(i), b, b.Len(), emit)
	}
	for j := b.body(); j < b.Len(); j++ {
		c.against(b.cell(j), b.w.at(j), a, a.body(), swapped)
	}
}

// sweep pairs each cell of a's body with the cells of b's that are surely below
// it and, if level is set, with those that may be level with it.
func (c *Calc) sweep(a, b *Dist, level bool, visit func(x, y num.Value, w Weight)) {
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
			check(c.Spend(float64(end - next)))
			visit(x, num.Cover(b.cell(next), b.cell(end-1)), w.Mul(b.w.sum(next, end)))
		}
	}
}

// against pairs one cell with each of the first n cells of d.
func (c *Calc) against(x num.Value, w Weight, d *Dist, n int, visit func(x, y num.Value, w Weight)) {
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
