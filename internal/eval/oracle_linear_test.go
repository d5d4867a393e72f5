package eval_test

import (
	"math/big"
	"slices"
)

// These leave their arguments alone, and may return one of them.

func plus(a, b *big.Rat) *big.Rat {
	switch {
	case a.Sign() == 0:
		return b
	case b.Sign() == 0:
		return a
	}
	return new(big.Rat).Add(a, b)
}

func times(a, b *big.Rat) *big.Rat {
	switch {
	case a.Sign() == 0 || isOne(b):
		return a
	case b.Sign() == 0 || isOne(a):
		return b
	}
	return new(big.Rat).Mul(a, b)
}

func minus(a, b *big.Rat) *big.Rat { return plus(a, new(big.Rat).Neg(b)) }
func over(a, b *big.Rat) *big.Rat  { return times(a, new(big.Rat).Inv(b)) }
func isOne(a *big.Rat) bool        { return a.IsInt() && a.Num().IsInt64() && a.Num().Int64() == 1 }

// A policy is the option that is taken in each state.
type policy []int

// values holds a number for each state.
type values []*big.Rat

// moves returns those of the option that play takes in a state.
func (c *chain) moves(state int, play policy) []move {
	if c.nodes[state].options == nil {
		return nil
	}
	return c.nodes[state].options[play[state]]
}

// total adds up a term for each move. It reduces the fraction once, which is most of the cost.
func total(moves []move, term func(m move) (a, b *big.Rat)) *big.Rat {
	n, d := new(big.Int), big.NewInt(1)
	for _, m := range moves {
		a, b := term(m)
		if a.Sign() != 0 && b.Sign() != 0 {
			top, bottom := new(big.Int).Mul(a.Num(), b.Num()), new(big.Int).Mul(a.Denom(), b.Denom())
			n.Add(n.Mul(n, bottom), top.Mul(top, d))
			d.Mul(d, bottom)
		}
	}
	return new(big.Rat).SetFrac(n, d)
}

// after returns the mean of x after some moves.
func (x values) after(moves []move) *big.Rat {
	return total(moves, func(m move) (_, _ *big.Rat) { return m.p, x[m.to] })
}

// mostUnknowns is the size of the largest system that is solved.
const mostUnknowns = 30

// solve sets x = reward + the mean of x after a move, for the states of part, by
// Gauss-Jordan elimination. It needs x wherever they lead. It returns false if
// play can stay within part for good.
func (c *chain) solve(part []int, play policy, x values, reward func(state int) *big.Rat) bool {
	n := len(part)
	if n > mostUnknowns {
		panic(noVerdict("too many unknowns"))
	}
	for _, state := range part {
		x[state] = new(big.Rat)
	}
	rows := make([][]big.Rat, n)
	for i, state := range part {
		rows[i] = make([]big.Rat, n+1)
		rows[i][i].SetInt64(1)
		rows[i][n].Set(plus(reward(state), x.after(c.moves(state, play))))
		for _, m := range c.moves(state, play) {
			j := slices.Index(part, m.to)
			if j >= 0 {
				rows[i][j].Sub(&rows[i][j], m.p)
			}
		}
	}
	for i, pivot := range rows {
		// The matrix is an M-matrix, so a pivot is 0 only if it is singular.
		if pivot[i].Sign() == 0 {
			return false
		}
		for k, row := range rows {
			if k == i || row[i].Sign() == 0 {
				continue
			}
			factor := new(big.Rat).Quo(&row[i], &pivot[i])
			for j := i; j <= n; j++ {
				if pivot[j].Sign() != 0 {
					row[j].Sub(&row[j], times(factor, &pivot[j]))
				}
			}
		}
	}
	for i, state := range part {
		x[state] = over(&rows[i][n], &rows[i][i])
	}
	return true
}

// parts returns the strongly connected sets of states, each after all that it leads
// to (Tarjan). It follows the moves of play, or of every option if that is nil.
func (c *chain) parts(play policy) (parts [][]int) {
	var stack []int
	low := make([]int, len(c.nodes)) // 0 before a visit, and past every height after it
	var visit func(state int)
	visit = func(state int) {
		stack = append(stack, state)
		height := len(stack)
		low[state] = height
		for option, moves := range c.nodes[state].options {
			if play != nil && play[state] != option {
				continue
			}
			for _, m := range moves {
				if low[m.to] == 0 {
					visit(m.to)
				}
				low[state] = min(low[state], low[m.to])
			}
		}
		if low[state] == height {
			part := slices.Sorted(slices.Values(stack[height-1:]))
			for _, member := range part {
				low[member] = len(c.nodes) + 1
			}
			parts, stack = append(parts, part), stack[:height-1]
		}
	}
	for state := range c.nodes {
		if low[state] == 0 {
			visit(state)
		}
	}
	return parts
}

// improve moves play to the first of the best options in each of some states, unless
// it has one of them already. It reports whether anything changed.
func (c *chain) improve(states []int, play policy, compare func(a, b []move) int) (changed bool) {
	for _, state := range states {
		for option, moves := range c.nodes[state].options {
			if option != play[state] && compare(moves, c.moves(state, play)) > 0 {
				play[state], changed = option, true
			}
		}
	}
	return changed
}
