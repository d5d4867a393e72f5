package syntax

import (
	"slices"
	"strings"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
)

// A Dialect settles the dice notation that other rollers read in different ways.
type Dialect uint8

// The dialects.
const (
	Default Dialect = iota // picks a reading, and gives the other in a note
	Roll20
	Foundry
	Avrae
)

var dialectNames = [...]string{"", "roll20", "foundry", "avrae"}

const optionDialect fault.Option = "dialect"

// ParseDialect returns the dialect of that name, in any case; "" is [Default].
func ParseDialect(name string) (Dialect, error) {
	for d, known := range dialectNames {
		if strings.EqualFold(name, known) {
			return Dialect(d), nil
		}
	}
	return Default, fault.Inputf("unknown dialect %q; use roll20, foundry, avrae or anydice", ir.Brief(name))
}

// String returns the name that [ParseDialect] reads.
func (d Dialect) String() string { return dialectNames[d] }

// option returns the option that asks for d, for a message.
func (d Dialect) option() fault.Worder { return optionDialect.Set(d.String()) }

// fractions reports what may keep the value of arithmetic from being whole, and whether it has dice.
func fractions(e Expr) (divides, decimal, dice bool) {
	Inspect(e, func(n Node) bool {
		switch n := n.(type) {
		case *Dice:
			dice = true
		case *Group:
			dice = true
			return !totals(n.Mods)
		case *Number:
			decimal = decimal || !n.Value.IsInt()
		case *Unary:
			return n.Op == Neg
		case *Binary:
			for _, l := range n.Links {
				divides = divides || l.Op == Div
			}
			return n.Links[0].Op != And && n.Links[0].Op != Or
		case *Call:
			return isRemainder(n)
		}
		return false
	})
	return divides, decimal, dice
}

// readFraction settles a lone roll such as d6/2, whose total Avrae truncates.
func (p *parser) readFraction(show *Show) {
	switch divides, decimal, dice := fractions(show.Value); {
	case p.dialect == Default && dice && divides:
		p.note("/ keeps fractions; Avrae truncates the total. To round down, write //")
	case p.dialect == Avrae && (divides || decimal):
		show.Value = p.callHelper(show.Value.Pos(), "truncate(total) = if total < 0 then ceil(total) else floor(total)", show.Value)
	}
}

// rounded returns a count of dice or of sides, which may be nil, rounded as Roll20 rounds it.
func rounded(e Expr) Expr {
	if divides, decimal, _ := fractions(e); divides || decimal {
		return callOf(e.Pos(), "round", e)
	}
	return e
}

// remainder returns x % y. Avrae's has the sign of y, as mod has; the others' has the sign of x.
func (p *parser) remainder(span Span, x, y Expr) Expr {
	if p.dialect == Avrae || neverNegative(x) && neverNegative(y) {
		return callOf(span, "mod", x, y)
	}
	return p.callHelper(span, "remainder(a, b) = if a < 0 then -mod(-a, abs(b)) else mod(a, abs(b))", x, y)
}

// isRemainder reports whether c was written with %.
func isRemainder(c *Call) bool {
	return c.Func.Span == c.Span && (c.Func.Name == "mod" || c.Func.Name == "remainder")
}

// neverNegative reports whether the form of e shows that it is at least 0.
func neverNegative(e Expr) bool {
	switch e := e.(type) {
	case *Number:
		return true
	case *Dice:
		return e.Die == ir.Numbered && !slices.ContainsFunc(e.Mods, func(m Mod) bool { return m.Kind > ir.Count || m.Kind == ir.Cap })
	case *Binary:
		return neverNegative(e.X) && !slices.ContainsFunc(e.Links, func(l Link) bool { return l.Op == Sub || !neverNegative(l.Y) })
	case *Call:
		return isRemainder(e) && e.Func.Name == "mod"
	}
	return false
}

func callOf(span Span, name string, args ...Expr) Expr {
	return &Call{Span: span, Func: Name{span, name}, Args: args}
}

// callHelper returns a call to a function that a roller has and the language lacks, given the text
// of its def. The program will start with that def.
func (p *parser) callHelper(span Span, text string, args ...Expr) Expr {
	name, _, _ := strings.Cut(text, "(")
	if !slices.ContainsFunc(p.helpers, func(s Stmt) bool { return s.(*Def).Name.Name == name }) {
		helper := parser{src: &Source{Text: "def " + text}, text: "def " + text}
		helper.begin()
		p.helpers = append(p.helpers, helper.statement())
	}
	return callOf(span, name, args...)
}
