package subject

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/eval"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/fight"
	"github.com/luck/luck/internal/markov"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/rules"
	"github.com/luck/luck/internal/sample"
	"github.com/luck/luck/internal/syntax"
)

// A subject that is a fight has no program of its own. One is written for each evaluation, since
// its effects and stats decide which timers there are. Its one answer is its damage a second or,
// against a life, the seconds that it takes.

// newFight returns the subject of a build that has a rotation.
func newFight(name string, build *rules.Build, exact bool) (*Subject, error) {
	s := &Subject{name: name, Program: ProgramOf(&syntax.Name{Name: "damage a second"}), Build: build, options: eval.Options{Exact: exact}, Fight: new(fight.Question)}
	s.bindings = build.Life
	return s, s.resolve()
}

// FightOptions say how a fight ends and how it is played, as they were typed.
type FightOptions struct {
	Length string `json:"length" help:"end a fight after <SECONDS>, or a time such as 5m; forever asks for the long run"`
	Life   string `json:"life" help:"end a fight when it has dealt <N>, and measure the seconds"`
	Play   string `json:"play" choices:"rotation best" help:"play a fight <HOW>: by its rotation, or at best"`
}

// OfFight returns o, for the options of a command that embed it.
func (o FightOptions) OfFight() FightOptions { return o }

// poseFight puts the question to each subject that is a fight.
func (l *Loader) poseFight(ctx context.Context) error {
	if !slices.ContainsFunc(l.Subjects, (*Subject).IsFight) { // a request may hold the fields of any command
		if l.Fight != (FightOptions{}) {
			l.Notef("%s, %s and %s change nothing here: they are for a fight, which is a build with a rotation.", option("length"), option("life"), option("play"))
		}
		l.Fight = FightOptions{}
		return nil
	}
	q, err := l.fightQuestion(ctx, l.Fight)
	if err != nil {
		return err
	}
	for i, s := range l.Subjects {
		if !s.IsFight() {
			continue
		}
		if l.NoFights.String() != "" {
			return fault.Inputf("%s is a whole fight; %s", s.Title(), l.NoFights)
		}
		if q.Life.Sign() > 0 {
			s = s.Unhurt()
		}
		if q.Life.Sign() > 0 && s.Binds(lifeLeft) {
			return fault.Inputf("%s sets the target's life; %s", option("life"),
				fault.Typed("leave out life=…, and for a target that starts hurt, give max_life=…").Or("clear the stat life, and for a target that starts hurt, set max_life"))
		}
		l.Subjects[i] = s.Posing(q)
	}
	if q.Life.Sign() > 0 {
		l.Withdraw(func(note fault.Note) bool { return note.Kind == fault.FullLife })
	}
	return nil
}

func (l *Loader) fightQuestion(ctx context.Context, o FightOptions) (q fight.Question, err error) {
	switch play := strings.ToLower(strings.TrimSpace(o.Play)); play {
	case "", "rotation", "best":
		q.Best = play == "best"
	default:
		return q, fault.Inputf("%s is rotation or best, not %q", option("play"), o.Play)
	}
	switch {
	case q.Best && l.Simulation.Runs > 0:
		return q, fault.Inputf("best play cannot be simulated, since its decisions rest on exact odds; leave out %s or %s", option("play").Set("best"), option("simulate"))
	case o.Length != "" && o.Life != "":
		return q, fault.Inputf("a fight ends after a time or at a kill; give %s or %s, not both", option("length"), option("life"))
	case strings.EqualFold(strings.TrimSpace(o.Length), "forever"):
		q.Forever = true
	case o.Length != "":
		q.Length, err = l.TimeSpan(ctx, option("length"), o.Length)
	case o.Life != "":
		o.Life, err = l.Count("life", o.Life)
		if err == nil {
			q.Life, err = l.Number(ctx, option("life"), o.Life)
		}
		if err == nil && q.Life.Sign() <= 0 {
			err = fault.Inputf("%s must be above 0", option("life"))
		}
	}
	return q, err
}

// IsFight reports whether s is a build with a rotation.
func (s *Subject) IsFight() bool { return s.Fight != nil }

// Posing returns a fight with another question.
func (s *Subject) Posing(q fight.Question) *Subject {
	next := *s
	next.Fight = &q
	return &next
}

// Sketching returns s with evaluations that also give their [eval.Sketches].
func (s *Subject) Sketching() *Subject {
	next := *s
	next.options.Sketch = true
	return &next
}

// Roughly returns s with evaluations in floats, which still have their bounds.
func (s *Subject) Roughly() *Subject {
	next := *s
	next.options.Floats = true
	return &next
}

// Model writes a fight as a program, and returns what compiling that needs.
func (s *Subject) Model(ctx context.Context, opt fight.Options) (*fight.Model, syntax.Env, error) {
	if s.Fight.Life.Sign() > 0 {
		s = s.Seeing(maxLife, &syntax.Number{Value: s.Fight.Life})
	}
	env := s.Env()
	m, err := fight.Compile(ctx, s.Build, env, *s.Fight, opt)
	return m, env, s.Reword(ctx, err)
}

// A Bout is a fight that has been worked out, or simulated.
type Bout struct {
	*fight.Model
	*Result
}

