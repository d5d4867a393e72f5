package dist

import (
	"context"
	"errors"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
)

func sumOf(draws []num.Rat) (sum num.Rat) {
	for _, x := range draws {
		sum = sum.Add(x)
	}
	return sum
}

func TestApplyAgainstEnumeration(t *testing.T) {
	inTiers(t, func(t *testing.T, calc func() *Calc) {
		rng := rand.New(rand.NewPCG(1, 1))
		for range 400 {
			c, op, a, b := calc(), num.Op(rng.IntN(int(num.Not))), someModel(rng, 14), someModel(rng, 14)
			if op == num.Pow {
				b = model{"2": big.NewRat(1, 3), "3": big.NewRat(2, 3)}
			}
			right := b.dist(c)
			if op >= num.Neg {
				b, right = model{"0": big.NewRat(1, 1)}, nil
			} else if b["0"] != nil && op >= num.Div && op <= num.Mod {
				continue
			}
			want := enumerate(func(x []num.Rat) num.Rat {
				r, _ := fault.Must(op.Apply(num.Num(x[0]), num.Num(x[1]))).Rat()
				return r
			}, a, b)
			got, err := c.Apply(op, a.dist(c), right)
			if errors.Is(err, num.ErrUnbounded) && c.opt.Cells == 1 {
				continue
			} else if err == nil {
				err = want.differs(got, c.opt.Exact)
			}
			if err != nil {
				t.Fatalf("operation %d on %v and %v: %v", op, a, b, err)
			}
		}
	})
}

func TestPoolsAgainstEnumeration(t *testing.T) {
	inTiers(t, func(t *testing.T, calc func() *Calc) {
		rng := rand.New(rand.NewPCG(2, 2))
		for range 120 {
			c, a, n := calc(), someModel(rng, 5), 1+rng.IntN(4)
			k := 1 + rng.IntN(n)
			expect := func(name string, got *Dist, from, to int) {
				want := enumerate(func(draws []num.Rat) num.Rat {
					slices.SortFunc(draws, num.Rat.Cmp)
					return sumOf(draws[from:to])
				}, slices.Repeat([]model{a}, n)...)
				if err := want.differs(got, c.opt.Exact); err != nil {
					t.Fatalf("%s, %d of %d from %v: %v", name, k, n, a, err)
				}
			}
			expect("all", fault.Must(c.Power(a.dist(c), n)), 0, n)
			expect("highest", fault.Must(c.Keep(a.dist(c), n, k, true)), n-k, n)
			expect("lowest", fault.Must(c.Keep(a.dist(c), n, k, false)), 0, k)
			expect("nth", fault.Must(c.Nth(a.dist(c), n, k)), n-k, n-k+1)
		}
	})
}

// expectClose fails unless got covers want, with a bound under a share of it.
func expectClose(t *testing.T, what string, got num.Figure, want *big.Rat, share float64) {
	t.Helper()
	if err := misses(what, got, want); err != nil {
		t.Error(err)
	} else if !(got.Loose() <= share) {
		t.Errorf("%s is %v, which is too wide a bound", what, got)
	}
}

func die(c *Calc, sides string) *Dist { return fault.Must(c.Uniform(num.Int(1), rat(sides))) }

func TestEndlessCounts(t *testing.T) {
	c := usual()
	tries := fault.Must(c.Tries(Chance(num.Num(rat("1/5000")))))
	expectClose(t, "the mean of tries", tries.Mean(), big.NewRat(5000, 1), 0)
	expectClose(t, "dry after 300 tries", tries.AtLeast(num.Int(301)), rat("4999/5000").Pow(300).Big(), 1e-9)
}

func TestWideRanges(t *testing.T) {
	c := usual()
	lucky := fault.Must(c.Keep(die(c, "1e12"), 2, 1, true))
	if lucky.Tier() != Bracketed {
		t.Errorf("the tier is %v", lucky.Tier())
	}
	// The mean of the higher of two is (n+1)(4n-1)/6n, and its CDF is (x/n)².
	expectClose(t, "the mean", lucky.Mean(), rat("1000000000001").Mul(rat("3999999999999/6e12")).Big(), 1e-4)
	expectClose(t, "a quantile", lucky.Quantile(rat("1/4")), rat("5e11").Big(), 1e-4)
	expectClose(t, "the mean of a sum", fault.Must(c.Power(die(c, "1e12"), 12)).Mean(), rat("6000000000006").Big(), 0)
	if _, err := c.Apply(num.Mod, lucky, Point(num.Whole(7))); !errors.Is(err, num.ErrUnbounded) {
		t.Errorf("mod of a bracketed roll: %v", err)
	}
}

func TestTailsUnderTheRangeOfFloats(t *testing.T) {
	c := NewCalc(context.Background(), Options{ExactWork: -1})
	sum := fault.Must(c.Power(die(c, "6"), 1000))
	// To fall short of 6000 by 3 at most, put up to 3 missing pips on 1000 dice.
	want := new(big.Rat).SetFrac(new(big.Int).Binomial(1003, 3), powerOf(big.NewInt(6), 1000))
	expectClose(t, "the top", fault.Must(c.Apply(num.AtLeast, sum, Point(num.Whole(5997)))).Mean(), want, 1e-6)
	expectClose(t, "the bottom", fault.Must(c.Apply(num.Less, sum, Point(num.Whole(1004)))).Mean(), want, 1e-6)
	expectClose(t, "the least outcome", sum.Min(), big.NewRat(1000, 1), 0)
}

func TestScatteredFacesStaySparse(t *testing.T) {
	c := NewCalc(budget.Open(context.Background(), budget.Limits{Memory: 32 << 20}), Options{})
	faces := fault.Must(c.Apply(num.Pow, Point(num.Whole(2)), die(c, "40")))
	kept, err := c.Keep(faces, 5, 2, true)
	if err != nil {
		t.Fatal(err)
	}
	expectClose(t, "all five lowest", kept.Prob(num.Whole(4)), rat("1/40").Pow(5).Big(), 0)
}

func TestLimits(t *testing.T) {
	cancelled, cancel := context.WithCancel(context.Background())
	cancel()
	for name, c := range map[string]*Calc{
		"--max-memory": NewCalc(budget.Open(context.Background(), budget.Limits{Memory: 1 << 20}), Options{Exact: true}),
		"--max-work":   NewCalc(budget.Open(context.Background(), budget.Limits{Work: 1e5}), Options{Exact: true}),
	} {
		if _, err := c.Power(die(c, "100"), 1000); !errors.Is(err, fault.ErrLimit) || !strings.Contains(err.Error(), name) {
			t.Errorf("got %v, want a limit that names %s", err, name)
		}
	}
	if _, err := NewCalc(cancelled, Options{}).Power(die(usual(), "100"), 1000); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}
