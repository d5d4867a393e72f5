package rules

import (
	"slices"
	"strings"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/syntax"
	"github.com/luck/luck/internal/words"
)

// The notes on a fight that may not do what its writer meant.

// beyondMeans says which plain cost is above its resource's cap, or returns "".
func (b *Build) beyondMeans(cost []amount) string {
	for _, a := range cost {
		r := b.Pack.resource(a.resource)
		price, most := literal(a.term.expr), newSheet(b, nil).fold(r.max)
		if price.known() && most.known() && !most.atLeast(price) {
			return price.n.Decimal() + " " + r.ID + ", whose max is " + r.max.text() + strings.TrimPrefix(" = "+most.n.Decimal(), " = "+r.max.text())
		}
	}
	return ""
}

// fightNotes tells of the parts of a fight that do nothing, or that are not confirmed.
func (b *Build) fightNotes() (notes []fault.Note) {
	idle := func(format string, args ...any) { notes = append(notes, fault.Notef(format, args...).As(fault.Idle)) }
	actions := b.actionsInPlay()
	outcomes := func(o outcome, held bool) {
		for i, spec := range slices.Concat(o.grants, o.removes) {
			switch k, _ := b.Pack.Pick(spec); {
			case b.entryOf(k.Effect) != nil && !b.entryOf(k.Effect).granted:
				idle("%s is among the effects that are always on, so it is neither granted nor removed.", k.Effect.ID)
			case i < len(o.grants) && !held && k.Effect.Cooldown.Sign() > 0:
				idle("A fight does not read the cooldown of the effect %s; give what grants it a cooldown or a lockout.", k.Effect.ID)
			}
		}
	}
	affordable := func(name string, cost []amount) {
		if why := b.beyondMeans(cost); why != "" {
			idle("%s is never used: it costs %s.", name, fault.Detail(why))
		}
	}
	review := func(name string, p *proc, own bool) {
		switch {
		case slices.ContainsFunc(actions, func(a *action) bool { return b.triggers(a, name, p) }):
			outcomes(p.outcome, p.lockout != nil)
			affordable(name, p.cost)
		case p.optional && b.beyondMeans(p.cost) != "":
		case p.optional && !b.lists(name):
			idle("%s is optional, and the rotation has no line for it, so it never fires.", name)
		case own:
			idle("%s never fires: it follows no action of the rotation.", name)
		}
	}
	for _, a := range actions {
		outcomes(a.outcome, a.cooldown != nil)
		affordable(a.ID, a.cost)
		if a.Confidence != High {
			notes = append(notes, unconfirmed(a.ID, a.Evidence))
		}
	}
	for _, e := range b.lineup {
		if e.counts != nil {
			notes = append(notes, fault.Notef("%s shares the slot \"%s\", and counts only while %s.", e.Effect.ID, e.Effect.Slot, syntax.Format(e.counts)))
		}
		for _, p := range e.Effect.procs {
			review(e.Effect.procName(p), p, false)
		}
	}
	for _, p := range b.procs {
		review(p.name, p, true)
	}
	return notes
}

func (f *Fight) note(format string, args ...any) {
	f.notes = append(f.notes, fault.Notef(format, args...))
}

// isTruth reports whether a formula plainly gives a truth value.
func (f *Formula) isTruth(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.Compare, *syntax.In, *syntax.Bool:
		return true
	case *syntax.Binary:
		return e.Links[0].Op == syntax.And || e.Links[0].Op == syntax.Or
	case *syntax.Call:
		return e.Func.Name == "chance"
	case *syntax.Name:
		for i, s := range slices.Backward(f.Body) {
			if def, ok := s.(*syntax.Def); ok && def.Name.Name == e.Name && def.Args == nil {
				return (&Formula{Def: &syntax.Def{Body: slices.Concat(f.Body[:i], def.Body)}}).isTruth(def.Value)
			}
		}
		return e.Name == critName || e.Name == landedName
	}
	return false
}

