package passage

import (
	"errors"
	"math"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/markov"
	"github.com/luck/luck/internal/num"
)

var errTooWide = fault.Limitf("damage that changes with the life left, over ranges this wide, is past the limit: "+
	"it may change at %d values of life at most, as in life // 1e11, and must hurt at each, never heal and have a top. "+
	"For a sure kill, deal max_life in place of life", mostPhases)

// A forward pass follows the distribution of the damage dealt, hit by hit. It suits
// rolls that fit no lattice: those that heal, or leave fractions or scattered totals.
type forward struct {
	*problem
	calc    *dist.Calc
	roll    *dist.Dist // nil if it depends on the life left
	hits    int64
	running dist.Part   // the totals that leave the target alive
	counts  []dist.Part // of hits, for the fights that are over
	totals  []dist.Part // of damage, for the same
	dropped []dropped
	endless bool // the pass stops at the cut, as the fight may not
}

// dropped is fights that are not followed from some hit on, as a rule because a
// range of totals lay across a limit.
type dropped struct {
	totals dist.Part
	hit    int64
}

// hitByHit follows damage that changes with the life left.
func (p *problem) hitByHit() Result {
	f := &forward{problem: p, calc: p.scratch()}
	err := fault.Try(func() { f.run(func() bool { return true }) })
	if errors.Is(err, fault.ErrLimit) && f.endless && !errors.Is(err, errTooVaried) && !errors.Is(err, errTooWide) {
		err = markov.StillRunning(f.running.W, err)
	}
	fault.Check(err)
	return f.finish()
}

// hitByHitExactly is hitByHit, but gives up rather than round.
func (p *problem) hitByHitExactly() Result {
	f, done := &forward{problem: p, calc: p.scratch()}, false
	err := fault.Try(func() {
		done = f.run(func() bool {
			return f.running.W.Exact() && f.running.Whole().Tier() == dist.Exact && f.calc.Work() <= dist.DefaultExactWork
		})
	})
	if !errors.Is(err, fault.ErrLimit) {
		fault.Check(err)
	}
	if !done {
		return Result{}
	}
	return f.finish()
}

// byFewFaces suits a roll whose few faces lie far apart.
func (f *fixed) byFewFaces() Result {
	pass, done := f.forward(floatWork / 4)
	if !done {
		return Result{}
	}
	b := f.tailBound()
	b.least = 0 // the most hits are known, and may lie far past the scale
	return Result{Hits: pass.count(func(dropped) tailBound { return b })}
}

// withHealing counts draws that can be negative.
func (f *fixed) withHealing() *dist.Dist {
	switch sign, sure := f.roll.Mean().Sign(); {
	case sign < 0 && sure || f.roll.Max().Float() <= 0:
		fault.Check(fault.Inputf("the total may never reach %s: on average a roll takes away from it", f.life.Decimal()))
	case sign == 0 && sure:
		fault.Check(fault.Inputf("on average a roll adds nothing, so the wait for %s has no mean and may never end in practice", f.life.Decimal()))
	}
	pass, done := f.forward(f.calc.Account().Allowed() / 4)
	if !done {
		fault.Check(markov.TooLong(pass.running.W, fault.Limitf("this needs more than the limit of work; raise it with %s", fault.MaxWork)))
	}
	scale := chernoff(f.roll)
	return pass.count(func(d dropped) tailBound {
		return tailBound{scale: scale(max(f.life.Float()-d.totals.Whole().Hull().Interval().Lo, 0))}
	})
}

// forward runs a pass, which gives up after so much work.
func (f *fixed) forward(work float64) (pass *forward, done bool) {
	pass, start := &forward{problem: f.problem, calc: f.calc, roll: f.hit, endless: true}, f.calc.Work()
	return pass, pass.run(func() bool { return f.calc.Work()-start <= work })
}

// chernoff returns the scale of a tailBound for any life, by Chernoff's bound, which
// holds for a roll that can heal.
func chernoff(roll *dist.Dist) func(life float64) float64 {
	var lows, chances []float64
	least := math.Inf(1)
	for v, w := range roll.Cells() {
		low := v.Interval().Lo
		lows, chances = append(lows, low), append(chances, w.Float())
		if low > 0 {
			least = min(least, low)
		}
	}
	return func(life float64) float64 {
		best := math.Inf(1)
		for tilt := 64 / least; tilt*max(life, least) > 1e-3 && !math.IsInf(life, 0); tilt /= 4 {
			shrink := 0.0 // 1 less the mean of exp(-tilt*draw)
			for i, chance := range chances {
				shrink -= chance * math.Expm1(-tilt*lows[i])
			}
			if shrink > 1e-12 {
				best = min(best, (tilt*life+1)/-math.Log1p(-min(shrink, 0.999)))
			}
		}
		return 1.01*best + 1
	}
}

