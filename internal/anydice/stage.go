package anydice

import (
	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

// What a die can show may steer an AnyDice program: {D} and [maximum of D] give it as plain numbers, and a function that
// never gives a result gives the empty die. There the die is compiled and run as a program of its own, a stage. The
// lowering looks at its outcomes alone, and hands the distribution on to the programs that follow.

// A Stage returns the distribution of a program's one answer.
type Stage = func(*ir.Program) (*dist.Dist, error)

// How high terms stack up before they become a stage.
const (
	usualHeight  = 200 // keeps recursion over them shallow
	outputHeight = 30  // lets a stage see whether floats have lasted
	longHeight   = 3   // where stages shorten long numbers, keeps those from growing in between
)

// know returns the distribution of a closed term.
func (l *lowerer) know(t *term) *dist.Dist {
	l.require(t.closed())
	if t.known == nil {
		l.keepAsked(t, map[*term]bool{})
		l.runStage(t)
	}
	return t.known
}

// keepAsked works out the parts of t that an earlier stage had too, so that a third will find them done.
func (l *lowerer) keepAsked(t *term, seen map[*term]bool) {
	for _, arg := range t.args {
		switch {
		case seen[arg] || arg.known != nil || arg.kind == ir.Const || arg.applies(ir.FnRange):
		case arg.asked && arg.closed() && !arg.isList():
			l.runStage(arg)
		default:
			seen[arg], arg.asked = true, true
			l.spend(2000)
			l.keepAsked(arg, seen)
		}
	}
}

func (l *lowerer) runStage(t *term) {
	l.spend(5000)
	d := fault.Must(l.stage(fault.Must(compile(l.Span, []Output{{term: t}}, false))))
	l.hold(d.Bytes())
	t.known, t.height = d, 0
	if hull := d.Hull(); !d.Kind().Nominal() && hull.Interval().Lo >= t.lo && hull.Interval().Hi <= t.hi {
		t.lo, t.hi = hull.Interval().Lo, hull.Interval().Hi
	}
}

// faces returns how many outcomes a closed term has, or a little more.
func (l *lowerer) faces(t *term) float64 {
	if t.isConstant() || t.applies(ir.FnRange) {
		return t.hi - t.lo + 1
	}
	return float64(l.know(t).Len())
}

// outcomes returns all those of a term, ascending.
func (l *lowerer) outcomes(t *term) []num.Value {
	if t.isConstant() {
		return []num.Value{t.value}
	}
	d := l.know(t)
	l.reserve(itemBytes * float64(d.Len()))
	l.spend(30 * d.Len())
	all := make([]num.Value, 0, d.Len())
	for v := range d.Cells() {
		if !v.Exact() {
			ir.Check(l.at, fault.Limitf("this needs each outcome of %s, and they are past the limit of what is told apart; %s may raise it", ir.Brief(t.span.Text()), fault.Exact))
		}
		all = append(all, v)
	}
	return all
}

// greatest returns the greatest outcome of a term.
func (l *lowerer) greatest(t *term) *term {
	l.require(t.closed())
	switch {
	case t.isConstant():
		return t
	case t.applies(ir.FnRange):
		return t.args[1]
	case t.applies(ir.FnSum) && t.args[0].isConstant():
		return l.apply(num.Mul, t.args[0], l.greatest(t.args[1]))
	}
	if r, exact := l.know(t).Max().Rat(); exact {
		return l.constant(num.Num(r))
	}
	all := l.outcomes(t)
	return l.constant(all[len(all)-1])
}

// settled returns a die for a term that may be void: the other outcomes, scaled up.
func (l *lowerer) settled(t *term) value {
	if t.voids && t.kind != ir.Const && t.kind != ir.Lookup {
		if v, only := l.know(t).Only(); only && v.Exact() {
			t = l.constant(v)
		} else {
			l.require(showsNumber(t.known))
			t.voids = t.known.Kind() == num.Label
		}
	}
	switch {
	case !t.voids:
		return die(t)
	case t.kind == ir.Const:
		return empty
	}
	s := l.newScope()
	s.given = true
	return die(l.enclose(s, []*term{t}, l.declare(s, t.lo, t.hi)))
}

// showsNumber reports whether d is sure to. Where ranges are bracketed, a cell may stand for the void too.
func showsNumber(d *dist.Dist) (sure bool) {
	for v := range d.Cells() {
		if v.Cut() && !v.Interval().Finite() {
			return false
		}
		sure = sure || v.Kind() == num.Number
	}
	return sure
}
