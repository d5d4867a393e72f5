package dist

import (
	"math/big"
	"slices"

	"github.com/luck/luck/internal/nat"
	"github.com/luck/luck/internal/num"
)

// product returns a * b. Whole multiples of a step, with weights that fit a word,
// are multiplied straight into a table.
func (c *Calc) product(a, b *Dist) *Dist {
	if b.bracketed() {
		a, b = b, a
	}
	if a.bracketed() && b.Len() <= 16 && b.Discrete() { // such as a crit's multiplier
		var parts []Part
		for v, w := range b.Together() {
			scale, _ := v.Rat()
			parts = append(parts, PartOf(w, c.affine(a, scale, num.Rat{})))
		}
		return c.blend(parts)
	}
	stepA, x, okA := a.multiples()
	stepB, y, okB := b.multiples()
	if !okA || !okB || !a.w.exact() || !b.w.exact() || a.w.den.BitLen()+b.w.den.BitLen() > 64 {
		return c.pairs(num.Mul, a, b)
	}
	corners := []int64{x[0] * y[0], x[0] * y[b.n-1], x[a.n-1] * y[0], x[a.n-1] * y[b.n-1]}
	lo, n := slices.Min(corners), slices.Max(corners)-slices.Min(corners)+1
	pairs := float64(a.n) * float64(b.n)
	if float64(n) > 32*pairs || !c.lists(min(float64(n)/8, pairs/2)) {
		return c.pairs(num.Mul, a, b)
	}
	c.pay(4*pairs+2*float64(n), 16*min(float64(n), pairs))
	index, ints := tabulate(x, a.w.ints.Words, y, b.w.ints.Words, lo, n)
	step := stepA.Mul(stepB)
	d := &Dist{
		lattice: lattice{offset: step.Mul(num.Int(lo)), step: step, n: len(index), index: index},
		w:       weights{ints: nat.Vec{Words: ints, Stride: 1}, den: times(a.w.den, b.w.den)},
	}
	if int64(d.n) == n {
		d.index = nil
	}
	return d
}

// tabulate returns the products of x and y that can happen, as places among the n
// numbers from lo, with their weights. Most of those numbers are no product, so
// the table is filled and emptied one cache-sized page at a time.
func tabulate(x []int64, xWeights []big.Word, y []int64, yWeights []big.Word, lo, n int64) (index []int64, weights []big.Word) {
	if len(x) > len(y) {
		x, xWeights, y, yWeights = y, yWeights, x, xWeights
	}
	// Products must ascend along each row, so a negative one reads y backwards.
	back, backWeights := slices.Clone(y), slices.Clone(yWeights)
	slices.Reverse(back)
	slices.Reverse(backWeights)
	page, next := make([]big.Word, min(n, int64(max(1<<14, len(x))))), make([]int, len(x))
	likely := int(min(n, int64(len(x))*int64(len(y)))/4) + len(page)
	index, weights = make([]int64, 0, likely), make([]big.Word, 0, likely)
	for start := int64(0); start < n; start += int64(len(page)) {
		for i, left := range x {
			if next[i] == len(y) {
				continue
			}
			row, rowWeights := y, yWeights
			if left < 0 {
				row, rowWeights = back, backWeights
			}
			next[i] += fill(page, lo+start, left, xWeights[i], row[next[i]:], rowWeights[next[i]:])
		}
		index, weights = drain(page, start, index, weights)
	}
	return index, weights
}

// fill adds a row's products to the page that starts at first, and returns how many fit.
func fill(page []big.Word, first, left int64, scale big.Word, row []int64, weights []big.Word) int {
	weights = weights[:len(row)]
	for j, right := range row {
		place := uint64(left*right - first)
		if place >= uint64(len(page)) {
			return j
		}
		page[place] += scale * weights[j]
	}
	return len(row)
}

// drain appends the entries of page that are not 0, and their places, and clears it.
func drain(page []big.Word, start int64, index []int64, weights []big.Word) ([]int64, []big.Word) {
	found, room := len(index), len(index)+len(page)
	index, weights = slices.Grow(index, len(page))[:room], slices.Grow(weights, len(page))[:room]
	for i, w := range page {
		index[found], weights[found] = start+int64(i), w
		found += int((w | -w) >> 63) // 1 unless w is 0, with no branch to mispredict
	}
	clear(page)
	return index[:found], weights[:found]
}

// multiples writes the outcomes of a plain lattice as small multiples of a step.
func (d *Dist) multiples() (step num.Rat, x []int64, ok bool) {
	if len(d.list) > 0 || d.bracketed() || d.w.ints.Stride != 1 {
		return step, nil, false
	}
	step = d.offset.GCD(d.step)
	if max(-d.offset.Div(step).Float(), d.low(d.n-1).Div(step).Float()) > 1<<30 {
		return step, nil, false
	}
	first, stride := quotient(d.offset, step), quotient(d.step, step)
	x = make([]int64, d.n)
	for i := range x {
		x[i] = first + stride*d.at(i)
	}
	return step, x, true
}
