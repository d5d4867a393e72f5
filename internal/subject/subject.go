// Package subject reads what a question is about. It turns text, files, games,
// changes and --vs into programs, and evaluates them. It opens no file itself.
package subject

import (
	"cmp"
	"slices"

	"github.com/luck/luck/internal/eval"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/fight"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/ir/dependence"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/rules"
	"github.com/luck/luck/internal/syntax"
)

// A Subject is what a question is about: a program, with values for its
// parameters and, if it belongs to a game, with stats and effects.
//
// A subject never changes, so goroutines may share one. Its methods return
// changed copies, in microseconds.
type Subject struct {
	name     string // for labels; empty if the answers' own readings serve better
	place    int    // among several, from 1; otherwise 0
	Program  *syntax.Program
	Build    *rules.Build    // nil without a game
	Fight    *fight.Question // nil unless it is a fight
	foreign  *foreign        // nil unless it is written in AnyDice
	bindings []Change        // of what is no stat
	options  eval.Options

	simulation Simulation

	// What a program with a game mentions. See resolve.
	Reached []string // the game's names, and names that nothing defines
	params  []string

	// later holds the user's shifts and the changes of --vs, which apply on top
	// of any value that a sweep gives.
	later []Change
	// toggled holds the effects that --vs turned on or off, which a sweep leaves alone.
	toggled []*rules.Effect
	// lifeInPercent says that a sweep gives life as a share of max_life.
	lifeInPercent bool
}

// A Change sets or shifts a parameter or a stat.
type Change = syntax.Binding

// New returns a subject with no changes. Its build is nil without a game.
func New(name string, program *syntax.Program, build *rules.Build, exact bool) (*Subject, error) {
	s := &Subject{name: name, Program: program, Build: build, options: eval.Options{Exact: exact}}
	if build != nil {
		s.bindings = build.Life
	}
	return s, s.resolve()
}

// resolve finds which of the game's names s needs, so that each evaluation
// defines those alone.
func (s *Subject) resolve() error {
	if s.Build == nil {
		return nil
	}
	build, program, bindings, err := s.Build.Adopt(s.Program, s.bindings)
	if err != nil {
		return err
	}
	s.Build, s.Program, s.bindings = build, program, bindings
	mentioned := s.mentioned()
	s.Reached = mentioned
	usage, err := s.Usage()
	if err != nil {
		s.Reached = nil // with all of the game's names, the error can give the nearest
		_, better := s.Usage()
		err = cmp.Or(better, err)
	}
	// What the game's names read in turn is for the build to find, in the skill or helper that reads it.
	indirect := func(name string) bool { return build.Pack.Defines(name) && !slices.Contains(mentioned, name) }
	s.Reached, s.params = slices.DeleteFunc(append([]string{}, usage.Library...), indirect), nil
	if s.IsFight() {
		s.Reached = []string{rules.WholeFight}
	}
	for _, name := range usage.Unknown {
		if slices.Contains(mentioned, name.Name) || !build.Pack.Holds(name) && !indirect(name.Name) {
			s.Reached = append(s.Reached, name.Name)
		}
	}
	for _, param := range usage.Params {
		s.params = append(s.params, param.Name)
	}
	return err
}

// mentioned returns the names that s's program and the values of its bindings use, and do not declare.
func (s *Subject) mentioned() []string {
	names, seen := []string{}, map[string]bool{}
	add := func(use syntax.Name) {
		if !seen[use.Name] {
			names, seen[use.Name] = append(names, use.Name), true
		}
	}
	syntax.Outer(&syntax.Def{Body: s.Program.Stmts, Value: &syntax.Number{}}, add)
	for _, c := range s.bindings {
		syntax.Outer(&syntax.Def{Value: c.Value}, add)
	}
	return names
}

// Usage returns the names that s mentions.
func (s *Subject) Usage() (ir.Usage, error) {
	program := s.Program
	if s.IsFight() {
		var err error
		if program, err = fight.Outline(s.Build); err != nil {
			return ir.Usage{}, err
		}
	}
	return syntax.Uses(program, s.Env())
}

// Symbolic compiles s, in which a name has been given the value [dependence.X].
func (s *Subject) Symbolic() (*ir.Program, error) {
	if s.IsFight() {
		return nil, fault.Inputf("a fight has no one program, since its timers depend on its stats")
	}
	env := s.Env()
	env.Bindings = append(slices.Clip(env.Bindings), syntax.Binding{Name: dependence.X, Value: &syntax.Number{}})
	return s.compile(s.Program, env, true)
}

