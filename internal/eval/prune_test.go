package eval_test

import (
	"errors"
	"fmt"
	"math"
	"testing"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/eval"
	"github.com/luck/luck/internal/fault"
)

func longestRun(tosses, percent int, answer string) string {
	return fmt.Sprintf("let run = 0; let top = 0; let heads = 0; repeat %d { if chance(%d%%) { run += 1; heads += 1 } else { run = 0 }; top = max(top, run) }; %s",
		tosses, percent, answer)
}

// hasRun returns the chance of k heads in a row, summed over the toss that first completes them.
func hasRun(tosses, k int, p float64) float64 {
	by := make([]float64, tosses+1)
	by[k] = math.Pow(p, float64(k))
	for n := k + 1; n <= tosses; n++ {
		by[n] = by[n-1] + (1-by[n-k-1])*(1-p)*by[k]
	}
	return by[tosses]
}

func meanLongestRun(tosses int, p float64) float64 { return runsFrom(1, tosses, p) }

// runsFrom sums the chances of a run of each length from some least.
func runsFrom(least, tosses int, p float64) (mean float64) {
	for k := least; k <= tosses; k++ {
		mean += hasRun(tosses, k, p)
	}
	return mean
}

func TestPrunedRepeats(t *testing.T) {
	for text, want := range map[string]float64{
		longestRun(1000, 50, "top"):        meanLongestRun(1000, 0.5),
		longestRun(300, 10, "top + heads"): meanLongestRun(300, 0.1) + 30,
		longestRun(400, 20, "top >= 40"):   hasRun(400, 40, 0.2),
		// Given 30 heads in a row, each longer run adds its chance.
		longestRun(300, 10, "given top >= 30; top"): 30 + runsFrom(31, 300, 0.1)/hasRun(300, 30, 0.1),
		// The round after the last would fail.
		"let n = 0; let t = 0; repeat 600 { n += 1; t = max(0, t + chance(n / 600000) * chance(n / 600)) }; t + 0 * n": 601.0 * 1201 / 6 / 600000,
	} {
		result, err := eval.Run(budget.Open(t.Context(), budget.Limits{Work: 1e9}), parse(t, text), eval.Options{})
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		d := result.Answers[0].Dist
		if mean := d.Mean(); math.Abs(mean.Float()-want) > mean.Err()+1e-13*want || !(mean.Loose() < 1e-9) || d.Cut().Float() > 1e-18 {
			t.Errorf("%s: the mean is %v with a cut of %v, want %v", text, mean, d.Cut(), want)
		}
	}
}

func TestPruningWithACoarseCut(t *testing.T) {
	for answer, want := range map[string]float64{"top": meanLongestRun(400, 0.9), "top + heads": meanLongestRun(400, 0.9) + 360} {
		result, err := eval.RunCoarse(t.Context(), parse(t, longestRun(400, 90, answer)), 1e-4)
		if err != nil {
			t.Fatal(err)
		}
		d := result.Answers[0].Dist
		if mean := d.Mean(); math.Abs(mean.Float()-want) > mean.Err() || !(mean.Err() < 100) || d.Cut().Float() < 1e-6 {
			t.Errorf("%s: the mean is %v with a cut of %v, want %v", answer, mean, d.Cut(), want)
		}
	}
}

func TestExactNeverPrunes(t *testing.T) {
	prog := parse(t, longestRun(1000, 50, "top"))
	_, err := eval.Run(budget.Open(t.Context(), budget.Limits{Work: 3e7}), prog, eval.Options{Exact: true})
	if !errors.Is(err, fault.ErrLimit) {
		t.Errorf("got %v, want a limit", err)
	}
	if d := odds(t, longestRun(100, 50, "top")); d.Tier() != dist.Exact || !d.Complete() {
		t.Errorf("100 tosses are %v, with a cut of %v", d.Tier(), d.Cut())
	}
}

// The walk's highest point reaches k with the gambler's chance (2^5 - 1) / (2^k - 1).
func TestPrunedWhile(t *testing.T) {
	want := 5.0
	for k := 6; k < 100; k++ {
		want += 31 / (math.Ldexp(1, k) - 1)
	}
	mean := odds(t, "let x = 5; let top = 5; while x > 0 { x += pick(2: -1, 1: 1); top = max(top, x) }; top").Mean()
	if math.Abs(mean.Float()-want) > mean.Err()+1e-14 || !(mean.Loose() < 1e-9) {
		t.Errorf("the mean is %v, want %v", mean, want)
	}
}
