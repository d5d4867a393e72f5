package best

import (
	"context"
	"encoding/binary"
	"slices"
)

const (
	heuristicBudget = rankingBudget / 10
	widestBeam      = 64
	mostRounds      = 24 // a beam search takes the units in at most this many parts
	mostClimbs      = 4
)

// A heuristic looks for good choices where there are too many to try. It builds
// them up a few units at a time, keeping the best so far (a beam search), and
// then moves units from item to item for as long as that helps.
type heuristic struct {
	*Problem
	ranking *Ranking
	known   map[string]Ranked
	budget  int // in evaluations
}

func (p *Problem) searchHeuristically(ctx context.Context, r *Ranking) error {
	h := &heuristic{Problem: p, ranking: r, known: map[string]Ranked{}, budget: int(heuristicBudget / p.Cost)}
	rounds := min(p.Total, mostRounds)
	width := min(max(h.budget/(2*rounds*len(p.Most)), 1), widestBeam)
	beam, taken := []Ranked{{Choice: make([]int, len(p.Most))}}, 0
	for round := 1; round <= rounds; round++ {
		units := p.Total*round/rounds - taken
		taken += units
		tried, err := h.try(ctx, h.extended(beam, units), taken == p.Total)
		if err != nil {
			return err
		}
		beam = h.strongest(tried, width)
		p.Progress(float64(round) / float64(rounds+mostClimbs))
	}
	for i, start := range beam[:min(len(beam), mostClimbs)] {
		if err := h.hillClimb(ctx, start, max(p.Total/rounds, 1)); err != nil {
			return err
		}
		p.Progress(float64(rounds+i+1) / float64(rounds+mostClimbs))
	}
	return nil
}

// extended returns the choices that add some units to one of the beam, all to one
// item if it has room and else to the next ones too.
func (h *heuristic) extended(beam []Ranked, units int) (choices [][]int) {
	for _, c := range beam {
		for item := range h.Most {
			if c.Choice[item] == h.Most[item] {
				continue
			}
			next := slices.Clone(c.Choice)
			for i, left := item, units; left > 0; i = (i + 1) % len(next) {
				n := min(left, h.Most[i]-next[i])
				next[i], left = next[i]+n, left-n
			}
			choices = append(choices, next)
		}
	}
	return choices
}

// try returns the choices, once each, with their means. Those that are whole
// enter the ranking.
func (h *heuristic) try(ctx context.Context, choices [][]int, whole bool) (tried []Ranked, err error) {
	var fresh []Ranked
	listed := map[string]bool{}
	for _, choice := range choices {
		name := choiceName(choice)
		if c, ok := h.known[name]; !ok && !listed[name] {
			fresh = append(fresh, Ranked{Choice: choice})
		} else if !listed[name] {
			tried = append(tried, c)
		}
		listed[name] = true
	}
	if err := h.evaluate(ctx, fresh, nil); err != nil {
		return nil, err
	}
	h.budget -= len(fresh)
	for _, c := range fresh {
		if !whole {
			break
		}
		h.known[choiceName(c.Choice)] = c
		h.ranking.Tried++
		if !c.Mean.Missing() {
			h.ranking.Best = admit(h.ranking.Best, c, h.Top, h.ahead)
		} else if h.ranking.Void == nil {
			h.ranking.Void = c.Choice
		}
	}
	return append(tried, fresh...), nil
}

func choiceName(choice []int) string {
	name := make([]byte, 0, len(choice))
	for _, n := range choice {
		name = binary.AppendUvarint(name, uint64(n))
	}
	return string(name)
}

// strongest returns the best n choices. Those with no mean come last, since more
// units may yet give them one.
func (h *heuristic) strongest(choices []Ranked, n int) (best []Ranked) {
	var void []Ranked
	for _, c := range choices {
		if c.Mean.Missing() {
			void = append(void, c)
		} else {
			best = admit(best, c, n, h.ahead)
		}
	}
	return append(best, void[:min(len(void), n-len(best))]...)
}

// hillClimb makes the best move of some units between two items, again and again, and
// halves the units when no move helps.
func (h *heuristic) hillClimb(ctx context.Context, at Ranked, units int) error {
	for units > 0 && h.budget > 0 {
		var moves [][]int
		for from, have := range at.Choice {
			for to := range at.Choice {
				if n := min(units, have, h.Most[to]-at.Choice[to]); n > 0 && to != from && len(moves) < h.budget {
					next := slices.Clone(at.Choice)
					next[from], next[to] = have-n, next[to]+n
					moves = append(moves, next)
				}
			}
		}
		tried, err := h.try(ctx, moves, true)
		if err != nil {
			return err
		}
		if best := h.strongest(append([]Ranked{at}, tried...), 1)[0]; slices.Equal(best.Choice, at.Choice) {
			units /= 2
		} else {
			at = best
		}
	}
	return nil
}
