package eval

import (
	"maps"
	"slices"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

// doomed is the choice in a situation from which no play is sure to end.
const doomed = -1

// A solver finds the best action of each situation: by backward induction, and by
// policy iteration where situations circle. Minimizing has been turned into
// maximizing by the planner.
type solver struct {
	*planner
	worth  []num.Figure
	choice []int
	tied   [][]int
}

func (p *planner) solve() *solver {
	n := len(p.situations)
	s := &solver{planner: p, worth: make([]num.Figure, n), choice: make([]int, n), tied: make([][]int, n)}
	groups := dist.Components(n, func(i int) (moves []dist.Move) {
		for _, a := range p.situations[i].actions {
			moves = append(moves, a.moves...)
		}
		return moves
	})
	for _, group := range slices.Backward(groups) {
		if i := group[0]; len(group) == 1 && !s.leadsTo(i, i) {
			s.choice[i] = doomed
			s.improve(i)
			s.choice[i] = append(s.tied[i], doomed)[0]
		} else {
			s.iterate(group)
		}
	}
	return s
}

func (s *solver) leadsTo(from, to int) bool {
	return slices.ContainsFunc(s.situations[from].actions, func(a action) bool {
		return slices.ContainsFunc(a.moves, func(m dist.Move) bool { return m.To == to })
	})
}

// allowed reports whether an action steers clear of all doomed situations.
func (s *solver) allowed(a *action) bool {
	return !slices.ContainsFunc(a.moves, func(m dist.Move) bool { return s.choice[m.To] == doomed })
}

// afford returns f, as a float once fractions have grown too costly.
func (s *solver) afford(f num.Figure) num.Figure {
	r, exact := f.Rat()
	words := r.Bits() / 64
	s.m.spend(s.objective.Span, 100+min(words, 1)*1500+words*(200+words))
	switch {
	case !exact:
		return f
	case words == 0 || s.m.exact || s.m.calc.Work() < 4*dist.DefaultExactWork:
		return num.Exactly(r)
	}
	return num.Scaled(f.Parts())
}

// improve switches a situation to a surely better action, if it has one, and
// notes which actions are as good as the best.
func (s *solver) improve(i int) (changed bool) {
	actions := s.situations[i].actions
	worths := make([]num.Figure, len(actions))
	for k := range actions {
		if !s.allowed(&actions[k]) {
			continue
		}
		worths[k] = actions[k].gain
		for _, m := range actions[k].moves {
			worths[k] = s.afford(worths[k].Add(m.W.Figure().Mul(s.worth[m.To])))
		}
	}
	for k, worth := range worths {
		if worth.Missing() {
			continue
		}
		if s.choice[i] == doomed {
			s.choice[i] = k
		} else if sign, sure := worth.Cmp(worths[s.choice[i]]); sign > 0 && sure {
			s.choice[i], changed = k, true
		}
	}
	if s.choice[i] == doomed {
		return false
	}
	best := worths[s.choice[i]]
	s.tied[i], s.worth[i] = nil, best
	for k, worth := range worths {
		if worth.Missing() {
			continue
		}
		sign, sure := worth.Cmp(best)
		if sign == 0 || !sure {
			s.tied[i] = append(s.tied[i], k)
		}
		if !sure && k != s.choice[i] { // the true best is within the wider bound of the higher
			s.unsure = true
			high := s.worth[i]
			if worth.Float() > high.Float() {
				high, worth = worth, high
			}
			s.worth[i] = high.Widen(max(0, worth.Err()-high.Err()))
		}
	}
	return changed
}

// escapes returns, for the situations of a group from which play can leave it,
// an action on the way out. It tries only the actions for which may is true.
func (s *solver) escapes(group []int, may func(i, k int) bool) map[int]int {
	type source struct{ i, k int }
	sources := make(map[int][]source, len(group))
	for _, i := range group {
		sources[i] = nil
	}
	var queue []source
	for _, i := range group {
		for k, a := range s.situations[i].actions {
			leaves := !a.ending.IsZero()
			for _, m := range a.moves {
				if list, inside := sources[m.To]; inside && may(i, k) {
					sources[m.To] = append(list, source{i, k})
				} else if !inside {
					leaves = true
				}
			}
			if leaves && may(i, k) {
				queue = append(queue, source{i, k})
			}
			s.m.spend(s.objective.Span, 100*len(a.moves))
		}
	}
	ways := map[int]int{}
	for ; len(queue) > 0; queue = queue[1:] {
		if _, seen := ways[queue[0].i]; !seen {
			ways[queue[0].i], queue = queue[0].k, append(queue, sources[queue[0].i]...)
		}
	}
	return ways
}

// iterate solves situations that circle. It starts from a policy that is sure to
// end, and an improvement can only lose that if circling for ever gains without limit.
func (s *solver) iterate(group []int) {
	for before := -1; before != len(group); {
		before = len(group)
		ways := s.escapes(group, func(i, k int) bool { return s.allowed(&s.situations[i].actions[k]) })
		group = slices.DeleteFunc(slices.Clone(group), func(i int) bool {
			k, ok := ways[i]
			if s.choice[i] = k; !ok {
				s.choice[i] = doomed
			}
			return !ok
		})
	}
	for changed := true; changed; {
		if len(s.escapes(group, func(i, k int) bool { return k == s.choice[i] })) < len(group) {
			ir.Fail(s.objective.Span, "best play never ends: it can keep a loop going and gain without limit")
		}
		s.evaluate(group)
		changed = false
		for _, i := range group {
			worth := s.worth[i]
			changed = s.improve(i) || changed
			s.worth[i] = worth
		}
	}
	// Ties go to the earlier option, unless that would circle for ever.
	for i := range maps.Keys(s.escapes(group, func(i, k int) bool { return k == s.tied[i][0] })) {
		s.choice[i] = s.tied[i][0]
	}
}

// An equation gives a situation's worth in terms of others in its group.
type equation struct {
	gain    num.Figure
	leaving num.Figure // the chance of leaving the group
	chances map[int]num.Figure
}

// evaluate works out what each situation of a group is worth under the present
// choices, by an elimination that never subtracts chances.
func (s *solver) evaluate(group []int) {
	zero := num.Exactly(num.Rat{})
	equations := make(map[int]*equation, len(group))
	for _, i := range group {
		equations[i] = &equation{leaving: zero, chances: map[int]num.Figure{}}
	}
	sources := map[int][]int{}
	// In floats the bounds of single steps would pile up far past the true error,
	// which stays within a few ulp for each step of the elimination.
	plain := func(f num.Figure) num.Figure {
		if f = s.afford(f); f.IsExact() {
			return f
		}
		v, _, exp := f.Parts()
		return num.Scaled(v, 0, exp)
	}
	add := func(i, to int, chance num.Figure) {
		if old, ok := equations[i].chances[to]; ok {
			chance = chance.Add(old)
		} else {
			sources[to] = append(sources[to], i)
		}
		equations[i].chances[to] = plain(chance)
	}
	slip := 0.0
	for _, i := range group {
		a, e := &s.situations[i].actions[s.choice[i]], equations[i]
		e.gain, e.leaving = a.gain, a.ending.Figure()
		for _, m := range a.moves {
			if equations[m.To] != nil {
				add(i, m.To, m.W.Figure())
			} else {
				e.gain, e.leaving = e.gain.Add(m.W.Figure().Mul(s.worth[m.To])), e.leaving.Add(m.W.Figure())
			}
		}
		slip = max(slip, min(e.gain.Loose(), 1e-9))
	}
	for _, i := range slices.Backward(group) {
		e := equations[i]
		delete(e.chances, i)
		onward := slices.Sorted(maps.Keys(e.chances))
		away := e.leaving
		for _, to := range onward {
			away = away.Add(e.chances[to])
		}
		e.gain, e.leaving = plain(e.gain.Div(away)), plain(e.leaving.Div(away))
		for _, to := range onward {
			e.chances[to] = plain(e.chances[to].Div(away))
		}
		for _, from := range sources[i] {
			other := equations[from]
			if through := other.chances[i]; from < i {
				delete(other.chances, i)
				other.gain, other.leaving = plain(other.gain.Add(through.Mul(e.gain))), plain(other.leaving.Add(through.Mul(e.leaving)))
				for _, to := range onward {
					add(from, to, through.Mul(e.chances[to]))
				}
			}
		}
	}
	for _, i := range group {
		worth := equations[i].gain
		for _, to := range slices.Sorted(maps.Keys(equations[i].chances)) {
			worth = plain(worth.Add(equations[i].chances[to].Mul(s.worth[to])))
		}
		s.worth[i] = worth
	}
	for _, i := range group {
		if !s.worth[i].IsExact() {
			s.worth[i] = s.worth[i].Mul(num.Approx(1, slip+float64(8*len(group))*num.Ulp))
		}
	}
}
