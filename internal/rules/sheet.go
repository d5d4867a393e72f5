package rules

import (
	"slices"

	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/syntax"
)

// A sheet resolves a build's stats for one skill, or for none, as they are asked for.
type sheet struct {
	build *Build
	skill *Skill
	scene            // in a fight
	trace bool       // keep the steps of each stat
	state []resolved // by symbol
	order []*symbol  // the names reached, each after those that it reads

	within  *Stat       // the one whose sources and caps are being read
	lent    []*modifier // those that apply, though neither the skill nor the action matches them
	skipped []skip      // if traced
	beside  []*symbol   // in a fight: the helpers and stats that a roll names beside its skill

	// A sheet may stand within another: see nest.
	owner   string // the skill, or the path of names that leads here
	root    *sheet
	depth   int
	calls   []change // those of its stats that calls have set
	nested  map[*symbol]*syntax.Def
	inner   []*sheet // of a root: all that stand within it
	vetting bool     // of a root: it only finds what an event reads
}

// resolved is what a sheet knows of one name.
type resolved struct {
	reached bool
	given   bool // a fight gives it, so it stays a free name
	missing bool // a stat with no value
	value   value
	account *account // if traced

	begun bool // its base is known
	base  value
	lets  []syntax.Stmt // what its base reads
	held  bool          // its sources or caps read its base
}

func newSheet(b *Build, skill *Skill) *sheet {
	n := len(b.Pack.symbols)
	s := &sheet{build: b, skill: skill, state: make([]resolved, n), order: make([]*symbol, 0, n)}
	if s.root = s; skill != nil {
		s.owner = skill.Name
	}
	if b.acting != nil {
		s.action, s.stats = b.acting, b.acting.stats
	}
	return s
}

// twin returns an empty sheet on which names resolve as they do on s.
func (s *sheet) twin() *sheet {
	t := s.newSheet(s.build, s.skill)
	t.lent, t.beside, t.depth, t.calls = s.lent, s.beside, s.depth, s.calls
	return t
}

// withInner returns some sheets, and after them all that stand within them.
func withInner(sheets []*sheet) []*sheet {
	all := slices.Clip(sheets)
	for _, s := range sheets {
		all = append(all, s.inner...)
	}
	return all
}

// reach resolves sym, after all that it reads.
func (s *sheet) reach(sym *symbol) {
	if sym.baseOf != nil {
		if s.begin(sym.baseOf); !slices.Contains(s.order, sym) {
			s.order = append(s.order, sym)
		}
		return
	}
	if sym.variant != nil {
		if !slices.ContainsFunc(s.order, sym.same) {
			s.nest(sym, nil)
		}
		return
	}
	r := &s.state[sym.index]
	again := r.reached
	if r.reached = true; again || r.given {
		return
	}
	// What is lent or called for must reach a skill too, so that cannot keep its def from elsewhere.
	lent := s.lendable(sym)
	bears := slices.ContainsFunc(lent, func(m *modifier) bool { return s.build.Pack.couldRead(sym, m.stat.sym) })
	if bears || sym.skill != nil && s.skill == nil && s.fight == nil && s.depth > 0 {
		s.nest(sym, lent)
		return
	}
	if sym.stat != nil {
		s.resolve(sym.stat, r)
	}
	if s.skill != nil || sym.skill == nil || s.fight != nil { // with no skill to lend stats, a skill keeps its own
		s.reachAll(sym.uses)
	}
	s.order = append(s.order, sym)
}

func (s *sheet) reachAll(uses []*symbol) {
	for _, sym := range uses {
		s.reach(sym)
	}
}

func (s *sheet) fold(t *term) value {
	for _, sym := range t.uses {
		if sym.baseOf != nil && sym.baseOf == s.within {
			s.state[s.within.sym.index].held = true
		} else {
			s.reach(sym)
		}
	}
	return fold(t.expr, func(name string) (num.Rat, bool) {
		_, v := s.valueOf(s.build.Pack.byName[name])
		return v.n, v.known()
	})
}

// valueOf returns the stat that a symbol is, or is the base of, and the symbol's value. That is
// not known for any other symbol, or for nil.
func (s *sheet) valueOf(sym *symbol) (*Stat, value) {
	if stat := sym.ofStat(); stat != nil {
		switch r := &s.state[stat.sym.index]; {
		case r.missing || r.given:
		case sym.baseOf != nil:
			return stat, r.base
		default:
			return stat, r.value
		}
	}
	return nil, value{expr: (*syntax.Name)(nil)}
}

