package anydice

import (
	"slices"
	"strings"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
)

type parser struct {
	*Tree
	tok, last token
	nesting   int
	variable  map[string]int
	pattern   map[string]int
	within    *function    // nil outside functions
	isLocal   map[int]bool // of that
}

// Parse reads a program. A mistake in it is an [*ir.Error].
func Parse(src ir.Source) (tree *Tree, err error) {
	defer fault.Catch(&err)
	fault.Check(src.CheckSize())
	p := parser{Tree: &Tree{Span: ir.Span{Src: &src}}, variable: map[string]int{}, pattern: map[string]int{}}
	p.next()
	for p.tok.kind != tokEnd {
		p.body = append(p.body, p.statement())
	}
	return p.Tree, nil
}

func (p *parser) next() token {
	p.last, p.tok = p.tok, scan(p.Src.Text, p.tok.end)
	switch {
	case p.tok.kind == tokOpen && p.tok.text == `"`:
		p.fail(`this string has no " to end it`)
	case p.tok.kind == tokOpen:
		p.fail(`this comment has no \ to end it; a comment runs from one backslash to the next`)
	}
	return p.last
}

func (p *parser) peek() token { return scan(p.Src.Text, p.tok.end) }

// accept takes the next token if it is a certain word or sign.
func (p *parser) accept(text string) bool {
	if p.tok.text != text {
		return false
	}
	p.next()
	return true
}

func (p *parser) expect(text, why string) {
	if !p.accept(text) {
		p.unexpected(text + " " + why)
	}
}

func (p *parser) span(start, end int) ir.Span {
	return ir.Span{Src: p.Src, Start: int32(start), End: int32(end)}
}

// since returns the span from a place to the end of the last token.
func (p *parser) since(start int) ir.Span { return p.span(start, p.last.end) }

// fail unwinds with an error at the next token, or at the last one if there are no more.
func (p *parser) fail(format string, args ...any) {
	at := p.tok
	if at.kind == tokEnd {
		at = p.last
	}
	ir.Fail(p.span(at.start, at.end), format, args...)
}

func (p *parser) unexpected(wanted string) {
	joined := p.last.end == p.tok.start
	switch text := p.tok.text; {
	case p.tok.kind == tokEnd:
		p.fail("the program ends here, but needs %s", wanted)
	case text == "=" && p.last.kind == tokVariable && strings.HasPrefix(wanted, ":"):
		p.fail("a variable gets its value with a colon, as in %s: 3", ir.Brief(p.last.text))
	case text == "=" && p.last.text == "=":
		p.fail("AnyDice compares with a single =")
	case text == "." && p.last.kind == tokNumber && p.peek().kind == tokNumber:
		p.fail("AnyDice has whole numbers only")
	case text == "%" && p.last.text != "d":
		p.fail("AnyDice has no %%; the remainder of A by B is A - A / B * B")
	case text == "“" || text == "”":
		p.fail(`a string takes straight quotes: "`)
	case joined && p.last.kind == tokVariable && p.tok.kind <= tokWord && strings.HasPrefix(wanted, ":"):
		ir.Fail(p.span(p.last.start, p.tok.end), "a variable is all capital letters and _; a word such as output, and the d of 3d6, all small ones")
	}
	p.fail("expected %s, not %s", wanted, ir.Brief(p.tok.text))
}

// nest is called around what may hold more of its kind.
func (p *parser) nest(by int) {
	p.nesting += by
	if p.nesting > ir.MaxNesting {
		p.fail("%w", fault.Limitf("this is nested past the limit of %d levels", ir.MaxNesting))
	}
}

// numberOf returns the number of a name, and gives it one if it has none.
func numberOf(name string, numbers map[string]int, names *[]string) int {
	id, ok := numbers[name]
	if !ok {
		id = len(*names)
		numbers[name], *names = id, append(*names, name)
	}
	return id
}

func (p *parser) name() int {
	if p.tok.kind != tokVariable {
		p.unexpected("a variable, in capital letters")
	}
	return numberOf(p.next().text, p.variable, &p.variables)
}

func (p *parser) statement() *stmt {
	s, first := &stmt{Span: p.span(p.tok.start, p.tok.end)}, p.tok
	switch outside := first.text == "output" || first.text == "set" || first.text == "function"; {
	case outside && p.within != nil:
		p.fail("%s cannot stand inside a function; is a } missing above?", first.text)
	case first.text == "result" && p.within == nil:
		p.fail("result can stand only inside a function; to show a value, write output")
	case first.kind == tokVariable:
		p.assigned(s)
		p.expect(":", "after the variable, to give it a value")
		s.value = p.expression()
	case p.accept("if"):
		p.branch(s)
	case p.accept("loop"):
		s.verb = loop
		p.assigned(s)
		p.expect("over", "after the variable of a loop")
		s.value = p.expression()
		s.blocks = append(s.blocks, p.block())
	case p.accept("result"):
		p.expect(":", "after result")
		s.verb, s.value = result, p.expression()
		if p.tok.text != "}" {
			p.unexpected("}, since a result is the last statement of its block")
		}
	case p.accept("output"):
		s.verb, s.value = output, p.expression()
		s.reading = reading(s.value.Span)
		if p.accept("named") {
			s.name = p.pieces(p.string("the name"))
		}
	case p.accept("set"):
		p.setting(s)
	case p.accept("function"):
		p.expect(":", "after function")
		s.verb, s.function = define, p.definition()
	case first.text == "legacy":
		p.refuseLegacy()
	case p.within != nil:
		p.unexpected("a statement, such as result: 3d6, or } to end the block")
	default:
		p.unexpected("a statement, such as output 3d6")
	}
	return s
}

