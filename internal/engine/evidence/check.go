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

// The verdicts.
const (
	agrees    = "agrees"
	disagrees = "disagrees"
	tooLittle = "too little data to tell"
)

// A finding is the check of one subject.
type finding struct {
	report.Check
	lines []report.Block
}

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
	st, err := j.readStudy(ctx)
	if err != nil {
		return nil, err
	}
	findings := make([]finding, len(j.Subjects))
	if o.Rolls != "" {
		err = j.checkRolls(ctx, o.Rolls, findings)
	} else {
		for i := 0; i < len(j.Subjects) && err == nil; i++ {
			findings[i], err = j.checkStudy(ctx, st, j.Subjects[i])
		}
	}
	if err != nil {
		return nil, err
	}

	data := findings[0].Check
	data.Rows = nil
	r := &report.Report{Data: &data}
	for i, f := range findings {
		for k := range f.Rows {
			f.Rows[k].Subject = j.Subjects[i].Title()
		}
		data.Rows = append(data.Rows, f.Rows...)
		if len(findings) > 1 {
			r.Add(report.Heading(j.Subjects[i].Title()))
		}
		r.Add(checkTable(f.Rows, false), checkChart(j.Subjects[i].Title(), f.Rows))
		r.Add(f.lines...)
	}
	r.Add(checkTable(data.Rows, true))
	return r, nil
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
			row.Verdict += alsoFitting(t, chances[i])
		}
		if blurred(t, chances[i]) {
			j.Notef("The model's chance is too extreme or too loosely known for so many tries, so the p-values are rough.")
		}
		f.Rows = append(f.Rows, row)
		all.K, all.N, all.P = all.K+t.K, all.N+t.N, all.P+t.P*float64(t.N)
	}
	all.P /= float64(all.N)
	fit := stats.FitTrials(trials, 0)
	f.setFit(fit, all.Inconclusive())
	if len(trials) == 1 {
		f.Verdict = f.Rows[0].Verdict
		f.lines = []report.Block{oneRunLine(f.Rows[0])}
		return f, nil
	}
	f.lines = append(f.lines, fitLine(fmt.Sprintf("Taken together, the %d runs", len(trials)), f.Verdict, fit))
	f.weighOutlier(trials, "runs")
	return f, nil
}

func (f *finding) setFit(fit stats.Fit, inconclusive bool) {
	f.PValue, f.ChiSquare, f.Verdict = report.Plain(fit.P.Figure()), new(report.Plain), agrees
	if !math.IsInf(fit.ChiSquare, 0) {
		*f.ChiSquare = report.Plain(estimated(fit.ChiSquare))
	}
	if fit.P.Rejects() {
		f.Verdict = disagrees
	} else if inconclusive {
		f.Verdict = tooLittle
	}
}

