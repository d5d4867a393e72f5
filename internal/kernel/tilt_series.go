package kernel

import (
	"context"
	"math"
)

// A tiltSeries fills a window of a distribution from transforms under a series of
// tilts. A transform's error is a fixed share of its largest entry, so each
// tilt proves only the few standard deviations around its own mean.
type tiltSeries struct {
	Result          // P holds unknown wherever nothing is proved yet
	shape     total // guides the choice of tilts
	tolerance float64

	underTilt func(ctx context.Context, theta float64, m moments) (tiltedTransform, error)
	tiltCost  func(m moments) float64
	fillCost  func(lo, hi int) float64 // of working out those indices directly
	budget    float64                  // for all the tilts

	values, chances []float64 // scratch
}

// A tiltedTransform is a distribution under one tilt. For t from lo up to hi, the chance
// of t is scale·r^-t·(y ± noise)·(1 ± rel), where y is the coefficient of x^t
// in z over len(z). Those coefficients add up to about 1.
type tiltedTransform struct {
	z          ring
	lo, hi     int
	noise, rel float64
	scale, r   wide
}

// lead is how many standard deviations past the last proved entry a tilt aims.
const lead = 2.7

// run proves what it can of the window.
func (s *tiltSeries) run(ctx context.Context) error {
	lo, hi := s.Start, s.Start+len(s.P)
	for i := range s.P {
		s.P[i] = unknown
	}
	m := s.shape.moments(0)
	from, to, err := s.try(ctx, 0, m, lo, hi)
	if err != nil {
		return err
	}
	if from == to {
		from = min(max(int(m.mean), lo), hi)
		to = from
	}
	if err := s.extend(ctx, to, hi, 0, 1); err != nil {
		return err
	}
	if err := s.extend(ctx, lo, from, 0, -1); err != nil {
		return err
	}
	return s.revisit(ctx)
}

// revisit aims straight at the entries that were passed over. That proves a
// shallow valley which lay on the flank of each tilt so far. It stops at a deep one.
func (s *tiltSeries) revisit(ctx context.Context) error {
	var theta float64
	for at := 0; at < len(s.P); at++ {
		if s.P[at] != unknown {
			continue
		}
		var m moments
		t := s.Start + at
		theta, m = s.shape.aim(float64(t), 0.7, theta)
		reach := min(int(3*math.Sqrt(m.variance))+tileLen, len(s.P)-at)
		cost := s.tiltCost(m)
		if cost > s.fillCost(t, t+reach) {
			for at += reach; at < len(s.P) && s.P[at] == unknown; {
				at++
			}
			continue
		} else if cost > s.budget {
			return nil
		}
		if _, _, err := s.try(ctx, theta, m, t, t); err != nil || s.P[at] == unknown {
			return err
		}
	}
	return nil
}

// extend works through the indices from lo up to hi, upwards if side is 1 and
// downwards if it is -1, starting the search for a tilt at theta.
func (s *tiltSeries) extend(ctx context.Context, lo, hi int, theta, side float64) error {
	if lo >= hi {
		return nil
	}
	edge, middle := float64(lo), float64(lo+hi-1)/2
	if side < 0 {
		edge = float64(hi - 1)
	}
	for _, lead := range [...]float64{lead, 0} {
		var m moments
		theta, m = s.shape.aim(edge, side*lead, theta)
		if side*(m.mean-middle) > 0 {
			theta, m = s.shape.aim(middle, 0, theta)
		}
		cost := s.tiltCost(m)
		if cost > s.budget || cost > s.fillCost(lo, hi) {
			return nil
		}
		from, to, err := s.try(ctx, theta, m, lo, hi)
		if err != nil {
			return err
		}
		if from < to {
			if err := s.extend(ctx, lo, from, theta, side); err != nil {
				return err
			}
			return s.extend(ctx, to, hi, theta, side)
		}
	}
	return nil
}

// try transforms under one tilt, and keeps each entry that it proves. It returns the extent
// of those between lo and hi; what is unknown within it is a valley.
func (s *tiltSeries) try(ctx context.Context, theta float64, m moments, lo, hi int) (from, to int, err error) {
	s.budget -= s.tiltCost(m)
	v, err := s.underTilt(ctx, theta, m)
	start, end := max(v.lo, s.Start), min(v.hi, s.Start+len(s.P))
	if err != nil || start >= end {
		return 0, 0, err
	}
	s.values = resize(s.values, end-start)
	v.z.read(s.values, start, 1/float64(len(v.z)))
	least := max(v.noise/s.tolerance, 0x1p-60)
	first, last := span(s.values, least)
	values, start := s.values[first:last], start+first
	if len(values) == 0 {
		return 0, 0, nil
	}
	s.chances = resize(s.chances, len(values))
	geometric(s.chances, values, v.scale.mul(v.r.pow(-start)), wideOne.div(v.r))

	from, to = hi, lo
	weakest := math.Inf(1)
	out := s.P[start-s.Start:][:len(values)]
	for i, y := range values {
		if y <= least || out[i] != unknown {
			continue
		}
		out[i] = s.chances[i]
		if out[i] < Floor {
			out[i] = Floor
		}
		if y < weakest {
			weakest = y
		}
		t := start + i
		if lo <= t && t < hi {
			from, to = min(from, t), t+1
		}
	}
	s.Rel = max(s.Rel, compound(v.noise/weakest, v.rel+5*unit))
	return min(from, to), to, nil
}

// resize returns a slice of length n with any contents, reusing s if it can.
func resize[S ~[]E, E float64 | complex128](s S, n int) S {
	if n > cap(s) {
		return make(S, n)
	}
	return s[:n]
}

// fftCost estimates the time of one transform of n real entries, with the
// linear passes around it.
func fftCost(n float64) float64 { return 2000 + n*0.45*math.Log2(n+2) }
