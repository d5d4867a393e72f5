package schedule

import (
	"context"
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
)

// An example is a small encounter, in whole seconds.
type example struct {
	seconds int
	timers  []timer
	extra   []int64
}

func randomExample(rng *rand.Rand, buffs, seconds int) example {
	s := example{seconds: 1 + rng.IntN(seconds), extra: make([]int64, 1<<buffs)}
	for range buffs {
		s.timers = append(s.timers, timer{1 + rng.IntN(seconds/2+1), rng.IntN(2) * (1 + seconds/6 + rng.IntN(seconds/2+1))})
	}
	for set := 1; set < len(s.extra); set++ {
		s.extra[set] = rng.Int64N(16) - 5 // some buffs clash, and some do harm
	}
	return s
}

func (s example) encounter(scale num.Rat) Encounter {
	e := Encounter{Seconds: num.Int(int64(s.seconds))}
	for _, t := range s.timers {
		e.Buffs = append(e.Buffs, Buff{num.Int(int64(t.duration)), num.Int(int64(t.cooldown))})
	}
	for _, x := range s.extra {
		e.Extra = append(e.Extra, num.Exactly(num.Int(x).Mul(scale)))
	}
	return e
}

// bruteForce tries every legal schedule whose starts are multiples of 1/parts of a second.
func (s example) bruteForce(parts int) float64 {
	end := s.seconds * parts
	ways := make([]map[uint64]bool, len(s.timers)) // the moments that each buff can cover
	for i, t := range s.timers {
		ways[i] = map[uint64]bool{}
		var extend func(from int, covered uint64)
		extend = func(from int, covered uint64) {
			ways[i][covered&(1<<end-1)] = true
			for at := from; at < end; at++ {
				next := at + t.cooldown*parts
				if t.cooldown == 0 {
					next = end
				}
				extend(next, covered|(1<<(t.duration*parts)-1)<<at)
			}
		}
		extend(0, 0)
	}
	var most func(chosen []uint64) int64
	most = func(chosen []uint64) (best int64) {
		if len(chosen) < len(ways) {
			for covered := range ways[len(chosen)] {
				best = max(best, most(append(chosen, covered)))
			}
			return best
		}
		for at := range end {
			set := 0
			for i, covered := range chosen {
				set |= int(covered>>at&1) << i
			}
			best += s.extra[set]
		}
		return best
	}
	return float64(most(make([]uint64, 0, len(ways)))) / float64(parts)
}

// replay checks that a schedule can be played, and returns its gain.
func (s example) replay(t *testing.T, schedule Timeline) (gain float64) {
	t.Helper()
	sets, shown, last := make([]int, s.seconds), make([]int, s.seconds), map[int]int{}
	for _, use := range schedule.Uses {
		start, timer := int(use.Start.Float()), s.timers[use.Buff]
		if before, again := last[use.Buff]; again && (timer.cooldown == 0 || start < before+timer.cooldown) {
			t.Fatalf("%v: %v is used too soon", s, use)
		}
		last[use.Buff] = start
		for at := start; at < min(start+timer.duration, s.seconds); at++ {
			sets[at] |= 1 << use.Buff
		}
		for at := start; at < int(use.End.Float()); at++ {
			shown[at] |= 1 << use.Buff
		}
	}
	for at, set := range sets {
		gain += float64(s.extra[set])
		if shown[at] != set {
			t.Fatalf("%v: the ends in %v are wrong", s, schedule.Uses)
		}
	}
	return gain
}

func TestPlanAgreesWithBruteForce(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for round := range 240 {
		// Starts between whole seconds must gain nothing.
		s, parts := randomExample(rng, 2, 7), 2
		if round%2 == 0 {
			s, parts = randomExample(rng, 3, 8), 1
		}
		want := s.bruteForce(parts)
		timing, err := Plan(t.Context(), s.encounter(num.Int(1)))
		if err != nil || !timing.Proved || timing.Best.Gain.Float() != want || timing.Ceiling.Float() != want {
			t.Fatalf("%v: got %+v, %v; want %v", s, timing, err, want)
		}
		for _, schedule := range append(timing.Alone, timing.Best, timing.Together, timing.InTurn) {
			if got := s.replay(t, schedule); got != schedule.Gain.Float() {
				t.Fatalf("%v: %v gains %v", s, schedule, got)
			}
		}
		for _, set := range timing.InTurn.Sets {
			if set&(set-1) != 0 {
				t.Fatalf("%v: %v overlap", s, timing.InTurn.Uses)
			}
		}
	}
}

