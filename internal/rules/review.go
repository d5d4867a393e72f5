package rules

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/eval"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/syntax"
	"github.com/luck/luck/internal/words"
)

// noteWork is the work that may go into deciding whether to give a note.
const noteWork = 2e6

// Check looks over a question that reaches the given names. It fails if a
// required stat has no value. Its notes tell of stats and effects that change
// nothing, of caps that bite, and of unconfirmed rules that the answer leans on.
func (b *Build) Check(ctx context.Context, reached []string) (notes []fault.Note, err error) {
	b = b.inPlay(reached)
	var sheets []*sheet
	if b.armed {
		f, _ := b.resolveFight(true) // its error comes again when the fight is run
		sheets, notes = withInner(f.sheets), append(b.fightNotes(), f.notes...)
	} else {
		sheets = b.sheets(reached, true)
	}
	if err := b.needs(sheets, b.subject(reached)); err != nil {
		return nil, err
	}
	for _, c := range b.changes {
		if c.note.String() != "" {
			notes = append(notes, c.note)
		}
		if !c.saved && !reads(sheets, c.stat) && !b.decidedBy(c.stat) && !b.starts(c) {
			notes = append(notes, fault.Notef("%s has no effect on %s.", c.stat.Name, b.subject(reached)).As(fault.Idle))
		}
		holds := func(a *account) bool { return a.stat == c.stat && (a.steps[0].origin != fromRoll || a.inherits) }
		if c.op == syntax.Set && (b.armed || !c.saved) && reads(sheets, c.stat) && !slices.ContainsFunc(accounts(sheets...), holds) {
			notes = append(notes, fault.Notef("%s=%s has no effect: each roll that reads %[1]s has its own. %[3]s shifts them all.",
				c.stat.Name, fault.Detail(c.to.text()), fault.Typed("%s+=…", c.stat.Name).Or("Adding to it")).As(fault.Idle))
		}
		outranks := func(a *account) bool {
			return a.stat == c.stat && slices.ContainsFunc(a.steps, func(st step) bool { return st.entry != nil && st.fate.why == counts && st.amount.known() })
		}
		if c.op != syntax.Set && !c.onTop && c.stat.Stack == Highest && slices.ContainsFunc(accounts(sheets...), outranks) {
			notes = append(notes, fault.Notef("The shift of %s is hidden by an effect that gives more: it comes before effects, and only the highest source counts.", c.stat.Name))
		}
	}
	ignored := b.ignored(sheets, reached)
	skips := doubtful(sheets)
	var aside []string
	for _, idle := range ignored {
		switch {
		case b.skipReason(skips, idle.entry) != "":
		case !idle.aside:
			notes = append(notes, fault.Notef("%s adds nothing: %s.", idle.Pick, idle.Reason).As(fault.Idle))
		case !idle.entry.granted && !slices.Contains(aside, idle.Pick.Effect.ID):
			aside = append(aside, idle.Pick.Effect.ID)
		}
	}
	if aside != nil {
		notes = append(notes, fault.Notef("Of the build's effects, these do not bear on %s: %s.", b.subject(reached), strings.Join(aside, ", ")).As(fault.Idle))
	}
	notes = append(notes, b.leftOut(skips, ignored)...)
	notes = slices.Concat(notes, b.Pack.lifeNotes(sheets), baseNotes(sheets))
	for _, c := range capsOn(sheets) {
		if c.Room.Sign() < 0 {
			notes = append(notes, fault.Notef("%s would be %s, but is capped at %s.",
				c.Stat.Name, fault.Detail(c.Stat.Format(c.At.Sub(c.Room))), fault.Detail(c.Stat.Format(c.At))))
		}
	}
	return unique(append(notes, b.assumptions(ctx, sheets, ignored)...)), nil
}

// needs fails if some sheet lacks a required stat.
func (b *Build) needs(sheets []*sheet, who string) error {
	missing := b.missing(sheets)
	if len(missing) == 0 {
		return nil
	}
	wanted := names(missing, func(s *Stat) string { return s.Name + " (" + s.Title + ")" })
	typed := names(missing, func(s *Stat) string { return s.Name + "=…" })
	err := fault.Inputf("%s needs a value for %s%s", who, words.List(wanted, "and"), fault.Typed("; add %s", strings.Join(typed, " ")))
	return fault.Missing(err, names(missing, func(s *Stat) string { return s.Name })...)
}

