package scale

import (
	"cmp"
	"math"
	"slices"

	"github.com/luck/luck/internal/report"
)

// CurveAxes returns the axes of c. The vertical one starts at zero unless that
// would flatten the curves.
func CurveAxes(c *report.Curves) (x, y Axis) {
	var values []float64
	for _, curve := range c.Curves {
		values = append(values, curve.Y...)
	}
	for _, m := range c.Marks {
		values = append(values, m.Y)
	}
	x, y = Over(c.At...), Continuous(c.Y.Percent, values...)
	x.Percent = c.X.Percent
	if 0 < y.Lo && y.Lo < y.Hi/3 {
		y.Lo = 0
	}
	return x, y
}

// Ascending returns the indices of the plottable values of at, in order of size.
func Ascending(at []float64) []int {
	var order []int
	for i, x := range at {
		if Plottable(x) {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(at[i], at[j]) })
	return order
}

// Resample returns the curve through the points (at, y) at n even places from
// one end of an axis to the other. It is NaN beside a gap.
func Resample(at, y []float64, a Axis, n int) []float64 {
	order, values := Ascending(at[:min(len(at), len(y))]), make([]float64, n)
	for i := range values {
		x := a.Lo + (a.Hi-a.Lo)*float64(i)/float64(n-1)
		next, found := slices.BinarySearchFunc(order, min(x, a.Hi), func(j int, x float64) int { return cmp.Compare(at[j], x) })
		switch {
		case found:
			values[i] = y[order[next]]
		case next == 0 || next == len(order):
			values[i] = math.NaN()
		default:
			l, r := order[next-1], order[next]
			values[i] = y[l] + (y[r]-y[l])*(x-at[l])/(at[r]-at[l])
		}
	}
	return values
}
