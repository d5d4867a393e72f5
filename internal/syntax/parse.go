package syntax

import (
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
)

// Parse reads a program. Its error is an [*ir.Error].
func Parse(src Source, dialect Dialect) (*Program, error) {
	prog, _, err := parseProgram(src, dialect)
	if err != nil {
		return nil, advise(err, dialect, parses)
	}
	return prog, nil
}

// parseProgram is Parse with no advice. It reports too whether it read all of the text, with no remark passed over.
func parseProgram(src Source, dialect Dialect) (prog *Program, all bool, err error) {
	err = chatFirst(dialect, func(p *parser) { prog, all = p.whole(src), !p.chat.remark })
	return prog, all, err
}

// chatFirst runs read. What another roller would take as a label or a remark is first read as that,
// and only if the text then fails, as a list or an "in".
func chatFirst(dialect Dialect, read func(*parser)) error {
	p := parser{dialect: dialect, asChat: dialect != Default}
	first := fault.Try(func() { read(&p) })
	if first == nil || !p.tookAsChat {
		return first
	}
	reached := p.tok.start
	p = parser{dialect: dialect}
	second := fault.Try(func() { read(&p) })
	if second != nil && p.tok.start < reached {
		return first
	}
	return second
}

func (p *parser) whole(src Source) *Program {
	// Most programs are one expression: one allocation holds all that is around it.
	whole := &struct {
		Program
		src   Source
		stmts [1]Stmt
	}{src: src}
	p.src, p.text = &whole.src, src.Text
	whole.Span = p.span(0, len(p.text))
	whole.Stmts = p.program(whole.stmts[:0])
	if p.loneExtreme {
		p.noteExtremes(&whole.Program)
	}
	if p.helpers != nil {
		whole.Stmts = append(p.helpers, whole.Stmts...)
	}
	whole.Notes, whole.Import = p.notes, p.imported
	if p.openTags {
		settleAnswers(&whole.Program)
	}
	return &whole.Program
}

// program appends the statements of the whole text to list.
func (p *parser) program(list []Stmt) []Stmt {
	if len(p.text) <= ir.MaxSize && p.isMessage() {
		return p.inlineRolls()
	}
	p.begin()
	if p.tok.kind == tokEnd && p.dialect == Avrae && p.chat.command != "" { // Avrae's roll when none is given
		span := p.span(0, p.last.end)
		return append(list, &Show{Span: span, Value: &Dice{Span: span, Sides: wholeNumber(span, 20)}})
	}
	list = p.statements(list)
	if p.tok.kind != tokEnd {
		p.unexpected(wantEnd)
	}
	p.checkProgram(list)
	p.noteRepeat(list[len(list)-1])
	p.settleRoll(list)
	return list
}

// ParseExpr reads one expression, such as the value in ac=18.
func ParseExpr(src Source, dialect Dialect) (Expr, []fault.Note, error) {
	e, notes, err := parseExpr(src, dialect)
	if err != nil {
		return nil, nil, advise(err, dialect, func(text string, dialect Dialect) (bool, error) {
			_, _, err := parseExpr(Source{Text: text}, dialect)
			return true, err
		})
	}
	return e, notes, nil
}

// parseExpr is ParseExpr with no advice.
func parseExpr(src Source, dialect Dialect) (e Expr, notes []fault.Note, err error) {
	err = chatFirst(dialect, func(p *parser) { e, notes = p.wholeExpr(src) })
	return e, notes, err
}

func (p *parser) wholeExpr(src Source) (Expr, []fault.Note) {
	p.src, p.text, p.inBrackets = &src, src.Text, true
	p.begin()
	p.stmtStart = p.tok.start
	value := p.expr()
	switch {
	case p.tok.kind != tokEnd:
		p.unexpected(wantEnd)
	case p.helpers != nil:
		ir.Fail(value.Pos(), "a remainder of what may be below 0 needs a program of its own; mod(a, b) has the sign of b")
	case p.loneExtreme:
		p.noteExtremes(&Program{Stmts: []Stmt{&Show{Value: value}}})
	}
	return value, p.notes
}

// A parser descends recursively, one token ahead. It unwinds with [ir.Fail].
type parser struct {
	src      *Source
	text     string
	dialect  Dialect
	notes    []fault.Note
	imported *Import
	helpers  []Stmt // the defs that the dialect needs
	chat     chatLine

	asChat, tookAsChat bool // see chatFirst

	tok, last token

	depth      int
	blocks     int  // how many blocks are open
	inDef      bool // one of them is a def's
	inBrackets bool // so the end of a line ends nothing
	inline     int  // how many [[ are open
	inEnd      bool // in an end of a range after "in", and in no bracket there
	paired     int  // where a [ would be the second of [[
	stmtStart  int

	inlined     map[Node]bool   // the rolls that stood in [[ ]]
	single      *List           // the latest list of one item and no comma
	functions   map[string]bool // the defs with arguments so far, and whether one of that name may give a list
	openTags    bool            // some tag may be an index
	loneExtreme bool            // a max or a min has one argument

	separator     Span // the latest text that may hold a thousands separator
	choose, given Span // the latest of each
}

