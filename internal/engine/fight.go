package engine

import (
	"context"
	"slices"
	"strings"

	"github.com/luck/luck/internal/analysis/priority"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/fight"
	"github.com/luck/luck/internal/parallel"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/rules"
	"github.com/luck/luck/internal/subject"
)

type fightOptions struct {
	subject.FightOptions
	Program bool `json:"program" help:"print the fight as a program in the language, and solve nothing"`
}

// A fought is one subject's fight, worked out.
type fought struct {
	label string
	subject.Bout
	*fight.Figures
	list *priority.Result // under best play
}

// headline returns the one number of a fight.
func (f *fought) headline() subject.Mean {
	last := f.Answers[len(f.Answers)-1].Estimate
	if f.Life.Sign() > 0 {
		return subject.Mean{Figure: f.Seconds, Estimate: last}
	}
	return subject.Mean{Figure: f.DPS, Estimate: last}
}

func (f *fought) unit() string {
	if f.Life.Sign() > 0 {
		return "seconds"
	}
	return "damage a second"
}

func wholeFight(ctx context.Context, j *job, o fightOptions) (*report.Report, error) {
	labels := j.Labels()
	for _, s := range j.Subjects {
		if !s.IsFight() {
			return nil, fault.Inputf("%s is no fight: that is a build with a line \"rotation: […]\"%s", s.Title(), fault.Typed(`. "luck fight --help" shows one`))
		}
	}
	if o.Program {
		return j.fightPrograms(ctx, labels)
	}
	fights := make([]*fought, len(j.Subjects))
	err := parallel.Each(ctx, len(fights), nil, func(ctx context.Context, i int) (err error) {
		fights[i], err = j.fight(ctx, j.Subjects[i].Reporting(j.Part(i, len(fights))), labels[i])
		return j.Subjects[i].Blame(err)
	})
	if err != nil {
		return nil, err
	}
	return j.fightReport(fights), nil
}

func (j *job) fight(ctx context.Context, s *subject.Subject, label string) (*fought, error) {
	bout, err := s.Sketching().Bout(ctx, fight.Full)
	if err != nil {
		return nil, err
	}
	f := &fought{label: label, Bout: bout, Figures: bout.Figures()}
	if !bout.Best {
		return f, nil
	}
	if f.list, err = priority.Find(ctx, s, bout, f.headline().Figure); err != nil {
		return nil, err
	}
	if f.Adviser = nil; !f.list.Guided && bout.States > 1000 {
		f.Result.Notes = append(f.Result.Notes, fault.Notef("Best play has too many decisions to learn a list from, so only reorderings and cuts of the rotation were tried."))
	}
	if bout.Length.Sign() > 0 && !j.Summary { // best play itself has no one chain to follow
		q := bout.Question
		q.Best = false
		listed, err := s.Rebuilt(s.Build.Playing(f.list.Lines)).Posing(q).Sketching().Roughly().Bout(ctx, fight.Headline)
		if err != nil {
			return nil, err
		}
		for i := 0; listed.Step.Equal(f.Step) && i < len(listed.Course); i++ { // its answer is by the second
			f.Course = append(f.Course, listed.Course[i]*f.Length.Float())
		}
	}
	return f, nil
}

// noteFights says what the one number of a fight is, for a command that has no word of its own for it.
func (j *job) noteFights(command string) {
	for _, s := range j.Subjects {
		if s.IsFight() && s.Fight.Best && s.Build.FightSense().Better == rules.Lower {
			j.Note(s.Notef("Best play looks for the most damage, and here that is damage which you take."))
		}
		switch {
		case !s.IsFight() || command == "fight" || command == "roll":
		case s.Fight.Life.Sign() > 0 && s.Senses()[0].Better == rules.Higher:
			j.Notef("A fight's figure is the mean seconds that you last, so higher is better.")
		case s.Fight.Life.Sign() > 0:
			j.Notef("A fight's figure is the mean seconds that it takes, so lower is better.")
		case command == "odds":
			j.Notef("A fight's figure is its damage a second; %s gives its shares, uptimes and best play.", fault.Command("fight"))
		default:
			j.Notef("A fight's figure is its damage a second.")
		}
	}
}

func (j *job) fightPrograms(ctx context.Context, labels []string) (*report.Report, error) {
	if len(j.Subjects) > 1 {
		return nil, fault.Inputf("%s prints one fight, not %d", option("program"), len(j.Subjects))
	}
	text, err := j.Subjects[0].Text(ctx)
	if err != nil {
		return nil, err
	}
	for _, note := range slices.Backward(j.List()) { // so that the output runs as it is
		text = "# " + strings.Join(strings.Fields(note.String()), " ") + "\n" + text
	}
	j.Withdraw(func(fault.Note) bool { return true })
	r := &report.Report{Data: &report.Fights{Fights: []report.Fight{{Subject: labels[0], Program: text}}}}
	r.Verdict = say("This is the fight of {} as a program.", labels[0])
	r.Add(report.Verbatim(text))
	return r, nil
}
