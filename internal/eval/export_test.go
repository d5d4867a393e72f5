package eval

import (
	"context"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/ir"
)

// RunRough is Run with floats from the start. If cells is not 0, more than 64 times
// that many outcomes are bracketed.
func RunRough(ctx context.Context, prog *ir.Program, opt Options, cells int) (*Result, error) {
	return run(ctx, prog, opt, effort{Options: dist.Options{ExactWork: -1, Cells: cells}})
}
