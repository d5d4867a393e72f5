package analysis

import (
	"math"
	"slices"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/kernel"
	"github.com/luck/luck/internal/num"
)

// bracketed is the kill for a life too great to count point by point.
func (f *fight) bracketed(phases []phase) (Kill, error) {
	hits, weakest := 0.0, math.Inf(1)
	for _, p := range phases {
		hits, weakest = hits+p.width().Float()/p.roll.Mean().Float(), min(weakest, p.roll.Mean().Float())
	}
	// A grid is off by about one cell a hit, and a sum of phases by one hit a phase.
	cells := squeezeCells(phases, f.life.Float(), hits)
	if hits*hits/float64(cells) < float64(len(phases)) && weakest > 2*f.life.Float()/float64(cells) {
		return f.bracketedBy(phases, cells)
	}
	return f.bracketedBy(phases, 0)
}

// bracketedBy is bracketed on a grid of so many cells, or with 0 by a sum of phases.
func (f *fight) bracketedBy(phases []phase, cells int) (_ Kill, err error) {
	fewest, most := f.extremeHits(phases, -1), f.extremeHits(phases, 1)
	var b envelope
	if cells > 0 {
		b, err = f.squeeze(phases, cells)
	} else {
		b, err = f.sumPhases(phases)
	}
	if err != nil {
		return Kill{}, err
	}
	o := outlookOf(bandsOf(phases), f.life)
	parts := b.cells(fewest, most, o)
	mean, sd := momentsOf(parts)
	d, err := f.calc.Mix(parts)
	s := f.settling(phases)
	return Kill{
		Count{Dist: d, Mean: tighter(tighter(mean, b.mean), s.hits()), SD: tighter(sd, b.sd), Min: fewest, Max: most},
		tighter(num.Between(0, o.top).Figure(), s.overkill()),
	}, err
}

// A coarseRoll is a roll on a grid, rounded both ways. Its last place stands for
// that many steps or more.
type coarseRoll struct {
	down, up []float64
	slack    int     // the most places by which an outcome's two roundings differ
	doubt    float64 // the errors of all the chances together
}

// coarsen puts a roll on a grid. Unless it lies on that grid, no outcome above 0
// is taken to lie exactly on a step.
func coarsen(roll *dist.Dist, step num.Rat, last int, onGrid bool) coarseRoll {
	g := coarseRoll{down: make([]float64, last+1), up: make([]float64, last+1), doubt: roll.TotalError() + float64(roll.Len()+4)*num.Ulp}
	size, top := step.Float(), [2]int{1, 1}
	for v, w := range roll.Cells() {
		s := v.Interval()
		lo, hi := math.Floor(s.Lo/size*(1-4*num.Ulp)), math.Ceil(s.Hi/size*(1+4*num.Ulp))
		if onGrid {
			lo, hi = math.Round(s.Lo/size), math.Round(s.Lo/size)
		}
		a, b := int(min(max(lo, 0), float64(last))), int(min(hi, float64(last)))
		g.down[a] += w.Float()
		g.up[b] += w.Float()
		g.slack, top = max(g.slack, b-a), [2]int{max(top[0], a), max(top[1], b)}
	}
	g.down, g.up = g.down[:top[0]+1], g.up[:top[1]+1]
	return g
}

// faintTail is the chance at which a squeeze stops, well above its own rounding.
const faintTail = 1e-9

// squeezeCells returns the finest grid for a squeeze that is quick, and no finer
// than the rolls' own cells.
func squeezeCells(phases []phase, life, hits float64) int {
	const quick = 1e9 // nanoseconds
	for cells := 1 << 16; ; cells /= 2 {
		cost, step, widest := 0.0, life/float64(cells), 0.0
		for _, p := range phases {
			span := int(min(p.most, life)/step) + 2
			cost += kernel.ConvolveCost(int(p.width().Float()/step)+span, span) + 30*float64(span)
			if p.roll.Tier() == dist.Bracketed {
				widest = max(widest, (p.most-p.least)/float64(p.roll.Len()))
			}
		}
		if cells == 64 || 2*(cost+30*float64(cells))*(hits+6*math.Sqrt(hits)+4) < quick && widest < 4*step {
			return cells
		}
	}
}

