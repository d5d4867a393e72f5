package markov

import "slices"

// components returns the strongly connected components, each ascending, in an
// order in which no move leads to an earlier one. It is Tarjan's algorithm with
// its own stack, since a chain may be a million states deep.
func (g *Graph) components() [][]int32 {
	const done = -1
	type frame struct {
		state int32
		to    []int32
	}
	n := g.Len()
	seen, low := make([]int32, n), make([]int32, n) // when first seen, from 1; the earliest reachable
	closed := make([]int32, 0, n)
	var components [][]int32
	var open []int32
	var path []frame
	var clock int32
	enter := func(s int32) {
		clock++
		seen[s], low[s] = clock, clock
		to, _ := g.row(int(s))
		open, path = append(open, s), append(path, frame{s, to})
	}
	for root := range int32(n) {
		if seen[root] == 0 {
			enter(root)
		}
		for len(path) > 0 {
			top := &path[len(path)-1]
			s := top.state
			if len(top.to) > 0 {
				to := top.to[0]
				if seen[to] == 0 {
					enter(to)
					continue
				}
				if seen[to] != done {
					low[s] = min(low[s], low[to])
				}
				top.to = top.to[1:]
				continue
			}
			path = path[:len(path)-1]
			if low[s] == seen[s] {
				from := len(closed)
				for seen[s] != done {
					last := open[len(open)-1]
					open, closed, seen[last] = open[:len(open)-1], append(closed, last), done
				}
				slices.Sort(closed[from:])
				components = append(components, closed[from:len(closed):len(closed)])
			}
		}
	}
	slices.Reverse(components)
	return components
}

// circles reports whether play can come back to a state of a component.
func (g *Graph) circles(component []int32) bool {
	to, _ := g.row(int(component[0]))
	return len(component) > 1 || slices.Contains(to, component[0])
}
