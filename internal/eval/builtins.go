package eval

import (
	"math"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
)

type builtinID uint8

const (
	rangeID builtinID = iota
	roundsID
	chanceID
	luckyID
	advID
	unluckyID
	disID
	luckID
	bestID
	worstID
	nthID
	rerollID
	sumID
	hitsID
	triesID
	pickID
	minID
	maxID
	clampID
	absID
	floorID
	ceilID
	roundID
	modID
	meanID
	probID
	sdID
	quantileID
)

type builtinClass uint8

const (
	arithmetic builtinClass = iota
	random                  // a roll from numbers
	repeating               // rolls one argument afresh
	statistic               // a figure about one argument
)

const unlimited = math.MaxInt

var builtins = [...]struct {
	name, usage string
	class       builtinClass
	least, most int    // arguments
	subject     int    // the argument that is rolled afresh, or that the figure is about
	op          num.Op // for arithmetic
}{
	rangeID:    {class: random},
	roundsID:   {class: arithmetic},
	chanceID:   {"chance", "chance(40%)", random, 1, 1, 0, 0},
	luckyID:    {"lucky", "lucky(x)", repeating, 1, 1, 0, 0},
	advID:      {"adv", "adv(x)", repeating, 1, 1, 0, 0},
	unluckyID:  {"unlucky", "unlucky(x)", repeating, 1, 1, 0, 0},
	disID:      {"dis", "dis(x)", repeating, 1, 1, 0, 0},
	luckID:     {"luck", "luck(level, x)", repeating, 2, 2, 1, 0},
	bestID:     {"best", "best(n, x), or best(n, x, k) for the sum of the k best", repeating, 2, 3, 1, 0},
	worstID:    {"worst", "worst(n, x), or worst(n, x, k) for the sum of the k worst", repeating, 2, 3, 1, 0},
	nthID:      {"nth", "nth(k, n, x)", repeating, 3, 3, 2, 0},
	rerollID:   {"reroll", "reroll(x, n)", repeating, 2, 2, 0, 0},
	sumID:      {"sum", "sum(n, x) for the total of n rolls", repeating, 2, 2, 1, 0},
	hitsID:     {"hits", "hits(life, x)", repeating, 2, 2, 1, 0},
	triesID:    {"tries", "tries(x)", repeating, 1, 1, 0, 0},
	pickID:     {"pick", "pick(a, b, …)", random, 1, unlimited, 0, 0},
	minID:      {"min", "min(a, b, …)", arithmetic, 1, unlimited, 0, num.Min},
	maxID:      {"max", "max(a, b, …)", arithmetic, 1, unlimited, 0, num.Max},
	clampID:    {"clamp", "clamp(v, lo, hi)", arithmetic, 3, 3, 0, 0},
	absID:      {"abs", "abs(v)", arithmetic, 1, 1, 0, num.Abs},
	floorID:    {"floor", "floor(v)", arithmetic, 1, 1, 0, num.Floor},
	ceilID:     {"ceil", "ceil(v)", arithmetic, 1, 1, 0, num.Ceil},
	roundID:    {"round", "round(v)", arithmetic, 1, 1, 0, num.Round},
	modID:      {"mod", "mod(a, b)", arithmetic, 2, 2, 0, num.Mod},
	meanID:     {"mean", "mean(x)", statistic, 1, 1, 0, 0},
	probID:     {"P", "P(x)", statistic, 1, 1, 0, 0},
	sdID:       {"sd", "sd(x)", statistic, 1, 1, 0, 0},
	quantileID: {"quantile", "quantile(x, 90%)", statistic, 2, 2, 0, 0},
}

func builtinNamed(text string) (builtinID, bool) {
	for id := chanceID; int(id) < len(builtins); id++ {
		if builtins[id].name == text {
			return id, true
		}
	}
	return 0, false
}

func (n *node) is(class builtinClass) bool {
	return n.kind == builtin && builtins[n.builtin].class == class
}

// subject returns the argument of a built-in that is not rolled just once, or nil.
func (n *node) subject() *node {
	if n.is(repeating) || n.is(statistic) {
		return n.args[builtins[n.builtin].subject]
	}
	return nil
}

