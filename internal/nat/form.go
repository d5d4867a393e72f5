package nat

import (
	"math/big"
	"math/bits"
)

// A form writes a roll's polynomial as N(x) / (1 - x^period)^order, where N has
// few terms. Weights that follow a polynomial piece by piece have such a form:
// a range has order 1 and two terms, the better of two rolls has order 2, and
// flooring a multiple p/q of either gives period p. At order 0, N is the roll
// itself.
type form struct {
	period, order int
	terms         int // the nonzero words of N
}

// A term is ±size * 2^(64*word) * x^entry.
type term struct {
	entry, word int
	size        big.Word
	negative    bool
}

const (
	maxOrder  = 8
	maxPeriod = 512
)

// passes weighs a form by the passes over a slab that a product with it takes.
func (f form) passes() int { return f.terms + 2*f.order }

// findForm returns the lightest form that it can find for v. Only weights of
// one word are searched.
func findForm(v Vec) form {
	best := form{terms: nonzero(v.Words)}
	if best.terms <= 4 {
		return best
	}
	weights, room := signed(v, maxOrder+v.Len()/8)
	if room == 0 {
		return best
	}
	period := likelyPeriod(weights)
	best = lighter(best, weights, period, room)
	if period > 1 && best.passes() > len(weights)/8 {
		weights, _ = signed(v, maxOrder)
		best = lighter(best, weights, 1, room)
	}
	return best
}

// signed returns v's weights, with spare capacity, and how many times they can
// be differenced without overflow.
func signed(v Vec, spare int) (weights []int64, room int) {
	weights = make([]int64, v.Len(), v.Len()+spare)
	var all big.Word
	for i := range weights {
		if v.Stride > 1 && len(significant(v.at(i))) > 1 {
			return nil, 0
		}
		w := v.Words[i*v.Stride]
		weights[i], all = int64(w), all|w
	}
	return weights, max(0, bits.LeadingZeros(uint(all))-1)
}

// lighter returns the lighter of best and the forms of a period. It overwrites
// the weights.
func lighter(best form, weights []int64, period, room int) form {
	sparse := len(weights) / 2
	for order, last := 1, best.terms; order <= min(room, maxOrder) && 2*order+2 < best.passes(); order++ {
		f := form{period: period, order: order}
		weights, f.terms = difference(weights, period)
		if f.passes() < best.passes() {
			best = f
		} else if order > 1 && last < sparse && f.terms >= last {
			break
		}
		last = f.terms
	}
	return best
}

// difference multiplies p by 1 - x^period in place, and counts the terms.
func difference(p []int64, period int) (product []int64, terms int) {
	p = append(p, make([]int64, period)...)
	high := p[period:]
	low := p[:len(high)]
	for i := len(high) - 1; i >= 0; i-- {
		high[i] -= low[i]
	}
	return p, nonzero(p)
}

func nonzero[T int64 | big.Word](x []T) (n int) {
	for _, w := range x {
		if w != 0 {
			n++
		}
	}
	return n
}

// likelyPeriod returns the step at which the most fourth differences vanish in
// a sample of the weights. A poor guess costs only time.
func likelyPeriod(w []int64) int {
	const (
		probes = 24
		golden = 0x9E3779B97F4A7C15 // 2^64/φ spreads the probes with no period of their own
	)
	best, fewest := 1, probes/2
	for s := 1; s <= min(len(w)/12, maxPeriod) && fewest > 0; s++ {
		misses := 0
		for p := uint(1); p <= probes && misses < fewest; p++ {
			i, _ := bits.Mul(p*golden, uint(len(w)-4*s))
			x := w[i:]
			if x[0]-4*x[s]+6*x[2*s]-4*x[3*s]+x[4*s] != 0 {
				misses++
			}
		}
		if misses < fewest {
			best, fewest = s, misses
		}
	}
	return best
}

// numerator returns the terms of N for the roll v, in ascending order.
func (f form) numerator(v Vec) []term {
	terms := make([]term, 0, f.terms)
	if f.order == 0 {
		for i := range v.Len() {
			for j, w := range v.at(i) {
				if w != 0 {
					terms = append(terms, term{entry: i, word: j, size: w})
				}
			}
		}
		return terms
	}
	p, _ := signed(v, f.order*f.period)
	for range f.order {
		p, _ = difference(p, f.period)
	}
	for i, c := range p {
		if c != 0 {
			terms = append(terms, term{entry: i, size: big.Word(max(c, -c)), negative: c < 0})
		}
	}
	return terms
}
