package dist

import (
	"math"
	"math/big"
	"slices"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/kernel"
	"github.com/luck/luck/internal/nat"
	"github.com/luck/luck/internal/num"
)

// A Matrix is sparse and square. An entry has a weight, and adds its outcome to a total.
type Matrix struct {
	Size    int
	Row     func(i int) (columns, entries []int32) // the latter are places in Entries
	Entries []Part
}

// Totals is a vector that is multiplied by one Matrix again and again. Each place holds
// the weights of some totals, all on one lattice and over one denominator, so an entry
// of the matrix is a single scaled addition of slices.
type Totals struct {
	c            *Calc
	held         budget.Holding
	offset, step num.Rat // total i is offset + i*step
	matrix       latticeMatrix

	now, next []window // by place
	active    []int32  // the places that hold anything now
	slab      [2]weights
	// pool has the form, denominator and error bounds of all that is held now.
	pool weights
}

// A latticeMatrix is a Matrix with its entries on the lattice.
type latticeMatrix struct {
	row       func(i int) (columns, entries []int32)
	gains     []gain
	unit      *big.Int // the denominator of the entries; nil unless all are exact
	rel, abs  float64  // the errors of any one row
	widest    int      // the most entries in a column
	low, high int      // the least and the greatest gain
}

// A gain is an entry on the lattice: from shift on, with these weights.
type gain struct {
	shift, n int
	ints     nat.Vec  // over the unit
	scale    *big.Int // the same, if n is 1
	f        []float64
	abs      float64
}

// A window is the weights of the totals from first on. In floats, ends that
// underflow are dropped; lo and hi are the ends of all that can happen.
type window struct {
	first, n int
	lo, hi   int
	w        weights
}

// NewTotals returns the vector that holds each part of start at its place. It returns
// nil if those and the matrix do not fit one modest lattice. The caller releases it.
func (c *Calc) NewTotals(places []int32, start []Part, m Matrix) (t *Totals, err error) {
	defer fault.Catch(&err)
	v := &Totals{c: c, held: c.account.Hold(), offset: start[0].Whole().offset}
	for i, p := range slices.Concat(start, m.Entries) {
		d := p.Whole()
		if len(d.list) > 0 || d.bracketed() || d.truth {
			return nil, nil
		}
		first := d.offset
		if i < len(start) {
			first = first.Sub(v.offset)
		}
		v.step = v.step.GCD(first).GCD(d.spacing())
	}
	if v.step.Sign() == 0 {
		v.step = num.Int(1)
	}
	// The start is taken as one more step, from a place of its own.
	entries := make([]int32, len(start))
	for i := range entries {
		entries[i] = int32(i)
	}
	first, ok := v.onLattice(Matrix{1, func(int) ([]int32, []int32) { return places, entries }, start}, m.Size, v.offset)
	if !ok {
		return nil, nil
	}
	later, ok := v.onLattice(m, m.Size, num.Rat{})
	if !ok {
		return nil, nil
	}
	c.pay(0, 240*float64(m.Size))
	v.now, v.next, v.pool = make([]window, m.Size), make([]window, m.Size), evenWeights(1)
	v.now[0], v.active, v.matrix = window{n: 1, w: v.pool}, []int32{0}, first
	v.advance()
	v.matrix = later
	return v, nil
}

// Release takes t's memory off the account.
func (t *Totals) Release() { t.held.Release() }

// onLattice converts a matrix with so many columns, with totals counted from origin.
func (t *Totals) onLattice(m Matrix, columns int, origin num.Rat) (out latticeMatrix, ok bool) {
	out = latticeMatrix{row: m.Row, gains: make([]gain, len(m.Entries)), unit: word(1)}
	for _, p := range m.Entries {
		d := p.Whole()
		if d.spanOn(t.step) > float64(64*d.n+1024) || math.Abs(d.offset.Sub(origin).Div(t.step).Float()) > 1<<24 {
			return out, false
		}
		if out.unit != nil && p.W.isFraction() && d.w.den != nil {
			_, bottom := perUnit(p.W, d.w.den)
			out.unit, _, _ = lcm(out.unit, bottom)
			t.c.pay(200+20*float64(len(out.unit.Bits())), 0)
		} else {
			out.unit = nil
		}
	}
	bytes := 0.0
	for i, p := range m.Entries {
		d, g := p.Whole(), &out.gains[i]
		own := t.c.spread(d, t.step)
		g.shift, g.n = int(quotient(d.offset.Sub(origin), t.step)), own.len()
		bytes += float64(200 + 8*g.n)
		if out.unit != nil {
			bytes += float64(8 * g.n * strideFor(out.unit))
		}
		t.c.pay(300+10*float64(g.n), bytes)
		if out.unit != nil {
			top, bottom := perUnit(p.W, own.den)
			g.ints = nat.Make(g.n, strideFor(out.unit))
			nat.AddScaled(g.ints, own.ints, times(top, new(big.Int).Quo(out.unit, bottom)))
			g.scale = g.ints.View(0, new(big.Int))
		}
		rel, abs := (&piece{w: p.W}).errors(&own)
		g.f, g.abs = make([]float64, g.n), abs
		kernel.AddScaled(g.f, own.floats().f, p.W.Float())
		out.rel, out.low, out.high = max(out.rel, rel), min(out.low, g.shift), max(out.high, g.shift+g.n-1)
	}
	arrivals := make([]int, columns)
	for i := range m.Size {
		abs := 0.0
		to, entries := m.Row(i)
		for k := range to {
			arrivals[to[k]]++
			abs += out.gains[entries[k]].abs
		}
		out.abs = max(out.abs, abs)
	}
	out.widest = slices.Max(arrivals)
	return out, true
}