func TestPlanTellsApartMeansThatFloatsCannot(t *testing.T) {
	one, tiny := num.Int(1), num.Frac(1, 7).Pow(100)
	for _, c := range []struct {
		both  num.Rat
		start int64
	}{{one.Add(one).Add(tiny), 0}, {one.Add(one).Sub(tiny), 5}} {
		buff := Buff{Duration: num.Int(5)}
		timing, err := Plan(t.Context(), Encounter{
			Seconds: num.Int(12), Buffs: []Buff{buff, buff},
			Extra: []num.Figure{num.Exactly(num.Rat{}), num.Exactly(one), num.Exactly(one), num.Exactly(c.both)},
		})
		if err != nil || !timing.Proved || !timing.Best.Uses[1].Start.Equal(num.Int(c.start)) {
			t.Errorf("got %v, %v; want the second use at %d", timing.Best.Uses, err, c.start)
		}
	}
}

func TestLongScoresGiveTheSameSchedule(t *testing.T) {
	rng := rand.New(rand.NewPCG(11, 12))
	for range 50 {
		p, _ := newProblem(randomExample(rng, 3, 20).encounter(num.Int(1)))
		want, _ := p.onGrid(1).solve(t.Context(), p.progress)
		for _, value := range p.values {
			value.Mul(value, new(big.Int).Exp(big.NewInt(3), big.NewInt(100), nil))
		}
		if got, err := p.onGrid(1).solve(t.Context(), p.progress); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("got %v, %v; want %v", got, err, want)
		}
	}
}

func TestPlanKeepsTheBoundsOfItsMeans(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for range 50 {
		s := randomExample(rng, 2, 8)
		e := s.encounter(num.Int(1))
		for set := 1; set < len(e.Extra); set++ {
			e.Extra[set] = num.Approx(float64(s.extra[set])+rng.Float64()-0.5, 0.5)
		}
		timing, err := Plan(t.Context(), e)
		if gain := timing.Best.Gain; err != nil || !timing.Proved || math.Abs(gain.Float()-s.bruteForce(1)) > gain.Err() {
			t.Fatalf("%v: got %v, %v; want %v", s, gain, err, s.bruteForce(1))
		}
		e.Extra[1] = num.Approx(1, math.Inf(1))
		timing, err = Plan(t.Context(), e)
		if err != nil || timing.Proved || !timing.Ceiling.Missing() {
			t.Fatalf("%v: a mean with no bound gave %+v, %v", s, timing, err)
		}
	}
}

// The search and the ceiling stand in for the exact method where that costs too
// much, so here they are set beside it where it does not.
func TestPlanSearchAndCeilingEncloseTheBest(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	const rounds = 60
	found, reached := 0, 0
	for range rounds {
		s := randomExample(rng, 3, 30)
		p, err := newProblem(s.encounter(num.Frac(1, 3)))
		if err != nil {
			t.Fatal(err)
		}
		best, _ := p.onGrid(1).solve(t.Context(), p.progress)
		ceiling, _ := p.ceiling(t.Context())
		guess, _ := p.localSearch(t.Context(), ceiling, p.together(), p.inTurn())
		if s.replay(t, p.timeline(guess)) > s.replay(t, p.timeline(best)) || ceiling.Cmp(p.value(best)) < 0 {
			t.Fatalf("%v: search %v, best %v, ceiling %v", s, p.value(guess), p.value(best), ceiling)
		}
		if p.value(guess).Cmp(p.value(best)) == 0 {
			found++
		}
		if ceiling.Cmp(p.value(best)) == 0 {
			reached++
		}
	}
	if found < rounds*9/10 || reached < rounds/3 {
		t.Errorf("of %d, the search found the best in %d, and the ceiling proved it in %d", rounds, found, reached)
	}
}

func TestPlanProvesAStackByItsCeiling(t *testing.T) {
	// Six doublings are best all at once, longest outermost, which gains 1 + 2 + 4 + … times their durations.
	s := example{seconds: 1000, extra: []int64{0}}
	want := 0
	for i, duration := range []int{211, 199, 151, 101, 97, 53} {
		s.timers, want = append(s.timers, timer{duration: duration}), want+duration<<i
		for _, x := range s.extra {
			s.extra = append(s.extra, 2*x+1)
		}
	}
	timing, err := Plan(t.Context(), s.encounter(num.Int(1)))
	if err != nil || !timing.Proved || s.replay(t, timing.Best) != float64(want) {
		t.Errorf("got %+v, %v; want %d", timing, err, want)
	}
}

func TestPlanLimits(t *testing.T) {
	for _, s := range []example{
		{seconds: 2_000_000, timers: []timer{{1, 0}}, extra: []int64{0, 1}},
		{seconds: 100_000, timers: []timer{{1, 2}}, extra: []int64{0, 1}},
	} {
		if _, err := Plan(t.Context(), s.encounter(num.Int(1))); !errors.Is(err, fault.ErrLimit) {
			t.Errorf("%v: got %v", s, err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, seconds := range []int{10, 5000} {
		s := randomExample(rand.New(rand.NewPCG(1, 1)), 5, seconds)
		if _, err := Plan(ctx, s.encounter(num.Int(1))); !errors.Is(err, context.Canceled) {
			t.Errorf("%v: got %v", s, err)
		}
	}
}
