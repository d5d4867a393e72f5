package solve

import (
	"slices"

	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/syntax"
)

// free is the shape of anything made of parts that do not depend on x at all.
func (w *walker) free(parts ...shape) shape {
	if w.discrete(parts...).chance > 0 {
		return w.fail()
	}
	return shape{}
}

// discrete is the shape of any function of parts that are rolled once each, and
// whose outcomes do not move with x.
func (w *walker) discrete(parts ...shape) shape {
	var s shape
	for _, part := range parts {
		if part.value > 0 {
			return w.fail()
		}
		s.chance += part.chance
	}
	return s
}

// either is the shape of one of the options, chosen without regard to x.
func either(options []shape) shape {
	var s shape
	for _, option := range options {
		s.value, s.chance = max(s.value, option.value), max(s.chance, option.chance)
	}
	return s
}

func (w *walker) apply(s shape, op syntax.Op, t shape) shape {
	known, chance := s.known && t.known, s.chance+t.chance
	switch {
	case op == syntax.Add && known:
		return line(s.a.Add(t.a), s.b.Add(t.b))
	case op == syntax.Sub && known:
		return line(s.a.Sub(t.a), s.b.Sub(t.b))
	case op == syntax.Add || op == syntax.Sub:
		return shape{value: max(s.value, t.value), chance: chance}
	case (op == syntax.Mul || op == syntax.And) && known && s.value+t.value <= 1:
		return line(s.a.Mul(t.a), s.a.Mul(t.b).Add(s.b.Mul(t.a)))
	case op == syntax.Mul:
		return shape{value: s.value + t.value, chance: chance}
	case op == syntax.Or && s.constant() && t.constant():
		return truth(s.a.Sign() != 0 || t.a.Sign() != 0)
	case op == syntax.Div && t.constant() && t.a.Sign() != 0:
		return w.apply(s, syntax.Mul, fixed(num.Int(1).Div(t.a)))
	case op == syntax.Div && t.value == 0:
		return shape{value: s.value, chance: chance}
	case op == syntax.Pow && s.value > 0:
		return shape{value: s.value * w.count(t), chance: s.chance}
	}
	return w.discrete(s, t)
}

// count returns a whole constant from 0 up to where it would fail anyway.
func (w *walker) count(s shape) int {
	n, whole := s.a.Int64()
	if !s.constant() || !whole || n < 0 || n > maxDegree {
		w.fail()
		return 0
	}
	return int(n)
}

// ends returns the sign of s - t at each end of the piece, for known shapes.
func (w *walker) ends(s, t shape) (atLo, atHi int) {
	gap := polynomial{s.a.Sub(t.a), s.b.Sub(t.b)}
	return gap.at(w.piece.Lo).Sign(), gap.at(w.piece.Hi).Sign()
}

func (w *walker) compare(s shape, op syntax.Op, t shape) shape {
	if s.known && t.known {
		if atLo, atHi := w.ends(s, t); atLo*atHi >= 0 && op.Holds(atLo) == op.Holds(atHi) {
			return truth(op.Holds(atLo))
		}
	}
	return w.discrete(s, t)
}

// extreme is the higher (sign 1) or lower (sign -1) of s and t. Where two lines
// cross within the piece, it asks for a split.
func (w *walker) extreme(sign int, s, t shape) shape {
	if !s.known || !t.known {
		return w.discrete(s, t)
	}
	atLo, atHi := w.ends(s, t)
	switch {
	case atLo*atHi < 0:
		if !w.failed {
			w.corner = new(t.a.Sub(s.a).Div(s.b.Sub(t.b)))
		}
		return w.fail()
	case (atLo+atHi)*sign > 0:
		return s
	}
	return t
}

// repeated is the shape of any function of n fresh rolls of s.
func (w *walker) repeated(n, s shape) shape {
	if s.chance == 0 {
		return w.discrete(n, s)
	}
	return shape{chance: w.count(n) * w.discrete(s).chance}
}

func (w *walker) builtIn(name string, args []shape) shape {
	first, last, two := args[0], args[len(args)-1], fixed(num.Int(2))
	switch n := len(args); {
	case name == "chance":
		return shape{chance: first.value + first.chance}
	case name == "mean" || name == "P":
		return shape{value: first.value + first.chance}
	case name == "pick":
		return either(args)
	case name == "sum":
		s := w.repeated(first, shape{chance: last.chance})
		s.value = last.value
		return s
	case name == "min" || name == "max":
		for _, arg := range args[1:] {
			first = w.extreme(map[string]int{"min": -1, "max": 1}[name], first, arg)
		}
		return first
	case name == "clamp" && n == 3:
		return w.extreme(-1, w.extreme(1, first, args[1]), last)
	case name == "abs":
		return w.extreme(1, first, w.apply(truth(false), syntax.Sub, first))
	case slices.Contains([]string{"floor", "ceil", "round", "mod"}, name):
		return w.discrete(args...)
	case slices.Contains([]string{"lucky", "adv", "unlucky", "dis"}, name):
		return w.repeated(two, first)
	case name == "reroll" && n == 2:
		return w.discrete(w.repeated(two, first), last)
	case name == "luck" && first.constant() && first.a.Sign() == 0:
		return last
	case name == "luck" && first.constant():
		return w.repeated(fixed(first.a.Abs().Add(num.Int(1))), last)
	case (name == "best" || name == "worst") && n >= 2:
		return w.discrete(append(args[2:], w.repeated(first, args[1]))...)
	case name == "nth" && n == 3:
		return w.discrete(first, w.repeated(args[1], last))
	}
	return w.free(args...)
}
