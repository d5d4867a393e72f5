package nat

import (
	"context"
	"errors"
	"math"
	"math/big"
)

var errEndless = errors.New("nat: a passage that can stand still needs a cut")

// Passage follows a sum of draws until it reaches life. With D the total of a,
// alive[j] is the weight, over D^(j+1), with which the sum of j+1 draws is
// still below life. The list stops after its first zero, or after the first
// chance below cut. If a[0] is positive no zero comes, so cut must be positive
// and a[0] must not be the whole of D.
func Passage(ctx context.Context, a Vec, life int, cut float64) (alive []*big.Int, err error) {
	hit, least, ok := survivable(a, life)
	if !ok {
		return []*big.Int{new(big.Int)}, nil
	}
	total, hitTotal := a.Sum(), hit.Sum()
	if endless(a, total, cut) {
		return nil, errEndless
	}
	f := newFactor(hit)
	// After j draws, sum[i] is the weight of j*least + i, for i below room.
	sum, next, room := Vec{1, []big.Word{1}}, Vec{}, life
	var bound, den, threshold big.Int
	den.SetInt64(1)
	weight := big.NewInt(1)
	// cut is mantissa / 2^shift.
	fraction, exp := math.Frexp(min(cut, 2))
	mantissa, shift := big.NewInt(int64(fraction*0x1p53)), uint(53-exp)
	for {
		if room -= least; room <= 0 {
			return append(alive, new(big.Int)), nil
		}
		stride := strideOf(bound.Mul(weight, hitTotal))
		if stride != sum.Stride {
			// A narrower stride is safe: no entry exceeds the weight.
			sum, next = next.reuse(sum.Len(), stride).fill(sum), sum
		}
		// Where the totals that reach life are few, adding those up is the shorter way to the weight.
		n := sum.Len() + hit.Len() - 1
		whole := 8*(n-room) < room
		if !whole {
			n = room
		}
		next = next.reuse(n, stride)
		if err := f.times(ctx, next, sum, bound.BitLen()); err != nil {
			return nil, err
		}
		if whole {
			weight = new(big.Int).Sub(&bound, next.Slice(min(n, room), n).Sum())
		} else {
			weight = next.Sum()
		}
		sum, next = next.Slice(0, min(n, room)), sum
		alive = append(alive, weight)
		den.Set(bound.Mul(&den, total))
		if bound.Lsh(weight, shift).Cmp(threshold.Mul(&den, mantissa)) < 0 {
			return alive, nil
		}
	}
}

// survivable returns the weights of the draws below life, from the least of
// them, and whether there are any.
func survivable(a Vec, life int) (hit Vec, least int, ok bool) {
	if life <= 0 {
		return hit, 0, false
	}
	hit, least = a.Slice(0, min(life, a.Len())).trim()
	return hit, least, !hit.IsZero(0)
}

func endless(a Vec, total *big.Int, cut float64) bool {
	return !a.IsZero(0) && (cut <= 0 || a.View(0, new(big.Int)).Cmp(total) == 0)
}

// never is the cost of work that has no end.
const never = 1e100

// PassageCost estimates Passage.
func PassageCost(a Vec, life int, cut float64) Cost {
	hit, least, ok := survivable(a, life)
	if !ok {
		return smallCost(0, 1)
	}
	total := a.Sum()
	if endless(a, total, cut) {
		return Cost{never, never}
	}
	bounds := chernoff(hit.Floats(total), least, life)
	steps := never
	if least > 0 {
		steps = math.Ceil(float64(life) / float64(least))
	}
	for _, b := range bounds {
		if cut > 0 && b.fall > 0 {
			steps = min(steps, math.Ceil((b.start-math.Log2(min(cut, 1)))/b.fall))
		}
	}
	if steps == never {
		return Cost{never, never}
	}
	f, bits := newFactor(hit), log2(total)
	cost := Cost{Nanos: 2 * planNanos}
	samples := min(steps, 12)
	for i := range int(samples) {
		j := math.Ceil((float64(i) + 0.5) * steps / samples)
		chance := 0.0
		for _, b := range bounds {
			chance = min(chance, b.start-(j-1)*b.fall)
		}
		room, size := max(1, float64(life)-j*float64(least)), max(1, j*bits+chance)
		n := min(room, j*float64(hit.Len()-1)+1)
		step, _ := f.cost(min(room, (j-1)*float64(hit.Len()-1)+1), n, size)
		step.Nanos += planNanos + (n+20)*wordsFor(size)*2*wordNanos
		cost = cost.plus(Cost{step.Nanos * steps / samples, 2 * step.Bytes})
	}
	cost.Bytes += steps * (64 + 4*wordsFor(steps*bits))
	return cost
}

// A tailBound says that j draws stay below life with a chance of at most
// 2^(start - j*fall).
type tailBound struct{ start, fall float64 }

// chernoff returns bounds from E[2^(-t*draw)] for a spread of t, where p[i] is
// the chance of least+i. Any t gives a bound, and one of these is near the best.
func chernoff(p []float64, least, life int) (bounds [8]tailBound) {
	var tilt, ratio, mean [len(bounds)]float64
	for i := range tilt {
		tilt[i] = math.Pow(3, float64(i)) / float64(life)
		ratio[i] = math.Exp2(-tilt[i])
	}
	const floor = 0x1p-900 // keeps the sums clear of slow subnormals
	for j := len(p) - 1; j >= 0; j-- {
		for i := range mean {
			mean[i] = mean[i]*ratio[i] + (p[j] + floor)
		}
	}
	for i, t := range tilt {
		bounds[i] = tailBound{t * float64(life), t*float64(least) - math.Log2(mean[i])}
	}
	return bounds
}
