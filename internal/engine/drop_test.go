package engine

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/render/digits"
	"github.com/luck/luck/internal/report"
)

// dropsByEnumeration returns the chance of each number of drops, try by try.
func dropsByEnumeration(rate func(n int) float64, since, tries int) []float64 {
	type state struct{ failures, drops int }
	now := map[state]float64{{since, 0}: 1}
	for range tries {
		next := map[state]float64{}
		for s, p := range now {
			if r := min(rate(s.failures+1), 1); p > 1e-40 {
				next[state{0, s.drops + 1}] += p * r
				next[state{s.failures + 1, s.drops}] += p * (1 - r)
			}
		}
		now = next
	}
	chances := make([]float64, tries+1)
	for s, p := range now {
		chances[s.drops] += p
	}
	return chances
}

func TestDropsReceivedMatchEnumeration(t *testing.T) {
	for _, c := range []struct {
		text         string
		rate         func(n int) float64
		since, tries int
		gots         []int
	}{
		{"1/16", func(int) float64 { return 1.0 / 16 }, 0, 100, []int{0, 2, 6, 15, 100}},
		{"n/4", func(n int) float64 { return float64(n) / 4 }, 2, 9, []int{0, 1, 2, 3, 5, 9}},
		{"n/4", func(n int) float64 { return float64(n) / 4 }, 0, 1000, []int{420, 451, 480}},
		{"min(1, 0.6% + 6% * max(0, n - 73))", func(n int) float64 { return 0.006 + 0.06*float64(max(0, n-73)) }, 40, 400, []int{4, 6, 11}},
		{"if n > 20 then 1/5 else 1/50", func(n int) float64 { return []float64{0.02, 0.2}[min(n/21, 1)] }, 0, 150, []int{0, 3, 12}},
	} {
		chances := dropsByEnumeration(c.rate, c.since, c.tries)
		for _, got := range c.gots {
			var mean, few, many float64
			for k, p := range chances {
				mean += float64(k) * p
				if k <= got {
					few += p
				}
				if k >= got {
					many += p
				}
			}
			for _, runs := range []int{0, 500} {
				req := fields{"subjects": []string{c.text}, "since": fmt.Sprint(c.since), "tries": fmt.Sprint(c.tries), "got": fmt.Sprint(got)}
				if runs > 0 {
					req["simulate"], req["seed"] = runs, 1
				}
				data, _ := weighed[*report.Drop](t, req)
				a := data.Answers[0]
				for i, f := range []num.Figure{*a.Expected, *a.SoFew, *a.SoMany} {
					want := []float64{mean, few, many}[i]
					if math.Abs(f.Float()-want) > 2*f.Err()+1e-11*want+1e-30 || runs == 0 && f.Err() > 1e-8 {
						t.Errorf("%v: figure %d is %v, want %v", req, i, f, want)
					}
				}
			}
		}
	}
}

// verdictOf returns the sentence that the page opens with.
func verdictOf(t *testing.T, command, body string) string {
	t.Helper()
	r, err := ask(t, command, body)
	if err != nil {
		t.Fatal(body, err)
	}
	return digits.Line(r.Verdict)
}

func TestDropVerdicts(t *testing.T) {
	// (511/512)^1000 is 14.2%, (4999/5000)^12000 is 9.07%, and (4999/5000)^1000 is 81.9%.
	for body, want := range map[string]string{
		`["1/512"], "tries": "1000"`:                     "Getting no drop in 1,000 tries is a little unlucky: 14 in 100 players wait that long, and the rest have it by then.",
		`["1/512"], "tries": "1000", "got": "0"`:         "Getting no drop in 1,000 tries is a little unlucky: 14 in 100 players wait that long, and the average is 1.95.",
		`["1 out of 512"], "tries": "3,000", "got": "2"`: "Getting 2 drops in 3,000 tries is unlucky: 7 in 100 players get 2 or fewer, and the average is 5.86.",
		`["1/2"], "tries": "10", "got": "10"`:            "Getting 10 drops in 10 tries is very lucky: 1 in 1,024 players get 10 or more, and the average is 5.",
		`["1/2"], "tries": "3", "copies": "2"`:           "Getting fewer than 2 drops in 3 tries is nothing unusual: 50 in 100 players wait that long, and the rest have all 2 by then.",
		`["1/5000"], "since": "12000", "tries": "1000"`:  "Getting no drop in 12,000 tries is unlucky: 9 in 100 players wait that long; from here, 18 in 100 players get it within 1,000 tries.",
		`["n/4"], "tries": "4"`:                          "Getting no drop in 4 tries is impossible at this rate: no players wait that long.",
		`["1/2"], "tries": "30"`:                         "Getting no drop in 30 tries is so unlucky that the rate is probably wrong: fewer than 1 in a million players wait that long, and the rest have it by then.",
		`["1/512"]`:                                      "Half of all players get it by try 355, and 9 in 10 by try 1,178.",
		`["1/512"], "mean": true`:                        "Getting it takes 512 tries on average.",
		`["1/8", "1/4"], "label": ["A", "B"]`:            "B is quickest: 4 tries on average, against 8 for A.",
		`["1/4", "1/8"], "tries": "1"`:                   "At 1/4, getting no drop in 1 try is nothing unusual: 75 in 100 players wait that long, and the rest have it by then.",
	} {
		if got := verdictOf(t, "drop", `{"subjects": `+body+`}`); got != want {
			t.Errorf("%s: %s", body, got)
		}
	}
}

func TestARareDropHasAShortTableAtRoundTries(t *testing.T) {
	for _, odds := range []float64{2, 512, 5000, 1e6, 3e11} {
		r, err := ask(t, "drop", fmt.Sprintf(`{"subjects": ["1/%.0f"], "round_tries": true}`, odds))
		if err != nil {
			t.Fatal(err)
		}
		rows := slices.Collect(r.Blocks[0].(*report.Table).Rows)
		step := float64(rows[0][1].Count)
		if lead := step / math.Pow10(int(math.Log10(step)+1e-9)); len(rows) > 400 || odds > 100 && len(rows) < 150 || lead != 1 && lead != 2 && lead != 5 {
			t.Errorf("1 in %v: %d rows, in steps of %v", odds, len(rows), step)
		}
		var dry float64
		for i, row := range rows {
			dry = math.Exp(float64(i+1) * step * math.Log1p(-1/odds))
			if math.Abs(row[2].Figure.Float()-(1-dry)) > 1e-12 || math.Abs(row[3].Figure.Float()-dry) > 1e-12 {
				t.Fatalf("1 in %v: %v, want %v", odds, row, dry)
			}
		}
		if dry > 0.002 {
			t.Errorf("1 in %v: the table ends with %v still waiting", odds, dry)
		}
	}
}
