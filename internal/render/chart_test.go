package render

import (
	"bytes"
	"encoding/xml"
	"flag"
	"fmt"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/render/plot"
	"github.com/luck/luck/internal/report"
)

var gallery = flag.String("gallery", "", "a folder in which TestGallery leaves every sample chart, to be looked at")

func TestGallery(t *testing.T) {
	if *gallery == "" {
		t.Skip("no -gallery folder")
	}
	for name, chart := range samples() {
		for suffix, o := range map[string]Options{"": {Width: 80}, "-narrow": {Width: 44, Pixels: 340}} {
			for _, f := range []Format{Text, SVG, PNG} {
				var b bytes.Buffer
				if err := Write(&b, &report.Report{Blocks: []report.Block{chart}}, f, o); err != nil {
					t.Fatal(name, err)
				}
				if err := os.WriteFile(filepath.Join(*gallery, fmt.Sprint(name, suffix, ".", f)), b.Bytes(), 0o600); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
}

// checkPicture checks that the charts of r are well-formed SVG, whose texts
// stay inside the picture and clear of each other.
func checkPicture(t *testing.T, r *report.Report, pixels int) {
	t.Helper()
	var charts []report.Chart
	for _, b := range r.Blocks {
		if c, ok := b.(report.Chart); ok {
			charts = append(charts, c)
		}
	}
	s := plot.Draw(charts, pixels, "")
	for i, text := range s.Texts {
		b := text.Box()
		if !(b.Left >= 0 && b.Top >= 0 && b.Right <= s.Width && b.Bottom <= s.Height) {
			t.Errorf("at %d pixels, %q is outside the picture", pixels, text.Text)
		}
		for _, other := range s.Texts[:i] {
			if b.Overlaps(other.Box()) {
				t.Errorf("at %d pixels, %q collides with %q", pixels, text.Text, other.Text)
			}
		}
	}
	for _, shape := range s.Shapes {
		for _, p := range shape.Points {
			if !(p.X >= 0 && p.Y >= 0 && p.X <= s.Width && p.Y <= s.Height) {
				t.Fatalf("at %d pixels, a shape reaches %v", pixels, p)
			}
		}
	}
	if err := xml.Unmarshal([]byte(s.SVG()), new(struct{})); err != nil {
		t.Error(err)
	}
}

func TestNoTextCollides(t *testing.T) {
	for name, chart := range samples() {
		t.Run(name, func(t *testing.T) {
			for _, pixels := range []int{280, 480, 760, 1600} {
				checkPicture(t, of(chart), pixels)
			}
		})
	}
}

func TestExtremeNumbers(t *testing.T) {
	extremes := []float64{0, 1, 1 + 1e-15, 1 + 1e-9, -1e18, 1e-310, 1e-200, 1e299, math.MaxFloat64, math.Inf(-1), math.NaN()}
	for _, a := range extremes {
		for _, b := range extremes {
			t.Run(fmt.Sprint(a, b), func(t *testing.T) {
				pair := []float64{a, b}
				r := of(
					&report.Curves{At: pair, Curves: []report.Curve{{Y: pair}}, Marks: []report.Mark{{X: a, Y: b}}},
					&report.Intervals{Rows: []report.Interval{{Seen: a, Low: a, High: b, Expected: b}, {Low: b, High: a}}},
					&report.Timeline{Seconds: b, Spans: []report.Span{{Start: a, End: b}}},
					&report.Bars{Bars: []report.Bar{{Value: report.Number(num.Approx(a, 0))}, {Value: report.Change(num.Approx(b, 0))}}},
					heatMap("", 2, 1, func(_, column int64) report.Cell { return report.Number(num.Approx(pair[column], 0)) }),
					overlay(report.Exactly, floats("", 2, func(i int) (x, p float64) { return pair[i], 1 })),
					overlay(report.AtLeast, floats("", 200, func(i int) (x, p float64) { return a + b*float64(i), 1 })),
				)
				checkPicture(t, r, 320)
				written(t, r, Text, Options{Width: 40})
			})
		}
	}
}

func TestSVGSuitsAStrictPage(t *testing.T) {
	got := written(t, of(samples()["adv"]), SVG, Options{Pixels: 400})
	for _, want := range []string{`width="400"`, `class="stroke-s1"`, "stroke-dasharray", "<title>20\nd20: 5%\nadv(d20): 9.75%</title>"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %s", want)
		}
	}
	for _, banned := range []string{"style", "<script", " id=", "href"} {
		if strings.Contains(got, banned) {
			t.Errorf("holds %s", banned)
		}
	}
}

func TestPNGShowsTheScene(t *testing.T) {
	// Two bars, of which the second is half as long.
	r := of(&report.Bars{Bars: []report.Bar{{Value: report.Count(10)}, {Value: report.Count(5)}}})
	img, err := png.Decode(strings.NewReader(written(t, r, PNG, Options{Pixels: 300})))
	if err != nil {
		t.Fatal(err)
	}
	var lengths []int
	dark := 0
	for y := range img.Bounds().Dy() {
		length := 0
		for x := range img.Bounds().Dx() {
			r, g, b, _ := img.At(x, y).RGBA()
			switch {
			case r>>8 == 0x00 && g>>8 == 0x72 && b>>8 == 0xb2:
				length++
			case b>>8 < 0x40:
				dark++
			}
		}
		if length > 0 {
			lengths = append(lengths, length)
		}
	}
	n := len(lengths)
	if img.Bounds().Dx() != 600 || n == 0 || math.Abs(float64(lengths[0]-2*lengths[n-1])) > 3 || dark == 0 {
		t.Errorf("%v: bars of %v pixels, and %d pixels of text", img.Bounds(), lengths, dark)
	}
}

func TestHeatMapsShareAScale(t *testing.T) {
	upTo := func(most int64) *report.HeatMap {
		return heatMap("", 2, 1, func(_, column int64) report.Cell { return report.Count(column * most) })
	}
	const darkest = `fill="#101f55"`
	n := strings.Count(written(t, of(upTo(50), upTo(100)), SVG, Options{}), darkest)
	if n != 1 {
		t.Errorf("%d cells have the darkest shade, want only that of 100", n)
	}
}
