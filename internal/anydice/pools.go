package anydice

import (
	"math/bits"
	"slices"

	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

// Dice that a function takes as a sequence become a pool of the compiled program, and what the function
// reads from them becomes questions about that pool, which the evaluator can answer without listing it.

// A run is a stretch of a sequence: one number, or a sorted list of n items.
type run struct {
	term     *term
	n        int64
	isList   bool
	backward bool // the list stands from its lowest item
}

// mostRuns limits a sequence that depends on a roll, or whose items are each compared with one.
const mostRuns = 64

// rolled returns the sequence of a new variable that holds a pool.
func (l *lowerer) rolled(s *scope, pool *term, n int64, lowestFirst bool) *items {
	l.require(len(s.variables) < len(s.after))
	v := l.declare(s, pool.lo, pool.hi)
	v.pools, v.single = 1<<(len(s.variables)-1), n == 1
	return &items{runs: []run{{v, n, true, lowestFirst}}}
}

func (l *lowerer) runsOf(s *items) []run {
	runs := slices.Clip(s.runs)
	for _, v := range s.known {
		runs = append(runs, run{term: l.constant(v), n: 1})
	}
	return runs
}

// ask returns a question about a list, whose other operand may be nil.
func (l *lowerer) ask(builtin ir.Builtin, lo, hi float64, of, operand *term) *term {
	args := []*term{of}
	if operand != nil {
		args = append(args, operand)
	}
	made := l.made
	q := l.number(applying(builtin), lo, hi, args...)
	if q.id > made && !q.closed() {
		q.home().questions = append(q.home().questions, q)
	}
	return q
}

// needs notes that a question about a list rests on some term. That may not ask about the same pools.
func (l *lowerer) needs(of, t *term, item *scope) {
	s := of.home()
	l.require(!slices.ContainsFunc(t.free, func(other *scope) bool { return other != item && other.level > s.level }))
	for i := range s.after {
		if t.pools>>i&1 == 1 {
			l.require((1<<i|s.after[i])&of.pools == 0)
		}
		if of.pools>>i&1 == 1 {
			s.after[i] |= t.pools
		}
	}
}

// answers returns at most in how many ways the questions in a term can be answered.
func (t *term) answers(seen map[*term]bool) float64 {
	ways := 1.0
	if t.isQuestion() {
		ways = t.hi - t.lo + 1
	}
	for _, arg := range t.args {
		if !seen[arg] && !arg.closed() {
			seen[arg] = true
			ways *= arg.answers(seen)
		}
	}
	return ways
}

// waits returns how many pools have to be dealt before a question can be asked.
func (s *scope) waits(q *term) int {
	var before uint64
	for i, pools := range s.after {
		if q.pools>>i&1 == 1 {
			before |= pools
		}
	}
	return bits.OnesCount64(before)
}

// pickRuns returns the total of some places in a sequence.
func (l *lowerer) pickRuns(windows []window, s *items) value {
	total, first := l.whole(0), int64(0)
	for _, r := range s.runs {
		for _, w := range windows {
			w = w.clipped(first, r.n, r.backward)
			if w.lo < w.hi {
				total = l.apply(num.Add, total, l.apply(num.Mul, l.totalOf(r, w), l.whole(w.times)))
			}
		}
		first += r.n
	}
	return valueOf(number, total)
}

// totalOf returns the total of a window of a run, from its highest item.
func (l *lowerer) totalOf(r run, w window) *term {
	t, k := r.term, w.hi-w.lo
	switch {
	case !r.isList:
		return t
	case w.hi == 1:
		return l.ask(ir.FnGreatest, t.lo, t.hi, t, nil)
	case w.lo == r.n-1:
		return l.ask(ir.FnLeast, t.lo, t.hi, t, nil)
	case k == 1:
		return l.ask(ir.FnIndex, t.lo, t.hi, t, l.whole(w.hi))
	}
	if w.hi < r.n {
		t = l.node(applying(ir.FnHighest), t.lo, t.hi, l.whole(w.hi), t)
	}
	if w.lo > 0 {
		t = l.node(applying(ir.FnLowest), t.lo, t.hi, l.whole(k), t)
	}
	lo, hi := bounds(num.Mul, l.whole(k), t)
	return l.ask(ir.FnTotal, lo, hi, t, nil)
}

// sortRuns returns the items of a sequence as one sorted list.
func (l *lowerer) sortRuns(s *items, lowestFirst bool) *items {
	var all *term
	join := func(t *term) {
		if all != nil {
			t = l.node(applying(ir.FnJoin), min(all.lo, t.lo), max(all.hi, t.hi), all, t)
		}
		all = t
	}
	runs := slices.Clone(s.runs)
	for i, r := range runs {
		if r.term.applies(ir.FnGreatest) && r.term.args[0].single {
			r = run{term: r.term.args[0], n: 1, isList: true}
		}
		runs[i] = r
		if r.isList {
			l.require(all == nil || all.home() == r.term.home())
			join(r.term)
		}
	}
	l.require(all != nil)
	pools := all
	for _, r := range runs {
		if !r.isList {
			l.require(r.term.pools == 0)
			l.needs(pools, r.term, nil)
			join(l.node(applying(ir.FnList), r.term.lo, r.term.hi, r.term))
		}
	}
	if len(s.runs) > 1 {
		all = l.node(applying(ir.FnSort), all.lo, all.hi, all)
	}
	return &items{runs: []run{{all, s.len(), true, lowestFirst}}}
}
