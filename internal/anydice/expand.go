package anydice

import (
	"errors"
	"slices"

	"github.com/luck/luck/internal/budget"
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

// open counts a step that depends on a roll.
func (l *lowerer) open() {
	l.opened++
	l.require(l.opened <= mostOpened || l.expanding == 0)
}

// expand lowers a call that has dice for a number or a sequence: the die of all its results.
func (l *lowerer) expand(e *expr, fn *function, args []value) value {
	open, singles := slices.ContainsFunc(args, value.isOpen), false
	for i, p := range fn.params {
		if p.rolls(args[i]) && args[i].isEmpty() {
			return empty
		}
		singles = singles || p.rolls(args[i]) && args[i].n == 1
	}
	p := &profile{}
	if fn.builtin == nil {
		p = &l.profiles[fn.id]
	}
	if s := fn.rebinds; s != nil {
		l.note(s.Span, "%s is a parameter, and gets a new value here. Each roll starts afresh; on the site that value can leak into the next roll, which may give other odds.", ir.Brief(l.variables[s.id]))
	}
	if open || slices.ContainsFunc(p.outer, func(id int) bool { return l.variable[id].isOpen() }) {
		l.require(!slices.Contains(l.frames, fn))
		t, _ := l.atOnce(e, fn, args, false)
		return l.settled(t)
	}
	rows := l.rows(fn, args)
	if l.eager {
		rows = max(rows, budget.DefaultStates+1)
	}
	if l.tabulating || p.declined && rows <= fewRows {
		return l.tabulate(e, fn, args, rows, nil)
	}
	v, err := l.tryAtOnce(e, fn, args, rows, false)
	if err != nil && singles && rows > fewRows { // single dice can be sorted only as pools
		if pooled, again := l.tryAtOnce(e, fn, args, rows, true); again == nil {
			return pooled
		}
	}
	if err != nil {
		p.declined = true
		return l.tabulate(e, fn, args, rows, err)
	}
	return v
}

// tryAtOnce is atOnce for a call that could be a table of so many rows instead. It fails if that would be better.
func (l *lowerer) tryAtOnce(e *expr, fn *function, args []value, rows float64, pools bool) (v value, err error) {
	opened := l.opened
	l.opened = 0
	err = l.attempt(func() {
		t, s := l.atOnce(e, fn, args, pools)
		l.require(l.cuts == cuts{} || rows > fewRows) // only a table shows whether any roll comes to the cut
		if t.closed() && (len(s.questions) > 0 || rows > manyRows && l.account.Foresee(rows*rowWork) == nil) {
			l.require(t.answers(map[*term]bool{}) <= 2*rows || rows > float64(l.account.Limits().States))
			l.know(t) // now, while a table could still take its place
		}
		v = l.settled(t)
	})
	if v.isOpen() {
		opened += l.opened
	}
	l.opened = opened
	return v, err
}

const (
	// fewRows is the size of a table that takes no longer than a vain attempt to do without it.
	fewRows = 2000
	// manyRows is the number of rolls from which the evaluator may refuse what a table can still do.
	manyRows = 100_000
)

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
	return list.Multisets(int64(min(faces, ir.MaxRolls)), d.n)
}

// atOnce lowers a call with a variable of a new scope for each argument that is rolled. That is a pool for
// several dice, and also for a single die if pools is set.
func (l *lowerer) atOnce(e *expr, fn *function, args []value, pools bool) (*term, *scope) {
	s, sizes := l.newScope(), len(l.poolSizes)
	args = slices.Clone(args)
	var rolls []*term
	for i, p := range fn.params {
		d := args[i]
		if !p.rolls(d) {
			continue
		}
		l.at = e.args[i].Span
		if d.n == 1 && !pools {
			rolls, args[i] = append(rolls, d.term), valueOf(number, l.declare(s, d.term.lo, d.term.hi))
		} else {
			rolls, l.poolSizes = append(rolls, l.pool(d)), append(l.poolSizes, d.n)
			args[i] = value{kind: sequence, seq: l.rolled(s, rolls[len(rolls)-1], d.n, l.lowestFirst)}
		}
		args[i] = l.convert(args[i], p.wants)
	}
	l.expanding++
	l.at = e.Span
	l.enter(fn)
	for _, id := range fn.locals { // one roll may leave them to the next
		l.bind(id, value{kind: unsure})
	}
	v := l.run(fn, args)
	l.leave(fn)
	l.expanding, l.poolSizes, l.at = l.expanding-1, l.poolSizes[:sizes], e.Span
	return l.enclose(s, rolls, l.resultOf(v)), s
}

// blame returns the text that kept a function from being lowered for all its rolls at once, if that is what err says.
func blame(err error) (ir.Span, bool) {
	cause, ok := errors.AsType[eachRoll](err)
	return cause.at, ok
}
