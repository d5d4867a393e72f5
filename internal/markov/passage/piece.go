// Package passage solves first-passage problems: how many hits take a life to 0,
// and how many tries bring a success. It knows no syntax.
package passage

import (
	"context"
	"fmt"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/num"
)

// Piecewise is a roll that is a piecewise constant function of one number: the
// life left, or the number of a try.
type Piecewise struct {
	Roll  func(ctx context.Context, x num.Rat) (*dist.Dist, error) // safe for concurrent use
	Piece func(x num.Rat) Piece                                    // around x, where Roll stays the same
}

// A Piece is an interval of numbers. The zero Piece holds them all.
type Piece struct{ Lo, Hi End }

// An End is one end of a Piece, which has none there unless Set.
type End struct {
	At        num.Rat
	Set, Open bool
}

// Only returns the piece that holds x alone.
func Only(x num.Rat) Piece { return Piece{End{At: x, Set: true}, End{At: x, Set: true}} }

// Single reports whether the piece holds one number alone.
func (p Piece) Single() bool { return p.Lo.Set && p.Hi.Set && p.Lo.At.Equal(p.Hi.At) }

// Holds reports whether x is in the piece.
func (p Piece) Holds(x num.Rat) bool { return p.Lo.Admits(x, 1) && p.Hi.Admits(x, -1) }

// Admits reports whether x is within a lower (side 1) or upper (side -1) end.
func (e End) Admits(x num.Rat, side int) bool {
	order := x.Cmp(e.At) * side
	return !e.Set || order > 0 || order == 0 && !e.Open
}

// Within returns how many of x, x - side*step, … the end admits, given that it
// is set and admits x.
func (e End) Within(x, step num.Rat) num.Rat {
	steps := x.Sub(e.At).Abs().Div(step)
	if e.Open {
		return steps.Ceil()
	}
	return steps.Floor().Add(num.Int(1))
}

// Key is the same for equal pieces.
func (p Piece) Key() string {
	return fmt.Sprint(p.Lo.At, p.Lo.Set, p.Lo.Open, p.Hi.At, p.Hi.Set, p.Hi.Open)
}
