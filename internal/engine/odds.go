package engine

import (
	"context"
	"slices"

	"github.com/luck/luck/internal/eval"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/subject"
)

type oddsOptions struct {
	Policy bool `json:"policy" help:"give every line of the rule of best play, as the main table"`
	subject.FightOptions
}

func odds(ctx context.Context, j *job, o oddsOptions) (*report.Report, error) {
	if o.Policy && j.onlyMoments {
		return nil, fault.Inputf("%s leaves out the rule of best play; leave out it or %s", option("mean"), option("policy"))
	}
	answers, err := j.evaluate(ctx, j.need(eval.WholeIfAble))
	if err != nil {
		return nil, err
	}
	data := j.describe(ctx, answers)
	r := &report.Report{Data: &report.Odds{Answers: data}, Verdict: j.oddsVerdict(answers)}
	r.Add(j.headline(answers, data, true)...)
	var charts []report.Block
	for _, group := range j.rivalry().groups {
		rivals := members(answers, group)
		chart := j.distribution(rivals)
		chart.Unlisted, chart.OneOfSeveral = allConstant(rivals), len(group) < len(answers)
		charts = append(charts, chart)
	}
	if !j.onlyMoments {
		rules, remarks, err := j.bestPlay(ctx, answers, data, o.Policy)
		switch {
		case err != nil:
			return nil, err
		case o.Policy && rules == nil:
			return nil, fault.Inputf("%s gives the rule of best play, and no choose is reached here", option("policy"))
		}
		charts[0].(*report.Distribution).Remarks = remarks
		r.Add(rules...)
	}
	r.Add(charts...)
	r.Add(j.captions(answers)...)
	return r, nil
}

func allConstant(answers []subject.Answer) bool {
	return !slices.ContainsFunc(answers, func(a subject.Answer) bool { return !a.Constant() })
}

// headline gives the answers' main figures: constants as a line each, and so a lone
// chance if that is asked for, and anything else as a table.
func (j *job) headline(answers []subject.Answer, data []report.Answer, chanceAsLine bool) (blocks []report.Block) {
	t := j.summary(answers, data)
	if allConstant(answers) || chanceAsLine && len(answers) == 1 && answers[0].Kind() == num.Truth {
		t.Hidden = true
		for i, a := range data {
			blocks = append(blocks, report.Sentence("{}: {}", report.Text(a.Label), meanCell(a.Mean, answers[i].Kind() == num.Truth)))
		}
	}
	// Subjects that are set side by side are there to be compared.
	if allConstant(answers) && len(j.Subjects) > 1 {
		blocks = []report.Block{constantsTable(answers, data)}
		t.Main = t.Main || j.distribution(answers).Series == nil
	}
	return append(blocks, t)
}

func constantsTable(answers []subject.Answer, data []report.Answer) *report.Table {
	var rows [][]report.Cell
	for i, a := range data {
		rows = append(rows, []report.Cell{
			report.Text(a.Label), meanCell(a.Mean, answers[i].Kind() == num.Truth), report.Fraction(a.Mean), optional(report.Change, a.Change),
		})
	}
	return addAgainst(&report.Table{Columns: []string{"", "value", "fraction", "change"}, Rows: slices.Values(rows)}, data)
}

// summary returns the table of means and spreads, with a row for each answer
// that has them.
func (j *job) summary(answers []subject.Answer, data []report.Answer) *report.Table {
	t := &report.Table{Columns: []string{"", "chance", "fraction", "sd", "10%", "median", "90%", "change", "beats"}}
	var rows [][]report.Cell
	for i, a := range data {
		kind := answers[i].Kind()
		if kind.Nominal() {
			continue
		}
		row := make([]report.Cell, len(t.Columns))
		row[0], row[1], row[2] = report.Text(a.Label), report.Chance(a.Mean), report.Fraction(a.Mean)
		row[7] = optional(report.Change, a.Change)
		if kind == num.Number {
			t.Columns[1], row[1], row[3] = "mean", report.Number(a.Mean), report.Rough(a.SD)
			for k, percent := range [...]string{"10", "50", "90"} {
				row[4+k] = report.Rough(quantile(a, percent))
			}
			row[8] = optional(report.Chance, a.Beats)
		}
		rows = append(rows, row)
	}
	t.Rows, t.Main, t.Hidden = slices.Values(rows), j.summaryIsMain(answers) && len(rows) > 0, len(rows) == 0
	return addAgainst(t, data)
}
