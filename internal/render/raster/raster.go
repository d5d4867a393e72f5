//go:build !wasm

// Package raster draws a scene as a PNG.
package raster

import (
	"image"
	"image/color"
	"image/png"
	"io"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"

	"github.com/luck/luck/internal/render/scene"
)

// density is how many pixels of the image make one of the scene.
const density = 2

// WritePNG writes s at twice its size, to be sharp on dense screens.
func WritePNG(w io.Writer, s *scene.Scene) error {
	img := image.NewRGBA(image.Rect(0, 0, int(s.Width*density), int(s.Height*density)))
	var r vector.Rasterizer
	for _, shape := range s.Shapes {
		polygons := [][]scene.Point{shape.Points}
		if shape.Stroke > 0 {
			polygons = outline(shape)
		}
		fill(img, &r, polygons, shape)
	}
	faces := map[scene.Font]font.Face{}
	for _, t := range s.Texts {
		if faces[t.Font] == nil {
			face, err := newFace(t.Font)
			if err != nil {
				return err
			}
			faces[t.Font] = face
		}
		d := font.Drawer{Dst: img, Src: paint(t.Ink), Face: faces[t.Font]}
		left := t.X*density*64 - float64(d.MeasureString(t.Text))*float64(t.Align)
		d.Dot = fixed.Point26_6{X: fixed.Int26_6(left), Y: fixed.I(int(math.Round(t.Baseline() * density)))}
		d.DrawString(t.Text)
	}
	return png.Encode(w, img)
}

func newFace(f scene.Font) (font.Face, error) {
	file := goregular.TTF
	if f.Bold {
		file = gobold.TTF
	}
	parsed, err := opentype.Parse(file)
	if err != nil {
		return nil, err
	}
	return opentype.NewFace(parsed, &opentype.FaceOptions{Size: f.Size * density, DPI: 72})
}

func paint(ink scene.Ink) image.Image {
	return image.NewUniform(color.NRGBA{uint8(ink.RGB >> 16), uint8(ink.RGB >> 8), uint8(ink.RGB), uint8(255 * (1 - ink.Transparency))})
}

// fill paints the union of polygons, which must all wind the same way.
func fill(img *image.RGBA, r *vector.Rasterizer, polygons [][]scene.Point, shape scene.Shape) {
	pixel := func(p scene.Point) (x, y float64) {
		if shape.Crisp {
			return math.Round(p.X * density), math.Round(p.Y * density)
		}
		return p.X * density, p.Y * density
	}
	var bounds image.Rectangle
	for _, polygon := range polygons {
		for _, p := range polygon {
			x, y := pixel(p)
			bounds = bounds.Union(image.Rect(int(x), int(y), int(x)+1, int(y)+1))
		}
	}
	bounds = bounds.Intersect(img.Bounds())
	if bounds.Empty() {
		return
	}
	r.Reset(bounds.Dx(), bounds.Dy())
	for _, polygon := range polygons {
		step := r.MoveTo
		for _, p := range polygon {
			x, y := pixel(p)
			step(float32(x)-float32(bounds.Min.X), float32(y)-float32(bounds.Min.Y))
			step = r.LineTo
		}
		r.ClosePath()
	}
	r.Draw(img, bounds, paint(shape.Ink), image.Point{})
}

// outline returns polygons that cover a line: a rectangle for each segment,
// and a disc where two meet.
func outline(line scene.Shape) [][]scene.Point {
	var polygons [][]scene.Point
	radius := line.Stroke / 2
	for _, run := range dashes(line.Points, line.Dash) {
		for i := 1; i < len(run); i++ {
			a, b := run[i-1], run[i]
			length := math.Hypot(b.X-a.X, b.Y-a.Y)
			if length == 0 {
				continue
			}
			dx, dy := (b.Y-a.Y)/length*radius, (a.X-b.X)/length*radius
			polygons = append(polygons, []scene.Point{
				{X: a.X + dx, Y: a.Y + dy}, {X: b.X + dx, Y: b.Y + dy}, {X: b.X - dx, Y: b.Y - dy}, {X: a.X - dx, Y: a.Y - dy},
			})
			if i > 1 {
				polygons = append(polygons, scene.Regular(a, radius, 12, 0))
			}
		}
	}
	return polygons
}

// dashes splits a line into the runs that its pattern draws.
func dashes(line []scene.Point, pattern []float64) [][]scene.Point {
	if len(pattern) == 0 || len(line) == 0 {
		return [][]scene.Point{line}
	}
	var runs [][]scene.Point
	at, run := line[0], []scene.Point{line[0]}
	turn, left := 0, pattern[0]
	for _, next := range line[1:] {
		length := math.Hypot(next.X-at.X, next.Y-at.Y)
		for length > left {
			at = scene.Point{X: at.X + (next.X-at.X)*left/length, Y: at.Y + (next.Y-at.Y)*left/length}
			if turn%2 == 0 {
				runs = append(runs, append(run, at))
			}
			length -= left
			turn++
			run, left = []scene.Point{at}, pattern[turn%len(pattern)]
		}
		at, run, left = next, append(run, next), left-length
	}
	if turn%2 == 0 {
		runs = append(runs, run)
	}
	return runs
}
