package ir

import (
	"math"
	"slices"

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

	FnPool
	FnDraw
	FnDeck // count, item, count, item, …
	FnLen
	FnTotal
	FnCount
	FnSort
	FnUnique
	FnHighest
	FnLowest
	FnSets
	FnStraight
	FnJoin
	FnWithout
	FnWins
	FnSubsets

	// From here on, no call leads to a built-in by its name alone.
	FnLeast    // min of one argument
	FnGreatest // max of one argument
	FnAny      // pick, or with Kind Choose choose, of one argument
	FnList     // [a, b, …]
	FnIndex    // list, place
	FnWith     // list, place, item: the list with that item there
	FnIn       // item, list
	FnWithin   // item, lo, hi: x in lo..hi
	FnBetween  // lo, hi: the list of those numbers
	FnSpan     // lo, hi: its length
	// FnEach is a comprehension. Its Args are a list and a Call, whose one argument is an FnItem.
	// The function is called on each item, and the lists that it gives are joined.
	FnEach
	FnItem
	FnTry   // its argument, or a [num.Failure] in place of the error that that is
	FnSure  // its argument, but a failure is an error again
	FnCheck // 0, unless its argument, a pool, fails
	FnSame  // a == b, where one is a pool
)

// A Class says what a built-in does with its arguments.
type Class uint8

// The classes.
const (
	Arithmetic Class = iota
	Random           // a roll from numbers
	Repeating        // rolls one argument afresh
	Statistic        // a figure about one argument
	Listing          // no chance in it: [Expr.OnLists] gives its value
	Special          // each way of running a program does it itself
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

	FnPool:     {"pool", "pool(5, d6), or pool(4d6kh3)", Repeating, 1, 2, 1, 0},
	FnDraw:     {"draw", "draw(n, list)", Random, 2, 2, 0, 0},
	FnDeck:     {"deck", `deck(4: "ace", 48: "other")`, Listing, 1, unlimited, 0, 0},
	FnLen:      {"len", "len(list)", Listing, 1, 1, 0, 0},
	FnTotal:    {"total", "total(list)", Listing, 1, 1, 0, 0},
	FnCount:    {"count", "count(list, item)", Listing, 2, 2, 0, 0},
	FnSort:     {"sort", "sort(list)", Listing, 1, 1, 0, 0},
	FnUnique:   {"unique", "unique(list)", Listing, 1, 1, 0, 0},
	FnHighest:  {"highest", "highest(k, list)", Listing, 2, 2, 0, 0},
	FnLowest:   {"lowest", "lowest(k, list)", Listing, 2, 2, 0, 0},
	FnSets:     {"sets", "sets(list)", Listing, 1, 1, 0, 0},
	FnStraight: {"straight", "straight(list)", Listing, 1, 1, 0, 0},
	FnJoin:     {"join", "join(list, list, …)", Listing, 1, unlimited, 0, 0},
	FnWithout:  {"without", "without(list, list)", Listing, 2, 2, 0, 0},
	FnWins:     {"wins", "wins(list, list)", Listing, 2, 2, 0, 0},
	FnSubsets:  {"subsets", "subsets(list)", Listing, 1, 1, 0, 0},

	FnLeast:    {Name: "min", Class: Listing, Op: num.Min},
	FnGreatest: {Name: "max", Class: Listing, Op: num.Max},
	FnAny:      {Name: "pick", Class: Random},
	FnList:     {Class: Listing},
	FnIndex:    {Class: Listing},
	FnWith:     {Class: Listing},
	FnIn:       {Class: Listing},
	FnWithin:   {Class: Listing},
	FnBetween:  {Class: Listing},
	FnSpan:     {Class: Listing},
	FnEach:     {Class: Repeating, Subject: 1},
	FnItem:     {Class: Special},
	FnTry:      {Class: Special},
	FnSure:     {Class: Listing},
	FnSame:     {Class: Listing},
	FnCheck:    {Class: Listing},
}

// Builtins yields the built-ins that have a name.
func Builtins(yield func(Builtin, Signature) bool) {
	for b := FnChance; b < FnLeast; b++ {
		if !yield(b, builtins[b]) {
			return
		}
	}
}

func (b Builtin) String() string { return builtins[b].Name }

// OfLists reports whether b makes a list, or looks into one.
func (b Builtin) OfLists() bool { return b >= FnPool }

// Applies reports whether n applies one of some built-ins.
func (n *Expr) Applies(builtins ...Builtin) bool {
	return n.Kind == Apply && slices.Contains(builtins, n.Builtin)
}

// Is reports whether n applies a built-in of some class.
func (n *Expr) Is(class Class) bool {
	return n.Kind == Apply && builtins[n.Builtin].Class == class
}

// IsRoll reports whether n is itself a roll, whatever its arguments are.
func (n *Expr) IsRoll() bool {
	return n.Kind == Dice || n.Kind == Pick || n.Kind == Lookup || n.Kind == Known || n.Is(Random)
}

// Subject returns the argument of a built-in that is not rolled just once, or nil.
func (n *Expr) Subject() *Expr {
	if n.Is(Repeating) || n.Is(Statistic) {
		return n.Args[builtins[n.Builtin].Subject]
	}
	return nil
}
