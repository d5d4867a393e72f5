package engine

import (
	"cmp"
	"slices"

	"github.com/luck/luck/internal/analysis/compare"
	"github.com/luck/luck/internal/analysis/priority"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/fight"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/syntax"
)

func (j *job) fightReport(fights []*fought) *report.Report {
	data := &report.Fights{}
	r := &report.Report{Data: data, Verdict: j.fightVerdict(fights)}
	for i, f := range fights {
		j.Note(j.Subjects[i].Own(f.notes(j.Summary)...)...)
		data.Fights = append(data.Fights, f.data(fights[0]))
	}
	r.Add(fightSummary(fights, data.Fights))
	if parts := fightParts(fights); j.Summary {
		r.Add(parts[0])
	} else {
		r.Add(append(parts, fightCharts(fights)...)...)
	}
	for _, f := range fights {
		r.Add(f.playBlocks(len(fights) > 1)...)
	}
	if !j.simulated() {
		r.Add(fightCaption(fights))
	}
	return r
}

// notes returns those of the evaluation, and those that the figures call for.
func (f *fought) notes(summary bool) []fault.Note {
	notes := slices.DeleteFunc(slices.Clone(f.Result.Notes), func(n fault.Note) bool { return n.Kind == fault.Unvaried })
	if len(notes) < len(f.Result.Notes) {
		notes = append(notes, fault.Notef("A figure that was the same in every run has no interval."))
	}
	for _, s := range f.Sources {
		up := slices.ContainsFunc(f.Buffs, func(b fight.Uptime) bool { return b.Name == s.Name && b.Share.Float() > 0 })
		if sign, sure := s.Uses.Sign(); up && sign == 0 && sure && slices.Contains(f.Ticking, s.Name) {
			notes = append(notes, fault.Notef("%s is up but never ticks. Each grant starts its interval afresh, unless its stacks are separate.", s.Name))
		}
	}
	if f.Lumps && f.Course != nil && !summary {
		notes = append(notes, fault.Notef("The chart counts the ticks of separate stacks when those are granted."))
	}
	return notes
}

func (f *fought) data(first *fought) report.Fight {
	own := report.Fight{
		Subject: f.label, DPS: f.DPS, Damage: f.Damage, SD: f.SD, Seconds: f.Seconds, SecondsSD: f.Spread,
		Actions: shares(f.Actions), Sources: shares(f.Sources), Step: plain(f.Step), States: f.States,
	}
	if f.Length.Sign() > 0 {
		own.Length = plain(f.Length)
	}
	if f != first {
		own.Change = gain(first.headline(), f.headline())
	}
	for _, b := range f.Buffs {
		own.Buffs = append(own.Buffs, report.Uptime{Name: b.Name, Uptime: b.Share})
	}
	if f.list == nil {
		return own
	}
	own.Policy = &report.Priority{Text: priority.Text(f.list.Lines), Achieves: f.list.Achieves, Given: f.list.Given}
	own.Gain = f.gainOver(f.headline().Figure)
	for _, l := range f.list.Lines {
		line := report.PriorityLine{Use: l.Use}
		if l.If != nil {
			line.If = syntax.Format(l.If)
		}
		own.Policy.Rotation = append(own.Policy.Rotation, line)
	}
	return own
}

// gainOver returns how much better a figure is than that of the build's own rotation.
func (f *fought) gainOver(x num.Figure) num.Figure {
	gain := compare.Gain(f.list.Given, x)
	if f.Life.Sign() > 0 {
		return gain.Neg()
	}
	return gain
}

func shares(list []fight.Share) (out []report.Share) {
	for _, s := range list {
		out = append(out, report.Share(s))
	}
	return out
}

// fightTitle says how a fight ends and how it is played.
func fightTitle(q fight.Question) string {
	title := "In the long run"
	switch {
	case q.Life.Sign() > 0:
		title = "To take " + q.Life.Decimal() + " life"
	case q.Length.Sign() > 0:
		title = "Over " + q.Length.Decimal() + " s"
	}
	if q.Best {
		title += ", at best"
	}
	return title
}