// Blame rewords an error that arose inside a built-in formula. Its place would
// mean nothing to a player, whose stats are the cause. Other errors pass unchanged.
func (b *Build) Blame(err error, reached []string) error {
	placed, ok := errors.AsType[*ir.Error](err)
	if !ok || !b.Pack.builtin || placed.File != b.Pack.file {
		return err
	}
	what := b.subject(reached)
	if len(b.changes) > 0 {
		what += " with " + strings.Join(names(b.changes, func(c change) string { return c.stat.Name + c.op.String() + c.to.text() }), " ")
	}
	if errors.Is(err, fault.ErrLimit) || errors.Is(err, eval.ErrDivision) {
		return ir.Errorf(syntax.Span{}, "%s: %w", what, placed.Unwrap())
	}
	return ir.Errorf(syntax.Span{}, "%s: %w", what, fault.Cause(placed.Unwrap())) // the advice is for a formula's author
}

func (p *Pack) lifeNotes(sheets []*sheet) []fault.Note {
	var notes []fault.Note
	for _, a := range accounts(sheets...) {
		for _, st := range a.steps {
			_, life := p.freeNames(&syntax.Def{Value: st.amount.tree()})
			if life && st.entry != nil {
				notes = append(notes, fault.Notef("%s depends on the target's life, which is full%s unless you give life and max_life.",
					st.entry.Effect.ID, fault.Typed(" outside kill")).As(fault.FullLife))
			}
		}
	}
	return notes
}

func unique(list []fault.Note) []fault.Note {
	seen := make(map[string]bool, len(list))
	return slices.DeleteFunc(list, func(n fault.Note) bool {
		again := seen[n.String()]
		seen[n.String()] = true
		return again
	})
}

// subject names what was asked about.
func (b *Build) subject(reached []string) string {
	var skills []string
	for _, name := range reached {
		if name == WholeFight {
			return "this fight"
		}
		if sym := b.symbol(name); sym != nil && sym.called().skill != nil {
			skills = append(skills, b.Pack.ID+":"+name)
		}
	}
	return cmp.Or(words.List(skills, "or"), "this roll")
}

func (b *Build) decidedBy(s *Stat) bool {
	return slices.ContainsFunc(b.lineup, func(e entry) bool { return slices.Contains(e.Effect.deciders(), s.sym) })
}

// Ignored is an effect that is on but adds nothing.
type Ignored struct {
	Pick   Pick
	Reason string

	entry *entry
	aside bool // it is in a saved build for the sake of other rolls, or is a buff that may only mark a state
}

// Ignored returns the effects that change none of the stats that the reached
// names read: those overwritten, outranked, cancelled, capped or beside the point.
func (b *Build) Ignored(reached []string) []Ignored {
	b = b.inPlay(reached)
	return b.ignored(b.sheets(reached, true), reached)
}

func (b *Build) ignored(sheets []*sheet, reached []string) []Ignored {
	reasons, counted := map[*entry]string{}, map[*entry]bool{}
	for _, a := range accounts(sheets...) {
		for _, st := range a.steps {
			if st.fate.why == counts {
				counted[st.entry] = true
			} else if reasons[st.entry] == "" {
				reasons[st.entry] = st.fate.text(st.entry, a.stat)
			}
		}
	}
	var list []Ignored
	skips := doubtful(sheets)
	for i := range b.lineup {
		e := &b.lineup[i]
		idle := Ignored{Pick: e.Pick, entry: e}
		switch {
		case counted[e] || e.acts:
			continue
		case e.fate.why != counts:
			idle.Reason = e.fate.text(e, nil)
		case reasons[e] != "":
			idle.Reason = reasons[e]
		case b.skipReason(skips, e) != "":
			idle.Reason = b.skipReason(skips, e)
		case e.granted && e.Effect.gives != nil:
			idle.Reason = "no roll, time or amount of this fight reads " + words.List(slices.Compact(names(e.Effect.gives, func(m modifier) string { return m.stat.Name })), "or")
		default:
			idle.Reason, idle.aside = "it does not bear on "+b.subject(reached), e.granted || e.saved && !b.armed
		}
		list = append(list, idle)
	}
	return list
}

// accounts returns the record of each stat on each traced sheet, in the pack's order.
func accounts(sheets ...*sheet) []*account {
	var list []*account
	for _, s := range sheets {
		for _, r := range s.state {
			if r.account != nil && !r.missing {
				list = append(list, r.account)
			}
		}
	}
	return list
}

func (f fate) text(e *entry, s *Stat) string {
	switch f.why {
	case spareCopy:
		if e.Effect.Copies > 1 {
			return fmt.Sprintf("only %d copies count", e.Effect.Copies)
		}
		return "copies do not stack, and the best one counts"
	case overwritten:
		return fmt.Sprintf("it does not stack with %s, which holds the slot \"%s\"", f.by, e.Effect.Slot)
	case outranked:
		return fmt.Sprintf("%s already gives as much %s, and they do not add", cmp.Or(f.by, "the base value"), s.Name)
	case cancelled:
		return "it cancels out with " + cmp.Or(f.by, "the base value of "+s.Name)
	case overCap:
		return s.Name + " is already at its cap"
	case dormant:
		return "its condition does not hold"
	}
	return ""
}

