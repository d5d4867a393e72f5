package eval

import (
	"math"
	"slices"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

// Limits on the search for a chance to stop.
const (
	mostLookahead = 64 // passes
	mostLookedAt  = 512
)

// passesLeft returns a cell that covers how many more passes a while loop makes from some
// worlds, which may have met its condition already. Start covers those, and cells all later
// states. It is unknown unless one of three arguments proves an exponential tail.
func (m *machine) passesLeft(s *ir.Stmt, f *frame, group []world, start, cells []slot) num.Value {
	best := num.Unknown()
	if s.Decides() {
		return best
	}
	s, f.slots = s.Steering(), slices.Clone(cells)
	m.tentatively(s.Value, true, func() { s.Value = m.simplified(s.Value, f) })
	steering := func(slots []slot) []slot {
		own := make([]slot, len(slots))
		for i, v := range f.fn.Vars {
			if v.Recipe || slices.Contains(s.State, i) {
				own[i] = slots[i]
			}
		}
		return own
	}
	var from []world
	for _, w := range group {
		from = append(from, world{steering(w.slots), w.w})
	}
	for _, argument := range []func() num.Value{
		func() num.Value { return m.byStopping(s, f, steering(cells)) },
		func() num.Value { return m.byDrift(s, f, start, steering(cells)) },
		func() num.Value { return m.byChain(s, f, from, cells) },
	} {
		if best.Interval().Scale < 1e6 {
			break
		}
		passes := plus(num.Whole(1), m.guess(s.Value, true, argument))
		if passes.Interval().Scale < best.Interval().Scale {
			best = passes
		}
	}
	return best
}

// simplified returns a condition without those parts of an and or an or that, in the cells that
// f holds, leave the verdict to the others.
func (m *machine) simplified(test *ir.Expr, f *frame) *ir.Expr {
	own := *test
	switch {
	case test.Negates():
		own.Args = []*ir.Expr{m.simplified(test.Args[0], f)}
	case test.Kind == ir.And || test.Kind == ir.Or:
		own.Args = slices.DeleteFunc(slices.Clone(test.Args), func(arg *ir.Expr) bool {
			return m.truth(arg, f).hull().Equal(num.Bool(test.Kind == ir.And))
		})
		if len(own.Args) == 0 {
			return test
		} else if len(own.Args) == 1 {
			return own.Args[0]
		}
	}
	return &own
}

// exponential returns the cell of a count that passes scale × (1+t) with chance exp(-t) at most.
func exponential(scale float64) num.Value {
	return num.Interval{Hi: math.Inf(1), Scale: scale * (1 + 1e-9), Degree: 1, Cut: true}.Value()
}

// byStopping looks for a least chance that the loop stops within a few passes, from
// anywhere in its cells (Doeblin's condition).
func (m *machine) byStopping(s *ir.Stmt, f *frame, cells []slot) num.Value {
	worlds, scale := []world{{cells, dist.Certain()}}, math.Inf(1)
	var stopped dist.Weight
	for k := 1.0; k <= min(mostLookahead, scale/64) && len(worlds) > 0 && spread(worlds, s.State) < mostLookedAt; k++ {
		for _, c := range s.Value.Conjuncts(true) {
			sides := m.sort(c.Test, f, worlds)
			if !c.Holds {
				sides.yes, sides.no = sides.no, sides.yes
			}
			worlds, stopped = sides.yes, stopped.Add(massOf(sides.no))
			for _, w := range sides.undecided {
				worlds = append(worlds, w.world)
			}
		}
		if p, rel, abs := stopped.Bounds(); p*(1-rel) > abs {
			scale = min(scale, k/(p*(1-rel)-abs))
		}
		for i, w := range worlds {
			worlds[i].slots = m.entering(s, f, w.slots)[0].slots
		}
		worlds = m.forget(f, m.turn(s, f, worlds), nil)
	}
	return exponential(scale)
}

// byChain serves a loop that is steered by a finite chain: of its names, or of the differences
// among those that have no end, as in a game that is won by two.
func (m *machine) byChain(s *ir.Stmt, f *frame, from []world, cells []slot) num.Value {
	c := m.chainOf(s, f)
	endless := slices.DeleteFunc(slices.Clone(s.State), func(i int) bool { return cells[i].v.Interval().Finite() })
	if s.Translates(endless) {
		c.relative = endless
	}
	from = m.force(s.Span, f, from, s.State)
	c.most, f.slots = 1024+8*len(from), from[0].slots
	g := c.explore(from, math.MaxInt, 0)
	if g == nil {
		return num.Unknown()
	}
	return exponential(g.Lifetime(m.calc, m.calc.Work()/4+1e7))
}
