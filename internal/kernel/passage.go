package kernel

import (
	"context"
	"math"
	"sort"
)

// Passage returns the distribution of the number of draws from a, the damage
// of one, that it takes for their total to reach life.
//
// If a[0] is 0 it is followed to the end, and rest is 0. Otherwise it stops
// once the chance of still running is under cut, or down to Floor. That chance
// is rest, and the bounds of r cover it as if it were one more entry.
func Passage(ctx context.Context, a []float64, life int, cut float64) (r Result, rest float64, err error) {
	if life <= 0 {
		return Result{P: []float64{1}}, 0, nil
	}
	_, hi := span(a, 0)
	if hi < 2 {
		return Result{Start: 1}, 1, nil
	}
	f := newFight(a, life)
	r, err = f.hits(ctx)
	if err != nil {
		return Result{}, 0, err
	}
	if a[0] == 0 {
		return r, 0, nil
	}
	// The damage of a hit was rounded, once for each that a fight takes.
	count := float64(r.Start + len(r.P))
	r.Rel = compound(r.Rel, math.Expm1(2*unit*count))
	r.Abs += count * floorError(f.wound)
	return withMisses(ctx, r, f.landing, widen(a[0]), cut)
}

// PassageCost estimates the nanoseconds that Passage takes, with a cut of about 1e-30.
func PassageCost(a []float64, life int) float64 {
	_, hi := span(a, 0)
	if hi < 2 || life <= 0 {
		return 100
	}
	f := newFight(a, life)
	first, last := f.guessRange()
	cost := min(f.costs())
	if a[0] > 0 {
		draws := (last - first + 30*math.Sqrt(last*a[0]) + 70) / f.landing.chance()
		cost += draws * (30 + 1.5*(last-first+1))
	}
	return cost
}

// A fight counts the hits, which are draws with some damage, that take a life.
// The chance that hit n kills is the coefficient of x^(life-1) in wound^(n-1)·kill.
type fight struct {
	hit     []float64 // the damage of a hit, held to life
	wound   []float64 // the part of hit under life, up to its last possible entry
	kill    []float64 // kill[x] is the chance of damage above x
	life    int
	least   int  // damage
	landing wide // the chance that a draw is a hit
}

func newFight(a []float64, life int) *fight {
	_, hi := span(a, 0)
	hit := make([]float64, min(hi-1, life)+1)
	copy(hit[1:], a[1:])
	hit[len(hit)-1] = sum(a[len(hit)-1 : hi])
	f := &fight{landing: wideOne}
	if a[0] > 0 {
		p := sum(hit)
		f.landing = widen(p)
		for i, x := range hit {
			hit[i] = lower(x * lift / p)
		}
	}
	step := stride(hit, 0)
	f.hit, f.life = squeeze(hit, step), (life-1)/step+1
	f.least, _ = span(f.hit, 0)
	_, hi = span(f.hit[:min(len(f.hit), f.life)], 0)
	f.wound = f.hit[:hi]
	f.kill = make([]float64, len(f.hit)-1)
	var s dd
	for x := len(f.kill) - 1; x >= 0; x-- {
		s = s.plus(f.hit[x+1])
		f.kill[x] = s.float()
	}
	return f
}

// killError bounds the relative error of kill.
func (f *fight) killError() float64 {
	drift := float64(len(f.kill)) * unit
	return 3*unit + drift*drift
}

// possible returns the least and the greatest number of hits. Every number
// between is possible too: trading weakest hits for strongest, one at a time,
// cannot step over the totals from which a strongest hit kills.
func (f *fight) possible() (first, last int) {
	return (f.life-1)/len(f.kill) + 1, (f.life-1)/f.least + 1
}

// likely narrows possible to where the ends beyond add up to Floor at most.
func (f *fight) likely() (first, last int) {
	first, last = f.possible()
	bounds := func(n int) (lo, hi int) {
		s := total{{f.hit[f.least:], 1, n}}
		lo, hi = s.window(0, s.moments(0), floorNats+1)
		return lo + n*f.least, hi + n*f.least
	}
	first += sort.Search(last-first, func(i int) bool { _, hi := bounds(first + i); return hi > f.life })
	last = first + sort.Search(last-first, func(i int) bool { lo, _ := bounds(first + i); return lo >= f.life })
	return first, last
}

