package dist

import (
	"math"
	"math/big"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/kernel"
	"github.com/luck/luck/internal/nat"
	"github.com/luck/luck/internal/num"
)

// tries returns the geometric distribution of draws until a is true.
func (c *Calc) tries(a *Dist) *Dist {
	if a.Kind() != num.Truth {
		fault.Check(fault.Inputf("tries needs a truth value, as in tries(d20 == 20) or tries(chance(5%%))"))
	}
	yes, no := a.Mean(), a.Prob(num.Bool(false))
	if sign, sure := no.Sign(); sure && sign == 0 {
		return Point(num.Whole(1))
	}
	if sign, sure := yes.Sign(); sign == 0 || !sure {
		fault.Check(fault.Inputf("this never ends: what it waits for cannot happen, or has a chance too small to compute"))
	}
	p, q := Estimate(yes), Estimate(no)
	if p.Float() < 1e-140 {
		fault.Check(fault.Limitf("the chance of one try is under the limit of 1e-140"))
	}
	_, logMiss := logShares(p.Float(), q.Float())
	n := math.Ceil(math.Log(c.opt.Cut)/logMiss) + 1
	var d *Dist
	size := n * math.Log2(2/min(p.Float(), q.Float())) / 64
	if p.isFraction() {
		_, den := p.parts()
		size = n*float64(den.BitLen())/64 + 1
	}
	if p.isFraction() && (c.opt.Exact || size < 200) && c.exactly(nat.Cost{Nanos: 4 * n * size * max(1, p.Words()), Bytes: 8 * n * size}) {
		d = exactTries(p, int(n))
	} else {
		d = c.floatTries(p.float(), q.float(), logMiss, n)
	}
	last := d.low(d.n - 1).Add(d.width).Float()
	d.list = []num.Value{num.Interval{Lo: last + 1, Hi: math.Inf(1), Scale: last + 2 - 2/logMiss, Degree: 1, Cut: true}.Value()}
	one := num.Exactly(num.Int(1))
	d.known = &facts{mean: one.Div(yes), variance: no.Div(yes.Mul(yes)), min: one}
	return d
}

// exactTries returns n tries, and the weight of a tail whose cell is still to come.
func exactTries(p Weight, n int) *Dist {
	hit, den := p.parts()
	miss := new(big.Int).Sub(den, hit)
	d := &Dist{lattice: wholes(num.Int(1), n), w: weights{den: powerOf(den, n)}}
	d.w.ints = nat.Make(n+1, strideFor(d.w.den))
	running := new(big.Int).Set(d.w.den)
	var share, weight big.Int
	for i := range n {
		share.Quo(running, den)
		d.w.ints.Set(i, weight.Mul(&share, hit))
		running.Mul(&share, miss)
	}
	d.w.ints.Set(n, running)
	return d
}

// floatTries is exactTries in floats, with several tries to a cell if need be.
func (c *Calc) floatTries(p, q Weight, logMiss, n float64) *Dist {
	step := 1.0
	if !c.lists(n) {
		step = max(2, powerOfTwo(n/float64(16*c.opt.Cells)))
	}
	cells := int(n/step) + 1
	c.pay(20*float64(cells), 8*float64(cells))
	d := &Dist{lattice: lattice{offset: num.Int(1), step: num.FromFloat(step), width: num.FromFloat(step).Sub(num.Int(1)), n: cells}}
	d.w.f = make([]float64, cells+1)
	within := -math.Expm1(step * logMiss)
	for i := range d.w.f {
		if i == cells {
			within = 1
		}
		d.w.f[i] = max(within*math.Exp(float64(i)*step*logMiss), kernel.Floor)
	}
	// An error in logMiss is multiplied by the number of tries.
	slip := p.rel + q.rel + p.abs/p.f + min(1, q.abs/q.f) + 4*num.Ulp
	d.w.rel, d.w.abs = math.Expm1(2*slip*(2-float64(cells)*step*logMiss)), 2*kernel.Floor
	return d
}
