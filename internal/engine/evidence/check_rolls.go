package evidence

import (
	"context"
	"fmt"
	"io"
	"math"
	"sort"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/sheet"
	"github.com/luck/luck/internal/stats"
	"github.com/luck/luck/internal/subject"
)

const (
	mostFaces = 100_000 // tested one by one
	rangeBins = 20      // of about equal chance, in place of too many faces
)

func (j *job) checkRolls(ctx context.Context, file string, findings []finding) error {
	var notes subject.NoteSet
	var dists []*dist.Dist
	var labels []string
	for i, s := range j.Subjects {
		answer, err := s.Reporting(j.Part(i, len(j.Subjects))).Only(ctx, i, &notes)
		if err != nil {
			return err
		}
		dists = append(dists, answer.Dist)
		if answer.Kind() != num.Label {
			continue
		}
		for v := range answer.Dist.Outcomes() {
			if v.Kind() == num.Label {
				labels = append(labels, v.Label())
			}
		}
	}
	j.Note(notes.List()...)
	return j.Stream(ctx, file, j.Progress, func(r io.Reader) error {
		rolls, err := sheet.ReadRolls(subject.ShownName(file), r, labels)
		if err != nil {
			return err
		}
		j.Note(rolls.Notes...)
		for i, d := range dists {
			findings[i] = checkDist(d, rolls)
		}
		return nil
	})
}

// A bin is one outcome, or a range of them.
type bin struct {
	label  string
	top    num.Value // its greatest outcome
	chance num.Figure
	seen   int64
}

// A binning sorts rolls into ascending bins. Impossible results follow, a bin each.
type binning struct {
	bins     []bin
	possible int   // how many of the bins are
	of       []int // the bin of each of Rolls.Values
}

func checkDist(d *dist.Dist, rolls *sheet.Rolls) (f finding) {
	byFace := d.Kind() != num.Number || d.Grid() == 0 && d.Len() <= mostFaces
	tested := sortRolls(d, rolls, byFace)
	shown := tested
	if byFace && tested.possible > mostIntervals && d.Kind() == num.Number {
		shown = sortRolls(d, rolls, false)
	}
	var n int64
	var faces []stats.Face
	for _, b := range tested.bins {
		n += b.seen
		faces = append(faces, stats.Face{Seen: b.seen, P: chanceFloat(b.chance)})
	}
	var trials []stats.Trial
	for _, b := range shown.bins[:min(len(shown.bins), shown.possible+mostIntervals)] {
		t := stats.Trial{K: b.seen, N: n, P: chanceFloat(b.chance)}
		trials, f.Rows = append(trials, t), append(f.Rows, checkRow(b.label, t, b.chance))
	}
	// Five rolls a face is the usual floor; past a d20's worth, faces pool well enough.
	const perFace, fewest = 5, 30
	fit := stats.FitFaces(faces)
	f.setFit(fit, n < max(perFace*int64(min(tested.possible, 20)), fewest))
	f.lines = append(f.lines, fitLine("The counts", f.Verdict, fit))
	f.weighOutlier(trials, "rows")
	f.StreakPValue = new(report.Plain)
	if rolls.Order == nil {
		f.lines = append(f.lines, report.Sentence("Streaks were not tested, as the file does not give the order of the rolls."))
	} else if tested.possible > 1 && !fit.P.Impossible() {
		f.checkStreaks(tested, rolls.Order)
	}
	return f
}

// faceBins returns a bin for each outcome. A tail that was cut joins its neighbour.
func faceBins(d *dist.Dist) []bin {
	var bins []bin
	for v, p := range d.Outcomes() {
		if v.Exact() {
			bins = append(bins, bin{label: v.String(), top: v, chance: p})
		}
	}
	return bins
}

