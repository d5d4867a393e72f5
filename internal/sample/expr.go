package sample

import (
	"slices"

	"github.com/luck/luck/internal/eval"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

// An operand is a compiled expression, with what lets its user do without calling it.
type operand struct {
	run      value
	fixed    bool // it is always constant, and draws nothing
	constant num.Value
	local    bool // it reads slot, of the frame at hand
	slot     int
}

func constant(v num.Value) operand {
	return operand{run: func(*eval.Frame) num.Value { return v }, fixed: true, constant: v}
}

// whole returns the machine integer that x always is, if there is one.
func (x operand) whole() (int64, bool) {
	n, ok := x.constant.Int64()
	return n, ok && x.fixed && x.constant.Kind() == num.Number
}

func (c compiler) value(n *ir.Expr) value { return c.operand(n).run }

func (c compiler) values(nodes []*ir.Expr) []value {
	all := make([]value, len(nodes))
	for i, n := range nodes {
		all[i] = c.value(n)
	}
	return all
}

// evaluate appends the values of some expressions to list.
func evaluate(list []num.Value, all []value, f *eval.Frame) []num.Value {
	for _, run := range all {
		list = append(list, run(f))
	}
	return list
}

func (c compiler) operand(n *ir.Expr) operand {
	switch {
	case n.Kind == ir.Const:
		return constant(n.Value)
	case n.Kind == ir.Read:
		return c.read(n.Var)
	case n.Kind == ir.Call:
		return c.call(n)
	case n.Kind == ir.Fold:
		return c.fold(n)
	case n.Kind == ir.Unary && !n.Negates():
		return c.binary(n, n.Ops[0], c.operand(n.Args[0]), constant(num.Value{}))
	case n.Kind == ir.Cases:
		return c.cases(n)
	}
	return operand{run: c.varying(n)}
}

func (c compiler) varying(n *ir.Expr) value {
	switch {
	case n.Kind == ir.Replay:
		return c.replay(n.Var)
	case n.Kind == ir.Compare:
		return c.chain(n)
	case n.Kind == ir.Pick:
		return c.pick(n)
	case n.Kind == ir.Lookup:
		return c.lookUp(n)
	case n.Kind == ir.Dice:
		return c.pool(n)
	case n.Kind == ir.Apply && n.Builtin.OfLists():
		return c.onLists(n)
	case n.Is(ir.Statistic):
		return c.statistic(n)
	case n.Is(ir.Repeating):
		return c.repeating(n)
	case n.Kind != ir.Apply || n.Builtin == ir.FnChance:
		holds := c.condition(n)
		return func(f *eval.Frame) num.Value { return num.Bool(holds(f)) }
	case n.Builtin == ir.FnRange:
		return c.between(n)
	}
	count := c.value(n.Args[0])
	return func(f *eval.Frame) num.Value { return num.Whole(int64(n.Whole(count(f), "the number of rounds", 0))) }
}

func (c compiler) read(v *ir.Var) operand {
	slot, owner := v.Slot, v.Func
	if owner == c.fn {
		return operand{run: func(f *eval.Frame) num.Value { return f.Values[slot] }, local: true, slot: slot}
	}
	return operand{run: func(f *eval.Frame) num.Value { return f.Of(owner).Values[slot] }}
}

func (c compiler) cases(n *ir.Expr) operand {
	var tests []condition
	var results []value
	for i := 0; i+1 < len(n.Args); i += 2 {
		tests, results = append(tests, c.condition(n.Args[i])), append(results, c.value(n.Args[i+1]))
	}
	otherwise := c.value(n.Args[len(n.Args)-1])
	return operand{run: func(f *eval.Frame) num.Value {
		for i, holds := range tests {
			if holds(f) {
				return results[i](f)
			}
		}
		return otherwise(f)
	}}
}

func (c compiler) conditions(nodes []*ir.Expr) []condition {
	all := make([]condition, len(nodes))
	for i, n := range nodes {
		all[i] = c.condition(n)
	}
	return all
}

func (c compiler) condition(n *ir.Expr) condition {
	switch {
	case n.Negates():
		holds := c.condition(n.Args[0])
		return func(f *eval.Frame) bool { return !holds(f) }
	case n.Kind == ir.And || n.Kind == ir.Or:
		all, settles := c.conditions(n.Args), n.Kind == ir.Or
		return func(f *eval.Frame) bool {
			return slices.ContainsFunc(all, func(holds condition) bool { return holds(f) == settles }) == settles
		}
	case n.Kind == ir.Compare && len(n.Args) == 2:
		return c.comparison(n)
	case n.Kind == ir.Apply && n.Builtin == ir.FnChance:
		return c.chance(n)
	}
	run := c.value(n)
	return func(f *eval.Frame) bool { return truth(n, run(f)) }
}

// truth returns v, the value of a condition.
func truth(test *ir.Expr, v num.Value) bool {
	if v.Kind() != num.Truth {
		test.NotTruth()
	}
	if !v.Exact() {
		ir.Check(test.Span, num.ErrUnbounded)
	}
	return v.True()
}
