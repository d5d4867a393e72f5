package engine

import (
	"slices"

	"github.com/luck/luck/internal/analysis/drop"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/render/digits"
	"github.com/luck/luck/internal/report"
)

func (j *job) dropReport(h dropGoal, t *countSet, drops []*drop.Drop) *report.Report {
	r := &report.Report{Data: &report.Drop{Answers: t.data}, Verdict: h.verdict(t.data)}
	title := "Tries needed"
	if h.since > 0 {
		title = "More tries needed"
	}
	if h.copies > 1 {
		title += " for " + digits.Cell(report.Count(h.copies)) + " copies"
	}
	if h.since > 0 {
		title += ", after " + counted(h.since, "failure", "failures")
	}
	for i := range t.data {
		if len(t.data) > 1 {
			r.Add(report.Heading(t.data[i].Label))
		}
		r.Add(h.words(t.data[i], drops != nil && drops[i].Flat())...)
	}
	columns := []string{"within", "dry"}
	if h.got >= 0 {
		columns = append(columns, "expected", "so few", "so many")
	}
	r.Add(j.countSummary(t, "mean tries", columns, func(a report.Answer) []report.Cell {
		return []report.Cell{
			optional(report.Chance, a.Within), optional(report.Chance, a.Dry),
			optional(report.Rough, a.Expected), optional(report.Chance, a.SoFew), optional(report.Chance, a.SoMany),
		}[:len(columns)]
	}))
	r.Add(j.countCharts(t, "tries", title)...)
	r.Add(j.captions(t.answers)...)
	return r
}

func counted(n int64, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return digits.Cell(report.Count(n)) + " " + many
}

// words tells one answer in sentences.
func (h dropGoal) words(a report.Answer, flat bool) (lines []report.Block) {
	more, goal := "", h.goal()
	if h.since > 0 {
		more = "more "
		lines = append(lines, report.Sentence("The chance of {} is {}: {}.",
			report.Text(counted(h.since, "failure", "failures in a row")), report.Chance(*a.Streak).Highlight(), report.Text(howRare(*a.Streak, "unlucky"))))
		if flat {
			lines = append(lines, report.Sentence("The rate never changes, so that streak brings the drop no closer."))
		}
	}
	if h.got >= 0 {
		chance, side, judgement := h.luck(a)
		lines = append(lines, report.Sentence("In {} the mean number of drops is {}, and the chance of {} is {}: {}.",
			report.Text(counted(h.tries, more+"try", more+"tries")), report.Rough(*a.Expected), report.Text(side), report.Chance(chance).Highlight(), report.Text(judgement)))
	} else if h.tries >= 0 {
		lines = append(lines, report.Sentence("Within {} you get {} with chance {}, and fall short with chance {}.",
			report.Text(counted(h.tries, more+"try", more+"tries")), report.Text(goal), report.Chance(*a.Within).Highlight(), report.Chance(*a.Dry)))
	}
	if a.Quantiles == nil {
		return lines
	}
	unit := "tries"
	if quantile(a, "50").Float() == 1 {
		unit = "try"
	}
	lines = append(lines, report.Sentence("To get {} takes {} "+more+unit+" for a 50% chance, {} for 90% and {} for 99%.",
		report.Text(goal), countCell(quantile(a, "50")), countCell(quantile(a, "90")), countCell(quantile(a, "99"))))
	if most := num.Figure(a.Max); most.IsExact() {
		lines = append(lines, report.Sentence("It never takes more than {}.", countCell(most)))
	}
	return lines
}

// roundTries returns the table, for CSV, of the chance of being done by each of a few hundred round numbers of tries.
func (h dropGoal) roundTries(t *countSet, drops []*drop.Drop) (*report.Table, error) {
	mostRows := min(max(4e5/float64(h.copies), 20), 400) // for each answer; a row's work grows with the copies
	var rows [][]report.Cell
	for i, a := range t.data {
		if a.Quantiles == nil || drops == nil {
			return nil, fault.Inputf("%s cannot go with %s or %s", option("round-tries"), option("mean"), option("simulate"))
		}
		reach := min(1.5*quantile(a, "99").Float(), mostTries) // at a flat rate, 99.9% need no more
		if most := num.Figure(a.Max); !most.Missing() {
			reach = min(reach, most.Float())
		}
		step := int64(1)
		for k := 0; float64(step)*mostRows < reach; k++ {
			step = step * [...]int64{4, 5, 4}[k%3] / 2 // 1, 2, 5, 10
		}
		for n := step; float64(n-step) < reach; n += step {
			done, dry, err := drops[i].After(n)
			if err != nil {
				return nil, err
			}
			rows = append(rows, []report.Cell{report.Text(a.Label), report.Count(n), report.Chance(done), report.Chance(dry)})
		}
	}
	return &report.Table{Columns: []string{"label", "tries", "done by then", "still waiting"}, Rows: slices.Values(rows), Main: true, Hidden: true}, nil
}
