package anydice

import (
	"errors"
	"slices"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/list"
)

// mostOpened limits the size of a function that is lowered for all its rolls at once.
const mostOpened = 2000

// An eachRoll is the failure of some text that can only be lowered once a roll is known. No user sees it.
type eachRoll struct{ at ir.Span }

func (eachRoll) Error() string { return "this has to be lowered for each roll" }

func (eachRoll) Is(target error) bool { return target == fault.Input }

// require gives up on lowering the function at hand for all its rolls at once, unless something holds.
func (l *lowerer) require(holds bool) {
	if !holds {
		fault.Check(eachRoll{l.at})
	}
}

// expand lowers a call that has dice for a number or a sequence: the die of all its results.
func (l *lowerer) expand(e *expr, fn *function, args []value) (v value) {
	open := slices.ContainsFunc(args, value.isOpen)
	for i, p := range fn.params {
		if p.rolls(args[i]) && args[i].isEmpty() {
			return empty
		}
	}
	var p profile
	if fn.builtin == nil {
		p = l.profiles[fn.id]
		open = open || slices.ContainsFunc(p.outer, func(id int) bool { return l.variable[id].isOpen() })
	}
	if s := fn.rebinds; s != nil {
		l.note(s.Span, "%s is a parameter, and gets a new value here. Each roll starts afresh; on the site that value can leak into the next roll, which gives other odds.", ir.Brief(l.variables[s.id]))
	}
	if open {
		l.require(!slices.Contains(l.frames, fn))
		return l.settled(l.atOnce(e, fn, args).term)
	}
	rows, opened := l.rows(fn, args), l.opened
	var err error
	if !l.tabulating && (!p.declined || rows > fewRows) {
		l.opened = 0
		err = l.attempt(func() {
			t := l.atOnce(e, fn, args)
			l.require(!t.closed() || l.pays(t, rows))
			v = l.settled(t.term)
		})
		if err == nil {
			if l.opened += opened; !v.isOpen() {
				l.opened = opened
			}
			return v
		}
		l.opened = opened
	}
	if fn.builtin == nil {
		l.profiles[fn.id].declined = true
	}
	return l.tabulate(e, fn, args, rows, err)
}

// fewRows is the size of a table that takes no longer than a vain attempt to do without it.
const fewRows = 2000

// rows returns in how many ways the arguments of a call can fall.
func (l *lowerer) rows(fn *function, args []value) float64 {
	rows := 1.0
	for i, p := range fn.params {
		if p.rolls(args[i]) {
			rows *= l.rollsOf(args[i])
		}
	}
	return rows
}

func (l *lowerer) rollsOf(d value) float64 {
	faces := l.faces(d.term)
	if d.n == 1 {
		return faces
	}
	return list.Multisets(int64(min(faces, mostDice)), d.n)
}

// An expansion is a call that has been lowered for all its rolls at once.
type expansion struct {
	*term
	own  *scope
	size int
}

// atOnce lowers a call with a variable or a pool for each argument that is rolled.
func (l *lowerer) atOnce(e *expr, fn *function, args []value) expansion {
	s, pools := l.newScope(), len(l.poolSizes)
	args = slices.Clone(args)
	var rolls []*term
	for i, p := range fn.params {
		d := args[i]
		if !p.rolls(d) {
			continue
		}
		l.at = e.args[i].Span
		if p.wants == number {
			rolls, args[i] = append(rolls, d.term), valueOf(number, l.declare(s, d.term.lo, d.term.hi))
			continue
		}
		rolls, l.poolSizes = append(rolls, l.pool(d)), append(l.poolSizes, d.n)
		args[i] = value{kind: sequence, seq: l.rolled(s, rolls[len(rolls)-1], d.n, l.lowestFirst)}
	}
	l.expanding++
	l.at = e.Span
	l.enter(fn)
	for _, id := range fn.locals { // one roll may leave them to the next
		l.bind(id, value{kind: unsure})
	}
	v := l.run(fn, args)
	l.leave(fn)
	l.expanding, l.poolSizes, l.at = l.expanding-1, l.poolSizes[:pools], e.Span
	return expansion{l.enclose(s, rolls, l.resultOf(v)), s, l.opened}
}

// pays reports whether the evaluator is likely to be quicker with an expansion than with a table of so many rows.
func (l *lowerer) pays(t expansion, rows float64) bool {
	if len(t.own.questions) == 0 {
		return true
	}
	answers := 1.0
	for _, q := range t.own.questions {
		answers *= q.hi - q.lo + 1
	}
	if answers > 2*rows && rows <= float64(l.account.Limits().States) {
		return false
	}
	l.know(t.term)
	return true
}

// blame returns the text that kept a function from being lowered for all its rolls at once, if that is what err says.
func blame(err error) (ir.Span, bool) {
	cause, ok := errors.AsType[eachRoll](err)
	return cause.at, ok
}
