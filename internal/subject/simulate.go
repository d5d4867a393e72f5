package subject

import (
	"context"
	"errors"

	"github.com/luck/luck/internal/eval"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir/dependence"
	"github.com/luck/luck/internal/sample"
	"github.com/luck/luck/internal/syntax"
)

// A Simulation says how many random runs stand in for each evaluation. With none, it is exact.
// All the subjects of a question share the seed, so that what differs between them is not luck.
type Simulation struct {
	Runs int64
	Seed uint64
}

// Simulating returns s with evaluations that are simulated.
func (s *Subject) Simulating(simulation Simulation) *Subject {
	next := *s
	next.simulation = simulation
	return &next
}

func (s *Subject) sampling() sample.Options {
	return sample.Options{Runs: s.simulation.Runs, Seed: s.simulation.Seed, Outcomes: s.options.Need <= eval.WholeIfAble, Progress: s.options.Progress}
}

func (s *Subject) simulate(ctx context.Context, program *syntax.Program, env syntax.Env) (*Result, error) {
	compiled, err := s.compile(program, env, true)
	if err != nil {
		return nil, err
	}
	estimated, err := sample.Simulate(ctx, compiled, s.sampling())
	if err != nil {
		return nil, err
	}
	result := &Result{Notes: estimated.Notes, Work: estimated.Work}
	for _, e := range estimated.Answers {
		result.Answers = append(result.Answers, Simulated(e))
	}
	return result, nil
}

// Experiment simulates runs that each play s many times, with a name as its input.
func (s *Subject) Experiment(ctx context.Context, name string, e sample.Experiment) (*sample.Result, error) {
	compiled, err := s.Seeing(name, &syntax.Name{Name: dependence.X}).Symbolic()
	if err != nil {
		return nil, s.Reword(ctx, err)
	}
	e.Input = dependence.X
	result, err := e.Estimate(ctx, compiled, s.sampling())
	return result, s.Reword(ctx, err)
}

// Readings returns each of s's answers as it was understood.
func (s *Subject) Readings() (readings []string) {
	for i, show := range s.shows() {
		reading := syntax.Format(show.Value)
		if s.foreign != nil {
			reading = s.foreign.Outputs[i].Reading
		}
		readings = append(readings, reading)
	}
	return readings
}

// A TooLarge is the error of exact work that is past a limit.
type TooLarge struct {
	error
	// Simulate does the same work by random runs, and returns the steps that they took.
	Simulate func(context.Context, Simulation) (work float64, err error)
}

// OrSimulate returns err, as a [*TooLarge] if it reports a limit.
func OrSimulate(err error, simulate func(context.Context, Simulation) (float64, error)) error {
	if !errors.Is(err, fault.ErrLimit) {
		return err
	}
	return &TooLarge{err, simulate}
}

// Unwrap returns the error of the limit.
func (e *TooLarge) Unwrap() error { return e.error }

// Word implements [fault.Worder].
func (e *TooLarge) Word(w fault.Wording) string { return w.Error(e.error) }
