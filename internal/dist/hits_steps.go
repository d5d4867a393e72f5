package dist

import (
	"math"
	"slices"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
)

// hitsWithHealing is hits for draws that can be negative.
func (c *Calc) hitsWithHealing(a *Dist, life num.Rat) *Dist {
	switch sign, sure := a.Mean().Sign(); {
	case sign < 0 && sure || a.Max().Float() <= 0:
		check(fault.Inputf("the total may never reach %s: on average a roll takes away from it", life.Decimal()))
	case sign == 0 && sure:
		check(fault.Inputf("on average a roll adds nothing, so the wait for %s has no mean and may never end in practice", life.Decimal()))
	}
	d, running := c.hitByHit(a, life, c.account.Allowed()/4)
	if d == nil {
		check(fault.Errorf("this may never end: it was still running with chance %s when it had to stop: %w", running, fault.Limitf("this needs more than the limit of work; raise it with %s", fault.MaxWork)))
	}
	return d
}

// hitByHit follows the total draw by draw, which also suits a few faces that lie
// far apart. After so much work it gives up, and returns what was still running.
func (c *Calc) hitByHit(a *Dist, life num.Rat, work float64) (*Dist, Weight) {
	var parts []Part
	// unfollowed is the count for totals that are left as they are after n draws.
	unfollowed := func(totals Part, n int64) Part {
		gap := max(life.Float()-totals.Whole().Hull().Interval().Lo, 0)
		scale := float64(n) + a.remaining(gap)
		return Part{W: totals.W, Value: num.Interval{Lo: float64(n), Hi: math.Inf(1), Scale: scale, Degree: 1, Cut: true}.Value()}
	}
	running := Part{W: Certain()}
	for n, start := int64(1), c.Work(); !running.W.IsZero(); n++ {
		if running.W.Float() < c.opt.Cut {
			parts = append(parts, unfollowed(running, n))
			break
		}
		if c.Work()-start > work {
			return nil, running.W
		}
		sides := c.divide(c.sum(running.Whole(), a), num.AtLeast, num.Num(life))
		for i := range sides {
			sides[i].W = c.Afford(running.W.Mul(sides[i].W))
		}
		parts, running = append(parts, Part{W: sides[1].W, Value: num.Whole(n)}), sides[0]
		if !sides[2].W.IsZero() {
			parts = append(parts, unfollowed(sides[2], n))
		}
	}
	return c.mix(parts), Weight{}
}

// remaining returns a number of draws K such that j*K of them fail to total life
// with chance e^-j at most, by Chernoff's bound.
func (d *Dist) remaining(life float64) float64 {
	w, lows, least := d.w.floats(), make([]float64, d.Len()), math.Inf(1)
	for i := range lows {
		if lows[i], _ = d.ends(i); lows[i] > 0 {
			least = min(least, lows[i])
		}
	}
	best := math.Inf(1)
	for tilt := 64 / least; tilt*max(life, least) > 1e-3 && !math.IsInf(life, 0); tilt /= 4 {
		shrink := 0.0 // 1 less the mean of exp(-tilt*draw)
		for i, chance := range w.f {
			if chance > 0 {
				shrink -= chance * math.Expm1(-tilt*lows[i])
			}
		}
		if shrink > 1e-12 {
			best = min(best, (tilt*life+1)/-math.Log1p(-min(shrink, 0.999)))
		}
	}
	return 1.01*best + 1
}

// rareHits is hits for a roll that is nearly always 0, and kills in a few hits when
// it is not: each of those takes a wait of its own. Otherwise it returns nil.
func (c *Calc) rareHits(a *Dist, life num.Rat) *Dist {
	sides := c.divide(a, num.Greater, num.Value{})
	if !sides[2].W.IsZero() || sides[1].W.Float() > 1e-3 {
		return nil
	}
	landed := c.hits(sides[1].Whole(), life)
	if landed.Len() > 8 || !landed.discrete() {
		return nil
	}
	wait := c.tries(truths(sides[0].W, sides[1].W, Weight{}, false))
	var parts []Part
	for count, w := range landed.Cells() {
		n, ok := count.Int64()
		if !ok || n > 100 {
			return nil
		}
		parts = append(parts, Part{W: w, Dist: c.power(wait, int(n))})
	}
	return c.mix(parts)
}

// renewalMean returns the mean of hits for a roll with few faces, from the mean
// at every lower life. It is missing if that is too much work.
func (c *Calc) renewalMean(a *Dist, life num.Rat) num.Figure {
	w := a.w.floats()
	if !a.discrete() || w.abs > 0 {
		return num.Figure{}
	}
	var faces []num.Rat
	var chances []float64
	var step num.Rat
	for i, p := range w.f {
		if p == 0 {
			continue
		}
		if x, _ := a.cell(i).Rat(); x.Sign() > 0 {
			faces, chances, step = append(faces, x), append(chances, p), step.GCD(x)
		}
		if len(faces) > 64 {
			return num.Figure{}
		}
	}
	lives, top := life.Div(step).Ceil().Float(), slices.MaxFunc(faces, num.Rat.Cmp).Div(step).Float()
	work := lives * float64(2+len(faces))
	if work > mostFloatWork/4 || !c.lists(2*top) {
		return num.Figure{}
	}
	back := make([]int, len(faces))
	for i, x := range faces {
		back[i] = int(quotient(x, step))
	}
	means := make([]float64, int(2*powerOfTwo(top))) // a ring, by life
	mask, wait := len(means)-1, 1/SumFloats(chances)
	for x := range int(lives) {
		if x%4096 == 0 {
			check(c.Spend(4096 * work / lives))
		}
		total := 1.0
		for i, p := range chances {
			total += p * means[(x-back[i])&mask]
		}
		means[x&mask] = total * wait
	}
	// Every term is positive, so each hit of the longest fight adds its roundings.
	rel := math.Expm1((lives/float64(slices.Min(back)) + 1) * (3*w.rel + float64(len(faces)+8)*num.Ulp))
	mean := means[(int(lives)-1)&mask]
	return num.Approx(mean, 2*rel*mean)
}
