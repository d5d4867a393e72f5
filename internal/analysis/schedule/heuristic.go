package schedule

import (
	"context"
	"math"
	"math/big"
	"slices"

	"github.com/luck/luck/internal/parallel"
)

// mostRounds bounds the rounds in which each buff, or each pair, is placed anew.
const mostRounds = 8

// localSearch looks for a good schedule where there are too many to search. It
// improves the given ones, and the best on a coarser grid, and stops early if it
// reaches the ceiling.
func (p *problem) localSearch(ctx context.Context, ceiling *big.Int, initial ...starts) (starts, error) {
	best := make(starts, len(p.timers))
	consider := func(s starts) (done bool) {
		if p.value(s).Cmp(p.value(best)) > 0 {
			best = s
		}
		return p.value(best).Cmp(ceiling) >= 0 || ctx.Err() != nil
	}
	for _, s := range initial {
		if consider(p.improve(ctx, s)) {
			return best, ctx.Err()
		}
	}
	for n, grids := 2, 0; n < p.ticks && grids < 3; n += 1 + n/16 {
		coarse := p.onGrid(n)
		if !coarse.affordable(schedulingBudget / 4) {
			continue
		}
		s, err := coarse.solve(ctx, parallel.Share(p.progress, float64(grids)/4, float64(grids+1)/4))
		if err != nil {
			return nil, err
		}
		for _, ticks := range s {
			for k := range ticks {
				ticks[k] *= n
			}
		}
		grids++
		if consider(p.improve(ctx, s)) {
			return best, ctx.Err()
		}
	}
	return p.improvePairs(ctx, best)
}

// improve gives each buff in turn its best starts, with the others held still, and
// drops the uses that add nothing.
func (p *problem) improve(ctx context.Context, s starts) starts {
	// Floats are enough to propose a change, which is then judged exactly.
	largest := new(big.Float).SetInt(slices.MaxFunc(p.values, (*big.Int).CmpAbs))
	values := make([]float64, len(p.values))
	for set, value := range p.values {
		if value.Sign() != 0 {
			values[set], _ = new(big.Float).Quo(new(big.Float).SetInt(value), largest).Float64()
		}
	}
	value := p.value(s)
	for round, gained := 0, true; gained && round < mostRounds; round++ {
		gained = false
		for buff := 0; buff < len(s) && ctx.Err() == nil; buff++ {
			next := slices.Clone(s)
			next[buff] = nil
			next[buff] = p.place(buff, p.active(next), values)
			if now := p.value(next); now.Cmp(value) >= 0 {
				s, value, gained = next, now, gained || now.Cmp(value) > 0
			}
		}
	}
	return s
}

// place returns the best starts for one buff, given the others in each tick.
func (p *problem) place(buff int, others []uint16, values []float64) (ticks []int) {
	t := p.timers[buff]
	upTo := make([]float64, p.ticks+1) // what the buff would add before each tick
	for at, set := range others {
		upTo[at+1] = upTo[at] + values[set|1<<buff] - values[set]
	}
	from, use := make([]float64, p.ticks+1), make([]bool, p.ticks) // the most that it adds from each tick on
	noise := 1e-12 * float64(p.ticks)
	for at := p.ticks - 1; at >= 0; at-- {
		own := upTo[min(at+t.duration, p.ticks)] - upTo[at]
		total := own + from[min(at+t.period(p.ticks), p.ticks)]
		from[at], use[at] = math.Max(total, from[at+1]), own > noise && total >= from[at+1]-noise
	}
	for at := 0; at < p.ticks; at++ {
		if use[at] {
			ticks, at = append(ticks, at), at+t.period(p.ticks)-1
		}
	}
	return ticks
}

// improvePairs places each pair of buffs anew, as far as that can be afforded.
func (p *problem) improvePairs(ctx context.Context, s starts) (starts, error) {
	pairs := float64(len(s) * (len(s) - 1) / 2)
	for round, gained := 0, true; gained && round < mostRounds/2; round++ {
		before := p.value(s)
		for i := range s {
			for k := range i {
				r := &process{ticks: p.ticks, timers: p.timers, values: p.values, memory: p.memory, free: []int{k, i}}
				if !r.affordable(schedulingBudget / pairs) {
					continue
				}
				s = slices.Clone(s)
				s[i], s[k] = nil, nil
				r.others = p.active(s)
				placed, err := r.solve(ctx, func(float64) {})
				if err != nil {
					return nil, err
				}
				s[i], s[k] = placed[i], placed[k]
			}
		}
		gained = p.value(s).Cmp(before) > 0
	}
	return s, ctx.Err()
}
