package markov

import (
	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/num"
)

// A Policy is best play in a decision process, with the mean total of its rewards from
// each state. It works in figures, by state elimination: exactly, or else with a small
// relative error however stiff the process is, but only fast enough for small ones.
type Policy struct {
	// Unsure is set if floats could not tell some choices apart. Values cover either.
	Unsure bool

	*play
	values []num.Figure // by state
	reward func(s, choice int32) num.Figure
}

// Maximize returns the proper policy with the highest mean total of rewards: by
// backward induction, and by policy iteration where states circle. Of equal
// choices it takes the first.
func (g *Graph) Maximize(calc *dist.Calc) (*Policy, error) {
	p, err := g.newPolicy(calc, func(_, choice int32) num.Figure { return g.rewardOf(int(choice)) })
	if err != nil {
		return nil, err
	}
	return p, p.solve(g.condense(nil))
}

// solve finds the policy and its values, given those of the ends.
func (p *Policy) solve(components *condensation) (err error) {
	for component := range components.all() {
		s := component[0]
		switch {
		case p.circles(component):
			_, err = p.iterate(component, p)
		case !p.IsEnd(int(s)):
			p.chosen[s] = improper
			p.values[s], _ = p.best(s)
			p.chosen[s], err = p.firstTied(s), p.calc.Spend(0)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Value returns the mean total of rewards from a state.
func (p *Policy) Value(state int) num.Figure { return p.values[state] }

// Choice returns which of a state's choices is taken: the first, if no play is sure to end.
func (p *Policy) Choice(state int) int { return p.choice(state) }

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
	for _, s := range p.reached() {
		if !p.IsEnd(int(s)) && !yield(int(s)) {
			return
		}
	}
}

func (p *Policy) improve(s int32) bool {
	_, changed := p.best(s)
	return changed
}

// best is improve, and returns what the best choice is worth.
func (p *Policy) best(s int32) (value num.Figure, changed bool) {
	first, end := p.firstChoice[s], p.firstChoice[s+1]
	values := make([]num.Figure, end-first)
	for c := first; c < end; c++ {
		if p.allowed(c) {
			values[c-first] = p.ahead(c, p.reward(s, c))
		}
	}
	for k, other := range values {
		if other.Missing() {
			continue
		}
		if p.chosen[s] == improper {
			p.chosen[s] = first + int32(k)
		} else if sign, sure := other.Cmp(values[p.Choice(int(s))]); sign > 0 && sure {
			p.chosen[s], changed = first+int32(k), true
		}
	}
	if p.chosen[s] == improper {
		return value, false
	}
	best, tied := values[p.Choice(int(s))], p.tied[first:end]
	value = best
	for k, other := range values {
		if k == p.Choice(int(s)) {
			tied[k] = true
			continue
		}
		sign, sure := other.Cmp(best)
		tied[k] = !other.Missing() && (sign == 0 || !sure)
		if tied[k] && !sure { // the true best is within the wider bound of the higher
			if other.Float() > value.Float() {
				value, other = other, value
			}
			value, p.Unsure = value.Widen(max(0, other.Err()-value.Err())), true
		}
	}
	return value, changed
}
