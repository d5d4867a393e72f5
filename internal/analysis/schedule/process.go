package schedule

import (
	"context"
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/luck/luck/internal/markov"
)

// Bounds on a process's work, in words of totals that are updated.
const (
	schedulingBudget   = 1e9
	mostSchedulingWork = 1e11
)

// A process is the choice of starts for some buffs, as a decision process over ticks.
//
// A state holds one digit for each buff: the ticks since its last use, up to the
// age past which nothing changes. A buff with a single use has one more digit,
// for not yet used. So the highest digit is always the one that a fight starts on.
type process struct {
	ticks  int
	timers []timer
	values []*big.Int
	memory float64
	free   []int    // the buffs that are to be placed
	others []uint16 // for each tick, the set of other buffs that is active
}

// onGrid returns the process of all buffs with ticks that are n times as long. Its
// cooldowns are rounded up, so its schedules can be played.
func (p *problem) onGrid(n int) *process {
	r := &process{ticks: (p.ticks + n - 1) / n, values: p.values, memory: p.memory}
	r.others = make([]uint16, r.ticks)
	for i, t := range p.timers {
		r.timers = append(r.timers, timer{max((t.duration+n/2)/n, 1), (t.cooldown + n - 1) / n})
		r.free = append(r.free, i)
	}
	return r
}

// digits returns how many digits a timer has, and the least at which it can be used.
func (t timer) digits() (count, ready int) {
	if t.cooldown == 0 {
		return t.duration + 2, t.duration + 1
	}
	return max(t.duration, t.cooldown) + 1, t.cooldown
}

// aged returns a digit one tick later.
func (t timer) aged(digit int) int {
	if digit >= max(t.duration, t.cooldown) {
		return digit
	}
	return digit + 1
}

// tieBits is the room in a total for the number of uses, and for the active ticks.
func (r *process) tieBits() uint { return uint(bits.Len(uint(r.ticks * len(r.timers)))) }

// width bounds the number of words in a total.
func (r *process) width() int {
	largest := slices.MaxFunc(r.values, (*big.Int).CmpAbs)
	return (largest.BitLen()+bits.Len(uint(r.ticks))+2*int(r.tieBits())+2)/64 + 1
}

func (r *process) affordable(budget float64) bool {
	states, choosing := 1.0, 0.0
	for _, i := range r.free {
		count, ready := r.timers[i].digits()
		states, choosing = states*float64(count), choosing+float64(count-ready)/float64(count)
	}
	words, ticks := states*float64(r.width()), float64(r.ticks)
	bytes := 16*words + 12*states + states*choosing*ticks/8
	return states < math.MaxInt32 && bytes <= r.memory && words*(1+choosing)*ticks <= budget
}

// solve returns the best starts of the free buffs, and none for the others.
func (r *process) solve(ctx context.Context, progress func(float64)) (starts, error) {
	horizon, steps := r.model()
	policy, err := horizon.Solve(ctx, steps.Values(horizon), progress)
	if err != nil {
		return nil, err
	}
	s, state := make(starts, len(r.timers)), horizon.States-1
	for at := range r.ticks {
		state = policy.Act(at, state, func(i int) { s[r.free[i]] = append(s[r.free[i]], at) })
		state = int(steps.Next[state])
	}
	return s, nil
}

// model returns the process with one action for each free buff. Its rewards order
// schedules by their gain, then by fewer uses, then by fewer active ticks.
func (r *process) model() (markov.Horizon, markov.Deterministic) {
	actions := make([]markov.Action, len(r.free))
	next, active := []uint32{0}, []uint16{0}
	for i, buff := range slices.Backward(r.free) {
		t, stride := r.timers[buff], len(next)
		count, ready := t.digits()
		actions[i] = markov.Action{Stride: stride, Radix: count, First: ready, Last: count - 1}
		wider, sets := make([]uint32, 0, stride*count), make([]uint16, 0, stride*count)
		for digit := range count {
			var own uint16
			if digit < t.duration {
				own = 1 << buff
			}
			for state := range stride {
				wider, sets = append(wider, next[state]+uint32(t.aged(digit)*stride)), append(sets, active[state]|own)
			}
		}
		next, active = wider, sets
	}
	tie := r.tieBits()
	steps := markov.Deterministic{Next: next, ByState: active, ByStep: r.others, ActionReward: big.NewInt(-1 << tie)}
	for set, value := range r.values {
		reward := new(big.Int).Lsh(value, 2*tie)
		steps.Rewards = append(steps.Rewards, reward.Sub(reward, big.NewInt(int64(bits.OnesCount(uint(set))))))
	}
	return markov.Horizon{States: len(next), Steps: r.ticks, Actions: actions}, steps
}
