package sample

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"strings"
	"testing"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/eval"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/syntax"
)

func compile(t testing.TB, text string) *ir.Program {
	t.Helper()
	tree, err := syntax.Parse(syntax.Source{Text: text}, 0)
	if err != nil {
		t.Fatal(err)
	}
	prog, err := syntax.Compile(tree, syntax.Env{})
	if err != nil {
		t.Fatal(err)
	}
	return prog
}

func simulate(t testing.TB, text string, opt Options) *Result {
	t.Helper()
	result, err := Simulate(context.Background(), compile(t, text), opt)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return result
}

func holds(f num.Figure, want float64) bool { return math.Abs(f.Float()-want) <= f.Err() }

func noted(r *Result, text string) bool {
	return strings.Contains(fault.Join(r.Notes, " ").String(), text)
}

// Each figure's interval should hold the true value for 95% of the seeds. Under 89% of
// 200 has a chance of 1 in 5,000 if it does.
func TestIntervalsHoldTheTruth(t *testing.T) {
	mean := func(e *Estimate) num.Figure { return e.Mean }
	for _, c := range []struct {
		text   string
		figure func(*Estimate) num.Figure
		want   float64
		widest float64
	}{
		{"3d6", mean, 10.5, 0.35},
		{"3d6", func(e *Estimate) num.Figure { return e.SD }, math.Sqrt(35.0 / 4), 0.25},
		{"d2", func(e *Estimate) num.Figure { return e.SD }, 0.5, 0.02},
		{"1..1000", func(e *Estimate) num.Figure { return e.Outcomes.Quantile(num.Frac(9, 10)) }, 900, 100},
		{"d6", func(e *Estimate) num.Figure { return e.Outcomes.Beats(e.Outcomes) }, 15.0 / 36, 0.08},
		{"chance(1/500)", mean, 0.002, 0.025},
		{"1e18 + d2 - 1e18 / (d1)", mean, 1.5, 0.06},
		{"let a = d6; let b = d6; given a + b >= 10; a", mean, 16.0 / 3, 0.1},
		{"def f(def x) { let r = x; given r > 2; r }; f(d4) + pick(3: 0, 1: 4)", mean, 4.5, 0.25},
		{"def gain = mean(lucky(d6)) / mean(d6); gain - 1", mean, 161.0/126 - 1, 0.15},
		{"let r = d20; P(r > 15) + sd(r > 10)", mean, 0.75, 0.07},
	} {
		held := 0
		for seed := range uint64(200) {
			f := c.figure(simulate(t, c.text, Options{Runs: 400, Seed: seed, Outcomes: true}).Answers[0])
			if !f.IsSampled() || !(f.Err() <= c.widest) {
				t.Fatalf("%s: %v is not an estimate within %v", c.text, f, c.widest)
			}
			if holds(f, c.want) {
				held++
			}
		}
		if held < 178 {
			t.Errorf("%s: %d of 200 intervals hold %v", c.text, held, c.want)
		}
	}
}

func TestRates(t *testing.T) {
	for text, want := range map[string]float64{
		// A cycle is 45 passes and then a wait with a mean of 0.85/0.15.
		"let l = 0; let x = 0; forever { l = max(0, l - 1); if l == 0 and chance(15%) { x += 1; l = 45 } }; rate(x)": 3.0 / 152,
		"let t = 0; let x = 5; forever { t = mod(t + 1, 7); if t == 0 { x += 3 } }; rate(x)":                         3.0 / 7,
		"let w = 0; let x = 0; forever { if w == 0 { w = if chance(1/3) then 1 else 4 }; x += w }; rate(x)":          3,
		"let w = d6; given w > 4; let x = 0; let s = 0; forever { x += w; s += 2 }; rate(x) / rate(s) + mean(w)":     8.25,
	} {
		held := 0
		for seed := range uint64(8) {
			e := simulate(t, text, Options{Runs: 20_000, Seed: seed}).Answers[0]
			if !e.Constant || !(e.Mean.Err() < want/5) {
				t.Fatalf("%s: %v", text, e.Mean)
			}
			if holds(e.Mean, want) {
				held++
			}
		}
		if held < 6 {
			t.Errorf("%s: %d of 8 intervals hold %v", text, held, want)
		}
	}
}

func TestNoIntervalWithoutGrounds(t *testing.T) {
	for text, note := range map[string]string{
		"if chance(1e-12) then 1e15 else 0":                          "Every run gave the same",
		"let n = 0; let x = 0; forever { n += d2; x += n }; rate(x)": "still changing",
		"1 / mean(pick(-1, 1) + 1e-9)":                               "",
	} {
		r := simulate(t, text, Options{Runs: 2000})
		if f := r.Answers[0].Mean; !math.IsInf(f.Err(), 1) || !noted(r, note) {
			t.Errorf("%s: %v, with notes %v", text, f, r.Notes)
		}
	}
	if r := simulate(t, "chance(1/300) * 1000", Options{Runs: 2000}); !noted(r, "too narrow") {
		t.Errorf("a rare prize has the notes %v", r.Notes)
	}
	// The chance p of no success in n runs is 2.5% where (1-p)^n is.
	never := simulate(t, "chance(1e-12)", Options{Runs: 1000}).Answers[0].Mean
	if want := 1 - math.Pow(0.025, 0.001); never.Float() != 0 || math.Abs(never.Err()-want) > 1e-9 {
		t.Errorf("a chance that never came is %v, want 0 ± %v", never, want)
	}
}