// Figures returns those of a bout in full.
func (b Bout) Figures() *fight.Figures {
	means := make([]num.Figure, len(b.Answers))
	for i, a := range b.Answers {
		means[i] = a.Mean()
	}
	return b.Read(means, b.Answers[len(means)-1].SD())
}

// Bout evaluates a fight.
func (s *Subject) Bout(ctx context.Context, detail fight.Detail) (Bout, error) {
	simulated := s.simulation.Runs > 0
	var bout Bout
	var err error
	if s.Fight.Life.Sign() > 0 && !simulated && !s.Fight.Best && !s.options.Exact {
		bout, err = s.kill(ctx, detail)
	} else {
		bout, err = s.bout(ctx, fight.Options{Detail: detail, Sampled: simulated})
	}
	if err == nil && bout.Jumps && bout.Classes > 1 {
		bout, err = s.bout(ctx, fight.Options{Detail: detail, Stepwise: true})
	}
	if err == nil || simulated || s.Fight.Best {
		return bout, err
	}
	return bout, OrSimulate(err, func(ctx context.Context, simulation Simulation) (float64, error) {
		bout, err := s.Reporting(nil).Simulating(simulation).Bout(ctx, detail)
		if err != nil {
			return 0, err
		}
		return bout.Work, nil
	})
}

// briefKill is the steps that a kill gets with the life in its state, before the other way is looked at.
const briefKill = 1e8

// kill works out a fight to the death. With the life in the state its figures are exact, or nearly.
// Without, they have wider bounds, but the width of a damage roll costs next to nothing.
func (s *Subject) kill(ctx context.Context, detail fight.Detail) (Bout, error) {
	most, opt := budget.From(ctx).Limits().Work, fight.Options{Detail: detail}
	bout, refusal := s.bout(budget.Open(ctx, budget.Limits{Work: min(most, briefKill)}), opt)
	if !errors.Is(refusal, fault.ErrLimit) {
		return bout, refusal
	}
	bout, declined := s.Lifeless(ctx, detail, float64(most)/2)
	if declined == nil {
		return bout, nil
	}
	if bout, refusal = s.bout(ctx, opt); errors.Is(refusal, fault.ErrLimit) && errors.Is(declined, markov.ErrNarrow) {
		if bout, err := s.Lifeless(ctx, detail, 0); err == nil {
			return bout, nil
		}
	}
	return bout, refusal
}

// Lifeless works out a kill with no life in the state. Narrow is that of a [markov.Passage].
func (s *Subject) Lifeless(ctx context.Context, detail fight.Detail, narrow float64) (Bout, error) {
	next := *s
	next.options.Until = &markov.Passage{Level: s.Fight.Life, Narrow: narrow}
	bout, err := next.bout(ctx, fight.Options{Detail: detail, Lifeless: true})
	if err == nil && detail == fight.Headline {
		bout.Answers = bout.Answers[1:]
	}
	return bout, err
}

func (s *Subject) bout(ctx context.Context, opt fight.Options) (Bout, error) {
	opt.Watched = s.options.Sketch && s.Fight.Best
	m, env, err := s.Model(ctx, opt)
	if err != nil {
		return Bout{}, err
	}
	plain := *s
	plain.options.Together, plain.options.Need = true, max(s.options.Need, eval.Moments)
	result, err := plain.answer(ctx, m.Program, env)
	if err != nil {
		return Bout{}, s.Reword(ctx, m.Reword(err))
	}
	if opt.Sampled && m.Length.Sign() == 0 && m.Life.Sign() == 0 {
		result.Notes = append(result.Notes, fault.Notef("The long run is a forever, of which each pass is %s s of this fight.", fault.Detail(m.Stretch.Decimal())))
	}
	result.Notes = append(result.Notes, m.Notes...)
	return Bout{m, result}, nil
}

// Story plays a fight once, and tells what happens.
func (s *Subject) Story(ctx context.Context, seed uint64, mostLines int) (*fight.Model, []fight.Line, error) {
	m, env, err := s.Model(ctx, fight.Options{Detail: fight.Story})
	if err != nil {
		return nil, nil, err
	}
	compiled, err := syntax.Compile(m.Program, env)
	if err != nil {
		return nil, nil, s.Reword(ctx, err)
	}
	teller := m.NewTeller()
	err = sample.Watch(ctx, compiled, seed, func(name string, v num.Value) {
		teller.Hear(name, v)
		if len(teller.Lines) > mostLines {
			fault.Check(fault.Limitf("this fight is past the limit of %d lines; roll a shorter one", mostLines))
		}
	})
	return m, teller.Lines, s.Reword(ctx, m.Reword(err))
}

// Text returns a fight as a program that stands alone.
func (s *Subject) Text(ctx context.Context) (string, error) {
	m, env, err := s.Model(ctx, fight.Options{Detail: fight.Printed, Stepwise: s.Fight.Life.Sign() == 0})
	if err != nil {
		return "", err
	}
	closed, err := syntax.Close(m.Program, env)
	if err != nil {
		return "", s.Reword(ctx, err)
	}
	return syntax.Format(closed), nil
}
