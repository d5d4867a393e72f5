package nat

import (
	"cmp"
	"context"
	"math"
	"math/big"
)

// Nth returns the weights of the kth highest of n draws of a, for 1 <= k <= n: the
// differences of the weights with which it is at most each face.
func Nth(ctx context.Context, a Vec, n, k int) (Vec, error) {
	if k == 1 && fitsWord(a, n) {
		return highestWords(a.Words, n), nil
	}
	sum := a.Sum()
	total, err := raised(ctx, sum, n)
	if err != nil {
		return Vec{}, err
	}
	out, choose := Make(a.Len(), strideOf(total)), binomials(k, func(j int) int { return n - j })
	nanos := float64(a.Len()*k) * raiseNanos(log2(total), float64(n))
	parts := min(workers(nanos), a.Len())
	return out, each(ctx, parts, nanos, func(part int) error {
		from, to := a.Len()*part/parts, a.Len()*(part+1)/parts
		var view, all, below, spare big.Int
		upTo := a.Slice(0, from).Sum()
		if err := atMost(ctx, &below, upTo, sum, n, choose, &spare); err != nil {
			return err
		}
		for i := from; i < to; i++ {
			if a.IsZero(i) {
				continue
			}
			if err := atMost(ctx, &all, upTo.Add(upTo, a.View(i, &view)), sum, n, choose, &spare); err != nil {
				return err
			}
			out.Set(i, spare.Sub(&all, &below))
			all, below = below, all
		}
		return nil
	})
}

// atMost sets z to the weight with which fewer than k of n draws are above the faces
// that weigh upTo of sum. It takes C(n, j) for each j under k, and overwrites spare.
func atMost(ctx context.Context, z, upTo, sum *big.Int, n int, choose []big.Int, spare *big.Int) error {
	k := len(choose)
	err := raise(ctx, z, upTo, n-k+1, spare)
	if k > 1 && err == nil {
		above, power, ways := new(big.Int).Sub(sum, upTo), big.NewInt(1), big.NewInt(1)
		for j := 1; j < k; j++ {
			ways.Add(ways.Mul(ways, upTo), spare.Mul(&choose[j], power.Mul(power, above)))
		}
		z.Mul(z, ways)
	}
	return cmp.Or(err, ctx.Err())
}

// NthCost estimates Nth.
func NthCost(a Vec, n, k int) Cost {
	size, steps := float64(a.Len()), 4*float64(k)-3
	if fitsWord(a, n) {
		return smallCost(steps*size*(2+2*math.Log2(float64(n))), size)
	}
	bits := log2(a.Sum()) * float64(n)
	binomial := min(float64(k), wordsFor(float64(n)))
	cost := fresh((size+12)*wordsFor(bits) + float64(k)*binomial)
	cost.Nanos += steps * (planNanos + (float64(a.possible())+1)*raiseNanos(bits, float64(n)))
	return cost
}

// possible counts the entries that are not zero.
func (v Vec) possible() (n int) {
	for i := range v.Len() {
		if !v.IsZero(i) {
			n++
		}
	}
	return n
}
