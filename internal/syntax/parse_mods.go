package syntax

import (
	"slices"
	"strings"

	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

// A spelling is one way to write a modifier.
type spelling struct {
	text      string
	kind      ir.ModKind
	bare      ir.TestKind // the test when none is written
	needsMore bool        // a number or a test must follow
}

// spellings lists each spelling before any that it starts with.
var spellings = [...]spelling{
	{text: "kh", kind: ir.KeepHighest}, {text: "kl", kind: ir.KeepLowest}, {text: "k", kind: ir.KeepHighest},
	{text: "dl", kind: ir.DropLowest}, {text: "dh", kind: ir.DropHighest},
	{text: "df", kind: ir.Deduct, bare: ir.Missed}, {text: "d", kind: ir.DropLowest},
	{text: "pl", kind: ir.DropLowest}, {text: "ph", kind: ir.DropHighest},
	{text: "!!p", kind: ir.CompoundPenetrate, bare: ir.TopFace}, {text: "!!", kind: ir.Compound, bare: ir.TopFace},
	{text: "!p", kind: ir.Penetrate, bare: ir.TopFace}, {text: "!", kind: ir.Explode, bare: ir.TopFace},
	{text: "rr", kind: ir.Reroll, bare: ir.BottomFace}, {text: "ro", kind: ir.RerollOnce, bare: ir.BottomFace},
	{text: "ra", kind: ir.Explode, needsMore: true}, {text: "r", kind: ir.Reroll, bare: ir.BottomFace},
	{text: "xo", kind: ir.ExplodeOnce, bare: ir.TopFace}, {text: "x", kind: ir.Explode, bare: ir.TopFace},
	{text: "even", kind: ir.Count, bare: ir.Even}, {text: "odd", kind: ir.Count, bare: ir.Odd},
	{text: "e", kind: ir.Explode, needsMore: true},
	{text: "min", kind: ir.Floor, needsMore: true}, {text: "mi", kind: ir.Floor, needsMore: true},
	{text: "max", kind: ir.Cap, needsMore: true}, {text: "ma", kind: ir.Cap, needsMore: true},
	{text: "cs", kind: ir.Count, bare: ir.TopFace}, {text: "cf", kind: ir.Count, bare: ir.BottomFace},
	{text: "sf", kind: ir.SubtractFace, bare: ir.Missed}, {text: "f", kind: ir.Deduct, needsMore: true},
}

// touchingTest is the spelling of Roll20's count, 5d10>8, which has no letters.
var touchingTest = spelling{kind: ir.Count}

// spellingAt returns the modifier that text starts with, in any case, or nil.
func spellingAt(text string) *spelling {
	if text == "" || !isLetter(text[0]) && text[0] != '!' {
		return nil
	}
	for i := range spellings {
		s := &spellings[i]
		if !hasPrefixFold(text, s.text) {
			continue
		}
		// The last letter may start the next modifier: xodd, !ph1.
		if last := text[len(s.text)-1:]; len(s.text) > 1 &&
			(hasPrefixFold(last, "odd") || hasPrefixFold(last, "ph") || hasPrefixFold(last, "pl")) {
			continue
		}
		return s
	}
	return nil
}

// hasPrefixFold is strings.HasPrefix in any case, for a lower-case ASCII prefix.
func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && text[0]|0x20 == prefix[0] && strings.EqualFold(text[:len(prefix)], prefix)
}

// maxMods limits the modifiers in one word.
const maxMods = 100

// A written modifier remembers its spelling until the dialect is settled.
type written struct {
	Mod
	as *spelling
}

// A poolReader reads the modifiers of dice or of a group.
type poolReader struct {
	*parser
	start, at int   // of the word, and of what is still to be read
	dice      *Dice // nil for a group
	members   int   // of a group
}

