package digits

import (
	"math"
	"strconv"
	"strings"

	"github.com/luck/luck/internal/num"
)

// number writes f to five digits or, if rough, to four. A rough figure gives
// up a digit or two before it resorts to ±.
func number(f num.Figure, rough bool) string {
	if s, ok := shortDecimal(f); ok {
		return groupLong(s)
	}
	d, figures := decimalOf(f), 5
	if rough {
		figures = 4
	}
	if d.outsized(-4, 15) {
		return d.scientific(figures)
	}
	v, err := f.Float(), f.Err()
	places := max(0, figures-1-magnitude(v))
	if negligible(err, places) {
		s := fixed(v, places)
		whole := math.Round(v)
		if Trim(s) == fixed(whole, 0) && math.Abs(v-whole) > max(err, math.Abs(v)*1e-12) {
			return groupLong(s) // 3.0000 is not 3
		}
		return groupLong(Trim(s))
	}
	unit, suffix := Unit(math.Abs(v) + err) // 1.000T, not 1000B
	v, err = v/unit, err/unit
	for n := figures; rough && n >= 2; n-- {
		places = n - 1 - magnitude(v)
		if places >= 0 && negligible(err, places) {
			return groupLong(fixed(v, places)) + suffix
		}
	}
	return plusMinus(v, err, figures+2-magnitude(v), suffix)
}

// percent writes a ratio to two places, or to two digits if that is finer.
func percent(f num.Figure) string {
	f = f.Mul(num.Exactly(num.Int(100)))
	d := decimalOf(f)
	if d.outsized(-5, 10) {
		return strings.Replace(d.scientific(3), " ±", "% ±", 1) + "%"
	}
	v, err := f.Float(), f.Err()
	places := max(2, 1-magnitude(v))
	gap := 100 - math.Abs(v)
	if 2*err < gap && 1e-7 <= gap && gap < 0.01 {
		places = -magnitude(gap * (1 + 1e-6)) // enough to tell it from 100%
	}
	if !negligible(err, places) {
		return plusMinus(v, err, places, "%")
	}
	return groupLong(Trim(fixed(v, places))) + "%"
}

func chance(f num.Figure) string {
	if sign, sure := f.Sign(); sure && sign == 0 {
		return "0%"
	}
	if f.Loose() > 0.5 {
		return below(decimalOf(f))
	}
	v := f.Float()
	if v < 1e-3*(1-1e-9) {
		return rare(f)
	}
	if v > 0.5 {
		rest := num.Exactly(num.Int(1)).Sub(f)
		if v == 1 && f.Err() == 0 && !f.IsExact() {
			return "100%"
		}
		sign, sure := rest.Sign()
		if (!sure || sign != 0) && (rest.Loose() > 0.2 || rest.Float() < 1e-9) {
			return over(max(rest.Float(), 0) + rest.Err())
		}
	}
	return percent(f)
}

// rare writes a chance under 1 in 1,000.
func rare(f num.Figure) string {
	d := decimalOf(f)
	if d.exp < -12 || f.Loose() > 1e-4 {
		return d.scientific(2)
	}
	odds := num.Exactly(num.Int(1)).Div(f)
	v := odds.Float()
	_, exact := shortDecimal(odds)
	if exact || v < 1e6 && negligible(odds.Err(), 0) {
		return "1 in " + Group(fixed(v, 0))
	}
	switch {
	case v < 1e6:
		return d.scientific(2)
	case v < 999.5e6:
		return "1 in " + Trim(fixed(v/1e6, 2-magnitude(v/1e6))) + " million"
	}
	return "1 in " + Trim(fixed(v/1e9, max(0, 2-magnitude(v/1e9)))) + " billion"
}

// below writes a chance that is known only to be small.
func below(d decimal) string {
	most := decimal{v: math.Abs(d.v) + d.err, exp: d.exp}.up(2)
	if most.exp < -4 {
		return "below " + most.text(-1)
	}
	v := most.v * math.Pow10(most.exp+2)
	if v < 100 {
		return "below " + Trim(fixed(v, 4)) + "%"
	}
	return "unknown"
}

// over writes a chance that falls short of certainty by at most gap.
func over(gap float64) string {
	places := min(7, max(0, -magnitude(max(gap, 1e-12))-3))
	unit := math.Pow10(places)
	return "over " + fixed(100-max(1, math.Ceil(gap*100*unit))/unit, places) + "%"
}

// negligible reports whether an error is too small to show in so many places.
func negligible(err float64, places int) bool { return err <= 0.1*math.Pow10(-places) }

// plusMinus writes v as far as the first digit of err, or to so many places if
// that is shorter. The bound that it prints also covers that rounding.
func plusMinus(v, err float64, places int, suffix string) string {
	places = min(places, -magnitude(err))
	unit := math.Pow10(-places)
	shown := math.Round(v/unit) * unit
	bound := math.Ceil((err+math.Abs(shown-v))/unit*(1-1e-9)) * unit
	places = max(places, 0)
	return groupLong(fixed(shown, places)) + suffix + " ± " + groupLong(fixed(bound, places)) + suffix
}

// Unit returns the power of ten in which a size reads best, and its suffix: M,
// B or T for millions, billions or trillions.
func Unit(size float64) (unit float64, suffix string) {
	switch {
	case size >= 1e12:
		return 1e12, "T"
	case size >= 1e9:
		return 1e9, "B"
	case size >= 1e6:
		return 1e6, "M"
	}
	return 1, ""
}

// Fixed writes v to at most so many places, with commas from 10,000 up.
func Fixed(v float64, places int) string { return groupLong(Trim(fixed(v, max(places, 0)))) }

// fixed rounds halves away from zero, as people do, and writes no -0.
func fixed(v float64, places int) string {
	if math.Abs(v) < 1e12 {
		v *= 1 + num.Ulp
	}
	s := strconv.FormatFloat(v, 'f', places, 64)
	if strings.Trim(s, "-0.") == "" {
		return strings.TrimPrefix(s, "-")
	}
	return s
}

// Trim drops the zeros that end a decimal's fraction.
func Trim(s string) string {
	if !strings.Contains(s, ".") {
		return s
	}
	return strings.TrimSuffix(strings.TrimRight(s, "0"), ".")
}

// magnitude returns the power of ten of v's first digit, and 0 for 0.
func magnitude(v float64) int {
	s := strconv.FormatFloat(v, 'e', 14, 64)
	exp, _ := strconv.Atoi(s[strings.IndexByte(s, 'e')+1:])
	return exp
}
