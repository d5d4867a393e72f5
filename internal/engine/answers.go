package engine

import (
	"context"
	"slices"
	"strconv"

	"github.com/luck/luck/internal/analysis/compare"
	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/eval"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/report"
)

// evaluate returns the answers of all the subjects, in order and labelled.
func (j *job) evaluate(ctx context.Context) ([]eval.Answer, error) {
	var answers []eval.Answer
	for i, s := range j.Subjects {
		result, err := s.Reporting(j.Part(i, len(j.Subjects))).Evaluate(ctx)
		if err != nil {
			return nil, err
		}
		j.Note(result.Notes...)
		for _, a := range result.Answers {
			if err := budget.From(ctx).Keep(a.Dist.Bytes()); err != nil {
				return nil, err
			}
		}
		answers = append(answers, result.Answers...)
	}
	for i, label := range j.Labels() {
		answers[i].Label = label
	}
	return answers, nil
}

// describe returns the figures of each answer, and compares each with the first.
func (j *job) describe(ctx context.Context, answers []eval.Answer) []report.Answer {
	data := j.figures(answers)
	for i := 1; i < len(data); i++ {
		a := &data[i]
		a.Change, a.Beats = new(compare.Gain(data[0].Mean, a.Mean)), new(dist.Beats(ctx, answers[i].Dist, answers[0].Dist))
		haveMeans := !a.Mean.Missing() && !data[0].Mean.Missing()
		if haveMeans && a.Change.Missing() {
			j.Note(noChange(data[0].Label))
		}
		if haveMeans && a.Beats.Missing() {
			j.Notef("The chance that %s beats %s is not given: it is past the limit of work or memory.", a.Label, data[0].Label)
		}
	}
	return data
}

// figures returns what each answer's own distribution tells.
func (j *job) figures(answers []eval.Answer) []report.Answer {
	data := make([]report.Answer, len(answers))
	for i, answer := range answers {
		d := answer.Dist
		a := &data[i]
		*a = report.Answer{
			Label: answer.Label, Reading: answer.Reading,
			Mean: d.Mean(), SD: d.SD(), Min: report.Plain(d.Min()), Max: report.Plain(d.Max()),
			Tier: d.Tier().String(), Cut: d.Cut(), Grid: d.Grid(),
		}
		for _, percent := range [...]int64{1, 5, 10, 25, 50, 75, 90, 95, 99} {
			a.Quantiles = append(a.Quantiles, report.Field[report.Plain]{
				Name: strconv.FormatInt(percent, 10), Value: report.Plain(d.Quantile(num.Frac(percent, 100))),
			})
		}
		if !j.Summary {
			a.Outcomes = d.Outcomes()
		}
		if d.Kind() == num.Label {
			j.Notef("%s gives labels, so it has no mean, spread or order.", a.Label)
		}
	}
	return data
}

func noChange(label string) fault.Note {
	return fault.Notef("A relative change is not given, because the mean of %s is not above 0.", label)
}

// quantile returns one of the quantiles that figures gives.
func quantile(a report.Answer, percent string) num.Figure {
	i := slices.IndexFunc(a.Quantiles, func(f report.Field[report.Plain]) bool { return f.Name == percent })
	return num.Figure(a.Quantiles[i].Value)
}

// distribution returns the chart, and the list, of the answers' outcomes.
func (j *job) distribution(answers []eval.Answer) *report.Distribution {
	chart := &report.Distribution{View: j.view, Summary: j.Summary}
	for _, a := range answers {
		d := a.Dist
		series := report.Series{Label: a.Label, Kind: d.Kind(), Len: d.Len(), Longest: d.Longest(), Rows: d.Rows(), Mean: d.Mean()}
		if d.Kind() == num.Number {
			series.Points = d.Floats
		}
		chart.Series = append(chart.Series, series)
	}
	return chart
}
