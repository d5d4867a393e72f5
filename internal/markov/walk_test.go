package markov

import (
	"errors"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
)

// ring has so many states. Each move goes one on and gains nothing, or two on and gains 1 or wide.
func ring(states int, wide int64) *Graph {
	rows := make([][]Move, states)
	for s := range rows {
		rows[s] = []Move{moveTo((s+1)%states, 1, 2, 0), moveTo((s+2)%states, 1, 4, 1), moveTo((s+2)%states, 1, 4, wide)}
	}
	return chainOf([]Move{moveTo(0, 1, 1, 0)}, rows)
}

func TestALongRepeatIsPrunedAlikeOnAnyCores(t *testing.T) {
	const moves, wide = 300, 1023
	var means []float64
	for _, cores := range []int{1, 3} {
		before := runtime.GOMAXPROCS(cores)
		calc := dist.NewCalc(t.Context(), dist.Options{ExactWork: -1, Cut: 1e-12})
		ends, _, err := ring(16, wide).RepeatPruned(calc, moves)
		runtime.GOMAXPROCS(before)
		if err != nil || !slices.ContainsFunc(ends, func(m Move) bool { return m.To == Unfinished }) {
			t.Fatal("nothing was pruned", err)
		}
		expect(t, "the whole chance", massOf(ends).Figure(), num.Int(1), 1e-11)
		mean := totalOf(t, calc, ends).Mean()
		expect(t, "the mean", mean, num.Frac(moves*(1+wide), 4), 1e-3)
		means = append(means, mean.Float())
	}
	if means[0] != means[1] {
		t.Errorf("the means are %v", means)
	}
}

func TestALongWalkToTwoEndsIsPruned(t *testing.T) {
	// It makes 20 moves on average before the last, each of which gains 100.5.
	rows := [][]Move{{moveTo(0, 10, 21, 1), moveTo(0, 10, 21, 200), moveTo(1, 1, 42, 0), moveTo(2, 1, 42, 0)}, nil, nil}
	calc := dist.NewCalc(t.Context(), dist.Options{ExactWork: -1, Cut: 1e-9})
	ends, _, err := chainOf([]Move{moveTo(0, 1, 1, 0)}, rows).Absorb(calc)
	if err != nil {
		t.Fatal(err)
	}
	expect(t, "the whole chance", massOf(ends).Figure(), num.Int(1), 1e-11)
	expect(t, "the mean", totalOf(t, calc, ends).Mean(), num.Int(2010), 1)
}

func TestAWalkThatCannotFinishIsRefusedEarly(t *testing.T) {
	account := budget.Begin(t.Context())
	_, _, err := ring(20, 5000).Repeat(dist.NewCalc(account, dist.Options{ExactWork: -1}), 20000)
	if !errors.Is(err, fault.ErrLimit) || account.Spent() > account.Allowed()/100 {
		t.Errorf("got %v after %g steps", err, account.Spent())
	}
}

func TestTheForecastRefusesNothingThatFits(t *testing.T) {
	work := func(limit float64) (float64, error) {
		account := budget.Open(t.Context(), budget.Limits{Work: int64(math.Ceil(limit))})
		_, _, err := ring(200, 600).Repeat(dist.NewCalc(account, dist.Options{ExactWork: -1}), 60)
		return account.Spent(), err
	}
	needed, _ := work(0)
	if _, err := work(needed); err != nil || needed < longAbsorb/2 {
		t.Errorf("with the %g steps that it takes: %v", needed, err)
	}
}
