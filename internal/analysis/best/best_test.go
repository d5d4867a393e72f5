package best

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
)

func problemOf(most []int, total int, value func(choice []int) int64) Problem {
	return Problem{Most: most, Total: total, Cost: 1000, Top: 5, Mean: func(_ context.Context, choice []int) (num.Figure, error) {
		return num.Exactly(num.Int(value(choice))), nil
	}}
}

// everyChoice counts like an odometer, and keeps what adds up.
func everyChoice(most []int, total int) (all [][]int) {
	for choice := slices.Clone(most); ; {
		sum := 0
		for _, n := range choice {
			sum += n
		}
		if sum == total {
			all = append(all, slices.Clone(choice))
		}
		i := len(choice) - 1
		for ; i >= 0 && choice[i] == 0; i-- {
			choice[i] = most[i]
		}
		if i < 0 {
			return all
		}
		choice[i]--
	}
}

func TestBestAgreesWithBruteForce(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for round := range 100 {
		most, weights, room := make([]int, 1+rng.IntN(7)), make([]int, 7), 0
		for i := range most {
			most[i], weights[i] = 1+rng.IntN(3), rng.IntN(9)
			room += most[i]
		}
		stat := func(choice []int) (sum int) {
			for i, n := range choice {
				sum += n * weights[i]
			}
			return sum
		}
		value := func(choice []int) int64 { return int64(stat(choice) * 7 % 11) } // rough, with many ties
		p := problemOf(most, 1+rng.IntN(room), value)
		p.Lowest = round%2 == 0
		if round%3 > 0 {
			p.Key = func(choice []int) string { return fmt.Sprint(stat(choice)) }
		}
		want := everyChoice(most, p.Total)
		slices.SortStableFunc(want, func(a, b []int) int {
			if p.Lowest {
				a, b = b, a
			}
			return cmp.Compare(value(b), value(a))
		})
		r, err := Search(t.Context(), p)
		if err != nil || !r.Proved || r.Tried != len(want) || r.Choices != float64(len(want)) || len(r.Best) != min(5, len(want)) {
			t.Fatalf("%v of %v: got %+v, %v; want %d choices", p.Total, most, r, err, len(want))
		}
		for k, c := range r.Best {
			if !slices.Equal(c.Choice, want[k]) || c.Mean.Float() != float64(value(want[k])) {
				t.Fatalf("%v of %v: place %d is %v, want %v", p.Total, most, k, c, want[k])
			}
		}
	}
}

func TestBestOverManyBatches(t *testing.T) {
	sum := func(choice []int) (sum int64) {
		for i, n := range choice {
			sum += int64(i * n)
		}
		return sum
	}
	for _, key := range []func([]int) string{nil, choiceName, func(choice []int) string { return fmt.Sprint(sum(choice)) }} {
		p := problemOf(slices.Repeat([]int{1}, 20), 5, sum)
		p.Key = key
		r, err := Search(t.Context(), p)
		if err != nil || !r.Proved || r.Tried != 15504 || r.Best[0].Mean.Float() != 15+16+17+18+19 || r.Best[3].Mean.Float() != 83 {
			t.Errorf("got %+v, %v", r, err)
		}
	}
}

func TestBestIsTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, cost := range []float64{1000, 1e7} { // every choice, and a search
		p := problemOf(slices.Repeat([]int{1}, 20), 5, func(c []int) int64 { return int64((c[3] + c[7] + c[11]*c[2] + c[19]) % 4) })
		p.Cost = cost
		var rankings []*Ranking
		for _, cores := range []int{1, 7} {
			runtime.GOMAXPROCS(cores)
			r, err := Search(t.Context(), p)
			if err != nil || r.Complete != (cost == 1000) {
				t.Fatal(r, err)
			}
			rankings = append(rankings, r)
		}
		if !reflect.DeepEqual(rankings[0], rankings[1]) {
			t.Errorf("one core gives %v, and seven give %v", rankings[0], rankings[1])
		}
	}
}

func TestBestSearchesWhatItCannotList(t *testing.T) {
	// A product of factors with a fixed sum is greatest when they are equal.
	p := problemOf(slices.Repeat([]int{1000}, 5), 1000, func(c []int) int64 {
		return int64(c[0]) * int64(c[1]+10) * int64(c[2]+20) * int64(c[3]+30) * int64(c[4]+45)
	})
	r, err := Search(t.Context(), p)
	if err != nil || r.Proved || r.Complete || !slices.Equal(r.Best[0].Choice, []int{221, 211, 201, 191, 176}) {
		t.Errorf("got %+v, %v", r, err)
	}
	if r.Choices != 1004*1003*1002*1001/24 {
		t.Errorf("got %v choices", r.Choices)
	}
	p.Exhaustive = true
	if !errors.Is(func() error { _, err := Search(t.Context(), p); return err }(), fault.ErrLimit) {
		t.Error("an exhaustive search of so many was not refused")
	}

	// More units than the beam has rounds: the best 30 of 60 are the last.
	p = problemOf(slices.Repeat([]int{1}, 60), 30, func(c []int) (sum int64) {
		for i, n := range c {
			sum += int64(i * n)
		}
		return sum
	})
	p.Cost = 1e5
	r, err = Search(t.Context(), p)
	if err != nil || r.Proved || r.Best[0].Mean.Float() != (30+59)*15 {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestBestIsNotProvedWithinTheBounds(t *testing.T) {
	for _, c := range []struct {
		means  []num.Figure
		proved bool
	}{
		{[]num.Figure{num.Approx(10, 0.1), num.Approx(9, 0.1), {}}, true},
		{[]num.Figure{num.Approx(10, 0.1), num.Approx(9.9, 0.1), {}}, false},
		{[]num.Figure{num.Exactly(num.Int(10)), num.Exactly(num.Int(10)), num.Exactly(num.Int(9)), num.Approx(5, 6), {}}, false},
	} {
		r, err := Search(t.Context(), Problem{
			Most: slices.Repeat([]int{1}, len(c.means)), Total: 1, Cost: 1, Top: 1,
			Mean: func(_ context.Context, choice []int) (num.Figure, error) {
				return c.means[slices.Index(choice, 1)], nil
			},
		})
		if err != nil || !r.Complete || r.Proved != c.proved || r.Best[0].Choice[0] != 1 || slices.Index(r.Void, 1) != len(c.means)-1 {
			t.Errorf("%v: got %+v, %v", c.means, r, err)
		}
	}
}

func TestBestStopsWithItsContext(t *testing.T) {
	for _, items := range []int{20, 200} {
		ctx, cancel := context.WithCancel(t.Context())
		if _, err := Search(ctx, problemOf(slices.Repeat([]int{1}, items), 6, func([]int) int64 { cancel(); return 0 })); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	}
}
