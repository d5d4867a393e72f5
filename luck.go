// Package luck computes exact odds for games: write a roll as you would play it,
// and get its whole distribution.
//
// [Parse] reads a program, which may be as short as "3d6", and [Program.Eval]
// answers it. The language is described in docs/language.md.
//
// Every value in this package is immutable once it is returned, so goroutines
// may share programs and distributions freely.
package luck

import (
	"context"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/subject"
	"github.com/luck/luck/internal/syntax"
)

// A Program is a parsed roll or model. Make one with [Parse].
type Program struct {
	text    subject.Text
	dialect subject.Dialect
}

// Parse reads a program. A mistake in it is reported as an [*Error]. Text that is
// plainly a program of AnyDice, and none of luck's, is read as [AnyDice] reads it.
func Parse(text string) (*Program, error) { return parse(text, subject.Dialect{}) }

// A Dialect is one tabletop tool's reading of dice notation, for the spellings
// on which such tools disagree. The empty Dialect is luck's own reading.
type Dialect string

// The dialects.
const (
	Roll20  Dialect = "roll20"
	Foundry Dialect = "foundry"
	Avrae   Dialect = "avrae"
	// AnyDice is the whole language of anydice.com. Each output is an answer.
	AnyDice Dialect = "anydice"
)

// Parse is like the function [Parse], but reads dice as d does.
func (d Dialect) Parse(text string) (*Program, error) {
	if d == "" {
		return Parse(text)
	}
	dialect, err := subject.ParseDialect(string(d))
	if err != nil {
		return nil, public(err)
	}
	return parse(text, dialect)
}

func parse(text string, dialect subject.Dialect) (*Program, error) {
	parsed, err := dialect.Parse(syntax.Source{Text: text})
	if err != nil {
		return nil, public(err)
	}
	return &Program{parsed, dialect}, nil
}

// Options adjust an evaluation. The zero value works.
type Options struct {
	// Params gives values to parameters, undefined names and the game's stats.
	// Each is an expression, such as "18", "40%" or "63..1198". A name that the
	// program does not use, and that is no stat, is an error.
	Params map[string]string
	// Game is the id of a built-in game, such as "poe", whose skills and stats
	// the program may use as names.
	Game string
	// Effects are the game's effects that are on, each "name" or "name:rank".
	Effects []string
	// Exact asks for exact figures even where they are slow, or else an error.
	// Without it, figures are exact when that is cheap, and otherwise carry a bound.
	Exact  bool
	Limits Limits
}

// Limits bound one evaluation, which fails with [ErrLimit] rather than pass
// them. A field that is 0 takes the default of the luck command.
type Limits struct {
	Memory int64 // bytes of working memory
	Work   int64 // steps of arithmetic
	States int   // combinations of a program's variables that are held at once
}

// A Result is what a program answers.
type Result struct {
	Answers []Answer // at least one, in the program's order
	// Notes are sentences for the user: where the text may not mean what was
	// meant, which tails were cut, which rules of a game are unconfirmed.
	Notes []string
}

// An Answer is one value that a program shows.
type Answer struct {
	Label   string // from show "label": …, or else empty; in AnyDice, the name of the output
	Reading string // the expression, as it was understood
	Dist    Dist
}

// Eval answers the program. The same program and options always give the same
// result. It returns an [*Error], or ctx's error if that ends first.
func (p *Program) Eval(ctx context.Context, o Options) (*Result, error) {
	loader := &subject.Loader{Params: o.Params, With: o.Effects, Dialect: p.dialect, Exact: o.Exact}
	if o.Limits != (Limits{}) {
		ctx = budget.Open(ctx, budget.Limits(o.Limits))
	}
	inner, err := loader.Evaluate(ctx, p.text, o.Game)
	if err != nil {
		return nil, public(err)
	}
	result := &Result{Answers: make([]Answer, len(inner.Answers)), Notes: fault.Wording{}.Notes(inner.Notes)}
	for i, a := range inner.Answers {
		result.Answers[i] = Answer{Label: a.Label, Reading: a.Reading, Dist: Dist{a.Dist}}
	}
	return result, nil
}
