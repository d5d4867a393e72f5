package num

import "fmt"

// A Piece is an interval of numbers. The zero Piece holds them all.
type Piece struct{ Lo, Hi End }

// An End is one end of a Piece, which has none there unless Set.
type End struct {
	At        Rat
	Set, Open bool
}

// Only returns the piece that holds x alone.
func Only(x Rat) Piece { return Piece{End{At: x, Set: true}, End{At: x, Set: true}} }

// Single reports whether the piece holds one number alone.
func (p Piece) Single() bool { return p.Lo.Set && p.Hi.Set && p.Lo.At.Equal(p.Hi.At) }

// Holds reports whether x is in the piece.
func (p Piece) Holds(x Rat) bool { return p.Lo.Admits(x, 1) && p.Hi.Admits(x, -1) }

// Admits reports whether x is within a lower (side 1) or upper (side -1) end.
func (e End) Admits(x Rat, side int) bool {
	order := x.Cmp(e.At) * side
	return !e.Set || order > 0 || order == 0 && !e.Open
}

// Within returns how many of x, x - side*step, … the end admits, given that it
// is set and admits x.
func (e End) Within(x, step Rat) Rat {
	steps := x.Sub(e.At).Abs().Div(step)
	if e.Open {
		return steps.Ceil()
	}
	return steps.Floor().Add(Int(1))
}

// Key is the same for equal pieces.
func (p Piece) Key() string {
	return fmt.Sprint(p.Lo.At, p.Lo.Set, p.Lo.Open, p.Hi.At, p.Hi.Set, p.Hi.Open)
}
