package ir

import (
	"slices"

	"github.com/luck/luck/internal/num"
)

// The forms of an expression that proofs about loops go by.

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

// A Relation says that Left Op Right holds, where Op is num.Less, num.AtMost or num.Differs.
type Relation struct {
	Left, Right *Expr
	Op          num.Op
}

// Relations returns those that follow from n.
func (n *Expr) Relations() (list []Relation) {
	for _, c := range n.Conjuncts(true) {
		if c.Test.Kind != Compare || !c.Holds && len(c.Test.Ops) > 1 {
			continue
		}
		for i, op := range c.Test.Ops {
			r := Relation{c.Test.Args[i], c.Test.Args[i+1], num.Less}
			below, at, above := op.Holds(-1) == c.Holds, op.Holds(0) == c.Holds, op.Holds(1) == c.Holds
			switch {
			case at:
				r.Op = num.AtMost
			case below && above:
				r.Op = num.Differs
			}
			if below || !above {
				list = append(list, r)
			}
			if above || !below {
				list = append(list, Relation{r.Right, r.Left, r.Op})
			}
		}
	}
	return list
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

// Increment returns an expression for n - v, in which v cancels wherever it can.
func (n *Expr) Increment(v *Var) *Expr {
	own := *n
	own.Args = slices.Clone(n.Args)
	through := n.Options() // the arguments that each lose v
	for i, arg := range n.Args {
		if n.Only(num.Min, num.Max) {
			through = append(through, i)
		} else if n.Additive() && through == nil && (i == 0 || n.Ops[i-1] == num.Add) && slices.Contains(arg.Reads, v.Slot) {
			through = []int{i}
		}
	}
	switch {
	case n.Kind == Read && n.Var == v:
		return &Expr{Kind: Const, Span: n.Span, Simple: true}
	case through == nil:
		return Folded(n.Span, num.Sub, n, &Expr{Kind: Read, Span: n.Span, Var: v})
	}
	for _, i := range through {
		own.Args[i] = n.Args[i].Increment(v)
	}
	own.Open, own.Invariant = true, false
	return &own
}
