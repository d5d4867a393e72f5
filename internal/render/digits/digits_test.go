package digits

import (
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/report"
)

func exactly(text string) num.Figure {
	r, _ := num.ParseRat(text)
	return num.Exactly(r)
}

func TestCell(t *testing.T) {
	one, endless := exactly("1"), math.Inf(1)
	for _, c := range []struct {
		cell report.Cell
		want string
	}{
		{report.Number(exactly("1862661/2272")), "819.83"},
		{report.Number(exactly("129883/200")), "649.415"},
		{report.Number(exactly("1085")), "1085"},
		{report.Number(exactly("-1234567/3")), "-411,522"},
		{report.Number(exactly("299999999/100000000")), "3.0000"},
		{report.Number(exactly("1e400")), "1e400"},
		{report.Number(exactly("1/30000")), "3.3333e-5"},
		{report.Number(num.Approx(31-1e-13, 1e-12)), "31"},
		{report.Number(num.Approx(31, endless)), "about 31"},
		{report.Number(num.Approx(2.71828, 0.0002)), "2.7183 ± 0.0003"},
		{report.Number(num.Approx(7.16666e12, 3e8)), "7.1667T ± 0.0004T"},
		{report.Number(num.Approx(0, 2e-16)), "0 ± 2e-16"},
		{report.Number(num.Figure{}), None},
		{report.Rough(num.Approx(327.93, 1e-13)), "327.9"},
		{report.Rough(num.Approx(7.16666e12, 3e8)), "7.17T"},
		{report.Rough(num.Approx(0.99997e12, 6e7)), "1.000T"},
		{report.Chance(exactly("0")), "0%"},
		{report.Chance(one), "100%"},
		{report.Chance(exactly("1/32")), "3.13%"},
		{report.Chance(exactly("441/160000")), "0.28%"},
		{report.Chance(exactly("159999/160000")), "99.9994%"},
		{report.Chance(exactly("9999/10000")), "99.99%"},
		{report.Chance(exactly("1/160000")), "1 in 160,000"},
		{report.Chance(exactly("1/60466176")), "1 in 60,466,176"},
		{report.Chance(num.Approx(1.2337511914e-7, 1e-20)), "1 in 8.11 million"},
		{report.Chance(num.Approx(7.7e-21, 1e-30)), "7.7e-21"},
		{report.Chance(exactly("996e-637")), "1e-634"},
		{report.Chance(one.Sub(exactly("1e-634"))), "over 99.9999999%"},
		{report.Chance(num.Approx(1, 1e-15)), "over 99.9999999%"},
		{report.Chance(num.Approx(1, 5e-5)), "over 99.99%"},
		{report.Chance(num.Approx(0, 1e-18)), "below 1e-18"},
		{report.Chance(num.Scaled(0, 1, -2000)), "below 8.8e-603"},
		{report.Chance(num.Approx(0.5, 0.002)), "50.0% ± 0.2%"},
		{report.Percent(exactly("3/2")), "150%"},
		{report.Change(exactly("0.30028")), "+30.03%"},
		{report.Change(exactly("-1/30000")), "-0.0033%"},
		{report.Count(-1234567), "-1,234,567"},
		{report.Fraction(exactly("161/36")), "161/36"},
		{report.Fraction(exactly("7/2")), ""},
		{report.Fraction(exactly("23363721/47045881")), ""},
		{report.Outcome(exactly("1/3").Value()), "1/3"},
		{report.Outcome(exactly("24691/2").Value()), "12,345.5"},
		{report.Outcome(num.Between(139.5, endless)), "139 or more"},
		{report.Outcome(num.Text("a\x1bb")), "a\uFFFDb"},
	} {
		got := Cell(c.cell)
		if got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestLine(t *testing.T) {
	line := report.Sentence("{}, {} and {}", report.Chance(exactly("1/6")), report.Chance(exactly("1/160000")), report.Number(exactly("5/2")))
	got, want := Line(line), "16.67% (1/6), 1 in 160,000 and 2.5"
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func rat(t *testing.T, s string) *big.Rat {
	r, ok := new(big.Rat).SetString(s)
	if !ok {
		t.Fatalf("%q is no number", s)
	}
	return r
}

// read returns a printed number, and the worth of its last digit.
func read(t *testing.T, s string) (value, unit *big.Rat) {
	s, exp := strings.ReplaceAll(s, ",", ""), 0
	for suffix, tens := range map[string]int{"%": -2, "M": 6, "B": 9, "T": 12, " million": 6, " billion": 9} {
		if rest, ok := strings.CutSuffix(s, suffix); ok {
			s, exp = rest, tens
		}
	}
	s, power, _ := strings.Cut(s, "e")
	tens, _ := strconv.Atoi(power)
	_, places, _ := strings.Cut(s, ".")
	return rat(t, s+"e"+strconv.Itoa(exp+tens)), rat(t, "1e"+strconv.Itoa(exp+tens-len(places)))
}

// holds reports whether what text says is true of the number x.
func holds(t *testing.T, text string, x *big.Rat) bool {
	near := func(value, reach, x *big.Rat) bool {
		off := new(big.Rat).Sub(value, x)
		return off.Abs(off).Cmp(new(big.Rat).Mul(reach, big.NewRat(1000001, 1000000))) <= 0
	}
	if rest, ok := strings.CutPrefix(text, "below "); ok {
		most, _ := read(t, rest)
		return near(new(big.Rat), most, x)
	}
	if rest, ok := strings.CutPrefix(text, "over "); ok {
		least, _ := read(t, rest)
		return x.Cmp(least) >= 0
	}
	if rest, ok := strings.CutPrefix(text, "1 in "); ok {
		return holds(t, rest, new(big.Rat).Inv(x))
	}
	text, plusMinus, bounded := strings.Cut(text, " ± ")
	value, unit := read(t, text)
	if bounded {
		bound, _ := read(t, plusMinus)
		return near(value, bound, x)
	}
	return near(value, unit.Mul(unit, big.NewRat(61, 100)), x)
}

// randomFigure returns a figure of any size and looseness, and the ends of the
// range in which its true value lies.
func randomFigure(rng *rand.Rand, chance bool) (f num.Figure, ends []*big.Rat) {
	v, exp := 0.5+rng.Float64()/2, rng.IntN(120)-60
	if rng.IntN(8) == 0 {
		exp *= 50
	}
	err := v * math.Pow(10, 1-16*rng.Float64())
	if chance {
		exp = -max(exp, -exp) / (1 + rng.IntN(6))
	} else if rng.IntN(2) == 0 {
		v = -v
	}
	if chance && exp > -55 && rng.IntN(2) == 0 {
		v, err, exp = 1-math.Ldexp(v, exp), math.Ldexp(err, exp), 0
	}
	at := func(x float64) *big.Rat {
		r, _ := new(big.Float).SetMantExp(big.NewFloat(x), exp).Rat(nil)
		return r
	}
	if rng.IntN(4) == 0 {
		return num.Exactly(num.FromBig(at(v))), []*big.Rat{at(v)}
	}
	return num.Scaled(v, err, exp), []*big.Rat{new(big.Rat).Sub(at(v), at(err)), new(big.Rat).Add(at(v), at(err))}
}

func TestPrintedDigitsAreTrue(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 4000 {
		for _, cell := range []func(num.Figure) report.Cell{report.Number, report.Rough, report.Change, report.Chance} {
			isChance := cell(num.Figure{}).Kind == report.ChanceCell
			f, ends := randomFigure(rng, isChance)
			text := Cell(cell(f))
			if isChance && text == "unknown" && f.Err() > 0.1 {
				continue
			}
			for _, x := range ends {
				if isChance && (x.Sign() <= 0 || x.Cmp(big.NewRat(1, 1)) >= 0) {
					continue
				}
				if !holds(t, text, x) || isChance && (strings.HasPrefix(text, "100") || text == "0%") {
					t.Fatalf("%v is printed as %s", f, text)
				}
			}
		}
	}
}

func TestFullPrecision(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range 4000 {
		f, ends := randomFigure(rng, false)
		value := string(AppendFull(nil, f))
		bound := new(big.Rat).Mul(new(big.Rat).Abs(ends[0]), rat(t, "5e-16"))
		if !f.IsExact() {
			bound = rat(t, string(AppendBound(nil, f)))
		}
		for _, x := range ends {
			off := new(big.Rat).Sub(rat(t, value), x)
			if off.Abs(off).Cmp(bound) > 0 {
				t.Fatalf("%v is written as %s ± %s", f, value, AppendBound(nil, f))
			}
		}
	}
}
