// Package scale decides what a chart shows, whatever it is drawn with: its
// ticks, its bins and its rows.
package scale

import (
	"math"
	"strconv"
	"strings"

	"github.com/luck/luck/internal/glyphs"
	"github.com/luck/luck/internal/render/digits"
)

// huge is the greatest size that is plotted; differences of larger ones overflow.
const huge = 1e300

// Plottable reports whether x is a number that an axis can hold.
func Plottable(x float64) bool { return math.Abs(x) <= huge }

// Axis maps a range of values to positions, and marks it with round ticks.
type Axis struct {
	Lo, Hi  float64
	Percent bool
	Signed  bool    // label positive ticks with +
	MinStep float64 // ticks are no closer than this; 1 for whole numbers
}

// Tick is a labelled place on an axis.
type Tick struct {
	At    float64
	Label string
}

// Over returns the axis that spans the plottable values, widened if they are
// all one.
func Over(values ...float64) Axis {
	a := Axis{Lo: math.Inf(1), Hi: math.Inf(-1), MinStep: 1}
	for _, v := range values {
		if Plottable(v) {
			a.Lo, a.Hi = min(a.Lo, v), max(a.Hi, v)
			if v != math.Trunc(v) {
				a.MinStep = 0
			}
		}
	}
	size := max(-a.Lo, a.Hi)
	switch {
	case size < 1/huge:
		a.Lo, a.Hi = 0, 1
	case a.Hi-a.Lo <= size*1e-12:
		a.Lo, a.Hi, a.MinStep = a.Lo-size/10, a.Hi+size/10, 0
	}
	return a
}

// Continuous is [Over] for a quantity that may lie between whole numbers.
func Continuous(percent bool, values ...float64) Axis {
	a := Over(values...)
	a.Percent, a.MinStep = percent, 0
	return a
}

// Holds reports whether v lies on a.
func (a Axis) Holds(v float64) bool { return a.Lo <= v && v <= a.Hi }

// Share returns how far along a the value v lies, from 0 to 1. A value that is
// off the axis lies at the nearer end, and NaN at the start.
func (a Axis) Share(v float64) float64 {
	share := (v - a.Lo) / (a.Hi - a.Lo)
	if share > 0 {
		return min(share, 1)
	}
	return 0
}

// step returns the least round spacing that cuts a into at most n parts.
func (a Axis) step(n int) float64 {
	return RoundUp(max((a.Hi-a.Lo)/float64(n), a.MinStep) * (1 - 1e-9))
}

// RoundUp returns the first of …, 0.5, 1, 2, 5, 10, 20, … that is not under least.
func RoundUp(least float64) float64 {
	unit := math.Pow10(int(math.Floor(math.Log10(least))))
	for _, m := range [...]float64{1, 2, 5} {
		if m*unit >= least {
			return m * unit
		}
	}
	return 10 * unit
}

// Rounded returns a, widened to end on the ticks that cut it into about n parts.
func (a Axis) Rounded(n int) Axis {
	step := a.step(n)
	a.Lo, a.Hi, a.MinStep = math.Floor(a.Lo/step+1e-9)*step, math.Ceil(a.Hi/step-1e-9)*step, step
	return a
}

// Ticks returns round ticks that cut a into at most n parts.
func (a Axis) Ticks(n int) []Tick {
	step := a.step(n)
	first := math.Ceil(a.Lo/step - 1e-9)
	var ticks []Tick
	for i := 0.0; i <= float64(n) && (first+i)*step <= a.Hi+step*1e-9; i++ {
		at := (first + i) * step
		ticks = append(ticks, Tick{at, a.label(at, step)})
	}
	return ticks
}

// Fit returns the most ticks, in up to n parts, whose labels keep a gap between
// them on an axis of some length.
func (a Axis) Fit(n int, length, gap float64, m glyphs.Measure) []Tick {
	for ; ; n-- {
		ticks := a.Ticks(n)
		if Widest(ticks, m)+gap <= a.step(n)/(a.Hi-a.Lo)*length {
			return ticks
		}
		if n == 1 {
			return ticks[:min(1, len(ticks))]
		}
	}
}

// Widest returns the greatest width among the labels of ticks.
func Widest(ticks []Tick, m glyphs.Measure) (width float64) {
	for _, t := range ticks {
		width = max(width, m.Width(t.Label))
	}
	return width
}

// Label writes a value on a to about a ten-thousandth of its range.
func (a Axis) Label(v float64) string {
	return a.label(v, min(a.step(1e4), max(math.Abs(v), 1/huge)/100))
}

// Brief writes v to three digits.
func Brief(v float64, percent bool) string {
	return Axis{Hi: math.Abs(v), Percent: percent}.label(v, max(math.Abs(v), 1/huge)/100)
}

// label writes v down to the first digit of step.
func (a Axis) label(v, step float64) (s string) {
	size, suffix := max(-a.Lo, a.Hi), ""
	if a.Percent {
		v, step, size, suffix = v*100, step*100, size*100, "%"
	}
	if a.Signed && v > 0 {
		s = "+"
	}
	last := int(math.Floor(math.Log10(step) + 1e-9))
	unit, short := digits.Unit(size)
	switch {
	case v == 0:
		s = "0"
	case size >= 1e15 || size < 1e-4:
		places := int(math.Floor(math.Log10(math.Abs(v))+1e-9)) - last
		mantissa, exp, _ := strings.Cut(strconv.FormatFloat(v, 'e', max(0, places), 64), "e")
		n, _ := strconv.Atoi(exp)
		s += digits.Trim(mantissa) + "e" + strconv.Itoa(n)
	case unit > 1 && step >= unit/1e5:
		s += digits.Fixed(v/unit, int(math.Round(math.Log10(unit)))-last) + short
	case size >= 1e4:
		s += digits.Group(strings.ReplaceAll(digits.Fixed(v, -last), ",", ""))
	default:
		s += digits.Fixed(v, -last)
	}
	return s + suffix
}
