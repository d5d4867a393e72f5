package engine

import (
	"slices"

	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/subject"
)

func (w *sweep) row(point int) []num.Figure {
	return w.cells[point*len(w.labels):][:len(w.labels)]
}

func (w *sweep) data(point int) report.SweepRow {
	at, row := w.indexes(point), report.SweepRow{Cells: w.row(point)}
	for k, a := range w.axes {
		row.At = append(row.At, report.Field[num.Value]{Name: a.Name, Value: a.Values[at[k]]})
	}
	for _, group := range w.groups {
		var leader *int
		if i, ok := w.leader(point, group); ok {
			leader = &i
		}
		row.Leaders = append(row.Leaders, leader)
	}
	if row.Leader = row.Leaders[0]; len(w.groups) == 1 {
		row.Leaders = nil
	}
	return row
}

// cell returns one answer at one point.
func (w *sweep) cell(point, answer int) report.Cell {
	i := point*len(w.labels) + answer
	return meanCell(w.cells[i], w.truth[i])
}

// leader returns the best of a group of answers at a point, unless there is a tie.
func (w *sweep) leader(point int, group []int) (answer int, ok bool) {
	k, ok := leader(members(w.row(point), group), shared(members(w.senses, group)))
	return group[k], ok
}

// marked returns the answers to highlight at a point. A mark on the same answer
// all the way down would say nothing, and would spoil a table that is to be pasted.
func (w *sweep) marked(point int) (answers []int) {
	for _, group := range w.groups {
		if !w.contested[group[0]] {
			continue
		}
		if answer, ok := w.leader(point, group); ok {
			answers = append(answers, answer)
		}
	}
	return answers
}

func (w *sweep) leadChanges(group []int) bool {
	first := -1
	for point := 0; point < w.points && len(group) > 1; point++ {
		switch i, ok := w.leader(point, group); {
		case ok && first < 0:
			first = i
		case ok && i != first:
			return true
		}
	}
	return false
}

// widestGrid is the most columns that a grid is shown with. A wider one is
// listed a point to a row.
const widestGrid = 40

func (w *sweep) layout() []report.Block {
	list := w.list()
	blocks := []report.Block{list}
	if len(w.axes) == 2 {
		list.Hidden = len(w.axes[1].Values) <= widestGrid
		for answer := range w.labels {
			if list.Hidden {
				blocks = append(blocks, w.grid(answer))
			}
			blocks = append(blocks, w.heatMap(answer))
		}
	} else if slices.ContainsFunc(w.cells, func(f num.Figure) bool { return !f.Missing() }) {
		for _, group := range w.groups {
			blocks = append(blocks, w.chart(group))
		}
	}
	tier, contested := "exact", slices.Contains(w.contested, true)
	if slices.ContainsFunc(w.cells, func(f num.Figure) bool { return !f.IsExact() && !f.Missing() }) {
		tier = "not all exact, but right to the digits shown"
	}
	switch {
	case w.simulated && contested:
		tier = "a leader is marked where its interval is clear of the others"
	case w.simulated:
		return blocks
	case contested && len(w.groups) > 1:
		tier += "; the leader among like answers is marked"
	case contested:
		tier += "; the leader at each point is marked"
	}
	return append(blocks, report.Caption{report.Text(tier)})
}

// list is the table with a row for each point.
func (w *sweep) list() *report.Table {
	t := &report.Table{Main: true}
	for _, a := range w.axes {
		t.Columns = append(t.Columns, a.Name)
	}
	t.Columns = append(t.Columns, w.labels...)
	row := make([]report.Cell, len(t.Columns))
	t.Rows = report.Lazy(w.points, func(point int) []report.Cell {
		at := w.indexes(point)
		for k, a := range w.axes {
			row[k] = axisCell(a, at[k])
		}
		for answer := range w.labels {
			row[len(w.axes)+answer] = w.cell(point, answer)
		}
		for _, answer := range w.marked(point) {
			row[len(w.axes)+answer].Strong = true
		}
		return row
	})
	return t
}

