package evidence

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/stats"
	"github.com/luck/luck/internal/subject"
)

// CheckOptions are those of [Check].
type CheckOptions struct {
	Rolls string `json:"rolls" help:"read recorded results from a <FILE>"`
	RecordOptions
}

// Check tests each subject against a record of play.
func Check(ctx context.Context, loader *subject.Loader, o CheckOptions) (*report.Report, error) {
	j := &job{loader, o.RecordOptions}
	if o.given()+min(len(o.Rolls), 1) != 1 {
		return nil, fault.Inputf("check needs one record of play: %s, %s, %s or %s",
			option("saw").Set("2822/10907"), option("counts").Set("FILE"), option("log").Set("FILE"), option("rolls").Set("FILE"))
	}
	findings := make([]finding, len(j.Subjects))
	err := j.vet(o.Rolls+o.Counts != "")
	switch file := o.Rolls + o.Counts; {
	case err != nil:
	case o.Gaps != "":
		err = j.checkHistory(ctx, file, findings)
	case o.Rolls != "" || o.Counts != "" && j.isRoll(ctx):
		err = j.checkRolls(ctx, file, findings)
	default:
		err = j.checkRuns(ctx, findings)
	}
	if err != nil {
		return nil, err
	}

	data := findings[0].Check
	data.Rows = nil
	r := &report.Report{Data: &data, Verdict: j.checkVerdict(findings)}
	for i, f := range findings {
		for k := range f.Rows {
			f.Rows[k].Subject = j.Subjects[i].Title()
		}
		data.Rows = append(data.Rows, f.Rows...)
		if len(findings) > 1 {
			r.Add(report.Heading(j.Subjects[i].Title()))
		}
		r.Add(checkTable(f.Rows, false), checkChart(j.Subjects[i].Title(), f.Rows))
		r.Add(f.headline())
		r.Add(f.details...)
	}
	r.Add(checkTable(data.Rows, true))
	return r, nil
}

func (j *job) checkRuns(ctx context.Context, findings []finding) error {
	st, err := j.readStudy(ctx)
	for i := 0; i < len(j.Subjects) && err == nil; i++ {
		findings[i], err = j.checkStudy(ctx, st, j.Subjects[i])
	}
	return err
}

func (j *job) checkStudy(ctx context.Context, st *study, s *subject.Subject) (f finding, err error) {
	each, err := j.conditions(st, s)
	if err != nil {
		return f, err
	}
	var notes subject.NoteSet
	chances, err := st.predict(ctx, &notes, func(i int) (*subject.Subject, error) { return each[i], nil })
	if err != nil {
		return f, err
	}
	for i, s := range each[:min(len(each), mostIntervals)] {
		notes.Add(i, s.Notes(ctx)...)
	}
	j.Note(notes.List()...)
	trials := st.trials(chances)
	var all stats.Trial // at the mean rate, only to tell whether there is data enough
	for i, t := range trials {
		if err := ctx.Err(); err != nil {
			return f, err
		}
		row := checkRow(st.label(i), t, chances[i])
		if row.Verdict == agrees {
			row.Verdict += alsoFitting(row)
		}
		if blurred(t, chances[i]) {
			j.Notef("The model's chance is too extreme or too loosely known for so many tries, so the p-values are rough.")
		}
		f.Rows = append(f.Rows, row)
		all.K, all.N, all.P = all.K+t.K, all.N+t.N, all.P+t.P*float64(t.N)
	}
	all.P /= float64(all.N)
	f.what, f.size, f.Count = "runs", int64(len(trials)), all.N
	fit := stats.FitTrials(trials, 0)
	if len(trials) == 1 {
		exact := trials[0].Test()
		if exact.Rejects() != fit.P.Rejects() { // the curve only approximates it
			fit.P = exact
		}
		f.setFit(fit, false)
		f.Verdict, f.line, f.details = f.Rows[0].Verdict, oneRunLine(f.Rows[0], trials[0]), nil
		if f.Verdict == tooLittle {
			j.Notef("To learn how many tries it takes, ask %s.", fault.Command("samples"))
		}
		return f, nil
	}
	f.setFit(fit, all.Inconclusive())
	if f.impossible {
		i := slices.IndexFunc(trials, func(t stats.Trial) bool { return t.Test().Impossible() })
		f.objections = append(f.objections, report.Sentence(`the count of "{}" is impossible under it`, report.Text(f.Rows[max(i, 0)].Label)))
	}
	f.weighOutlier(trials, "runs")
	return f, nil
}