// known leaves the cell of a missing figure blank.
func known(cell func(num.Figure) report.Cell, f num.Figure) report.Cell {
	if f.Missing() {
		return report.Cell{}
	}
	return cell(f)
}

func fightSummary(fights []*fought, data []report.Fight) *report.Table {
	t := &report.Table{Title: fightTitle(fights[0].Question), Columns: []string{"", "length", "seconds", "sd", "turns", "damage a second", "fraction", "a turn", "total", "sd", "change"}}
	mixed := slices.ContainsFunc(fights, func(f *fought) bool { return !f.Length.Equal(fights[0].Length) })
	if mixed {
		t.Title = "Each over its own length"
	}
	var rows [][]report.Cell
	for i, f := range fights {
		var length, turns, turn, fraction, total report.Cell
		dps := report.Number(f.DPS)
		if mixed {
			length = report.Text("long run")
		}
		if f.Length.Sign() > 0 {
			total = report.Number(f.Damage)
			if mixed {
				length = report.Text(f.Length.Decimal() + " s")
			}
		}
		switch {
		case f.Life.Sign() > 0: // the time after the killing blow is not counted, which would flatter a rate
			if dps = (report.Cell{}); f.Turn.Equal(f.Step) {
				turns = report.Number(f.Seconds.Div(num.Exactly(f.Turn)).Add(num.Exactly(num.Int(1))))
			}
		case f.Turn.Sign() > 0 && f.Length.Div(f.Turn).IsInt():
			turn = report.Number(f.DPS.Mul(num.Exactly(f.Turn)))
		}
		if f.Damage.Missing() {
			fraction = report.Fraction(f.DPS)
		}
		rows = append(rows, []report.Cell{
			report.Text(f.label), length, known(report.Number, f.Seconds), known(report.Rough, f.Spread),
			turns, dps, fraction, turn, total, known(report.Rough, f.SD), known(report.Change, data[i].Change),
		})
	}
	t.Rows = slices.Values(rows)
	return t
}

// share returns the part of all the damage that something deals.
func (f *fought) share(s fight.Share) num.Figure {
	if sign, sure := s.Damage.Sign(); sign == 0 && sure {
		return num.Figure{}
	}
	return fight.Ratio(s.Damage, f.total())
}

// total returns the damage: in all, or for a second of the long run.
func (f *fought) total() num.Figure {
	if f.Damage.Missing() {
		return f.DPS
	}
	return f.Damage
}

