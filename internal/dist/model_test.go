package dist

import (
	"context"
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
)

// A model is the slow twin of a Dist: a chance for each outcome, by its text.
type model map[string]*big.Rat

func rat(text string) num.Rat {
	r, ok := num.ParseRat(text)
	if !ok {
		panic(text)
	}
	return r
}

func (m model) add(x num.Rat, p *big.Rat) {
	if m[x.String()] == nil {
		m[x.String()] = new(big.Rat)
	}
	m[x.String()].Add(m[x.String()], p)
}

func (m model) ascending() []num.Rat {
	var outcomes []num.Rat
	for text := range maps.Keys(m) {
		outcomes = append(outcomes, rat(text))
	}
	slices.SortFunc(outcomes, num.Rat.Cmp)
	return outcomes
}

// enumerate returns f over every way in which independent rolls can fall.
func enumerate(f func([]num.Rat) num.Rat, rolls ...model) model {
	out := model{}
	var next func(drawn []num.Rat, p *big.Rat)
	next = func(drawn []num.Rat, p *big.Rat) {
		if len(drawn) == len(rolls) {
			out.add(f(slices.Clone(drawn)), p)
			return
		}
		for text, q := range rolls[len(drawn)] {
			next(append(drawn, rat(text)), new(big.Rat).Mul(p, q))
		}
	}
	next(nil, big.NewRat(1, 1))
	return out
}

// someModel returns a few outcomes: close together, scattered or fractions.
func someModel(rng *rand.Rand, most int) model {
	unit := []string{"1", "1", "1", "1/3", "7", "1e18"}[rng.IntN(6)]
	width := []int64{4, 12, 300, 1e9}[rng.IntN(4)]
	low := rng.Int64N(width) - width/2
	m, left := model{}, int64(60)
	for n := rng.IntN(most); left > 0; n-- {
		share := left
		if n > 0 {
			share = 1 + rng.Int64N(min(left, 12))
		}
		m.add(num.Int(low+rng.Int64N(width)).Mul(rat(unit)), big.NewRat(share, 60))
		left -= share
	}
	return m
}

func (m model) dist(c *Calc) *Dist {
	var parts []Part
	for _, x := range m.ascending() {
		w := WeightOf(num.FromBig(m[x.String()]))
		if c.opt.ExactWork < 0 {
			w = w.float()
		}
		parts = append(parts, Part{W: w, Value: num.Num(x)})
	}
	return fault.Must(c.Mix(parts))
}

// inTiers runs a test with calculators that stay exact, use floats, and bracket early.
func inTiers(t *testing.T, test func(t *testing.T, calc func() *Calc)) {
	for name, opt := range map[string]Options{"exact": {Exact: true}, "float": {ExactWork: -1}, "bracketed": {ExactWork: -1, Cells: 1}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, func() *Calc { return NewCalc(context.Background(), opt) })
		})
	}
}

func usual() *Calc { return NewCalc(context.Background(), Options{}) }

// misses returns an error unless want lies within the bound of got.
func misses(what string, got num.Figure, want *big.Rat) error {
	if sign, sure := got.Cmp(num.Exactly(num.FromBig(want))); got.Missing() || sign != 0 && sure {
		return fmt.Errorf("%s is %v, want %s", what, got, want.RatString())
	}
	return nil
}

// differs returns the first figure of d whose bound misses the model.
func (m model) differs(d *Dist, exact bool) error {
	if exact && (d.Tier() != Exact || !d.Mean().IsExact()) {
		return fmt.Errorf("the tier is %v, with mean %v", d.Tier(), d.Mean())
	}
	outcomes := m.ascending()
	errs := []error{misses("min", d.Min(), outcomes[0].Big()), misses("max", d.Max(), outcomes[len(outcomes)-1].Big())}
	var mean, square, upTo num.Rat
	for i, x := range outcomes {
		p := num.FromBig(m[x.String()])
		before := upTo
		mean, square, upTo = mean.Add(x.Mul(p)), square.Add(x.Mul(x).Mul(p)), upTo.Add(p)
		if i%(len(outcomes)/8+1) == 0 {
			errs = append(errs,
				misses("P("+x.String()+")", d.Prob(num.Num(x)), p.Big()),
				misses("at most "+x.String(), d.AtMost(x), upTo.Big()),
				misses("at least "+x.String(), d.AtLeast(x), num.Int(1).Sub(before).Big()),
				misses("quantile "+upTo.String(), d.Quantile(upTo), x.Big()))
		}
	}
	errs = append(errs, misses("mean", d.Mean(), mean.Big()), misses("variance", d.SD().Mul(d.SD()), square.Sub(mean.Mul(mean)).Big()))
	if i := slices.IndexFunc(errs, func(err error) bool { return err != nil }); i >= 0 {
		return errs[i]
	}
	return nil
}
