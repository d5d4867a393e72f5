package markov

import (
	"math"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/num"
)

// floats is a play with its chances, rewards and values in floats, for large graphs.
// Values are found by any fast means, and then proved by their residuals.
type floats struct {
	*play
	chances
	gains   []estimate // by part
	rewards []estimate // by choice; nil in a large graph, which works each out from gains
	value   []float64  // by state

	system     system
	rhs, delta []float64 // scratch, by row of the system
}

// chances are the weights of a graph's parts, each within rel of the truth.
type chances struct {
	chance []float64
	rel    float64
}

func (g *Graph) chances() chances {
	c := chances{chance: make([]float64, len(g.parts.list))}
	for i, p := range g.parts.list {
		f, rel, abs := p.W.Bounds()
		c.chance[i], c.rel = f, max(c.rel, rel+abs/f)
	}
	return c
}

// rounding bounds the error of a sum over so many moves, as a share of the sum of the
// sizes of its terms, each a chance times a few other floats.
func (c chances) rounding(moves int) float64 { return 1.01*c.rel + float64(moves+6)*num.Ulp/2 }

// underflow covers what the products of tiny chances can lose in all.
const underflow = 1e-290

// tieShare is the share of their size within which the values of two choices count as tied.
// It only steers the search: the bound covers a choice that is wrongly taken for as good.
const tieShare = 1e-12

// An estimate is a figure in floats.
type estimate struct{ value, err float64 }

func estimateOf(f num.Figure) estimate {
	value, err, exp := f.Parts()
	e := estimate{math.Ldexp(value, exp), math.Ldexp(err, exp)}
	if value != 0 && math.Abs(e.value) < underflow {
		e.err += underflow
	}
	return e
}

func estimates(gains []Gain, of func(Gain) num.Figure) []estimate {
	list := make([]estimate, len(gains))
	for i, gain := range gains {
		list[i] = estimateOf(of(gain))
	}
	return list
}

func meanOf(g Gain) num.Figure     { return g.Mean }
func varianceOf(g Gain) num.Figure { return g.Variance }

// mostRewards is the most choices whose rewards are kept.
var mostRewards = 1 << 18

// newFloats gives each choice the mean of what its moves gain, by part.
func (g *Graph) newFloats(calc *dist.Calc, c chances, gains []estimate) (*floats, error) {
	n := g.choiceCount()
	if err := calc.Reserve(float64(40*g.Len() + n + 16*min(n, mostRewards))); err != nil {
		return nil, err
	}
	f := &floats{play: g.newPlay(calc), chances: c, gains: gains, value: make([]float64, g.Len())}
	if n <= mostRewards {
		f.rewards = make([]estimate, n)
		for choice := range f.rewards {
			f.rewards[choice] = f.meanReward(int32(choice))
		}
	}
	return f, calc.Spend(float64(10*n + 2*len(g.to)))
}

func (f *floats) reward(choice int32) estimate {
	if f.rewards != nil {
		return f.rewards[choice]
	}
	return f.meanReward(choice)
}

func (f *floats) meanReward(choice int32) estimate {
	_, part := f.moves(int(choice), int(choice)+1)
	var mean, size, err float64
	for _, k := range part {
		p, gain := f.chance[k], f.gains[k]
		mean, size, err = mean+p*gain.value, size+p*math.Abs(gain.value), err+p*gain.err
	}
	return estimate{mean, size*f.rounding(len(part)) + err*(1+f.rounding(len(part)))}
}

// residual returns by how much a choice's reward, and the values that it leads to, exceed
// the value of its state, with a bound on the error of that. The true chances add up to 1,
// so it can sum differences, which are small even where values are not.
func (f *floats) residual(s, choice int32) (residual, err float64) {
	to, part := f.moves(int(choice), int(choice)+1)
	reward := f.reward(choice)
	own, size := f.value[s], math.Abs(reward.value)
	part, residual = part[:len(to)], reward.value
	for k, target := range to {
		x := f.chance[part[k]] * (f.value[target] - own)
		residual, size = residual+x, size+math.Abs(x)
	}
	return residual, reward.err + size*f.rounding(len(to))
}

// improve is that of an appraiser.
func (f *floats) improve(s int32) (changed bool) {
	first, end := f.firstChoice[s], f.firstChoice[s+1]
	if end-first == 1 {
		f.tied[first] = true
		return false
	}
	best, err := f.residual(s, f.chosen[s])
	margin := 4*err + tieShare*(math.Abs(f.value[s])+math.Abs(f.reward(f.chosen[s]).value))
	for c := first; c < end; c++ {
		other, _ := f.residual(s, c)
		f.tied[c] = other >= best-margin && f.allowed(c)
		if f.tied[c] && other > best+margin {
			best, f.chosen[s], changed = other, c, true
		}
	}
	return changed
}

// refine solves for the values of some states under their choices, by iterative refinement.
// It stops early once the residuals have shrunk by a factor of rough, unless that is 0.
// For a closed class, the gain of a pass is solved for too; otherwise that is nil.
func (f *floats) refine(states []int32, rough float64, gain *float64) error {
	n := len(states)
	if err := f.system.state(f, states, gain != nil); err != nil {
		return err
	}
	f.rhs, f.delta = resized(f.rhs, n), resized(f.delta, n)
	for round, before := 0, math.Inf(1); round < 12; round++ {
		floor := 0.0
		for i, s := range states {
			residual, slip := f.residual(s, f.chosen[s])
			if gain != nil && f.begins[s] {
				residual -= *gain
			}
			f.rhs[n-1-i], floor = residual, max(floor, slip+num.Ulp*math.Abs(f.value[s])*f.leaving(s))
		}
		worst := largest(f.rhs)
		if worst <= 2*floor || round > 1 && !(worst < before/2) {
			break
		}
		before = worst
		if err := f.system.solve(f.delta, f.rhs, max(floor, rough*worst)); err != nil {
			return err
		}
		centre := 0.0
		if gain != nil { // only differences count, and small values round less
			*gain, centre = *gain+f.system.gain(f.delta), sum(f.delta)/float64(n)
		}
		for i, s := range states {
			f.value[s] += f.delta[n-1-i] - centre
		}
		if rough > 0 || f.system.complete() && n <= 4 {
			break
		}
	}
	return nil
}

// leaving returns the chance that a state's choice does not stay put.
func (f *floats) leaving(s int32) (chance float64) {
	to, part := f.moves(int(f.chosen[s]), int(f.chosen[s])+1)
	for k, target := range to {
		if target != s {
			chance += f.chance[part[k]]
		}
	}
	return chance
}
