package dist

import (
	"errors"
	"math"
	"math/big"
	"slices"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/kernel"
	"github.com/luck/luck/internal/nat"
	"github.com/luck/luck/internal/num"
)

// A walk follows a chain move by move. Each state holds the weights of the totals
// with which it can be reached, all on one lattice and over one denominator, so a
// move is a single scaled addition of vectors.
type walk struct {
	c            *Calc
	edges        [][]edge
	offset, step num.Rat // total i is offset + i*step

	now, next []holding // by state
	active    []int     // the states that hold anything now
	slab      [2]weights
	// pool has the form, denominator and error bounds of all that is held now.
	pool weights

	unit      *big.Int // the denominator of the exact edges
	edgeRel   float64
	edgeAbs   float64
	widest    int // the most edges that lead to one state
	low, high int // the least and the greatest gain
	steps     int // taken so far
	end       []Move
}

// An edge is a move with its gain on the lattice: from shift on, with these weights.
type edge struct {
	to, shift, n int
	ints         nat.Vec  // over walk.unit
	scale        *big.Int // the same, if n is 1
	f            []float64
}

// A holding is the weights of the totals from first on. In floats, ends that
// underflow are dropped; lo and hi are the ends of all that can happen.
type holding struct {
	first, n int
	lo, hi   int
	w        weights
}

// newWalk returns nil if the gains and totals do not fit one modest lattice.
func (c *Calc) newWalk(chain Chain, start []Move) *walk {
	w := &walk{c: c, unit: word(1), edges: make([][]edge, len(chain)), now: make([]holding, len(chain)), next: make([]holding, len(chain))}
	// The start is taken as one more move, from a state of its own.
	rows := append(slices.Clone(chain), start)
	w.offset, _ = start[0].Value.Rat()
	if start[0].Dist != nil {
		w.offset = start[0].Dist.offset
	}
	gains := make([][]*Dist, len(rows))
	points := map[num.Value]*Dist{}
	for s, moves := range rows {
		for _, m := range moves {
			d := m.Dist
			if d == nil {
				if d = points[m.Value]; d == nil {
					d = Point(m.Value)
					points[m.Value] = d
				}
			}
			if len(d.list) > 0 || d.bracketed() || d.truth {
				return nil
			}
			gains[s] = append(gains[s], d)
			if s == len(chain) {
				w.step = w.step.GCD(d.offset.Sub(w.offset)).GCD(d.spacing())
			} else {
				w.step = w.step.GCD(d.offset).GCD(d.spacing())
			}
		}
	}
	if w.step.Sign() == 0 {
		w.step = num.Int(1)
	}
	first, den, ok := w.compile(gains[len(chain):], rows[len(chain):], w.offset)
	if !ok {
		return nil
	}
	w.pool = weights{ints: nat.Make(1, 1), den: word(1)}
	w.pool.ints.Words[0] = 1
	origin := holding{n: 1, w: w.pool}
	w.edges, w.unit, w.active = first, den, []int{0}
	w.now[0] = origin
	w.advance()
	w.edgeRel, w.edgeAbs, w.low, w.high = 0, 0, 0, 0
	if w.edges, w.unit, ok = w.compile(gains[:len(chain)], chain, num.Rat{}); !ok {
		return nil
	}
	return w
}

// heavy reports whether the exact chances of the moves are too long for a walk.
func (w *walk) heavy() bool { return w.unit != nil && w.unit.BitLen() > 1024 }

