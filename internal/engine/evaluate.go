package engine

import (
	"context"

	"github.com/luck/luck/internal/eval"
	"github.com/luck/luck/internal/rules"
	"github.com/luck/luck/internal/syntax"
)

// A Setting is what a program is evaluated with, besides its options. Its
// fields are as in a [Request].
type Setting struct {
	Game    string // a built-in game, or empty
	Params  map[string]string
	With    []string
	Dialect syntax.Dialect
}

// Evaluate answers a program that is already parsed, and builds no report. It
// serves the public Go API.
func Evaluate(ctx context.Context, program *syntax.Program, setting Setting, options eval.Options) (*eval.Result, error) {
	if setting.Game == "" && len(setting.Params)+len(setting.With) == 0 {
		return run(ctx, program, runOptions{Options: options})
	}
	j := &job{Request: Request{Params: setting.Params, With: setting.With}, dialect: setting.Dialect}
	var build *rules.Build
	if setting.Game != "" {
		pack, err := j.game(setting.Game)
		if err != nil {
			return nil, err
		}
		build = rules.New(pack)
	}
	s, err := newSubject("", program, build, runOptions{Options: options})
	if err != nil {
		return nil, err
	}
	_, changes, err := j.arguments()
	if err != nil {
		return nil, err
	}
	subjects, err := j.adjust(ctx, []*subject{s}, changes)
	if err != nil {
		return nil, err
	}
	result, err := subjects[0].evaluate(ctx)
	if err != nil {
		return nil, err
	}
	j.note(result.Notes...)
	result.Notes = j.notes
	return result, nil
}
