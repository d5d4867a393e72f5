package evidence

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/render/digits"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/stats"
	"github.com/luck/luck/internal/subject"
	"github.com/luck/luck/internal/words"
)

// mostSamples keeps a count within the whole numbers that a float64 holds.
const mostSamples = 1e15

// SamplesOptions are those of [Samples].
type SamplesOptions struct {
	Power   string `json:"power" help:"notice the difference with this <CHANCE> (default 80%)"`
	TwoRuns bool   `json:"two_runs" help:"measure both rates, each in a run of its own"`
	Within  string `json:"within" help:"measure one rate to ± <MARGIN>, such as 1%"`
	Rate    string `json:"rate" help:"say how long it takes at <N> hits per second"`
}

type samplesJob struct {
	*subject.Loader
	SamplesOptions
}

// Samples says how many hits tell two rates apart, or measure one.
func Samples(ctx context.Context, loader *subject.Loader, o SamplesOptions) (*report.Report, error) {
	j := samplesJob{loader, o}
	rates, err := j.rates(ctx)
	if err != nil {
		return nil, err
	}
	var n float64
	var purpose report.Line
	switch {
	case len(rates) == 1 && j.Within != "" && !j.TwoRuns && j.Power == "":
		n, purpose, err = j.samplesWithin(ctx, rates[0])
	case len(rates) == 2 && j.Within == "":
		n, purpose, err = j.samplesApart(ctx, rates[0], rates[1])
	default:
		err = fault.Inputf("samples takes two rates to tell apart, as in 56%% 57%%, or one rate and a precision, as in 26%% %s", option("within").Set("1%"))
	}
	if err != nil {
		return nil, err
	}
	if n > mostSamples {
		return nil, fault.Limitf("that would take over 1e15 hits, which is past the limit")
	}
	data := &report.Samples{Samples: int64(n)}
	r := &report.Report{Data: data}
	r.Add(slices.Insert(purpose, 0, report.Count(data.Samples).Highlight()))
	row := []report.Cell{report.Count(data.Samples), {}}
	r.Verdict = report.Sentence("You need " + roughCount(n) + " hits")
	if j.TwoRuns {
		r.Verdict = append(r.Verdict, report.Text(" in each of two runs"))
	}
	rate, err := j.hitRate(ctx)
	if err != nil {
		return nil, err
	}
	if rate.Sign() > 0 {
		seconds := num.Int(data.Samples).Div(rate)
		if j.TwoRuns {
			seconds = seconds.Add(seconds)
		}
		data.Seconds, row[1] = new(num.Exactly(seconds)), report.Number(num.Exactly(seconds))
		r.Add(report.Sentence("At {} a second, that takes {} in all.", report.Text(j.Rate), report.Text(roughTime(seconds.Float()))))
		r.Verdict = append(r.Verdict, report.Text(", which takes "+roughTime(seconds.Float())))
	}
	r.Verdict = append(r.Verdict, report.Text("."))
	r.Add(&report.Table{Columns: []string{"samples", "seconds"}, Rows: slices.Values([][]report.Cell{row}), Main: true, Hidden: true})
	return r, nil
}

// hitRate reads the hits a second, which may have a decimal comma.
func (j samplesJob) hitRate(ctx context.Context) (num.Rat, error) {
	text, doubt, err := words.Rate(j.Rate)
	if err != nil {
		return num.Rat{}, err
	}
	j.Note(doubt)
	return j.HitRate(ctx, text)
}

func (j samplesJob) rates(ctx context.Context) (rates []num.Figure, _ error) {
	if len(j.Args) == 0 {
		return nil, nil
	}
	if err := j.Load(ctx); err != nil {
		return nil, err
	}
	var notes subject.NoteSet
	for i, s := range j.Subjects {
		rate, err := s.Chance(ctx, i, &notes)
		if err != nil {
			return nil, err
		}
		rates = append(rates, rate)
	}
	j.Note(notes.List()...)
	return rates, nil
}

func (j samplesJob) samplesWithin(ctx context.Context, rate num.Figure) (float64, report.Line, error) {
	margin, err := j.Share(ctx, "within", strings.TrimLeft(j.Within, "± "), "1%")
	return stats.SamplesWithin(chanceFloat(rate), margin),
		report.Sentence(" hits measure a rate near {} to within {} either way, with 95% confidence.", report.Chance(rate), rateCell(margin)), err
}

func (j samplesJob) samplesApart(ctx context.Context, first, second num.Figure) (float64, report.Line, error) {
	power, err := j.Share(ctx, "power", cmp.Or(j.Power, "80%"), "80%")
	a, b := chanceFloat(first), chanceFloat(second)
	if err == nil && a == b {
		err = fault.Inputf("the two rates are the same, so no number of hits tells them apart")
	}
	if err != nil {
		return 0, nil, err
	}
	cells := []report.Cell{report.Chance(first), report.Chance(second), rateCell(power)}
	if j.TwoRuns {
		return stats.SamplesBetween(a, b, power),
			report.Sentence(" hits in each of two runs tell {} from {}, {} of the time, testing at 5%.", cells...), nil
	}
	n := j.vetSamples(stats.SamplesAgainst(a, b, power), a, b, power)
	return n, report.Sentence(" hits rule out {} if the true rate is {}, {} of the time, testing at 5%.", cells...), nil
}

// vetSamples holds the normal approximation n against the exact test, which for
// rare events and short runs has less power. A small shortfall gets a note; a
// large one, the exact figure in its place.
func (j samplesJob) vetSamples(n, known, other, power float64) float64 {
	const small, large, cheap = 0.02, 0.1, 1e9
	if n*known*(1-known) > cheap || n > mostSamples/10 {
		return n
	}
	exact := stats.Power(int64(n), known, other)
	if exact >= power-small {
		return n
	}
	enough := n
	for stats.Power(int64(enough), known, other) < power && enough < mostSamples {
		enough = math.Ceil(enough * 1.005)
	}
	if exact < power-large {
		return enough
	}
	j.Note(fault.Notef("This is the usual normal approximation. With counts so small, the exact test of %s has a power of %.0f%%, "+
		"and reaches %.4g%% at %s hits.", fault.Command("check"), 100*exact, 100*power, digits.Cell(report.Count(int64(enough)))))
	return n
}

// roughCount gives a whole number to three digits.
func roughCount(n float64) string {
	unit := math.Pow10(max(len(fmt.Sprint(int64(n)))-3, 0))
	text := digits.Cell(report.Count(int64(math.Round(n/unit) * unit)))
	if unit == 1 {
		return text
	}
	return "about " + text
}

func roughTime(seconds float64) string {
	for _, unit := range []struct {
		name    string
		seconds float64
	}{{"years", 365.25 * 86400}, {"days", 86400}, {"hours", 3600}, {"minutes", 60}} {
		if seconds >= 2*unit.seconds {
			return fmt.Sprintf("%.1f %s", seconds/unit.seconds, unit.name)
		}
	}
	return fmt.Sprintf("%.3g seconds", seconds)
}
