package analysis

import (
	"context"
	"math"
	"slices"
	"sort"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/kernel"
	"github.com/luck/luck/internal/markov"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/parallel"
)

const (
	longestTrack = 1 << 22
	fairWork     = 6e9 // nanoseconds, by estimate
	// faint is the chance under which the ends of the damage dealt are dropped.
	faint = 1e-45
)

// A track follows the damage dealt in plain floats, where all of it lies on one
// lattice. Cell i stands for i steps dealt; the target is dead past the last.
type track struct {
	*fight
	step  num.Rat
	cells int
	lanes []*lane // in order, without gaps
}

// A lane is the cells of one band.
type lane struct {
	*band
	from, to int
	first    int        // the damage, in steps, whose chance is p[0]
	p        []float64  // what is sure to kill is lumped into the last
	excess   num.Figure // the mean damage that lumping took away
	endless  bool
	rel, abs float64 // the errors of p
}

// spacing returns the greatest divisor of step and of each outcome under life. It
// reports false if an outcome is negative, or is a range.
func spacing(roll *dist.Dist, life, step num.Rat) (num.Rat, bool) {
	for v := range roll.Cells() {
		x, exact := v.Rat()
		switch {
		case exact && x.Sign() < 0, !exact && (!v.Cut() || v.Interval().Lo < 0):
			return step, false
		case exact && x.Cmp(life) < 0:
			step = step.GCD(x)
		}
	}
	return step, true
}

// track returns nil unless the damage at every life fits a lattice of modest size.
func (f *fight) track() (*track, error) {
	for step := f.life; ; {
		cells, ok := f.life.Div(step).Ceil().Int64()
		if !ok || cells > longestTrack {
			return nil, nil
		}
		t := &track{fight: f, step: step, cells: int(cells)}
		if !t.lay() {
			return nil, nil
		}
		finer, err := t.spacing()
		switch {
		case err != nil || finer.Sign() < 0:
			return nil, err
		case finer.Sign() == 0 || finer.Equal(step):
			return t, t.spread()
		}
		step = finer
	}
}

func (t *track) lifeAt(cell int) num.Rat { return t.life.Sub(t.step.Mul(num.Int(int64(cell)))) }

// lay finds the lanes, unless they are too many.
func (t *track) lay() bool {
	for from := 0; from < t.cells; {
		life := t.lifeAt(from)
		l := &lane{band: t.band(life), from: from, to: t.cells}
		if l.Lo.Set {
			l.to = from + int(min(l.Lo.Within(life, t.step).Float(), float64(t.cells-from)))
		}
		if t.lanes, from = append(t.lanes, l), l.to; len(t.lanes) > budget.From(t.ctx).Limits().States/4 || t.ctx.Err() != nil {
			return false
		}
	}
	return true
}

// spacing works out the lanes' rolls, a few at first and then more at a time, until
// one needs a finer step than the track's. It returns that step, 0 if any will
// do, or -1 if none will.
func (t *track) spacing() (finer num.Rat, err error) {
	if t.cells > 1 {
		finer = t.step
	}
	for done := 0; done < len(t.lanes) && (finer.Sign() == 0 || finer.Equal(t.step)); {
		batch := t.lanes[done:min(2*done+8, done+4096, len(t.lanes))]
		err := parallel.Each(t.ctx, len(batch), nil, func(_ context.Context, i int) error { // no two lanes share a band
			return t.evaluate(t.ctx, batch[i].band, t.lifeAt(batch[i].from))
		})
		if err != nil {
			return finer, err
		}
		for _, l := range batch {
			ok := true
			if l.err == nil {
				finer, ok = spacing(l.roll, t.lifeAt(l.from), finer)
			}
			if !ok {
				return num.Int(-1), nil
			}
		}
		done += len(batch)
		t.calc.Report(float64(done) / float64(len(t.lanes)) / 2)
	}
	return finer, nil
}

// spread lays each lane's roll out on the lattice.
func (t *track) spread() error {
	bytes := 0.0
	for _, l := range t.lanes {
		if l.err != nil {
			continue
		}
		t.layOut(l)
		bytes += 8 * float64(len(l.p))
		if err := t.calc.Reserve(2 * bytes); err != nil {
			return err
		}
		if err := t.calc.Spend(float64(200*l.roll.Len() + len(l.p))); err != nil {
			return err
		}
	}
	return nil
}

// steps returns the place of some damage in a lane. Only what is sure to kill can
// lie between steps, and it all has one place.
func (t *track) steps(l *lane, damage num.Rat) int {
	return int(min(damage.Div(t.step).Ceil().Float(), float64(t.cells-l.from)))
}

