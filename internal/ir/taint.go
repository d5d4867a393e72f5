package ir

import "github.com/luck/luck/internal/fault"

// A tainter finds the names that hold a roll. It goes over the program until it
// finds no more.
type tainter struct{ changed bool }

// luck is what an expression's value can depend on.
type luck struct {
	fresh  bool // a roll of its own
	rolled *Var // a name that holds a roll
}

func (l luck) any() bool { return l.fresh || l.rolled != nil }

func (l *luck) add(other luck) {
	l.fresh = l.fresh || other.fresh
	if l.rolled == nil {
		l.rolled = other.rolled
	}
}

// taint marks the names that hold a roll.
func taint(functions []*Func) {
	for t := (tainter{changed: true}); t.changed; {
		t.changed = false
		for _, fn := range functions {
			t.block(fn, fn.Body, 0, 0)
			if fn.Value != nil {
				t.mark(&fn.rolls, t.expr(fn.Value).fresh)
			}
		}
	}
}

// traps refuses the uses of rolled names that would silently mean something else.
func (p *Program) traps(functions []*Func) (notes []fault.Note) {
	for _, fn := range functions {
		Walk(fn.Body, func(s *Stmt) {
			s.Roots(func(n *Expr) { notes = n.traps(notes, s.Kind == Show && (s.Goal == 0 || !p.Decides)) })
		})
		if fn.Value != nil {
			notes = fn.Value.traps(notes, false)
		}
	}
	return notes
}

func (t *tainter) mark(flag *bool, value bool) {
	if value && !*flag {
		*flag, t.changed = true, true
	}
}

// block goes over statements within so many ifs and loops. Names declared at a level
// below guard are changed here only by chance.
func (t *tainter) block(fn *Func, stmts []*Stmt, level, guard int) {
	for _, s := range stmts {
		var l luck
		s.Roots(func(n *Expr) { l.add(t.expr(n)) })
		t.mark(&fn.rolls, l.fresh)
		if s.Declares {
			s.Var.level = level
		}
		if s.Kind == Assign {
			t.mark(&s.Var.Rolled, l.any() || s.Var.level < guard)
		}
		inner := guard
		if l.any() {
			inner = level + 1
		}
		for _, block := range s.Blocks {
			t.block(fn, block, level+1, inner)
		}
	}
}

func (t *tainter) expr(n *Expr) (l luck) {
	for i, arg := range n.Args {
		own := t.expr(arg)
		if n.Kind == Call {
			v := n.Func.Vars[i]
			t.mark(&v.Rolled, own.rolled != nil || own.fresh && !v.Recipe)
			t.mark(&v.varies, own.fresh && v.Recipe)
		}
		if !n.Is(Statistic) || arg != n.Subject() {
			l.add(own)
		}
	}
	switch n.Kind {
	case Read, Replay:
		l.fresh = n.Var.varies
		if n.Var.Rolled {
			l.rolled = n.Var
		}
	case Call:
		l.fresh = l.fresh || n.Func.rolls
		for _, v := range n.Func.Outer {
			l.add(t.expr(&Expr{Kind: Read, Var: v}))
		}
	default:
		l.fresh = l.fresh || n.Kind == Choose || n.IsRoll()
	}
	return l
}

// traps refuses repeating a name that is already rolled, and statistics that
// would differ from world to world.
func (n *Expr) traps(notes []fault.Note, answer bool) []fault.Note {
	n.Inspect(func(n *Expr) bool {
		switch x := n.Subject(); {
		case n.Is(Repeating):
			if v := x.spent(); v != nil {
				Fail(x.Span, "%s is already rolled, so %s would see the same value each time; write def %s to roll it afresh",
					v.Name, n.Builtin, v.Name)
			}
		case n.IsRate():
			n.Global = true
		case n.Is(Statistic):
			v := new(tainter).expr(x).rolled
			n.Global = v != nil
			if n.Global && !answer {
				Fail(x.Span, "%s holds a roll, so its %s can only be taken in an answer, outside any def or decision; write def %s for a recipe",
					v.Name, n.Builtin, v.Name)
			}
		case n.Kind == Call:
			for i, arg := range n.Args {
				if v := arg.spent(); n.Func.Vars[i].Recipe && v != nil && len(notes) < 10 {
					notes = append(notes, fault.Notef("%s is already rolled, so %s sees the same value each time; write def %s to roll it afresh.", v.Name, n.Func.Name, v.Name))
				}
			}
		}
		return true
	})
	return notes
}

// spent returns a rolled name that n mentions, if nothing in n looks like a roll.
func (n *Expr) spent() (rolled *Var) {
	fresh := false
	n.Inspect(func(n *Expr) bool {
		switch {
		case n.Kind == Read && n.Var.Rolled:
			rolled = n.Var
		case n.Kind == Call || n.Kind == Replay || n.IsRoll() || n.Is(Repeating):
			fresh = true
		}
		return !fresh && !n.Is(Statistic)
	})
	if fresh {
		return nil
	}
	return rolled
}

// Rolls reports whether n holds a roll of its own, or calls a function that may.
func (n *Expr) Rolls() bool { return new(tainter).expr(n).fresh }
