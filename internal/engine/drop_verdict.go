package engine

import (
	"cmp"
	"math"
	"slices"

	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/render/digits"
	"github.com/luck/luck/internal/report"
)

// verdict says how lucky the player is, at the first rate, or else how long the wait is.
func (h dropGoal) verdict(answers []report.Answer) report.Line {
	a, tries := answers[0], counted(h.tries, "try", "tries")
	var text string
	switch {
	case h.got >= 0:
		chance, side, judgement := h.luck(a)
		text = "getting " + haul(h.got) + " in " + tries + " is " + judgement + ": " + players(chance) + " get " + side
		if h.got == 0 {
			text = dryStreak(haul(0), h.tries, chance)
		}
		text += ", and the average is " + digits.Cell(report.Rough(*a.Expected).To(3))
	case h.since > 0:
		text = dryStreak(haul(0), h.since, *a.Streak)
		if h.tries > 0 {
			text += "; from here, " + players(*a.Within) + " get " + h.goal() + " within " + tries
		}
	case h.tries > 0:
		little := haul(0)
		if h.copies > 1 {
			little = "fewer than " + haul(h.copies)
		}
		text = dryStreak(little, h.tries, *a.Dry)
		if !never(*a.Dry) && !never(*a.Within) {
			text += ", and the rest have " + h.goal() + " by then"
		}
	case len(answers) > 1:
		return h.soonest(answers)
	case a.Quantiles == nil:
		return report.Sentence("Getting "+h.goal()+" takes {} tries on average.", report.Rough(a.Mean))
	default:
		return report.Sentence("Half of all players get "+h.goal()+" by try {}, and 9 in 10 by try {}.", countCell(quantile(a, "50")), countCell(quantile(a, "90")))
	}
	if len(answers) > 1 {
		return report.Sentence("At {}, "+text+".", report.Text(a.Label))
	}
	return report.Sentence("G" + text[1:] + ".")
}

// dryStreak judges getting so little in some tries, whether they have been made or are planned.
func dryStreak(little string, tries int64, chance num.Figure) string {
	return "getting " + little + " in " + counted(tries, "try", "tries") + " is " + howRare(chance, "unlucky") + ": " + players(chance) + " wait that long"
}

// soonest names the rate with the least mean wait, if one is surely that.
func (h dropGoal) soonest(answers []report.Answer) report.Line {
	sorted := slices.SortedStableFunc(slices.Values(answers), func(a, b report.Answer) int { return cmp.Compare(a.Mean.Float(), b.Mean.Float()) })
	a, b := sorted[0], sorted[1]
	if sign, sure := a.Mean.Cmp(b.Mean); sign == 0 || !sure {
		return report.Sentence("{} and {} take about as long: {} tries on average.", report.Text(a.Label), report.Text(b.Label), report.Rough(a.Mean))
	}
	return report.Sentence("{} is quickest: {} tries on average, against {} for {}.",
		report.Text(a.Label), report.Rough(a.Mean), report.Rough(b.Mean), report.Text(b.Label))
}

// goal is what the player waits for, as the object of "get".
func (h dropGoal) goal() string {
	if h.copies > 1 {
		return "all " + digits.Cell(report.Count(h.copies))
	}
	return "it"
}

func haul(drops int64) string {
	if drops == 0 {
		return "no drop"
	}
	return counted(drops, "drop", "drops")
}

// luck judges the drops received by the rarer of so few and so many.
func (h dropGoal) luck(a report.Answer) (chance num.Figure, side, judgement string) {
	got := digits.Cell(report.Count(h.got))
	switch {
	case h.got == 0:
		return *a.SoFew, "none", howRare(*a.SoFew, "unlucky")
	case a.SoFew.Float() <= a.SoMany.Float():
		return *a.SoFew, got + " or fewer", howRare(*a.SoFew, "unlucky")
	}
	return *a.SoMany, got + " or more", howRare(*a.SoMany, "lucky")
}

// howRare judges a run of luck, which is lucky or unlucky, by its chance.
func howRare(chance num.Figure, lucky string) string {
	p := chance.Float()
	if chance.IsSampled() && p == 0 { // all that is known is that it is no likelier than this
		p = chance.Err()
	}
	switch {
	case never(chance):
		return "impossible at this rate"
	case p >= 0.25:
		return "nothing unusual"
	case p >= 0.1:
		return "a little " + lucky
	case p >= 0.01:
		return lucky
	case p >= 1e-6:
		return "very " + lucky
	}
	return "so " + lucky + " that the rate is probably wrong"
}

func never(chance num.Figure) bool {
	sign, sure := chance.Sign()
	return sure && sign == 0 && !chance.IsSampled()
}

// players puts a chance as a share of players, in round numbers.
func players(chance num.Figure) string {
	p, about := chance.Float(), ""
	if chance.Err() > p/100 {
		about = "about "
	}
	count := func(x float64) string { return digits.Cell(report.Count(int64(math.Round(x)))) }
	switch {
	case never(chance):
		return "no players"
	case never(chance.Sub(num.Exactly(num.Int(1)))):
		return "all players"
	case p >= 0.995:
		return "nearly all players"
	case p >= 0.015:
		return about + count(100*p) + " in 100 players"
	case p+chance.Err() < 1e-6:
		return "fewer than 1 in a million players"
	case chance.Err() >= p:
		return "at most 1 in " + count(math.Floor(1/(p+chance.Err()))) + " players"
	}
	return about + "1 in " + count(1/p) + " players"
}
