package markov

import (
	"errors"
	"math"
	"slices"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
)

// A walk follows a chain move by move, with the distribution of the total in each state.
type walk struct {
	*Graph
	calc   *dist.Calc
	totals *dist.Totals
	steps  int // taken so far

	work     float64 // of those
	whole    float64 // the weight that set out
	pruning  bool
	seen     num.Value // on the way to the ends: covers every total since pruning began
	foreseen bool

	end     []Move
	held    budget.Holding // for end
	settled float64        // its size, when it was last merged
}

// newWalk returns nil if the gains and totals do not fit one modest lattice.
func (g *Graph) newWalk(calc *dist.Calc) (*walk, error) {
	at, start := make([]int32, len(g.Start)), make([]dist.Part, len(g.Start))
	for i, m := range g.Start {
		at[i], start[i] = int32(m.To), m.Part
	}
	totals, err := calc.NewTotals(at, start, dist.Matrix{Size: g.Len(), Row: g.row, Entries: g.parts.list})
	if totals == nil {
		return nil, err
	}
	return &walk{Graph: g, calc: calc, totals: totals, whole: massOf(g.Start).Float(), held: calc.Account().Hold()}, nil
}

func (w *walk) release() {
	w.totals.Release()
	w.held.Release()
}

// collect takes the states for which done is true out of the walk, as results.
func (w *walk) collect(done func(state int) bool) error {
	bytes := w.held.Bytes()
	w.totals.Take(done, func(s int, p dist.Part) {
		w.end, bytes = append(w.end, Move{s, p}), bytes+float64(200+p.Bytes())
	})
	if bytes <= 64<<20+4*w.settled {
		return w.held.Resize(bytes)
	}
	byState := map[int][]dist.Part{}
	w.end = slices.DeleteFunc(w.end, func(m Move) bool {
		byState[m.To] = append(byState[m.To], m.Part)
		return len(byState[m.To]) > 1
	})
	w.settled = 0
	for i, m := range w.end {
		merged, err := w.calc.Merge(byState[m.To])
		if err != nil {
			return err
		}
		w.end[i].Part, w.settled = merged, w.settled+float64(200+merged.Bytes())
	}
	return w.held.Resize(w.settled)
}

func (w *walk) results() []Move {
	for i := range w.end {
		w.end[i].W = w.end[i].W.Widened(0, w.totals.Abs())
	}
	return w.end
}

// Work, of a walk to the ends so far or of a repeat still to come, from which it is pruned.
const (
	longAbsorb = 3e7
	longRepeat = 3e8
)

// step takes one of n steps at most, and returns its work.
func (w *walk) step(n int) (work float64, err error) {
	places, cells := w.totals.Size()
	if w.pruning {
		w.totals.Prune(w.whole * w.calc.Negligible(w.steps, 2*places))
	}
	if !w.foreseen && w.work > longAbsorb/4 && cells > 64*places {
		w.foreseen = true
		if err := w.foresee(n); err != nil {
			return 0, err
		}
	}
	before := w.calc.Work()
	err = w.totals.Step()
	work = w.calc.Work() - before
	w.work += work
	return work, err
}

func (w *walk) repeat(n int, prune bool) ([]Move, error) {
	w.totals.Expect(n)
	err := w.calc.Foresee(200 * float64(n))
	for ; w.steps < n && err == nil; w.steps++ {
		err = w.collect(w.IsEnd)
		if err != nil || w.totals.Empty() {
			break
		}
		var work float64
		work, err = w.step(n)
		rest := work * float64(n-w.steps)
		// Moves only get dearer, unless exactness is about to be given up.
		if err == nil && (w.calc.Exact() || w.totals.InFloats()) && w.steps > w.Len() {
			err = w.calc.Foresee(rest / 2)
		}
		w.pruning = w.pruning || prune && w.totals.InFloats() && rest > longRepeat
		w.calc.Report(float64(w.steps) / float64(n))
	}
	if err == nil {
		err = w.collect(func(int) bool { return true })
	}
	if err == nil && !w.totals.Dropped().IsZero() {
		cell := w.end[0].Whole().Hull()
		for _, end := range w.end {
			cell = num.Cover(cell, end.Whole().Hull())
		}
		w.end = append(w.end, Move{Unfinished, dist.Part{W: w.totals.Dropped(), Value: cell.AsCut()}})
	}
	return w.results(), err
}

