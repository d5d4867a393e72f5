package dist

import (
	"math/big"

	"github.com/luck/luck/internal/kernel"
	"github.com/luck/luck/internal/nat"
	"github.com/luck/luck/internal/num"
)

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
	regular := p.regular()
	if i >= regular {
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
