package passage

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/luck/luck/internal/num"
)

// A renewal bounds a mean, such as the overshoot, by the renewal equation, however
// great the life.
//
// It works up from no life, on a grid. Within a phase, the mean at one life is a
// straight line plus a residue, which is an average of the residues below it. So
// the residue never leaves the range that it has over the span of one hit, and
// once that range is narrow the rest of the phase can be skipped.
type renewal struct {
	*problem
	phases []phase
	step   num.Rat
	// blur is 1 if a cell is a closed range of life, and 0 if all damage is in whole
	// steps, so that a cell is one point.
	blur int
	span int // the cells that a hit can cross, and some to spare
}

const renewalWork = 3e8 // products, for each mean

func (p *problem) renewal(phases []phase) *renewal {
	s := &renewal{problem: p, phases: phases}
	top, onLattice := 0.0, true
	for _, ph := range phases {
		step, ok := ph.roll.Spacing(num.FromFloat(2 * ph.most))
		top, s.step, onLattice = max(top, ph.most), s.step.GCD(step), onLattice && ok
	}
	if !onLattice || top/s.step.Float() > 8192 {
		cells := max(4096/math.Sqrt(float64(len(phases))), 512)
		s.step, s.blur = num.FromFloat(top/cells), 1
	}
	s.span = int(top/s.step.Float()) + 4
	return s
}

func (s *renewal) overshoot() num.Figure {
	return s.mean(whole(-1), func(phase) num.Figure { return whole(0) })
}

func (s *renewal) hits() num.Figure {
	return s.mean(whole(0), func(p phase) num.Figure { return whole(1).Div(p.roll.Mean()) })
}

// mean returns a mean that is slope times the life once that is 0 or less, and
// whose straight line within each phase has the slope that pace gives.
func (s *renewal) mean(slope num.Figure, pace func(phase) num.Figure) num.Figure {
	// The residues' upper bounds, and their lower bounds negated, up to the life at.
	residue := [2][]float64{make([]float64, s.span+1), make([]float64, s.span+1)}
	at := s.edge(num.Rat{}, true)
	line := slope.Mul(num.Exactly(at))
	for i, p := range slices.Backward(s.phases) {
		top := p.from
		if i > 0 {
			top = s.edge(p.from, s.phases[i-1].Lo.Open)
		}
		lo, hi := slope.Sub(pace(p)).Mul(num.Exactly(s.step)).Bounds()
		slope = pace(p)
		cells := max(top.Sub(at).Div(s.step).Ceil().Float(), float64(s.blur))
		for side, bend := range [2]float64{lo, -hi} {
			// The last cell reaches past its phase, so the next grid lies across that one.
			residue[side] = windowMax(residue[side], s.blur)[1:]
			for k := range s.span {
				r := &residue[side][s.span-1-k]
				shift := max(-bend*float64(k), -bend*float64(k+s.blur))
				*r += shift + 4*num.Ulp*(math.Abs(*r)+math.Abs(shift))
			}
		}
		residue = s.cross(p, residue, cells)
		if residue[0] == nil {
			return num.Figure{}
		}
		line, at = line.Add(slope.Mul(num.Exactly(top.Sub(at)))), top
	}
	return line.Add(num.Between(-residue[1][s.span], residue[0][s.span]).Figure())
}

// edge returns where a phase that starts at some life ends on the grid. If
// inclusive, the life itself is part of it.
func (s *renewal) edge(life num.Rat, inclusive bool) num.Rat {
	if s.blur == 1 {
		return life
	}
	return s.life.Sub(num.End{At: life, Set: true, Open: inclusive}.Within(s.life, s.step).Mul(s.step))
}

// cross carries the bounds of the residue up through some cells of a phase, and
// returns those of the last span and one cell more. It returns nil if it cannot.
func (s *renewal) cross(p phase, residue [2][]float64, cells float64) [2][]float64 {
	round := outwards(s.step)
	if s.blur == 0 {
		round = func(v num.Value) (lo, hi float64) {
			place := math.Round(v.Interval().Lo / s.step.Float())
			return place, place
		}
	}
	g := coarsen(p.roll, s.span-1, round)
	hurts := floats.Sum(g.down[1:])
	if !(hurts > 1e6*g.err) || g.slack >= s.span/2 {
		return [2][]float64{}
	}
	weights := slices.Clone(g.down[1:])
	slices.Reverse(weights)
	runs := occupied(weights)
	reach := len(weights) + g.slack + 1 // how far down a cell looks
	size := max(floats.Norm(residue[0], math.Inf(1)), floats.Norm(residue[1], math.Inf(1)))
	slip := 2 * size * (g.err/hurts + float64(len(weights)+8)*num.Ulp)
	var worst [2][]float64 // of each cell and the slack below it
	for side := range residue {
		// The lowest cell is out of every hit's reach, so any padding will do.
		residue[side] = append(slices.Repeat(residue[side][:1], g.slack+1), residue[side]...)
		worst[side] = windowMax(residue[side], g.slack)
	}
	hull := func(side int) (lo, hi float64) {
		last := residue[side][len(residue[side])-reach:]
		return slices.Min(last), slices.Max(last)
	}
	done := 0
	for ; float64(done) < cells; done++ {
		if done%reach == 0 && done > 0 {
			lo0, hi0 := hull(0)
			lo1, hi1 := hull(1)
			settled := hi0-lo0+hi1-lo1 <= (lo0+lo1)/8+slip
			if settled || float64(done)*float64(2*len(weights)+40) > renewalWork/float64(len(s.phases)) || s.ctx.Err() != nil {
				break
			}
		}
		for side, r := range residue {
			n := len(r)
			rest, below := 0.0, worst[side][n-len(weights):]
			for _, run := range runs {
				rest += floats.Dot(weights[run[0]:run[1]], below[run[0]:run[1]])
			}
			next := rest / hurts
			if g.slack > 0 { // a hit under one step may stay in the cell, or go lower
				next = max(next, rest+g.down[0]*slices.Max(r[n-g.slack:]))
			}
			residue[side] = append(r, next+slip)
			worst[side] = append(worst[side], slices.Max(residue[side][n-g.slack:]))
		}
	}
	for side := range residue {
		_, hi := hull(side)
		r := slices.Concat(residue[side], slices.Repeat([]float64{hi}, int(min(cells-float64(done), float64(s.span+1)))))
		residue[side] = r[len(r)-s.span-1:]
	}
	return residue
}

// occupied returns ranges of x that leave out its long gaps of zeros.
func occupied(x []float64) (runs [][2]int) {
	for i := range x {
		last := len(runs) - 1
		if x[i] > 0 && last >= 0 && i < runs[last][1]+32 {
			runs[last][1] = i + 1
		} else if x[i] > 0 {
			runs = append(runs, [2]int{i, i + 1})
		}
	}
	return runs
}

// windowMax returns the greatest of each entry and the n before it.
func windowMax(x []float64, n int) []float64 {
	most := make([]float64, len(x))
	for i := range x {
		most[i] = slices.Max(x[max(i-n, 0) : i+1])
	}
	return most
}
