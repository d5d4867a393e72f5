package kernel

import (
	"context"
	"math"
	"sort"
)

// withMisses turns the number of hits that a fight takes into the number of
// draws, each of which lands or misses with the given chances. Draw n+1 kills
// if it lands and the n before it held all the hits but one.
func withMisses(ctx context.Context, hits Result, land, miss wide, cut float64) (r Result, rest float64, err error) {
	// longer[j] is the chance that fewest+j hits are not enough.
	fewest := hits.Start - 1
	longer := make([]float64, len(hits.P))
	var s dd
	for j := len(longer) - 1; j >= 0; j-- {
		s = s.plus(hits.P[j])
		longer[j] = s.float()
	}
	odds := land.div(miss)
	running := func(n int) float64 {
		all := atLeast(miss, land, n, n-fewest+1).mul(widen(longer[0]))
		return all.add(widen(mix(longer, binomialTerm(land, miss, n, fewest), odds, n, fewest))).chance()
	}

	// By Bernstein's inequality, fewer draws than first hold enough hits with
	// a chance under Floor.
	h, p := float64(hits.Start), land.chance()
	earliest := max(h, (h-math.Sqrt(2*floorNats*h)-floorNats)/p)
	if err := checkTop(earliest * 0x1p10); err != nil {
		return Result{}, 0, err
	}
	first, count := int(earliest), 1
	enough := func(count int) bool {
		rest := running(first + count - 1)
		return rest < 0.99*cut || rest <= Floor || ctx.Err() != nil
	}
	for ; !enough(count); count *= 2 {
		if err := checkLen(float64(2 * count)); err != nil {
			return Result{}, 0, err
		}
	}
	count = count/2 + 1 + sort.Search(count-count/2-1, func(i int) bool { return enough(count/2 + 1 + i) })
	rest = running(first + count - 1)

	r = Result{Start: first, P: make([]float64, count)}
	share := max(1<<17/len(hits.P), 16*fewest/len(hits.P), 1)
	err = onAllCores(ctx, (count+share-1)/share, func(job int) {
		n := first + job*share - 1
		term := binomialTerm(land, miss, n, fewest).mul(land)
		for i := job * share; i < min((job+1)*share, count); i++ {
			r.P[i] = max(mix(hits.P, term, odds, n, fewest), Floor)
			n++
			term = term.mul(miss).ratio(n, n-fewest)
		}
	})
	if err != nil {
		return Result{}, 0, err
	}
	r.Rel = compound(hits.Rel, float64(5*len(hits.P)+8)*unit)
	r.Abs = 2*hits.Abs + floorError(r.P) + 4*Floor
	skip, _ := span(r.P[:count-1], Floor)
	r.Start, r.P = r.Start+skip, r.P[skip:]
	return r, rest, nil
}

// mix returns the sum of w[i] times binomial term j+i of n draws, given term j
// and the odds of a success. Each further term costs five roundings, and what
// underflows is far under Floor.
func mix(w []float64, term, odds wide, n, j int) float64 {
	var s float64
	c, exp := term.m.hi, term.exp+1000 // lifted; c stays from 1 up to 2^64
	for _, x := range w[:min(len(w), n-j+1)] {
		if exp > -160 {
			s += x * (c * pow2(exp))
		}
		c *= float64(n-j) * odds.m.hi / float64(j+1)
		exp += odds.exp
		if c >= 0x1p64 {
			c, exp = c*0x1p-64, exp+64
		} else if c < 1 {
			c, exp = c*0x1p64, exp-64
		}
		j++
	}
	return lower(s)
}
