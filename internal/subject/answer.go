package subject

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/eval"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/fight"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/parallel"
	"github.com/luck/luck/internal/rules"
	"github.com/luck/luck/internal/sample"
	"github.com/luck/luck/internal/syntax"
)

// Reporting returns s with a progress function for its evaluations.
func (s *Subject) Reporting(progress func(done float64)) *Subject {
	next := *s
	next.options.Progress = progress
	return &next
}

// Traced returns s with evaluations that record their branches.
func (s *Subject) Traced() *Subject {
	next := *s
	next.options.Trace = true
	return &next
}

// Needing returns s with evaluations that work out no more than is needed.
func (s *Subject) Needing(need eval.Need) *Subject {
	next := *s
	next.options.Need = need
	return &next
}

// Evaluate returns s's answers. Each has its distribution, unless s needs less or is simulated.
func (s *Subject) Evaluate(ctx context.Context) (*Result, error) {
	result, err := s.evaluate(ctx)
	if err == nil {
		result.Notes = s.Own(result.Notes...)
	}
	return result, s.Blame(err)
}

func (s *Subject) evaluate(ctx context.Context) (*Result, error) {
	if s.IsFight() {
		bout, err := s.Bout(ctx, fight.Headline)
		if err == nil {
			bout.Answers[0].Reading = "fight"
		}
		return bout.Result, err
	}
	result, err := s.answer(ctx, s.Program, s.Env())
	err = s.Reword(ctx, err)
	if err == nil || s.simulation.Runs > 0 {
		return result, err
	}
	return nil, OrSimulate(err, func(ctx context.Context, simulation Simulation) (float64, error) {
		result, err := s.Reporting(nil).Simulating(simulation).answer(ctx, s.Program, s.Env())
		if err != nil {
			return 0, err
		}
		return result.Work, nil
	})
}

// answer evaluates or simulates a program, with s's options.
func (s *Subject) answer(ctx context.Context, program *syntax.Program, env syntax.Env) (*Result, error) {
	if s.simulation.Runs > 0 {
		return s.simulate(ctx, program, env)
	}
	exact, err := s.run(ctx, program, env)
	if err != nil {
		return nil, err
	}
	result := &Result{Answers: make([]Answer, len(exact.Answers)), Notes: exact.Notes, Work: exact.Work, States: exact.States, Classes: exact.Classes, Sketches: exact.Sketches}
	for i, a := range exact.Answers {
		result.Answers[i].Answer = a
	}
	return result, nil
}

func (s *Subject) exactly(ctx context.Context) (*eval.Result, error) {
	result, err := s.run(ctx, s.Program, s.Env())
	return result, s.Reword(ctx, err)
}

// compile compiles s's program, or one that stands for it. If it is to be played or explained, it has to be whole.
func (s *Subject) compile(program *syntax.Program, env syntax.Env, whole bool) (*ir.Program, error) {
	switch {
	case s.foreign == nil:
		return syntax.Compile(program, env)
	case whole:
		return s.foreign.Whole()
	}
	return s.foreign.Staged, nil
}

func (s *Subject) run(ctx context.Context, program *syntax.Program, env syntax.Env) (*eval.Result, error) {
	compiled, err := s.compile(program, env, s.options.Trace)
	if err != nil {
		return nil, err
	}
	return eval.Run(ctx, compiled, s.options)
}

func run(ctx context.Context, program *syntax.Program, env syntax.Env, options eval.Options) (*eval.Result, error) {
	compiled, err := syntax.Compile(program, env)
	if err != nil {
		return nil, err
	}
	return eval.Run(ctx, compiled, options)
}

// Roll plays s n times.
func (s *Subject) Roll(ctx context.Context, seed uint64, n int) (*sample.Rolls, error) {
	var rolls *sample.Rolls
	compiled, err := s.compile(s.Program, s.Env(), true)
	if err == nil {
		rolls, err = sample.Roll(ctx, compiled, s.options, seed, n)
	}
	return rolls, s.Reword(ctx, err)
}

