package nat

import (
	"cmp"
	"context"
	"math"
	"math/big"
	"slices"
)

// Dice are N draws that show face First+i with weight Weights[i].
type Dice struct {
	Weights  Vec
	First, N int
}

// A Ranking is a plan for the total score of the draws at some ranks of a mixed
// pool: a sum of order statistics.
//
// It deals out the faces from one end. Dice with the same weights from some face
// on, as a d6 and a d8 have from 6 down, form one class, which each joins at its
// own first face. A state is how many dice of each class have a face so far,
// short of filling the ranks, with the weights of the total that they score.
type Ranking struct {
	Cost
	dice    []member // by the turn at which they join
	sizes   []int    // of each class
	scores  []int    // of each face, from 0 up
	lo, hi  int      // the ranks, counted from the end that is dealt first
	fromTop bool
	width   int // of the result
	stride  int
}

type member struct {
	Dice
	turn, class int
	leads       bool // it is the first of its class, and has all its faces
}

// Rank plans the total of ranks lo up to hi, where rank 0 is the highest draw.
// There is a score for every face, and 0 <= lo < hi <= the number of draws.
func Rank(dice []Dice, scores []int, lo, hi int) Ranking {
	n, bits := 0, 0.0
	for _, d := range dice {
		n, bits = n+d.N, bits+float64(d.N)*d.Weights.bitsOfSum()
	}
	r := Ranking{scores: scores, lo: lo, hi: hi, fromTop: true}
	r.plan(dice, n, bits)
	if n-lo < hi {
		other := Ranking{scores: scores, lo: n - hi, hi: n - lo}
		other.plan(dice, n, bits)
		if other.Nanos < r.Nanos {
			return other
		}
	}
	return r
}

func (v Vec) bitsOfSum() float64 {
	if sum, ok := wordSum(v); ok {
		return math.Log(float64(sum)) / math.Ln2
	}
	return log2(v.Sum())
}

// plan forms the classes and estimates the cost, for n draws whose weights total 2^bits.
func (r *Ranking) plan(dice []Dice, n int, bits float64) {
	r.dice, r.sizes = make([]member, len(dice)), make([]int, 0, len(dice))
	for i, d := range dice {
		r.dice[i] = member{Dice: d, turn: d.First}
		if r.fromTop {
			r.dice[i].turn = len(r.scores) - d.First - d.Weights.Len()
		}
	}
	slices.SortFunc(r.dice, func(a, b member) int { return cmp.Compare(a.turn, b.turn) })
	for i := range r.dice {
		d := &r.dice[i]
		like := slices.IndexFunc(r.dice[:i], func(e member) bool { return r.endsWith(e.Dice, d.Dice) })
		if like >= 0 {
			d.class = r.dice[like].class
		} else {
			d.class, d.leads, r.sizes = len(r.sizes), true, append(r.sizes, 0)
		}
		r.sizes[d.class] += d.N
	}

	// Both the product of the classes' counts and the ways to share out hi-1 dice bound the states.
	product, shares, moves := 1.0, 1.0, 0.0
	for c, size := range r.sizes {
		product, shares = product*float64(min(size+1, r.hi)), shares*float64(r.hi+c)/float64(c+1)
		moves += float64(min(size, r.hi)) / 2
	}
	states, faces := min(product, shares, 1e100), float64(len(r.scores))
	width, stride := float64(r.hi-r.lo)*float64(slices.Max(r.scores))+1, wordsFor(bits+1e-6)
	pass := 2*callNanos + width/4*stride*wordNanos
	words := (states+1)*width*stride + float64(n+len(r.sizes)+2)*float64(r.hi)*stride
	r.Cost = fresh(words + 2*states*float64(len(r.sizes)))
	r.Nanos += planNanos + float64(n)*float64(r.hi)*(callNanos+stride) + faces*states*((2*stride+moves*(1+stride/8))*pass+float64(len(r.sizes))*stride*(callNanos+stride))
	r.width, r.stride = int(min(width, 1e18)), int(min(stride, 1e18))
}

// endsWith reports whether the last faces of a to be dealt are all those of b.
func (r *Ranking) endsWith(a, b Dice) bool {
	extra := a.Weights.Len() - b.Weights.Len()
	at := b.First - a.First
	if extra < 0 || a.Weights.Stride != b.Weights.Stride || r.fromTop && at != 0 || !r.fromTop && at != extra {
		return false
	}
	return slices.Equal(a.Weights.Slice(at, at+b.Weights.Len()).Words, b.Weights.Words)
}

// states is a table with a row for each state, in lexicographic order, so that a
// state leads only to later ones. A row holds how many dice are dealt in all, then
// for each class how many of its own are, and the state with one more, or 0.
type states struct {
	cells   []int
	n, size int
}

func (s states) placed(i int) int       { return s.cells[i*s.size] }
func (s states) dealt(i, class int) int { return s.cells[i*s.size+1+2*class] }
func (s states) next(i, class int) int  { return s.cells[i*s.size+2+2*class] }

// states lists the states, by appending to an empty slice.
func (r *Ranking) states(cells []int) states {
	n, width := 0, 1+2*len(r.sizes)
	cells = append(cells, make([]int, width)...)
	for c := 0; c >= 0; n++ {
		cells = append(cells, cells[n*width:]...)
		row := cells[(n+1)*width:]
		for c = len(r.sizes) - 1; c >= 0 && (row[1+2*c] == r.sizes[c] || row[0] == r.hi-1); c-- {
			row[0], row[1+2*c] = row[0]-row[1+2*c], 0
		}
		if c >= 0 {
			row[0], row[1+2*c] = row[0]+1, row[1+2*c]+1
		}
	}
	// One more die of a class keeps the order, and reaches just the states that have any.
	s := states{cells, n, width}
	for c, size := range r.sizes {
		for i, to := 0, 0; i < n; i++ {
			if s.dealt(i, c) < size && s.placed(i) < r.hi-1 {
				for to++; s.dealt(to, c) == 0; {
					to++
				}
				cells[i*width+2+2*c] = to
			}
		}
	}
	return s
}

