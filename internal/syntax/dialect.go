package syntax

import (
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
	return Default, fault.Inputf("unknown dialect %q; use roll20, foundry or avrae", ir.Brief(name))
}

// String returns the name that [ParseDialect] reads.
func (d Dialect) String() string { return dialectNames[d] }

// readFraction settles a lone roll such as d6/2, whose total Avrae truncates.
func (p *parser) readFraction(prog *Program) {
	show, ok := prog.Stmts[0].(*Show)
	if !ok || len(prog.Stmts) > 1 {
		return
	}
	var dice, divides, decimal bool
	Inspect(show.Value, func(n Node) bool {
		switch n := n.(type) {
		case *Dice, *Group:
			dice = true
		case *Number:
			decimal = decimal || !n.Value.IsInt()
		case *Unary:
			return n.Op == Neg
		case *Binary:
			for _, l := range n.Links {
				divides = divides || l.Op == Div
			}
			return n.Links[0].Op != And && n.Links[0].Op != Or
		}
		return false
	})
	switch {
	case p.dialect == Default && dice && divides:
		p.note("/ keeps fractions; Avrae truncates the total. To round down, write //")
	case p.dialect == Avrae && (divides || decimal):
		span := show.Value.Pos()
		call := func(name string, arg Expr) Expr {
			return &Call{Span: span, Func: Name{span, name}, Args: []Expr{arg}}
		}
		total := &Name{span, "total"}
		negative := NewBinary(total, Less, &Number{Span: span})
		show.Value = call("truncate", show.Value)
		prog.Stmts = []Stmt{&Def{
			Span: span, Name: Name{span, "truncate"}, Args: []Arg{{Name: *total}},
			Value: &Cond{span, []Case{{negative, call("ceil", total)}}, call("floor", total)},
		}, show}
	}
}