// read returns the modifiers in the order in which they act.
func (r *poolReader) read() []Mod {
	var room [4]written
	mods := room[:0]
	for run := r.at; ; { // run is where the letters that touch r.at start
		if !isLetter(r.peek(r.at - 1)) {
			run = r.at
		}
		s := spellingAt(r.text[r.at:])
		if s != nil && s.text == "!" && r.isNotEqual() {
			s = nil
		} else if s == nil && r.countsDice(mods) {
			s = &touchingTest
		}
		if s == nil {
			if isLetter(r.peek(r.at)) && len(mods) > 0 {
				r.failModifier(max(run, int(mods[0].Start)), wordEnd(r.text, r.at))
			}
			return r.settle(mods)
		}
		if len(mods) == maxMods {
			r.failLimit()
		}
		mods = append(mods, r.modifier(s))
	}
}

// isNotEqual settles whether the ! that comes next starts a "!=".
func (r *poolReader) isNotEqual() bool {
	if !r.has(r.at, "!=") {
		return false
	}
	if r.has(r.at, "!==") {
		r.fail(r.at, r.at+3, "!== could mean two things; write != for \"not equal\", or ! == to explode and compare")
	}
	end := digitsEnd(r.text, r.at+2)
	if r.dice == nil || end == r.at+2 {
		return true
	}
	if r.dialect == Default {
		word, target := r.quote(r.start, r.at), r.quote(r.at+2, end)
		r.note("%s!=%s asks whether the total is not %[2]s; to explode on %[2]s, as rpg-dice-roller does, write %[1]s!%[2]s", word, target)
	}
	return r.dialect != Roll20
}

func (r *poolReader) modifier(s *spelling) written {
	start := r.at
	r.at += len(s.text)
	m := written{Mod{Kind: s.kind}, s}
	switch {
	case s.text == "k" && (r.dialect == Avrae || r.has(r.at, "=") && !r.has(r.at, "==")):
		test, ok := r.test()
		if !ok || test.Op != Equal {
			r.fail(start, r.at, "k needs a face here, as in k=3; kh3 keeps the highest three")
		}
		m.Kind, m.Tests = ir.KeepMatching, []Test{test}
	case s.kind.Selects():
		m.N, r.at = r.term(r.at)
		if m.N == nil {
			m.N = wholeNumber(r.span(start, r.at), 1)
		}
	case s.kind == ir.Floor, s.kind == ir.Cap:
		m.N, r.at = r.term(r.at)
		if m.N == nil {
			r.failBare(start, s)
		}
	case s.bare == ir.Even, s.bare == ir.Odd:
		m.Tests = []Test{{Kind: s.bare}}
	default:
		r.condition(&m, start)
	}
	m.Span = r.span(start, r.at)
	return m
}

// condition reads the test of a modifier that takes one.
func (r *poolReader) condition(m *written, start int) {
	first := r.at
	test, ok := r.test()
	switch {
	case !ok && m.as.needsMore:
		r.failBare(start, m.as)
	case !ok:
		test = Test{Kind: m.as.bare}
	case m.as.text == "ra":
		m.N = wholeNumber(r.span(start, r.at), 1)
	case strings.IndexByte("<>=!", r.text[first]) < 0 && r.atTest():
		// Foundry's x2=6: the number was a limit, and the test follows.
		if m.as.text == "x" {
			m.N = test.Target
			test, _ = r.test()
		} else if r.dialect == Foundry && !m.Kind.Scores() {
			r.fail(start, r.at, "a limit on how many dice %s acts on is not supported; only x takes one", m.as.text)
		}
	}
	m.Tests = []Test{test}
}

func (r *poolReader) failBare(start int, s *spelling) {
	if end := wordEnd(r.text, start); isLetter(r.peek(r.at)) {
		r.failModifier(start, end)
	}
	r.fail(start, r.at, "%s needs a number, as in %[1]s2", s.text)
}

// operator returns the comparison that comes next in the word, and its size.
func (r *poolReader) operator() (Op, int) {
	switch r.text[r.at:min(r.at+2, len(r.text))] {
	case "<=":
		return LessEq, 2
	case ">=":
		return GreaterEq, 2
	case "==":
		return Equal, 2
	case "<>", "!=":
		return NotEqual, 2
	}
	switch r.peek(r.at) {
	case '<':
		return Less, 1
	case '>':
		return Greater, 1
	case '=':
		return Equal, 1
	}
	return 0, 0
}

