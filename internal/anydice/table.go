package anydice

import (
	"errors"
	"slices"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

// rowWork is the least work of one row of a table, with that of looking it up.
const rowWork = 150

// A column is an argument that a table goes through.
type column struct {
	arg    int
	values []value // in the order in which the site takes them
	offset []int   // of each, among the rows
	next   int
}

// A tabulation is a table that is being filled in.
type tabulation struct {
	*lowerer
	*term
	columns []column
	wholes  map[int64]int32 // places among the results
	others  map[*term]int32
}

// tabulate lowers a call for each roll of its arguments. All the rolls share one frame, so their order shows. The
// failure, if any, is that of the attempt to do without a table.
func (l *lowerer) tabulate(e *expr, fn *function, args []value, rows float64, failure error) value {
	l.admit(e, fn, args, rows, failure)
	t := tabulation{lowerer: l, term: &term{head: head{kind: ir.Lookup}, table: &ir.Table{}, lo: inf, hi: -inf, rolls: true}, wholes: map[int64]int32{}, others: map[*term]int32{}}
	size := 1
	for i, p := range fn.params {
		if p.rolls(args[i]) {
			l.at = e.args[i].Span
			size = t.addColumn(i, args[i], p.wants, size)
		}
	}
	l.at = e.Span
	l.hold(4 * size)
	t.table.Rows, args = make([]int32, size), slices.Clone(args)
	expanding := l.expanding
	l.expanding = 0
	l.enter(fn)
	var halfway float64
	for done := range size {
		row := 0
		for _, c := range t.columns {
			args[c.arg], row = c.values[c.next], row+c.offset[c.next]
		}
		l.spend(rowWork / 2)
		t.table.Rows[row] = t.result(l.run(fn, args))
		for _, id := range fn.locals {
			if b := &l.variable[id]; b.depth == len(l.frames) {
				b.stale = true
			}
		}
		t.advance()
		if done&(done+1) == 0 && done >= 1<<11-1 { // the first rows fill the memo, so the later half tells the pace
			if pace := (l.work() - halfway) / float64(done/2); done > 1<<11 && l.account.Foresee(pace*float64(size-done)/2) != nil {
				l.refuse(e, rows, failure, pastWork())
			}
			halfway = l.work()
		}
	}
	l.leave(fn)
	l.expanding, l.at = expanding, e.Span
	if len(t.table.Results) == 1 {
		return l.settled(t.only())
	}
	return l.settled(l.add(t.term))
}

// admit refuses a table that is plainly too large.
func (l *lowerer) admit(e *expr, fn *function, args []value, rows float64, failure error) {
	limit := l.account.Limits().States
	for i, p := range fn.params {
		if p.rolls(args[i]) && l.rollsOf(args[i]) > float64(limit) {
			l.refuse(e, rows, failure, fault.Limitf("past the limit of %d for one argument; raise that with %s", limit, fault.MaxStates))
		}
	}
	if l.account.Foresee(rows*rowWork) != nil {
		l.refuse(e, rows, failure, pastWork())
	}
}

func pastWork() error {
	return fault.Limitf("past the limit of work; raise that with %s", fault.MaxWork)
}

func (l *lowerer) refuse(e *expr, rows float64, failure, limit error) {
	at, blamed := blame(failure)
	switch {
	case blamed && at != e.Span:
		ir.Fail(at, "because of this, %s has to be run for each of %.3g rolls, which is %w", ir.Brief(reading(e.Span)), min(rows, 1e300), limit)
	case !blamed && failure != nil && (!errors.Is(failure, fault.ErrLimit) || rows > 1e9):
		fault.Check(failure)
	}
	ir.Fail(e.Span, "this has to be run for each of %.3g rolls, which is %w", min(rows, 1e300), limit)
}

// addColumn adds an argument to a table of some size, and returns the new size.
func (t *tabulation) addColumn(arg int, d value, wants kind, size int) int {
	operand := d.term
	if d.n > 1 {
		operand = t.pool(d)
	}
	outcomes := t.outcomes(operand)
	t.hold(itemBytes * len(outcomes))
	t.reserve(150 * float64(len(outcomes)))
	t.args, t.table.Outcomes = append(t.args, operand), append(t.table.Outcomes, outcomes)
	c, places := column{arg: arg}, make([]int, len(outcomes))
	values := make([]value, len(outcomes))
	for i, v := range outcomes {
		switch places[i] = i; {
		case wants == number:
			values[i] = t.numberOf(v)
		case d.n == 1:
			values[i] = sequenceOf(v)
		case t.lowestFirst:
			values[i] = t.reversed(&items{known: v.Items()})
		default:
			values[i] = sequenceOf(v.Items()...)
		}
	}
	if d.n > 1 && t.lowestFirst {
		slices.SortFunc(places, func(a, b int) int {
			return slices.CompareFunc(values[a].seq.known, values[b].seq.known, num.Value.Compare)
		})
	} else if d.n > 1 {
		slices.Reverse(places)
	}
	for _, i := range places {
		c.values, c.offset = append(c.values, values[i]), append(c.offset, i*size)
	}
	t.columns = append(t.columns, c)
	return size * len(outcomes)
}

// advance goes to the next roll. The first argument varies fastest.
func (t *tabulation) advance() {
	for i := range t.columns {
		c := &t.columns[i]
		c.next++
		if c.next < len(c.values) {
			return
		}
		c.next = 0
	}
}

// result returns the place of a value among the table's results.
func (t *tabulation) result(v value) int32 {
	if v.kind == sequence {
		v = t.total(v)
	}
	if v.isSmall() {
		place, ok := t.wholes[v.n]
		if !ok {
			place = t.addResult(ir.Result{Value: num.Whole(v.n), Arg: ir.None})
			t.wholes[v.n], t.lo, t.hi = place, min(t.lo, num.Whole(v.n).Interval().Lo), max(t.hi, num.Whole(v.n).Interval().Hi)
		}
		return place
	}
	own := t.resultOf(v)
	t.require(own.closed())
	place, ok := t.others[own]
	if !ok {
		result := ir.Result{Value: own.value, Arg: ir.None}
		if own.kind != ir.Const {
			result.Arg, t.args = len(t.args), append(t.args, own)
		}
		place = t.addResult(result)
		t.others[own], t.lo, t.hi, t.voids = place, min(t.lo, own.lo), max(t.hi, own.hi), t.voids || own.voids
	}
	return place
}

func (t *tabulation) addResult(result ir.Result) int32 {
	t.hold(100)
	t.table.Results = append(t.table.Results, result)
	return int32(len(t.table.Results) - 1)
}

// only returns the result of a table that has no other.
func (t *tabulation) only() *term {
	if result := t.table.Results[0]; result.Arg == ir.None {
		return t.constant(result.Value)
	}
	return t.args[len(t.args)-1]
}
