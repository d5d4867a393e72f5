package dependence_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/luck/luck/internal/ir/dependence"
	"github.com/luck/luck/internal/num"
)

func TestPiecewiseConstant(t *testing.T) {
	for text, most := range map[string]int{
		"d6":                                           1,
		"if x < 5 then d4 else d6":                     2,
		"if 2 * x - 1 >= 6 then d4 else d6":            2,
		"if x == 3 or x > 8 then d4 else d6":           4,
		"if 2 < x <= 4 then d4 else d6":                4,
		"if not x > 3 then d4 else d6":                 2,
		"d6 + x // 5":                                  5,
		"d6 + ceil(x / 5) + round(-x / 10)":            9,
		"min(2, x // 3)":                               6,
		"max(-1, 1 - x // 2 * 2)":                      5,
		"clamp(x // 2, 1, 2)":                          5,
		"if x // 3 == 1 then d4 else d6":               3,
		"if x // 3 != 1.5 then d4 else d6":             2,
		"if -x // 3 < -1 then d4 else d6":              2,
		"(x // 4) * (x // 6) + x // 4 // 2":            9,
		"x // 4 + x // 6 > 2":                          9,
		"def low = x <= 4; if low then 1 else d6":      2,
		"let s = x // 8; s + d6 * s":                   4,
		"let y = 1; if x > 3 { y = 2 }; y":             2,
		"let y = x // 4; y += 1; y":                    6,
		"def f(a) = a * d2; f(x // 4)":                 6,
		"if chance(50%) then x // 8 else x > 2":        5,
		"pick(1: 1, max(1, x // 8): 2)":                3,
		"def min(a, b) = a + b; min(x, 2)":             81,
		"let x = 3; x":                                 1,
		"if abs(x - 2) < 2^2 then d4 else d6":          4,
		"def f(a) = a; def g(a) = a; let a = x; a > 3": 2,
		"def f = if chance(50%) then x // 8 else f; f": 3,
		"def f = if chance(50%) then x else f; f > 3":  81,
		"let y = x; y += 1; y > 3":                     81,
		"if d6 > x then 1 else 2":                      81,
		"x * x + mod(x, 3) + abs(x) + x // 4 + x/2":    81,
	} {
		if pieces := checkPieces(t, text, 4); pieces > most {
			t.Errorf("%s: %d pieces, want %d at most", text, pieces, most)
		}
	}
}

func TestPiecewiseConstantAgreesWithEvaluation(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	divided := 0
	for range 600 {
		if pieces := checkPieces(t, randomProgram(rng), 2); 1 < pieces && pieces < 30 {
			divided++
		}
	}
	if divided < 100 {
		t.Errorf("only %d programs were cut into a few pieces", divided)
	}
}

// checkPieces counts the pieces around points from -5 to 15, so many to a unit. All
// points in one piece must give the same roll, or all fail.
func checkPieces(t *testing.T, text string, parts int64) int {
	t.Helper()
	var points []num.Rat
	var rolls []string
	for i := -5 * parts; i <= 15*parts; i++ {
		x, roll := num.Frac(i, parts), "fails"
		if d := rollAt(t, text, x); d != nil {
			roll = fmt.Sprint(d.Floats())
		}
		points, rolls = append(points, x), append(rolls, roll)
	}
	pieceAt, pieces := dependence.PiecewiseConstant(symbolic(t, text)), map[string]bool{}
	for i, x := range points {
		piece := pieceAt(x)
		pieces[piece.Key()] = true
		if !piece.Holds(x) {
			t.Fatalf("%s: the piece at %s leaves it out", text, x)
		}
		for k, y := range points {
			if piece.Holds(y) && rolls[k] != rolls[i] {
				t.Fatalf("%s: the piece at %s holds %s, which rolls otherwise", text, x, y)
			}
		}
	}
	return len(pieces)
}
