package plot

import (
	"math"
	"slices"

	"github.com/luck/luck/internal/render/digits"
	"github.com/luck/luck/internal/render/scale"
	"github.com/luck/luck/internal/render/scene"
	"github.com/luck/luck/internal/report"
)

// A larger grid is sampled evenly, and only a smaller one has hovers.
const (
	mostColumns = 101
	mostRows    = 101
	mostHovers  = 2500
)

// heat is the part of a heat map that is drawn.
type heat struct {
	columns, rows []string
	cells         []report.Cell // row by row
	axis          scale.Axis
	ramp          []uint32
}

func newHeat(chart *report.HeatMap) heat {
	sample := func(cells []report.Cell, most int) (indices []int, labels []string) {
		for at := 0; at < len(cells); at += stride(float64(len(cells)) / float64(most)) {
			indices, labels = append(indices, at), append(labels, digits.Cell(cells[at]))
		}
		return indices, labels
	}
	columns, columnLabels := sample(chart.Columns, mostColumns)
	rows, rowLabels := sample(chart.Rows, mostRows)
	h := heat{columns: columnLabels, rows: rowLabels}
	var values []float64
	var kind report.CellKind
	for _, row := range rows {
		for _, column := range columns {
			cell := chart.Cell(row, column)
			h.cells, values, kind = append(h.cells, cell), append(values, digits.Float(cell)), max(kind, cell.Kind)
		}
	}
	h.axis = scale.Continuous(kind == report.ChanceCell || kind == report.PercentCell || kind == report.ChangeCell, values...)
	h.ramp = []uint32{0xf7fbdf, 0xbfe5b8, 0x5dbdc0, 0x2580b7, 0x22418f, 0x101f55}
	if kind == report.ChangeCell {
		size := max(-h.axis.Lo, h.axis.Hi)
		h.axis.Lo, h.axis.Hi, h.axis.Signed = -size, size, true
		h.ramp = []uint32{0x8f3b00, 0xe58a3c, 0xf6f6f4, 0x5ba3d0, 0x0b4578}
	}
	return h
}

// sharedHeats samples the heat maps among charts. Those that measure alike, and
// whose ranges overlap the first's, get one scale, so that shades compare.
func sharedHeats(charts []report.Chart) map[*report.HeatMap]*heat {
	heats := map[*report.HeatMap]*heat{}
	var alike []*heat
	var ends []float64
	for _, chart := range charts {
		if chart, ok := chart.(*report.HeatMap); ok {
			h := new(newHeat(chart))
			heats[chart] = h
			if len(alike) == 0 || h.resembles(alike[0]) {
				alike, ends = append(alike, h), append(ends, h.axis.Lo, h.axis.Hi)
			}
		}
	}
	for _, h := range alike {
		h.axis.Lo, h.axis.Hi = slices.Min(ends), slices.Max(ends)
	}
	return heats
}

func (h heat) resembles(other *heat) bool {
	a, b := h.axis, other.axis
	return a.Percent == b.Percent && a.Signed == b.Signed && a.Lo <= b.Hi && b.Lo <= a.Hi
}

