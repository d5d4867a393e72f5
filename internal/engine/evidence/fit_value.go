package evidence

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/stats"
	"github.com/luck/luck/internal/subject"
)

// fitSteps is how finely an interval is scanned before its best parts are searched.
const fitSteps = 200

// An unknown is the parameter that fit estimates.
type unknown struct {
	name    string
	percent bool
	values  []float64 // ascending
	between bool      // it may also lie between them
	whole   bool      // the model takes whole numbers only

	study   *study
	each    []*subject.Subject
	notes   subject.NoteSet
	refusal error                     // the first that the model gave for some value
	stepped bool                      // the chance stays level around the estimate
	tried   map[float64][]stats.Trial // whole values, which a search meets many times
}

func (j *job) fitValue(ctx context.Context, values []string, st *study, each []*subject.Subject) (*report.Report, error) {
	u := &unknown{study: st, each: each}
	if err := j.readUnknown(ctx, values, u); err != nil {
		return nil, err
	}
	e, ok, err := stats.Maximize(u.model(ctx, j.Progress, 2*fitSteps), u.values, u.between)
	switch {
	case err != nil:
		return nil, err
	case !ok:
		return nil, cmp.Or(u.refusal, fault.Inputf("these counts are impossible at every value of %s", option("for").Set(values[0])))
	}
	if err := j.settle(u, &e); err != nil {
		return nil, err
	}
	chances, err := u.predict(ctx, e.Value)
	if err != nil {
		return nil, err
	}
	j.Note(u.notes.List()...)
	p := fitP(e.Trials, 1)
	r := &report.Report{Data: &report.Fit{
		Estimate: &e.Value, Low: &e.Low, High: &e.High, TestLow: &e.TestLow, TestHigh: &e.TestHigh, PValue: new(report.Plain(p.Figure())),
	}}
	row := []report.Cell{report.Text(u.name), u.cell(e.Value), u.cell(e.Low), u.cell(e.High), u.cell(e.TestLow), u.cell(e.TestHigh)}
	if p.Rejects() { // an interval would be of values that are all ruled out
		r.Add(report.Sentence("Even the likeliest value of {}, {}, fits badly (p = {}), so widen the range or change the model.",
			row[0], row[1], pCell(report.Plain(p.Figure()))))
		r.Verdict = report.Sentence("No value of {} that was tried fits your counts, not even the likeliest, {}.", row[0], row[1])
	} else {
		r.Verdict = report.Sentence("{} is most likely {}, and could be anywhere from {} to {}.", row[0], row[1], row[4], row[5])
		r.Add(report.Sentence("{} is most likely {}; its 95% interval runs from {} to {}.", row[0], row[1], row[4], row[5]))
		line := u.wholeValues(ctx, e)
		if line != nil {
			r.Add(line)
		}
	}
	r.Add(&report.Table{
		Columns: []string{"name", "estimate", "low", "high", "test_low", "test_high"}, Rows: slices.Values([][]report.Cell{row}), Main: true, Hidden: true,
	})
	r.Add(checkChart(fmt.Sprintf("%s at %s = %s", j.Subjects[0].Title(), u.name, u.text(e.Value)), st.rows(chances)))
	return r, nil
}

// readUnknown reads --for: an interval, or values as for a table.
func (j *job) readUnknown(ctx context.Context, values []string, u *unknown) error {
	if len(values) == 1 && strings.ContainsAny(values[0], ":,") {
		a, err := j.Axis(ctx, values[0], j.Cells/len(u.each))
		if err != nil {
			return err
		}
		if !a.Numeric() {
			return fault.Inputf("fit estimates a number, so %s must list numbers", option("for").Set(values[0]))
		}
		for _, v := range a.Values {
			u.values = append(u.values, v.Float())
		}
		slices.Sort(u.values)
		u.name, u.percent = a.Name, a.Percent
		return nil
	}
	in, err := j.Interval(ctx, "fit", values)
	if err != nil {
		return err
	}
	span := in.Hi.Sub(in.Lo)
	if math.IsInf(in.Lo.Float(), 0) || math.IsInf(in.Hi.Float(), 0) || math.IsInf(span.Float(), 0) {
		return fault.Limitf("%s is past the limit of 1e308", option("for").Set(values[0]))
	}
	u.name, u.percent, u.between = in.Name, in.Percent, true
	for i := range int64(fitSteps + 1) {
		u.values = append(u.values, in.Lo.Add(span.Mul(num.Frac(i, fitSteps))).Float())
	}
	if in.Lo.IsInt() && in.Hi.IsInt() {
		middle := math.Floor(u.values[fitSteps/2])
		_, atWhole := u.predict(ctx, middle)
		_, atHalf := u.predict(ctx, middle+0.5)
		u.whole = atWhole == nil && atHalf != nil && span.Cmp(num.Int(1)) > 0 && !u.percent
		for x := u.values[0]; span.Float() <= fitSteps && x < in.Hi.Float() && x+1 > x; x++ {
			u.values = append(u.values, x) // where a model in steps takes them
		}
		slices.Sort(u.values)
	}
	u.values = slices.Compact(u.values)
	return nil
}

