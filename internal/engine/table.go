package engine

import (
	"context"
	"errors"
	"strings"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/eval"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/parallel"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/rules"
	"github.com/luck/luck/internal/subject"
)

// cellBytes is the memory of a cell whose figure is short.
const cellBytes = 80

// A sweep is the mean of each answer at each point of one or two axes. Its
// points run through the last axis first.
type sweep struct {
	axes   []*subject.Axis
	labels []string
	points int
	cells  []num.Figure // point by point, one for each label
	truth  []bool       // for each cell, whether it is a chance

	rivalry
	simulated bool
	senses    []rules.Sense // for each label
	contested []bool        // by the first answer of a group: different ones lead at different points
}

type tableOptions struct {
	For []string `json:"for" required:"true" completes:"stat=" help:"vary a parameter, stat or rank: <NAME=VALUES>"`
	subject.FightOptions
}

func table(ctx context.Context, j *job, o tableOptions) (*report.Report, error) {
	w, err := j.planSweep(ctx, o.For)
	if err != nil {
		return nil, err
	}
	if err := j.fill(ctx, w); err != nil {
		return nil, err
	}
	w.rivalry, w.contested = j.rivalry(), make([]bool, len(w.labels))
	for _, group := range w.groups {
		w.contested[group[0]] = w.leadChanges(group)
	}
	r := &report.Report{Data: &report.Sweep{Labels: w.labels, Rows: report.Lazy(w.points, w.data)}}
	r.Verdict = w.verdict(j.entrants()[0])
	r.Add(w.layout()...)
	return r, nil
}

func (j *job) planSweep(ctx context.Context, axes []string) (*sweep, error) {
	switch {
	case len(axes) == 0:
		return nil, fault.Inputf("table needs the values to try, such as %s, %s or %s",
			option("for").Set("t=1..20"), option("for").Set("c=0..100%:5%"), option("for").Set("ac=12,15,18"))
	case len(axes) > 2:
		return nil, fault.Inputf("table takes one %s, or two for a grid, not %d", option("for"), len(axes))
	}
	w := &sweep{labels: j.Labels(), points: 1, simulated: j.simulated(), senses: j.Senses()}
	for _, text := range axes {
		a, err := j.Axis(ctx, text, j.Cells/len(w.labels)/w.points)
		if err != nil {
			return nil, err
		}
		if len(w.axes) > 0 && a.SameAs(w.axes[0], j.Subjects[0]) {
			return nil, fault.Inputf("both %s vary %s; for more values of one name, use a list: %[2]s=1..5,10,20", option("for"), a.Name)
		}
		w.axes, w.points = append(w.axes, a), w.points*len(a.Values)
	}
	w.cells, w.truth = make([]num.Figure, w.points*len(w.labels)), make([]bool, w.points*len(w.labels))
	return w, nil
}

// indexes returns a point's place on each axis.
func (w *sweep) indexes(point int) [2]int {
	if len(w.axes) == 1 {
		return [2]int{point}
	}
	columns := len(w.axes[1].Values)
	return [2]int{point / columns, point % columns}
}

func (w *sweep) subjectAt(s *subject.Subject, point int) (_ *subject.Subject, err error) {
	at := w.indexes(point)
	for k := 0; k < len(w.axes) && err == nil; k++ {
		s, err = w.axes[k].Apply(s, at[k])
	}
	return s, err
}

// where names a point: "t=3" or "a=1 b=2".
func (w *sweep) where(point int) string {
	at := w.indexes(point)
	var parts []string
	for k, a := range w.axes {
		parts = append(parts, a.Name+"="+a.Text(at[k]))
	}
	return strings.Join(parts, " ")
}

func (w *sweep) evaluate(ctx context.Context, s *subject.Subject, point int) (*subject.Result, error) {
	s, err := w.subjectAt(s, point)
	if err != nil {
		return nil, err
	}
	return s.Needing(eval.MeanOnly).Evaluate(ctx)
}

// foresee refuses a long sweep whose figures, going by a few, are far past the
// limit of memory. Any other error is left for fill to meet in its order.
func (j *job) foresee(ctx context.Context, w *sweep) error {
	const long, probes = 2000, 8
	if w.points < long || w.simulated {
		return nil
	}
	bytes := 0
	for i := range probes * len(j.Subjects) {
		result, err := w.evaluate(ctx, j.Subjects[i/probes], (2*(i%probes)+1)*w.points/(2*probes))
		if err != nil {
			break
		}
		for _, a := range result.Answers {
			bytes += a.Mean().Bytes()
		}
	}
	return budget.From(ctx).Reserve(float64(bytes) * float64(w.points) / probes / 2)
}

// fill evaluates every subject at every point, on all cores.
func (j *job) fill(ctx context.Context, w *sweep) error {
	if err := j.foresee(ctx, w); err != nil {
		return err
	}
	first := make([]int, len(j.Subjects)+1) // each subject's first column
	for k, s := range j.Subjects {
		first[k+1] = first[k] + s.Answers()
	}
	var notes subject.NoteSet
	question := budget.From(ctx)
	err := parallel.Each(ctx, w.points*len(j.Subjects), j.Progress, func(ctx context.Context, i int) error {
		point, k := i/len(j.Subjects), i%len(j.Subjects)
		result, err := w.evaluate(ctx, j.Subjects[k], point)
		switch {
		case errors.Is(err, eval.ErrDivision):
			notes.Add(i, j.Subjects[k].Notef("A cell is left empty where it divides by zero, first at %s.", fault.Detail(w.where(point))))
			return nil
		case err != nil:
			return fault.Errorf("at %s: %w", w.where(point), err)
		}
		notes.Add(i, result.Notes...)
		for n, a := range result.Answers {
			cell := point*len(w.labels) + first[k] + n
			w.cells[cell], w.truth[cell] = a.Mean(), a.Kind() == num.Truth
			if err := question.Keep(cellBytes + w.cells[cell].Bytes()); err != nil {
				return err
			}
			if a.Kind() == num.Label {
				notes.Add(i, fault.Notef("A cell is left empty where the answer gives labels, which have no mean."))
			}
			if a.Kind() == num.List {
				notes.Add(i, fault.Notef("A cell is left empty where the answer is a list, which has no mean; ask for a number, such as its total(…)."))
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, s := range j.Subjects {
		start, _ := w.subjectAt(s, 0) // each was made once already
		end, _ := w.subjectAt(s, w.points-1)
		j.NoteEnds(ctx, [2]*subject.Subject{start, end}, [2]string{w.where(0), w.where(w.points - 1)})
	}
	j.Note(notes.List()...)
	return nil
}