// grid is the table of one answer, with the first axis down the side.
func (w *sweep) grid(answer int) *report.Table {
	down, across := w.axes[0], w.axes[1]
	t := &report.Table{Title: w.labels[answer], Columns: []string{down.Name + ` \ ` + across.Name}}
	for column := range across.Values {
		t.Columns = append(t.Columns, across.Text(column))
	}
	row := make([]report.Cell, len(t.Columns))
	t.Rows = report.Lazy(len(down.Values), func(i int) []report.Cell {
		row[0] = axisCell(down, i)
		for column := range across.Values {
			point := i*len(across.Values) + column
			row[1+column] = w.cell(point, answer)
			row[1+column].Strong = slices.Contains(w.marked(point), answer)
		}
		return row
	})
	return t
}

func (w *sweep) heatMap(answer int) *report.HeatMap {
	down, across := w.axes[0], w.axes[1]
	m := &report.HeatMap{
		Title: w.labels[answer] + ": " + meanAxis(w.truth[answer]).Label, X: across.Name, Y: down.Name,
		Cell: func(row, column int) report.Cell { return w.cell(row*len(across.Values)+column, answer) },
	}
	for i := range down.Values {
		m.Rows = append(m.Rows, axisCell(down, i))
	}
	for i := range across.Values {
		m.Columns = append(m.Columns, axisCell(across, i))
	}
	return m
}

// chart draws a group of answers along one axis: to scale if it is numeric, else as bars.
func (w *sweep) chart(group []int) report.Chart {
	a, truth := w.axes[0], true
	for point := 0; point < w.points && truth; point++ {
		truth = !slices.Contains(members(w.truth[point*len(w.labels):], group), false)
	}
	y := meanAxis(truth)
	title := y.Label + " by " + a.Name
	if len(group) == 1 {
		title = w.labels[group[0]] + ": " + title
	}
	if !a.Numeric() || w.points == 1 {
		bars := &report.Bars{Title: title, Axis: y}
		for point := range w.points {
			for _, answer := range group {
				text := a.Text(point)
				if len(group) > 1 {
					text += ", " + w.labels[answer]
				}
				bars.Bars = append(bars.Bars, report.Bar{Label: text, Value: w.cell(point, answer)})
			}
		}
		return bars
	}
	order := make([]int, w.points) // a list may come in any order
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(p, q int) int { return a.Values[p].Compare(a.Values[q]) })
	chart := &report.Curves{Title: title, X: report.Axis{Label: a.Name, Percent: a.Percent}, Y: y}
	for _, point := range order {
		chart.At = append(chart.At, a.Values[point].Float())
	}
	for _, answer := range group {
		curve := report.Curve{Label: w.labels[answer], Y: make([]float64, 0, w.points)}
		for _, point := range order {
			extend(&curve, w.row(point)[answer], w.simulated)
		}
		chart.Curves = append(chart.Curves, curve)
	}
	return chart
}

// extend adds a point to a curve.
func extend(curve *report.Curve, y num.Figure, simulated bool) {
	curve.Y = append(curve.Y, y.Float())
	if simulated {
		curve.Err = append(curve.Err, y.Err())
	}
}

// meanCell shows the mean of an answer, which for a truth value is a chance.
func meanCell(mean num.Figure, truth bool) report.Cell {
	if truth {
		return report.Chance(mean)
	}
	return report.Number(mean)
}

func meanAxis(truth bool) report.Axis {
	if truth {
		return report.Axis{Label: "chance", Percent: true}
	}
	return report.Axis{Label: "mean"}
}

// axisCell shows an axis's i-th value.
func axisCell(a *subject.Axis, i int) report.Cell {
	if v := a.Values[i]; a.Percent && v.Kind() == num.Number {
		return report.Percent(v.Figure()).AsGiven()
	}
	return report.Outcome(a.Values[i])
}