// compile turns moves into edges, with totals counted from origin. The unit is
// nil if some move is not exact.
func (w *walk) compile(gains [][]*Dist, rows [][]Move, origin num.Rat) (edges [][]edge, unit *big.Int, ok bool) {
	unit = word(1)
	for s, moves := range rows {
		for i, m := range moves {
			d := gains[s][i]
			if d.spanOn(w.step) > float64(64*d.n+1024) || math.Abs(d.offset.Sub(origin).Div(w.step).Float()) > 1<<24 {
				return nil, nil, false
			}
			if unit != nil && m.W.isFraction() && d.w.den != nil {
				_, bottom := perUnit(m.W, d.w.den)
				unit, _, _ = lcm(unit, bottom)
				w.c.pay(200+20*float64(len(unit.Bits())), 0)
			} else {
				unit = nil
			}
		}
	}
	edges = make([][]edge, len(rows))
	arrivals := make([]int, len(w.now))
	for s, moves := range rows {
		abs := 0.0
		for i, m := range moves {
			own := w.c.spread(gains[s][i], w.step)
			e := edge{to: m.To, shift: int(quotient(gains[s][i].offset.Sub(origin), w.step)), n: own.len()}
			w.c.pay(300+10*float64(e.n), 0)
			if unit != nil {
				top, bottom := perUnit(m.W, own.den)
				e.scale = times(top, new(big.Int).Quo(unit, bottom))
				e.ints = nat.Make(e.n, strideFor(unit))
				nat.AddScaled(e.ints, own.ints, e.scale)
				e.scale = e.ints.View(0, new(big.Int))
			}
			p := piece{w: m.W}
			rel, slip := p.errors(&own)
			own, e.f = own.floats(), make([]float64, e.n)
			kernel.AddScaled(e.f, own.f, m.W.Float())
			w.edgeRel, abs = max(w.edgeRel, rel), abs+slip
			w.low, w.high = min(w.low, e.shift), max(w.high, e.shift+e.n-1)
			arrivals[m.To]++
			edges[s] = append(edges[s], e)
		}
		w.edgeAbs = max(w.edgeAbs, abs)
	}
	w.widest = slices.Max(arrivals)
	return edges, unit, true
}

// toFloats gives up exactness.
func (w *walk) toFloats() {
	for _, s := range w.active {
		h := &w.now[s]
		h.w.den = w.pool.den
		h.w = h.w.floats()
		w.pool.abs += float64(h.n) * kernel.Floor
	}
	w.pool.den, w.pool.rel = nil, w.pool.rel+4*num.Ulp
}

// plan works out which totals each state will hold after the next move. It
// returns those states, their size in all, and how many weights will be added.
func (w *walk) plan() (states []int, cells int, additions float64) {
	for _, s := range w.active {
		h := &w.now[s]
		for i := range w.edges[s] {
			e := &w.edges[s][i]
			first, end, to := h.first+e.shift, h.first+e.shift+h.n+e.n-1, &w.next[e.to]
			if to.n == 0 {
				states = append(states, e.to)
				*to = holding{first: first, lo: math.MaxInt, hi: math.MinInt}
			}
			end = max(end, to.first+to.n)
			to.first = min(to.first, first)
			to.n, to.lo, to.hi = end-to.first, min(to.lo, h.lo+e.shift), max(to.hi, h.hi+e.shift+e.n-1)
			additions += 20 + float64(h.n)*float64(min(e.n, 32))
		}
	}
	for _, s := range states {
		cells += w.next[s].n
	}
	return states, cells, additions
}

// advance makes one move from every state.
func (w *walk) advance() {
	states, cells, additions := w.plan()
	w.c.pay(200, 0)
	if w.pool.den != nil {
		exact := w.unit != nil
		if exact {
			words := float64(strideFor(w.pool.den) + strideFor(w.unit))
			exact = w.c.exactly(nat.Cost{Nanos: additions * words * float64(strideFor(w.unit)) / 2, Bytes: 16 * float64(cells) * words})
		}
		if exact {
			w.pool.den = times(w.pool.den, w.unit)
		} else {
			w.toFloats()
		}
	}
	w.pool.rel, w.pool.abs = compound(w.pool.rel, w.edgeRel), w.pool.abs*(1+w.edgeRel)+w.edgeAbs
	if w.pool.den == nil {
		w.c.pay(additions, 16*float64(cells))
		w.pool.abs += (additions + float64(cells)) * 1024 * kernel.Floor
	}
	w.allot(states, cells)
	rel := 0.0
	for _, s := range w.active {
		for i := range w.edges[s] {
			rel = max(rel, w.move(&w.now[s], &w.edges[s][i]))
		}
		w.now[s].n = 0
	}
	if w.pool.den == nil {
		// A chance as a float is good to 8 ulp, and each addition to half of one.
		w.pool.rel += rel + (8+float64(w.widest)/2)*num.Ulp
		for _, s := range states {
			w.next[s].trim()
		}
	}
	w.now, w.next, w.active = w.next, w.now, states
}

