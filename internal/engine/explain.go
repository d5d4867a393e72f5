package engine

import (
	"context"
	"slices"
	"strings"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/eval"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/rules"
	"github.com/luck/luck/internal/subject"
	"github.com/luck/luck/internal/syntax"
)

func explain(ctx context.Context, j *job, _ struct{}) (*report.Report, error) {
	switch {
	case j.onlyMoments:
	case j.simulated():
		j.Notef("The tree of branches is recorded from an exact evaluation, so a simulation has none.")
	default:
		for i, s := range j.Subjects {
			j.Subjects[i] = s.Traced()
		}
	}
	answers, err := j.evaluate(ctx, j.need(eval.Whole))
	if err != nil {
		return nil, err
	}
	data := &report.Explanation{Answers: j.describe(ctx, answers)}
	r := &report.Report{Data: data, Verdict: j.oddsVerdict(answers)}
	r.Add(j.headline(answers, data.Answers, false)...)
	for i, s := range j.Subjects {
		working, blocks, err := showWorking(ctx, s)
		if err != nil {
			return nil, err
		}
		if i == 0 {
			data.Working = working
		} else {
			data.Others = append(data.Others, working)
		}
		if len(j.Subjects) > 1 && len(blocks) > 0 {
			r.Add(report.Heading(s.Title()))
		}
		r.Add(blocks...)
	}
	for _, a := range answers {
		if root := liveBranch(a.Tree); root != nil && len(root.Branches) > 0 {
			root.Label = a.Label
			r.Add(&report.Tree{Title: "How " + a.Label + " arises", Root: root, Truth: a.Kind() == num.Truth})
		}
	}
	r.Add(j.captions(answers)...)
	return r, nil
}

// liveBranch copies a tree without what the stats have already settled: a
// branch that is never taken goes, and one that is always taken gives way to
// its own branches.
func liveBranch(b *eval.Branch) *report.Branch {
	if b == nil {
		return nil
	}
	live := &report.Branch{Label: b.Label, Chance: b.Chance, Mean: b.Mean}
	var taken []*eval.Branch
	for _, child := range b.Branches {
		if sign, sure := child.Chance.Sign(); sign != 0 || !sure {
			taken, live.Branches = append(taken, child), append(live.Branches, liveBranch(child))
		}
	}
	if len(taken) == 1 {
		live.Branches = live.Branches[0].Branches
	} else if len(taken) == 2 {
		inWords(live.Branches, taken[0], taken[1])
	}
	return live
}

// inWords puts the two sides of a condition in order. If the condition is a name
// of several words, it writes them as "lucky activates" and "otherwise".
func inWords(sides []*report.Branch, first, second *eval.Branch) {
	if first.Denies != "" && first.Denies == second.Label {
		slices.Reverse(sides)
		second = first
	}
	if name := sides[0].Label; second.Denies == name && syntax.IsName(name) && strings.Contains(name, "_") {
		sides[0].Label, sides[1].Label = strings.ReplaceAll(name, "_", " "), "otherwise"
	}
}

