package markov

import (
	"slices"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
)

var errEndless = fault.Inputf("best play never ends: it can keep a loop going and gain without limit")

// improper is the choice in a state that has no proper policy: from which no play is sure to end.
const improper = -1

// A Policy is best play in a decision process.
type Policy struct {
	// Unsure is set if floats could not tell some choices apart. Values cover either.
	Unsure bool

	valuation
	chosen []int32 // by state: one of the graph's choices
	tied   []bool  // by choice: it is as good as the best
}

// Maximize returns the proper policy with the highest mean total of rewards: by
// backward induction, and by policy iteration where states circle. Of equal
// choices it takes the first.
func (g *Graph) Maximize(calc *dist.Calc) (*Policy, error) {
	v, err := g.newValuation(calc)
	p := &Policy{valuation: v, chosen: make([]int32, g.Len()), tied: make([]bool, len(g.reward))}
	for _, component := range slices.Backward(g.components()) {
		s := component[0]
		switch {
		case err != nil:
			return nil, err
		case g.circles(component):
			err = p.iterate(component)
		case !g.IsEnd(int(s)):
			p.chosen[s] = improper
			p.values[s], _ = p.improve(s)
			p.chosen[s], err = p.firstTied(s), calc.Spend(0)
		}
	}
	return p, err
}

// Value returns the mean total of rewards from a state.
func (p *Policy) Value(state int) num.Figure { return p.values[state] }

// Choice returns which of a state's choices is taken: the first, if no play is sure to end.
func (p *Policy) Choice(state int) int { return int(max(p.chosen[state]-p.firstChoice[state], 0)) }

// Tied returns all the choices of a state that are as good as the best.
func (p *Policy) Tied(state int) (tied []int) {
	first, end := p.choices(state)
	for k, good := range p.tied[first:end] {
		if good {
			tied = append(tied, k)
		}
	}
	return tied
}

// Reached yields the states that best play can reach, other than ends.
func (p *Policy) Reached(yield func(state int) bool) {
	var queue []int32
	for _, m := range p.Start {
		queue = append(queue, int32(m.To))
	}
	for seen := make([]bool, p.Len()); len(queue) > 0; queue = queue[1:] {
		s := int(queue[0])
		if seen[s] || p.IsEnd(s) {
			continue
		}
		if !yield(s) {
			return
		}
		c := int(p.firstChoice[s]) + p.Choice(s)
		to, _ := p.moves(c, c+1)
		seen[s], queue = true, append(queue, to...)
	}
}

func (p *Policy) firstTied(s int32) int32 {
	first, end := p.choices(int(s))
	if k := slices.Index(p.tied[first:end], true); k >= 0 {
		return int32(first + k)
	}
	return improper
}

// allowed reports whether a choice steers clear of all states without a proper policy.
func (p *Policy) allowed(choice int) bool {
	to, _ := p.moves(choice, choice+1)
	return !slices.ContainsFunc(to, func(s int32) bool { return p.chosen[s] == improper })
}

// improve switches a state to a surely better choice, if it has one, and notes which
// choices are as good as the best. It returns what that one is worth.
func (p *Policy) improve(s int32) (value num.Figure, changed bool) {
	first, end := p.choices(int(s))
	values := make([]num.Figure, end-first)
	for k := range values {
		if p.allowed(first + k) {
			values[k] = p.ahead(first+k, p.rewardOf(first+k))
		}
	}
	for k, other := range values {
		if other.Missing() {
			continue
		}
		if p.chosen[s] == improper {
			p.chosen[s] = int32(first + k)
		} else if sign, sure := other.Cmp(values[p.Choice(int(s))]); sign > 0 && sure {
			p.chosen[s], changed = int32(first+k), true
		}
	}
	if p.chosen[s] == improper {
		return value, false
	}
	best := values[p.Choice(int(s))]
	value = best
	for k, other := range values {
		sign, sure := other.Cmp(best)
		p.tied[first+k] = !other.Missing() && (sign == 0 || !sure)
		if p.tied[first+k] && !sure && k != p.Choice(int(s)) { // the true best is within the wider bound of the higher
			if other.Float() > value.Float() {
				value, other = other, value
			}
			value, p.Unsure = value.Widen(max(0, other.Err()-value.Err())), true
		}
	}
	return value, changed
}

// waysOut returns, for each of some states, a choice on a way out of them, or
// improper if there is none. It tries only the choices for which may is true.
func (p *Policy) waysOut(states []int32, may func(s, choice int32) bool) []int32 {
	type source struct{ place, choice int32 }
	sources := make([][]source, len(states))
	var queue []source
	for i, s := range states {
		for c := p.firstChoice[s]; c < p.firstChoice[s+1]; c++ {
			to, _ := p.moves(int(c), int(c+1))
			p.calc.Account().Charge(100 * float64(len(to)))
			if !may(s, c) {
				continue
			}
			for _, next := range to {
				if place, inside := slices.BinarySearch(states, next); inside {
					sources[place] = append(sources[place], source{int32(i), c})
				} else {
					queue = append(queue, source{int32(i), c})
				}
			}
		}
	}
	ways := slices.Repeat([]int32{improper}, len(states))
	for ; len(queue) > 0; queue = queue[1:] {
		if first := queue[0]; ways[first.place] == improper {
			ways[first.place], queue = first.choice, append(queue, sources[first.place]...)
		}
	}
	return ways
}

// iterate solves states that circle. It starts from a proper policy, and an
// improvement can only lose that if circling for ever gains without limit.
func (p *Policy) iterate(states []int32) error {
	for before := -1; before != len(states); {
		before = len(states)
		for i, way := range p.waysOut(states, func(_, c int32) bool { return p.allowed(int(c)) }) {
			p.chosen[states[i]] = way
		}
		states = slices.DeleteFunc(slices.Clone(states), func(s int32) bool { return p.chosen[s] == improper })
		if err := p.calc.Spend(0); err != nil {
			return err
		}
	}
	for changed := true; changed; {
		if slices.Contains(p.waysOut(states, func(s, c int32) bool { return c == p.chosen[s] }), improper) {
			return errEndless
		}
		err := p.evaluate(states, func(s int32) (int, num.Figure) { return int(p.chosen[s]), p.rewardOf(int(p.chosen[s])) })
		if err != nil {
			return err
		}
		changed = false
		for _, s := range states {
			_, better := p.improve(s)
			changed = changed || better
		}
	}
	// Ties go to the earlier choice, unless that would circle for ever.
	for i, way := range p.waysOut(states, func(s, c int32) bool { return c == p.firstTied(s) }) {
		if way != improper {
			p.chosen[states[i]] = way
		}
	}
	return nil
}
