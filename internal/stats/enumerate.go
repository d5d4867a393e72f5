package stats

import (
	"cmp"
	"math"
	"slices"
)

// enumerationWork bounds the cost of an exact fit, to some tens of milliseconds.
const enumerationWork = 300_000

// An enumeration is the exact distribution of Pearson's statistic over the
// cells so far. Sums that reach the one seen are not told apart.
type enumeration struct {
	seen    float64
	below   []partial
	reached LogP
	work    int
}

type partial struct {
	left int64 // rolls that the later cells share
	sum  float64
	p    LogP
}

func newEnumeration(seen float64, rolls int64) *enumeration {
	return &enumeration{seen: seen * (1 - tie), below: []partial{{left: rolls}}, reached: impossible}
}

func (e *enumeration) gaveUp() bool { return e.work > enumerationWork }

// step adds a cell, whose count has the distribution that count gives for the
// rolls left. If shared is set, the count is taken out of those rolls.
func (e *enumeration) step(c cell, count func(left int64) binomial, shared bool) {
	var next []partial
	for _, s := range e.below {
		b := count(s.left)
		// Only the counts from low to high keep the sum below the one seen.
		reach := math.Sqrt(max(e.seen-s.sum, 0) * c.scale)
		low, high := int64(max(math.Floor(c.mean-reach)+1, 0)), int64(min(math.Ceil(c.mean+reach)-1, float64(b.n)))
		if b.q == 0 {
			low = max(low, b.n)
		}
		e.work += int(max(high-low, 0)) + 4
		if e.gaveUp() {
			e.below = nil
			return
		}
		if low > high {
			e.reached = e.reached.plus(s.p)
			continue
		}
		e.reached = e.reached.plus(s.p + b.atMost(low-1).plus(b.atLeast(high+1)))
		for k := low; k <= high; k++ {
			t := partial{s.left, s.sum + c.term(float64(k)), s.p + b.logPMF(k)}
			if shared {
				t.left -= k
			}
			next = append(next, t)
		}
	}
	slices.SortFunc(next, func(a, b partial) int { return cmp.Or(cmp.Compare(a.left, b.left), cmp.Compare(a.sum, b.sum)) })
	e.below = e.below[:0]
	for _, s := range next {
		last := len(e.below) - 1
		if last >= 0 && e.below[last].left == s.left && s.sum-e.below[last].sum < e.seen*1e-12 {
			e.below[last].p = e.below[last].p.plus(s.p)
		} else {
			e.below = append(e.below, s)
		}
	}
}

// tail returns the chance that the sum, with a chi-square variable of the
// given degrees added, reaches the one seen.
func (e *enumeration) tail(degrees int) LogP {
	p := e.reached
	for _, s := range e.below {
		p = p.plus(s.p + chiSquareTail(e.seen/(1-tie)-s.sum, degrees))
	}
	return min(p, 0)
}
