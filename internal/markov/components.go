package markov

import (
	"iter"
	"slices"
)

// A condensation is the strongly connected components of a graph. They are numbered so
// that no move leads to a later one.
type condensation struct {
	of     []int32 // by state
	states []int32 // by component, and ascending within it
	first  []int32 // by component, and one more
}

func (c *condensation) len() int { return len(c.first) - 1 }

func (c *condensation) members(i int32) []int32 {
	return c.states[c.first[i]:c.first[i+1]:c.first[i+1]]
}

// all yields the components, each before any that leads to it.
func (c *condensation) all() iter.Seq[[]int32] {
	return func(yield func([]int32) bool) {
		for i := range int32(c.len()) {
			if !yield(c.members(i)) {
				return
			}
		}
	}
}

// condense goes by the choices that are allowed, or by all if that is nil. It is Pearce's
// form of Tarjan's algorithm, with its own stack, since a chain may be a million states deep.
func (g *Graph) condense(allowed []bool) *condensation {
	type frame struct{ state, choice, move, seen int32 }
	g.collect()
	n := int32(g.Len())
	// While a state is open, this is the earliest that it is known to reach, from 1.
	// After that it counts its component down from above n.
	low := make([]int32, n)
	open := make([]int32, 0, n)
	var path []frame
	clock, closed := int32(0), 2*n
	enter := func(s int32) {
		clock++
		c := g.firstChoice[s]
		low[s], path = clock, append(roomFor(path, 1), frame{s, c, g.firstMove[c], clock})
	}
	for root := range n {
		if low[root] == 0 {
			enter(root)
		}
	descend:
		for len(path) > 0 {
			top := &path[len(path)-1]
			s, least := top.state, low[top.state]
			for c, k := top.choice, top.move; c < g.firstChoice[s+1]; c, k = c+1, g.firstMove[c+1] {
				for ; k < g.firstMove[c+1] && (allowed == nil || allowed[c]); k++ {
					if low[g.to[k]] == 0 {
						top.choice, top.move, low[s] = c, k, least
						enter(g.to[k])
						continue descend
					}
					least = min(least, low[g.to[k]])
				}
			}
			seen := top.seen
			path = path[:len(path)-1]
			if least < seen {
				low[s], open = least, append(open, s)
				continue
			}
			for len(open) > 0 && low[open[len(open)-1]] >= seen {
				low[open[len(open)-1]], open = closed, open[:len(open)-1]
			}
			low[s], closed = closed, closed-1
		}
	}
	c := &condensation{of: low, states: open[:n], first: make([]int32, 2*n-closed+2)}
	for s := range low {
		c.of[s] = 2*n - low[s]
		c.first[c.of[s]+1]++
	}
	sortByKey(c.first, func(place func(key int32) int32) {
		for s, of := range c.of {
			c.states[place(of)] = int32(s)
		}
	})
	c.first = c.first[:len(c.first)-1]
	return c
}

// sortByKey is a counting sort. First holds how many items have each key, one place
// late, and is left with where they begin. Fill asks for the place of each item.
func sortByKey(first []int32, fill func(place func(key int32) int32)) {
	sum := int32(0)
	for i, count := range first {
		first[i], sum = sum, sum+count
	}
	fill(func(key int32) int32 {
		first[key+1]++
		return first[key+1] - 1
	})
}

// components returns the components in an order in which no move leads to an earlier one.
func (g *Graph) components() [][]int32 {
	components := slices.Collect(g.condense(nil).all())
	slices.Reverse(components)
	return components
}

// circles reports whether play can come back to a state of a component.
func (g *Graph) circles(component []int32) bool {
	to, _ := g.row(int(component[0]))
	return len(component) > 1 || slices.Contains(to, component[0])
}

// An arrival is a choice that can lead somewhere, and its state.
type arrival struct{ state, choice int32 }

// arrivals are the moves of a graph, backward.
type arrivals struct {
	list  []arrival
	first []int32
}

func (a arrivals) at(place int32) []arrival { return a.list[a.first[place]:a.first[place+1]] }

// arrivals sorts the choices of some states, for which may is true, by the places of
// their targets, which are below so many.
func (g *Graph) arrivals(states []int32, may func(s, choice int32) bool, places int, placeOf func(state int32) int32) arrivals {
	a := arrivals{first: make([]int32, places+1)}
	var taken []arrival
	moves := 0
	for _, s := range states {
		for c := g.firstChoice[s]; c < g.firstChoice[s+1]; c++ {
			if !may(s, c) {
				continue
			}
			taken, moves = append(taken, arrival{s, c}), moves+len(g.targets(c))
			for _, to := range g.targets(c) {
				a.first[placeOf(to)+1]++
			}
		}
	}
	a.list = make([]arrival, moves)
	sortByKey(a.first, func(place func(key int32) int32) {
		for _, from := range taken {
			for _, to := range g.targets(from.choice) {
				a.list[place(placeOf(to))] = from
			}
		}
	})
	return a
}

// endComponents finds the maximal end components: the largest sets of states that some
// play can stay in, and go all round, for ever. It strikes from allowed each choice that
// belongs to none, so they are the components whose states have one left.
func (g *Graph) endComponents(allowed []bool, spend func(steps float64) error) (*condensation, error) {
	for {
		c, settled := g.condense(allowed), true
		var stranded []int32
		strike := func(s, choice int32) {
			allowed[choice] = false
			if !g.hasAny(allowed, s) {
				stranded = append(stranded, s)
			}
		}
		for s, own := range c.of {
			for choice := g.firstChoice[s]; choice < g.firstChoice[s+1]; choice++ {
				if allowed[choice] && slices.ContainsFunc(g.targets(choice), func(to int32) bool { return c.of[to] != own }) {
					strike(int32(s), choice)
					settled = settled && len(c.members(own)) == 1
				}
			}
		}
		if err := spend(float64(30*g.Len() + 10*len(g.to))); err != nil || settled {
			return c, err
		}
		into := g.arrivals(c.states, func(_, choice int32) bool { return allowed[choice] }, g.Len(), func(s int32) int32 { return s })
		for ; len(stranded) > 0; stranded = stranded[1:] {
			for _, from := range into.at(stranded[0]) {
				if allowed[from.choice] {
					strike(from.state, from.choice)
				}
			}
		}
	}
}

// hasAny reports whether any choice of a state is among some.
func (g *Graph) hasAny(choices []bool, s int32) bool {
	return slices.Contains(choices[g.firstChoice[s]:g.firstChoice[s+1]], true)
}
