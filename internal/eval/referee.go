package eval

import (
	"slices"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/vm"
)

// A referee watches over the exploration of a stage. It stops that at the limits, and on a
// first try as soon as the machine is likely to do better.
type referee struct {
	*compiledRun
	stage *stage
	most  int     // states
	due   float64 // the work at which to look again
}

// Amounts of work, in steps.
const (
	briefWork = 3e5
	firstLook = 1e6 // and then each time that it is four times as much
	longWork  = 3e7
)

// wideState is the mean number of moves past which convolution beats taking them one by one.
const wideState = 64

func (r *compiledRun) newReferee(s *stage) *referee {
	ref := &referee{r, s, r.account.Limits().Packed(), r.calc.Work() + firstLook}
	if r.whole && r.prog.Decides && r.prog.Forever == nil && s.Kind != vm.Passes { // each state is a row of a rule
		ref.most = 2 * r.account.Limits().States
	}
	return ref
}

func (r *referee) review() error {
	if r.states() > r.most {
		return fault.Limitf("this has more than the limit of %d states; use smaller ranges or shorter timers, or raise it with %s", r.most, fault.MaxStates)
	}
	// These cost as much as the machine's own states. They run away where a name is a fraction that never repeats.
	if most := 2 * r.account.Limits().States; r.program.Learnt() > max(most, 1<<16) {
		return fault.Limitf("this works out more than the limit of %d different values; round or cap the names, or raise it with %s", most, fault.MaxStates)
	}
	work, survey := r.calc.Work(), r.stage.survey
	if r.brief && work > briefWork {
		return errDeclined
	}
	if r.first && !r.prog.Decides && work > r.due {
		r.due = 4 * work
		if r.concedes(work) {
			return errDeclined
		}
	}
	r.calc.Report(float64(survey.Expanded()) / float64(survey.Len()+1) / 2)
	return r.stage.learnt.Resize(float64(r.program.Bytes()))
}

// concedes reports whether to leave the program to the machine. That follows only the states
// that are likely, so it wins where they have no end, or soon grow rare.
func (r *referee) concedes(work float64) bool {
	survey, rare := r.stage.survey, 1e-20
	if work > 10*longWork {
		rare = 1e-6
	}
	switch {
	case work > longWork/4 && survey.Breadth() > wideState:
		return true
	case survey.Expanded() == survey.Len():
		return false
	case r.stage.Kind == vm.Passes && slices.ContainsFunc(r.targets, func(t *target) bool { return len(t.sum) > 1 }):
		return false // it would need the distribution of a total as well
	}
	return survey.Confined(r.program.Parts(nil), rare, 2*work)
}
