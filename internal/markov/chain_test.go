package markov

import (
	"errors"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
)

func moveTo(to int, n, d, gain int64) Move {
	return Move{to, dist.Part{W: dist.WeightOf(num.Frac(n, d)), Value: num.Whole(gain)}}
}

func inTiers(t *testing.T, test func(t *testing.T, calc func() *dist.Calc)) {
	for name, opt := range map[string]dist.Options{"exact": {Exact: true}, "floats": {ExactWork: -1}} {
		t.Run(name, func(t *testing.T) { test(t, func() *dist.Calc { return dist.NewCalc(t.Context(), opt) }) })
	}
}

// expect fails unless got's bound holds want, and is at most so much.
func expect(t *testing.T, what string, got num.Figure, want num.Rat, most float64) {
	t.Helper()
	if sign, sure := got.Cmp(num.Exactly(want)); got.Missing() || sign != 0 && sure || !(got.Err() <= most) {
		t.Fatalf("%s is %v, want %v within %g", what, got, want, most)
	}
}

// ruin is a gambler with 0 to n coins, who wins one with chance 2/5.
func ruin(from, n int, gain int64) *Graph {
	rows := make([][]Move, n+1)
	for s := 1; s < n; s++ {
		rows[s] = []Move{moveTo(s+1, 2, 5, gain), moveTo(s-1, 3, 5, gain)}
	}
	return chainOf([]Move{moveTo(from, 1, 1, 0)}, rows)
}

