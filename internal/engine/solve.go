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
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/syntax"
)

// A contest is two answers, or one and a target, as a parameter varies.
type contest struct {
	interval
	subjects []*subject
	labels   []string   // of the two sides
	target   num.Figure // the second side, unless it is missing

	numeric atomic.Bool // some answer has been a number, rather than a truth value
	notes   noteSet
}

func solveEquation(ctx context.Context, j *job) (*report.Report, error) {
	c, err := j.contest(ctx)
	if err != nil {
		return nil, err
	}
	eq := solve.Equation{Sides: c.sides, Lo: c.lo, Hi: c.hi, Pieces: c.pieces(), Progress: j.Progress}
	solution, err := solve.Find(ctx, eq)
	if lo, hi := c.lo.Ceil(), c.hi.Floor(); errors.Is(err, fault.ErrFraction) && lo.Cmp(hi) < 0 {
		c.lo, c.hi, c.notes = lo, hi, noteSet{}
		eq.Lo, eq.Hi, eq.Whole = lo, hi, true
		solution, err = solve.Find(ctx, eq)
		j.notef("%s must be whole here, so only whole numbers were tried. A jump is given as the first one past the break-even.", c.name)
	}
	if err != nil {
		return nil, err
	}
	for _, s := range c.subjects {
		lo, errLo := s.atNumber(c.name, c.lo)
		hi, errHi := s.atNumber(c.name, c.hi)
		if errLo == nil && errHi == nil {
			j.noteEnds(ctx, [2]*subject{lo, hi}, [2]string{c.where(c.lo), c.where(c.hi)})
		}
	}
	j.note(c.notes.list()...)
	if j.Exact && slices.ContainsFunc(solution.Roots, func(r solve.Root) bool { return !r.At.IsExact() }) {
		j.notef("A solution is given with a bound where no fraction was found that makes the two exactly equal.")
	}
	if !slices.ContainsFunc(solution.Scan, func(p solve.Sample) bool { return !p.A.Missing() }) {
		return nil, fault.Inputf("no value of %s in that interval gives an answer. %s", c.name, fault.Join(c.notes.list(), " "))
	}
	return c.report(solution), nil
}

func (j *job) contest(ctx context.Context) (*contest, error) {
	subjects, err := j.subjects(ctx)
	if err != nil {
		return nil, err
	}
	c := &contest{subjects: subjects, labels: labels(subjects)}
	if j.Equals != "" {
		target, err := j.number(ctx, "--equals", j.Equals)
		if err != nil {
			return nil, err
		}
		c.target, c.labels = num.Exactly(target), append(c.labels, strings.TrimSpace(j.Equals))
	}
	if len(c.labels) != 2 {
		return nil, fault.Inputf("solve compares two things, not %d: give two subjects, or one with --vs, or one with --equals", len(c.labels))
	}
	c.interval, err = j.interval(ctx, subjects)
	return c, err
}

func (c *contest) sides(ctx context.Context, x num.Rat) (a, b num.Figure, err error) {
	var means []num.Figure
	atEnd := x.Equal(c.lo) || x.Equal(c.hi)
	for _, s := range c.subjects {
		var result *eval.Result
		if s, err = s.atNumber(c.name, x); err == nil {
			result, err = s.evaluate(ctx)
		}
		switch {
		case errors.Is(err, eval.ErrDivision):
			c.notes.add(0, fault.Notef("Values of %s that divide by zero are left out.", c.name))
			return a, b, nil
		case atEnd && errors.Is(err, fault.Input): // as a wait for a chance of 0 is
			c.notes.add(0, fault.Notef("%s is left out: %s.", fault.Detail(c.where(x)), fault.FirstLine(err)))
			return a, b, nil
		case err != nil:
			return a, b, fault.Errorf("at %s: %w", c.where(x), err)
		case atEnd:
			c.notes.add(1+x.Cmp(c.lo), result.Notes...)
		}
		for _, answer := range result.Answers {
			if answer.Dist.Kind() == num.Label {
				return a, b, errLabels(s.title())
			}
			if answer.Dist.Kind() == num.Number {
				c.numeric.Store(true)
			}
			means = append(means, answer.Dist.Mean())
		}
	}
	means = append(means, c.target)
	return means[0], means[1], nil
}

// pieces returns the stretches on which both sides are polynomials, or nil.
func (c *contest) pieces() []solve.Piece {
	const unknown = "the unknown" // no program can spell it
	var formulas []solve.Formula
	for _, s := range c.subjects {
		if checkNames([]*subject{s}, c.name) != nil {
			continue // it is a constant, whatever its form
		}
		s, err := s.at(c.name, &syntax.Name{Name: unknown})
		if err != nil {
			return nil
		}
		formulas = append(formulas, solve.Formula{Program: s.program, Env: s.evalOptions().Env})
	}
	return solve.Pieces(formulas, unknown, c.lo, c.hi)
}
