package passage

import (
	"math"
	"slices"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/kernel"
	"github.com/luck/luck/internal/num"
)

// A coarseRoll is a roll on a grid, rounded both ways. Its last place stands for
// that many steps or more.
type coarseRoll struct {
	down, up []float64
	slack    int     // the most places by which an outcome's two roundings differ
	err      float64 // the errors of all the chances together
}

// coarsen puts a roll on a grid, at the places that round gives.
func coarsen(roll *dist.Dist, last int, round func(num.Value) (lo, hi float64)) coarseRoll {
	g := coarseRoll{down: make([]float64, last+1), up: make([]float64, last+1)}
	terms, top := make([]int32, last+1), [2]int{1, 1}
	for v, w := range roll.Cells() {
		lo, hi := round(v)
		a, b := int(min(max(lo, 0), float64(last))), int(min(hi, float64(last)))
		g.down[a], terms[a] = g.down[a]+w.Float(), terms[a]+1
		g.up[b], terms[b] = g.up[b]+w.Float(), terms[b]+1
		g.slack, top = max(g.slack, b-a), [2]int{max(top[0], a), max(top[1], b)}
	}
	g.down, g.up, g.err = g.down[:top[0]+1], g.up[:top[1]+1], roll.TotalError()+float64(slices.Max(terms)/2+5)*num.Ulp
	return g
}

// outwards rounds so that no outcome above 0 is taken to lie exactly on a step.
func outwards(step num.Rat) func(num.Value) (lo, hi float64) {
	size := step.Float()
	return func(v num.Value) (lo, hi float64) {
		s := v.Interval()
		return math.Floor(s.Lo / size * (1 - 4*num.Ulp)), math.Ceil(s.Hi / size * (1 + 4*num.Ulp))
	}
}

// gridCut is the chance at which interval iteration stops, well above its own rounding.
const gridCut = 1e-9

// gridCells returns the finest grid for interval iteration that is quick, and no finer
// than the rolls' own cells.
func gridCells(phases []phase, life, hits float64) int {
	const quick = 1e9 // nanoseconds
	for cells := 1 << 16; ; cells /= 2 {
		cost, step, widest := 0.0, life/float64(cells), 0.0
		for _, ph := range phases {
			span := int(min(ph.most, life)/step) + 2
			cost += kernel.ConvolveCost(int(ph.width().Float()/step)+span, span) + 30*float64(span)
			if ph.roll.Tier() == dist.Bracketed {
				widest = max(widest, (ph.most-ph.least)/float64(ph.roll.Len()))
			}
		}
		if cells == 64 || 2*(cost+30*float64(cells))*(hits+6*math.Sqrt(hits)+4) < quick && widest < 4*step {
			return cells
		}
	}
}

// intervalIteration bounds the chance of outliving n hits from each cell of life, for
// one n after another. Cell j holds the life above j-1 steps, up to j.
func (p *problem) intervalIteration(phases []phase, cells int) (b envelope) {
	step := p.life.Div(num.Int(int64(cells)))
	rolls := make([]coarseRoll, len(phases))
	for i, ph := range phases {
		rolls[i] = coarsen(ph.roll, cells, outwards(step))
	}
	alive := [2][]float64{slices.Repeat([]float64{1}, cells+1), slices.Repeat([]float64{1}, cells+1)} // at most, at least
	alive[0][0], alive[1][0] = 0, 0
	for n, start := 1.0, [2]float64{1, 1}; start[0] > gridCut; n++ {
		for side, sign := range [2]float64{1, -1} {
			next := slices.Repeat([]float64{float64(side)}, cells+1)
			for i, ph := range phases {
				from, to := max(int(ph.to.Div(step).Ceil().Float()), 1), int(ph.from.Div(step).Ceil().Float())
				chances := p.outlive(rolls[i], alive[side], from, to, sign)
				for k, chance := range chances {
					next[from+k] = sign * max(sign*next[from+k], sign*chance)
				}
				if i == 0 { // the fight starts in this phase, whatever else shares its cell
					start[side] = min(start[side], chances[len(chances)-1])
				}
			}
			next[0], alive[side] = 0, next
		}
		b.early, b.late = append(b.early, point{n, min(1-start[1]+num.Ulp, 1)}), append(b.late, point{n, max(1-start[0]-num.Ulp, 0)})
		p.calc.Report(1 - start[0])
	}
	b.early[len(b.early)-1].done = 1
	return b
}

// outlive bounds, from above (sign 1) or below (sign -1), the chance of outliving
// one more hit from each of some cells.
func (p *problem) outlive(roll coarseRoll, alive []float64, from, to int, sign float64) []float64 {
	const scale = 0x1p-17 // the kernel takes vectors that add up to 1 at most
	damage := roll.down
	if sign < 0 {
		damage = roll.up
	}
	lowest := max(from-len(damage)+1, 0)
	fault.Check(p.calc.Spend(kernel.ConvolveCost(to+1-lowest, len(damage)) + float64(to+1-lowest)*float64(30+roll.slack)))
	// A hit that is rounded down may land lower, and one that is rounded up higher.
	landing, survivors := make([]float64, to+1-lowest), false
	for j := max(lowest, 1); j <= to; j++ {
		chance := slices.Max(alive[max(j-roll.slack, 0) : j+1])
		if sign < 0 {
			chance = slices.Min(alive[j:min(j+roll.slack+1, len(alive))])
		}
		if chance > gridCut*1e-9 {
			landing[j-lowest], survivors = chance*scale, true
		}
	}
	var r kernel.Result
	if survivors {
		r = fault.Must(kernel.Convolve(p.ctx, landing, damage))
	}
	chances, top := make([]float64, to+1-from), slices.Max(landing)/scale
	for k := range chances {
		i := from + k - lowest - r.Start
		if i >= 0 && i < len(r.P) {
			chances[k] = r.P[i] / scale
		}
		slip := chances[k]*(r.Rel+4*num.Ulp) + roll.err*top + r.Abs/scale + gridCut*1e-9
		chances[k] = min(max(chances[k]+sign*slip, 0), 1)
	}
	return chances
}
