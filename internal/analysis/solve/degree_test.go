package solve

import (
	"fmt"
	"strings"
	"testing"

	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/syntax"
)

func TestPieces(t *testing.T) {
	for text, want := range map[string]string{
		"10d10! + 1..6":                           "0..1:0",
		"100 * (1 + chance(x) * (1 + x))":         "0..1:2",
		"lucky(chance(x)) - chance(x)":            "0..1:3",
		"sum(8, lucky(chance(x / 2))) >= 6":       "0..1:16",
		"sum(1000, x * d6)":                       "0..1:1",
		"def f(a) = a * a; let c = x; f(f(c))":    "0..1:4",
		"def sum(a, b) = a * b; sum(x, x)":        "0..1:2",
		"chance(min(x + 25%, 75%))":               "0..1/2:1 1/2..1:0",
		"abs(x - 1/3) * clamp(x, 1/2, 2)":         "0..1/3:1 1/3..1/2:1 1/2..1:2",
		"if 1 > 2 then floor(x) else x ^ 3":       "0..1:3",
		"if chance(x) then x else 2":              "0..1:2",
		"mean(chance(x)) * P(lucky(chance(x)))":   "0..1:3",
		"x >= 0":                                  "0..1:0",
		"x > 0":                                   "",
		"d20 >= 20 * x":                           "",
		"floor(10 * x)":                           "",
		"1 / (1 + x)":                             "",
		"max(x * d6, 2)":                          "",
		"tries(chance(x))":                        "",
		"pick(x: 1, 1: 2)":                        "",
		"sum(100, chance(x))":                     "",
		"let c = chance(x); given c or d2 > 1; c": "",
		"let n = 0; repeat 3 { n += x }; n":       "",
		"def f(n) = f(n) + f(n); f(x)":            "",
	} {
		program, err := syntax.Parse(syntax.Source{Text: text}, 0)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, p := range Pieces([]Formula{{Program: program}}, "x", num.Int(0), num.Int(1)) {
			got = append(got, fmt.Sprintf("%v..%v:%d", p.Lo, p.Hi, p.Degree))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
