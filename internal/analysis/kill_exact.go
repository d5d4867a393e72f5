package analysis

import (
	"math/big"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/nat"
	"github.com/luck/luck/internal/num"
)

// An exactTrack is a track in whole numbers: after n hits, each is over den^n.
type exactTrack struct {
	*track
	den     *big.Int
	weights map[*lane]nat.Vec // by damage in steps, from the lane's first
	longest int               // one more than the most steps that a hit takes
	work    float64
}

// exactly follows the track in fractions. It fails with errCostly unless all the
// rolls are exact and that is cheap, or has been asked for.
func (t *track) exactly() (Kill, error) {
	e := &exactTrack{track: t, den: big.NewInt(1), weights: map[*lane]nat.Vec{}}
	if err := e.weigh(); err != nil {
		return Kill{}, err
	}
	now, lo, all := nat.Vec{Stride: 1, Words: []big.Word{1}}, 0, big.NewInt(1)
	var counts []dist.Part
	dealt, hits := whole(0), int64(0)
	for now.Len() > 0 && !(t.canMiss() && num.Ratio(now.Sum(), all).Float() < t.calc.Cut()) {
		before := all
		all = new(big.Int).Mul(all, e.den)
		next := nat.Make(min(now.Len(), t.cells-lo)+e.longest, all.BitLen()/64+1)
		for _, l := range t.lanes[t.laneAt(lo):] {
			from, to := max(l.from-lo, 0), min(l.to-lo, now.Len())
			if from >= to {
				break
			}
			mass, err := e.strike(l, now.Slice(from, to), next.Slice(from, next.Len()))
			if err != nil {
				return Kill{}, err
			}
			if mass.Sign() > 0 {
				dealt = dealt.Add(num.Ratio(mass, before).Mul(l.roll.Mean()))
			}
		}
		hits, dealt = hits+1, reduced(dealt)
		first, alive := 0, min(next.Len(), t.cells-lo)
		counts = append(counts, dist.Part{W: dist.Estimate(num.Ratio(next.Slice(alive, next.Len()).Sum(), all)), Value: num.Whole(hits)})
		for first < alive && next.IsZero(first) {
			first++
		}
		for first < alive && next.IsZero(alive-1) {
			alive--
		}
		now, lo = next.Slice(first, alive), lo+first
		t.calc.Report(float64(lo) / float64(t.cells))
	}
	o, running := outlookOf(t.bands(), t.life), dist.Estimate(num.Ratio(now.Sum(), all))
	d, err := t.calc.Mix(append(counts, dist.Part{W: running, Value: o.cell(hits+1, hits+1, t.life, true)}))
	if err != nil {
		return Kill{}, err
	}
	k := Kill{countOf(d), dealt.Sub(num.Exactly(t.life))}
	if !running.IsZero() {
		mean, overkill := e.visits()
		k.Mean = tighter(k.Mean, mean)
		k.Overkill = tighter(k.Overkill.Widen(2*running.Float()*(t.life.Float()+o.top)), overkill)
		k.Min, k.Max = t.extreme(-1), t.extreme(1)
	}
	return k, nil
}

func reduced(f num.Figure) num.Figure {
	if r, exact := f.Rat(); exact {
		return num.Exactly(r)
	}
	return f
}

func (e *exactTrack) spend(cost nat.Cost) error {
	if e.work += cost.Nanos; !e.effort.Exact && e.work > dist.DefaultExactWork {
		return errCostly
	}
	if err := e.calc.Reserve(cost.Bytes); err != nil {
		return err
	}
	return e.calc.Spend(cost.Nanos)
}

// weigh puts the lanes' chances over one denominator.
func (e *exactTrack) weigh() error {
	unit := num.Int(1)
	for _, l := range e.lanes {
		if l.err != nil {
			continue
		}
		if l.roll.Tier() != dist.Exact || !isZero(l.roll.Cut()) {
			return errCostly
		}
		if err := e.spend(nat.Cost{Nanos: 2000 + 1000*float64(l.roll.Len())}); err != nil {
			return err
		}
		for _, w := range l.roll.Cells() {
			p, _ := w.Figure().Rat()
			unit = unit.GCD(p)
		}
	}
	e.den = unit.Big().Denom()
	for _, l := range e.lanes {
		if l.err != nil {
			continue
		}
		stride := e.den.BitLen()/64 + 1
		if err := e.spend(nat.Cost{Nanos: float64(len(l.p) * stride), Bytes: 8 * float64(len(l.p)*stride*len(e.weights))}); err != nil {
			return err
		}
		weights := nat.Make(len(l.p), stride)
		for v, w := range l.roll.Cells() {
			x, _ := v.Rat()
			p, _ := w.Figure().Rat()
			at := e.steps(l, x) - l.first
			weights.Set(at, new(big.Int).Add(weights.View(at, new(big.Int)), p.Div(unit).Big().Num()))
		}
		e.weights[l], e.longest = weights, max(e.longest, l.first+len(l.p))
	}
	return nil
}

// strike adds to next what one hit makes of some cells of a lane, and returns
// their weight.
func (e *exactTrack) strike(l *lane, cells, next nat.Vec) (*big.Int, error) {
	mass := cells.Sum()
	if mass.Sign() == 0 {
		return mass, e.spend(nat.Cost{Nanos: 200})
	}
	if err := e.enter(l); err != nil {
		return nil, err
	}
	cost := nat.ConvolveCost(cells, e.weights[l])
	size := float64(next.Stride)
	cost.Nanos += 3000 + 40*size*size + float64(cells.Len()+len(l.p))*(20+4*size)
	if err := e.spend(cost); err != nil {
		return nil, err
	}
	struck, err := nat.Convolve(e.ctx, cells, e.weights[l])
	if err == nil {
		nat.AddScaled(next.Slice(l.first, l.first+struck.Len()), struck, big.NewInt(1))
	}
	return mass, err
}

// visits returns the mean count and overkill with no tail cut, from how often the
// target is hit at each life. They are missing if that is too much work.
func (e *exactTrack) visits() (mean, overkill num.Figure) {
	e.work = 0
	arrivals, den := make([]num.Rat, e.cells+e.longest), num.FromInts(e.den, big.NewInt(1))
	arrivals[0] = num.Int(1)
	hits, dealt := whole(0), whole(0)
	for _, l := range e.lanes {
		for i := l.from; i < l.to; i++ {
			if arrivals[i].Sign() == 0 {
				continue
			}
			size := float64(arrivals[i].Bits() / 64)
			if e.enter(l) != nil || e.spend(nat.Cost{Nanos: float64(len(l.p)) * (300 + size*(1000+20*size))}) != nil {
				return mean, overkill
			}
			weight := func(k int) num.Rat { return num.FromInts(e.weights[l].View(k, new(big.Int)), big.NewInt(1)) }
			leaving := den
			if l.first == 0 {
				leaving = den.Sub(weight(0))
			}
			share := arrivals[i].Div(leaving)
			for k := range l.p {
				arrivals[i+l.first+k] = arrivals[i+l.first+k].Add(share.Mul(weight(k)))
			}
			visits := num.Exactly(share.Mul(den))
			hits, dealt = reduced(hits.Add(visits)), reduced(dealt.Add(visits.Mul(l.roll.Mean())))
		}
	}
	return hits, dealt.Sub(num.Exactly(e.life))
}
