package kernel

import (
	"fmt"
	"math"
	"math/big"
	"testing"
)

func TestPowerWithinBounds(t *testing.T) {
	for _, s := range shapes() {
		for _, c := range []struct{ size, n int }{{1, 5}, {9, 0}, {9, 1}, {40, 3}, {15, 11}, {3, 30}} {
			t.Run(fmt.Sprint(s.name, c), func(t *testing.T) {
				a := s.vector(c.size)
				truth := exactOf(a).power(c.n).floats()
				r := must(Power(t.Context(), a, c.n))
				checkResult(t, r, 0, truth)
				if n := PowerLen(a, c.n); float64(len(r.P)) > n {
					t.Errorf("PowerLen is %g, but the window has %d", n, len(r.P))
				}
				if lo, hi := span(a, 0); hi-lo > 1 && c.n > 2 {
					r := powerByTransform(t, a[lo:hi], c.n)
					r.Start += lo * c.n
					checkResult(t, r, 0, truth)
				}
			})
		}
	}
}

// powerByTransform spares no transform, however cheap the chain would be.
func powerByTransform(t *testing.T, a []float64, n int) Result {
	r := must(powerByTilts(t.Context(), must(powerWindow(a, n)), a, n, 1e6, 1e-3))
	r = must(fillEnds(t.Context(), r, a, n))
	return must(r, r.markPossible(t.Context(), a, n))
}

func TestManyDiceWithinBounds(t *testing.T) {
	a := []float64{3.0 / 16, 0, 1.0 / 16, 7.0 / 16, 0, 5.0 / 16}
	truth := exactOf(a).power(700).floats()
	checkResult(t, must(Power(t.Context(), a, 700)), 0, truth)
	checkResult(t, powerByTransform(t, a, 700), 0, truth)
}

func TestPowerMatchesChain(t *testing.T) {
	for _, s := range shapes() {
		for _, c := range []struct{ size, n int }{{900, 7}, {60, 150}, {8, 3000}} {
			t.Run(fmt.Sprint(s.name, c), func(t *testing.T) {
				a := s.vector(c.size)
				lo, hi := span(a, 0)
				a = a[lo:hi]
				slow := must(chain(t.Context(), a, c.n, plainGoal()))
				slow = must(slow, slow.markPossible(t.Context(), a, c.n))
				checkTwins(t, must(Power(t.Context(), a, c.n)), slow)
				checkTwins(t, powerByTransform(t, a, c.n), slow)
			})
		}
	}
}

func TestBimodalPower(t *testing.T) {
	for _, c := range []struct {
		a []float64
		n int
	}{
		{[]float64{0: 0.25, 1: 0.5, 2: 0.125, 60: 0.125}, 90},
		{[]float64{0: 0x1p-90, 40: 0.5, 41: 0.25, 43: 0.25}, 50},
		{[]float64{0: 0.75, 1: 0x1p-200, 50: 0.125, 52: 0.125}, 25},
		{[]float64{0: 0.5, 30: 0.25, 61: 0.25}, 40},
	} {
		h, _ := findBimodal(c.a, c.n)
		r := must(h.power(t.Context(), must(powerWindow(c.a, c.n))))
		checkResult(t, must(r, r.markPossible(t.Context(), c.a, c.n)), 0, exactOf(c.a).power(c.n).floats())
	}
	a := rareProc(300)
	if _, ok := findBimodal(a, 200); !ok {
		t.Error("a rare proc is not taken component by component")
	}
	slow := must(chain(t.Context(), a, 200, plainGoal()))
	checkTwins(t, must(Power(t.Context(), a, 200)), must(slow, slow.markPossible(t.Context(), a, 200)))
}

// Index 33 takes three rare draws, and in a chain two of them come from one
// square, where they are trimmed off.
func TestPowerKeepsWhatTrimmingHides(t *testing.T) {
	a := []float64{0: 0.5, 10: 0.5, 11: 0x1p-600}
	for n := 4; n < 12; n++ {
		checkResult(t, must(Power(t.Context(), a, n)), 0, exactOf(a).power(n).floats())
	}
}

// binomials returns the terms from lo up to hi, each from the one before.
func binomials(p, q float64, n, lo, hi int) []*big.Float {
	term := precise(1)
	for e, x := n, precise(q); e > 0; e >>= 1 {
		if e&1 == 1 {
			term.Mul(term, x)
		}
		x.Mul(x, x)
	}
	odds := precise(0).Quo(precise(p), precise(q))
	var terms []*big.Float
	for k := range hi {
		if k >= lo {
			terms = append(terms, precise(0).Set(term))
		}
		term.Mul(term, odds).Mul(term, precise(float64(n-k))).Quo(term, precise(float64(k+1)))
	}
	return terms
}

func TestHugeCountsWithinBounds(t *testing.T) {
	for _, c := range []struct {
		p float64
		n int
	}{{0.64, 1e6}, {1e-9, 1e9}, {1e-8, 1e12}, {1e-100, 1e12}} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			a := []float64{1 - c.p, c.p}
			r := must(Power(t.Context(), a, c.n))
			lo := max(r.Start-200, 0)
			checkResult(t, r, lo, binomials(a[1], a[0], c.n, lo, r.Start+len(r.P)+200))
			if n := PowerLen(a, c.n); float64(len(r.P)) > n {
				t.Errorf("PowerLen is %g, but the window has %d", n, len(r.P))
			}
		})
	}
}

