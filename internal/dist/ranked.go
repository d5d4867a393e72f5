package dist

import (
	"math"
	"slices"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/nat"
	"github.com/luck/luck/internal/num"
)

// Draws are N independent draws from one distribution.
type Draws struct {
	N    int64
	From *Dist
}

// Ranked returns the total score of the draws at ranks lo up to hi, where rank 0
// is the highest and lo < hi. It works in whole numbers alone, so it returns nil
// unless outcomes and scores are whole, weights are exact, and the work is both
// affordable and no more than most.
func (c *Calc) Ranked(draws []Draws, lo, hi int64, score func(num.Rat) num.Rat, most float64) (d *Dist, err error) {
	defer fault.Catch(&err)
	const large = 1 << 20 // past any count, range or score that is affordable
	dice := make([]nat.Dice, 0, 8)
	first, end := math.MaxInt, math.MinInt
	for i, draw := range draws {
		a := draw.From
		offset, whole := a.offset.Int64()
		if !whole || len(a.list) > 0 || a.bracketed() || !a.w.exact() || !a.step.IsInt() ||
			max(offset, -offset, draw.N) > large || a.span()*a.step.Float() > min(large, most/10) {
			return nil, nil
		}
		dice = append(dice, nat.Dice{Weights: c.spread(a, num.Int(1)).ints, First: int(offset), N: int(draw.N)})
		first, end = min(first, dice[i].First), max(end, dice[i].First+dice[i].Weights.Len())
	}
	c.pay(10*float64(end-first), 8*float64(end-first))
	scores := append(make([]int, 0, 32), make([]int, end-first)...) // on the stack, if they are few
	for i := range scores {
		scores[i] = first + i
		if score != nil {
			s, whole := score(num.Int(int64(first + i))).Int64()
			if !whole || max(s, -s) > 2*large {
				return nil, nil
			}
			scores[i] = int(s)
		}
	}
	least := slices.Min(scores)
	for i := range scores {
		scores[i] -= least
	}
	for i := range dice {
		dice[i].First -= first
	}
	plan := nat.Rank(dice, scores, int(lo), int(hi))
	if plan.Nanos > most || !c.exactly(plan.Cost) {
		return nil, nil
	}
	ints, lowest, den, err := plan.Weights(c.ctx)
	fault.Check(err)
	return &Dist{lattice: wholes(num.Int((hi-lo)*int64(least)+int64(lowest)), ints.Len()), w: weights{ints: ints, den: den}}, nil
}