// What may be due at a place, in the words of an error.
const (
	wantValue = "a value"
	wantEnd   = "an operator or the end of the line"
)

func (p *parser) begin() {
	fault.Check(p.src.CheckSize())
	p.resume(p.skipPrefix(0))
}

func (p *parser) span(start, end int) Span {
	return Span{Src: p.src, Start: int32(start), End: int32(end)}
}

// from returns the span from start to the end of the last token read.
func (p *parser) from(start int) Span { return p.span(start, p.last.end) }

func (p *parser) fail(start, end int, format string, args ...any) {
	ir.Fail(p.span(start, end), format, args...)
}

// enter counts one level of nesting; the caller takes it off depth again.
func (p *parser) enter() {
	p.depth++
	if p.depth > ir.MaxNesting {
		p.fail(p.tok.start, p.tok.end, "%w",
			fault.Limitf("this is nested deeper than the limit of %d; name the inner parts with let or def", ir.MaxNesting))
	}
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.unexpected(`"` + text + `"`)
	}
}

// lineGoesOn reports whether the token may continue what came before it.
func (p *parser) lineGoesOn() bool { return !p.tok.newline || p.inBrackets }

// statements appends to list the statements up to a "}" or the end of the text.
// A bare expression comes back as a Show; it can only be the last.
func (p *parser) statements(list []Stmt) []Stmt {
	var bare *Show
	for {
		for p.accept(";") {
		}
		if p.tok.kind == tokEnd || p.is("}") {
			return list
		}
		if p.is("import") {
			p.importLine()
			continue
		}
		if len(list) > 0 {
			p.checkSequel(list[len(list)-1], bare)
		}
		p.stmtStart = p.tok.start
		stmt := p.statement()
		bare = nil
		if isBare(stmt) {
			bare = stmt.(*Show)
		}
		list = append(list, stmt)
		if bare != nil && len(list) == 1 && p.blocks == 0 && p.tok.kind != tokEnd {
			p.finishRoll(bare)
		}
		if p.tok.kind != tokEnd && !p.tok.newline && !p.is(";") && !p.is("}") && !p.endsInBlock(stmt) {
			p.unexpected(wantEnd)
		}
	}
}

// isBare reports whether s is an expression with no "show" before it.
func isBare(s Stmt) bool {
	show, ok := s.(*Show)
	if !ok {
		return false
	}
	text := show.Text()
	return text[:wordEnd(text[:min(len(text), len("show")+4)], 0)] != "show"
}

// endsInBlock reports whether the next statement may follow s on its line.
func (p *parser) endsInBlock(s Stmt) bool {
	switch s.(type) {
	case *If, *Repeat, *For, *While, *Forever:
	case *Def:
		if p.last.kind != tokMark || p.peek(p.last.end-1) != '}' {
			return false
		}
	default:
		return false
	}
	return p.tok.kind != tokOp
}

// checkSequel looks at the start of a statement that follows prev.
func (p *parser) checkSequel(prev Stmt, bare *Show) {
	t := p.tok
	if t.kind == tokOp && t.newline {
		if t.op != Sub || bare != nil {
			p.fail(t.start, t.end, "to go on from the line before, put the %s at the end of that line", t.op)
		}
		if p.peek(t.end) == ' ' {
			p.note("a line that starts with - is a new statement; to subtract, put the - at the end of the line before")
		}
	}
	if bare != nil {
		p.failUnused(bare)
	}
	if _, ok := prev.(*Objective); ok {
		ir.Fail(prev.Pos(), "maximize or minimize must be the last statement")
	}
}

func (p *parser) failUnused(bare *Show) {
	if p.blocks == 0 {
		ir.Fail(bare.Span, "this value is not used; write show before it to make it an answer")
	}
	ir.Fail(bare.Span, "this value is not used; give it a name, or choose between values with if c then a else b")
}

func (p *parser) checkProgram(stmts []Stmt) {
	if len(stmts) == 0 {
		p.fail(0, 0, "there is nothing to work out; try 3d6 or lucky(1..100)")
	}
	last := stmts[len(stmts)-1]
	_, objective := last.(*Objective)
	switch {
	case p.choose.Src != nil && p.given.Src != nil:
		ir.Fail(p.given, "a program cannot have both choose and given")
	case p.choose.Src != nil && !objective:
		ir.Fail(p.choose, "choose needs a goal; end the program with maximize or minimize")
	case objective:
		return
	}
	for _, s := range stmts {
		if _, ok := s.(*Show); ok {
			return
		}
	}
	if assign, ok := last.(*Assign); ok && assign.Op == Set {
		ir.Fail(last.Pos(), "this sets %s and gives no answer; to compare, write ==", ir.Brief(assign.Name.Name))
	}
	ir.Fail(last.Pos(), "the program gives no answer; end it with an expression, or use show")
}
