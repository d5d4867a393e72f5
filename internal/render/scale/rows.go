package scale

import (
	"cmp"
	"math"
	"slices"

	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/report"
)

// OfKind returns the series of d that are of one kind.
func OfKind(d *report.Distribution, kind num.Kind) []report.Series {
	return slices.DeleteFunc(slices.Clone(d.Series), func(s report.Series) bool { return s.Kind != kind })
}

// Truth returns the chances that a series of truth values is true and false.
func Truth(s report.Series) (yes, no num.Figure) {
	yes, no = num.Exactly(num.Int(0)), num.Exactly(num.Int(0))
	for r := range s.Rows {
		switch {
		case !r.Value.Exact(): // could be either
			either := r.P.Float() + r.P.Err()
			yes, no = yes.Add(num.Approx(either/2, either/2)), no.Add(num.Approx(either/2, either/2))
		case r.Value.True():
			yes = yes.Add(r.P)
		default:
			no = no.Add(r.P)
		}
	}
	if !s.Mean.Missing() {
		yes = s.Mean
	}
	sign, _ := no.Sign()
	if sign == 0 && no.IsExact() {
		no = num.Exactly(num.Int(1)).Sub(yes)
	}
	return yes, no
}

// Likeliest returns at most limit rows of s, and whether they are all. The
// likeliest come first, unless there are numbers to put in order.
func Likeliest(s report.Series, limit int) (rows []report.Row, whole bool) {
	whole = true
	keep := func() {
		slices.SortStableFunc(rows, func(a, b report.Row) int { return cmp.Compare(b.P.Float(), a.P.Float()) })
		if len(rows) > limit {
			rows, whole = rows[:limit], false
		}
	}
	for r := range s.Rows {
		rows = append(rows, r)
		if len(rows) == 8*limit {
			keep()
		}
	}
	keep()
	if slices.ContainsFunc(rows, func(r report.Row) bool { return r.Value.Kind() == num.Number }) {
		slices.SortFunc(rows, func(a, b report.Row) int { return a.Value.Compare(b.Value) })
	}
	return rows, whole
}

// Centred returns the rows of c and their axis. If the predictions lie so far
// apart that the intervals would be specks, each row is moved to put its
// prediction at zero.
func Centred(c *report.Intervals) (rows []report.Interval, axis Axis, label string) {
	rows, label = slices.Clone(c.Rows), c.Axis.Label
	span := func() Axis {
		var values []float64
		for _, r := range rows {
			values = append(values, r.Low, r.High, r.Expected)
		}
		return Continuous(c.Axis.Percent, values...)
	}
	axis = span()
	if len(rows) < 2 || slices.ContainsFunc(rows, func(r report.Interval) bool { return math.IsNaN(r.Expected) }) {
		return rows, axis, label
	}
	for i := range rows {
		r := &rows[i]
		r.Seen, r.Low, r.High, r.Expected = r.Seen-r.Expected, r.Low-r.Expected, r.High-r.Expected, 0
	}
	moved := span()
	if 3*(moved.Hi-moved.Lo) < axis.Hi-axis.Lo {
		moved.Signed = true
		return rows, moved, cmp.Or(label, "rate") + ": seen minus predicted"
	}
	return c.Rows, axis, label
}

// SpanLabels returns the labels of a timeline's rows, in order of first mention.
func SpanLabels(t *report.Timeline) []string {
	var labels []string
	for _, s := range t.Spans {
		if !slices.Contains(labels, s.Label) {
			labels = append(labels, s.Label)
		}
	}
	return labels
}