func checkRow(label string, t stats.Trial, expected num.Figure) report.CheckRow {
	p := t.Test()
	row := report.CheckRow{
		Label: label, Successes: t.K, Trials: t.N, Expected: expected, PValue: report.Plain(p.Figure()), Agrees: !p.Rejects(),
	}
	row.Low, row.High = stats.Interval(t.K, t.N)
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
func alsoFitting(t stats.Trial, expected num.Figure) string {
	rate, _ := expected.Rat()
	percent, whole := rate.Mul(num.Int(100)).Int64()
	if !whole || !expected.IsExact() {
		return ""
	}
	var others []string
	for n := max(percent-4, 0); n <= min(percent+4, 100); n++ {
		t.P = float64(n) / 100
		if n != percent && !t.Test().Rejects() {
			others = append(others, fmt.Sprint(n, "%"))
		}
	}
	if len(others) == 0 || len(others) > 2 {
		return ""
	}
	return "; so would " + strings.Join(others, " or ")
}

func pCell(p report.Plain) report.Cell { return report.Rough(num.Figure(p)) }

func oneRunLine(row report.CheckRow) report.Line {
	expected, low, high := report.Chance(row.Expected), rateCell(row.Low), rateCell(row.High)
	switch sign, _ := num.Figure(row.PValue).Sign(); {
	case sign == 0 && num.Figure(row.PValue).IsExact():
		return report.Sentence("Play disagrees with the model: at {}, this count is impossible.", expected)
	case !row.Agrees:
		return report.Sentence("Play disagrees with the model: at {}, the chance of a count this far off is {}. The true rate is likely from {} to {}.",
			expected, report.Chance(num.Figure(row.PValue)), low, high)
	case row.Verdict == tooLittle:
		return report.Sentence("There is too little data to tell: the true rate could be anything from {} to {}. \"luck samples\" says how much is needed.", low, high)
	}
	return report.Sentence("Play agrees with the model's {}. The true rate is likely from {} to {}.", expected, low, high)
}

// fitLine gives the verdict on what, which is a plural subject of a sentence.
func fitLine(what, verdict string, fit stats.Fit) report.Line {
	if fit.P.Impossible() {
		return report.Sentence(what + " disagree with the model: they hold something that it says is impossible.")
	}
	text := map[string]string{agrees: " agree with the model", disagrees: " disagree with the model", tooLittle: " are " + tooLittle}[verdict]
	method := [...]string{stats.Exact: ", small counts enumerated", stats.Pooled: ", small counts pooled"}[fit.Method]
	degrees := " degrees"
	if fit.Degrees == 1 {
		degrees = " degree"
	}
	return report.Sentence(what+text+": p = {} (chi-square {} on {}"+degrees+" of freedom"+method+").",
		pCell(report.Plain(fit.P.Figure())), report.Rough(estimated(fit.ChiSquare)), report.Count(fit.Degrees))
}

// weighOutlier sets the worst row, if it is rejected while the whole is not,
// against how many there are.
func (f *finding) weighOutlier(trials []stats.Trial, what string) {
	worst, least := 0, stats.LogP(0)
	for i, t := range trials {
		if !f.Rows[i].Agrees && t.Test() < least {
			worst, least = i, t.Test()
		}
	}
	if least == 0 || f.Verdict == disagrees {
		return
	}
	percent := 100 * stats.AnyOf(least, len(f.Rows)).Float()
	share := fmt.Sprintf("about %.2g%%", percent)
	switch {
	case percent < 0.1:
		share = "under 0.1%"
	case percent > 99:
		share = "over 99%"
	}
	f.lines = append(f.lines, report.Sentence(`"{}" sits `+side(trials[worst])+"; chance alone puts one of {} "+what+" that far off {} of the time.",
		report.Text(f.Rows[worst].Label), report.Count(len(f.Rows)), report.Text(share)))
}

// checkTable lays rows out for people, or else for CSV.
func checkTable(rows []report.CheckRow, csv bool) *report.Table {
	t := &report.Table{Columns: []string{"", "count", "of", "seen", "low", "high", "model", "p", "verdict"}, Detail: true}
	if csv {
		t = &report.Table{Main: true, Hidden: true, Columns: []string{
			"subject", "label", "successes", "trials", "rate", "low", "high", "expected", "p_value", "verdict",
		}}
	}
	t.Rows = report.Lazy(len(rows), func(i int) []report.Cell {
		r := rows[i]
		cells := []report.Cell{
			report.Text(r.Subject), report.Text(r.Label), report.Count(r.Successes), report.Count(r.Trials),
			rateCell(float64(r.Successes) / float64(r.Trials)), rateCell(r.Low), rateCell(r.High),
			report.Chance(r.Expected), pCell(r.PValue), {Text: r.Verdict, Strong: !r.Agrees},
		}
		return cells[len(cells)-len(t.Columns):]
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
			Label: r.Label, Seen: float64(r.Successes) / float64(r.Trials), Low: r.Low, High: r.High,
			Expected: r.Expected.Float(), Disagrees: !r.Agrees,
		})
	}
	return chart
}