// fightParts returns a table of the actions and sources, and one of the buffs. CSV has both in one.
func fightParts(fights []*fought) []report.Block {
	hits := &report.Table{Columns: []string{"subject", "", "uses", "damage", "share"}}
	endless := func(f *fought) bool { return f.Damage.Missing() }
	switch {
	case slices.ContainsFunc(fights, func(f *fought) bool { return endless(f) != endless(fights[0]) }):
		hits.Title = "Totals, but for one second in the long run"
	case endless(fights[0]):
		hits.Columns[2], hits.Columns[3] = "uses a second", "damage a second"
	}
	buffs := &report.Table{Columns: []string{"subject", "", "uptime"}}
	var hitRows, buffRows, all [][]report.Cell
	for _, f := range fights {
		var subject report.Cell
		if len(fights) > 1 {
			subject = report.Text(f.label)
		}
		list := func(kind, name string, cells ...report.Cell) {
			all = append(all, append([]report.Cell{report.Text(f.label), report.Text(kind), report.Text(name)}, cells...))
		}
		list("fight", "", report.Cell{}, report.Number(f.total()), report.Cell{}, report.Cell{}, known(report.Number, f.Seconds))
		play := func(name string, figure num.Figure) {
			if f.Life.Sign() > 0 {
				list("play", name, report.Cell{}, report.Cell{}, report.Cell{}, report.Cell{}, report.Number(figure))
			} else {
				list("play", name, report.Cell{}, report.Number(figure.Mul(num.Exactly(cmp.Or(f.Length, num.Int(1))))), report.Cell{}, report.Cell{}, report.Cell{})
			}
		}
		if f.list != nil {
			play("the build's rotation", f.list.Given)
			play(priority.Text(f.list.Lines), f.list.Achieves)
		}
		for i, s := range slices.Concat(f.Actions, f.Sources) {
			row, share := []report.Cell{subject, report.Text(s.Name), report.Rough(s.Uses), {}, {}}, f.share(s)
			if !share.Missing() {
				row[3], row[4] = report.Number(s.Damage), report.Percent(share)
			}
			hitRows, hits.Shares = append(hitRows, row), append(hits.Shares, share.Float())
			list(map[bool]string{true: "action", false: "source"}[i < len(f.Actions)], s.Name, row[2], row[3], row[4], report.Cell{}, report.Cell{})
		}
		for _, b := range f.Buffs {
			if b.Share.Missing() { // in a fight that takes no time
				continue
			}
			uptime := report.Percent(b.Share)
			buffRows, buffs.Shares = append(buffRows, []report.Cell{subject, report.Text(b.Name), uptime}), append(buffs.Shares, b.Share.Float())
			list("buff", b.Name, report.Cell{}, report.Cell{}, report.Cell{}, uptime, report.Cell{})
		}
	}
	hits.Rows, buffs.Rows = slices.Values(hitRows), slices.Values(buffRows)
	columns := slices.Concat([]string{"subject", "kind", "name"}, hits.Columns[2:], []string{"uptime", "seconds"})
	blocks := []report.Block{&report.Table{Columns: columns, Rows: slices.Values(all), Main: true, Hidden: true}, hits}
	if buffRows != nil {
		blocks = append(blocks, buffs)
	}
	return blocks
}

// playBlocks sets best play beside the short list and the build's own rotation.
func (f *fought) playBlocks(named bool) []report.Block {
	if f.list == nil {
		return nil
	}
	row := func(name string, x num.Figure) []report.Cell {
		return []report.Cell{report.Text(name), known(report.Number, x), known(report.Change, f.gainOver(x))}
	}
	rows := [][]report.Cell{{report.Text("the build's rotation"), report.Number(f.list.Given), {}}}
	if f.list.Given.Missing() {
		rows[0][1] = report.Text("may never kill")
	}
	if f.list.Changed {
		rows = append(rows, row("this list", f.list.Achieves))
	}
	t := &report.Table{Columns: []string{"play", f.unit(), "gain"}, Rows: slices.Values(append(rows, row("best play", f.headline().Figure)))}
	if named {
		t.Title = f.label
	}
	switch sign, sure := f.headline().Sub(f.list.Given).Sign(); {
	case f.list.Changed:
		return []report.Block{t, report.Verbatim(priority.Text(f.list.Lines))}
	case !f.list.Given.Missing() && (sign == 0 || !sure):
		return []report.Block{report.Sentence("The rotation of {} is already the best play.", report.Text(f.label))}
	}
	return []report.Block{t, report.Sentence("No short list was found that does better than the build's own.")}
}

func fightCaption(fights []*fought) report.Caption {
	tier, states, steps := "exact", 0, fights[0].Step
	for _, f := range fights {
		for _, a := range f.Answers {
			if !a.Mean().IsExact() {
				tier = floatCaption
			}
		}
		states, steps = max(states, f.States), steps.GCD(f.Step)
	}
	text := tier + "; " + counted(int64(states), "state", "states")
	if !slices.ContainsFunc(fights, func(f *fought) bool { return !f.Step.Equal(steps) }) {
		text += ", in steps of " + steps.Decimal() + " s"
	}
	return report.Caption{report.Text(text)}
}
