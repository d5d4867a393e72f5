package evidence

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sort"
	"strconv"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/sheet"
	"github.com/luck/luck/internal/stats"
	"github.com/luck/luck/internal/subject"
)

const (
	mostFaces = 100_000 // tested one by one
	rangeBins = 20      // of about equal chance, in place of too many faces

	fewestPerBin = 5 // rolls: the usual floor
)

// dists evaluates each subject.
func (j *job) dists(ctx context.Context) ([]*dist.Dist, error) {
	var notes subject.NoteSet
	var dists []*dist.Dist
	for i, s := range j.Subjects {
		answer, err := s.Reporting(j.Part(i, len(j.Subjects))).Only(ctx, i, &notes)
		if err != nil {
			return nil, err
		}
		if answer.Kind() == num.List {
			return nil, fault.Inputf("%s gives a list, and a file holds one number or label for each roll; ask for what was written down, such as its total(…)", s.Title())
		}
		dists = append(dists, answer.Dist)
	}
	j.Note(notes.List()...)
	return dists, nil
}

// isChance reports whether d is true or false, or a rate.
func isChance(d *dist.Dist) bool {
	return d.Kind() == num.Truth || d.Kind() == num.Number && d.Min().Float() >= 0 && d.Max().Float() <= 1
}

// isRoll reports whether the first subject is a roll, so that a file of counts
// must be its tally. One that fails may be waiting for the file's columns.
func (j *job) isRoll(ctx context.Context) bool {
	answer, err := j.Subjects[0].Only(ctx, 0, nil)
	if err != nil || answer.Kind() == num.Truth {
		return false
	}
	_, fixed := answer.Dist.Only()
	return !fixed && !isChance(answer.Dist)
}

// modelOf tells the reader of a sheet what results to expect.
func modelOf(dists []*dist.Dist) sheet.Model {
	var m sheet.Model
	for _, d := range dists {
		m.Truth = m.Truth || d.Kind() != num.Number || isChance(d) && d.Len() <= 2
		m.Fractions = m.Fractions || !d.Discrete()
		seen := 0
		for v := range d.Outcomes() {
			x, numeric := v.Rat()
			m.Fractions, seen = m.Fractions || numeric && !x.IsInt(), seen+1
			if v.Kind() == num.Label {
				m.Labels = append(m.Labels, v.Label())
			} else if seen > 1000 && d.Kind() != num.Label { // fractions would have shown by now
				break
			}
		}
	}
	if dists[0].Grid() == 0 && dists[0].Complete() {
		m.Outcomes = dists[0].Len()
	}
	m.Allows = func(v num.Value) bool {
		return slices.ContainsFunc(dists, func(d *dist.Dist) bool {
			x, numeric := v.Rat()
			if d.Kind() == num.Truth && numeric && (x.Sign() == 0 || x.Equal(num.Int(1))) {
				return true
			}
			return mayBe(d, v) || d.Kind() == num.Label && d.Prob(v).Float() > 0
		})
	}
	return m
}

func (j *job) checkRolls(ctx context.Context, file string, findings []finding) error {
	dists, err := j.dists(ctx)
	if err != nil {
		return err
	}
	rolls, err := j.readRolls(ctx, file, modelOf(dists))
	if err != nil {
		return err
	}
	for i, d := range dists {
		findings[i] = checkDist(d, rolls, "rolls", rangeBins)
		if findings[i].impossible {
			j.offerRange(d, rolls)
		}
	}
	return nil
}