// Reword replaces an error of evaluation by a clearer one, if its cause is a stat
// with no value or a bad one, or a misspelt name of the game's.
func (s *Subject) Reword(ctx context.Context, err error) error {
	err = s.clearer(ctx, err)
	if names := fault.MissingNames(err); names != nil { // compiling stops at the first
		usage, _ := s.Usage()
		for _, name := range usage.Unknown {
			if !slices.Contains(names, name.Name) && !s.foreignName(name) {
				names = append(slices.Clip(names), name.Name)
			}
		}
		err = fault.Missing(err, names...)
	}
	return s.Blame(err)
}

// foreignName reports whether a name that has no value is one that only the game's own text uses.
func (s *Subject) foreignName(name ir.Name) bool { return s.Build != nil && s.Build.Pack.Holds(name) }

func (s *Subject) clearer(ctx context.Context, err error) error {
	if s.Build == nil || !errors.Is(err, fault.Input) {
		return err
	}
	err = s.Build.Blame(err, s.Reached)
	if errors.Is(err, eval.ErrDivision) || errors.Is(err, fault.ErrLimit) {
		return err
	}
	if _, missing := s.Build.Check(ctx, s.Reached); missing != nil {
		return missing
	}
	usage, _ := s.Usage() // its error would be the one at hand
	if len(usage.Unknown) == 0 {
		return err
	}
	name, pack := usage.Unknown[0], s.Build.Pack
	if near := fault.Nearest(name.Name, append(pack.SkillNames(), pack.StatNames()...)); near != "" {
		return ir.Errorf(name.Span, "%s has no skill or stat %s; did you mean %s?", pack.ID, name.Name, near)
	}
	return fault.Missing(ir.Errorf(name.Span, "%s has no skill or stat %s; its skills are %s. If it is a parameter, give it a value%s",
		pack.ID, name.Name, strings.Join(pack.SkillNames(), ", "), fault.Typed(": %s=10", name.Name)), name.Name)
}

// Only returns s's one answer. It adds the evaluation's notes to notes, which may
// be nil, under the given index.
func (s *Subject) Only(ctx context.Context, index int, notes *NoteSet) (Answer, error) {
	result, err := s.Evaluate(ctx)
	if err != nil {
		return Answer{}, err
	}
	if len(result.Answers) != 1 {
		return Answer{}, fault.Inputf("this question needs one answer from each subject, but %s shows %d", s.Title(), len(result.Answers))
	}
	if notes != nil {
		notes.Add(index, result.Notes...)
	}
	return result.Answers[0], nil
}

// Means returns the mean of each of n subjects, on all cores. Variant makes the
// i-th, and says what sets it apart, for errors.
func (l *Loader) Means(ctx context.Context, n int, progress func(float64), variant func(i int) (*Subject, string, error)) ([]Mean, error) {
	var notes NoteSet
	means := make([]Mean, n)
	err := parallel.Each(ctx, n, progress, func(ctx context.Context, i int) error {
		s, with, err := variant(i)
		if err == nil {
			means[i], err = s.mean(ctx, i, &notes)
		}
		if err != nil && with != "" {
			return fault.Errorf("with %s: %w", with, err)
		}
		return err
	})
	l.Note(notes.List()...)
	return means, err
}

// Mean returns the mean, or the chance, of s's one answer.
func (s *Subject) Mean(ctx context.Context) (num.Figure, error) {
	mean, err := s.mean(ctx, 0, nil)
	return mean.Figure, err
}

func (s *Subject) mean(ctx context.Context, index int, notes *NoteSet) (Mean, error) {
	a, err := s.Needing(eval.MeanOnly).Only(ctx, index, notes)
	switch {
	case err != nil:
		return Mean{}, err
	case a.Kind().Nominal():
		return Mean{}, NoMean(s.Title(), a.Kind())
	}
	return Mean{a.Mean(), a.Estimate}, nil
}

