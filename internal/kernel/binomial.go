package kernel

// binomialTerm returns C(n, k) p^k q^(n-k), for k up to n.
func binomialTerm(p, q wide, n, k int) wide {
	t := p.pow(k).mul(q.pow(n - k))
	k = min(k, n-k)
	for i := 0; i < k; {
		over, under := dd{hi: 1}, dd{hi: 1}
		for end := min(i+12, k); i < end; i++ { // too few factors to overflow
			over, under = over.mul(dd{hi: float64(n - i)}), under.mul(dd{hi: float64(i + 1)})
		}
		t = reduce(t.m.mul(over.div(under)), t.exp)
	}
	return t
}

// atLeast returns the sum of the binomial terms from k to n, good to a small
// part of one rounding.
func atLeast(p, q wide, n, k int) wide {
	switch {
	case k > n:
		return wide{}
	case q.m.hi == 0:
		return p.pow(n)
	case p.div(p.add(q)).chance()*float64(n) < float64(k):
		return fallingTail(p, q, n, k)
	}
	// From the median down, the complement is at most a half.
	all := p.add(q).pow(n)
	rest := fallingTail(q, p, n, n-k+1).div(all)
	return all.mul(reduce(dd{hi: 1}.add(rest.dd().neg()), 0))
}

// fallingTail is atLeast for k past the mean.
func fallingTail(p, q wide, n, k int) wide {
	odds := p.div(q).dd()
	hi, lo := BinomialTail(int64(n), int64(k), odds.hi, odds.lo, true)
	return binomialTerm(p, q, n, k).mul(reduce(dd{hi, lo}, 0))
}

// BinomialTail returns the chance of k or more successes in n tries, as a multiple of
// the chance of exactly k, which callers each hold in a form of their own. The odds of
// a success are odds+oddsLo, and k is no less than the mean, less 1, so that the terms fall.
//
// It takes about as many steps as the standard deviation. Each costs a few roundings,
// unless precise is set: then hi+lo is good to a small part of one.
func BinomialTail(n, k int64, odds, oddsLo float64, precise bool) (hi, lo float64) {
	term, sum := dd{hi: 1}, dd{hi: 1}
	for ; precise && k < n && term.hi > 0x1p-90; k++ {
		term = term.mul(dd{odds, oddsLo}).mul(wholeDD(n - k)).div(wholeDD(k + 1))
		sum = sum.add(term)
	}
	for ; !precise && k < n && term.hi > sum.hi*1e-18; k++ {
		term.hi *= float64(n-k) / float64(k+1) * odds
		sum.hi += term.hi
	}
	return sum.hi, sum.lo
}

func wholeDD(n int64) dd { return dd{float64(n), float64(n - int64(float64(n)))} }
