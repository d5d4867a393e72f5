package nat

import (
	"context"
	"math/big"
	"sync"
)

// Keep returns the weights of the sum of the k highest of n draws of a, for
// 1 < k < n.
//
// It conditions on the face f of the kth highest draw and the number j of draws
// above it. With U_f the polynomial of the faces above f, counted from f, the
// result is the sum of ways(f, j) * x^(k*f) * U_f^j.
func Keep(ctx context.Context, a Vec, n, k int) (Vec, error) {
	core, front := a.trim()
	out, err := keep(ctx, core, n, k)
	if err != nil {
		return Vec{}, err
	}
	return out.pad(k*front, k*(a.Len()-1)+1), nil
}

func keep(ctx context.Context, a Vec, n, k int) (Vec, error) {
	if fitsWord(a, n) {
		ways := thresholdWords(a.Words, n, k)
		if isDie(a) {
			return keepDieWords(ways.Words, a.Len(), k), nil
		}
		return keepAny(ctx, a, ways, k, wordBits, keepCost(a, n, k).Nanos)
	}
	total, err := raised(ctx, a.Sum(), n)
	if err != nil {
		return Vec{}, err
	}
	ways, err := thresholds(ctx, a, n, k, strideOf(total))
	switch {
	case err != nil:
		return Vec{}, err
	case isDie(a):
		return keepDie(ctx, ways, a.Len(), k)
	}
	return keepAny(ctx, a, ways, k, total.BitLen(), keepCost(a, n, k).Nanos)
}

// isDie reports whether every weight is 1.
func isDie(a Vec) bool {
	for _, w := range a.Words {
		if w != 1 {
			return false
		}
	}
	return a.Stride == 1
}

// thresholds returns ways(f, j) as entry f*k+j: the choices of j draws to lie
// above f, times the weight S(n-j) with which the others lie at f or below and
// at most d = n-k of them below. With w the weight of f and b that below it,
//
//	S(d) = (b+w)^d    S(m+1) = (b+w)*S(m) - C(m, d)*b^(d+1)*w^(m-d)
//
// Nothing lies above the top face, so of its entries only the first is set.
func thresholds(ctx context.Context, a Vec, n, k, stride int) (Vec, error) {
	out, d := Make(a.Len()*k, stride), n-k
	choose := binomials(k, func(j int) int { return n - j })
	edge := binomials(k, func(i int) int { return d + 1 + i })
	var w, below, atMost, s, v, power, t, u big.Int
	for f := range a.Len() {
		if a.IsZero(f) {
			continue
		}
		v.Mul(&power, &below)
		atMost.Add(&below, a.View(f, &w))
		if err := raise(ctx, &power, &atMost, d, &t); err != nil {
			return Vec{}, err
		}
		s.Set(&power)
		for i := range k {
			if err := ctx.Err(); err != nil {
				return Vec{}, err
			}
			s.Sub(t.Mul(&s, &atMost), u.Mul(&edge[i], &v))
			v.Set(t.Mul(&v, &w))
			j := k - 1 - i
			if j == 0 || f < a.Len()-1 {
				out.Set(f*k+j, t.Mul(&choose[j], &s))
			}
		}
		below.Set(&atMost)
	}
	return out, nil
}

// binomials returns n numbers, from 1, each ratio(i)/(i+1) times the last.
func binomials(n int, ratio func(i int) int) []big.Int {
	out := make([]big.Int, n)
	out[0].SetInt64(1)
	var r big.Int
	for i := range n - 1 {
		words := out[i+1].Mul(&out[i], r.SetInt64(int64(ratio(i)))).Bits()
		divideExactly(words, uint(i+1))
		out[i+1].SetBits(words)
	}
	return out
}

// keepDie finishes Keep for a fair die. With m faces above f, U_f^j is
// x^j * (1-x^m)^j / (1-x)^j: j+1 terms over a denominator that is the same for
// every face. Horner's rule in 1/(1-x) then needs only k running sums in all.
// Each entry wraps on its own, so that a negative one borrows from no other.
func keepDie(ctx context.Context, ways Vec, faces, k int) (Vec, error) {
	size := k*(faces-1) + 1
	out := Make(size, ways.Stride)
	choose := binomials(k+1, func(i int) int { return k - i })
	for j := k - 1; j >= 0; j-- {
		for i := 1; i <= j; i++ {
			choose[i].Sub(&choose[i], &choose[i-1])
		}
		for i := j + 2; i < size; i++ {
			add(out.at(i), out.at(i-1), 0)
		}
		for f := range faces {
			if err := ctx.Err(); err != nil {
				return Vec{}, err
			}
			c := significant(ways.at(f*k + j))
			for i, at := 0, k*f+j; i <= j && at < size; i, at = i+1, at+faces-1-f {
				addProduct(out.at(at), c, choose[i].Bits(), i%2 == 1)
			}
		}
	}
	return out, nil
}

