package passage

import (
	"math"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/kernel"
	"github.com/luck/luck/internal/markov"
	"github.com/luck/luck/internal/num"
)

// negligible is the chance under which the ends of the damage dealt are dropped.
const negligible = 1e-45

// inFloatsIfCheap is inFloats, unless that is estimated to take long.
func (l *lattice) inFloatsIfCheap() Result {
	var hits, spread, size float64
	for _, b := range l.blocks {
		if b.err != nil || !(b.roll.Mean().Float() > 0) {
			continue
		}
		mean, sd := b.roll.Mean().Float()/l.step.Float(), b.roll.SD().Float()/l.step.Float()
		n := float64(b.to-b.from) / mean
		hits, spread = hits+n, spread+n*sd*sd
		size = max(size, min(b.roll.Hull().Interval().Hi/l.step.Float(), float64(l.cells)))
	}
	window := int(min(float64(l.cells), 20*math.Sqrt(spread)+size))
	if (hits+5)*(kernel.ConvolveCost(window, int(size)+1)+4*float64(window)) >= 3*floatWork {
		return Result{}
	}
	return l.inFloats()
}

// A transient is the distribution over a lattice between two hits.
type transient struct {
	now, next []float64 // by cell, with room for the dead
	lo, hi    int       // the cells that hold anything now
	rel       float64   // of each of them
	lost      float64   // bounds the chance that is not in them and not counted
}

// inFloats follows the lattice hit by hit.
func (l *lattice) inFloats() Result {
	size := l.cells + l.longest()
	fault.Check(l.calc.Reserve(24 * float64(size)))
	t := &transient{now: make([]float64, size), next: make([]float64, size), hi: 1}
	t.now[0] = 1
	var counts []dist.Part
	overshoot, spare := whole(0), num.Exactly(l.lifeAt(l.cells).Neg())
	hits, alive := int64(0), 1.0
	for alive >= l.calc.Cut() {
		excess := l.strike(t)
		hits++
		dead, past, n := 0.0, 0.0, float64(max(t.hi-l.cells, 0))
		for i := l.cells; i < t.hi; i++ {
			dead, past, t.now[i] = dead+t.now[i], past+t.now[i]*float64(i-l.cells), 0
		}
		rel := 1.01*t.rel + (n+2)*num.Ulp/2
		if dead > 0 {
			chance := num.Approx(dead, dead*rel)
			counts = append(counts, dist.Part{W: dist.Estimate(chance), Value: num.Whole(hits)})
			overshoot = overshoot.Add(num.Approx(past, past*rel).Mul(num.Exactly(l.step))).Add(chance.Mul(spare))
		}
		overshoot, alive = overshoot.Add(excess), t.trim(l.cells)
		l.calc.Report(min(float64(t.lo+t.hi)/float64(2*l.cells), 1))
	}
	tail, fewest := tailBoundOf(l.regimes(), l.life), l.extreme(-1)
	counts = append(counts,
		dist.Part{W: dist.Estimate(num.Approx(alive, 2*alive*t.rel)), Value: tail.cell(hits+1, hits+1, l.life, true)},
		dist.Part{W: dist.Estimate(num.Approx(t.lost, t.lost)), Value: tail.cell(int64(fewest.Float()), hits+1, l.life, true)})
	unseen := 2 * (alive + t.lost)
	if unseen > 0 {
		overshoot = overshoot.Widen(unseen * tail.top)
	}
	return Result{fault.Must(l.calc.Mix(counts)).Knowing(dist.Figures{Min: fewest, Max: l.extreme(1)}), overshoot}
}

// strike deals one more hit, and returns the damage that the blocks lump away.
func (l *lattice) strike(t *transient) num.Figure {
	excess, lo, hi, rel, additions, longest := whole(0), math.MaxInt, 0, 0.0, 0, 0
	for _, b := range l.within(t.lo, t.hi) {
		from, to, roll := max(b.from, t.lo), min(b.to, t.hi), &b.float
		mass, held := 0.0, 0
		for _, p := range t.now[from:to] {
			if p > 0 {
				mass, held = mass+p, held+1
			}
		}
		if held == 0 {
			continue
		}
		l.enter(b)
		if err := l.calc.Spend(50 + 2*float64(to-from) + min(float64(held*len(roll.P))/4, kernel.ConvolveCost(to-from, len(roll.P)))); err != nil {
			fault.Check(markov.StillRunning(dist.Estimate(num.Approx(mass, 0)), err))
		}
		if held <= 16 {
			for i := from; i < to; i++ {
				if t.now[i] > 0 {
					kernel.AddScaled(t.next[i+b.first:], roll.P, t.now[i])
				}
			}
			rel, additions = max(rel, roll.Rel), additions+held
		} else {
			r := fault.Must(kernel.Convolve(l.ctx, t.now[from:to], roll.P))
			kernel.AddScaled(t.next[from+b.first+r.Start:], r.P, 1)
			rel, additions, t.lost = max(rel, roll.Rel+r.Rel), additions+1, t.lost+r.Abs
		}
		if !isZero(b.excess) {
			excess = excess.Add(b.excess.Mul(num.Approx(mass, mass*(1.01*t.rel+float64(held)*num.Ulp))))
		}
		lo, hi, longest = min(lo, from+b.first), max(hi, to+b.reach()-1), max(longest, b.reach())
		t.lost += mass * roll.Abs
	}
	clear(t.now[t.lo:t.hi])
	t.now, t.next, t.lo, t.hi = t.next, t.now, lo, hi
	t.rel += rel + float64(min(additions, longest)+2)*num.Ulp/2
	return excess
}

// trim drops the negligible ends of the living, and returns the chance of the rest.
func (t *transient) trim(cells int) (alive float64) {
	t.hi = min(t.hi, cells)
	for ; t.lo < t.hi && t.now[t.lo] < negligible; t.lo++ {
		t.lost, t.now[t.lo] = t.lost+t.now[t.lo], 0
	}
	for ; t.lo < t.hi && t.now[t.hi-1] < negligible; t.hi-- {
		t.lost, t.now[t.hi-1] = t.lost+t.now[t.hi-1], 0
	}
	for i := t.lo; i < t.hi; i++ {
		alive += t.now[i]
	}
	return alive
}
