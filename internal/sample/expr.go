package sample

import (
	"math/big"
	"slices"

	"github.com/luck/luck/internal/dice"
	"github.com/luck/luck/internal/eval"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

// value plays an expression.
func (p *sampler) value(n *ir.Expr, f *eval.Frame) num.Value {
	p.spend(n.Span, 20)
	switch n.Kind {
	case ir.Const:
		return n.Value
	case ir.Read:
		return f.Of(n.Var.Func).Values[n.Var.Slot]
	case ir.Replay:
		r := f.Of(n.Var.Func).Recipes[n.Var.Slot]
		return p.value(r.Expr, r.Frame)
	case ir.Call:
		return p.call(n, f)
	case ir.Unary:
		if n.Ops[0] == num.Not {
			return num.Bool(!p.holds(n.Args[0], f))
		}
		return p.op(n, n.Ops[0], p.value(n.Args[0], f), num.Value{})
	case ir.Fold:
		result := p.value(n.Args[0], f)
		for i, op := range n.Ops {
			result = p.op(n, op, result, p.value(n.Args[i+1], f))
		}
		return result
	case ir.Compare:
		values, result := p.values(n.Args, f), num.Bool(true)
		for i, op := range n.Ops {
			result = p.op(n, num.Min, result, p.op(n, op, values[i], values[i+1]))
		}
		return result
	case ir.And:
		return num.Bool(!slices.ContainsFunc(n.Args, func(arg *ir.Expr) bool { return !p.holds(arg, f) }))
	case ir.Or:
		return num.Bool(slices.ContainsFunc(n.Args, func(arg *ir.Expr) bool { return p.holds(arg, f) }))
	case ir.Cases:
		i := 0
		for i+1 < len(n.Args) && !p.holds(n.Args[i], f) {
			i += 2
		}
		return p.value(n.Args[min(i+1, len(n.Args)-1)], f)
	case ir.Pick:
		return p.pick(n, f)
	case ir.Dice:
		return p.pool(n, f)
	}
	return p.builtin(n, f)
}

func (p *sampler) op(n *ir.Expr, op num.Op, a, b num.Value) num.Value {
	v, err := op.Apply(a, b)
	ir.Check(n.Span, err)
	if work := v.MakingWork(); work > 0 {
		p.spend(n.Span, work)
	}
	return v
}

func (p *sampler) values(nodes []*ir.Expr, f *eval.Frame) []num.Value {
	values := make([]num.Value, len(nodes))
	for i, n := range nodes {
		values[i] = p.value(n, f)
	}
	return values
}

// below returns a whole number from 0 up to n, each equally likely.
func (p *sampler) below(n num.Rat) num.Rat {
	if small, ok := n.Int64(); ok {
		return num.Int(p.rng.Int64N(small))
	}
	limit := n.Big().Num()
	for {
		words := make([]big.Word, len(limit.Bits()))
		for i := range words {
			words[i] = big.Word(p.rng.Uint64())
		}
		x := new(big.Int).SetBits(words)
		x.Rsh(x, uint(64*len(words)-limit.BitLen()))
		if x.Cmp(limit) < 0 {
			return num.FromBig(new(big.Rat).SetInt(x))
		}
	}
}

// happens returns true with exactly the given chance.
func (p *sampler) happens(chance num.Rat) bool {
	ways := num.Int(1).Div(chance.GCD(num.Int(1)))
	return p.below(ways).Cmp(chance.Mul(ways)) < 0
}

func (p *sampler) pick(n *ir.Expr, f *eval.Frame) num.Value {
	weights := make([]num.Value, len(n.Args)/2)
	for i := range weights {
		weights[i] = p.value(n.Args[2*i], f)
	}
	left := num.Int(1)
	i := slices.IndexFunc(n.Shares(weights), func(share num.Rat) bool {
		taken := p.happens(share.Div(left))
		left = left.Sub(share)
		return taken
	})
	return p.value(n.Args[2*i+1], f)
}

func (p *sampler) pool(n *ir.Expr, f *eval.Frame) num.Value {
	values := p.values(n.Args, f)
	split := len(values) - n.Pool.Members
	pool, err := dice.New(n.Pool, values[:split])
	ir.Check(n.Span, err)
	throw, err := pool.Roll(p.rng, values[split:])
	ir.Check(n.Span, err)
	p.spend(n.Span, 100+30*throw.Len())
	p.note(n, throw.String)
	return throw.Total
}

func (p *sampler) builtin(n *ir.Expr, f *eval.Frame) num.Value {
	var values []num.Value
	for _, arg := range n.Args {
		if arg != n.Subject() {
			values = append(values, p.value(arg, f))
		}
	}
	var result num.Value
	switch {
	case n.Is(ir.Statistic):
		figure, err := p.exact.Statistic(n, f, values)
		ir.Check(n.Span, err)
		return figure
	case n.Is(ir.Repeating):
		return p.repeating(n, f, values)
	case n.Builtin == ir.FnRounds:
		return num.Whole(int64(n.Whole(values[0], "the number of rounds", 0)))
	case n.Builtin == ir.FnRange:
		lo, hi := n.Ends(values)
		result = num.Num(lo.Add(p.below(hi.Sub(lo).Add(num.Int(1)))))
	default:
		chance := n.Probability(values[0], "a chance")
		r, exact := chance.Rat()
		if !exact {
			r = num.FromFloat(chance.Float())
		}
		result = num.Bool(p.happens(r))
	}
	p.spend(n.Span, int(result.DigitWork()))
	p.note(n, func() string { return "[" + result.String() + "]" })
	return result
}

func (p *sampler) repeating(n *ir.Expr, f *eval.Frame, values []num.Value) (total num.Value) {
	x, count := n.Subject(), 0
	switch n.Builtin {
	case ir.FnReroll:
		if first := p.value(x, f); !p.op(n, num.AtMost, first, values[0]).True() {
			return first
		}
		return p.value(x, f)
	case ir.FnHits:
		for life := num.Num(n.Number(values[0], "the life")); !p.op(n, num.AtLeast, total, life).True(); count++ {
			p.endless(n, count)
			total = p.op(n, num.Add, total, p.value(x, f))
		}
		return num.Whole(int64(count))
	case ir.FnTries:
		for count = 1; !p.holds(x, f); count++ {
			p.endless(n, count)
		}
		return num.Whole(int64(count))
	case ir.FnSum:
		count = n.Whole(values[0], "the number of rolls", 0)
		p.spend(n.Span, 20*count)
		for range count {
			total = p.op(n, num.Add, total, p.value(x, f))
		}
		return total
	}
	s := n.Selection(values)
	ir.Check(n.Span, p.calc.Reserve(40*float64(s.Rolls)))
	rolls := make([]num.Value, s.Rolls)
	for i := range rolls {
		rolls[i] = p.value(x, f)
		p.op(n, num.Add, rolls[i], total) // labels have no order
	}
	slices.SortFunc(rolls, num.Value.Compare)
	if s.Highest || s.Rank > 0 {
		slices.Reverse(rolls)
	}
	if len(values) < 2 || s.Rank > 0 {
		return rolls[max(s.Rank-1, 0)]
	}
	for _, v := range rolls[:min(s.Keep, s.Rolls)] {
		total = p.op(n, num.Add, total, v)
	}
	return total
}