// walkToEnds returns no ends if the gains do not suit a walk.
func (g *Graph) walkToEnds(calc *dist.Calc) ([]Move, error) {
	g, sink := g.withSink()
	w, err := g.newWalk(calc)
	if w == nil {
		return nil, err
	}
	defer w.release()
	if w.totals.Heavy() && calc.Exact() {
		return nil, nil
	}
	if err := w.absorb(); err != nil {
		return nil, err
	}
	if sink != nil {
		return sink.drain(w.results(), w.lifetime())
	}
	return w.results(), nil
}

func (w *walk) absorb() error {
	circles := slices.ContainsFunc(w.components(), w.circles)
	if circles && !w.calc.Exact() && (w.Len() > 64 || w.totals.Heavy()) {
		w.totals.ToFloats() // there will be a cut tail in any case
	}
	var mass dist.Weight
	for ; ; w.steps++ {
		err := w.collect(w.IsEnd)
		if w.totals.Empty() {
			return err
		}
		if !w.pruning || w.steps%16 == 0 { // it costs more than a step
			mass = w.totals.Mass()
		}
		if err == nil && circles && mass.Float() < w.calc.Cut() {
			w.end = append(w.end, Move{Unfinished, dist.Part{W: mass.Add(w.totals.Dropped()), Value: w.tail()}})
			return w.calc.Spend(0)
		}
		if err == nil {
			w.calc.Account().Charge(1500)
			_, err = w.step(math.MaxInt)
		}
		if errors.Is(err, fault.ErrLimit) {
			return TooLong(mass, err)
		} else if err != nil {
			return err
		}
		if w.pruning {
			w.seen = num.Cover(w.seen, w.totals.Hull())
		} else if circles && w.totals.InFloats() && w.work > longAbsorb {
			w.pruning, w.seen = true, w.totals.Hull()
		}
		w.calc.Report(math.Log(mass.Float()) / math.Log(w.calc.Cut()))
	}
}

// tail returns the cell for the final totals of what is still running, or was pruned.
func (w *walk) tail() num.Value {
	cell := w.totals.Hull().Interval()
	if w.pruning {
		cell = w.seen.Interval()
	}
	least, most := w.totals.Gains()
	cell.Scale += max(-least, most) * w.lifetime()
	cell.Degree, cell.Cut = 1, true
	if least < 0 {
		cell.Lo = math.Inf(-1)
	}
	if most > 0 {
		cell.Hi = math.Inf(1)
	}
	return cell.Value()
}

// lifetime is the chain's Lifetime, for a few times the work of the walk without its totals.
func (w *walk) lifetime() float64 {
	return w.Lifetime(w.calc, float64(4*w.steps+w.Len())*float64(len(w.to)+w.Len()))
}

// Lifetime returns a number of moves that a chain outlasts, from any state, with chance
// 1/e at most. It is infinite if none is found within so much work.
func (g *Graph) Lifetime(calc *dist.Calc, work float64) float64 {
	lasts, next, chances := make([]float64, g.Len()), make([]float64, g.Len()), make([]float64, len(g.parts.list))
	for i, p := range g.parts.list {
		f, rel, abs := p.W.Bounds()
		chances[i] = f*(1+rel+float64(len(g.to)+4)*num.Ulp) + abs
	}
	for s := range lasts {
		if !g.IsEnd(s) {
			lasts[s] = 1
		}
	}
	moves, most := 0.0, 1.0
	for ; most > 0.36 && moves*float64(len(g.to)+g.Len()) < work && calc.Account().Err() == nil; moves++ {
		for s := range next {
			to, part := g.row(s)
			next[s] = 0
			for i := range to {
				next[s] += chances[part[i]] * lasts[to[i]]
			}
		}
		lasts, next, most = next, lasts, slices.Max(next)
	}
	if !(most < 1-1e-9) {
		return math.Inf(1)
	}
	return moves * math.Ceil(-1/math.Log(max(most, 0.36)))
}
