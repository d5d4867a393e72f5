package anydice

import (
	"math"
	"slices"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

// A term is an expression of the compiled program, before it is written out. Terms share their
// arguments, as AnyDice's variables share dice, and like terms are one. Each use of a term that rolls is rolled afresh.
type term struct {
	head
	id    int
	span  ir.Span
	says  string // what a test means, for the branches of an explanation
	args  []*term
	value num.Value // of a constant
	table *ir.Table
	score *score
	scope *scope // that holds a variable; or that a call or a comprehension opens

	lo, hi float64  // of its value, or of the items of a list
	free   []*scope // those whose variables it reads, outermost first. With none it is closed
	pools  uint64   // of those scopes, the pools that it is made of or asks about
	rolls  bool
	single bool // it is a pool of one die
	voids  bool // it may be void
	size   int  // as a tree, up to a few
	height int  // down to what is known
	depth  int  // all the way down

	known *dist.Dist // once a stage has worked it out
	asked bool       // it has been a part of a stage
}

// A head says what a term does with its arguments.
type head struct {
	kind    ir.ExprKind
	builtin ir.Builtin
	op      operator // for a call, what it stands for
}

type termKey struct {
	head
	args [3]*term
}

// A scope is a function of the compiled program. A call of it has the value of each variable as an argument, and then its own.
type scope struct {
	level     int
	variables []*term
	given     bool // its one variable is rolled until it is not void

	// These are for the scope of a function that is given pools.
	questions []*term
	after     [64]uint64 // by pool: those whose answers its questions need
	item      *term      // stands for any one die
}

const termBytes = 500

// voidLabel stands for the empty die among the results of a function, until the rest are scaled up.
const voidLabel = "d{}"

func (t *term) closed() bool { return len(t.free) == 0 }

func (t *term) isConstant() bool { return t.kind == ir.Const && !t.voids }

func (t *term) applies(builtins ...ir.Builtin) bool {
	return t.kind == ir.Apply && slices.Contains(builtins, t.builtin)
}

func (t *term) isList() bool { return t.kind == ir.Apply && t.builtin.GivesList() }

// home returns the innermost scope that t reads, or nil.
func (t *term) home() *scope {
	if t.closed() {
		return nil
	}
	return t.free[len(t.free)-1]
}

// add makes t a term of the program, with all that follows from its arguments.
func (l *lowerer) add(t *term) *term {
	l.made++
	t.id, t.span, t.size = l.made, l.at, 1
	for _, arg := range t.args {
		t.free, t.pools, t.rolls = union(t.free, arg.free), t.pools|arg.pools, t.rolls || arg.rolls
		t.size, t.height, t.depth = min(t.size+arg.size, 1000), max(t.height, arg.height+1), max(t.depth, arg.depth+1)
	}
	if t.kind != ir.Read && t.scope != nil {
		t.free = slices.DeleteFunc(slices.Clone(t.free), func(s *scope) bool { return s == t.scope })
	}
	l.spend(600 + 20*len(t.args))
	l.hold(termBytes + 8*len(t.args) + t.value.Bytes())
	if t.closed() {
		t.pools = 0
		if t.height > l.mostHeight && !t.isList() {
			l.know(t)
		}
	}
	return t
}

func union(a, b []*scope) []*scope {
	if len(a) == 0 {
		return b
	}
	for _, s := range b {
		if !slices.Contains(a, s) {
			a = append(slices.Clip(a), s)
			slices.SortStableFunc(a, func(s, t *scope) int { return s.level - t.level })
		}
	}
	return a
}

// shared returns the one term with a head and up to three arguments, and calls build if there is none yet.
func (l *lowerer) shared(h head, args []*term, build func() *term) *term {
	key := termKey{head: h}
	copy(key.args[:], args)
	t := l.terms[key]
	if t == nil {
		t = build()
		l.terms[key] = t
	}
	l.spend(60)
	if !t.closed() {
		l.open()
	}
	return t
}

// node returns a term whose values lie within some bounds.
func (l *lowerer) node(h head, lo, hi float64, args ...*term) *term {
	return l.shared(h, args, func() *term {
		t := &term{head: h, args: slices.Clone(args), lo: lo, hi: hi}
		t.rolls = t.applies(ir.FnRange, ir.FnPool)
		t.voids = slices.ContainsFunc(args, func(arg *term) bool { return arg.voids })
		return l.add(t)
	})
}

// number is node for a number, which is a constant if its bounds leave no other.
func (l *lowerer) number(h head, lo, hi float64, args ...*term) *term {
	if lo == hi && math.Abs(lo) < 1<<53 {
		return l.whole(int64(lo))
	}
	return l.node(h, lo, hi, args...)
}

func applying(builtin ir.Builtin) head { return head{kind: ir.Apply, builtin: builtin} }

func (l *lowerer) whole(n int64) *term { return l.constant(num.Whole(n)) }

func (l *lowerer) constant(v num.Value) *term {
	var room [32]byte
	key := v.AppendKey(room[:0])
	t := l.constants[string(key)]
	if t == nil {
		t = &term{value: v, voids: v.Kind() == num.Label, lo: inf, hi: -inf}
		if !t.voids {
			t.lo, t.hi = v.Interval().Lo, v.Interval().Hi
		}
		l.constants[string(key)] = l.add(t)
	}
	l.spend(40)
	return t
}

func (l *lowerer) void() *term { return l.constant(num.Text(voidLabel)) }

// bounds returns those of a op b, for whole numbers or truth values.
func bounds(op operator, a, b *term) (lo, hi float64) {
	if max(-a.lo, a.hi, -b.lo, b.hi) < inf {
		if v, err := op.Apply(num.Between(a.lo, a.hi), num.Between(b.lo, b.hi)); err == nil {
			return math.Ceil(v.Interval().Lo), math.Floor(v.Interval().Hi)
		}
	}
	if op.Compares() {
		return 0, 1
	}
	return -inf, inf
}

// apply returns a op b as the compiled program means it.
func (l *lowerer) apply(op operator, a, b *term) *term {
	zero := func(t *term) bool { return t.lo == 0 && t.hi == 0 }
	switch {
	case a.isConstant() && b.isConstant():
		v, err := op.Apply(a.value, b.value)
		ir.Check(l.at, err)
		l.spend(int(op.Work(a.value, b.value)) + v.MakingWork())
		return l.constant(v)
	case op == num.Add && zero(a):
		return b
	case op <= num.Sub && zero(b), op == num.Mul && b.lo == 1 && b.hi == 1:
		return a
	case op == num.Max && a.lo >= b.hi, op == num.Min && a.hi <= b.lo:
		return a
	case op == num.Max && b.lo >= a.hi, op == num.Min && b.hi <= a.lo:
		return b
	case op <= num.Mul:
		if joined := l.joinScores(op, a, b); joined != nil {
			return joined
		}
		a, b = a.bare(), b.bare()
	}
	h := head{kind: ir.Fold, op: op}
	if op.Compares() {
		h.kind = ir.Compare
	}
	return l.shared(h, []*term{a, b}, func() *term {
		lo, hi := bounds(op, a, b)
		if op == num.Mul && l.expanding > 0 && len(a.free)+len(b.free) > 0 { // it may be worked out where its branch is not taken, so it must not grow without end
			l.require(max(-lo, hi) < inf || max(-a.lo, a.hi, -b.lo, b.hi) == inf)
		}
		if op.Compares() && lo == hi {
			return l.constant(num.Bool(lo == 1))
		}
		return l.number(h, lo, hi, a, b)
	})
}

// unary is apply for Neg and Abs.
func (l *lowerer) unary(op operator, a *term) *term {
	if a.isConstant() {
		return l.constant(fault.Must(op.Apply(a.value, num.Value{})))
	}
	lo, hi := bounds(op, a, l.whole(0))
	return l.number(head{kind: ir.Unary, op: op}, lo, hi, a)
}

// bare returns the truth value that t counts as 1 or 0, or else t.
func (t *term) bare() *term {
	if t.kind == ir.Fold && t.op == num.Add && t.args[1].isConstant() && t.args[1].lo == 0 && t.args[1].hi == 0 {
		return t.args[0]
	}
	return t
}

// asNumber undoes [term.bare].
func (l *lowerer) asNumber(t *term) *term {
	if t.kind == ir.Compare || t.kind == ir.And || t.kind == ir.Or || t.kind == ir.Unary && t.op == num.Not {
		return l.counted(t)
	}
	return t
}

// counted returns a truth value as 1 or 0.
func (l *lowerer) counted(test *term) *term {
	return l.number(head{kind: ir.Fold, op: num.Add}, test.lo, test.hi, test, l.whole(0))
}

// truth returns whether a number is other than 0.
func (l *lowerer) truth(t *term) *term {
	if t.bare() != t {
		return t.bare()
	}
	return l.apply(num.Differs, t, l.whole(0))
}

func (l *lowerer) not(test *term) *term {
	if test.isConstant() {
		return l.constant(num.Bool(!test.value.True()))
	}
	return saying(l.node(head{kind: ir.Unary, op: num.Not}, 0, 1, test), "!("+test.says+")")
}

// both returns a and b, or a or b, of two truth values.
func (l *lowerer) both(kind ir.ExprKind, a, b *term) *term {
	if b.isConstant() {
		a, b = b, a
	}
	switch {
	case !a.isConstant():
		return l.node(head{kind: kind}, 0, 1, a, b)
	case a.value.True() == (kind == ir.Or):
		return a
	}
	return b
}

// saying returns a test that has some words, unless it has others already.
func saying(test *term, words string) *term {
	if test.says == "" && !test.isConstant() {
		test.says = words
	}
	return test
}

// cases returns yes if a test holds, and otherwise no.
func (l *lowerer) cases(test, yes, no *term) *term {
	switch {
	case yes == no || test.isConstant() && test.value.True():
		return yes
	case test.isConstant():
		return no
	}
	return l.node(head{kind: ir.Cases}, min(yes.lo, no.lo), max(yes.hi, no.hi), test, yes, no)
}

func (l *lowerer) newScope() *scope {
	l.scopes++
	l.hold(1000)
	return &scope{level: l.scopes}
}

// declare returns a new variable of a scope.
func (l *lowerer) declare(s *scope, lo, hi float64) *term {
	t := l.add(&term{head: head{kind: ir.Read}, scope: s, free: []*scope{s}, lo: lo, hi: hi})
	s.variables = append(s.variables, t)
	return t
}

// enclose returns body with the variables of a scope rolled once each, as rolls says.
func (l *lowerer) enclose(s *scope, rolls []*term, body *term) *term {
	if !slices.Contains(body.free, s) {
		return body
	}
	return l.add(&term{head: head{kind: ir.Call}, scope: s, args: append(slices.Clip(rolls), body), lo: body.lo, hi: body.hi, voids: body.voids})
}

// once returns what body makes of some terms, of which the first few are rolled once for all their uses. The op tells one such formula from another.
func (l *lowerer) once(op operator, args []*term, few int, body func(values []*term) *term) *term {
	return l.shared(head{kind: ir.Call, op: op}, args, func() *term {
		s, values := l.newScope(), slices.Clone(args)
		var rolled []*term
		for i, t := range args[:few] {
			if t.rolls {
				rolled, values[i] = append(rolled, t), l.declare(s, t.lo, t.hi)
			}
		}
		return l.enclose(s, rolled, body(values))
	})
}
