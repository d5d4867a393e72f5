package markov

import (
	"errors"
	"slices"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/num"
)

// ErrCircles is the error of [Graph.Passes] for a graph in which play can circle within a pass.
var ErrCircles = errors.New("play can circle within a pass")

// Begins reports whether a state of a [Survey]'s graph begins a pass.
func (g *Graph) Begins(state int) bool { return g.begins[state] }

// Passes solves for the totals of n passes, and of what follows them, by backward induction:
// exactly if that is cheap, and otherwise in floats, with proved bounds. The graph is that of
// a [Survey] of n passes. A tally's Exit counts for the states that [Graph.Last] yields.
func (g *Graph) Passes(calc *dist.Calc, n int, tallies []Tally) (*Solution, error) {
	p, err := g.newSchedule(calc)
	if err != nil {
		return nil, err
	}
	tallies = g.ownGains(tallies)
	if n < 2 || len(g.levels) > 2 || len(g.Start) > 1 {
		return p.solve(n, tallies)
	}
	// Every pass starts alike, so they are independent.
	bare := slices.Clone(tallies)
	for i := range bare {
		bare[i].Exit, bare[i].After = nil, nil
	}
	out, err := p.solve(1, bare)
	for i := 0; err == nil && i < len(tallies); i++ {
		one, times := out.Gains[i][0], num.Exactly(num.Int(int64(n)))
		out.Gains[i][0] = Gain{one.Mean.Mul(times), one.Variance.Mul(times)}.Add(tallies[i].after(g.Start[0].To))
	}
	return out, err
}

// ownGains returns tallies without the gains of the parts that no move has, which would only loosen bounds.
func (g *Graph) ownGains(tallies []Tally) []Tally {
	used := make([]bool, len(g.parts.list))
	for _, part := range g.part {
		used[part] = true
	}
	tallies = slices.Clone(tallies)
	for i, t := range tallies {
		tallies[i].Gains = slices.Repeat([]Gain{NoGain()}, len(used))
		for part, own := range used {
			if own {
				tallies[i].Gains[part] = t.Gains[part]
			}
		}
	}
	return tallies
}

// level returns, for each state, the pass that is the first to reach it.
func (g *Graph) level() []int32 {
	level := make([]int32, g.Len())
	for i := range len(g.levels) - 1 {
		for s := g.levels[i]; s < g.levels[i+1]; s++ {
			level[s] = int32(i)
		}
	}
	return level
}

// period returns a number by which the passes in which a state can occur all differ from
// its level, as they do when a timer runs in a fixed cycle.
func (g *Graph) period() int {
	level, period := g.level(), uint64(0)
	for s := 0; s < g.Len() && period != 1; s++ {
		to, _ := g.row(s)
		for _, target := range to {
			lag := level[s] - level[target]
			if g.begins[target] {
				lag++
			}
			if lag != 0 {
				period = num.GCDInt(period, uint64(lag))
			}
		}
	}
	if period == 0 {
		return len(g.levels)
	}
	return int(period)
}

// Last returns a function that yields, ascending, the states in which n passes may end.
func (g *Graph) Last(n int) func(yield func(state int) bool) {
	period := g.period()
	return func(yield func(int) bool) {
		for level := n % period; level < len(g.levels)-1; level += period {
			for s := int(g.levels[level]); s < int(g.levels[level+1]); s++ {
				if g.begins[s] && !yield(s) {
					return
				}
			}
		}
	}
}

// Occurrences returns at most how many states would begin one of n passes, if each knew which.
func (g *Graph) Occurrences(n int) (count float64) {
	period := g.period()
	for s, level := range g.level() {
		if g.begins[s] {
			count += float64((n-int(level))/period + 1)
		}
	}
	return count
}

// A schedule is a graph with its states in the order in which a pass is worked back through:
// by tier, and within that by level. The states of a tier lead only to those of earlier
// tiers or to the next pass, and the last tier is those that begin a pass.
type schedule struct {
	*Graph
	calc   *dist.Calc
	tiers  [][]int32 // for each, the first of its states at each level, and one more
	period int
}

// A stretch is the states from one up to another.
type stretch struct{ from, to int32 }

