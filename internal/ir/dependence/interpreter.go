// Package dependence shows, without running a program, how its answers depend on
// one number x: as polynomials, or as a piecewise constant function.
//
// Both are abstract interpretations, and share one interpreter. To them x is the
// value of the binding that is named [X], whatever the program was compiled with.
package dependence

import (
	"math"

	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

// X names the binding that stands for x. No program can spell it.
const X = "the unknown"

// Past these, nothing is proved.
const (
	maxRevisits = 100_000 // of expressions, beyond one visit to each
	maxDepth    = 1000
	maxBits     = 1 << 14 // in the operands of arithmetic
)

// A domain says what is known of rolls, in values of type T. The zero T is a roll
// that does not depend on x. (The methods are exported only because the check for
// unused code does not see through a generic interface.)
type domain[T any] interface {
	Known(line) T
	Constant(T) (num.Rat, bool)
	// Binary takes any operation on two operands.
	Binary(T, num.Op, T) T
	// Cases is one of the options, as the tests turn out.
	Cases(tests, options []T) T
	// Apply takes dice, a pick, a decision, or a built-in that is no arithmetic.
	Apply(n *ir.Expr, args []T) T
	// Escape is told of values that the interpreter does not follow, through
	// statements or recursion. It fails unless the zero T will do for them.
	Escape(...T)
	Answer(T)
}

// An interpreter runs a program in a domain.
type interpreter[T any] struct {
	domain[T]
	// inline has each call followed with its own arguments. Otherwise they escape,
	// and a function is read only once.
	inline bool
	failed bool

	reassigned    map[*ir.Var]bool
	stack         []frame[T]
	summaries     map[*ir.Func]*summary[T]
	visits, depth int
}

// A frame holds the variables of one call, by slot.
type frame[T any] struct {
	fn   *ir.Func
	vars []T
}

// A summary is the result of a function that is read only once.
type summary[T any] struct {
	result          T
	done, reentered bool
}

// reassignedIn returns the variables that change after their let.
func reassignedIn(p *ir.Program) map[*ir.Var]bool {
	vars := map[*ir.Var]bool{}
	for _, fn := range append([]*ir.Func{p.Main}, p.Funcs...) {
		ir.Walk(fn.Body, func(s *ir.Stmt) {
			if s.Kind == ir.Assign && !s.Declares {
				vars[s.Var] = true
			}
		})
	}
	return vars
}

func (in *interpreter[T]) run(p *ir.Program, reassigned map[*ir.Var]bool) {
	in.reassigned, in.visits = reassigned, p.Exprs+maxRevisits
	in.stack, in.summaries = make([]frame[T], 0, 4), map[*ir.Func]*summary[T]{}
	in.enter(p.Main, nil)
}

func (in *interpreter[T]) fail() (none T) { //nolint:unparam // the zero T is for its caller to return
	in.failed = true
	return none
}

func (in *interpreter[T]) enter(fn *ir.Func, args []T) (result T) {
	vars := make([]T, len(fn.Vars))
	copy(vars, args)
	in.stack = append(in.stack, frame[T]{fn, vars})
	ir.Walk(fn.Body, func(s *ir.Stmt) {
		switch {
		case s.Kind == ir.Show:
			in.Answer(in.expr(s.Value))
		case s.Kind == ir.Assign && !in.reassigned[s.Var]:
			vars[s.Var.Slot] = in.expr(s.Value)
		default:
			s.Roots(func(n *ir.Expr) { in.Escape(in.expr(n)) })
		}
	})
	if fn.Value != nil {
		result = in.expr(fn.Value)
	}
	in.stack = in.stack[:len(in.stack)-1]
	return result
}

func (in *interpreter[T]) call(fn *ir.Func, args []T) T {
	switch {
	case fn.Name == X:
		return in.Known(line{b: num.Int(1)})
	case in.inline && fn.Args+len(fn.Outer) > 0:
		return in.enter(fn, args)
	case fn.Args > 0:
		in.Escape(args...)
	}
	s := in.summaries[fn]
	if s != nil {
		s.reentered = !s.done
		return s.result
	}
	s = &summary[T]{}
	in.summaries[fn] = s
	result := in.enter(fn, nil)
	if s.reentered { // the inner calls were taken not to depend on x
		in.Escape(result)
	} else {
		s.result = result
	}
	s.done = true
	return s.result
}

func (in *interpreter[T]) expr(n *ir.Expr) (unknown T) {
	in.visits--
	if in.failed || in.visits < 0 || in.depth > maxDepth {
		return in.fail()
	}
	in.depth++
	defer func() { in.depth-- }()
	switch n.Kind {
	case ir.Const:
		if r, ok := n.Value.Rat(); ok {
			return in.Known(line{a: r})
		}
		return unknown // a label
	case ir.Read, ir.Replay:
		i := len(in.stack) - 1
		for in.stack[i].fn != n.Var.Func {
			i--
		}
		return in.stack[i].vars[n.Var.Slot]
	case ir.Unary:
		return in.unary(n.Ops[0], in.expr(n.Args[0]))
	case ir.Fold, ir.And, ir.Or, ir.Compare:
		return in.chain(n)
	case ir.Cases:
		return in.branch(n.Args)
	}
	args := make([]T, len(n.Args))
	for i, arg := range n.Args {
		args[i] = in.expr(arg)
	}
	if n.Kind == ir.Call {
		return in.call(n.Func, args)
	}
	return in.Apply(n, args)
}

// chain takes operands that are joined from the left. Truth values are 1 and 0.
func (in *interpreter[T]) chain(n *ir.Expr) T {
	var all T
	left := in.expr(n.Args[0])
	for i, arg := range n.Args[1:] {
		switch right := in.expr(arg); {
		case n.Kind == ir.Compare && i == 0:
			all, left = in.fold(left, n.Ops[i], right), right
		case n.Kind == ir.Compare:
			all, left = in.fold(all, num.Mul, in.fold(left, n.Ops[i], right)), right
		case n.Kind == ir.And:
			left = in.fold(left, num.Mul, right)
		case n.Kind == ir.Or:
			left = in.unary(num.Not, in.fold(in.unary(num.Not, left), num.Mul, in.unary(num.Not, right)))
		default:
			left = in.fold(left, n.Ops[i], right)
		}
	}
	if n.Kind == ir.Compare {
		return all
	}
	return left
}

func (in *interpreter[T]) unary(op num.Op, t T) T {
	switch one := in.Known(line{a: num.Int(1)}); op {
	case num.Not:
		return in.fold(one, num.Sub, t)
	case num.Neg:
		return in.fold(in.Known(line{}), num.Sub, t)
	case num.Abs:
		return in.fold(t, num.Max, in.unary(num.Neg, t))
	case num.Ceil:
		return in.unary(num.Neg, in.unary(num.Floor, in.unary(num.Neg, t)))
	case num.Round:
		return in.unary(num.Floor, in.fold(t, num.Add, in.Known(line{a: num.Frac(1, 2)})))
	default:
		return in.fold(t, num.Quo, one)
	}
}

// fold works out an operation on constants, and leaves any other to the domain.
func (in *interpreter[T]) fold(s T, op num.Op, t T) T {
	a, knowsA := in.Constant(s)
	b, knowsB := in.Constant(t)
	if knowsA && knowsB && a.Bits()+b.Bits() <= maxBits && (op != num.Pow || float64(a.Bits())*math.Abs(b.Float()) <= maxBits) {
		if v, err := op.Apply(num.Num(a), num.Num(b)); err == nil {
			r, _ := v.Rat()
			return in.Known(line{a: r})
		}
	}
	if op == num.Div && knowsB && b.Sign() != 0 {
		op, t = num.Mul, in.Known(line{a: num.Int(1).Div(b)})
	}
	return in.Binary(s, op, t)
}

// branch follows only the cases that can be taken.
func (in *interpreter[T]) branch(args []*ir.Expr) T {
	var tests, options []T
	for ; len(args) > 1; args = args[2:] {
		test := in.expr(args[0])
		holds, sure := in.Constant(test)
		if !sure {
			tests, options = append(tests, test), append(options, in.expr(args[1]))
		} else if holds.Sign() != 0 {
			args = args[1:]
			break
		}
	}
	if tests == nil {
		return in.expr(args[0])
	}
	return in.Cases(tests, append(options, in.expr(args[0])))
}

// A line is a + b*x.
type line struct{ a, b num.Rat }

func (l line) at(x num.Rat) num.Rat { return l.a.Add(l.b.Mul(x)) }
func (l line) plus(m line) line     { return line{l.a.Add(m.a), l.b.Add(m.b)} }
func (l line) minus(m line) line    { return line{l.a.Sub(m.a), l.b.Sub(m.b)} }
func (l line) times(k num.Rat) line { return line{l.a.Mul(k), l.b.Mul(k)} }
func (l line) root() num.Rat        { return l.a.Div(l.b).Neg() }
func (l line) bits() int            { return l.a.Bits() + l.b.Bits() }

func truth(holds bool) line {
	r, _ := num.Bool(holds).Rat()
	return line{a: r}
}
