package eval_test

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/luck/luck/internal/syntax"
)

// A worth weighs the two subjects of a chain into one reward.
type worth [2]*big.Rat

func firstSubject() worth  { return worth{big.NewRat(1, 1), new(big.Rat)} }
func secondSubject() worth { return worth{new(big.Rat), big.NewRat(1, 1)} }

func (w worth) of(moves []move) *big.Rat {
	return plus(
		total(moves, func(m move) (_, _ *big.Rat) { return w[0], m.gain[0] }),
		total(moves, func(m move) (_, _ *big.Rat) { return w[1], m.gain[1] }))
}

// passes returns the passes of forever that a visit to a state counts for.
func (c *chain) passes(state int) *big.Rat { return truthResult(c.nodes[state].pass).n }

// longRun returns each state's reward a pass (the Cesàro limit), and its bias: how
// much more it gains on the way than that rate accounts for.
func (c *chain) longRun(play policy, reward func(state int) *big.Rat) (rate, bias values) {
	rate, bias = make(values, len(c.nodes)), make(values, len(c.nodes))
	for _, part := range c.parts(play) {
		if !c.solve(part, play, rate, func(int) *big.Rat { return new(big.Rat) }) {
			// In a closed class, the rate is what a round trip gains, over its length.
			home, away := part[0], part[1:]
			trip := func(f func(int) *big.Rat) *big.Rat {
				bias[home] = new(big.Rat)
				c.solve(away, play, bias, f)
				return plus(f(home), bias.after(c.moves(home, play)))
			}
			length := trip(c.passes)
			if length.Sign() == 0 {
				panic(noVerdict("a pass that may not end"))
			}
			shared := over(trip(reward), length)
			for _, state := range part {
				rate[state] = shared
			}
			part = away
		}
		c.solve(part, play, bias, func(state int) *big.Rat { return minus(reward(state), times(rate[state], c.passes(state))) })
	}
	return rate, bias
}

func (c *chain) rewards(play policy, w worth) func(int) *big.Rat {
	return func(state int) *big.Rat { return w.of(c.moves(state, play)) }
}

// rate returns the rate from the start, among the plays that no given rules out.
func (c *chain) rate(play policy, w worth) *big.Rat {
	rate, _ := c.longRun(play, c.rewards(play, w))
	mass, _ := c.longRun(play, c.passes)
	if mass[0].Sign() == 0 {
		panic(noVerdict("impossible given"))
	}
	return over(rate[0], mass[0])
}

// playForRate makes play the best for a rate, by Howard's policy iteration for
// chains with several classes (Puterman, Markov Decision Processes, 9.2).
func (c *chain) playForRate(play policy, w worth) {
	states := slices.Concat(c.parts(nil)...)
	for {
		rate, bias := c.longRun(play, c.rewards(play, w))
		byRate := func(a, b []move) int { return rate.after(a).Cmp(rate.after(b)) }
		byBias := func(a, b []move) int {
			return cmp.Or(byRate(a, b), plus(w.of(a), bias.after(a)).Cmp(plus(w.of(b), bias.after(b))))
		}
		if !c.improve(states, play, byRate) && !c.improve(states, play, byBias) {
			return
		}
	}
}

// bestRate returns the greatest rate of the first subject, or with a sign of -1 the least.
func (c *chain) bestRate(sign int, seen kinds) *big.Rat {
	play := make(policy, len(c.nodes))
	c.playForRate(play, worth{big.NewRat(int64(sign), 1), new(big.Rat)})
	c.noteClasses(play, seen)
	return c.rate(play, firstSubject())
}

// bestRatio is bestRate for the ratio of two rates. A ratio r can be beaten just
// if some play gives a - r × b a rate above 0 (Dinkelbach).
func (c *chain) bestRatio(sign int) *big.Rat {
	play, s := make(policy, len(c.nodes)), big.NewRat(int64(sign), 1)
	var best *big.Rat
	for {
		ratio := operate(result{n: c.rate(play, firstSubject())}, syntax.Div, result{n: c.rate(play, secondSubject())}).n
		if best != nil && ratio.Cmp(best) == 0 {
			return best
		}
		best = ratio
		c.playForRate(play, worth{s, new(big.Rat).Neg(times(s, ratio))})
	}
}

// noteClasses notes the shapes of a chain that make a rate hard to find.
func (c *chain) noteClasses(play policy, seen kinds) {
	closed := 0
	for _, part := range c.parts(play) {
		// A depth is the passes on one path to a state. The period divides the differences between paths.
		depth, queue, period, leaks := map[int]int64{part[0]: 0}, []int{part[0]}, new(big.Int), false
		for ; len(queue) > 0; queue = queue[1:] {
			next := depth[queue[0]] + c.passes(queue[0]).Num().Int64()
			for _, m := range c.moves(queue[0], play) {
				known, ok := depth[m.to]
				switch {
				case !slices.Contains(part, m.to):
					leaks = true
				case ok:
					period.GCD(nil, nil, period, big.NewInt(next-known))
				default:
					depth[m.to], queue = next, append(queue, m.to)
				}
			}
		}
		if leaks {
			continue
		}
		closed++
		if period.Int64() > 1 {
			seen.note("a periodic chain")
		}
	}
	if closed > 1 {
		seen.note("several closed classes")
	}
}