// resolve takes a stat from its base value through effects to its caps.
func (s *sheet) resolve(stat *Stat, r *resolved) {
	s.begin(stat)
	k := stacker{stat: stat, rule: stat.Stack, total: r.base, account: r.account}
	if s.build.restack == stat {
		k.rule = s.build.stacking
	}
	within := s.within
	s.within = stat
	sources := s.sources(stat)
	var most [2]value
	for i, limit := range [...]*term{stat.cap, stat.ceiling} {
		if limit != nil {
			most[i] = s.fold(limit)
		}
	}
	s.within = within
	if r.held && !r.base.known() {
		k.total = value{expr: &syntax.Name{Name: stat.baseSym.name}}
	}

	k.stack(sources, false)
	for _, c := range s.build.changes {
		if c.onTop && c.stat == stat {
			s.shift(&k, c)
		}
	}
	if stat.cap != nil {
		k.limit(most[0])
	}
	k.stack(sources, true)
	if stat.ceiling != nil {
		k.limit(most[1])
	}
	k.finish()
	r.value = k.total
}

func (c change) origin() string {
	if c.saved {
		return "build"
	}
	return "given"
}

// matches reports whether the sheet's skill or action is named or tagged in only.
func (s *sheet) matches(only []string) bool { return s.skill.matches(only) || s.action.follows(only) }

// sources returns what the effects that are on give to a stat.
func (s *sheet) sources(stat *Stat) []source {
	var sources []source
	for i := range s.build.lineup {
		e := &s.build.lineup[i]
		if e.fate.why != counts {
			continue
		}
		for j := range e.Effect.gives {
			m := &e.Effect.gives[j]
			if m.stat != stat {
				continue
			}
			if !s.takes(m) {
				if s.trace {
					s.skipped = append(s.skipped, skip{e, m})
				}
				continue
			}
			src := source{entry: e, group: m.group, amount: m.amount(e.Pick, s.fold)}
			src.negative = src.amount.n.Sign() < 0
			if m.cond != nil {
				src.amount = src.amount.where(s.fold(m.cond))
			}
			if e.times != nil && !src.amount.is(0) {
				src.amount = src.amount.times(value{expr: e.times})
			}
			if src.amount.is(0) {
				src.fate.why = dormant
			}
			sources = append(slices.Grow(sources, len(s.build.lineup)-i), src)
		}
	}
	return sources
}

func (m *modifier) amount(k Pick, fold func(*term) value) value {
	var v value
	switch len(m.amounts) {
	case 0:
	case 1:
		v = fold(m.amounts[0])
	default:
		v = fold(m.amounts[slices.Index(k.Effect.Ranks, k.Rank)])
	}
	if m.perRank != nil {
		v = v.plus(fold(m.perRank).times(constant(int64(k.Rank))))
	}
	return v
}

// defs returns a def for each name in list, but for stats that have no value.
func (s *sheet) defs(list []*symbol) []*syntax.Def {
	defs := make([]*syntax.Def, 0, len(list))
	for _, sym := range list {
		switch r := &s.state[sym.index]; {
		case s.nested[sym] != nil:
			defs = append(defs, s.nested[sym])
		case sym.baseOf != nil:
			defs = append(defs, s.baseDef(sym.baseOf))
		case sym.stat == nil:
			defs = append(defs, sym.def)
		case !r.missing:
			def := &syntax.Def{Name: syntax.Name{Name: sym.name}, Value: sym.stat.tree(r.value)}
			if !r.value.known() {
				def.Body = r.body(sym.stat)
			}
			defs = append(defs, def)
		}
	}
	return defs
}

func (s *Stat) tree(v value) syntax.Expr {
	if s.Unit == Switch {
		return v.truth()
	}
	return v.tree()
}

// enclose returns a def that rolls e after body, with all that s has reached
// in scope, apart from the name itself.
func (s *sheet) enclose(name syntax.Name, body []syntax.Stmt, e syntax.Expr) *syntax.Def {
	def := &syntax.Def{Name: name, Value: e}
	for _, inner := range s.defs(s.order) {
		if inner.Name.Name != name.Name || inner.Args != nil {
			def.Body = append(def.Body, inner)
		}
	}
	def.Body = append(def.Body, body...)
	return def
}
