// Package scene is a picture as a list of shapes and texts, which can be
// written as SVG or handed to a rasterizer. Units are CSS pixels, with the
// origin at the top left.
package scene

import (
	"math"

	"github.com/luck/luck/internal/glyphs"
)

// Scene is a picture. Its texts are drawn over its shapes.
type Scene struct {
	Width, Height float64
	Title         string // for screen readers
	Shapes        []Shape
	Texts         []Text
	Hovers        []Hover
}

// Point is a place in a scene.
type Point struct{ X, Y float64 }

// Regular returns a regular polygon, clockwise. Its first corner lies a share
// of a turn from straight up.
func Regular(centre Point, radius float64, corners int, turn float64) []Point {
	points := make([]Point, corners)
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * (turn + float64(i)/float64(corners)))
		points[i] = Point{centre.X + radius*sin, centre.Y - radius*cos}
	}
	return points
}

// Box is an upright rectangle.
type Box struct{ Left, Top, Right, Bottom float64 }

// Corners returns the outline of b.
func (b Box) Corners() []Point {
	return []Point{{b.Left, b.Top}, {b.Right, b.Top}, {b.Right, b.Bottom}, {b.Left, b.Bottom}}
}

// Overlaps reports whether b and c share any area.
func (b Box) Overlaps(c Box) bool {
	return b.Left < c.Right && c.Left < b.Right && b.Top < c.Bottom && c.Top < b.Bottom
}

// Ink is a colour.
type Ink struct {
	Role         string // the name by which a page may restyle it; empty if it must not
	RGB          uint32
	Transparency float64 // from 0, opaque, to 1
}

// Shape is a filled polygon or, if it has a Stroke, an open line.
type Shape struct {
	Points []Point
	Ink    Ink
	Stroke float64   // the line's width
	Dash   []float64 // lengths drawn and skipped, in turn
	Crisp  bool      // snap to pixels, so that shapes tile without seams
}

// Text is one line of text, already cleaned. Y is its vertical middle.
type Text struct {
	Point
	Text  string
	Font  Font
	Align Align
	Ink   Ink
}

// Align is the share of a text's width that lies left of its X.
type Align float64

// The alignments.
const (
	Start  Align = 0
	Middle Align = 0.5
	End    Align = 1
)

// Box returns the space that t takes.
func (t Text) Box() Box {
	w := t.Font.Measure().Width(t.Text)
	left := t.X - w*float64(t.Align)
	return Box{left, t.Y - t.Font.Size/2, left + w, t.Y + t.Font.Size/2}
}

// Baseline returns the Y on which t's letters stand.
func (t Text) Baseline() float64 { return t.Y + 0.35*t.Font.Size }

// Hover is an area that shows lines of text under the pointer.
type Hover struct {
	Box
	Lines []string
}

// Font is a sans-serif face.
type Font struct {
	Size float64
	Bold bool
}

// Measure returns generous widths for f. The viewer picks the face of an SVG,
// so these are upper estimates for Helvetica, Arial, Roboto and Go.
func (f Font) Measure() glyphs.Measure {
	size := f.Size
	if f.Bold {
		size *= 1.09
	}
	return func(r rune) float64 { return size * em(r) }
}

func em(r rune) float64 {
	switch r {
	case 'i', 'j', 'l', '\'', '|':
		return 0.27
	case ' ', '.', ',', ':', ';', '!', 'f', 't', '/', '\\', '[', ']':
		return 0.32
	case '(', ')', 'r', '{', '}', '"':
		return 0.37
	case 'c', 'k', 's', 'v', 'x', 'y', 'z':
		return 0.52
	case 'm', 'w', 'M', '%':
		return 0.89
	case 'W', '@', '…', '—', '→', '▲':
		return 1.02
	case '±', '×', '–', '≥', '≤', '·':
		return 0.6
	}
	switch {
	case 'A' <= r && r <= 'Z', r == '&':
		return 0.76
	case r < 0x80:
		return 0.585
	}
	return [...]float64{0, 0.8, 1.25}[glyphs.Columns(string(r))]
}
