package evidence

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/render/digits"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/sheet"
	"github.com/luck/luck/internal/stats"
	"github.com/luck/luck/internal/subject"
	"github.com/luck/luck/internal/wish"
)

const gaps = "gaps"

// checkHistory tests each subject against a row for each try: a chance against
// the share of hits, and a number of tries against the gaps between them.
func (j *job) checkHistory(ctx context.Context, file string, findings []finding) error {
	dists, err := j.dists(ctx)
	if err != nil {
		return err
	}
	h, err := j.readHistory(ctx, file)
	for i := 0; i < len(dists) && err == nil; i++ {
		s := j.Subjects[i]
		switch d := dists[i]; {
		case isChance(d):
			st := &study{Counts: sheet.Counts{Runs: make([]sheet.Run, 1)}}
			st.Runs[0], err = j.historyRun(h)
			if err == nil {
				findings[i], err = j.checkStudy(ctx, st, s)
			}
		case d.Kind() != num.Number:
			err = fault.Inputf("%s needs a subject that is a number of tries, or the chance of one try, and %s is neither", sheet.OptionGaps, s.Title())
		default:
			findings[i], err = j.checkGaps(d, h, subject.ShownName(file))
		}
	}
	return err
}

// checkGaps tests the finished gaps as rolls. An unfinished streak is censored:
// it says only that its gap is longer, and has a test of its own.
func (j *job) checkGaps(d *dist.Dist, h *wish.History, file string) (finding, error) {
	longest, n := slices.Max(h.Unfinished), len(h.Gaps.Order)
	outlasts := d.AtLeast(num.Int(longest + 1))
	if n == 0 {
		none := h.Absent
		if none == nil {
			none = fault.Inputf("%s: no gap is left by %s", file, wish.OptionSkipFirst)
		}
		return finding{}, fault.Errorf("%w. So there is no finished gap to test, only a streak of %d tries, %s", none, longest, weighStreak(outlasts))
	}
	if d.Min().Float() < 1 {
		j.Notef("A gap counts the hit that ends it, so it is 1 or more, and the model can give less.")
	}
	f := checkDist(d, &h.Gaps, gaps, min(max(n/fewestPerBin, 2), rangeBins))

	p := stats.AnyOf(stats.LogP(math.Log(chanceFloat(outlasts))), n+len(h.Unfinished))
	f.Unfinished, f.UnfinishedPValue = &longest, new(report.Plain(p.Figure()))
	switch {
	case p.Impossible():
		f.object("the unfinished streak is impossible",
			report.Sentence("the unfinished streak of {} tries is already longer than it allows", report.Count(longest)),
			report.Sentence("your last {} tries without a hit are more than the model allows", report.Count(longest)))
	case p.Rejects():
		f.object("the unfinished streak is too long",
			report.Sentence("the unfinished streak of {} tries is too long to be chance (p = {})", report.Count(longest), pCell(*f.UnfinishedPValue)),
			report.Sentence("your last {} tries without a hit are too many to be chance", report.Count(longest)))
	}
	var unfinished int64
	for _, streak := range h.Unfinished {
		unfinished += streak
	}
	f.details = append(f.details, report.Sentence("The mean gap is {}, and the model's is {}.",
		report.Rough(estimated(float64(h.Tries-unfinished)/float64(n))), report.Rough(d.Mean())))
	if longest > 0 {
		which := "The last streak"
		if len(h.Unfinished) > 1 {
			which = "The longest of the last streaks"
		}
		f.details = append(f.details, report.Sentence(which+" is unfinished at {}, so it is not counted as a gap; the model's chance of a longer gap is {}.",
			report.Count(longest), report.Chance(outlasts)))
	}
	if !j.SkipFirst {
		j.Notef("The first gap counts from the oldest row; if earlier tries are missing, add %s.", wish.OptionSkipFirst)
	}
	return f, nil
}

// labelSpans calls ranges of whole numbers by both their ends, from the second on.
func labelSpans(bins []bin) {
	for i := 1; i < len(bins); i++ {
		below, belowOK := bins[i-1].top.Int64()
		top, topOK := bins[i].top.Int64()
		switch {
		case !belowOK || !topOK:
		case top == below+1:
			bins[i].label = fmt.Sprint(top)
		default:
			bins[i].label = fmt.Sprint(below+1, " to ", top)
		}
	}
}

// weighStreak says what the model makes of an unfinished streak.
func weighStreak(outlasts num.Figure) string {
	if chanceFloat(outlasts) == 0 {
		return "which already rules the model out"
	}
	return "and the model's chance of a longer gap is " + digits.Cell(report.Chance(outlasts))
}
