package eval_test

import (
	"maps"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/luck/luck/internal/syntax"
)

// Paths cannot be followed round a loop that circles, so the oracle also writes a
// program out as a chain. It stops at the head of each loop and at each decision.
// A state is such a stop, every name in scope, and the passes left of each repeat.

// A chain is every state that a program can reach. The first is its start.
type chain struct {
	nodes   []node
	largest float64 // of the amounts that are gained
}

// A node is a state, with the moves of each option. The end has no options.
type node struct {
	options [][]move
	pass    bool // it begins a pass of forever
}

// A move has a chance, and what it gains for each subject of the chain.
type move struct {
	to     int
	p      *big.Rat
	gain   [2]*big.Rat // the sum of chance × amount
	square *big.Rat    // the sum of chance × amount², for the first subject
}

// certain returns the sure move to a state, with a gain.
func certain(to int, gain [2]*big.Rat) move {
	return move{to, big.NewRat(1, 1), gain, times(gain[0], gain[0])}
}

func noGain() [2]*big.Rat { return [2]*big.Rat{new(big.Rat), new(big.Rat)} }

// then returns m followed by next.
func (m move) then(next move) move {
	both := move{to: next.to, p: times(m.p, next.p)}
	for k := range both.gain {
		both.gain[k] = plus(times(m.gain[k], next.p), times(m.p, next.gain[k]))
	}
	cross := times(m.gain[0], next.gain[0])
	both.square = plus(plus(times(m.square, next.p), times(m.p, next.square)), plus(cross, cross))
	return both
}

// with adds a move to a list that has one for each target.
func with(moves []move, m move) []move {
	i := slices.IndexFunc(moves, func(other move) bool { return other.to == m.to })
	if i < 0 {
		return append(moves, m)
	}
	old := moves[i]
	moves[i] = move{m.to, plus(old.p, m.p), [2]*big.Rat{plus(old.gain[0], m.gain[0]), plus(old.gain[1], m.gain[1])}, plus(old.square, m.square)}
	return moves
}

// An onward is the rest of a program as far as its next stops. Its moves lead to arrivals.
type onward func(place) []move

// A stop is a statement, and what the names hold there.
type stop struct {
	stmt syntax.Stmt // nil at the start and at the end
	at   place
	ways []onward // the options of a decision; for a repeat, out of it and round it
}

// An arrival is a way to come to a stop.
type arrival struct {
	stop   *stop
	passes int // if it enters a repeat, and otherwise goesRound
}

const goesRound = -1

// The chain's size is limited, to keep the test quick.
const (
	mostStops = 100
	mostNodes = 1500
)

// A point is a statement, and what the names hold before it.
type point struct {
	stmt  syntax.Stmt
	stack string
}

func pointAt(s syntax.Stmt, at place) point {
	var stack strings.Builder
	for _, r := range at.stack {
		stack.WriteString(r.String() + ",")
	}
	return point{s, stack.String()}
}

type explorer struct {
	*oracle
	sums     map[string][2]*big.Rat // the names left out of the state, and their weight in each subject
	stops    map[point]*stop
	known    map[point][]move
	arrivals []arrival
	largest  float64
}

// explore returns the chain of some statements, with the gains of one or two subjects.
func (o *oracle) explore(stmts []syntax.Stmt, subjects ...syntax.Expr) *chain {
	x := &explorer{oracle: o, sums: sumsOf(stmts, subjects), stops: map[point]*stop{}, known: map[point][]move{}}
	x.arrivals = []arrival{{&stop{}, goesRound}}
	finish := func(at place) []move {
		return x.mix(o.value(subjects[0], at), func(r result) []move {
			x.largest = max(x.largest, math.Abs(floatOf(r.n)))
			return []move{certain(0, [2]*big.Rat{r.n, new(big.Rat)})}
		})
	}
	nodes := x.unroll(&stop{ways: []onward{func(at place) []move { return x.run(stmts, at, finish) }}})
	return &chain{nodes, x.largest}
}

// unroll numbers the states that follow a stop.
func (x *explorer) unroll(start *stop) (nodes []node) {
	type state struct {
		stop *stop
		left [4]int // the passes of each repeat, from the innermost
	}
	states, numbers := []state{{stop: start}}, map[state]int{}
	followed := map[*onward][]move{}
	follow := func(s *stop, way int) []move {
		if followed[&s.ways[way]] == nil {
			followed[&s.ways[way]] = s.ways[way](s.at)
		}
		return followed[&s.ways[way]]
	}
	for len(nodes) < len(states) {
		s, n := states[len(nodes)], node{}
		first, last := 0, len(s.stop.ways)
		switch s.stop.stmt.(type) {
		case *syntax.Forever:
			n.pass = true
		case *syntax.Repeat:
			if s.left[0] == 0 {
				s.left, last = [4]int{s.left[1], s.left[2], s.left[3]}, 1
			} else {
				s.left[0], first = s.left[0]-1, 1
			}
		}
		for way := first; way < last; way++ {
			var moves []move
			for _, leg := range follow(s.stop, way) {
				a := x.arrivals[leg.to]
				next := state{a.stop, s.left}
				if a.passes != goesRound {
					next.left = [4]int{a.passes, s.left[0], s.left[1], s.left[2]}
				}
				if numbers[next] == 0 {
					numbers[next], states = len(states), append(states, next)
				}
				moves = append(moves, move{numbers[next], leg.p, leg.gain, leg.square})
			}
			n.options = append(n.options, moves)
		}
		if len(states) > mostNodes || s.left[3] > 0 {
			panic(noVerdict("too many states"))
		}
		nodes = append(nodes, n)
	}
	return nodes
}

