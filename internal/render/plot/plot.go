// Package plot lays charts out as a scene. Texts are measured, then wrapped,
// shortened or left to the hover, so that no two collide.
package plot

import (
	"cmp"
	"math"
	"slices"

	"github.com/luck/luck/internal/glyphs"
	"github.com/luck/luck/internal/render/scale"
	"github.com/luck/luck/internal/render/scene"
	"github.com/luck/luck/internal/report"
)

// Widths of a picture, in pixels.
const (
	narrowest = 280
	usual     = 760
	widest    = 2400
)

// tallest is the height past which no further chart is added to a picture.
const tallest = 8000

// lineHeight is the pitch of lines of plain text.
const lineHeight = 16

// canvas is a scene that grows downwards.
type canvas struct {
	scene.Scene
	theme
	heats       map[*report.HeatMap]*heat
	left, right float64 // the margins
	y           float64 // where the free space begins
}

// Draw stacks charts in one picture of some width, or of the usual width if
// that is 0, above any footnote. It returns nil if there is nothing to draw.
func Draw(charts []report.Chart, pixels int, footnote string) *scene.Scene {
	c := &canvas{theme: newTheme(), heats: sharedHeats(charts)}
	c.Width = float64(min(max(cmp.Or(pixels, usual), narrowest), widest))
	margin := min(24, math.Round(c.Width/32))
	c.left, c.right, c.y = margin, c.Width-margin, margin
	c.Shapes = []scene.Shape{{Ink: c.paper}}
	for i, chart := range charts {
		if c.y > tallest {
			c.paragraph(scale.More(len(charts)-i), c.left, scene.Start)
			break
		}
		c.chart(chart)
	}
	if len(c.Shapes) == 1 {
		return nil
	}
	if footnote != "" {
		c.y += lineHeight / 2
		c.paragraph(footnote, c.left, scene.Start)
	}
	c.Height = math.Ceil(c.y + margin)
	c.Shapes[0].Points = scene.Box{Right: c.Width, Bottom: c.Height}.Corners()
	c.Title = cmp.Or(c.Title, "Chart")
	return &c.Scene
}

func (c *canvas) chart(chart report.Chart) {
	switch chart := chart.(type) {
	case *report.Distribution:
		c.distribution(chart)
		c.y += float64(min(len(chart.Remarks), 1)) * lineHeight / 2
		for _, line := range chart.Remarks {
			c.paragraph(line, c.left, scene.Start)
		}
	case *report.Curves:
		c.curves(chart)
	case *report.HeatMap:
		c.heatMap(chart)
	case *report.Tree:
		c.tree(chart)
	case *report.Bars:
		c.bars(chart)
	case *report.Intervals:
		c.intervals(chart)
	case *report.Timeline:
		c.timeline(chart)
	}
}

// begin starts a chart, under its title if it has one.
func (c *canvas) begin(title string) {
	if len(c.Shapes) > 1 {
		c.y += 28
	}
	title = glyphs.Clean(title)
	if title == "" {
		return
	}
	c.Title = cmp.Or(c.Title, c.heading.Measure().Shorten(title, 2000))
	for _, line := range c.heading.Measure().Wrap(title, c.right-c.left, 3) {
		c.Texts = append(c.Texts, scene.Text{Point: scene.Point{X: c.left, Y: c.y + 10}, Text: line, Font: c.heading, Ink: c.ink})
		c.y += 21
	}
	c.y += 6
}

// paragraph writes muted text at x, in the free space, on at most three lines.
func (c *canvas) paragraph(text string, x float64, align scene.Align) {
	if text == "" {
		return
	}
	room := c.right - x
	if align == scene.Middle {
		room = 2 * min(room, x-c.left)
	}
	for _, line := range c.plain.Measure().Wrap(glyphs.Clean(text), room, 3) {
		c.text(line, x, c.y+lineHeight/2, align, c.muted)
		c.y += lineHeight
	}
}

func (c *canvas) text(s string, x, y float64, align scene.Align, ink scene.Ink) {
	if s != "" {
		c.Texts = append(c.Texts, scene.Text{Point: scene.Point{X: x, Y: y}, Text: s, Font: c.plain, Align: align, Ink: ink})
	}
}

func (c *canvas) width(s string) float64 { return c.plain.Measure().Width(s) }

func (c *canvas) shorten(s string, room float64) string {
	return c.plain.Measure().Shorten(glyphs.Clean(s), room)
}

// free reports whether a box lies within the picture and clear of every text.
func (c *canvas) free(b scene.Box) bool {
	roomy := scene.Box{Left: b.Left - 3, Top: b.Top - 1, Right: b.Right + 3, Bottom: b.Bottom + 1}
	return roomy.Left >= 0 && roomy.Right <= c.Width &&
		!slices.ContainsFunc(c.Texts, func(t scene.Text) bool { return t.Box().Overlaps(roomy) })
}

func (c *canvas) fill(ink scene.Ink, points []scene.Point) {
	c.Shapes = append(c.Shapes, scene.Shape{Points: points, Ink: ink})
}

func (c *canvas) stroke(ink scene.Ink, width float64, dash []float64, points ...scene.Point) {
	c.Shapes = append(c.Shapes, scene.Shape{Points: points, Ink: ink, Stroke: width, Dash: dash})
}

// rule draws a sharp hairline, which must be level or upright.
func (c *canvas) rule(ink scene.Ink, x1, y1, x2, y2 float64) {
	snap := func(v float64) float64 { return math.Floor(v) + 0.5 }
	c.stroke(ink, 1, nil, scene.Point{X: snap(x1), Y: snap(y1)}, scene.Point{X: snap(x2), Y: snap(y2)})
}

func (c *canvas) hover(b scene.Box, lines ...string) {
	for i, line := range lines {
		lines[i] = c.shorten(line, 600)
	}
	c.Hovers = append(c.Hovers, scene.Hover{Box: b, Lines: lines})
}

// key is one entry of a legend.
type key struct {
	label, aside string
	swatch       func(centre scene.Point) // may be nil
}

// legend flows keys across the free space.
func (c *canvas) legend(keys []key) {
	const pitch = 20
	if len(keys) == 0 {
		return
	}
	x := c.left
	for _, k := range keys {
		swatch := 34.0
		if k.swatch == nil {
			swatch, k.swatch = 0, func(scene.Point) {}
		}
		room := c.right - c.left - swatch
		k.aside = c.shorten(k.aside, room*0.6)
		if k.aside != "" {
			room -= c.width(k.aside) + 6
		}
		lines := c.plain.Measure().Wrap(glyphs.Clean(k.label), room, 2)
		last := c.width(lines[len(lines)-1])
		if x > c.left && (len(lines) > 1 || x+swatch+last+6+c.width(k.aside) > c.right) {
			x, c.y = c.left, c.y+pitch
		}
		k.swatch(scene.Point{X: x + 14, Y: c.y + pitch/2})
		for i, line := range lines {
			c.y += float64(min(i, 1)) * lineHeight
			c.text(line, x+swatch, c.y+pitch/2, scene.Start, c.ink)
		}
		c.text(k.aside, x+swatch+last+min(6, last), c.y+pitch/2, scene.Start, c.muted)
		x += swatch + last + c.width(k.aside) + 20
		if len(lines) > 1 {
			x = c.right
		}
	}
	c.y += pitch + 6
}
