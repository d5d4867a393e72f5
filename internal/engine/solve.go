package engine

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/luck/luck/internal/analysis/solve"
	"github.com/luck/luck/internal/eval"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/ir/dependence"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/subject"
	"github.com/luck/luck/internal/syntax"
)

// An equation is two answers, or one and a target, as a parameter varies.
type equation struct {
	subject.Interval
	subjects []*subject.Subject
	labels   []string   // of the two sides
	target   num.Figure // the second side, unless it is missing

	simulated bool
	fixed     []*subject.Result // for each subject, its one result if the parameter does not move it

	numeric atomic.Bool  // some answer has been a number, rather than a truth value
	work    atomic.Int64 // the steps of all the evaluations
	notes   subject.NoteSet
}

func (c *equation) spent() float64 { return float64(c.work.Load()) }

type solveOptions struct {
	For    []string `json:"for" required:"true" completes:"stat=" help:"search an interval: <NAME=LOW..HIGH>"`
	Equals string   `json:"equals" help:"compare one subject with the number <TARGET>"`
	subject.FightOptions
}

func solveEquation(ctx context.Context, j *job, o solveOptions) (*report.Report, error) {
	c, err := j.equation(ctx, o)
	if err != nil {
		return nil, err
	}
	c.settle(ctx)
	eq, find := solve.Equation{Sides: solve.Sides(c.sides).Remembered(), Work: c.spent, Lo: c.Lo, Hi: c.Hi, Progress: j.Progress}, solve.Estimate
	if !c.simulated {
		eq.Pieces, find = c.pieces(), solve.Find
	}
	solution, err := find(ctx, eq)
	if lo, hi := c.Lo.Ceil(), c.Hi.Floor(); errors.Is(err, fault.ErrFraction) && lo.Cmp(hi) < 0 {
		if !lo.Equal(c.Lo) || !hi.Equal(c.Hi) { // what was noted at the ends no longer holds
			c.Lo, c.Hi, c.notes, eq.Sides = lo, hi, subject.NoteSet{}, c.sides
		}
		eq.Lo, eq.Hi, eq.Whole = lo, hi, true
		solution, err = find(ctx, eq)
		j.Notef("%s must be whole here, so only whole numbers were tried. A jump is given as the first one past the break-even.", c.Name)
	}
	if err != nil {
		return nil, err
	}
	for _, s := range c.subjects {
		lo, errLo := s.AtNumber(c.Name, c.Lo)
		hi, errHi := s.AtNumber(c.Name, c.Hi)
		if errLo == nil && errHi == nil {
			j.NoteEnds(ctx, [2]*subject.Subject{lo, hi}, [2]string{c.Where(c.Lo), c.Where(c.Hi)})
		}
	}
	j.Note(c.notes.List()...)
	if j.Exact && slices.ContainsFunc(solution.Roots, func(r solve.Root) bool { return !r.At.IsExact() }) {
		j.Notef("A solution is given with a bound where no fraction was found that makes the two exactly equal.")
	}
	if !slices.ContainsFunc(solution.Scan, func(p solve.Sample) bool { return !p.A.Missing() }) {
		return nil, fault.Inputf("no value of %s in that interval gives an answer. %s", c.Name, fault.Join(c.notes.List(), " "))
	}
	r := c.report(solution)
	r.Verdict = c.verdict(solution, shared(j.Senses()))
	return r, nil
}

func (j *job) equation(ctx context.Context, o solveOptions) (c *equation, err error) {
	c = &equation{subjects: j.Subjects, labels: j.Labels(), simulated: j.simulated()}
	if o.Equals != "" {
		target, err := j.Number(ctx, option("equals"), o.Equals)
		if err != nil {
			return nil, err
		}
		c.target, c.labels = num.Exactly(target), append(c.labels, strings.TrimSpace(o.Equals))
	}
	if len(c.labels) != 2 {
		return nil, fault.Inputf("solve compares two things, not %d: give two subjects, or one with %s, or one with %s",
			len(c.labels), option("vs"), option("equals"))
	}
	c.Interval, err = j.Interval(ctx, "solve", o.For)
	return c, err
}

// settle evaluates, once for all, the subjects that ignore the parameter. Any error is left for the search to meet.
func (c *equation) settle(ctx context.Context) {
	c.fixed = make([]*subject.Result, len(c.subjects))
	for i, s := range c.subjects {
		if s.Ignores(c.Name) {
			c.fixed[i], _ = c.evaluate(ctx, s, c.Lo)
		}
	}
	c.work.Store(0)
}

func (c *equation) evaluate(ctx context.Context, s *subject.Subject, x num.Rat) (*subject.Result, error) {
	s, err := s.AtNumber(c.Name, x)
	if err != nil {
		return nil, err
	}
	result, err := s.Needing(eval.MeanOnly).Evaluate(ctx)
	if err != nil {
		return nil, err
	}
	c.work.Add(int64(result.Work))
	return result, nil
}

func (c *equation) sides(ctx context.Context, x num.Rat) (a, b num.Figure, err error) {
	var means []num.Figure
	atEnd := x.Equal(c.Lo) || x.Equal(c.Hi)
	for i, s := range c.subjects {
		result := c.fixed[i]
		if result == nil {
			result, err = c.evaluate(ctx, s, x)
		}
		switch {
		case errors.Is(err, eval.ErrDivision):
			c.notes.Add(0, fault.Notef("Values of %s that divide by zero are left out.", c.Name))
			return a, b, nil
		case atEnd && errors.Is(err, fault.Input): // as a wait for a chance of 0 is
			c.notes.Add(0, fault.Notef("%s is left out: %s.", fault.Detail(c.Where(x)), fault.FirstLine(err)))
			return a, b, nil
		case err != nil:
			return a, b, fault.Errorf("at %s: %w", c.Where(x), err)
		case atEnd:
			c.notes.Add(1+x.Cmp(c.Lo), result.Notes...)
		}
		for _, answer := range result.Answers {
			if answer.Kind().Nominal() {
				return a, b, subject.NoMean(s.Title(), answer.Kind())
			}
			if answer.Kind() == num.Number {
				c.numeric.Store(true)
			}
			means = append(means, answer.Mean())
		}
	}
	means = append(means, c.target)
	return means[0], means[1], nil
}

// pieces returns the stretches on which both sides are polynomials, or nil.
func (c *equation) pieces() []dependence.PolynomialPiece {
	var programs []*ir.Program
	for _, s := range c.subjects {
		if subject.CheckNames([]*subject.Subject{s}, c.Name) != nil {
			continue // it is a constant, whatever its form
		}
		s, err := s.At(c.Name, &syntax.Name{Name: dependence.X})
		if err != nil {
			return nil
		}
		program, err := s.Symbolic()
		if err != nil {
			return nil
		}
		programs = append(programs, program)
	}
	return dependence.Polynomial(programs, c.Lo, c.Hi)
}
