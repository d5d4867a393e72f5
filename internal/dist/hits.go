package dist

import (
	"math"
	"math/big"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/kernel"
	"github.com/luck/luck/internal/nat"
	"github.com/luck/luck/internal/num"
)

// hits returns how many draws from a it takes until their total reaches life.
func (c *Calc) hits(a *Dist, life num.Rat) *Dist {
	if life.Sign() <= 0 {
		return Point(num.Value{})
	}
	if least := a.Min(); least.Missing() || least.Float() < 0 && !a.bracketed() || least.Float()+least.Err() < 0 {
		return c.hitsWithHealing(a, life)
	}
	if most := a.Max(); most.IsExact() && most.Float() == 0 {
		check(fault.Inputf("the total never reaches %s: every roll is 0", life.Decimal()))
	}
	if x, ok := a.constant(); ok {
		return Point(num.Num(life.Div(x).Ceil()))
	}
	known := hitBounds(a, life)
	if n, ok := known.min.Rat(); ok && known.max.IsExact() && known.max.Value().Equal(num.Num(n)) {
		return Point(num.Num(n))
	}
	var d *Dist
	if !a.bracketed() {
		capped := c.clamped(num.Min, a, num.Num(c.enough(a, life)))
		few := capped.Len() <= 64 && capped.discrete()
		if !few || !capped.farApart() {
			d = c.listedHits(capped, life)
		}
		if d == nil && few {
			d, _ = c.hitByHit(capped, life, mostFloatWork/4)
		}
		if d == nil && few && capped.farApart() {
			d = c.listedHits(capped, life)
		}
	}
	if d == nil {
		d = c.rareHits(a, life)
	}
	if d == nil {
		d = c.bracketedHits(a, life, known)
	}
	if d.wantsFacts() {
		if d.known != nil {
			known.mean, known.variance = d.known.mean, d.known.variance
		}
		d = d.with(d.w)
		d.known = known
	}
	return d
}

// farApart reports whether only a much finer lattice through 0 holds d's outcomes.
func (d *Dist) farApart() bool {
	return d.n == 0 || d.low(d.n-1).Div(d.offset.GCD(d.step)).Float() > 4096*float64(d.n)
}

// enough returns the least point of a's lattice through 0 that reaches life. Any
// higher damage does no more.
func (c *Calc) enough(a *Dist, life num.Rat) num.Rat {
	if a.n == 0 {
		return life
	}
	step := a.offset.GCD(a.step)
	return life.Div(step).Ceil().Mul(step)
}

// listedHits is hits for a lattice of damage. It returns nil if a is no such
// thing or the work is too great.
func (c *Calc) listedHits(a *Dist, life num.Rat) *Dist {
	if x, ok := a.constant(); ok {
		return Point(num.Num(life.Div(x).Ceil()))
	}
	if !a.onlyCut() {
		return nil
	}
	p := a.partitionAt(a.n)
	body := p.body.Dist
	step := body.offset.GCD(body.spacing())
	if step.Sign() == 0 {
		return nil
	}
	target, top := life.Div(step).Ceil().Float(), body.low(body.n-1).Div(step).Float()
	if !c.lists(top) || !c.lists(target/16) {
		return nil
	}
	damage := body.w.blank(int(top) + 1)
	for i := range body.n {
		damage.put(int(quotient(body.low(i), step)), &body.w, i)
	}
	if !p.rest.W.IsZero() { // a draw from the cut tail counts as an error
		damage.rel, damage.abs = damage.rel+p.body.W.rel, damage.abs+p.abs+2*p.rest.W.Float()
	}
	return c.passage(&damage, int(target), mostFloatWork)
}

