package rules

import (
	"slices"
	"strings"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/syntax"
)

// A term is an expression from a pack or a user, with the pack's names that it reads.
type term struct {
	expr syntax.Expr
	uses []*symbol
}

func (p *Pack) term(e syntax.Expr) *term {
	uses, _ := p.freeNames(&syntax.Def{Value: e})
	return &term{expr: e, uses: uses}
}

// usesOf returns the pack's names that the terms read. A term may be nil.
func usesOf(terms ...*term) (uses []*symbol) {
	for _, t := range terms {
		if t != nil {
			uses = append(uses, t.uses...)
		}
	}
	return uses
}

func (t *term) text() string {
	if t == nil {
		return ""
	}
	return syntax.Format(t.expr)
}

// freeNames returns the pack's names that def reads, and whether it reads the target's life.
func (p *Pack) freeNames(def *syntax.Def) (uses []*symbol, life bool) {
	if _, plain := def.Value.(*syntax.Number); plain && def.Body == nil { // as most of a pack is
		return nil, false
	}
	p.eachUse(def, func(use syntax.Name, sym *symbol) {
		if sym == nil {
			life = life || use.Name == LifeLeft
		} else if !slices.ContainsFunc(uses, sym.same) {
			uses = append(uses, sym)
		}
	})
	return uses, life
}

// eachUse visits each use of a name that def does not declare. Its symbol is nil unless it is the pack's.
func (p *Pack) eachUse(def *syntax.Def, visit func(use syntax.Name, sym *symbol)) {
	syntax.Free(def, func(use syntax.Name, called bool) *syntax.Def {
		sym := p.byName[symbolKey(use.Name, called)]
		if sym == nil && strings.Contains(use.Name, "=") {
			syntax.Inspect(def, func(n syntax.Node) bool {
				if c, ok := n.(*syntax.Call); ok && c.With != nil && c.With.Key == use.Name && sym == nil {
					sym = p.variantOf(c)
				}
				return sym == nil
			})
		}
		if visit(use, sym); sym == nil {
			return nil
		}
		return sym.def
	})
}

// A value is a constant or, where a roll or a free name is involved, an
// expression. Working out the constants here is what lets two sets of effects
// be seen to resolve alike. No operation repeats an operand, so a roll within
// a value is still rolled once.
type value struct {
	n    num.Rat
	expr syntax.Expr // nil for the constant n
}

// maxBits keeps constants small enough that folding is always quick. Larger
// ones are left to the evaluator, which has a budget.
const maxBits = 4096

func constant(n int64) value { return value{n: num.Int(n)} }

func (v value) known() bool { return v.expr == nil }

func (v value) is(n int64) bool { return v.known() && v.n.Equal(num.Int(n)) }

// atLeast reports whether v is known not to be below w.
func (v value) atLeast(w value) bool { return v.known() && w.known() && v.n.Cmp(w.n) >= 0 }

func (v value) tree() syntax.Expr {
	switch {
	case !v.known():
		return v.expr
	case v.n.Sign() < 0:
		return &syntax.Unary{Op: syntax.Neg, X: &syntax.Number{Value: v.n.Neg()}}
	default:
		return &syntax.Number{Value: v.n}
	}
}

// truth returns the tree of v as a condition, which holds if v is above 0.
func (v value) truth() syntax.Expr {
	if v.known() {
		return &syntax.Bool{Value: v.n.Sign() > 0}
	}
	return syntax.NewBinary(v.expr, syntax.Greater, &syntax.Number{})
}

// apply returns v op w.
func (v value) apply(op syntax.Op, w value) value {
	if v.known() && w.known() && v.n.Bits()+w.n.Bits() < maxBits {
		switch {
		case op == syntax.Add:
			return value{n: v.n.Add(w.n)}
		case op == syntax.Sub:
			return value{n: v.n.Sub(w.n)}
		case op == syntax.Mul:
			return value{n: v.n.Mul(w.n)}
		case op == syntax.Div && !w.is(0):
			return value{n: v.n.Div(w.n)}
		case op == syntax.FloorDiv && !w.is(0):
			return value{n: v.n.Div(w.n).Floor()}
		}
	}
	if op == syntax.Add && v.is(0) {
		return w
	}
	return value{expr: syntax.NewBinary(v.number(), op, w.number())}
}