// enter returns an error if the fight cannot go on from a lane.
func (t *track) enter(l *lane) error {
	if l.err != nil || l.first+len(l.p) > 1 {
		return l.err
	}
	return l.harmless(t.lifeAt(l.from))
}

func (t *track) canMiss() bool {
	return slices.ContainsFunc(t.lanes, func(l *lane) bool { return l.err == nil && l.first == 0 })
}

func (t *track) bands() []*band {
	bands := make([]*band, len(t.lanes))
	for i, l := range t.lanes {
		bands[i] = l.band
	}
	return bands
}

// cost estimates the nanoseconds of run.
func (t *track) cost() float64 {
	var hits, spread, size float64
	for _, l := range t.lanes {
		if l.err != nil || !(l.roll.Mean().Float() > 0) {
			continue
		}
		mean, sd := l.roll.Mean().Float()/t.step.Float(), l.roll.SD().Float()/t.step.Float()
		n := float64(l.to-l.from) / mean
		hits, spread = hits+n, spread+n*sd*sd
		size = max(size, min(l.roll.Hull().Interval().Hi/t.step.Float(), float64(t.cells)))
	}
	window := int(min(float64(t.cells), 20*math.Sqrt(spread)+size))
	return (hits + 5) * (kernel.ConvolveCost(window, int(size)+1) + 4*float64(window))
}

func (t *track) layOut(l *lane) {
	l.excess, l.rel = whole(0), 4*num.Ulp
	lethal, rough := t.lifeAt(l.from), l.roll.Tier() != dist.Exact
	for v, w := range l.roll.Cells() {
		x, exact := v.Rat()
		if !exact {
			l.endless = l.endless || v.Interval().Hi >= lethal.Float()
			l.abs += 2 * w.Float()
			l.excess = l.excess.Widen(2 * w.Float() * v.Interval().Norm())
			continue
		}
		at := t.steps(l, x)
		if past := x.Sub(t.step.Mul(num.Int(int64(at)))); past.Sign() != 0 {
			l.excess = l.excess.Add(num.Scaled(w.Figure().Parts()).Mul(num.Exactly(past)))
		}
		if l.p == nil {
			l.first = at
		}
		if more := at - l.first + 1 - len(l.p); more > 0 {
			l.p = append(l.p, make([]float64, more)...)
		} else {
			l.rel += num.Ulp / 2
		}
		l.p[at-l.first] += w.Float()
		if !rough {
			continue
		}
		if chance := w.Figure(); chance.Loose() < 1e-8 {
			l.rel = max(l.rel, chance.Loose()+4*num.Ulp)
		} else {
			l.abs += 2 * chance.Err()
		}
	}
}

// A stride is the state of a track between two hits.
type stride struct {
	now, next []float64 // by cell, with room for the dead
	lo, hi    int       // the cells that hold anything now
	rel       float64   // of each of them
	lost      float64   // bounds the chance that is not in them and not counted
}

func (t *track) run() (Kill, error) {
	longest := 0
	for _, l := range t.lanes {
		longest = max(longest, l.first+len(l.p))
	}
	s := &stride{now: make([]float64, t.cells+longest), next: make([]float64, t.cells+longest), hi: 1}
	s.now[0] = 1
	var counts []dist.Part
	overkill, spare := whole(0), num.Exactly(t.lifeAt(t.cells).Neg())
	hits, alive := int64(0), 1.0
	for alive >= t.calc.Cut() {
		excess, err := t.strike(s)
		if err != nil {
			return Kill{}, err
		}
		hits++
		dead, past, n := 0.0, 0.0, float64(max(s.hi-t.cells, 0))
		for i := t.cells; i < s.hi; i++ {
			dead, past, s.now[i] = dead+s.now[i], past+s.now[i]*float64(i-t.cells), 0
		}
		if rel := 1.01*s.rel + (n+2)*num.Ulp/2; dead > 0 {
			chance := num.Approx(dead, dead*rel)
			counts = append(counts, dist.Part{W: dist.Estimate(chance), Value: num.Whole(hits)})
			overkill = overkill.Add(num.Approx(past, past*rel).Mul(num.Exactly(t.step))).Add(chance.Mul(spare))
		}
		overkill, alive = overkill.Add(excess), s.trim(t.cells)
		t.calc.Report(min(float64(s.lo+s.hi)/float64(2*t.cells), 1))
	}
	o, fewest := outlookOf(t.bands(), t.life), t.extreme(-1)
	counts = append(counts,
		dist.Part{W: dist.Estimate(num.Approx(alive, 2*alive*s.rel)), Value: o.cell(hits+1, hits+1, t.life, true)},
		dist.Part{W: dist.Estimate(num.Approx(s.lost, s.lost)), Value: o.cell(int64(fewest.Float()), hits+1, t.life, true)})
	d, err := t.calc.Mix(counts)
	if err != nil {
		return Kill{}, err
	}
	if unseen := 2 * (alive + s.lost); unseen > 0 {
		overkill = overkill.Widen(unseen * o.top)
	}
	return Kill{Count{Dist: d, Mean: d.Mean(), SD: d.SD(), Min: fewest, Max: t.extreme(1)}, overkill}, nil
}

