package stats

import (
	"cmp"
	"math"
	"slices"
)

// A Model gives the trials as they stand when its parameter is x.
type Model func(x float64) ([]Trial, error)

// An Estimate is the likeliest value of a parameter, and the least and the
// greatest that the data do not reject.
type Estimate struct {
	Value, Low, High float64
	// From and To bound the values next to Value that fit just as well. They
	// differ where the model moves in steps.
	From, To float64
	Gaps     bool    // some values between Low and High are rejected
	Trials   []Trial // at Value
}

// A point is how badly one value fits.
type point struct {
	x, deviance float64
	p           float64 // the first trial's chance
}

// chiSquare95 is the 95% point of chi-square with one degree of freedom.
const chiSquare95 = 3.841458820694124

// Maximize finds the likeliest of the ascending values xs or, if between is
// set, of all from the first to the last. It reports false if the trials are
// impossible at every value.
//
// For one trial, the values not rejected are those whose chance lies in its
// Clopper–Pearson interval. For several, or if no value does, they are those
// within the likelihood-ratio bound.
func Maximize(model Model, xs []float64, between bool) (e Estimate, ok bool, err error) {
	s := search{model: model}
	var points []point
	for _, x := range xs {
		points = append(points, s.at(x))
	}
	if between {
		points = append(points, s.refine(points)...)
		slices.SortStableFunc(points, func(a, b point) int { return cmp.Compare(a.x, b.x) })
	}
	best := slices.MinFunc(points, byDeviance)
	if s.err != nil || math.IsInf(best.deviance, 1) {
		return Estimate{}, false, s.err
	}
	e.Trials, err = model(best.x)
	if err != nil {
		return Estimate{}, false, err
	}
	edge := func(i, step int, inside func(point) bool) float64 {
		if !between || i+step < 0 || i+step == len(points) {
			return points[i].x
		}
		return s.bisect(points[i].x, points[i+step].x, inside)
	}

	tied := func(p point) bool { return p.deviance == best.deviance }
	first := slices.Index(points, best)
	last := first
	for last+1 < len(points) && tied(points[last+1]) {
		last++
	}
	e.Value, e.From, e.To = best.x, edge(first, -1, tied), edge(last, 1, tied)

	kept := confidenceSet(e.Trials, best)
	first, last = slices.IndexFunc(points, kept), len(points)-1
	for !kept(points[last]) {
		last--
	}
	e.Low, e.High = edge(first, -1, kept), edge(last, 1, kept)
	e.Gaps = slices.ContainsFunc(points[first:last], func(p point) bool { return !kept(p) })
	return e, true, s.err
}

func byDeviance(a, b point) int { return cmp.Compare(a.deviance, b.deviance) }

// confidenceSet returns the test of whether the data leave a value unrejected.
func confidenceSet(trials []Trial, best point) func(point) bool {
	if len(trials) == 1 {
		low, high := Interval(trials[0].K, trials[0].N)
		inside := func(p point) bool { return low <= p.p && p.p <= high }
		if inside(best) {
			return inside
		}
	}
	return func(p point) bool { return p.deviance <= best.deviance+chiSquare95 }
}

// search remembers the model's first error; after it, the model is left alone.
type search struct {
	model Model
	err   error
}

func (s *search) at(x float64) point {
	if s.err == nil {
		var trials []Trial
		trials, s.err = s.model(x)
		if s.err == nil {
			return point{x, deviance(trials), trials[0].P}
		}
	}
	return point{x: x, deviance: math.Inf(1)}
}

// refine returns the lowest local minima of a scan, each narrowed down.
func (s *search) refine(scan []point) []point {
	const most = 4
	var minima []int
	for i, p := range scan {
		left, right := scan[max(i-1, 0)].deviance, scan[min(i+1, len(scan)-1)].deviance
		if p.deviance <= min(left, right) && p.deviance < max(left, right) {
			minima = append(minima, i)
		}
	}
	slices.SortStableFunc(minima, func(i, j int) int { return byDeviance(scan[i], scan[j]) })
	var refined []point
	for _, i := range minima[:min(len(minima), most)] {
		refined = append(refined, s.goldenSection(scan[max(i-1, 0)].x, scan[i], scan[min(i+1, len(scan)-1)].x))
	}
	return refined
}

// goldenSection searches from low to high, around the best so far.
func (s *search) goldenSection(low float64, best point, high float64) point {
	for range 120 {
		near, far := &low, &high
		if best.x-low > high-best.x {
			near, far = far, near
		}
		x := best.x + (*far-best.x)*(2-math.Phi)
		if math.Abs(x-best.x) <= 1e-15*math.Abs(x) {
			break
		}
		p := s.at(x)
		if p.deviance < best.deviance {
			*near, best = best.x, p
		} else {
			*far = x
		}
	}
	return best
}

// bisect finds the last value inside, on the way from in to out.
func (s *search) bisect(in, out float64, inside func(point) bool) float64 {
	for i := 0; i < 80 && math.Abs(out-in) > 1e-13*math.Abs(in); i++ {
		mid := in + (out-in)/2
		if inside(s.at(mid)) {
			in = mid
		} else {
			out = mid
		}
	}
	return in
}
