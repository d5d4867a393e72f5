package eval_test

import (
	"context"
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/eval"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/sample"
	"github.com/luck/luck/internal/syntax"
)

func compile(text string) (*ir.Program, error) {
	tree, err := syntax.Parse(syntax.Source{Text: text}, syntax.Default)
	if err != nil {
		return nil, err
	}
	return syntax.Compile(tree, syntax.Env{})
}

func parse(t *testing.T, text string) *ir.Program {
	t.Helper()
	prog, err := compile(text)
	if err != nil {
		t.Fatal(err)
	}
	return prog
}

// failure returns the error of a program, whether compiling or running finds it.
func failure(text string) error {
	prog, err := compile(text)
	if err == nil {
		_, err = eval.Run(context.Background(), prog, eval.Options{})
	}
	return err
}

func odds(t *testing.T, text string) *dist.Dist {
	t.Helper()
	result, err := eval.Run(context.Background(), parse(t, text), eval.Options{})
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return result.Answers[0].Dist
}

// Each mean is worked out by hand, by the route in its comment where that is not plain.
func TestExactMeans(t *testing.T) {
	for text, want := range map[string]string{
		"let x = d6; x - x": "0",
		// Whole numbers on either side of what fits a machine word.
		"let x = pick(2147483648, -2147483649); (x * x * x * 4) // 2^95": "-1/2",
		"def x = d6; x == x":   "1/6",
		"lucky(1..100)":        "13433/200", // (n+1)(4n-1)/6n
		"luck(1 - 1, d20)":     "21/2",
		"reroll(d20, 1)":       "439/40",
		"3 <= d6 <= 5":         "1/2",
		"let r = d20; mean(r)": "21/2",
		"let a = d6; let b = d6; given a + b == 8; a == b":       "1/5",
		"def f { let r = d6; given r > 4; r }; f + f":            "11",
		"def twice(def x) = x * x; twice(d4)":                    "25/4",
		"def twice(x) = x * x; twice(d4)":                        "15/2",
		"def f(n) = if n == 0 then 0 else d6 + f(n - 1); f(200)": "700",
		"sum(5, 1..1e12)":                         "5000000000005/2",
		"1..1e12 <= 1e6":                          "1/1000000",
		"7 - (1..1e12) / 2 == -3":                 "1/1000000000000",
		"hits(2e9, pick(1000000007, 2999999999))": "3/2",
		"tries(d20 == 20)":                        "20",
		// Death saves: the published chance of living is 59.5125%.
		`let saved = 0; let failed = 0
		while saved < 3 and failed < 3 {
			let r = d20
			if r == 20 { saved = 3 } else if r >= 10 { saved += 1 } else if r == 1 { failed += 2 } else { failed += 1 }
		}
		saved >= 3`: "4761/8000",
		// Three heads in a row take 2 + 4 + 8 tosses.
		"let run = 0; let n = 0; while run < 3 { run = if chance(1/2) then run + 1 else 0; n += 1 }; n": "14",
		// A fair walk from 3 to either 0 or 10 takes 3 × 7 steps.
		"let x = 3; let n = 0; while 0 < x < 10 { x += pick(-1, 1); n += 1 }; n": "21",
		// A fair walk circles, and ends at the top in proportion to its start.
		"let x = 3; while x > 0 and x < 50 { x += pick(-1, 1) }; x == 50": "3/50",
		// Craps: 244/495.
		`let point = 2d6; let won = point == 7 or point == 11
		let over = won or point < 4 or point == 12
		while not over { let r = 2d6; won = r == point; over = won or r == 7 }
		won`: "244/495",
		// With two rerolls, keep 5 or more and then 4 or more.
		"let r = d6; repeat 2 { let again = choose(false, true); if again { r = d6 } }; maximize r": "14/3",
		"let r = d6; repeat 2 { let again = choose(false, true); if again { r = d6 } }; minimize r": "7/3",
	} {
		if mean := odds(t, text).Mean(); mean.String() != want {
			t.Errorf("%s: the mean is %v, want %s", text, mean, want)
		}
	}
}