// hitBounds returns the least and the most hits that can be needed.
func hitBounds(a *Dist, life num.Rat) *facts {
	needed := func(damage num.Figure) num.Figure {
		if x, ok := damage.Rat(); ok && x.Sign() > 0 {
			return num.Exactly(life.Div(x).Ceil())
		}
		return num.Figure{}
	}
	if a.Max().Missing() { // a roll with no end can kill at once
		return &facts{min: num.Exactly(num.Int(1)), max: needed(a.Min())}
	}
	return &facts{min: needed(a.Max()), max: needed(a.Min())}
}

// passage is hits for the weights of damage 0, 1, 2 and so on. It returns nil if
// that takes more work than most.
func (c *Calc) passage(damage *weights, life int, most float64) *Dist {
	lowest := 0
	for damage.zero(lowest) {
		lowest++
	}
	cut, last := c.opt.Cut, math.Inf(1)
	if lowest > 0 {
		last = math.Ceil(float64(life) / float64(lowest))
	}
	var d *Dist
	var rest Weight
	exactCut := cut
	if lowest > 0 {
		exactCut = 0
	}
	if damage.den != nil && c.exactly(nat.PassageCost(damage.ints, life, exactCut)) {
		d, rest = exactPassage(must(nat.Passage(c.ctx, damage.ints, life, exactCut)), damage.den)
		d.w.rel, d.w.abs = damage.repeated(d.n)
	} else {
		f := damage.floats()
		cost := kernel.PassageCost(f.f, life)
		if cost > most {
			return nil
		}
		c.pay(cost, 64*float64(len(f.f)))
		r, running, err := kernel.Passage(c.ctx, f.f, life, cut)
		check(err)
		d = &Dist{lattice: wholes(num.Int(int64(r.Start)), len(r.P)), w: f.drawnFrom(r, r.Start+len(r.P))}
		if running > 0 || float64(r.Start+len(r.P)-1) < last {
			rest = floored(running, d.w.rel, 0, false)
		}
	}
	first, draws := math.Ceil(float64(life)/float64(damage.len()-1)), &Dist{lattice: wholes(num.Rat{}, damage.len()), w: *damage}
	return c.withEnds(d.trimmed(), first, last, rest, func() float64 { return draws.remaining(float64(life)) })
}

// exactPassage turns the weights of still being alive into those of each kill.
func exactPassage(alive []*big.Int, den *big.Int) (d *Dist, rest Weight) {
	n := len(alive)
	d = &Dist{lattice: wholes(num.Int(1), n), w: weights{den: powerOf(den, n)}}
	d.w.ints = nat.Make(n, strideFor(d.w.den))
	scale := word(1)
	var killed, scaled big.Int
	for j := n - 1; j >= 0; j-- {
		killed.Set(den)
		if j > 0 {
			killed.Mul(alive[j-1], den)
		}
		d.w.ints.Set(j, scaled.Mul(killed.Sub(&killed, alive[j]), scale))
		scale = times(scale, den)
	}
	return d, ratio(alive[n-1], d.w.den)
}

// withEnds completes a count of hits with cells for what was not followed: from
// first up to d, too unlikely for a float, and past d up to last, with weight
// rest. Where last is far, more bounds the hits still to come.
func (c *Calc) withEnds(d *Dist, first, last float64, rest Weight, more func() float64) *Dist {
	lo, hi := d.offset.Float(), d.low(d.n-1).Float()
	parts := []Part{{W: Certain(), Dist: d}}
	if first < lo && d.w.den == nil {
		parts = append(parts, Part{W: floored(0, 0, 0, false), Value: num.Between(first, lo-0.5).AsCut()})
	}
	if !rest.IsZero() {
		tail := num.Interval{Lo: min(hi+1, last-0.5), Hi: last, Degree: 1, Cut: true}
		if last > 100*hi { // so far off that a bound on the tail's size says more
			tail.Hi, tail.Scale = math.Inf(1), hi+more()
		}
		parts = append(parts, Part{W: rest, Value: tail.Value()})
	}
	if len(parts) == 1 {
		return d
	}
	return c.blend(parts)
}
