package syntax

import (
	"strconv"
	"strings"

	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

// Format returns the text of a node as it was understood: in the default
// dialect, and with brackets wherever the reading could surprise.
//
// The text of a parsed node parses back to the same tree. The exceptions are what only
// Foundry or Avrae can say, such as d6ro1ro2 in two passes, which do so in that dialect.
func Format(n Node) string {
	var room [64]byte
	b := room[:0]
	switch n := n.(type) {
	case *Program:
		b = appendProgram(b, n)
	case Stmt:
		b = appendStmt(b, n, 0)
	case Expr:
		b = appendExpr(b, n)
	}
	return string(b)
}

func appendExpr(b []byte, e Expr) []byte {
	switch e := e.(type) {
	case *Number:
		return appendNumber(b, e)
	case *Bool:
		return strconv.AppendBool(b, e.Value)
	case *Label:
		return appendLabel(b, e.Text)
	case *Name:
		return append(b, e.Name...)
	case *Dice:
		return appendDice(b, e)
	case *Group:
		return appendGroup(b, e)
	case *Range:
		return appendEnds(b, e.Lo, e.Hi)
	case *Numbers:
		return appendEnds(b, e.Lo, e.Hi)
	case *List:
		return appendList(b, e)
	case *Each:
		return appendEach(b, e)
	case *Index:
		return appendIndex(b, e)
	case *In:
		return appendCollection(appendOperand(b, e.X, levelCompare), e.List)
	case *Unary:
		b = append(b, e.Op.String()...)
		if e.Op == Not {
			b = append(b, ' ')
		}
		return appendIn(b, e.X, levelOf(e.X) < levelAtom)
	case *Binary:
		return appendChain(b, e.X, e.Links)
	case *Compare:
		return appendChain(b, e.X, e.Links)
	case *Cond:
		for _, c := range e.Cases {
			b = appendOperand(append(b, "if "...), c.If, levelCond)
			b = appendOperand(append(b, " then "...), c.Then, levelCond)
			b = append(b, " else "...)
		}
		return appendOperand(b, e.Else, levelCond)
	case *Call:
		if e.With != nil {
			return appendCallWith(b, e)
		}
		return appendArguments(append(b, e.Func.Name...), e.Args, e.Weights)
	case *Fault:
		return append(b, '?')
	case *Choose:
		return appendArguments(append(b, "choose"...), e.Options, nil)
	}
	return b
}

func appendEnds(b []byte, lo, hi Expr) []byte {
	b = appendIn(b, lo, !isEnd(lo))
	return appendIn(append(b, ".."...), hi, !isEnd(hi))
}

// levelOf returns how tightly the text of e holds together.
func levelOf(e Expr) level {
	switch e := untagged(e).(type) {
	case *Number:
		if !isDecimal(e) {
			return levelProduct
		}
		if e.Value.Sign() < 0 {
			return levelNeg
		}
	case *Range:
		return levelRange
	case *Unary:
		return opLevel[e.Op]
	case *Binary:
		return opLevel[e.Links[len(e.Links)-1].Op]
	case *Compare, *In:
		return levelCompare
	case *Cond:
		return levelCond
	}
	return levelAtom
}

// isEnd reports whether e can be the end of a range without brackets.
func isEnd(e Expr) bool {
	if neg, ok := e.(*Unary); ok && neg.Op == Neg && levelOf(neg.X) == levelAtom {
		e = neg.X
	}
	switch untagged(e).(type) {
	case *Number, *Name, *Call, *Index:
		return levelOf(e) >= levelNeg
	}
	return false
}

func appendIn(b []byte, e Expr, brackets bool) []byte {
	if !brackets {
		return appendExpr(b, e)
	}
	return append(appendExpr(append(b, '('), e), ')')
}

// appendOperand writes an operand of a form at the given level. Besides the
// brackets that the grammar needs, it adds those that a reader does.
func appendOperand(b []byte, e Expr, outer level) []byte {
	inner := levelOf(e)
	surprising := outer != levelCond && (inner == levelRange || inner == levelAnd || inner == levelNot)
	return appendIn(b, e, inner <= outer || surprising)
}

func appendChain(b []byte, x Expr, links []Link) []byte {
	// Only a tree that was not parsed changes level, or repeats ^, along a chain.
	breaks := func(i int) bool {
		return i > 0 && (opLevel[links[i].Op] != opLevel[links[i-1].Op] || links[i].Op == Pow)
	}
	for i := range links {
		if breaks(i) {
			b = append(b, '(')
		}
	}
	if first := links[0].Op; first == FloorDiv && levelOf(x) == levelNeg {
		b = appendIn(b, x, true) // -7 // 2 is -4, not -3
	} else {
		b = appendOperand(b, x, opLevel[first])
	}
	for i, l := range links {
		if breaks(i) {
			b = append(b, ')')
		}
		if l.Op == Pow {
			b = append(b, '^')
		} else {
			b = append(append(append(b, ' '), l.Op.String()...), ' ')
		}
		b = appendOperand(b, l.Y, opLevel[l.Op])
	}
	return b
}

// appendCallWith writes a call with stats as it was typed.
func appendCallWith(b []byte, c *Call) []byte {
	own, passed := len(c.Args)-c.With.Passed, map[string]Expr{}
	for i, arg := range c.Args[own:] {
		passed[Placeholder(i+1)] = arg
	}
	b = appendArguments(append(b, c.Func.Name...), c.Args[:own], c.Weights)
	b = b[:len(b)-1]
	for i, stat := range c.With.Stats {
		if own+i > 0 {
			b = append(b, ", "...)
		}
		b = appendExpr(append(b, stat.Name.Name+"="...), SubstituteIn(stat.Value, Replacing(passed)))
	}
	return append(b, ')')
}

func appendArguments(b []byte, args, weights []Expr) []byte {
	b = append(b, '(')
	for i, arg := range args {
		if i > 0 {
			b = append(b, ", "...)
		}
		if weights != nil {
			b = append(appendExpr(b, weights[i]), ": "...)
		}
		b = appendExpr(b, arg)
	}
	return append(b, ')')
}

func appendLabel(b []byte, text string) []byte { return append(b, num.Text(text).Literal()...) }

// isDecimal reports whether n can be written without a division.
func isDecimal(n *Number) bool {
	if n.Value.IsInt() {
		return true
	}
	_, exact := n.Value.Big().FloatPrec()
	return exact
}

// zerosShown is the longest run of zeros that is not written as an exponent.
const zerosShown = 6

func appendNumber(b []byte, n *Number) []byte {
	if !isDecimal(n) {
		return append(b, n.Value.String()...)
	}
	value := n.Value
	if n.Percent {
		value = value.Mul(num.Int(100))
	}
	if whole, ok := value.Int64(); ok && (whole == 0 || whole%1e7 != 0) {
		b = strconv.AppendInt(b, whole, 10)
	} else {
		b = appendDecimal(b, value)
	}
	if n.Percent {
		b = append(b, '%')
	}
	return b
}

func appendDecimal(b []byte, value num.Rat) []byte {
	if value.Sign() < 0 {
		b, value = append(b, '-'), value.Neg()
	}
	places, _ := value.Big().FloatPrec()
	text := value.Big().FloatString(places)
	digits, exponent := text, 0
	if head := strings.TrimRight(text, "0"); places == 0 && len(text)-len(head) > zerosShown {
		exponent = min(len(text)-len(head), ir.MaxDigits)
		digits = text[:len(text)-exponent]
	} else if tail := strings.TrimLeft(text, "0."); len(text)-len(tail) > len("0.")+zerosShown {
		exponent = -min(len(text)-len(tail)-1, ir.MaxDigits)
		digits = value.Mul(num.Int(10).Pow(int64(-exponent))).Big().FloatString(places + exponent)
	}
	b = append(b, digits...)
	if exponent != 0 {
		b = strconv.AppendInt(append(b, 'e'), int64(exponent), 10)
	}
	return b
}

func (e *Number) String() string  { return Format(e) }
func (e *Bool) String() string    { return Format(e) }
func (e *Label) String() string   { return Format(e) }
func (e *Name) String() string    { return Format(e) }
func (e *Dice) String() string    { return Format(e) }
func (e *Group) String() string   { return Format(e) }
func (e *Range) String() string   { return Format(e) }
func (e *Unary) String() string   { return Format(e) }
func (e *Binary) String() string  { return Format(e) }
func (e *Compare) String() string { return Format(e) }
func (e *Cond) String() string    { return Format(e) }
func (e *Call) String() string    { return Format(e) }
func (e *Fault) String() string   { return Format(e) }
func (e *Choose) String() string  { return Format(e) }
