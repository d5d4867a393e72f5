package rules

import (
	"slices"
	"strconv"
	"strings"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/syntax"
)

// A call with other stats, such as attack(sides=4), is resolved on a sheet within the caller's, and
// becomes a def of its own. Its values are read as an action's stats are. What they read of the
// caller's own names is passed to that def as arguments.

// maxInner limits the sheets within one sheet, since calls within calls multiply.
const maxInner = 200

// argumentMark starts the name of each argument of the def that a sheet within another becomes.
const argumentMark = "argument "

// A variant is a skill or a helper with other base values.
type variant struct {
	at     syntax.Span
	target *symbol
	stats  []change
	passed int
}

// callee returns the skill or helper that a call with stats names, or nil.
func (p *Pack) callee(name string, args int) *symbol {
	if sym := p.byName[name]; sym != nil && sym.stat == nil && args == 0 {
		return sym
	}
	return p.byName[symbolKey(name, true)]
}

// bindCall gives a call with stats its key, and its arguments for what is not the pack's. Spell
// elaborates any part, and outer tells the uses of names that the caller does not declare.
func (p *Pack) bindCall(c *syntax.Call, outer map[syntax.Span]bool, spell func(syntax.Expr) syntax.Expr) syntax.Expr {
	name := c.Func.Name
	target := p.callee(name, len(c.Args))
	switch {
	case target == nil && p.Stat(name) != nil:
		ir.Fail(c.Func.Span, "%s is a stat; only a skill or a helper can be called with other stats", name)
	case target == nil && p.byName[name] == nil:
		ir.Fail(c.Func.Span, "%s has no skill %q%s", p.ID, name, suggest(name, p.SkillNames()))
	case target == nil || c.Weights != nil:
		ir.Fail(c.Args[0].Pos(), "%s takes only stats, each as NAME=VALUE", name)
	case target.skill == nil && len(target.def.Args) != len(c.Args):
		ir.Fail(c.Span, "%s takes %d before any stats, not %d", name, len(target.def.Args), len(c.Args))
	}
	out := &syntax.Call{Span: c.Span, Func: c.Func, With: &syntax.With{}}
	for _, arg := range c.Args {
		out.Args = append(out.Args, syntax.SubstituteIn(arg, spell))
	}
	items := map[string]bool{} // of the comprehensions within the values
	var pass func(e syntax.Expr) syntax.Expr
	pass = func(e syntax.Expr) syntax.Expr {
		switch e := e.(type) {
		case *syntax.Each:
			for _, own := range e.Passes {
				items[own.Name.Name] = true
			}
		case *syntax.Index:
			if e.Tag && !p.lists && !p.isCallers(e, outer) {
				return &syntax.Index{Span: e.Span, X: syntax.SubstituteIn(e.X, pass), Tag: true}
			}
		}
		if !p.isCallers(e, outer) {
			return nil
		}
		syntax.Inspect(e, func(n syntax.Node) bool {
			if name, ok := n.(*syntax.Name); ok && n != e && items[name.Name] {
				ir.Fail(e.Pos(), "this is worked out once, at the call, so it cannot read %s; name the list with let, and give that", name.Name)
			}
			return true
		})
		out.Args = append(out.Args, e)
		out.With.Passed++
		return &syntax.Name{Span: e.Pos(), Name: syntax.Placeholder(out.With.Passed)}
	}
	var texts []string
	for _, own := range c.With.Stats {
		stat, err := p.FindStat(own.Name.Name)
		ir.Check(own.Name.Span, err)
		if slices.ContainsFunc(out.With.Stats, func(old syntax.Setting) bool { return old.Name.Name == stat.Name }) {
			ir.Fail(own.Name.Span, "%s is given twice", stat.Name)
		}
		if outer[own.Value.Pos()] {
			own.Value = stat.spelt(own.Value)
		}
		at := own.Value.Pos()
		_, err = stat.Vet(own.Value)
		ir.Check(at, err)
		own.Value, _ = stat.counted(own.Value)
		own.Name.Name, own.Value = stat.Name, syntax.SubstituteIn(syntax.SubstituteIn(own.Value, spell), pass)
		out.With.Stats, texts = append(out.With.Stats, own), append(texts, stat.Name+"="+syntax.Format(own.Value))
	}
	out.With.Key = name + "(" + strings.Repeat("_, ", len(c.Args)) + strings.Join(texts, ", ") + ")"
	return out
}