// allot gives the next holdings their zeroed room, in the slab that the holdings
// before the present ones used.
func (w *walk) allot(states []int, cells int) {
	w.slab[0], w.slab[1] = w.slab[1], w.slab[0]
	slab := &w.slab[0]
	slab.den = w.pool.den
	if slab.den != nil {
		stride := strideFor(slab.den)
		slab.ints = nat.Vec{Stride: stride, Words: zeroed(slab.ints.Words, cells*stride)}
	} else {
		slab.f = zeroed(slab.f, cells)
	}
	at := 0
	for _, s := range states {
		h := &w.next[s]
		h.w = slab.slice(at, at+h.n)
		at += h.n
	}
}

func zeroed[T any](room []T, n int) []T {
	if n > cap(room) {
		return make([]T, n, 2*n)
	}
	clear(room[:n])
	return room[:n]
}

// move adds what one edge carries, and returns any relative error of doing so.
func (w *walk) move(h *holding, e *edge) float64 {
	to := &w.next[e.to]
	at := h.first + e.shift - to.first
	switch {
	case w.pool.den != nil && e.n == 1:
		nat.AddScaled(to.w.ints.Slice(at, at+h.n), h.w.ints, e.scale)
	case w.pool.den != nil:
		gained := must(nat.Convolve(w.c.ctx, h.w.ints, e.ints))
		nat.AddScaled(to.w.ints.Slice(at, at+gained.Len()), gained, word(1))
	case e.n == 1:
		kernel.AddScaled(to.w.f[at:at+h.n], h.w.f, e.f[0])
	default:
		w.c.pay(kernel.ConvolveCost(h.n, e.n), 0)
		r := must(kernel.Convolve(w.c.ctx, h.w.f, e.f))
		kernel.AddScaled(to.w.f[at+r.Start:at+r.Start+len(r.P)], r.P, 1)
		w.pool.abs += r.Abs
		return r.Rel
	}
	return 0
}

// trim drops the ends that have underflowed, but keeps one cell.
func (h *holding) trim() {
	f := h.w.f
	for len(f) > 1 && f[0] < 1024*kernel.Floor {
		f, h.first = f[1:], h.first+1
	}
	for len(f) > 1 && f[len(f)-1] < 1024*kernel.Floor {
		f = f[:len(f)-1]
	}
	f[0] = max(f[0], kernel.Floor)
	h.w.f, h.n = f, len(f)
}

// release takes what state s holds out of the walk, as a result.
func (w *walk) release(s int) {
	h := &w.now[s]
	own := h.w
	own.den, own.rel = w.pool.den, w.pool.rel
	own.ints.Words = slices.Clone(own.ints.Words)
	if h.lo == h.hi {
		w.end = append(w.end, Move{s, Part{W: own.at(0), Value: num.Num(w.total(h.lo))}})
	} else {
		d := &Dist{lattice: lattice{offset: w.total(h.lo), step: w.step, n: h.hi - h.lo + 1}, w: own}
		if own.den == nil {
			d = d.windowed(h.first - h.lo)
		}
		var mass Weight
		d.w, mass = d.w.share()
		if !d.sharp() {
			d.known = &facts{min: num.Exactly(w.total(h.lo)), max: num.Exactly(w.total(h.hi))}
		}
		w.end = append(w.end, Move{s, Part{W: mass, Dist: d}})
	}
	h.n = 0
}

func (w *walk) total(i int) num.Rat { return w.offset.Add(w.step.Mul(num.Int(int64(i)))) }

// releaseEnds releases the states that have no moves.
func (w *walk) releaseEnds() {
	w.active = slices.DeleteFunc(w.active, func(s int) bool {
		if len(w.edges[s]) == 0 {
			w.release(s)
		}
		return len(w.edges[s]) == 0
	})
}

func (w *walk) finish() []Move {
	for i := range w.end {
		w.end[i].W.abs += w.pool.abs
	}
	return w.end
}

