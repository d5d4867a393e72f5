package kernel

import "math"

// Moments are the mean and the variance of an amount.
type Moments struct{ Mean, Variance float64 }

// Higher returns the higher of each.
func (a Moments) Higher(b Moments) Moments {
	return Moments{max(a.Mean, b.Mean), max(a.Variance, b.Variance)}
}

// A Step is the chance of a move, and what it gains.
type Step struct {
	gain   Moments
	chance [2]float64 // twice, to fill a register
}

// StepOf returns a Step.
func StepOf(chance float64, gain Moments) Step { return Step{gain, [2]float64{chance, chance}} }

// A Sweep is one step of backward induction, over a decision process in compressed sparse
// rows. Every state that is swept has a choice, and every choice a move.
type Sweep struct {
	FirstChoice []int32 // by state, and one more
	FirstMove   []int32 // by choice, and one more
	To, Part    []int32 // by move
	Parts       []Step

	Shift float64 // is taken from every mean
	// A later choice is taken only if its mean is higher by Tie, and by TieShare of the other's.
	Tie, TieShare float64
}

// Run sets the moments of some states from those of the states that they lead to, and returns
// the greatest size of each. Chosen, if not nil, is by state: it is given the best choices or,
// if follow is set, gives the choices to take.
func (w *Sweep) Run(now, later []Moments, from, to int, chosen []int32, follow bool) Moments {
	if chosen == nil {
		return w.best(now, later, from, to)
	}
	return w.runGo(now, later, from, to, chosen, follow)
}

func (w *Sweep) runGo(now, later []Moments, from, to int, chosen []int32, follow bool) (most Moments) {
	for s := from; s < to; s++ {
		first, end := w.FirstChoice[s], w.FirstChoice[s+1]
		if follow {
			first, end = chosen[s], chosen[s]+1
		}
		best, taken := w.ahead(first, later), first
		for c := first + 1; c < end; c++ {
			if other := w.ahead(c, later); other.Mean > best.Mean+(w.Tie+w.TieShare*best.Mean) {
				best, taken = other, c
			}
		}
		if chosen != nil {
			chosen[s] = taken
		}
		now[s] = Moments{best.Mean - w.Shift, best.Variance - best.Mean*best.Mean}
		most = most.Higher(Moments{math.Abs(now[s].Mean), math.Abs(now[s].Variance)})
	}
	return most
}

// ahead returns the mean of a choice, and its mean square in place of its variance.
func (w *Sweep) ahead(choice int32, later []Moments) (sum Moments) {
	from, to := w.FirstMove[choice], w.FirstMove[choice+1]
	parts := w.Part[from:to]
	for k, target := range w.To[from:to] {
		step, rest := &w.Parts[parts[k]], later[target]
		x := rest.Mean + step.gain.Mean
		sum.Mean += step.chance[0] * x
		sum.Variance += step.chance[0] * (x*x + (rest.Variance + step.gain.Variance))
	}
	return sum
}
