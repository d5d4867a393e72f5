package anydice

import (
	"strings"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

// tightest is the level of d. The loosest is 1.
const tightest = 7

// infix returns the binary operator that comes next, its level, and how many tokens it takes. The level is 0 if there is none.
func (p *parser) infix() (op operator, level, tokens int) {
	orEqual := func(strict, loose operator) (operator, int, int) {
		if p.peek().text == "=" {
			return loose, 2, 2
		}
		return strict, 2, 1
	}
	switch p.tok.text {
	case "&":
		return opAnd, 1, 1
	case "|":
		return opOr, 1, 1
	case "=":
		return num.Same, 2, 1
	case "<":
		return orEqual(num.Less, num.AtMost)
	case ">":
		return orEqual(num.Greater, num.AtLeast)
	case "!":
		if p.peek().text == "=" {
			return num.Differs, 2, 2
		}
	case "+":
		return num.Add, 3, 1
	case "-":
		return num.Sub, 3, 1
	case "*":
		return num.Mul, 4, 1
	case "/":
		return num.Quo, 4, 1
	case "^":
		return num.Pow, 5, 1
	case "@":
		return opAt, 6, 1
	case "d":
		return opDice, tightest, 1
	}
	return 0, 0, 0
}

func (p *parser) expression() *expr { return p.operation(1) }

// operation reads the operators of some level and tighter. Those that follow one another make one chain, from the left.
func (p *parser) operation(least int) *expr {
	start := p.tok.start
	first := p.operand()
	e := first
	for op, level, tokens := p.infix(); level >= least; op, level, tokens = p.infix() {
		for range tokens {
			p.next()
		}
		if e == first {
			e = &expr{form: chain, args: []*expr{first}}
		}
		e.ops, e.args = append(e.ops, op), append(e.args, p.operation(level+1))
		e.Span = p.since(start)
	}
	return e
}

var prefixes = map[string]operator{"d": opDice, "+": num.Add, "-": num.Neg, "!": num.Not, "#": opLength}

func (p *parser) operand() *expr {
	p.nest(1)
	defer p.nest(-1)
	e, tok := &expr{}, p.tok
	switch op, isPrefix := prefixes[tok.text]; {
	case isPrefix:
		p.next()
		e.form, e.ops, e.args = prefixed, []operator{op}, []*expr{p.operand()}
	case tok.kind == tokNumber:
		if len(tok.text) > ir.MaxDigits {
			p.fail("%w", fault.Limitf("this number is past the limit of %d digits", ir.MaxDigits))
		}
		r, _ := num.ParseRat(p.next().text)
		e.number = num.Num(r)
	case tok.kind == tokVariable:
		e.form, e.id = variable, p.name()
	case p.accept("("):
		e = p.expression()
		p.expect(")", "to close the bracket")
	case p.accept("{"):
		p.sequence(e)
	case p.accept("["):
		p.call(e)
	case tok.text == "legacy":
		p.refuseLegacy()
	default:
		p.unexpected("a value, such as 3, 2d6, {1..4} or [highest 1 of 2d6]")
	}
	e.Span = p.since(tok.start)
	return e
}

func (p *parser) sequence(e *expr) {
	e.form = braces
	for !p.accept("}") {
		if len(e.parts) > 0 {
			p.expect(",", "or } in a sequence")
		}
		own := part{from: p.expression()}
		if p.tok.text == "." && p.peek().text == "." {
			p.next()
			p.next()
			own.to = p.expression()
		}
		if p.accept(":") {
			own.times = p.expression()
		}
		e.parts = append(e.parts, own)
	}
}

func (p *parser) call(e *expr) {
	var words []string
	for !p.accept("]") {
		_, isPrefix := prefixes[p.tok.text]
		switch {
		case p.tok.kind == tokWord && !isPrefix && (p.tok.text != "legacy" || p.peek().kind != tokString):
			words = append(words, p.next().text)
		case p.tok.kind == tokEnd || p.tok.kind == tokSign && !isPrefix && !strings.ContainsAny(p.tok.text, "([{"):
			p.unexpected("] to end the call of a function")
		default:
			words, e.args = append(words, "?"), append(e.args, p.expression())
		}
	}
	e.form, e.id = call, numberOf(strings.Join(words, " "), p.pattern, &p.patterns)
}
