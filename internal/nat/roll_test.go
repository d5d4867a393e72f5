package nat

import (
	"context"
	"errors"
	"math"
	"math/big"
	"slices"
	"testing"
)

func TestConvolve(t *testing.T) {
	r := newRand()
	for trial := range 1200 {
		p, q := randomRoll(r, 8<<(trial%6)), randomRoll(r, 150)
		a, b := randomVec(r, p), randomVec(r, q)
		got, err := Convolve(t.Context(), a, b)
		checkResult(t, got, err, p.times(q))
		checkEntries(t, a, p)
		checkEntries(t, b, q)
	}
}

// Both ways to multiply must agree with the twin, whichever the plan prefers,
// on one core or several and wherever the product is cut off.
func TestProductMethods(t *testing.T) {
	r := newRand()
	for trial := range 500 {
		p, q := randomRoll(r, 100), randomRoll(r, 300)
		want := p.times(q)
		total := want.sum()
		if total.Sign() == 0 {
			continue
		}
		want = want[:1+r.IntN(len(want))]
		got := Make(len(want), strideOf(total))
		if err := kronecker(t.Context(), got, p.vec(0), q.vec(0), total.BitLen()); err != nil {
			t.Fatal(err)
		}
		checkEntries(t, got, want)

		got = Make(len(want), got.Stride)
		f, src := findForm(p.vec(0)), q.vec(got.Stride-q.vec(0).Stride)
		if err := addTerms(t.Context(), got, src, f.numerator(p.vec(0)), float64(trial%2)*1e9); err != nil {
			t.Fatal(err)
		}
		for range f.order {
			add(got.Words[min(f.period*got.Stride, len(got.Words)):], got.Words, 0)
		}
		checkEntries(t, got, want)
	}
}

func TestFindForm(t *testing.T) {
	for _, c := range []struct {
		name          string
		roll          poly
		period, order int
	}{
		{"range", die(500), 1, 1},
		{"lucky", lucky(0, 548), 1, 2},
		{"sum of two lucky", lucky(0, 548).times(lucky(0, 300)), 1, 4},
		{"crit of 2.5", lucky(63, 1198).crit(5, 2)[63:], 5, 2},
		{"crit of 1.7", die(3000).crit(17, 10), 17, 1},
		{"short", die(3), 0, 0},
	} {
		if f := findForm(c.roll.vec(0)); f.period != c.period || f.order != c.order {
			t.Errorf("%s: got %+v, want period %d and order %d", c.name, f, c.period, c.order)
		}
	}
}

func TestPower(t *testing.T) {
	r := newRand()
	recurrences := 0
	for trial := range 700 {
		p := randomRoll(r, 4<<(trial%6))
		n := r.IntN(3 + 150/len(p))
		a, want := randomVec(r, p), p.power(n)
		got, err := Power(t.Context(), a, n)
		checkResult(t, got, err, want)

		core, front := a.trim()
		if n == 0 || core.Len() == 1 {
			continue
		}
		for method := range byWideRecurrence + 1 {
			plan := planPower(core, n)
			plan.method, plan.roll.numerator = method, plan.roll.form.numerator(core)
			if method == byRecurrence {
				var ok bool
				if plan.rising, ok = newRecurrence(plan.roll.numerator, plan.roll.form, n); !ok {
					continue
				}
				recurrences++
			}
			got, err := plan.run(t.Context())
			checkResult(t, got.pad(n*front, len(want)), err, want)
		}
		checkEntries(t, a, p)
	}
	if recurrences < 200 {
		t.Errorf("only %d rolls tried the recurrence", recurrences)
	}
}

// Results too large for the twin are checked as polynomials at a point, modulo
// a prime: a wrong entry changes the value.
func TestLargePowers(t *testing.T) {
	prime, x := big.NewInt(1<<61-1), big.NewInt(987654321987654321)
	value := func(v Vec) *big.Int {
		z := new(big.Int)
		for i := v.Len() - 1; i >= 0; i-- {
			z.Mul(z, x).Add(z, v.View(i, new(big.Int))).Mod(z, prime)
		}
		return z
	}
	for _, c := range []struct {
		roll poly
		n    int
	}{{die(6), 1000}, {die(100), 100}, {critHit(), 3}, {critHit(), 30}, {noise(3000, 40), 5}, {noise(5, 100), 200}, {noise(1, 100), 5000}} {
		a := c.roll.vec(0)
		got, err := Power(t.Context(), a, c.n)
		if want := new(big.Int).Exp(value(a), big.NewInt(int64(c.n)), prime); err != nil || value(got).Cmp(want) != 0 {
			t.Errorf("%d draws of %d faces: wrong value, or error %v", c.n, a.Len(), err)
		}
	}
}

