package passage

import (
	"math"
	"slices"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/kernel"
	"github.com/luck/luck/internal/num"
)

// A phase is the part of a regime that lies between the target's life and 0.
type phase struct {
	*regime
	from, to    num.Rat // life at its top and its bottom
	least, most float64 // bounds on one hit
}

func (ph phase) width() num.Rat { return ph.from.Sub(ph.to) }

// sliver is far less than any damage that could matter against this life.
func (p *problem) sliver() num.Rat { return p.life.Div(num.Int(2).Pow(160)) }

// phases returns the phases from the target's life down to 0. It returns nil if
// they are many, or if in one of them a hit may heal, fail or have no top.
func (p *problem) phases() (phases []phase) {
	var inside []num.Rat
	for from, life := p.life, p.life; ; {
		ph := phase{regime: p.regimeAt(life), from: from}
		if len(phases) == mostPhases || len(phases) > 0 && ph.Hi.Set && ph.Hi.At.Cmp(from) < 0 {
			return nil
		}
		phases, inside = append(phases, ph), append(inside, life)
		if ph.reachesDeath() {
			break
		}
		phases[len(phases)-1].to, from, life = ph.Lo.At, ph.Lo.At, ph.Lo.At
		if !ph.Lo.Open {
			life = life.Sub(p.sliver())
		}
	}
	for i := range phases {
		ph := &phases[i]
		if p.evaluate(ph.regime, inside[i]) != nil || ph.err != nil || ph.heals() {
			return nil
		}
		hull := ph.roll.Hull().Interval()
		mean, _ := ph.roll.Mean().Bounds()
		if !hull.Finite() || !(mean > 0) {
			return nil
		}
		ph.least, ph.most = max(hull.Lo, 0), hull.Hi
	}
	return phases
}

func regimesOf(phases []phase) (regimes []*regime) {
	for _, ph := range phases {
		regimes = append(regimes, ph.regime)
	}
	return regimes
}

// sumPhases bounds the count by adding up the hits that cross each phase. The hit
// that enters one has crossed some of it already: nothing for the late bound, and
// all that it can for the early one.
func (p *problem) sumPhases(phases []phase) (e envelope) {
	var quick, slow []*dist.Dist
	least, most, variance, top, saved := whole(0), whole(0), whole(0), 0.0, 0.0
	for i, ph := range phases {
		width := ph.width()
		if !ph.reachesDeath() && !ph.Lo.Open || width.Sign() == 0 {
			width = width.Add(p.sliver())
		}
		long := p.crossing(ph, width)
		short := long
		if i > 0 {
			short = p.crossing(ph, width.Sub(num.FromFloat(top)).Sub(p.sliver()))
			// The hits that are saved deal top at most. See tailBound.scale for their size.
			mean, _ := ph.roll.Mean().Bounds()
			saved += min((top/ph.least+2)/2, math.Sqrt(5)*(1+3*(top+ph.most)/mean))
		}
		quick, slow, top = append(quick, short), append(slow, long), max(top, ph.most)
		least, most, variance = least.Add(short.Mean()), most.Add(long.Mean()), variance.Add(long.Figures().Variance)
		p.calc.Report(float64(i+1) / float64(len(phases)))
	}
	e.mean, e.sd = num.Hull(least.Value(), most.Value()).Figure(), variance.Sqrt().Widen(saved)
	step := math.Ceil(variance.Sqrt().Float()/500 + 1e-9)
	e.late, e.early = p.atMost(slow, 1, step), []point{{0, 1}}
	// The chance of more than n hits is that of fewer than -n in the mirror.
	for _, mirrored := range slices.Backward(p.atMost(quick, -1, step)) {
		e.early[len(e.early)-1].done = min(1-mirrored.done+num.Ulp, 1)
		e.early = append(e.early, point{-mirrored.hit, 1})
	}
	return e
}

// crossing returns the hits of a phase that it takes to deal some damage.
func (p *problem) crossing(ph phase, damage num.Rat) *dist.Dist {
	if damage.Sign() > 0 && ph.alwaysDeals(damage) {
		return dist.Point(num.Whole(1))
	}
	return newFixed(p.calc, ph.roll, damage).count()
}