func TestMillionDiceHaveTheirMoments(t *testing.T) {
	r := must(Power(t.Context(), named("flat", 8), 1e6))
	var variance float64
	for i, x := range r.P {
		d := float64(r.Start+i) - 3.5e6
		variance += x * d * d
	}
	checkNear(t, "mass", sum(r.P), 1, r.Rel)
	checkNear(t, "variance", variance, 1e6*63/12, r.Rel)
	if r.Rel > 1e-10 {
		t.Errorf("Rel is %g", r.Rel)
	}
}

// The figures come from exact polynomial arithmetic in FLINT.
func TestThirtyCritHits(t *testing.T) {
	r := must(Power(t.Context(), critHit(63, 1198), 30))
	checkNear(t, "P(>= 45000)", between(r, 45000, 1e6), 0.092101309764361228792, 1e-10)
	checkNear(t, "P(>= 80000)", between(r, 80000, 1e6), 2.7019460446924353708e-21, 1e-10)
	checkNear(t, "P(<= 5000)", between(r, 0, 5000), 1.1161630260619299531e-53, 1e-10)
	checkNear(t, "the least", r.P[0], math.Pow(0.6/1136/1136, 30), 1e-10)
}

// exactKeep deals the faces from the highest down, tracking how many draws are
// dealt and the sum of those kept.
func exactKeep(a []float64, n, k int) exact {
	x := exactOf(a)
	rows := func() []exact {
		r := make([]exact, n+1)
		for i := range r {
			r[i] = zeros(k*(len(a)-1)+1, x.exp*n)
		}
		return r
	}
	dealt := rows()
	dealt[0].w[0].SetInt64(1)
	for face := len(a) - 1; face >= 0; face-- {
		next := rows()
		for used, row := range dealt {
			for more := 0; used+more <= n; more++ {
				ways := new(big.Int).Exp(x.w[face], big.NewInt(int64(more)), nil)
				ways.Mul(ways, new(big.Int).Binomial(int64(n-used), int64(more)))
				gain := face * min(more, max(k-used, 0))
				for s, w := range row.w {
					if w.Sign() != 0 {
						to := next[used+more].w[s+gain]
						to.Add(to, new(big.Int).Mul(w, ways))
					}
				}
			}
		}
		dealt = next
	}
	return dealt[n]
}

func TestKeepWithinBounds(t *testing.T) {
	for _, s := range shapes() {
		for _, c := range []struct{ faces, n, k int }{{1, 3, 2}, {6, 4, 3}, {5, 3, 2}, {30, 5, 1}, {22, 6, 4}, {4, 20, 2}, {4, 14, 13}} {
			t.Run(fmt.Sprint(s.name, c), func(t *testing.T) {
				a := s.vector(c.faces)
				checkResult(t, must(Keep(t.Context(), a, c.n, c.k)), 0, exactKeep(a, c.n, c.k).floats())
			})
		}
	}
}

func TestLargeKeep(t *testing.T) {
	r := must(Keep(t.Context(), named("flat", 20), 100, 50)) // faces count from 0
	checkNear(t, "P(>= 800)", between(r, 750, 1e6), 0.20062992050671210932, 1e-11)
	checkNear(t, "P(<= 100)", between(r, 0, 50), 1.5878713645990416510e-90, 1e-11)

	// Of coins, the best k hold the heads, up to k.
	a := []float64{1 - 3e-9, 3e-9}
	truth := binomials(a[1], a[0], 1e9, 0, 300)
	for _, x := range truth[6:] {
		truth[5].Add(truth[5], x)
	}
	checkResult(t, must(Keep(t.Context(), a, 1e9, 5)), 0, truth[:6])
}

func TestTailWithinBounds(t *testing.T) {
	all := shapes()
	for i, s := range all {
		t.Run(s.name, func(t *testing.T) {
			terms := []Term{{s.vector(9), 3, 7}, {all[(i+4)%len(all)].vector(5), -2, 4}, {[]float64{0, 0.5}, 5, 2}, {s.vector(3), 40, 1}}
			for ; len(terms) > 0; terms = terms[:len(terms)-1] {
				whole, least := exactOf([]float64{1}), 0
				for _, term := range terms {
					step, last := term.Stride, len(term.P)-1
					p := make([]float64, last*max(step, -step)+1)
					for j, x := range term.P {
						p[j*step-min(last*step, 0)] = x
					}
					whole, least = whole.times(exactOf(p).power(term.Count)), least+min(last*step, 0)*term.Count
				}
				for at := -1; at <= len(whole.w); at += 1 + min(at+1, len(whole.w)-at)/4 {
					checkTail(t, terms, least+at, whole.sum(at, len(whole.w)))
				}
			}
		})
	}
}

func checkTail(t *testing.T, terms []Term, at int, want *big.Float) {
	t.Helper()
	mant, exp, rel, err := Tail(t.Context(), terms, at)
	if err != nil || rel > 1e-9 || (mant == 0) != (want.Sign() == 0) || excess(mant, precise(0).SetMantExp(want, -exp), rel).Sign() > 0 {
		t.Fatalf("%d terms at %d: got %.17g × 2^%d within %g, %v; want %s", len(terms), at, mant, exp, rel, err, want.Text('p', 0))
	}
}

func TestTailFarBelowFloats(t *testing.T) {
	d8 := named("flat", 8)
	whole := exactOf(d8).power(500)
	for _, at := range []int{1750, 2500, 3400, 3499, 3500} {
		checkTail(t, []Term{{d8, 1, 500}}, at, whole.sum(at, 1e6))
	}
	want := precise(0)
	for _, x := range binomials(0.25, 0.75, 2e5, 15e4, 151e3) {
		want.Add(want, x)
	}
	checkTail(t, []Term{{[]float64{0.75, 0.25}, 1, 2e5}}, 15e4, want)
}
