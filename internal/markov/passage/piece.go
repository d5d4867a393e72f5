// Package passage solves first-passage problems: how many hits take a life to 0,
// and how many tries bring a success. It knows no syntax.
package passage

import (
	"context"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/num"
)

// Piecewise is a roll that is a piecewise constant function of one number: the
// life left, or the number of a try.
type Piecewise struct {
	Roll  func(ctx context.Context, x num.Rat) (*dist.Dist, error) // safe for concurrent use
	Piece func(x num.Rat) Piece                                    // around x, where Roll stays the same
}

// A Piece is an interval of numbers, and an End is one of its ends.
type (
	Piece = num.Piece
	End   = num.End
)
