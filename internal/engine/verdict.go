package engine

import (
	"slices"

	"github.com/luck/luck/internal/analysis/compare"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/rules"
	"github.com/luck/luck/internal/subject"
)

// A measure is what a verdict takes a mean to be.
type measure string

// The measures. The last two count the way to a kill, and are the words for that.
const (
	aRoll     measure = ""
	aConstant measure = "constant"
	aChance   measure = "chance"
	aRate     measure = "rate" // of damage
	inHits    measure = "hits"
	inSeconds measure = "seconds"
)

// An entrant is one answer, as a verdict sees it.
type entrant struct {
	label string
	subject.Mean
	rules.Sense
	measure measure
}

// entrants returns one for each answer of the subjects, with no mean yet.
func (j *job) entrants() (all []entrant) {
	labels := j.Labels()
	for _, s := range j.Subjects {
		for _, sense := range s.Senses() {
			e := entrant{label: labels[len(all)], Sense: sense}
			if s.IsFight() {
				e.measure = measure(either(s.Fight.Life.Sign() > 0, string(inSeconds), string(aRate)))
			}
			all = append(all, e)
		}
	}
	return all
}

func (e entrant) counts() bool { return e.measure == inHits || e.measure == inSeconds }

func (e entrant) cell() report.Cell {
	if e.measure == aChance {
		return likelihood(e.Figure)
	}
	return amount(e.Figure)
}

// verb is in the plural.
func (e entrant) verb() string {
	switch {
	case e.counts():
		return either(e.Better == rules.Higher, "last", "kill")
	case e.Damage:
		return either(e.Better == rules.Lower, "take", "deal")
	}
	return "average"
}

// alone gives e's mean as a clause.
func (e entrant) alone() report.Line {
	return say("{}{}", e.statement(), either(!e.Missing() && compare.Unbounded(e.Figure), ", with no error bound", ""))
}

func (e entrant) statement() report.Line {
	switch {
	case e.Missing():
		return say("{} has no average", e.label)
	case e.measure == aChance:
		return say("the chance of {} is {}", e.label, e.cell())
	case e.counts():
		unit := string(e.measure)
		if sign, sure := e.Cmp(num.Exactly(num.Int(1))); sign == 0 && sure {
			unit = unit[:len(unit)-1]
		}
		return say("{} {} {} {} on average", e.label, either(e.verb() == "kill", "kills in", "lasts"), e.cell(), unit)
	case e.Damage:
		return say("{} {}s {} {}", e.label, e.verb(), e.cell(), either(e.measure == aRate, "damage a second", "on average"))
	}
	return say("{} {} {}", e.label, either(e.measure == aConstant, "is", "averages"), e.cell())
}

// versus returns the sign of e's lead over another, and whether that is sure. Simulated
// runs are paired, which may settle what their own intervals do not.
func (e entrant) versus(other entrant) (sign int, sure bool) {
	if sign, sure = e.Cmp(other.Figure); !sure && e.Estimate != nil {
		if change := gain(other.Mean, e.Mean); !change.Missing() {
			return change.Sign()
		}
	}
	return sign, sure
}

// front returns the best of some entrants, and after it those that are not surely worse. They
// are level if all of those are surely equal.
func front(all []entrant, better rules.Way) (ahead []int, level bool) {
	up, best := 1, 0
	if better == rules.Lower {
		up = -1
	}
	for i, e := range all {
		if sign, _ := e.Cmp(all[best].Figure); sign == up {
			best = i
		}
	}
	ahead, level = []int{best}, true
	for i, e := range all {
		if sign, sure := e.versus(all[best]); i != best && (sign != -up || !sure) {
			ahead, level = append(ahead, i), level && sure && sign == 0
		}
	}
	return ahead, level
}

func labelsOf(all []entrant, some []int) string {
	var labels []string
	for _, i := range slices.Sorted(slices.Values(some)) {
		labels = append(labels, all[i].label)
	}
	return listed(labels)
}

// alike returns entrants with the sense and the measure that they share, or nil if they cannot be ranked.
func alike(all []entrant) []entrant {
	var sense rules.Sense
	all = slices.Clone(all)
	for i := range all {
		e := &all[i]
		if e.measure == aConstant {
			e.measure = aRoll
		}
		if sense = sense.Join(e.Sense); e.Missing() || compare.Unbounded(e.Figure) || e.measure != all[0].measure || len(all) == 1 {
			return nil
		}
	}
	for i := range all {
		all[i].Sense = sense
	}
	return all
}

// unranked gives each entrant's mean.
func unranked(all []entrant) report.Line {
	return conclude(len(all), func(i int) report.Line { return all[i].alone() })
}

// ranking says how some entrants compare, or gives each one's mean if they cannot be ranked.
func ranking(given []entrant) report.Line {
	all := alike(given)
	if all == nil {
		return unranked(given)
	}
	ahead, level := front(all, all[0].Better)
	top, first, names := all[ahead[0]], all[0], labelsOf(all, ahead)
	var clause report.Line
	switch {
	case len(ahead) > 1 && !level:
		clause = say("{} are too close to call{}", names, either(len(ahead) < len(all), ", ahead of the rest", ""))
	case len(ahead) > 1 && len(ahead) < len(all):
		clause = say("{} tie for first place", names)
	case len(ahead) > 1 && top.measure == aChance:
		clause = say("{} have the same chance: {}", names, top.cell())
	case len(ahead) > 1 && top.counts():
		clause = say("{} tie, at {} {} on average", names, top.cell(), string(top.measure))
	case len(ahead) > 1:
		clause = say("{} {} the same{}: {}{}", names, top.verb(), either(top.Damage, " on average", ""), top.cell(), either(top.measure == aRate, " a second", ""))
	case len(all) == 2 && !top.counts():
		clause = all[1].against(first, false)
	case ahead[0] == 0:
		second, _ := front(all[1:], top.Better)
		clause = top.against(all[1+second[0]], len(all) > 2)
	default:
		clause = top.against(first, len(all) > 2)
	}
	return inOne(clause)
}

