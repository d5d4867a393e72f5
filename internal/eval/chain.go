package eval

import (
	"errors"
	"math"
	"slices"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/markov"
	"github.com/luck/luck/internal/num"
)

const (
	// fewStates is how many states are explored before a loop is tried turn by turn.
	fewStates = 1 << 14
	// movesPerState bounds a chain's moves, as a multiple of the states allowed.
	movesPerState = 8
	// widestTurn is the most states that one turn may lead to, at the first try.
	widestTurn = 256
)

// A state of a loop's chain holds the loop's State slots, and last one of these.
const (
	running  = iota
	stopped  // by a condition with a roll in it, which might hold another time
	rejected // by a given
)

// A loopChain states one loop of one frame as a Markov chain.
type loopChain struct {
	m        *machine
	s        *ir.Stmt
	f        *frame
	model    *markov.Model
	values   []num.Value // scratch: one state
	relative []int       // slots that a state holds less the first of them
	most     int         // states, in the attempt at hand
	// The most states under which the loop was too large: in full, and pruned.
	gaveUp, gaveUpPruning int
}

func (m *machine) chainOf(s *ir.Stmt, f *frame) *loopChain {
	if f.chains == nil {
		f.chains = map[*ir.Stmt]*loopChain{}
	}
	c := f.chains[s]
	if c == nil {
		c = &loopChain{m: m, s: s, f: f, values: make([]num.Value, len(s.State)+1)}
		f.chains[s], c.model = c, markov.NewModel(m.calc, len(c.values))
	}
	return c
}

// asChain runs a loop as a Markov chain: up to n turns, or a while to its end. It
// reports false, and leaves the worlds as they were, if the chain has more than
// so many states or does not suit.
func (m *machine) asChain(s *ir.Stmt, f *frame, worlds []world, n, states int) (ends []world, ok bool) {
	c := m.chainOf(s, f)
	return c.run(worlds, n, states, &c.gaveUp, c.solve)
}

// asPruned is asChain for the likely states of a while loop.
func (m *machine) asPruned(s *ir.Stmt, f *frame, worlds []world) (ends []world, ok bool) {
	c := m.chainOf(s, f)
	return c.run(worlds, math.MaxInt, m.manyStates(), &c.gaveUpPruning, c.prune)
}

func (c *loopChain) run(worlds []world, n, states int, gaveUp *int, solve func([]world, int) ([]world, bool)) (ends []world, ok bool) {
	m, s, f := c.m, c.s, c.f
	if *gaveUp >= states || spread(worlds, s.State) > float64(states) {
		return nil, false
	}
	c.most = states
	for _, group := range m.grouped(m.force(s.Span, f, worlds, s.State), s.Touched()) {
		solved, ok := solve(group, n)
		if !ok {
			c.model.Release()
			c.model, *gaveUp = markov.NewModel(m.calc, len(c.values)), states
			return nil, false
		}
		ends = append(ends, solved...)
	}
	return ends, true
}

// state returns the number of a world's state. What is dead after the loop counts
// only while that is running.
func (c *loopChain) state(slots []slot, status int64) int {
	for k, i := range c.s.State {
		c.values[k] = slots[i].v
		if slices.Contains(c.relative, i) {
			c.values[k] = c.m.apply(c.s.Value, num.Sub, slots[i], slots[c.relative[0]]).v
		}
		if status == rejected || status == stopped && slices.Contains(c.s.Dead, i) {
			c.values[k] = num.Value{}
		}
	}
	c.values[len(c.s.State)] = num.Whole(status)
	return c.model.Add(c.values)
}

func (c *loopChain) status(state int) int64 {
	status, _ := c.model.Value(state, len(c.s.State)).Int64()
	return status
}

// restore writes a state into slots, and returns them.
func (c *loopChain) restore(slots []slot, state int) []slot {
	for k, i := range c.s.State {
		slots[i] = slot{v: c.model.Value(state, k)}
	}
	return slots
}

func (c *loopChain) move(w world) markov.Move {
	move := markov.Move{To: c.state(w.slots, running), Part: dist.Part{W: w.w}}
	if c.s.Accumulator != ir.None {
		move.Part = w.slots[c.s.Accumulator].part(w.w)
	}
	return move
}

