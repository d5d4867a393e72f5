package passage

import (
	"math"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
)

const (
	// longestLife is the size in bits past which the life left counts as
	// shrinking for ever.
	longestLife = 2048
	// mostPhases is how many regimes can be crossed where life is too great to
	// count point by point.
	mostPhases = 128
)

var errTooVaried = fault.Limitf("the damage changes with the life left more often than the limit allows. "+
	"Round the part that reads life, as in floor(life * 1%%) or life // 1000; for a sure kill, deal max_life in place of life; or raise %s", fault.MaxStates)

// A regime is a piece of life, and the damage over it.
type regime struct {
	num.Piece
	roll *dist.Dist
	err  error // in place of roll; it counts only if the regime is reached
}

// regimeAt returns the regime at some life, perhaps with its roll still to be worked out.
func (p *problem) regimeAt(life num.Rat) *regime {
	if p.last == nil || !p.last.Holds(life) {
		piece := p.damage.Piece(life)
		key := piece.Key()
		p.last = p.regimes[key]
		if p.last == nil {
			p.last = &regime{Piece: piece}
			p.regimes[key] = p.last
		}
	}
	return p.last
}

// evaluate works out a regime's roll, once. It may be called for several regimes at
// a time, and fails when the rolls grow too many to keep.
func (p *problem) evaluate(r *regime, life num.Rat) error {
	known := r.roll != nil || r.err != nil
	if known {
		return nil
	}
	r.roll, r.err = p.damage.Roll(p.ctx, life)
	if r.err == nil && r.roll.Kind() != num.Number {
		r.roll, r.err = numeric(p.scratch(), r.roll)
	}
	if r.err != nil {
		return p.ctx.Err()
	}
	const cellsPerState = 12
	if p.rolls.Add(1) > 1 && p.cells.Add(int64(r.roll.Len())) > cellsPerState*int64(p.states()) {
		return errTooVaried
	}
	return nil
}

// reach returns the regime at a life that the target can come to.
func (p *problem) reach(life num.Rat) *regime {
	if life.Bits() > longestLife && !life.IsInt() {
		fault.Check(fault.Limitf("the target may never die: its life becomes an ever longer fraction; round the damage with ceil"))
	}
	r := p.regimeAt(life)
	if r.roll == nil && len(p.regimes) > p.states()/16 {
		fault.Check(errTooVaried)
	}
	fault.Check(p.evaluate(r, life))
	fault.Check(r.err)
	fault.Check(r.harmless(life))
	return r
}

// harmless returns an error if the target, once in the regime, may outlive any
// number of hits.
func (r *regime) harmless(life num.Rat) error {
	x, sure := constant(r.roll)
	switch {
	case !sure:
		if sign, sure := r.roll.Mean().Sign(); r.Hi.Set || !sure || sign > 0 {
			return nil
		}
		return fault.Inputf("the target may never die: on average, a hit heals as much as it hurts or more")
	case x.Sign() > 0 || x.Sign() < 0 && r.Hi.Set:
		return nil
	case r.Lo.Set || r.Hi.Set:
		return fault.Inputf("the target may never die: at %s life, every hit deals %s", life.Decimal(), x.Decimal())
	}
	return fault.Inputf("the target never dies: every hit deals %s", x.Decimal())
}

func (r *regime) heals() bool {
	least := r.roll.Min()
	return least.Missing() || least.Float() < 0
}

func (r *regime) alwaysDeals(damage num.Rat) bool {
	sign, sure := r.roll.Min().Cmp(num.Exactly(damage))
	return sure && sign >= 0
}

// reachesDeath reports whether the regime goes all the way down to no life.
func (r *regime) reachesDeath() bool { return !r.Lo.Set || r.Lo.At.Sign() <= 0 }

// isLast reports whether the target stays in the regime until it dies.
func (r *regime) isLast() bool { return r.reachesDeath() && (!r.Hi.Set || !r.heals()) }

// hitsWithin returns how many hits of one size take a life out of the regime, or to 0.
func (r *regime) hitsWithin(life, damage num.Rat) num.Rat {
	if r.reachesDeath() {
		return life.Div(damage).Ceil()
	}
	return r.Lo.Within(life, damage)
}

// capped returns a roll in which all that is sure to take a life deals enough instead.
func (p *problem) capped(roll *dist.Dist, life, enough num.Rat) *dist.Dist {
	sign, _ := roll.Max().Cmp(num.Exactly(life))
	if sign < 0 || sign == 0 && !roll.Max().Missing() && life.Equal(enough) {
		return roll
	}
	return fault.Must(p.calc.Map(roll, func(v num.Value) (num.Value, error) {
		if fault.Must(num.AtLeast.Apply(v, num.Num(life))).True() {
			return num.Num(enough), nil
		}
		return num.Min.Apply(v, num.Num(enough))
	}))
}

// A tailBound bounds the rest of a fight, from any life.
type tailBound struct {
	least float64 // of one hit
	top   float64 // the last hit, on average
	scale float64 // j times so many hits are outlasted with chance e^-j at most; infinite if unknown
}

// tailBoundOf needs regimes that hold every life that the target can come to.
func tailBoundOf(regimes []*regime, life num.Rat) tailBound {
	unknown := tailBound{top: math.Inf(1), scale: math.Inf(1)}
	b, weakest, endless := tailBound{least: math.Inf(1)}, math.Inf(1), 0.0
	for _, r := range regimes {
		if r.err != nil || r.heals() {
			return unknown
		}
		hull := r.roll.Hull().Interval()
		mean, _ := r.roll.Mean().Bounds()
		b.least, weakest = min(b.least, hull.Lo), min(weakest, mean)
		if hull.Finite() {
			b.top = max(b.top, hull.Hi)
		} else {
			endless = max(endless, hull.Norm())
		}
	}
	if regimes == nil || !(weakest > 0) {
		return unknown
	}
	// A cell's norm bounds the mean of every part of an endless tail, from its start.
	b.top += endless
	// By Markov's inequality, e times the mean is outlasted with chance 1/e at most.
	b.scale = 3 * (life.Float() + b.top) / weakest
	return b
}

// cell stands for fights that were not followed, and end at hit from or later.
// They had all taken fewer than to hits when they were dropped.
func (b tailBound) cell(from, to int64, life num.Rat, negligible bool) num.Value {
	s := num.Interval{Lo: float64(from), Hi: math.Inf(1), Scale: float64(to) + b.scale, Degree: 1, Cut: negligible}
	if b.least > 0 {
		s.Hi = float64(to) + math.Ceil(life.Float()/b.least) + 1
	}
	return s.Value()
}
