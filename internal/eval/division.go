package eval

import (
	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

// A division by zero is reported with its chance. So it unwinds only as far as
// the nearest branch, which notes its share and lets the other branches run; when
// they are done, the total unwinds further in the same way.
type division struct {
	span      ir.Span
	chance    dist.Weight // within what is unwinding
	partial   bool        // other ways to the same end may not have been counted
	unwinding bool
}

// A loss is the weight of the branches that divided by zero.
type loss struct {
	w    dist.Weight
	some bool
}

func (m *machine) divideByZero(n *ir.Expr, op num.Op, divisor slot) {
	if m.division == nil {
		m.division = &division{span: n.Span}
	}
	m.division.partial = m.division.partial || m.repeats > 0 || m.division.span != n.Span
	lost := loss{some: true}
	for v, w := range divisor.cells {
		if r, ok := v.Rat(); ok && r.Sign() == 0 && op != num.Pow {
			lost.w = w
		}
	}
	m.raise(&lost)
}

// raise unwinds if any branch was lost.
func (m *machine) raise(lost *loss) {
	if lost.some {
		m.division.chance, m.division.unwinding = lost.w, true
		ir.Check(ir.Span{}, num.ErrDivision)
	}
}

// survive is deferred by a branch of weight w.
func (m *machine) survive(w dist.Weight, lost *loss) {
	if d := m.division; d != nil && d.unwinding {
		_ = recover()
		d.unwinding, lost.w, lost.some = false, lost.w.Add(w.Mul(d.chance)), true
	}
}

// attempt runs a branch of weight w, and reports whether it came to its end.
func (m *machine) attempt(w dist.Weight, lost *loss, branch func()) (ok bool) {
	defer m.survive(w, lost)
	branch()
	return true
}

// sometimes evaluates what, if byChance is set, may not be reached at all. The
// chance of a division by zero within is then not known.
func (m *machine) sometimes(work func() slot, byChance bool) slot {
	if !byChance {
		return work()
	}
	var lost loss
	var s slot
	m.attempt(dist.Weight{}, &lost, func() { s = work() })
	m.raise(&lost)
	return s
}

// explainDivision is deferred by the evaluation as a whole.
func (m *machine) explainDivision(err *error) {
	d := m.division
	switch {
	case *err == nil || d == nil || !d.unwinding:
	case d.chance.IsZero() || d.chance.Float() == 1:
		*err = ir.Errorf(d.span, "%w", ErrDivision)
	case d.partial:
		*err = ir.Errorf(d.span, "%w, with chance at least %s; guard it with if", ErrDivision, d.chance)
	default:
		*err = ir.Errorf(d.span, "%w, with chance %s; guard it with if", ErrDivision, d.chance)
	}
}