// mostTiers limits the product of tiers and levels.
const mostTiers = 1 << 24

func (g *Graph) newSchedule(calc *dist.Calc) (*schedule, error) {
	p := &schedule{Graph: g, calc: calc, tiers: [][]int32{g.levels}, period: g.period()}
	if !slices.Contains(g.begins, false) {
		return p, nil
	}
	if err := calc.Reserve(g.bytes() + 24*float64(g.Len())); err != nil {
		return nil, err
	}
	tier, top, ok := g.heights()
	levels := int32(len(g.levels) - 1)
	if !ok || int(top+1)*int(levels) > mostTiers {
		return nil, ErrCircles
	}
	first, order := make([]int32, (top+1)*levels+2), make([]int32, g.Len())
	for s, level := range g.level() {
		if g.begins[s] {
			tier[s] = top
		}
		tier[s] = tier[s]*levels + level
		first[tier[s]+1]++
	}
	sortByKey(first, func(place func(key int32) int32) {
		for s, key := range tier {
			order[place(key)] = int32(s)
		}
	})
	p.Graph, p.tiers = g.subgraph(order, make([]int32, g.Len()), func(_, _ int32) bool { return true }), nil
	for i := range top + 1 {
		p.tiers = append(p.tiers, first[i*levels:][:levels+1])
	}
	for _, m := range g.Start {
		k, _ := slices.BinarySearch(order[first[top*levels]:first[top*levels+1]], int32(m.To))
		p.Start = append(p.Start, Move{To: int(first[top*levels]) + k})
	}
	return p, calc.Spend(float64(40*g.Len() + 10*len(g.to)))
}

// heights returns the most moves from each state before the one that begins a pass, and the
// most of all. It reports false if there is no limit.
func (g *Graph) heights() (height []int32, top int32, ok bool) {
	const unseen, open = -2, -1
	height = slices.Repeat([]int32{unseen}, g.Len())
	for root := range int32(g.Len()) {
		for path := []int32{root}; len(path) > 0; {
			s, waiting, most := path[len(path)-1], len(path), int32(0)
			to, _ := g.row(int(s))
			if height[s] == unseen {
				height[s] = open
			}
			for _, target := range to {
				switch {
				case g.begins[target]:
				case height[target] == open:
					return nil, 0, false
				case height[target] == unseen:
					path = append(path, target)
				default:
					most = max(most, height[target]+1)
				}
			}
			if len(path) == waiting {
				height[s], top, path = most, max(top, most), path[:waiting-1]
			}
		}
	}
	return height, top, true
}

// depth returns the first pass, counted from 0, by which every state can have occurred.
func (p *schedule) depth() int { return len(p.tiers[0]) - 2 }

// active appends the states of a tier that can occur in a pass.
func (p *schedule) active(list []stretch, tier []int32, pass int) []stretch {
	last := min(pass, p.depth())
	if p.period == 1 {
		return append(list, stretch{tier[0], tier[last+1]})
	}
	for level := pass % p.period; level <= last; level += p.period {
		list = append(list, stretch{tier[level], tier[level+1]})
	}
	return list
}

func (p *schedule) heads() []int32 { return p.tiers[len(p.tiers)-1] }

func (p *schedule) movesIn(s stretch) int {
	return int(p.firstMove[p.firstChoice[s.to]] - p.firstMove[p.firstChoice[s.from]])
}

// visits returns about how many moves are looked at in the first n passes.
func (p *schedule) visits(n int) (moves float64) {
	for _, tier := range p.tiers {
		for level := range min(n, len(tier)-1) {
			moves += float64(p.movesIn(stretch{tier[level], tier[level+1]})) * float64((n-level-1)/p.period+1)
		}
	}
	return moves
}

func (p *schedule) solve(n int, tallies []Tally) (*Solution, error) {
	if len(p.tiers) > 1 {
		tallies = slices.Clone(tallies)
		for i, t := range tallies {
			tallies[i] = t.on(p.Graph)
		}
	}
	if gains, err := p.inFractions(n, tallies); gains != nil || err != nil {
		return &Solution{Gains: gains}, err
	}
	gains, err := p.inFloats(n, tallies)
	return &Solution{Gains: gains}, err
}
