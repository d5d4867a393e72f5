package schedule

import (
	"context"
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/luck/luck/internal/parallel"
)

// Bounds on a process's work, in words of score that are updated.
const (
	schedulingBudget   = 1e9
	mostSchedulingWork = 1e11
)

// A process finds the best starts for some buffs by backward induction over ticks.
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
	others []uint16 // for each tick, the set of other buffs that is active; may be nil
}

// onGrid returns the process of all buffs with ticks that are n times as long. Its
// cooldowns are rounded up, so its schedules can be played.
func (p *problem) onGrid(n int) *process {
	r := &process{ticks: (p.ticks + n - 1) / n, values: p.values, memory: p.memory}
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

// tieBits is the room in a score for the number of uses, and for the active ticks.
func (r *process) tieBits() uint { return uint(bits.Len(uint(r.ticks * len(r.timers)))) }

// width returns the number of words in a score.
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

// A score is a two's complement number, least word first, that orders schedules by
// their gain, then by fewer uses, then by fewer active ticks.
type score []uint64

func newScore(x *big.Int, width int) score {
	s, rest := make(score, width), new(big.Int).Set(x)
	low := new(big.Int).SetUint64(1<<64 - 1)
	for i := range s {
		s[i] = new(big.Int).And(rest, low).Uint64()
		rest.Rsh(rest, 64)
	}
	return s
}

func (s score) sum(a, b score) {
	var carry uint64
	for i := range s {
		s[i], carry = bits.Add64(a[i], b[i], carry)
	}
}

// advance sets a run of scores to what each state earns in a tick, plus the score of
// the next state.
func (s score) advance(later, rewards score, next []uint32, active []uint16, others uint16) {
	w := len(s) / len(next)
	if w == 1 {
		for i, to := range next {
			s[i] = later[to] + rewards[active[i]|others]
		}
		return
	}
	for i, to := range next {
		s[i*w:][:w].sum(later[int(to)*w:], rewards[int(active[i]|others)*w:])
	}
}

func (s score) below(t score) bool {
	i := len(s) - 1
	if s[i] != t[i] {
		return int64(s[i]) < int64(t[i])
	}
	for i > 0 && s[i] == t[i] {
		i--
	}
	return s[i] < t[i]
}

// A dial is where a buff's digit stands within the number of a state.
type dial struct {
	timer
	buff         int
	count, ready int // of digits
	stride       int
	decisions    int // the place of its first decision among those of a tick
}

// decision returns where, among a tick's, the decision for a state is recorded.
func (d *dial) decision(state int) int {
	above, digit := state/d.stride/d.count, state/d.stride%d.count
	return d.decisions + (above*(d.count-d.ready)+digit-d.ready)*d.stride + state%d.stride
}

// solve returns the best starts of the free buffs, and none for the others.
func (r *process) solve(ctx context.Context, progress func(float64)) (starts, error) {
	dials, next, active := r.states()
	perTick := 0
	for i := range dials {
		d := &dials[i]
		d.decisions, perTick = perTick, perTick+len(next)/d.count*(d.count-d.ready)
	}
	w, tie := r.width(), r.tieBits()
	var rewards score
	for set, value := range r.values {
		reward := new(big.Int).Lsh(value, 2*tie)
		rewards = append(rewards, newScore(reward.Sub(reward, big.NewInt(int64(bits.OnesCount(uint(set))))), w)...)
	}
	price, used := newScore(big.NewInt(-1<<tie), w), make(score, w)
	now, later := make(score, len(next)*w), make(score, len(next)*w)
	chosen := make([]uint64, (int64(perTick)*int64(r.ticks))/64+1)
	for at := r.ticks - 1; at >= 0; at-- {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		var others uint16
		if r.others != nil {
			others = r.others[at]
		}
		if err := inParts(ctx, len(next), func(from, to int) {
			now[from*w:to*w].advance(later, rewards, next[from:to], active[from:to], others)
		}); err != nil {
			return nil, err
		}
		// Settling one buff after another covers every set of them that could start now.
		bit := int64(at) * int64(perTick)
		for _, d := range dials {
			for fresh := 0; fresh < len(next); fresh += d.stride * d.count {
				for digit := d.ready; digit < d.count; digit++ {
					for state := fresh; state < fresh+d.stride; state, bit = state+1, bit+1 {
						used.sum(now[state*w:], price)
						if kept := now[(state+digit*d.stride)*w:][:w]; !used.below(kept) {
							copy(kept, used)
							chosen[bit/64] |= 1 << (bit % 64)
						}
					}
				}
			}
		}
		now, later = later, now
		progress(1 - float64(at)/float64(r.ticks))
	}
	s, state := make(starts, len(r.timers)), len(next)-1
	for at := range r.ticks {
		for _, d := range slices.Backward(dials) {
			digit := state / d.stride % d.count
			if bit := int64(at)*int64(perTick) + int64(d.decision(state)); digit >= d.ready && chosen[bit/64]>>(bit%64)&1 == 1 {
				s[d.buff], state = append(s[d.buff], at), state-digit*d.stride
			}
		}
		state = int(next[state])
	}
	return s, nil
}

// states returns the dials, and for each state the next one and the active buffs.
// The first buff is settled last, so it is the one that goes first on a tie.
func (r *process) states() (dials []dial, next []uint32, active []uint16) {
	next, active = []uint32{0}, []uint16{0}
	for _, buff := range slices.Backward(r.free) {
		d := dial{timer: r.timers[buff], buff: buff, stride: len(next)}
		d.count, d.ready = d.digits()
		wider, sets := make([]uint32, 0, d.stride*d.count), make([]uint16, 0, d.stride*d.count)
		for digit := range d.count {
			var own uint16
			if digit < d.duration {
				own = 1 << buff
			}
			for state := range d.stride {
				wider, sets = append(wider, next[state]+uint32(d.aged(digit)*d.stride)), append(sets, active[state]|own)
			}
		}
		dials, next, active = append(dials, d), wider, sets
	}
	return dials, next, active
}

// inParts covers 0 to n with calls of do, on all cores if n is large.
func inParts(ctx context.Context, n int, do func(from, to int)) error {
	const part = 1 << 15
	if n <= 2*part {
		do(0, n)
		return nil
	}
	return parallel.Each(ctx, (n+part-1)/part, nil, func(_ context.Context, i int) error {
		do(i*part, min((i+1)*part, n))
		return nil
	})
}
