package dist

import (
	"errors"
	"math/big"
	"runtime"
	"testing"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
)

func TestLongOutcomesAreRefusedBeforeTheyAreMade(t *testing.T) {
	c := usual()
	two, huge := Point(num.Whole(2)), Point(num.Num(num.Int(3).Pow(60_000)))
	many := die(c, "1000000")
	wide := fault.Must(c.Apply(num.Mul, many, huge))
	for name, operation := range map[string]func(*Calc) (*Dist, error){
		"powers":     func(c *Calc) (*Dist, error) { return c.Apply(num.Pow, two, many) },
		"quotients":  func(c *Calc) (*Dist, error) { return c.Apply(num.Div, huge, many) },
		"remainders": func(c *Calc) (*Dist, error) { return c.Apply(num.Mod, wide, two) },
		"comparison": func(c *Calc) (*Dist, error) { return c.Apply(num.Less, wide, wide) },
		"the higher": func(c *Calc) (*Dist, error) { return c.Apply(num.Max, wide, many) },
		"a function": func(c *Calc) (*Dist, error) {
			return c.Map(many, func(v num.Value) (num.Value, error) { return num.Pow.Apply(num.Whole(2), v) })
		},
		"a mixture": func(c *Calc) (*Dist, error) {
			half := WeightOf(rat("1/2"))
			return c.Mix([]Part{{W: half, Dist: wide}, {W: half, Dist: many}})
		},
	} {
		var err error
		// Each would take over 10 GB.
		made := allocated(func() { _, err = operation(usual()) })
		if !errors.Is(err, fault.ErrLimit) || made > 200<<20 {
			t.Errorf("%s: %v, after %d MB", name, err, made>>20)
		}
	}
}

func allocated(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestLongOutcomesThatFitAreAnswered(t *testing.T) {
	const n = 10_000
	c := NewCalc(budget.Open(t.Context(), budget.Limits{Memory: 32 << 20}), Options{})
	d := fault.Must(c.Apply(num.Pow, Point(num.Whole(2)), die(c, "10000")))
	if least := n * n / 2 / 8; d.Bytes() < least || c.Account().Held() != 0 {
		t.Errorf("it counts %d bytes of at least %d, and still holds %d", d.Bytes(), least, c.Account().Held())
	}
	// The sums of 2^k and of 4^k are geometric.
	mean := num.Int(2).Pow(n + 1).Sub(num.Int(2)).Div(num.Int(n))
	variance := num.Int(4).Pow(n + 1).Sub(num.Int(4)).Div(num.Int(3 * n)).Sub(mean.Mul(mean))
	if got, exact := d.Mean().Rat(); !exact || !got.Equal(mean) {
		t.Error("the mean is not exactly that of the series")
	}
	expectClose(t, "the variance, over its true value", d.SD().Mul(d.SD()).Div(num.Exactly(variance)), big.NewRat(1, 1), 1e-12)
}
