package dist

import (
	"math"
	"math/big"
	"runtime"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/kernel"
	"github.com/luck/luck/internal/nat"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/parallel"
)

const (
	// AdditionWork is the work of adding one total's float weight to another.
	AdditionWork = 0.4
	// shortGain is the longest gain that is added outcome by outcome, and not convolved.
	shortGain = 12
	// wideWindow is the mean size of windows past which each is filled in at one go.
	wideWindow = 64
	// jobCells is about how many totals one job fills in, and blockLen how many words a slab grows by.
	jobCells = 1 << 17
	blockLen = 1 << 20
)

// An arrival is what one entry of the matrix carries to a place. Those of a place are linked.
type arrival struct{ from, gain, previous int32 }

// terms returns how many terms g adds to the sum for one total.
func (g *gain) terms() int {
	if g.n > shortGain {
		return 1
	}
	return g.n
}

// Step multiplies t by its matrix.
func (t *Totals) Step() (err error) {
	defer fault.Catch(&err)
	t.advance()
	return nil
}

// plan works out which totals each place will hold after the next step. It returns those
// places, how many weights will be added, and the work of doing so in floats. To pull, it lists the arrivals.
func (t *Totals) plan(pull bool) (places []int32, additions, work float64) {
	t.arrivals, t.cells = t.arrivals[:0], 0
	for _, s := range t.active {
		h := &t.now[s]
		columns, entries := t.matrix.row(int(s))
		for i, column := range columns {
			e := &t.matrix.gains[entries[i]]
			first, end, to := h.first+e.shift, h.first+e.shift+h.n+e.n-1, &t.next[column]
			if to.n == 0 {
				places = append(places, column)
				*to = window{first: first, lo: math.MaxInt, hi: math.MinInt}
			}
			end = max(end, to.first+to.n)
			to.first = min(to.first, first)
			to.n, to.lo, to.hi = end-to.first, min(to.lo, h.lo+e.shift), max(to.hi, h.hi+e.shift+e.n-1)
			if pull {
				t.arrivals = append(t.arrivals, arrival{s, entries[i], to.last})
				to.last = int32(len(t.arrivals))
			}
			additions += 20 + float64(h.n)*float64(min(e.n, 32))
			work += 20 + AdditionWork*float64(h.n*e.terms())
			if e.n > shortGain {
				work += kernel.ConvolveCost(h.n, e.n)
			}
		}
	}
	for _, s := range places {
		t.cells += t.next[s].n
	}
	return places, additions, work
}

func (t *Totals) advance() {
	pull := t.cells > wideWindow*len(t.active)
	places, additions, work := t.plan(pull)
	t.c.pay(200, 12*float64(cap(t.arrivals)))
	if t.pool.den != nil {
		exact := t.matrix.unit != nil
		if exact {
			words := float64(strideFor(t.pool.den) + strideFor(t.matrix.unit))
			exact = t.c.exactly(nat.Cost{Nanos: additions * words * float64(strideFor(t.matrix.unit)) / 2, Bytes: 16 * float64(t.cells) * words})
		}
		if exact {
			t.pool.den = times(t.pool.den, t.matrix.unit)
		} else {
			t.ToFloats()
		}
	}
	t.pool.rel, t.pool.abs = compound(t.pool.rel, t.matrix.rel), t.pool.abs*(1+t.matrix.rel)+t.matrix.abs
	if t.pool.den == nil {
		t.c.pay(work, 0)
		t.pool.abs += (additions + float64(t.cells)) * 1024 * kernel.Floor
	}
	t.allot(places)
	fill := t.push
	if pull {
		fill = t.pull
	}
	made := fill(places)
	if t.pool.den == nil {
		// A chance as a float is good to 8 ulp, and each addition to half of one.
		t.pool.rel, t.pool.abs = t.pool.rel+made.rel+(8+float64(t.matrix.widest)/2)*num.Ulp, t.pool.abs+made.abs
	}
	if made.dropped > 0 {
		t.dropped = t.dropped.Add(Weight{f: made.dropped, rel: t.pool.rel + float64(len(places)+4)*num.Ulp})
	}
	for _, s := range t.active {
		t.now[s].n = 0
	}
	t.now, t.next, t.active = t.next, t.now, places
}

// A slab is the room for one step's windows. It grows by blocks, so that none is thrown away.
type slab struct {
	words  [][]big.Word
	floats [][]float64
}