// offerRange says how to leave out results beyond the model's, if they are few enough to be slips.
func (j *job) offerRange(d *dist.Dist, rolls *sheet.Rolls) {
	low, lowOK := d.Min().Rat()
	high, highOK := d.Max().Rat()
	var beyond, all int64
	for i, v := range rolls.Values {
		if x, ok := v.Rat(); ok && (x.Cmp(low) < 0 || x.Cmp(high) > 0) {
			beyond += rolls.Counts[i]
		}
		all += rolls.Counts[i]
	}
	if lowOK && highOK && d.Kind() == num.Number && rolls.Column != "" && beyond > 0 && 20*beyond <= all {
		j.Notef("If the impossible results are slips, %s leaves them out.", sheet.Flag(sheet.OptionWhere, rolls.Column+"="+low.Decimal()+".."+high.Decimal()))
	}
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

// checkDist tests rolls, which are called what. Too many faces are shown in so many ranges.
func checkDist(d *dist.Dist, rolls *sheet.Rolls, what string, ranges int) (f finding) {
	byFace := d.Kind() != num.Number || d.Grid() == 0 && d.Len() <= mostFaces
	tested := sortRolls(d, rolls, byFace, ranges)
	shown := tested
	if byFace && tested.possible > mostIntervals && d.Kind() == num.Number {
		shown = sortRolls(d, rolls, false, ranges)
		if what == gaps {
			labelSpans(shown.bins[:shown.possible-1])
		}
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
	const fewest = 30
	f.what, f.size, f.Count = what, n, n
	// Past so many faces as there would be ranges, they pool well enough.
	f.setFit(stats.FitFaces(faces), n < max(fewestPerBin*int64(min(tested.possible, ranges)), fewest))
	f.weighOutlier(trials, "rows")
	f.StreakPValue = new(report.Plain)
	switch {
	case f.impossible:
		f.objections = append(f.objections, impossibleClause(tested, rolls, what))
	case rolls.Order == nil:
		f.details = append(f.details, report.Sentence("Streaks were not tested, as the file does not give the order of the rolls."))
	case tested.possible > 1:
		f.checkStreaks(tested, rolls.Order)
	}
	return f
}

// impossibleClause says how many results the model has no chance for, and where the first is.
func impossibleClause(b *binning, rolls *sheet.Rolls, what string) report.Line {
	var n int64
	first := 0
	for k, i := range slices.Backward(b.of) {
		if chanceFloat(b.bins[i].chance) == 0 {
			n, first = n+rolls.Counts[k], k
		}
	}
	value, line := report.Outcome(rolls.Values[first]), report.Text(strconv.Itoa(rolls.Lines[first]))
	if n == 1 {
		return report.Sentence("the "+what[:len(what)-1]+" of {} on line {} is impossible under it", value, line)
	}
	return report.Sentence("{} "+what+", such as the {} on line {}, are impossible under it", report.Count(n), value, line)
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

func quantileBins(d *dist.Dist, ranges int64) []bin {
	var bins []bin
	below, from := num.Exactly(num.Int(0)), ""
	for i := int64(1); i < ranges; i++ {
		q := d.Quantile(num.Frac(i, ranges))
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
func sortRolls(d *dist.Dist, rolls *sheet.Rolls, byFace bool, ranges int) *binning {
	var bins []bin
	if byFace {
		bins = faceBins(d)
	} else {
		bins = quantileBins(d, int64(ranges))
	}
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
		wrong, often := "too short for independent "+f.what, "often"
		if float64(s.Runs) < s.Expected {
			wrong, often = "too long for independent "+f.what, "seldom"
		}
		finding = "Streaks are " + wrong
		f.object("streaks are "+wrong, report.Sentence("the order is suspect, as streaks are "+wrong+" (p = {})", pCell(*f.StreakPValue)),
			report.Sentence("their order is suspect: high and low alternate too "+often))
	} else if min(s.High, s.Low) < fewest {
		finding = "On streaks there is " + tooLittle
	}
	top := b.bins[split].top
	low := "up to " + top.String()
	if split == 0 && top.Kind() != num.Number {
		low = top.String()
	}
	f.details = append(f.details, report.Sentence(finding+": p = {}. Low "+f.what+" ({}) and high ones change over {} times, against {} expected; the longest streak is {}.",
		pCell(*f.StreakPValue), report.Text(low), report.Count(s.Runs-1), report.Rough(estimated(s.Expected-1)), report.Count(s.Longest)))
}
