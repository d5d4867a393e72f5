package passage_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/luck/luck/internal/analysis/drop"
	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
)

func dropOf(t *testing.T, rate string, copies, since int64) (*drop.Drop, error) {
	t.Helper()
	return drop.Tries(budget.Open(t.Context(), budget.Limits{States: 100_000}), varyingOf(t, "chance("+rate+")", "n"), copies, since, dist.Options{})
}

// playDrop returns the chance of ending at each try, by following every streak
// and number of copies.
func playDrop(rate func(n float64) float64, copies, since int) (p []float64) {
	type state struct{ got, streak int }
	now := map[state]float64{{0, since}: 1}
	for p = []float64{0}; len(now) > 0; {
		next, done := map[state]float64{}, 0.0
		for s, w := range now {
			hit := rate(float64(s.streak + 1))
			if w*(1-hit) > 1e-24 {
				next[state{s.got, s.streak + 1}] += w * (1 - hit)
			}
			if s.got+1 == copies {
				done += w * hit
			} else if w*hit > 1e-24 {
				next[state{s.got + 1, 0}] += w * hit
			}
		}
		now, p = next, append(p, done)
	}
	return p
}

func TestDropAgainstPlay(t *testing.T) {
	for text, rate := range map[string]func(n float64) float64{
		"1/4":                                func(float64) float64 { return 0.25 },
		"min(1, 0.6% + 6% * max(0, n - 73))": func(n float64) float64 { return min(1, 0.006+0.06*max(0, n-73)) },
		"min(1, n / 12)":                     func(n float64) float64 { return min(1, n/12) },
		"min(4, 1 + n // 5) / 10":            func(n float64) float64 { return min(4, 1+math.Floor(n/5)) / 10 },
		"if n < 9 then 0 else 1/2":           func(n float64) float64 { return min(1, math.Floor(n/9)) / 2 },
		"if n >= 30 then 1 else 1/50":        func(n float64) float64 { return max(0.02, min(1, math.Floor(n/30))) },
	} {
		for _, c := range [][2]int{{1, 0}, {1, 7}, {3, 0}, {2, 11}} {
			t.Run(fmt.Sprint(text, c), func(t *testing.T) {
				d, err := dropOf(t, text, int64(c[0]), int64(c[1]))
				if err != nil {
					t.Fatal(err)
				}
				streak := 1.0
				for n := range c[1] {
					streak *= 1 - rate(float64(n+1))
				}
				covers(t, "the streak", d.Streak, streak, 1e-12)
				var mean, square, done float64
				for n, p := range playDrop(rate, c[0], c[1]) {
					if done < 0.9 && done+p >= 0.9 {
						covers(t, "the 90% quantile", d.Dist.Quantile(num.Frac(9, 10)), float64(n), 0)
					}
					if done == 0 && p > 0 {
						covers(t, "the fewest", d.Dist.Min(), float64(n), 0)
					}
					mean, square, done = mean+p*float64(n), square+p*float64(n*n), done+p
					within, dry, err := d.After(int64(n))
					if err != nil {
						t.Fatal(err)
					}
					covers(t, fmt.Sprint("within ", n), within, done, 1e-10)
					covers(t, fmt.Sprint("within and dry after ", n), within.Add(dry), 1, 1e-10)
				}
				covers(t, "the mean", d.Dist.Mean(), mean, 1e-9)
				covers(t, "the variance", d.Dist.SD().Mul(d.Dist.SD()).Widen(1e-10), square-mean*mean, 1e-6)
			})
		}
	}
}

func TestRareDrops(t *testing.T) {
	for _, p := range []float64{1.0 / 4096, 1e-6, 1e-9, 1e-12} {
		d, err := dropOf(t, fmt.Sprint(p), 1, 1e15)
		if err != nil {
			t.Fatal(err)
		}
		covers(t, "the mean", d.Dist.Mean(), 1/p, 0)
		covers(t, "the 99% quantile", d.Dist.Quantile(num.Frac(99, 100)), math.Ceil(math.Log(0.01)/math.Log1p(-p)), 0)
		within, _, _ := d.After(3)
		covers(t, "within 3", within.Div(num.Approx(p, 0)), -math.Expm1(3*math.Log1p(-p))/p, 1e-12)
		n := math.Round(100 / p)
		_, dry, _ := d.After(int64(n))
		covers(t, "a long dry run", dry.Div(num.Approx(math.Exp(n*math.Log1p(-p)), 0)), 1, 1e-12)
	}
	// Fewer than two successes in n tries: none, or just one.
	d, err := dropOf(t, "1e-9", 2, 0)
	if err != nil {
		t.Fatal(err)
	}
	_, dry, _ := d.After(3e9)
	covers(t, "short of two", dry, math.Exp(3e9*math.Log1p(-1e-9))*(1+3/(1-1e-9)), 1e-14)
	within, _, _ := d.After(2)
	isExactly(t, "two in a row", within, "1/1000000000000000000")
}

func TestLongPity(t *testing.T) {
	d, err := dropOf(t, "if n >= 1e9 then 1 else 1e-9", 1, 0)
	if err != nil {
		t.Fatal(err)
	}
	covers(t, "the mean", d.Dist.Mean(), -math.Expm1(1e9*math.Log1p(-1e-9))*1e9, 1e-4)
	isExactly(t, "the most", d.Dist.Max(), "1000000000")
	if d, err = dropOf(t, "min(1, n / 20000)", 1, 0); err != nil {
		t.Fatal(err)
	}
	if d.Dist.Max().Float() != 20000 {
		t.Errorf("the most is %v, want 20000", d.Dist.Max())
	}
}

func TestDropRefusals(t *testing.T) {
	for _, c := range []struct {
		rate  string
		since int64
		want  string
	}{
		{"0", 0, "never drops"},
		{"if n < 10 then 1% else 0", 0, "from try 10"},
		{"min(1, n / 10)", 10, "try 10 always succeeds"},
		{"1 / (n + 1)", 0, "limit"},
		{"1 / 2^n", 0, "limit"},
		{"1e-200", 0, "limit"},
	} {
		if _, err := dropOf(t, c.rate, 1, c.since); !errors.Is(err, fault.Input) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.rate, err, c.want)
		}
	}
}

func TestBeatsAgreesWithTheOutcomes(t *testing.T) {
	for _, pair := range [][2]string{{"1/3", "1/7"}, {"1/7", "1"}, {"1", "1/7"}, {"1/7", "min(1, n/5)"}} {
		a, errA := dropOf(t, pair[0], 1, 0)
		b, errB := dropOf(t, pair[1], 1, 0)
		if err := errors.Join(errA, errB); err != nil {
			t.Fatal(err)
		}
		if got, want := a.Beats(t.Context(), b.Count).Float(), dist.Beats(t.Context(), a.Dist, b.Dist).Float(); math.Abs(got-want) > 1e-12 {
			t.Errorf("%s outlasts %s with chance %v, want %v", pair[0], pair[1], got, want)
		}
	}
}

func TestNoQuantilePassesTheLongestWait(t *testing.T) {
	d, err := dropOf(t, "if n >= 1e9 then 1 else 1e-9", 2, 0)
	if err != nil {
		t.Fatal(err)
	}
	// Both waits run to their end with chance 1/e², which is over 10%.
	if q := d.Dist.Quantile(num.Frac(9, 10)); q.Float() > 2e9 || q.Float()+q.Err() < 2e9 {
		t.Errorf("got %v ± %v, want 2e9", q.Float(), q.Err())
	}
}
