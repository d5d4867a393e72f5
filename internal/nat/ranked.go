package nat

import (
	"cmp"
	"math"
	"math/big"
	"slices"
)

// Dice are N draws that show face First+i with weight Weights[i].
type Dice struct {
	Weights  Vec
	First, N int

	turn, class int // when they join, and which
}

// weight returns that of a face, or nil if the dice cannot show it.
func (d *Dice) weight(face int) []big.Word {
	i := face - d.First
	if i < 0 || i >= d.Weights.Len() || d.Weights.IsZero(i) {
		return nil
	}
	return d.Weights.at(i)
}

// A Ranking is a plan for the total score of the draws at some ranks of a mixed
// pool: a sum of order statistics.
//
// The faces are dealt out from one end. Dice with the same weights from some face
// on, as a d6 and a d8 have from 6 down, form one class, which each joins at its
// own first face. A state is how many dice of each class have a face so far,
// short of filling the ranks.
type Ranking struct {
	Cost
	ranks
	dice    []Dice // by the turn at which they join
	classes []class
	scores  []int // of each face, from 0 up
	fromTop bool
	width   int // of the result
	stride  int
}

// ranks run from lo up to hi, counted from the end that is dealt first.
type ranks struct{ lo, hi int }

// unfilled returns how many are left once so many dice are placed.
func (r ranks) unfilled(placed int) int { return r.hi - max(placed, r.lo) }

type class struct {
	size    int
	longest int // the first Dice to join, which have all its faces
}

// Rank plans the total of ranks lo up to hi, where rank 0 is the highest draw.
// There is a score for every face, and 0 <= lo < hi <= the number of draws. The
// plan takes the dice over.
func Rank(dice []Dice, scores []int, lo, hi int) Ranking {
	n, bits := 0, 0.0
	for i := range dice {
		n, bits = n+dice[i].N, bits+float64(dice[i].N)*dice[i].Weights.bitsOfSum()
	}
	r := Ranking{dice: dice, scores: scores, ranks: ranks{lo, hi}, fromTop: true}
	r.plan(n, bits)
	if n-lo < hi {
		other := Ranking{dice: slices.Clone(dice), scores: scores, ranks: ranks{n - hi, n - lo}}
		other.plan(n, bits)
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

// plan forms the classes, for n draws whose weights total 2^bits.
func (r *Ranking) plan(n int, bits float64) {
	for i := range r.dice {
		d := &r.dice[i]
		d.turn = d.First
		if r.fromTop {
			d.turn = len(r.scores) - d.First - d.Weights.Len()
		}
	}
	slices.SortFunc(r.dice, func(a, b Dice) int { return cmp.Compare(a.turn, b.turn) })
	classes := make([]class, 0, len(r.dice))
	for i := range r.dice {
		d := &r.dice[i]
		d.class = slices.IndexFunc(classes, func(c class) bool { return r.endsWith(&r.dice[c.longest], d) })
		if d.class < 0 {
			d.class, classes = len(classes), append(classes, class{longest: i})
		}
		classes[d.class].size += d.N
	}
	r.classes = classes
	r.estimate(n, bits)
}

// estimate sets the cost and the size of the result.
func (r *Ranking) estimate(n int, bits float64) {
	// Both the product of the classes' counts and the ways to share out hi-1 dice bound the states.
	product, shares, moves := 1.0, 1.0, 0.0
	for c, class := range r.classes {
		product, shares = product*float64(min(class.size+1, r.hi)), shares*float64(r.hi+c)/float64(c+1)
		moves += float64(min(class.size, r.hi)) / 2
	}
	states, faces := min(product, shares, 1e100), float64(len(r.scores))
	width, stride := float64(r.hi-r.lo)*float64(slices.Max(r.scores))+1, wordsFor(bits+1e-6)
	pass := 2*callNanos + width/4*stride*wordNanos
	words := (states+1)*width*stride + float64(n+len(r.classes)+2)*float64(r.hi)*stride
	r.Cost = fresh(words + 2*states*float64(len(r.classes)))
	r.Nanos += planNanos + float64(n)*float64(r.hi)*(callNanos+stride) + faces*states*((2*stride+moves*(1+stride/8))*pass+float64(len(r.classes))*stride*(callNanos+stride))
	r.width, r.stride = int(min(width, 1e18)), int(min(stride, 1e18))
}

// face returns the face that is dealt at a turn.
func (r *Ranking) face(turn int) int {
	if r.fromTop {
		return len(r.scores) - 1 - turn
	}
	return turn
}

// endsWith reports whether the last faces of a to be dealt are all those of b.
func (r *Ranking) endsWith(a, b *Dice) bool {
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

func (s *states) placed(i int) int       { return s.cells[i*s.size] }
func (s *states) dealt(i, class int) int { return s.cells[i*s.size+1+2*class] }
func (s *states) next(i, class int) int  { return s.cells[i*s.size+2+2*class] }

// listStates appends the states to an empty slice.
func (r *Ranking) listStates(cells []int) states {
	n, width := 0, 1+2*len(r.classes)
	cells = append(cells, make([]int, width)...)
	for c := 0; c >= 0; n++ {
		cells = append(cells, cells[n*width:]...)
		row := cells[(n+1)*width:]
		for c = len(r.classes) - 1; c >= 0 && (row[1+2*c] == r.classes[c].size || row[0] == r.hi-1); c-- {
			row[0], row[1+2*c] = row[0]-row[1+2*c], 0
		}
		if c >= 0 {
			row[0], row[1+2*c] = row[0]+1, row[1+2*c]+1
		}
	}
	// One more die of a class keeps the order, and reaches just the states that have any.
	s := states{cells, n, width}
	for c, class := range r.classes {
		for i, to := 0, 0; i < n; i++ {
			if s.dealt(i, c) < class.size && s.placed(i) < r.hi-1 {
				for to++; s.dealt(to, c) == 0; {
					to++
				}
				cells[i*width+2+2*c] = to
			}
		}
	}
	return s
}
