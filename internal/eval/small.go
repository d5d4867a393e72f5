package eval

import (
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

// Inside loops and enumerations, most expressions are sums and tests of small
// whole numbers. These are worked out in registers, without copying slots about.
// Whatever does not fit is left to compute, errors included.

// mostSmall keeps a sum or a product of two small numbers within 64 bits.
const mostSmall = 1 << 31

// A smallKind tells what came of the attempt.
type smallKind uint8

const (
	notSmall smallKind = iota
	smallNumber
	smallTruth
)

func smallOf(v *num.Value) (int64, smallKind) {
	switch x, whole := v.Int64(); {
	case !whole || x > mostSmall || x < -mostSmall:
		return 0, notSmall
	case v.Kind() == num.Truth:
		return x, smallTruth
	default:
		return x, smallNumber
	}
}

// small returns the value of a Simple expression, if it meets nothing
// but small whole numbers and truth values.
func (f *frame) small(n *ir.Expr) (int64, smallKind) {
	switch n.Kind {
	case ir.Const:
		return smallOf(&n.Value)
	case ir.Read:
		if s := &f.of(n.Var.Func).slots[n.Var.Slot]; s.d == nil {
			return smallOf(&s.v)
		}
		return 0, notSmall
	case ir.And, ir.Or:
		for _, arg := range n.Args {
			if x, kind := f.small(arg); kind != smallTruth {
				return 0, notSmall
			} else if (x == 1) == (n.Kind == ir.Or) {
				return x, smallTruth
			}
		}
		return oneIf(n.Kind == ir.And), smallTruth
	case ir.Cases:
		for i := 0; i+1 < len(n.Args); i += 2 {
			if x, kind := f.small(n.Args[i]); kind != smallTruth {
				return 0, notSmall
			} else if x == 1 {
				return f.small(n.Args[i+1])
			}
		}
		return f.small(n.Args[len(n.Args)-1])
	}
	x, kind := f.small(n.Args[0])
	for i, op := range n.Ops {
		y, other := f.small(n.Args[i+1])
		if kind == notSmall || other == notSmall {
			return 0, notSmall
		}
		// Only the higher or the lower of two truth values is one again.
		kind = min(kind, other)
		if op <= num.Mul {
			kind = smallNumber
		}
		switch op {
		case num.Add:
			x += y
		case num.Sub:
			x -= y
		case num.Mul:
			x *= y
		case num.Min:
			x = min(x, y)
		case num.Max:
			x = max(x, y)
		default:
			x, kind = oneIf(op.Holds(int(max(-1, min(x-y, 1))))), smallTruth
		}
		if x > mostSmall || x < -mostSmall {
			return 0, notSmall
		}
	}
	return x, kind
}

func oneIf(b bool) int64 {
	if b {
		return 1
	}
	return 0
}
