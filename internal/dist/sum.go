package dist

import (
	"math"
	"slices"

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
			x, y := c.peel(a), c.peel(b)
			parts := []Part{
				{W: x.rest.W, Value: must(num.Add.Apply(x.rest.Value, b.Hull()))},
				{W: x.body.W.Mul(y.rest.W), Value: must(num.Add.Apply(x.body.Dist.Hull(), y.rest.Value))},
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

// onlyCut reports whether d is a lattice with nothing beside it but cut tails.
func (d *Dist) onlyCut() bool { return d.n > 0 && (len(d.list) == 0 || d.list[0].Cut()) }

// A peeled distribution is its ordered cells, which the kernels can work on, and
// one cell that covers the rest.
type peeled struct {
	body, rest Part
	abs        float64 // of the two together; in each, it would double at every step
}

// peel returns d as a lattice and a rest, bracketing first unless the cells off
// the lattice are rare.
func (c *Calc) peel(d *Dist) peeled {
	if !d.onlyCut() && (d.n == 0 || d.w.sum(d.n, d.Len()).Float() > 1e-4 || d.list[0].Exact()) {
		d = c.snapped(d, powerOfTwo(d.reach()/float64(c.opt.Cells)))
	}
	return d.peelAt(d.n)
}

func (d *Dist) peelAt(n int) peeled {
	if n == d.Len() {
		return peeled{body: Part{W: Certain(), Dist: d}}
	}
	w := d.w
	w.abs = 0
	p := peeled{body: Part{Dist: Point(num.Value{})}, rest: Part{W: w.sum(n, d.Len()), Value: d.cell(n)}, abs: d.w.abs}
	for i := n; i < d.Len(); i++ {
		p.rest.Value = num.Cover(p.rest.Value, d.cell(i))
	}
	if n > 0 {
		p.body.Dist = &Dist{lattice: d.lattice, list: d.list[:n-d.n]}
		p.body.Dist.w, p.body.W = w.slice(0, n).share()
	}
	return p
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
	if na+nb > 16*pairs+256 && (pairs <= fewPairs || !coarse && c.lists(pairs)) {
		return c.pairs(num.Add, a, b)
	}
	if c.lists(na+nb) && (!coarse || na+nb <= c.gridCells()) {
		if d := c.convolveOn(step, a, b, patience); d != nil {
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
		check(num.ErrUnbounded)
	}
	return c.convolveOn(a.step, a, b, math.Inf(1))
}

// regridded is snapped for an operand of a sum, whose cells need not start at a
// multiple of the step. Where the step holds a whole number of cells, it joins them.
func (c *Calc) regridded(d *Dist, step float64) *Dist {
	wide := num.FromFloat(step)
	run, whole := wide.Div(d.step).Int64()
	if !whole || run > int64(d.n) || d.index != nil {
		return c.snapped(d, step)
	}
	c.pay(4*float64(d.n), 0)
	w := d.w.floats()
	joined := weights{f: make([]float64, 0, d.n/int(run)+1), rel: w.rel + 2*num.Ulp, abs: w.abs}
	for cells := range slices.Chunk(w.f, int(run)) {
		joined.f = append(joined.f, SumFloats(cells))
	}
	return &Dist{lattice: lattice{offset: d.offset, step: wide, width: d.width.Add(wide).Sub(d.step), n: len(joined.f)}, w: joined}
}

// gridCells is the most cells that a bracketed sum keeps.
func (c *Calc) gridCells() float64 { return float64(8 * c.opt.Cells) }

// spacing is the step, or 0 for a single cell, which any step suits.
func (l *lattice) spacing() num.Rat {
	if l.n == 1 {
		return num.Rat{}
	}
	return l.step
}

// spanOn is span on a finer lattice.
func (l *lattice) spanOn(step num.Rat) float64 {
	if l.n == 1 {
		return 1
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
		d.w = weights{ints: must(nat.Convolve(c.ctx, x.ints, y.ints)), den: times(x.den, y.den)}
		d.w.rel, d.w.abs = x.joint(&y)
		return d
	}
	cost := kernel.ConvolveCost(x.len(), y.len())
	if cost > most && !c.opt.Exact {
		return nil
	}
	c.pay(cost, 64*float64(d.n))
	x, y = x.floats(), y.floats()
	r := must(kernel.Convolve(c.ctx, x.f, y.f))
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

// power returns the total of n draws from a.
func (c *Calc) power(a *Dist, n int) *Dist {
	if x, ok := a.constant(); ok || n == 0 {
		return Point(must(num.Mul.Apply(num.Num(x), num.Whole(int64(n)))))
	}
	if n == 1 {
		return a
	}
	var d *Dist
	if a.onlyCut() {
		p := a.peelAt(a.n)
		if body := c.powerOn(p.body.Dist, n); body != nil {
			d = c.unlessRest(p, n, body, func() num.Value {
				others := must(num.Mul.Apply(a.Hull(), num.Whole(int64(n-1))))
				return must(num.Add.Apply(p.rest.Value, others))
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
		d.w = weights{ints: must(nat.Power(c.ctx, w.ints, n)), den: powerOf(w.den, n)}
		d.w.rel, d.w.abs = w.repeated(n)
		return d
	}
	w = w.floats()
	window, cost := kernel.PowerLen(w.f, n), kernel.PowerCost(w.f, n)
	if !c.lists(window) || cost > patience || a.bracketed() && window > c.gridCells() {
		return nil
	}
	c.pay(cost, 64*window)
	r := must(kernel.Power(c.ctx, w.f, n))
	d.w = w.drawnFrom(r, n)
	return d.windowed(r.Start)
}

// unlessRest returns the result of an operation on n draws from a peeled
// distribution: body if no draw is in the rest, and otherwise the given cell.
func (c *Calc) unlessRest(p peeled, n int, body *Dist, cell func() num.Value) *Dist {
	if p.rest.W.IsZero() {
		return body
	}
	var none, some Weight
	size := max(1, p.body.W.Words()) * float64(n)
	if p.body.W.isFraction() && body.w.den != nil && c.exactly(nat.Cost{Nanos: size * size, Bytes: 32 * size}) {
		top, bottom := p.body.W.parts()
		none = ratio(powerOf(top, n), powerOf(bottom, n))
		top, bottom = none.parts()
		some = ratio(word(0).Sub(bottom, top), bottom)
		none.rel, none.abs = (&weights{rel: p.body.W.rel, abs: p.body.W.abs}).repeated(n)
		some.rel = none.rel
	} else {
		body, rest := p.body.W.float(), p.rest.W.float()
		logNone := float64(n) * math.Log1p(-rest.f/(body.f+rest.f))
		rel, abs := (&weights{rel: max(body.rel, rest.rel) + 8*num.Ulp, abs: body.abs + rest.abs}).repeated(n)
		none = floored(math.Exp(logNone), rel+min(-logNone, 700)*8*num.Ulp/(body.f+kernel.Floor), abs, body.IsZero())
		some = floored(-math.Expm1(logNone), rel, 0, false)
	}
	_, abs := (&weights{rel: p.rest.W.rel, abs: p.abs}).repeated(n)
	none.abs += abs
	return c.blend(possible([]Part{{W: none, Dist: body}, {W: some, Value: cell()}}))
}
