package analysis

import (
	"context"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/num"
)

// A Count is how many hits or tries something takes. Its figures are as good as
// those of its distribution, or better.
type Count struct {
	Dist               *dist.Dist
	Mean, SD, Min, Max num.Figure

	rate num.Rat // above 0 if each try ends the count with this same chance
}

func countOf(d *dist.Dist) Count {
	return Count{Dist: d, Mean: d.Mean(), SD: d.SD(), Min: d.Min(), Max: d.Max()}
}

// Beats returns the chance that c is strictly above an independent other count.
func (c Count) Beats(ctx context.Context, other Count) num.Figure {
	if c.rate.Sign() == 0 || other.rate.Sign() == 0 {
		return dist.Beats(ctx, c.Dist, other.Dist)
	}
	// The first try that ends either count must end only the other.
	otherAlone := other.rate.Mul(num.Int(1).Sub(c.rate))
	return num.Exactly(otherAlone.Div(otherAlone.Add(c.rate)))
}

// tighter returns whichever figure has the smaller bound.
func tighter(a, b num.Figure) num.Figure {
	if a.Missing() || !b.Missing() && b.Err() < a.Err() {
		return b
	}
	return a
}

func whole(n int64) num.Figure { return num.Exactly(num.Int(n)) }

// ends returns floats that enclose a figure.
func ends(f num.Figure) (lo, hi float64) {
	slack := f.Err() + 2*num.Ulp*max(f.Float(), -f.Float())
	return f.Float() - slack, f.Float() + slack
}
