package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/luck/luck/internal/syntax"
	"github.com/luck/luck/internal/words"
)

// Gives describes what the effect does at its highest rank, such as
// "chc +10% (after cap)".
func (p *Pack) Gives(e *Effect) string { return p.GivesAt(e.highest()) }

// GivesAt describes what an effect does at one rank.
func (p *Pack) GivesAt(k Pick) string {
	e, s := k.Effect, newSheet(New(p), nil)
	parts := make([]string, len(e.gives))
	for i := range e.gives {
		m := &e.gives[i]
		fold := s.fold
		if slices.ContainsFunc(m.uses(), isBase) || m.amount(e.highest(), fold).is(0) { // the defaults would say little
			fold = func(t *term) value { return literal(t.expr) }
		}
		parts[i] = m.stat.Name + m.stat.amountText(m.amount(k, fold))
		var limits []string
		if m.group != nil {
			limits = append(limits, m.group.name)
		}
		if m.only != nil {
			limits = append(limits, "for "+words.List(targets(m.only), "and"))
		}
		if m.cond != nil {
			limits = append(limits, "if "+m.cond.text())
		}
		if limits != nil {
			parts[i] += " (" + strings.Join(limits, ", ") + ")"
		}
	}
	return strings.Join(parts, ", ")
}

func (s *Stat) amountText(v value) string {
	var text string
	switch {
	case s.Unit == Switch && v.is(1):
		return ""
	case !v.known() && s.Stack == Multiply:
		return " ×(1 + " + syntax.Format(v.expr) + ")"
	case !v.known():
		text = syntax.Format(v.expr)
	case s.Stack == Multiply:
		return " ×" + constant(1).plus(v).n.Decimal()
	default:
		text = s.Format(v.n)
	}
	if strings.HasPrefix(text, "-") {
		return " " + text
	}
	return " +" + text
}

// Base returns the value that the skill gives a stat, as the pack spells it, or "".
func (s *Skill) Base(stat *Stat) string { return s.base[stat].text() }

// Bears reports whether the effect gives to one of the stats that a skill reads.
func (e *Effect) Bears(skill *Skill, reads []*Stat) bool {
	return slices.ContainsFunc(e.gives, func(m modifier) bool { return skill.matches(m.only) && slices.Contains(reads, m.stat) })
}

// An ActionEntry is what a listing says of an action. Its amounts are as the pack spells them, or "".
type ActionEntry struct {
	Part
	Tags                                 []string
	Roll, Hits, Cast, Time, Cooldown, If string
	Stats, Cost, Gains                   []Spelt
	Grants, Removes, Resets              []string
}

// A ResourceEntry is the same for a resource.
type ResourceEntry struct {
	Part
	Max, Start, PerSecond, Refill string
}

// Spelt is a name with its amount, as the pack spells that.
type Spelt struct{ Name, Value string }

// Actions lists the pack's actions.
func (p *Pack) Actions() (list []ActionEntry) {
	for _, a := range p.actions {
		list = append(list, ActionEntry{
			Part: a.Part, Tags: a.tags, Roll: a.rollText(), Hits: a.hits.text(), Cast: a.cast.text(), Time: cmp.Or(a.time.text(), a.cast.text(), "1"),
			Cooldown: a.cooldown.text(), If: a.cond.text(), Stats: a.spelt(), Cost: spelt(a.cost), Gains: spelt(a.gains),
			Grants: trimmed(a.grants), Removes: trimmed(a.removes), Resets: a.resets,
		})
	}
	return list
}

// Resources lists the pack's resources.
func (p *Pack) Resources() (list []ResourceEntry) {
	for _, r := range p.resources {
		list = append(list, ResourceEntry{r.Part, r.max.text(), cmp.Or(r.start, r.max).text(), r.perSecond.text(), r.refill.text()})
	}
	return list
}

// Tick returns the seconds to which the pack rounds every time up, or "".
func (p *Pack) Tick() string { return p.tick.text() }