func TestKeep(t *testing.T) {
	r := newRand()
	for trial := range 600 {
		p := randomRoll(r, 3<<(trial%5))
		n := 3 + r.IntN(1+50/len(p))
		k, a := 2+r.IntN(n-2), randomVec(r, p)
		got, err := Keep(t.Context(), a, n, k)
		checkResult(t, got, err, p.keep(n, k))
		checkEntries(t, a, p)
	}
	for _, c := range []struct {
		roll poly
		n, k int
	}{{die(2), 63, 40}, {die(2), 64, 40}, {die(3), 90, 80}, {die(10), 20, 5}, {noise(150, 20), 4, 3}} {
		got, err := Keep(t.Context(), c.roll.vec(0), c.n, c.k)
		checkResult(t, got, err, c.roll.keep(c.n, c.k))
	}
}

// The twin adds up the binomial terms of j draws above a face, i on it and the others below.
func TestNth(t *testing.T) {
	r := newRand()
	for trial := range 300 {
		p := randomRoll(r, 3<<(trial%5))
		n := 1 + r.IntN(3+50/len(p))
		k, a, want := 1+r.IntN(n)*(trial%2), randomVec(r, p), zeros(len(p))
		for f := range p {
			for j := range k {
				for i := k - j; i <= n-j; i++ {
					ways := new(big.Int).Binomial(int64(n), int64(j))
					ways.Mul(ways, new(big.Int).Binomial(int64(n-j), int64(i)))
					for side, weight := range []*big.Int{p[f+1:].sum(), p[f], p[:f].sum()} {
						ways.Mul(ways, new(big.Int).Exp(weight, big.NewInt(int64([]int{j, i, n - j - i}[side])), nil))
					}
					want[f].Add(want[f], ways)
				}
			}
		}
		got, err := Nth(t.Context(), a, n, k)
		checkResult(t, got, err, want)
		checkEntries(t, a, p)
	}
}

func TestPassage(t *testing.T) {
	r := newRand()
	for trial := range 300 {
		p := append(zeros(r.IntN(3)), randomRoll(r, 4<<(trial%6))...)
		life, cut := r.IntN(2*len(p)+5), [...]float64{0, 0.25, 1e-3, 1e-9}[r.IntN(4)]
		if p[0].Sign() > 0 && (cut == 0 || new(big.Int).Lsh(p[0], 1).Cmp(p.sum()) > 0) {
			p[0] = new(big.Int)
		}
		got, err := Passage(t.Context(), randomVec(r, p), life, cut)
		if err != nil {
			t.Fatal(err)
		}
		checkEntries(t, poly(got).vec(0), p.passage(life, cut))
	}
}

func TestEndlessPassageIsRefused(t *testing.T) {
	for cut, roll := range map[float64]poly{0: die(6), 0.5: die(1)} {
		if _, err := Passage(t.Context(), roll.vec(0), 10, cut); !errors.Is(err, errEndless) {
			t.Errorf("cut %v: got error %v", cut, err)
		}
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, op := range operations() {
		if op.cost().Nanos < 1e5 {
			continue
		}
		if err := op.run(ctx); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got error %v", op.name, err)
		}
	}
}

func TestCostsAreFinite(t *testing.T) {
	r := newRand()
	for range 200 {
		a := randomVec(r, randomRoll(r, 60))
		for _, n := range []int{1, 2, 1000, 1 << 40, math.MaxInt} {
			costs := []Cost{
				ConvolveCost(a, a), PowerCost(a, n), NthCost(a, n, 1), KeepCost(a, max(n, 4), max(n/2, 2)), KeepCost(a, max(n, 4), 3),
				PassageCost(a, n, 0), PassageCost(a, n, 1e-22),
			}
			if slices.ContainsFunc(costs, func(c Cost) bool { return !(c.Nanos > 0 && c.Bytes > 0 && c.Nanos+c.Bytes < 1e200) }) {
				t.Fatalf("n = %d on %v: got %v", n, a, costs)
			}
			if core, _ := a.trim(); core.Len() > 1 && min(costs[1].Bytes, costs[2].Bytes, costs[3].Bytes) < float64(n)/8 {
				t.Fatalf("n = %d on %v: %v leaves no room for the total", n, a, costs[1:4])
			}
		}
	}
}

func TestEverydayRollsAllocateLittle(t *testing.T) {
	ctx, d6 := t.Context(), die(6).vec(0)
	got := testing.AllocsPerRun(10, func() {
		_, _ = Convolve(ctx, d6, d6)
		_, _ = Power(ctx, d6, 3)
		_, _ = Nth(ctx, d6, 2, 1)
		_, _ = Keep(ctx, d6, 4, 3)
	})
	if got > 5 {
		t.Errorf("got %v allocations, want at most 5", got)
	}
}
