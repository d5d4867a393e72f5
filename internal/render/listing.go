package render

import (
	"cmp"
	"iter"
	"slices"

	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/render/scale"
	"github.com/luck/luck/internal/report"
)

// longestSearched is the most outcomes that are read in search of a short body
// between long tails.
const longestSearched = 5000

// unlisted says that a list of outcomes is not whole.
const unlisted = "Rarer outcomes are not listed; CSV and JSON have them all."

// listing returns the rows of s if there are at most limit. Failing that, it
// returns those of its body, or its likeliest labels, or else none.
func listing(s report.Series, limit int) (rows []report.Row, whole bool) {
	if s.Kind == num.Label {
		return scale.Likeliest(s, limit)
	}
	if s.Len > longestSearched || s.Len > limit && scale.Body(s) > limit {
		return nil, false
	}
	rows = slices.Collect(s.Rows)
	if len(rows) <= limit {
		return rows, true
	}
	rows = slices.DeleteFunc(rows, func(r report.Row) bool {
		return min(r.AtLeast.Float(), r.AtMost.Float()) < scale.Tail
	})
	if len(rows) > limit {
		return nil, false
	}
	return rows, false
}

// outcomeTables yields a table for each series of numbers or labels in d that a
// page can list, with a remark if it is not whole.
func outcomeTables(d *report.Distribution) iter.Seq2[*report.Table, string] {
	return func(yield func(*report.Table, string) bool) {
		for _, s := range d.Series {
			if s.Kind == num.Truth {
				continue
			}
			rows, whole := listing(s, markupRows)
			remark := unlisted
			if whole {
				remark = ""
			}
			if len(rows) > 0 && !yield(outcomeTable(s.Label, d.Unit, rows), remark) {
				return
			}
		}
	}
}

// outcomeTable tabulates the rows of one series.
func outcomeTable(title, unit string, rows []report.Row) *report.Table {
	cells := make([][]report.Cell, len(rows))
	for i, r := range rows {
		cells[i] = []report.Cell{report.Outcome(r.Value), report.Chance(r.P), report.Chance(r.AtLeast), report.Chance(r.AtMost)}
	}
	return &report.Table{
		Title:   title,
		Columns: []string{cmp.Or(unit, "outcome"), "exactly", "at least", "at most"},
		Rows:    slices.Values(cells),
	}
}

// truthTable gives the chance that each series of truth values in d is true,
// and that it is false. A lone series needs no label.
func truthTable(d *report.Distribution) *report.Table {
	series := scale.OfKind(d, num.Truth)
	if len(series) == 1 && len(d.Series) == 1 {
		series[0].Label = ""
	}
	cells := make([][]report.Cell, len(series))
	for i, s := range series {
		yes, no := scale.Truth(s)
		cells[i] = []report.Cell{report.Text(s.Label), report.Chance(yes), report.Chance(no)}
	}
	return &report.Table{Columns: []string{"", "true", "false"}, Rows: slices.Values(cells)}
}
