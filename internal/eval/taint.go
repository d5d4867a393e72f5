package eval

import "github.com/luck/luck/internal/fault"

// A tainter finds the names that hold a roll. It goes over the program until it
// finds no more.
type tainter struct{ changed bool }

// luck is what an expression's value can depend on.
type luck struct {
	fresh  bool      // a roll of its own
	rolled *variable // a name that holds a roll
}

func (l luck) any() bool { return l.fresh || l.rolled != nil }

func (l *luck) add(other luck) {
	l.fresh = l.fresh || other.fresh
	if l.rolled == nil {
		l.rolled = other.rolled
	}
}

// taint marks the names that hold a roll, and refuses the uses of them that would
// silently mean something else. The program itself is the last function.
func taint(functions []*function) (notes []fault.Note) {
	for t := (tainter{changed: true}); t.changed; {
		t.changed = false
		for _, fn := range functions {
			t.block(fn, fn.body, 0)
			if fn.value != nil {
				t.mark(&fn.rolls, t.expr(fn.value).fresh)
			}
		}
	}
	for _, fn := range functions {
		walk(fn.body, func(s *stmt) {
			s.roots(func(n *node) { notes = n.traps(notes, s.kind == show && s.goal == 0 || s.goal != 0 && !fn.decides()) })
		})
		if fn.value != nil {
			notes = fn.value.traps(notes, false)
		}
	}
	return notes
}

func (fn *function) decides() bool {
	return (&stmt{kind: branch, blocks: [][]*stmt{fn.body}}).decides()
}

func (t *tainter) mark(flag *bool, value bool) {
	if value && !*flag {
		*flag, t.changed = true, true
	}
}

// block goes over statements. Names declared at a level below guard are changed
// here only by chance.
func (t *tainter) block(fn *function, stmts []*stmt, guard int) {
	for _, s := range stmts {
		var l luck
		s.roots(func(n *node) { l.add(t.expr(n)) })
		t.mark(&fn.rolls, l.fresh)
		if s.kind == assign {
			t.mark(&s.v.rolled, l.any() || s.v.level < guard)
		}
		inner := guard
		if l.any() {
			inner = s.level + 1
		}
		for _, block := range s.blocks {
			t.block(fn, block, inner)
		}
	}
}

func (t *tainter) expr(n *node) (l luck) {
	for i, arg := range n.args {
		own := t.expr(arg)
		if n.kind == invoke {
			v := n.fn.vars[i]
			t.mark(&v.rolled, own.rolled != nil || own.fresh && !v.recipe)
			t.mark(&v.varies, own.fresh && v.recipe)
		}
		if !n.is(statistic) || arg != n.subject() {
			l.add(own)
		}
	}
	switch n.kind {
	case read, replay:
		l.fresh = n.v.varies
		if n.v.rolled {
			l.rolled = n.v
		}
	case invoke:
		l.fresh = l.fresh || n.fn.rolls
		for _, v := range n.fn.outer {
			l.add(t.expr(&node{kind: read, v: v}))
		}
	case pool, pick, choose:
		l.fresh = true
	default:
		l.fresh = l.fresh || n.is(random)
	}
	return l
}

// traps refuses repeating a name that is already rolled, and statistics that
// would differ from world to world.
func (n *node) traps(notes []fault.Note, answer bool) []fault.Note {
	n.inspect(func(n *node) bool {
		switch x := n.subject(); {
		case n.is(repeating):
			if v := x.spent(); v != nil {
				fail(x.span, "%s is already rolled, so %s would see the same value each time; write def %s to roll it afresh",
					v.name, builtins[n.builtin].name, v.name)
			}
		case n.is(statistic):
			v := new(tainter).expr(x).rolled
			if n.global = v != nil; n.global && !answer {
				fail(x.span, "%s holds a roll, so its %s can only be taken in an answer, outside any def or decision; write def %s for a recipe",
					v.name, builtins[n.builtin].name, v.name)
			}
		case n.kind == invoke:
			for i, arg := range n.args {
				if v := arg.spent(); n.fn.vars[i].recipe && v != nil && len(notes) < 10 {
					notes = append(notes, fault.Notef("%s is already rolled, so %s sees the same value each time; write def %s to roll it afresh.", v.name, n.fn.name, v.name))
				}
			}
		}
		return true
	})
	return notes
}

// spent returns a rolled name that n mentions, if nothing in n looks like a roll.
func (n *node) spent() (rolled *variable) {
	fresh := false
	n.inspect(func(n *node) bool {
		switch {
		case n.kind == read && n.v.rolled:
			rolled = n.v
		case n.kind == invoke || n.kind == replay || n.kind == pool || n.kind == pick || n.is(random) || n.is(repeating):
			fresh = true
		}
		return !fresh && !n.is(statistic)
	})
	if fresh {
		return nil
	}
	return rolled
}