// atTest reports whether a test comes next that is not spelt == or !=, which
// are how totals are compared.
func (r *poolReader) atTest() bool {
	op, _ := r.operator()
	return op != 0 && !r.has(r.at, "==") && !r.has(r.at, "!=")
}

// test reads a comparison and its target, or a bare target.
func (r *poolReader) test() (Test, bool) {
	start := r.at
	op, size := r.operator()
	if size == 0 {
		op = Equal
	}
	sign := start + size
	at := sign
	if size > 0 && r.has(at, "-") {
		at++
	}
	target, end := r.term(at)
	switch {
	case target == nil && size == 0:
		return Test{}, false
	case target == nil:
		r.fail(start, at, "this test touches a dice modifier, so it needs digits or brackets, as in %s(n); "+
			"to compare the total, put a space before it", r.text[start:sign])
	case at > sign:
		target = &Unary{r.span(sign, end), Neg, target}
	}
	r.at = end
	if r.dialect == Roll20 {
		op = inclusive(op)
	}
	return Test{Op: op, Target: target}, true
}

func inclusive(op Op) Op {
	switch op {
	case Less:
		return LessEq
	case Greater:
		return GreaterEq
	}
	return op
}

// countsDice settles whether a test that touches the word counts dice, as in
// Roll20, or is left to compare the total.
func (r *poolReader) countsDice(mods []written) bool {
	op, size := r.operator()
	if !r.atTest() {
		return false
	}
	target := r.at + size
	end := digitsEnd(r.text, target)
	if end == target && r.peek(target) != '(' && !r.has(target, "[[") ||
		slices.ContainsFunc(mods, func(m written) bool { return m.Kind == ir.Count && !r.highlights(m) }) {
		return false
	}
	if r.dialect == Roll20 || r.peek(end)|0x20 == 'f' {
		return true
	}
	if r.dialect != Default || end == target || !r.mayCount(mods, r.value(target, end)) {
		return false
	}
	word, test := r.quote(r.start, r.at), r.quote(r.at, end)
	if op == Equal {
		r.note("%s%s counts the dice that show %s, as in Roll20; to compare the total, write ==", word, test, test[1:])
		return true
	}
	r.note("%s%s compares the total; Roll20 counts the dice that pass, which is written %[1]scs%[3]s%[4]s",
		word, test, inclusive(op), test[size:])
	return false
}

// mayCount reports whether the pool keeps two or more dice that may show face.
func (r *poolReader) mayCount(mods []written, face num.Rat) bool {
	kept := int64(r.members)
	if r.dice != nil {
		if sides, ok := r.dice.Sides.(*Number); ok && (face.Cmp(sides.Value) > 0 || face.Sign() == 0) ||
			(r.dice.Die == ir.Fate || r.dice.Die == ir.RareFate) && face.Cmp(num.Int(1)) > 0 {
			return false
		}
		kept = r.count()
	}
	for _, m := range mods {
		if n, ok := literal(m.N); ok && m.Kind <= ir.KeepLowest {
			kept = min(kept, n)
		} else if ok && m.Kind.Selects() {
			kept = max(kept-n, 0)
		}
	}
	return kept >= 2
}

// count returns how many dice are rolled; a computed count is taken to be many.
func (r *poolReader) count() int64 {
	if r.dice.Count == nil {
		return 1
	}
	if n, ok := literal(r.dice.Count); ok {
		return n
	}
	return 1 << 62
}

// literal returns e if it is a whole number as written.
func literal(e Expr) (int64, bool) {
	if n, ok := e.(*Number); ok {
		return n.Value.Int64()
	}
	return 0, false
}

func wholeNumber(span Span, n int64) Expr { return &Number{Span: span, Value: num.Int(n)} }
