package ir

import "github.com/luck/luck/internal/num"

// A Pool is like dice, such as 4d6kh3, or a group of values, with its modifiers.
type Pool struct {
	Span
	Count, Sides Operand // of like dice; Sides counts only if Die is Numbered
	Die          Die
	Group        bool
	Parts        []Pool // of a pooled group, {2d6+2d8}kh3: each die that they keep is one value
	Members      int    // of any other group: so many of the expression's last Args are its values
	Mods         []Mod  // in the order in which they act
}

// An Operand is a number that a pool needs before it can be rolled.
type Operand struct {
	Span
	Value num.Rat
	Arg   int // the one of the expression's Args that gives it in place of Value, or None
}

// plain reports whether p, which has no Args, is dice that cannot fail.
func (p *Pool) plain() bool {
	counts := func(o Operand) bool { return o.Value.Sign() > 0 && o.Value.IsInt() }
	return !p.Group && len(p.Mods) == 0 && counts(p.Count) && (p.Die != Numbered || counts(p.Sides))
}

// A Die is a kind of die.
type Die uint8

// The kinds of die.
const (
	Numbered Die = iota // 1 to Sides
	Fate                // dF: -1, 0, 1
	RareFate            // dF.1: -1, 0, 0, 0, 0, 1
	Tens                // d%0: 0, 10 … 90
)

// A Mod is one modifier of a pool. It acts on the dice that are still kept.
type Mod struct {
	Span
	Kind ModKind
	HasN bool
	// N is how many dice are kept or dropped, or the floor or cap. An Explode may
	// have one too: the most extra dice that the whole pool may gain.
	N Operand
	// Tests pick out the dice that pass any one of them.
	Tests []Test
}

// A ModKind says what a [Mod] does.
type ModKind uint8

// The modifiers. Those from Count on score the dice, and come after all others.
const (
	KeepHighest       ModKind = iota // kh3
	KeepLowest                       // kl3
	DropHighest                      // dh1
	DropLowest                       // dl1
	KeepMatching                     // k=3
	Reroll                           // rr1: until the die fails the tests
	RerollOnce                       // ro1
	Explode                          // ! or x: one more die, which may explode too
	ExplodeOnce                      // xo: one more die, which does not
	Compound                         // !!: the extra rolls add to the die
	Penetrate                        // !p: as Explode, each extra die less 1
	CompoundPenetrate                // !!p
	Floor                            // min2
	Cap                              // max5
	Count                            // cs: a die that passes scores 1, any other 0
	Deduct                           // df: a die that passes scores -1
	SubtractFace                     // sf: a die that passes scores minus its face
)

// Selects reports whether the modifier keeps or drops dice by rank.
func (k ModKind) Selects() bool { return k <= DropLowest }

// Explodes reports whether the modifier is an explosion of any sort.
func (k ModKind) Explodes() bool { return Explode <= k && k <= CompoundPenetrate }

// Scores reports whether the modifier changes what a die is worth at the end.
func (k ModKind) Scores() bool { return k >= Count }

// A Test is a condition on one die.
type Test struct {
	Kind   TestKind
	Op     num.Op  // a comparison, for Versus
	Target Operand // for Versus
}

// A TestKind says what a [Test] looks for.
type TestKind uint8

// The tests.
const (
	Versus     TestKind = iota // the die compared with Target
	TopFace                    // the highest face of the die
	BottomFace                 // its lowest face
	Even
	Odd
	Missed // a die that the Count before did not count
)