func trimmed(list []string) []string { return names(list, strings.TrimSpace) }

func spelt(amounts []amount) (list []Spelt) {
	for _, a := range amounts {
		list = append(list, Spelt{a.resource, a.term.text()})
	}
	return list
}

func (b blow) spelt() (list []Spelt) {
	for _, c := range b.stats {
		list = append(list, Spelt{c.stat.Name, c.to.text()})
	}
	return list
}

func (b blow) rollText() string {
	if b.roll == nil {
		return ""
	}
	return strings.Join(strings.Fields(strings.Join(append(names(b.roll.Body, func(s syntax.Stmt) string { return syntax.Format(s) }), syntax.Format(b.roll.Value)), "; ")), " ")
}

// A phrase is a list of clauses, of which it leaves out those with nothing to say.
type phrase []string

func (p *phrase) add(before, value, after string) {
	if value != "" {
		*p = append(*p, before+value+after)
	}
}

func (p phrase) String() string { return strings.Join(p, "; ") }

// AmountsText returns amounts of resources in words, such as "30 fury and 1 action".
func AmountsText(list []Spelt) string {
	return words.List(names(list, func(a Spelt) string { return bracketed(a.Value) + " " + a.Name }), "and")
}

// bracketed keeps an expression apart from the words around it.
func bracketed(text string) string {
	if strings.Contains(text, " ") {
		return "(" + text + ")"
	}
	return text
}

func (b blow) text() string {
	if b.stats == nil {
		return b.rollText()
	}
	return b.rollText() + " with " + strings.Join(names(b.spelt(), func(s Spelt) string { return s.Name + "=" + s.Value }), ", ")
}

func (p *phrase) outcome(o outcome) {
	p.add("grants ", words.List(trimmed(o.grants), "and"), "")
	p.add("removes ", words.List(trimmed(o.removes), "and"), "")
	p.add("resets ", words.List(o.resets, "and"), "")
	p.add("gains ", AmountsText(spelt(o.gains)), "")
}

// Does describes what the action with some id does, but for its times and its cost.
func (p *Pack) Does(action string) string {
	a := p.action(action)
	var out phrase
	out.add("only if ", a.cond.text(), "")
	if a.hits != nil {
		out.add("deals "+bracketed(a.hits.text())+" hits of ", a.text(), "")
	} else {
		out.add("deals ", a.text(), "")
	}
	out.outcome(a.outcome)
	return out.String()
}

// Lasts returns the effect's duration as the pack spells it, or "".
func (e *Effect) Lasts() string { return e.lasts.text() }

// Stacks returns the effect's most stacks as the pack spells it, or "".
func (e *Effect) Stacks() string { return e.stacks.text() }

// Separate reports whether each of the effect's stacks keeps its own duration.
func (e *Effect) Separate() bool { return e.separate }

// Ticks describes the effect's damage over time, or is "" if it has none.
func (e *Effect) Ticks() string {
	if e.every == nil {
		return ""
	}
	return "every " + bracketed(e.every.text()) + " s, deals " + e.tick.text()
}

// Procs describes each of the effect's procs, such as "after a hit, if crit: grants rage".
func (e *Effect) Procs() []string {
	return names(e.procs, func(p *proc) string {
		when := phrase{"after a hit"}
		if p.only != nil {
			when[0] += " of " + words.List(targets(p.only), "or")
		}
		when.add("if ", p.cond.text(), "")
		when.add("with a chance of ", p.chance.text(), "")
		when.add("at most every ", bracketed(p.lockout.text()), " s")
		if p.optional {
			when.add("if the rotation uses ", e.procName(p), "")
		}
		var does phrase
		does.add("costs ", AmountsText(spelt(p.cost)), "")
		switch {
		case p.repeats:
			does = append(does, "repeats the hit")
		case p.rider:
			does.add("adds ", p.text(), " to the hit")
		default:
			does.add("deals ", p.text(), "")
		}
		does.outcome(p.outcome)
		return strings.Join(when, ", ") + ": " + does.String()
	})
}
