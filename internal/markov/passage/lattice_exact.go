package passage

import (
	"math"
	"math/big"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/nat"
	"github.com/luck/luck/internal/num"
)

// inFractions follows the lattice hit by hit, in whole numbers over den^hits. It gives
// up unless all the rolls are exact and that is cheap, or has been asked for.
func (l *lattice) inFractions() Result {
	den, canMiss, work := big.NewInt(1), false, 0.0
	affords := func(cost nat.Cost) bool {
		work += cost.Nanos
		if work > l.exactWork() {
			return false
		}
		fault.Check(l.calc.Reserve(cost.Bytes))
		fault.Check(l.calc.Spend(cost.Nanos))
		return true
	}
	for _, b := range l.blocks {
		if b.err != nil {
			continue
		}
		// The long fractions of a capped endless tail are not worth a try, and nor are
		// very many outcomes, each of which is multiplied at hit after hit.
		if !isExact(b.exact) || !l.options.Exact && !isZero(b.roll.Cut()) || !affords(nat.Cost{Nanos: 2000 + 1000*float64(b.roll.Len())}) {
			return Result{}
		}
		den, canMiss = lcm(den, b.exact.Den), canMiss || b.first == 0
	}
	now, lo, all, longest := nat.Vec{Stride: 1, Words: []big.Word{1}}, 0, big.NewInt(1), l.longest()
	var counts []dist.Part
	dealt, hits := whole(0), int64(0)
	for now.Len() > 0 && !(canMiss && num.Ratio(now.Sum(), all).Float() < l.calc.Cut()) {
		before := all
		all = new(big.Int).Mul(all, den)
		next := nat.Make(now.Len()+longest, all.BitLen()/64+1)
		for _, b := range l.within(lo, lo+now.Len()) {
			from := max(b.from-lo, 0)
			cells := now.Slice(from, min(b.to-lo, now.Len()))
			mass := cells.Sum()
			if mass.Sign() == 0 {
				work += 200
				continue
			}
			l.enter(b)
			cost, size := nat.ConvolveCost(cells, b.exact.Ints), float64(next.Stride)
			cost.Nanos += 3000 + 40*size*size + float64(cells.Len()+len(b.float.P))*(20+4*size)
			if !affords(cost) {
				return Result{}
			}
			struck := fault.Must(nat.Convolve(l.ctx, cells, b.exact.Ints))
			nat.AddScaled(next.Slice(from+b.first, from+b.first+struck.Len()), struck, new(big.Int).Quo(den, b.exact.Den))
			dealt = dealt.Add(num.Ratio(mass, before).Mul(b.roll.Mean()))
		}
		hits, dealt = hits+1, reduced(dealt)
		first, alive := 0, min(next.Len(), l.cells-lo)
		counts = append(counts, dist.Part{W: dist.Estimate(num.Ratio(next.Slice(alive, next.Len()).Sum(), all)), Value: num.Whole(hits)})
		for first < alive && next.IsZero(first) {
			first++
		}
		for first < alive && next.IsZero(alive-1) {
			alive--
		}
		now, lo = next.Slice(first, alive), lo+first
		l.calc.Report(float64(lo) / float64(l.cells))
	}
	tail, running := tailBoundOf(l.regimes(), l.life), dist.Estimate(num.Ratio(now.Sum(), all))
	counts = append(counts, dist.Part{W: running, Value: tail.cell(hits+1, hits+1, l.life, true)})
	r := Result{fault.Must(l.calc.Mix(counts)), dealt.Sub(num.Exactly(l.life))}
	if running.IsZero() {
		return r
	}
	figures, overshoot := l.moments(l.exactWork())
	figures.Min, figures.Max = l.extreme(-1), l.extreme(1)
	return Result{r.Hits.Knowing(figures), num.Tighter(overshoot, r.Overshoot.Widen(2*running.Float()*(l.life.Float()+tail.top)))}
}

// exactWork returns the most work that is spent on fractions.
func (l *lattice) exactWork() float64 {
	if l.options.Exact {
		return math.Inf(1)
	}
	return dist.DefaultExactWork
}

func isExact(v dist.Vector) bool { return v.Den != nil && v.Rel == 0 && v.Abs == 0 }

func lcm(a, b *big.Int) *big.Int {
	z := new(big.Int).GCD(nil, nil, a, b)
	return z.Mul(z.Quo(b, z), a)
}

func reduced(f num.Figure) num.Figure {
	if r, exact := f.Rat(); exact {
		return num.Exactly(r)
	}
	return f
}

// A jumpRow is a block's row of the jump chain, which leaves out the misses.
type jumpRow struct {
	total   *big.Int // of the weights of the hits that hurt, in lowest terms
	leaving *big.Int // the same, over the roll's own denominator
	// The weights are kept as their differences, of which a roll with runs of
	// equal chances has few.
	at     []int
	change []*big.Int
}

