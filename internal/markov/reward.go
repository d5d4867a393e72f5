package markov

import (
	"math"
	"slices"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/nat"
	"github.com/luck/luck/internal/num"
)

// A valuation works out the mean total of the rewards from each state to the end,
// from the last component back.
type valuation struct {
	*Graph
	calc   *dist.Calc
	values []num.Figure // by state
}

func (g *Graph) newValuation(calc *dist.Calc) (valuation, error) {
	if err := calc.Reserve(100*float64(g.Len()) + float64(len(g.reward))); err != nil {
		return valuation{}, err
	}
	return valuation{g, calc, slices.Repeat([]num.Figure{num.Exactly(num.Rat{})}, g.Len())}, nil
}

// afford returns f, as a float once fractions have grown too costly.
func (v *valuation) afford(f num.Figure) num.Figure {
	v.calc.Account().Charge(100)
	r, exact := f.Rat()
	words := float64(r.Bits() / 64)
	switch {
	case !exact:
		return f
	case words == 0 || v.calc.Affords(nat.Cost{Nanos: 1600 + words*(200+words)}):
		return num.Exactly(r)
	}
	return num.Scaled(f.Parts())
}

// ahead returns a reward plus the mean value of where a choice leads.
func (v *valuation) ahead(choice int, reward num.Figure) num.Figure {
	to, part := v.moves(choice, choice+1)
	for k := range to {
		reward = v.afford(reward.Add(v.parts.list[part[k]].W.Figure().Mul(v.values[to[k]])))
	}
	return reward
}

// evaluate sets the values of some states that circle, given the choice of each and
// its reward. Play must be sure to leave them, for states that have their values.
func (v *valuation) evaluate(states []int32, choice func(state int32) (int, num.Figure)) error {
	// The states that were found last go first, which suits play that falls back to its start.
	n := len(states)
	e := elimination{calc: v.calc, rows: make([]row, n), lower: make([]row, n)}
	for _, s := range states {
		v.values[s] = num.Exactly(num.Rat{})
	}
	rewards := make([]num.Figure, n)
	for i := range n {
		c, reward := choice(states[n-1-i])
		rewards[i] = v.ahead(c, reward)
		to, part := v.moves(c, c+1)
		for k := range to {
			place, inside := slices.BinarySearch(states, to[k])
			if !inside {
				place = -1
			}
			e.rows[i].add(int32(n-1-place), v.parts.list[part[k]].W)
		}
	}
	defer e.held.Release()
	if err := e.eliminate(n + 1); err != nil {
		return err
	}
	values := v.substitute(&e, rewards)
	if e.floats {
		v.widen(&e, rewards, values)
	}
	for i, value := range values {
		v.values[states[n-1-i]] = value
	}
	return v.calc.Spend(0)
}

// substitute solves for the values, forward and then back. The errors of e's own
// weights are left out.
func (v *valuation) substitute(e *elimination, rewards []num.Figure) []num.Figure {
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
			x[i] = v.afford(x[i].Add(figure(r.w[k]).Mul(x[column])))
		}
		x[i] = v.afford(x[i].Div(figure(r.w[own])))
	}
	for i, r := range slices.Backward(e.rows) {
		for k, column := range r.columns {
			if int(column) < len(x) {
				x[i] = v.afford(x[i].Add(figure(r.weight(k)).Mul(x[column])))
			}
		}
	}
	return x
}

// widen adds the errors of e's weights to values. Rewards of both signs can cancel,
// so those errors are shares of what the sizes of the rewards would add up to.
func (v *valuation) widen(e *elimination, rewards, values []num.Figure) {
	sizes, abs, largest := make([]num.Figure, len(rewards)), 0.0, 0.0
	for i, reward := range rewards {
		x, err, exp := reward.Parts()
		sizes[i], abs = num.Scaled(math.Abs(x)+err, 0, exp), abs+2*e.rows[i].abs
	}
	sizes = v.substitute(e, sizes)
	for _, size := range sizes {
		largest = max(largest, size.Float())
	}
	for i, size := range sizes {
		values[i] = values[i].Add(size.Mul(num.Approx(0, 2*e.slack))).Widen(min(abs*largest, math.MaxFloat64))
	}
}

// Limits on the chains whose moments are worked out beside their distribution.
const (
	mostMomentStates = 1 << 12
	mostMomentCircle = 1 << 8 // states of one component
)

// moments returns the mean and the variance of a chain's final total, given that it
// starts at all. It reports false unless they are exact, which has to be cheap.
func (g *Graph) moments(calc *dist.Calc, components [][]int32) (mean, variance num.Figure, ok bool) {
	if g.Len() > mostMomentStates || slices.ContainsFunc(components, func(c []int32) bool { return len(c) > mostMomentCircle }) {
		return mean, variance, false
	}
	calc = dist.NewCalc(calc.Account(), dist.Options{})
	// The total is a move's gain x plus the rest y, and its square is x² + 2xy + y².
	var means []num.Figure
	reward := func(moves []Move) num.Figure {
		total := num.Exactly(num.Rat{})
		for _, m := range moves {
			x, spread := m.Whole().Moments()
			if means != nil {
				x = spread.Add(x.Mul(x.Add(means[m.To]).Add(means[m.To])))
			}
			total = total.Add(x.Mul(m.W.Figure()))
		}
		return total
	}
	var raw [2]num.Figure
	for power := range raw {
		v, err := g.newValuation(calc)
		if err != nil || !v.evaluateExactly(components, func(s int32) num.Figure { return reward(g.movesOf(int(s))) }) {
			return mean, variance, false
		}
		raw[power] = reward(g.Start)
		for _, m := range g.Start {
			raw[power] = raw[power].Add(m.W.Figure().Mul(v.values[m.To]))
		}
		raw[power], means = raw[power].Div(massOf(g.Start).Figure()), v.values
	}
	variance = raw[1].Sub(raw[0].Mul(raw[0]))
	return raw[0], variance, variance.IsExact()
}

// evaluateExactly sets all the values of a chain, and gives up at one that is not exact.
func (v *valuation) evaluateExactly(components [][]int32, reward func(state int32) num.Figure) bool {
	choice := func(s int32) (int, num.Figure) { return int(v.firstChoice[s]), reward(s) }
	for _, component := range slices.Backward(components) {
		s := component[0]
		switch {
		case v.IsEnd(int(s)):
		case !v.circles(component):
			v.values[s] = v.ahead(choice(s))
		case v.evaluate(component, choice) != nil:
			return false
		}
		if !v.values[s].IsExact() {
			return false
		}
	}
	return true
}