// mix follows each result of t with next.
func (x *explorer) mix(t tally, next func(result) []move) (moves []move) {
	if t.lost.Sign() > 0 {
		panic(noVerdict("an endless roll"))
	}
	for _, key := range slices.Sorted(maps.Keys(t.results)) {
		roll := move{p: t.chances[key], gain: noGain(), square: new(big.Rat)}
		for _, m := range next(t.results[key]) {
			moves = with(moves, roll.then(m))
		}
	}
	return moves
}

func (x *explorer) branch(cond syntax.Expr, at place, yes, no onward) []move {
	return x.mix(x.value(cond, at), func(r result) []move {
		if r.holds() {
			return yes(at)
		}
		return no(at)
	})
}

func (x *explorer) run(stmts []syntax.Stmt, at place, end onward) []move {
	if len(stmts) == 0 {
		return end(at)
	}
	here := pointAt(stmts[0], at)
	if _, ok := x.known[here]; !ok {
		x.known[here] = x.statement(stmts[0], at, func(at place) []move { return x.run(stmts[1:], at, end) })
	}
	return x.known[here]
}

func (x *explorer) block(body []syntax.Stmt, rest onward) onward {
	return func(start place) []move {
		return x.run(body, start, func(end place) []move { return rest(start.after(end)) })
	}
}

func (x *explorer) statement(s syntax.Stmt, at place, rest onward) []move {
	var head onward
	switch s := s.(type) {
	case *syntax.Let:
		if choose, ok := s.Value.(*syntax.Choose); ok {
			var ways []onward
			for _, option := range choose.Options {
				ways = append(ways, func(at place) []move { return x.plain(&syntax.Let{Name: s.Name, Value: option}, at, rest) })
			}
			return x.arrive(s, at, goesRound, ways...)
		}
	case *syntax.If:
		next := x.block(s.Else, rest)
		for _, clause := range slices.Backward(s.Clauses) {
			otherwise := next
			next = func(at place) []move { return x.branch(clause.Cond, at, x.block(clause.Body, rest), otherwise) }
		}
		return next(at)
	case *syntax.Repeat:
		round := func(at place) []move { return x.block(s.Body, head)(at) }
		head = func(at place) []move { return x.arrive(s, at, goesRound, rest, round) }
		return x.mix(x.value(s.Count, at), func(n result) []move { return x.arrive(s, at, countOf(n), rest, round) })
	case *syntax.While:
		turn := func(at place) []move { return x.branch(s.Cond, at, x.block(s.Body, head), rest) }
		head = func(at place) []move { return x.arrive(s, at, goesRound, turn) }
		return head(at)
	case *syntax.Forever:
		head = func(at place) []move { return x.arrive(s, at, goesRound, x.block(s.Body, head)) }
		return head(at)
	}
	return x.plain(s, at, rest)
}

// plain has the oracle run a statement that holds no stop, and turns what it adds to the sums into gains.
func (x *explorer) plain(s syntax.Stmt, at place, rest onward) (moves []move) {
	var ends, places []place
	var points []point
	t := x.oracle.run([]syntax.Stmt{s}, at, func(end place) tally {
		ends = append(ends, end)
		return surely(wholeResult(int64(len(ends) - 1)))
	})
	steps := x.mix(t, func(r result) []move {
		end, gained := x.collect(ends[r.n.Num().Int64()])
		there := pointAt(s, end)
		if !slices.Contains(points, there) {
			points, places = append(points, there), append(places, end)
		}
		return []move{certain(slices.Index(points, there), gained)}
	})
	for _, step := range steps {
		for _, m := range rest(places[step.to]) {
			moves = with(moves, step.then(m))
		}
	}
	return moves
}

// collect empties the sum that a statement has added to, and returns what that was worth to each subject.
func (x *explorer) collect(at place) (place, [2]*big.Rat) {
	at.stack = slices.Clone(at.stack)
	gained := noGain()
	for name, weights := range x.sums {
		b := at.find(name, false)
		if b == nil || !at.stack[b.slot].holds() {
			continue
		}
		for k, weight := range weights {
			gained[k] = times(weight, at.stack[b.slot].n)
			x.largest = max(x.largest, math.Abs(floatOf(gained[k])))
		}
		at.stack[b.slot] = wholeResult(0)
	}
	return at, gained
}

// arrive ends a path at a statement.
func (x *explorer) arrive(s syntax.Stmt, at place, passes int, ways ...onward) []move {
	here := pointAt(s, at)
	if x.stops[here] == nil {
		x.stops[here] = &stop{s, at, ways}
	}
	if len(x.stops) > mostStops {
		panic(noVerdict("too many states"))
	}
	a := arrival{x.stops[here], passes}
	if !slices.Contains(x.arrivals, a) {
		x.arrivals = append(x.arrivals, a)
	}
	return []move{certain(slices.Index(x.arrivals, a), noGain())}
}