func checkRow(label string, t stats.Trial, expected num.Figure) report.CheckRow {
	p := t.Test()
	row := report.CheckRow{
		Label: label, Successes: t.K, Trials: t.N, Expected: expected, PValue: report.Plain(p.Figure()), Agrees: !p.Rejects(),
	}
	row.Low, row.High = stats.Interval(t.K, t.N)
	row.TestLow, row.TestHigh = t.Accepted()
	switch {
	case p.Impossible():
		row.Verdict = disagrees + ": impossible"
	case p.Rejects():
		row.Verdict = disagrees + ": too " + side(t)
	case t.Inconclusive():
		row.Verdict = tooLittle
	default:
		row.Verdict = agrees
	}
	return row
}

// blurred reports whether the gap between a chance and the float that stands
// for it could show in a p-value.
func blurred(t stats.Trial, chance num.Figure) bool {
	gap := chance.Sub(num.Exactly(num.FromFloat(t.P)))
	rarer := min(t.P, 1-t.P)
	return math.Abs(gap.Float())+gap.Err() > 1e-3*min(rarer, math.Sqrt(rarer/float64(t.N)))
}

func side(t stats.Trial) string {
	if float64(t.K) > t.P*float64(t.N) {
		return "high"
	}
	return "low"
}

// alsoFitting names the other whole percents that a run fits, where the model
// predicts one and they are few: such a run has not settled the figure.
func alsoFitting(row report.CheckRow) string {
	rate, _ := row.Expected.Rat()
	percent, whole := rate.Mul(num.Int(100)).Int64()
	if !whole || !row.Expected.IsExact() {
		return ""
	}
	var others []string
	for n := max(percent-4, 0); n <= min(percent+4, 100); n++ {
		t := stats.Trial{K: row.Successes, N: row.Trials, P: float64(n) / 100}
		if n != percent && row.TestLow <= t.P && t.P <= row.TestHigh && !t.Test().Rejects() {
			others = append(others, fmt.Sprint(n, "%"))
		}
	}
	if len(others) == 0 || len(others) > 2 {
		return ""
	}
	return "; so would " + strings.Join(others, " or ")
}

// checkTable lays rows out for people, or else for CSV.
func checkTable(rows []report.CheckRow, csv bool) *report.Table {
	t := &report.Table{Columns: []string{"", "count", "of", "seen", "low", "high", "model", "p", "verdict"}, Detail: true}
	if csv {
		t = &report.Table{Main: true, Hidden: true, Columns: []string{
			"subject", "label", "successes", "trials", "rate", "low", "high", "expected", "p_value", "verdict", "test_low", "test_high",
		}}
	}
	t.Rows = report.Lazy(len(rows), func(i int) []report.Cell {
		r := rows[i]
		label, count, of, seen := report.Text(r.Label), report.Count(r.Successes), report.Count(r.Trials), rateCell(float64(r.Successes)/float64(r.Trials))
		verdict := report.Cell{Text: r.Verdict, Strong: !r.Agrees}
		if csv {
			return []report.Cell{
				report.Text(r.Subject), label, count, of, seen, rateCell(r.Low), rateCell(r.High),
				report.Chance(r.Expected), pCell(r.PValue), verdict, rateCell(r.TestLow), rateCell(r.TestHigh),
			}
		}
		expected, low, high := rateCells(r)
		return []report.Cell{label, count, of, seen, low, high, expected, pCell(r.PValue), verdict}
	})
	return t
}

func checkChart(title string, rows []report.CheckRow) *report.Intervals {
	chart := &report.Intervals{Title: title + " against play", Axis: report.Axis{Label: "rate", Percent: true}, Level: "95% interval"}
	shown := make([]*report.CheckRow, len(rows))
	for i := range rows {
		shown[i] = &rows[i]
	}
	if len(shown) > mostIntervals {
		slices.SortStableFunc(shown, func(a, b *report.CheckRow) int {
			sign, _ := num.Figure(a.PValue).Cmp(num.Figure(b.PValue))
			return sign
		})
		shown = shown[:mostIntervals]
		chart.Title += fmt.Sprintf(": the %d rows furthest off", mostIntervals)
	}
	for _, r := range shown {
		chart.Rows = append(chart.Rows, report.Interval{
			Label: r.Label, Seen: float64(r.Successes) / float64(r.Trials), Low: r.TestLow, High: r.TestHigh,
			Expected: r.Expected.Float(), Disagrees: !r.Agrees,
		})
	}
	return chart
}