func TestBoundedMeans(t *testing.T) {
	for text, want := range map[string]float64{
		"d6!":                4.2,
		"let x = d6!; x * x": 28.28, // the variance is 10.64
		"def e { let r = d6; if r == 6 then 6 + e else r }; sum(4, e)": 16.8,
		"def e { let r = d6; if r == 1 then e else r }; e":             4,
		"def e = if chance(1/2) then -e else 1; e":                     1.0 / 3,
		"def e = if chance(1/2) then e - d4! else 0; e":                -10.0 / 3,
		// Half a turn on average, of 4.2 each.
		"let v = d6!; while chance(1/3) { v += d6 }; v":                            5.95,
		"let v = 5; while chance(1/3) { v += d6! }; v":                             7.1,
		"let v = pick(d100, 10d10!); repeat 120 { v = if v > 0 then v else 0 }; v": (50.5 + 550.0/9) / 2,
		// A life of 1 takes one hit, and a life of 2 takes two after a 1.
		"let life = d2; let n = 0; while life > 0 { life -= d6!; n += 1 }; n": 13.0 / 12,
		"hits(100, 1e12..3e12)": 1,
		// Keep 5 and up, or else roll again for 4.2: (4 × 4.2 + 5 + 10.2) / 6.
		"let r = d6!; let again = choose(false, true); if again { r = d6! }; maximize r": 32.0 / 6,
		"let m = mean(d6!); let c = choose(1, m); maximize c":                            4.2,
		// A reroll costs 1, so it is worth v = (1/6)(2(v-1) + 3+4+5+6) = 4.
		"let r = d6; let cost = 0; let on = true; while on { let again = choose(false, true); on = again; if on { r = d6; cost += 1 } }; maximize r - cost": 4,
		"hits(5000, pick(1e-3, 1e3))": 10,
		"hits(50, 10 * chance(1e-3))": 5000,
		"sd(d6) ^ 2":                  35.0 / 12,
	} {
		if mean := odds(t, text).Mean(); math.Abs(mean.Float()-want) > mean.Err()+1e-14 || !(mean.Loose() < 1e-10) {
			t.Errorf("%s: the mean is %v, want %v", text, mean, want)
		}
	}
}

// Tosses with no run of 8 heads end in a tail and then up to 7 heads.
func TestLongestRun(t *testing.T) {
	const tosses, run = 200, 8
	without := make([]float64, tosses+1)
	for n := range without {
		if n < run {
			without[n] = 1
			continue
		}
		for heads := range run {
			without[n] += math.Ldexp(without[n-heads-1], -heads-1)
		}
	}
	got := odds(t, "let run = 0; let top = 0; repeat 200 { run = if chance(1/2) then run + 1 else 0; top = max(top, run) }; top < 8").Mean()
	if math.Abs(got.Float()-without[tosses]) > got.Err()+1e-13 || !(got.Err() < 1e-10) {
		t.Errorf("the chance is %v, want %v", got, without[tosses])
	}
}

func TestCutTailKeepsItsEnd(t *testing.T) {
	if got := odds(t, "min(d6!, 1000)").Max(); math.Abs(got.Float()-1000) > 1e-9 {
		t.Errorf("the greatest outcome is %v, want 1000", got)
	}
}

// For a long fight the renewal theorem gives life/μ + (E[X²] - μ)/2μ² hits.
func TestLumpyDamageOnAGreatLife(t *testing.T) {
	want := 1e6/15.5 + (270.5-15.5)/(2*15.5*15.5)
	if mean := odds(t, "hits(1e6, pick(10, 21))").Mean(); math.Abs(mean.Float()-want) > mean.Err() || !(mean.Err() < 1e-3) {
		t.Errorf("the mean is %v, want %v", mean, want)
	}
}

