package engine

import (
	"context"
	"slices"

	"github.com/luck/luck/internal/eval"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/rules"
	"github.com/luck/luck/internal/syntax"
)

// A subject is what a question is about: a program, with values for its
// parameters and, if it belongs to a game, with stats and effects.
//
// A subject never changes, so goroutines may share one. Its methods return
// changed copies, in microseconds.
type subject struct {
	name    string // for labels; empty if the answers' own readings serve better
	program *syntax.Program
	build   *rules.Build // nil without a game
	options runOptions   // all but the library, which comes from build

	// What a program with a game mentions. See resolve.
	reached []string // the game's names, and names that nothing defines
	params  []string

	// later holds the user's shifts and the changes of --vs, which apply on top
	// of any value that a sweep gives.
	later []change
	// toggled holds the effects that --vs turned on or off, which a sweep leaves alone.
	toggled []*rules.Effect
}

// A change sets or shifts a parameter or a stat.
type change = syntax.Binding

func newSubject(name string, program *syntax.Program, build *rules.Build, options runOptions) (*subject, error) {
	return (&subject{name: name, build: build, options: options}).asking(program)
}

// asking returns s with another program, such as one built around its own.
func (s *subject) asking(program *syntax.Program) (*subject, error) {
	next := *s
	next.program = program
	return &next, next.resolve()
}

// resolve finds which of the game's names s needs, so that each evaluation
// defines those alone.
func (s *subject) resolve() error {
	if s.build == nil {
		return nil
	}
	s.reached = nil
	usage, err := s.usage()
	s.reached, s.params = append([]string{}, usage.Library...), nil
	for _, name := range usage.Unknown {
		if !s.build.Pack.Holds(name) { // a skill's missing stat is that skill's own
			s.reached = append(s.reached, name.Name)
		}
	}
	for _, param := range usage.Params {
		s.params = append(s.params, param.Name)
	}
	return err
}

func (s *subject) usage() (ir.Usage, error) { return syntax.Uses(s.program, s.evalOptions().Env) }

// evalOptions returns all that package eval needs besides the program.
func (s *subject) evalOptions() runOptions {
	options := s.options
	if s.build != nil {
		bound := make([]string, 0, 8)
		for _, b := range options.Bindings {
			bound = append(bound, b.Name)
		}
		options.Library = s.build.Library(s.reached, bound...)
	}
	return options
}

// stat returns the stat that a change to name would change, or nil. A program's
// own parameter hides a stat.
func (s *subject) stat(name string) *rules.Stat {
	if s.build == nil || slices.Contains(s.params, name) {
		return nil
	}
	if stat := s.build.Pack.Stat(name); stat != nil || slices.Contains(s.reached, name) {
		return stat
	}
	stat, _ := s.build.Pack.FindStat(name) // in another letter case, if at all
	return stat
}

// change returns s with a change that the user typed.
func (s *subject) change(c change) (_ *subject, err error) {
	next := *s
	if s.stat(c.Name) != nil {
		next.build, err = s.build.Set(c.Name, c.Op, c.Value)
		return &next, err
	}
	next.options.Bindings = append(slices.Clip(s.options.Bindings), c)
	if _, plain := c.Value.(*syntax.Number); !plain {
		err = next.resolve()
	}
	return &next, err
}

// set is change for a number that was worked out, which needs no check for a
// forgotten percent sign.
func (s *subject) set(name string, op syntax.AssignOp, x num.Rat) (*subject, error) {
	return s.change(change{Name: name, Op: op, Value: s.literal(name, x)})
}

func (s *subject) literal(name string, x num.Rat) syntax.Expr {
	return &syntax.Number{Value: x, Percent: s.isPercent(name)}
}

func (s *subject) isPercent(name string) bool {
	stat := s.stat(name)
	return stat != nil && stat.Unit == rules.Percent
}

// at returns s at one point of a sweep or a search: as if the user had typed
// name=value in place of any other value. So shifts and --vs still apply.
func (s *subject) at(name string, value syntax.Expr) (*subject, error) {
	stat := s.stat(name)
	next, err := s.change(change{Name: name, Value: value})
	for _, c := range s.later {
		if err == nil && (c.Name == name || stat != nil && s.stat(c.Name) == stat) {
			next, err = next.change(c)
		}
	}
	return next, err
}

// atNumber is at for a number that was worked out.
func (s *subject) atNumber(name string, x num.Rat) (*subject, error) {
	return s.at(name, s.literal(name, x))
}

// atRank returns s at one point of a sweep over an effect's ranks, where 0 is off.
// A subject whose game lacks the effect stays as it is.
func (s *subject) atRank(effect, rank string) (*subject, error) {
	pick, err := s.pick(effect)
	if known := err == nil; !known || slices.Contains(s.toggled, pick.Effect) {
		return s, nil
	}
	for build, err := s.build.Without(pick.Effect); err == nil; build, err = build.Without(pick.Effect) {
		s = s.rebuilt(build)
	}
	if rank == "0" {
		return s, nil
	}
	if pick, err = s.pick(effect + ":" + rank); err != nil {
		return nil, err
	}
	return s.with(pick)
}

// pick finds an effect of s's game, from "name" or "name:rank".
func (s *subject) pick(spec string) (rules.Pick, error) {
	if s.build == nil {
		return rules.Pick{}, fault.Inputf("the effect %q needs a subject from a game, such as poe:spark; \"luck games\" lists them", spec)
	}
	return s.build.Pack.Pick(spec)
}

// with returns s with more effects, which come from [subject.pick].
func (s *subject) with(picks ...rules.Pick) (*subject, error) {
	if len(picks) == 0 {
		return s, nil
	}
	build, err := s.build.With(picks...)
	return s.rebuilt(build), err
}

// rebuilt returns s with another build of the same game.
func (s *subject) rebuilt(build *rules.Build) *subject {
	next := *s
	next.build = build
	return &next
}

// runOptions are all that is needed to compile a program and run it.
type runOptions struct {
	syntax.Env
	eval.Options
}

func run(ctx context.Context, program *syntax.Program, options runOptions) (*eval.Result, error) {
	compiled, err := syntax.Compile(program, options.Env)
	if err != nil {
		return nil, err
	}
	return eval.Run(ctx, compiled, options.Options)
}
