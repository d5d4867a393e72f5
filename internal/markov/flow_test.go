package markov

import (
	"math/rand/v2"
	"testing"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/num"
)

func TestFlowInFloatsAgainstFractions(t *testing.T) {
	const n, size = 40, 4 // states, and those that circle together
	rng := rand.New(rand.NewPCG(5, 5))
	for range 20 {
		rows := make([][]Move, n+2)
		for s := range n {
			first := s / size * size
			rows[s] = []Move{
				moveTo(first+rng.IntN(size), 500, 1000, 0), moveTo(first+rng.IntN(size), 299, 1000, 0),
				moveTo(min(first+size+rng.IntN(6), n), 200, 1000, 0), moveTo(n+rng.IntN(2), 1, 1000, rng.Int64N(3)),
			}
		}
		g := chainOf([]Move{moveTo(0, 1, 3, 0), moveTo(5, 2, 3, 0)}, rows)
		calc := dist.NewCalc(t.Context(), dist.Options{Exact: true})
		exact, _, err := g.flow(calc, g.components())
		if err != nil {
			t.Fatal(err)
		}
		quick, err := g.flowInFloats(calc, g.components())
		if err != nil || len(quick) != len(exact) {
			t.Fatalf("%d ends, want %d: %v", len(quick), len(exact), err)
		}
		for _, want := range exact {
			got := num.Figure{}
			for _, m := range quick {
				if m.To == want.To && m.Value.Equal(want.Value) {
					got = m.W.Figure()
				}
			}
			chance, _ := want.W.Figure().Rat()
			expect(t, "the chance of an end", got, chance, 1e-11*chance.Float())
		}
	}
}
