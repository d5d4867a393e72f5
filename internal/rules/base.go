package rules

import (
	"slices"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/syntax"
)

// A stat's base is its value before effects. An expression reads it as base(STAT), which becomes
// one name, with that same spelling, that no program can declare.

const baseCall = "base"

func isBase(sym *symbol) bool { return sym.baseOf != nil }

// meaningBase returns t with the name of each of some stats standing for its base.
func (p *Pack) meaningBase(t *term, stats ...*Stat) *term {
	if t == nil || !slices.ContainsFunc(t.uses, func(sym *symbol) bool { return slices.Contains(stats, sym.stat) }) {
		return t
	}
	return p.term(syntax.SubstituteIn(t.expr, func(e syntax.Expr) syntax.Expr {
		if name, ok := e.(*syntax.Name); ok && slices.Contains(stats, p.Stat(name.Name)) {
			return &syntax.Name{Span: name.Span, Name: p.Stat(name.Name).baseSym.name}
		}
		return nil
	}))
}

// begin works out a stat's base, once.
func (s *sheet) begin(stat *Stat) {
	r := &s.state[stat.sym.index]
	if r.begun || r.given {
		return
	}
	r.begun = true
	k := stacker{stat: stat}
	if s.trace {
		r.account = &account{stat: stat}
		k.account = r.account
	}
	within := s.within
	s.within = nil
	r.missing = !s.start(&k, r)
	r.base, r.value, s.within = k.total, k.total, within
}

// start gives k the stat's value before effects, and reports whether it has one.
func (s *sheet) start(k *stacker, r *resolved) bool {
	base, from := k.stat.base, fromDefault
	if s.skill != nil && s.skill.base[k.stat] != nil {
		base, from = s.skill.base[k.stat], s.skill.Name
	}
	// Build.change leaves at most one "=" for a stat, ahead of its shifts.
	for _, c := range s.build.changes {
		if c.stat == k.stat && c.op == syntax.Set {
			base, from = c.to, c.origin()
		}
	}
	shifts := slices.DeleteFunc(slices.Clone(s.build.changes), func(c change) bool { return c.stat != k.stat || c.op == syntax.Set || c.onTop })
	due := shifts
	for _, own := range s.stats {
		if own.stat != k.stat {
			continue
		}
		inherits := slices.ContainsFunc(own.to.uses, own.isOwn)
		if !inherits {
			due = shifts
		} else if base != nil { // so that damage+=10 is damage=110 to a roll of 3 * damage
			base, due = s.shifted(base, due), nil
		}
		if base, from = s.over(base, own, r), fromRoll; k.account != nil {
			k.account.inherits = inherits
		}
	}
	if base == nil {
		return false
	}
	k.total = s.fold(base)
	k.record(source{origin: from, amount: k.total}, Base)
	for _, c := range due {
		s.shift(k, c)
	}
	return true
}

func (s *sheet) shift(k *stacker, c change) {
	by := s.fold(c.to)
	if c.op == syntax.SubAssign {
		by = constant(0).minus(by)
	}
	k.total = k.total.plus(by)
	k.record(source{origin: c.origin(), amount: by}, Add)
}

func (s *sheet) shifted(base *term, shifts []change) *term {
	for _, c := range shifts {
		op := syntax.Add
		if c.op == syntax.SubAssign {
			op = syntax.Sub
		}
		base = &term{expr: syntax.NewBinary(base.expr, op, c.to.expr), uses: usesOf(base, c.to)}
	}
	return base
}

// isOwn reports whether sym is the stat that a change is to, or its base.
func (c change) isOwn(sym *symbol) bool { return sym.stat == c.stat || sym.baseOf == c.stat }

// over returns a roll's own value for a stat, in which the stat's name means the value that it
// replaces. However often it is named, that is rolled once.
func (s *sheet) over(base *term, own change, r *resolved) *term {
	if !slices.ContainsFunc(own.to.uses, own.isOwn) {
		return own.to
	}
	if base == nil {
		return nil
	}
	p, old, count := s.build.Pack, base.expr, 0
	p.eachUse(&syntax.Def{Value: own.to.expr}, func(_ syntax.Name, sym *symbol) {
		if sym != nil && own.isOwn(sym) {
			count++
		}
	})
	if count > 1 && !s.fold(base).known() {
		name := syntax.Name{Name: "usual(" + own.stat.Name + ")"}
		r.lets, old = append(r.lets, &syntax.Let{Name: name, Value: old}), &name
	}
	return p.term(syntax.SubstituteIn(own.to.expr, syntax.Replacing(map[string]syntax.Expr{own.stat.Name: old, own.stat.baseSym.name: old})))
}

// body returns the statements before a stat's final value. One holds its base, if what is given
// to the stat reads that, so that a base that is a roll is rolled once.
func (r *resolved) body(stat *Stat) []syntax.Stmt {
	if !r.held {
		return r.lets
	}
	return append(slices.Clip(r.lets), &syntax.Let{Name: syntax.Name{Name: stat.baseSym.name}, Value: stat.tree(r.base)})
}

// baseDef returns the def of a stat's base.
func (s *sheet) baseDef(stat *Stat) *syntax.Def {
	r := &s.state[stat.sym.index]
	def := &syntax.Def{Name: syntax.Name{Name: stat.baseSym.name}, Body: r.lets, Value: stat.tree(r.base)}
	if r.missing || r.given {
		def.Body, def.Value = nil, &syntax.Name{Span: s.build.Pack.place(), Name: stat.Name}
	}
	return def
}

// baseNotes tells of each base that is a roll, and that is read apart from its stat's own.
func baseNotes(sheets []*sheet) (notes []fault.Note) {
	for _, s := range sheets {
		for _, sym := range s.order {
			if stat := sym.baseOf; stat != nil && s.state[stat.sym.index].reached && s.rolls(s.baseDef(stat), map[*symbol]bool{}) {
				notes = append(notes, fault.Notef("%s is a roll, and is made afresh at each use, apart from the one within %s.", sym.name, stat.Name))
			}
		}
	}
	return notes
}

// rolls reports whether a def, whose names s has reached, may give more than one value.
func (s *sheet) rolls(def *syntax.Def, seen map[*symbol]bool) bool {
	found := syntax.Rolls(def)
	uses, _ := s.build.Pack.freeNames(def)
	for _, sym := range uses {
		if !found && !seen[sym] {
			seen[sym] = true
			found = slices.ContainsFunc(s.defs([]*symbol{sym}), func(def *syntax.Def) bool { return s.rolls(def, seen) })
		}
	}
	return found
}
