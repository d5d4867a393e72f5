package render

import (
	"maps"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/report"
)

// hostile holds the markup of every format, and what a terminal would obey.
const hostile = "=1+1 <script>x</script> {{x}} || y [[a]] *b* \x1b[31m\u202e\xff\n| ''z'' &amp;"

func frac(n, d int64) num.Figure { return num.Exactly(num.Frac(n, d)) }

// weighted returns the series in which each whole outcome has a whole weight.
func weighted(label string, weights map[int64]int64) report.Series {
	values := slices.Sorted(maps.Keys(weights))
	var total int64
	moment := new(big.Int)
	for v, w := range weights {
		total += w
		moment.Add(moment, new(big.Int).Mul(big.NewInt(v), big.NewInt(w)))
	}
	return report.Series{
		Label: label, Len: len(values), Mean: num.Ratio(moment, big.NewInt(total)),
		Points: func() (x, p []float64) {
			for _, v := range values {
				x, p = append(x, float64(v)), append(p, frac(weights[v], total).Float())
			}
			return x, p
		},
		Rows: func(yield func(report.Row) bool) {
			var below int64
			for _, v := range values {
				w := weights[v]
				if !yield(report.Row{Value: num.Whole(v), P: frac(w, total), AtLeast: frac(total-below, total), AtMost: frac(below+w, total)}) {
					return
				}
				below += w
			}
		},
	}
}

// bestOf returns the weights of the best of n rolls from lo to hi.
func bestOf(n int, lo, hi int64) map[int64]int64 {
	weights := map[int64]int64{}
	for v := lo; v <= hi; v++ {
		weights[v] = int64(math.Pow(float64(v-lo+1), float64(n)) - math.Pow(float64(v-lo), float64(n)))
	}
	return weights
}

func dice(n int, sides int64) map[int64]int64 {
	weights := map[int64]int64{0: 1}
	for range n {
		next := map[int64]int64{}
		for v, w := range weights {
			for face := range sides {
				next[v+face+1] += w
			}
		}
		weights = next
	}
	return weights
}

// withCrits returns a roll that is multiplied by 1.5 three times in ten, and
// misses with a weight of miss in ten.
func withCrits(roll map[int64]int64, miss int64) map[int64]int64 {
	weights := map[int64]int64{}
	for v, w := range roll {
		weights[v] += (7 - miss) * w
		weights[v*3/2] += 3 * w
		if miss > 0 {
			weights[0] += miss * w
		}
	}
	return weights
}

// floats returns a series of n points that can only be plotted.
func floats(label string, n int, point func(i int) (x, p float64)) report.Series {
	x, p := make([]float64, n), make([]float64, n)
	var total, moment float64
	for i := range n {
		x[i], p[i] = point(i)
		total, moment = total+p[i], moment+x[i]*p[i]
	}
	for i := range p {
		p[i] /= total
	}
	return report.Series{
		Label: label, Len: 1 << 20, Mean: num.Approx(moment/total, moment/total*5e-5),
		Points: func() ([]float64, []float64) { return x, p },
		Rows:   func(func(report.Row) bool) {},
	}
}

func listed(label string, kind num.Kind, rows ...report.Row) report.Series {
	return report.Series{Label: label, Kind: kind, Len: len(rows), Rows: slices.Values(rows)}
}

func truth(label string, n, d int64) report.Series {
	return listed(label, num.Truth, report.Row{Value: num.Bool(false), P: frac(d-n, d)}, report.Row{Value: num.Bool(true), P: frac(n, d)})
}

func overlay(view report.View, series ...report.Series) *report.Distribution {
	return &report.Distribution{View: view, Series: series}
}

func curves(title string, n int, from, to float64, labels []string, f func(curve int, x float64) float64) *report.Curves {
	c := &report.Curves{Title: title, X: report.Axis{Label: "c", Percent: to <= 1}, Y: report.Axis{Label: "chance", Percent: true}}
	for i := range n {
		c.At = append(c.At, from+(to-from)*float64(i)/float64(max(n-1, 1)))
	}
	for i, label := range labels {
		curve := report.Curve{Label: label}
		for _, x := range c.At {
			curve.Y = append(curve.Y, f(i, x))
		}
		c.Curves = append(c.Curves, curve)
	}
	return c
}

