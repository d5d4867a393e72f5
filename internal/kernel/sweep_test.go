package kernel

import (
	"math"
	"math/rand/v2"
	"testing"
)

// The expected values are worked out from the definition of a variance, in two steps.
func TestSweepAgainstItsDefinition(t *testing.T) {
	const n = 300
	rng := rand.New(rand.NewPCG(3, 4))
	w := &Sweep{FirstChoice: []int32{0}, FirstMove: []int32{0}, Shift: 2.5, Tie: 1e-9}
	later, want, wantChosen := make([]Moments, n), make([]Moments, n), make([]int32, n)
	for s := range later {
		later[s] = Moments{100 * rng.NormFloat64(), 50 * rng.Float64()}
	}
	for s := range want {
		want[s].Mean = math.Inf(-1)
		for range 1 + rng.IntN(3) {
			from, moves := len(w.To), 1+rng.IntN(6)
			var own Moments
			for range moves {
				step := StepOf(1/float64(moves), Moments{float64(rng.IntN(9) - 4), float64(rng.IntN(3))})
				w.To, w.Part, w.Parts = append(w.To, rng.Int32N(n)), append(w.Part, int32(len(w.Parts))), append(w.Parts, step)
				own.Mean += (step.gain.Mean + later[w.To[len(w.To)-1]].Mean) / float64(moves)
			}
			for k := from; k < len(w.To); k++ {
				gap := w.Parts[k].gain.Mean + later[w.To[k]].Mean - own.Mean
				own.Variance += (gap*gap + w.Parts[k].gain.Variance + later[w.To[k]].Variance) / float64(moves)
			}
			own.Mean -= w.Shift
			if own.Mean > want[s].Mean {
				want[s], wantChosen[s] = own, int32(len(w.FirstMove)-1)
			}
			w.FirstMove = append(w.FirstMove, int32(len(w.To)))
		}
		w.FirstChoice = append(w.FirstChoice, int32(len(w.FirstMove)-1))
	}
	near := func(a, b Moments) bool {
		return math.Abs(a.Mean-b.Mean) < 1e-10 && math.Abs(a.Variance-b.Variance) < 1e-8
	}
	chosen := make([]int32, n)
	for _, mode := range []struct {
		chosen []int32
		follow bool
	}{{nil, false}, {chosen, false}, {chosen, true}} {
		now, most := make([]Moments, n), Moments{}
		got := w.Run(now, later, 7, n-5, mode.chosen, mode.follow)
		for s := range now {
			if s < 7 || s >= n-5 {
				if now[s] != (Moments{}) {
					t.Fatalf("state %d is outside the sweep, but was set", s)
				}
				continue
			}
			if !near(now[s], want[s]) || mode.chosen != nil && chosen[s] != wantChosen[s] {
				t.Fatalf("state %d is %v by choice %d, want %v by %d", s, now[s], chosen[s], want[s], wantChosen[s])
			}
			most = most.Higher(Moments{math.Abs(want[s].Mean), want[s].Variance})
		}
		if !near(got, most) {
			t.Errorf("the greatest is %v, want %v", got, most)
		}
	}
}