func (b *block) jumpRow() (row jumpRow) {
	weights, unit := b.exact.Ints, new(big.Int)
	var w, before big.Int
	row.leaving = weights.Slice(max(1-b.first, 0), weights.Len()).Sum()
	for k := max(1-b.first, 0); k <= weights.Len(); k++ {
		now := new(big.Int)
		if k < weights.Len() {
			now = weights.View(k, &w)
		}
		if now.Cmp(&before) != 0 {
			row.at, row.change = append(row.at, b.first+k), append(row.change, new(big.Int).Sub(now, &before))
			unit.GCD(nil, nil, unit, before.Set(now))
		}
	}
	for _, change := range row.change {
		change.Quo(change, unit)
	}
	row.total = new(big.Int).Quo(row.leaving, unit)
	return row
}

// moments returns the mean and variance of the count, and the overshoot, with no tail
// cut. They are missing if that takes more work than most, and so is a long variance.
//
// The mean is the sum of the visits v = start·(I-P)⁻¹ to the cells. Weighing each visit
// by the number of its hit gives v·(I-P)⁻¹, whose sum is the mean of N(N+1)/2.
func (l *lattice) moments(most float64) (f dist.Figures, overshoot num.Figure) {
	rows, jumps := make([]jumpRow, len(l.blocks)), make([]int64, len(l.blocks))
	waits, bits, products := big.NewInt(1), 0.0, 0.0
	for i, b := range l.blocks {
		if b.err != nil || b.reach() <= 1 {
			continue
		}
		rows[i] = b.jumpRow()
		waits, jumps[i] = lcm(waits, rows[i].leaving), int64((b.to-b.from-1)/rows[i].at[0]+1)
		bits += float64(jumps[i]) * float64(rows[i].total.BitLen())
		products += float64((b.to-b.from)*(len(rows[i].at)+6)) * float64(len(b.exact.Den.Bits()))
	}
	words := (bits+2*float64(waits.BitLen()))/64 + 1
	work := 2*products*(20+words) + float64(len(rows))*40*words*words
	if work > most || l.calc.Reserve(24*float64(l.cells)*(words+8)) != nil || l.calc.Account().Foresee(work) != nil {
		return f, overshoot
	}
	fault.Check(l.calc.Spend(work))
	// All is counted in units so small that every division comes out even.
	one := new(big.Int).Mul(waits, waits)
	for i, row := range rows {
		if row.total != nil {
			one.Mul(one, new(big.Int).Exp(row.total, big.NewInt(jumps[i]), nil))
		}
	}
	// The root of a long fraction is no fraction, and the cells give it as closely.
	var cells []big.Int
	if words <= 16 || l.options.Exact {
		cells = make([]big.Int, l.cells)
	}
	visits, dealt := l.visit(rows, one, cells), whole(0)
	if visits == nil {
		return f, overshoot
	}
	f.Mean = whole(0)
	for i, b := range l.blocks {
		if visits[i].Sign() > 0 {
			n := reduced(num.Ratio(&visits[i], one))
			f.Mean, dealt = f.Mean.Add(n), dealt.Add(n.Mul(b.roll.Mean()))
		}
	}
	if cells != nil {
		pairs := new(big.Int)
		for _, weighed := range l.visit(rows, new(big.Int), cells) {
			pairs.Add(pairs, &weighed)
		}
		f.Variance = num.Ratio(pairs.Lsh(pairs, 1), one).Sub(f.Mean).Sub(f.Mean.Mul(f.Mean))
	}
	return f, dealt.Sub(num.Exactly(l.life))
}

// visit returns the visits to each block by what starts in the first cell, and in each
// of cells, which it replaces by their own visits unless it is nil. It returns nil
// if a block is reached that cannot be left.
func (l *lattice) visit(rows []jumpRow, first *big.Int, cells []big.Int) []big.Int {
	sums, changes := make([]big.Int, len(rows)), make([]big.Int, l.longest()+1) // a ring, by cell
	var arriving, here, share, product, rest big.Int
	changes[0].Set(first)
	changes[1].Neg(first)
	for k, b := range l.blocks {
		row := rows[k]
		withMisses := func(visits, arrivals *big.Int) { visits.Quo(product.Mul(arrivals, b.exact.Den), row.leaving) }
		for i := b.from; i < b.to; i++ {
			here.Set(arriving.Add(&arriving, &changes[i%len(changes)]))
			changes[i%len(changes)].SetInt64(0)
			if cells != nil {
				here.Add(&here, &cells[i])
			}
			if here.Sign() == 0 {
				continue
			}
			if row.total == nil {
				return nil
			}
			share.QuoRem(&here, row.total, &rest)
			for j, at := range row.at {
				change := &changes[(i+at)%len(changes)]
				change.Add(change, product.Mul(&share, row.change[j]))
			}
			sums[k].Add(&sums[k], &here)
			if cells != nil {
				withMisses(&cells[i], &here)
			}
		}
		if sums[k].Sign() > 0 {
			withMisses(&sums[k], &sums[k])
		}
	}
	return sums
}
