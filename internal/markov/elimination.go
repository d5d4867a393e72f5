package markov

import (
	"container/heap"
	"slices"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/kernel"
	"github.com/luck/luck/internal/nat"
	"github.com/luck/luck/internal/num"
)

// An elimination removes the circles among some states. Taking them in order, it
// rewrites each one's row to lead only to later states or out, which leaves the
// chance of each way out as it was. The first columns are the states themselves,
// and the others are the ways out.
//
// This is the state elimination of Grassmann, Taksar and Heyman, which never
// subtracts. In floats, changing one row by factors of 1±e changes no result by
// more than about 2e (O'Cinneide, 1993). Added up over all steps, that is far less
// than the bounds of the single weights would grow to, so slack stands in for them.
type elimination struct {
	calc   *dist.Calc
	held   budget.Holding
	rows   []row
	floats bool // exactness has been given up
	slack  float64

	// If set, what was substituted into each row, and then at its own column the
	// chance of leaving it. With rows, that is an LU factorisation.
	lower []row

	// The row at hand, by column: in w while exact, and then in f.
	w       []dist.Weight
	f       []float64
	filled  []bool
	earlier columnHeap
	later   []int32
}

// A row is some columns and their weights.
type row struct {
	columns []int32
	w       []dist.Weight // nil once the row is in floats
	f       []float64
	abs     float64 // the absolute error of f in all
}

func (r *row) add(column int32, w dist.Weight) {
	r.columns, r.w = append(r.columns, column), append(r.w, w)
}

// weight returns entry k of a reduced row.
func (r *row) weight(k int) dist.Weight {
	if r.w != nil {
		return r.w[k]
	}
	return dist.FloatWeight(r.f[k], 0, 2*r.abs)
}

func (r *row) bytes() float64 {
	bytes := 100 + 4*cap(r.columns) + 8*cap(r.f) + 48*cap(r.w)
	for _, w := range r.w {
		bytes += 16 * int(w.Words())
	}
	return float64(bytes)
}

// eliminate reduces e.rows, which have so many columns. The caller releases e.held.
func (e *elimination) eliminate(columns int) error {
	e.w, e.f, e.filled = make([]dist.Weight, columns), make([]float64, columns), make([]bool, columns)
	e.held = e.calc.Account().Hold()
	for i := range e.rows {
		if err := e.reduce(int32(i)); err != nil {
			return err
		}
		bytes := e.rows[i].bytes()
		if e.lower != nil {
			bytes += e.lower[i].bytes()
		}
		if err := e.held.Grow(bytes); err != nil {
			return err
		}
		e.calc.Report(float64(i) / float64(len(e.rows)))
	}
	return nil
}

type columnHeap []int32

func (h columnHeap) Len() int           { return len(h) }
func (h columnHeap) Less(i, j int) bool { return h[i] < h[j] }
func (h columnHeap) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *columnHeap) Push(x any)        { *h = append(*h, x.(int32)) } //nolint:forcetypeassert // container/heap predates generics
func (h *columnHeap) Pop() any          { *h = (*h)[:len(*h)-1]; return nil }

// fill notes that row i has something in a column.
func (e *elimination) fill(i, column int32) {
	e.filled[column] = true
	if column < i {
		heap.Push(&e.earlier, column)
	} else {
		e.later = append(e.later, column)
	}
}

// pop takes the earliest column out of the row at hand.
func (e *elimination) pop() (column int32, w dist.Weight, f float64) {
	column = e.earlier[0]
	heap.Pop(&e.earlier)
	w, f = e.w[column], e.f[column]
	e.w[column], e.f[column], e.filled[column] = dist.Weight{}, 0, false
	return column, w, f
}

func (e *elimination) record(i, column int32, w dist.Weight) {
	if e.lower != nil {
		e.lower[i].add(column, w)
	}
}

// reduce replaces each move of row i to an earlier state by where that leads, and
// scales the row for the moves that come back to i.
func (e *elimination) reduce(i int32) error {
	r := &e.rows[i]
	e.floats = e.floats || slices.ContainsFunc(r.w, func(w dist.Weight) bool { return !w.Exact() })
	for k, column := range r.columns {
		if !e.filled[column] {
			e.fill(i, column)
		}
		e.w[column] = e.w[column].Add(r.w[k])
	}
	for !e.floats && len(e.earlier) > 0 {
		from := &e.rows[e.earlier[0]]
		size := e.w[e.earlier[0]].Words() + from.w[0].Words()
		e.floats = !e.calc.Affords(nat.Cost{Nanos: float64(len(from.w)) * (100 + min(size, 1)*3000 + size*(200+10*size))})
		if err := e.calc.Spend(0); err != nil {
			return err
		}
		if !e.floats {
			e.substituteExactly(i)
		}
	}
	steps := 0.0
	if e.floats {
		steps = e.finishInFloats(i)
	} else {
		e.finishExactly(i)
	}
	for _, column := range e.later {
		e.w[column], e.f[column], e.filled[column] = dist.Weight{}, 0, false
	}
	e.later = e.later[:0]
	return e.calc.Spend(steps + 200*float64(len(e.rows[i].columns)))
}

func (e *elimination) substituteExactly(i int32) {
	earlier, through, _ := e.pop()
	e.record(i, earlier, through)
	from := &e.rows[earlier]
	for k, column := range from.columns {
		if !e.filled[column] {
			e.fill(i, column)
		}
		e.w[column] = e.w[column].Add(through.Mul(from.w[k])).Reduced()
	}
}

// onward returns the columns of row i that are left, but for its own.
func (e *elimination) onward(i int32) []int32 {
	return slices.DeleteFunc(slices.Clone(e.later), func(column int32) bool { return column == i })
}

func (e *elimination) finishExactly(i int32) {
	r := row{columns: e.onward(i)}
	var leaving dist.Weight
	for _, column := range r.columns {
		leaving = leaving.Add(e.w[column])
	}
	for _, column := range r.columns {
		w := e.w[column].Div(leaving)
		r.w, r.f = append(r.w, w), append(r.f, w.Float())
	}
	r.abs = float64(len(r.f)) * kernel.Floor
	e.rows[i] = r
	e.record(i, i, leaving)
}

func (e *elimination) finishInFloats(i int32) (steps float64) {
	rel, abs := 0.0, 0.0
	for _, column := range slices.Concat(e.earlier, e.later) {
		f, ownRel, ownAbs := e.w[column].Bounds()
		e.f[column], rel, abs = f, max(rel, ownRel), abs+ownAbs
	}
	for len(e.earlier) > 0 {
		earlier, _, through := e.pop()
		e.record(i, earlier, dist.FloatWeight(through, 0, 0))
		from := &e.rows[earlier]
		for k, column := range from.columns {
			if !e.filled[column] {
				e.fill(i, column)
			}
			e.f[column] += max(through*from.f[k], kernel.Floor)
		}
		rel, abs = rel+4*num.Ulp, abs+through*from.abs+float64(len(from.f))*kernel.Floor
		steps += float64(50 + 3*len(from.f))
	}
	r := row{columns: e.onward(i)}
	r.f = make([]float64, len(r.columns))
	for k, column := range r.columns {
		r.f[k] = e.f[column]
	}
	leaving := dist.SumFloats(r.f)
	for k := range r.f {
		r.f[k] /= leaving
	}
	r.abs = min(1, abs/leaving)
	e.rows[i], e.slack = r, e.slack+2.01*(rel+3*num.Ulp)
	e.record(i, i, dist.FloatWeight(leaving, 0, 0))
	return steps
}
