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

	now, next []window  // by place
	active    []int32   // the places that hold anything now
	arrivals  []arrival // of the step at hand
	slabs     [2]slab   // of next and of now
	cells     int       // in all the windows
	least     float64   // the chance that each end of a window may lose at a step
	dropped   Weight
	// pool has the form, denominator and error bounds of all that is held now.
	pool weights
}

// A latticeMatrix is a Matrix with its entries on the lattice.
type latticeMatrix struct {
	row       func(i int) (columns, entries []int32)
	gains     []gain
	unit      *big.Int // the denominator of the entries; nil unless all are exact
	rel, abs  float64  // the errors of any one row
	widest    int      // the most terms in a sum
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
	last     int32 // during a step: its last arrival plus 1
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
			arrivals[to[k]] += out.gains[entries[k]].terms()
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

// Spacing returns how far apart the totals lie.
func (t *Totals) Spacing() float64 { return t.step.Float() }

// Size returns how many places hold anything, and how many totals they hold in all.
func (t *Totals) Size() (places, cells int) { return len(t.active), t.cells }

// Prune lets the next step, if it is in floats, drop so much from each end of each place.
func (t *Totals) Prune(least float64) { t.least = least }

// Dropped returns the weight that has been pruned. Its totals lie within the parts that Take gives.
func (t *Totals) Dropped() Weight { return t.dropped }

// Bytes returns the memory that t holds for its totals.
func (t *Totals) Bytes() float64 { return t.held.Bytes() }