// heatMap puts the first row at the bottom, as on any other vertical axis.
func (c *canvas) heatMap(chart *report.HeatMap) {
	h := c.heats[chart]
	if len(h.cells) == 0 {
		return
	}
	c.begin(chart.Title)
	c.paragraph(chart.Y, c.left, scene.Start)
	margin := min(c.plain.Measure().Widest(h.rows), c.Width/4)
	area := scene.Box{Left: math.Round(c.left + margin + 8), Top: math.Round(c.y + 8), Right: c.right}
	width := (area.Right - area.Left) / float64(len(h.columns))
	height := min(max(width*0.6, 22), 40, max(c.Width*0.65, 400)/float64(len(h.rows)))
	area.Bottom = area.Top + height*float64(len(h.rows))

	texts := h.texts(func(s string) bool { return c.width(s)+4 <= width && height >= 14 })
	for i, cell := range h.cells {
		row, column := i/len(h.columns), i%len(h.columns)
		b := scene.Box{Left: area.Left + width*float64(column), Bottom: area.Bottom - height*float64(row)}
		b.Right, b.Top = b.Left+width, b.Bottom-height
		ink, on := c.paper, c.muted
		v := digits.Float(cell)
		if scale.Plottable(v) {
			ink = shade(h.ramp, h.axis.Share(v))
			on = contrast(ink)
		}
		c.Shapes = append(c.Shapes, scene.Shape{Points: b.Corners(), Ink: ink, Crisp: true})
		if texts != nil {
			c.text(texts[i], b.Left+width/2, b.Top+height/2, scene.Middle, on)
		}
		if len(h.cells) <= mostHovers {
			c.hover(b, chart.X+" = "+h.columns[column]+", "+chart.Y+" = "+h.rows[row], digits.Cell(cell))
		}
	}
	for row := 0; row < len(h.rows); row += stride(18 / height) {
		c.text(c.shorten(h.rows[row], margin), area.Left-8, area.Bottom-height*(float64(row)+0.5), scene.End, c.muted)
	}
	var ticks []scale.Tick
	room := min(c.plain.Measure().Widest(h.columns), c.Width/4)
	for column := 0; column < len(h.columns); column += stride((room + 8) / width) {
		ticks = append(ticks, scale.Tick{At: float64(column) + 0.5, Label: c.shorten(h.columns[column], room)})
	}
	c.xAxis(frame{Box: area, xs: scale.Axis{Hi: float64(len(h.columns))}}, ticks, chart.X)
	c.colourBar(h, area)
}

// texts returns what to write in each cell: in full or briefly if all fit so,
// and otherwise nothing.
func (h heat) texts(fits func(string) bool) []string {
	brief := func(cell report.Cell) string {
		v := digits.Float(cell)
		switch {
		case cell.Kind == report.ChanceCell && (v < 1e-3 || v > 0.999):
			return extreme(cell)
		case !scale.Plottable(v) || cell.Figure.Loose() > 1e-4:
			return digits.Cell(cell)
		case cell.Kind == report.ChanceCell:
			return scale.Chance(v)
		case v > 0 && h.axis.Signed:
			return "+" + scale.Brief(v, true)
		default:
			return scale.Brief(v, h.axis.Percent)
		}
	}
	for _, write := range []func(report.Cell) string{digits.Cell, brief} {
		var texts []string
		for _, cell := range h.cells {
			s := write(cell)
			if !fits(s) {
				break
			}
			texts = append(texts, s)
		}
		if len(texts) == len(h.cells) {
			return texts
		}
	}
	return nil
}

// extreme writes a chance near 0 or 1 briefly, but never as impossible or certain
// unless it is.
func extreme(cell report.Cell) string {
	text, f := digits.Cell(cell), cell.Figure
	switch {
	case text == "0%" || text == "100%" || !digits.Bounded(f):
		return text
	case f.Float()+f.Err() < 1e-3:
		return "<0.1%"
	case f.Float()-f.Err() > 0.999:
		return ">99.9%"
	}
	return text
}

// stride returns the least round whole number that is at least n.
func stride(n float64) int { return int(scale.RoundUp(max(n, 1))) }

// colourBar shows what the shades mean, under the middle of an area.
func (c *canvas) colourBar(h *heat, area scene.Box) {
	const steps = 60
	middle, half := (area.Left+area.Right)/2, min((area.Right-area.Left)/2-12, 180)
	f := frame{Box: scene.Box{Left: middle - half, Top: math.Round(c.y + 12), Right: middle + half, Bottom: math.Round(c.y + 22)}, xs: h.axis}
	for i := range steps {
		b := f.Box
		b.Left, b.Right = f.Left+2*half*float64(i)/steps, f.Left+2*half*float64(i+1)/steps
		c.Shapes = append(c.Shapes, scene.Shape{Points: b.Corners(), Ink: shade(h.ramp, (float64(i)+0.5)/steps), Crisp: true})
	}
	c.xAxis(f, f.xs.Fit(8, 2*half, 12, c.plain.Measure()), "")
}
