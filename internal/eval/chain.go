package eval

import (
	"errors"
	"slices"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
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

// turns remembers, for one loop in one frame, where a turn leads from each state.
type turns struct {
	places map[string]int
	states [][]slot      // the values of the loop's state slots
	moves  [][]dist.Move // by state, once explored; a Move's To is a place, or rejected
	known  []bool
	count  int // of moves
	gaveUp int // the limit of states under which the loop was too large
}

// rejected is where a given sends the cases that it does not keep.
const rejected = -2

// asChain runs a loop as a Markov chain: up to n turns, or a while to its end. It
// reports false, and leaves the worlds as they were, if the chain has more than
// so many states or does not suit.
func (m *machine) asChain(s *ir.Stmt, f *frame, worlds []world, n, states int) (ends []world, ok bool) {
	if f.turns == nil {
		f.turns = map[*ir.Stmt]*turns{}
	}
	t := f.turns[s]
	if t == nil {
		t = &turns{places: map[string]int{}}
		f.turns[s] = t
	}
	if t.gaveUp >= states || spread(worlds, s.State) > float64(states) {
		return nil, false
	}
	x := explorer{m: m, s: s, f: f, t: t, most: states}
	for _, group := range m.grouped(m.force(s.Span, f, worlds, s.State), s.Touched()) {
		solved, ok := x.solve(group, n)
		if !ok {
			*t = turns{places: map[string]int{}, gaveUp: states}
			return nil, false
		}
		ends = append(ends, solved...)
	}
	return ends, true
}

// An explorer builds and solves the chain of a loop.
type explorer struct {
	m    *machine
	s    *ir.Stmt
	f    *frame
	t    *turns
	most int // states
	size int // of the big numbers among the states, in bits
}

// place returns the number of a world's state.
func (x *explorer) place(slots []slot) int {
	key := x.m.key[:0]
	for _, i := range x.s.State {
		key = slots[i].appendKey(key)
	}
	x.m.key = key
	place, ok := x.t.places[string(key)]
	if !ok {
		place = len(x.t.states)
		state := make([]slot, len(x.s.State))
		for k, i := range x.s.State {
			state[k] = slots[i]
			x.size += slots[i].v.Bits()
		}
		x.t.places[string(key)] = place
		x.t.states, x.t.moves, x.t.known = append(x.t.states, state), append(x.t.moves, nil), append(x.t.known, false)
	}
	return place
}

// restore returns a copy of slots with the loop's state at a place.
func (x *explorer) restore(slots []slot, place int) []slot {
	own := slices.Clone(slots)
	for k, i := range x.s.State {
		own[i] = x.t.states[place][k]
	}
	return own
}

func (x *explorer) move(w world, place int) dist.Move {
	if x.s.Accumulator == ir.None {
		return dist.Move{To: place, Part: dist.Part{W: w.w}}
	}
	return dist.Move{To: place, Part: w.slots[x.s.Accumulator].part(w.w)}
}

// explore works out the moves from one state, and reports whether they suit.
func (x *explorer) explore(place int) bool {
	m, s := x.m, x.s
	start := world{x.restore(make([]slot, len(x.f.fn.Vars)), place), dist.Certain()}
	for i, v := range x.f.fn.Vars {
		if v.Recipe { // it is the same in every world, and so no part of the state
			start.slots[i] = x.f.slots[i]
		}
	}
	if inexact(start.slots, s.State) {
		return false
	}
	running, moves := []world{start}, []dist.Move(nil)
	if s.Kind == ir.While {
		sides := m.sort(s.Value, x.f, running)
		if len(sides.undecided) > 0 {
			return false
		}
		if len(sides.yes) == 0 {
			return true
		}
		if running = sides.yes; len(sides.no) > 0 { // a condition with a roll in it
			moves = append(moves, dist.Move{To: x.stopped(place), Part: dist.Part{W: massOf(sides.no)}})
		}
	}
	entered := massOf(running)
	running = m.turn(s, x.f, running)
	if spread(running, s.State) > float64(max(widestTurn, x.most/widestTurn)) {
		return false
	}
	for _, w := range m.force(s.Span, x.f, running, s.State) {
		moves = append(moves, x.move(w, x.place(w.slots)))
	}
	if x.f.fn.HasGiven {
		gone, ok := entered.Figure().Sub(massOf(running).Figure()).Rat()
		if !ok {
			return false
		}
		if gone.Sign() > 0 {
			moves = append(moves, dist.Move{To: rejected, Part: dist.Part{W: dist.WeightOf(gone)}})
		}
	}
	x.t.moves[place], x.t.count = moves, x.t.count+len(moves)
	return true
}

// stopped returns a new state with the values of another, and no moves.
func (x *explorer) stopped(place int) int {
	t := x.t
	t.states, t.moves, t.known = append(t.states, t.states[place]), append(t.moves, nil), append(t.known, true)
	return len(t.states) - 1
}

// build returns the part of the chain within n turns of the start, numbered
// afresh, and the place of each of its states.
func (x *explorer) build(start []dist.Move, n int) (chain dist.Chain, places []int, ok bool) {
	numbers := map[int]int{}
	renumber := func(moves []dist.Move) {
		for i, move := range moves {
			number, seen := numbers[move.To]
			if !seen {
				number = len(places)
				numbers[move.To], places = number, append(places, move.To)
			}
			moves[i].To = number
		}
	}
	renumber(start)
	for depth := 0; depth < n && len(chain) < len(places); depth++ {
		for _, place := range places[len(chain):] {
			if place == rejected {
				chain = append(chain, nil)
				continue
			}
			if !x.t.known[place] && !x.explore(place) || len(x.t.states) > x.most || x.t.count > movesPerState*x.most || x.size > 256*x.most {
				return nil, nil, false
			}
			x.t.known[place] = true
			moves := slices.Clone(x.t.moves[place])
			x.m.spend(x.s.Span, 300+200*len(moves))
			renumber(moves)
			chain = append(chain, moves)
		}
		if x.m.calc.Reserve(float64(400*x.t.count+100*len(x.s.State)*len(x.t.states))) != nil {
			return nil, nil, false
		}
	}
	return append(chain, make(dist.Chain, len(places)-len(chain))...), places, true
}

// solve runs the chain from worlds that differ only in what the loop touches.
func (x *explorer) solve(group []world, n int) (ends []world, ok bool) {
	m, s := x.m, x.s
	start := make([]dist.Move, len(group))
	for i, w := range group {
		start[i] = x.move(w, x.place(w.slots))
	}
	var chain dist.Chain
	var places []int
	var lost loss
	// Running turn by turn tells how likely a division by zero is, and whether an
	// open loop meets a limit before the cut.
	err := ir.Try(func() { m.attempt(dist.Weight{}, &lost, func() { chain, places, ok = x.build(start, n) }) })
	if !errors.Is(err, fault.ErrLimit) {
		ir.Check(s.Span, err)
	}
	if !ok {
		return nil, false
	}
	var end []dist.Move
	if s.Kind == ir.While {
		end, ok, err = m.calc.Absorb(chain, start)
	} else {
		end, ok, err = m.calc.Repeat(chain, start, n)
	}
	ir.Check(s.Span, err)
	for _, move := range end {
		w := world{w: move.W}
		switch {
		case move.To == dist.Unfinished:
			w.slots = x.anyEnd(group[0].slots, chain, places)
		case places[move.To] != rejected:
			w.slots = x.restore(group[0].slots, places[move.To])
		}
		if w.slots == nil {
			continue
		}
		if move.To == dist.Unfinished && slices.Contains(places, rejected) {
			w.w = w.w.Doubtful()
		}
		if s.Accumulator != ir.None {
			w.slots[s.Accumulator] = slotOf(move.Part)
		}
		ends = append(ends, w)
	}
	return ends, ok
}

// anyEnd returns slots that cover every state in which the chain can end.
func (x *explorer) anyEnd(slots []slot, chain dist.Chain, places []int) (own []slot) {
	for number, place := range places {
		if len(chain[number]) > 0 || place == rejected {
			continue
		}
		if own == nil {
			own = x.restore(slots, place)
		}
		for k, i := range x.s.State {
			own[i].v = num.Hull(own[i].v, x.t.states[place][k].v).AsCut()
		}
	}
	return own
}
