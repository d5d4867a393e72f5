package nat

import (
	"context"
	"math/big"
	"testing"
)

func critHit() poly { return lucky(63, 1198).crit(5, 2) }

// noise returns n positive weights with no structure.
func noise(n, bits int) poly {
	r, p := newRand(), zeros(n)
	for _, w := range p {
		for w.BitLen() < bits {
			w.Lsh(w, 32).Add(w, big.NewInt(int64(r.Uint32())))
		}
		w.Rsh(w, uint(w.BitLen()-bits))
	}
	return p
}

type operation struct {
	name string
	run  func(context.Context) error
	cost func() Cost
}

func operations() []operation {
	convolve := func(name string, p, q poly) operation {
		a, b := p.vec(0), q.vec(0)
		return operation{name, func(ctx context.Context) error { _, err := Convolve(ctx, a, b); return err }, func() Cost { return ConvolveCost(a, b) }}
	}
	keep := func(name string, p poly, n, k int) operation {
		a := p.vec(0)
		return operation{name, func(ctx context.Context) error { _, err := Keep(ctx, a, n, k); return err }, func() Cost { return KeepCost(a, n, k) }}
	}
	power := func(name string, p poly, n int) operation {
		a := p.vec(0)
		return operation{name, func(ctx context.Context) error { _, err := Power(ctx, a, n); return err }, func() Cost { return PowerCost(a, n) }}
	}
	nth := func(name string, p poly, n, k int) operation {
		a := p.vec(0)
		return operation{name, func(ctx context.Context) error { _, err := Nth(ctx, a, n, k); return err }, func() Cost { return NthCost(a, n, k) }}
	}
	passage := func(name string, p poly, life int, cut float64) operation {
		a := p.vec(0)
		return operation{name, func(ctx context.Context) error { _, err := Passage(ctx, a, life, cut); return err }, func() Cost { return PassageCost(a, life, cut) }}
	}
	miss := die(49)
	miss[0].SetInt64(22)
	return []operation{
		convolve("d6+d8", die(6), die(8)),
		convolve("lucky+lucky", lucky(0, 548), lucky(0, 1135)),
		convolve("wide+d100", noise(5000, 1000), die(100)),
		convolve("noise100", noise(100, 20), noise(100, 20)),
		convolve("noise1000", noise(1000, 100), noise(1000, 100)),
		convolve("noise20000", noise(20000, 200), noise(20000, 200)),
		power("3d6", die(6), 3),
		power("6xnoise16", noise(16, 6), 6),
		power("30xnoise4", noise(4, 2), 30),
		power("10xnoise100", noise(100, 30), 10),
		power("100d6", die(6), 100),
		power("1000d6", die(6), 1000),
		power("100d100", die(100), 100),
		power("3xcrit", critHit()[63:], 3),
		power("30xcrit", critHit()[63:], 30),
		power("8xnoise3000", noise(3000, 20), 8),
		power("200xwide", noise(10, 100), 200),
		nth("lucky549", die(549), 2, 1),
		nth("best_of_50", die(1000), 50, 1),
		nth("best_of_100000", die(20), 100000, 1),
		nth("median_of_101", die(100), 101, 51),
		keep("4d6kh3", die(6), 4, 3),
		keep("4d1000kh3", die(1000), 4, 3),
		keep("20d10kh5", die(10), 20, 5),
		keep("100d20kh50", die(20), 100, 50),
		keep("400d20kh200", die(20), 400, 200),
		keep("10000d6kh3", die(6), 10000, 3),
		keep("4noise6kh3", noise(6, 3), 4, 3),
		keep("40noise20kh20", noise(20, 5), 40, 20),
		keep("5lucky300kh3", lucky(0, 299), 5, 3),
		passage("htk_20", append(zeros(1), die(6)...), 20, 0),
		passage("htk_2000", critHit(), 2000, 0),
		passage("htk_8000", critHit(), 8000, 0),
		passage("htk_miss", miss, 600, 1e-22),
		passage("htk_noise", noise(500, 10), 2000, 1e-22),
	}
}

// BenchmarkOperations also reports how the estimates compare with the time
// taken; -cpu 1 matches what they assume.
func BenchmarkOperations(b *testing.B) {
	for _, op := range operations() {
		b.Run(op.name, func(b *testing.B) {
			for b.Loop() {
				if err := op.run(b.Context()); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(op.cost().Nanos*float64(b.N)/float64(b.Elapsed()), "estimate/time")
		})
	}
}
