package kernel

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

var rounds = flag.Int("rounds", 25, "how many random vectors TestRandomShapes tries")

// randomVector lays a few shapes over one another, with weights of any size.
func randomVector(rng *rand.Rand, most int) []float64 {
	all := shapes()
	p := make([]float64, 2+rng.IntN(most))
	for range 1 + rng.IntN(3) {
		n := 1 + rng.IntN(1+rng.IntN(len(p)))
		weight := math.Exp(-600 * math.Pow(rng.Float64(), 8))
		AddScaled(p[rng.IntN(len(p)-n+1):], all[rng.IntN(len(all))].vector(n), weight)
	}
	return normalised(p)
}

func TestRandomShapes(t *testing.T) {
	for seed := range *rounds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			rng := rand.New(rand.NewPCG(uint64(seed), 5))
			a, b := randomVector(rng, 5000), randomVector(rng, 5000)
			slow := method(byScatter).run(t, a, b)
			checkTwins(t, must(Convolve(t.Context(), a, b)), slow)
			checkTwins(t, method(byTransform).run(t, a, b), slow)

			a = randomVector(rng, 300)
			n := 3 + rng.IntN(200)
			slow = Result{P: []float64{1}}
			exactly := goal{limit: math.MaxInt, whole: true} // with no tolerance, no transform is used
			for range n {
				slow = must(join(t.Context(), slow, Result{P: a}, exactly))
			}
			checkTwins(t, must(Power(t.Context(), a, n)), slow)

			a = append(make([]float64, 1+rng.IntN(50)), a...)
			life := 1 + rng.IntN(6000)
			checkTwins(t, passageBySpectra(t, a, life), must(newFight(a, life).byConvolution(t.Context())))
		})
	}
}

func TestCostsGrowWithTheWork(t *testing.T) {
	hit, miss := critHit(63, 1198), swing(0.7, 48)
	for name, cost := range map[string]func(n int) float64{
		"Convolve": func(n int) float64 { return ConvolveCost(n, n) },
		"Power":    func(n int) float64 { return PowerCost(hit, n) },
		"Keep":     func(n int) float64 { return KeepCost(20, 2*n, n) },
		"Passage":  func(n int) float64 { return PassageCost(hit, 100*n) },
		"misses":   func(n int) float64 { return PassageCost(miss, n) },
	} {
		last := 0.0
		for n := 1; n <= 1e12; n *= 1000 {
			c := cost(n)
			if !(c > last) || math.IsInf(c, 0) {
				t.Errorf("%s costs %g at %d, after %g", name, c, n, last)
			}
			last = c
		}
	}
}
