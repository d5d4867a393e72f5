package dist

import (
	"math"
	"slices"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
)

// facts are figures of a distribution worked out from those of its operands.
// They are kept where the cells are not exact: the mean of a sum of wide ranges is
// then still exact, and so are the ends of a sum whose tails underflow. Any of
// them may be missing.
type facts struct {
	mean, variance, min, max num.Figure
	meanError                float64    // added to the bound of the mean: see WithMeanError
	stride                   num.Rat    // if not 0, the outcomes are this far apart and equally likely
	sd                       num.Figure // may be tighter than the root of variance
	law                      Law
	stated                   bool // by Knowing: min and max count even where they are not exact

	// If there are terms, the distribution is base plus their sum, which lets
	// withTiltedTail compute a tail that is too thin for the cells to hold.
	base  num.Rat
	terms []term
}

// A term is scale times the total of count draws from a plain lattice.
type term struct {
	d     *Dist
	count int
	scale num.Rat
}

const (
	mostTerms = 16
	// mostParts is the size of a mixture up to which facts are worth their cost.
	mostParts = 64
)

// facts returns the best figures there are for a distribution of numbers.
func (d *Dist) facts() *facts {
	f := &facts{min: d.Min(), max: d.Max()}
	f.mean, f.variance = d.moments(true)
	return f
}

// wantsFacts reports whether d's own cells leave anything to be desired.
func (d *Dist) wantsFacts() bool { return !d.w.exact() || !d.Discrete() }

// asTerms returns d as base plus terms, or no terms if it is no such sum.
func (d *Dist) asTerms() (base num.Rat, terms []term) {
	if d.known != nil && d.known.terms != nil {
		return d.known.base, d.known.terms
	}
	if len(d.list) > 0 || d.bracketed() || d.span() > 1<<22 || d.w.abs > 1e-290 {
		return base, nil
	}
	return base, []term{{d, 1, num.Int(1)}}
}

// mayUnderflow reports whether d may have tails under float64's range.
func (d *Dist) mayUnderflow() bool { return d.w.den == nil || d.w.den.BitLen() > 900 }

func (f *facts) affine(scale, shift num.Rat) *facts {
	if f == nil || shift.Sign() == 0 && scale.Equal(num.Int(1)) && f.meanError == 0 {
		return f
	}
	a, b := num.Exactly(scale), num.Exactly(shift)
	g := &facts{
		mean: f.mean.Mul(a).Add(b), variance: f.variance.Mul(a).Mul(a),
		min: f.min.Mul(a).Add(b), max: f.max.Mul(a).Add(b), stride: f.stride.Mul(scale.Abs()),
		base: f.base.Mul(scale).Add(shift), terms: slices.Clone(f.terms),
		sd: f.sd.Mul(num.Exactly(scale.Abs())), stated: f.stated,
	}
	if scale.Sign() < 0 {
		g.min, g.max = g.max, g.min
	}
	for i := range g.terms {
		g.terms[i].scale = g.terms[i].scale.Mul(scale)
	}
	return g
}

// rounded returns the facts after round, which moves no outcome by 1 or more.
func (f *facts) rounded(round func(num.Value) (num.Value, error)) *facts {
	end := func(x num.Figure) num.Figure {
		if x.Missing() {
			return x
		}
		return fault.Must(round(x.Value())).Figure()
	}
	sd := f.variance.Sqrt().Widen(0.5)
	return &facts{mean: f.mean.Widen(1), variance: sd.Mul(sd), min: end(f.min), max: end(f.max)}
}