func quantileBins(d *dist.Dist) []bin {
	var bins []bin
	below, from := num.Exactly(num.Int(0)), ""
	for i := int64(1); i < rangeBins; i++ {
		q := d.Quantile(num.Frac(i, rangeBins))
		top, exact := q.Rat()
		if !exact {
			top, _ = num.ParseRat(fmt.Sprintf("%.4g", q.Float()))
		}
		upTo := d.AtMost(top)
		if chance := upTo.Sub(below); chance.Float() > 1e-9 && upTo.Float() < 1-1e-9 {
			bins = append(bins, bin{label: "up to " + top.Decimal(), top: num.Num(top), chance: chance})
			below, from = upTo, top.Decimal()
		}
	}
	last := bin{label: "over " + from, top: num.Text(""), chance: num.Exactly(num.Int(1)).Sub(below)} // labels sort last
	if from == "" {
		last.label = "any"
	}
	return append(bins, last)
}

// sortRolls counts rolls into bins, which are single outcomes or else ranges.
func sortRolls(d *dist.Dist, rolls *sheet.Rolls, byFace bool) *binning {
	binsOf := quantileBins
	if byFace {
		binsOf = faceBins
	}
	bins := binsOf(d)
	b := &binning{bins: bins, possible: len(bins)}
	for k, v := range rolls.Values {
		i := sort.Search(b.possible, func(i int) bool { return compareResults(bins[i].top, v) >= 0 })
		listed := byFace && i < b.possible && compareResults(bins[i].top, v) == 0
		i = min(i, b.possible-1)
		if !listed && (i < 0 || !mayBe(d, v)) {
			i, b.bins = len(b.bins), append(b.bins, bin{label: v.String(), chance: num.Exactly(num.Int(0))})
		}
		b.bins[i].seen += rolls.Counts[k]
		b.of = append(b.of, i)
	}
	return b
}

// compareResults takes true and false for 1 and 0, as people write them.
func compareResults(v, w num.Value) int {
	x, okX := v.Rat()
	y, okY := w.Rat()
	if okX && okY {
		return x.Cmp(y)
	}
	return v.Compare(w)
}

// mayBe reports whether d leaves any chance for a number, if only in a tail that was cut.
func mayBe(d *dist.Dist, v num.Value) bool {
	x, ok := v.Rat()
	if !ok || d.Kind() != num.Number {
		return false
	}
	p := d.Prob(num.Num(x))
	return p.Float() > 0 || p.Err() > 0
}

// checkStreaks splits the bins as evenly as their chances allow.
func (f *finding) checkStreaks(b *binning, order []int32) {
	split, gap, sum := 0, math.Inf(1), 0.0
	for i, bin := range b.bins[:b.possible-1] {
		sum += bin.chance.Float()
		if math.Abs(sum-0.5) < gap-1e-12 {
			split, gap = i, math.Abs(sum-0.5)
		}
	}
	s := stats.TestStreaks(report.Lazy(len(order), func(i int) bool { return b.of[order[i]] > split }))
	*f.StreakPValue = report.Plain(s.P.Figure())

	const fewest = 10 // rolls of each kind
	finding := "Streaks are as long as chance makes them"
	if s.P.Rejects() {
		wrong := "too short for independent rolls"
		if float64(s.Runs) < s.Expected {
			wrong = "too long for independent rolls"
		}
		finding = "Streaks are " + wrong
		if f.Verdict != disagrees {
			f.Verdict = disagrees + ": streaks are " + wrong
		}
	} else if min(s.High, s.Low) < fewest {
		finding = "On streaks there is " + tooLittle
	}
	top := b.bins[split].top
	low := "up to " + top.String()
	if split == 0 && top.Kind() != num.Number {
		low = top.String()
	}
	f.lines = append(f.lines, report.Sentence(finding+": p = {}. Low rolls ({}) and high ones change over {} times, against {} expected; the longest streak is {}.",
		pCell(*f.StreakPValue), report.Text(low), report.Count(s.Runs-1), report.Rough(estimated(s.Expected-1)), report.Count(s.Longest)))
}
