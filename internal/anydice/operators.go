package anydice

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

// value lowers an expression.
func (l *lowerer) value(e *expr) value {
	l.steps += stepWork
	switch e.form {
	case literal:
		return l.numberOf(e.number)
	case variable:
		return l.read(e.Span, e.id)
	case prefixed:
		v := l.value(e.args[0])
		l.at = e.Span
		return l.prefix(e.ops[0], v)
	case braces:
		return l.sequence(e)
	case call:
		return l.call(e)
	}
	v := l.value(e.args[0])
	for i, op := range e.ops {
		right := l.value(e.args[i+1])
		l.at = e.Span
		if i < len(e.ops)-1 {
			l.at.Start, l.at.End = e.args[0].Start, e.args[i+1].End
		}
		v = l.infix(op, v, right)
	}
	return v
}

func (l *lowerer) prefix(op operator, v value) value {
	switch {
	case op == num.Add:
		return v
	case op == opDice:
		return l.dice(whole(1), v)
	case op == opLength:
		return l.length(v)
	case v.isEmpty():
		return v
	case op == num.Not:
		return l.infix(num.Same, l.total(v), whole(0))
	case v.kind == dice:
		return value{kind: dice, n: v.n, term: l.unary(num.Neg, v.term)}
	}
	return l.infix(num.Sub, whole(0), v)
}

func (l *lowerer) length(v value) value {
	switch v.kind {
	case sequence:
		return whole(v.seq.len())
	case dice:
		l.require(v.n != uncounted)
		return whole(v.n)
	}
	return whole(int64(len(l.digits(v))))
}

// digits returns those of a number, each with its sign.
func (l *lowerer) digits(v value) (digits []num.Value) {
	n := l.known(v, "this")
	l.spend(100 + int(n.DigitWork()))
	text, negative := strings.CutPrefix(n.String(), "-")
	for _, c := range text {
		digit := int64(c - '0')
		if negative {
			digit = -digit
		}
		digits = append(digits, num.Whole(digit))
	}
	return digits
}

func (l *lowerer) infix(op operator, a, b value) value {
	if a.isSmall() && b.isSmall() {
		if v, ok := small(op, a.n, b.n); ok {
			return v
		}
	}
	switch {
	case op == opDice:
		return l.dice(a, b)
	case op == opAt:
		return l.pick(a, b)
	case op.Compares() && a.kind != dice && b.kind != dice && (a.kind == sequence || b.kind == sequence):
		return l.compareItems(op, a, b)
	case a.kind == sequence || b.kind == sequence:
		return l.infix(op, l.total(a), l.total(b))
	case a.isEmpty() && b.isEmpty(), (a.isEmpty() || b.isEmpty()) && op > num.Sub && op != opOr:
		return empty
	case a.isEmpty():
		a = die(l.whole(0))
	case b.isEmpty():
		b = die(l.whole(0))
	}
	k := max(a.kind, b.kind)
	if a.kind == dice || b.kind == dice {
		k = dice
	}
	return valueOf(k, l.combine(op, k, l.termOf(a), l.termOf(b)))
}

// small is infix in machine words, where that is enough.
func small(op operator, a, b int64) (v value, ok bool) {
	v.kind = number
	switch op {
	case num.Add:
		v.n, ok = num.AddInt(a, b)
	case num.Sub:
		v.n, ok = num.AddInt(a, -b)
	case num.Mul:
		v.n, ok = num.MulInt(a, b)
	case num.Quo:
		if b == 0 {
			return v, true
		}
		return whole(a / b), true
	case num.Min:
		return whole(min(a, b)), true
	case num.Max:
		return whole(max(a, b)), true
	case opAnd:
		return oneIf(a != 0 && b != 0), true
	case opOr:
		return oneIf(a != 0 || b != 0), true
	default:
		return oneIf(op.Holds(cmp.Compare(a, b))), op.Compares()
	}
	return v, ok
}

