package eval

import (
	"slices"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/markov/passage"
	"github.com/luck/luck/internal/num"
)

// countdown solves the loop that players write most,
//
//	while life > 0 { life -= damage; turns += 1 }
//
// as hits(life, damage), which is far faster and keeps its bounds at any size. It
// reports false, and leaves the worlds as they were, if the loop is anything else.
// It solves it once for each value that life starts from, up to so many.
func (m *machine) countdown(s *ir.Stmt, f *frame, worlds []world, starts float64) (ends []world, ok bool) {
	counter, op, limit := countsDown(s)
	if counter == ir.None || f.fn.HasGiven || spread(worlds, s.State) > starts {
		return nil, false
	}
	var lost loss
	for _, w := range m.force(s.Span, f, worlds, s.State) {
		var count slot
		m.attempt(w.w, &lost, func() { count, ok = m.turnsOf(s, f, w, counter, op, limit) })
		if !ok || lost.some {
			return nil, false
		}
		end := world{slices.Clone(w.slots), w.w}
		end.slots[s.Accumulator] = count
		ends = append(ends, end)
	}
	return ends, true
}

// countsDown returns the slot that a loop compares with a limit, as "counter op limit",
// if it only adds to that and to its accumulator, and the counter is not needed after.
func countsDown(s *ir.Stmt) (slot int, op num.Op, limit *ir.Expr) {
	test := s.Value
	if test.Kind != ir.Compare || len(test.Args) != 2 || test.Ops[0] >= num.Same || s.Accumulator == ir.None || len(s.Changes) != 2 {
		return ir.None, 0, nil
	}
	slot = s.Changes[0] + s.Changes[1] - s.Accumulator
	own, op, limit := test.Args[0], test.Ops[0], test.Args[1]
	if !slices.Contains(own.Reads, slot) {
		own, op, limit = limit, dist.Mirror(op), own
	}
	plain := own.Kind == ir.Read && slices.Contains(own.Reads, slot) && !slices.Contains(limit.Reads, slot) && slices.Contains(s.Dead, slot)
	ir.Walk(s.Blocks[0], func(inner *ir.Stmt) {
		if !inner.Skip && (!inner.Adds() || inner.Var.Slot != slot) {
			plain = plain && !inner.Chooses() && (inner.Var == nil || inner.Var.Slot != slot)
			inner.Roots(func(n *ir.Expr) { plain = plain && !slices.Contains(n.Reads, slot) })
		}
	})
	if !plain {
		return ir.None, 0, nil
	}
	return slot, op, limit
}

// turnsOf returns the accumulator of one world after a countdown.
func (m *machine) turnsOf(s *ir.Stmt, f *frame, w world, counter int, op num.Op, limit *ir.Expr) (slot, bool) {
	n := s.Value
	f.slots = w.slots
	end := m.eval(limit, f)
	if end.d != nil {
		return slot{}, false
	}
	if runs := m.apply(n, op, w.slots[counter], end).v; !runs.True() {
		return w.slots[s.Accumulator], runs.Exact()
	}
	life, exact := m.apply(n, num.Abs, m.apply(n, num.Sub, w.slots[counter], end), slot{}).v.Rat()
	zero := world{slices.Clone(w.slots), dist.Certain()}
	zero.slots[counter], zero.slots[s.Accumulator] = slot{}, slot{}
	after := m.turn(s, f, []world{zero})
	tick := after[0].slots[s.Accumulator]
	if !exact || tick.d != nil || !tick.v.Exact() || differ(after, s.Accumulator) {
		return slot{}, false
	}
	var steps mixture
	for _, w := range after {
		m.add(n, &steps, w.slots[counter].part(w.w))
	}
	damage := m.finish(n, &steps, false)
	if op == num.Greater || op == num.AtLeast {
		damage = m.apply(n, num.Neg, damage, slot{})
	}
	if hull := damage.hull().Interval(); hull.Lo < 0 || hull.Hi <= 0 {
		if sign, sure := damage.whole().Mean().Sign(); sign <= 0 || !sure {
			return slot{}, false
		}
	}
	if op == num.AtLeast || op == num.AtMost { // the total has to pass the limit
		step := life
		for v := range damage.cells {
			r, ok := v.Rat()
			step = step.GCD(r)
			if !ok {
				return slot{}, false
			}
		}
		life = life.Add(step)
	}
	count := rolledAt(n)(passage.Hits(m.calc, damage.whole(), life))
	return m.apply(n, num.Add, m.apply(n, num.Mul, count, tick), w.slots[s.Accumulator]), true
}
