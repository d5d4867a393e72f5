// Package evidence answers the questions about play: it counts logs, sets models
// against counts and rolls, and lays out what it finds.
package evidence

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/luck/luck/internal/combatlog"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/render/digits"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/stats"
	"github.com/luck/luck/internal/subject"
	"github.com/luck/luck/internal/words"
)

// mostIntervals is how many rows a chart of intervals holds.
const mostIntervals = 40

type option = fault.Option

// Log counts the hits in the files that j's arguments name.
func Log(ctx context.Context, j *subject.Loader, o LogOptions) (*report.Report, error) {
	files := j.Args
	if len(files) == 0 {
		if !j.Piped() {
			return nil, fault.Inputf("log needs a file, such as eqlog_Aldwyn_server.txt or WoWCombatLog.txt%s", fault.Typed(", or a log on standard input"))
		}
		files = []string{"-"}
	}
	groups, err := o.readLogs(ctx, j, files, nil)
	if err != nil {
		return nil, err
	}
	data := &report.Log{}
	for _, g := range groups {
		data.Groups = append(data.Groups, logGroup(g))
	}
	r := &report.Report{Data: data, Verdict: logVerdict(groups)}
	if len(groups) == 0 {
		r.Add(report.Sentence("No hits were counted."))
	}
	r.Add(logTable(data.Groups))
	types := missTypes(data.Groups)
	if len(types) > 0 {
		r.Add(missTable(data.Groups, types))
	}
	if len(o.By) == 0 { // kinds of hit are not worth comparing
		return r, nil
	}
	chart := &report.Intervals{Title: "Crit rates", Axis: report.Axis{Label: "crit rate", Percent: true}, Level: "95% interval"}
	for i, g := range data.Groups {
		if g.Rate != nil && len(chart.Rows) < mostIntervals {
			chart.Rows = append(chart.Rows, report.Interval{
				Label: groupLabel(groups[i], severalActors(groups)),
				Seen:  *g.Rate, Low: *g.Low, High: *g.High, Expected: math.NaN(),
			})
		}
	}
	if len(chart.Rows) > 0 {
		r.Add(chart)
	}
	return r, nil
}

// logVerdict gives the crit rate of each of the commonest kinds of hit.
func logVerdict(groups []combatlog.Group) report.Line {
	const mostKinds = 3
	type total struct {
		kind          combatlog.Kind
		crits, trials int64
	}
	var totals []total
	var hits, known int64
	for _, g := range groups {
		i := slices.IndexFunc(totals, func(t total) bool { return t.kind == g.Kind })
		if i < 0 {
			i, totals = len(totals), append(totals, total{kind: g.Kind})
		}
		totals[i].crits, totals[i].trials = totals[i].crits+g.Crits(), totals[i].trials+g.Trials()
		hits, known = hits+g.Hits(), known+g.Trials()
	}
	switch {
	case hits == 0:
		return report.Sentence("No hits were counted.")
	case known == 0:
		return report.Sentence("The log does not say which of its {} hits were crits.", report.Count(hits))
	}
	slices.SortStableFunc(totals, func(a, b total) int { return cmp.Compare(b.trials, a.trials) })
	var parts []string
	for _, t := range totals[:min(len(totals), mostKinds)] {
		if t.trials > 0 {
			rate := rateCell(float64(t.crits) / float64(t.trials))
			parts = append(parts, fmt.Sprintf("%s of %s %s hits", digits.Cell(rate), digits.Cell(report.Count(t.trials)), t.kind))
		}
	}
	text := words.List(parts, "and") + " were crits"
	if spell := groups[0].Spell; spell != "" && !slices.ContainsFunc(groups, func(g combatlog.Group) bool { return g.Spell != spell }) {
		text = "With " + spell + ", " + text
	}
	if severalActors(groups) {
		text += ", counting everybody's"
	}
	if known < hits {
		text += "; of " + digits.Cell(report.Count(hits-known)) + " more, the log does not say"
	}
	return report.Line{report.Text(text + ".")}
}

func logGroup(g combatlog.Group) report.Group {
	out := report.Group{
		Actor: g.Actor, Kind: string(g.Kind), Spell: g.Spell, Buffs: g.Buffs,
		Hits: g.Hits(), Crits: g.Crits(), Unknown: g.Hits() - g.Trials(), Damage: report.Plain(num.Exactly(g.Damage().Rat())),
	}
	if n := g.Trials(); n > 0 {
		low, high := stats.Interval(g.Crits(), n)
		out.Rate, out.Low, out.High = new(float64(g.Crits())/float64(n)), &low, &high
	}
	if g.Multiplier > 0 {
		out.Multiplier = &g.Multiplier
	}
	if g.Misses != nil {
		out.Misses = new(int64)
	}
	for _, why := range slices.Sorted(maps.Keys(g.Misses)) {
		*out.Misses += g.Misses[why]
		out.MissTypes = append(out.MissTypes, report.Field[int64]{Name: why, Value: g.Misses[why]})
	}
	return out
}

