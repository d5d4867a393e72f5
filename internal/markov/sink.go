package markov

import (
	"math"
	"slices"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/num"
)

// A walk has no place for a cut tail, such as that of an exploding die. So a move
// that gains one is split in two: its tail goes to a sink state, and what gathers
// there is reported as unfinished.
type sink struct {
	state int
	start num.Value // covers every total at the start, tails included
	gain  num.Value // and every gain
}

// withSink returns a chain with its cut tails led off, or a nil sink if it has none.
func (g *Graph) withSink() (*Graph, *sink) {
	if !slices.ContainsFunc(g.parts.list, dist.Part.HasTail) && !slices.ContainsFunc(g.Start, func(m Move) bool { return m.HasTail() }) {
		return g, nil
	}
	k, out := &sink{state: g.Len(), start: g.Start[0].Whole().Hull()}, newGraph()
	split := func(moves []Move, covered *num.Value) (parts []Move) {
		for _, m := range moves {
			*covered = num.Cover(*covered, m.Whole().Hull())
			if m.HasTail() {
				var tail dist.Part
				m.Part, tail = m.SplitTail()
				parts = append(parts, Move{k.state, tail})
			}
			parts = append(parts, m)
		}
		return parts
	}
	for s := range g.Len() {
		out.addState(split(g.movesOf(s), &k.gain))
	}
	out.addState(nil)
	out.Start = split(g.Start, &k.start)
	return out, k
}

// drain turns what a walk left in the sink, or did not finish, into one unfinished
// end. From any state, the chain outlasts so many moves with chance 1/e at most.
func (k *sink) drain(ends []Move, moves float64) ([]Move, error) {
	lost := Move{Unfinished, dist.Part{Value: k.start}}
	ends = slices.DeleteFunc(ends, func(m Move) bool {
		if m.To != k.state && m.To != Unfinished {
			return false
		}
		lost.W, lost.Value = lost.W.Add(m.W), num.Cover(lost.Value, m.Whole().Hull())
		return true
	})
	if lost.W.IsZero() {
		return ends, nil
	}
	// A move that went to the sink is among those still to come.
	more, err := num.Mul.Apply(num.Interval{Hi: math.Inf(1), Scale: moves + 2, Degree: 1, Cut: true}.Value(), k.gain)
	if err == nil {
		lost.Value, err = num.Add.Apply(lost.Value, more)
	}
	return append(ends, lost), err
}
