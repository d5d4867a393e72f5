package anydice

import (
	"slices"

	"github.com/luck/luck/internal/ir"
)

// An exit is a result that a function gives on some rolls, unless an earlier exit is taken.
type exit struct {
	test   *term
	result value
}

// block lowers statements, and returns a result if they give one on every roll that has not left by an exit.
func (l *lowerer) block(stmts []*stmt) value {
	for _, s := range stmts {
		around := l.cuts
		if v := l.statement(s); v.kind != unset {
			return v
		}
		if len(l.frames) > 0 { // within a function, a cut counts for the whole call
			continue
		}
		if l.cuts != around && s.blocks != nil { // it has decided what is assigned, and what is not
			for _, id := range l.changes(s.blocks...) {
				l.variable[id].cuts.add(l.cuts)
			}
		}
		l.cuts = around
	}
	return value{}
}

func (l *lowerer) statement(s *stmt) value {
	l.spend(stepWork)
	switch s.verb {
	case assign:
		l.bind(s.id, l.value(s.value))
	case branch:
		return l.branch(s, 0)
	case loop:
		return l.loop(s)
	case result:
		return l.value(s.value)
	case output:
		l.output(s)
	case set:
		l.set(s)
	case define:
		if l.defined[s.function.pattern] != s.function {
			l.defined[s.function.pattern] = s.function
			l.forget()
		}
	}
	return value{}
}

// branch lowers an if, from one of its tests on.
func (l *lowerer) branch(s *stmt, first int) value {
	for i := first; i < len(s.tests); i++ {
		v := l.value(s.tests[i])
		holds := v.n != 0
		if !v.isSmall() {
			l.at = s.tests[i].Span
			test := l.condition(v)
			if !test.isConstant() {
				return l.fork(saying(test, ir.Brief(reading(l.at))), s, i)
			}
			holds = test.value.True()
		}
		if holds {
			return l.block(s.blocks[i])
		}
	}
	return l.block(s.blocks[len(s.tests)])
}

func (l *lowerer) condition(v value) *term {
	switch v.kind {
	case dice:
		ir.Fail(l.at, "if needs a number, but this is the die %s; to test each roll, pass the die to a function that takes N:n", describe(v))
	case sequence:
		ir.Fail(l.at, "if needs a number, but this is a sequence; compare it with a number, or add 0 for its sum")
	}
	l.require(v.kind == number)
	return l.truth(v.term)
}

// A path is how a function stands after one side of an if.
type path struct {
	exits  []exit
	result value
	locals []binding
}

// fork lowers an if whose i-th test depends on a roll. It follows both sides, and joins what comes of them.
func (l *lowerer) fork(test *term, s *stmt, i int) value {
	at, locals := l.at, l.frames[len(l.frames)-1].locals
	before := l.snapshot(locals)
	follow := func(side func() value) path {
		first := len(l.exits)
		p := path{result: side()}
		p.exits, p.locals, l.exits = slices.Clone(l.exits[first:]), l.snapshot(locals), l.exits[:first]
		l.restore(locals, before)
		l.at = at
		return p
	}
	l.open()
	yes := follow(func() value { return l.block(s.blocks[i]) })
	no := follow(func() value { return l.branch(s, i+1) })
	if yes.result.kind != unset && no.result.kind != unset {
		return l.either(test, l.leaving(yes.exits, yes.result), l.leaving(no.exits, no.result))
	}
	l.addExits(test, yes)
	l.addExits(l.not(test), no)
	if yes.result.kind != unset {
		yes.locals = no.locals
	} else if no.result.kind != unset {
		no.locals = yes.locals
	}
	for k, id := range locals {
		if a, b := yes.locals[k], no.locals[k]; a != before[k] || b != before[k] {
			if a.depth != b.depth { // one side passes a caller's value on
				l.touch(id)
			}
			l.bind(id, l.either(test, a.value, b.value))
		}
	}
	return value{}
}

func (l *lowerer) addExits(test *term, p path) {
	if p.result.kind != unset {
		l.exits = append(l.exits, exit{test, l.leaving(p.exits, p.result)})
		return
	}
	for _, e := range p.exits {
		both := saying(l.both(ir.And, test, e.test), ir.Brief(test.says)+", and "+e.test.says)
		l.exits = append(l.exits, exit{both, e.result})
	}
}

// leaving returns the result of the first of some exits that is taken, or else the last.
func (l *lowerer) leaving(exits []exit, last value) value {
	for _, e := range slices.Backward(exits) {
		last = l.either(e.test, e.result, last)
	}
	return last
}

// either returns a if a test holds, and otherwise b.
func (l *lowerer) either(test *term, a, b value) value {
	loose := func(v value) bool { return v.kind == sequence || v.kind == final || v.isEmpty() }
	switch {
	case a == b:
		return a
	case min(a.kind, b.kind) == unset || max(a.kind, b.kind) == unsure:
		return value{kind: unsure}
	case loose(a) || loose(b):
		return value{kind: final, term: l.cases(test, l.resultOf(a), l.resultOf(b))}
	case a.kind != b.kind:
		return value{kind: summed, term: l.cases(test, l.termOf(a), l.termOf(b))}
	case a.kind != dice:
		return valueOf(a.kind, l.cases(test, l.termOf(a), l.termOf(b)))
	case a.n == b.n:
		return value{kind: dice, n: a.n, term: l.cases(test, a.term, b.term)}
	}
	return value{kind: dice, n: uncounted, term: l.cases(test, l.termOf(a), l.termOf(b))}
}

func (l *lowerer) loop(s *stmt) value {
	over := l.value(s.value)
	l.at = s.value.Span
	switch over.kind {
	case number:
		ir.Fail(l.at, "loop needs a sequence, but this is a number; to count up to N, write {1..N}")
	case dice:
		ir.Fail(l.at, "loop needs a sequence, but this is the die %s; for its faces, put it in { }", describe(over))
	}
	l.require(over.kind == sequence)
	if l.expanding > 0 && l.tally(s, over) {
		return value{}
	}
	for i := range over.seq.len() {
		l.at = s.value.Span
		l.spend(stepWork)
		l.bind(s.id, l.pick(whole(i+1), over))
		if v := l.block(s.blocks[0]); v.kind != unset {
			return v
		}
	}
	return value{}
}
