package markov

import (
	"errors"
	"math"
	"slices"

	"github.com/luck/luck/internal/num"
)

var errUnproved = errors.New("floats prove no bound")

// mostRepairs limits the sweeps that may go into making a bound hold.
const mostRepairs = 2000

// A floatTotal finds the best mean total from each state to an end, with a proved bound.
type floatTotal struct {
	*floats
	bound []float64 // by state: on the error of its value

	// The end components in which no choice gains anything, found when first needed. All
	// the states of one are worth the same, and no bound could spare a margin there.
	idle   []bool // by choice
	idling *condensation
}

func (t *floatTotal) evaluate(states []int32) error { return t.refine(states, 0, nil) }

// solve finds the policy and its values, given those of the ends.
func (t *floatTotal) solve(components *condensation) error {
	done := 0
	for component := range components.all() {
		var err error
		switch s := component[0]; {
		case t.circles(component):
			var proper []int32
			proper, err = t.iterate(component, t)
			if err == nil && len(proper) > 0 {
				err = t.certify(proper)
			}
		case !t.IsEnd(int(s)):
			err = t.backUp(s)
		}
		if err != nil {
			return err
		}
		done += len(component)
		if done%4096 < len(component) {
			t.calc.Report(float64(done) / float64(t.Len()))
		}
	}
	return nil
}

// ahead returns what a choice is worth, if what it leads to has its values.
func (t *floatTotal) ahead(choice int32) estimate {
	to, part := t.moves(int(choice), int(choice)+1)
	reward := t.reward(choice)
	value, size, err := reward.value, math.Abs(reward.value), 0.0
	for k, target := range to {
		p := t.chance[part[k]]
		value, size, err = value+p*t.value[target], size+p*math.Abs(t.value[target]), err+p*t.bound[target]
	}
	return estimate{value, reward.err + err + (size+err)*t.rounding(len(to))}
}

// backUp solves a state that play cannot come back to. It takes the first choice that may be the best.
func (t *floatTotal) backUp(s int32) error {
	first, end := t.firstChoice[s], t.firstChoice[s+1]
	sure, most := math.Inf(-1), math.Inf(-1)
	for c := first; c < end && end-first > 1; c++ {
		if t.allowed(c) {
			x := t.ahead(c)
			sure, most = max(sure, x.value-x.err), max(most, x.value+x.err)
		}
	}
	t.chosen[s] = improper
	for c := first; c < end; c++ {
		if x := t.ahead(c); !(x.value+x.err < sure) && t.allowed(c) {
			t.chosen[s], t.value[s], t.bound[s] = c, x.value, max(x.err, (most-x.value)*(1+num.Ulp))
			break
		}
	}
	return t.calc.Spend(float64(20 + 4*(t.firstMove[end]-t.firstMove[first])))
}

// inherited returns the mean bound of where a choice leads, rounded up.
func (t *floatTotal) inherited(choice int32) (bound float64) {
	to, part := t.moves(int(choice), int(choice)+1)
	for k, target := range to {
		bound += t.chance[part[k]] * t.bound[target]
	}
	return bound * (1 + t.rounding(len(to)))
}

// certify bounds the errors of the values v of some states that circle. If u is such that
// no choice gains on v + u, then no play does; and if the chosen ones do not lose on v - u,
// they reach that. So it guesses u, by solving for it with a margin, and raises it until
// one sweep finds that both hold (optimistic value iteration: Hartmanns and Kaminski, 2020).
func (t *floatTotal) certify(states []int32) error {
	decides := t.decides(states)
	if decides {
		if err := t.findIdle(); err != nil {
			return err
		}
		t.level(states, t.value)
	}
	margin, err := t.guessBounds(states)
	for sweep := 0; err == nil; sweep++ {
		if decides {
			t.level(states, t.bound)
		}
		holds, moves := true, int32(0)
		for _, s := range slices.Backward(states) {
			if need := t.need(s); !(need <= t.bound[s]) {
				t.bound[s], holds = need+margin, false
			}
			moves += t.firstMove[t.firstChoice[s+1]] - t.firstMove[t.firstChoice[s]]
		}
		if holds {
			return nil
		}
		if sweep > mostRepairs || !finite(t.bound[states[0]]) {
			return errUnproved
		}
		err = t.calc.Spend(float64(20*len(states)) + 5*float64(moves))
	}
	return err
}

