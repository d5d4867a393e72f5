package engine

import (
	"context"
	"slices"
	"strings"

	"github.com/luck/luck/internal/analysis/compare"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/rules"
	"github.com/luck/luck/internal/subject"
	"github.com/luck/luck/internal/syntax"
	"github.com/luck/luck/internal/words"
)

// nearCap is within how many steps a cap is worth naming.
const nearCap = 10

// A step is a rise in one stat or parameter.
type step struct {
	subject.Change
	text string // the amount, as it would be typed
}

type weightsOptions struct {
	Step []string `json:"step" completes:"stat=" help:"raise a stat or parameter: <NAME=AMOUNT>"`
	subject.FightOptions
}

func weights(ctx context.Context, j *job, o weightsOptions) (*report.Report, error) {
	steps, err := j.steps(o.Step)
	if err != nil {
		return nil, err
	}
	// Each subject is evaluated as it is, and then after each step.
	var trials []*subject.Subject
	for _, s := range j.Subjects {
		trials = append(trials, s)
		for _, st := range steps {
			raised, err := s.Raise(st.Change)
			if err != nil {
				return nil, s.Blame(err)
			}
			trials = append(trials, raised)
		}
	}
	means, err := j.Means(ctx, len(trials), j.Progress, func(i int) (*subject.Subject, string, error) {
		if k := i % (1 + len(steps)); k > 0 {
			return trials[i], steps[k-1].Name + "+=" + steps[k-1].text, nil
		}
		return trials[i], "", nil
	})
	if err != nil {
		return nil, err
	}
	return j.weightsReport(ctx, steps, means), nil
}

// steps returns those of --step or, with none, those that the games suggest for
// the stats that the subjects read.
func (j *job) steps(given []string) ([]step, error) {
	var steps []step
	for _, text := range subject.SplitAll(given) {
		c, err := j.ParseChange(text)
		if err != nil {
			return nil, fault.Errorf("in %s: %w", option("step"), err)
		}
		_, _, amount, _ := syntax.CutBinding(text)
		if c.Op == syntax.SubAssign {
			amount = "-" + amount
		} else {
			c.Op = syntax.AddAssign
		}
		if err := subject.CheckNames(j.Subjects, c.Name); err != nil {
			return nil, err
		}
		for _, s := range j.Subjects {
			if s.Stat(c.Name) != nil {
				_ = j.VetShift(s, c) // an error comes again with the step itself
			}
		}
		steps = append(steps, step{c, amount})
	}
	for _, s := range j.Subjects {
		if len(given) > 0 || s.Build == nil {
			continue
		}
		for _, stat := range s.Build.Reads(s.Reached) {
			if stat.Step.Sign() != 0 && !slices.ContainsFunc(steps, func(st step) bool { return st.Name == stat.Name }) {
				steps = append(steps, step{s.Shift(stat.Name, stat.Step), stat.Format(stat.Step)})
			}
		}
	}
	switch {
	case len(steps) == 0:
		return nil, fault.Inputf("weights needs to know what to raise, and by how much, such as %s %s",
			option("step").Set("bonus=1"), option("step").Set("chc=1%"))
	case len(steps) > subject.MaxArguments:
		return nil, fault.Limitf("%d steps are past the limit of %d", len(steps), subject.MaxArguments)
	}
	return steps, nil
}

// weightsReport lays out means, which has for each subject its own mean and then
// one for each step.
func (j *job) weightsReport(ctx context.Context, steps []step, means []subject.Mean) *report.Report {
	data := &report.Weights{}
	r := &report.Report{Data: data}
	var rows [][]report.Cell
	var bases []report.Block
	bars := &report.Bars{Title: "gain from one step", Axis: report.Axis{Label: "gain in the mean", Percent: true}}
	lower := false
	for i, label := range j.Labels() {
		s, base, raised := j.Subjects[i], means[i*(1+len(steps))], means[i*(1+len(steps))+1:]
		bases = append(bases, report.Sentence("{} has a mean of {}.", report.Text(label), report.Number(base.Figure)))
		if compare.Gain(base.Figure, base.Figure).Missing() {
			j.Note(j.noChange(label))
		}
		if len(j.Subjects) == 1 {
			label = ""
		}
		var idle []string
		for k, st := range steps {
			change := gain(base, raised[k])
			data.Weights = append(data.Weights, report.Weight{Subject: label, Stat: st.Name, Step: st.text, Gain: change})
			if limit := j.capText(ctx, s, st); limit != "" {
				j.Note(s.Notef("%s is %s.", st.Name, limit))
			} else if sign, sure := raised[k].Cmp(base.Figure); sign == 0 && sure && s.Stat(st.Name) != nil && slices.Contains(s.Build.Reads(s.Reached), s.Stat(st.Name)) {
				idle = append(idle, st.Name)
			}
			rows = append(rows, []report.Cell{
				report.Text(label), report.Text(st.Name), report.Text(st.text),
				report.Number(raised[k].Figure), report.Change(change),
			})
			name := fault.Typed("%s+=%s", st.Name, st.text).Or("%s by %s", st.Name, st.text).Word(j.wording)
			bars.Bars = append(bars.Bars, report.Bar{Label: strings.TrimSpace(label + " " + name), Value: report.Change(change)})
		}
		if idle != nil {
			j.Note(s.Notef("A step in %s is worth nothing with these stats and effects, though it may count with others.", words.List(idle, "or")))
		}
		if s.Senses()[0].Better == rules.Lower {
			lower = true
			j.Note(s.Notef("Lower is better here, so a step is worth most where the mean falls most."))
		}
	}
	t := &report.Table{Columns: []string{"subject", "stat", "step", "new mean", "gain"}, Rows: slices.Values(rows), Main: true}
	if lower { // a rise is no gain, but CSV keeps its columns
		bases = append(bases, &report.Table{Columns: append(t.Columns[:4:4], "change"), Rows: t.Rows})
		t.Hidden, bars.Title, bars.Axis.Label = true, "change from one step", "change in the mean"
	}
	r.Verdict = forEach(j.Labels(), func(i int) report.Line {
		own := means[i*(1+len(steps)):][:1+len(steps)]
		return worthiest(j.Subjects[i], steps, own[0], own[1:])
	})
	r.Add(append(bases, t, bars)...)
	return r
}

// capText names the cap on a step's stat, if one is near.
func (j *job) capText(ctx context.Context, s *subject.Subject, st step) string {
	stat := s.Stat(st.Name)
	if stat == nil {
		return ""
	}
	amount, _, _ := j.Constant(ctx, st.Value) // a step that is no constant counts as 0
	for _, c := range s.Build.Caps(s.Reached) {
		switch {
		case c.Stat != stat:
		case c.Room.Sign() <= 0:
			return "at its cap of " + stat.Format(c.At)
		case c.Room.Cmp(amount.Mul(num.Int(nearCap))) <= 0:
			return stat.Format(c.Room) + " below its cap of " + stat.Format(c.At)
		}
	}
	return ""
}