func TestCoresDoNotShow(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	ctx := budget.Open(context.Background(), budget.Limits{Memory: 1 << 20})
	prog := compile(t, "let x = 1..1e9; show x / 7; show d6 + mean(d4); show quantile(x, 50%)")
	var first string
	for _, cores := range []int{1, 2, 7} {
		runtime.GOMAXPROCS(cores)
		r, err := Simulate(ctx, prog, Options{Runs: 5000, Seed: 3, Outcomes: true})
		if err != nil {
			t.Fatal(err)
		}
		if n := r.Answers[0].Outcomes.Len(); n > 1<<20/4/outcomeBytes || !noted(r, "too many different outcomes") {
			t.Fatalf("%d outcomes are kept, with notes %v", n, r.Notes)
		}
		got := fmt.Sprint(r.Work, r.Notes, *r.Answers[0].Outcomes, r.Answers[1].Outcomes.upTo)
		for _, a := range r.Answers {
			got += fmt.Sprint(a.Mean.Float(), a.Mean.Err(), a.SD.Float())
		}
		if first == "" {
			first = got
		} else if got != first {
			t.Errorf("%d cores give another result", cores)
		}
	}
}

func TestEachRunHasTheLimitOfWork(t *testing.T) {
	ctx := budget.Open(context.Background(), budget.Limits{Work: 5000})
	if _, err := Simulate(ctx, compile(t, "sum(20, d6)"), Options{Runs: 20_000}); err != nil {
		t.Errorf("many short runs: %v", err)
	}
	for _, text := range []string{"let x = 1; while x > 0 { x += d2 }; x", "tries(d6 > 6)", "def f(n) = if n > 40 then 1 else f(n + 1) + f(n + 1); f(d2)"} {
		if _, err := Simulate(ctx, compile(t, text), Options{Runs: 1e12}); !errors.Is(err, fault.ErrLimit) {
			t.Errorf("%s: %v", text, err)
		}
	}
	stopped, stop := context.WithCancel(context.Background())
	_, err := Simulate(stopped, compile(t, "d6"), Options{Runs: 1e12, Progress: func(float64) { stop() }})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("after a cancellation: %v", err)
	}
}

func TestGainSharesLuck(t *testing.T) {
	held := 0
	for seed := range uint64(40) {
		hit := func(chance string) *Estimate {
			return simulate(t, "if chance("+chance+") then 100 + 2d6 else 50", Options{Runs: 10_000, Seed: seed}).Answers[0]
		}
		base, raised := hit("50%"), hit("52%")
		gain := raised.Gain(base)
		if gain.Missing() || gain.Err() > base.Mean.Loose()/2 {
			t.Fatalf("the gain is %v, of a mean of %v", gain, base.Mean)
		}
		if holds(gain, 0.02*57/78.5) {
			held++
		}
	}
	if held < 33 {
		t.Errorf("%d of 40 intervals hold the gain", held)
	}
}

// The closures take short cuts in machine integers. Op.Apply takes none.
func TestArithmeticAgainstApply(t *testing.T) {
	operands := []string{"0", "1", "-1", "7", "-3", "63", "9223372036854775807", "-9223372036854775807", "4294967296", "2/3", "true", "false"}
	forms := map[string]num.Op{
		"%s + %s": num.Add, "%s - %s": num.Sub, "%s * %s": num.Mul, "%s / %s": num.Div, "%s // %s": num.Quo, "mod(%s, %s)": num.Mod, "%s ^ %s": num.Pow,
		"min(%s, %s)": num.Min, "max(%s, %s)": num.Max, "%s < %s": num.Less, "%s >= %s": num.AtLeast, "%s == %s": num.Same,
	}
	value := func(text string) num.Value {
		if r, ok := num.ParseRat(text); ok {
			return num.Num(r)
		}
		return num.Bool(text == "true")
	}
	for form, op := range forms {
		for _, a := range operands {
			for _, b := range operands {
				want, failure := op.Apply(value(a), value(b))
				text := fmt.Sprintf("let a = %s; let b = %s", a, b)
				for _, pair := range [][2]string{{"a", "b"}, {"a", "(" + b + ")"}, {"(" + a + ")", "b"}, {"(if true then a else 0)", "(" + b + ")"}} {
					text += "; show " + fmt.Sprintf(form, pair[0], pair[1])
					if op.Compares() {
						text += "; show not not (" + fmt.Sprintf(form, pair[0], pair[1]) + ")"
					}
				}
				rolls, err := Roll(context.Background(), compile(t, text), eval.Options{}, 1, 1)
				if (err != nil) != (failure != nil) {
					t.Fatalf("%s: %v, want %v", text, err, failure)
				}
				for i := 0; err == nil && i < len(rolls.Labels); i++ {
					if got := rolls.Plays[0].Values[i]; !got.Equal(want) {
						t.Fatalf("%s: %s is %v, want %v", text, rolls.Labels[i], got, want)
					}
				}
			}
		}
	}
}
