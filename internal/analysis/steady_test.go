package analysis

import (
	"fmt"
	"testing"

	"github.com/luck/luck/internal/num"
)

// Whatever lies in a stretch must give the same roll, and the stretches must be few
// where the text allows.
func TestSteady(t *testing.T) {
	for text, most := range map[string]int{
		"d6":                                        1,
		"if x < 5 then d4 else d6":                  2,
		"if 2 * x - 1 >= 6 then d4 else d6":         2,
		"if x == 3 or x > 8 then d4 else d6":        4,
		"if 2 < x <= 4 then d4 else d6":             4,
		"if not x > 3 then d4 else d6":              2,
		"d6 + x // 5":                               5,
		"d6 + ceil(x / 5) + round(-x / 10)":         9,
		"min(2, x // 3)":                            6,
		"max(-1, 1 - x // 2 * 2)":                   5,
		"clamp(x // 2, 1, 2)":                       5,
		"if x // 3 == 1 then d4 else d6":            3,
		"if x // 3 != 1.5 then d4 else d6":          2,
		"if -x // 3 < -1 then d4 else d6":           2,
		"(x // 4) * (x // 6) + x // 4 // 2":         9,
		"x // 4 + x // 6 > 2":                       9,
		"def low = x <= 4; if low then 1 else d6":   2,
		"let s = x // 8; s + d6 * s":                4,
		"let y = 1; if x > 3 { y = 2 }; y":          2,
		"let y = x // 4; y += 1; y":                 6,
		"def f(a) = a * d2; f(x // 4)":              6,
		"if chance(50%) then x // 8 else x > 2":     5,
		"pick(1: 1, max(1, x // 8): 2)":             3,
		"def min(a, b) = a + b; min(x, 2)":          81,
		"let x = 3; x":                              81,
		"if d6 > x then 1 else 2":                   81,
		"x * x + mod(x, 3) + abs(x) + x // 4 + x/2": 81,
	} {
		v := varyingOf(t, text, "x")
		var points []num.Rat
		var rolls []string
		for quarter := int64(-20); quarter <= 60; quarter++ {
			x := num.Frac(quarter, 4)
			d, err := v.Roll(t.Context(), x)
			if err != nil {
				t.Fatalf("%s at %s: %v", text, x, err)
			}
			points, rolls = append(points, x), append(rolls, fmt.Sprint(d.Floats()))
		}
		stretches := map[string]bool{}
		for i, x := range points {
			s := v.Piece(x)
			if stretches[s.Key()] = true; !s.Holds(x) {
				t.Errorf("%s: the stretch at %s leaves it out", text, x)
			}
			for k, y := range points {
				if s.Holds(y) && rolls[k] != rolls[i] {
					t.Errorf("%s: the stretch at %s holds %s, which rolls otherwise", text, x, y)
				}
			}
		}
		if len(stretches) > most {
			t.Errorf("%s: %d stretches, want %d at most", text, len(stretches), most)
		}
	}
}