// number returns the tree of v for arithmetic, which has no place of its own to fail at if v is a list.
func (v value) number() syntax.Expr {
	if !isList(v.expr) {
		return v.tree()
	}
	return &syntax.Fault{Span: v.expr.Pos(), Err: fault.Inputf("this stat is a list, but a shift, an effect, a cap or rounding works on numbers; " +
		"a list can only be replaced whole, so build it from stats that are numbers")}
}

// isList reports whether e is written as a list.
func isList(e syntax.Expr) bool {
	switch e.(type) {
	case *syntax.List, *syntax.Each:
		return true
	}
	return false
}

func (v value) plus(w value) value  { return v.apply(syntax.Add, w) }
func (v value) minus(w value) value { return v.apply(syntax.Sub, w) }
func (v value) times(w value) value { return v.apply(syntax.Mul, w) }

func (v value) max(w value) value {
	switch {
	case v.atLeast(w):
		return v
	case w.atLeast(v):
		return w
	}
	return call("max", v, w)
}

func (v value) min(w value) value {
	switch {
	case v.atLeast(w):
		return w
	case w.atLeast(v):
		return v
	}
	return call("min", v, w)
}

func (v value) floor() value {
	if v.known() {
		return value{n: v.n.Floor()}
	}
	return call("floor", v)
}

// where returns v if cond holds, and otherwise 0.
func (v value) where(cond value) value {
	switch {
	case !cond.known():
		return value{expr: &syntax.Cond{Cases: []syntax.Case{{If: cond.expr, Then: v.tree()}}, Else: &syntax.Number{}}}
	case cond.n.Sign() > 0:
		return v
	}
	return value{}
}

func call(name string, args ...value) value {
	c := &syntax.Call{Func: syntax.Name{Name: name}}
	for _, arg := range args {
		c.Args = append(c.Args, arg.number())
	}
	return value{expr: c}
}

// fold works out e if it is plain arithmetic on numbers and on names whose
// value lookup knows. Otherwise the result is e itself.
func fold(e syntax.Expr, lookup func(name string) (num.Rat, bool)) value {
	v := value{expr: e}
	switch e := e.(type) {
	case *syntax.Number:
		v = value{n: e.Value}
	case *syntax.Bool:
		v = constant(0)
		if e.Value {
			v = constant(1)
		}
	case *syntax.Name:
		if n, ok := lookup(e.Name); ok {
			v = value{n: n}
		}
	case *syntax.Unary:
		if x := fold(e.X, lookup); e.Op == syntax.Neg {
			v = constant(0).minus(x)
		} else if x.is(0) || x.is(1) {
			v = constant(1).minus(x)
		}
	case *syntax.Call: // no pack may define these three
		join := map[string]func(value, value) value{"min": value.min, "max": value.max}[e.Func.Name]
		switch {
		case e.Weights != nil:
		case e.Func.Name == "floor" && len(e.Args) == 1:
			v = fold(e.Args[0], lookup).floor()
		case join != nil && len(e.Args) == 2:
			v = join(fold(e.Args[0], lookup), fold(e.Args[1], lookup))
		}
	case *syntax.Binary:
		v = fold(e.X, lookup)
		for i := 0; i < len(e.Links) && v.known(); i++ {
			v = v.apply(e.Links[i].Op, fold(e.Links[i].Y, lookup))
		}
	}
	if !v.known() {
		return value{expr: e}
	}
	return v
}

// literal is fold for an expression that may read no name.
func literal(e syntax.Expr) value {
	return fold(e, func(string) (num.Rat, bool) { return num.Rat{}, false })
}
