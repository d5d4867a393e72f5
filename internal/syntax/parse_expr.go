package syntax

import (
	"strconv"
	"strings"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

// A level is how tightly a form binds.
type level uint8

const (
	levelCond level = iota
	levelOr
	levelAnd
	levelNot
	levelCompare
	levelSum
	levelProduct
	levelNeg
	levelPow
	levelRange
	levelAtom
)

var opLevel = [...]level{
	Or: levelOr, And: levelAnd, Not: levelNot, Add: levelSum, Sub: levelSum,
	Less: levelCompare, LessEq: levelCompare, Greater: levelCompare, GreaterEq: levelCompare,
	Equal: levelCompare, NotEqual: levelCompare, within: levelCompare,
	Mul: levelProduct, Div: levelProduct, FloorDiv: levelProduct, remainder: levelProduct, Neg: levelNeg, Pow: levelPow,
}

func (p *parser) expr() Expr { return p.operand(levelOr) }

// nextLevel returns the level of the operator that comes next, or levelCond.
func (p *parser) nextLevel() level {
	if p.tok.kind != tokOp || !p.lineGoesOn() {
		return levelCond
	}
	return opLevel[p.tok.op]
}

// operand reads an expression whose operators all bind at least as tightly as least.
func (p *parser) operand(least level) Expr {
	start := p.tok.start
	var x Expr
	if least <= levelNot && p.is("not") {
		p.enter()
		p.next()
		x = p.operand(levelNot)
		x = &Unary{p.from(start), Not, x}
		p.depth--
	} else {
		x = p.signed()
	}
	for p.nextLevel() >= least {
		x = p.chain(start, x, p.nextLevel())
	}
	return x
}

// chain reads the operators of one level that follow x, and their operands.
func (p *parser) chain(start int, x Expr, at level) Expr {
	links, first, depth := make([]Link, 0, 2), p.tok, p.depth
	pasted := start == p.stmtStart && p.blocks == 0 || p.inline > 0
	for p.nextLevel() == at {
		left, op := p.last, p.tok
		if op.op == within && len(links) > 0 {
			p.failChainedIn()
		} else if op.op == within {
			return p.membership(start, x)
		}
		p.next()
		right := p.tok
		y := p.operand(at + 1)
		if op.op == remainder {
			if len(links) > 0 {
				x = &Binary{p.span(start, left.end), x, links}
			}
			p.enter()
			x, links = p.remainder(p.from(start), x, y), nil
			continue
		}
		if op.op == Add {
			checkSummand(x)
			checkSummand(y)
		}
		links = append(links, Link{p.from(op.start), op.op, y})
		if op.op == Sub && left.kind == tokNumber && right.kind == tokNumber {
			p.noteHyphen(left, right, left.start == start && p.last.end == right.end && p.nextLevel() != at)
		}
	}
	p.depth = depth
	if len(links) == 0 {
		return x
	}
	if at != levelCompare {
		b := &Binary{p.from(start), x, links}
		if p.dialect == Roll20 && at == levelSum {
			return p.targetSum(b)
		}
		return b
	}
	c := &Compare{p.from(start), x, links}
	if p.dialect == Roll20 {
		return p.targetRoll(c, first, pasted)
	}
	p.noteStrict(c, first)
	return c
}

// signed reads a power with any signs before it. A minus sign that touches the
// end of a range belongs to that end: -3..5 starts at -3.
func (p *parser) signed() Expr {
	sign := p.tok
	if sign.kind != tokOp || sign.op != Sub && sign.op != Add {
		return p.power(sign.start, p.primary())
	}
	p.enter()
	defer func() { p.depth-- }()
	p.next()
	if sign.op == Add {
		return p.signed()
	}
	var x Expr
	if start := p.tok.start; p.tok.kind == tokOp {
		x = p.signed()
	} else if x = p.primary(); p.atRange() {
		p.checkEnd(start, x)
		return p.power(sign.start, &Unary{p.from(sign.start), Neg, x})
	} else {
		x = p.power(start, x)
	}
	return &Unary{p.from(sign.start), Neg, x}
}

func (p *parser) atRange() bool {
	return p.tok.kind == tokRange && !p.inEnd && p.lineGoesOn() && !p.atToHit()
}

// power reads any range and any exponent that follow x.
func (p *parser) power(start int, x Expr) Expr {
	if p.atRange() {
		x = p.rangeFrom(start, x)
	}
	if p.nextLevel() != levelPow {
		return x
	}
	op := p.tok.start
	p.enter()
	p.next()
	y := p.signed()
	p.depth--
	return &Binary{p.from(start), x, []Link{{p.from(op), Pow, y}}}
}

func (p *parser) rangeFrom(start int, lo Expr) Expr {
	p.checkEnd(start, lo)
	p.next()
	sign := p.tok
	negative := sign.kind == tokOp && sign.op == Sub
	if negative {
		p.next()
	}
	end := p.tok.start
	hi := p.primary()
	p.checkEnd(end, hi)
	if negative {
		hi = &Unary{p.from(sign.start), Neg, hi}
	}
	if p.atRange() {
		p.blameSeparator(p.stmtStart)
		p.fail(p.tok.start, p.tok.end, "a range has two ends; put an end that is itself a range in brackets")
	}
	if b, ok := hi.(*Number); ok {
		if a, ok := lo.(*Number); ok && a.Value.Cmp(b.Value) > 0 {
			p.blameSeparator(start)
		}
		if b.Percent && b.Value.IsInt() {
			p.note("%s takes whole numbers only, and 100%% is 1; for steps of 1%%, write (0..100) * 1%%", p.quote(start, p.last.end))
		}
	}
	return &Range{p.from(start), lo, hi}
}

// checkEnd refuses, as the end of a range, a form at start that needs brackets.
func (p *parser) checkEnd(start int, end Expr) {
	switch end.(type) {
	case *Dice, *Group, *Cond, *Bool, *Label:
		if span := end.Pos(); int(span.Start) == start {
			ir.Fail(span, "the end of a range is a number, a name or a call; put %s in brackets", ir.Brief(span.Text()))
		}
	}
}

func (p *parser) primary() Expr {
	if p.inEnd {
		p.inEnd = false
		defer func() { p.inEnd = true }()
	}
	t := p.tok
	word := p.text[t.start:t.end]
	switch t.kind {
	case tokNumber:
		return p.number()
	case tokDice:
		return p.dice(t.start, nil, t.start)
	case tokName:
		p.next()
		name := Name{p.from(t.start), word}
		if !p.is("(") || !p.lineGoesOn() {
			return p.indexes(t.start, new(name), false)
		}
		if isDice(word, "(", anyWord) {
			p.fail(t.start, p.tok.end, "dice are written with no spaces, as in d(n) or d6min(n)")
		}
		id, _, builtin := builtinNamed(word)
		args, weights, with := p.arguments(!builtin || id.OfLists(), id == ir.FnDeck)
		call := &Call{Span: p.from(t.start), Func: name, Args: args, Weights: weights, With: with}
		p.loneExtreme = p.loneExtreme || isLoneExtreme(call)
		return p.indexes(t.start, call, true)
	case tokLabel:
		p.next()
		return &Label{p.from(t.start), unescape(word[1 : len(word)-1])}
	}
	switch word {
	case "(":
		return p.bracketed()
	case "{":
		members, listed := p.members("}")
		return p.group(t.start, members, !listed)
	case "[":
		return p.square()
	case "true", "false":
		p.next()
		return &Bool{p.from(t.start), word == "true"}
	case "if":
		p.enter()
		p.next()
		cond := p.expr()
		p.depth--
		return p.cases(t.start, cond)
	case "choose":
		return p.indexes(t.start, p.decision(), false)
	case "not":
		p.fail(t.start, t.end, "not binds loosely; put it in brackets here, as in 1 + (not x)")
	}
	p.unexpected(wantValue)
	return nil
}

func unescape(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	return strings.NewReplacer(`\\`, `\`, `\"`, `"`).Replace(text)
}

func (p *parser) number() Expr {
	t := p.tok
	n := &Number{Value: p.value(t.start, t.end)}
	p.next()
	if p.is("%") && p.tok.kind == tokMark && !p.tok.newline {
		n.Value, n.Percent = n.Value.Div(num.Int(100)), true
		p.next()
		p.checkPercent(t.start)
	}
	n.Span = p.from(t.start)
	p.skipTags()
	return n
}

// value returns the number that the scanner found from start to end.
func (p *parser) value(start, end int) num.Rat {
	text := p.text[start:end]
	if len(text) <= 18 && digitsEnd(text, 0) == len(text) {
		n := int64(0)
		for i := range len(text) {
			n = 10*n + int64(text[i]-'0')
		}
		return num.Int(n)
	}
	digits, power, _ := strings.Cut(strings.ToLower(strings.ReplaceAll(text, "_", "")), "e")
	exponent, _ := strconv.Atoi(power) // 0 if there is none, and saturated if it is huge
	if len(digits) > ir.MaxDigits || exponent > ir.MaxDigits || exponent < -ir.MaxDigits {
		p.fail(start, end, "%w", fault.Limitf("this number is past the limit of %d for its digits and for its exponent", ir.MaxDigits))
	}
	value, _ := num.ParseRat("0" + digits + "e" + strconv.Itoa(exponent))
	return value
}

// cases reads the rest of a Cond, from the "then" after its first condition.
func (p *parser) cases(start int, cond Expr) Expr {
	p.enter()
	e := &Cond{}
	for {
		if p.is("{") {
			p.fail(p.tok.start, p.tok.end, "a value is due here, so write if c then a else b")
		}
		p.expect("then")
		e.Cases = append(e.Cases, Case{cond, p.expr()})
		if p.tok.kind == tokEnd || p.tok.newline && !p.is("else") {
			p.fail(start, p.last.end, "this if needs an else, for when its condition is false")
		}
		p.expect("else")
		if !p.accept("if") {
			break
		}
		cond = p.expr()
	}
	e.Else = p.expr()
	e.Span = p.from(start)
	p.depth--
	return e
}

// arguments reads a bracketed list, in which all or none have weights. If named, it may end in stats.
// If counted, a weight that is left out is 1.
func (p *parser) arguments(named, counted bool) (args, weights []Expr, with *With) {
	open, outer := p.open()
	for !p.is(")") && p.tok.kind != tokEnd {
		start := p.tok.start
		arg := p.expr()
		if name, ok := arg.(*Name); ok && named && int(name.Start) == start && p.accept("=") {
			if with == nil {
				with = &With{}
			}
			with.Stats = append(with.Stats, Setting{*name, p.expr()})
			if !p.accept(",") {
				break
			}
			continue
		}
		if with != nil {
			ir.Fail(arg.Pos(), "this comes after a stat, so it needs a name too, as in NAME=VALUE")
		}
		if p.accept(":") {
			for i := len(weights); counted && i < len(args); i++ {
				weights = append(weights, wholeNumber(args[i].Pos(), 1))
			}
			weights = append(weights, arg)
			arg = p.expr()
		} else if counted && weights != nil {
			weights = append(weights, wholeNumber(arg.Pos(), 1))
		}
		args = append(args, arg)
		if weights != nil && len(weights) != len(args) {
			p.blameSeparator(open.start)
			ir.Fail(arg.Pos(), "give a weight to every option or to none, as in pick(3: a, 1: b)")
		}
		if !p.accept(",") {
			break
		}
	}
	p.leave(open, outer, ")")
	p.next()
	return args, weights, with
}

// members reads one or more values in brackets, and reports whether they had a comma. It
// stops at the closing bracket, because the text that touches it may not be a token.
func (p *parser) members(closing string) (list []Expr, listed bool) {
	open, outer := p.open()
	list = []Expr{p.expr()}
	for p.accept(",") {
		listed = true
		if !p.is(closing) {
			list = append(list, p.expr())
		}
	}
	p.leave(open, outer, closing)
	return list, listed
}

// open passes over an opening bracket, and returns what leave needs.
func (p *parser) open() (open token, outer bool) {
	open, outer = p.tok, p.inBrackets
	p.enter()
	p.inBrackets = true
	p.next()
	return open, outer
}

func (p *parser) leave(open token, outer bool, closing string) {
	p.checkClose(open, closing)
	p.inBrackets = outer
	p.depth--
}

// bracketed reads (x), a computed count of dice, or Avrae's set (a, b)kh1.
func (p *parser) bracketed() Expr {
	start := p.tok.start
	if p.dialect == Avrae && p.has(start, "()") {
		p.resume(start + 2)
		p.skipTags()
		return wholeNumber(p.span(start, start+2), 0)
	}
	list, listed := p.members(")")
	if !listed {
		return p.afterBracket(start, list[0])
	}
	if !isLetter(p.peek(p.tok.end)) {
		p.blameSeparator(start)
		if p.dialect != Avrae {
			p.fail(start, p.tok.end, "brackets hold one value; a group is written {a, b}, and a list [a, b]")
		}
	}
	return p.group(start, list, false)
}

// afterBracket reads on from the token, which closes (x) or [[x]].
func (p *parser) afterBracket(start int, x Expr) Expr {
	after := p.tok.end
	switch c := p.peek(after); {
	case startsDice(p.text, after), p.dialect == Foundry && isCoins(p.text, after):
		return p.dice(start, x, after)
	case p.dialect == Avrae && (c == 'k' || c == 'p') && spellingAt(p.text[after:], afterCount) != nil:
		return p.setOfOne(start, x)
	case p.dialect == Foundry && p.is("]") && c == '{' && p.blocks == 0 && start == p.stmtStart: // the label of its button
		if size := strings.IndexByte(p.text[after:], '}'); size > 0 {
			p.tok.end += size + 1
		}
	}
	p.next()
	return p.indexes(start, x, true)
}