func (w *walk) repeat(n int) []Move {
	// Do not start on exact work that plainly cannot be finished.
	if w.pool.den != nil && w.unit != nil {
		steps := float64(n)
		words := steps * float64(w.unit.BitLen()-1) / 128
		if !w.c.affords(costOf(steps * words * (1 + steps*float64(w.high-w.low)/2))) {
			w.toFloats()
		}
	}
	w.c.foresee(200 * float64(n))
	for i := range n {
		if w.releaseEnds(); len(w.active) == 0 {
			break
		}
		before := w.c.Work()
		w.advance()
		// Moves only get dearer, unless exactness is about to be given up.
		if (w.c.opt.Exact || w.pool.den == nil) && i > len(w.edges) {
			w.c.foresee((w.c.Work() - before) * float64(n-i) / 2)
		}
		w.c.Report(float64(i) / float64(n))
	}
	for _, s := range w.active {
		w.release(s)
	}
	return w.finish()
}

func (w *walk) running() (mass Weight) {
	for _, s := range w.active {
		own := w.now[s].w
		own.den, own.rel = w.pool.den, w.pool.rel
		mass = mass.Add(own.sum(0, w.now[s].n))
	}
	return mass
}

func (w *walk) absorb() []Move {
	circles := false
	for _, group := range Components(len(w.edges), w.targets) {
		circles = circles || len(group) > 1 || slices.ContainsFunc(w.edges[group[0]], func(e edge) bool { return e.to == group[0] })
	}
	if circles && w.pool.den != nil && !w.c.opt.Exact && (len(w.edges) > 64 || w.heavy()) {
		w.toFloats() // the mean will not be exact in any case
	}
	for ; ; w.steps++ {
		if w.releaseEnds(); len(w.active) == 0 {
			return w.finish()
		}
		mass := w.running()
		if circles && mass.Float() < w.c.opt.Cut {
			w.end = append(w.end, Move{Unfinished, Part{W: mass, Value: w.tail()}})
			return w.finish()
		}
		if err := w.tryAdvance(); errors.Is(err, fault.ErrLimit) {
			check(StillRunning(mass, err))
		} else {
			check(err)
		}
		w.c.Report(math.Log(mass.Float()) / math.Log(w.c.opt.Cut))
	}
}

func (w *walk) tryAdvance() (err error) {
	defer catch(&err)
	w.c.pay(1500, 400*float64(len(w.end)))
	w.advance()
	return nil
}

func (w *walk) targets(s int) []Move {
	moves := make([]Move, len(w.edges[s]))
	for i, e := range w.edges[s] {
		moves[i].To = e.to
	}
	return moves
}

// tail returns the cell for the totals of what is still running.
func (w *walk) tail() num.Value {
	lo, hi := math.MaxInt, math.MinInt
	for _, s := range w.active {
		lo, hi = min(lo, w.now[s].lo), max(hi, w.now[s].hi)
	}
	cell := num.Cover(num.Num(w.total(lo)), num.Num(w.total(hi))).Interval()
	cell.Scale += w.step.Float() * float64(max(-w.low, w.high)) * w.patience()
	cell.Degree, cell.Cut = 1, true
	if w.low < 0 {
		cell.Lo = math.Inf(-1)
	}
	if w.high > 0 {
		cell.Hi = math.Inf(1)
	}
	return cell.Value()
}

// patience returns a number of moves that the chain outlasts, from any state,
// with chance 1/e at most. It is infinite if none is found soon enough.
func (w *walk) patience() float64 {
	lasts, next := make([]float64, len(w.edges)), make([]float64, len(w.edges))
	for s, edges := range w.edges {
		lasts[s] = float64(min(len(edges), 1))
	}
	for k := 1; k <= 4*w.steps+len(w.edges); k++ {
		for s, edges := range w.edges {
			next[s] = 0
			for i := range edges {
				next[s] += sum(edges[i].f) * lasts[edges[i].to]
			}
		}
		check(w.c.ctx.Err())
		if lasts, next = next, lasts; slices.Max(lasts) < 0.36 {
			return float64(k)
		}
	}
	return math.Inf(1)
}