// strike deals one more hit, and returns the damage that the lanes lump away.
func (t *track) strike(s *stride) (excess num.Figure, err error) {
	excess = whole(0)
	lo, hi, rel, additions, longest := math.MaxInt, 0, 0.0, 0, 0
	for _, l := range t.lanes[t.laneAt(s.lo):] {
		from, to := max(l.from, s.lo), min(l.to, s.hi)
		if from >= s.hi {
			break
		}
		mass, held := 0.0, 0
		for _, p := range s.now[from:to] {
			if p > 0 {
				mass, held = mass+p, held+1
			}
		}
		if held == 0 {
			continue
		}
		if err := t.enter(l); err != nil {
			return excess, err
		}
		if err := t.calc.Spend(50 + 2*float64(to-from) + min(float64(held*len(l.p))/4, kernel.ConvolveCost(to-from, len(l.p)))); err != nil {
			return excess, markov.StillRunning(dist.Estimate(num.Approx(mass, 0)), err)
		}
		if held <= 16 {
			for i := from; i < to; i++ {
				if s.now[i] > 0 {
					kernel.AddScaled(s.next[i+l.first:], l.p, s.now[i])
				}
			}
			rel, additions = max(rel, l.rel), additions+held
		} else {
			r, err := kernel.Convolve(t.ctx, s.now[from:to], l.p)
			if err != nil {
				return excess, err
			}
			kernel.AddScaled(s.next[from+l.first+r.Start:], r.P, 1)
			rel, additions, s.lost = max(rel, l.rel+r.Rel), additions+1, s.lost+r.Abs
		}
		if !l.excess.IsExact() {
			excess = excess.Add(l.excess.Mul(num.Approx(mass, mass*(1.01*s.rel+float64(held)*num.Ulp))))
		}
		lo, hi, longest = min(lo, from+l.first), max(hi, to+l.first+len(l.p)-1), max(longest, l.first+len(l.p))
		s.lost += mass * l.abs
	}
	clear(s.now[s.lo:s.hi])
	s.now, s.next, s.lo, s.hi = s.next, s.now, lo, hi
	s.rel += rel + float64(min(additions, longest)+2)*num.Ulp/2
	return excess, nil
}

func (t *track) laneAt(cell int) int {
	return sort.Search(len(t.lanes), func(i int) bool { return t.lanes[i].to > cell })
}

// trim drops the faint ends of the living, and returns the chance of the rest.
func (s *stride) trim(cells int) (alive float64) {
	s.hi = min(s.hi, cells)
	for ; s.lo < s.hi && s.now[s.lo] < faint; s.lo++ {
		s.lost, s.now[s.lo] = s.lost+s.now[s.lo], 0
	}
	for ; s.lo < s.hi && s.now[s.hi-1] < faint; s.hi-- {
		s.lost, s.now[s.hi-1] = s.lost+s.now[s.hi-1], 0
	}
	for i := s.lo; i < s.hi; i++ {
		alive += s.now[i]
	}
	return alive
}

// extreme returns the most (sign 1) or the fewest (sign -1) hits that can be needed.
func (t *track) extreme(sign float64) num.Figure {
	hits := make([]float64, t.cells+1) // from each cell; the last is for the dead
	bump := math.MaxInt                // the first cell that needs fewer than the next
	for _, l := range slices.Backward(t.lanes) {
		top := l.first + len(l.p) - 1
		for i := l.to - 1; i >= l.from; i-- {
			after := func(damage int) float64 { return hits[min(i+damage, t.cells)] }
			switch {
			case l.err != nil || top == 0 || sign > 0 && l.first == 0:
				hits[i] = math.Inf(1)
			case sign < 0 && l.endless:
				hits[i] = 1
			case bump >= i+top && sign > 0:
				hits[i] = 1 + after(l.first)
			case bump >= i+top:
				hits[i] = 1 + after(top)
			default:
				best := after(top)
				for k, p := range l.p {
					if n := after(l.first + k); p > 0 && l.first+k > 0 && sign*n > sign*best {
						best = n
					}
				}
				hits[i] = 1 + best
			}
			if hits[i] < hits[i+1] {
				bump = i
			}
		}
	}
	if math.IsInf(hits[0], 0) {
		return num.Figure{}
	}
	return whole(int64(hits[0]))
}
