package analysis

import (
	"context"
	"math"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/markov/passage"
	"github.com/luck/luck/internal/num"
)

const (
	// longestLife is the size in bits past which the life left counts as
	// shrinking for ever.
	longestLife = 2048
	// mostPhases is how many bands can be crossed where life is too great to
	// count point by point.
	mostPhases = 128
)

var errTooVaried = fault.Limitf("the damage changes with the life left more often than the limit allows. "+
	"Round the part that reads life, as in floor(life * 1%%) or life // 1000; for a sure kill, deal max_life in place of life; or raise %s", fault.MaxStates)

// A band is a stretch of life over which the damage is the same.
type band struct {
	passage.Piece
	roll *dist.Dist
	err  error // in place of roll; it counts only if the band is reached
}

// band returns the band at some life, perhaps with its roll still to be worked out.
func (f *fight) band(life num.Rat) *band {
	if f.last == nil || !f.last.Holds(life) {
		s := f.damage.Piece(life)
		key := s.Key()
		if f.last = f.bands[key]; f.last == nil {
			f.last = &band{Piece: s}
			f.bands[key] = f.last
		}
	}
	return f.last
}

// evaluate works out a band's roll, once. It may be called for several bands at
// a time, and fails when the rolls grow too many to keep.
func (f *fight) evaluate(ctx context.Context, b *band, life num.Rat) error {
	if known := b.roll != nil || b.err != nil; known {
		return nil
	}
	if b.roll, b.err = f.damage.Roll(ctx, life); b.err != nil {
		return ctx.Err()
	}
	const cellsPerState = 12
	if f.rolls.Add(1) > 1 && f.cells.Add(int64(b.roll.Len())) > cellsPerState*int64(budget.From(f.ctx).Limits().States) {
		return errTooVaried
	}
	return nil
}

// reach returns the band at a life that the target can come to.
func (f *fight) reach(life num.Rat) (*band, error) {
	if life.Bits() > longestLife && !life.IsInt() {
		return nil, fault.Limitf("the target may never die: its life becomes an ever longer fraction; round the damage with ceil")
	}
	b := f.band(life)
	if b.roll == nil && len(f.bands) > budget.From(f.ctx).Limits().States/16 {
		return nil, errTooVaried
	}
	if err := f.evaluate(f.ctx, b, life); err != nil {
		return nil, err
	}
	if b.err != nil {
		return nil, b.err
	}
	return b, b.harmless(life)
}

// harmless returns an error if the target, once in the band, may outlive any
// number of hits.
func (b *band) harmless(life num.Rat) error {
	v, single := b.roll.Only()
	x, exact := v.Rat()
	if !single || !exact {
		if sign, sure := b.roll.Mean().Sign(); b.Hi.Set || !sure || sign > 0 {
			return nil
		}
		return fault.Inputf("the target may never die: on average, a hit heals as much as it hurts or more")
	}
	switch {
	case x.Sign() > 0 || x.Sign() < 0 && b.Hi.Set:
		return nil
	case b.Lo.Set || b.Hi.Set:
		return fault.Inputf("the target may never die: at %s life, every hit deals %s", life.Decimal(), x.Decimal())
	}
	return fault.Inputf("the target never dies: every hit deals %s", x.Decimal())
}

func (b *band) heals() bool {
	least := b.roll.Min()
	return least.Missing() || least.Float() < 0
}

func (b *band) alwaysDeals(damage num.Rat) bool {
	sign, sure := b.roll.Min().Cmp(num.Exactly(damage))
	return sure && sign >= 0
}

// reachesDeath reports whether the band goes all the way down to no life.
func (b *band) reachesDeath() bool { return !b.Lo.Set || b.Lo.At.Sign() <= 0 }

// isLast reports whether the target stays in the band until it dies.
func (b *band) isLast() bool { return b.reachesDeath() && (!b.Hi.Set || !b.heals()) }

// A phase is the part of a band that lies between the target's life and 0.
type phase struct {
	*band
	from, to    num.Rat // life at its top and its bottom
	least, most float64 // bounds on one hit
}

func (p phase) width() num.Rat { return p.from.Sub(p.to) }

// sliver is far less than any damage that could matter against this life.
func (f *fight) sliver() num.Rat { return f.life.Div(num.Int(2).Pow(160)) }

// phases returns the phases from the target's life down to 0. It returns nil if
// they are many, or if in one of them a hit may heal, fail or have no top.
func (f *fight) phases() (phases []phase) {
	var inside []num.Rat
	for from, life := f.life, f.life; ; {
		p := phase{band: f.band(life), from: from}
		if len(phases) == mostPhases || len(phases) > 0 && p.Hi.Set && p.Hi.At.Cmp(from) < 0 {
			return nil
		}
		if !p.reachesDeath() {
			p.to = p.Lo.At
		}
		if phases, inside = append(phases, p), append(inside, life); p.reachesDeath() {
			break
		}
		if from, life = p.to, p.to; !p.Lo.Open {
			life = life.Sub(f.sliver())
		}
	}
	for i := range phases {
		p := &phases[i]
		if f.evaluate(f.ctx, p.band, inside[i]) != nil || p.err != nil || p.heals() {
			return nil
		}
		hull := p.roll.Hull().Interval()
		if mean, _ := ends(p.roll.Mean()); !hull.Finite() || !(mean > 0) {
			return nil
		}
		p.least, p.most = max(hull.Lo, 0), hull.Hi
	}
	return phases
}

// An outlook bounds the hits that are still to come, from any life.
type outlook struct {
	least float64 // of one hit
	top   float64 // the last hit, on average
	hits  float64 // on average; infinite if no bound is known
}

// outlookOf needs bands that hold every life that the target can come to.
func outlookOf(bands []*band, life num.Rat) outlook {
	o, weakest, endless := outlook{least: math.Inf(1)}, math.Inf(1), 0.0
	for _, b := range bands {
		if b.err != nil || b.heals() {
			bands = nil
			break
		}
		hull := b.roll.Hull().Interval()
		mean, _ := ends(b.roll.Mean())
		o.least, weakest = min(o.least, hull.Lo), min(weakest, mean)
		if hull.Finite() {
			o.top = max(o.top, hull.Hi)
		} else {
			endless = max(endless, hull.Norm())
		}
	}
	if bands == nil || !(weakest > 0) {
		return outlook{top: math.Inf(1), hits: math.Inf(1)}
	}
	// A cell's norm bounds the mean of every part of an endless tail, from its start.
	o.top += endless
	o.hits = (life.Float() + o.top) / weakest
	return o
}

func bandsOf(phases []phase) (bands []*band) {
	for _, p := range phases {
		bands = append(bands, p.band)
	}
	return bands
}

// cell stands for fights that were not followed, and end at hit from or later.
// They had all taken fewer than to hits when they were dropped.
func (o outlook) cell(from, to int64, life num.Rat, negligible bool) num.Value {
	// By Markov's inequality, e times the mean is outlasted with chance 1/e at most.
	s := num.Interval{Lo: float64(from), Hi: math.Inf(1), Scale: float64(to) + 3*o.hits, Degree: 1, Cut: negligible}
	if o.least > 0 {
		s.Hi = float64(to) + math.Ceil(life.Float()/o.least) + 1
	}
	return s.Value()
}