// at gives the subject of each run at one value.
func (u *unknown) at(x float64) func(i int) (*subject.Subject, error) {
	value, _ := num.ParseRat(strconv.FormatFloat(x, 'g', -1, 64)) // so that 0.1 is one tenth
	return func(i int) (*subject.Subject, error) { return u.each[i].AtNumber(u.name, value) }
}

func (u *unknown) predict(ctx context.Context, x float64) ([]num.Figure, error) {
	return u.study.predict(ctx, &u.notes, u.at(x))
}

// model starts a search, of about so many steps after its scan.
func (u *unknown) model(ctx context.Context, progress func(float64), steps int) stats.Model {
	calls := 0
	u.tried = map[float64][]stats.Trial{}
	return func(x float64) ([]stats.Trial, error) {
		calls++
		progress(min(float64(calls)/float64(len(u.values)+steps), 1))
		return u.trials(ctx, x)
	}
}

func (u *unknown) likeliest(ctx context.Context, progress func(float64)) (float64, error) {
	x, err := stats.Likeliest(u.model(ctx, progress, fitSteps/2), u.values, u.between)
	if u.whole {
		x = math.Round(x)
	}
	return x, err
}

func (u *unknown) atAnEnd(x float64) bool {
	first, last := u.values[0], u.values[len(u.values)-1]
	return min(x-first, last-x) <= 1e-9*(last-first)
}

// trials makes the counts impossible at a value that the model refuses.
func (u *unknown) trials(ctx context.Context, x float64) ([]stats.Trial, error) {
	if u.whole {
		x = math.Round(x)
	}
	if trials, ok := u.tried[x]; ok {
		return trials, nil
	}
	chances, err := u.predict(ctx, x)
	if fault.IsRefusal(err) {
		u.refusal = cmp.Or(u.refusal, fault.Errorf("at %s=%s: %w", u.name, u.text(x), err))
		return []stats.Trial{{K: 1, N: 1}}, nil
	} else if err != nil {
		return nil, err
	}
	trials := u.study.trials(chances)
	if u.whole {
		u.tried[x] = trials
	}
	return trials, nil
}

// settle picks a plain value where many fit equally, and notes what the three
// figures of an estimate do not show.
func (j *job) settle(u *unknown, e *stats.Estimate) error {
	first, last := u.values[0], u.values[len(u.values)-1]
	if e.From == first && e.To == last && first < last {
		return fault.Inputf("%s does not change the chance anywhere from %s to %s, so the counts say nothing about it",
			u.name, u.text(first), u.text(last))
	}
	switch plain := math.Floor(e.To); {
	case u.whole:
		e.Value, e.Low, e.High = math.Round(e.Value), math.Round(e.Low), math.Round(e.High)
		e.TestLow, e.TestHigh = math.Round(e.TestLow), math.Round(e.TestHigh)
	case u.between && e.To-e.From > 1e-6*(last-first):
		u.stepped = true
		if plain >= e.From && !u.percent && e.To < last {
			e.Value = plain
		} else if e.To == last {
			e.Value = e.From
		}
		j.Notef("The chance does not change between %s = %s and %s, so all those values fit equally well.", u.name, u.text(e.From), u.text(e.To))
	}
	if e.TestLow == first || e.TestHigh == last {
		j.Notef("The interval reaches an end of %s; if %s can lie beyond it, widen the range.", option("for"), u.name)
	}
	if e.Gaps {
		j.Notef("Separate values fit, and some between them do not; narrow %s to see each.", option("for"))
	}
	if u.refusal != nil {
		j.Notef("Values that the model refuses were left out, such as %s.", fault.FirstLine(u.refusal))
	}
	return nil
}

func (u *unknown) cell(x float64) report.Cell {
	if u.percent {
		return rateCell(x)
	}
	return report.Number(estimated(x))
}

func (u *unknown) text(x float64) string {
	if u.percent {
		return fmt.Sprintf("%.4g%%", 100*x)
	}
	return fmt.Sprintf("%.5g", x)
}

// wholeValues lists the whole percents in a narrow interval, as games mostly
// use them, or the whole numbers if the model moves in steps.
func (u *unknown) wholeValues(ctx context.Context, e stats.Estimate) report.Line {
	scale, what := 1.0, "numbers"
	if u.percent {
		scale, what = 100, "percents"
	}
	first, last := math.Ceil(scale*e.TestLow), math.Floor(scale*e.TestHigh)
	if !u.percent && !u.stepped || !u.between || e.Gaps || last < first || last > first+5 {
		return nil
	}
	var values []string
	for n := range int(last-first) + 1 {
		x := (first + float64(n)) / scale
		trials, err := u.trials(ctx, x)
		if err == nil && (len(trials) > 1 || !trials[0].Test().Rejects()) { // it may lie in a hole of the interval
			values = append(values, u.text(x))
		}
	}
	if len(values) == 0 {
		return nil
	}
	return report.Sentence("Whole "+what+" that fit: {}.", report.Text(strings.Join(values, ", ")))
}
