package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/rules"
	"github.com/luck/luck/internal/subject"
	"github.com/luck/luck/internal/syntax"
)

type gamesOptions struct {
	Check bool `json:"check" help:"ask each pack's examples, and compare with their known answers"`
}

func games(ctx context.Context, j *job, o gamesOptions) (*report.Report, error) {
	packs, err := j.chosenPacks()
	if err != nil {
		return nil, err
	}
	data := &report.Games{}
	for _, p := range packs {
		game := describeGame(p)
		if o.Check {
			if game.Checked, err = j.checkPack(ctx, p); err != nil {
				return nil, err
			}
		}
		data.Games = append(data.Games, game)
	}
	r := &report.Report{Data: data}
	switch {
	case o.Check:
		r.Add(tableOf("", data.Games, []string{"game", "title", "examples that agree"}, func(g report.Game) []string {
			return []string{g.ID, g.Title, fmt.Sprintf("%d of %[1]d", g.Checked)}
		}))
	case len(j.Args) == 0:
		r.Add(tableOf("", data.Games, []string{"game", "title", "skills"}, func(g report.Game) []string {
			return []string{g.ID, g.Title, joined(g.Skills, func(s report.Skill) string { return s.Name })}
		}))
		if !j.wording.Forms {
			r.Add(report.Caption{report.Text(`Ask about a skill as GAME:SKILL. "luck games GAME" lists a game's stats and effects.`)})
		}
	default:
		for i, p := range packs {
			r.Add(gamePage(p, data.Games[i], j.wording)...)
		}
	}
	return r, nil
}

// chosenPacks returns the games that the arguments name, by id or as files, or
// else all that are known.
func (j *job) chosenPacks() ([]*rules.Pack, error) {
	wanted := j.Args
	if len(wanted) == 0 {
		wanted = rules.Builtin()
		for _, p := range slices.Backward(j.Loaded()) {
			wanted = append(wanted, p.ID)
		}
	}
	var packs []*rules.Pack
	for _, arg := range wanted {
		p, err := j.packNamed(arg)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(packs, p) {
			packs = append(packs, p)
		}
	}
	return packs, nil
}

func (j *job) packNamed(arg string) (*rules.Pack, error) {
	if subject.IsBuild(arg) {
		return j.ReadPack(arg)
	}
	id, _, _ := strings.Cut(arg, ":")
	return j.Game(id)
}

// checkPack resolves every skill and asks every example. It returns how many those are.
func (j *job) checkPack(ctx context.Context, p *rules.Pack) (int, error) {
	examples, err := p.Examples()
	if err != nil {
		return 0, err
	}
	for _, skill := range p.Skills {
		if _, err := subject.New("", subject.ProgramOf(&syntax.Name{Name: skill.Name}), rules.New(p), true); err != nil {
			return 0, err
		}
	}
	var wrong []string
	for _, example := range examples {
		s, err := subject.New(example.Title, example.Build.Roll, example.Build, true)
		var mean num.Figure
		if err == nil {
			mean, err = s.Mean(ctx)
		}
		if err != nil {
			return 0, fault.Errorf("in the example %q of %s: %w", example.Title, p.ID, err)
		}
		if got, exact := mean.Rat(); !exact || !got.Equal(example.Mean) {
			wrong = append(wrong, fmt.Sprintf("%q gives %s, not %s", example.Title, mean, example.Mean))
		}
	}
	if wrong != nil {
		return 0, fault.Inputf("%s does not agree with %d of its %d examples:\n  %s", p.ID, len(wrong), len(examples), strings.Join(wrong, "\n  "))
	}
	return len(examples), nil
}
