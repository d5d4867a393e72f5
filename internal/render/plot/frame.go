package plot

import (
	"math"

	"github.com/luck/luck/internal/render/scale"
	"github.com/luck/luck/internal/render/scene"
)

// frame is the area in which data is plotted.
type frame struct {
	scene.Box
	xs, ys scale.Axis
}

func (f frame) x(v float64) float64 { return f.Left + f.xs.Share(v)*(f.Right-f.Left) }

func (f frame) y(v float64) float64 { return f.Bottom - f.ys.Share(v)*(f.Bottom-f.Top) }

func (f frame) at(x, y float64) scene.Point { return scene.Point{X: f.x(x), Y: f.y(y)} }

// frame draws a vertical scale, with its name above and its grid lines, and
// moves the free space below them.
func (c *canvas) frame(xs, ys scale.Axis, name string) frame {
	c.paragraph(name, c.left, scene.Start)
	ys = ys.Rounded(5)
	ticks := ys.Ticks(8)
	margin := scale.Widest(ticks, c.plain.Measure())
	top := math.Round(c.y + 14)
	height := math.Round(min(max(c.Width*0.4, 190), 520))
	f := frame{scene.Box{Left: math.Round(c.left + margin + 8), Top: top, Right: c.right - 4, Bottom: top + height}, xs, ys}
	for _, t := range ticks {
		ink := c.grid
		if t.At == 0 {
			ink = c.axis
		}
		c.rule(ink, f.Left, f.y(t.At), f.Right, f.y(t.At))
		c.text(t.Label, f.Left-8, f.y(t.At), scene.End, c.muted)
	}
	c.y = f.Bottom
	return f
}

// ticks returns as many round ticks as read easily along f.
func (c *canvas) ticks(f frame) []scale.Tick {
	length := f.Right - f.Left
	return f.xs.Fit(max(5, int(length/55)), length, 12, c.plain.Measure())
}

// gridLines draws an upright line at each of f's ticks, and returns them.
func (c *canvas) gridLines(f frame) []scale.Tick {
	ticks := c.ticks(f)
	for _, t := range ticks {
		c.rule(c.grid, f.x(t.At), f.Top, f.x(t.At), f.Bottom)
	}
	return ticks
}

// xAxis draws the horizontal scale under f, and its name.
func (c *canvas) xAxis(f frame, ticks []scale.Tick, name string) {
	c.rule(c.axis, f.Left, f.Bottom, f.Right, f.Bottom)
	for _, t := range ticks {
		x, half := f.x(t.At), c.width(t.Label)/2
		label := scene.Text{Point: scene.Point{X: min(max(x, half+4), c.Width-half-4), Y: f.Bottom + 16}, Text: t.Label, Font: c.plain, Align: scene.Middle, Ink: c.muted}
		c.rule(c.axis, x, f.Bottom, x, f.Bottom+4)
		if c.free(label.Box()) {
			c.Texts = append(c.Texts, label)
		}
	}
	c.y = f.Bottom + 27
	c.paragraph(name, (f.Left+f.Right)/2, scene.Middle)
}

// annotate writes text beside a point, wherever it is clear of other text and
// hides least of some lines. If there is no such place, it writes nothing.
func (c *canvas) annotate(f frame, at scene.Point, text string, lines [][]scene.Point) {
	text = c.strong.Measure().Shorten(text, (f.Right-f.Left)*0.6)
	var best scene.Text
	least := math.MaxInt
	for _, dy := range [...]float64{-14, 14, -30, 30, -46, 46} {
		for _, align := range [...]scene.Align{scene.Start, scene.End, scene.Middle} {
			t := scene.Text{Point: scene.Point{X: at.X + 18*(0.5-float64(align)), Y: at.Y + dy}, Text: text, Font: c.strong, Align: align, Ink: c.ink}
			b := t.Box()
			if b.Left < f.Left || b.Right > f.Right || b.Top < f.Top || b.Bottom > f.Bottom || !c.free(b) {
				continue
			}
			n := crossings(b, lines)
			if n < least {
				best, least = t, n
			}
		}
	}
	if best.Text != "" {
		b := best.Box()
		c.fill(faded(c.paper, 0.2), scene.Box{Left: b.Left - 2, Top: b.Top - 1, Right: b.Right, Bottom: b.Bottom + 1}.Corners())
		c.Texts = append(c.Texts, best)
	}
}

// crossings measures how much of some lines passes through or near a box.
func crossings(b scene.Box, lines [][]scene.Point) int {
	n := 0
	for _, line := range lines {
		for i := 1; i < len(line); i++ {
			p, q := line[i-1], line[i]
			steps := math.Ceil(math.Hypot(q.X-p.X, q.Y-p.Y) / 3)
			for s := 0.0; s < steps; s++ {
				x, y := p.X+(q.X-p.X)*s/steps, p.Y+(q.Y-p.Y)*s/steps
				if b.Overlaps(scene.Box{Left: x - 3, Top: y - 3, Right: x + 3, Bottom: y + 3}) {
					n++
				}
			}
		}
	}
	return n
}

// hoverBands adds a hover for each of some ascending places, reaching halfway to the next.
func (c *canvas) hoverBands(f frame, places []float64, lines func(i int) []string) {
	for i, x := range places {
		b := f.Box
		if i > 0 {
			b.Left = (places[i-1] + x) / 2
		}
		if i+1 < len(places) {
			b.Right = (x + places[i+1]) / 2
		}
		c.hover(b, lines(i)...)
	}
}
