package markov

import (
	"runtime"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/num"
)

// A Move leads to a state with the weight of its Part, and adds the Part's
// outcome to the total. The same type says where a chain starts and ends, with
// the total so far.
type Move struct {
	To int
	dist.Part
}

// A Choice is one way to go on from a state. The weights of its moves add up to 1.
type Choice struct {
	Moves  []Move
	Reward num.Figure // its mean, in a decision process
}

// A Graph is states, their choices, and the moves of those, in compressed sparse
// rows. A state without choices is an end, and in a chain no state has two.
type Graph struct {
	Start  []Move
	Origin []int32 // each state's number in the model's Space

	// Set by a Survey.
	begins []bool  // by state: it begins a pass
	levels []int32 // the first of the states that each pass is the first to reach, and one more

	firstChoice []int32 // by state, and one more
	firstMove   []int32 // by choice, and one more
	reward      []int32 // by choice, unless a Survey made it
	to, part    []int32 // by move

	// Few moves and rewards differ, so each is an index into these.
	parts   interner[dist.Part]
	rewards interner[num.Figure]
	large   int // bytes of the distributions and big numbers among them
}

type interner[T comparable] struct {
	list   []T
	places map[T]int32
}

func (in *interner[T]) add(x T) (place int32, fresh bool) {
	place, ok := in.places[x]
	if ok {
		return place, false
	}
	if in.places == nil {
		in.places = map[T]int32{}
	}
	place = int32(len(in.list))
	in.places[x], in.list = place, append(in.list, x)
	return place, true
}

func newGraph() *Graph { return &Graph{firstChoice: []int32{0}, firstMove: []int32{0}} }

// A graph is written in order: a choice's moves and then its end, a state's choices and then its end.

func (g *Graph) addMove(to int, p dist.Part) {
	part, fresh := g.parts.add(p)
	if fresh {
		g.large += p.Bytes()
	}
	g.to, g.part = append(g.to, int32(to)), append(g.part, part)
}

func (g *Graph) endChoice(reward num.Figure) {
	place, _ := g.rewards.add(reward)
	g.firstMove, g.reward = append(g.firstMove, int32(len(g.to))), append(g.reward, place)
}

func (g *Graph) endState() { g.firstChoice = append(g.firstChoice, int32(g.choiceCount())) }

func (g *Graph) choiceCount() int { return len(g.firstMove) - 1 }

// decides reports whether any state has a choice to make.
func (g *Graph) decides() bool {
	for s := range g.Len() {
		if g.firstChoice[s+1]-g.firstChoice[s] > 1 {
			return true
		}
	}
	return false
}

// addState adds a state of a chain, which is an end if it has no moves.
func (g *Graph) addState(moves []Move) {
	for _, m := range moves {
		g.addMove(m.To, m.Part)
	}
	if len(moves) > 0 {
		g.endChoice(num.Figure{})
	}
	g.endState()
}

// Len returns the number of states.
func (g *Graph) Len() int { return len(g.firstChoice) - 1 }

// IsEnd reports whether a state has no way on.
func (g *Graph) IsEnd(state int) bool { return g.firstChoice[state] == g.firstChoice[state+1] }

func (g *Graph) bytes() float64 {
	rows := cap(g.Origin) + cap(g.firstChoice) + cap(g.firstMove) + cap(g.reward) + cap(g.to) + cap(g.part)
	return float64(4*rows + 300*(len(g.parts.list)+len(g.rewards.list)) + g.large)
}

// collect collects garbage if the graph is large, and reports whether it is. Beside
// such arrays a collection costs next to nothing, and each is a large share of the memory.
func (g *Graph) collect() bool {
	large := len(g.to) > 2<<20
	if large {
		runtime.GC()
	}
	return large
}

// choices returns the range of a state's choices.
func (g *Graph) choices(state int) (first, end int) {
	return int(g.firstChoice[state]), int(g.firstChoice[state+1])
}

// moves returns the targets and the parts of the moves of some choices.
func (g *Graph) moves(first, end int) (to, part []int32) {
	i, j := g.firstMove[first], g.firstMove[end]
	return g.to[i:j], g.part[i:j]
}

func (g *Graph) targets(choice int32) []int32 { return g.to[g.firstMove[choice]:g.firstMove[choice+1]] }

// row is moves for all the choices of a state.
func (g *Graph) row(state int) (to, part []int32) { return g.moves(g.choices(state)) }

// movesOf returns a row spelt out.
func (g *Graph) movesOf(state int) []Move {
	to, part := g.row(state)
	moves := make([]Move, len(to))
	for k := range to {
		moves[k] = Move{int(to[k]), g.parts.list[part[k]]}
	}
	return moves
}

// Weigh gives the graph of a [Survey] the parts that its Rule numbered.
func (g *Graph) Weigh(parts []dist.Part) { g.parts = interner[dist.Part]{list: parts} }

// subgraph returns some states, in that order, with the choices that are kept. Those must
// lead to no others. Its Origin is states, and place is scratch with a 0 for each state.
func (g *Graph) subgraph(states, place []int32, keep func(s, choice int32) bool) *Graph {
	sub := newGraph()
	sub.Origin, sub.parts.list, sub.begins = states, g.parts.list, make([]bool, len(states))
	moves := 0
	for i, s := range states {
		place[s], sub.begins[i] = int32(i), g.begins != nil && g.begins[s]
		for c := g.firstChoice[s]; c < g.firstChoice[s+1]; c++ {
			if keep(s, c) {
				moves += len(g.targets(c))
			}
		}
	}
	sub.to, sub.part = make([]int32, 0, moves), make([]int32, 0, moves)
	sub.firstChoice, sub.firstMove = roomFor(sub.firstChoice, len(states)), roomFor(sub.firstMove, len(states))
	for _, s := range states {
		for c := g.firstChoice[s]; c < g.firstChoice[s+1]; c++ {
			if keep(s, c) {
				sub.copyChoice(g, c, func(to int32) int32 { return place[to] })
			}
		}
		sub.endState()
	}
	for _, s := range states {
		place[s] = 0
	}
	return sub
}

// copyChoice adds a choice of a graph that has the same parts, with its targets renamed.
func (g *Graph) copyChoice(from *Graph, choice int32, rename func(to int32) int32) {
	to, part := from.moves(int(choice), int(choice)+1)
	for _, target := range to {
		g.to = append(g.to, rename(target))
	}
	g.part, g.firstMove = append(g.part, part...), append(g.firstMove, int32(len(g.to)))
}

// LumpEnds makes the ends of one class a single end, the first of them.
func (g *Graph) LumpEnds(class func(state int) int) {
	first, lumped := map[int]int32{}, make([]int32, g.Len())
	for s := range lumped {
		lumped[s] = int32(s)
		if !g.IsEnd(s) {
			continue
		}
		c := class(s)
		if _, seen := first[c]; !seen {
			first[c] = int32(s)
		}
		lumped[s] = first[c]
	}
	for i, to := range g.to {
		g.to[i] = lumped[to]
	}
	for i, m := range g.Start {
		g.Start[i].To = int(lumped[m.To])
	}
}
