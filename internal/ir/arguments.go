package ir

import (
	"math"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
)

// The checks below give a built-in's numbers their meaning, for the evaluator and
// the sampler alike. They take its arguments' values, without the subject, and unwind
// as [Fail] does.

// MaxRolls limits counts, so that they stay exact in a float64.
const MaxRolls = 1_000_000_000_000_000

// Number returns v, which is what its description says, as an exact number.
func (n *Expr) Number(v num.Value, what string) num.Rat {
	r, ok := v.Rat()
	switch {
	case ok:
	case v.Failed():
		Fail(n.Span, "%s", v.Label())
	case v.Kind() == num.Label:
		Fail(n.Span, "%s must be a number, not the label %q", what, v.Label())
	case v.Kind() == num.List:
		Fail(n.Span, "%s must be a number, not a list; for the sum of its items write total(…)", what)
	default:
		Check(n.Span, num.ErrUnbounded)
	}
	return r
}

// Whole is Number for a count of at least so much.
func (n *Expr) Whole(v num.Value, what string, least int) int {
	r := n.Number(v, what)
	switch size := r.Float(); {
	case !r.IsInt():
		Check(n.Span, fault.Fractionf("%s must be a whole number, not %s", what, v))
	case math.Abs(size) > MaxRolls:
		Check(n.Span, fault.Limitf("%s is past the limit of 1e15", what))
	case size < float64(least):
		Fail(n.Span, "%s must be at least %d, not %s", what, least, v)
	}
	count, _ := r.Int64()
	return int(count)
}

// Ends returns the ends of a range that is rolled.
func (n *Expr) Ends(values []num.Value) (lo, hi num.Rat) {
	lo, hi = n.wholeEnds(values)
	if lo.Cmp(hi) > 0 {
		Fail(n.Span, "the range %s..%s runs backward; write %s..%s", lo, hi, hi, lo)
	}
	return lo, hi
}

func (n *Expr) wholeEnds(values []num.Value) (lo, hi num.Rat) {
	lo, hi = n.Number(values[0], "the end of a range"), n.Number(values[1], "the end of a range")
	if !lo.IsInt() || !hi.IsInt() {
		Check(n.Span, fault.Fractionf("the ends of a range must be whole numbers, not %s..%s; use floor or round", values[0], values[1]))
	}
	return lo, hi
}

// Probability checks that v lies from 0 to 1, as far as can be told.
func (n *Expr) Probability(v num.Value, what string) num.Value {
	if v.Kind().Nominal() {
		n.Number(v, what)
	}
	below, _ := num.Less.Apply(v, num.Value{})
	above, _ := num.Greater.Apply(v, num.Whole(1))
	switch {
	case above.True() && v.Float() <= 100 && n.Args[len(n.Args)-1].Kind == Const:
		Fail(n.Span, "%s must be from 0 to 1, not %s; did you mean %s%%?", what, v, v)
	case above.True() && v.Float() >= 2 && v.Float() <= 100:
		Fail(n.Span, "%s must be from 0 to 1, not %s; write %s%% for a percentage, or cap it with min(1, …)", what, v, v)
	case above.True() || below.True():
		Fail(n.Span, "%s must be from 0 to 1, not %s; cap it with clamp(…, 0, 1)", what, v)
	case !v.Exact():
		v, _ = num.Max.Apply(v, num.Value{})
		v, _ = num.Min.Apply(v, num.Whole(1))
	}
	return v
}

// A Selection is which of some rolls count: the total of the highest or lowest
// few, or the one at a rank from the top.
type Selection struct {
	Rolls, Keep, Rank int
	Highest           bool
}

// Selection returns which rolls count in luck, best, worst, nth and their like.
func (n *Expr) Selection(values []num.Value) Selection {
	switch n.Builtin {
	case FnLuck:
		level := n.Whole(values[0], "the level of luck", -MaxRolls)
		return Selection{Rolls: 1 + max(level, -level), Keep: 1, Highest: level > 0}
	case FnBest, FnWorst:
		s := Selection{Rolls: n.Whole(values[0], "the number of rolls", 2-len(values)), Keep: 1, Highest: n.Builtin == FnBest}
		if len(values) > 1 {
			s.Keep = n.Whole(values[1], "the number to keep", 0)
		}
		return s
	case FnNth:
		s := Selection{Rank: n.Whole(values[0], "the rank", 1), Rolls: n.Whole(values[1], "the number of rolls", 1)}
		if s.Rank > s.Rolls {
			Fail(n.Span, "there is no rank %d among %d rolls; write nth(k, n, x) with k from 1 to n", s.Rank, s.Rolls)
		}
		return s
	}
	return Selection{Rolls: 2, Keep: 1, Highest: n.Builtin == FnLucky || n.Builtin == FnAdv}
}

// NotTruth fails for a condition that is no truth value.
func (n *Expr) NotTruth() {
	if n.Kind == Const && n.Value.Kind() == num.Number && n.Value.Float() > 0 && n.Value.Float() < 1 {
		Fail(n.Span, "a condition must be a truth value; did you mean chance(%s)?", n.Text())
	}
	Fail(n.Span, "a condition must be a truth value, such as %s > 0 or chance(…)", n.Text())
}

// Shares returns the weights of a pick as probabilities.
func (n *Expr) Shares(weights []num.Value) []num.Rat {
	shares := make([]num.Rat, len(weights))
	var total num.Rat
	for i, v := range weights {
		shares[i] = n.Number(v, "a weight")
		if shares[i].Sign() < 0 {
			Fail(n.Args[2*i].Span, "a weight cannot be negative, but this is %s", v)
		}
		total = total.Add(shares[i])
	}
	if total.Sign() == 0 {
		Fail(n.Span, "the weights of pick are all 0")
	}
	for i := range shares {
		shares[i] = shares[i].Div(total)
	}
	return shares
}
