package engine

import (
	"context"
	"slices"
	"strings"

	"github.com/luck/luck/internal/analysis"
	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/markov/passage"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/render/digits"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/syntax"
	"github.com/luck/luck/internal/words"
)

// The names through which a roll sees its target.
const (
	lifeLeft = "life"
	fullLife = "max_life"
)

func kill(ctx context.Context, j *job) (*report.Report, error) {
	life, rate, err := j.target(ctx)
	if err != nil {
		return nil, err
	}
	subjects, err := j.subjects(ctx)
	if err != nil {
		return nil, err
	}
	// A game warns that an effect which reads life sees a full one elsewhere.
	j.notes = slices.DeleteFunc(j.notes, func(note fault.Note) bool { return note.Kind == fault.FullLife })
	for i, s := range subjects {
		if s.binds(lifeLeft) {
			return nil, fault.Inputf("kill gives life its value, hit by hit; set the life at the start with --life, and that of an unhurt target with max_life=N")
		}
		if !s.sets(fullLife) {
			subjects[i] = s.seeing(fullLife, life)
		}
	}
	var overkills []num.Figure
	counts, err := j.tally(ctx, subjects, lifeLeft, asDamage, func(damage passage.Piecewise, effort dist.Options) (analysis.Count, error) {
		k, err := analysis.HitsToKill(ctx, damage, life, effort)
		overkills = append(overkills, k.Overkill)
		return k.Count, err
	})
	if err != nil {
		return nil, err
	}
	for i := range counts.data {
		a := &counts.data[i]
		if a.Overkill = &overkills[i]; rate.Sign() > 0 {
			a.Seconds = new(a.Mean.Div(num.Exactly(rate)))
		}
	}
	return j.killReport(counts, life, rate), nil
}

// target reads --life, and --rate, which is 0 if it is absent.
func (j *job) target(ctx context.Context) (life, rate num.Rat, err error) {
	if strings.TrimSpace(j.Life) == "" {
		return life, rate, fault.Inputf("kill needs the target's life, as in --life 1000")
	}
	if life, err = j.number(ctx, "--life", words.Amount(j.Life)); err != nil {
		return life, rate, err
	}
	switch {
	case life.Sign() <= 0:
		return life, rate, fault.Inputf("--life must be above 0, or the target is dead already")
	case life.Float() > 1e150 || life.Float() < 1e-150:
		return life, rate, fault.Limitf("--life is past the limit of 1e-150 to 1e150")
	}
	rate, err = j.hitRate(ctx)
	return life, rate, err
}

// sets reports whether the user has given name a value, and not just shifted it.
func (s *subject) sets(name string) bool {
	return slices.ContainsFunc(s.options.Bindings, func(c change) bool { return c.Name == name && c.Op == syntax.Set })
}

func asDamage(r *varyingRoll, _ num.Rat, d *dist.Dist) (*dist.Dist, error) {
	if d.Kind() == num.Label {
		return nil, fault.Inputf("%s gives labels, and kill needs an amount of damage", r.label)
	}
	if d.Kind() == num.Truth {
		r.notes.add(0, fault.Notef("%s is true or false, so a hit deals 1 or 0.", r.label))
	}
	return d, nil
}

func (j *job) killReport(t *tally, life, rate num.Rat) *report.Report {
	r := &report.Report{Data: &report.Kill{Answers: t.data}}
	target := report.Number(num.Exactly(life))
	r.Add(report.Heading("Hits to take " + digits.Cell(target) + " life"))
	summary := t.summary("mean hits", []string{"seconds", "overkill"}, func(a report.Answer) []report.Cell {
		return []report.Cell{optional(report.Number, a.Seconds), report.Rough(*a.Overkill)}
	})
	summary.Main = j.Summary
	r.Add(summary, t.milestones("dead by hit", rate))
	r.Add(j.countChart(t, "hits", "Hits to take "+digits.Cell(target)+" life"))
	r.Add(captions(t.answers)...)
	return r
}
