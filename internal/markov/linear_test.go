package markov

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/num"
)

// likeALargeGraph leaves no room for factors or rewards.
func likeALargeGraph(t *testing.T) {
	factors, rewards := mostFactors, mostRewards
	t.Cleanup(func() { mostFactors, mostRewards = factors, rewards })
	mostFactors, mostRewards = 0, 0
}

// tangle is n states that all lead to each other, and to state n too unless it is closed.
func tangle(rng *rand.Rand, n, choices int, closed bool) (*Graph, Tally) {
	states, ring := make([][]Choice, n), n
	if !closed {
		states, ring = append(states, nil), n+1
	}
	for s := range n {
		for range choices {
			states[s] = append(states[s], choiceOf(0,
				moveTo((s+1)%ring, 1, 6, rng.Int64N(9)), moveTo(rng.IntN(n), 1, 3, rng.Int64N(9)-4), moveTo(rng.IntN(ring), 1, 2, 0)))
		}
	}
	g := processOf(states)
	g.begins = slices.Repeat([]bool{true}, g.Len())
	return g, tallyOf(g)
}

func tallyOf(g *Graph) Tally {
	tally := Tally{Spread: true}
	for _, p := range g.parts.list {
		tally.Gains = append(tally.Gains, GainOf(p))
	}
	return tally
}

// meanInFloats returns the best rate, or the best total from state 0, and the matrix that found it.
func meanInFloats(t *testing.T, g *Graph, tally Tally, closed bool) (num.Figure, matrix) {
	f, err := g.newFloats(dist.NewCalc(t.Context(), dist.Options{ExactWork: -1}), g.chances(), estimates(tally.Gains, meanOf))
	if err != nil {
		t.Fatal(err)
	}
	if closed {
		r := &floatRate{floats: f}
		if err := r.solve(); err != nil {
			t.Fatal(err)
		}
		return r.certify(1), f.system.matrix
	}
	total := &floatTotal{floats: f, bound: make([]float64, g.Len())}
	if err := total.solve(g.condense(nil)); err != nil {
		t.Fatal(err)
	}
	return num.Approx(f.value[0], total.bound[0]), f.system.matrix
}

func TestPivotsHoldTheFractionAsTightlyAsFactors(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 11))
	for round := range 40 {
		t.Run(strconv.Itoa(round), func(t *testing.T) {
			closed, exact := round%2 == 0, dist.NewCalc(t.Context(), dist.Options{Exact: true})
			g, tally := tangle(rng, 10+round/2, 1+round/2%2, closed)
			solve := g.Totals
			if closed {
				solve = func(calc *dist.Calc, tallies []Tally) (*Solution, error) { return g.Rates(calc, tallies, false) }
			}
			solution, err := solve(exact, []Tally{tally})
			if err != nil {
				t.Fatal(err)
			}
			want, ok := solution.Gains[0][0].Mean.Rat()
			usual, _ := meanInFloats(t, g, tally, closed)
			likeALargeGraph(t)
			got, used := meanInFloats(t, g, tally, closed)
			if _, lean := used.(*pivots); !ok || !lean {
				t.Fatalf("exact is %v, and the matrix a %T", ok, used)
			}
			expect(t, "the mean", got, want, 4*usual.Err())
		})
	}
}

// A fair walk from k of n lasts k(n-k) steps, with variance k(n-k)(k² + (n-k)² - 2)/3.
func TestALargeWalkIsSolvedOutright(t *testing.T) {
	likeALargeGraph(t)
	const k, n = 300, 1000
	rows := make([][]Move, n+1)
	for s := 1; s < n; s++ {
		rows[s] = []Move{moveTo(s+1, 1, 2, 1), moveTo(s-1, 1, 2, 1)}
	}
	g := chainOf([]Move{moveTo(k, 1, 1, 0)}, rows)
	calc, tally := dist.NewCalc(t.Context(), dist.Options{ExactWork: -1}), tallyOf(g)
	gains, _, err := g.totalInFloats(calc, g.condense(nil), &tally)
	if err != nil {
		t.Fatal(err)
	}
	expect(t, "the mean", gains[0].Mean, num.Int(k*(n-k)), 1e-3)
	expect(t, "the variance", gains[0].Variance, num.Frac(k*(n-k)*(k*k+(n-k)*(n-k)-2), 3), 1e4)
	if spent := calc.Account().Spent(); spent > 1000*n {
		t.Errorf("it took %g steps, as if it had iterated", spent)
	}
}
