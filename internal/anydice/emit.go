package anydice

import (
	"slices"

	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

// An emitter writes terms out as one compiled program. What is used twice becomes a def if it rolls, and otherwise a let.
type emitter struct {
	*ir.Program
	whole bool // it leaves out nothing that a stage has worked out
	uses  map[*term]int
	homes map[*scope]*home // with nil for what is closed
}

// A home is a scope as a function, with the expressions that stand for what it has named.
type home struct {
	fn    *ir.Func
	named map[*term]ir.Expr
	lets  bool // it may have statements
}

type text string

func (t text) String() string { return string(t) }

// compile returns a program that shows some outputs.
func compile(span ir.Span, outputs []Output, whole bool) (*ir.Program, error) {
	e := &emitter{
		Program: &ir.Program{Span: span, Main: &ir.Func{}}, whole: whole,
		uses: map[*term]int{}, homes: map[*scope]*home{nil: {named: map[*term]ir.Expr{}}},
	}
	for _, a := range outputs {
		e.count(a.term)
	}
	for _, a := range outputs {
		value := e.expr(a.term)
		value.Source = text(a.Reading)
		e.Main.Body = append(e.Main.Body, &ir.Stmt{Kind: ir.Show, Span: a.term.span, Value: value, Label: a.Label})
	}
	return e.Program, ir.Link(e.Program)
}

func (e *emitter) isLeaf(t *term) bool { return t.known != nil && !e.whole }

func (e *emitter) count(t *term) {
	e.uses[t]++
	if (e.uses[t] == 1 || t.isList()) && !e.isLeaf(t) { // a list is written out at each use
		for _, arg := range t.args {
			e.count(arg)
		}
	}
}

// isQuestion reports whether t is a number that is read from a pool.
func (t *term) isQuestion() bool {
	return t.applies(ir.FnTotal, ir.FnCount, ir.FnIndex, ir.FnLeast, ir.FnGreatest)
}

func (e *emitter) expr(t *term) *ir.Expr {
	if e.isLeaf(t) {
		return &ir.Expr{Kind: ir.Known, Span: t.span, Dist: t.known}
	}
	h := e.homes[t.home()]
	if n, ok := h.named[t]; ok {
		return &n
	}
	n := e.written(t)
	slight := t.size <= 3 && (!t.rolls || t.applies(ir.FnRange))
	switch {
	case t.isQuestion() && h.lets:
		h.let(t, n)
	case e.uses[t] == 1 || slight || t.isList():
		return n
	case h.lets && !t.rolls && !t.voids:
		h.let(t, n)
	default:
		fn := e.function(h)
		fn.Value, h.named[t] = n, ir.Expr{Kind: ir.Call, Span: t.span, Source: n.Source, Func: fn}
		e.Funcs = append(e.Funcs, fn)
	}
	return new(h.named[t])
}

func (e *emitter) function(within *home) *ir.Func {
	return &ir.Func{Name: "the function", Parent: within.fn}
}

// let gives t a variable, which holds a value.
func (h *home) let(t *term, value *ir.Expr) {
	v := h.declare(t)
	h.fn.Body = append(h.fn.Body, &ir.Stmt{Kind: ir.Assign, Span: t.span, Var: v, Declares: true, Value: value})
}

func (h *home) declare(t *term) *ir.Var {
	v := h.fn.Declare(ir.Brief(t.span.Text()))
	read := ir.Expr{Kind: ir.Read, Span: t.span, Var: v}
	if t.says != "" {
		read.Source = text("(" + t.says + ")")
	}
	h.named[t] = read
	return v
}

// written returns t in full.
func (e *emitter) written(t *term) *ir.Expr {
	n := &ir.Expr{Kind: t.kind, Builtin: t.builtin, Span: t.span, Value: t.value, Table: t.table}
	e.Lists = e.Lists || t.isList()
	if t.says != "" {
		n.Source = text(t.says)
	}
	args := t.args
	switch {
	case t.kind == ir.Const:
		n.Source = t.value
	case t.kind == ir.Call:
		n.Func = e.called(t)
		return n
	case t.applies(ir.FnEach):
		n.Args = []*ir.Expr{e.expr(args[0]), e.each(t)}
		return n
	case t.applies(ir.FnCount) && args[1].applies(ir.FnLeast, ir.FnGreatest) && args[1].args[0] == args[0]: // one question
		n.Args = []*ir.Expr{e.expr(args[0]), e.written(args[1])}
		return n
	case t.applies(ir.FnSum) && args[0].isConstant() && args[1].isPlainDie():
		return diceWord(n, args[0].value, args[1])
	case t.isPlainDie() && e.whole:
		return diceWord(n, num.Whole(1), t)
	case t.applies(ir.FnRange) && e.whole: // its span may be that of several such dice
		n.Source = text(describe(die(t)))
	case t.kind == ir.Fold || t.kind == ir.Compare || t.kind == ir.Unary:
		n.Ops = []num.Op{t.op}
	}
	n.Args = make([]*ir.Expr, len(args))
	for i, arg := range args {
		n.Args[i] = e.expr(arg)
	}
	return n
}

// isPlainDie reports whether t is a die such as d6.
func (t *term) isPlainDie() bool {
	return t.applies(ir.FnRange) && t.args[0].isConstant() && t.args[1].isConstant() && t.lo == 1
}

// diceWord makes n so many of a plain die, which a roll then shows one by one.
func diceWord(n *ir.Expr, count num.Value, one *term) *ir.Expr {
	n.Source = text(describe(value{kind: dice, n: clamp(count), term: one}))
	operand := func(v num.Value) ir.Operand {
		r, _ := v.Rat()
		return ir.Operand{Span: n.Span, Value: r, Arg: ir.None}
	}
	n.Kind, n.Builtin, n.Pool = ir.Dice, 0, &ir.Pool{Span: n.Span, Count: operand(count), Sides: operand(one.args[1].value)}
	return n
}

// within writes the function of t's scope.
func (e *emitter) within(t *term, write func(*home)) *ir.Func {
	h, outer := &home{fn: e.function(e.homes[t.home()]), named: map[*term]ir.Expr{}}, e.homes[t.scope]
	e.homes[t.scope] = h
	write(h)
	e.homes[t.scope], e.Funcs = outer, append(e.Funcs, h.fn)
	return h.fn
}

func (e *emitter) called(t *term) *ir.Func {
	return e.within(t, func(h *home) {
		h.lets = true
		for i, v := range t.scope.variables {
			h.let(v, e.expr(t.args[i]))
		}
		// A pool is dealt at its first question, so all that its questions need has to come before that.
		questions := slices.DeleteFunc(slices.Clone(t.scope.questions), func(q *term) bool { return e.uses[q] == 0 })
		slices.SortStableFunc(questions, func(p, q *term) int { return t.scope.waits(p) - t.scope.waits(q) })
		for _, q := range questions {
			e.expr(q)
		}
		h.fn.Value = e.expr(t.args[len(t.args)-1])
		if t.scope.given {
			kept := &ir.Expr{Kind: ir.Compare, Span: t.span, Ops: []num.Op{num.Differs}, Args: []*ir.Expr{new(*h.fn.Value), {Value: num.Text(voidLabel)}}}
			h.fn.Body = append(h.fn.Body, &ir.Stmt{Kind: ir.Given, Span: t.span, Value: kept})
		}
	})
}

// each returns the call in a comprehension.
func (e *emitter) each(t *term) *ir.Expr {
	fn := e.within(t, func(h *home) {
		h.fn.Args = 1
		h.declare(t.scope.variables[0])
		h.fn.Value = &ir.Expr{Kind: ir.Apply, Builtin: ir.FnList, Span: t.span, Args: []*ir.Expr{e.expr(t.args[1])}}
	})
	return &ir.Expr{Kind: ir.Call, Span: t.span, Func: fn, Args: []*ir.Expr{{Kind: ir.Apply, Builtin: ir.FnItem, Span: t.span}}}
}
