package engine

import (
	"slices"
	"strings"

	"github.com/luck/luck/internal/analysis/compare"
	"github.com/luck/luck/internal/analysis/solve"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/rules"
)

// The verdicts of the questions that vary a parameter: table and solve.

// A reign is a run of neighbouring points of a sweep at which one answer leads.
type reign struct{ answer, from, to int }

// reigns returns the first few. It reports whether one answer alone ever leads.
func (w *sweep) reigns(group []int) (list []reign, alone bool) {
	alone = true
	for point := 0; point < w.points && (alone || len(list) <= 2); point++ {
		answer, ok := w.leader(point, group)
		if !ok || slices.ContainsFunc(group, func(i int) bool { return w.row(point)[i].Missing() || compare.Unbounded(w.row(point)[i]) }) {
			continue
		}
		if last := len(list) - 1; last >= 0 && list[last].answer == answer && list[last].to == point-1 {
			list[last].to = point
		} else if len(list) <= 2 || answer != list[0].answer {
			list = append(list, reign{answer, point, point})
		}
		alone = alone && answer == list[0].answer
	}
	return list, alone
}

// at names a point for a verdict: "t = 3".
func (w *sweep) at(point int) string {
	var parts []string
	for k, a := range w.axes {
		parts = append(parts, a.Name+" = "+a.Text(w.indexes(point)[k]))
	}
	return strings.Join(parts, " with ")
}

func (w *sweep) verdict(first entrant) report.Line {
	group, axis := w.groups[0], w.axes[0]
	if len(group) == 1 {
		return w.ends(first)
	}
	list, alone := w.reigns(group)
	if list == nil {
		return say("There is no clear leader at any value tried.")
	}
	a, b := list[0], list[len(list)-1]
	switch {
	case alone && a.to-a.from == w.points-1:
		return say("{} leads at every value tried.", w.labels[a.answer])
	case alone:
		return say("{} leads wherever there is a clear leader.", w.labels[a.answer])
	case len(list) == 2 && len(w.axes) == 1 && axis.Numeric() && slices.IsSortedFunc(axis.Values, num.Value.Compare):
		span := func(r reign, name string) string {
			switch r.from {
			case r.to:
				return "at " + name + axis.Text(r.to)
			case 0:
				return "up to " + name + axis.Text(r.to)
			}
			return "from " + name + axis.Text(r.from) + either(r.to < w.points-1, " to "+axis.Text(r.to), "")
		}
		return say("{} leads {}, and {} {}.", w.labels[a.answer], span(a, axis.Name+" = "), w.labels[b.answer], span(b, ""))
	}
	b = list[slices.IndexFunc(list, func(r reign) bool { return r.answer != a.answer })]
	return say("The lead changes hands: {} has it at {}, and {} at {}.", w.labels[a.answer], w.at(a.to), w.labels[b.answer], w.at(b.from))
}

// ends gives the first answer at the first and the last point where it has a mean.
func (w *sweep) ends(e entrant) report.Line {
	from, to := 0, w.points-1
	for from < to && w.row(from)[0].Missing() {
		from++
	}
	for from < to && w.row(to)[0].Missing() {
		to--
	}
	at := func(point int) entrant {
		own := e
		if own.Figure = w.row(point)[0]; w.truth[point*len(w.labels)] {
			own.measure = aChance
		}
		return own
	}
	switch {
	case at(from).Missing():
		return inOne(say("{} at any value tried", at(from).alone()))
	case from == to:
		return inOne(say("{} at {}", at(from).alone(), w.at(from)))
	}
	return inOne(say("{} at {}, and {} at {}", at(from).alone(), w.at(from), at(to).cell(), w.at(to)))
}

func (c *equation) verdict(solution *solve.Solution, sense rules.Sense) report.Line {
	a, b, targeted := c.labels[0], c.labels[1], !c.target.Missing()
	x := func(f num.Figure) report.Cell {
		if c.Percent {
			return report.Percent(f)
		}
		return amount(f)
	}
	better := either(sense.Better == rules.Lower || sense.Better == rules.Higher, "better", "higher")
	ahead := func(sign int) string {
		if sense.Better == rules.Lower {
			sign = -sign
		}
		return c.leader(sign)
	}
	if solution.Always {
		return say("{} and {} are level at every value of {} tried.", a, b, c.Name)
	}
	if len(solution.Roots) == 0 {
		where := say(either(solution.Complete, "from {} = {} to {}", "at every value tried from {} = {} to {}"), c.Name, x(num.Exactly(c.Lo)), x(num.Exactly(c.Hi)))
		switch lead := steadyLead(solution); {
		case lead == 0:
			return say("No break-even of {} and {} was found.", a, b)
		case targeted:
			return say("{} stays {} {} {}.", a, either(lead > 0, "above", "below"), b, where)
		default:
			return say("{} is {} than {} {}.", ahead(lead), better, ahead(-lead), where)
		}
	}
	root := solution.Roots[0]
	at, turns := say("{} = {}", c.Name, x(root.At)), root.Before*root.After < 0
	just := either(solution.Complete, "", "just ") // a scan proves nothing of the rest
	switch {
	case len(solution.Roots) > 1:
		return say("{} and {} {} at {} places{}, first at {}.", a, b, either(c.simulated, "may meet", "meet"),
			report.Count(len(solution.Roots)), either(solution.Complete || c.simulated, "", " or more"), at)
	case root.Kind == solve.Near:
		return say("{} and {} are too close to call around {}.", a, b, at)
	case !root.Until.Missing():
		line := say("{} and {} are {} from {} = {} to {}", a, b, either(root.At.IsExact(), "level", "too close to call"), c.Name, x(root.From), x(root.Until))
		for i, sign := range []int{root.Before, root.After} {
			if sign != 0 && !targeted {
				line = say("{}; {}{} that {} is {}", line, just, either(i == 0, "below", "above"), ahead(sign), better)
			}
		}
		return say("{}.", line)
	case targeted:
		return say("{} {} {} at {}.", a, either(root.Kind == solve.Jump && turns, "passes", "reaches"), b, at)
	case !turns:
		return say("{} and {} break even at {}.", a, b, at)
	}
	return say("{} and {} {} at {}: {}below it {} is {}, {}above it {}.", a, b, either(root.Kind == solve.Jump, "change places", "break even"), at,
		just, ahead(root.Before), better, just, ahead(root.After))
}

// steadyLead returns the sign of the first side less the second, if that is sure and the same wherever both exist.
func steadyLead(solution *solve.Solution) (lead int) {
	for _, p := range solution.Scan {
		sign, sure := p.A.Cmp(p.B)
		if p.A.Missing() || p.B.Missing() {
			continue
		}
		if !sure || sign == 0 || sign == -lead {
			return 0
		}
		lead = sign
	}
	return lead
}
