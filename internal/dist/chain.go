package dist

import (
	"fmt"
	"slices"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
)

// A Chain is a Markov chain that keeps a running total. Chain[s] holds the moves
// out of state s, whose weights add up to 1. A state without moves is an end.
type Chain [][]Move

// A Move leads to a state with the weight of its Part, and adds the Part's
// outcome to the total. The same type says where a chain starts and ends, with
// the total so far.
type Move struct {
	To int
	Part
}

// Unfinished stands in Move.To for what was still running when a chain was cut.
const Unfinished = -1

func (m *Move) gains() bool {
	x, ok := m.Value.Rat()
	return m.Dist != nil || !ok || x.Sign() != 0
}

// Repeat returns where the chain is after n moves; ends stay where they are. It
// reports false, having done nothing, if the gains lie on no common lattice.
func (c *Calc) Repeat(chain Chain, start []Move, n int) (end []Move, ok bool, err error) {
	defer catch(&err)
	if len(chain) == 1 && len(chain[0]) == 1 {
		gain := c.power(numeric(chain[0][0].Whole()), n)
		for _, m := range start {
			end = append(end, Move{Part: partOf(m.W, c.sum(numeric(m.Whole()), gain))})
		}
		return end, true, nil
	}
	w := c.newWalk(chain, start)
	if w == nil || w.heavy() {
		return nil, false, nil
	}
	return w.repeat(n), true, nil
}

// Absorb returns where the chain ends. That is exact unless the total can grow
// without end; then it is followed up to the cut. It fails if the chain may never
// end, and reports false as Repeat does.
func (c *Calc) Absorb(chain Chain, start []Move) (end []Move, ok bool, err error) {
	defer catch(&err)
	groups := Components(len(chain), func(s int) []Move { return chain[s] })
	if traps := chain.traps(groups); len(traps) > 0 {
		check(c.never(chain, start, traps))
	}
	if end, ok := c.waiting(chain, start); ok {
		return end, true, nil
	}
	chain = slices.Clone(chain)
	slack := 0.0
	for _, group := range groups {
		slack += c.untangle(chain, group)
	}
	gains := func(moves []Move) bool { return slices.ContainsFunc(moves, func(m Move) bool { return m.gains() }) }
	if gains(start) || slices.ContainsFunc(chain, gains) {
		chain, start, leak := leaking(chain, start)
		w := c.newWalk(chain, start)
		if w == nil || w.heavy() && c.opt.Exact {
			return nil, false, nil
		}
		if end = w.absorb(); leak != nil {
			end = leak.seal(end, w.patience())
		}
	} else {
		end = c.flow(chain, start, groups)
	}
	for i := range end {
		end[i].W.rel = compound(end[i].W.rel, slack)
	}
	return end, true, nil
}

// traps returns the states from which no end can be reached.
func (chain Chain) traps(groups [][]int) (traps []int) {
	free := make([]bool, len(chain))
	for _, group := range slices.Backward(groups) {
		leaves := slices.ContainsFunc(group, func(s int) bool {
			return len(chain[s]) == 0 || slices.ContainsFunc(chain[s], func(m Move) bool { return free[m.To] })
		})
		for _, s := range group {
			free[s] = leaves
		}
		if !leaves {
			traps = append(traps, group...)
		}
	}
	return traps
}

// never returns the error for a chain with traps, with the chance of falling in.
func (c *Calc) never(chain Chain, start []Move, traps []int) error {
	plain := func(moves []Move) (out []Move) {
		for _, m := range moves {
			out = append(out, Move{m.To, Part{W: m.W}})
		}
		return out
	}
	stopped := make(Chain, len(chain))
	for s, moves := range chain {
		stopped[s] = plain(moves)
	}
	for _, s := range traps {
		stopped[s] = nil
	}
	end, _, err := c.Absorb(stopped, plain(start))
	check(err)
	var trapped Weight
	for _, m := range end {
		if len(chain[m.To]) > 0 {
			trapped = trapped.Add(m.W)
		}
	}
	return fault.Inputf("this loop may never end: it runs for ever with chance %s", trapped)
}

// StillRunning adds to a limit's error how much of a loop had not ended by then.
func StillRunning(w Weight, limit error) error {
	return fault.Errorf("this may never end: it was still running with chance %s when it had to stop: %w", w, limit)
}

// String returns w for use in a message.
func (w Weight) String() string {
	text := fmt.Sprintf("%.4g%%", 100*w.Float())
	if w.Float() < 1e-5 {
		text = fmt.Sprintf("%.3g", w.Float())
	}
	if r, ok := w.Figure().Rat(); ok && !r.IsInt() && len(r.String()) < 16 {
		return fmt.Sprintf("%s (%s)", r, text)
	}
	return text
}

// flow carries the weights through a chain that has no circles left and no gains.
func (c *Calc) flow(chain Chain, start []Move, groups [][]int) (end []Move) {
	at := make([]Weight, len(chain))
	for _, m := range start {
		at[m.To] = at[m.To].Add(m.W)
	}
	for _, group := range groups {
		for _, s := range group {
			w := c.Afford(at[s])
			if len(chain[s]) == 0 && !w.IsZero() {
				end = append(end, Move{s, Part{W: w}})
			}
			check(c.Spend(100 * float64(len(chain[s]))))
			for _, m := range chain[s] {
				at[m.To] = at[m.To].Add(w.Mul(m.W))
			}
			at[s] = Weight{}
		}
	}
	return end
}

// waiting solves a chain in which one state comes back to itself with a fixed
// gain and all others are ends: the number of returns is geometric.
func (c *Calc) waiting(chain Chain, start []Move) (end []Move, ok bool) {
	s := start[0].To
	var again, leaving Weight
	var gain num.Value
	for _, m := range chain[s] {
		switch {
		case m.To != s && len(chain[m.To]) == 0:
			leaving = leaving.Add(m.W)
		case m.To == s && m.Dist == nil && m.gains() && again.IsZero():
			again, gain = m.W, m.Value
		default:
			return nil, false
		}
	}
	step, exact := gain.Rat()
	if len(start) > 1 || again.IsZero() || !exact {
		return nil, false
	}
	waited := c.affine(c.tries(truths(again, leaving, Weight{}, false)), step, step.Neg())
	waited = c.sum(waited, numeric(start[0].Whole()))
	for _, m := range chain[s] {
		if m.To != s {
			end = append(end, Move{m.To, partOf(start[0].W.Mul(m.W.Div(leaving)), c.sum(waited, numeric(m.Whole())))})
		}
	}
	return end, true
}
