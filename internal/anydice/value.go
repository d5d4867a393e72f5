package anydice

import (
	"math"
	"strconv"

	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

// A kind is the type of a value. Those from summed on arise only while a function is lowered for all its rolls at once.
type kind uint8

const (
	unset kind = iota
	number
	sequence
	dice
	summed // a number on some rolls and dice on others, so only its total can be used
	final  // on some rolls a sequence or the empty die, so it can only be a result
	unsure // it cannot be used at all
)

// A value is what an expression or a variable stands for.
type value struct {
	kind kind
	// A number is n if it has no term. Dice are n of a term, unless n is uncounted; the empty die has no term.
	n    int64
	term *term
	seq  *items
}

// uncounted is the n of dice whose number depends on a roll. Their term is their total.
const uncounted = -1

var empty = value{kind: dice}

func whole(n int64) value { return value{kind: number, n: n} }

func die(t *term) value { return value{kind: dice, n: 1, term: t} }

func oneIf(holds bool) value {
	if holds {
		return whole(1)
	}
	return whole(0)
}

// valueOf returns a term as a number, a die, or a value of a later kind.
func valueOf(k kind, t *term) value {
	switch n, small := t.value.Int64(); {
	case k == dice:
		return die(t)
	case k == number && small && t.isConstant():
		return whole(n)
	}
	return value{kind: k, term: t}
}

func (l *lowerer) numberOf(v num.Value) value {
	if n, small := v.Int64(); small {
		return whole(n)
	}
	return value{kind: number, term: l.constant(v)}
}

// isSmall reports whether v is a number that is known, and is its n.
func (v value) isSmall() bool { return v.kind == number && v.term == nil }

func (v value) isEmpty() bool { return v.kind == dice && v.term == nil }

// isOpen reports whether v depends on a roll that a function has been given.
func (v value) isOpen() bool {
	return v.kind > dice || v.kind == dice && v.n == uncounted || v.term != nil && !v.term.closed() || v.seq != nil && v.seq.runs != nil
}

// total returns a sequence as a number, and dice as one die.
func (l *lowerer) total(v value) value {
	switch {
	case v.kind == sequence:
		return l.sumOf(v.seq)
	case v.kind == dice && v.n == uncounted:
		return die(v.term)
	case v.kind == dice && v.n > 1:
		return die(l.copies(l.whole(v.n), v.term))
	}
	l.require(v.kind <= summed)
	return v
}

// termOf returns the total of any value but the empty die.
func (l *lowerer) termOf(v value) *term {
	v = l.total(v)
	if v.isSmall() {
		return l.whole(v.n)
	}
	return v.term
}

// resultOf returns what a value adds to the die that a function gives.
func (l *lowerer) resultOf(v value) *term {
	switch {
	case v.isEmpty():
		return l.void()
	case v.kind == final:
		return v.term
	}
	return l.termOf(v)
}

// known returns a number, or the total of a sequence, which some text needs to be plain.
func (l *lowerer) known(v value, what string) num.Value {
	v = l.total(v)
	if v.isSmall() {
		return num.Whole(v.n)
	}
	if v.kind == dice {
		ir.Fail(l.at, "%s must be a number, not the die %s; to roll it first, pass it to a function that takes N:n", what, describe(v))
	}
	l.require(v.kind == number && v.term.isConstant())
	return v.term.value
}

// clamped is known for a count or a place, to which all huge numbers are alike.
func (l *lowerer) clamped(v value, what string) int64 { return clamp(l.known(v, what)) }

func clamp(v num.Value) int64 {
	const huge = 1 << 60
	if n, small := v.Int64(); small {
		return max(-huge, min(n, huge))
	}
	return int64(math.Copysign(huge, v.Float()))
}

// describe returns a value as it is written in the name of an output.
func describe(v value) string {
	switch t := v.term; {
	case v.isSmall():
		return strconv.FormatInt(v.n, 10)
	case v.kind == number:
		return t.value.String()
	case v.kind == sequence:
		return "{?}"
	case v.isEmpty():
		return "d{}"
	case v.n > 1:
		return strconv.FormatInt(v.n, 10) + describe(die(t))
	case t.isPlainDie():
		return "d" + t.args[1].value.String()
	case t.isConstant() && t.lo == 1:
		return "d1"
	case t.isConstant():
		return "d{" + t.value.String() + ".." + t.value.String() + "}"
	case t.applies(ir.FnRange) && t.closed():
		return "d{" + t.args[0].value.String() + ".." + t.args[1].value.String() + "}"
	}
	return "d{?}"
}
