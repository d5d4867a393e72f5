package ir

import (
	"slices"

	"github.com/luck/luck/internal/num"
)

// IsRate reports whether n is a call of rate.
func (n *Expr) IsRate() bool { return n.Kind == Apply && n.Builtin == FnRate }

// Ratio takes apart an objective of the long run: rate(top), or rate(top) / rate(bottom).
// It returns the calls of rate, and a nil top for anything else.
func (n *Expr) Ratio() (top, bottom *Expr) {
	switch {
	case n.IsRate():
		return n, nil
	case n.Kind == Fold && len(n.Args) == 2 && n.Ops[0] == num.Div && n.Args[0].IsRate() && n.Args[1].IsRate():
		return n.Args[0], n.Args[1]
	}
	return nil, nil
}

// checkLongRun sets Forever, and refuses what forever and rate cannot mean.
func (p *Program) checkLongRun() {
	body := p.Main.Body
	at := slices.IndexFunc(body, func(s *Stmt) bool { return s.Kind == Forever })
	if at < 0 && !p.rates {
		return
	}
	refuse := func(root *Expr) {
		root.Inspect(func(n *Expr) bool {
			if n.IsRate() && at < 0 {
				Fail(n.Span, "rate is what a name gains in each pass of forever { … }, and this program has no such loop")
			} else if n.IsRate() {
				Fail(n.Span, "a rate can only be taken in an answer after forever, outside any def or other figure")
			}
			return true
		})
	}
	for _, fn := range p.Funcs {
		fn.Roots(refuse)
	}
	if at < 0 {
		p.Main.Roots(refuse)
	}
	p.Forever = body[at]
	Walk(body[:at+1], func(s *Stmt) { s.Roots(refuse) })
	changed := map[int]bool{}
	Walk(p.Forever.Blocks[0], func(s *Stmt) {
		if s.Kind == Given {
			Fail(s.Span, "given cannot stand in forever, as no play may meet it every time; use if")
		}
		if s.Kind == Assign {
			changed[s.Var.Slot] = true
		}
	})
	for _, s := range body[at+1:] {
		if s.Kind != Show {
			Fail(s.Span, "only answers can follow forever, such as show rate(x)")
		}
		if top, _ := s.Value.Ratio(); s.Goal != 0 && p.Decides && top == nil {
			Fail(s.Value.Span, "after forever, the goal must be rate(a) or rate(a) / rate(b)")
		}
		p.checkEnded(s.Value, changed)
		s.Value.Inspect(func(n *Expr) bool {
			if n.IsRate() {
				refuse(n.Subject())
				p.checkRate(n.Subject(), changed)
			} else if n.Is(Statistic) {
				refuse(n.Subject())
				p.checkEnded(n.Subject(), changed)
			}
			return true
		})
	}
}

// checkEnded refuses an expression that reads what the loop never stops changing.
func (p *Program) checkEnded(n *Expr, changed map[int]bool) {
	for _, slot := range n.Reads {
		if changed[slot] {
			Fail(n.Span, "%s has no last value, since forever keeps changing it; ask for the rate of a name that is only added to, "+
				"such as rate(total) after total += %[1]s", p.Main.Vars[slot].Name)
		}
	}
}

// checkRate refuses the rate of x if the loop does anything but add to its names.
func (p *Program) checkRate(x *Expr, changed map[int]bool) {
	Walk(p.Forever.Blocks[0], func(s *Stmt) {
		for _, slot := range x.Reads {
			if changed[slot] && s.Uses(slot) {
				Fail(s.Span, "%s has a rate only if forever does nothing with it but += and -=, and here it is read or set; "+
					"keep the count in a name of its own", p.Main.Vars[slot].Name)
			}
		}
	})
}

// rateTerms returns a term for each name of which the objective takes a rate.
func (p *Program) rateTerms() (terms []Term) {
	objective := p.Main.Body[len(p.Main.Body)-1].Value
	for _, slot := range objective.allReads() {
		used := false
		Walk(p.Main.Body[:len(p.Main.Body)-1], func(s *Stmt) {
			declared := s.Declares && s.Var.Slot == slot && !s.Chooses()
			used = used || !declared && s.Kind != Show && s.Uses(slot)
		})
		if !used {
			terms = append(terms, Term{Slot: slot})
		}
	}
	return terms
}
