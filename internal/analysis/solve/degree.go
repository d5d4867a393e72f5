package solve

import (
	"slices"

	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/syntax"
)

// A Piece is a stretch on which a mean is a polynomial of at most some degree.
type Piece struct {
	Lo, Hi num.Rat
	Degree int
}

// A Formula is a program with the bindings and library that it is run with.
type Formula struct {
	Program *syntax.Program
	Env     syntax.Env
}

// Past these, a proof is not tried.
const (
	maxDegree = 24
	maxPieces = 16
	maxVisits = 100_000
	maxDepth  = 400
)

// Pieces shows, from their text alone, that the means of all the formulas'
// answers are piecewise polynomials in the free name x, from lo to hi. It
// returns nil if it cannot: for loops, say, or for a threshold that moves with x.
func Pieces(formulas []Formula, x string, lo, hi num.Rat) []Piece {
	pieces := []Piece{{Lo: lo, Hi: hi}}
	for i := 0; i < len(pieces); {
		w := &walker{x: x, piece: pieces[i]}
		for _, f := range formulas {
			w.formula(f)
		}
		switch {
		case w.corner != nil && len(pieces) < maxPieces:
			pieces = slices.Insert(pieces, i+1, Piece{Lo: *w.corner, Hi: pieces[i].Hi})
			pieces[i].Hi = *w.corner
		case w.failed:
			return nil
		default:
			pieces[i] = w.piece
			i++
		}
	}
	return pieces
}

// A shape bounds how a roll depends on x: each outcome is a polynomial of degree
// value at most, and its chance is one of degree chance at most. A name that is
// rolled once counts at each use, which can only overstate that.
type shape struct {
	value, chance int
	known         bool    // it is no roll, but just a + b*x
	a, b          num.Rat // if known
}

func line(a, b num.Rat) shape {
	return shape{value: b.Sign() * b.Sign(), known: a.Bits()+b.Bits() < 1024, a: a, b: b}
}

func fixed(a num.Rat) shape { return line(a, num.Rat{}) }

func truth(holds bool) shape { return fixed(num.Int(int64(num.Bool(holds).Float()))) }

func (s shape) constant() bool { return s.known && s.value == 0 }

// A walker finds the shapes in a formula, on one piece.
type walker struct {
	x             string
	piece         Piece
	bindings      []syntax.Binding
	root          *scope
	visits, depth int
	failed        bool
	corner        *num.Rat // where the piece must be split, if that was the first failure
}

// A scope is a chain of definitions, innermost first.
type scope struct {
	outer *scope
	name  string
	def   *syntax.Def // a recipe, to be read in home; if nil, the name has this shape:
	shape shape
	home  *scope
}

func (s *scope) find(name string, function bool) *scope {
	for ; s != nil; s = s.outer {
		if s.name == name && function == (s.def != nil && s.def.Args != nil) {
			return s
		}
	}
	return nil
}

func (w *walker) fail() shape {
	w.failed = true
	return shape{}
}

func (w *walker) formula(f Formula) {
	w.bindings, w.root = f.Env.Bindings, nil
	for _, def := range f.Env.Library {
		w.root = &scope{outer: w.root, name: def.Name.Name, def: def}
	}
	for s := w.root; s != nil; s = s.outer { // a library's defs all see each other
		s.home = w.root
	}
	w.block(f.Program.Stmts, w.root)
}

func (w *walker) block(stmts []syntax.Stmt, in *scope) *scope {
	for _, stmt := range stmts {
		switch stmt := stmt.(type) {
		case *syntax.Def:
			in = &scope{outer: in, name: stmt.Name.Name, def: stmt}
			in.home = in
		case *syntax.Let:
			in = &scope{outer: in, name: stmt.Name.Name, shape: w.expr(stmt.Value, in)}
		case *syntax.Param:
			in = &scope{outer: in, name: stmt.Name.Name, shape: w.bound(stmt.Name.Name, stmt.Value, in)}
		case *syntax.Show:
			s := w.expr(stmt.Value, in)
			if w.piece.Degree = max(w.piece.Degree, s.value+s.chance); w.piece.Degree > maxDegree {
				w.fail()
			}
		default:
			w.fail()
		}
	}
	return in
}

