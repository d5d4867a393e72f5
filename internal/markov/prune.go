package markov

import (
	"math"
	"slices"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/num"
)

// Pruned is what comes of a chain that was followed only where it is likely. Its states
// have the model's numbers.
type Pruned struct {
	Ends    []Move  // Unfinished holds what was dropped, with a total that covers its own so far
	Dropped []int32 // the states at which that may have been left
}

// Prune follows a chain for b.Depth moves, or to its ends if that is math.MaxInt. It expands
// a state only once that holds more than a negligible chance, and drops what is less (fast
// adaptive uniformisation, in discrete time). It fails with ErrTooLarge if that passes its
// bounds or a share of the work, or if the gains do not suit a walk.
func (m *Model) Prune(start []Move, b Bounds, expand func(state int) ([]Choice, error)) (Pruned, error) {
	w := &forwardWalk{Model: m, bounds: b, expander: expand, held: m.calc.Account().Hold()}
	defer w.held.Release()
	if err := w.run(start); err != nil {
		return Pruned{}, err
	}
	if !w.gains && (len(w.dropped) > 0 || w.work > dist.DefaultExactWork/10) {
		return Pruned{w.ends(), w.dropped}, nil
	}
	return m.solveKnown(start, b.Depth)
}

// solveKnown solves the chain of the states that have been expanded.
func (m *Model) solveKnown(start []Move, n int) (p Pruned, err error) {
	g, err := m.Explore(start, Bounds{Depth: n, States: math.MaxInt, Moves: math.MaxInt, Bytes: math.MaxInt}, nil)
	if err != nil {
		return p, err
	}
	unknown := func(s int) bool { return m.rows[g.Origin[s]] == 0 }
	g.LumpEnds(func(s int) int {
		if unknown(s) {
			p.Dropped = append(p.Dropped, g.Origin[s])
			return Unfinished
		}
		return s
	})
	var ok bool
	if n == math.MaxInt {
		p.Ends, ok, err = g.Absorb(m.calc)
	} else {
		p.Ends, ok, err = g.RepeatPruned(m.calc, n)
	}
	if err == nil && !ok {
		return p, ErrTooLarge
	}
	if slices.ContainsFunc(p.Ends, func(end Move) bool { return end.To == Unfinished }) {
		for s, state := range g.Origin {
			if (g.IsEnd(s) || n < math.MaxInt) && !unknown(s) {
				p.Dropped = append(p.Dropped, state)
			}
		}
	}
	var lost Move
	ends := p.Ends[:0]
	for _, end := range p.Ends {
		switch {
		case end.To != Unfinished && !unknown(end.To):
			ends = append(ends, Move{int(g.Origin[end.To]), end.Part})
		case lost.To != Unfinished:
			lost = Move{Unfinished, dist.Part{W: end.W, Value: end.Whole().Hull()}}
		default:
			lost.W, lost.Value = lost.W.Add(end.W), num.Cover(lost.Value, end.Whole().Hull())
		}
	}
	if lost.To == Unfinished {
		ends = append(ends, lost)
	}
	return Pruned{ends, p.Dropped}, err
}
