package eval_test

import (
	"errors"
	"math"
	"testing"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/eval"
	"github.com/luck/luck/internal/fault"
)

// FuzzRun holds that any program gets an error for its user, or chances that add up to 1.
func FuzzRun(f *testing.F) {
	for _, text := range []string{
		"4d6r1!kh3 + {d8, 2d4ro<2}kl1 - 6d10cs>=7 + 3dF + (d2)d(d4)!!",
		"clamp(floor(lucky(1..1e12) * pick(3: 1, 1: 5/2)), 7, 1e9) // 3",
		"hits(40, if chance(5%) then 0 else reroll(d8, 2) - 1) + tries(d6 > 4)",
		"best(5, d6, 2) * nth(2, 3, -3..3) / sum(d3, luck(-1, d4)) ^ 2",
		"def f(n, def x) = if n <= 0 then x else abs(mod(x, 4) - f(n - d2, x)); f(3, d6!)",
		"let a = d6; let b = 0; while 0 < a < 9 { a += pick(-1, 1); b += d4 }; given b > 3; show a; round(b / 2)",
		`let t = 0; repeat d3 { let r = d6; let c = choose("a", "b"); if c == "a" { t += r } else { t -= d4 } }; maximize t`,
		"param p = 1e-9; quantile(3d6, 90%) + sd(d6) * mean(d4) > P(not chance(p) or false) and true",
	} {
		f.Add(text, false)
	}
	f.Fuzz(func(t *testing.T, text string, exact bool) {
		prog, err := compile(text)
		if err != nil {
			return
		}
		limits := budget.Limits{Memory: 1 << 26, Work: 2e7, States: 5000}
		result, err := eval.Run(budget.Open(t.Context(), limits), prog, eval.Options{Exact: exact})
		if err != nil {
			if !errors.Is(err, fault.Input) {
				t.Fatal(err)
			}
			return
		}
		for _, a := range result.Answers {
			total := 0.0
			for _, w := range a.Dist.Cells() {
				total += w.Float()
			}
			if !(math.Abs(total-1) <= 1e-9+a.Dist.TotalError()) {
				t.Errorf("the chances add up to %v", total)
			}
			if mean, lo, hi := a.Dist.Mean(), a.Dist.Min(), a.Dist.Max(); !mean.Missing() {
				under, sureUnder := mean.Cmp(lo)
				over, sureOver := mean.Cmp(hi)
				if sureUnder && under < 0 || sureOver && over > 0 {
					t.Errorf("the mean %v is not from %v to %v", mean, lo, hi)
				}
			}
		}
	})
}
