package anydice

import (
	"maps"
	"slices"
	"strings"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
)

func (l *lowerer) call(e *expr) value {
	fn := l.defined[e.id]
	if fn == nil {
		l.undefined(e)
	}
	first, rolled := len(l.stack), false
	for i, arg := range e.args {
		v := l.value(arg)
		l.at = arg.Span
		v = l.convert(v, fn.params[i].wants)
		l.stack, rolled = append(l.stack, v), rolled || fn.params[i].rolls(v)
	}
	l.at = e.Span
	args := l.stack[first:]
	var v value
	switch {
	case fn.builtin == nil:
		v = l.callDefined(e, fn, args, rolled)
	case rolled && !fn.builtin.takesDice:
		v = l.remembered(fn, args, func() value { return l.expand(e, fn, args) })
	default:
		v = fn.builtin.run(l, args)
	}
	l.stack = l.stack[:first]
	return v
}

// rolls reports whether a function is run for each roll of an argument.
func (p param) rolls(arg value) bool {
	return arg.kind == dice && (p.wants == number || p.wants == sequence)
}

// convert returns an argument as a parameter wants it, but leaves dice unrolled.
func (l *lowerer) convert(v value, wants kind) value {
	if wants == unset || wants == v.kind {
		return v
	}
	l.require(v.kind <= dice)
	switch {
	case wants == number:
		return l.total(v)
	case wants == dice:
		return die(l.termOf(v))
	case v.kind == dice:
		return v
	}
	return l.asSequence(v)
}

func (l *lowerer) undefined(e *expr) {
	pattern := l.patterns[e.id]
	if i := slices.IndexFunc(l.functions, func(fn *function) bool { return fn.pattern == e.id }); i >= 0 {
		ir.Fail(e.Span, "the function [%s] is called before its definition, on line %d, has been reached", ir.Brief(pattern), l.functions[i].Line())
	}
	for _, arg := range e.args {
		if i := slices.Index(arg.ops, opDice); arg.form == chain && i >= 0 && arg.Src.Text[arg.args[i].End] == ' ' && l.takesMore(pattern) {
			ir.Fail(arg.Span, "there is no function [%s], for this is one value: a d after a value joins it, as in 3 d6. To part them, write 1d6 for d6", ir.Brief(pattern))
		}
	}
	known := slices.Sorted(maps.Keys(library))
	for _, fn := range l.functions {
		known = append(known, l.patterns[fn.pattern])
	}
	if near := fault.Nearest(pattern, known); near != "" {
		ir.Fail(e.Span, "there is no function [%s]; did you mean [%s]?", ir.Brief(pattern), ir.Brief(near))
	}
	if pattern == "?" {
		ir.Fail(e.Span, "square brackets call a function, and there is no function [?]; to group a value, write ( )")
	}
	ir.Fail(e.Span, "there is no function [%s]; each ? stands for a value", ir.Brief(pattern))
}

// takesMore reports whether some function has the words of a pattern, and more parameters.
func (l *lowerer) takesMore(pattern string) bool {
	words := func(pattern string) []string { return strings.Fields(strings.ReplaceAll(pattern, "?", "")) }
	return slices.ContainsFunc(l.functions, func(fn *function) bool {
		return len(l.patterns[fn.pattern]) > len(pattern) && slices.Equal(words(l.patterns[fn.pattern]), words(pattern))
	})
}

// costlyCall is the work from which a function's results are remembered.
const costlyCall = 1500

func (l *lowerer) callDefined(e *expr, fn *function, args []value, rolled bool) (v value) {
	depth := int64(len(l.frames)) + 1
	l.reached = max(l.reached, depth)
	switch {
	case depth > l.callDepth:
		l.require(l.expanding == 0) // for only a table shows whether any roll comes here
		l.cuts.recursion = max(l.cuts.recursion, l.callDepth)
		return empty
	case depth > mostCalls:
		ir.Check(e.Span, fault.Limitf(`this is past the limit of %d calls within one another; set "maximum function depth" to that or less`, mostCalls))
	}
	p := &l.profiles[fn.id]
	work := func() value {
		if rolled {
			return l.expand(e, fn, args)
		}
		l.enter(fn)
		v := l.run(fn, args)
		l.leave(fn)
		return v
	}
	if rolled || p.costly {
		v = l.remembered(fn, args, work)
	} else {
		start := l.work()
		v = work()
		p.costly = p.costly || l.work()-start > costlyCall
	}
	l.spend(5 * len(p.outer))
	for _, id := range p.outer {
		l.mayRead(id)
	}
	return v
}

// run lowers the body of a function that has been entered.
func (l *lowerer) run(fn *function, args []value) value {
	if fn.builtin != nil {
		return fn.builtin.run(l, args)
	}
	for i, p := range slices.Backward(fn.params) { // of two with one name, the first counts
		l.bind(p.id, args[i])
	}
	first := len(l.exits)
	v := l.block(fn.body)
	if v.kind == unset {
		v = empty
	}
	if len(l.exits) > first {
		v, l.exits = l.leaving(l.exits[first:], v), l.exits[:first]
	}
	return v
}
