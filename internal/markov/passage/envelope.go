package passage

import (
	"math"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
)

// An envelope bounds a count from both sides: its chance of being done is at most
// that of early, which ends at 1, and at least that of late.
type envelope struct {
	early, late []point
	mean, sd    num.Figure // may be missing
}

// A point is a bound on the chance of being done by some hit.
type point struct{ hit, done float64 }

// couple pairs the two sides off, quantile by quantile, for a count from lo to hi. It
// also returns the cell for the rest, which late leaves undone.
func (e envelope) couple(lo, hi float64) (parts []dist.Part, rest float64, tail num.Interval) {
	reached, i := 0.0, 0
	for j := 0; j < len(e.late); {
		next := min(e.early[i].done, e.late[j].done)
		if next > reached {
			cell := num.Interval{Lo: max(e.early[i].hit, lo), Hi: min(e.late[j].hit, hi)}
			cell.Lo = min(cell.Lo, cell.Hi) // the sides can cross within their rounding, far in the tail
			cell.Mid = cell.Lo/2 + cell.Hi/2
			if i == 0 {
				cell.Mid = cell.Hi // early says nothing yet
			}
			parts, reached = append(parts, share(next-reached, cell)), next
		}
		if e.late[j].done == next {
			j++
		} else {
			i++
		}
	}
	from := max(e.early[i].hit, lo)
	return parts, 1 - reached, num.Interval{Lo: from, Hi: hi, Mid: from}
}

func share(chance float64, cell num.Interval) dist.Part {
	return dist.Part{W: dist.Estimate(num.Approx(chance, chance*num.Ulp)), Value: cell.Value()}
}

// byPhases brackets the count where life is too great to count point by point.
func (p *problem) byPhases() Result {
	phases := p.phases()
	if phases == nil {
		return Result{}
	}
	hits, weakest := 0.0, math.Inf(1)
	for _, ph := range phases {
		hits, weakest = hits+ph.width().Float()/ph.roll.Mean().Float(), min(weakest, ph.roll.Mean().Float())
	}
	// A grid is off by about one cell a hit, and a sum of phases by one hit a phase.
	cells := gridCells(phases, p.life.Float(), hits)
	if hits*hits/float64(cells) < float64(len(phases)) && weakest > 2*p.life.Float()/float64(cells) {
		return p.within(phases, p.intervalIteration(phases, cells))
	}
	return p.within(phases, p.sumPhases(phases))
}

// within returns the result for a count that lies within an envelope.
func (p *problem) within(phases []phase, e envelope) Result {
	f := dist.Figures{Min: p.extremeHits(phases, -1), Max: p.extremeHits(phases, 1)}
	lo, _ := f.Min.Bounds()
	hi := math.Inf(1)
	if !f.Max.Missing() {
		_, hi = f.Max.Bounds()
	}
	bound, r := tailBoundOf(regimesOf(phases), p.life), p.renewal(phases)
	parts, rest, tail := e.couple(max(math.Ceil(lo), 1), math.Floor(hi))
	if rest > 0 {
		tail.Scale, tail.Degree, tail.Cut = e.late[len(e.late)-1].hit+bound.scale, 1, rest < 1e-6
		parts = append(parts, share(rest, tail))
	}
	mean, sd := momentsOf(parts)
	f.Mean, f.SD = num.Tighter(num.Tighter(mean, e.mean), r.hits()), num.Tighter(sd, e.sd)
	return Result{fault.Must(p.calc.Mix(parts)).Knowing(f), num.Tighter(num.Between(0, bound.top).Figure(), r.overshoot())}
}

// momentsOf returns the mean and spread of some cells. By Minkowski's inequality,
// the spread of their estimates is off by the root mean square error at most.
func momentsOf(parts []dist.Part) (mean, sd num.Figure) {
	var centre, variance, off, offSquare float64
	for _, part := range parts {
		centre += part.W.Float() * part.Value.Float()
	}
	for _, part := range parts {
		p, s := part.W.Float(), part.Value.Interval()
		err := min(max(s.Hi-s.Mid, s.Mid-s.Lo), s.Norm()+s.Mid)
		variance, off, offSquare = variance+p*(s.Mid-centre)*(s.Mid-centre), off+p*err, offSquare+p*err*err
	}
	slip := 4 * float64(len(parts)) * num.Ulp * (centre + math.Sqrt(variance) + math.Sqrt(offSquare))
	return num.Approx(centre, off+slip), num.Approx(math.Sqrt(variance), math.Sqrt(offSquare)+slip)
}