// bound returns the shape of a name after the bindings. Its default may be nil.
func (w *walker) bound(name string, value syntax.Expr, in *scope) shape {
	return w.expr(rebound(w.bindings, name, value), in)
}

func (w *walker) expr(e syntax.Expr, in *scope) shape {
	if w.visits++; w.failed || w.visits > maxVisits || w.depth > maxDepth {
		return w.fail()
	}
	w.depth++
	s := w.node(e, in)
	w.depth--
	if s.value > maxDegree || s.chance > maxDegree {
		return w.fail()
	}
	return s
}

func (w *walker) node(e syntax.Expr, in *scope) shape {
	switch e := e.(type) {
	case *syntax.Number:
		return fixed(e.Value)
	case *syntax.Bool:
		return truth(e.Value)
	case *syntax.Label:
		return shape{}
	case *syntax.Name:
		return w.name(e.Name, in)
	case *syntax.Range:
		return w.discrete(w.expr(e.Lo, in), w.expr(e.Hi, in))
	case *syntax.Dice, *syntax.Group:
		syntax.Inspect(e, func(n syntax.Node) bool {
			if part, ok := n.(syntax.Expr); ok && part != e {
				w.free(w.expr(part, in))
			}
			return n == e
		})
		return shape{}
	case *syntax.Unary:
		if e.Op == syntax.Not {
			return w.apply(truth(true), syntax.Sub, w.expr(e.X, in))
		}
		return w.apply(truth(false), syntax.Sub, w.expr(e.X, in))
	case *syntax.Binary:
		s := w.expr(e.X, in)
		for _, link := range e.Links {
			s = w.apply(s, link.Op, w.expr(link.Y, in))
		}
		return s
	case *syntax.Compare:
		all, left := truth(true), w.expr(e.X, in)
		for _, link := range e.Links {
			right := w.expr(link.Y, in)
			all, left = w.apply(all, syntax.And, w.compare(left, link.Op, right)), right
		}
		return all
	case *syntax.Cond:
		return w.cond(e, in)
	case *syntax.Call:
		return w.call(e, in)
	}
	return w.fail()
}

func (w *walker) name(name string, in *scope) shape {
	switch found := in.find(name, false); {
	case name == w.x:
		return line(num.Rat{}, num.Int(1))
	case found == nil:
		return w.bound(name, nil, w.root)
	case found.def != nil:
		return w.expr(found.def.Value, w.block(found.def.Body, found.home))
	default:
		return found.shape
	}
}

// cond follows only the branches that can be taken.
func (w *walker) cond(e *syntax.Cond, in *scope) shape {
	var tests, branches []shape
	last := e.Else
	for _, c := range e.Cases {
		test := w.expr(c.If, in)
		if !test.constant() {
			tests, branches = append(tests, test), append(branches, w.expr(c.Then, in))
		} else if test.a.Sign() != 0 {
			last = c.Then
			break
		}
	}
	if tests == nil {
		return w.expr(last, in)
	}
	s := either(append(branches, w.expr(last, in)))
	s.chance += w.discrete(tests...).chance
	return s
}

func (w *walker) call(e *syntax.Call, in *scope) shape {
	args := make([]shape, len(e.Args))
	for i, arg := range e.Args {
		args[i] = w.expr(arg, in)
	}
	for _, weight := range e.Weights {
		w.free(w.expr(weight, in))
	}
	found := in.find(e.Func.Name, true)
	switch {
	case found == nil && len(args) > 0:
		return w.builtIn(e.Func.Name, args)
	case found == nil || len(found.def.Args) != len(args):
		return w.fail()
	}
	inner := found.home
	for i, arg := range found.def.Args {
		inner = &scope{outer: inner, name: arg.Name.Name, shape: args[i]}
	}
	return w.expr(found.def.Value, w.block(found.def.Body, inner))
}

// rebound returns the value of a name as the bindings leave it.
func rebound(bindings []syntax.Binding, name string, value syntax.Expr) syntax.Expr {
	for _, b := range bindings {
		switch {
		case b.Name != name:
		case b.Op == syntax.Set:
			value = b.Value
		case value != nil && b.Op == syntax.AddAssign:
			value = syntax.NewBinary(value, syntax.Add, b.Value)
		case value != nil:
			value = syntax.NewBinary(value, syntax.Sub, b.Value)
		}
	}
	return value
}
