package anydice

import (
	"slices"

	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

// A score is what a question means if it adds up what each item of a list is worth. The sum of two
// scores of one list is one again, so the evaluator has to keep only one total.
type score struct {
	run
	item, worth *term // the variable that stands for any item, and what that is worth
}

// score returns the total of what each item of a sequence is worth.
func (l *lowerer) score(s *items, worth func(item *term) *term) value {
	total := l.whole(0)
	for _, r := range l.runsOf(s) {
		if !r.isList {
			total = l.apply(num.Add, total, worth(r.term))
			continue
		}
		item := l.anyItem(r)
		total = l.apply(num.Add, total, l.scoreRun(r, item, worth(item)))
	}
	return valueOf(number, total)
}

// anyItem returns the variable that stands for an item of a list.
func (l *lowerer) anyItem(r run) *term {
	home := r.term.home()
	if home.item == nil {
		home.item = l.declare(l.newScope(), -inf, inf)
	}
	return home.item
}

// scoreRun returns the total over a list of what an item is worth, given the variable that stands for that item.
func (l *lowerer) scoreRun(r run, item, worth *term) *term {
	lo, hi := bounds(num.Mul, l.whole(r.n), worth)
	switch {
	case !slices.Contains(worth.free, item.scope):
		return l.apply(num.Mul, worth, l.whole(r.n))
	case worth == item:
		return l.totalOf(r, window{0, r.n, 1})
	}
	l.needs(r.term, worth, item.scope)
	each := l.shared(applying(ir.FnEach), []*term{r.term, worth}, func() *term {
		return l.add(&term{head: applying(ir.FnEach), scope: item.scope, args: []*term{r.term, worth}})
	})
	return scoring(l.ask(ir.FnTotal, lo, hi, each, nil), score{r, item, worth})
}

// scoring returns a question that is known to be a score.
func scoring(q *term, s score) *term {
	if q.isQuestion() {
		q.score = &s
	}
	return q
}

// joinScores returns a op b as one score, or nil if it is none.
func (l *lowerer) joinScores(op operator, a, b *term) *term {
	if op == num.Mul && a.isConstant() {
		a, b = b, a
	}
	switch s := a.score; {
	case s != nil && op == num.Mul && b.isConstant():
		return l.scoreRun(s.run, s.item, l.apply(op, s.worth, b))
	case b.score == nil || op == num.Mul:
	case s != nil && s.term == b.score.term && s.item == b.score.item:
		return l.scoreRun(s.run, s.item, l.apply(op, s.worth, b.score.worth))
	case a.kind == ir.Fold && a.op == num.Add && a.args[1].score != nil:
		if joined := l.joinScores(op, a.args[1], b); joined != nil {
			return l.apply(num.Add, l.asNumber(a.args[0]), joined)
		}
	}
	return nil
}

// countRuns returns how many items of a sequence pass against a number.
func (l *lowerer) countRuns(op operator, s *items, target *term) value {
	if op == num.Same && s.runs == nil {
		return valueOf(number, l.occurrences(target, s))
	}
	l.require(len(s.known) <= mostRuns)
	total := whole(0)
	for _, r := range l.runsOf(s) {
		var own value
		if op == num.Same && r.isList && target.applies(ir.FnLeast, ir.FnGreatest) && target.args[0] == r.term && r.term.kind == ir.Read {
			own = valueOf(number, l.ask(ir.FnCount, 1, float64(r.n), r.term, target))
		} else {
			own = l.score(&items{runs: []run{r}}, func(item *term) *term { return l.counted(l.apply(op, item, target)) })
		}
		total = l.infix(num.Add, total, own)
	}
	return total
}

// occurrences returns how many items of a known sequence equal a number.
func (l *lowerer) occurrences(t *term, s *items) *term {
	total := l.whole(0)
	for _, s := range l.straights(s) {
		within := l.apply(num.Same, t, s.hi)
		if s.n > 1 {
			within = l.both(ir.And, l.apply(num.AtLeast, t, s.lo), l.apply(num.AtMost, t, s.hi))
		}
		total = l.apply(num.Add, total, l.apply(num.Mul, l.counted(within), l.whole(s.times)))
	}
	return total
}
