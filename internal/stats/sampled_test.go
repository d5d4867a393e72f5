package stats

import (
	"math"
	"testing"

	"github.com/luck/luck/internal/num"
)

func TestStudentAgainstTables(t *testing.T) {
	for degrees, want := range map[int64]float64{1: 12.7062, 2: 4.3027, 3: 3.1824, 10: 2.2281, 63: 1.9983, 120: 1.9799, 200: 1.9719, 1000: 1.9623, 1e9: 1.96} {
		if got := Student(degrees + 1); math.Abs(got-want) > 6e-5 {
			t.Errorf("%d degrees of freedom: got %v, want %v", degrees, got, want)
		}
	}
}

func TestChanceHoldsClopperPearson(t *testing.T) {
	for _, c := range [][2]int64{{0, 1}, {0, 50}, {50, 50}, {3, 7}, {999, 5000}, {1000, 5000}, {4000, 5000}, {2500, 5000}, {1000, 1e9}} {
		f := Chance(c[0], c[1])
		low, high := Interval(c[0], c[1])
		if want := max(f.Float()-low, high-f.Float()); f.Err() < want*0.999 || f.Err() > want*1.01 {
			t.Errorf("%d of %d: got %v, want ± %v", c[0], c[1], f, want)
		}
	}
}

func TestQuantileRanks(t *testing.T) {
	// The medians' are those of the sign test's table. Five values are too few, as 2^-5 is above 2.5%.
	for _, c := range []struct {
		p            float64
		n, low, high int64
	}{{0.5, 100, 40, 61}, {0.5, 20, 6, 15}, {0.5, 6, 1, 6}, {0.5, 5, 0, 6}, {0.99, 100, 97, 101}} {
		if low, high := QuantileRanks(c.p, c.n); low != c.low || high != c.high {
			t.Errorf("%v of %d: got %d and %d, want %d and %d", c.p, c.n, low, high, c.low, c.high)
		}
	}
}

func TestMergedMoments(t *testing.T) {
	var whole, merged, part Moments
	for i, x := range []float64{2, 4, 4, 4, 5, 5, 7, 9} { // the mean is 5, and the squares about it total 32
		whole.Add(x)
		if i < 3 {
			merged.Add(x)
		} else {
			part.Add(x - 4)
		}
	}
	merged.Merge(part, 4)
	if merged != whole {
		t.Errorf("merged to %v, want %v", merged, whole)
	}
	near := func(f num.Figure, want float64) bool { return math.Abs(f.Float()-want) < 1e-12 && f.IsSampled() }
	if mean := whole.Mean(); !near(mean, 5) || !near(whole.SD(), math.Sqrt(32.0/7)) || math.Abs(mean.Err()-2.3646*math.Sqrt(32.0/56)) > 1e-4 {
		t.Errorf("the mean is %v and the sd %v", mean, whole.SD())
	}
}
