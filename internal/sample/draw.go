package sample

import (
	"math/big"
	"math/bits"

	"github.com/luck/luck/internal/dice"
	"github.com/luck/luck/internal/eval"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/list"
	"github.com/luck/luck/internal/num"
)

// draw returns a whole number from 0 up to n, each equally likely.
//
// A seed's rolls are for good, so what Roll draws, and in what order, never changes.
// A simulation always scales the random word (Lemire's method), so that a chance of 50%
// and one of 51% nearly always agree on one stream.
func (p *Player) draw(n int64) int64 {
	if p.noting {
		return p.rng.Int64N(n)
	}
	for size := uint64(n); ; {
		result, rest := bits.Mul64(p.pcg.Uint64(), size)
		if rest >= size || rest >= -size%size {
			return int64(result)
		}
	}
}

// below is draw for any size.
func (p *Player) below(n num.Rat) num.Rat {
	if small, ok := n.Int64(); ok {
		return num.Int(p.draw(small))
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

// Happens returns true with exactly the given chance.
func (p *Player) Happens(chance num.Rat) bool {
	if n, d, ok := chance.Small(); ok {
		return p.draw(d) < n
	}
	ways := num.Int(1).Div(chance.GCD(num.Int(1)))
	return p.below(ways).Cmp(chance.Mul(ways)) < 0
}

// noted returns the result of a draw, which it records for Play.Dice.
func (p *Player) noted(n *ir.Expr, result num.Value) num.Value {
	if p.noting {
		p.spend(n.Span, result.DigitWork())
		p.note(n, func() string {
			if result.Kind() == num.List {
				return list.Abridged(result, longestDice/2)
			}
			return "[" + result.String() + "]"
		})
	}
	return result
}

func (c compiler) chance(n *ir.Expr) condition {
	p, chance := c.Player, c.value(n.Args[0])
	return func(f *eval.Frame) bool {
		v := chance(f)
		r, exact := v.Rat()
		if top, bottom, small := r.Small(); exact && small && 0 <= top && top <= bottom && !p.noting {
			return p.draw(bottom) < top
		}
		v = n.Probability(v, "a chance")
		r, exact = v.Rat()
		if !exact {
			r = num.FromFloat(v.Float())
		}
		return p.noted(n, num.Bool(p.Happens(r))).True()
	}
}

func (c compiler) between(n *ir.Expr) value {
	const roomy = 1 << 61
	p, low, high := c.Player, c.value(n.Args[0]), c.value(n.Args[1])
	return func(f *eval.Frame) num.Value {
		ends := [...]num.Value{low(f), high(f)}
		x, okLow := ends[0].Int64()
		y, okHigh := ends[1].Int64()
		if okLow && okHigh && -roomy < x && x <= y && y < roomy {
			return p.noted(n, num.Whole(x+p.draw(y-x+1)))
		}
		lo, hi := n.Ends(ends[:])
		result := num.Num(lo.Add(p.below(hi.Sub(lo).Add(num.Int(1)))))
		p.spend(n.Span, float64(result.MakingWork()))
		return p.noted(n, result)
	}
}

func (c compiler) pick(n *ir.Expr) value {
	var weights, options []value
	fixed := true
	for i := 0; i < len(n.Args); i += 2 {
		weight := c.operand(n.Args[i])
		weights, options, fixed = append(weights, weight.run), append(options, c.value(n.Args[i+1])), fixed && weight.fixed
	}
	p := c.Player
	var kept []num.Rat
	return func(f *eval.Frame) num.Value {
		chances := kept
		if chances == nil {
			p.spend(n.Span, 100*float64(len(weights)))
			chances = inTurn(n.Shares(evaluate(nil, weights, f)))
		}
		if fixed {
			kept = chances
		}
		i := 0
		for !p.Happens(chances[i]) {
			i++
		}
		return options[i](f)
	}
}

func (c compiler) lookUp(n *ir.Expr) value {
	args, t := c.values(n.Args), n.Table
	return func(f *eval.Frame) num.Value {
		row := 0
		for i := len(t.Outcomes) - 1; i >= 0; i-- {
			row = row*len(t.Outcomes[i]) + t.Place(i, args[i](f))
		}
		result := t.Results[t.Rows[row]]
		if result.Arg == ir.None {
			return result.Value
		}
		return args[result.Arg](f)
	}
}

// inTurn turns shares into the chance of each, given that none before it was taken.
func inTurn(shares []num.Rat) []num.Rat {
	left := num.Int(1)
	for i, share := range shares {
		if left.Sign() == 0 {
			return shares[:i]
		}
		shares[i], left = share.Div(left), left.Sub(share)
	}
	return shares
}

func (c compiler) pool(n *ir.Expr) value {
	p, args, split := c.Player, c.values(n.Args), len(n.Args)-n.Pool.Members
	plain := !n.Pool.Group && len(n.Pool.Mods) == 0 && n.Pool.Die == ir.Numbered && !n.Pool.Listed
	var pool dice.Pool
	known := false
	return func(f *eval.Frame) num.Value {
		var room [2]num.Value
		values := evaluate(room[:0], args, f)
		if plain && !p.noting {
			if total, ok := p.plainDice(n, values); ok {
				return num.Whole(total)
			}
		}
		var err error
		if !known || split > 0 {
			pool, err = dice.New(n.Pool, values[:split])
			ir.Check(n.Span, err)
			known = true
		}
		throw, err := pool.Roll(p.rng, values[split:])
		ir.Check(n.Span, err)
		p.spend(n.Span, float64(100+30*throw.Len()))
		if p.noting {
			p.note(n, throw.String)
		}
		if n.Pool.Listed {
			return p.listOf(n, throw.Kept())
		}
		return throw.Total
	}
}

// plainDice adds up dice that have no modifiers, unless their numbers are out of the ordinary.
func (p *Player) plainDice(n *ir.Expr, values []num.Value) (total int64, ok bool) {
	const most = 1 << 31
	whole := func(o *ir.Operand) (int64, bool) {
		if o.Arg == ir.None {
			return o.Value.Int64()
		}
		return values[o.Arg].Int64()
	}
	count, okCount := whole(&n.Pool.Count)
	sides, okSides := whole(&n.Pool.Sides)
	if !okCount || !okSides || count < 0 || count > most || sides < 1 || sides > most {
		return 0, false
	}
	const atOnce = pollEvery / nodeWork
	if count > atOnce {
		p.foresee(n.Span, nodeWork*float64(count))
	}
	for left := count; left > 0; left -= atOnce {
		p.spend(n.Span, nodeWork*float64(min(left, atOnce)))
		for range min(left, atOnce) {
			total += p.draw(sides)
		}
	}
	return total + count, true
}
