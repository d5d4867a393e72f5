package nat

import (
	"context"
	"math"
	"math/big"
	"slices"
)

// A recurrence gives each entry of F = P^n from earlier ones (J. C. P. Miller;
// Knuth, TAOCP 2, 4.7). For P = N/(1-x^s)^e and θ = x d/dx, taking logarithms
// and then θ gives A·θF = n·B·F, with the sparse polynomials
//
//	A = N·(1-x^s)    B = θN·(1-x^s) + e·s·x^s·N
//
// or just A = N and B = θN if e is 0. So the entries obey
//
//	k·A[0]·F[k] = sum over j > 0 of (n·B[j] + j·A[j] - k·A[j])·F[k-j]
type recurrence struct {
	lead  uint // A[0]
	steps []step
}

// A step is the multiplier base - k*slope of F[k-back].
type step struct {
	back        int
	base, slope int64
}

// newRecurrence returns the recurrence for n draws, unless its multipliers or
// those for the reversed roll could total more than a word.
func newRecurrence(numerator []term, f form, n int) (r recurrence, ok bool) {
	var mass float64
	for _, t := range numerator {
		if t.word > 0 {
			return r, false
		}
		mass += float64(t.size)
	}
	degree := numerator[len(numerator)-1].entry + f.period
	if 6*mass*(float64(n)+1)*float64(degree) >= 0x1p63 {
		return r, false
	}
	steps := make([]step, 0, 2*len(numerator))
	for _, t := range numerator {
		c, j := int64(t.size), t.entry
		if t.negative != numerator[0].negative {
			c = -c
		}
		steps = append(steps, step{j, c * int64((n+1)*j), c})
		s := f.period
		if f.order > 0 {
			steps = append(steps, step{j + s, c * int64(n*(f.order*s-j)-j-s), -c})
		}
	}
	slices.SortFunc(steps, func(a, b step) int { return a.back - b.back })
	r = recurrence{lead: uint(numerator[0].size), steps: steps[:0]}
	for _, s := range steps[1:] {
		last := len(r.steps) - 1
		if last >= 0 && r.steps[last].back == s.back {
			r.steps[last].base += s.base
			r.steps[last].slope += s.slope
		} else {
			r.steps = append(r.steps, s)
		}
	}
	return r, true
}

// reversed returns, up to sign, the numerator of the reversed roll.
func reversed(numerator []term) []term {
	out := slices.Clone(numerator)
	slices.Reverse(out)
	for i := range out {
		out[i].entry = numerator[len(out)-1].entry - out[i].entry
	}
	return out
}

// A half is the count entries of a result that lie nearest to one of its ends.
type half struct {
	out                     Vec
	first, direction, count int
}

func (h half) entry(k int) int { return h.first + k*h.direction }

// fromBothEnds fills out, the sum of n draws of a, by solving each half from
// its first entry. The halves are independent, and mirror images if a is
// symmetric.
func fromBothEnds(ctx context.Context, out, a Vec, n int, nanos float64, solve func(half) error) error {
	size := out.Len()
	halves := []half{{out, 0, 1, size - size/2}, {out, size - 1, -1, size / 2}}
	mirror := symmetric(a)
	if mirror {
		halves = halves[:1]
	}
	err := each(ctx, len(halves), nanos, func(i int) error {
		first, err := raised(ctx, a.View(i*(a.Len()-1), new(big.Int)), n)
		if err != nil {
			return err
		}
		out.Set(halves[i].first, first)
		return solve(halves[i])
	})
	if mirror && err == nil {
		for i := range size / 2 {
			copy(out.at(size-1-i), out.at(i))
		}
	}
	return err
}

func symmetric(a Vec) bool {
	for i, j := 0, a.Len()-1; i < j; i, j = i+1, j-1 {
		if !slices.Equal(a.at(i), a.at(j)) {
			return false
		}
	}
	return true
}

// pollEntries is the number of entries between looks at the context.
const pollEntries = 64

// solve fills h by the recurrence r. It works only on the words that the
// entries so far have needed.
func (h half) solve(ctx context.Context, r recurrence) error {
	stride := h.out.Stride
	sum := make([]big.Word, stride+1)
	rows := make([]row, 0, len(r.steps))
	width := len(significant(h.out.at(h.first)))
	for k := 1; k < h.count; k++ {
		if k%pollEntries == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		i := len(rows)
		if i < len(r.steps) && r.steps[i].back == k {
			rows = append(rows, row{offset: -k * h.direction * stride})
		}
		// In two's complement, -c*x is c*^x + c.
		var negative big.Word
		for i, s := range r.steps[:len(rows)] {
			c := s.base - int64(k)*s.slope
			flip := c >> 63
			size := big.Word(c ^ flip - flip)
			rows[i].size, rows[i].flip = size, big.Word(flip)
			negative += size & big.Word(flip)
		}
		at := h.entry(k) * stride
		sum[width] = combine(sum[:width], h.out.Words, at, rows, negative) - negative
		divideExactly(sum[:width+1], uint(k)*r.lead)
		if sum[width] != 0 {
			width++
		}
		copy(h.out.Words[at:at+width], sum)
	}
	return nil
}

// solveWide fills h by the recurrence with N = a, for weights of any size.
func (h half) solveWide(ctx context.Context, a Vec, n int) error {
	if h.direction < 0 {
		b := Make(a.Len(), a.Stride)
		for j := range a.Len() {
			copy(b.at(j), a.at(a.Len()-1-j))
		}
		a = b
	}
	var backs []int
	for j := 1; j < a.Len(); j++ {
		if !a.IsZero(j) {
			backs = append(backs, j)
		}
	}
	var view, small, c, product, sum big.Int
	for k := 1; k < h.count; k++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		sum.SetInt64(0)
		for _, j := range backs {
			if j > k {
				break
			}
			c.Mul(a.View(j, &view), small.SetInt64(int64((n+1)*j-k)))
			sum.Add(&sum, product.Mul(&c, h.out.View(h.entry(k-j), &view)))
		}
		c.Mul(a.View(0, &view), small.SetInt64(int64(k)))
		product.QuoRem(&sum, &c, &small)
		h.out.Set(h.entry(k), &product)
	}
	return nil
}

// solvedCost estimates a sum of n draws, of the given stride, where each entry
// that is not a mirror image takes nanos.
func solvedCost(a Vec, n int, stride, nanos float64) Cost {
	if symmetric(a) {
		nanos /= 2
	}
	size := sumLen(a, n)
	return fresh(size * stride).plus(Cost{Nanos: 2*planNanos + size*nanos})
}

func recurrenceCost(a Vec, n, steps int, stride float64) Cost {
	width := math.Ceil(0.8 * stride)
	return solvedCost(a, n, stride, 20+2.5*width+float64(steps)*(2+width*wordNanos))
}

func wideRecurrenceCost(a Vec, n int, stride float64) Cost {
	terms := float64(a.possible() + 3) // the division costs as much as a few
	return solvedCost(a, n, stride, 1.5*terms*(bigNanos+multiplyNanos(stride, float64(a.Stride+1))))
}
