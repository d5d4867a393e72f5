package sample

import (
	"context"
	"slices"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

// Options steer a simulation.
type Options struct {
	Runs     int64 // 1 or more; for forever, the passes that are measured
	Seed     uint64
	Outcomes bool               // count how often each outcome comes
	Progress func(done float64) // may be nil; any goroutine may call it
}

// A Result holds a program's estimated answers, in order.
type Result struct {
	Answers []*Estimate
	Notes   []fault.Note
	Work    float64 // the steps that all the runs took
}

// Simulate estimates a program's answers from random runs, on all cores. One seed
// gives one result, on any number of them. Each run has the whole limit of work.
//
// An answer that is arithmetic on statistics and rates is estimated from the runs.
// Any other statistic is worked out exactly, as the runs compute with it.
func Simulate(ctx context.Context, prog *ir.Program, opt Options) (result *Result, err error) {
	defer fault.Catch(&err)
	s := newSimulation(ctx, prog, opt)
	plan := planAnswers(prog, opt.Outcomes)
	var rolls, rates []*Estimate
	if len(plan.rolls) > 0 {
		rolls = s.estimate(plan.columnsOf(plan.rolls), plan.rolls, func(p *Player, results []num.Value) {
			p.play()
			copy(results, p.results)
		})
	}
	if len(plan.rates) > 0 {
		rates = s.longRun(plan.columnsOf(plan.rates), plan.rates)
	}
	result = &Result{Work: s.work, Notes: s.notes}
	for _, a := range plan.answers {
		e := a.formula.estimate(rolls, rates)
		e.Label, e.Reading = a.show.Label, a.show.Value.Text()
		result.Answers = append(result.Answers, e)
	}
	return result, nil
}

// An Experiment is a run that plays a program many times, such as a fight of many hits.
type Experiment struct {
	Input string // the name of the binding that stands for what [Player.Answer] is given
	// Results names what a run finds, for notes. Only the first has its outcomes counted.
	Results []string
	// Run fills in the results. It is called from several goroutines, and unwinds as [fault.Check] does.
	Run func(p *Player, results []num.Value)
}

// Estimate is [Simulate] for an experiment. It gives an answer for each of its results.
func (e Experiment) Estimate(ctx context.Context, prog *ir.Program, opt Options) (result *Result, err error) {
	defer fault.Catch(&err)
	s := newSimulation(ctx, prog, opt)
	if prog.Forever != nil {
		ir.Fail(prog.Forever.Span, "a program with forever cannot be simulated as one hit or one try")
	}
	s.input = e.Input
	wanted := make([]measure, len(e.Results))
	for i, name := range e.Results {
		wanted[i] = measure{name: name, outcomes: i == 0 && opt.Outcomes}
	}
	answers := s.estimate(wholeAnswer, wanted, e.Run)
	return &Result{Answers: answers, Notes: slices.Clip(s.notes), Work: s.work}, nil
}

// Answer plays the program with an input, and returns its k-th answer. Turn counts the
// plays of this run so far, so that one that never ends is stopped.
func (p *Player) Answer(k int, input num.Value, turn int) num.Value {
	p.endless(ir.Span{}, turn)
	p.given = input
	p.play()
	return p.results[k]
}