func logTable(groups []report.Group) *report.Table {
	rows := report.Lazy(len(groups), func(i int) []report.Cell {
		g := groups[i]
		row := append(groupCells(g), []report.Cell{report.Count(g.Hits), {}, {}, {}, {}, damageCell(num.Figure(g.Damage)), {}}...)
		if g.Rate != nil {
			row[5], row[6], row[7], row[8] = report.Count(g.Crits), rateCell(*g.Rate), rateCell(*g.Low), rateCell(*g.High)
		}
		if g.Multiplier != nil {
			row[10] = report.Rough(estimated(*g.Multiplier))
		}
		if g.Misses != nil {
			row = append(row, report.Count(*g.Misses))
		}
		return row
	})
	columns := append(groupColumns(), "hits", "crits", "rate", "low", "high", "damage", "multiplier")
	if slices.ContainsFunc(groups, func(g report.Group) bool { return g.Misses != nil }) {
		columns = append(columns, "misses")
	}
	return &report.Table{Columns: columns, Rows: rows, Main: true, Hidden: len(groups) == 0}
}

func groupColumns() []string { return []string{"actor", "kind", "spell", "buffs"} }

func groupCells(g report.Group) []report.Cell {
	return []report.Cell{report.Text(g.Actor), report.Text(g.Kind), report.Text(g.Spell), report.Text(strings.Join(g.Buffs, "+"))}
}

// missTypes returns the types of miss that any group has, commonest first.
func missTypes(groups []report.Group) []string {
	totals := map[string]int64{}
	for _, g := range groups {
		for _, f := range g.MissTypes {
			totals[f.Name] += f.Value
		}
	}
	return slices.SortedFunc(maps.Keys(totals), func(a, b string) int { return cmp.Or(cmp.Compare(totals[b], totals[a]), cmp.Compare(a, b)) })
}

func missTable(groups []report.Group, types []string) *report.Table {
	var rows [][]report.Cell
	for _, g := range groups {
		counts := slices.Repeat([]report.Cell{report.Count(0)}, len(types))
		for _, f := range g.MissTypes {
			counts[slices.Index(types, f.Name)] = report.Count(f.Value)
		}
		if len(g.MissTypes) > 0 {
			rows = append(rows, append(groupCells(g), counts...))
		}
	}
	return &report.Table{Title: "Misses by type", Columns: append(groupColumns(), types...), Rows: slices.Values(rows)}
}

func damageCell(total num.Figure) report.Cell {
	x, _ := total.Rat()
	if n, whole := x.Int64(); whole {
		return report.Count(n)
	}
	return report.Number(total)
}

// estimated is a statistic as a figure. Its bound is that of the arithmetic;
// how far it may lie from the truth is what intervals are for.
func estimated(x float64) num.Figure {
	if x == 0 || x == 1 {
		return num.Exactly(num.FromFloat(x))
	}
	return num.Approx(x, max(x, -x)*1e-12)
}

func rateCell(rate float64) report.Cell { return report.Percent(estimated(rate)) }

// severalActors relies on groups being sorted by actor.
func severalActors(groups []combatlog.Group) bool {
	return groups[0].Actor != groups[len(groups)-1].Actor
}

func groupLabel(g combatlog.Group, withActor bool) string {
	label := cmp.Or(g.Spell, string(g.Kind))
	if g.Spell != "" && g.Kind == combatlog.DoT {
		label += " (dot)"
	}
	if withActor && g.Actor != "You" {
		label = g.Actor + "'s " + label
	}
	return strings.Join(append([]string{label}, g.Buffs...), " + ")
}

// poolingWarning tells of the spells in a group that never crit and have too
// many hits for that to be luck, or returns the zero Note.
func poolingWarning(g combatlog.Group, withActor bool) fault.Note {
	const plenty = 100 // hits without a crit that are worth a word even if nothing else crits
	var names []string
	var hits int64
	for _, s := range g.Spells {
		unlikely := stats.NoneOf(s.Trials, g.Crits(), g.Trials()).Float()*float64(max(len(g.Spells)-1, 1)) < stats.Alpha
		if s.Crits == 0 && s.Trials > 0 && s.Trials < g.Trials() && (unlikely || g.Crits() == 0 && s.Trials >= plenty) {
			names, hits = append(names, s.Name), hits+s.Trials
		}
	}
	if len(names) == 0 {
		return fault.Note{}
	}
	if len(names) > 3 {
		names = append(slices.Clip(names[:3]), fmt.Sprintf("%d more", len(names)-3))
	}
	text := fmt.Sprintf("%s never crit in %s hits, which are pooled into the %q rate",
		strings.Join(names, ", "), digits.Cell(report.Count(hits)), groupLabel(g, withActor))
	if g.Crits() > 0 {
		text += fmt.Sprintf("; the rest crit %.1f%% of the time", 100*float64(g.Crits())/float64(g.Trials()-hits))
	}
	return fault.Notef("%s. Use %s, or %s.", text, option("by").Set("spell"), option("spell").Set("NAME"))
}