// reviewRoll looks at what an action deals.
func (f *Fight) reviewRoll(a *action, damage *Formula) {
	if damage.isTruth(damage.Value) {
		f.note("The roll of %s, %s, is true or false, so it deals 1 or 0%s.", a.ID, syntax.Format(a.roll.Value),
			fault.Typed("; the skills are listed by \"luck games %s\"", f.build.Pack.ID))
	}
	times := 0
	var count func(each int) func(syntax.Node) bool
	count = func(each int) func(syntax.Node) bool {
		return func(n syntax.Node) bool {
			switch n := n.(type) {
			case *syntax.Cond:
				return false // only one of its branches is rolled
			case *syntax.Each, *syntax.For:
				if each == 1 {
					syntax.Inspect(n, count(2))
					return false
				}
			case *syntax.Call:
				if each == 1 && slices.Contains([]string{"sum", "lucky", "unlucky", "adv", "dis", "luck", "best", "worst", "nth", "reroll", "pool"}, n.Func.Name) {
					syntax.Inspect(n, count(2))
					return false
				}
			case *syntax.Name:
				if sym := f.build.symbol(n.Name); sym != nil && sym.called().skill != nil && !f.build.Pack.isEvent(sym) {
					times += each
				}
			}
			return true
		}
	}
	syntax.Inspect(a.roll, count(1))
	if i := slices.IndexFunc(damage.Reads, func(g Gauge) bool { return g.Kind == Event }); times > 1 && i >= 0 {
		f.note("The roll of %s is one hit, so all its parts share one %s. For separate hits, use hits.", a.ID, damage.Reads[i].Name)
	}
}

// reviewProc tells of a roll that a proc's condition makes afresh, though the hit has made it too.
func (f *Fight) reviewProc(in scene, skill *Skill, p *Proc) {
	ofHit := in.newSheet(f.build, skill)
	uses, _ := f.build.Pack.freeNames(in.action.roll)
	ofHit.reachAll(uses)
	for _, sym := range usesOf(p.own.cond) {
		own := in.newSheet(f.build, skill)
		if own.reach(sym); slices.Contains(ofHit.order, sym) && syntax.Rolls(own.enclose(syntax.Name{}, nil, &syntax.Number{})) {
			f.note("%s is rolled again for the condition of %s, apart from the hit. Only the names among a pack's events are shared.", sym.name, p.Name)
		}
	}
}

// events returns the rolled events on which some formulas rest.
func events(formulas ...*Formula) (all []*Formula) {
	for i := 0; i < len(formulas); i++ {
		for k := 0; formulas[i] != nil && k < len(formulas[i].Reads); k++ {
			if g := formulas[i].Reads[k]; g.Kind == Event && !slices.Contains(formulas, g.Event) {
				if formulas = append(formulas, g.Event); syntax.Rolls(g.Event.Def) {
					all = append(all, g.Event)
				}
			}
		}
	}
	return all
}

// reviewEvents tells of a proc that waits for an event on which the hit's damage does not rest.
func (f *Fight) reviewEvents(a *Action) {
	own := events(a.Damage)
	for _, p := range a.Followers {
		if asked := events(p.If); asked != nil && !slices.ContainsFunc(asked, func(e *Formula) bool { return slices.Contains(own, e) }) {
			f.note("The damage of %s does not rest on the events that %s reads, so those are rolled apart from it.", a.Name, p.Name)
		}
	}
}

// reviewLine tells of a buff that a line of the rotation reads, and that can never be up.
func (f *Fight) reviewLine(l line) {
	if l.cond == nil {
		return
	}
	syntax.Inspect(l.cond.expr, func(n syntax.Node) bool {
		if name, ok := n.(*syntax.Name); ok {
			call, arg, _ := strings.Cut(name.Name, "(")
			effect := f.build.Pack.effects[words.Key(arg)]
			timed := call == leftCall && f.build.Pack.action(arg) == nil
			if (call == stacksCall || timed) && effect != nil && f.build.entryOf(effect) == nil {
				f.note("Nothing in this fight grants %s, so %s is always 0.", effect.ID, name.Name)
			}
		}
		return true
	})
}