// isCallers reports whether a part of a stat's value is the caller's to work out, and no name or call of the pack's.
func (p *Pack) isCallers(e syntax.Expr, outer map[syntax.Span]bool) bool {
	switch e := e.(type) {
	case *syntax.Name:
		sym := p.byName[e.Name]
		return sym == nil || !outer[e.Span] && !isBase(sym)
	case *syntax.Call:
		return !outer[e.Func.Span]
	case *syntax.Index: // only the caller can tell whether that is a label
		return e.Tag && p.isCallers(e.X, outer)
	}
	return false
}

// variantOf returns the symbol of a call that bindCall has made.
func (p *Pack) variantOf(c *syntax.Call) *symbol {
	v := &variant{at: c.Span, target: p.callee(c.Func.Name, len(c.Args)-c.With.Passed), passed: c.With.Passed}
	sym := &symbol{name: c.With.Key, index: v.target.index, variant: v, def: &syntax.Def{Args: make([]syntax.Arg, len(c.Args))}, uses: []*symbol{v.target}}
	for _, own := range c.With.Stats {
		to := change{stat: p.Stat(own.Name.Name), to: p.term(own.Value)}
		v.stats, sym.uses = append(v.stats, to), append(sym.uses, to.others()...)
	}
	return sym
}

// called returns the skill or helper that sym calls with other stats, or else sym.
func (sym *symbol) called() *symbol {
	if sym.variant != nil {
		return sym.variant.target
	}
	return sym
}

// others returns what a roll's own value for a stat reads, but for that stat.
func (c change) others() []*symbol { return slices.DeleteFunc(slices.Clone(c.to.uses), c.isOwn) }

// nest resolves a variant, a helper or a skill on a sheet of its own within s, on which more
// modifiers may apply, and adds it to what s has reached.
func (s *sheet) nest(sym *symbol, lent []*modifier) {
	v := sym.variant
	if v == nil {
		v = &variant{target: sym}
	}
	def := &syntax.Def{Name: syntax.Name{Name: sym.name}}
	argument := func(recipe bool) syntax.Expr {
		name := syntax.Name{Name: argumentMark + strconv.Itoa(s.depth+1) + "." + strconv.Itoa(len(def.Args)+1)}
		def.Args = append(def.Args, syntax.Arg{Name: name, Recipe: recipe})
		return &name
	}
	def.Value = &syntax.Name{Name: v.target.name}
	if args := v.target.def.Args; args != nil {
		c := &syntax.Call{Func: syntax.Name{Name: v.target.name}}
		for _, arg := range args {
			c.Args = append(c.Args, argument(arg.Recipe))
		}
		if def.Value = c; sym.variant == nil && def.Args == nil {
			def.Args = args
		}
	}
	passed := map[string]syntax.Expr{}
	for i := range v.passed {
		passed[syntax.Placeholder(i+1)] = argument(false)
	}

	inner := s.twin()
	if s.skill == nil && s.fight == nil {
		inner.skill = v.target.skill
	}
	inner.root, inner.depth, inner.trace, inner.lent = s.root, s.depth+1, s.trace, slices.Concat(s.lent, lent)
	inner.owner = strings.TrimPrefix(s.owner+"."+sym.name, ".")
	for _, c := range v.stats {
		if v.passed > 0 {
			c.to = &term{syntax.SubstituteIn(c.to.expr, syntax.Replacing(passed)), c.to.uses}
		}
		inner.stats, inner.calls = append(slices.Clip(inner.stats), c), append(slices.Clip(inner.calls), c)
	}
	err := inner.vet(v)
	if err == nil {
		s.root.inner = append(s.root.inner, inner)
		inner.state[v.target.index] = resolved{reached: true}
		inner.lent = append(inner.lent, inner.lendable(v.target)...)
		inner.reachAll(v.target.uses)
		def.Body, err = inner.enclose(syntax.Name{}, []syntax.Stmt{v.target.def}, nil).Body, inner.vetEvents()
	}
	if err != nil {
		def.Body, def.Value = nil, &syntax.Fault{Span: v.at, Err: err}
	}
	if s.nested == nil {
		s.nested = map[*symbol]*syntax.Def{}
	}
	s.nested[sym], s.order = def, append(s.order, sym)
}

