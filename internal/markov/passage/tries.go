package passage

import (
	"context"
	"math"
	"math/big"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/kernel"
	"github.com/luck/luck/internal/num"
)

// A Count is how many hits or tries something takes.
type Count struct {
	Dist *dist.Dist
	rate num.Rat // above 0 if each try ends the count with this same chance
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

// Tries returns how many draws from a truth value it takes until one is true.
func Tries(calc *dist.Calc, roll *dist.Dist) (*dist.Dist, error) {
	tries, err := calc.Tries(roll)
	if err != nil {
		return nil, err
	}
	return tries.Knowing(dist.Figures{Law: trials{roll.Mean(), 1}}), nil
}

// negativeBinomial returns the tries up to k successes. Its figures come from closed
// forms, so a long list of outcomes may be coarse.
func negativeBinomial(calc *dist.Calc, roll *dist.Dist, k int64) *dist.Dist {
	const longList, coarse = 1e6, 1 << 12
	options, p := calc.Options(), roll.Mean().Float()
	if k > 1 && !options.Exact && math.Sqrt(1-p)/p*(50+20*math.Sqrt(float64(k))) > longList {
		options.Cells = coarse
		calc = dist.NewCalc(calc.Context(), options)
	}
	return fault.Must(calc.Power(fault.Must(Tries(calc, roll)), int(k)))
}

const (
	// shortFraction is the most bits of an exact chance that nobody has insisted on.
	shortFraction = 1 << 14
	// precision is the bits of the floats behind closed forms. Powers to 2^63 still
	// leave more than a float64's worth.
	precision = 192
)

// trials is the negative binomial law: the tries up to k successes at chance p.
type trials struct {
	p num.Figure
	k int64
}

func (t trials) AtMost(n int64) (done num.Figure) {
	if t.k <= 1000 {
		done, _ = t.within(n, shortFraction)
	}
	return done
}

func (t trials) Power(n int) dist.Law {
	if k, fits := num.MulInt(t.k, int64(n)); fits {
		return trials{t.p, k}
	}
	return nil
}

// within returns the chances of being done within n tries, and of not being done.
// They are exact if p is, and the fractions need no more than exactBits.
func (t trials) within(n int64, exactBits float64) (done, dry num.Figure) {
	switch {
	case n < t.k:
		return whole(0), whole(1)
	case n == 1:
		return t.p, whole(1).Sub(t.p)
	}
	if p, exact := t.p.Rat(); exact {
		return binomialTails(p, n, t.k, exactBits)
	}
	lo, hi := t.p.Bounds()
	doneLo, dryHi := binomialTails(num.FromFloat(max(lo, 0)), n, t.k, 0)
	doneHi, dryLo := binomialTails(num.FromFloat(min(hi, 1)), n, t.k, 0)
	anywhere := num.Approx(0.5, 0.5)
	return doneLo.Add(doneHi.Sub(doneLo).Mul(anywhere)), dryLo.Add(dryHi.Sub(dryLo).Mul(anywhere))
}

// binomialTails returns the chances of k or more successes in n >= k tries, and of fewer.
func binomialTails(p num.Rat, n, k int64, exactBits float64) (reached, short num.Figure) {
	q := num.Int(1).Sub(p)
	if p.Sign() == 0 || q.Sign() == 0 {
		return num.Exactly(p), num.Exactly(q)
	}
	hit, miss, den := p.Big().Num(), q.Big().Num(), p.Big().Denom()
	bits := float64(n) * float64(den.BitLen())
	if bits <= exactBits && bits*float64(k) <= 1000*exactBits {
		term := new(big.Int).Exp(miss, big.NewInt(n), nil)
		sum, all := new(big.Int).Set(term), new(big.Int).Exp(den, big.NewInt(n), nil)
		for i := int64(1); i < k; i++ {
			term.Mul(term, new(big.Int).Mul(hit, big.NewInt(n-i+1)))
			sum.Add(sum, term.Quo(term, new(big.Int).Mul(miss, big.NewInt(i))))
		}
		return num.Ratio(new(big.Int).Sub(all, sum), all), num.Ratio(sum, all)
	}
	if p.Mul(num.Int(n)).Cmp(num.Int(k)) >= 0 {
		short, reached = outerTail(q, p, n, n-k+1)
		return reached, short
	}
	return outerTail(p, q, n, k)
}

// outerTail is binomialTails in floats, for k past the mean.
func outerTail(p, q num.Rat, n, k int64) (reached, short num.Figure) {
	ways, orders := precise(num.Int(1)), precise(num.Int(1))
	var factor big.Float
	for i := range min(k, n-k) {
		ways.Mul(ways, factor.SetInt64(n-i))
		orders.Mul(orders, factor.SetInt64(i+1))
	}
	tail := ways.Quo(ways, orders)
	tail.Mul(tail, precisePower(p, k)).Mul(tail, precisePower(q, n-k))
	odds := precise(p.Div(q))
	hi, _ := odds.Float64()
	if k < n { // so the odds are under n
		lo, _ := odds.Sub(odds, big.NewFloat(hi)).Float64()
		hi, lo = kernel.BinomialTail(n, k, hi, lo, true)
		tail.Mul(tail, odds.Add(big.NewFloat(hi), big.NewFloat(lo)))
	}
	if tail.Sign() == 0 || tail.MantExp(nil) < -precision { // subtracting it would take a long shift
		return figureOf(tail), figureOf(precise(num.Int(1)))
	}
	return figureOf(tail), figureOf(odds.Sub(precise(num.Int(1)), tail))
}

func precise(x num.Rat) *big.Float { return new(big.Float).SetPrec(precision).SetRat(x.Big()) }

func precisePower(x num.Rat, n int64) *big.Float {
	power, square := precise(num.Int(1)), precise(x)
	for ; n > 0; n >>= 1 {
		if n&1 == 1 {
			power.Mul(power, square)
		}
		square.Mul(square, square)
	}
	return power
}

// figureOf rounds a positive chance, which is 0 if it has underflowed.
func figureOf(x *big.Float) num.Figure {
	const faintest = -1 << 20 // past this, printing the digits takes too long
	var mantissa big.Float
	exp := x.MantExp(&mantissa)
	if x.Sign() == 0 || exp < faintest {
		return num.Scaled(0, 1, faintest)
	}
	v, _ := mantissa.Float64()
	return num.Scaled(v, v*num.Ulp, exp)
}
