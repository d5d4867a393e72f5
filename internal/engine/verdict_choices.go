package engine

import (
	"slices"
	"strconv"

	"github.com/luck/luck/internal/analysis/compare"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/rules"
	"github.com/luck/luck/internal/subject"
	"github.com/luck/luck/internal/words"
)

// The verdicts of the questions that advise a choice: weights, best and plan.

// forEach makes a verdict of a clause for each subject, which it names if there are several.
func forEach(labels []string, clause func(i int) report.Line) report.Line {
	return conclude(len(labels), func(i int) report.Line {
		if len(labels) == 1 {
			return clause(i)
		}
		return say("for {}, {}", labels[i], clause(i))
	})
}

func statTitle(s *subject.Subject, name string) string {
	stat := s.Stat(name)
	if stat == nil || slices.ContainsFunc(s.Build.Pack.Stats, func(other *rules.Stat) bool { return other != stat && other.Title == stat.Title }) {
		return name
	}
	return stat.Title
}

// worthiest names the best of some steps, given the mean before them and after each.
func worthiest(s *subject.Subject, steps []step, base subject.Mean, raised []subject.Mean) report.Line {
	all, better := make([]entrant, len(steps)), s.Senses()[0].Better
	for k, st := range steps {
		if all[k] = (entrant{label: st.text + " of " + statTitle(s, st.Name), Mean: raised[k]}); raised[k].Missing() || base.Missing() {
			return say("the steps cannot be ranked, since a mean is missing")
		}
	}
	ahead, level := front(all, better)
	top, names := all[ahead[0]], labelsOf(all, ahead)
	sign, sure := top.versus(entrant{Mean: base})
	worth := say("{} on the mean", amount(top.Sub(base.Figure)))
	if change := gain(base, top.Mean); !change.Missing() {
		worth = say("{}", report.Change(change).To(digitsFor(3, 100*change.Float())))
	}
	switch {
	case len(all) == 1:
		return say("{} is worth {}", names, worth)
	case !sure:
		return say("no step is clearly worth anything")
	case sign == 0 || sign < 0 != (better == rules.Lower):
		return say("no step {} the mean", either(better == rules.Lower, "lowers", "raises"))
	case len(ahead) == 1:
		return say("{} is worth the most: {}", names, worth)
	case level:
		return say("{} are worth the most: {} each", names, worth)
	}
	return say("{} are too close to call", names)
}

// advice names the first choice, and what it brings.
func (l *shortlist) advice() report.Line {
	first := l.Best[0]
	var names []string
	for i, units := range first.Choice {
		switch {
		case units == 0:
		case l.spends:
			names = append(names, strconv.Itoa(units)+" on "+statTitle(l.subject, l.names[i]))
		default:
			k := l.picks[i]
			names = append(names, k.Effect.Title+either(len(k.Effect.Ranks) > 1, " at rank "+strconv.Itoa(k.Rank), "")+either(units > 1, " ×"+strconv.Itoa(units), ""))
		}
	}
	sign, sure := first.Mean.Cmp(l.base)
	known := sure && !l.base.Missing()
	if known && l.Proved && !l.spends && (sign == 0 || sign < 0 != l.lowest) {
		return say("no choice {} the {}", either(l.lowest, "lowers", "raises"), l.measure())
	}
	start := "best"
	switch {
	case !l.Complete:
		start = "best found"
	case !l.Proved && !l.clear:
		start = "too close to call, but perhaps"
	case l.tied(1):
		start = "best, in a tie"
	}
	line := say(start+": {}", words.List(names, "and"))
	switch change := compare.Gain(l.base, first.Mean); {
	case l.chance:
		return say("{}, for a chance of {}", line, likelihood(first.Mean))
	case change.Missing() || !known || sign == 0 || first.Mean.Float() < 0:
		return say("{}, for an average of {}", line, amount(first.Mean))
	default:
		return say("{}, which {}{}{} {}", line, either(sign > 0, "add", "take"), either(len(names) == 1 && !l.spends, "s", ""), either(sign > 0, "", " off"), portion(change))
	}
}

// advice says what the schedule brings, beside the obvious one.
func (p *buffPlan) advice() report.Line {
	if gain := p.Best.Gain; gain.IsSampled() && gain.Float() > 0 {
		return say("the best schedule found {} about {}, by simulation", either(p.lowest, "takes off", "adds"), amount(gain))
	}
	if sign, sure := p.Best.Gain.Sign(); sign <= 0 || !sure {
		return say("no schedule {} {} the total", either(p.Proved && sure, "can", "was found to"), either(p.lowest, "lower", "raise"))
	}
	best, together := amount(p.Best.Gain), amount(p.Together.Gain)
	sign, sure := p.base.Sign()
	if sign > 0 && sure {
		best, together = report.Percent(p.Best.Gain.Div(p.base)), report.Percent(p.Together.Gain.Div(p.base))
	}
	line := say("the best schedule{} {} {}", either(p.Proved, "", " found"), either(p.lowest, "takes off", "adds"), best)
	switch sign, sure := p.Best.Gain.Cmp(p.Together.Gain); {
	case !sure:
		return line
	case sign == 0:
		return say("{}, as does using each buff as soon as you can", line)
	}
	return say("{}, against {} for using each buff as soon as you can", line, together)
}
