package eval_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/eval"
	"github.com/luck/luck/internal/fault"
)

// A family is a loop that goes on with chance P, or steps up with chance U, from X, with
// the closed form of its mean. With g = p/(1-p), a geometric count N has mean g, and the
// mean of N(N-1) is 2g².
type family struct {
	text string
	mean func(p, u, x float64) float64
}

func openFamilies() []family {
	passes := func(p float64) float64 { return p / (1 - p) }
	return []family{
		{"let t = 0; let n = 0; while chance(P) { t += d2; n += 1 }; t / max(1, n)",
			func(p, _, _ float64) float64 { return 1.5 * p }},
		{"let a = 0; let b = 0; while chance(P) { if chance(U) { a += 1 } else { b += 1 } }; a * b",
			func(p, u, _ float64) float64 { return u * (1 - u) * 2 * passes(p) * passes(p) }},
		{"let n = 0; let t = 0; while chance(P) { n += 1; t -= n }; t",
			func(p, _, _ float64) float64 { return -passes(p) * (passes(p) + 1) }},
		{"let a = 0; let b = 0; while chance(P) { let c = a; a = b + X; b = c + X }; max(a, b)",
			func(p, _, x float64) float64 { return x * passes(p) }},
		{"def up(v) = v + X; let n = 0; while chance(P) { n = up(n) }; n",
			func(p, _, x float64) float64 { return x * passes(p) }},
		{"let n = 0; let t = 0; while chance(P) { n += 1; let hit = d2; if chance(U) { hit = 2 * hit }; t += hit }; t + n",
			func(p, u, _ float64) float64 { return passes(p) * (1 + 1.5*(1+u)) }},
		{"def f(p) { let t = 0; let n = 0; while chance(p) { t += d100!; n += 1 }; t - n }; f(U / 100)",
			func(_, u, _ float64) float64 { return passes(u/100) * (5050.0/99 - 1) }},
		{"let n = 0; let t = 0; while chance(P) { n += 1; repeat X { t += n } }; t",
			func(p, _, x float64) float64 { return x * passes(p) * (passes(p) + 1) }},
		{"let n = 0; let t = 0; while chance(U) { n += 1; while chance(U / 8) { t += n } }; t",
			func(_, u, _ float64) float64 { return passes(u/8) * passes(u) * (passes(u) + 1) }},
		{"let n = 0; let alive = true; while alive { n = max(n, 0) + 1; if not chance(P) { alive = false } }; n",
			func(p, _, _ float64) float64 { return 1 / (1 - p) }},
		// It outlasts k passes with chance (k+1)p^k / 2^k.
		{"let n = 1; while chance(P * (1/2 + 1 / (2 * n))) { n += 1 }; n",
			func(p, _, _ float64) float64 { return 1 / (1 - p/2) / (1 - p/2) }},
		// A finite chain steers it: the wait to come round a ring is a sum of three waits.
		{"let at = 1; let n = 0; while at != 0 { at = mod(at + chance(1 - P), 4); n = max(n, 0) + 1 }; n",
			func(p, _, _ float64) float64 { return 3 / (1 - p) }},
		// Wald's identity.
		{"let x = X; let t = 0; while x > 0 { x = if chance(U) then x + 1 else x - 1; t += 1 }; t + x",
			func(_, u, x float64) float64 { return x / (1 - 2*u) }},
		{"let a = 0; let b = X; while not (a >= b) { if chance(U) { b += 1 } else { a += 1 } }; a + b",
			func(_, u, x float64) float64 { return x + x/(1-2*u) }},
		{"let x = X; let t = 0; while x != 0 { x += 2 * chance(U) - 1; t += 1 }; t",
			func(_, u, x float64) float64 { return x / (1 - 2*u) }},
		{"let queue = X; let t = 0; while queue > 0 { queue = max(0, queue - 1) + 2 * chance(U); t += 1 }; t",
			func(_, u, x float64) float64 { return x / (1 - 2*u) }},
		// A fair walk takes k² steps to stray by k.
		{"let a = 0; let b = 0; while abs(a - b) < X + 1 { if chance(1/2) { a += 1 } else { b += 1 } }; a + b",
			func(_, _, x float64) float64 { return (x + 1) * (x + 1) }},
		// First to 3, and by 2: it takes 3 or 4 points with chance 1/4 and 3/8, or else 4 more from 2 all.
		{"let a = 0; let b = 0; while max(a, b) < 3 or abs(a - b) < 2 { if chance(1/2) { a += 1 } else { b += 1 } }; a + b",
			func(_, _, _ float64) float64 { return 3.0/4 + 4*3.0/8 + 8*3.0/8 }},
		{"let t = 0; repeat tries(chance(1 - P)) { t += d2 }; t",
			func(p, _, _ float64) float64 { return 1.5 / (1 - p) }},
		// The streak before each tail, or the end, is under k with chance 1 - w^k, for w = pu.
		{"let run = 0; let top = 0; while chance(P) { run = if chance(U) then run + 1 else 0; top = max(top, run) }; top",
			func(p, u, _ float64) (mean float64) {
				for w := p * u; w > 1e-20; w *= p * u {
					mean += w / (1 - p*(1-u)*(1-w)/(1-p*u))
				}
				return mean
			}},
	}
}

