package engine

import (
	"context"
	"slices"

	"github.com/luck/luck/internal/eval"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/report"
)

func odds(ctx context.Context, j *job, _ struct{}) (*report.Report, error) {
	answers, err := j.evaluate(ctx)
	if err != nil {
		return nil, err
	}
	data := j.describe(ctx, answers)
	r := &report.Report{Data: &report.Odds{Answers: data}}
	oneChance := len(answers) == 1 && answers[0].Dist.Kind() == num.Truth
	if oneChance {
		r.Add(report.Sentence("{}: {}", report.Text(data[0].Label), report.Chance(data[0].Mean)))
	}
	chart := j.distribution(answers)
	r.Add(j.summary(answers, data, oneChance))
	rules, remarks, err := bestPlay(ctx, answers, data)
	if err != nil {
		return nil, err
	}
	chart.Remarks = remarks
	r.Add(append(rules, chart)...)
	r.Add(captions(answers)...)
	return r, nil
}

// summary returns the table of means and spreads, with a row for each answer
// that has them.
func (j *job) summary(answers []eval.Answer, data []report.Answer, hidden bool) *report.Table {
	t := &report.Table{Columns: []string{"", "chance", "fraction", "sd", "10%", "median", "90%", "change", "beats"}}
	var rows [][]report.Cell
	for i, a := range data {
		kind := answers[i].Dist.Kind()
		if kind == num.Label {
			continue
		}
		row := make([]report.Cell, len(t.Columns))
		row[0], row[1], row[2] = report.Text(a.Label), report.Chance(a.Mean), report.Fraction(a.Mean)
		if kind == num.Number {
			t.Columns[1], row[1], row[3] = "mean", report.Number(a.Mean), report.Rough(a.SD)
			for k, percent := range [...]string{"10", "50", "90"} {
				row[4+k] = report.Rough(quantile(a, percent))
			}
		}
		if i > 0 {
			row[7] = report.Change(*a.Change)
		}
		if i > 0 && kind == num.Number {
			row[8] = report.Chance(*a.Beats)
		}
		rows = append(rows, row)
	}
	t.Rows, t.Main, t.Hidden = slices.Values(rows), j.Summary && len(rows) > 0, hidden || len(rows) == 0
	return t
}