// squeeze bounds the chance of outliving n hits from each cell of life, for one n
// after another. Cell j holds the life above j-1 steps, up to j.
func (f *fight) squeeze(phases []phase, cells int) (b envelope, err error) {
	step := f.life.Div(num.Int(int64(cells)))
	rolls := make([]coarseRoll, len(phases))
	for i, p := range phases {
		rolls[i] = coarsen(p.roll, step, cells, false)
	}
	alive := [2][]float64{slices.Repeat([]float64{1}, cells+1), slices.Repeat([]float64{1}, cells+1)} // at most, at least
	alive[0][0], alive[1][0] = 0, 0
	for n, start := 1.0, [2]float64{1, 1}; start[0] > faintTail; n++ {
		for side, sign := range [2]float64{1, -1} {
			next := slices.Repeat([]float64{float64(side)}, cells+1)
			for i, p := range phases {
				from, to := max(int(p.to.Div(step).Ceil().Float()), 1), int(p.from.Div(step).Ceil().Float())
				chances, err := f.outlive(rolls[i], alive[side], from, to, sign)
				if err != nil {
					return b, err
				}
				for k, chance := range chances {
					next[from+k] = sign * max(sign*next[from+k], sign*chance)
				}
				if i == 0 { // the fight starts in this phase, whatever else shares its cell
					start[side] = min(start[side], chances[len(chances)-1])
				}
			}
			next[0], alive[side] = 0, next
		}
		b.early, b.late = append(b.early, rung{n, min(1-start[1]+num.Ulp, 1)}), append(b.late, rung{n, max(1-start[0]-num.Ulp, 0)})
		f.calc.Report(1 - start[0])
	}
	b.early[len(b.early)-1].done = 1
	return b, nil
}

// outlive bounds, from above (sign 1) or below (sign -1), the chance of outliving
// one more hit from each of some cells.
func (f *fight) outlive(roll coarseRoll, alive []float64, from, to int, sign float64) ([]float64, error) {
	const scale = 0x1p-17 // the kernel takes vectors that add up to 1 at most
	damage := roll.down
	if sign < 0 {
		damage = roll.up
	}
	lowest := max(from-len(damage)+1, 0)
	if err := f.calc.Spend(kernel.ConvolveCost(to+1-lowest, len(damage)) + float64(to+1-lowest)*float64(30+roll.slack)); err != nil {
		return nil, err
	}
	// A hit that is rounded down may land lower, and one that is rounded up higher.
	landing, survivors := make([]float64, to+1-lowest), false
	for j := max(lowest, 1); j <= to; j++ {
		chance := slices.Max(alive[max(j-roll.slack, 0) : j+1])
		if sign < 0 {
			chance = slices.Min(alive[j:min(j+roll.slack+1, len(alive))])
		}
		if chance > faintTail*1e-9 {
			landing[j-lowest], survivors = chance*scale, true
		}
	}
	var r kernel.Result
	if survivors {
		var err error
		if r, err = kernel.Convolve(f.ctx, landing, damage); err != nil {
			return nil, err
		}
	}
	chances, top := make([]float64, to+1-from), slices.Max(landing)/scale
	for k := range chances {
		if i := from + k - lowest - r.Start; i >= 0 && i < len(r.P) {
			chances[k] = r.P[i] / scale
		}
		slip := chances[k]*(r.Rel+4*num.Ulp) + roll.doubt*top + r.Abs/scale + faintTail*1e-9
		chances[k] = min(max(chances[k]+sign*slip, 0), 1)
	}
	return chances, nil
}
