package analysis

import (
	"github.com/luck/luck/internal/markov/passage"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/syntax"
)

// Steady returns a function that gives, for a value of the free name x, a stretch
// around it over which the formula's answers stay the same. It reads that off the
// text: x may be scaled and shifted, if it then meets a comparison, a min or max,
// or a rounding. Where it is used in any other way, the stretch is that one value.
func Steady(f Formula, x string) func(at num.Rat) passage.Piece {
	g := newGlossary(f, x)
	return func(at num.Rat) passage.Piece {
		r := &reader{glossary: g, at: at, seen: map[word]trend{}, moves: len(g.defs[word{x, false}]) > 0}
		if r.statements(f.Program.Stmts); r.moves {
			return passage.Only(at)
		}
		return r.stretch
	}
}

// A reader goes through a formula for one value of x, and narrows the stretch at
// each test that it meets.
type reader struct {
	*glossary
	at      num.Rat
	stretch passage.Piece
	moves   bool // x reaches an answer in a way that no stretch covers
	seen    map[word]trend
	depth   int
}

// opaque is the trend of something made of parts in an unknown way.
func (r *reader) opaque(parts ...trend) trend {
	for _, t := range parts {
		r.moves = r.moves || r.tread(t).b.Sign() != 0
	}
	return trend{}
}

// tread narrows the stretch to one step of a trend, and returns its value there.
func (r *reader) tread(t trend) trend {
	if !t.steps() {
		return t
	}
	whole := t.c.Add(t.d.Mul(r.at)).Floor()
	r.test(t.inner(), syntax.GreaterEq, level(whole))
	r.test(t.inner(), syntax.Less, level(whole.Add(num.Int(1))))
	return level(t.a.Add(t.k.Mul(whole)))
}

// plus adds known trends. Steps are kept as such only beside a constant.
func (r *reader) plus(t, u trend) trend {
	if t.flat() {
		t, u = u, t
	}
	if !u.flat() {
		t, u = r.tread(t), r.tread(u)
	}
	t.a, t.b = t.a.Add(u.a), t.b.Add(u.b)
	return t
}

// statements reads what statements use. What they define is read where it is used.
func (r *reader) statements(stmts []syntax.Stmt) {
	for _, s := range stmts {
		syntax.Inspect(s, func(n syntax.Node) bool {
			switch n := n.(type) {
			case *syntax.Def, *syntax.Param:
				return false
			case *syntax.Let:
				r.name(word{n.Name.Name, false})
				return false
			case syntax.Expr:
				r.opaque(r.expr(n))
				return false
			}
			return true
		})
	}
}

func (r *reader) name(w word) trend {
	if w == (word{r.x, false}) {
		return trend{known: true, b: num.Int(1)}
	}
	t, ok := r.seen[w]
	if ok {
		return t
	}
	r.seen[w] = trend{} // for recursion
	for _, def := range r.defs[w] {
		if def.Value == nil {
			continue
		}
		r.statements(def.Body)
		if t = r.expr(def.Value); w.called || len(r.defs[w]) > 1 || len(def.Body) > 0 {
			t = r.opaque(t)
		}
	}
	r.seen[w] = t
	return t
}

func (r *reader) expr(e syntax.Expr) trend {
	r.depth++
	defer func() { r.depth-- }()
	if r.moves = r.moves || r.depth > maxDepth; r.moves {
		return trend{}
	}
	switch e := e.(type) {
	case *syntax.Number:
		return level(e.Value)
	case *syntax.Bool:
		return verdict(e.Value)
	case *syntax.Name:
		return r.name(word{e.Name, false})
	case *syntax.Unary:
		return r.arithmetic(verdict(e.Op == syntax.Not), syntax.Sub, r.expr(e.X))
	case *syntax.Binary:
		t := r.expr(e.X)
		for _, link := range e.Links {
			t = r.arithmetic(t, link.Op, r.expr(link.Y))
		}
		return t
	case *syntax.Compare:
		all, left := verdict(true), r.expr(e.X)
		for _, link := range e.Links {
			right := r.expr(link.Y)
			all, left = r.arithmetic(all, syntax.And, r.test(left, link.Op, right)), right
		}
		return all
	case *syntax.Cond:
		return r.cases(e.Cases, e.Else)
	case *syntax.Call:
		return r.call(e)
	}
	syntax.Inspect(e, func(n syntax.Node) bool {
		if part, ok := n.(syntax.Expr); ok && part != e {
			r.opaque(r.expr(part))
		}
		return n == e
	})
	return trend{}
}

