package plot

import (
	"math"
	"slices"

	"github.com/luck/luck/internal/render/scale"
	"github.com/luck/luck/internal/render/scene"
	"github.com/luck/luck/internal/report"
)

// columns draws a bar for each outcome, side by side where series share it. If
// all their chances fit above them, they are written there.
func (c *canvas) columns(h histogram) {
	pitch := h.Right - h.Left
	for i := 1; i < len(h.Bins); i++ {
		pitch = min(pitch, h.x(h.Bins[i].First)-h.x(h.Bins[i-1].First))
	}
	present := func(bin int) (series []int) {
		for i, s := range h.Series {
			if s.Chance[bin] > 0 {
				series = append(series, i)
			}
		}
		return series
	}
	crowd := 1
	for bin := range h.Bins {
		crowd = max(crowd, len(present(bin)))
	}
	width := min(max(pitch*0.8/float64(crowd), 2), 56)
	if !h.even {
		width = min(max(width, 4), 16)
	}
	before, labelled := len(c.Texts), true
	for bin, b := range h.Bins {
		here := present(bin)
		for place, i := range here {
			p := h.Series[i].Chance[bin]
			x, top := h.x(b.First)+(float64(place)-float64(len(here)-1)/2)*width, min(h.y(p), h.Bottom-1)
			half := width/2 - min(1, width/12)*float64(min(len(here)-1, 1))
			c.fill(hue(i), scene.Box{Left: x - half, Top: top, Right: x + half, Bottom: h.Bottom}.Corners())
			if estimate := h.series[i].Estimate; estimate != nil { // a whisker, in place of digits that are not known
				err := estimate(p).Err()
				c.rule(c.muted, x, h.y(min(max(p-err, 0), h.ys.Hi)), x, h.y(min(p+err, h.ys.Hi)))
				labelled = false
			}
			if len(h.Series) > 1 && width >= 4 && h.Bottom-top >= 8 && p <= h.ys.Hi {
				top -= 7
				c.marker(i, scene.Point{X: x, Y: top})
				top -= 3
			}
			t := scene.Text{Point: scene.Point{X: x, Y: top - 9}, Text: scale.Chance(p), Font: c.plain, Align: scene.Middle, Ink: c.muted}
			room := pitch / float64(len(here))
			labelled = labelled && p <= h.ys.Hi && c.width(t.Text) <= room && c.free(t.Box())
			if labelled {
				c.Texts = append(c.Texts, t)
			}
		}
	}
	if !labelled {
		c.Texts = c.Texts[:before]
	}
}

// outlines draws each series as a line, over a pale fill if there are few, and
// returns the lines.
func (c *canvas) outlines(h histogram, markers bool) [][]scene.Point {
	lines := make([][]scene.Point, len(h.Series))
	for i, s := range h.Series {
		lines[i] = h.outline(s, markers)
		if len(lines[i]) > 0 && (len(h.Series) == 1 || len(h.Series) <= 3 && h.view == report.Exactly) {
			ends := []scene.Point{{X: lines[i][len(lines[i])-1].X, Y: h.Bottom}, {X: lines[i][0].X, Y: h.Bottom}}
			c.fill(faded(hue(i), 0.88), slices.Concat(lines[i], ends))
		}
	}
	for i, line := range lines {
		if len(line) > 1 {
			c.stroke(hue(i), 2, dash(i), line...)
		}
	}
	for i, s := range h.Series {
		for bin := s.From; markers && bin <= s.To; bin++ {
			if s.Holds(bin) {
				c.marker(i, h.at(h.Bins[bin].First, s.Height[bin]))
			}
		}
	}
	return lines
}

// outline returns the line of one series.
func (h histogram) outline(s scale.Binned, markers bool) []scene.Point {
	var line []scene.Point
	steps := h.Width == 0 && (!h.even || len(h.Bins) < 8 || !markers)
	if h.view == report.Exactly && !markers && s.From <= s.To {
		return h.frequencyPolygon(s)
	}
	for i := s.From; i <= s.To; i++ {
		b, p := h.Bins[i], s.Height[i]
		if steps && i > s.From && h.view == report.AtLeast {
			line = append(line, h.at(h.Bins[i-1].First, p))
		} else if steps && i > s.From && h.view == report.AtMost {
			line = append(line, h.at(b.First, s.Height[i-1]))
		}
		if h.view == report.AtMost {
			b.First = b.Last
		}
		line = append(line, h.at(b.First, p))
	}
	return line
}

// frequencyPolygon joins the middles of bins, but keeps a jump upright. A bin
// that straddles a jump is split where that preserves its area.
func (h histogram) frequencyPolygon(s scale.Binned) []scene.Point {
	lo, hi := s.Ends()
	lo, hi = lo-h.Step/2, hi+h.Step/2
	height := func(i int) float64 { return min(s.Height[min(max(i, s.From), s.To)], h.ys.Hi) }
	rise := func(i int) float64 { return math.Abs(height(i) - height(i-1)) }
	// A jump is a large rise over one bin or two, with level ground on both
	// sides, or on one if it is very large.
	jump := func(first, last int) bool {
		size := math.Abs(height(last) - height(first-1))
		beside := max(rise(first-1), rise(last+1))
		if size > 0.4*max(height(last), height(first-1)) {
			beside = min(rise(first-1), rise(last+1))
		}
		return size > h.Peak/10 && beside < size/8
	}
	line := []scene.Point{h.at(lo, 0), h.at(lo, height(s.From))}
	add := func(x, p float64) { line = append(line, h.at(min(max(x, lo), hi), p)) }
	width := max(h.Width, h.Step)
	for i := s.From; i <= s.To; i++ {
		left := h.Bins[i].Middle() - width/2
		before, p, after := height(i-1), height(i), height(i+1)
		if (before-p)*(p-after) > 0 && jump(i, i+1) && max(rise(i-1), rise(i+2)) < min(rise(i), rise(i+1)) {
			x := left + width*(p-after)/(before-after)
			add(x, before)
			add(x, after)
			i++
			add(h.Bins[i].Middle(), after)
			continue
		}
		if jump(i, i) {
			add(left, before)
			add(left, p)
		}
		add(left+width/2, p)
	}
	return append(line, h.at(hi, height(s.To)), h.at(hi, 0))
}
