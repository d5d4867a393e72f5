// Package schedule finds when to use buffs in a fight of known length.
package schedule

import (
	"context"
	"math"
	"math/big"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
)

// The limits of [Plan].
const (
	MostBuffs       = 12
	mostTicks       = 1_000_000
	mostActivations = 10_000
)

// A Buff lasts for some seconds. Used again while it lasts, it starts afresh.
type Buff struct {
	Duration num.Rat
	Cooldown num.Rat // from activation; 0 if the buff is used once
}

// An Encounter asks when to use each buff.
type Encounter struct {
	Seconds num.Rat
	Buffs   []Buff
	// Extra is what each set of buffs adds in a second. Bit i of its index stands
	// for buff i, so the first is 0.
	Extra      []num.Figure
	Exhaustive bool  // search every schedule, however long that takes
	Memory     int64 // the limit in bytes; 0 for the default
	Progress   func(done float64)
}

// An Activation is one use of a buff, cut short by the next use or by the end.
type Activation struct {
	Buff       int
	Start, End num.Rat
}

// A Timeline is when buffs are used, and what that gains.
type Timeline struct {
	Uses []Activation // by start
	Sets []int        // the sets of buffs that are active at some time
	Gain num.Figure
}

// A Timing is the best schedule that was found, beside the obvious ones.
type Timing struct {
	Best     Timeline
	Together Timeline   // every buff at the start, and again as soon as it can be
	InTurn   Timeline   // never two at once: the one that has waited longest, then the strongest
	Alone    []Timeline // each buff with no other
	// Proved says that no schedule gains more than Best. If Extra is not exact, it
	// says that the greatest gain lies within the bound of Best's.
	Proved  bool
	Ceiling num.Figure // no schedule gains more; missing if Extra has no bound
}

// Plan finds the schedule that gains most. Of equals that it finds, it takes the
// one with the fewest uses, then the least active time, then the earliest starts.
//
// Time is cut into ticks that divide the fight and every duration and cooldown,
// which loses nothing. For one order of all starts and ends, the gain is linear in
// the starts, and every constraint holds the difference of two starts to a whole
// number of ticks; so each corner of that region, and thus a best schedule, is on ticks.
func Plan(ctx context.Context, e Encounter) (*Timing, error) {
	p, err := newProblem(e)
	if err != nil {
		return nil, err
	}
	together, inTurn := p.together(), p.inTurn()
	timing := &Timing{Together: p.timeline(together), InTurn: p.timeline(inTurn)}
	for i := range p.timers {
		alone := make(starts, len(p.timers))
		alone[i] = together[i]
		timing.Alone = append(timing.Alone, p.timeline(alone))
	}
	best, ceiling, err := p.search(ctx, e.Exhaustive, together, inTurn)
	if err != nil {
		return nil, err
	}
	timing.Best = p.timeline(best)
	found := p.value(best)
	if ceiling == nil {
		ceiling = found
	}
	if slack := p.slack * e.Seconds.Float(); !math.IsInf(slack, 0) {
		timing.Ceiling = num.Exactly(num.FromInts(ceiling, big.NewInt(1)).Mul(p.unit).Mul(p.tick)).Widen(slack)
		timing.Proved = found.Cmp(ceiling) >= 0
		if timing.Proved {
			timing.Best.Gain = timing.Best.Gain.Widen(2 * slack)
		}
	}
	return timing, nil
}

// search returns the best schedule that it can afford to find and, unless it has
// covered them all, a value that none passes.
func (p *problem) search(ctx context.Context, exhaustive bool, initial ...starts) (best starts, ceiling *big.Int, err error) {
	whole := p.onGrid(1)
	if !whole.affordable(schedulingBudget) {
		ceiling, err = p.ceiling(ctx)
		if err != nil {
			return nil, nil, err
		}
		best, err = p.localSearch(ctx, ceiling, initial...)
		if err != nil || !exhaustive || p.value(best).Cmp(ceiling) >= 0 {
			return best, ceiling, err
		}
	}
	if !whole.affordable(mostSchedulingWork) {
		return nil, nil, fault.Limitf("in steps of %s s, the schedules are past the limit of %s or of %s; "+
			"round the times to a longer common step, or plan fewer buffs", p.tick.Decimal(), fault.Option("exhaustive"), fault.MaxMemory)
	}
	best, err = whole.solve(ctx, p.progress)
	return best, nil, err
}

// starts holds, for each buff, the ticks at which it is used, ascending.
type starts [][]int
