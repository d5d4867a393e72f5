package engine

import (
	"slices"
	"strconv"

	"github.com/luck/luck/internal/analysis/schedule"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/report"
)

func planReport(labels []string, plans []*buffPlan) *report.Report {
	var data []report.Plan
	var all [][]report.Cell
	r := &report.Report{Verdict: forEach(labels, func(i int) report.Line { return plans[i].advice() })}
	for i, p := range plans {
		data = append(data, p.data(labels[i]))
		if len(plans) > 1 {
			r.Add(report.Heading(labels[i]))
		}
		r.Add(p.headline(labels[i]), p.verdict())
		var rows [][]report.Cell
		for _, use := range data[i].Schedule {
			row := []report.Cell{report.Text(labels[i]), report.Text(use.Effect), report.Number(num.Figure(use.Start)), report.Number(num.Figure(use.End))}
			rows, all = append(rows, row[1:]), append(all, row)
		}
		if len(rows) > 0 {
			r.Add(&report.Table{Columns: []string{"use", "from", "to"}, Rows: slices.Values(rows), Detail: true})
		}
		r.Add(p.timeline(labels[i]), p.comparison())
	}
	r.Add(&report.Table{Columns: []string{"subject", "effect", "start", "end"}, Rows: slices.Values(all), Main: true, Hidden: true})
	data[0].Others = append(data[0].Others, data[1:]...)
	r.Data = &data[0]
	return r
}

func (p *buffPlan) data(label string) report.Plan {
	data := report.Plan{
		Subject: label, Gain: p.signed(p.Best.Gain), Proved: p.Proved, Bound: p.signed(p.Ceiling), Base: p.base, Lowest: p.lowest,
		AllAtOnce: p.signed(p.Together.Gain), OneAfterAnother: p.signed(p.InTurn.Gain),
	}
	for _, use := range p.Best.Uses {
		data.Schedule = append(data.Schedule, report.Use{Effect: p.buffs[use.Buff].name, Start: plain(use.Start), End: plain(use.End)})
	}
	for i, b := range p.buffs {
		buff := report.Buff{Effect: b.name, Duration: plain(b.Duration), Alone: p.signed(p.Alone[i].Gain)}
		if b.Cooldown.Sign() > 0 {
			buff.Cooldown = plain(b.Cooldown)
		}
		data.Buffs = append(data.Buffs, buff)
	}
	return data
}

func (p *buffPlan) headline(label string) report.Line {
	effect := "This schedule adds {}."
	if p.lowest {
		effect = "This schedule takes off {}."
	}
	return report.Sentence("{} totals {} in {} seconds, at a rate of {}. "+effect,
		report.Text(label), report.Number(p.base), report.Number(num.Exactly(p.seconds)), report.Text(p.rate.Decimal()), report.Number(p.Best.Gain))
}

func (p *buffPlan) verdict() report.Line {
	switch {
	case p.simulated:
		return report.Sentence("Not proved best, because the means are estimates.")
	case p.Proved && p.Best.Gain.IsExact():
		return report.Sentence("Proved best: no schedule does better.")
	case p.Proved:
		return report.Sentence("Proved best, to within the error bound of the gain.")
	case p.Ceiling.Missing():
		return report.Sentence("Not proved best, because the means have no error bound.")
	}
	return report.Sentence("Not proved best, but no schedule passes {}.", report.Number(p.Ceiling))
}

func (p *buffPlan) timeline(label string) *report.Timeline {
	chart := &report.Timeline{Title: "when to use each buff, for " + label + unproved(p.Proved), Seconds: p.seconds.Float()}
	for _, use := range p.Best.Uses {
		chart.Spans = append(chart.Spans, report.Span{Label: p.label(use.Buff), Start: use.Start.Float(), End: use.End.Float()})
	}
	return chart
}

// label names a buff, and numbers it if another has the same name.
func (p *buffPlan) label(buff int) string {
	var names []string
	for _, b := range p.buffs {
		names = append(names, b.name)
	}
	if occurrences(names[buff], names) == 1 {
		return names[buff]
	}
	return names[buff] + " #" + strconv.Itoa(occurrences(names[buff], names[:buff+1]))
}

// comparison sets the schedule's gain beside those of the obvious ones.
func (p *buffPlan) comparison() *report.Table {
	var rows [][]report.Cell
	add := func(name string, s schedule.Timeline) {
		gain := p.signed(s.Gain)
		row := []report.Cell{report.Text(name), report.Number(gain), {}}
		if sign, sure := p.base.Sign(); sign > 0 && sure {
			row[2] = report.Change(gain.Div(p.base))
		}
		rows = append(rows, row)
	}
	add("this schedule", p.Best)
	add("all at once", p.Together)
	add("one after another", p.InTurn)
	for i, s := range p.Alone {
		if len(p.Alone) > 1 {
			add(p.label(i)+" alone", s)
		}
	}
	return &report.Table{Columns: []string{"", "gain", "change"}, Rows: slices.Values(rows)}
}

func plain(x num.Rat) report.Plain { return report.Plain(num.Exactly(x)) }
