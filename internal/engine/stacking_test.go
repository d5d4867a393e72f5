package engine

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/render/digits"
	"github.com/luck/luck/internal/report"
)

// Runs of EverQuest, in which Fierce Eye gives 10 points and the spire 21.
const (
	bareRun  = "none,,%d,2000\n"
	eyeRun   = "eye,fierce-eye,%d,2000\n"
	spireRun = "both,first-spire-of-elements+fierce-eye,%d,2000\n"
)

func stacking(t *testing.T, rows string, more fields) (data *report.Fit, verdict, notes string) {
	t.Helper()
	req := fields{"command": "fit", "subjects": []string{"eq:crit"}, "rule": "crit_chance", "counts": "f", "files": map[string]string{"f": "label,effects,crits,hits\n" + rows}}
	for name, value := range more {
		req[name] = value
	}
	r, err := Run(t.Context(), request(t, req))
	if err != nil {
		t.Fatal(err)
	}
	return r.Data.(*report.Fit), digits.Line(r.Verdict), strings.Join(fault.Wording{}.Notes(r.Notes), "\n")
}

// chancesUnder returns the chance in each of the three runs.
func chancesUnder(rule string, b float64) [3]float64 {
	return map[string][3]float64{
		"add":      {b, b + 0.1, b + 0.31},
		"multiply": {b, (1+b)*1.1 - 1, (1+b)*1.1*1.21 - 1},
		"highest":  {b, max(b, 0.1), max(b, 0.21)},
		"inverse":  {b, 1 - (1-b)*0.9, 1 - (1-b)*0.9*0.79},
	}[rule]
}

func TestAnUnknownBaseIsEstimatedUnderEachRule(t *testing.T) {
	crits := [3]float64{531, 707, 1161}
	data, verdict, _ := stacking(t, fmt.Sprintf(bareRun+eyeRun+spireRun, 531, 707, 1161), nil)
	if verdict != "The buffs add: only that rule fits your counts, and your base comes to about 26.3%." {
		t.Error(verdict)
	}
	for _, r := range data.Ranking {
		base, most := 0.0, math.Inf(-1)
		for b := 1e-5; b < 0.5; b += 1e-5 {
			sum := 0.0
			for i, p := range chancesUnder(r.Rule, b) {
				sum += crits[i]*math.Log(p) + (2000-crits[i])*math.Log(1-p)
			}
			if sum > most {
				base, most = b, sum
			}
		}
		chiSquare := 0.0
		for i, p := range chancesUnder(r.Rule, base) {
			off := crits[i] - 2000*p
			chiSquare += off * off / (2000 * p * (1 - p))
		}
		// Three runs less one estimate leave two degrees of freedom, whose tail is exp(-x/2).
		if math.Abs(*r.Estimate-base) > 1e-5 || math.Abs(math.Log(plainFloat(r.PValue))+chiSquare/2) > 0.01 {
			t.Errorf("%s: base %v and p = %v, want %v and %v", r.Rule, *r.Estimate, plainFloat(r.PValue), base, math.Exp(-chiSquare/2))
		}
	}
}

func TestTheTrueRuleIsFoundWhateverBaseIsGiven(t *testing.T) {
	for rule, says := range map[string]string{"add": "add", "multiply": "multiply", "highest": "do not stack", "inverse": "each get a roll"} {
		p := chancesUnder(rule, 0.26)
		rows := fmt.Sprintf(bareRun+eyeRun+spireRun, int(2000*p[0]), int(2000*p[1]), int(2000*p[2]))
		for _, base := range []string{"", "26%", "18%", "40%"} {
			more := fields{}
			if base != "" {
				more["params"] = map[string]string{"crit_chance": base}
			}
			data, verdict, notes := stacking(t, rows, more)
			wrong := base == "18%" || base == "40%"
			if data.Ranking[0].Rule != rule || !strings.HasPrefix(verdict, "The buffs "+says) || (data.Ranking[0].Estimate == nil) != (base == "26%") ||
				wrong != strings.Contains(verdict, `does not fit the run "none"`) || wrong != strings.Contains(notes, "does not fit") {
				t.Errorf("%s, given %q: %s\n%s", rule, base, verdict, notes)
			}
		}
	}
}

func TestStackingVerdictsClaimNoMoreThanTheCountsShow(t *testing.T) {
	for _, c := range []struct {
		rows string
		more fields
		want string
	}{
		// From 0%, multiplying gives 33.1%; from 2.5%, adding gives 33.5%.
		{fmt.Sprintf(spireRun, 670), nil, "These counts cannot tell how the buffs stack; add a run with no buffs."},
		{"both,,670,2000", fields{"with": []string{"first-spire-of-elements,fierce-eye"}}, "The buffs multiply: only that rule fits your counts, if your base is 0%."},
		{"both,,670,2000", fields{"with": []string{"first-spire-of-elements,fierce-eye"}, "for": []string{"crit_chance=0..50%"}}, "These counts cannot tell how the buffs stack; add a run with no buffs."},
		{fmt.Sprintf(bareRun, 531), nil, "These counts cannot tell how the buffs stack; add a run with two buffs at once."},
		{fmt.Sprintf(bareRun+eyeRun, 531, 707), nil, "These counts cannot tell adding from rolling each separately; more hits are needed."},
		{fmt.Sprintf(bareRun+eyeRun, 531, 1900), nil, "No way of stacking fits your counts, so a buff may be missing or at the wrong rank."},
		{"", fields{"files": map[string]string{"f": "effects,crit_chance,crits,hits\n,40%,531,2000\nfierce-eye,26%,707,2000\n"}},
			"The base you gave does not fit your counts without buffs, so correct it first."},
	} {
		if _, verdict, _ := stacking(t, c.rows, c.more); verdict != c.want {
			t.Errorf("%q %v: %s", c.rows, c.more, verdict)
		}
	}
}
