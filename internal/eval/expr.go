package eval

import (
	"errors"
	"slices"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

// eval returns n in the world that f holds.
func (m *machine) eval(n *ir.Expr, f *frame) slot {
	switch {
	case n.Kind == ir.Const:
		return slot{v: n.Value}
	case n.Kind == ir.Read:
		return f.get(n.Var)
	case n.Invariant && m.kept[n.ID].result != nil:
		return *m.kept[n.ID].result
	}
	cutCalls := m.cutCalls
	var s slot
	if f.unrolled(n.Binds) != ir.None {
		var out mixture
		m.collect(n, f, dist.Certain(), &out, nil)
		s = m.finish(n, &out, false)
	} else {
		s = m.compute(n, f)
	}
	if n.Invariant && m.cutCalls == cutCalls && m.guesses == 0 {
		m.kept[n.ID].result = new(s)
		ir.Check(n.Span, m.keptHeld.Resize(m.keptSize.Add(s.v, s.d)))
	}
	return s
}

// unrolled returns the first of some slots that holds a distribution, or none.
func (f *frame) unrolled(list []int) int {
	for _, i := range list {
		if f.slots[i].d != nil {
			return i
		}
	}
	return ir.None
}

// compute is eval for a node whose bound slots have single values.
func (m *machine) compute(n *ir.Expr, f *frame) slot {
	if n.Simple {
		switch x, kind := f.small(n); kind {
		case smallNumber:
			return slot{v: num.Whole(x)}
		case smallTruth:
			return slot{v: num.Bool(x == 1)}
		}
	}
	switch n.Kind {
	case ir.Replay:
		return m.replay(f.get(n.Var).r)
	case ir.Call:
		return m.invoke(n, f)
	case ir.Unary:
		if n.Ops[0] == num.Not {
			return m.apply(n, num.Not, m.truth(n.Args[0], f), slot{})
		}
		return m.apply(n, n.Ops[0], m.eval(n.Args[0], f), slot{})
	case ir.Fold:
		return m.fold(n, f)
	case ir.Compare:
		if len(n.Args) > 2 {
			return m.chained(n, f)
		}
		return m.apply(n, n.Ops[0], m.eval(n.Args[0], f), m.eval(n.Args[1], f))
	case ir.And, ir.Or:
		return m.logic(n, f)
	case ir.Cases:
		return m.cases(n, f)
	case ir.Pick:
		var out mixture
		m.pick(n, f, dist.Certain(), &out, nil)
		return m.finish(n, &out, false)
	case ir.Dice:
		return m.pool(n, f)
	case ir.Lookup:
		return m.lookUp(n, f)
	case ir.Known:
		return rolled(n.Dist)
	}
	if n.Builtin.OfLists() {
		return m.listed(n, f)
	}
	return m.builtin(n, f)
}

// truth is eval for a condition.
func (m *machine) truth(n *ir.Expr, f *frame) slot {
	s := m.eval(n, f)
	switch {
	case s.d == nil && s.v.Kind() == num.Truth, s.d != nil && s.d.Kind() == num.Truth:
	case s.d == nil && s.v.Cut():
		return slot{v: num.Maybe(true)}
	default:
		n.NotTruth()
	}
	return s
}

// apply returns a op b.
func (m *machine) apply(n *ir.Expr, op num.Op, a, b slot) slot {
	if a.d == nil && b.d == nil {
		v, err := op.Apply(a.v, b.v)
		if err != nil {
			m.failed(n, err, op, b)
		}
		if work := v.MakingWork(); work > 0 {
			m.spend(n.Span, work)
		}
		return slot{v: v}
	}
	work := func() slot {
		var right *dist.Dist
		if op < num.Neg {
			right = b.whole()
		}
		m.spend(n.Span, 400)
		d, err := m.calc.Apply(op, a.whole(), right)
		if err != nil {
			m.failed(n, err, op, b)
		}
		return rolled(d)
	}
	if !n.Open || a.len()*b.len() < 64 || op <= num.Mul && (a.d == nil || b.d == nil) {
		return work()
	}
	return m.remembered(memoKey{n: n}, []slot{{v: num.Whole(int64(op))}, a, b}, work)
}

func (m *machine) failed(n *ir.Expr, err error, op num.Op, divisor slot) {
	if errors.Is(err, num.ErrDivision) {
		m.divideByZero(n, op, divisor)
	}
	ir.Check(n.Span, err)
}

func (m *machine) fold(n *ir.Expr, f *frame) slot {
	result := m.eval(n.Args[0], f)
	if len(n.Ops) > 1 && n.Additive() {
		return m.total(n, f, result)
	}
	for i, op := range n.Ops {
		result = m.apply(n, op, result, m.eval(n.Args[i+1], f))
	}
	return result
}

// total is fold for + and -. It adds the rolls apart from the plain numbers, so
// that worlds that differ only in those share the work.
func (m *machine) total(n *ir.Expr, f *frame, first slot) slot {
	var numbers, rolls slot
	for i := range n.Args {
		op, term := num.Add, first
		if i > 0 {
			op, term = n.Ops[i-1], m.eval(n.Args[i], f)
		}
		switch {
		case term.d == nil:
			numbers = m.apply(n, op, numbers, term)
		case rolls.d == nil && op == num.Add:
			rolls = term
		default:
			rolls = m.apply(n, op, rolls, term)
		}
	}
	return m.apply(n, num.Add, rolls, numbers)
}

// logic evaluates and or or, going no further than is needed.
func (m *machine) logic(n *ir.Expr, f *frame) slot {
	op, settled := num.Min, num.Bool(false)
	if n.Kind == ir.Or {
		op, settled = num.Max, num.Bool(true)
	}
	result := m.truth(n.Args[0], f)
	for _, arg := range n.Args[1:] {
		switch {
		case result.d == nil && result.v.Equal(settled):
			return result
		case result.d == nil && result.v.Cut():
			result = m.apply(n, op, result, slot{v: m.guess(arg, true, func() num.Value { return m.truth(arg, f).hull() })})
			if result.v.Kind() != num.Truth {
				result.v = num.Maybe(true)
			}
		default:
			result = m.apply(n, op, result, m.sometimes(func() slot { return m.truth(arg, f) }, result.d != nil))
		}
	}
	return result
}

// chained evaluates a run of comparisons from the right: rest holds, for each
// value of one operand, whether all the comparisons after it are true.
func (m *machine) chained(n *ir.Expr, f *frame) slot {
	operands := make([]slot, len(n.Args))
	for i, arg := range n.Args {
		operands[i] = m.eval(arg, f)
	}
	if !slices.ContainsFunc(operands, func(s slot) bool { return s.d != nil }) {
		result := slot{v: num.Bool(true)}
		for i, op := range n.Ops {
			result = m.apply(n, num.Min, result, m.apply(n, op, operands[i], operands[i+1]))
		}
		return result
	}
	last := len(operands) - 1
	var rest []slot
	from := func(left slot, i int) slot {
		if i == last {
			return m.apply(n, n.Ops[i-1], left, operands[i])
		}
		var out mixture
		k := 0
		for v, w := range operands[i].cells {
			m.spend(n.Span, 150)
			m.add(n, &out, m.apply(n, num.Min, m.apply(n, n.Ops[i-1], left, slot{v: v}), rest[k]).part(w))
			k++
		}
		return m.finish(n, &out, false)
	}
	for i := last - 1; i > 0; i-- {
		next := make([]slot, 0, operands[i].len())
		for v := range operands[i].cells {
			next = append(next, from(slot{v: v}, i+1))
		}
		rest = next
	}
	return from(operands[0], 1)
}
