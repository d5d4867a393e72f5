package rules

import (
	"slices"
	"strings"

	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/syntax"
	"github.com/luck/luck/internal/words"
)

// The names through which a formula sees how hurt its target is.
const (
	LifeLeft = "life"
	FullLife = "max_life"
)

// Library returns the game's skills, stats and helpers as defs for the
// evaluator. A skill's def holds its own stats, so one program may mix skills;
// a stat on its own is resolved for no skill. A required stat that has no value
// is left out: see [Build.Check].
//
// If reached is not nil, only those names and what they need are defined, which
// is quicker. The target is at full life, unless the caller binds life or
// max_life itself and says so in bound.
func (b *Build) Library(reached []string, bound ...string) []*syntax.Def {
	if reached == nil {
		reached = append(b.Pack.allNames(), names(b.adopted, func(sym *symbol) string { return sym.name })...)
	}
	defs := lifeDefs(bound)
	if len(reached) == 0 {
		return defs
	}
	for _, name := range b.Pack.gauges {
		defs = append(defs, &syntax.Def{Name: syntax.Name{Name: name}, Value: b.atRest(name)})
	}
	for _, s := range b.sheets(reached, false) {
		if s.depth > 0 {
			continue
		}
		if s.skill != nil {
			formula := s.skill.sym.def
			defs = append(defs, s.enclose(formula.Name, formula.Body, formula.Value))
			continue
		}
		// A skill that a helper or a stat mentions has its own sheet, and its def from there.
		defs = append(defs, s.defs(slices.DeleteFunc(s.order, func(sym *symbol) bool { return sym.skill != nil }))...)
	}
	return defs
}

// atRest returns what a gauge reads outside a fight: a stack for each copy of an effect that is on, and no time left.
func (b *Build) atRest(gauge string) syntax.Expr {
	var copies int64
	if name, ok := strings.CutPrefix(gauge, stacksCall+"("); ok {
		for _, e := range b.lineup {
			if e.Effect == b.Pack.effects[words.Key(name)] && e.fate.why != spareCopy {
				copies++
			}
		}
	}
	return constant(copies).tree()
}

func lifeDefs(bound []string) []*syntax.Def {
	alias := func(name string, e syntax.Expr) *syntax.Def {
		return &syntax.Def{Name: syntax.Name{Name: name}, Value: e}
	}
	var defs []*syntax.Def
	left, full := slices.Contains(bound, LifeLeft), slices.Contains(bound, FullLife)
	switch {
	case !full && left:
		defs = append(defs, alias(FullLife, &syntax.Name{Name: LifeLeft}))
	case !full:
		defs = append(defs, alias(FullLife, constant(1).tree()))
	}
	if !left {
		defs = append(defs, alias(LifeLeft, &syntax.Name{Name: FullLife}))
	}
	return defs
}

// sheets resolves the names that a program reaches: each skill on a sheet of
// its own, and last, on one sheet with no skill, any other names. The sheets within those follow.
func (b *Build) sheets(reached []string, trace bool) []*sheet {
	if slices.Contains(reached, WholeFight) {
		f, _ := b.resolveFight(trace) // its error comes again when the fight is run
		return withInner(f.sheets)
	}
	var sheets []*sheet
	var loose *sheet
	open := func(sym *symbol) {
		if sym.skill != nil && !slices.ContainsFunc(sheets, func(s *sheet) bool { return s.skill == sym.skill }) {
			s := newSheet(b, sym.skill)
			s.trace = trace
			s.reach(sym)
			sheets = append(sheets, s)
		}
	}
	for _, name := range reached {
		for _, sym := range [...]*symbol{b.symbol(name), b.Pack.byName[symbolKey(name, true)]} {
			if sym == nil {
				continue
			}
			if open(sym); sym.skill != nil {
				continue
			}
			if loose == nil {
				loose = newSheet(b, nil)
				loose.trace = trace
			}
			loose.reach(sym)
		}
	}
	if loose == nil {
		return withInner(sheets)
	}
	for _, sym := range loose.order {
		open(sym)
	}
	return withInner(append(sheets, loose))
}

// Key returns a string that two builds of one pack share only if the reached
// names resolve alike in both, so that one evaluation serves for both.
func (b *Build) Key(reached []string) string {
	key := make([]byte, 0, 128)
	for _, e := range b.inPlay(reached).lineup {
		if e.acts || e.granted {
			key = append(append(key, e.String()...), '\n')
		}
	}
	for _, s := range b.sheets(reached, false) {
		key = append(key, s.owner...)
		for i := range s.state {
			r := &s.state[i]
			if r.begun && !r.missing {
				key = r.value.appendKey(key)
				if r.held || slices.Contains(s.order, &b.Pack.symbols[i].stat.baseSym) {
					key = r.base.appendKey(append(key, ' '))
				}
				for _, let := range r.lets {
					key = append(append(key, ' '), syntax.Format(let)...)
				}
			}
			key = append(key, '\n')
		}
	}
	return string(key)
}

func (v value) appendKey(key []byte) []byte {
	if v.known() {
		return num.Num(v.n).AppendKey(key)
	}
	return append(append(key, '='), syntax.Format(v.expr)...)
}

// Reads returns the stats that the reached names read, in the pack's order.
func (b *Build) Reads(reached []string) []*Stat {
	sheets := b.sheets(reached, false)
	return slices.DeleteFunc(slices.Clone(b.Pack.Stats), func(stat *Stat) bool { return !reads(sheets, stat) })
}

func reads(sheets []*sheet, stat *Stat) bool {
	return slices.ContainsFunc(sheets, func(s *sheet) bool { return s.state[stat.sym.index].begun })
}

// Missing returns the required stats that the reached names read and that have
// no value, in the pack's order.
func (b *Build) Missing(reached []string) []*Stat { return b.missing(b.sheets(reached, false)) }

func (b *Build) missing(sheets []*sheet) []*Stat {
	return slices.DeleteFunc(slices.Clone(b.Pack.Stats), func(stat *Stat) bool {
		return !slices.ContainsFunc(sheets, func(s *sheet) bool { return s.state[stat.sym.index].missing })
	})
}
