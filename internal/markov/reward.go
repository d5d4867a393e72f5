package markov

import (
	"math"
	"slices"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/nat"
	"github.com/luck/luck/internal/num"
)

// newPolicy returns one in which every state is worth 0.
func (g *Graph) newPolicy(calc *dist.Calc, reward func(s, choice int32) num.Figure) (*Policy, error) {
	if err := calc.Reserve(100*float64(g.Len()) + float64(g.choiceCount())); err != nil {
		return nil, err
	}
	return &Policy{play: g.newPlay(calc), values: slices.Repeat([]num.Figure{zero()}, g.Len()), reward: reward}, nil
}

func zero() num.Figure { return num.Exactly(num.Rat{}) }

// afford returns f, as a float once fractions have grown too costly.
func (p *Policy) afford(f num.Figure) num.Figure {
	p.calc.Account().Charge(100)
	r, exact := f.Rat()
	words := float64(r.Bits() / 64)
	switch {
	case !exact:
		return f
	case words == 0 || p.calc.Affords(nat.Cost{Nanos: 1600 + words*(200+words)}):
		return num.Exactly(r)
	}
	return num.Scaled(f.Parts())
}

// ahead returns a reward plus the mean value of where a choice leads.
func (p *Policy) ahead(choice int32, reward num.Figure) num.Figure {
	to, part := p.moves(int(choice), int(choice)+1)
	for k := range to {
		reward = p.afford(reward.Add(p.parts.list[part[k]].W.Figure().Mul(p.values[to[k]])))
	}
	return reward
}

// evaluate needs play to be sure to leave the states, for some that have their values.
func (p *Policy) evaluate(states []int32) error {
	// The states that were found last go first, which suits play that falls back to its start.
	n := len(states)
	e := elimination{calc: p.calc, rows: make([]row, n), lower: make([]row, n)}
	for _, s := range states {
		p.values[s] = zero()
	}
	rewards := make([]num.Figure, n)
	for i := range n {
		c := p.chosen[states[n-1-i]]
		rewards[i] = p.ahead(c, p.reward(states[n-1-i], c))
		to, part := p.moves(int(c), int(c)+1)
		for k := range to {
			place, inside := slices.BinarySearch(states, to[k])
			if !inside {
				place = -1
			}
			e.rows[i].add(int32(n-1-place), p.parts.list[part[k]].W)
		}
	}
	defer e.held.Release()
	if err := e.eliminate(n + 1); err != nil {
		return err
	}
	values := p.substitute(&e, rewards)
	if e.floats {
		p.widen(&e, rewards, values)
	}
	for i, value := range values {
		p.values[states[n-1-i]] = value
	}
	return p.calc.Spend(0)
}

// substitute solves for the values, forward and then back. The errors of e's own
// weights are left out.
func (p *Policy) substitute(e *elimination, rewards []num.Figure) []num.Figure {
	figure := func(w dist.Weight) num.Figure {
		if w.Exact() {
			return w.Figure()
		}
		return num.Approx(w.Float(), 0)
	}
	x := slices.Clone(rewards)
	for i, r := range e.lower {
		own := len(r.columns) - 1
		for k, column := range r.columns[:own] {
			x[i] = p.afford(x[i].Add(figure(r.w[k]).Mul(x[column])))
		}
		x[i] = p.afford(x[i].Div(figure(r.w[own])))
	}
	for i, r := range slices.Backward(e.rows) {
		for k, column := range r.columns {
			if int(column) < len(x) {
				x[i] = p.afford(x[i].Add(figure(r.weight(k)).Mul(x[column])))
			}
		}
	}
	return x
}

// widen adds the errors of e's weights to values. Rewards of both signs can cancel,
// so those errors are shares of what the sizes of the rewards would add up to.
func (p *Policy) widen(e *elimination, rewards, values []num.Figure) {
	sizes, abs, largest := make([]num.Figure, len(rewards)), 0.0, 0.0
	for i, reward := range rewards {
		x, err, exp := reward.Parts()
		sizes[i], abs = num.Scaled(math.Abs(x)+err, 0, exp), abs+2*e.rows[i].abs
	}
	sizes = p.substitute(e, sizes)
	for _, size := range sizes {
		largest = max(largest, size.Float())
	}
	for i, size := range sizes {
		values[i] = values[i].Add(size.Mul(num.Approx(0, 2*e.slack))).Widen(min(abs*largest, math.MaxFloat64))
	}
}
