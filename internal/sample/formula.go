package sample

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

// mostTerms is the size of the largest formula, once its defs are written out.
const mostTerms = 2000

// A plan says what the runs have to measure, and how each answer comes of that.
type plan struct {
	answers      []plannedAnswer
	rolls, rates []measure

	show  *ir.Stmt // at hand
	terms int      // of its formula so far
}

type plannedAnswer struct {
	show    *ir.Stmt
	formula *formula
}

// A formula is an answer in terms of measures: one of them, a statistic of one, or
// arithmetic on formulas.
type formula struct {
	n       *ir.Expr // nil for a measure as it stands
	measure int      // among the rates if n is one, else among the rolls
	args    []*formula
}

func planAnswers(prog *ir.Program, outcomes bool) *plan {
	p := new(plan)
	for _, s := range prog.Main.Body {
		if s.Kind != ir.Show {
			continue
		}
		p.show, p.terms = s, 0
		rolls, rates := len(p.rolls), len(p.rates)
		f := p.formula(column{Expr: s.Value})
		if f == nil || f.n == nil {
			p.rolls, p.rates = p.rolls[:rolls], p.rates[:rates]
			f = &formula{measure: p.roll(column{Expr: s.Value}, outcomes)}
			p.rolls[f.measure].name = cmp.Or(s.Label, s.Value.Text())
		}
		p.answers = append(p.answers, plannedAnswer{s, f})
	}
	return p
}

// columnsOf returns which expressions give some measures, for each answer.
func (*plan) columnsOf(measures []measure) func(*ir.Stmt) []column {
	columns := map[*ir.Stmt][]column{}
	for _, m := range measures {
		columns[m.show] = append(columns[m.show], m.column)
	}
	return func(show *ir.Stmt) []column { return columns[show] }
}

func (p *plan) roll(col column, outcomes bool) int {
	p.rolls = append(p.rolls, measure{column: col, show: p.show, name: col.Text(), outcomes: outcomes, fixed: !isRandom(col.Expr)})
	return len(p.rolls) - 1
}

func isStatistic(n *ir.Expr) bool { return n.Is(ir.Statistic) }

// isRandom reports whether n may differ from run to run.
func isRandom(n *ir.Expr) bool {
	return reachesOutside(n, func(n *ir.Expr) bool {
		return n.IsRoll() || n.Kind == ir.Replay || n.Kind == ir.Read && n.Var.Rolled
	}, isStatistic)
}

// formula returns nil if a roll bears on the expression other than through a statistic.
func (p *plan) formula(col column) *formula {
	n := col.Expr
	p.terms++
	f, args := &formula{n: n}, n.Args
	switch {
	case p.terms > mostTerms:
		return nil
	case n.IsRate():
		f.measure, args = len(p.rates), nil
		p.rates = append(p.rates, measure{column: column{Expr: n.Subject()}, show: p.show, name: p.rateName(n), fixed: !isRandom(n.Subject())})
	case isStatistic(n):
		f.measure, args = p.roll(column{n.Subject(), col.within}, n.Builtin == ir.FnQuantile), besidesSubject(n)
	case reaches(n, isStatistic) && n.Kind == ir.Call && len(n.Func.Vars)+len(n.Func.Body) == 0:
		return p.formula(column{n.Func.Value, append(slices.Clip(col.within), n.Func)})
	case reaches(n, isStatistic) && (n.Kind == ir.Unary || n.Kind == ir.Fold || n.Kind == ir.Compare):
	case isRandom(n):
		return nil
	default:
		return &formula{measure: p.roll(col, false)}
	}
	for _, arg := range args {
		f.args = append(f.args, p.formula(column{arg, col.within}))
	}
	if slices.Contains(f.args, nil) {
		return nil
	}
	return f
}

// estimate returns the answer, given what the runs tell of the measures.
func (f *formula) estimate(rolls, rates []*Estimate) *Estimate {
	if f.n == nil {
		return rolls[f.measure]
	}
	v := f.value(rolls, rates)
	figure := sampled(v.Figure())
	if !v.Exact() && !v.Interval().Finite() {
		figure = num.Sampled(v.Float(), math.Inf(1))
	}
	if figure.Missing() {
		ir.Check(f.n.Span, fault.Limitf("this figure is past the limit of 1e308 for a simulation"))
	}
	return &Estimate{Kind: v.Kind(), Mean: figure, SD: num.Sampled(0, 0), Constant: true}
}

// value works f out over the intervals of its estimates, which covers any dependence between them.
func (f *formula) value(rolls, rates []*Estimate) num.Value {
	n := f.n
	var args []num.Value
	for _, arg := range f.args {
		args = append(args, arg.value(rolls, rates))
	}
	apply := func(op num.Op, a, b num.Value) num.Value {
		v, err := op.Apply(a, b)
		if errors.Is(err, num.ErrUnbounded) { // as where a divisor's interval holds 0
			v, err = op.Apply(num.Num(num.FromFloat(a.Float())), num.Num(num.FromFloat(b.Float())))
			v = num.Interval{Lo: math.Inf(-1), Hi: math.Inf(1), Mid: v.Float()}.Value()
		}
		ir.Check(n.Span, err)
		return v
	}
	switch {
	case n == nil:
		return rolls[f.measure].value
	case n.IsRate():
		return rates[f.measure].Mean.Value()
	case isStatistic(n):
		return statisticOf(n, rolls[f.measure], args).Value()
	case n.Kind == ir.Unary:
		if n.Negates() && args[0].Kind() != num.Truth {
			n.Args[0].NotTruth()
		}
		return apply(n.Ops[0], args[0], num.Value{})
	case n.Kind == ir.Compare:
		result := num.Bool(true)
		for i, op := range n.Ops {
			result = apply(num.Min, result, apply(op, args[i], args[i+1]))
		}
		return result
	}
	result := args[0]
	for i, op := range n.Ops {
		result = apply(op, result, args[i+1])
	}
	return result
}

func statisticOf(n *ir.Expr, e *Estimate, args []num.Value) num.Figure {
	switch {
	case e.Kind == num.List:
		ir.Fail(n.Span, "a list has no %s; ask about a number, such as total(…), or for the chance of one list, as in P(x == [6, 6])", n.Builtin)
	case e.Kind == num.Label:
		ir.Fail(n.Span, "labels have no %s; ask for the chance of one, as in P(x == \"crit\")", n.Builtin)
	case n.Builtin == ir.FnProb && e.Kind != num.Truth:
		ir.Fail(n.Span, "P needs a truth value, as in P(%s >= 10); for an average, write mean", n.Subject().Text())
	case n.Builtin == ir.FnSD:
		return e.SD
	case n.Builtin == ir.FnQuantile:
		return e.Outcomes.Quantile(n.Number(n.Probability(args[0], "a quantile"), "a quantile"))
	}
	return e.Mean
}

// rateName is what notes call a rate: the label of its answer, if it is all of that.
func (p *plan) rateName(n *ir.Expr) string {
	if p.show.Value == n && p.show.Label != "" {
		return p.show.Label
	}
	return n.Text()
}