// atMost returns lower bounds on the chance that sign times the sum of the counts
// is at most each multiple of step. Their far tails are left out.
func (p *problem) atMost(counts []*dist.Dist, sign, step float64) (points []point) {
	sum, first, err := []float64{1}, 0.0, 0.0
	for _, d := range counts {
		centre, spread := sign*d.Mean().Float(), 20*d.SD().Float()+d.Mean().Err()+20
		lo := math.Floor((centre - spread) / step)
		fault.Check(p.calc.Reserve(64 * spread / step))
		chances := make([]float64, int(2*spread/step)+3)
		for v, w := range d.Cells() {
			s := v.Interval()
			at := max(math.Ceil(max(sign*s.Lo, sign*s.Hi)/step)-lo, 0)
			if at < float64(len(chances)) && w.Float() > negligible {
				chances[int(at)] += w.Float()
			}
		}
		fault.Check(p.calc.Spend(kernel.ConvolveCost(len(sum), len(chances))))
		r := fault.Must(kernel.Convolve(p.ctx, sum, chances))
		sum, first = r.P, first+lo+float64(r.Start)
		err += d.TotalError() + r.Rel + r.Abs + float64(d.Len()+len(sum))*num.Ulp
	}
	// Past 2^53, a float does not hold every count.
	slip := math.Floor((math.Abs(first) + float64(len(sum))) * step * float64(len(counts)+2) * num.Ulp)
	done, last := 0.0, 0.0
	for i, chance := range sum {
		done += chance
		if done-err > last+gridCut/1000 {
			last = done - err
			points = append(points, point{(first+float64(i))*step + 2*slip, last})
		}
	}
	if len(points) == 0 {
		fault.Check(num.ErrUnbounded)
	}
	return thinned(points)
}

// thinned keeps so few of some lower bounds that a distribution can hold their
// cells apart.
func thinned(points []point) (kept []point) {
	const most = 1000
	if len(points) <= most {
		return points
	}
	last := 0.0
	for _, r := range points[:len(points)-1] {
		if r.done-last >= min(1.5/most, r.done/4, (1-r.done)/4) {
			kept, last = append(kept, r), r.done
		}
	}
	return append(kept, points[len(points)-1])
}

// extremeHits bounds the most (sign 1) or the fewest (sign -1) hits that can be
// needed. It is missing if there is no end to them.
//
// Always rolling the lowest, or the highest, is one way for the fight to go. A
// detour beats that only if it lands further on by leaving a phase at its very edge.
func (p *problem) extremeHits(phases []phase, sign int) num.Figure {
	damage, known := make([]num.Rat, len(phases)), true
	for i, ph := range phases {
		end, bound := ph.roll.Max(), ph.most
		if sign > 0 {
			end, bound = ph.roll.Min(), ph.least
		}
		x, exact := end.Rat()
		if !exact {
			x, known = num.FromFloat(bound), false
		}
		damage[i] = x
		if damage[i].Sign() == 0 {
			return num.Figure{}
		}
	}
	count := func(detours bool) (hits num.Rat) {
		for life := p.life; life.Sign() > 0; {
			i := slices.IndexFunc(phases, func(ph phase) bool { return ph.Lo.Admits(life, 1) })
			n := phases[i].hitsWithin(life, damage[i])
			next := life.Sub(n.Mul(damage[i]))
			for k, ph := range phases {
				switch {
				case detours && sign < 0 && k < i && ph.to.Sub(damage[k]).Cmp(life.Sub(damage[i])) < 0:
					landing := ph.to.Sub(damage[k])
					if n.Cmp(num.Int(1)) > 0 || landing.Cmp(next) < 0 {
						n, next = num.Int(1), landing
					}
				case detours && sign > 0 && k > i && ph.from.Sub(damage[k]).Cmp(next) > 0:
					next = ph.from.Sub(damage[k])
				}
			}
			hits, life = hits.Add(n), next
		}
		return hits
	}
	plain, bound := count(false), count(true)
	switch {
	case !known: // no roll may be as extreme as its bound
		return num.Exactly(bound).Widen(bound.Float() + tailBoundOf(regimesOf(phases), p.life).scale/3)
	case plain.Equal(bound):
		return num.Exactly(plain)
	}
	return num.Exactly(plain).Widen(bound.Sub(plain).Abs().Float())
}
