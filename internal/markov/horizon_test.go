package markov

import (
	"context"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

// randomHorizon has states of three digits, and actions on a digit or on the whole number.
func randomHorizon(rng *rand.Rand) Horizon {
	h := Horizon{States: 2 * 3 * 4, Steps: 1 + rng.IntN(4)}
	for range rng.IntN(4) {
		a := []Action{{Stride: 1, Radix: 2}, {Stride: 2, Radix: 3}, {Stride: 6, Radix: 4}, {Stride: 1, Radix: 24}}[rng.IntN(4)]
		a.First = 1 + rng.IntN(a.Radix-1)
		a.Last, a.To = a.First+rng.IntN(a.Radix-a.First), rng.IntN(a.First)
		if rng.IntN(2) == 0 {
			a.First, a.Last, a.To = a.Radix-1-a.Last, a.Radix-1-a.First, a.Radix-1-a.To
		}
		h.Actions = append(h.Actions, a)
	}
	return h
}

func afterAction(a Action, state int) (next int, applies bool) {
	digit := state / a.Stride % a.Radix
	return state + (a.To-digit)*a.Stride, a.First <= digit && digit <= a.Last
}

// twoWaySteps lets each step go one of two equally likely ways. An action costs 1.
type twoWaySteps struct {
	next   [2][]uint32
	class  []uint16
	phase  []uint16
	reward []float64
	totals []float64
}

func randomSteps(rng *rand.Rand, h Horizon) *twoWaySteps {
	s := &twoWaySteps{totals: make([]float64, h.States)}
	for range h.States {
		s.next[0], s.next[1] = append(s.next[0], rng.Uint32N(24)), append(s.next[1], rng.Uint32N(24))
		s.class, s.phase = append(s.class, uint16(rng.IntN(5))), append(s.phase, uint16(5*rng.IntN(2)))
		s.reward = append(s.reward, float64(rng.IntN(15)-7))
	}
	return s
}

func (s *twoWaySteps) passing(step, state int, later func(state int) float64) float64 {
	return s.reward[s.class[state]+s.phase[step]] + (later(int(s.next[0][state]))+later(int(s.next[1][state])))/2
}

func (s *twoWaySteps) StepBack(_ context.Context, step int) error {
	later := slices.Clone(s.totals)
	for state := range later {
		s.totals[state] = s.passing(step, state, func(next int) float64 { return later[next] })
	}
	return nil
}

func (s *twoWaySteps) Improve(a Action, choices *Choices) {
	for state, total := range s.totals {
		if next, ok := afterAction(a, state); ok {
			choices.Add(s.totals[next]-1 >= total)
			s.totals[state] = max(total, s.totals[next]-1)
		}
	}
}

// searchTree tries every way to play on from one offer of an action.
func (s *twoWaySteps) searchTree(h Horizon, step, action, state int) float64 {
	switch {
	case step == h.Steps:
		return 0
	case action == len(h.Actions):
		return s.passing(step, state, func(next int) float64 { return s.searchTree(h, step+1, 0, next) })
	}
	acting := math.Inf(-1)
	if next, ok := afterAction(h.Actions[action], state); ok {
		acting = s.searchTree(h, step, action+1, next) - 1
	}
	return max(acting, s.searchTree(h, step, action+1, state))
}

func (s *twoWaySteps) follow(p *HorizonPolicy, step, state int) (total float64) {
	if step == p.Steps {
		return 0
	}
	state = p.Act(step, state, func(int) { total-- })
	return total + s.passing(step, state, func(next int) float64 { return s.follow(p, step+1, next) })
}

func TestHorizonAgreesWithTreeSearch(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for round := range 300 {
		h := randomHorizon(rng)
		steps := randomSteps(rng, h)
		var values Values = steps
		if round%3 > 0 { // no chance, in totals of one word or of several
			steps.next[1] = steps.next[0]
			scale := new(big.Int).Exp(big.NewInt(3), big.NewInt(int64(round/3)), nil)
			d := Deterministic{Next: steps.next[0], ByState: steps.class, ByStep: steps.phase, ActionReward: new(big.Int).Neg(scale)}
			for _, reward := range steps.reward {
				d.Rewards = append(d.Rewards, new(big.Int).Mul(big.NewInt(int64(reward)), scale))
			}
			values = d.Values(h)
		}
		policy, err := h.Solve(t.Context(), values, func(float64) {})
		if err != nil {
			t.Fatal(err)
		}
		for state := range h.States {
			if got, want := steps.follow(policy, 0, state), steps.searchTree(h, 0, 0, state); got != want {
				t.Fatalf("round %d, %+v: from %d the policy earns %v, want %v", round, h, state, got, want)
			}
		}
	}
}
