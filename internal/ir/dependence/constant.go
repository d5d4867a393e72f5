package dependence

import (
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

// PiecewiseConstant returns a function that gives, for a value of x, a piece around
// it on which the program's answers stay the same. There x may be scaled and shifted,
// if it then meets a comparison, a min or max, or a rounding. Where it is used in any
// other way, the piece is that one value.
func PiecewiseConstant(p *ir.Program) func(x num.Rat) num.Piece {
	reassigned := reassignedIn(p)
	return func(x num.Rat) num.Piece {
		f := &forms{x: x}
		f.domain = f
		f.run(p, reassigned)
		if f.failed {
			return num.Only(x)
		}
		return f.piece
	}
}

// A form is line + k*floor(inner), if exact, where the line is flat or k is 0.
// Otherwise it is a roll that is the same all over the piece.
type form struct {
	exact bool
	line
	k     num.Rat
	inner line
}

func (t form) steps() bool { return t.k.Sign() != 0 }

func (t form) flat() bool { return t.exact && t.b.Sign() == 0 && !t.steps() }

func (t form) times(k num.Rat) form { return form{t.exact, t.line.times(k), t.k.Mul(k), t.inner} }

// forms is the domain of forms around one value of x. It narrows the piece at each
// test that it meets.
type forms struct {
	interpreter[form]
	x     num.Rat
	piece num.Piece
}

func (*forms) Known(l line) form { return form{exact: true, line: l} }

func (*forms) Constant(t form) (num.Rat, bool) { return t.a, t.flat() }

func (f *forms) Escape(parts ...form) {
	for _, t := range parts {
		if f.oneStep(t).b.Sign() != 0 {
			f.fail()
		}
	}
}

func (f *forms) Answer(t form) { f.Escape(t) }

func (f *forms) Cases(tests, options []form) form { return f.Apply(nil, append(tests, options...)) }

func (f *forms) Apply(_ *ir.Expr, args []form) form {
	f.Escape(args...)
	return form{}
}

// oneStep narrows the piece to one step of t, and returns what t is there.
func (f *forms) oneStep(t form) form {
	if !t.steps() {
		return t
	}
	whole := t.inner.at(f.x).Floor()
	f.split(t.inner, whole)
	f.split(t.inner, whole.Add(num.Int(1)))
	return f.Known(line{a: t.a.Add(t.k.Mul(whole))})
}

// sum adds exact forms. Steps are kept as such only beside a constant.
func (f *forms) sum(t, u form) form {
	if t.flat() {
		t, u = u, t
	}
	if !u.flat() {
		t, u = f.oneStep(t), f.oneStep(u)
	}
	t.line = t.plus(u.line)
	return t
}

func (f *forms) Binary(t form, op num.Op, u form) form {
	switch {
	case !t.exact || !u.exact || t.bits()+t.k.Bits()+u.bits()+u.k.Bits() > maxBits:
		return f.Apply(nil, []form{t, u})
	case op == num.Add:
		return f.sum(t, u)
	case op == num.Sub:
		return f.sum(t, u.times(num.Int(-1)))
	case op.Compares():
		return f.Known(truth(f.test(t, op, u)))
	case op == num.Min && f.test(t, num.AtMost, u), op == num.Max && f.test(t, num.AtLeast, u):
		return t
	case op == num.Min || op == num.Max:
		return u
	case op == num.Mul && u.flat():
		return t.times(u.a)
	case op == num.Mul && t.flat():
		return u.times(t.a)
	case t.steps() || u.steps():
		return f.fold(f.oneStep(t), op, f.oneStep(u))
	case op == num.Quo && u.flat() && u.a.Sign() != 0:
		return form{exact: true, k: num.Int(1), inner: t.line.times(num.Int(1).Div(u.a))}
	}
	return f.Apply(nil, []form{t, u})
}

// test settles "t op u", and narrows the piece to where it comes out alike.
func (f *forms) test(t form, op num.Op, u form) bool {
	gap := f.sum(t, u.times(num.Int(-1)))
	if !gap.steps() {
		return f.narrow(gap.line, op)
	}
	root, rise := gap.a.Div(gap.k).Neg(), gap.k.Sign()
	if op.Holds(rise) != op.Holds(0) {
		f.split(gap.inner, root.Floor().Add(num.Int(1)))
	}
	if op.Holds(-rise) != op.Holds(0) {
		f.split(gap.inner, root.Ceil())
	}
	return op.Holds(rise * gap.inner.at(f.x).Floor().Cmp(root))
}

// split narrows the piece to where l is at least so much, or to where it is not.
func (f *forms) split(l line, least num.Rat) { f.narrow(line{l.a.Sub(least), l.b}, num.AtLeast) }

// narrow is test of a line against 0.
func (f *forms) narrow(gap line, op num.Op) bool {
	holds := op.Holds(gap.at(f.x).Sign())
	if gap.b.Sign() == 0 {
		return holds
	}
	root := gap.root()
	for i, end := range [...]*num.End{&f.piece.Lo, &f.piece.Hi} {
		side := 1 - 2*i
		order := f.x.Cmp(root) * side
		ends := order > 0 || order == 0 && op.Holds(-side*gap.b.Sign()) != holds
		if ends && end.Admits(root, side) {
			*end = num.End{At: root, Set: true, Open: op.Holds(0) != holds}
		}
	}
	return holds
}
