package syntax

import (
	"slices"
	"strings"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
)

// settle gives the written modifiers the meaning and the order that the dialect
// gives them, so that no later stage knows of dialects.
func (r *poolReader) settle(mods []written) []Mod {
	mods = slices.DeleteFunc(mods, r.highlights)
	if len(mods) == 0 {
		return nil
	}
	if r.dialect == Default && r.dice != nil {
		for i := range mods {
			r.noteReading(mods[:i], &mods[i])
		}
	}
	settled := make([]Mod, 0, len(mods))
	for turn := range turns {
		for i, m := range mods {
			if r.turn(m) != turn {
				continue
			}
			if r.dialect == Foundry && m.as.text == "r" {
				m.Kind = ir.RerollOnce
			}
			if last := len(settled) - 1; last >= 0 && r.joins(settled[last], m.Mod) {
				settled[last].Tests = append(settled[last].Tests, m.Tests...)
				settled[last].Span = r.span(int(min(settled[last].Start, m.Start)), int(max(settled[last].End, m.End)))
				continue
			}
			r.check(settled, m)
			if i > 0 && r.dialect == Avrae && m.Kind <= ir.KeepLowest && mods[i-1].Kind <= ir.KeepLowest {
				ir.Fail(m.Span, "Avrae joins the dice of two keeps, which is not supported; use ph and pl to drop the others")
			}
			settled = append(settled, m.Mod)
		}
	}
	return settled
}

// highlights reports whether m only colours the dice in Roll20's chat.
func (r *poolReader) highlights(m written) bool {
	return r.dialect == Roll20 && (m.as.text == "cs" || m.as.text == "cf")
}

// The turns in which modifiers act. Within one, they act as written.
const (
	turnFirst = iota
	turnAsWritten
	turnCount
	turnDeduct
	turns
)

func (r *poolReader) turn(m written) int {
	switch {
	case m.Kind == ir.Count:
		return turnCount
	case m.Kind.Scores():
		return turnDeduct
	case m.as.text == "!" && (r.dialect == Foundry || r.dialect == Avrae):
		return turnAsWritten
	case strings.HasPrefix(m.as.text, "!"):
		return turnFirst
	}
	return turnAsWritten
}

// joins reports whether m adds its test to prev, as in d6r1r2, rather than
// making a second pass over the dice.
func (r *poolReader) joins(prev, m Mod) bool {
	if prev.Kind != m.Kind || prev.N != nil || m.N != nil || m.Kind == ir.Count {
		return false
	}
	return r.dialect != Foundry || m.Kind.Scores() || m.Kind == ir.KeepMatching
}

// check refuses a modifier that has no meaning after those before it.
func (r *poolReader) check(before []Mod, m written) {
	counted := slices.ContainsFunc(before, func(m Mod) bool { return m.Kind == ir.Count })
	switch {
	case r.dice == nil && (m.Kind.Explodes() || m.Kind == ir.Reroll || m.Kind == ir.RerollOnce):
		ir.Fail(m.Span, "a group cannot reroll or explode; put %s on the dice inside it", ir.Brief(m.Text()))
	case m.Kind == ir.Count && counted:
		ir.Fail(m.Span, "these dice are already counted; df takes 1 away for each failure, "+
			"and %s reads cs and cf as highlights", optionDialect.Set("roll20"))
	case r.turn(m) == turnFirst && len(before) > 0:
		ir.Fail(m.Span, "dice take only one of !, !!, !p and !!p")
	case len(m.Tests) == 0:
	case r.dice == nil && (m.Tests[0].Kind == ir.TopFace || m.Tests[0].Kind == ir.BottomFace):
		ir.Fail(m.Span, "a group has no faces, so %s needs a test, as in %[1]s>=10", m.as.text)
	case m.Tests[0].Kind == ir.Missed && (!counted || countsFailures(before)):
		ir.Fail(m.Span, "%s needs a test, as in %[1]s=1, unless it follows cs", m.as.text)
	}
}

func countsFailures(mods []Mod) bool {
	return slices.ContainsFunc(mods, func(m Mod) bool { return hasPrefixFold(m.Text(), "cf") })
}

func (r *poolReader) failLimit() {
	r.fail(r.at, r.at+1, "%w", fault.Limitf("these dice have more modifiers than the limit of %d", maxMods))
}

// noteReading gives the other reading of a modifier on which rollers disagree.
func (r *poolReader) noteReading(before []written, m *written) {
	has := func(is func(ir.ModKind) bool) bool {
		return slices.ContainsFunc(before, func(m written) bool { return is(m.Kind) })
	}
	word := func() string { return r.quote(r.start, r.at) }
	switch as := m.as.text; {
	case as == "r" && len(before) > 0 && before[len(before)-1].as.text == "r":
		r.note("%s rerolls on one joint condition; Foundry makes a pass for each r (%s)", word(), optionDialect.Set("foundry"))
	case as == "r":
		r.note("%s rerolls until the die passes, as Roll20 does; Foundry rerolls once. Write rr to repeat, or ro for once", word())
	case as == "cs":
		r.note("%s counts successes, as Foundry does; in Roll20, cs only highlights (%s)", word(), optionDialect.Set("roll20"))
	case as == "cf":
		r.note("%s counts failures, as Foundry does; in Roll20, cf only highlights (%s)", word(), optionDialect.Set("roll20"))
	case as == "x" && m.N == nil && isDigit(r.peek(int(m.Start)+1)):
		n := ir.Brief(m.Text()[1:])
		r.note("%s explodes on %ss; times %[2]s is written %[3]s*%[2]s", word(), n, r.quote(r.start, int(m.Start)))
	case as == "!" && has(func(k ir.ModKind) bool { return !k.Scores() && !k.Explodes() }):
		r.note("%s explodes before its other modifiers act, as in Roll20; to explode where written, as in Foundry, write x", word())
	case !m.Kind.Selects():
	case has(ir.ModKind.Selects):
		r.note("%s keeps and drops in sequence; rpg-dice-roller applies each to all the dice", word())
	case slices.ContainsFunc(before, func(m written) bool { return m.as.text == "!" }):
		r.note("%s treats each extra die as a separate die; to add it to the die that exploded, write !!", word())
	case as == "d" && len(before) == 0:
		if n, ok := literal(m.N); ok && n >= r.count() {
			r.note("%s drops every die; a rolled count is written (%s)%s", word(), r.quote(r.start, int(m.Start)), ir.Brief(m.Text()))
		}
	}
	r.noteBound(m)
}

// noteBound notes a < or > that Roll20, whose spelling this is, takes to include its bound.
func (r *poolReader) noteBound(m *written) {
	switch m.as.text {
	case "r", "ro", "!", "!!", "!p", "f", "":
		if op := m.Tests[0].Op; op == Less || op == Greater {
			r.note("%s is strict; Roll20 includes the bound, which is written %s", ir.Brief(m.Text()),
				strings.Replace(ir.Brief(m.Text()), op.String(), inclusive(op).String(), 1))
		}
	}
}