// Heavy reports whether the exact weights of the matrix are too long for this to pay.
func (t *Totals) Heavy() bool { return t.matrix.unit != nil && t.matrix.unit.BitLen() > 1024 }

// InFloats reports whether exactness has been given up.
func (t *Totals) InFloats() bool { return t.pool.den == nil }

// Expect gives up exactness at once if it plainly cannot last so many steps.
func (t *Totals) Expect(steps int) {
	if m, n := &t.matrix, float64(steps); m.unit != nil {
		words := n * float64(m.unit.BitLen()-1) / 128
		if !t.c.affords(costOf(n * words * (1 + n*float64(m.high-m.low)/2))) {
			t.ToFloats()
		}
	}
}

// ToFloats gives up exactness.
func (t *Totals) ToFloats() {
	if t.InFloats() {
		return
	}
	for _, s := range t.active {
		h := &t.now[s]
		h.w.den = t.pool.den
		h.w = h.w.floats()
		t.pool.abs += float64(h.n) * kernel.Floor
	}
	t.pool.den, t.pool.rel = nil, t.pool.rel+4*num.Ulp
}

// plan works out which totals each place will hold after the next step. It
// returns those places, their size in all, and how many weights will be added.
func (t *Totals) plan() (places []int32, cells int, additions float64) {
	for _, s := range t.active {
		h := &t.now[s]
		columns, entries := t.matrix.row(int(s))
		for i, column := range columns {
			e := &t.matrix.gains[entries[i]]
			first, end, to := h.first+e.shift, h.first+e.shift+h.n+e.n-1, &t.next[column]
			if to.n == 0 {
				places = append(places, column)
				*to = window{first: first, lo: math.MaxInt, hi: math.MinInt}
			}
			end = max(end, to.first+to.n)
			to.first = min(to.first, first)
			to.n, to.lo, to.hi = end-to.first, min(to.lo, h.lo+e.shift), max(to.hi, h.hi+e.shift+e.n-1)
			additions += 20 + float64(h.n)*float64(min(e.n, 32))
		}
	}
	for _, s := range places {
		cells += t.next[s].n
	}
	return places, cells, additions
}

// Step multiplies t by its matrix.
func (t *Totals) Step() (err error) {
	defer fault.Catch(&err)
	t.advance()
	return nil
}

func (t *Totals) advance() {
	places, cells, additions := t.plan()
	t.c.pay(200, 0)
	if t.pool.den != nil {
		exact := t.matrix.unit != nil
		if exact {
			words := float64(strideFor(t.pool.den) + strideFor(t.matrix.unit))
			exact = t.c.exactly(nat.Cost{Nanos: additions * words * float64(strideFor(t.matrix.unit)) / 2, Bytes: 16 * float64(cells) * words})
		}
		if exact {
			t.pool.den = times(t.pool.den, t.matrix.unit)
		} else {
			t.ToFloats()
		}
	}
	t.pool.rel, t.pool.abs = compound(t.pool.rel, t.matrix.rel), t.pool.abs*(1+t.matrix.rel)+t.matrix.abs
	if t.pool.den == nil {
		t.c.pay(additions, 0)
		t.pool.abs += (additions + float64(cells)) * 1024 * kernel.Floor
	}
	t.allot(places, cells)
	rel := 0.0
	for _, s := range t.active {
		columns, entries := t.matrix.row(int(s))
		for i, column := range columns {
			rel = max(rel, t.move(&t.now[s], &t.next[column], &t.matrix.gains[entries[i]]))
		}
		t.now[s].n = 0
	}
	if t.pool.den == nil {
		// A chance as a float is good to 8 ulp, and each addition to half of one.
		t.pool.rel += rel + (8+float64(t.matrix.widest)/2)*num.Ulp
		for _, s := range places {
			t.next[s].trim()
		}
	}
	t.now, t.next, t.active = t.next, t.now, places
}

