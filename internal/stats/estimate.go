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
	// TestLow and TestHigh are Low and High, but for a lone trial they follow
	// [Trial.Accepted], and so never disagree with its test.
	TestLow, TestHigh float64
	// From and To bound the values next to Value that fit just as well. They
	// differ where the model moves in steps.
	From, To float64
	Gaps     bool    // some values between TestLow and TestHigh are rejected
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
	points := s.scan(xs, between)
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
		return bisect(points[i].x, points[i+step].x, func(x float64) bool { return inside(s.at(x)) })
	}

	tied := func(p point) bool { return p.deviance == best.deviance }
	first := slices.Index(points, best)
	last := first
	for last+1 < len(points) && tied(points[last+1]) {
		last++
	}
	e.Value, e.From, e.To = best.x, edge(first, -1, tied), edge(last, 1, tied)

	span := func(kept func(point) bool) (low, high float64, gaps bool) {
		first, last := slices.IndexFunc(points, kept), len(points)-1
		for !kept(points[last]) {
			last--
		}
		return edge(first, -1, kept), edge(last, 1, kept), slices.ContainsFunc(points[first:last], func(p point) bool { return !kept(p) })
	}
	if len(e.Trials) > 1 {
		e.Low, e.High, e.Gaps = span(best.likely)
		e.TestLow, e.TestHigh = e.Low, e.High
		return e, true, s.err
	}
	t := e.Trials[0]
	accepted := chanceWithin(t.Accepted())
	if !between { // a listed value may lie in a hole of the interval
		accepted = func(p point) bool { return !Trial{t.K, t.N, p.p}.Test().Rejects() }
	}
	e.Low, e.High, _ = span(best.passing(chanceWithin(Interval(t.K, t.N))))
	e.TestLow, e.TestHigh, e.Gaps = span(best.passing(accepted))
	return e, true, s.err
}

// Likeliest is the value that [Maximize] finds, without the cost of its interval.
// It is the first of xs if the trials are impossible at every value.
func Likeliest(model Model, xs []float64, between bool) (float64, error) {
	s := search{model: model}
	best := slices.MinFunc(s.scan(xs, between), byDeviance)
	return best.x, s.err
}

func byDeviance(a, b point) int { return cmp.Compare(a.deviance, b.deviance) }

// likely reports whether other is within the likelihood-ratio bound of p.
func (p point) likely(other point) bool { return other.deviance <= p.deviance+chiSquare95 }

// passing returns test or, if not even p passes that, the test of being likely beside p.
func (p point) passing(test func(point) bool) func(point) bool {
	if test(p) {
		return test
	}
	return p.likely
}

func chanceWithin(low, high float64) func(point) bool {
	return func(p point) bool { return low <= p.p && p.p <= high }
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

// scan returns a point for each of xs and, if between is set, for the best between them.
func (s *search) scan(xs []float64, between bool) (points []point) {
	for _, x := range xs {
		points = append(points, s.at(x))
	}
	if between {
		points = append(points, s.refine(points)...)
		slices.SortStableFunc(points, func(a, b point) int { return cmp.Compare(a.x, b.x) })
	}
	return points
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
func bisect(in, out float64, inside func(float64) bool) float64 {
	for i := 0; i < 80 && math.Abs(out-in) > 1e-13*math.Abs(in); i++ {
		mid := in + (out-in)/2
		if inside(mid) {
			in = mid
		} else {
			out = mid
		}
	}
	return in
}