func summedFacts(d, a, b *Dist) *facts {
	if !d.wantsFacts() && !d.mayUnderflow() {
		return nil
	}
	f := new(facts)
	if !d.Discrete() {
		x, y := a.facts(), b.facts()
		f = &facts{mean: x.mean.Add(y.mean), variance: x.variance.Add(y.variance), min: x.min.Add(y.min), max: x.max.Add(y.max)}
	}
	baseA, termsA := a.asTerms()
	baseB, termsB := b.asTerms()
	if termsA != nil && termsB != nil && len(termsA)+len(termsB) <= mostTerms {
		f.base, f.terms = baseA.Add(baseB), slices.Concat(termsA, termsB)
	}
	return f
}

func repeatedFacts(d, a *Dist, n int) *facts {
	if !d.wantsFacts() && !d.mayUnderflow() {
		return nil
	}
	f, count := new(facts), num.Int(int64(n))
	if d.wantsFacts() {
		x, by := a.facts(), num.Exactly(count)
		f = &facts{mean: x.mean.Mul(by), variance: x.variance.Mul(by), min: x.min.Mul(by), max: x.max.Mul(by)}
	}
	if a.known != nil && a.known.law != nil {
		f.law = a.known.law.Power(n)
	}
	base, terms := a.asTerms()
	f.base, f.terms = base.Mul(count), slices.Clone(terms)
	for i := range f.terms {
		if f.terms[i].count > 1e15/n {
			f.terms = nil
			break
		}
		f.terms[i].count *= n
	}
	return f
}

// productFacts also serves an exact product that is far longer than its factors,
// whose own sums would cost more than it did.
func productFacts(d, a, b *Dist) *facts {
	if d.Discrete() && (!d.w.exact() || d.Len() < 16*(a.Len()+b.Len())) {
		return nil
	}
	x, y := a.facts(), b.facts()
	f := &facts{mean: x.mean.Mul(y.mean)}
	f.variance = x.variance.Mul(y.variance.Add(y.mean.Mul(y.mean))).Add(y.variance.Mul(x.mean.Mul(x.mean)))
	f.min, f.max = extremes([]num.Figure{x.min.Mul(y.min), x.min.Mul(y.max), x.max.Mul(y.min), x.max.Mul(y.max)})
	return f
}

// extremes returns the least and the greatest figure, if all are exact.
func extremes(figures []num.Figure) (least, greatest num.Figure) {
	if slices.ContainsFunc(figures, func(f num.Figure) bool { return !f.IsExact() }) {
		return least, greatest
	}
	order := func(a, b num.Figure) int {
		sign, _ := a.Cmp(b)
		return sign
	}
	return slices.MinFunc(figures, order), slices.MaxFunc(figures, order)
}

// mixedFacts returns the facts of d, made of parts whose weights add up to mass.
func mixedFacts(d *Dist, parts []Part, mass Weight) *facts {
	if len(parts) > mostParts || d.Discrete() || d.Kind() != num.Number ||
		!slices.ContainsFunc(parts, func(p Part) bool { return p.Dist != nil && p.Dist.known != nil }) {
		return nil
	}
	zero := num.Exactly(num.Rat{})
	f := &facts{mean: zero, variance: zero}
	var own []*facts
	var shares, lows, highs []num.Figure
	for _, p := range parts {
		x, share := p.Whole().facts(), p.W.Div(mass)
		if !share.Exact() { // the weight's error may differ from outcome to outcome
			spread := x.variance.Sqrt()
			slip := 2*share.rel + math.Sqrt(share.abs/share.Float())
			x.mean = x.mean.Widen(slip * (spread.Float() + spread.Err()))
			x.variance = x.variance.Mul(num.Approx(1, 2*slip))
		}
		own, shares = append(own, x), append(shares, share.Figure())
		lows, highs = append(lows, x.min), append(highs, x.max)
		f.mean = f.mean.Add(x.mean.Mul(share.Figure()))
	}
	for i, x := range own {
		gap := x.mean.Sub(f.mean)
		f.variance = f.variance.Add(x.variance.Add(gap.Mul(gap)).Mul(shares[i]))
	}
	f.min, _ = extremes(lows)
	_, f.max = extremes(highs)
	return f
}
