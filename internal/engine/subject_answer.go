package engine

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/eval"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

// reporting returns s with a progress function for its evaluations.
func (s *subject) reporting(progress func(done float64)) *subject {
	next := *s
	next.options.Progress = progress
	return &next
}

// evaluate returns the distribution of each of s's answers.
func (s *subject) evaluate(ctx context.Context) (*eval.Result, error) {
	result, err := run(ctx, s.program, s.evalOptions())
	return result, s.reword(ctx, err)
}

// reword replaces an error of evaluation by a clearer one, if its cause is a stat
// with no value or a bad one, or a misspelt name of the game's.
func (s *subject) reword(ctx context.Context, err error) error {
	if s.build == nil || !errors.Is(err, fault.Input) {
		return err
	}
	err = s.build.Blame(err, s.reached)
	if errors.Is(err, eval.ErrDivision) || errors.Is(err, fault.ErrLimit) {
		return err
	}
	if _, missing := s.build.Check(ctx, s.reached); missing != nil {
		return missing
	}
	usage, _ := s.usage() // its error would be the one at hand
	if len(usage.Unknown) == 0 {
		return err
	}
	name, pack := usage.Unknown[0], s.build.Pack
	if near := fault.Nearest(name.Name, append(pack.SkillNames(), pack.StatNames()...)); near != "" {
		return ir.Errorf(name.Span, "%s has no skill or stat %s; did you mean %s?", pack.ID, name.Name, near)
	}
	return ir.Errorf(name.Span, "%s has no skill or stat %s; its skills are %s. If it is a parameter, give it a value: %[2]s=10",
		pack.ID, name.Name, strings.Join(pack.SkillNames(), ", "))
}

// only returns the distribution of s's one answer. It adds the evaluation's notes
// to notes, which may be nil, under the given index.
func (s *subject) only(ctx context.Context, index int, notes *noteSet) (*dist.Dist, error) {
	result, err := s.evaluate(ctx)
	if err != nil {
		return nil, err
	}
	if len(result.Answers) != 1 {
		return nil, fault.Inputf("this question needs one answer from each subject, but %s shows %d", s.title(), len(result.Answers))
	}
	if notes != nil {
		notes.add(index, result.Notes...)
	}
	return result.Answers[0].Dist, nil
}

// mean returns the mean, or the chance, of s's one answer.
func (s *subject) mean(ctx context.Context) (num.Figure, error) { return s.notedMean(ctx, 0, nil) }

// notedMean is mean, and gathers notes as only does.
func (s *subject) notedMean(ctx context.Context, index int, notes *noteSet) (num.Figure, error) {
	d, err := s.only(ctx, index, notes)
	switch {
	case err != nil:
		return num.Figure{}, err
	case d.Kind() == num.Label:
		return num.Figure{}, errLabels(s.title())
	}
	return d.Mean(), nil
}

func errLabels(title string) error {
	return fault.Inputf("%s gives labels, which have no mean; ask for the chance of one, with == \"label\"", title)
}

// notes returns what the user should know about s, whatever is asked of it:
// doubtful spellings, stats with no effect, unconfirmed rules.
func (s *subject) notes(ctx context.Context) []fault.Note {
	if s.build == nil {
		return slices.Clip(s.program.Notes)
	}
	notes, _ := s.build.Check(ctx, s.reached) // a missing stat may yet come from a sweep
	return append(slices.Clip(s.program.Notes), notes...)
}

// chance returns the chance that s's one answer is true, or that answer itself
// if it is a rate such as 26%.
func (s *subject) chance(ctx context.Context, index int, notes *noteSet) (num.Figure, error) {
	d, err := s.only(ctx, index, notes)
	if err != nil {
		return num.Figure{}, err
	}
	low, high := d.Min().Float(), d.Max().Float()
	switch {
	case d.Kind() == num.Label:
		return num.Figure{}, errLabels(s.title())
	case d.Kind() == num.Truth, low >= 0 && high <= 1:
		return d.Mean(), nil
	case low == high && low > 1 && low <= 100:
		return num.Figure{}, fault.Inputf("%s is not a chance; did you mean %v%%?", s.title(), low)
	}
	return num.Figure{}, fault.Inputf("%s is not a chance; give something that is true or false, such as chance(26%%) or 'd20 >= 11'", s.title())
}