func TestMeansThatHaveNoBound(t *testing.T) {
	for _, text := range []string{"2 ^ tries(chance(1/2))", "def e = if chance(1/2) then 2 * e else 1; e"} {
		result, err := eval.Run(context.Background(), parse(t, text), eval.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if mean := result.Answers[0].Dist.Mean(); !math.IsInf(mean.Err(), 0) || !strings.Contains(strings.Join(fault.Wording{}.Notes(result.Notes), ""), "No bound") {
			t.Errorf("%s has an infinite mean, but gives %v with notes %q", text, mean, result.Notes)
		}
	}
}

func TestRecursionKnowsItsEnds(t *testing.T) {
	d := odds(t, "def e { let r = d6; if r == 6 then 6 + e else r }; e")
	if d.Min().String() != "1" || !d.Max().Missing() {
		t.Errorf("it runs from %v to %v", d.Min(), d.Max())
	}
}

func TestErrors(t *testing.T) {
	for text, want := range map[string]string{
		"let x = d6; lucky(x)":       "def x",
		"chance(40)":                 "40%",
		"luky(d20)":                  "lucky",
		"10 / (d2 - 1)":              "1/2",
		"hits(3, -1..1)":             "adds nothing",
		"if d6 then 1 else 0":        "truth",
		"let x = d6; given x > 6; x": "no case",
		`pick("a", 1) + 1`:           "label",
		"mod(1..1e12, 7)":            "cannot be bounded",
		"let x = d4; while x != 1 { x = if x == 2 then 1 else x }; x":                                          "chance 1/2",
		"let n = 0; let on = true; while on { let more = choose(false, true); on = more; n += 1 }; maximize n": "never ends",
	} {
		if err := failure(text); !errors.Is(err, fault.Input) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", text, err, want)
		}
	}
}

func TestLimitsNameTheirCause(t *testing.T) {
	for text, want := range map[string]string{
		"def f(n) = f(n + 1); f(0)":                                          "1000 levels",
		"let x = 0; repeat 1e9 { x = 1 - x }; x":                             "--max-work",
		"let a = 1..2000; let b = 1..2000; let c = 1..2000; a*b + b*c + c*a": "a (2000 values), b (2000 values), c (2000 values)",
		"let a = 1..9999; let b = 1..9999; let c = a * b; c - a - b":         "a (9999 values)",
		"9 ^ 9 ^ 9": "digits",
	} {
		if err := failure(text); !errors.Is(err, fault.ErrLimit) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want a limit with %q", text, err, want)
		}
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	opt := eval.Options{Progress: func(float64) { cancel() }}
	if _, err := eval.Run(ctx, parse(t, "let x = 0; repeat 10000 { x = max(0, x + d20 - 10) }; x"), opt); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestRollPlaysTheBestRule(t *testing.T) {
	const plays = 4000
	prog := parse(t, "let r = d6; repeat 2 { let again = choose(false, true); if again { r = d6 } }; maximize r")
	rolls, err := sample.Roll(context.Background(), prog, eval.Options{}, 1, plays)
	if err != nil {
		t.Fatal(err)
	}
	mean := 0.0
	for _, play := range rolls.Plays {
		mean += play.Values[0].Float() / plays
	}
	if math.Abs(mean-14.0/3) > 0.09 { // four standard errors
		t.Errorf("the plays average %v, want 14/3", mean)
	}
}

// Each holds far more than the limit in all, in pieces that are each far under it.
func TestMemoryIsCountedForTheWholeQuestion(t *testing.T) {
	for _, text := range []string{
		"let x = d3000; let y = 2^(20000 + x); y + x > 5",
		"let level = 0; let cost = 0; while level < 9 { cost += 1000 + 37 * level^3; level = max(0, level + pick(-1, 1)) }; cost",
		"let x = 0; let on = true; while on { let more = choose(false, true); on = more; x = x + 3^2000 }; minimize abs(x - 1)",
	} {
		_, err := eval.Run(budget.Open(t.Context(), budget.Limits{Memory: 4 << 20}), parse(t, text), eval.Options{})
		if !errors.Is(err, fault.ErrLimit) || !strings.Contains(err.Error(), "--max-memory") || strings.Count(err.Error(), "never end") > 1 {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestDecisionsHaveTheWholeLimitOfStates(t *testing.T) {
	// Each of the 100 rounds has a state at the loop's head and one at the decision.
	prog := parse(t, "let t = 0; repeat 100 { let c = choose(1, 2); t += c }; maximize t")
	if _, err := eval.Run(budget.Open(t.Context(), budget.Limits{States: 210}), prog, eval.Options{}); err != nil {
		t.Error(err)
	}
	_, err := eval.Run(budget.Open(t.Context(), budget.Limits{States: 190}), prog, eval.Options{})
	if !errors.Is(err, fault.ErrLimit) || !strings.Contains(err.Error(), "rounds left") || !strings.Contains(err.Error(), "limit of 190") {
		t.Errorf("got %v", err)
	}
}
