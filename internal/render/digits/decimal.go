package digits

import (
	"math"
	"math/big"
	"strconv"

	"github.com/luck/luck/internal/num"
)

// decimal is (v ± err) × 10^exp, for figures of any size. The larger of v and
// err has one digit before its point.
type decimal struct {
	v, err float64
	exp    int
}

// decimalOf converts a figure that is not missing and has a bound.
func decimalOf(f num.Figure) decimal {
	v, err, exp := f.Parts()
	if f.IsExact() {
		err = 0
	}
	return convert(v, err, exp)
}

// convert returns (v ± err) × 2^exp, where the larger of v and err is near 1.
func convert(v, err float64, exp int) decimal {
	if -900 < exp && exp < 900 {
		return decimal{math.Ldexp(v, exp), math.Ldexp(err, exp), 0}.normal()
	}
	// 2^exp / 10^tens, by squaring: big.Float's own printing is quadratic in exp.
	tens := int(math.Floor(math.Log10(max(math.Abs(v), err, 0.5)) + float64(exp)*math.Ln2/math.Ln10))
	factor, base := big.NewFloat(1).SetPrec(128), big.NewFloat(5).SetPrec(128)
	if tens > 0 {
		base.Quo(factor, base)
	}
	for n := max(tens, -tens); n > 0; n /= 2 {
		if n%2 == 1 {
			factor.Mul(factor, base)
		}
		base.Mul(base, base)
	}
	factor.SetMantExp(factor, exp-tens)
	v, _ = base.Mul(factor, big.NewFloat(v)).Float64()
	err, _ = base.Mul(factor, big.NewFloat(err)).Float64()
	return decimal{v, err, tens}.normal()
}

func (d decimal) normal() decimal {
	shift := magnitude(max(math.Abs(d.v), d.err))
	return decimal{d.v / math.Pow10(shift), d.err / math.Pow10(shift), d.exp + shift}
}

// outsized reports whether d lies outside 10^low to 10^high.
func (d decimal) outsized(low, high int) bool { return d.exp < low || d.exp >= high }

// up rounds d's value upwards to so many digits.
func (d decimal) up(figures int) decimal {
	d = d.normal()
	unit := math.Pow10(figures - 1)
	d.v = math.Ceil(d.v*unit*(1-1e-12)) / unit
	return d.normal()
}

// text writes d's value with an exponent, to at most so many places; if places
// is negative, to as many as it has.
func (d decimal) text(places int) string {
	s := strconv.FormatFloat(d.v, 'f', -1, 64)
	if places >= 0 {
		s = Trim(fixed(d.v, places))
	}
	switch s {
	case "0":
		return s
	case "10", "-10":
		return s[:len(s)-1] + "e" + strconv.Itoa(d.exp+1)
	}
	return s + "e" + strconv.Itoa(d.exp)
}

// scientific writes d to so many digits, or else with its bound.
func (d decimal) scientific(figures int) string {
	if negligible(d.err, figures-1) {
		return d.text(figures - 1)
	}
	places := min(figures-1, -magnitude(d.err))
	rounding := math.Abs(math.Round(d.v*math.Pow10(places))/math.Pow10(places) - d.v)
	return d.text(places) + " ± " + decimal{v: d.err + rounding, exp: d.exp}.up(1).text(0)
}

// AppendFull appends the value of f, which is not missing, as a JSON number
// with float64's precision but without its limits on size. A whole number of up
// to 40 digits is written in full.
func AppendFull(b []byte, f num.Figure) []byte {
	x := f.Float()
	size := math.Abs(x)
	if f.IsExact() && 1<<53 <= size && size < 1e40 {
		r, _ := f.Rat()
		if r.IsInt() {
			return append(b, r.String()...)
		}
	}
	switch {
	case size < 1e-300 || size > 1e300:
		v, _, exp := f.Parts()
		if v == 0 {
			return append(b, '0')
		}
		v, shift := math.Frexp(v)
		return append(b, convert(v, 0, exp+shift).text(-1)...)
	case size < 1e-6 || size >= 1e21:
		return strconv.AppendFloat(b, x, 'e', -1, 64)
	}
	return strconv.AppendFloat(b, x, 'f', -1, 64)
}

// Bounded reports whether f exists and has a known bound, however large.
func Bounded(f num.Figure) bool {
	if f.IsExact() {
		return true
	}
	_, err, _ := f.Parts()
	return !f.Missing() && !math.IsInf(err, 0)
}

// AppendBound appends the error bound of a [Bounded] f, rounded up to three digits.
// It also covers the distance from the binary value to what [AppendFull] prints.
func AppendBound(b []byte, f num.Figure) []byte {
	v, err, exp := f.Parts()
	if err == 0 {
		return append(b, '0')
	}
	err, shift := math.Frexp(err + math.Abs(v)*num.Ulp)
	return append(b, convert(err, 0, exp+shift).up(3).text(2)...)
}
