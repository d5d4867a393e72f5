package eval_test

import (
	"math/big"

	"github.com/luck/luck/internal/syntax"
)

// sumsOf returns the names that need be no part of a state, with their weight in
// each subject: those that are only added to, and of which the subjects take a
// fixed multiple.
func sumsOf(stmts []syntax.Stmt, subjects []syntax.Expr) map[string][2]*big.Rat {
	sums := map[string][2]*big.Rat{}
	for _, s := range stmts {
		let, ok := s.(*syntax.Let)
		if !ok || !onlyAddedTo(let, stmts) {
			continue
		}
		weights := [2]*big.Rat{new(big.Rat), new(big.Rat)}
		for k, subject := range subjects {
			weights[k] = weightOf(let.Name.Name, subject)
		}
		if weights[0] != nil && weights[1] != nil {
			sums[let.Name.Name] = weights
		}
	}
	return sums
}

func onlyAddedTo(let *syntax.Let, stmts []syntax.Stmt) bool {
	name, added, used := let.Name.Name, false, false
	var look func(n syntax.Node) bool
	look = func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Show:
			return false
		case *syntax.Name:
			used = used || n.Name == name
		case *syntax.Let:
			used = used || n != let && n.Name.Name == name
			syntax.Inspect(n.Value, look)
			return false
		case *syntax.Assign:
			added = added || n.Name.Name == name
			used = used || n.Name.Name == name && n.Op == syntax.Set
			syntax.Inspect(n.Value, look)
			return false
		}
		return true
	}
	syntax.Inspect(&syntax.Program{Stmts: stmts}, look)
	return added && !used
}

// weightOf returns c if e is c × name plus something without the name, and otherwise nil.
func weightOf(name string, e syntax.Expr) *big.Rat {
	if !mentions(e, name) {
		return new(big.Rat)
	}
	switch e := e.(type) {
	case *syntax.Name:
		return big.NewRat(1, 1)
	case *syntax.Unary:
		if e.Op == syntax.Neg {
			return weightOf(name, syntax.NewBinary(&syntax.Number{}, syntax.Sub, e.X))
		}
	case *syntax.Binary:
		last, left := e.Links[len(e.Links)-1], e.X
		if len(e.Links) > 1 {
			left = &syntax.Binary{X: e.X, Links: e.Links[:len(e.Links)-1]}
		}
		a, b := weightOf(name, left), weightOf(name, last.Y)
		factor, leftFixed := left.(*syntax.Number)
		divisor, rightFixed := last.Y.(*syntax.Number)
		switch {
		case a == nil || b == nil:
		case last.Op == syntax.Add || last.Op == syntax.Sub:
			return operate(result{n: a}, last.Op, result{n: b}).n
		case last.Op == syntax.Mul && leftFixed:
			return times(factor.Value.Big(), b)
		case (last.Op == syntax.Mul || last.Op == syntax.Div) && rightFixed:
			return operate(result{n: a}, last.Op, result{n: divisor.Value.Big()}).n
		}
	}
	return nil
}

// mentions reports whether e reads a name, other than within a figure.
func mentions(e syntax.Expr, name string) (found bool) {
	syntax.Inspect(e, func(n syntax.Node) bool {
		if read, ok := n.(*syntax.Name); ok && read.Name == name {
			found = true
		}
		return figureAt(n) == nil
	})
	return found
}