// guessRange is a quick estimate of likely.
func (f *fight) guessRange() (first, last float64) {
	m := tiltedMoments(f.hit, 0)
	mean, k := float64(f.life)/m.mean, 16*math.Sqrt(m.variance)/m.mean
	root := math.Sqrt(k*k + mean)
	lo, hi := f.possible()
	return max((root-k)*(root-k), float64(lo)), min((root+k)*(root+k)+1, float64(hi))
}

// costs estimates the time of byConvolution and of bySpectra.
func (f *fight) costs() (convolution, spectra float64) {
	m := tiltedMoments(f.hit, 0)
	first, last := f.guessRange()
	n := float64(f.life)/m.mean + 1
	width := min(float64(f.life)/2, 75*math.Sqrt(n*m.variance)+1, maxLen)
	convolution = last * (400 + ConvolveCost(len(f.hit)-f.least, int(width)))
	// Few kinds of damage may reach too few totals to fill the gaps between them.
	// No tilt then serves more than one count of hits.
	tilts := last - first + 1
	totals := math.Pow(n, float64(nonzeros(f.hit)-1)/2)
	if 2*totals > math.Sqrt(n*m.variance) {
		tilts = min(tilts, 20)
	}
	perTilt := powerTiltCost(2*len(f.hit), int(min(n, maxLen)), n*m.variance)
	return convolution, 100000 + tilts*perTilt + 300*(last-first)
}

func (f *fight) hits(ctx context.Context) (Result, error) {
	first, last := f.possible()
	if err := checkTop(float64(last) * float64(len(f.hit))); err != nil {
		return Result{}, err
	}
	// Each step adds its roundings, so very many are too rough even when cheap.
	convolution, spectra := f.costs()
	if spectra < convolution || first > 2000 {
		return f.bySpectra(ctx)
	}
	return f.byConvolution(ctx)
}

// finish marks the possible entries that trimming hid, and counts the error of kill.
func (f *fight) finish(r Result) Result {
	first, last := f.possible()
	for i, x := range r.P {
		n := r.Start + i
		if x == 0 && first <= n && n <= last {
			r.P[i] = Floor
		}
	}
	r.Rel = compound(r.Rel, f.killError())
	return r.trimmed()
}

// killed returns the chance that the next hit kills, given the damage so far.
// It adds three roundings to the errors of alive.
func (f *fight) killed(alive Result) float64 {
	var dead dd
	left := f.life - 1 - alive.Start
	for i := max(0, left-len(f.kill)+1); i < min(len(alive.P), left+1); i++ {
		dead = dead.plus(float64(alive.P[i] * lift * f.kill[left-i]))
	}
	return lower(dead.float())
}

// byConvolution works out the whole fight one hit at a time.
func (f *fight) byConvolution(ctx context.Context) (Result, error) {
	r := Result{Start: 1}
	err := f.newSurvivors().follow(ctx, &r, math.MaxInt)
	return f.finish(r), err
}

// survivors is the damage taken in the fights that outlast some hits.
type survivors struct {
	*fight
	hits   int
	damage Result
	goal   goal
}

func (f *fight) newSurvivors() *survivors {
	_, last := f.guessRange()
	return &survivors{fight: f, damage: Result{P: []float64{1}}, goal: goal{limit: f.life, tolerance: powerTolerance}.shared(last)}
}

// take deals n more hits.
func (s *survivors) take(ctx context.Context, n int) (err error) {
	blow := Result{P: s.wound[min(s.least, len(s.wound)):]}
	switch {
	case n == 0:
		return nil
	case n > 1 && len(blow.P) == 1:
		blow = certain(blow.P, n)
	case n > 1:
		blow, err = chain(ctx, blow.P, n, goal{limit: s.life - n*s.least, tolerance: plainGoal().tolerance})
	}
	if err != nil {
		return err
	}
	blow.Start += n * s.least
	s.hits += n
	s.damage, err = join(ctx, s.damage, blow, s.goal)
	return err
}

// follow appends to r the chances of its next count hits, or of all that are
// left above Floor.
func (s *survivors) follow(ctx context.Context, r *Result, count int) error {
	for range count {
		if err := s.take(ctx, r.Start+len(r.P)-1-s.hits); err != nil {
			return err
		}
		r.P = append(r.P, s.killed(s.damage))
		r.Rel, r.Abs = max(r.Rel, compound(s.damage.Rel, 3*unit)), r.Abs+2*s.damage.Abs
		if len(s.damage.P) == 0 || len(s.damage.P) == 1 && s.damage.P[0] == Floor {
			break
		}
	}
	return ctx.Err()
}