// showWorking returns the final stats of s and the effects that add nothing, with
// the tables that show how they came about.
func showWorking(ctx context.Context, s *subject.Subject) (report.Working, []report.Block, error) {
	var w report.Working
	if s.Build == nil {
		return w, nil, nil
	}
	ledgers := s.Build.Ledgers(s.Reached)
	var values probed
	values, err := s.Probe(ctx, ledgers)
	if err != nil {
		return w, nil, err
	}
	var rows [][]report.Cell
	var defaults []string
	for _, l := range ledgers {
		name := l.Stat.Name
		shared := func(other rules.Ledger) bool { return other.Stat == l.Stat && other.Owner != l.Owner }
		if l.Owner != "" && slices.ContainsFunc(ledgers, shared) {
			name = l.Owner + "." + name
		}
		w.Stats = append(w.Stats, report.Field[num.Figure]{Name: name, Value: values[l.Value.Def].Mean()})
		switch steps := values.rows(name, l); {
		case len(steps) > 1 || !l.Default():
			rows = append(rows, steps...)
		case !l.Stat.Minor:
			defaults = append(defaults, l.Stat.Name+"="+values.text(l.Stat, l.Value))
		}
	}
	var blocks []report.Block
	if rows != nil {
		blocks = append(blocks, &report.Table{Columns: []string{"stat", "source", "gives", "so far", ""}, Rows: slices.Values(rows), Main: true})
	}
	if defaults != nil {
		slices.Sort(defaults)
		blocks = append(blocks, report.Caption{report.Text("by default: " + strings.Join(slices.Compact(defaults), ", "))})
	}
	w.Ignored = values.ignored(s.Build.Ignored(s.Reached), ledgers)
	return w, blocks, nil
}

// ignored adds, to the effects that the rules set aside, those whose amounts all
// came to 0, as one that depends on the target's life may.
func (v probed) ignored(idle []rules.Ignored, ledgers []rules.Ledger) []report.Ignored {
	var list []report.Ignored
	settled := map[*rules.Effect]bool{}
	for _, ig := range idle {
		list, settled[ig.Pick.Effect] = append(list, report.Ignored{Effect: ig.Pick.Effect.ID, Reason: ig.Reason}), true
	}
	var zero []*rules.Effect
	for _, l := range ledgers {
		for _, step := range l.Steps {
			if x, fixed := v.fixed(step.Amount); !fixed || x.Sign() != 0 {
				settled[step.Effect] = true
			} else if step.Effect != nil {
				zero = append(zero, step.Effect)
			}
		}
	}
	for _, e := range zero {
		if !settled[e] {
			list, settled[e] = append(list, report.Ignored{Effect: e.ID, Reason: "its condition does not hold"}), true
		}
	}
	return list
}

// probed holds what each expression of a ledger came to.
type probed map[*syntax.Def]*dist.Dist

// fixed returns the value of an expression that has just one.
func (v probed) fixed(p rules.Probe) (num.Rat, bool) {
	d := v[p.Def]
	mean, exact := d.Mean().Rat()
	least, _ := d.Min().Rat()
	return mean, exact && d.Min().IsExact() && least.Equal(mean)
}

// text returns a value as it would be typed: a number, or else the roll.
func (v probed) text(stat *rules.Stat, p rules.Probe) string {
	if x, ok := v.fixed(p); ok {
		return stat.Format(x)
	}
	return p.Text
}

// rows returns a row for each step of a ledger, leaving out caps that do not bite.
func (v probed) rows(name string, l rules.Ledger) [][]report.Cell {
	var rows [][]report.Cell
	before := ""
	for _, step := range l.Steps {
		amount, total := v.text(l.Stat, step.Amount), v.text(l.Stat, step.Total)
		x, fixed := v.fixed(step.Amount)
		if step.Effect != nil && fixed && x.Sign() == 0 {
			step.Remark = "does not apply"
		}
		switch {
		case (step.Rule == rules.Capped || step.Rule == rules.Rounded) && total == before:
			continue
		case step.Rule == rules.Rounded:
			amount = "down"
		case step.Rule == rules.Multiply && fixed:
			amount = "×" + x.Add(num.Int(1)).Decimal()
		case step.Rule == rules.Multiply:
			amount = "×(1 + " + amount + ")"
		case step.Rule == rules.Highest:
			amount = "at least " + amount
		case step.Rule == rules.Add && !strings.HasPrefix(amount, "-"):
			amount = "+" + amount
		}
		rows = append(rows, []report.Cell{report.Text(name), report.Text(step.Source), report.Text(amount), report.Text(total), report.Text(step.Remark)})
		name, before = "", total
	}
	last := rows[len(rows)-1]
	last[3] = last[3].Highlight()
	return rows
}
