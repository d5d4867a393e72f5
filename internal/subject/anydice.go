package subject

import (
	"context"
	"slices"
	"strings"

	"github.com/luck/luck/internal/anydice"
	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/eval"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/rules"
	"github.com/luck/luck/internal/syntax"
)

const (
	anyDiceName   = "anydice"
	anyDiceEnding = "." + anyDiceName
)

// A Dialect says how text is read: as luck's language with some roller's dice, or as AnyDice's.
type Dialect struct {
	Dice    syntax.Dialect
	AnyDice bool
}

// ParseDialect returns the dialect of that name, in any case; "" is luck's own.
func ParseDialect(name string) (Dialect, error) {
	if strings.EqualFold(name, anyDiceName) {
		return Dialect{AnyDice: true}, nil
	}
	dice, err := syntax.ParseDialect(name)
	return Dialect{Dice: dice}, err
}

// A Text is a program that has been parsed. Such text as "output -d6" is one in both languages.
type Text struct {
	own     *syntax.Program
	anyDice *anydice.Tree
	guessed bool // no one has said that it is AnyDice
}

// Parse reads a program. What is plainly AnyDice is read as that too.
func (d Dialect) Parse(src syntax.Source) (Text, error) { return d.parse(src, src) }

// parse is given the text as it was typed, and as luck's language is to see it.
func (d Dialect) parse(typed, src syntax.Source) (t Text, err error) {
	if !d.AnyDice {
		t.own, err = syntax.Parse(src, d.Dice)
		if !anydice.Plainly(typed.Text) {
			return t, err
		}
	}
	t.anyDice, err = anydice.Parse(typed)
	t.guessed = !d.AnyDice
	if t.own != nil {
		return t, nil
	}
	return t, t.explain(err)
}

// explain adds to a mistake the language that it is one in, if that was a guess.
func (t Text) explain(err error) error {
	if !t.guessed || !fault.IsRefusal(err) {
		return err
	}
	return fault.Errorf("%w\nThis is not luck's language, so it was read as AnyDice.", err)
}

// startsWithGame reports whether the word and the colon that start some text name a game, and no variable or function of AnyDice.
func (l *Loader) startsWithGame(id string, src syntax.Source, dialect Dialect) bool {
	if !dialect.AnyDice && !anydice.Plainly(src.Text) {
		return true
	}
	if _, err := anydice.Parse(src); err == nil { // before the games, which take long to load
		return false
	}
	_, err := l.Game(id)
	return err == nil
}

// isOwn reports whether a text is to be run in luck's language. One that could be either is, if "output" is a name that has a value.
func (l *Loader) isOwn(t Text, build *rules.Build) bool {
	const word = "output"
	if t.own == nil || t.anyDice == nil {
		return t.own != nil
	}
	_, given := l.Params[word]
	sets := func(arg string) bool {
		name, _, _, ok := syntax.CutBinding(arg)
		return ok && name == word
	}
	usage, err := syntax.Uses(t.own, syntax.Env{})
	unknown := slices.ContainsFunc(usage.Unknown, func(name ir.Name) bool { return name.Name == word })
	return build != nil || err == nil && (!unknown || given || l.Varies || slices.ContainsFunc(l.Args, sets))
}

// subjectOf returns a text as a subject, in a game unless build is nil.
func (l *Loader) subjectOf(name string, t Text, build *rules.Build) (*Subject, error) {
	if l.isOwn(t, build) {
		build, err := l.imported(t.own, build)
		if err != nil {
			return nil, err
		}
		return New(name, t.own, build, l.Exact)
	}
	if build != nil {
		return nil, fault.Inputf("an AnyDice program cannot use a game")
	}
	s, err := New(name, &syntax.Program{}, nil, l.Exact)
	s.foreign = &foreign{Text: t}
	if t.guessed {
		s.Program.Notes = append(s.Program.Notes, fault.Notef("This is not luck's language, so it was run as AnyDice."))
	}
	return s, err
}

// foreign is a subject's program in AnyDice's language. The subject's own Program then only holds a show for each answer, to label it.
type foreign struct {
	Text
	*anydice.Program // once it has been lowered
}

// lower compiles s, which is not yet shared, if it is in AnyDice's language. Only then are its answers known.
func (s *Subject) lower(ctx context.Context) error {
	if s.foreign == nil {
		return nil
	}
	var err error
	s.foreign.Program, err = eval.Staged(ctx, s.options.Exact, s.foreign.anyDice.Lower)
	if err != nil {
		return s.foreign.explain(err)
	}
	for _, output := range s.foreign.Outputs {
		s.Program.Stmts = append(s.Program.Stmts, &syntax.Show{Label: output.Label, Value: &syntax.Number{}})
	}
	return budget.From(ctx).Keep(s.foreign.Bytes)
}
