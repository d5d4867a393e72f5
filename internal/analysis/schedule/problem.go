package schedule

import (
	"cmp"
	"math"
	"math/big"
	"slices"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
)

// A problem is an encounter in whole numbers.
type problem struct {
	tick     num.Rat // in seconds
	ticks    int
	timers   []timer
	extra    []num.Figure
	values   []*big.Int // extra, in units
	unit     num.Rat
	slack    float64 // how far a value may be from the truth, as a figure
	memory   float64 // bytes that a search may take
	progress func(float64)
}

// A timer is a buff in ticks. Its cooldown is 0 if it cannot be used twice.
type timer struct{ duration, cooldown int }

// period is the least time from one use to the next that wastes none of the buff.
func (t timer) period(ticks int) int {
	if t.cooldown == 0 {
		return ticks
	}
	return max(t.cooldown, t.duration)
}

func newProblem(e Encounter) (*problem, error) {
	p := &problem{tick: e.Seconds, extra: e.Extra, progress: e.Progress}
	p.memory = float64(cmp.Or(e.Memory, budget.DefaultMemory)) / 4
	if p.progress == nil {
		p.progress = func(float64) {}
	}
	buffs := slices.Clone(e.Buffs)
	for i := range buffs {
		buff := &buffs[i]
		if buff.Duration.Cmp(e.Seconds) >= 0 {
			*buff = Buff{Duration: e.Seconds}
		}
		if buff.Cooldown.Cmp(e.Seconds) >= 0 {
			buff.Cooldown = num.Rat{}
		}
		p.tick = p.tick.GCD(buff.Duration)
		if buff.Cooldown.Sign() > 0 {
			p.tick = p.tick.GCD(buff.Cooldown)
		}
	}
	if e.Seconds.Div(p.tick).Cmp(num.Int(mostTicks)) > 0 {
		return nil, fault.Limitf("the fight is past the limit of %d steps of %s s, the longest step that divides all the times; "+
			"round them, or shorten the fight", mostTicks, p.tick.Decimal())
	}
	inTicks := func(seconds num.Rat) int { n, _ := seconds.Div(p.tick).Int64(); return int(n) }
	p.ticks = inTicks(e.Seconds)
	uses := 0
	for _, buff := range buffs {
		t := timer{inTicks(buff.Duration), inTicks(buff.Cooldown)}
		p.timers, uses = append(p.timers, t), uses+(p.ticks-1)/t.period(p.ticks)+1
	}
	if uses > mostActivations {
		return nil, fault.Limitf("%d uses of buffs are past the limit of %d; shorten the fight", uses, mostActivations)
	}
	p.measure()
	return p, nil
}

// measure finds a unit of which every extra is a whole number: exactly if they
// are exact, and else to 48 bits of the largest.
func (p *problem) measure() {
	amounts := make([]num.Rat, len(p.extra))
	exact := true
	for i, f := range p.extra {
		var ok bool
		amounts[i], ok = f.Rat()
		if !ok {
			value, _ := f.Big()
			r, _ := value.Rat(nil)
			amounts[i], exact, p.slack = num.FromBig(r), false, max(p.slack, f.Err())
		}
	}
	for _, x := range amounts {
		x = x.Abs()
		switch {
		case x.Sign() == 0:
		case exact && p.unit.Sign() != 0:
			p.unit = p.unit.GCD(x)
		case x.Cmp(p.unit) > 0:
			p.unit = x
		}
	}
	if p.unit.Sign() == 0 {
		p.unit = num.Int(1)
	} else if !exact {
		p.unit = p.unit.Div(num.Int(1 << 48))
		p.slack += max(p.unit.Float(), math.SmallestNonzeroFloat64)
	}
	for _, x := range amounts {
		p.values = append(p.values, x.Div(p.unit).Add(num.Frac(1, 2)).Floor().Big().Num())
	}
}

func (p *problem) together() starts {
	s := make(starts, len(p.timers))
	for i, t := range p.timers {
		for at := 0; at < p.ticks; at += t.period(p.ticks) {
			s[i] = append(s[i], at)
		}
	}
	return s
}

func (p *problem) inTurn() starts {
	s, ready := make(starts, len(p.timers)), make([]int, len(p.timers))
	for now := 0; ; {
		next := 0
		for i := range ready {
			if cmp.Or(ready[i]-ready[next], p.values[1<<next].Cmp(p.values[1<<i])) < 0 {
				next = i
			}
		}
		now = max(now, ready[next])
		if now >= p.ticks {
			return s
		}
		s[next], ready[next] = append(s[next], now), now+p.timers[next].period(p.ticks)
		now += p.timers[next].duration
	}
}

// end returns the tick at which the k-th use of a buff ends.
func (p *problem) end(s starts, buff, k int) int {
	end := min(s[buff][k]+p.timers[buff].duration, p.ticks)
	if k+1 < len(s[buff]) {
		return min(end, s[buff][k+1])
	}
	return end
}

// active returns the set of buffs that is active in each tick.
func (p *problem) active(s starts) []uint16 {
	sets := make([]uint16, p.ticks)
	for buff := range s {
		for k, start := range s[buff] {
			for at, end := start, p.end(s, buff, k); at < end; at++ {
				sets[at] |= 1 << buff
			}
		}
	}
	return sets
}

// uptimes returns for how many ticks each set of buffs is the active one.
func (p *problem) uptimes(s starts) []int64 {
	ticks := make([]int64, len(p.values))
	for _, set := range p.active(s) {
		ticks[set]++
	}
	return ticks
}

// value returns a schedule's gain, in units times ticks.
func (p *problem) value(s starts) *big.Int {
	total := new(big.Int)
	for set, ticks := range p.uptimes(s) {
		if ticks > 0 {
			total.Add(total, new(big.Int).Mul(p.values[set], big.NewInt(ticks)))
		}
	}
	return total
}

func (p *problem) timeline(s starts) Timeline {
	seconds := func(ticks int) num.Rat { return p.tick.Mul(num.Int(int64(ticks))) }
	out := Timeline{Gain: num.Exactly(num.Rat{})}
	for buff := range s {
		for k, start := range s[buff] {
			out.Uses = append(out.Uses, Activation{buff, seconds(start), seconds(p.end(s, buff, k))})
		}
	}
	slices.SortStableFunc(out.Uses, func(x, y Activation) int { return x.Start.Cmp(y.Start) })
	for set, ticks := range p.uptimes(s) {
		if ticks > 0 {
			out.Sets, out.Gain = append(out.Sets, set), out.Gain.Add(p.extra[set].Mul(num.Exactly(seconds(int(ticks)))))
		}
	}
	return out
}
