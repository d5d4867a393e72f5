package engine

import (
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/luck/luck/internal/analysis/policyrule"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/list"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/subject"
)

// longestAside is how many lines of a rule go with a picture or a CSV file.
const longestAside = 20

// bestPlay gives each answer that rests on decisions its rule to follow. It returns the rules as
// blocks, and as short lines for formats that show no such block. In full, they are the main table.
func (j *job) bestPlay(ctx context.Context, answers []subject.Answer, data []report.Answer, inFull bool) (blocks []report.Block, lines []string, err error) {
	var all [][]report.Cell
	wholeRule := ", which " + option("policy").Word(j.wording) + " gives" // follows the number of lines that are left out
	for i, a := range answers {
		seen := map[string]int{}
		for _, d := range a.Policy {
			d.Columns = distinctNames(d.Columns)
			rule, err := policyrule.Condense(ctx, d)
			if err != nil {
				return nil, nil, err
			}
			decision := report.Decision{Name: d.Name}
			var rows [][]report.Cell
			for _, clause := range rule {
				option, when := clause.Way, whenText(clause, len(rule))
				if option == "" {
					option = d.Options[clause.Option]
				}
				if label, err := strconv.Unquote(option); err == nil {
					option = label
				}
				decision.Rules = append(decision.Rules, option+" "+when)
				rows = append(rows, []report.Cell{report.Text(option), report.Text(when)})
			}
			data[i].Policy = append(data[i].Policy, decision)

			name := d.Name
			seen[d.Name]++
			if seen[d.Name] > 1 {
				name += " #" + strconv.Itoa(seen[d.Name])
			}
			for k := 0; inFull && k < len(rows); k++ {
				all = append(all, append([]report.Cell{report.Text(a.Label), report.Text(name)}, rows[k]...))
			}
			title := "best play for " + name
			if len(answers) > 1 {
				title += " in " + a.Label
			}
			if len(rule) > 2 {
				title += ", by the first line that fits"
			}
			blocks = append(blocks, &report.Table{Title: title, Columns: []string{"choose", "when"}, Rows: slices.Values(rows), Detail: !inFull, Rest: wholeRule})
			lines = append(append(lines, title+":"), decision.Rules[:min(len(rule), longestAside)]...)
			if more := len(rule) - longestAside; more > 0 {
				lines = append(lines, "and "+strconv.Itoa(more)+" more"+wholeRule)
			}
			if slices.ContainsFunc(rule, readsRounds) {
				blocks = append(blocks, report.Caption{report.Text(ir.RoundsLeft + " counts the present round")})
			}
		}
	}
	if all != nil {
		blocks = append(blocks, &report.Table{Columns: []string{"label", "decision", "choose", "when"}, Rows: slices.Values(all), Main: true, Hidden: true})
	}
	return blocks, lines, nil
}

// distinctNames tells apart names that nested blocks share. Those of lets come
// outermost first, and the counters of repeats innermost first.
func distinctNames(names []string) []string {
	distinct := slices.Clone(names)
	for i, name := range names {
		outside, inside := occurrences(name, names[:i]), occurrences(name, names[i+1:])
		if name == ir.RoundsLeft {
			outside, inside = inside, outside
		}
		switch {
		case outside == 0 && inside > 0:
			distinct[i] += " (outer)"
		case outside > 0 && inside > 0:
			distinct[i] += " (level " + strconv.Itoa(outside+1) + ")"
		case outside > 0:
			distinct[i] += " (inner)"
		}
	}
	return distinct
}

func occurrences(name string, names []string) (n int) {
	for _, other := range names {
		if other == name {
			n++
		}
	}
	return n
}

// readsRounds reports whether a clause tests the counter of a repeat, by any of its distinct names.
func readsRounds(clause policyrule.Clause) bool {
	return slices.ContainsFunc(clause.When, func(c policyrule.Condition) bool {
		return strings.HasPrefix(c.Name, ir.RoundsLeft) || strings.HasPrefix(c.Other, ir.RoundsLeft)
	})
}

func whenText(clause policyrule.Clause, clauses int) string {
	switch {
	case clauses == 1:
		return "always"
	case len(clause.When) == 0:
		return "otherwise"
	}
	var tests []string
	for _, c := range clause.When {
		tests = append(tests, conditionText(c))
	}
	return "if " + strings.Join(tests, " and ")
}

func conditionText(c policyrule.Condition) string {
	least, largest := c.Values[0], c.Values[len(c.Values)-1]
	name := c.Title()
	if sign := comparisonSign(c); c.Other != "" && c.Op == num.Sub && sign != "" {
		return c.Name + " " + sign + " " + c.Other
	}
	switch {
	case len(c.Values) == 1 && least.Kind() == num.Truth && least.True():
		return name
	case len(c.Values) == 1 && least.Kind() == num.Truth:
		return "not " + name
	case len(c.Values) == 1:
		return name + " = " + valueText(least)
	case !c.Numeric:
		var texts []string
		for _, v := range c.Values {
			texts = append(texts, valueText(v))
		}
		return name + " is one of " + strings.Join(texts, ", ")
	case c.NoLeast:
		return name + " ≤ " + valueText(largest)
	case c.NoLargest:
		return name + " ≥ " + valueText(least)
	}
	return valueText(least) + " ≤ " + name + " ≤ " + valueText(largest)
}

// comparisonSign returns the sign that says the same as a condition on a
// difference, if one does.
func comparisonSign(c policyrule.Condition) string {
	is := func(v num.Value, n int64) bool { return v.Equal(num.Whole(n)) }
	least, largest := c.Values[0], c.Values[len(c.Values)-1]
	switch {
	case is(least, 0) && is(largest, 0):
		return "="
	case c.NoLeast && is(largest, 0):
		return "≤"
	case c.NoLargest && is(least, 0):
		return "≥"
	case c.NoLeast && c.Whole && is(largest, -1):
		return "<"
	case c.NoLargest && c.Whole && is(least, 1):
		return ">"
	}
	return ""
}

func valueText(v num.Value) string {
	switch x, exact := v.Rat(); {
	case v.Failed():
		return "none"
	case v.Kind() == num.List:
		return list.Abridged(v, math.MaxInt)
	case v.Kind() == num.Label:
		return strconv.Quote(v.Label())
	case v.Kind() == num.Number && exact:
		return x.Decimal()
	}
	return v.String()
}