// NoMean is the error for an answer that gives labels or a list where a mean is needed.
func NoMean(title string, kind num.Kind) error {
	if kind == num.List {
		return fault.Inputf("%s gives a list, which has no mean; ask for a number, such as its total(…), or for the chance of one list, with == [6, 6]", title)
	}
	return fault.Inputf("%s gives labels, which have no mean; ask for the chance of one, with == \"label\"", title)
}

// Notes returns what the user should know about s, whatever is asked of it:
// doubtful spellings, stats with no effect, unconfirmed rules.
func (s *Subject) Notes(ctx context.Context) []fault.Note {
	if s.Build == nil {
		return s.Own(s.Program.Notes...)
	}
	notes, _ := s.Build.Check(ctx, s.Reached) // a missing stat may yet come from a sweep
	return s.Own(slices.Concat(s.Program.Notes, s.reviewLife(notes))...)
}

// Chance returns the chance that s's one answer is true, or that answer itself
// if it is a rate such as 26%.
func (s *Subject) Chance(ctx context.Context, index int, notes *NoteSet) (num.Figure, error) {
	a, err := s.Only(ctx, index, notes)
	if err != nil {
		return num.Figure{}, err
	}
	d := a.Dist
	low, high := d.Min().Float(), d.Max().Float()
	switch {
	case d.Kind().Nominal():
		return num.Figure{}, NoMean(s.Title(), d.Kind())
	case d.Kind() == num.Truth, low >= 0 && high <= 1:
		return d.Mean(), nil
	case low == high && low > 1 && low <= 100:
		return num.Figure{}, fault.Inputf("%s is not a chance; did you mean %v%%?", s.Title(), low)
	}
	return num.Figure{}, fault.Inputf("%s is not a chance; give something that is true or false, such as chance(26%%) or 'd20 >= 11'", s.Title())
}

// Probe evaluates the expressions in the ledgers as the answer's own were:
// with the same library and the same bindings.
func (s *Subject) Probe(ctx context.Context, ledgers []rules.Ledger) (map[*syntax.Def]*dist.Dist, error) {
	var defs []*syntax.Def
	for _, ledger := range ledgers {
		defs = append(defs, ledger.Value.Def)
		for _, step := range ledger.Steps {
			defs = append(defs, step.Amount.Def, step.Total.Def)
		}
	}
	env := s.Env()
	library := env.Library
	values := map[*syntax.Def]*dist.Dist{}
	for _, def := range defs {
		if values[def] != nil {
			continue
		}
		env.Library = append(slices.Clip(library), def)
		result, err := run(ctx, ProgramOf(&syntax.Name{Name: def.Name.Name}), env, eval.Options{Exact: s.options.Exact})
		if err != nil {
			return nil, err
		}
		values[def] = result.Answers[0].Dist
	}
	return values, nil
}

// ProgramOf returns a program that shows e.
func ProgramOf(e syntax.Expr) *syntax.Program {
	return &syntax.Program{Stmts: []syntax.Stmt{&syntax.Show{Value: e}}}
}

// Evaluate answers a program that is already parsed, with l's changes and effects
// and in a game, unless that is empty. Its notes include l's.
func (l *Loader) Evaluate(ctx context.Context, text Text, game string) (*eval.Result, error) {
	if text.anyDice == nil && game == "" && text.own.Import == nil && len(l.Params)+len(l.With) == 0 {
		return run(ctx, text.own, syntax.Env{}, eval.Options{Exact: l.Exact})
	}
	var build *rules.Build
	if game != "" {
		pack, err := l.Game(game)
		if err != nil {
			return nil, err
		}
		build = rules.New(pack)
	}
	s, err := l.subjectOf("", text, build)
	if err != nil {
		return nil, err
	}
	l.Subjects = []*Subject{s}
	if err := l.assemble(ctx); err != nil {
		return nil, err
	}
	result, err := l.Subjects[0].exactly(ctx)
	if err != nil {
		return nil, err
	}
	l.Note(result.Notes...)
	result.Notes = l.List()
	return result, nil
}
