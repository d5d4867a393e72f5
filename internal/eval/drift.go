package eval

import (
	"math"
	"slices"

	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

// A rank is a sum of multiples of names, and of terms that do not grow, that is 0 or more
// whenever a loop goes on. One that falls on average is a ranking supermartingale.
type rank []multiple

type multiple struct {
	n      *ir.Expr
	factor num.Rat
}

// mostRanks limits how many ranks one comparison gives.
const mostRanks = 16

// ranks returns each of some ranks plus a bound from above on factor × n, in every way
// that it has one.
func ranks(before []rank, n *ir.Expr, factor num.Rat) (out []rank) {
	scale, constant := num.Rat{}, slices.IndexFunc(n.Args, func(arg *ir.Expr) bool { return arg.Kind == ir.Const })
	if constant >= 0 {
		scale, _ = n.Args[constant].Value.Rat()
	}
	switch {
	case n.Additive():
		out = ranks(before, n.Args[0], factor)
		for i, op := range n.Ops {
			out = ranks(out, n.Args[i+1], factor.Mul(num.Int(1-2*oneIf(op == num.Sub))))
		}
	case n.Only(num.Neg):
		out = ranks(before, n.Args[0], factor.Neg())
	case n.Only(num.Mul) && len(n.Args) == 2 && constant >= 0:
		out = ranks(before, n.Args[1-constant], factor.Mul(scale))
	case n.Only(num.Abs) && factor.Sign() < 0:
		out = append(ranks(before, n.Args[0], factor), ranks(before, n.Args[0], factor.Neg())...)
	case n.Only(num.Max) && factor.Sign() < 0, n.Only(num.Min) && factor.Sign() > 0:
		for _, arg := range n.Args {
			out = append(out, ranks(before, arg, factor)...)
		}
	default:
		for _, r := range before {
			out = append(out, append(slices.Clip(r), multiple{n, factor}))
		}
	}
	return out[:min(len(out), mostRanks)]
}

// byDrift looks for a rank among the comparisons in a loop's condition.
func (m *machine) byDrift(s *ir.Stmt, f *frame, start, cells []slot) num.Value {
	f.slots = slices.Clone(cells)
	for _, order := range m.orders(s, f) {
		for _, r := range ranks(ranks([]rank{nil}, order.Right, num.Int(1)), order.Left, num.Int(-1)) {
			passes := m.descent(s, f, r, start, cells)
			if bounded(passes) {
				return passes
			}
		}
	}
	return num.Unknown()
}

// descent bounds the passes that a rank takes to fall below 0, if each lowers it by ε on
// average, with steps Δ of size cZ at most. For λ = ε/16c², the mean of exp(λΔ) is under
// 1 - λε + 4λ²c², so the loop outlasts k passes with chance exp(λ(height - kε/2)) at most.
func (m *machine) descent(s *ir.Stmt, f *frame, r rank, start, cells []slot) num.Value {
	var height num.Value
	factors := make([]num.Rat, len(cells))
	for _, term := range r {
		f.slots = slices.Clone(cells)
		v := m.eval(term.n, f).hull()
		switch {
		case term.n.Kind == ir.Read && term.n.Var.Func == f.fn:
			i := term.n.Var.Slot
			v, factors[i] = start[i].hull(), factors[i].Add(term.factor)
		case term.n.Kind != ir.Read && !v.Interval().Finite():
			return num.Unknown()
		}
		height = plus(height, product(num.Num(term.factor), v))
	}
	mean, step := m.drift(s, f, factors, cells)
	c, fall := step.Interval(), -mean*0.99
	if c.Degree > 1 || !(fall > 1e-9*c.Scale) {
		return num.Unknown()
	}
	return plus(product(magnitude(height), num.Between(0, 2/fall)), exponential(1+32*(c.Scale/fall)*(c.Scale/fall)))
}

// drift bounds from above what a pass adds to a sum of names with some factors, from anywhere
// in its cells. It returns the mean and the size of that bound.
func (m *machine) drift(s *ir.Stmt, f *frame, factors []num.Rat, cells []slot) (mean float64, size num.Value) {
	// The size of an endless cell holds at each pass, whatever went before, only if it is rolled there.
	stale := func(v *ir.Var) bool {
		held := f.get(v)
		return held.r != nil && held.r.n.Open || !held.hull().Interval().Finite()
	}
	worlds := m.entering(s, f, cells)
	for i, held := range worlds[0].slots {
		if held.r == nil {
			worlds[0].slots[i].v = widened(held.v, held.v)
		}
	}
	fresh := !slices.ContainsFunc(f.fn.Outer, stale) && !slices.ContainsFunc(f.fn.Vars, func(v *ir.Var) bool { return v.Recipe && stale(v) })
	tails := 0.0 // they count on both ways of an undecided condition
	mean = m.survey(s.Blocks[0], f, worlds, func(s *ir.Stmt, worlds []world) (mean float64) {
		if s.Kind != ir.Assign {
			if slices.ContainsFunc(s.Changes, func(i int) bool { return factors[i].Sign() != 0 }) {
				return math.Inf(1)
			}
			return 0
		}
		factor, increment := factors[s.Var.Slot], s.Value.Increment(s.Var)
		if factor.Sign() == 0 {
			return 0
		}
		var most num.Value
		for _, w := range m.force(s.Span, f, worlds, []int{s.Var.Slot}) {
			f.slots = w.slots
			for v, chance := range m.eval(increment, f).cells {
				v = product(num.Num(factor), v)
				top, total := v.Interval().Hi, &mean
				switch {
				case !math.IsInf(top, 0):
					v = num.Between(top, top)
				case fresh && bounded(v):
					top, total = v.Interval().Norm(), &tails
				default:
					return top
				}
				share := w.w.Mul(chance).Figure().Mul(num.Approx(top, 0))
				*total += share.Float() + share.Err()
				most = num.Cover(most, magnitude(v))
			}
		}
		size = plus(size, most)
		return mean
	})
	return mean + tails, size
}
