// Package compare ranks figures that carry bounds, and gives the gain from one to another.
package compare

import "github.com/luck/luck/internal/num"

// Gain returns to/from - 1. It is missing unless from is surely above 0, since
// a ratio to any other mean misleads.
func Gain(from, to num.Figure) num.Figure {
	if sign, sure := Leaning(from); sign <= 0 || !sure {
		return num.Figure{}
	}
	return to.Sub(from).Div(from)
}

// Leader returns the index of the highest figure, ignoring missing ones. It
// reports false on a tie, which includes figures whose bounds overlap.
func Leader(figures []num.Figure) (index int, ok bool) {
	index = -1
	for i, f := range figures {
		if f.Missing() {
			continue
		}
		if index < 0 {
			index = i
		} else if sign, _ := f.Cmp(figures[index]); sign > 0 {
			index = i
		}
	}
	for i, f := range figures {
		if i != index && !f.Missing() {
			if sign, sure := Leaning(figures[index].Sub(f)); sign <= 0 || !sure {
				return 0, false
			}
		}
	}
	return max(index, 0), index >= 0
}

// Leaning is [num.Figure.Sign], but takes a figure with no known bound at its
// word, unless it is all but 0: nothing could be said of it otherwise. An estimate
// that has no interval gets no such trust.
func Leaning(f num.Figure) (sign int, sure bool) {
	sign, sure = f.Sign()
	if v := f.Float(); Unbounded(f) && !f.IsSampled() {
		sure = v > 1e-12 || v < -1e-12
	}
	return sign, sure
}

// Unbounded reports whether a figure has no known bound.
func Unbounded(f num.Figure) bool {
	_, err, _ := f.Parts()
	return err > 1 // Parts scales a finite bound to 1 at most
}
