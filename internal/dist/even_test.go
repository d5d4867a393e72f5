package dist

import (
	"context"
	"math/rand/v2"
	"testing"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
)

func TestPairsBelowAgainstEnumeration(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	some := func() progression {
		return progression{num.Frac(rng.Int64N(41)-20, 1+rng.Int64N(3)), num.Frac(1+rng.Int64N(7), 1+rng.Int64N(4)), num.Int(1 + rng.Int64N(15))}
	}
	for range 1000 {
		p, q, want := some(), some(), int64(0)
		for i := range int64(p.n.Float()) {
			for j := range int64(q.n.Float()) {
				if p.first.Add(p.step.Mul(num.Int(i))).Cmp(q.first.Add(q.step.Mul(num.Int(j)))) < 0 {
					want++
				}
			}
		}
		if got := p.pairsBelow(q); !got.Equal(num.Int(want)) {
			t.Fatalf("%v below %v: got %v, want %d", p, q, got, want)
		}
	}
}

func TestWideRangesCompareExactly(t *testing.T) {
	for _, k := range []int64{1000, 1e6, 1e8, 1e15} {
		c := NewCalc(context.Background(), Options{})
		upTo := func(n int64) *Dist { return fault.Must(c.Uniform(num.Rat{}, num.Int(n))) }
		a, b := upTo(3*k), upTo(2*k)
		down := fault.Must(c.Apply(num.Sub, Point(num.Whole(2*k)), b)) // the same outcomes, made another way
		// Against y, a has y outcomes below, one equal and 3k - y above; and y has the mean k, or 3.
		for _, other := range []struct {
			d    *Dist
			mean int64
		}{{b, k}, {down, k}, {upTo(6), 3}} {
			for op := num.Less; op <= num.Differs; op++ {
				ways := int64(0)
				for i, n := range []int64{other.mean, 1, 3*k - other.mean} {
					if op.Holds(i - 1) {
						ways += n
					}
				}
				cheap := NewCalc(budget.Open(context.Background(), budget.Limits{Work: 200_000}), Options{})
				for _, d := range []*Dist{fault.Must(cheap.Apply(op, a, other.d)), fault.Must(cheap.Apply(Mirror(op), other.d, a))} {
					if got, exact := d.Mean().Rat(); !exact || !got.Equal(num.Frac(ways, 3*k+1)) {
						t.Errorf("k = %d, operation %d: got %v, want %d/%d", k, op, d.Mean(), ways, 3*k+1)
					}
				}
			}
		}
	}
}

func TestALoneIntervalIsAFloat(t *testing.T) {
	if tier := Point(num.Between(1, 1.001)).Tier(); tier != Float {
		t.Errorf("its tier is %v", tier)
	}
}
