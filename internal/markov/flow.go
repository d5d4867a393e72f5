package markov

import (
	"slices"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/kernel"
	"github.com/luck/luck/internal/num"
)

// gainsOnTheWay reports whether any move gains something, other than one to an end.
func (g *Graph) gainsOnTheWay() bool {
	gaining := make([]bool, len(g.parts.list))
	for i, p := range g.parts.list {
		gaining[i] = gains(p)
	}
	for k, part := range g.part {
		if gaining[part] && !g.IsEnd(int(g.to[k])) {
			return true
		}
	}
	return false
}

// flow carries the weights through a chain that gains nothing before its last move.
func (g *Graph) flow(calc *dist.Calc, components [][]int32) (end []Move, slack float64, err error) {
	small := !slices.ContainsFunc(components, func(c []int32) bool { return len(c) > denseStates })
	if small && len(g.to) > manyMoves && !calc.Exact() {
		end, err = g.flowInFloats(calc, components)
		return end, 0, err
	}
	at := make([]dist.Weight, g.Len())
	for _, m := range g.Start {
		at[m.To] = at[m.To].Add(m.W)
	}
	var last interner[Move] // the moves that gain, less their weights
	var taken []dist.Weight
	visit := func(s int, moves []Move) error {
		w := calc.Afford(at[s])
		if len(moves) == 0 && !w.IsZero() {
			end = append(end, Move{s, dist.Part{W: w}})
		}
		for _, m := range moves {
			if !gains(m.Part) {
				at[m.To] = at[m.To].Add(w.Mul(m.W))
				continue
			}
			place, fresh := last.add(Move{m.To, dist.Part{Value: m.Value, Dist: m.Dist}})
			if fresh {
				taken = append(taken, dist.Weight{})
			}
			taken[place] = taken[place].Add(w.Mul(m.W))
		}
		at[s] = dist.Weight{}
		return calc.Spend(100 * float64(len(moves)))
	}
	slack, err = g.withoutCircles(calc, components, visit)
	if err != nil {
		return nil, 0, err
	}
	for i, m := range last.list {
		m.W = taken[i]
		if !m.W.IsZero() {
			end = append(end, m)
		}
	}
	return end, slack, nil
}

const (
	manyMoves   = 1 << 19 // past which fractions are out of the question
	denseStates = 16      // the most of a component that is solved as a full matrix
)

// A floatFlow is flow for a long chain whose components are all small, such as a duel in which
// both can miss. Nothing is subtracted, so each chance keeps a small relative error.
type floatFlow struct {
	*Graph
	chances
	at   []share          // by state
	last map[[2]int32]int // by end and part that gains: its place in at, after the states
	ends []Move           // for those places
}

// A share is a chance with its relative error.
type share struct{ chance, rel float64 }

func (s *share) add(chance, rel float64) {
	s.chance, s.rel = s.chance+max(chance, kernel.Floor), max(s.rel, rel)+num.Ulp/2
}

func (g *Graph) flowInFloats(calc *dist.Calc, components [][]int32) (end []Move, err error) {
	f := &floatFlow{Graph: g, chances: g.chances(), at: make([]share, g.Len()), last: map[[2]int32]int{}}
	abs := 4 * denseStates * kernel.Floor * float64(len(g.to))
	for _, m := range g.Start {
		chance, rel, own := m.W.Bounds()
		f.at[m.To].add(chance, rel)
		abs += own
	}
	for _, component := range components {
		steps := f.leave(component)
		if err := calc.Spend(float64(steps)); err != nil {
			return nil, err
		}
	}
	for i, own := range f.at {
		m := Move{To: i}
		if i >= g.Len() {
			m = f.ends[i-g.Len()]
		}
		m.W = dist.FloatWeight(own.chance, 1.01*own.rel, abs)
		if own.chance > 0 && g.IsEnd(m.To) {
			end = append(end, m)
		}
	}
	return end, nil
}

// leave passes on all that has come to a component, and returns about how many steps that took.
func (f *floatFlow) leave(component []int32) (steps int) {
	var visits [denseStates]float64
	rel, widest := 0.0, 0
	for i, s := range component {
		to, _ := f.row(int(s))
		visits[i], rel, widest = f.at[s].chance, max(rel, f.at[s].rel), max(widest, len(to))
	}
	if sum(visits[:len(component)]) == 0 {
		return 1
	}
	rel += f.rounding(0)
	if n := float64(len(component)); f.circles(component) { // the bound is O'Cinneide's (1993)
		f.circle(component, &visits)
		rel += 2*n*f.rounding(widest) + 4*n*n*n*num.Ulp
	}
	for i, s := range component {
		to, part := f.row(int(s))
		for k, target := range to {
			if !slices.Contains(component, target) {
				place := f.placeOf(target, part[k])
				f.at[place].add(visits[i]*f.chance[part[k]], rel)
			}
		}
	}
	return len(component) * (20 + widest*(10+len(component)))
}

func (f *floatFlow) placeOf(target, part int32) int {
	if !f.IsEnd(int(target)) || !gains(f.parts.list[part]) {
		return int(target)
	}
	place, ok := f.last[[2]int32{target, part}]
	if !ok {
		place = len(f.at)
		f.last[[2]int32{target, part}], f.at, f.ends = place, append(f.at, share{}), append(f.ends, Move{int(target), f.parts.list[part]})
	}
	return place
}

// circle turns what comes to each state of a component into its mean number of visits, by state elimination.
func (f *floatFlow) circle(component []int32, visits *[denseStates]float64) {
	n := len(component)
	var room [denseStates * (denseStates + 1)]float64
	row := func(i int) []float64 { return room[i*(n+1):][:n+1] } // the last column is all that leaves
	for i, s := range component {
		to, part := f.row(int(s))
		for k, target := range to {
			column, inside := slices.BinarySearch(component, target)
			if !inside {
				column = n
			}
			row(i)[column] += f.chance[part[k]]
		}
	}
	for i := range n {
		own := row(i)
		own[i] = sum(own[i+1:])
		for j := i + 1; j < n; j++ {
			kernel.AddScaled(row(j)[i+1:], own[i+1:], row(j)[i]/own[i])
			visits[j] += visits[i] * own[j] / own[i]
		}
	}
	for i := n - 1; i >= 0; i-- {
		for j := i + 1; j < n; j++ {
			visits[i] += visits[j] * row(j)[i]
		}
		visits[i] /= row(i)[i]
	}
}
