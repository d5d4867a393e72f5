package eval_test

import (
	"math/big"
	"slices"
)

// moments are those of an answer.
type moments struct {
	mean     *big.Rat // nil if best play can gain without limit
	variance *big.Rat // nil if no rule says which of the best plays is taken
	tied     bool     // the variance rests on the rule for ties
}

// An ending works out what a chain has gained by its end. Each of the values is a
// sum over the plays that get there, as a given may rule some out.
type ending struct {
	*chain
	kinds              kinds
	sign               int // 1 to maximize, -1 to minimize
	play               policy
	mass, mean, square values
	tied, unruled      bool
}

// atEnd returns the moments of the chain's first subject, under the best play that is sure to end.
func (c *chain) atEnd(sign int, seen kinds) moments {
	n := len(c.nodes)
	e := &ending{chain: c, kinds: seen, sign: sign, play: make(policy, n), mass: make(values, n), mean: make(values, n), square: make(values, n)}
	for _, part := range c.parts(nil) {
		if !e.settle(part) {
			return moments{}
		}
	}
	if e.mass[0].Sign() == 0 {
		panic(noVerdict("impossible given"))
	}
	m := moments{mean: over(e.mean[0], e.mass[0]), tied: e.tied}
	if !e.unruled {
		m.variance = minus(over(e.square[0], e.mass[0]), times(m.mean, m.mean))
	}
	return m
}

// gain returns what some moves gain at once.
func (e *ending) gain(moves []move) *big.Rat {
	return total(moves, func(m move) (_, _ *big.Rat) { return m.gain[0], e.mass[m.to] })
}

// squareGain returns what they add to the square: (g + x)² - x² is g² + 2gx.
func (e *ending) squareGain(moves []move) *big.Rat {
	return plus(
		total(moves, func(m move) (_, _ *big.Rat) { return m.square, e.mass[m.to] }),
		total(moves, func(m move) (_, _ *big.Rat) { return plus(m.gain[0], m.gain[0]), e.mean[m.to] }))
}

func (e *ending) compare(a, b []move) int {
	return e.sign * plus(e.gain(a), e.mean.after(a)).Cmp(plus(e.gain(b), e.mean.after(b)))
}

// settle solves one part by policy iteration, which for a single state is a step of
// backward induction. It returns false if there is no limit to what can be gained.
func (e *ending) settle(part []int) bool {
	under := func(play policy, f func([]move) *big.Rat) func(int) *big.Rat {
		return func(state int) *big.Rat { return f(e.moves(state, play)) }
	}
	e.findWayOut(part)
	ends := e.solve(part, e.play, e.mass, func(state int) *big.Rat { return truthResult(e.nodes[state].options == nil).n })
	if !ends {
		panic(noVerdict("a loop that may not end"))
	}
	for improved := true; improved; improved = e.improve(part, e.play, e.compare) {
		// Play that has become better by never ending gains something each time round.
		if !e.solve(part, e.play, e.mean, under(e.play, e.gain)) {
			return false
		}
	}
	var ties []int
	for _, state := range part {
		best := e.bestOptions(state)
		if len(best) > 1 {
			e.play[state], ties = best[0], append(ties, state)
			e.kinds.note("a tie")
		}
	}
	if !e.solve(part, e.play, e.square, under(e.play, e.squareGain)) {
		e.unruled = true
		e.kinds.note("a cycle that gains nothing")
	}
	for _, state := range ties {
		for _, option := range e.bestOptions(state) {
			moves := e.nodes[state].options[option]
			e.tied = e.tied || plus(e.squareGain(moves), e.square.after(moves)).Cmp(e.square[state]) != 0
		}
	}
	return true
}

// bestOptions returns those that are as good as the one that play takes.
func (e *ending) bestOptions(state int) (best []int) {
	for option, moves := range e.nodes[state].options {
		if option == e.play[state] || e.compare(moves, e.moves(state, e.play)) == 0 {
			best = append(best, option)
		}
	}
	return best
}

// findWayOut sets play to options that lead out of part, from each state that has one.
func (e *ending) findWayOut(part []int) {
	stuck := slices.Clone(part)
	leaves := func(moves []move) bool {
		return slices.ContainsFunc(moves, func(m move) bool { return !slices.Contains(stuck, m.to) })
	}
	for range part {
		i := slices.IndexFunc(stuck, func(state int) bool { return slices.ContainsFunc(e.nodes[state].options, leaves) })
		if i < 0 {
			return
		}
		e.play[stuck[i]] = slices.IndexFunc(e.nodes[stuck[i]].options, leaves)
		stuck = slices.Delete(stuck, i, i+1)
	}
}
