package markov

import (
	"math"
	"slices"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/kernel"
	"github.com/luck/luck/internal/num"
)

// A forwardWalk carries the chances of a model's states, in floats, and leaves totals aside.
type forwardWalk struct {
	*Model
	bounds   Bounds
	expander func(state int) ([]Choice, error)
	held     budget.Holding

	// By state.
	now, next []float64
	spans     []span // its edges and their first target; zero until it is expanded, and for an end
	nodes     []node

	edges    []edge
	oldest   int     // no state before this one holds anything
	waiting  []int32 // the states that a sweep left for settle
	expanded int
	gains    bool // some move adds to the total

	lost     dist.Weight
	dropped  []int32
	rel, abs float64 // of all the chances so far
	edgeRel  float64 // of any edge
	edgeAbs  float64 // of all those of one state
	widest   int32   // the most edges that lead to one state
	work     float64
}

type span struct{ first, end, oldest int32 }

type edge struct {
	to     int32
	chance float64
}

type node struct {
	arrivals       int32
	known, dropped bool
	ended, slip    float64 // the chance that stays there, and its error
}

func (w *forwardWalk) run(start []Move) error {
	w.addEdges(start)
	for _, e := range w.edges {
		w.next[e.to] += e.chance
	}
	w.advance(len(start))
	whole, account := massOf(start).Float(), w.calc.Account()
	left, before, checkAt, n := whole, whole, account.Allowed()/64, w.bounds.Depth
	for step := 0; left > 0; step++ {
		// About as many states are dropped as at the last step.
		least := whole * w.calc.Negligible(step, max(len(w.waiting), len(start)))
		if n == math.MaxInt && left < whole*w.calc.Cut() {
			least = math.Inf(1)
		}
		swept := moved{oldest: int32(len(w.now))}
		work := float64(100 + len(w.now) - w.oldest)
		w.waiting = w.waiting[:0]
		if step == n {
			w.sweep(&swept, w.oldest, len(w.now), math.Inf(1))
		} else {
			w.sweep(&swept, w.oldest, len(w.now), least)
		}
		if err := w.settle(&swept, least, step == n); err != nil {
			return err
		}
		w.advance(swept.moves)
		w.oldest, left, work = int(swept.oldest), swept.chance, work+2*float64(swept.moves)
		w.work += work
		if err := w.calc.Spend(work); err != nil {
			return err
		}
		if w.work > checkAt {
			// It is given a quarter of the work, at the pace of late.
			rest := work * float64(n-step)
			if n == math.MaxInt {
				rest = w.work / 2 * math.Log(left/whole/w.calc.Cut()) / max(math.Log(before/left), 0)
			}
			if w.work+rest > account.Allowed()/4 {
				return ErrTooLarge
			}
			checkAt, before = 2*w.work, left
		}
		w.calc.Report(min(1, max(float64(step)/float64(n), math.Log(left/whole)/math.Log(w.calc.Cut()))))
	}
	return nil
}

// moved is what went on in one step.
type moved struct {
	chance float64
	moves  int
	oldest int32 // of the states that it reached
}

// sweep moves on from those states in a range that have edges and hold at least so much, and
// leaves the others waiting. Adding Floor keeps what is possible from underflowing to 0.
func (w *forwardWalk) sweep(total *moved, from, to int, least float64) {
	now, spans, next, edges, sum := w.now[from:to], w.spans[from:to], w.next, w.edges, *total
	for s, x := range now {
		own := spans[s]
		if x < least || own.end == 0 {
			if x > 0 {
				w.waiting = append(w.waiting, int32(from+s))
			}
			continue
		}
		for _, e := range edges[own.first:own.end] {
			next[e.to] += x*e.chance + kernel.Floor
		}
		now[s], sum = 0, moved{sum.chance + x, sum.moves + int(own.end-own.first), min(sum.oldest, own.oldest)}
	}
	*total = sum
}

// settle deals with the states that are waiting: it expands those that are new and hold at
// least so much, and drops those that hold less. At the last step all are ends.
func (w *forwardWalk) settle(total *moved, least float64, last bool) error {
	lost := 0.0
	for _, state := range w.waiting {
		s, x := int(state), w.now[state]
		if !w.nodes[s].known && x >= least {
			if err := w.learn(s); err != nil {
				return err
			}
		}
		switch at := &w.nodes[s]; {
		case last || at.known && w.spans[s].end == 0:
			at.ended += x
			at.slip += x*w.rel + at.ended*num.Ulp
		case x >= least:
			w.sweep(total, s, s+1, least)
		case !at.dropped:
			at.dropped, w.dropped = true, append(w.dropped, state)
			fallthrough
		default:
			lost += x
		}
		w.now[s] = 0
	}
	if lost > 0 {
		w.lost = w.lost.Add(dist.FloatWeight(lost, w.rel+float64(len(w.waiting))*num.Ulp, 0))
	}
	return nil
}

func (w *forwardWalk) advance(moves int) {
	w.now, w.next = w.next, w.now
	// Each product and each sum is rounded.
	w.rel += (1 + w.rel) * (w.edgeRel + float64(w.widest+3)*num.Ulp/2)
	w.abs += w.abs*w.edgeRel + w.edgeAbs + 2*kernel.Floor*float64(moves)
}

// learn gives a state its edges.
func (w *forwardWalk) learn(s int) error {
	w.grow(w.Len())
	if err := w.expand(s, w.expander); err != nil {
		return err
	}
	first := len(w.edges)
	w.addEdges(w.known.movesOf(int(w.rows[s]) - 1))
	if len(w.edges) > first {
		oldest := slices.MinFunc(w.edges[first:], func(a, b edge) int { return int(a.to - b.to) })
		w.spans[s] = span{int32(first), int32(len(w.edges)), oldest.to}
	}
	w.nodes[s].known = true
	w.expanded++
	if w.expanded > min(w.bounds.States, math.MaxInt32/2) || len(w.edges) > min(w.bounds.Moves, math.MaxInt32/2) || w.large > w.bounds.Bytes {
		return ErrTooLarge
	}
	return w.held.Resize(float64(w.Bytes()+56*cap(w.nodes)+16*cap(w.edges)) + w.known.bytes())
}

func (w *forwardWalk) addEdges(moves []Move) {
	n := w.Len()
	w.nodes, w.spans, w.now, w.next = padded(w.nodes, n), padded(w.spans, n), padded(w.now, n), padded(w.next, n)
	all := 0.0
	for _, move := range moves {
		chance, rel, abs := move.W.Bounds()
		w.nodes[move.To].arrivals++
		w.edges, w.gains, all = append(w.edges, edge{int32(move.To), chance}), w.gains || gains(move.Part), all+abs
		w.edgeRel, w.edgeAbs, w.widest = max(w.edgeRel, rel), max(w.edgeAbs, all), max(w.widest, w.nodes[move.To].arrivals)
	}
}

func (w *forwardWalk) ends() (ends []Move) {
	for s, at := range w.nodes {
		if at.ended > 0 {
			ends = append(ends, Move{s, dist.Part{W: dist.FloatWeight(at.ended, 1.01*at.slip/at.ended, w.abs)}})
		}
	}
	if !w.lost.IsZero() {
		ends = append(ends, Move{Unfinished, dist.Part{W: w.lost.Widened(0, w.abs)}})
	}
	return ends
}
