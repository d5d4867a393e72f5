package markov

import (
	"cmp"
	"math"

	"github.com/luck/luck/internal/dist"
)

// powerSums are the sums, over some paths, of their chance times 1, the total and its square.
type powerSums [3]float64

// then returns m for the same paths followed by a move.
func (m powerSums) then(move powerSums) powerSums {
	return powerSums{m[0] * move[0], m[1]*move[0] + m[0]*move[1], m[2]*move[0] + 2*m[1]*move[1] + m[0]*move[2]}
}

func (m *powerSums) add(more powerSums) { m[0], m[1], m[2] = m[0]+more[0], m[1]+more[1], m[2]+more[2] }

// foresee fails if a walk of up to n steps is sure to pass the limit of work or of memory.
// It walks the moments of the totals alone. A state's totals span at least twice their
// standard deviation (Popoviciu's inequality), and each of its moves has to add them all.
func (w *walk) foresee(n int) error {
	spacing, reach := w.totals.Spacing(), 0.0 // the most that the start or a move adds
	sumsOf := func(p dist.Part) powerSums {
		mean, variance := p.Whole().Moments()
		chance, x := p.W.Float(), mean.Float()/spacing
		reach = max(reach, p.Whole().Hull().Interval().Scale/spacing)
		return powerSums{chance, chance * x, chance * (variance.Float()/spacing/spacing + x*x)}
	}
	now, next, parts := make([]powerSums, w.Len()), make([]powerSums, w.Len()), make([]powerSums, len(w.parts.list))
	for _, m := range w.Start {
		now[m.To].add(sumsOf(m.Part))
	}
	for i, p := range w.parts.list {
		parts[i] = sumsOf(p)
	}
	// Only states that hold a billion times all that can be dropped are counted, and their
	// variance is lowered by what that and rounding might take from it.
	least := 1e9 * max(w.whole*w.calc.Negligible(0, 1)*200, 1e-280)
	account, work, most, counted := w.calc.Account(), 0.0, 0.0, true
	for step, spent := 0, 0.0; step < n && counted && spent < account.Allowed()/50; step++ {
		cells, moves, span := 0.0, 0, float64(step+1)*reach
		counted = false
		for s, m := range now {
			if m[0] < 1e-200 {
				continue
			}
			to, part := w.row(s)
			for i := range to {
				next[to[i]].add(m.then(parts[part[i]]))
			}
			moves += len(to)
			if m[0] > least {
				width := 2 * math.Sqrt(max(0, m[2]/m[0]-m[1]/m[0]*m[1]/m[0]-1e-8*span*span))
				cells, counted = cells+width, true
				if step >= w.steps {
					work += dist.AdditionWork * width * float64(len(to))
				}
			}
		}
		now, next = next, now
		clear(next)
		spent, most = spent+float64(20+len(now)+5*moves), max(most, cells)
		if err := cmp.Or(w.calc.Foresee(work), w.calc.Reserve(8*most-w.totals.Bytes()), account.Err()); err != nil {
			return err
		}
	}
	return nil
}
