package engine

import (
	"context"
	"maps"
	"math"
	"slices"
	"sync"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/eval"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/ir/dependence"
	"github.com/luck/luck/internal/markov/passage"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/sample"
	"github.com/luck/luck/internal/subject"
	"github.com/luck/luck/internal/syntax"
)

// A varyingRoll is one answer of a subject, as a function of a name that the
// command gives: the life left, or the number of a try.
type varyingRoll struct {
	subject *subject.Subject
	owner   int // the subject's place in the question
	answer  int
	label   string
	name    string
	reads   bool // the subject reads name
	vet     vetter
	notes   subject.NoteSet

	mu      sync.Mutex
	reading string
}

// A vetter checks a roll, which was made with its name set to x, and converts it
// to what the command needs.
type vetter func(r *varyingRoll, x num.Rat, d *dist.Dist) (*dist.Dist, error)

func (r *varyingRoll) varying() (passage.Piecewise, error) {
	s := r.subject.Seeing(r.name, &syntax.Name{Name: dependence.X})
	usage, err := s.Usage()
	v := passage.Piecewise{Roll: r.at, Piece: func(num.Rat) num.Piece { return num.Piece{} }}
	r.reads = slices.Contains(usage.Bound, r.name)
	if program, err := s.Symbolic(); err == nil && r.reads { // otherwise the first roll fails, and says why
		v.Piece = dependence.PiecewiseConstant(program)
	}
	if slices.ContainsFunc(usage.Params, func(p ir.Param) bool { return p.Name == r.name }) {
		r.notes.Add(0, fault.Notef("This command gives %s its values, so the default of param %[1]s is not used; rename the param if it means something else.", r.name))
	}
	return v, err
}

func (r *varyingRoll) at(ctx context.Context, x num.Rat) (*dist.Dist, error) {
	result, err := r.subject.Seeing(r.name, &syntax.Number{Value: x}).Evaluate(ctx)
	if err != nil && r.reads && ctx.Err() == nil {
		err = fault.Errorf("where %s is %s: %w", r.name, x.Decimal(), err)
	}
	if err != nil {
		return nil, err
	}
	r.notes.Add(0, result.Notes...)
	answer := result.Answers[r.answer]
	r.mu.Lock()
	r.reading = answer.Reading
	r.mu.Unlock()
	return r.vet(r, x, answer.Dist)
}

// A countSet is how many hits or tries each answer of some subjects takes.
type countSet struct {
	answers []subject.Answer
	owners  []int                // the subject of each
	others  [][]*sample.Estimate // if they are simulated, the experiment's further results
	data    []report.Answer
	sooner  []report.Cell // the chance that each count is below its counterpart
	rivalry
}

// A counter works out a count exactly.
type counter func(*varyingRoll, passage.Piecewise, dist.Options) (passage.Count, error)

// countEach calls count, or else simulates the experiment, for each answer of the subjects, in order.
func (j *job) countEach(ctx context.Context, name string, vet vetter, count counter, e experiment) (*countSet, error) {
	t, names := new(countSet), j.Labels()
	var counts []passage.Count
	for owner, s := range j.Subjects {
		for k := range s.Answers() {
			i := len(t.answers)
			roll := &varyingRoll{subject: s, owner: owner, answer: k, label: names[i], name: name, vet: vet}
			v, err := roll.varying()
			if err != nil {
				return nil, s.Reword(ctx, err)
			}
			var answer subject.Answer
			if j.simulated() {
				answer, err = t.simulate(ctx, roll, s.Reporting(j.Part(i, len(names))).Needing(j.need(eval.Whole)), e)
			} else {
				var c passage.Count
				c, err = roll.count(v, count, dist.Options{Exact: j.Exact, Progress: j.Part(i, len(names))}, e)
				counts, answer.Dist = append(counts, c), c.Dist
			}
			if err != nil && len(names) > 1 && ctx.Err() == nil {
				err = subject.For(names[i], err)
			}
			if err != nil {
				return nil, err
			}
			j.Note(s.Own(roll.notes.List()...)...)
			answer.Label, answer.Reading = names[i], roll.reading
			t.answers, t.owners = append(t.answers, answer), append(t.owners, owner)
		}
	}
	j.compareCounts(ctx, t, counts)
	return t, nil
}

// count returns r's exact count. Past a limit, its error says how to try the experiment instead.
func (r *varyingRoll) count(v passage.Piecewise, count counter, effort dist.Options, e experiment) (passage.Count, error) {
	s := r.subject
	if !r.reads {
		r.subject = s.Reporting(effort.Progress)
	}
	c, err := count(r, v, effort)
	return c, subject.OrSimulate(err, func(ctx context.Context, simulation subject.Simulation) (float64, error) {
		result, err := s.Simulating(simulation).Experiment(ctx, r.name, e(r))
		if err != nil {
			return 0, err
		}
		return result.Work, nil
	})
}

