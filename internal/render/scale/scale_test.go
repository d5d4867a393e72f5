package scale

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/report"
)

func series(n int, point func(i float64) (x, p float64)) []report.Series {
	x, p := make([]float64, n), make([]float64, n)
	for i := range n {
		x[i], p[i] = point(float64(i))
	}
	return []report.Series{{Points: func() ([]float64, []float64) { return x, p }}}
}

func TestFlatRollsStayFlat(t *testing.T) {
	const n = 1136
	for name, outcome := range map[string]func(float64) float64{
		"whole":      func(i float64) float64 { return 63 + i },
		"sevens":     func(i float64) float64 { return 7 * i },
		"thirds":     func(i float64) float64 { return i / 3 },
		"floor 1.5x": func(i float64) float64 { return math.Floor(i * 1.5) },
		"floor 2.5x": func(i float64) float64 { return math.Floor(i * 2.5) },
	} {
		for limit := 30; limit < 200; limit++ {
			h := NewHistogram(series(n, func(i float64) (x, p float64) { return outcome(i), 1.0 / n }), report.Exactly, limit, 0)
			s, total := h.Series[0], 0.0
			for _, p := range s.Chance {
				total += p
			}
			if len(h.Bins) > limit || len(h.Bins) < limit*2/3 || math.Abs(total-1) > 1e-9 {
				t.Fatalf("%s: %d bins of at most %d hold %v", name, len(h.Bins), limit, total)
			}
			// Under an eighth of a terminal's row, when the chart is eight rows high.
			inner := s.Height[:len(s.Height)-1]
			if slices.Max(inner)-slices.Min(inner) > h.Peak/40 {
				t.Fatalf("%s in %d bins ripples: %v", name, limit, s.Height)
			}
		}
	}
}

func TestCumulativeViews(t *testing.T) {
	d1000 := series(1000, func(i float64) (x, p float64) { return i + 1, 0.001 })
	least, most := NewHistogram(d1000, report.AtLeast, 70, 0), NewHistogram(d1000, report.AtMost, 70, 0)
	for i, b := range least.Bins {
		got, want := least.Series[0].Chance[i], (1001-b.First)/1000
		if math.Abs(got-want) > 1e-9 || (got == 1) != (i == 0) {
			t.Errorf("at least %v: %v, want %v", b.First, got, want)
		}
		got, want = most.Series[0].Chance[i], min(b.Last/1000, 1)
		if math.Abs(got-want) > 1e-9 {
			t.Errorf("at most %v: %v, want %v", b.Last, got, want)
		}
	}
}

func TestLongTailIsTrimmed(t *testing.T) {
	const rate = 1.0 / 1000
	h := NewHistogram(series(50000, func(i float64) (x, p float64) { return i + 1, rate * math.Pow(1-rate, i) }), report.Exactly, 100, 0)
	last, want := h.Bins[len(h.Bins)-1].Last, math.Log(Tail)/math.Log(1-rate)
	if !h.Trimmed || h.Bins[0].First != 1 || math.Abs(last-want) > h.Width+1 {
		t.Errorf("the bins end at %v, want about %v", last, want)
	}
}

func TestSpikeDoesNotFlattenTheRest(t *testing.T) {
	h := NewHistogram(series(1001, func(i float64) (x, p float64) {
		if i == 0 {
			return 0, 0.4
		}
		return 500 + i, 0.6 / 1000
	}), report.Exactly, 70, 0)
	got := h.Spike(h.Series[0], 0)
	if h.Peak > 0.03 || got != "40% at 0" {
		t.Errorf("peak %v, spike %q", h.Peak, got)
	}
}

func TestTicks(t *testing.T) {
	for want, a := range map[string]Axis{
		"0% 20% 40% 60% 80% 100%":             {Hi: 1, Percent: true},
		"-1% 0% +1% +2%":                      {Lo: -0.015, Hi: 0.02, Percent: true, Signed: true},
		"1T 1.2T 1.4T 1.6T 1.8T 2T":           {Lo: 1e12, Hi: 2e12},
		"0 5,000 10,000 15,000":               {Hi: 16000},
		"1 2":                                 Over(1, 2),
		"0 1e-20 2e-20 3e-20":                 {Hi: 3e-20},
		"1,000,000,000 1,000,000,001":         Over(1e9, 1e9+1),
		"0.1 0.15 0.2 0.25 0.3":               {Lo: 0.1, Hi: 0.3},
		"1e30 1.1e30 1.2e30 1.3e30 1.4e30":    {Lo: 1e30, Hi: 1.4e30},
		"99.9% 99.92% 99.94% 99.96% 99.98%":   {Lo: 0.999, Hi: 0.9999, Percent: true},
		"-400,000 -300,000 -200,000 -100,000": {Lo: -4e5, Hi: -1e5},
	} {
		var labels []string
		for _, tick := range a.Ticks(5) {
			labels = append(labels, tick.Label)
		}
		got := strings.Join(labels, " ")
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestBigTreeLosesItsDeepestLevels(t *testing.T) {
	b := &report.Branch{Chance: num.Exactly(num.Frac(1, 2))}
	for range 40 {
		b = &report.Branch{Chance: b.Chance, Branches: []*report.Branch{b, b}}
	}
	nodes := Flatten(&report.Tree{Root: b})
	total := num.Exactly(num.Int(0))
	for _, n := range nodes {
		if n.Leaf {
			total = total.Add(n.Overall.Figure)
		}
	}
	if len(nodes) != 63 || total.String() != "1" {
		t.Errorf("%d nodes, whose leaves have a chance of %v", len(nodes), total)
	}
}
