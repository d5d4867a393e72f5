package ir

import (
	"slices"

	"github.com/luck/luck/internal/num"
)

// Steering returns the program slice of a while loop for its own condition: a copy that
// skips all that has no bearing on the number of its passes. It skips each given too,
// which can only end a run sooner.
func (s *Stmt) Steering() *Stmt {
	needed := make(slotSet, len(s.live))
	needed.add(s.Value.Reads...)
	bears := func(s *Stmt) (found bool) {
		Walk([]*Stmt{s}, func(s *Stmt) { found = found || s.Kind == Assign && !s.Skip && needed.has(s.Var.Slot) })
		return found
	}
	for before := slotSet(nil); !slices.Equal(before, needed); {
		before = slices.Clone(needed)
		Walk(s.Blocks[0], func(s *Stmt) {
			if bears(s) {
				s.Roots(func(n *Expr) { needed.add(n.Reads...) })
			}
		})
	}
	own := copyBlock([]*Stmt{s})
	Walk(own[0].Blocks[0], func(s *Stmt) { s.Skip = !bears(s) })
	Walk(own, func(s *Stmt) {
		if s.Kind == While || s.Kind == Repeat {
			s.classify()
		}
	})
	return own[0]
}

// Endless reports whether a while loop plainly has no last state: neither its condition nor
// what it adds to some name in its state depends on anything that it changes.
func (s *Stmt) Endless() bool {
	steady := func(n *Expr) bool {
		return !slices.ContainsFunc(n.Reads, func(i int) bool { return slices.Contains(s.Changes, i) || slices.Contains(s.Stale, i) })
	}
	var counts func(block []*Stmt, slot int) bool
	counts = func(block []*Stmt, slot int) bool {
		return slices.ContainsFunc(block, func(inner *Stmt) bool {
			if inner.Kind == If && steady(inner.Tests[0]) {
				return counts(inner.Blocks[0], slot) || len(inner.Tests) == 1 && counts(inner.Blocks[1], slot)
			}
			return inner.Adds() && inner.Var.Slot == slot && len(inner.Value.Reads) == 1
		})
	}
	return steady(s.Value) && slices.ContainsFunc(s.State, func(slot int) bool {
		set := false
		Walk(s.Blocks[0], func(inner *Stmt) { set = set || inner.Kind == Assign && inner.Var.Slot == slot && !inner.Adds() })
		return !set && counts(s.Blocks[0], slot)
	})
}

// A Conjunct is a condition, with the verdict that it must have for a larger one to hold.
type Conjunct struct {
	Test  *Expr
	Holds bool
}

// Conjuncts returns all that has to be so, in order, for n to have some verdict.
func (n *Expr) Conjuncts(holds bool) (list []Conjunct) {
	switch {
	case n.Negates():
		return n.Args[0].Conjuncts(!holds)
	case n.Kind == And && holds, n.Kind == Or && !holds:
		for _, arg := range n.Args {
			list = append(list, arg.Conjuncts(holds)...)
		}
		return list
	}
	return []Conjunct{{n, holds}}
}

// Orders yields pairs of expressions of which the first is at most the second
// whenever n holds.
func (n *Expr) Orders(yield func(low, high *Expr) bool) {
	for _, c := range n.Conjuncts(true) {
		if c.Test.Kind != Compare || !c.Holds && len(c.Test.Ops) > 1 {
			continue
		}
		for i, op := range c.Test.Ops {
			low, high := c.Test.Args[i], c.Test.Args[i+1]
			if op.Holds(1) == c.Holds {
				low, high = high, low
			}
			if op.Holds(1) != op.Holds(-1) && !yield(low, high) {
				return
			}
		}
	}
}

// Options returns the arguments of cases or of a pick that can be its value.
func (n *Expr) Options() (places []int) {
	for i := range n.Args {
		if (n.Kind == Cases || n.Kind == Pick) && (i%2 == 1 || i == len(n.Args)-1) {
			places = append(places, i)
		}
	}
	return places
}

// Only reports whether n is a run of no other operations than these.
func (n *Expr) Only(ops ...num.Op) bool {
	return len(n.Ops) > 0 && !slices.ContainsFunc(n.Ops, func(op num.Op) bool { return !slices.Contains(ops, op) })
}

// Increment returns an expression for what n adds to v, or nil if it has no such form.
// It leaves out a limit by num.Min or by num.Max, whichever is named, and so is only a bound.
func (n *Expr) Increment(v *Var, limit num.Op) *Expr {
	if n.Kind == Read && n.Var == v {
		return &Expr{Kind: Const, Span: n.Span, Simple: true}
	}
	own := *n
	own.Args = slices.Clone(n.Args)
	for _, i := range n.Options() {
		own.Args[i] = n.Args[i].Increment(v, limit)
	}
	if len(n.Options()) > 0 && !slices.Contains(own.Args, nil) {
		return &own
	}
	for i, arg := range n.Args {
		if !n.Only(limit) && (!n.Additive() || i > 0 && n.Ops[i-1] == num.Sub) {
			continue
		}
		switch increment := arg.Increment(v, limit); {
		case increment == nil:
		case n.Additive():
			own.Args[i] = increment
			return &own
		default:
			return increment
		}
	}
	return nil
}
