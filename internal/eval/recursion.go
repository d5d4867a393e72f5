package eval

import (
	"math"
	"slices"

	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

// shallow is how deep the first attempt follows recursion. An exploding die
// written as a def is well past any cut by then.
const shallow = 128

// An assumption stands in for a recursive call while its own body is looked at.
type assumption struct {
	fn     *ir.Func
	inputs []slot
	v      num.Value
}

// recurse runs a call of a recursive function, or cuts it short.
func (m *machine) recurse(n *ir.Expr, f *frame, inputs []slot) slot {
	if a := m.assumed; a != nil {
		m.cutCalls++
		if a.fn == n.Func && slices.Equal(a.inputs, inputs) {
			return slot{v: a.v}
		}
		return slot{v: num.Unknown()}
	}
	if m.depth > MaxRecursion || m.depth > shallow && !m.deep {
		m.tooDeep, m.cutCalls = n, m.cutCalls+1
		if !slices.ContainsFunc(m.calls, func(outer []slot) bool { return slices.Equal(outer, inputs) }) {
			return slot{v: num.Unknown()}
		}
		m.circles = true
		return slot{v: m.enclose(n, f, inputs)}
	}
	m.calls = append(m.calls[:m.depth], slices.Clone(inputs))
	m.depth++
	defer func() { m.depth-- }()
	return m.body(n, f, inputs)
}

// enclose returns a cut cell that holds every result of a call that comes back to
// itself. The proof is by induction: the body stays within the cell if the calls
// in it do.
func (m *machine) enclose(n *ir.Expr, f *frame, inputs []slot) num.Value {
	memo, slots := m.memo, f.slots
	defer func() { m.memo, m.assumed, f.slots = memo, nil, slots }()
	assuming := func(v num.Value) slot {
		m.memo, m.assumed = nil, &assumption{n.Func, inputs, v}
		return m.body(n, f, inputs)
	}
	return m.guess(n, true, func() num.Value {
		first := assuming(num.Unknown())
		cell := num.Unknown()
		for v := range first.cells {
			if !v.Cut() {
				cell = v
			}
		}
		if cell.Kind() != num.Number || n.Func.HasGiven {
			return num.Unknown()
		}
		for v := range first.cells {
			if !v.Cut() {
				cell = num.Hull(cell, v)
			}
		}
		for before := num.Unknown(); !cell.Equal(before); {
			before, cell = cell, widened(cell, assuming(cell).hull())
		}
		switch {
		case cell.Exact(): // it would hide how likely the call is never to end
			return num.Unknown()
		case cell.Interval().Finite():
			return cell
		}
		return sized(cell.Interval(), assuming)
	})
}

// sized gives an endless cell a bound on its size, if each level of the recursion
// only adds to the result of the next. If the body is at most b in size or, with
// chance q, at most a plus that result, then its p-norm is under 2b + 4pa/-ln(q).
func sized(cell num.Interval, assuming func(num.Value) slot) num.Value {
	const large = 1e100
	probe := func(scale float64) (a, b, q float64) {
		cell.Scale, cell.Degree = scale, 1
		body := assuming(cell.Value()).whole()
		for v, w := range body.Cells() {
			switch s := v.Interval(); {
			case s.Finite():
				b = max(b, s.Scale)
			case s.Degree == 1:
				a, q = max(a, s.Scale), q+w.Float()
			default:
				a = math.Inf(1)
			}
		}
		return a, b, q + body.TotalError()
	}
	a, b, q := probe(1)
	grown, _, _ := probe(large)
	cell.Scale, cell.Degree = math.Inf(1), 0
	if grown < large*(1+1e-9) && q < 0.999 {
		cell.Scale, cell.Degree = 2*b+4*math.E*a/-math.Log(q), 2
	}
	return cell.Value()
}
