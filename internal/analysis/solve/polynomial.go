package solve

import (
	"context"
	"slices"

	"github.com/luck/luck/internal/num"
)

// A polynomial holds its coefficients from the constant up. The last is never 0.
type polynomial []num.Rat

func (p polynomial) trimmed() polynomial {
	for len(p) > 0 && p[len(p)-1].Sign() == 0 {
		p = p[:len(p)-1]
	}
	return p
}

func (p polynomial) at(x num.Rat) num.Rat {
	var y num.Rat
	for _, c := range slices.Backward(p) {
		y = y.Mul(x).Add(c)
	}
	return y
}

// interpolate returns the polynomial of least degree through the given points,
// by Newton's divided differences.
func interpolate(xs, ys []num.Rat) polynomial {
	c := slices.Clone(ys)
	for order := 1; order < len(xs); order++ {
		for i := len(xs) - 1; i >= order; i-- {
			c[i] = c[i].Sub(c[i-1]).Div(xs[i].Sub(xs[i-order]))
		}
	}
	for i := len(xs) - 2; i >= 0; i-- {
		for k := i; k < len(xs)-1; k++ {
			c[k] = c[k].Sub(xs[i].Mul(c[k+1]))
		}
	}
	return polynomial(c).trimmed()
}

func (p polynomial) derivative() polynomial {
	var d polynomial
	for i := 1; i < len(p); i++ {
		d = append(d, p[i].Mul(num.Int(int64(i))))
	}
	return d
}

func (p polynomial) divide(d polynomial) (quotient, rest polynomial) {
	rest, quotient = slices.Clone(p), make(polynomial, max(len(p)-len(d)+1, 0))
	for i := len(quotient) - 1; i >= 0; i-- {
		quotient[i] = rest[i+len(d)-1].Div(d[len(d)-1])
		for k, c := range d {
			rest[i+k] = rest[i+k].Sub(quotient[i].Mul(c))
		}
	}
	return quotient, rest.trimmed()
}

// primitive returns the multiple of p, by a factor of the given sign, whose
// coefficients are whole and coprime.
func (p polynomial) primitive(sign int64) polynomial {
	var content num.Rat
	for _, c := range p {
		content = content.GCD(c)
	}
	scaled := make(polynomial, len(p))
	for i, c := range p {
		scaled[i] = c.Div(content).Mul(num.Int(sign))
	}
	return scaled
}

// A sturmSequence is Sturm's sequence for a polynomial. Its last member divides all.
type sturmSequence []polynomial

func (p polynomial) sturm() sturmSequence {
	c := sturmSequence{p.primitive(1)}
	for next := p.derivative().primitive(1); len(next) > 0; {
		c = append(c, next)
		_, rest := c[len(c)-2].divide(next)
		next = rest.primitive(-1)
	}
	return c
}

// changes counts the changes of sign along c at x. For a polynomial with no
// repeated root, it falls by one at each root.
func (c sturmSequence) changes(x num.Rat) int {
	count, last := 0, 0
	for _, p := range c {
		if sign := p.at(x).Sign(); sign != 0 {
			if sign == -last {
				count++
			}
			last = sign
		}
	}
	return count
}

// A bracket holds one root. Its ends are equal if that is known exactly.
type bracket struct{ lo, hi num.Rat }

// roots returns every distinct root above lo and up to hi, ascending. The zero
// polynomial is taken to have none.
func (p polynomial) roots(ctx context.Context, lo, hi num.Rat) ([]bracket, error) {
	if len(p) < 2 {
		return nil, nil
	}
	c := p.sturm()
	if common := c[len(c)-1]; len(common) > 1 {
		simple, _ := p.divide(common)
		c = simple.sturm()
	}
	var roots []bracket
	var isolate func(lo, hi num.Rat, atLo, atHi int)
	isolate = func(lo, hi num.Rat, atLo, atHi int) {
		switch {
		case atLo == atHi || ctx.Err() != nil:
		case atLo == atHi+1:
			roots = append(roots, c[0].bisect(lo, hi))
		default:
			mid := lo.Add(hi).Div(num.Int(2))
			atMid := c.changes(mid)
			isolate(lo, mid, atLo, atMid)
			isolate(mid, hi, atMid, atHi)
		}
	}
	isolate(lo, hi, c.changes(lo), c.changes(hi))
	return roots, ctx.Err()
}

// bisect narrows the one root above lo and up to hi, which is simple. The bracket
// that it returns touches neither end, unless the root is hi itself.
func (p polynomial) bisect(lo, hi num.Rat) bracket {
	if len(p) == 2 {
		x := p[0].Div(p[1]).Neg()
		return bracket{x, x}
	}
	b, side := bracket{lo, hi}, p.at(hi).Sign()
	if side == 0 {
		return bracket{hi, hi}
	}
	// 128 bits single out any fraction whose terms fit in a machine word.
	precision := num.Int(2).Pow(-128)
	for b.lo.Equal(lo) || b.hi.Equal(hi) || b.hi.Sub(b.lo).Cmp(b.hi.Abs().Mul(precision)) > 0 {
		mid := b.lo.Add(b.hi).Div(num.Int(2))
		if b.lo.Sign() < 0 && b.hi.Sign() > 0 {
			mid = num.Rat{}
		}
		switch p.at(mid).Sign() {
		case 0:
			return bracket{mid, mid}
		case side:
			b.hi = mid
		default:
			b.lo = mid
		}
	}
	if x := simplest(b.lo, b.hi); p.at(x).Sign() == 0 {
		return bracket{x, x}
	}
	return b
}
