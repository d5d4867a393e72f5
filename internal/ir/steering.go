package ir

import (
	"math"
	"slices"

	"github.com/luck/luck/internal/num"
)

// Steering returns the program slice of a while loop for its own condition: a copy that
// skips all that has no bearing on the number of its passes. It skips each given too,
// which can only end a run sooner.
func (s *Stmt) Steering() *Stmt {
	needed := make(slotSet, len(s.live))
	needed.add(s.Value.Reads...)
	bears := func(s *Stmt) (found bool) {
		Walk([]*Stmt{s}, func(s *Stmt) { found = found || s.Kind == Assign && !s.Skip && needed.has(s.Var.Slot) })
		return found
	}
	for before := slotSet(nil); !slices.Equal(before, needed); {
		before = slices.Clone(needed)
		Walk(s.Blocks[0], func(s *Stmt) {
			if bears(s) {
				s.Roots(func(n *Expr) { needed.add(n.Reads...) })
			}
		})
	}
	own := copyBlock([]*Stmt{s})
	Walk(own[0].Blocks[0], func(s *Stmt) { s.Skip = !bears(s) })
	Walk(own, func(s *Stmt) {
		if s.Kind == While || s.Kind == Repeat {
			s.classify()
		}
	})
	return own[0]
}

// Endless reports whether a while loop plainly has no last state: neither its condition nor
// what it adds to some name in its state depends on anything that it changes.
func (s *Stmt) Endless() bool {
	steady := func(n *Expr) bool {
		return !slices.ContainsFunc(n.Reads, func(i int) bool { return slices.Contains(s.Changes, i) || slices.Contains(s.Stale, i) })
	}
	var counts func(block []*Stmt, slot int) bool
	counts = func(block []*Stmt, slot int) bool {
		return slices.ContainsFunc(block, func(inner *Stmt) bool {
			if inner.Kind == If && steady(inner.Tests[0]) {
				return counts(inner.Blocks[0], slot) || len(inner.Tests) == 1 && counts(inner.Blocks[1], slot)
			}
			return inner.Adds() && inner.Var.Slot == slot && len(inner.Value.Reads) == 1
		})
	}
	return steady(s.Value) && slices.ContainsFunc(s.State, func(slot int) bool {
		set := false
		Walk(s.Blocks[0], func(inner *Stmt) { set = set || inner.Kind == Assign && inner.Var.Slot == slot && !inner.Adds() })
		return !set && counts(s.Blocks[0], slot)
	})
}

// Translates reports whether only the differences among some slots bear on a while loop:
// raising them all by the same amount changes nothing else.
func (s *Stmt) Translates(slots []int) bool {
	// rise returns by how many times that amount n rises, or NaN.
	var rise func(n *Expr) float64
	rise = func(n *Expr) float64 {
		if !slices.ContainsFunc(n.Reads, func(i int) bool { return slices.Contains(slots, i) }) {
			return 0
		}
		all := func(args []*Expr, by float64) bool {
			return !slices.ContainsFunc(args, func(arg *Expr) bool { return rise(arg) != by })
		}
		switch {
		case n.Kind == Read:
			return 1
		case n.Additive():
			sum := rise(n.Args[0])
			for i, op := range n.Ops {
				if op == num.Sub {
					sum -= rise(n.Args[i+1])
				} else {
					sum += rise(n.Args[i+1])
				}
			}
			return sum
		case n.Only(num.Min, num.Max) && all(n.Args, rise(n.Args[0])):
			return rise(n.Args[0])
		case n.Kind == Compare && all(n.Args, rise(n.Args[0])), n.Kind != Call && all(n.Args, 0):
			return 0
		}
		return math.NaN()
	}
	holds := true
	Walk([]*Stmt{s}, func(s *Stmt) {
		want := 0.0
		if s.Kind == Assign && slices.Contains(slots, s.Var.Slot) {
			want = 1
		}
		s.Roots(func(n *Expr) { holds = holds && (s.Skip || rise(n) == want) })
	})
	return holds
}
