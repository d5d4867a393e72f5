package markov

import (
	"context"
	"math/big"
	"math/bits"
	"slices"

	"github.com/luck/luck/internal/parallel"
)

// A Horizon is a decision process that runs for a fixed number of steps. In each
// step a player is offered the actions in order, and takes any that apply; they
// take no time. Then the step passes, as [Values] has it.
type Horizon struct {
	States, Steps int
	Actions       []Action
}

// An Action changes one digit of a state's number, state / Stride % Radix. It
// applies where that lies from First to Last, and makes it To, which lies outside
// them. For states with no structure, the whole number is the digit.
type Action struct {
	Stride, Radix   int
	First, Last, To int
}

// choices returns in how many states a applies.
func (a Action) choices(states int) int { return states / a.Radix * (a.Last - a.First + 1) }

// Values holds the best total from each state to the end. It starts at the end,
// and knows how a step passes: what that earns, and where it leads.
type Values interface {
	// StepBack makes them the totals for letting the given step pass.
	StepBack(ctx context.Context, step int) error
	// Improve offers an action in each state where it applies, ascending, and tells
	// choices whether it is taken there.
	Improve(a Action, choices *Choices)
}

// Choices records one bit for each offer of an action.
type Choices struct {
	taken []uint64
	next  int64
}

// Add records the next choice.
func (c *Choices) Add(taken bool) {
	if taken {
		c.taken[c.next>>6] |= 1 << (c.next & 63)
	}
	c.next++
}

// A HorizonPolicy is best play in every state at every step.
type HorizonPolicy struct {
	Horizon
	choices Choices // last step first, and within it the last action first
}

// Solve finds best play by backward induction (Puterman, Markov Decision
// Processes, section 4.5), and leaves in v the totals from the first step. The
// policy takes a bit for each step, action and state in which that applies.
func (h Horizon) Solve(ctx context.Context, v Values, progress func(done float64)) (*HorizonPolicy, error) {
	var perStep int64
	for _, a := range h.Actions {
		perStep += int64(a.choices(h.States))
	}
	p := &HorizonPolicy{h, Choices{taken: make([]uint64, perStep*int64(h.Steps)/64+1)}}
	for step := h.Steps - 1; step >= 0; step-- {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if err := v.StepBack(ctx, step); err != nil {
			return nil, err
		}
		for _, a := range slices.Backward(h.Actions) {
			v.Improve(a, &p.choices)
		}
		progress(1 - float64(step)/float64(h.Steps))
	}
	return p, nil
}

// Act plays one step's actions from a state. It calls take with the index of each
// that is taken, and returns the state from which the step then passes.
func (p *HorizonPolicy) Act(step, state int, take func(action int)) int {
	start := p.choices.next / int64(p.Steps) * int64(p.Steps-step)
	for i, a := range p.Actions {
		start -= int64(a.choices(p.States))
		above, digit := state/a.Stride/a.Radix, state/a.Stride%a.Radix
		bit := start + int64((above*(a.Last-a.First+1)+digit-a.First)*a.Stride+state%a.Stride)
		if a.First <= digit && digit <= a.Last && p.choices.taken[bit>>6]>>(bit&63)&1 == 1 {
			take(i)
			state += (a.To - digit) * a.Stride
		}
	}
	return state
}

// Deterministic is how steps pass where nothing is left to chance.
type Deterministic struct {
	Next []uint32 // by state
	// A step earns Rewards[ByState[state] + ByStep[step]].
	Rewards         []*big.Int
	ByState, ByStep []uint16
	ActionReward    *big.Int
}

// Values returns exact totals for h. On a tie they take the action.
func (d Deterministic) Values(h Horizon) Values {
	most := new(big.Int).Mul(d.ActionReward, big.NewInt(int64(len(h.Actions))))
	most.Abs(most).Add(most, new(big.Int).Abs(slices.MaxFunc(d.Rewards, (*big.Int).CmpAbs)))
	w := most.Mul(most, big.NewInt(int64(h.Steps))).BitLen()/64 + 1
	return &integerValues{
		Deterministic: d, width: w, rewards: newIntegers(w, d.Rewards...), action: newIntegers(w, d.ActionReward),
		now: make(integers, h.States*w), later: make(integers, h.States*w), acting: make(integers, w),
	}
}

type integerValues struct {
	Deterministic
	width                       int // of every number, in words
	rewards, action, now, later integers
	acting                      integers // scratch
}

func (v *integerValues) StepBack(ctx context.Context, step int) error {
	const part = 1 << 15 // states that repay handing them to another core
	v.now, v.later = v.later, v.now
	states, rewards := len(v.Next), v.rewards[int(v.ByStep[step])*v.width:]
	if states <= 2*part {
		v.pass(0, states, rewards)
		return nil
	}
	return parallel.Each(ctx, (states+part-1)/part, nil, func(_ context.Context, i int) error {
		v.pass(i*part, min((i+1)*part, states), rewards)
		return nil
	})
}

func (v *integerValues) pass(from, to int, rewards integers) {
	w, later := v.width, v.later
	now, next, class := v.now[from*w:to*w], v.Next[from:to], v.ByState[from:to]
	if w == 1 {
		for i, state := range next {
			now[i] = later[state] + rewards[class[i]]
		}
		return
	}
	for i, state := range next {
		now[i*w:][:w].sum(later[int(state)*w:], rewards[int(class[i])*w:])
	}
}

func (v *integerValues) Improve(a Action, choices *Choices) {
	w, now, reward := v.width, v.now, v.action
	acting, run := v.acting, a.Stride*w
	for base := 0; base < len(now); base += run * a.Radix {
		after := now[base+a.To*run:][:run]
		before := now[base+a.First*run : base+(a.Last+1)*run]
		for i, k := 0, 0; i < len(before); i, k = i+w, k+w {
			if k == run { // the next digit leads to the same states
				k = 0
			}
			acting.sum(after[k:], reward)
			taken := !acting.below(before[i:])
			if taken && w == 1 {
				before[i] = acting[0]
			} else if taken {
				copy(before[i:], acting)
			}
			choices.Add(taken)
		}
	}
}

// integers holds two's complement numbers of one width, least word first.
type integers []uint64

func newIntegers(width int, xs ...*big.Int) (s integers) {
	low := new(big.Int).SetUint64(1<<64 - 1)
	for _, x := range xs {
		rest := new(big.Int).Set(x)
		for range width {
			s = append(s, new(big.Int).And(rest, low).Uint64())
			rest.Rsh(rest, 64)
		}
	}
	return s
}

// sum sets the one number s to the sum of the first of a and of b.
func (s integers) sum(a, b integers) {
	var carry uint64
	for i := range s {
		s[i], carry = bits.Add64(a[i], b[i], carry)
	}
}

// below compares the one number s with the first of t.
func (s integers) below(t integers) bool {
	i := len(s) - 1
	if s[i] != t[i] {
		return int64(s[i]) < int64(t[i])
	}
	for i > 0 && s[i] == t[i] {
		i--
	}
	return s[i] < t[i]
}
