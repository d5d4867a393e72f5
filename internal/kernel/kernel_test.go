package kernel

import (
	"math"
	"math/rand/v2"
	"testing"
)

// One entry at a time never reaches the vector loop.
func TestAddScaledAgainstSingleEntries(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 7))
	chance := func() float64 { return max(Floor, math.Ldexp(rng.Float64(), -rng.IntN(1100))) * float64(rng.IntN(4)&1) }
	for n := range 100 {
		got, want, src, c := make([]float64, n+1), make([]float64, n+1), make([]float64, n), chance()
		for i := range src {
			src[i], got[i] = chance(), chance()
			want[i] = got[i]
			AddScaled(want[i:], src[i:i+1], c)
		}
		AddScaled(got, src, c)
		for i := range got {
			if math.Abs(got[i]-want[i]) > 4*unit*want[i] {
				t.Fatalf("entry %d of %d is %g, want %g", i, n, got[i], want[i])
			}
		}
	}
}
