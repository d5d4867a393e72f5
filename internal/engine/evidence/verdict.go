package evidence

import (
	"fmt"
	"math"
	"slices"

	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/render/digits"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/stats"
)

// The verdicts.
const (
	agrees    = "agrees"
	disagrees = "disagrees"
	tooLittle = "too little data to tell"
)

// A finding is the check of one subject. Every test that fails is an objection,
// and the headline is made from those, so that it cannot disagree with any.
type finding struct {
	report.Check
	what       string        // was counted: "runs", "rolls" or "gaps"
	size       int64         // how many
	objections []report.Line // clauses
	outlier    report.Line   // a clause about one row that is too far off, though the whole is not
	impossible bool
	flaw       report.Line // the first objection of a further test, as a clause in a player's words
	looksFair  bool        // but for that flaw
	oddRow     string      // the label of the row furthest off, if it is rejected while the whole is not
	line       report.Line // the headline of a lone run
	details    []report.Block
}

// setFit records the test of all the counts together.
func (f *finding) setFit(fit stats.Fit, inconclusive bool) {
	f.PValue, f.ChiSquare, f.Verdict = report.Plain(fit.P.Figure()), new(report.Plain), agrees
	if !math.IsInf(fit.ChiSquare, 0) {
		*f.ChiSquare = report.Plain(estimated(fit.ChiSquare))
	}
	switch {
	case fit.P.Impossible():
		f.Verdict, f.impossible = disagrees, true
		return
	case fit.P.Rejects():
		f.Verdict = disagrees
		f.objections = append(f.objections, slices.Concat(f.counted(), report.Sentence(" further off than chance explains (p = {})", pCell(f.PValue))))
	case inconclusive || !slices.ContainsFunc(f.Rows, func(row report.CheckRow) bool { return row.Verdict != tooLittle }):
		f.Verdict = tooLittle
	}
	method := [...]string{stats.Exact: ", small counts enumerated", stats.Pooled: ", small counts pooled"}[fit.Method]
	degrees := " degrees"
	if fit.Degrees == 1 {
		degrees = " degree"
	}
	f.details = append(f.details, report.Sentence("The counts have a chi-square of {} on {}"+degrees+" of freedom"+method+": p = {}.",
		report.Rough(estimated(fit.ChiSquare)), report.Count(fit.Degrees), pCell(f.PValue)))
}

// counted returns "the 40 gaps are".
func (f *finding) counted() report.Line {
	if f.size == 1 {
		return report.Sentence("the one " + f.what[:len(f.what)-1] + " is")
	}
	return report.Sentence("the {} "+f.what+" are", report.Count(f.size))
}

// object records that a further test has failed.
func (f *finding) object(reason string, clause, flaw report.Line) {
	if len(f.objections) == 0 {
		f.flaw, f.looksFair = flaw, f.Verdict == agrees
		f.Verdict = disagrees + ": " + reason
	}
	f.objections = append(f.objections, clause)
}

// headline returns the verdict, with its grounds and what to do, in one sentence.
func (f *finding) headline() report.Line {
	p := pCell(f.PValue)
	switch {
	case f.line != nil:
		return f.line
	case len(f.objections) > 0:
		line := report.Sentence("Play disagrees with the model: ")
		for i, clause := range f.objections {
			if i > 0 {
				line = append(line, report.Text(", and "))
			}
			line = append(line, clause...)
		}
		if f.impossible {
			return append(line, report.Text(", so correct the record or change the model."))
		}
		return append(line, report.Text(", so do not rely on it."))
	case f.outlier != nil:
		return slices.Concat(report.Sentence("Play fits the model as a whole (p = {}), but ", p), f.outlier, report.Sentence(", so record more and watch that one."))
	case f.Verdict == tooLittle:
		return slices.Concat(report.Sentence("There is "+tooLittle+": "), f.counted(), report.Sentence(" within chance (p = {}), but a wrong model could pass too, so record more.", p))
	}
	return slices.Concat(report.Sentence("Play agrees with the model: "), f.counted(), report.Sentence(" no further off than chance explains (p = {}), so keep using it.", p))
}

// weighOutlier sets the worst row, if it is rejected while the whole is not,
// against how many there are.
func (f *finding) weighOutlier(trials []stats.Trial, what string) {
	worst, least := 0, stats.LogP(0)
	for i, t := range trials {
		if !f.Rows[i].Agrees && t.Test() < least {
			worst, least = i, t.Test()
		}
	}
	if least == 0 || f.Verdict == disagrees {
		return
	}
	chance := stats.AnyOf(least, len(f.Rows))
	percent := 100 * chance.Float()
	share := fmt.Sprintf("about %.2g%%", percent)
	switch {
	case percent < 0.1:
		share = "under 0.1%"
	case percent > 99:
		share = "over 99%"
	}
	label, side := f.Rows[worst].Label, side(trials[worst])
	f.oddRow = label
	if chance.Rejects() {
		f.Verdict += fmt.Sprintf(", but %q is too %s", label, side)
		f.outlier = report.Sentence(`"{}" is too `+side+" to be chance", report.Text(label))
	}
	f.details = append(f.details, report.Sentence(`"{}" sits `+side+"; chance alone puts one of {} "+what+" that far off {} of the time.",
		report.Text(label), report.Count(len(f.Rows)), report.Text(share)))
}

func oneRunLine(row report.CheckRow, t stats.Trial) report.Line {
	expected, low, high := rateCells(row)
	count, of := report.Count(t.K), report.Count(t.N)
	switch {
	case t.Test().Impossible():
		return report.Sentence("Play disagrees with the model: at {}, a count of {} in {} is impossible, so correct the count or change the model.", expected, count, of)
	case !row.Agrees:
		return report.Sentence("Play disagrees with the model: {} in {} is too "+side(t)+" for {}, so plan on a rate from {} to {}.", count, of, expected, low, high)
	case row.Verdict == tooLittle:
		return report.Sentence("There is "+tooLittle+": the true rate could be anything from {} to {}, so record more.", low, high)
	}
	return report.Sentence("Play agrees with the model: the true rate is likely from {} to {}, so keep using {}.", low, high, expected)
}

// rateCells returns a row's prediction and interval, with digits enough to show on which side of an end the prediction lies.
func rateCells(row report.CheckRow) (expected, low, high report.Cell) {
	expected, low, high = report.Chance(row.Expected), rateCell(row.TestLow), rateCell(row.TestHigh)
	p := row.Expected.Float()
	gap := min(math.Abs(p-row.TestLow), math.Abs(p-row.TestHigh))
	if gap == 0 || gap > 1.1e-4 || p <= 0 { // a percent has two decimals at least
		return expected, low, high
	}
	n := uint8(min(max(math.Ceil(math.Log10(p/gap))+2, 3), 10))
	return expected.To(n), low.To(n), high.To(n)
}

// pCell shows a p-value, with more digits if the usual ones would round it up to the level of the test.
func pCell(p report.Plain) report.Cell {
	cell := report.Rough(num.Figure(p))
	if num.Figure(p).Float() < stats.Alpha && digits.Cell(cell) == digits.Cell(report.Rough(estimated(stats.Alpha))) {
		return cell.To(8)
	}
	return cell
}
