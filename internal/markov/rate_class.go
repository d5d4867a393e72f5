package markov

import (
	"math"
	"slices"

	"github.com/luck/luck/internal/num"
)

// A rateAppraiser holds the rate of a play with one closed class, and for each state its bias:
// what it gains, in all, over that rate.
type rateAppraiser interface {
	// evaluate sets them, given a state that play keeps coming back to.
	evaluate(home int32) error
	improve(s int32) (changed bool)
}

// mostRounds limits policy iteration, which rounding might keep going. It takes a dozen or two.
const mostRounds = 1000

// iterateRate is policy iteration for the highest rate, in an end component.
func (p *play) iterateRate(a rateAppraiser, rounds int) error {
	changed := slices.Repeat([]bool{true}, p.Len())
	for round := 0; slices.Contains(changed, true) && round < rounds; round++ {
		if err := a.evaluate(p.unify(changed)); err != nil {
			return err
		}
		for s := range slices.Backward(changed) {
			changed[s] = a.improve(int32(s))
		}
	}
	return nil
}

// unify leaves the play with one closed class, and returns a state of that. It keeps one in
// which a choice has changed, if there is one, since its rate is then above the old one.
func (p *play) unify(changed []bool) (home int32) {
	taken := make([]bool, p.choiceCount())
	for _, c := range p.chosen {
		taken[c] = true
	}
	components := p.condense(taken)
	open := make([]bool, components.len())
	for s, own := range components.of {
		for _, to := range p.targets(p.chosen[s]) {
			open[own] = open[own] || components.of[to] != own
		}
	}
	p.calc.Account().Charge(float64(40*p.Len() + 10*len(p.to)))
	home, several := -1, false
	for s, own := range components.of {
		if open[own] {
			continue
		}
		several = several || home >= 0 && own != components.of[home]
		if home < 0 || changed[s] && !changed[home] {
			home = int32(s)
		}
	}
	if several { // those that cannot get home take the shortest way to one that can
		others := slices.DeleteFunc(slices.Clone(components.states), func(s int32) bool { return s == home })
		var lost []int32
		for i, way := range p.waysOut(others, p.isChosen) {
			if way == improper {
				lost = append(lost, others[i])
			}
		}
		for i, way := range p.waysOut(lost, func(_, _ int32) bool { return true }) {
			p.chosen[lost[i]] = way
		}
	}
	return home
}

// takeFirstTied gives ties to the earlier choice. Any play of the tied choices has the best rate.
func (p *play) takeFirstTied() {
	for s := range p.chosen {
		if c := p.firstTied(int32(s)); c != improper {
			p.chosen[s] = c
		}
	}
}

func everyState(n int) []int32 {
	states := make([]int32, n)
	for i := range states {
		states[i] = int32(i)
	}
	return states
}

// A floatRate is a rateAppraiser in floats.
type floatRate struct {
	*floats
	rate   float64
	rough  float64 // as for refine, while the play is still far from the best
	states []int32
}

func (r *floatRate) evaluate(int32) error {
	if r.states == nil {
		r.states = everyState(r.Len())
	}
	if !finite(r.rate + largest(r.value)) {
		r.rate = 0
		clear(r.value)
	}
	return r.refine(r.states, r.rough, &r.rate)
}

// due returns what a move from a state has to gain, to keep up the rate.
func (r *floatRate) due(s int32) float64 {
	if r.begins[s] {
		return r.rate
	}
	return 0
}

// While it is rough, improve also passes a gain on at once, as a sweep of Gauss and Seidel does.
// One round can then mend a whole run of choices, where it would take a round for each.
func (r *floatRate) improve(s int32) bool {
	changed := r.floats.improve(s)
	if r.rough > 0 {
		residual, _ := r.residual(s, r.chosen[s])
		r.value[s] += max(0, residual-r.due(s))
	}
	return changed
}

// solve finds the best play: by rough evaluations first, if they are costly, and then by close ones.
func (r *floatRate) solve() error {
	if r.choiceCount() == r.Len() {
		return r.evaluate(0)
	}
	if r.Len() > 1000 {
		r.rough = 1e-2
		if err := r.iterateRate(r, mostRounds/50); err != nil {
			return err
		}
		r.rough = 0
	}
	return r.iterateRate(r, mostRounds)
}

// certify returns the best rate, with a proved bound. Whatever the biases are, a play gains
// on the rate, for each move, an average of the residuals of its choices (Odoni, 1969). So
// the highest of all bounds every play, and the lowest of those that are kept bounds this one.
func (r *floatRate) certify(movesInPass float64) num.Figure {
	var under, over float64
	for s := range int32(r.Len()) {
		due := r.due(s)
		for c := r.firstChoice[s]; c < r.firstChoice[s+1]; c++ {
			residual, err := r.residual(s, c)
			err += num.Ulp * (math.Abs(residual) + math.Abs(due))
			over = max(over, residual-due+err)
			if c == r.chosen[s] || c == r.firstTied(s) {
				under = max(under, due-residual+err)
			}
		}
	}
	return num.Approx(r.rate, max(under, over)*movesInPass*(1+4*num.Ulp)+underflow)
}

// A figureRate is a rateAppraiser in figures. The rate is what is gained between two visits
// home, over the passes that this takes.
type figureRate struct {
	*Policy
	gains []Gain
	rate  num.Figure
}

func (r *figureRate) evaluate(home int32) error {
	others := slices.Delete(everyState(r.Len()), int(home), int(home)+1)
	round := func(reward func(s, choice int32) num.Figure) (num.Figure, error) {
		r.reward, r.values[home] = reward, zero()
		err := r.Policy.evaluate(others)
		return r.ahead(r.chosen[home], reward(home, r.chosen[home])), err
	}
	time := func(s, _ int32) num.Figure { return num.Bool(r.begins[s]).Figure() }
	gain := func(_, choice int32) num.Figure {
		return r.meanGain(choice, func(_, part int32) num.Figure { return r.gains[part].Mean })
	}
	passes, err := round(time)
	if err != nil {
		return err
	}
	times := slices.Clone(r.values)
	gained, err := round(gain)
	r.rate = gained.Div(passes)
	for s := 0; s < r.Len() && r.choiceCount() > r.Len() && err == nil; s++ {
		r.values[s], err = r.afford(r.values[s].Sub(r.rate.Mul(times[s]))), r.calc.Spend(0)
	}
	return err
}

func (r *figureRate) improve(s int32) bool {
	return r.firstChoice[s+1]-r.firstChoice[s] > 1 && r.Policy.improve(s)
}