// Env returns all that compiling needs besides the program.
func (s *Subject) Env() syntax.Env {
	env := syntax.Env{Bindings: s.lived()}
	if s.IsFight() { // its formulas hold their own stats
		env.Library = s.Build.Library([]string{}, namesOf(env.Bindings)...)
	} else if s.Build != nil {
		env.Library = s.Build.Library(s.Reached, namesOf(env.Bindings)...)
	}
	return env
}

// Stat returns the stat that a change to name would change, or nil. A program's
// own parameter hides a stat.
func (s *Subject) Stat(name string) *rules.Stat {
	if s.Build == nil || slices.Contains(s.params, name) {
		return nil
	}
	if stat := s.Build.Pack.Stat(name); stat != nil || slices.Contains(s.Reached, name) {
		return stat
	}
	stat, _ := s.Build.Pack.FindStat(name) // in another letter case, if at all
	return stat
}

// Apply returns s with a change that the user typed.
func (s *Subject) Apply(c Change) (_ *Subject, err error) {
	next := *s
	if s.Stat(c.Name) != nil {
		next.Build, err = s.Build.Set(c.Name, c.Op, c.Value)
		return &next, err
	}
	next.bindings = append(slices.Clip(s.bindings), c)
	if _, plain := c.Value.(*syntax.Number); !plain {
		err = next.resolve()
	}
	return &next, err
}

// Raise is Apply for a shift whose worth is asked. See [rules.Build.Raise].
func (s *Subject) Raise(c Change) (*Subject, error) {
	if s.Stat(c.Name) == nil {
		return s.Apply(c)
	}
	build, err := s.Build.Raise(c.Name, c.Op, c.Value)
	return s.Rebuilt(build), err
}

// Shift returns the change name+=x, for a number that was worked out.
func (s *Subject) Shift(name string, x num.Rat) Change {
	return Change{Name: name, Op: syntax.AddAssign, Value: s.literal(name, x)}
}

// literal returns x as it would be typed for name, so that it passes the check
// for a forgotten percent sign.
func (s *Subject) literal(name string, x num.Rat) syntax.Expr {
	return &syntax.Number{Value: x, Percent: s.isPercent(name)}
}

func (s *Subject) isPercent(name string) bool {
	stat := s.Stat(name)
	return stat != nil && stat.Unit == rules.Percent
}

// At returns s at one point of a sweep or a search: as if the user had typed
// name=value in place of any other value. So shifts and --vs still apply.
func (s *Subject) At(name string, value syntax.Expr) (*Subject, error) {
	stat := s.Stat(name)
	next, err := s.Apply(Change{Name: name, Value: value})
	for _, c := range s.later {
		if err == nil && (c.Name == name || stat != nil && s.Stat(c.Name) == stat) {
			next, err = next.Apply(c)
		}
	}
	return next, err
}

// AtNumber is At for a number that was worked out.
func (s *Subject) AtNumber(name string, x num.Rat) (*Subject, error) {
	return s.At(name, s.literal(name, x))
}

// atRank returns s at one point of a sweep over an effect's ranks, where 0 is off.
// A subject whose game lacks the effect stays as it is.
func (s *Subject) atRank(effect, rank string) (*Subject, error) {
	pick, err := s.Pick(effect)
	if known := err == nil; !known || slices.Contains(s.toggled, pick.Effect) {
		return s, nil
	}
	for build, err := s.Build.Without(pick.Effect); err == nil; build, err = build.Without(pick.Effect) {
		s = s.Rebuilt(build)
	}
	if rank == "0" {
		return s, nil
	}
	if pick, err = s.Pick(effect + ":" + rank); err != nil {
		return nil, err
	}
	return s.With(pick)
}

// Pick finds an effect of s's game, from "name" or "name:rank".
func (s *Subject) Pick(spec string) (rules.Pick, error) {
	if s.Build == nil {
		return rules.Pick{}, fault.Inputf("the effect %q needs a subject from a game, such as poe:spark%s", spec, fault.Typed("; %s lists them", fault.Command("games")))
	}
	return s.Build.Pack.Pick(spec)
}

// With returns s with more effects, which come from [Subject.Pick].
func (s *Subject) With(picks ...rules.Pick) (*Subject, error) {
	if len(picks) == 0 {
		return s, nil
	}
	build, err := s.Build.With(picks...)
	return s.Rebuilt(build), err
}

// Rebuilt returns s with another build of the same game.
func (s *Subject) Rebuilt(build *rules.Build) *Subject {
	next := *s
	next.Build = build
	return &next
}
