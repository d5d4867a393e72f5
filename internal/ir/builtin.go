package ir

import (
	"math"

	"github.com/luck/luck/internal/num"
)

// A Builtin is a function of the language.
type Builtin uint8

// The built-ins. A range and the count of a repeat have no name. Pick and arithmetic
// are lowered to expressions of their own kinds.
const (
	FnRange Builtin = iota
	FnRounds
	FnChance
	FnLucky
	FnAdv
	FnUnlucky
	FnDis
	FnLuck
	FnBest
	FnWorst
	FnNth
	FnReroll
	FnSum
	FnHits
	FnTries
	FnPick
	FnMin
	FnMax
	FnClamp
	FnAbs
	FnFloor
	FnCeil
	FnRound
	FnMod
	FnMean
	FnProb
	FnSD
	FnQuantile
	FnRate
)

// A Class says what a built-in does with its arguments.
type Class uint8

// The classes.
const (
	Arithmetic Class = iota
	Random           // a roll from numbers
	Repeating        // rolls one argument afresh
	Statistic        // a figure about one argument
)

const unlimited = math.MaxInt

// A Signature says how a built-in is called.
type Signature struct {
	Name, Usage string
	Class       Class
	Least, Most int    // arguments
	Subject     int    // the argument that is rolled afresh, or that the figure is about
	Op          num.Op // for arithmetic
}

var builtins = [...]Signature{
	FnRange:    {Class: Random},
	FnRounds:   {Class: Arithmetic},
	FnChance:   {"chance", "chance(40%)", Random, 1, 1, 0, 0},
	FnLucky:    {"lucky", "lucky(x)", Repeating, 1, 1, 0, 0},
	FnAdv:      {"adv", "adv(x)", Repeating, 1, 1, 0, 0},
	FnUnlucky:  {"unlucky", "unlucky(x)", Repeating, 1, 1, 0, 0},
	FnDis:      {"dis", "dis(x)", Repeating, 1, 1, 0, 0},
	FnLuck:     {"luck", "luck(level, x)", Repeating, 2, 2, 1, 0},
	FnBest:     {"best", "best(n, x), or best(n, x, k) for the sum of the k best", Repeating, 2, 3, 1, 0},
	FnWorst:    {"worst", "worst(n, x), or worst(n, x, k) for the sum of the k worst", Repeating, 2, 3, 1, 0},
	FnNth:      {"nth", "nth(k, n, x)", Repeating, 3, 3, 2, 0},
	FnReroll:   {"reroll", "reroll(x, n)", Repeating, 2, 2, 0, 0},
	FnSum:      {"sum", "sum(n, x) for the total of n rolls", Repeating, 2, 2, 1, 0},
	FnHits:     {"hits", "hits(life, x)", Repeating, 2, 2, 1, 0},
	FnTries:    {"tries", "tries(x)", Repeating, 1, 1, 0, 0},
	FnPick:     {"pick", "pick(a, b, …)", Random, 1, unlimited, 0, 0},
	FnMin:      {"min", "min(a, b, …)", Arithmetic, 1, unlimited, 0, num.Min},
	FnMax:      {"max", "max(a, b, …)", Arithmetic, 1, unlimited, 0, num.Max},
	FnClamp:    {"clamp", "clamp(v, lo, hi)", Arithmetic, 3, 3, 0, 0},
	FnAbs:      {"abs", "abs(v)", Arithmetic, 1, 1, 0, num.Abs},
	FnFloor:    {"floor", "floor(v)", Arithmetic, 1, 1, 0, num.Floor},
	FnCeil:     {"ceil", "ceil(v)", Arithmetic, 1, 1, 0, num.Ceil},
	FnRound:    {"round", "round(v)", Arithmetic, 1, 1, 0, num.Round},
	FnMod:      {"mod", "mod(a, b)", Arithmetic, 2, 2, 0, num.Mod},
	FnMean:     {"mean", "mean(x)", Statistic, 1, 1, 0, 0},
	FnProb:     {"P", "P(x)", Statistic, 1, 1, 0, 0},
	FnSD:       {"sd", "sd(x)", Statistic, 1, 1, 0, 0},
	FnQuantile: {"quantile", "quantile(x, 90%)", Statistic, 2, 2, 0, 0},
	FnRate:     {"rate", "rate(x)", Statistic, 1, 1, 0, 0},
}

// Builtins yields the built-ins that have a name.
func Builtins(yield func(Builtin, Signature) bool) {
	for b := FnChance; int(b) < len(builtins); b++ {
		if !yield(b, builtins[b]) {
			return
		}
	}
}

func (b Builtin) String() string { return builtins[b].Name }

// Is reports whether n applies a built-in of some class.
func (n *Expr) Is(class Class) bool {
	return n.Kind == Apply && builtins[n.Builtin].Class == class
}

// Subject returns the argument of a built-in that is not rolled just once, or nil.
func (n *Expr) Subject() *Expr {
	if n.Is(Repeating) || n.Is(Statistic) {
		return n.Args[builtins[n.Builtin].Subject]
	}
	return nil
}
