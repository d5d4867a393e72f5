package main

import (
	"encoding/json"
	"fmt"
	"html"
	"math"
	"slices"
	"strings"

	"github.com/luck/luck"
)

// tolerance is how far two chances may lie apart, in percentage points. The site gives about 12 digits.
const tolerance = 1e-6

type verdict string

const (
	matches    verdict = "match"
	bothRefuse verdict = "refused by both"
	beyond     verdict = "answered here, past the site's limits"
	tooLarge   verdict = "past the limits of both"
	lenient    verdict = "answered here, refused by the site"
	refused    verdict = "refused here"
	siteBug    verdict = "differ by a bug of the site"
	differs    verdict = "differ, unexplained"
)

// A siteAnswer is what the site sends for a program.
type siteAnswer struct {
	Distributions *struct {
		Data   [][][2]json.Number // for each output, its outcomes with their percentages
		Labels []string
	}
	Error struct{ Type string }
}

func siteAnswerOf(text string) (a siteAnswer) {
	if json.Unmarshal([]byte(text), &a) != nil { // the text of a crash
		return siteAnswer{}
	}
	return a
}

func (a siteAnswer) answered() bool { return a.Distributions != nil }

func judge(id int64, ours *luck.Result, err error, theirs siteAnswer) (v verdict, detail string) {
	mistake := theirs.Error.Type == "syntax error" || theirs.Error.Type == "calculation error"
	if err != nil {
		detail, _, _ = strings.Cut(err.Error(), "\n")
	}
	switch {
	case mistake && err != nil:
		return bothRefuse, detail
	case mistake:
		return lenient, ""
	case !theirs.answered() && err != nil:
		return tooLarge, detail
	case !theirs.answered():
		return beyond, ""
	}
	var answers []luck.Answer
	if err == nil {
		answers = ours.Answers
	} else if !strings.Contains(detail, "nothing to show") && !strings.Contains(detail, "no output") {
		return refused, detail
	}
	detail = difference(answers, theirs)
	switch bug := bugs[id]; {
	case detail == "":
		return matches, ""
	case bug != "":
		return siteBug, bug + ": " + detail
	}
	return differs, detail
}

// bugs names, as docs/anydice.md does, the bug of the site that each of some programs shows.
var bugs = map[int64]string{
	0x4123a: "leak", 0x42b16: "leak", 0x42b20: "leak", 0x42b21: "leak", 0x42b23: "leak", -0xd: "leak", -0x11: "leak",
	0x42a2f: "die <= sequence", 0x42a34: "die <= sequence",
	0x42a69: "d{} + X", 0x42aa4: "d{} + X", -0x1: "d{} + X",
	0x1065f: "lost chance",
	0x183b0: "drift",
	-0xe:    "half-empty dice",
}

// difference returns the first, or "". An output of the empty die has no answer here.
func difference(ours []luck.Answer, theirs siteAnswer) string {
	for i, rows := range theirs.Distributions.Data {
		label := html.UnescapeString(theirs.Distributions.Labels[i])
		switch {
		case len(rows) == 0:
			continue
		case len(ours) == 0:
			return fmt.Sprintf("%q has no answer here", label)
		case !slices.Equal(strings.Fields(ours[0].Label), strings.Fields(label)):
			return fmt.Sprintf("%q comes next on the site, and %q here", label, ours[0].Label)
		}
		if detail := gap(ours[0].Dist, rows); detail != "" {
			return fmt.Sprintf("%q %s", label, detail)
		}
		ours = ours[1:]
	}
	if len(ours) > 0 {
		return fmt.Sprintf("%q has no answer on the site", ours[0].Label)
	}
	return ""
}

// gap returns the outcome whose chances lie furthest apart, if that is past the tolerance.
func gap(ours luck.Dist, rows [][2]json.Number) (detail string) {
	percent, total := map[float64][2]float64{}, 0.0
	add := func(side int, outcome, p float64) {
		both := percent[outcome]
		both[side] += p
		percent[outcome] = both
	}
	for outcome, p := range ours.Outcomes() {
		add(0, outcome.Number().Float64(), 100*p.Float64())
	}
	for _, row := range rows {
		outcome, _ := row[0].Float64() // a gap between outcomes is a row of nulls, which adds nothing
		p, _ := row[1].Float64()
		add(1, outcome, p)
		total += p
	}
	widest, at := tolerance, 0.0
	for outcome, p := range percent {
		if apart := math.Abs(p[0] - p[1]); apart > widest || apart == widest && outcome < at {
			widest, at = apart, outcome
			detail = fmt.Sprintf("gives %v with %.6g%% here, and %.6g%% on the site, whose total is %.6g%%", outcome, p[0], p[1], total)
		}
	}
	return detail
}
