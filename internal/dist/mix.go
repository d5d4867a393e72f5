package dist

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/luck/luck/internal/kernel"
	"github.com/luck/luck/internal/nat"
	"github.com/luck/luck/internal/num"
)

// A Part is a share of a distribution: with chance W, a draw from Dist, or Value
// if Dist is nil.
type Part struct {
	W     Weight
	Value num.Value
	Dist  *Dist
}

// Whole returns what the part is, leaving its weight aside.
func (p Part) Whole() *Dist {
	if p.Dist != nil {
		return p.Dist
	}
	return Point(p.Value)
}

// Bytes estimates the memory that p holds beyond its own fields.
func (p Part) Bytes() int {
	bytes := p.Value.Bits()/8 + 16*int(p.W.Words())
	if p.Dist != nil {
		bytes += p.Dist.Bytes()
	}
	return bytes
}

// HasTail reports whether p is a lattice and a cut tail.
func (p Part) HasTail() bool { return p.Dist != nil && len(p.Dist.list) > 0 && p.Dist.onlyCut() }

// SplitTail parts the two. The tail is given the least outcome of the lattice.
func (p Part) SplitTail() (body, tail Part) {
	peeled := p.Dist.peelAt(p.Dist.n)
	peeled.body.W.abs = peeled.abs
	return Part{W: p.W.Mul(peeled.body.W), Dist: peeled.body.Dist}, Part{W: p.W.Mul(peeled.rest.W), Value: p.Dist.cell(0)}
}

// PartOf returns d as a Part, with a single cell as a plain value.
func PartOf(w Weight, d *Dist) Part {
	if v, ok := d.Only(); ok {
		return Part{W: w.Mul(Weight{n: 1, d: 1, rel: d.w.rel, abs: d.w.abs}), Value: v}
	}
	return Part{W: w, Dist: d}
}

func (c *Calc) mix(parts []Part) *Dist {
	parts = possible(parts)
	if len(parts) == 1 && (parts[0].Dist == nil || parts[0].W.Exact()) {
		return parts[0].Whole()
	}
	d := c.blend(parts)
	if d.Len() == 1 {
		d.w = evenWeights(1)
	}
	d.known = mixedFacts(d, parts, Certain())
	return d
}

func (c *Calc) merge(parts []Part) Part {
	parts = possible(parts)
	if len(parts) == 1 {
		return parts[0]
	}
	d := c.blend(parts)
	var mass Weight
	d.w, mass = d.w.share()
	d.known = mixedFacts(d, parts, mass)
	return PartOf(c.Afford(mass), d)
}

func (c *Calc) given(parts []Part) *Dist {
	p := c.merge(parts)
	if p.Dist == nil {
		return Point(p.Value)
	}
	one := p.W.Div(p.W) // for its error bounds
	d := p.Dist.with(p.Dist.w)
	d.w.rel, d.w.abs = d.w.joint(&weights{rel: one.rel, abs: one.abs})
	d.known = mixedFacts(d, []Part{p}, p.W)
	return d
}

func possible(parts []Part) []Part {
	impossible := func(p Part) bool { return p.W.IsZero() }
	if slices.ContainsFunc(parts, impossible) {
		return slices.DeleteFunc(slices.Clone(parts), impossible)
	}
	return parts
}

// blend adds parts up cell by cell, without scaling the result.
func (c *Calc) blend(parts []Part) *Dist {
	var pieces []piece
	var values []num.Value
	var chances []Weight
	for _, p := range parts {
		if p.Dist != nil {
			pieces = append(pieces, piece{d: p.Dist, w: p.W})
			continue
		}
		if values == nil {
			values, chances = make([]num.Value, 0, len(parts)), make([]Weight, 0, len(parts))
		}
		values, chances = append(values, p.Value), append(chances, p.W)
	}
	if len(values) > 0 {
		size := 0.0
		for _, w := range chances {
			size = max(size, w.Words())
		}
		n := float64(len(chances))
		if size > 0 && !c.exactly(nat.Cost{Nanos: n * (200 + size*(10+size/4)), Bytes: 8 * n * size}) {
			chances[0] = chances[0].float()
		}
		pieces = append(pieces, piece{d: &Dist{list: values, w: collect(chances)}, w: Certain()})
	}
	return c.assemble(pieces, 0)
}

// collect puts single weights into a vector, over one denominator if it can.
func collect(cells []Weight) weights {
	var w weights
	fractions := true
	for _, cell := range cells {
		fractions = fractions && cell.isFraction()
		w.rel, w.abs = max(w.rel, cell.rel), w.abs+cell.abs
	}
	if !fractions {
		w = weights{f: make([]float64, len(cells))}
		for i, cell := range cells {
			cell = cell.float()
			w.f[i], w.rel, w.abs = cell.f, max(w.rel, cell.rel), w.abs+cell.abs
		}
		return w
	}
	if den, ok := wordDenominator(cells); ok {
		w.ints, w.den = nat.Make(len(cells), 1), word(den)
		for i, cell := range cells {
			w.ints.Words[i] = big.Word(cell.n)
			if cell.d != den {
				w.ints.Words[i] *= big.Word(den / cell.d)
			}
		}
		return w
	}
	_, w.den = cells[len(cells)-1].parts()
	for _, cell := range slices.Backward(cells) {
		_, d := cell.parts()
		w.den, _, _ = lcm(w.den, d)
	}
	w.ints = nat.Make(len(cells), strideFor(w.den))
	var scale, scaled big.Int
	for i, cell := range cells {
		n, d := cell.parts()
		w.ints.Set(i, scaled.Mul(n, scale.Quo(w.den, d)))
	}
	return w
}

