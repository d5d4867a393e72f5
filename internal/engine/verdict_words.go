package engine

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/words"
)

// mostNamed is how many things of a kind a verdict names.
const mostNamed = 3

// say is [report.Sentence] for parts that are text, cells or lines.
func say(pattern string, parts ...any) (line report.Line) {
	for _, part := range parts {
		var before string
		before, pattern, _ = strings.Cut(pattern, "{}")
		if _, whole := part.(report.Line); !whole || before != "" { // so that a line starts with a pattern's own text
			line = append(line, report.Text(before))
		}
		switch part := part.(type) {
		case string:
			line = append(line, report.Text(part))
		case report.Cell:
			line = append(line, part)
		case report.Line:
			line = append(line, part...)
		}
	}
	return append(line, report.Text(pattern))
}

// conclude makes a verdict of the first few of n clauses, which [say] makes.
func conclude(n int, clause func(i int) report.Line) (line report.Line) {
	for i := range min(n, mostNamed) {
		line = append(append(line, report.Text("; ")), clause(i)...)
	}
	if line = line[1:]; n > mostNamed {
		line = append(line, report.Text("; and "+strconv.Itoa(n-mostNamed)+" more below"))
	}
	line[0].Text = capital(line[0].Text) // never a label
	return append(line, report.Text("."))
}

// inOne makes a verdict of one clause.
func inOne(clause report.Line) report.Line {
	return conclude(1, func(int) report.Line { return clause })
}

func capital(text string) string {
	first := min(len(text), 1)
	return strings.ToUpper(text[:first]) + text[first:]
}

// listed joins a few names, and counts any more.
func listed(names []string) string {
	if more := len(names) - mostNamed; more > 1 {
		names = append(slices.Clip(names[:mostNamed]), strconv.Itoa(more)+" others")
	}
	return words.List(names, "and")
}

// digitsFor returns some significant digits, or as many as x has before its point.
func digitsFor(least uint8, x float64) uint8 {
	if x = math.Abs(x); x >= 10 && x < 1e15 {
		return max(least, uint8(math.Log10(x))+1)
	}
	return least
}

// amount is a figure with no fraction after it.
func amount(f num.Figure) report.Cell { return report.Rough(f).To(digitsFor(5, f.Float())) }

// likelihood is a chance with no fraction after it.
func likelihood(f num.Figure) report.Cell {
	if p := f.Float(); p >= 0.001 && p <= 0.999 {
		return report.Percent(f)
	}
	return report.Chance(f)
}

// portion is the size of a relative change, to two digits unless those would round it to 100%.
func portion(change num.Figure) report.Cell {
	if change.Float() < 0 {
		change = change.Neg()
	}
	if x := change.Float(); x > 0.99 && x < 1 {
		return likelihood(change)
	}
	return report.Percent(change).To(digitsFor(2, 100*change.Float()))
}

// either returns the first word if a condition holds, and otherwise the second.
func either(holds bool, first, second string) string {
	if holds {
		return first
	}
	return second
}
