package evidence

import (
	"math"
	"slices"

	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/render/digits"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/words"
)

// checkVerdict says in a player's words what the headlines say.
func (j *job) checkVerdict(findings []finding) report.Line {
	if len(findings) == 1 {
		return findings[0].verdict()
	}
	var fit, unfit []string
	for i, f := range findings {
		if len(f.objections) > 0 {
			unfit = append(unfit, j.Subjects[i].Title())
		} else {
			fit = append(fit, j.Subjects[i].Title())
		}
	}
	yours, fitting, others := findings[0].yours(), report.Text(words.List(fit, "and")), report.Text(words.List(unfit, "or"))
	switch {
	case fit == nil:
		return report.Sentence(yours+" do not fit {}.", others)
	case unfit == nil:
		return report.Sentence(yours+" cannot tell {} apart; more are needed.", fitting)
	}
	return report.Sentence(yours+" could come from {}, but do not fit {}.", fitting, others)
}

func (f *finding) yours() string {
	if f.what == "runs" {
		return "Your counts"
	}
	return "Your " + f.what
}

func (f *finding) verdict() report.Line {
	yours, end := f.yours(), report.Sentence(".")
	switch {
	case f.line != nil:
		return oneRunVerdict(f.Rows[0])
	case f.impossible:
		return slices.Concat(report.Sentence(yours+" do not fit the model: "), f.objections[0], end)
	case f.flaw != nil && f.looksFair && f.what != gaps:
		return slices.Concat(report.Sentence("The faces look fair, but "), f.flaw, end)
	case f.flaw != nil:
		return slices.Concat(report.Sentence(yours+" do not fit, since "), f.flaw, end)
	case len(f.objections) > 0:
		return misfit(yours, f.PValue, report.Text("the model"), report.Text("results so far off"))
	case f.outlier != nil:
		return slices.Concat(report.Sentence(yours+" fit on the whole, but "), f.outlier, end)
	case f.Verdict == tooLittle:
		return report.Sentence(yours + " are too few to tell: the model could give them, but so could a wrong one.")
	case f.oddRow != "":
		return report.Sentence(yours+` fit: taken alone, "{}" looks off, but among {} rows chance can do that.`, report.Text(f.oddRow), report.Count(len(f.Rows)))
	}
	return report.Sentence(yours + " fit: they are what the model can give by chance.")
}

// misfit words a failed test as firmly as its p-value allows.
func misfit(yours string, p report.Plain, model, seen report.Cell) report.Line {
	chance := num.Figure(p).Float()
	if chance < 0.001 {
		return report.Sentence(yours+" do not fit: {} would almost never give {}.", model, seen)
	}
	return report.Sentence(yours+" probably do not fit: {} would give {} only about 1 time in {}.", model, seen, report.Count(int64(math.Round(1/chance))))
}

func oneRunVerdict(row report.CheckRow) report.Line {
	// As text, a chance is not followed by its fraction.
	short := func(c report.Cell) report.Cell { return report.Text(digits.Cell(c.To(3))) }
	model, count := short(report.Chance(row.Expected)), digits.Cell(report.Count(row.Successes))+" in "+digits.Cell(report.Count(row.Trials))
	switch sign, _ := num.Figure(row.PValue).Sign(); {
	case sign == 0:
		return report.Sentence("Your counts do not fit: {} is impossible at {}.", report.Text(count), model)
	case !row.Agrees:
		return misfit("Your counts", row.PValue, model, report.Text("a count as far off as "+count))
	case row.Verdict == tooLittle:
		return report.Sentence("Your counts are too few to tell: {} could give {}, but so could anything from {} to {}.",
			model, report.Text(count), short(rateCell(row.TestLow)), short(rateCell(row.TestHigh)))
	}
	return report.Sentence("Your counts fit: {} is what {} can give by chance.", short(rateCell(float64(row.Successes)/float64(row.Trials))), model)
}