// The checks below give a built-in's numbers their meaning, for the machine and
// the player alike. They take its arguments' values, without the subject.

// mostRolls limits counts, so that they stay exact in a float64.
const mostRolls = 1_000_000_000_000_000

func (n *node) number(v num.Value, what string) num.Rat {
	r, ok := v.Rat()
	if !ok && v.Kind() == num.Label {
		fail(n.span, "%s must be a number, not the label %q", what, v.Label())
	} else if !ok {
		check(n.span, num.ErrUnbounded)
	}
	return r
}

func (n *node) whole(v num.Value, what string, least int) int {
	r := n.number(v, what)
	switch size := r.Float(); {
	case !r.IsInt():
		check(n.span, fault.Fractionf("%s must be a whole number, not %s", what, v))
	case math.Abs(size) > mostRolls:
		check(n.span, fault.Limitf("%s is past the limit of 1e15", what))
	case size < float64(least):
		fail(n.span, "%s must be at least %d, not %s", what, least, v)
	}
	count, _ := r.Int64()
	return int(count)
}

func (n *node) ends(values []num.Value) (lo, hi num.Rat) {
	lo, hi = n.number(values[0], "the end of a range"), n.number(values[1], "the end of a range")
	if !lo.IsInt() || !hi.IsInt() {
		check(n.span, fault.Fractionf("the ends of a range must be whole numbers, not %s..%s; use floor or round", values[0], values[1]))
	}
	if lo.Cmp(hi) > 0 {
		fail(n.span, "the range %s..%s runs backward; write %s..%s", lo, hi, hi, lo)
	}
	return lo, hi
}

// probability checks that v lies from 0 to 1, as far as can be told.
func (n *node) probability(v num.Value, what string) num.Value {
	if v.Kind() == num.Label {
		n.number(v, what)
	}
	below, _ := num.Less.Apply(v, num.Value{})
	above, _ := num.Greater.Apply(v, num.Whole(1))
	switch {
	case above.True() && v.Float() <= 100 && n.args[len(n.args)-1].kind == constant:
		fail(n.span, "%s must be from 0 to 1, not %s; did you mean %s%%?", what, v, v)
	case above.True() && v.Float() >= 2 && v.Float() <= 100:
		fail(n.span, "%s must be from 0 to 1, not %s; write %s%% for a percentage, or cap it with min(1, …)", what, v, v)
	case above.True() || below.True():
		fail(n.span, "%s must be from 0 to 1, not %s; cap it with clamp(…, 0, 1)", what, v)
	case !v.Exact():
		v, _ = num.Max.Apply(v, num.Value{})
		v, _ = num.Min.Apply(v, num.Whole(1))
	}
	return v
}

// A selection is which of some rolls count: the total of the highest or lowest
// few, or the one at a rank from the top.
type selection struct {
	rolls, keep, rank int
	highest           bool
}

func (n *node) selection(values []num.Value) selection {
	switch n.builtin {
	case luckID:
		level := n.whole(values[0], "the level of luck", -mostRolls)
		return selection{rolls: 1 + max(level, -level), keep: 1, highest: level > 0}
	case bestID, worstID:
		s := selection{rolls: n.whole(values[0], "the number of rolls", 2-len(values)), keep: 1, highest: n.builtin == bestID}
		if len(values) > 1 {
			s.keep = n.whole(values[1], "the number to keep", 0)
		}
		return s
	case nthID:
		s := selection{rank: n.whole(values[0], "the rank", 1), rolls: n.whole(values[1], "the number of rolls", 1)}
		if s.rank > s.rolls {
			fail(n.span, "there is no rank %d among %d rolls; write nth(k, n, x) with k from 1 to n", s.rank, s.rolls)
		}
		return s
	}
	return selection{rolls: 2, keep: 1, highest: n.builtin == luckyID || n.builtin == advID}
}

// notTruth fails for a condition that is no truth value.
func (n *node) notTruth() {
	if n.kind == constant && n.value.Kind() == num.Number && n.value.Float() > 0 && n.value.Float() < 1 {
		fail(n.span, "a condition must be a truth value; did you mean chance(%s)?", n.text())
	}
	fail(n.span, "a condition must be a truth value, such as %s > 0 or chance(…)", n.text())
}
