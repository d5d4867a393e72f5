package ir

import (
	"slices"

	"github.com/luck/luck/internal/num"
)

// An accumulator is a name that is only ever added to. What it holds bears on
// nothing else, so it need not be part of a state.

// Adds reports whether s only adds something to the name that it assigns.
func (s *Stmt) Adds() bool {
	if s.Kind != Assign || s.Declares || !s.Value.Additive() || slices.Contains(s.Value.Binds, s.Var.Slot) {
		return false
	}
	for i, arg := range s.Value.Args {
		if arg.Kind == Read && arg.Var == s.Var {
			return i == 0 || s.Value.Ops[i-1] == num.Add
		}
	}
	return false
}

// Uses reports whether s itself, apart from its blocks, does anything with a slot
// but add to it: whether it reads it, or sets it.
func (s *Stmt) Uses(slot int) (used bool) {
	if s.Kind == Assign && s.Var.Slot == slot {
		return !s.Adds()
	}
	s.Roots(func(n *Expr) { used = used || slices.Contains(n.Reads, slot) })
	return used
}

// Additive reports whether n is a run of + and -.
func (n *Expr) Additive() bool {
	return n.Kind == Fold && len(n.Ops) > 0 && (n.Ops[0] == num.Add || n.Ops[0] == num.Sub) &&
		!slices.ContainsFunc(n.Ops, func(op num.Op) bool { return op != num.Add && op != num.Sub })
}

// classify sorts the names that a loop touches. One that it only adds to can be
// carried as a distribution instead of multiplying the loop's states.
func (s *Stmt) classify() {
	used, changed := make(slotSet, len(s.live)), make(slotSet, len(s.live))
	var sums []*Stmt
	if s.Kind == While {
		used.add(s.Value.Reads...)
	}
	Walk(s.Blocks[0], func(inner *Stmt) {
		switch {
		case inner.Skip:
		case inner.Adds():
			sums = append(sums, inner)
			changed.add(inner.Var.Slot)
			for _, i := range inner.Value.Reads {
				if i != inner.Var.Slot {
					used.add(i)
				}
			}
		default:
			inner.Roots(func(n *Expr) { used.add(n.Reads...) })
			if inner.Kind == Assign {
				used.add(inner.Var.Slot)
				changed.add(inner.Var.Slot)
				used.add(inner.Known...)
			}
		}
	})
	s.Accumulator = None
	widest := 0
	for _, sum := range sums {
		// Of several, a count is the likeliest to stay narrow as a state.
		width := 1
		if slices.ContainsFunc(sum.Value.Args, func(arg *Expr) bool { return arg.Kind != Const && arg.Var != sum.Var }) {
			width = 2
		}
		if slot := sum.Var.Slot; !used.has(slot) && s.live.has(slot) && width > widest {
			s.Accumulator, widest = slot, width
		}
	}
	s.Changes, _ = s.live.split(changed.without(nil))
	used.join(changed)
	if s.Accumulator != None {
		used.remove(s.Accumulator)
	}
	s.State, s.Stale = s.live.split(used.without(nil))
}

// A Term is a part of the objective that is a multiple of an accumulator. Best
// play counts it as a reward along the way.
type Term struct {
	Expr     *Expr
	Slot     int
	Negative bool
}

// findTerms returns the terms of the objective with which body ends.
func findTerms(body []*Stmt) (terms []Term) {
	value := body[len(body)-1].Value
	parts := []*Expr{value}
	if value.Additive() {
		parts = value.Args
	}
	for i, n := range parts {
		v := n.multipleOf()
		if v == nil || v.level > 0 || slices.Contains(value.Binds, v.Slot) {
			continue
		}
		onlyAdded := true
		Walk(body[:len(body)-1], func(s *Stmt) {
			if s.Skip || s.Var == v && (s.Adds() || s.Declares && s.Value.Kind != Choose) {
				return
			}
			onlyAdded = onlyAdded && s.Var != v
			s.Roots(func(n *Expr) { onlyAdded = onlyAdded && !slices.Contains(n.Reads, v.Slot) })
		})
		if onlyAdded {
			terms = append(terms, Term{n, v.Slot, i > 0 && value.Ops[i-1] == num.Sub})
		}
	}
	return terms
}

// multipleOf returns the name of which n is a fixed multiple, if there is one.
func (n *Expr) multipleOf() (v *Var) {
	switch n.Kind {
	case Read:
		return n.Var
	case Unary:
		if n.Ops[0] == num.Neg {
			return n.Args[0].multipleOf()
		}
	case Fold:
		for i, arg := range n.Args {
			switch {
			case i > 0 && n.Ops[i-1] != num.Mul && (n.Ops[i-1] != num.Div || arg.Open):
				return nil
			case arg.Open && v == nil:
				v = arg.multipleOf()
				if v == nil {
					return nil
				}
			case arg.Open:
				return nil
			}
		}
	}
	return v
}
