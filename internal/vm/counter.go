package vm

import (
	"slices"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

// A countedLoop runs for a number of passes that is known, and nothing in it reads how many are left.
type countedLoop struct {
	passes  int
	body    []*ir.Stmt // less the step of the counter
	counter int        // its slot, if it has one
	last    num.Value  // what that ends as
}

// counted takes apart a top-level repeat, or a while that does no more than count.
func (c *compiler) counted(s *ir.Stmt) (loop countedLoop, ok bool) {
	none := countedLoop{counter: ir.None}
	switch {
	case c.plan.Unroll || s.Kind != ir.Repeat && s.Kind != ir.While:
		return none, false
	case s.Kind == ir.Repeat:
		count, known := c.constant(s.Value)
		if !known {
			return none, false
		}
		return countedLoop{passes: s.Value.Whole(count, "the number of rounds", 0), body: s.Blocks[0], counter: ir.None}, true
	case s.Value.Kind != ir.Compare || len(s.Value.Args) != 2 || s.Value.Ops[0] >= num.Same:
		return none, false
	}
	for k, op := range []num.Op{s.Value.Ops[0], dist.Mirror(s.Value.Ops[0])} {
		own, other := s.Value.Args[k], s.Value.Args[1-k]
		if own.Kind != ir.Read || slices.ContainsFunc(other.Reads, func(slot int) bool { return ir.Changes(s.Blocks[0], slot) }) {
			continue
		}
		step, at := c.stepOf(s.Blocks[0], own.Var.Slot, func(inner *ir.Stmt) bool { return inner.Uses(own.Var.Slot) })
		first, okFirst := c.number(own)
		limit, okLimit := c.number(other)
		if at < 0 || !okFirst || !okLimit || step.Sign() > 0 != (op == num.Less || op == num.AtMost) {
			continue
		}
		passes := limit.Sub(first).Div(step).Ceil()
		if op == num.AtMost || op == num.AtLeast {
			passes = limit.Sub(first).Div(step).Floor().Add(num.Int(1))
		}
		if n, fits := passes.Int64(); fits && n <= 1e15 {
			return countedLoop{int(max(n, 0)), slices.Delete(slices.Clone(s.Blocks[0]), at, at+1), own.Var.Slot, num.Num(first.Add(passes.Mul(step)))}, true
		}
	}
	return none, false
}

func (c *compiler) number(n *ir.Expr) (num.Rat, bool) {
	v, known := c.constant(n)
	r, _ := v.Rat()
	return r, known && v.Kind() == num.Number
}

// stepOf returns the fixed amount that every pass adds to a slot, and the statement that does.
// That is -1 if there is none, if another changes the slot, or if another is a misuse.
func (c *compiler) stepOf(body []*ir.Stmt, slot int, misuse func(*ir.Stmt) bool) (step num.Rat, at int) {
	at = slices.IndexFunc(body, func(s *ir.Stmt) bool { return s.Adds() && s.Var.Slot == slot })
	if at < 0 {
		return step, -1
	}
	own, fixed := body[at], true
	ir.Walk(body, func(s *ir.Stmt) {
		fixed = fixed && (s == own || s.Skip || !misuse(s) && (s.Kind != ir.Assign || s.Var.Slot != slot))
	})
	for i, arg := range own.Value.Args {
		if arg.Kind == ir.Read && arg.Var.Slot == slot {
			continue
		}
		x, ok := c.number(arg)
		if i > 0 && own.Value.Ops[i-1] == num.Sub {
			x = x.Neg()
		}
		step, fixed = step.Add(x), fixed && ok && !slices.ContainsFunc(arg.Reads, func(slot int) bool { return ir.Changes(body, slot) })
	}
	if !fixed || step.Sign() == 0 {
		return step, -1
	}
	return step, at
}

// refuseGrowth fails for a forever that reads a name which changes by the same in every pass.
func (c *compiler) refuseGrowth(loop *ir.Stmt) {
	for _, s := range loop.Blocks[0] {
		if s.Skip || !s.Adds() || c.isTotal(s.Var.Slot) || !slices.Contains(loop.State, s.Var.Slot) {
			continue
		}
		if _, at := c.stepOf(loop.Blocks[0], s.Var.Slot, func(*ir.Stmt) bool { return false }); at >= 0 {
			ir.Check(s.Span, fault.Limitf("%s keeps growing, and the loop reads it, so its states have no end; cap it with min, wrap it with mod, or set it back", s.Var.Name))
		}
	}
}
