package analysis

import (
	"math"
	"slices"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/kernel"
	"github.com/luck/luck/internal/num"
)

// sumPhases bounds the count by adding up the hits that cross each phase. The hit
// that enters one has crossed some of it already: nothing for the late bound, and
// all that it can for the early one.
func (f *fight) sumPhases(phases []phase) (b envelope, err error) {
	var quick, slow []*dist.Dist
	least, most, variance, top, doubt := whole(0), whole(0), whole(0), 0.0, 0.0
	for i, p := range phases {
		width := p.width()
		if !p.reachesDeath() && !p.Lo.Open || width.Sign() == 0 {
			width = width.Add(f.sliver())
		}
		long, err := f.crossing(p, width)
		short := long
		if err == nil && i > 0 {
			short, err = f.crossing(p, width.Sub(num.FromFloat(top)).Sub(f.sliver()))
			// The hits that are saved deal top at most. See outlook.cell for their size.
			mean, _ := ends(p.roll.Mean())
			doubt += min((top/p.least+2)/2, math.Sqrt(5)*(1+3*(top+p.most)/mean))
		}
		if err != nil {
			return b, err
		}
		quick, slow, top = append(quick, short), append(slow, long), max(top, p.most)
		least, most, variance = least.Add(short.Mean()), most.Add(long.Mean()), variance.Add(long.SD().Mul(long.SD()))
		f.calc.Report(float64(i+1) / float64(len(phases)))
	}
	b.mean, b.sd = num.Hull(least.Value(), most.Value()).Figure(), variance.Sqrt().Widen(doubt)
	step := math.Ceil(variance.Sqrt().Float()/500 + 1e-9)
	if b.late, err = f.atMost(slow, 1, step); err != nil {
		return b, err
	}
	mirrored, err := f.atMost(quick, -1, step)
	// The chance of more than n hits is that of fewer than -n in the mirror.
	b.early = []rung{{0, 1}}
	for _, r := range slices.Backward(mirrored) {
		b.early[len(b.early)-1].done = min(1-r.done+num.Ulp, 1)
		b.early = append(b.early, rung{-r.hit, 1})
	}
	return b, err
}

// crossing returns the hits of a phase that it takes to deal some damage.
func (f *fight) crossing(p phase, damage num.Rat) (*dist.Dist, error) {
	if damage.Sign() > 0 && p.alwaysDeals(damage) {
		return dist.Point(num.Whole(1)), nil
	}
	return f.calc.Hits(p.roll, damage)
}

// atMost returns lower bounds on the chance that sign times the sum of the counts
// is at most each multiple of step. Their far tails are left out.
func (f *fight) atMost(counts []*dist.Dist, sign, step float64) ([]rung, error) {
	sum, first, doubt := []float64{1}, 0.0, 0.0
	for _, d := range counts {
		centre, spread := sign*d.Mean().Float(), 20*d.SD().Float()+d.Mean().Err()+20
		lo := math.Floor((centre - spread) / step)
		if err := f.calc.Reserve(64 * spread / step); err != nil {
			return nil, err
		}
		p := make([]float64, int(2*spread/step)+3)
		for v, w := range d.Cells() {
			s := v.Interval()
			if at := max(math.Ceil(max(sign*s.Lo, sign*s.Hi)/step)-lo, 0); at < float64(len(p)) && w.Float() > faint {
				p[int(at)] += w.Float()
			}
		}
		if err := f.calc.Spend(kernel.ConvolveCost(len(sum), len(p))); err != nil {
			return nil, err
		}
		r, err := kernel.Convolve(f.ctx, sum, p)
		if err != nil {
			return nil, err
		}
		sum, first = r.P, first+lo+float64(r.Start)
		doubt += d.TotalError() + r.Rel + r.Abs + float64(d.Len()+len(sum))*num.Ulp
	}
	// Past 2^53, a float does not hold every count.
	slip := math.Floor((math.Abs(first) + float64(len(sum))) * step * float64(len(counts)+2) * num.Ulp)
	var rungs []rung
	done, last := 0.0, 0.0
	for i, p := range sum {
		if done += p; done-doubt > last+faintTail/1000 {
			last = done - doubt
			rungs = append(rungs, rung{(first+float64(i))*step + 2*slip, last})
		}
	}
	if len(rungs) == 0 {
		return nil, num.ErrUnbounded
	}
	return thinned(rungs), nil
}

// extremeHits bounds the most (sign 1) or the fewest (sign -1) hits that can be
// needed. It is missing if there is no end to them.
//
// Always rolling the lowest, or the highest, is one way for the fight to go. A
// detour beats that only if it lands further on by leaving a phase at its very edge.
func (f *fight) extremeHits(phases []phase, sign int) num.Figure {
	damage, known := make([]num.Rat, len(phases)), true
	for i, p := range phases {
		end, bound := p.roll.Max(), p.most
		if sign > 0 {
			end, bound = p.roll.Min(), p.least
		}
		var exact bool
		if damage[i], exact = end.Rat(); !exact {
			damage[i], known = num.FromFloat(bound), false
		}
		if damage[i].Sign() == 0 {
			return num.Figure{}
		}
	}
	count := func(detours bool) (hits num.Rat) {
		for life := f.life; life.Sign() > 0; {
			i := slices.IndexFunc(phases, func(p phase) bool { return p.Lo.Admits(life, 1) })
			n := life.Div(damage[i]).Ceil()
			if !phases[i].reachesDeath() {
				n = phases[i].Lo.Within(life, damage[i])
			}
			next := life.Sub(n.Mul(damage[i]))
			for k, p := range phases {
				switch {
				case detours && sign < 0 && k < i && p.to.Sub(damage[k]).Cmp(life.Sub(damage[i])) < 0:
					if landing := p.to.Sub(damage[k]); n.Cmp(num.Int(1)) > 0 || landing.Cmp(next) < 0 {
						n, next = num.Int(1), landing
					}
				case detours && sign > 0 && k > i && p.from.Sub(damage[k]).Cmp(next) > 0:
					next = p.from.Sub(damage[k])
				}
			}
			hits, life = hits.Add(n), next
		}
		return hits
	}
	plain, bound := count(false), count(true)
	switch {
	case !known: // no roll may be as extreme as its bound
		return num.Exactly(bound).Widen(bound.Float() + outlookOf(bandsOf(phases), f.life).hits)
	case plain.Equal(bound):
		return num.Exactly(plain)
	}
	return num.Exactly(plain).Widen(bound.Sub(plain).Abs().Float())
}