// cases reads only the branches that can be taken.
func (r *reader) cases(cases []syntax.Case, last syntax.Expr) trend {
	sure := true
	for _, c := range cases {
		if test := r.expr(c.If); !test.flat() {
			sure = false
			r.opaque(test, r.expr(c.Then))
		} else if test.a.Sign() != 0 {
			last = c.Then
			break
		}
	}
	if sure {
		return r.expr(last)
	}
	return r.opaque(r.expr(last))
}

func (r *reader) arithmetic(t trend, op syntax.Op, u trend) trend {
	if op != syntax.Add && op != syntax.Sub && !t.flat() && !u.flat() {
		t, u = r.tread(t), r.tread(u)
	}
	divides := u.flat() && u.a.Sign() != 0
	switch {
	case !t.known || !u.known || t.bits()+u.bits() > 1<<14:
	case op == syntax.Add:
		return r.plus(t, u)
	case op == syntax.Sub:
		return r.plus(t, u.times(num.Int(-1)))
	case (op == syntax.Mul || op == syntax.And) && u.flat():
		return t.times(u.a)
	case op == syntax.Mul && t.flat():
		return u.times(t.a)
	case op == syntax.Or && t.flat() && u.flat():
		return verdict(t.a.Sign() != 0 || u.a.Sign() != 0)
	case op == syntax.Div && divides:
		return t.times(num.Int(1).Div(u.a))
	case op == syntax.FloorDiv && divides:
		return r.floor(t.times(num.Int(1).Div(u.a)))
	}
	return r.opaque(t, u)
}

// test settles "t op u", and narrows the stretch to where it comes out alike.
func (r *reader) test(t trend, op syntax.Op, u trend) trend {
	if !t.known || !u.known {
		return r.opaque(t, u)
	}
	gap := r.plus(t, u.times(num.Int(-1)))
	if gap.steps() {
		return r.testSteps(gap, op)
	}
	holds := op.Holds(gap.a.Add(gap.b.Mul(r.at)).Sign())
	if gap.flat() {
		return verdict(holds)
	}
	root := gap.a.Div(gap.b).Neg()
	edge := passage.End{At: root, Set: true, Open: op.Holds(0) != holds}
	for i, end := range [...]*passage.End{&r.stretch.Lo, &r.stretch.Hi} {
		side := 1 - 2*i
		order := r.at.Cmp(root) * side
		ends := order > 0 || order == 0 && op.Holds(-side*gap.b.Sign()) != holds
		if ends && end.Admits(root, side) {
			*end = edge
		}
	}
	return verdict(holds)
}

// testSteps is test of a trend with steps against 0.
func (r *reader) testSteps(gap trend, op syntax.Op) trend {
	root, rise := gap.a.Div(gap.k).Neg(), gap.k.Sign()
	if op.Holds(rise) != op.Holds(0) {
		r.test(gap.inner(), syntax.GreaterEq, level(root.Floor().Add(num.Int(1))))
	}
	if op.Holds(-rise) != op.Holds(0) {
		r.test(gap.inner(), syntax.GreaterEq, level(root.Ceil()))
	}
	return verdict(op.Holds(rise * gap.c.Add(gap.d.Mul(r.at)).Floor().Cmp(root)))
}

func (r *reader) floor(t trend) trend {
	switch t = r.tread(t); {
	case !t.known:
		return t
	case t.flat():
		return level(t.a.Floor())
	}
	return trend{known: true, k: num.Int(1), c: t.a, d: t.b}
}

// either returns t if "t op u", and otherwise u.
func (r *reader) either(t trend, op syntax.Op, u trend) trend {
	switch first := r.test(t, op, u); {
	case !first.known:
		return first
	case first.a.Sign() != 0:
		return t
	}
	return u
}

func (r *reader) call(e *syntax.Call) trend {
	args := make([]trend, len(e.Args))
	for i, arg := range e.Args {
		args[i] = r.expr(arg)
	}
	for _, weight := range e.Weights {
		r.opaque(r.expr(weight))
	}
	minus := num.Int(-1)
	switch name := e.Func.Name; {
	case len(r.defs[word{name, true}]) > 0 || len(args) == 0:
		r.name(word{name, true})
	case name == "min" || name == "max":
		op := syntax.LessEq
		if name == "max" {
			op = syntax.GreaterEq
		}
		for _, arg := range args[1:] {
			args[0] = r.either(args[0], op, arg)
		}
		return args[0]
	case name == "clamp" && len(args) == 3:
		return r.either(r.either(args[0], syntax.GreaterEq, args[1]), syntax.LessEq, args[2])
	case name == "floor":
		return r.floor(args[0])
	case name == "ceil":
		return r.floor(args[0].times(minus)).times(minus)
	case name == "round":
		return r.floor(r.arithmetic(args[0], syntax.Add, level(num.Frac(1, 2))))
	}
	return r.opaque(args...)
}
