package plot

import (
	"cmp"
	"math"

	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/render/digits"
	"github.com/luck/luck/internal/render/scale"
	"github.com/luck/luck/internal/render/scene"
	"github.com/luck/luck/internal/report"
)

// mostMarks is how many marks are drawn on curves.
const mostMarks = 100

func (c *canvas) curves(chart *report.Curves) {
	order, curves := scale.Ascending(chart.At), chart.Curves[:min(len(chart.Curves), mostSeries)]
	if len(order) == 0 || len(curves) == 0 {
		return
	}
	markers := (c.Width-90)/float64(len(order)) >= 14
	c.begin(cmp.Or(chart.Title, curves[0].Label))
	var keys []key
	for i, curve := range curves {
		if len(curves) > 1 || chart.Title != "" && chart.Title != curve.Label {
			keys = append(keys, key{label: curve.Label, swatch: c.lineKey(i, markers)})
		}
	}
	c.legend(keys)

	xs, ys := scale.CurveAxes(chart)
	if markers {
		room := (xs.Hi - xs.Lo) / 60
		xs.Lo, xs.Hi = xs.Lo-room, xs.Hi+room
	}
	f := c.frame(xs, ys, chart.Y.Label)
	c.xAxis(f, c.gridLines(f), chart.X.Label)
	c.paragraph(scale.More(len(chart.Curves)-mostSeries), c.left, scene.Start)

	var all [][]scene.Point
	for i, curve := range curves {
		c.whiskers(f, chart.At, curve, order, faded(hue(i), 0.4))
		for _, run := range runs(f, chart.At, curve.Y, order) {
			all = append(all, run)
			if len(run) > 1 {
				c.stroke(hue(i), 2, dash(i), run...)
			}
			for _, p := range run {
				if markers || len(run) == 1 {
					c.marker(i, p)
				}
			}
		}
	}
	c.curveHovers(f, chart, order)
	c.marks(f, chart.Marks[:min(len(chart.Marks), mostMarks)], all)
}

// whiskers draws the intervals of a simulated curve, as many as can be told apart.
func (c *canvas) whiskers(f frame, at []float64, curve report.Curve, order []int, ink scene.Ink) {
	last := math.Inf(-1)
	for _, i := range order {
		if i >= len(curve.Err) || !scale.Plottable(curve.Y[i]+curve.Err[i]) || f.x(at[i])-last < 3 {
			continue
		}
		last = f.x(at[i])
		c.stroke(ink, 1.5, nil, f.at(at[i], max(curve.Y[i]-curve.Err[i], f.ys.Lo)), f.at(at[i], min(curve.Y[i]+curve.Err[i], f.ys.Hi)))
	}
}

// runs splits a curve at its gaps. Of the points in one column of pixels it
// keeps the lowest and the highest, which is all that could be seen.
func runs(f frame, at, y []float64, order []int) [][]scene.Point {
	var all [][]scene.Point
	var run []scene.Point
	end := func() {
		if len(run) > 0 {
			all, run = append(all, run), nil
		}
	}
	gap := math.Inf(1) // where the open gap began
	for _, i := range order {
		if i >= len(y) || !scale.Plottable(y[i]) {
			gap = min(gap, f.x(at[i]))
			continue
		}
		p, n := f.at(at[i], y[i]), len(run)
		if gap <= p.X && n > 0 && p.X-run[n-1].X >= 1 {
			end()
			n = 0
		}
		gap = math.Inf(1)
		if n < 2 || math.Floor(run[n-2].X) != math.Floor(p.X) {
			run = append(run, p)
			continue
		}
		a, b := &run[n-2], &run[n-1]
		low, high := min(a.Y, b.Y, p.Y), max(a.Y, b.Y, p.Y)
		if a.Y <= p.Y {
			a.Y, *b = low, scene.Point{X: p.X, Y: high}
		} else {
			a.Y, *b = high, scene.Point{X: p.X, Y: low}
		}
	}
	end()
	return all
}

func (c *canvas) marks(f frame, marks []report.Mark, curves [][]scene.Point) {
	for _, m := range marks {
		if !f.xs.Holds(m.X) || math.IsNaN(m.Y) {
			continue
		}
		p := f.at(m.X, m.Y)
		c.stroke(c.axis, 1, []float64{3, 3}, p, scene.Point{X: p.X, Y: f.Bottom})
		c.fill(c.ink, scene.Regular(p, 5.5, 20, 0))
		c.fill(c.paper, scene.Regular(p, 3.5, 20, 0))
		var label string
		for _, piece := range m.Label {
			label += digits.Cell(piece)
		}
		c.annotate(f, p, label, curves)
		c.hover(scene.Box{Left: p.X - 8, Top: p.Y - 8, Right: p.X + 8, Bottom: p.Y + 8}, digits.Line(m.Label))
	}
}

func (c *canvas) curveHovers(f frame, chart *report.Curves, order []int) {
	var places []float64
	var indices []int
	for _, i := range order {
		x := f.x(chart.At[i])
		if len(places) == 0 || x-places[len(places)-1] >= 3 {
			places, indices = append(places, x), append(indices, i)
		}
	}
	value := func(v num.Figure, a report.Axis) string {
		if a.Percent {
			return digits.Cell(report.Percent(v))
		}
		return digits.Cell(report.Number(v))
	}
	c.hoverBands(f, places, func(place int) []string {
		i := indices[place]
		lines := []string{cmp.Or(chart.X.Label, "x") + " = " + value(num.Approx(chart.At[i], 0), chart.X)}
		for _, curve := range chart.Curves[:min(len(chart.Curves), mostSeries)] {
			if i < len(curve.Y) {
				lines = append(lines, c.shorten(curve.Label, 300)+": "+value(curve.Figure(i), chart.Y))
			}
		}
		return lines
	})
}
