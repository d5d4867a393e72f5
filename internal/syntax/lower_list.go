package syntax

import (
	"slices"

	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

// apply makes n a call of a built-in.
func (r *resolver) apply(n *ir.Expr, id ir.Builtin, args ...*ir.Expr) *ir.Expr {
	n.Kind, n.Builtin, n.Args = ir.Apply, id, args
	r.out.Lists = r.out.Lists || id.GivesList()
	return n
}

// part returns an expression that has no text of its own, and stands for e in messages.
func part(e Expr) *ir.Expr { return &ir.Expr{Span: e.Pos(), Source: e} }

func (r *resolver) membership(n *ir.Expr, e *In) {
	if ends, ok := e.List.(*Numbers); ok {
		r.apply(n, ir.FnWithin, r.expr(e.X), r.expr(ends.Lo), r.expr(ends.Hi))
		return
	}
	r.apply(n, ir.FnIn, r.expr(e.X), r.expr(e.List))
}

// passes makes n the list that a comprehension gives, from one of its passes inward.
func (r *resolver) passes(n *ir.Expr, e *Each, passes []Pass) *ir.Expr {
	if len(passes) == 0 {
		return r.apply(n, ir.FnList, r.expr(e.Item))
	}
	pass := passes[0]
	list, fn := r.expr(pass.In), r.newFunction("for "+pass.Name.Name)
	within, declared := r.fn, len(r.scope.hidden)
	r.fn, fn.Args = fn, 1
	r.declare(pass.Name.Name)
	if pass.If == nil {
		fn.Value = r.passes(part(e), e, passes[1:])
	} else {
		fn.Value = part(e)
		fn.Value.Kind, fn.Value.Args = ir.Cases, []*ir.Expr{r.expr(pass.If), r.passes(part(e), e, passes[1:]), r.apply(part(e), ir.FnList)}
	}
	r.scope.leave(declared)
	r.fn = within
	if choice := decisionIn(fn.Value); choice != nil && !r.lenient {
		ir.Fail(choice.Span, "choose cannot stand inside [… for …]; decide in a loop, as in for x in xs { ys = join(ys, [choose(1, 2)]) }")
	}
	call := part(e)
	call.Kind, call.Func, call.Args = ir.Call, fn, []*ir.Expr{r.apply(part(&pass.Name), ir.FnItem)}
	return r.apply(n, ir.FnEach, list, call)
}

// decisionIn returns the first choose in n, or nil.
func decisionIn(n *ir.Expr) (found *ir.Expr) {
	n.Inspect(func(n *ir.Expr) bool {
		if found == nil && n.Kind == ir.Choose {
			found = n
		}
		return found == nil
	})
	return found
}

// deck makes n, whose Args are the items of e, a deck.
func (r *resolver) deck(n *ir.Expr, e *Call) {
	args := make([]*ir.Expr, 0, 2*len(n.Args))
	for i, item := range n.Args {
		count := wholeNumber(item.Span, 1)
		if e.Weights != nil {
			count = e.Weights[i]
		}
		args = append(args, r.expr(count), item)
	}
	r.apply(n, ir.FnDeck, args...)
}

// listDice makes n, whose one argument is roll, the list of that roll's dice.
func (r *resolver) listDice(n *ir.Expr, roll Expr) {
	const several = "pool takes one dice word, or a count and a roll; for dice of several kinds, write join(pool(2d6), pool(d8))"
	var mods []Mod
	switch roll := roll.(type) {
	case *Dice:
		mods = roll.Mods
	case *Group:
		if mods = roll.Mods; !roll.Pooled && len(roll.Members) == 1 && Rolls(roll.Members[0]) {
			ir.Fail(roll.Span, "this group is one total; %s", several)
		}
	case *Binary:
		ir.Fail(roll.Span, several)
	default:
		ir.Fail(roll.Pos(), "pool takes a dice word as it is written, as in pool(4d6), or a count and a roll, as in pool(4, %s)", ir.Brief(Format(roll)))
	}
	if i := slices.IndexFunc(mods, func(m Mod) bool { return totals([]Mod{m}) }); i >= 0 {
		ir.Fail(mods[i].Span, "this scores the dice, and a pool holds their faces; leave it out, and ask the list, as in len([x for x in pool(5d10) if x >= 7]) or sets(pool(5d10))")
	}
	dice := n.Args[0]
	n.Kind, n.Pool, n.Args = ir.Dice, dice.Pool, dice.Args
	n.Pool.Listed, r.out.Lists = true, true
}

// assignItem appends what xs[i] = e becomes, where v is xs.
func (r *resolver) assignItem(out []*ir.Stmt, s *Assign, v *ir.Var) []*ir.Stmt {
	places, value := r.exprs(s.Places), r.expr(s.Value)
	for i, at := range places {
		if usedOnce := s.Op == Set && i == len(places)-1; !usedOnce && at.Kind != ir.Const && at.Kind != ir.Read {
			r.checkUnseen(at, append(slices.Clip(places[i+1:]), value)...)
			out, places[i] = r.hold(out, "place in "+v.Name, at)
		}
	}
	// A list within a list is read again to be changed. A deeper one gets a let, so that each place costs the same.
	lists := []*ir.Expr{reading(v, &s.Name)}
	item := func(i int) *ir.Expr {
		span := Span{Src: s.Src, Start: s.Start, End: s.Places[i].Pos().End}
		source := &Index{Span: span, X: lists[i].Source.(Expr), At: s.Places[i]}
		return r.apply(part(source), ir.FnIndex, copied(lists[i]), copied(places[i]))
	}
	for i := range len(places) - 1 {
		inner := item(i)
		if i > 0 {
			out, inner = r.hold(out, "list in "+v.Name, inner)
		}
		lists = append(lists, inner)
	}
	if s.Op != Set {
		value = ir.Folded(s.Span, s.Op.operation(), item(len(places)-1), value)
	}
	for i, at := range slices.Backward(places) {
		value = r.apply(&ir.Expr{Span: s.Span}, ir.FnWith, lists[i], at, value)
	}
	return append(out, &ir.Stmt{Kind: ir.Assign, Span: s.Span, Var: v, Value: value})
}

// copied returns n for another place in the program, where no expression stands twice.
func copied(n *ir.Expr) *ir.Expr {
	own := *n
	own.Args = mapped(n.Args, copied)
	return &own
}

func (op AssignOp) operation() num.Op {
	if op == SubAssign {
		return num.Sub
	}
	return num.Add
}

// hold appends a let of value under a name that no program can write, and returns a read of that.
func (r *resolver) hold(out []*ir.Stmt, text string, value *ir.Expr) ([]*ir.Stmt, *ir.Expr) {
	v := r.fn.Declare(text)
	return append(out, letting(v, value)), &ir.Expr{Kind: ir.Read, Span: value.Span, Source: value.Source, Var: v}
}

func letting(v *ir.Var, value *ir.Expr) *ir.Stmt {
	return &ir.Stmt{Kind: ir.Assign, Span: value.Span, Var: v, Value: value, Declares: true}
}

func reading(v *ir.Var, name *Name) *ir.Expr {
	return &ir.Expr{Kind: ir.Read, Span: name.Span, Source: name, Var: v}
}

// checkUnseen refuses a decision in the later parts of a statement, if a part that gets a let of its
// own may roll. A player does not see the rolls of the statement, and would see that one.
func (r *resolver) checkUnseen(held *ir.Expr, later ...*ir.Expr) {
	rolls := false
	held.Inspect(func(n *ir.Expr) bool {
		rolls = rolls || n.IsRoll() || n.Kind == ir.Call || n.Kind == ir.Replay
		return !rolls
	})
	for i := 0; rolls && !r.lenient && i < len(later); i++ {
		if choice := decisionIn(later[i]); choice != nil {
			ir.Fail(choice.Span, "it is not clear whether this choice sees %s; put whichever comes first in a let before this statement", ir.Brief(held.Text()))
		}
	}
}
