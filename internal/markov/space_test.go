package markov

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/luck/luck/internal/num"
)

func TestSpaceAgainstAMap(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	odd := []num.Value{
		num.Bool(false), num.Bool(true), num.Text("a"), num.Text(""), num.Num(num.Frac(-1, 3)), num.Num(num.Int(7).Pow(40)), num.Unknown(),
		num.Whole(math.MaxInt64), num.Whole(math.MinInt64), num.Whole(1<<61 - 1), num.Whole(1 << 61), num.Whole(-1 << 61), num.Whole(-1<<61 - 1),
	}
	for columns := range 7 {
		space, numbers := NewSpace(columns), map[string]int{}
		var states [][]num.Value
		for round := range 3000 {
			var state []num.Value
			var key []byte
			for range columns { // the values grow, so that the fields are widened again and again
				v := num.Whole((rng.Int64N(5) - 2) << rng.IntN(1+round/50))
				if round > 500 && rng.IntN(8) == 0 {
					v = odd[rng.IntN(1+(round-500)*len(odd)/2500)]
				}
				state, key = append(state, v), v.AppendKey(key)
			}
			want, seen := numbers[string(key)]
			if got, found := space.Find(state); found != seen || found && got != want {
				t.Fatalf("%v is found as %d, %v; want %d, %v", state, got, found, want, seen)
			}
			if !seen {
				want = len(states)
				numbers[string(key)], states = want, append(states, state)
			}
			if got := space.Add(state); got != want {
				t.Fatalf("%v is state %d, want %d", state, got, want)
			}
		}
		for i, state := range states {
			for column, want := range state {
				if got := space.Value(i, column); !got.Equal(want) {
					t.Fatalf("state %d holds %v, want %v", i, got, want)
				}
			}
		}
	}
}

func TestSmallStatesTakeOneWord(t *testing.T) {
	space := NewSpace(5)
	for i := range int64(100_000) {
		space.Add([]num.Value{num.Whole(i % 7), num.Whole(i / 7 % 21), num.Bool(i%2 == 0), num.Text("idle"), num.Whole(-i / 147)})
	}
	if each := space.Bytes() / space.Len(); each > 24 {
		t.Errorf("a state takes %d bytes with its place in the table", each)
	}
}
