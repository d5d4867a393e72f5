package dependence_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/ir/dependence"
	"github.com/luck/luck/internal/num"
)

func TestPolynomial(t *testing.T) {
	for text, want := range map[string]string{
		"10d10! + 1..6":                                       "0..1:0",
		"100 * (1 + chance(x) * (1 + x))":                     "0..1:2",
		"lucky(chance(x)) - chance(x)":                        "0..1:3",
		"sum(8, lucky(chance(x / 2))) >= 6":                   "0..1:16",
		"sum(1000, x * d6)":                                   "0..1:1",
		"def f(a) = a * a; let c = x; f(f(c))":                "0..1:4",
		"def sum(a, b) = a * b; sum(x, x)":                    "0..1:2",
		"chance(min(x + 25%, 75%))":                           "0..1/2:1 1/2..1:0",
		"abs(x - 1/3) * clamp(x, 1/2, 2)":                     "0..1/3:1 1/3..1/2:1 1/2..1:2",
		"if 1 > 2 then floor(x) else x ^ 3":                   "0..1:3",
		"if chance(x) then x else 2":                          "0..1:2",
		"mean(chance(x)) * P(lucky(chance(x)))":               "0..1:3",
		"x >= 0":                                              "0..1:0",
		"min(x, 2^-1) + floor(2.5)":                           "0..1/2:1 1/2..1:0",
		"def f(n) = if n == 0 then 1 else x * f(n - 1); f(3)": "0..1:3",
		"param a = x * x; def f(def r) = r * r; f(a)":         "0..1:4",
		"x > 0":               "",
		"d20 >= 20 * x":       "",
		"floor(10 * x)":       "",
		"1 / (1 + x)":         "",
		"max(x * d6, 2)":      "",
		"tries(chance(x))":    "",
		"pick(x: 1, 1: 2)":    "",
		"sum(100, chance(x))": "",
		"let c = chance(x); given c or d2 > 1; c": "",
		"let n = 0; repeat 3 { n += x }; n":       "",
		"def f(n) = f(n) + f(n); f(x)":            "",
	} {
		var got []string
		for _, p := range dependence.Polynomial([]*ir.Program{symbolic(t, text)}, num.Int(0), num.Int(1)) {
			got = append(got, fmt.Sprintf("%v..%v:%d", p.Lo, p.Hi, p.Degree))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

// On a piece, the differences of one order above its degree must vanish.
func TestPolynomialAgreesWithEvaluation(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	proved := 0
	for range 2500 {
		text := randomProgram(rng)
		for _, p := range dependence.Polynomial([]*ir.Program{symbolic(t, text)}, num.Int(-1), num.Int(2)) {
			steps := int64(p.Degree + 6)
			var means []num.Rat
			for i := range steps + 1 {
				if d := rollAt(t, text, p.Lo.Add(p.Hi.Sub(p.Lo).Mul(num.Frac(i, steps)))); d != nil && d.Mean().IsExact() {
					mean, _ := d.Mean().Rat()
					means = append(means, mean)
				}
			}
			if len(means) <= int(steps) {
				continue // it fails somewhere, or is not exact
			}
			for range p.Degree + 1 {
				for i := range means[1:] {
					means[i] = means[i+1].Sub(means[i])
				}
				means = means[:len(means)-1]
			}
			if slices.ContainsFunc(means, func(r num.Rat) bool { return r.Sign() != 0 }) {
				t.Fatalf("%s is not of degree %d from %v to %v", text, p.Degree, p.Lo, p.Hi)
			}
			proved += min(p.Degree, 1)
		}
	}
	if proved < 300 {
		t.Errorf("only %d pieces of a degree above 0 were checked", proved)
	}
}