// compareCounts fills in t's figures, given its exact counts, if it has any.
func (j *job) compareCounts(ctx context.Context, t *countSet, counts []passage.Count) {
	beats := func(a, b int) *num.Figure {
		if counts == nil || j.onlyMoments {
			return j.beats(ctx, t.answers[a], t.answers[b])
		}
		return new(counts[a].Beats(ctx, counts[b]))
	}
	t.data, t.sooner = j.figures(t.answers), make([]report.Cell, len(t.answers))
	t.rivalry = j.rivalry()
	j.noteUnmatched(t.rivalry)
	for i, k := range t.against {
		if k != i {
			a := &t.data[i]
			a.Against, a.Change, a.Beats = &k, new(gain(meanOf(t.answers[k]), meanOf(t.answers[i]))), beats(i, k)
			t.sooner[i] = optional(report.Chance, beats(k, i))
		}
	}
}

func optional(cell func(num.Figure) report.Cell, f *num.Figure) report.Cell {
	if f == nil {
		return report.Cell{}
	}
	return cell(*f)
}

// countCell gives a number of hits or tries in full, if it is known exactly.
func countCell(f num.Figure) report.Cell {
	if n, fits := f.Value().Int64(); fits && f.IsExact() {
		return report.Count(n)
	}
	return report.Number(f)
}

// countSummary returns the table of means, with the command's own columns among them.
func (j *job) countSummary(t *countSet, mean string, columns []string, cells func(report.Answer) []report.Cell) *report.Table {
	var rows [][]report.Cell
	for i, a := range t.data {
		rows = append(rows, slices.Concat(
			[]report.Cell{report.Text(a.Label), report.Number(a.Mean), report.Fraction(a.Mean), report.Rough(a.SD)},
			cells(a),
			[]report.Cell{optional(report.Change, a.Change), t.sooner[i], optional(report.Chance, a.Beats)},
		))
	}
	return addAgainst(&report.Table{
		Columns: slices.Concat([]string{"", mean, "fraction", "sd"}, columns, []string{"change", "sooner", "later"}),
		Rows:    slices.Values(rows), Main: j.summaryIsMain(t.answers),
	}, t.data)
}

// milestones returns the table of how many are enough, for a few chances. An answer
// with a rate has the seconds too.
func (t *countSet) milestones(title string) *report.Table {
	var rows [][]report.Cell
	for _, a := range t.data {
		counts, seconds := []report.Cell{report.Text(a.Label)}, []report.Cell{report.Text("  in seconds")}
		for _, f := range []num.Figure{num.Figure(a.Min), quantile(a, "10"), quantile(a, "50"), quantile(a, "90"), quantile(a, "99"), num.Figure(a.Max)} {
			var count, time report.Cell
			if !f.Missing() {
				count, time = countCell(f), report.Rough(f.Div(num.Figure(a.Rate)))
			}
			counts, seconds = append(counts, count), append(seconds, time)
		}
		rows = append(rows, counts)
		if a.Seconds != nil {
			rows = append(rows, seconds)
		}
	}
	return &report.Table{Columns: []string{title, "soonest", "10%", "50%", "90%", "99%", "latest"}, Rows: slices.Values(rows), Hidden: t.data[0].Quantiles == nil}
}

// countCharts returns a chart for each group of like answers.
func (j *job) countCharts(t *countSet, unit, title string) (charts []report.Block) {
	for _, group := range t.groups {
		chart := j.countChart(members(t.answers, group), unit, title)
		chart.OneOfSeveral, charts = len(t.groups) > 1, append(charts, chart)
	}
	return charts
}

// countChart plots the chance of being done by each count, unless another view
// was asked for.
func (j *job) countChart(answers []subject.Answer, unit, title string) *report.Distribution {
	const fewCells = 20_000 // past this, a chart cannot show where in its range a cell is placed
	chart := j.distribution(answers)
	chart.Unit, chart.Title = unit, title
	if !j.viewGiven {
		chart.View = report.AtMost
	}
	for i := range chart.Series {
		d := answers[i].Dist
		if d != nil && d.Tier() == dist.Bracketed && d.Len() <= fewCells {
			chart.Series[i].Points = func() (x, p []float64) { return countPoints(d) }
		}
	}
	return chart
}

// countPoints places every cell of a count on a chart. A narrow range is shared
// among its whole numbers, and a wide one goes to its estimate.
func countPoints(d *dist.Dist) (x, p []float64) {
	const narrow = 8
	chances := map[float64]float64{}
	for v, w := range d.Cells() {
		s := v.Interval()
		lo, n := math.Ceil(s.Lo), math.Floor(s.Hi)-math.Ceil(s.Lo)+1
		if !(1 <= n && n <= narrow) {
			lo, n = math.Round(s.Mid), 1
		}
		for k := range int(n) {
			chances[lo+float64(k)] += w.Float() / n
		}
	}
	x = slices.Sorted(maps.Keys(chances))
	for _, at := range x {
		p = append(p, chances[at])
	}
	return x, p
}