// keepAny finishes Keep for any weights, by Horner's rule in U_f for each face.
// The result totals less than 2^bits.
func keepAny(ctx context.Context, a, ways Vec, k, bits int, nanos float64) (Vec, error) {
	faces, stride := a.Len(), ways.Stride
	out := Make(k*(faces-1)+1, stride)
	copy(out.at(k*(faces-1)), ways.at(k*(faces-1)))
	var adding sync.Mutex
	return out, each(ctx, faces-1, nanos, func(f int) error {
		if a.IsZero(f) {
			return nil
		}
		sum, err := horner(ctx, ways.Slice(f*k, f*k+k), a.Slice(f+1, faces), bits)
		if err != nil {
			return err
		}
		adding.Lock()
		defer adding.Unlock()
		add(out.Words[k*f*stride:][:len(sum.Words)], sum.Words, 0)
		return nil
	})
}

// horner returns the sum of c[j] * (x*above)^j, for two or more coefficients.
func horner(ctx context.Context, c, above Vec, bits int) (Vec, error) {
	last, rise := c.Len()-1, above.Len()
	sum := Make(last*rise+1, c.Stride).Slice(0, rise+1)
	copy(sum.Words, c.at(last-1))
	AddScaled(sum.Slice(1, rise+1), above, c.View(last, new(big.Int)))
	if last == 1 {
		return sum, nil
	}
	f, next := newFactor(above), Make(last*rise+1, c.Stride)
	for j := last - 2; j >= 0; j-- {
		next = next.reuse(sum.Len()+rise, c.Stride)
		copy(next.Words, c.at(j))
		if err := f.times(ctx, next.Slice(1, next.Len()), sum, bits); err != nil {
			return Vec{}, err
		}
		sum, next = next, sum
	}
	return sum, nil
}

// KeepCost estimates Keep.
func KeepCost(a Vec, n, k int) Cost {
	core, _ := a.trim()
	cost := keepCost(core, n, k)
	if core.Len() == a.Len() {
		return cost
	}
	return cost.padded(sumLen(core, k), sumLen(a, k), log2(a.Sum())*float64(n))
}

func keepCost(a Vec, draws, kept int) Cost {
	size, n, k := sumLen(a, kept), float64(draws), float64(kept)
	word, die := fitsWord(a, draws), isDie(a)
	if word && die {
		return smallCost(100+size*(4*k+8), 2*size)
	}
	faces, bits := float64(a.possible()), log2(a.Sum())*n
	stride := wordsFor(bits)
	cost := fresh((2*size + 2*k + 12) * stride)
	if !word {
		// C(n, k) has at most n bits, and at most 64 for each of k factors.
		binomial := min(wordsFor(n/2), k/4+1)
		cost.Nanos += 3*planNanos + (faces+1)*raiseNanos(bits, n) + faces*k*(2*bigNanos+2*multiplyNanos(stride, binomial))
	}
	if die {
		pass := callNanos + stride*wordNanos
		cost.Nanos += k*size*pass + faces*k*k/2*(callNanos+wordsFor(k/2)*pass)
		return cost
	}
	// The faces a quarter and three quarters of the way up stand for all.
	for _, f := range [...]int{a.Len() / 4, 3 * a.Len() / 4} {
		face := hornerCost(a.Slice(f, a.Len()), k, bits)
		cost.Nanos += max(faces-1, 0) / 2 * face.Nanos
		cost.Bytes += 2 * face.Bytes
	}
	return cost
}

func hornerCost(above Vec, k, bits float64) Cost {
	rise, stride := float64(above.Len()), wordsFor(bits)
	cost := fresh(2 * (k - 1) * rise * stride)
	cost.Nanos += planNanos/2 + rise*float64(above.Stride)*stride*wordNanos
	if stride > 1 {
		cost.Nanos += 2 * rise * callNanos
	}
	if k > 2 {
		step, _ := newFactor(above).cost((k-1)/2*rise+1, (k+1)/2*rise, bits)
		cost = cost.plus(Cost{planNanos + 2*searchNanos*rise + (k-2)*(step.Nanos+planNanos/3), 2 * step.Bytes})
	}
	return cost
}