// against sets e beside another, from which it surely differs. If it leads, it is the best of several.
func (e entrant) against(other entrant, leads bool) report.Line {
	sign, _ := e.versus(other)
	change := gain(other.Mean, e.Mean)
	switch {
	case e.measure == aChance && leads:
		return say("the chance is {} for {}: {}, against {} for {}", either(sign > 0, "highest", "lowest"), e.label, e.cell(), other.cell(), other.label)
	case e.measure == aChance:
		return say("the chance is {} for {}, against {} for {}", e.cell(), e.label, other.cell(), other.label)
	case e.counts():
		return say(either(leads, "best of all, ", "")+"{}, {} {}{}", e.alone(), other.label, either(e.verb() == "kill", "in ", ""), other.cell())
	}
	line := say("{} {}s ", e.label, e.verb())
	if leads {
		line = say("{}the {}: ", line, either(sign > 0, "most", "least"))
	}
	unit := either(e.measure == aRate, " a second", "")
	if change.Missing() || e.Float() < 0 {
		return say("{}{}{}, against {} for {}", line, e.cell(), unit, other.cell(), other.label)
	}
	line = say("{}{} {} than {}", line, portion(change), either(sign > 0, "more", "less"), other.label)
	if leads || e.Damage && unit == "" {
		return line
	}
	return say("{}: {} against {}{}", line, e.cell(), other.cell(), unit)
}

// verdictOn ranks the subjects by their first like answers. The answers of a lone subject may
// measure anything, so they are only listed.
func (j *job) verdictOn(all []entrant) report.Line {
	for _, group := range j.rivalry().groups {
		if len(group) > 1 && len(j.Subjects) > 1 {
			return ranking(members(all, group))
		}
	}
	return unranked(all)
}

// oddsVerdict is that of odds and explain.
func (j *job) oddsVerdict(answers []subject.Answer) report.Line {
	const fewOutcomes = 1000
	all := j.entrants()
	for i, a := range answers {
		switch all[i].Mean = meanOf(a); {
		case a.Kind() == num.Truth:
			all[i].measure = aChance
		case all[i].measure == aRoll && a.Constant():
			all[i].measure = aConstant
		}
	}
	if seen := j.outcomesOf(answers[0]); len(all) == 1 && answers[0].Kind().Nominal() && seen != nil && seen.Len() <= fewOutcomes {
		var values []num.Value
		var chances []num.Figure
		for v, chance := range seen.Outcomes() {
			values, chances = append(values, v), append(chances, chance)
		}
		if d := answers[0].Dist; d != nil {
			chances = append(chances, d.Cut())
		}
		if i, ok := compare.Leader(chances); ok && i < len(values) {
			return inOne(say("the likeliest result of {} is {}, at {}", all[0].label, report.Outcome(values[i]), likelihood(chances[i])))
		}
		return inOne(say("{} has no average, and no one result is clearly the likeliest", all[0].label))
	}
	return j.verdictOn(all)
}

// killVerdict goes by the seconds, if there are rates.
func (j *job) killVerdict(t *countSet) report.Line {
	all := j.entrants()
	for i, a := range t.data {
		e := &all[i]
		e.Mean, e.measure = meanOf(t.answers[i]), inHits
		if a.Seconds != nil {
			e.Mean, e.measure = subject.Mean{Figure: *a.Seconds}, inSeconds
		}
		if e.Better != rules.Lower {
			e.Better = rules.Higher
		}
		e.Sense = e.Reversed()
	}
	if slices.ContainsFunc(all, func(e entrant) bool { return e.Better != all[0].Better }) { // a hit dealt beside one taken
		return unranked(all)
	}
	return j.verdictOn(all)
}

func (j *job) fightVerdict(fights []*fought) report.Line {
	all := j.entrants()
	for i, f := range fights {
		all[i].Mean = f.headline()
	}
	f := fights[0]
	if f.list == nil {
		return ranking(all)
	}
	if taken := j.Subjects[0].Build.FightSense().Better == rules.Lower; taken || len(fights) > 1 {
		return say(either(taken, "With the play that hurts most: {}", "With best play: {}"), ranking(all))
	}
	lead := f.gainOver(f.headline().Figure)
	sign, sure := lead.Sign()
	switch {
	case lead.Missing():
		return inOne(say("with best play, {}", all[0].alone()))
	case sign <= 0 || !sure:
		return inOne(say(either(sure, "your rotation is already the best play: {}", "no play is clearly better than your rotation: {}"), all[0].alone()))
	}
	line := say(either(f.Life.Sign() > 0, "best play takes {} less time than your rotation", "best play deals {} more than your rotation"), portion(lead))
	short := f.gainOver(f.list.Achieves)
	if sign, sure := short.Sign(); f.list.Changed && !short.Missing() && sign > 0 && sure {
		line = say("{}, and the list below gets {}", line, portion(short))
	}
	return inOne(line)
}

func (p plays) verdict(labels []string) report.Line {
	const mostValues = 6
	n := len(p[0])
	shown := min(n, mostValues/min(len(labels), mostNamed))
	return conclude(len(labels), func(k int) report.Line {
		line := say("{} rolled {}", labels[k], report.Outcome(p.values(0)[k]))
		for i := 1; i < shown; i++ {
			line = say(either(i == n-1, "{} and {}", "{}, {}"), line, report.Outcome(p.values(i)[k]))
		}
		if shown < n {
			line = say("{} and {} more", line, report.Count(n-shown))
		}
		return line
	})
}