// allot gives the next windows their room, in the slab that the windows before the present ones used.
func (t *Totals) allot(places []int32) {
	t.slabs[0], t.slabs[1] = t.slabs[1], t.slabs[0]
	if t.pool.den == nil {
		carve(t, &t.slabs[0].floats, places, 1, func(h *window, room []float64) { h.w.f = room })
		return
	}
	stride := strideFor(t.pool.den)
	carve(t, &t.slabs[0].words, places, stride, func(h *window, room []big.Word) { h.w.ints = nat.Vec{Stride: stride, Words: room} })
}

func carve[T big.Word | float64](t *Totals, blocks *[][]T, places []int32, stride int, give func(*window, []T)) {
	var room []T
	used := 0
	for _, s := range places {
		n := t.next[s].n * stride
		for ; len(room) < n; used++ {
			if used == len(*blocks) {
				size := max(n+n/2, min(2*t.cells*stride, blockLen))
				fault.Check(t.c.advise(t.held.Grow(8 * float64(size))))
				*blocks = append(*blocks, make([]T, size))
			}
			room = (*blocks)[used]
		}
		give(&t.next[s], room[:n:n])
		room = room[n:]
	}
}

// A filling is the errors of filling in some windows, and the chance that was pruned from them.
type filling struct{ rel, abs, dropped float64 }

// push fills in the next windows row by row, which suits narrow ones.
func (t *Totals) push(places []int32) (made filling) {
	for _, s := range places {
		t.next[s].clear()
	}
	for _, s := range t.active {
		columns, entries := t.matrix.row(int(s))
		for i, column := range columns {
			t.move(&t.now[s], &t.next[column], &t.matrix.gains[entries[i]], &made)
		}
	}
	for _, s := range places {
		made.dropped += t.next[s].trim(t.least)
	}
	return made
}

// pull fills in one window after another, each while it is in the cache, on all cores. How they
// are dealt into jobs depends on their sizes alone.
func (t *Totals) pull(places []int32) (all filling) {
	jobs := min(len(places), 1+t.cells/jobCells)
	each := make([]filling, jobs)
	fault.Check(parallel.Parts(t.c.ctx, jobs, runtime.GOMAXPROCS(0), func(job int) (err error) {
		defer fault.Catch(&err)
		var made filling
		for _, s := range places[job*len(places)/jobs : (job+1)*len(places)/jobs] {
			to := &t.next[s]
			to.clear()
			for k := to.last - 1; k >= 0; k = t.arrivals[k].previous - 1 {
				t.move(&t.now[t.arrivals[k].from], to, &t.matrix.gains[t.arrivals[k].gain], &made)
			}
			made.dropped += to.trim(t.least)
		}
		each[job] = made
		return nil
	}))
	for _, made := range each {
		all = filling{max(all.rel, made.rel), all.abs + made.abs, all.dropped + made.dropped}
	}
	return all
}

// move adds what one entry carries.
func (t *Totals) move(h, to *window, e *gain, made *filling) {
	at := h.first + e.shift - to.first
	switch {
	case t.pool.den != nil && e.n == 1:
		nat.AddScaled(to.w.ints.Slice(at, at+h.n), h.w.ints, e.scale)
	case t.pool.den != nil:
		gained := fault.Must(nat.Convolve(t.c.ctx, h.w.ints, e.ints))
		nat.AddScaled(to.w.ints.Slice(at, at+gained.Len()), gained, word(1))
	case e.n <= shortGain:
		for i, p := range e.f {
			kernel.AddScaled(to.w.f[at+i:], h.w.f, p)
		}
	default:
		r := fault.Must(kernel.Convolve(t.c.ctx, h.w.f, e.f))
		kernel.AddScaled(to.w.f[at+r.Start:], r.P, 1)
		made.rel, made.abs = max(made.rel, r.Rel), made.abs+r.Abs
	}
}

func (h *window) clear() {
	clear(h.w.f)
	clear(h.w.ints.Words)
}

// trim drops the ends that have underflowed or add up to less than least, but keeps one
// cell. It returns the chance of the latter.
func (h *window) trim(least float64) (dropped float64) {
	f := h.w.f
	if f == nil { // exact weights lose nothing
		return 0
	}
	if least > 0 {
		from, to := likely(f, least)
		dropped, f, h.first = SumFloats(f[:from])+SumFloats(f[to:]), f[from:to], h.first+from
	}
	for len(f) > 1 && f[0] < 1024*kernel.Floor {
		f, h.first = f[1:], h.first+1
	}
	for len(f) > 1 && f[len(f)-1] < 1024*kernel.Floor {
		f = f[:len(f)-1]
	}
	f[0] = max(f[0], kernel.Floor)
	h.w.f, h.n = f, len(f)
	return dropped
}