// assigned reads the variable to which s gives a value.
func (p *parser) assigned(s *stmt) {
	s.id = p.name()
	if fn := p.within; fn != nil {
		p.local(s.id)
		if fn.rebinds == nil && slices.ContainsFunc(fn.params, func(param param) bool { return param.id == s.id }) {
			fn.rebinds = s
		}
	}
}

func (p *parser) local(id int) {
	if !p.isLocal[id] {
		p.isLocal[id], p.within.locals = true, append(p.within.locals, id)
	}
}

func (p *parser) block() (stmts []*stmt) {
	open := p.tok
	p.expect("{", "to start a block")
	p.nest(1)
	for !p.accept("}") {
		if p.tok.kind == tokEnd {
			ir.Fail(p.span(open.start, open.end), "this block has no } to end it")
		}
		stmts = append(stmts, p.statement())
	}
	p.nest(-1)
	return stmts
}

func (p *parser) branch(s *stmt) {
	s.verb = branch
	for {
		s.tests = append(s.tests, p.expression())
		s.blocks = append(s.blocks, p.block())
		switch {
		case !p.accept("else"):
			s.blocks = append(s.blocks, nil)
			return
		case !p.accept("if"):
			s.blocks = append(s.blocks, p.block())
			return
		}
	}
}

// string returns the span of a string, without its quotes.
func (p *parser) string(what string) ir.Span {
	if p.tok.kind != tokString {
		p.unexpected(what + ", in double quotes")
	}
	tok := p.next()
	return p.span(tok.start+1, tok.end-1)
}

// pieces cuts a string at each [VARIABLE].
func (p *parser) pieces(span ir.Span) (pieces []piece) {
	text, start := p.Src.Text[:span.End], int(span.Start)
	for i := start; i < len(text)-2; i++ {
		if text[i] != '[' || kindOf(text[i+1]) != tokVariable {
			continue
		}
		_, size := measure(text[i+1:])
		if end := i + 1 + size; strings.HasPrefix(text[end:], "]") {
			id := numberOf(text[i+1:end], p.variable, &p.variables)
			pieces, start = append(pieces, piece{p.span(start, i), ir.None}, piece{p.span(i+1, end), id}), end+1
		}
	}
	return append(pieces, piece{p.span(start, len(text)), ir.None})
}

func (p *parser) setting(s *stmt) {
	s.verb, s.name = set, []piece{{p.string("the name of a setting"), ir.None}}
	p.expect("to", "after the name of a setting")
	if p.tok.kind == tokString {
		s.name = append(s.name, piece{p.string(""), ir.None})
	} else {
		s.value = p.expression()
	}
}

var paramKinds = map[string]kind{"n": number, "s": sequence, "d": dice, "?": unset}

func (p *parser) definition() *function {
	fn, start := &function{id: len(p.functions)}, p.tok.start
	p.within, p.isLocal, p.functions = fn, map[int]bool{}, append(p.functions, fn)
	var words []string
	for p.tok.kind == tokWord || p.tok.kind == tokVariable {
		if p.tok.kind == tokWord {
			words = append(words, p.next().text)
			continue
		}
		if len(fn.params) == mostParams {
			p.fail("%w", fault.Limitf("this function is past the limit of %d parameters", mostParams))
		}
		own := param{id: p.name()}
		if p.accept(":") {
			var known bool
			if own.wants, known = paramKinds[p.tok.text]; !known {
				p.unexpected("the type of a parameter: n, s, d or ?")
			}
			p.next()
		}
		p.local(own.id)
		words, fn.params = append(words, "?"), append(fn.params, own)
	}
	if p.tok.text != "{" {
		p.unexpected("a word in small letters, a parameter in capitals, or { to start the function")
	}
	fn.Span, fn.pattern = p.span(start, max(start, p.last.end)), numberOf(strings.Join(words, " "), p.pattern, &p.patterns)
	fn.body, p.within = p.block(), nil
	return fn
}

func (p *parser) refuseLegacy() {
	p.fail("legacy, AnyDice's old notation, is not read; write it anew, such as [highest 3 of 4d6] for 4d6h3")
}