// combine returns a op b, as a value of some kind.
func (l *lowerer) combine(op operator, k kind, a, b *term) *term {
	switch {
	case op.Compares():
		return l.counted(l.apply(op, a, b))
	case op == opAnd:
		return l.counted(l.both(ir.And, l.truth(a), l.truth(b)))
	case op == opOr:
		return l.counted(l.both(ir.Or, l.truth(a), l.truth(b)))
	case op == num.Quo:
		return l.quotient(a, b)
	case op == num.Pow:
		return l.power(k, a, b)
	}
	return l.apply(op, a, b)
}

// quotient rounds toward zero, and is 0 for a divisor of 0. No part of it can fail.
func (l *lowerer) quotient(a, b *term) *term {
	if a.lo >= 0 && b.lo > 0 {
		return l.apply(num.Quo, a, b)
	}
	return l.once(num.Quo, []*term{a, b}, 2, func(v []*term) *term {
		size := l.apply(num.Quo, l.unary(num.Abs, v[0]), l.apply(num.Max, l.unary(num.Abs, v[1]), l.whole(1)))
		return l.apply(num.Mul, size, l.apply(num.Mul, l.sign(v[0]), l.sign(v[1])))
	})
}

// power rounds toward zero.
func (l *lowerer) power(k kind, a, b *term) *term {
	if !a.closed() || !b.closed() { // it may be worked out where its branch is not taken, so it must not fail
		_, most := bounds(num.Pow, &term{lo: max(-a.lo, a.hi, 1), hi: max(-a.lo, a.hi, 1)}, &term{lo: b.hi, hi: b.hi})
		l.require(b.lo >= 0 && most < math.MaxFloat64)
	}
	switch zero := a.lo <= 0 && a.hi >= 0; {
	case b.lo >= 0:
		return l.apply(num.Pow, a, b)
	case k != dice:
		ir.Fail(l.at, "a number has no negative power in AnyDice, which has whole numbers only")
	case zero:
		l.note(l.at, "0 has no negative power. Where that comes up, it counts as -2^63, as it does on the site.")
	}
	return l.once(num.Pow, []*term{a, b}, 2, func(v []*term) *term {
		base, exponent, zero := v[0], v[1], l.whole(0)
		isUnit := saying(l.apply(num.Same, l.unary(num.Abs, base), l.whole(1)), "the base is 1 or -1")
		isZero := saying(l.apply(num.Same, base, zero), "the base is 0")
		inverse := l.cases(isUnit, l.apply(num.Pow, l.sign(base), l.unary(num.Abs, exponent)), l.cases(isZero, l.whole(math.MinInt64), zero))
		return l.cases(saying(l.apply(num.Less, exponent, zero), "the exponent is negative"), inverse, l.apply(num.Pow, base, l.apply(num.Max, exponent, zero)))
	})
}

func (l *lowerer) sign(t *term) *term {
	return l.apply(num.Min, l.apply(num.Max, t, l.whole(-1)), l.whole(1))
}

// pick returns places@from.
func (l *lowerer) pick(places, from value) value {
	if places.isSmall() && from.kind == sequence && from.seq.runs == nil {
		if places.n < 1 || places.n > from.seq.len() {
			return whole(0)
		}
		return l.numberOf(from.seq.known[places.n-1])
	}
	if item, ok := l.place.itemOf(places, from); ok {
		return item
	}
	if places.kind == dice {
		ir.Fail(l.at, "a position must be a number or a sequence, not the die %s; to roll it first, pass it to a function that takes N:n", describe(places))
	}
	if places.kind != sequence {
		places = sequenceOf(l.known(places, "a position"))
	}
	l.require(places.seq.runs == nil)
	l.spend(stepWork * len(places.seq.known))
	switch {
	case from.kind == dice:
		return l.ranked(from, windowsOf(places.seq.known, from.n), l.lowestFirst)
	case from.kind != sequence:
		from = sequenceOf(l.digits(from)...)
		if l.lowestFirst {
			slices.Reverse(from.seq.known)
		}
	case from.seq.runs != nil:
		return l.pickRuns(windowsOf(places.seq.known, from.seq.len()), from.seq)
	}
	total := whole(0)
	for _, place := range places.seq.known {
		total = l.infix(num.Add, total, l.pick(whole(clamp(place)), from))
	}
	return total
}