// A Cap is a limit on a stat that a question reads.
type Cap struct {
	Stat *Stat
	At   num.Rat
	Room num.Rat // what the stat can still gain before it; negative if that much is lost
}

// Caps returns the caps on the stats that the reached names read, where both the
// cap and the value that meets it are plain numbers.
func (b *Build) Caps(reached []string) []Cap { return capsOn(b.sheets(reached, true)) }

func capsOn(sheets []*sheet) []Cap {
	var caps []Cap
	for _, a := range accounts(sheets...) {
		for i, st := range a.steps {
			if st.rule == Capped && st.amount.known() && a.steps[i-1].total.known() {
				caps = append(caps, Cap{a.stat, st.amount.n, st.amount.n.Sub(a.steps[i-1].total.n)})
			}
		}
	}
	return caps
}

// assumptions returns a sentence for each unconfirmed rule or figure in play.
func (b *Build) assumptions(ctx context.Context, sheets []*sheet, idle []Ignored) []fault.Note {
	var list []fault.Note
	for _, rule := range b.Pack.Rules {
		if rule.Confidence == High || !slices.ContainsFunc(sheets, func(s *sheet) bool { return b.leans(ctx, s, rule) }) {
			continue
		}
		text := fault.Notef("Assumed (%s confidence): %s", rule.Confidence, rule.Text)
		if rule.Switch != "" {
			text = fault.Notef("%s To change that, set %s.", text, rule.Switch)
		}
		list = append(list, text)
	}
	review := func(name string, e Evidence) {
		if e.Confidence != High {
			list = append(list, unconfirmed(name, e))
		}
	}
	for _, s := range sheets {
		if s.skill != nil {
			review(b.Pack.ID+":"+s.skill.Name, s.skill.Evidence)
		}
		for _, a := range accounts(s) {
			if a.steps[0].origin == fromDefault {
				review(a.stat.Name, a.stat.Evidence)
			}
		}
	}
	for i := range b.lineup {
		if e := &b.lineup[i]; !slices.ContainsFunc(idle, func(ig Ignored) bool { return ig.entry == e }) {
			review(e.Effect.ID, e.Effect.Evidence)
		}
	}
	return list
}

func unconfirmed(name string, e Evidence) fault.Note {
	return fault.Notef("The figures for %s are not confirmed (%s confidence).", name, e.Confidence)
}

// leans reports whether a sheet's answer may rest on a rule. A user who has set
// the rule's switch has made the choice already.
func (b *Build) leans(ctx context.Context, of *sheet, rule *Rule) bool {
	on := func(e *Effect) bool {
		return slices.ContainsFunc(b.lineup, func(on entry) bool { return on.Effect.ID == e.ID })
	}
	off := func(e *Effect) bool { return !on(e) }
	if rule.anyOf != nil && !slices.ContainsFunc(rule.anyOf, on) || slices.ContainsFunc(rule.allOf, off) {
		return false
	}
	switched := slices.ContainsFunc(b.changes, func(c change) bool { return c.stat.Name == rule.Switch })
	if switched || !of.matches(rule.only) {
		return false
	}
	if rule.when == nil {
		return true
	}
	s := of.twin()
	s.reachAll(rule.when.uses)
	return s.mayHold(ctx, rule.when.expr)
}

// mayHold reports false only if the condition is sure to be false. One that
// reads a free name, or that is costly to settle, may hold.
func (s *sheet) mayHold(ctx context.Context, cond syntax.Expr) bool {
	if all, ok := cond.(*syntax.Binary); ok && all.Links[0].Op == syntax.And {
		// One part that is false settles it, whatever the others read.
		return s.mayHold(ctx, all.X) && !slices.ContainsFunc(all.Links, func(l syntax.Link) bool { return !s.mayHold(ctx, l.Y) })
	}
	if v := s.fold(&term{expr: cond}); v.known() {
		return !v.is(0)
	}
	probe := s.enclose(syntax.Name{Name: "#"}, nil, cond)
	program := &syntax.Program{Stmts: []syntax.Stmt{&syntax.Show{Value: &probe.Name}}}
	compiled, err := syntax.Compile(program, syntax.Env{Library: append(append(lifeDefs(nil), s.build.stackRanges()...), probe)})
	if err != nil {
		return true
	}
	result, err := eval.Run(budget.Open(ctx, budget.Limits{Work: noteWork}), compiled, eval.Options{})
	if err != nil {
		return true
	}
	sign, sure := result.Answers[0].Dist.Mean().Sign()
	return sign != 0 || !sure
}