// wordDenominator returns the common denominator of fractions, if it fits a word.
func wordDenominator(cells []Weight) (uint64, bool) {
	den := uint64(1)
	for _, cell := range cells {
		if cell.d == 0 {
			return 0, false
		}
		if cell.d != den {
			over, next := bits.Mul64(den, cell.d/num.GCDInt(den, cell.d))
			if over != 0 {
				return 0, false
			}
			den = next
		}
	}
	return den, true
}

// A piece is a distribution on its way into a larger one. Its list may be in any
// order and repeat itself.
type piece struct {
	d *Dist
	w Weight
	// Where its cells go: cell i of the lattice to start + i*stride, unless there
	// are places for the lattice too, and the remaining cells to places.
	start, stride int
	places        []int
}

// regular is the number of cells that go by start and stride.
func (p *piece) regular() int { return p.d.Len() - len(p.places) }

func (p *piece) place(i int) int {
	if regular := p.regular(); i >= regular {
		return p.places[i-regular]
	}
	return p.start + i*p.stride
}

// assemble adds pieces up. If step is not 0, it brackets them on a grid of it.
func (c *Calc) assemble(pieces []piece, step float64) *Dist {
	d := c.layOut(pieces, step)
	c.pay(float64(d.Len()), 16*float64(d.Len()))
	if !c.addInts(d, pieces) {
		c.addFloats(d, pieces)
	}
	return d
}

// addInts fills in d's weights as integers, if the pieces and the cost allow.
func (c *Calc) addInts(d *Dist, pieces []piece) bool {
	// Piece i's integers count tops[i]/bottoms[i] each.
	tops, bottoms := make([]*big.Int, len(pieces)), make([]*big.Int, len(pieces))
	var w weights
	cells := float64(d.Len())
	for i := range pieces {
		p := &pieces[i]
		if p.d.w.den == nil || !p.w.isFraction() {
			return false
		}
		tops[i], bottoms[i] = perUnit(p.w, p.d.w.den)
		if w.den == nil {
			w.den = bottoms[i]
		}
		w.den, _, _ = lcm(w.den, bottoms[i])
		rel, abs := p.errors(&p.d.w)
		w.rel, w.abs = max(w.rel, rel), w.abs+abs
		cells += float64(p.d.Len())
	}
	stride, cost := strideFor(w.den), 0.0
	for i := range pieces {
		own := float64(pieces[i].d.w.ints.Stride)
		cost += float64(pieces[i].d.Len())*own*(float64(stride)-own+2) + float64(stride*stride)
	}
	if stride > 1 && !c.exactly(nat.Cost{Nanos: cost + 5*cells, Bytes: 8 * float64(d.Len()*stride)}) {
		return false
	}
	w.ints = nat.Make(d.Len(), stride)
	for i := range pieces {
		scale := new(big.Int).Quo(w.den, bottoms[i])
		pieces[i].addInts(w.ints, scale.Mul(scale, tops[i]))
	}
	d.w = w
	return true
}

// perUnit returns w / den. Cancelling matters: a part's weight is often the very
// sum that its own weights are over.
func perUnit(w Weight, den *big.Int) (top, bottom *big.Int) {
	n, d := w.parts()
	if n.Cmp(den) == 0 {
		return word(1), d
	}
	if n.IsUint64() && den.IsUint64() {
		g := num.GCDInt(n.Uint64(), den.Uint64())
		return word(n.Uint64() / g), times(d, word(den.Uint64()/g))
	}
	g := new(big.Int).GCD(nil, nil, n, den)
	return new(big.Int).Quo(n, g), times(d, g.Quo(den, g))
}

// errors returns the error bounds of the piece's weight times its cells' weights.
func (p *piece) errors(own *weights) (rel, abs float64) {
	both := p.w.Mul(Weight{n: 1, d: 1, rel: own.rel, abs: own.abs})
	return both.rel, both.abs
}

func (p *piece) addInts(sum nat.Vec, scale *big.Int) {
	own, from := p.d.w.ints, 0
	if p.stride == 1 {
		from = p.regular()
		nat.AddScaled(sum.Slice(p.start, p.start+from), own.Slice(0, from), scale)
	}
	for i := from; i < own.Len(); i++ {
		switch {
		case own.IsZero(i):
		case sum.Stride == 1:
			sum.Words[p.place(i)] += own.Words[i*own.Stride] * big.Word(scale.Uint64())
		default:
			nat.AddScaled(sum.Slice(p.place(i), p.place(i)+1), own.Slice(i, i+1), scale)
		}
	}
}

func (c *Calc) addFloats(d *Dist, pieces []piece) {
	d.w = weights{f: make([]float64, d.Len())}
	var lost []float64 // what rounding took from cells that many others fall into
	for i := range pieces {
		p := &pieces[i]
		own, scale := p.d.w.floats(), p.w.float()
		p.w = scale
		rel, abs := p.errors(&own)
		d.w.rel, d.w.abs = max(d.w.rel, rel), d.w.abs+abs+float64(len(own.f))*kernel.Floor
		from := 0
		if p.stride == 1 {
			from = p.regular()
			kernel.AddScaled(d.w.f[p.start:p.start+from], own.f[:from], scale.f)
		}
		if from < len(own.f) && lost == nil {
			lost = make([]float64, d.Len())
		}
		for j := from; j < len(own.f); j++ {
			if own.f[j] > 0 {
				at := p.place(j)
				t := total{d.w.f[at], lost[at]}
				t.add(max(own.f[j]*scale.f, kernel.Floor))
				d.w.f[at], lost[at] = t.sum, t.lost
			}
		}
	}
	for i, x := range lost {
		d.w.f[i] += x
	}
	d.w.rel += float64(len(pieces)+2) * num.Ulp
}
