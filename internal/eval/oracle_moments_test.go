package eval_test

import (
	"math"
	"math/big"
	"slices"

	"github.com/luck/luck/internal/syntax"
)

// An expected answer is what the oracle's chains say of it.
type expected struct {
	moments
	root  bool    // the answer is a standard deviation, and the mean here is its square
	scale float64 // the size of the answer, or of the amounts that it is made of
}

// A reckoner answers a program through its chains.
type reckoner struct {
	*oracle
	kinds   kinds
	sign    int
	largest float64
}

// reckon returns the answers of prog, or the reason why it gives none.
func reckon(prog *syntax.Program, seen kinds) (answers []expected, reason noVerdict) {
	defer reason.catch()
	o := &oracle{steps: 10_000, figures: map[*syntax.Call]result{}}
	for i, s := range prog.Stmts {
		r := &reckoner{oracle: o, kinds: seen, sign: 1}
		switch s := s.(type) {
		case *syntax.Show:
			answers = append(answers, r.expect(prog.Stmts[:i], s.Value))
		case *syntax.Objective:
			if s.Minimize {
				r.sign = -1
			}
			answers = append(answers, r.expect(prog.Stmts[:i], s.Value))
		}
	}
	return answers, ""
}

// figureAt returns n if it is a call that turns a roll into one number.
func figureAt(n syntax.Node) *syntax.Call {
	call, ok := n.(*syntax.Call)
	if ok && slices.Contains([]string{"mean", "P", "sd", "rate"}, call.Func.Name) {
		return call
	}
	return nil
}

// subjectOf returns x if e is the figure name(x).
func subjectOf(name string, e syntax.Expr) syntax.Expr {
	call := figureAt(e)
	if call == nil || call.Func.Name != name {
		return nil
	}
	return call.Args[0]
}

func (r *reckoner) expect(before []syntax.Stmt, e syntax.Expr) (want expected) {
	var top, bottom syntax.Expr
	if ratio, ok := e.(*syntax.Binary); ok && len(ratio.Links) == 1 && ratio.Links[0].Op == syntax.Div {
		top, bottom = subjectOf("rate", ratio.X), subjectOf("rate", ratio.Links[0].Y)
	}
	switch x := subjectOf("sd", e); {
	case x != nil:
		want = expected{moments: moments{mean: r.moments(before, x).variance, variance: new(big.Rat)}, root: true}
	case top != nil && bottom != nil:
		want.moments = moments{mean: r.chain(before, top, bottom).bestRatio(r.sign), variance: new(big.Rat)}
	default:
		want.moments = r.moments(before, e)
	}
	want.scale = max(1, r.largest)
	return want
}

func (r *reckoner) chain(stmts []syntax.Stmt, subjects ...syntax.Expr) *chain {
	c := r.explore(stmts, subjects...)
	r.largest = max(r.largest, c.largest)
	return c
}

func (r *reckoner) moments(before []syntax.Stmt, e syntax.Expr) moments {
	syntax.Inspect(e, func(n syntax.Node) bool {
		call := figureAt(n)
		switch {
		case call == nil:
		case call.Func.Name == "rate":
			r.figures[call] = result{n: r.chain(before, call.Args[0]).bestRate(r.sign, r.kinds)}
		case call.Func.Name == "sd":
			panic(noVerdict("arithmetic on a root"))
		default:
			r.figures[call] = result{n: r.moments(before, call.Args[0]).mean}
		}
		return call == nil
	})
	// Apart from its rates, an answer reads only what forever leaves alone.
	forever := slices.IndexFunc(before, func(s syntax.Stmt) bool { _, ok := s.(*syntax.Forever); return ok })
	if forever >= 0 {
		before = before[:forever]
	}
	m := r.chain(before, e).atEnd(r.sign, r.kinds)
	if m.mean != nil {
		r.largest = max(r.largest, math.Abs(floatOf(m.mean)))
	}
	if m.variance != nil {
		r.largest = max(r.largest, math.Sqrt(floatOf(m.variance)))
	}
	return m
}