func heatMap(title string, columns, rows int, cell func(row, column int64) report.Cell) *report.HeatMap {
	h := &report.HeatMap{Title: title, X: "chc", Y: "chd", Cell: func(row, column int) report.Cell { return cell(int64(row), int64(column)) }}
	for i := range columns {
		h.Columns = append(h.Columns, report.Percent(frac(int64(i), int64(max(columns-1, 1)))))
	}
	for i := range rows {
		h.Rows = append(h.Rows, report.Percent(frac(int64(i), 2)))
	}
	return h
}

func deepTree(label string, depth int) *report.Branch {
	b := &report.Branch{Label: label, Chance: frac(2, 3), Mean: frac(1000*int64(depth), 7)}
	if depth > 0 {
		b.Branches = []*report.Branch{{Label: "miss", Chance: frac(1, 3), Mean: frac(0, 1)}, deepTree(label, depth-1)}
	}
	return b
}

// samples returns charts of every kind, with everyday and with awkward data.
func samples() map[string]report.Chart {
	long := strings.Repeat("sum(8, if chance(40%) then WWW else 日本語) + ", 6) + "1"
	lucky := func(curve int, c float64) float64 { return [...]float64{c, 1 - (1-c)*(1-c), c * c}[curve%3] }
	plain, better := weighted("63..1198", bestOf(1, 63, 1198)), weighted("lucky(63..1198)", bestOf(2, 63, 1198))
	d20, adv := weighted("d20", bestOf(1, 1, 20)), weighted("adv(d20)", bestOf(2, 1, 20))
	crossing := curves("Where the builds break even", 200, 0, 1, []string{"more chance", "more damage"}, func(i int, x float64) float64 { return [...]float64{1.5, 1.45 + 0.45*x}[i] })
	crossing.Marks = []report.Mark{{X: 1.0 / 9, Y: 1.5, Label: report.Sentence("c = {}", report.Percent(frac(1, 9)))}}
	gaps := curves(long, 50000, -5, 5, []string{long, hostile}, func(i int, x float64) float64 { return math.Sqrt(x*x-1) * math.Sin(x*float64(1+i*400)) })
	for i := range 30 {
		gaps.Marks = append(gaps.Marks, report.Mark{X: float64(i) / 10, Label: report.Sentence("{}", report.Text(hostile))})
	}
	var crowd []report.Series
	for i := range 8 {
		crowd = append(crowd, weighted(string(rune('2'+i))+"d6", dice(2+i, 6)))
	}
	runs := &report.Intervals{Title: "Crit rates against the model", Axis: report.Axis{Label: "crit rate", Percent: true}, Level: "95% interval"}
	for i, label := range []string{"no abilities", "Spell Casting Fury 3", "Fury of Magic 6", "Fury of Magic 12, Power of the Keepers", "all buffs"} {
		p := 0.01 + 0.22*float64(i)
		seen := p + []float64{0.001, -0.004, 0.011, 0.003, -0.006}[i]
		runs.Rows = append(runs.Rows, report.Interval{Label: label, Seen: seen, Low: seen - 0.008, High: seen + 0.008, Expected: p, Disagrees: i == 2})
	}
	nan := math.NaN()
	return map[string]report.Chart{
		"3d6":      overlay(report.Exactly, weighted("3d6", dice(3, 6))),
		"20d6":     overlay(report.Exactly, weighted("20d6", dice(20, 6))),
		"adv":      overlay(report.Exactly, d20, adv),
		"adv-min":  overlay(report.AtLeast, d20, adv),
		"lucky":    overlay(report.Exactly, plain, better),
		"lucky-cd": overlay(report.AtMost, plain, better),
		"crits":    overlay(report.Exactly, weighted("spark", withCrits(bestOf(2, 63, 1198), 0))),
		"misses":   overlay(report.Exactly, weighted("attack", withCrits(bestOf(2, 100, 900), 3)), weighted("spell", withCrits(bestOf(1, 100, 900), 0))),
		"few":      overlay(report.Exactly, weighted("50% crit", map[int64]int64{100: 1, 200: 1}), weighted("45% crit", map[int64]int64{100: 11, 220: 9})),
		"few-min":  overlay(report.AtLeast, weighted("a", map[int64]int64{0: 1, 103: 1, 200: 1}), weighted("b", map[int64]int64{100: 11, 220: 9})),
		"lottery":  overlay(report.Exactly, weighted("lottery", map[int64]int64{0: 159999, 1000000: 1})),
		"constant": overlay(report.Exactly, weighted("7", map[int64]int64{7: 1})),
		"crowd":    overlay(report.Exactly, crowd...),
		"trillion": overlay(report.Exactly, floats("a big hit", 200000, func(i int) (x, p float64) {
			if i < 100000 {
				return 1e12 + 1.00001e7*float64(i), 0.4 * float64(i)
			}
			return 6.5e12 + 6.50001e7*float64(i-100000), 0.6 * float64(i-100000)
		})),
		"drop": &report.Distribution{Title: "Tries until a 1 in 15,000 drop", Unit: "tries", Series: []report.Series{
			floats("drop", 600000, func(i int) (x, p float64) { return float64(i + 1), math.Exp(-float64(i) / 15000) }),
		}},
		"mixed": overlay(report.Exactly, weighted(long, dice(2, 4)), weighted(hostile, bestOf(1, -3, 3)),
			truth("d20 >= 11", 1, 2), truth(long, 1, 160000), truth("nearly", 159999, 160000),
			listed("attack", num.Label, report.Row{Value: num.Text("crit"), P: frac(1, 20)}, report.Row{Value: num.Text(hostile), P: frac(19, 20)})),
		"truth":    overlay(report.Exactly, truth("adv(reroll(d20, 1)) >= 11", 1239, 1600)),
		"curves":   curves("Lucky and unlucky chances", 101, 0, 1, []string{"chance(c)", "lucky(chance(c))", "unlucky(chance(c))"}, lucky),
		"targets":  curves("Reaching a target", 20, 1, 20, []string{"plain", "advantage", "disadvantage"}, func(i int, t float64) float64 { return lucky(i, (21-t)/20) }),
		"crossing": crossing,
		"gaps":     gaps,
		"point":    curves("", 1, 3, 3, []string{"flat"}, func(int, float64) float64 { return 0 }),
		"heat":     heatMap("Mean damage", 11, 9, func(row, column int64) report.Cell { return report.Number(frac(2000+100*row*column, 20)) }),
		"heat-big": heatMap("Change against the first build", 1000, 1000, func(row, column int64) report.Cell { return report.Change(frac(row*column-200000, 1e6)) }),
		"heat-odd": heatMap(hostile, 2, 1, func(_, column int64) report.Cell { return report.Chance(frac(1, 160000).Div(frac(column, 1))) }),
		"tree": &report.Tree{Title: "A lucky critical strike", Truth: true, Root: &report.Branch{Label: "lucky(chance(40%))", Mean: frac(16, 25), Branches: []*report.Branch{
			{Label: "first roll succeeds", Chance: frac(2, 5), Mean: frac(1, 1)},
			{Label: "first roll fails", Chance: frac(3, 5), Mean: frac(2, 5), Branches: []*report.Branch{
				{Label: "second roll succeeds", Chance: frac(2, 5), Mean: frac(1, 1)},
				{Label: "second roll fails", Chance: frac(3, 5), Mean: frac(0, 1)},
			}},
		}}},
		"tree-long": &report.Tree{Root: deepTree(long, 2)},
		"tree-deep": &report.Tree{Title: hostile, Root: deepTree("hit", 7)},
		"bars": &report.Bars{Title: "What each stat is worth", Axis: report.Axis{Label: "gain", Percent: true}, Bars: []report.Bar{
			{Label: "chd +10%", Value: report.Change(frac(1, 60)).Highlight()},
			{Label: "chc +1%", Value: report.Change(frac(1, 75))},
			{Label: "armour +100", Value: report.Change(frac(-1, 200))},
			{Label: "ticks +1", Value: report.Change(frac(0, 1))},
		}},
		"bars-odd": &report.Bars{Bars: []report.Bar{{Label: long, Value: report.Number(num.Approx(7.1666e12, 4e8))}, {Label: hostile}, {Value: report.Number(num.Figure{})}}},
		"runs":     runs,
		"runs-odd": &report.Intervals{Title: long, Rows: []report.Interval{{Label: long, Seen: 0.2, Low: 0.1, High: 0.4, Expected: nan}, {Label: hostile, Seen: nan, Low: 0, High: 1, Expected: 0.3}}},
		"timeline": &report.Timeline{Title: "When to use each buff", Seconds: 300, Spans: []report.Span{
			{Label: "glyph-of-destruction", Start: 0, End: 120},
			{Label: "fierce-eye", Start: 0, End: 60},
			{Label: "fierce-eye", Start: 180, End: 240},
			{Label: "third-spire-of-the-pathfinders", Start: 120, End: 210},
			{Label: "burst", Start: 299.9, End: 300},
		}},
	}
}
