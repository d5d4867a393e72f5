package nat

import (
	"context"
	"math/big"
)

// A factor is a roll made ready to be added to others, often many times.
type factor struct {
	Vec
	form
	numerator []term // made on first use
}

func newFactor(v Vec) *factor { return &factor{Vec: v, form: findForm(v)} }

// cost estimates the first out entries of f's product with n entries, where the
// product totals 2^bits, and says whether packing them is the cheaper way.
func (f *factor) cost(n, out, bits float64) (c Cost, packed bool) {
	stride := wordsFor(bits)
	c.Nanos = float64(f.terms) * (min(n, out)*stride*wordNanos + callNanos)
	if f.order > 0 {
		// A running sum with a short lag waits on its own stores.
		c.Nanos += float64(f.order) * out * max(stride*wordNanos, 1/float64(f.period))
	}
	c.Nanos += out * stride * wordNanos
	c.Bytes = 8*(n+out)*stride + 40*float64(f.terms)
	if f.terms > 16 {
		k := kroneckerCost(n, float64(f.Len()), bits)
		if k.Nanos < c.Nanos {
			return k, true
		}
	}
	return c, false
}

// times sets dst, which holds zeros, to the first entries of f's product with
// src. That product totals less than 2^bits, and dst's stride holds as much.
func (f *factor) times(ctx context.Context, dst, src Vec, bits int) error {
	src = src.Slice(0, min(src.Len(), dst.Len()))
	cost, packed := f.cost(float64(src.Len()), float64(dst.Len()), float64(bits-1))
	if packed {
		return kronecker(ctx, dst, src, f.Slice(0, min(f.Len(), dst.Len())), bits)
	}
	if f.numerator == nil {
		f.numerator = f.form.numerator(f.Vec)
	}
	if src.Stride != dst.Stride {
		src = Make(src.Len(), dst.Stride).fill(src)
	}
	if err := addTerms(ctx, dst, src, f.numerator, cost.Nanos); err != nil {
		return err
	}
	lag := f.period * dst.Stride
	if lag < len(dst.Words) {
		for range f.order {
			if err := ctx.Err(); err != nil {
				return err
			}
			add(dst.Words[lag:], dst.Words, 0)
		}
	}
	return nil
}

// blockWords is the length of a block of output that takes every term while it
// is in the first-level cache.
const blockWords = 1024

// addTerms adds the product of src and the terms to dst, which has the same
// stride. Each core takes a part of dst, and each term of each part has its own
// carry, which is added once the parts are done.
func addTerms(ctx context.Context, dst, src Vec, terms []term, nanos float64) error {
	parts := workers(nanos)
	size := (len(dst.Words) + parts - 1) / parts
	carries := Make(parts, len(terms))
	// span returns the words of dst from lo to hi that t reaches, and t's first.
	span := func(t term, lo, hi int) (from, to, first int) {
		first = t.entry*dst.Stride + t.word
		return max(lo, first), min(hi, first+len(src.Words), len(dst.Words)), first
	}
	err := each(ctx, parts, nanos, func(part int) error {
		carry := carries.at(part)
		for lo, end := part*size, (part+1)*size; lo < end; lo += blockWords {
			for i, t := range terms {
				if from, to, first := span(t, lo, min(lo+blockWords, end)); from < to {
					carry[i] = t.addTo(dst.Words[from:to], src.Words[from-first:], carry[i])
				}
			}
			if err := ctx.Err(); err != nil {
				return err
			}
		}
		return nil
	})
	for part := range parts {
		for i, t := range terms {
			_, to, _ := span(t, 0, (part+1)*size)
			ripple(dst.Words[to:], carries.at(part)[i], t.negative)
		}
	}
	return err
}

func (t term) addTo(z, x []big.Word, carry big.Word) big.Word {
	if t.negative {
		return subMul(z, x, t.size, carry)
	}
	return addMul(z, x, t.size, carry)
}