// vet returns why a variant cannot be resolved on s, if it cannot.
func (s *sheet) vet(v *variant) error {
	if len(s.root.inner) >= maxInner {
		return fault.Limitf("the calls with other stats, and the calls within them, are past the limit of %d for one roll", maxInner)
	}
	for _, c := range v.stats {
		if s.build.Pack.decidesSlot(c.stat) {
			return fault.Inputf("%s decides which effects count, so a call cannot change it", c.stat.Name)
		}
		if c.stat.Stack == Cancel && !literal(c.to.expr).known() {
			return fault.Inputf("the sources of %s cancel, so it must be a plain number", c.stat.Name)
		}
	}
	if circle, _ := s.build.circleWith(s.stats); circle != nil {
		return fault.Inputf("%s", circleText(circle))
	}
	return nil
}

// circleWith returns a circle that a roll's own stats close, if any, and the place of one of them.
func (b *Build) circleWith(stats []change) (circle []*symbol, at syntax.Span) {
	changes := slices.Clip(b.changes)
	for _, c := range stats {
		if others := c.others(); len(others) > 0 {
			changes, at = append(changes, change{stat: c.stat, to: &term{uses: others}}), c.to.expr.Pos()
		}
	}
	if len(changes) == len(b.changes) {
		return nil, at
	}
	return b.Pack.circle(changes), at
}

// wholeCalls returns the stats of the calls that hold all of a roll's skills and helpers. They
// are the stats of its events too.
func (h *hit) wholeCalls(uses []*symbol) (stats []change) {
	for {
		uses = slices.DeleteFunc(slices.Clone(uses), func(sym *symbol) bool { return sym.ofStat() != nil })
		if len(uses) != 1 {
			return stats
		}
		only := uses[0]
		if _, event := h.events[only.name]; event || slices.Contains(only.uses, only) || only.variant != nil && only.variant.passed > 0 {
			return stats
		}
		if only.variant != nil {
			stats = append(stats, only.variant.stats...)
		}
		uses = only.called().uses
	}
}

// vetEvents refuses a call that changes a stat on which one of the events that it reads rests,
// since the hit has rolled that event without the change.
func (s *sheet) vetEvents() error {
	if s.hit == nil || s.root.vetting {
		return nil
	}
	for _, c := range s.calls {
		if slices.ContainsFunc(s.hit.scene.stats, func(own change) bool { return own.to.expr == c.to.expr }) {
			continue
		}
		for _, event := range s.givenRead() {
			if s.hit.restsOn(s.build, event, c.stat, map[string]bool{}) {
				return fault.Inputf("a hit rolls %s once, so a call for a part of it cannot change %s; give that among the stats of an action", event, c.stat.Name)
			}
		}
	}
	return nil
}

// givenRead returns the events and resources that s has read.
func (s *sheet) givenRead() (list []string) {
	for i, r := range s.state {
		if r.given && r.reached {
			list = append(list, s.build.Pack.symbols[i].name)
		}
	}
	return list
}

// restsOn reports whether name is an event that reads a stat.
func (h *hit) restsOn(b *Build, name string, stat *Stat, seen map[string]bool) bool {
	means, ok := h.events[name]
	if !ok || seen[name] {
		return false
	}
	seen[name] = true
	s := h.scene.newSheet(b, h.skill)
	s.lent, s.vetting = h.lent, true
	var others []string
	if means == nil {
		s.reachAll(b.Pack.byName[name].uses)
	} else {
		s.reachAll(means.uses)
		b.Pack.eachUse(&syntax.Def{Value: means.expr}, func(use syntax.Name, _ *symbol) { others = append(others, use.Name) })
	}
	sheets := withInner([]*sheet{s})
	for _, s := range sheets {
		others = append(others, s.givenRead()...)
	}
	return reads(sheets, stat) || slices.ContainsFunc(others, func(other string) bool { return h.restsOn(b, other, stat, seen) })
}
