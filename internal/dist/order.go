package dist

import (
	"math"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/kernel"
	"github.com/luck/luck/internal/nat"
	"github.com/luck/luck/internal/num"
)

// nth returns the k-th highest of n draws from a.
func (c *Calc) nth(a *Dist, n, k int) *Dist {
	if a.Kind() != num.Truth {
		a = numeric(a)
	}
	if _, ok := a.Only(); ok || n == 1 {
		return a
	}
	if a.Kind() == num.Truth && len(a.list) > 0 {
		return c.compare(num.AtLeast, c.power(a.number(), n), Point(num.Whole(int64(k))))
	}
	p := c.ordered(a)
	body := p.body.Dist.with(c.rankWeights(&p.body.Dist.w, n, k))
	d := c.unlessRest(p, n, body, func() num.Value {
		hull := several(a.Hull(), n)
		switch k {
		case 1:
			hull = fault.Must(num.Max.Apply(hull, p.rest.Value))
		case n:
			hull = fault.Must(num.Min.Apply(hull, p.rest.Value))
		}
		return likeRest(hull, p)
	})
	if !d.Discrete() {
		d.known = &facts{min: a.Min(), max: a.Max()}
	}
	return d
}

// several returns a cell that covers whichever of n draws from hull is chosen.
func several(hull num.Value, n int) num.Value {
	s := hull.Interval()
	s.Scale *= float64(n)
	return s.Value()
}

// rankWeights returns the weights with which each of some ordered cells is the
// k-th highest of n draws.
func (c *Calc) rankWeights(w *weights, n, k int) weights {
	if k > n-k+1 { // count from the nearer end
		flipped := w.reversed()
		ranked := c.rankWeights(&flipped, n, n-k+1)
		return ranked.reversed()
	}
	if w.den != nil && c.exactly(nat.NthCost(w.ints, n, k)) {
		out := weights{ints: fault.Must(nat.Nth(c.ctx, w.ints, n, k)), den: powerOf(w.den, n)}
		out.rel, out.abs = w.repeated(n)
		return out
	}
	f := w.floats()
	c.pay(100*float64(len(f.f))*float64(k), 32*float64(len(f.f)))
	return f.drawnFrom(rankFloats(f.f, n, k), n)
}

// rankFloats never subtracts. The k-th highest is a given cell when j < k draws
// are above it and, of the others, at least k-j are on it.
func rankFloats(p []float64, n, k int) kernel.Result {
	above := make([]float64, len(p))
	var t total
	for i := len(p) - 1; i >= 0; i-- {
		above[i] = t.value()
		t.add(p[i])
	}
	r := kernel.Result{P: make([]float64, len(p)), Abs: float64(k*len(p)) * kernel.Floor}
	// The logarithms of n choose j, and of n-j choose k-j.
	logAbove, logOn := make([]float64, k+1), make([]float64, k+1)
	for j := range k {
		logAbove[j+1] = logAbove[j] + math.Log(float64(n-j)/float64(j+1))
		logOn[k-j-1] = logOn[k-j] + math.Log(float64(n-k+j+1)/float64(j+1))
	}
	var upTo total
	for i, x := range p {
		if x == 0 {
			continue
		}
		below := upTo.value()
		upTo.add(x)
		logUp, logRest := logShares(above[i], upTo.value())
		logYes, logNo := logShares(x, below)
		for j := range k {
			logChance := logAbove[j] + float64(n-j)*logRest
			if j > 0 {
				logChance += float64(j) * logUp
			}
			if logChance > -750 {
				r.P[i] += math.Exp(logChance) * binomialTail(n-j, k-j, logOn[j], logYes, logNo)
			}
		}
		r.P[i] = max(r.P[i], kernel.Floor)
	}
	// Exponents are sums of terms up to about 750 + k ln n, each good to a few ulp.
	r.Rel = 16 * num.Ulp * (750 + float64(k)*(1+math.Log(float64(n)))*math.Sqrt(float64(k)))
	return r
}

// logShares returns the logarithms of a/(a+b) and b/(a+b), accurate near 0 too.
func logShares(a, b float64) (logA, logB float64) {
	if a > b {
		logB, logA = logShares(b, a)
		return logA, logB
	}
	share := a / (a + b)
	return math.Log(share), math.Log1p(-share)
}

// binomialTail returns the chance of at least k successes in n tries, given the
// logarithm of n choose k.
func binomialTail(n, k int, logWays, logYes, logNo float64) float64 {
	if k == 1 || math.IsInf(logNo, -1) {
		return -math.Expm1(float64(n) * logNo)
	}
	logTerm := logWays + float64(k)*logYes + float64(n-k)*logNo
	// Sum whichever tail does not hold the mean: the other is then not small.
	if float64(k) <= float64(n)*math.Exp(logYes) {
		upTo, _ := kernel.BinomialTail(int64(n), int64(n-k), math.Exp(logNo-logYes), 0, false)
		return 1 - (upTo-1)*math.Exp(logTerm)
	}
	from, _ := kernel.BinomialTail(int64(n), int64(k), math.Exp(logYes-logNo), 0, false)
	return from * math.Exp(logTerm)
}
