package vm

import (
	"math"
	"slices"

	"github.com/luck/luck/internal/ir"
)

// A let is lazy if it holds a roll that is only ever added to totals, as in
//
//	let dealt = 1095..1643; damage += dealt * (1 + crit)
//
// It is then rolled where it is gained, and makes no branches.

// farthestUse is the most statements between a lazy let and its last use.
const farthestUse = 64

// findLazy sets c.lazy.
func (c *compiler) findLazy() {
	may := map[int]*ir.Stmt{}
	for _, s := range c.plan.Body {
		for _, block := range s.Blocks {
			c.mayWait(block, may)
		}
	}
	c.lazy = map[int]*ir.Stmt{}
	ir.Walk(c.plan.Body, func(s *ir.Stmt) {
		if s.Declares && may[s.Var.Slot] != nil && (s.Value.Rolls() || slices.ContainsFunc(s.Value.Reads, c.isLazy)) {
			c.lazy[s.Var.Slot] = s
		}
	})
}

func (c *compiler) isLazy(slot int) bool { return c.lazy[slot] != nil }

// mayWait adds the lets of a block that could as well be evaluated where they are used.
func (c *compiler) mayWait(block []*ir.Stmt, may map[int]*ir.Stmt) {
	until := map[int]int{} // by slot of such a let: the last statement that needs it
	for i, s := range slices.Backward(block) {
		for _, inner := range s.Blocks {
			c.mayWait(inner, may)
		}
		if s.Skip || !s.Declares || s.Chooses() || c.isTotal(s.Var.Slot) || len(block)-i > farthestUse {
			continue
		}
		last, all := i, usage{}
		for k := i + 1; k < len(block); k++ {
			own := c.usage(block[k:k+1], s.Var.Slot, may)
			if own != (usage{}) {
				last, all = max(last, k), usage{all.gains + own.gains, all.lets + own.lets}
			}
			if own != (usage{}) && block[k].Declares {
				last = max(last, until[block[k].Var.Slot])
			}
		}
		// Two gains from one roll go together, which bears on their spread but not on their mean.
		once := all.gains+all.lets <= 1 || c.plan.MeansOnly && all.lets == 0 && !math.IsInf(all.gains, 0)
		between := block[i+1 : last+1]
		if once && last > i && !slices.ContainsFunc(between, (*ir.Stmt).Decides) &&
			!slices.ContainsFunc(s.Value.Reads, func(slot int) bool { return ir.Changes(between, slot) }) {
			may[s.Var.Slot], until[s.Var.Slot] = s, last
		}
	}
}

// A usage is the most times that a slot is read on one path: by gains, and by lets that may wait.
// Any other use counts as endless gains.
type usage struct{ gains, lets float64 }

func (c *compiler) usage(block []*ir.Stmt, slot int, may map[int]*ir.Stmt) (all usage) {
	for _, s := range block {
		c.spend(s.Span, 20)
		switch {
		case s.Skip:
		case s.Kind == ir.Assign && c.isTotal(s.Var.Slot) && s.Adds():
			for _, arg := range s.Value.Args {
				if slices.Contains(arg.Reads, slot) {
					all.gains++
				}
			}
		case s.Uses(slot) && s.Declares && may[s.Var.Slot] != nil:
			all.lets++
		case s.Uses(slot) || s.Kind == ir.Assign && s.Var.Slot == slot:
			all.gains = math.Inf(1)
		default:
			var most usage
			for _, inner := range s.Blocks {
				own := c.usage(inner, slot, may)
				most = usage{max(most.gains, own.gains), max(most.lets, own.lets)}
			}
			if s.Kind != ir.If && most != (usage{}) {
				most.gains = math.Inf(1)
			}
			all = usage{all.gains + most.gains, all.lets + most.lets}
		}
	}
	return all
}