// guessBounds solves the system that evaluate left for the total of the errors along the way.
func (t *floatTotal) guessBounds(states []int32) (margin float64, err error) {
	n := len(states)
	for i, s := range states {
		residual, slip := t.residual(s, t.chosen[s])
		own, after := math.Abs(residual)+slip, t.inherited(t.chosen[s])
		t.rhs[n-1-i], margin = own+after, max(margin, own, 8*after*t.rounding(len(t.targets(t.chosen[s]))))
	}
	for i := range t.rhs {
		t.rhs[i] += margin
	}
	err = t.system.solve(t.delta, t.rhs, margin/2)
	for i, s := range states {
		t.bound[s] = max(t.delta[n-1-i], 0)
	}
	return margin, err
}

// need returns the least bound of a state that agrees with those of where it leads.
func (t *floatTotal) need(s int32) (need float64) {
	for c := t.firstChoice[s]; c < t.firstChoice[s+1]; c++ {
		if t.idle != nil && t.idle[c] || c != t.chosen[s] && !t.allowed(c) {
			continue
		}
		residual, err := t.residual(s, c)
		if c == t.chosen[s] {
			residual = math.Abs(residual)
		}
		after := t.inherited(c)
		need = max(need, residual+err+after+2*num.Ulp*(math.Abs(residual)+err+after))
	}
	return need
}

func (t *floatTotal) findIdle() (err error) {
	if t.idle != nil {
		return nil
	}
	t.idle = make([]bool, t.choiceCount())
	for c := range t.idle {
		t.idle[c] = t.reward(int32(c)) == estimate{}
	}
	t.idling, err = t.endComponents(t.idle, t.calc.Spend)
	return err
}

// level raises x, in each idle component among some states, to its highest there.
func (t *floatTotal) level(states []int32, x []float64) {
	for _, s := range states {
		members := t.idling.members(t.idling.of[s])
		if members[0] != s || len(members) == 1 {
			continue
		}
		most := x[s]
		for _, other := range members {
			most = max(most, x[other])
		}
		for _, other := range members {
			x[other] = most
		}
	}
}

// spread returns the variance of the total from each of some states of a chain that is
// solved, given the means and variances of what each part gains and of what follows each end.
//
// The total less its mean is a sum of surprises, one for each move, which are uncorrelated
// as far as the values are right. So the variance is itself a mean total, of their squares.
func (t *floatTotal) spread(components *condensation, states []Move, means, variances []estimate, after func(end int) estimate) ([]num.Figure, error) {
	if err := t.calc.Reserve(float64(56 * t.Len())); err != nil {
		return nil, err
	}
	t.rewards = resized(t.rewards, t.choiceCount())
	worst, own := largest(t.bound), make([]float64, len(states))
	for i, m := range states {
		own[i] = t.bound[m.To]
	}
	for s := range t.Len() {
		if t.IsEnd(s) {
			continue
		}
		c := t.firstChoice[s]
		to, part := t.moves(int(c), int(c)+1)
		var square, slip float64
		for k, target := range to {
			p, gain, gap := t.chance[part[k]], means[part[k]], t.value[target]-t.value[s]
			x, off := math.Abs(gain.value+gap), gain.err+num.Ulp*(math.Abs(gain.value)+math.Abs(gap))
			square, slip = square+p*(x*x+variances[part[k]].value), slip+p*(off*(2*x+off)+variances[part[k]].err)
		}
		t.rewards[c] = estimate{square, slip + (square+slip)*t.rounding(len(to))}
	}
	for s := range t.Len() {
		t.value[s], t.bound[s] = 0, 0
		if t.IsEnd(s) {
			t.value[s], t.bound[s] = after(s).value, after(s).err
		}
	}
	if err := t.solve(components); err != nil {
		return nil, err
	}
	out := make([]num.Figure, len(states))
	for i, m := range states {
		// The residuals add up to a total whose mean square is at most 2 * own * worst.
		sd := num.Approx(t.value[m.To], t.bound[m.To]+underflow).Sqrt().Widen(3 * math.Sqrt(own[i]) * math.Sqrt(worst))
		out[i] = sd.Mul(sd)
	}
	return out, nil
}
