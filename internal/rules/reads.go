package rules

import (
	"slices"

	"github.com/luck/luck/internal/syntax"
)

// Lives returns the names through which a formula sees how hurt its target is. They are no
// stats of any pack, since a kill gives them their values, but a user may set them too.
func Lives() []string { return []string{LifeLeft, FullLife} }

// inputs returns the stats that some terms name, themselves or through helpers and skills, and
// whether they read life.
func (p *Pack) inputs(terms ...*term) (stats []*Stat, life bool) {
	seen := map[*symbol]bool{}
	var visit func(def *syntax.Def)
	visit = func(def *syntax.Def) {
		p.eachUse(def, func(use syntax.Name, sym *symbol) {
			switch {
			case sym == nil:
				life = life || slices.Contains(Lives(), use.Name)
			case sym.ofStat() != nil:
				if !slices.Contains(stats, sym.ofStat()) {
					stats = append(stats, sym.ofStat())
				}
			case !seen[sym.called()]:
				seen[sym.called()] = true
				visit(sym.called().def)
			}
		})
	}
	for _, t := range terms {
		if t != nil {
			visit(&syntax.Def{Value: t.expr})
		}
	}
	return stats, life
}

// Reads returns the stats that an effect's conditions and amounts read, and whether they read life.
func (p *Pack) Reads(e *Effect) (stats []*Stat, life bool) {
	terms := []*term{e.cond}
	for _, m := range e.gives {
		terms = append(append(terms, m.cond, m.perRank), m.amounts...)
	}
	return p.inputs(terms...)
}

// SkillReadsLife reports whether a skill's formula reads life, with no effect on.
func (p *Pack) SkillReadsLife(s *Skill) bool {
	_, life := p.inputs(&term{expr: &syntax.Name{Name: s.Name}})
	return life
}

// ReadsLife reports whether any of the pack's effects or skills does.
func (p *Pack) ReadsLife() bool {
	return slices.ContainsFunc(p.Effects, func(e *Effect) bool { _, life := p.Reads(e); return life }) ||
		slices.ContainsFunc(p.Skills, p.SkillReadsLife)
}
