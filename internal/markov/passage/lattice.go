package passage

import (
	"context"
	"math"
	"slices"
	"sort"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/parallel"
)

const longestLattice = 1 << 22

// A lattice is the chain of the damage dealt, where all of that is in whole steps.
// Cell i stands for i steps dealt; the target is dead past the last.
type lattice struct {
	*problem
	step   num.Rat
	cells  int
	blocks []*block // in order, without gaps
}

// A block is the cells of one regime, whose rows of the transition matrix are alike.
type block struct {
	*regime
	from, to     int
	first        int         // the damage, in steps, of entry 0 of the vectors
	exact, float dist.Vector // what is sure to kill is lumped into the last entry
	excess       num.Figure  // the mean damage that lumping took away
	endless      bool        // a cut tail may kill
}

// reach is one more than the most steps that a hit takes.
func (b *block) reach() int { return b.first + len(b.float.P) }

// lattice returns nil unless the damage at every life fits a lattice of modest size.
func (p *problem) lattice() *lattice {
	for step := p.life; ; {
		cells, ok := p.life.Div(step).Ceil().Int64()
		l := &lattice{problem: p, step: step, cells: int(cells)}
		if !ok || cells > longestLattice || !l.findBlocks() {
			return nil
		}
		step, ok = l.spacing()
		if !ok {
			return nil
		}
		if step.Sign() == 0 || step.Equal(l.step) {
			l.layOut()
			return l
		}
	}
}

func (l *lattice) lifeAt(cell int) num.Rat { return l.life.Sub(l.step.Mul(num.Int(int64(cell)))) }

// findBlocks reports false if they are too many.
func (l *lattice) findBlocks() bool {
	for from := 0; from < l.cells; from = l.blocks[len(l.blocks)-1].to {
		life := l.lifeAt(from)
		r := l.regimeAt(life)
		l.blocks = append(l.blocks, &block{regime: r, from: from, to: from + int(r.hitsWithin(life, l.step).Float())})
		fault.Check(l.ctx.Err())
		if len(l.blocks) > l.states()/4 {
			return false
		}
	}
	return true
}

// spacing works out the blocks' rolls, a few at first and then more at a time, until
// one needs a finer step than the lattice's. It returns that step, or 0 if any will
// do, and reports false if none will.
func (l *lattice) spacing() (finer num.Rat, ok bool) {
	if l.cells > 1 {
		finer = l.step
	}
	for done := 0; done < len(l.blocks) && (finer.Sign() == 0 || finer.Equal(l.step)); {
		batch := l.blocks[done:min(2*done+8, done+4096, len(l.blocks))]
		fault.Check(parallel.Each(l.ctx, len(batch), nil, func(_ context.Context, i int) error { // no two blocks share a regime
			return l.evaluate(batch[i].regime, l.lifeAt(batch[i].from))
		}))
		for _, b := range batch {
			if b.err != nil {
				continue
			}
			step, ok := b.roll.Spacing(l.lifeAt(b.from))
			if !ok {
				return finer, false
			}
			finer = finer.GCD(step)
		}
		done += len(batch)
		l.calc.Report(float64(done) / float64(len(l.blocks)) / 2)
	}
	return finer, true
}

// layOut puts each block's roll on the lattice.
func (l *lattice) layOut() {
	bytes := 0.0
	for _, b := range l.blocks {
		if b.err != nil {
			continue
		}
		life := l.lifeAt(b.from)
		hit := l.capped(b.roll, life, l.step.Mul(num.Int(int64(l.cells-b.from))))
		b.excess = whole(0)
		if hit != b.roll {
			b.excess = b.roll.Mean().Sub(hit.Mean())
			b.endless = !isZero(hit.Cut()) && hit.Hull().Interval().Hi >= life.Float()
		}
		var least num.Rat
		for v := range hit.Cells() {
			least, _ = v.Rat()
			break
		}
		b.first, b.exact = int(least.Div(l.step).Float()), fault.Must(l.calc.Vector(hit, least, l.step))
		b.float = b.exact.Floats()
		bytes += 8 * float64(len(b.float.P)+len(b.exact.Ints.Words))
		fault.Check(l.calc.Reserve(bytes))
		fault.Check(l.calc.Spend(150 * float64(b.roll.Len())))
	}
}

// enter fails if the fight cannot go on from a block.
func (l *lattice) enter(b *block) {
	fault.Check(b.err)
	if b.reach() <= 1 {
		fault.Check(b.harmless(l.lifeAt(b.from)))
	}
}

// within returns the blocks that hold the cells from lo up to hi.
func (l *lattice) within(lo, hi int) []*block {
	from := sort.Search(len(l.blocks), func(i int) bool { return l.blocks[i].to > lo })
	return l.blocks[from:sort.Search(len(l.blocks), func(i int) bool { return l.blocks[i].from >= hi })]
}

// longest returns the greatest reach of the blocks.
func (l *lattice) longest() (n int) {
	for _, b := range l.blocks {
		n = max(n, b.reach())
	}
	return n
}

func (l *lattice) regimes() []*regime {
	regimes := make([]*regime, len(l.blocks))
	for i, b := range l.blocks {
		regimes[i] = b.regime
	}
	return regimes
}

// extreme returns the most (sign 1) or the fewest (sign -1) hits that can be needed.
func (l *lattice) extreme(sign float64) num.Figure {
	hits := make([]float64, l.cells+1) // from each cell; the last is for the dead
	bump := math.MaxInt                // the first cell that needs fewer than the next
	for _, b := range slices.Backward(l.blocks) {
		top := b.reach() - 1
		for i := b.to - 1; i >= b.from; i-- {
			after := func(damage int) float64 { return hits[min(i+damage, l.cells)] }
			switch {
			case b.err != nil || top == 0 || sign > 0 && b.first == 0:
				hits[i] = math.Inf(1)
			case sign < 0 && b.endless:
				hits[i] = 1
			case bump >= i+top && sign > 0:
				hits[i] = 1 + after(b.first)
			case bump >= i+top:
				hits[i] = 1 + after(top)
			default:
				best := after(top)
				for k, p := range b.float.P {
					n := after(b.first + k)
					if p > 0 && b.first+k > 0 && sign*n > sign*best {
						best = n
					}
				}
				hits[i] = 1 + best
			}
			if hits[i] < hits[i+1] {
				bump = i
			}
		}
	}
	if math.IsInf(hits[0], 0) {
		return num.Figure{}
	}
	return whole(int64(hits[0]))
}
