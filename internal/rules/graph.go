package rules

import (
	"slices"
	"strings"
)

// link works out what each name could read, under any skill and any effects.
// While that graph has no circle, every build resolves.
func (p *Pack) link() {
	p.needs = make([][]*symbol, len(p.symbols))
	add := func(s *Stat, uses []*symbol) { p.needs[s.sym.index] = append(p.needs[s.sym.index], uses...) }
	for _, sym := range p.symbols {
		if s := sym.stat; s != nil {
			add(s, usesOf(s.base, s.cap, s.ceiling))
			continue
		}
		// A helper may call itself.
		p.needs[sym.index] = slices.DeleteFunc(slices.Clone(sym.uses), func(used *symbol) bool {
			return used == sym && sym.skill == nil
		})
	}
	for _, skill := range p.Skills {
		for s, t := range skill.base {
			add(s, usesOf(t))
		}
	}
	for _, e := range p.Effects {
		for _, m := range e.gives {
			add(m.stat, m.uses())
		}
	}
}

// circle returns a path from some name back to itself, or nil if there is none.
func (p *Pack) circle(changes []change) []*symbol {
	const unseen, open, done = 0, 1, 2
	state := make([]uint8, len(p.symbols))
	var path []*symbol
	var found func(*symbol) bool
	found = func(sym *symbol) bool {
		if state[sym.index] == done {
			return false
		}
		path = append(path, sym)
		if state[sym.index] != unseen {
			return true
		}
		state[sym.index] = open
		if slices.ContainsFunc(p.needs[sym.index], found) {
			return true
		}
		for _, c := range changes {
			if c.stat == sym.stat && slices.ContainsFunc(c.to.uses, found) {
				return true
			}
		}
		state[sym.index], path = done, path[:len(path)-1]
		return false
	}
	if !slices.ContainsFunc(p.symbols, found) {
		return nil
	}
	return path[slices.Index(path, path[len(path)-1]):]
}

func circleText(circle []*symbol) string {
	text := circle[0].name + " depends on itself"
	if len(circle) > 2 {
		text += " (" + strings.Join(names(circle, func(s *symbol) string { return s.name }), " reads ") + ")"
	}
	return text
}