func (c family) with(p, u, x int) (text string, mean float64) {
	text = strings.NewReplacer("P", fmt.Sprint(p, "%"), "U", fmt.Sprint(u, "%"), "X", fmt.Sprint(x)).Replace(c.text)
	return text, c.mean(float64(p)/100, float64(u)/100, float64(x))
}

func TestOpenLoopsAgainstClosedForms(t *testing.T) {
	for _, c := range openFamilies() {
		text, want := c.with(25, 10, 2)
		d := odds(t, text)
		if mean := d.Mean(); math.Abs(mean.Float()-want) > mean.Err()+1e-14 || !(mean.Loose() < 1e-9) || !(d.SD().Loose() < 1e-8) {
			t.Errorf("%s: the mean is %v and the sd %v, want a mean of %v", text, mean, d.SD(), want)
		}
	}
}

// With a coarse cut much of each mean lies in the tail, and only its bound can cover that.
func TestBoundsHoldWhereTheTailMatters(t *testing.T) {
	rng, mattered := rand.New(rand.NewPCG(11, 1)), 0
	for _, c := range openFamilies() {
		text, want := c.with(90+rng.IntN(10), 40+rng.IntN(10), 1+rng.IntN(5))
		result, err := eval.RunCoarse(t.Context(), parse(t, text), 0.99)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		mean := result.Answers[0].Dist.Mean()
		missed := math.Abs(mean.Float() - want)
		if missed > mean.Err() || math.IsInf(mean.Err(), 0) {
			t.Errorf("%s: the mean is %v, want %v", text, mean, want)
		}
		if missed > 0.01*math.Abs(want) {
			mattered++
		}
	}
	if mattered < len(openFamilies())/2 {
		t.Errorf("the tail mattered only %d times", mattered)
	}
}

// Each mean is infinite, though in some the tail only shows that long after the cut.
func TestInfiniteMeansGetNoBound(t *testing.T) {
	for _, text := range []string{
		"let n = 1; while chance(1/2) { n = 2 * n }; n",
		"let n = 1; while chance(1/2) { n += n }; n",
		"let a = 1; let b = 1; while chance(2/3) { let c = a + b; a = b; b = c }; a",
		"let n = 0; let x = 1; while chance(1/2) { n += 1; if n > 1000 { x = 3 * x } }; x",
		"let x = 1; while chance(1/2) { repeat 2 { x = x * 3 / 2 } }; x",
		"let n = 0; while chance(if n < 1000 then 1/2 else n / (n + 1)) { n += 1 }; n",
		// These two may never end: one steps over 0, and the other never reaches it.
		"let x = 1; let n = 0; while x != 0 { n += 1; x += if n > 1000 then -2 else pick(9: -1, 1: 1) }; n",
		"let x = 1; let n = 0; while x > 0 { n += 1; x = if n > 999 then max(1/2, x - 1) else x + pick(9: -1, 1: 1) }; n",
		"let x = 1; let n = 0; while x > 0 { x += if n < 9000 then pick(9: -1, 1: 1) else pick(-1, 1); n += 1 }; n",
	} {
		result, err := eval.RunCoarse(t.Context(), parse(t, text), 1e-9)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		if mean := result.Answers[0].Dist.Mean(); !math.IsInf(mean.Err(), 0) {
			t.Errorf("%s: the mean is %v", text, mean)
		}
	}
}

func TestALimitSaysWhetherALoopEnds(t *testing.T) {
	for text, want := range map[string]string{
		"let n = 0; while chance(1 - 1e-9) { n = max(n, 0) + 1 }; n":                   "this ends",
		"let x = 0; let t = 0; while x < 30 { x = max(0, x + d3 - 2); t += x^3 }; t":   "this ends",
		"let x = 1; let n = 0; while x > 0 { x += pick(-1, 1, 1); n += 1 }; max(n, x)": "may never end",
	} {
		_, err := eval.Run(budget.Open(t.Context(), budget.Limits{Work: 5e7}), parse(t, text), eval.Options{})
		if !errors.Is(err, fault.ErrLimit) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