// A dealer carries out a Ranking. A state whose free dice have no faces left may
// overflow, but counts for nothing.
type dealer struct {
	registers
	states
	lo, hi, width int
	count         []int // of each class, the dice that have joined
	joined        int
	least, most   int // of the scores so far

	// Where each table starts among the registers.
	weights int // the powers of a face's weight
	left    int // by class, the weight of the faces that are still to come
	free    int // by class and number dealt, from the most down: the weight of the others
	waiting int // the weight of the dice from the i-th on
	choose  int // C(i, j) at i*hi+j
	out     int
	totals  int // by state
}

// temp is a register that no table holds.
const temp = scratch + 1

// Weights returns the weights of the totals from the first that can happen, and their sum.
func (r *Ranking) Weights(ctx context.Context) (weights Vec, first int, sum *big.Int, err error) {
	d := dealer{
		states: r.states(make([]int, 0, 64)), lo: r.lo, hi: r.hi, width: r.width,
		count: append(make([]int, 0, 8), make([]int, len(r.sizes))...), least: math.MaxInt,
	}
	d.weights = temp + 1
	d.left = d.weights + r.hi
	d.free = d.left + len(r.sizes)
	d.waiting = d.free + len(r.sizes)*r.hi
	d.choose = d.waiting + len(r.dice) + 1
	d.out = d.choose + (slices.Max(r.sizes)+1)*r.hi
	d.totals = d.out + r.width
	d.registers = registers(Vec{r.stride, make([]big.Word, 0, 256)}.reuse(d.totals+d.n*r.width, r.stride))

	d.setOne(d.totals)
	d.pascal(d.choose, d.out, r.hi)
	d.setOne(d.waiting + len(r.dice))
	for i := len(r.dice) - 1; i >= 0; i-- {
		m := &r.dice[i]
		d.setSum(d.left+m.class, m.Weights)
		d.powers(temp, d.left+m.class, m.N, m.N)
		d.mul(d.waiting+i, d.waiting+i+1, temp)
	}
	last := -1
	for turn := range r.scores {
		face := turn
		if r.fromTop {
			face = len(r.scores) - 1 - turn
		}
		for ; d.joined < len(r.dice) && r.dice[d.joined].turn == turn; d.joined++ {
			d.count[r.dice[d.joined].class] += r.dice[d.joined].N
		}
		score := r.scores[face]
		if score != last {
			d.book(score, last)
		}
		last = score
		for i := range d.joined {
			m := &r.dice[i]
			f := face - m.First
			if m.leads && 0 <= f && f < m.Weights.Len() && !m.Weights.IsZero(f) {
				d.deal(ctx, m.class, m.Weights.at(f), score)
			}
		}
		if err := ctx.Err(); err != nil {
			return Vec{}, 0, nil, err
		}
	}
	all := significant(Vec(d.registers).at(d.waiting))
	core, first := Vec(d.registers).Slice(d.out, d.totals).trim()
	weights = Make(core.Len()+1, len(all)).fill(core)
	copy(weights.at(core.Len()), all)
	return weights.Slice(0, core.Len()), first, weights.View(core.Len(), new(big.Int)), nil
}

// book counts every way for each state to go on as if dice of this score filled
// the ranks. Those ways stood under the last score, if there was one, whose faces
// left the ranks unfilled.
func (d *dealer) book(score, last int) {
	d.least, d.most = min(d.least, score), max(d.most, score)
	for c, n := range d.count {
		fewest := max(n-d.hi+1, 0)
		d.powers(d.free+(c+1)*d.hi-1-n+fewest, d.left+c, fewest, n)
	}
	for i := range d.n {
		ways := d.waiting + d.joined
		for c := 1; c < len(d.count); c++ {
			d.mul(temp, ways, d.free+(c+1)*d.hi-1-d.dealt(i, c))
			ways = temp
		}
		kept := max(d.placed(i)-d.lo, 0)
		low, empty := kept*d.least, d.hi-d.lo-kept
		source := d.weights // with one score so far, a row has one entry, and this one is spare
		if last >= 0 {
			source = d.out + low + empty*last
		}
		d.move(d.out+low+empty*score, source, d.totals+i*d.width+low, kept*d.most-low+1, ways, d.free+d.hi-1-d.dealt(i, 0))
	}
}

// deal gives a face to each number of a class's free dice that leaves the ranks unfilled.
func (d *dealer) deal(ctx context.Context, class int, weight []big.Word, score int) {
	d.take(temp, d.left+class, weight)
	d.powers(d.weights, temp, 0, min(d.count[class], d.hi-1))
	for i := d.n - 2; i >= 0 && (i%64 < 63 || ctx.Err() == nil); i-- {
		placed, free := d.placed(i), d.count[class]-d.dealt(i, class)
		kept := max(placed-d.lo, 0)
		from, n := d.totals+i*d.width+kept*d.least, kept*(d.most-d.least)+1
		for j, to := 1, i; j <= min(free, d.hi-1-placed); j++ {
			to = d.next(to, class)
			gain := (max(placed+j-d.lo, 0) - kept) * score
			d.addTimes(from+(to-i)*d.width+gain, from, n, d.choose+free*d.hi+j, d.weights+j)
		}
	}
}
