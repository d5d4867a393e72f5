package engine

import (
	"slices"
	"strconv"

	"github.com/luck/luck/internal/analysis/compare"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/report"
)

const chartedChoices = 5

func bestReport(labels []string, lists []*shortlist) *report.Report {
	var data []report.Best
	var charts, verdicts []report.Block
	var rows [][]report.Cell
	r := &report.Report{Verdict: forEach(labels, func(i int) report.Line { return lists[i].advice() })}
	for i, list := range lists {
		data = append(data, list.data(labels[i]))
		subject, verdict := "", list.verdict()
		if len(lists) > 1 {
			subject, verdict = labels[i], slices.Insert(verdict, 0, report.Text(labels[i]+": "))
		}
		r.Add(list.headline(labels[i]))
		rows = append(rows, list.rows(subject)...)
		charts = append(charts, list.chart(labels[i]))
		verdicts = append(verdicts, verdict)
	}
	columns := []string{"subject", "rank", "effects"}
	if lists[0].spends {
		columns = append(columns[:2], lists[0].names...)
	}
	r.Add(&report.Table{Columns: append(columns, lists[0].measure(), "change"), Rows: slices.Values(rows), Main: true})
	r.Add(append(verdicts, charts...)...)
	data[0].Others = append(data[0].Others, data[1:]...)
	r.Data = &data[0]
	return r
}

// unproved ends the title of a chart, which may be seen on its own.
func unproved(proved bool) string {
	if proved {
		return ""
	}
	return " (not proved best)"
}

func (l *shortlist) data(label string) report.Best {
	data := report.Best{Subject: label, Proved: l.Proved, Lowest: l.lowest, Base: l.base, Choices: l.Choices, Tried: l.Tried}
	for _, c := range l.Best {
		choice := report.Choice{Mean: c.Mean}
		for i, units := range c.Choice {
			if l.spends {
				choice.Spent = append(choice.Spent, report.Field[int]{Name: l.names[i], Value: units})
			} else {
				choice.Effects = append(choice.Effects, slices.Repeat(l.names[i:i+1], units)...)
			}
		}
		data.Ranking = append(data.Ranking, choice)
	}
	return data
}

func (l *shortlist) measure() string { return meanAxis(l.chance).Label }

func (l *shortlist) cell(mean num.Figure) report.Cell { return meanCell(mean, l.chance) }

func (l *shortlist) headline(label string) report.Line {
	way := "highest"
	if l.lowest {
		way = "lowest"
	}
	if !l.Complete {
		way += ", of the choices tried,"
	}
	line := report.Sentence("{} is "+way+" with {}: a "+l.measure()+" of {}",
		report.Text(label), report.Text(l.describe(l.Best[0].Choice)), l.cell(l.Best[0].Mean))
	if !l.base.Missing() {
		line = append(line, report.Sentence(", from {}", l.cell(l.base))...)
	}
	return append(line, report.Text("."))
}

// tied reports whether the k-th choice is exactly as good as the one before it.
func (l *shortlist) tied(k int) bool {
	if k == 0 || k >= len(l.Best) {
		return false
	}
	sign, sure := l.Best[k-1].Mean.Cmp(l.Best[k].Mean)
	return sign == 0 && sure
}

func (l *shortlist) rows(subject string) (rows [][]report.Cell) {
	rank := 0
	for k, c := range l.Best {
		if !l.tied(k) {
			rank = k + 1
		}
		row := []report.Cell{report.Text(subject), report.Count(rank)}
		if l.spends {
			for _, points := range c.Choice {
				row = append(row, report.Count(points))
			}
		} else {
			row = append(row, report.Text(l.describe(c.Choice)))
		}
		var change report.Cell
		if gain := compare.Gain(l.base, c.Mean); !gain.Missing() {
			change = report.Change(gain)
		}
		rows = append(rows, append(row, l.cell(c.Mean), change))
	}
	return rows
}

func (l *shortlist) verdict() report.Line {
	tried := report.Count(l.Tried)
	switch {
	case !l.Complete:
		all := report.Text(strconv.FormatFloat(l.Choices, 'g', 3, 64))
		if l.Choices < 1e15 {
			all = report.Count(int64(l.Choices))
		}
		return report.Sentence("Not proved best: a search tried {} of the {} choices.", tried, all)
	case l.simulated && l.clear:
		return report.Sentence("All {} choices were simulated, and the interval of the first was clear of the others.", tried)
	case l.simulated:
		return report.Sentence("All {} choices were simulated, but the runs cannot tell the first from another, so either may be best.", tried)
	case !l.Proved:
		return report.Sentence("All {} choices were tried, but another lies within the error bound of the first, so either may be best.", tried)
	case l.Tried == 1:
		return report.Sentence("There is no other choice.")
	case l.tied(1):
		return report.Sentence("Proved best, in a tie: all {} choices were tried.", tried)
	}
	return report.Sentence("Proved best: all {} choices were tried.", tried)
}

func (l *shortlist) chart(label string) *report.Bars {
	bars := &report.Bars{Title: "the best choices for " + label + unproved(l.Proved), Axis: meanAxis(l.chance)}
	for _, c := range l.Best[:min(len(l.Best), chartedChoices)] {
		bars.Bars = append(bars.Bars, report.Bar{Label: l.describe(c.Choice), Value: l.cell(c.Mean)})
	}
	if !l.base.Missing() {
		bars.Bars = append(bars.Bars, report.Bar{Label: "none", Value: l.cell(l.base)})
	}
	return bars
}
