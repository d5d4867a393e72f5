package nat

import (
	"math/big"
	"math/bits"
)

// registers is a slab of numbers that are named by their index. Arithmetic on
// them allocates nothing, and drops what overflows. Entry scratch is its own. Each
// operation is large enough to repay a call when the numbers are single words.
type registers Vec

const scratch = 0

// setOne sets z, which is 0, to 1.
func (r *registers) setOne(z int) { r.Words[z*r.Stride] = 1 }

// setSum sets z to the total of v.
func (r *registers) setSum(z int, v Vec) {
	if r.Stride == 1 {
		_, sum := columnSum(v.Words, v.Stride)
		r.Words[z] = big.Word(sum)
		return
	}
	sum := Vec(*r).at(z)
	clear(sum)
	for i := range v.Len() {
		addProduct(sum, v.at(i), []big.Word{1}, false)
	}
}

// take sets z to w, and subtracts it from total.
func (r *registers) take(z, total int, w []big.Word) {
	if r.Stride == 1 {
		r.Words[z] = w[0]
		r.Words[total] -= w[0]
		return
	}
	v := Vec(*r)
	clear(v.at(z))
	copy(v.at(z), w)
	subMul(v.at(total), v.at(z), 1, 0)
}

// pascal fills the zeros from z up to end with Pascal's triangle, in rows cut to one width.
func (r *registers) pascal(z, end, width int) {
	v := Vec(*r)
	r.setOne(z)
	for row := z + width; row < end; row += width {
		copy(v.Slice(row, row+width).Words, v.Slice(row-width, row).Words)
		for i := row + 1; i < row+width; i++ { // one by one, since the middle of a row may overflow
			addGo(v.at(i), v.at(i-width-1), 0)
		}
	}
}

// mul sets z to x*y.
func (r *registers) mul(z, x, y int) {
	if r.Stride == 1 {
		r.Words[z] = r.Words[x] * r.Words[y]
		return
	}
	v := Vec(*r)
	clear(v.at(scratch))
	addProduct(v.at(scratch), significant(v.at(x)), significant(v.at(y)), false)
	copy(v.at(z), v.at(scratch))
}

// powers sets the entries from z on, which x is not among, to x^from up to x^to.
func (r *registers) powers(z, x, from, to int) {
	if r.Stride == 1 {
		base := r.Words[x]
		for i, power := z, wordPower(base, from); i <= z+to-from; i, power = i+1, power*base {
			r.Words[i] = power
		}
		return
	}
	clear(Vec(*r).at(z))
	r.setOne(z)
	for bit := bits.Len(uint(from)) - 1; bit >= 0; bit-- {
		r.mul(z, z, z)
		if from>>bit&1 == 1 {
			r.mul(z, z, x)
		}
	}
	for i := z; i < z+to-from; i++ {
		r.mul(i+1, i, x)
	}
}

// addTimes adds a*b times the n entries from x on to those from z on.
func (r *registers) addTimes(z, x, n, a, b int) {
	if r.Stride > 1 {
		r.mul(scratch, a, b)
		r.addScratchTimes(z, x, n, false)
		return
	}
	to, times := r.Words[z:][:n], r.Words[a]*r.Words[b]
	for i, w := range r.Words[x:][:n] {
		to[i] += w * times
	}
}

// move is addTimes that subtracts as much from the entries from source on.
func (r *registers) move(z, source, x, n, a, b int) {
	if r.Stride > 1 {
		r.mul(scratch, a, b)
		r.addScratchTimes(source, x, n, true)
		r.addScratchTimes(z, x, n, false)
		return
	}
	to, from, times := r.Words[z:][:n], r.Words[source:][:n], r.Words[a]*r.Words[b]
	for i, w := range r.Words[x:][:n] {
		from[i] -= w * times
		to[i] += w * times
	}
}

func (r *registers) addScratchTimes(z, x, n int, subtract bool) {
	v := Vec(*r)
	addProduct(v.Slice(z, z+n).Words, v.Slice(x, x+n).Words, significant(v.at(scratch)), subtract)
}