// allot gives the next windows their zeroed room, in the slab that the windows
// before the present ones used.
func (t *Totals) allot(places []int32, cells int) {
	t.slab[0], t.slab[1] = t.slab[1], t.slab[0]
	slab := &t.slab[0]
	slab.den = t.pool.den
	if slab.den != nil {
		stride := strideFor(slab.den)
		slab.ints = nat.Vec{Stride: stride, Words: zeroed(t, slab.ints.Words, cells*stride)}
	} else {
		slab.f = zeroed(t, slab.f, cells)
	}
	at := 0
	for _, s := range places {
		h := &t.next[s]
		h.w = slab.slice(at, at+h.n)
		at += h.n
	}
}

// zeroed returns n zeros, in room if they fit. Room that is outgrown stays on the
// account, since it is too small for any later slab to use.
func zeroed[T big.Word | float64](t *Totals, room []T, n int) []T {
	if n > cap(room) {
		size := n + max(n/2, min(n, 1<<22))
		fault.Check(t.c.advise(t.held.Grow(8 * float64(size))))
		return make([]T, n, size)
	}
	clear(room[:n])
	return room[:n]
}

// move adds what one entry carries, and returns any relative error of doing so.
func (t *Totals) move(h, to *window, e *gain) float64 {
	at := h.first + e.shift - to.first
	switch {
	case t.pool.den != nil && e.n == 1:
		nat.AddScaled(to.w.ints.Slice(at, at+h.n), h.w.ints, e.scale)
	case t.pool.den != nil:
		gained := fault.Must(nat.Convolve(t.c.ctx, h.w.ints, e.ints))
		nat.AddScaled(to.w.ints.Slice(at, at+gained.Len()), gained, word(1))
	case e.n == 1:
		kernel.AddScaled(to.w.f[at:at+h.n], h.w.f, e.f[0])
	default:
		t.c.pay(kernel.ConvolveCost(h.n, e.n), 0)
		r := fault.Must(kernel.Convolve(t.c.ctx, h.w.f, e.f))
		kernel.AddScaled(to.w.f[at+r.Start:at+r.Start+len(r.P)], r.P, 1)
		t.pool.abs += r.Abs
		return r.Rel
	}
	return 0
}

// trim drops the ends that have underflowed, but keeps one cell.
func (h *window) trim() {
	f := h.w.f
	for len(f) > 1 && f[0] < 1024*kernel.Floor {
		f, h.first = f[1:], h.first+1
	}
	for len(f) > 1 && f[len(f)-1] < 1024*kernel.Floor {
		f = f[:len(f)-1]
	}
	f[0] = max(f[0], kernel.Floor)
	h.w.f, h.n = f, len(f)
}

func (t *Totals) part(h *window) Part {
	own := h.w
	own.den, own.rel = t.pool.den, t.pool.rel
	own.ints.Words = slices.Clone(own.ints.Words)
	if h.lo == h.hi {
		return Part{W: own.at(0), Value: num.Num(t.total(h.lo))}
	}
	d := &Dist{lattice: lattice{offset: t.total(h.lo), step: t.step, n: h.hi - h.lo + 1}, w: own}
	if own.den == nil {
		d = d.windowed(h.first - h.lo)
	}
	var mass Weight
	d.w, mass = d.w.share()
	if !d.Discrete() {
		d.known = &facts{min: num.Exactly(t.total(h.lo)), max: num.Exactly(t.total(h.hi))}
	}
	return Part{W: mass, Dist: d}
}

func (t *Totals) total(i int) num.Rat { return t.offset.Add(t.step.Mul(num.Int(int64(i)))) }

// Take calls visit with each place for which wanted is true, and empties it. The
// parts lack the error that Abs tells.
func (t *Totals) Take(wanted func(place int) bool, visit func(place int, p Part)) {
	t.active = slices.DeleteFunc(t.active, func(s int32) bool {
		taken := wanted(int(s))
		if taken {
			visit(int(s), t.part(&t.now[s]))
			t.now[s].n = 0
		}
		return taken
	})
}

// Abs returns the absolute error, so far, of all the weights together.
func (t *Totals) Abs() float64 { return t.pool.abs }

// Empty reports whether no place holds anything.
func (t *Totals) Empty() bool { return len(t.active) == 0 }

// Mass returns the weight of all that is held.
func (t *Totals) Mass() (mass Weight) {
	for _, s := range t.active {
		own := t.now[s].w
		own.den, own.rel = t.pool.den, t.pool.rel
		mass = mass.Add(own.sum(0, t.now[s].n))
	}
	return mass
}

// Hull returns a cell that covers every total that is held.
func (t *Totals) Hull() num.Value {
	lo, hi := math.MaxInt, math.MinInt
	for _, s := range t.active {
		lo, hi = min(lo, t.now[s].lo), max(hi, t.now[s].hi)
	}
	return num.Cover(num.Num(t.total(lo)), num.Num(t.total(hi)))
}

// Gains returns the least and the most that a step adds, or 0 if that is further out.
func (t *Totals) Gains() (least, most float64) {
	return t.step.Float() * float64(t.matrix.low), t.step.Float() * float64(t.matrix.high)
}