// totalOf returns the distribution of the total, wherever the chain ends.
func totalOf(t *testing.T, calc *dist.Calc, ends []Move) *dist.Dist {
	var parts []dist.Part
	for _, end := range ends {
		parts = append(parts, end.Part)
	}
	d, err := calc.Mix(parts)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestGamblersRuin(t *testing.T) {
	inTiers(t, func(t *testing.T, calc func() *dist.Calc) {
		const from, goal = 7, 20
		c, one, odds := calc(), num.Int(1), num.Frac(3, 2)
		wins := odds.Pow(from).Sub(one).Div(odds.Pow(goal).Sub(one))
		ends, _, err := ruin(from, goal, 0).Absorb(c)
		if err != nil || len(ends) != 2 {
			t.Fatal(ends, err)
		}
		for _, end := range ends {
			want := wins
			if end.To == 0 {
				want = one.Sub(wins)
			}
			expect(t, "an end's chance", end.W.Figure(), want, 1e-11*want.Float())
		}
		length := num.Int(from).Sub(wins.Mul(num.Int(goal))).Mul(num.Int(5))
		for _, lump := range []bool{false, true} {
			g, most := ruin(from, goal, 1), 1e-9*length.Float()
			if lump { // with a single end, the mean needs no cut
				g.LumpEnds(func(int) int { return 0 })
				most = 0
			}
			if ends, _, err = g.Absorb(c); err != nil {
				t.Fatal(err)
			}
			expect(t, "the game's length", totalOf(t, c, ends).Mean(), length, most)
		}
		if held := c.Account().Held(); held != 0 {
			t.Errorf("%d bytes are still held", held)
		}
	})
}

// The wait for k heads in a row has mean 2^(k+1) - 2, and variance 2^(2k+2) - (2k+1) 2^(k+1) - 2.
func TestMomentsOfARunOfHeads(t *testing.T) {
	for k := 2; k <= 5; k++ {
		rows := make([][]Move, k+1)
		for s := range k {
			rows[s] = []Move{moveTo(s+1, 1, 2, 1), moveTo(0, 1, 2, 1)}
		}
		calc := dist.NewCalc(t.Context(), dist.Options{})
		ends, _, err := chainOf([]Move{moveTo(0, 1, 1, 10)}, rows).Absorb(calc)
		if err != nil {
			t.Fatal(err)
		}
		mean, variance := totalOf(t, calc, ends).Moments()
		expect(t, "the mean", mean, num.Int(10+2<<k-2), 0)
		expect(t, "the variance", variance, num.Int(int64(4<<(2*k)-(2*k+1)*(2<<k)-2)), 0)
	}
}

func TestAChainThatMayNeverEnd(t *testing.T) {
	rows := [][]Move{{moveTo(0, 1, 2, 0), moveTo(1, 1, 6, 0), moveTo(2, 1, 3, 0)}, {moveTo(1, 1, 1, 0)}, nil}
	_, _, err := chainOf([]Move{moveTo(0, 1, 1, 0)}, rows).Absorb(dist.NewCalc(t.Context(), dist.Options{}))
	if err == nil || !strings.Contains(err.Error(), "chance 1/3") {
		t.Errorf("got %v", err)
	}
}

func TestRepeatAgainstEveryPath(t *testing.T) {
	inTiers(t, func(t *testing.T, calc func() *dist.Calc) {
		rng := rand.New(rand.NewPCG(4, 4))
		for range 40 {
			rows := make([][]Move, 4)
			for s := range 3 {
				for _, d := range []int64{2, 3, 6} {
					rows[s] = append(rows[s], moveTo(rng.IntN(4), 1, d, rng.Int64N(9)-3))
				}
			}
			want := map[int64]num.Rat{}
			var follow func(s, left int, total int64, p num.Rat)
			follow = func(s, left int, total int64, p num.Rat) {
				if left == 0 || rows[s] == nil {
					want[total] = want[total].Add(p)
					return
				}
				for _, m := range rows[s] {
					gain, _ := m.Value.Int64()
					chance, _ := m.W.Figure().Rat()
					follow(m.To, left-1, total+gain, p.Mul(chance))
				}
			}
			follow(0, 5, 10, num.Int(1))
			c, most := calc(), 1e-13
			if c.Exact() {
				most = 0
			}
			ends, ok, err := chainOf([]Move{moveTo(0, 1, 1, 10)}, rows).Repeat(c, 5)
			if !ok || err != nil {
				t.Fatal(ok, err)
			}
			got := totalOf(t, c, ends)
			for total := int64(-10); total <= 40; total++ {
				expect(t, "a chance", got.Prob(num.Whole(total)), want[total], most)
			}
		}
	})
}

// line explores the whole numbers from a start, each of which leads to the next.
func line(m *Model, from int64, b Bounds, expansions *int) (*Graph, error) {
	state := func(x int64) int { return m.Add([]num.Value{num.Whole(x)}) }
	return m.Explore([]Move{moveTo(state(from), 1, 1, 0)}, b, func(s int) ([]Choice, error) {
		*expansions++
		x, _ := m.Value(s, 0).Int64()
		return []Choice{{Moves: []Move{moveTo(state(x+1), 1, 1, x)}}}, nil
	})
}

func TestEachStateIsExpandedOnce(t *testing.T) {
	calc, expansions := dist.NewCalc(t.Context(), dist.Options{}), 0
	m := NewModel(calc, 1)
	for _, from := range []int64{5, 0, 8} {
		g, err := line(m, from, Bounds{Depth: 10, States: 100, Moves: 100}, &expansions)
		if err != nil {
			t.Fatal(err)
		}
		ends, _, err := g.Repeat(calc, 10)
		if err != nil {
			t.Fatal(err)
		}
		expect(t, "the sum of ten numbers", totalOf(t, calc, ends).Mean(), num.Int(10*from+45), 0)
	}
	if expansions != 18 {
		t.Errorf("0 to 17 took %d expansions", expansions)
	}
}

func TestExploringStopsAtTheLimits(t *testing.T) {
	account, expansions := budget.Open(t.Context(), budget.Limits{Memory: 1 << 20}), 0
	m, all := NewModel(dist.NewCalc(account, dist.Options{}), 1), math.MaxInt
	if _, err := line(m, 0, Bounds{all, 100, all, all, 0}, &expansions); !errors.Is(err, ErrTooLarge) || expansions != 100 {
		t.Errorf("got %v after %d states", err, expansions)
	}
	if _, err := line(m, 0, Bounds{all, all, all, all, 0}, &expansions); !errors.Is(err, fault.ErrLimit) || !strings.Contains(err.Error(), "memory") {
		t.Errorf("got %v", err)
	}
	m.Release()
	if account.Held() != 0 {
		t.Errorf("%d bytes are still held", account.Held())
	}
}