// expand runs one turn from a state. If that does not suit a chain, the loop counts as too large.
func (c *loopChain) expand(state int) ([]markov.Choice, error) {
	if c.status(state) != running {
		return nil, nil
	}
	m, s, f := c.m, c.s, c.f
	slots := c.restore(make([]slot, len(f.fn.Vars)), state)
	for i, v := range f.fn.Vars {
		if v.Recipe { // it is the same in every world, and so no part of the state
			slots[i] = f.slots[i]
		}
	}
	if inexact(slots, s.State) {
		return nil, markov.ErrTooLarge
	}
	worlds := []world{{slots, dist.Certain()}}
	var moves []markov.Move
	if s.Kind == ir.While {
		sides := m.sort(s.Value, f, worlds)
		switch {
		case len(sides.undecided) > 0:
			return nil, markov.ErrTooLarge
		case len(sides.yes) == 0:
			return nil, nil
		case len(sides.no) > 0:
			moves = append(moves, markov.Move{To: c.state(sides.no[0].slots, stopped), Part: dist.Part{W: massOf(sides.no)}})
		}
		worlds = sides.yes
	}
	entered := massOf(worlds)
	worlds = m.turn(s, f, worlds)
	if spread(worlds, s.State) > float64(max(widestTurn, c.most/widestTurn)) {
		return nil, markov.ErrTooLarge
	}
	for _, w := range m.force(s.Span, f, worlds, s.State) {
		moves = append(moves, c.move(w))
	}
	if f.fn.HasGiven {
		gone, exact := entered.Figure().Sub(massOf(worlds).Figure()).Rat()
		if !exact {
			return nil, markov.ErrTooLarge
		}
		if gone.Sign() > 0 {
			moves = append(moves, markov.Move{To: c.state(slots, rejected), Part: dist.Part{W: dist.WeightOf(gone)}})
		}
	}
	return []markov.Choice{{Moves: moves}}, nil
}

func (c *loopChain) start(group []world) []markov.Move {
	start := make([]markov.Move, len(group))
	for i, w := range group {
		start[i] = c.move(w)
	}
	return start
}

func (c *loopChain) bounds(n int) markov.Bounds {
	return markov.Bounds{Depth: n, States: c.most, Moves: movesPerState * c.most, Bytes: 32 * c.most}
}

// explore returns the chain within n turns of some worlds, or nil. Hopeful is as in [markov.Bounds].
func (c *loopChain) explore(group []world, n, hopeful int) (g *markov.Graph) {
	bounds := c.bounds(n)
	bounds.Hopeful = hopeful
	// Running turn by turn tells how likely a division by zero is, and whether an
	// open loop meets a limit before the cut.
	var lost loss
	err := fault.Try(func() {
		c.m.attempt(dist.Weight{}, &lost, func() {
			var err error
			g, err = c.model.Explore(c.start(group), bounds, c.expand)
			ir.Check(c.s.Span, err)
		})
	})
	if !errors.Is(err, fault.ErrLimit) {
		ir.Check(c.s.Span, err)
	}
	return g
}

// solve runs the chain from worlds that differ only in what the loop touches.
func (c *loopChain) solve(group []world, n int) (ends []world, ok bool) {
	s, hopeful := c.s, c.hopeful(n)
	g := c.explore(group, n, hopeful)
	if g == nil && hopeful > 0 {
		if ends, ok := c.prune(group, n); ok {
			return ends, true
		}
		g = c.explore(group, n, 0)
	}
	if g == nil {
		return nil, false
	}
	var end []markov.Move
	var err error
	if s.Kind == ir.While {
		scratch := slices.Clone(group[0].slots)
		g.LumpEnds(func(i int) int {
			state := int(g.Origin[i])
			return c.state(c.restore(scratch, state), max(c.status(state), stopped))
		})
		end, ok, err = g.Absorb(c.m.calc)
	} else {
		end, ok, err = g.RepeatPruned(c.m.calc, n)
	}
	ir.Check(s.Span, err)
	c.m.admit(s.Span, c.f, nil, float64(min(len(end), c.most)))
	for _, move := range end {
		if move.To != markov.Unfinished {
			ends = c.appendWorld(ends, group[0], markov.Move{To: int(g.Origin[move.To]), Part: move.Part})
			continue
		}
		c.m.pruned = c.m.pruned || s.Kind == ir.Repeat
		w := c.unfinished(g, world{group[0].slots, move.W})
		if w.slots != nil {
			ends = append(ends, c.withTotal(w, move.Part))
		}
	}
	return ends, ok
}

// appendWorld appends the world at the end of a move, unless a given rejects it. What the
// loop leaves alone is as in like.
func (c *loopChain) appendWorld(worlds []world, like world, move markov.Move) []world {
	if c.status(move.To) == rejected {
		return worlds
	}
	return append(worlds, c.withTotal(world{c.restore(slices.Clone(like.slots), move.To), move.W}, move.Part))
}

func (c *loopChain) withTotal(w world, total dist.Part) world {
	if c.s.Accumulator != ir.None {
		w.slots[c.s.Accumulator] = slotOf(total)
	}
	return w
}

// unfinished returns w with slots that cover every state in which the chain can end,
// or with none if a given rejects them all.
func (c *loopChain) unfinished(g *markov.Graph, w world) world {
	var slots []slot
	for i, state := range g.Origin {
		switch {
		case !g.IsEnd(i) && c.s.Kind == ir.While:
		case c.status(int(state)) == rejected:
			w.w = w.w.AtMost()
		default:
			if slots == nil {
				slots = c.restore(slices.Clone(w.slots), int(state))
			}
			for k, i := range c.s.State {
				slots[i].v = num.Hull(slots[i].v, c.model.Value(int(state), k)).AsCut()
			}
		}
	}
	return world{slots, w.w}
}