// run deals hits for as long as goOn allows, and reports whether it came to the end.
func (f *forward) run(goOn func() bool) bool {
	f.running = dist.Part{W: dist.Certain()}
	for !f.running.W.IsZero() && (!f.endless || f.running.W.Float() >= f.calc.Cut()) {
		if !goOn() {
			return false
		}
		f.hits++
		var dead, alive dist.Part
		struck := f.strike()
		if !struck.W.IsZero() {
			dead, alive = f.divide(struck, num.AtLeast, f.life)
		}
		f.running, f.counts = alive, append(f.counts, dist.Part{W: dead.W, Value: num.Whole(f.hits)})
		if f.roll == nil {
			f.totals = append(f.totals, dead)
		}
	}
	if !f.running.W.IsZero() {
		f.dropped = append(f.dropped, dropped{f.running, f.hits + 1})
	}
	return true
}

// strike returns the totals after one more hit.
func (f *forward) strike() dist.Part {
	if f.roll != nil {
		return dist.Part{W: f.running.W, Dist: fault.Must(f.calc.Sum(f.running.Whole(), f.roll))}
	}
	var struck []dist.Part
	f.byRegime(f.running, func(part dist.Part, r *regime) {
		if r.roll.Tier() == dist.Bracketed || part.Whole().Tier() == dist.Bracketed {
			fault.Check(errTooWide)
		}
		f.endless = f.endless || !(r.roll.Min().Float() > 0)
		struck = append(struck, dist.Part{W: part.W, Dist: fault.Must(f.calc.Sum(part.Whole(), r.roll))})
		fault.Check(f.calc.Spend(40_000))
	})
	if len(struck) == 0 {
		return dist.Part{}
	}
	return fault.Must(f.calc.Merge(struck))
}

// divide splits totals by "total op x". What is undecided is dropped.
func (f *forward) divide(part dist.Part, op num.Op, x num.Rat) (yes, no dist.Part) {
	sides := fault.Must(f.calc.Divide(part.Whole(), op, num.Num(x)))
	for i := range sides {
		sides[i].W = f.calc.Afford(sides[i].W.Mul(part.W))
	}
	if !sides[2].W.IsZero() {
		f.dropped = append(f.dropped, dropped{sides[2], f.hits})
	}
	return sides[1], sides[0]
}

// byRegime calls each with the totals that leave the target in each regime.
func (f *forward) byRegime(rest dist.Part, each func(dist.Part, *regime)) {
	for !rest.W.IsZero() {
		totals := rest.Whole()
		least, exact := totals.Min().Rat()
		if !exact {
			least = num.FromFloat(totals.Hull().Interval().Lo)
		}
		r, inside := f.reach(f.life.Sub(least)), rest
		switch {
		case !r.Lo.Set:
			rest = dist.Part{}
		case r.Single() && least.Sign() != 0:
			f.byValue(rest, each)
			return
		case r.Lo.Open:
			inside, rest = f.divide(rest, num.Less, f.life.Sub(r.Lo.At))
		default:
			inside, rest = f.divide(rest, num.AtMost, f.life.Sub(r.Lo.At))
		}
		if !inside.W.IsZero() {
			each(inside, r)
		}
	}
}

func (f *forward) byValue(rest dist.Part, each func(dist.Part, *regime)) {
	totals := rest.Whole()
	for v, w := range totals.Cells() {
		total, exact := v.Rat()
		if !exact || totals.Len() > f.states()/16 {
			fault.Check(errTooVaried)
		}
		each(dist.Part{W: w.Mul(rest.W), Value: v}, f.reach(f.life.Sub(total)))
	}
}

// negligible reports whether some dropped fights count as a cut tail.
func (f *forward) negligible(d dropped) bool { return f.roll != nil || d.totals.W.Float() < 1e-18 }

// count adds up the fights, given a bound for each that was dropped.
func (f *forward) count(bound func(dropped) tailBound) *dist.Dist {
	for _, d := range f.dropped {
		f.counts = append(f.counts, dist.Part{W: d.totals.W, Value: bound(d).cell(d.hit, d.hit, f.life, f.negligible(d))})
	}
	return fault.Must(f.calc.Mix(f.counts))
}

// finish is count with the overshoot, for damage that changes.
func (f *forward) finish() Result {
	var regimes []*regime
	if len(f.dropped) > 0 {
		regimes = regimesOf(f.phases())
		var l *lattice
		if regimes == nil && fault.Try(func() { l = f.lattice() }) == nil && l != nil {
			regimes = l.regimes()
		}
	}
	b := tailBoundOf(regimes, f.life)
	for _, d := range f.dropped {
		total := num.Interval{Lo: f.life.Float(), Hi: math.Nextafter(f.life.Float()+b.top, math.Inf(1)), Cut: f.negligible(d)}
		f.totals = append(f.totals, dist.Part{W: d.totals.W, Value: total.Value()})
	}
	return Result{f.count(func(dropped) tailBound { return b }), fault.Must(f.calc.Mix(f.totals)).Mean().Sub(num.Exactly(f.life))}
}
