package nat

import (
	"context"
	"math/big"
	"slices"
)

// A dealer carries out a Ranking. Each state has a row: the weights of the totals
// that its dice score. A state whose free dice have no faces left may overflow,
// but counts for nothing.
type dealer struct {
	ranks
	states
	width       int
	out, rows   Vec
	count       []int // of each class, the dice that have joined
	joined      int   // of the Ranking's dice
	score       int   // of this face
	least, most int   // of the scores so far

	left    []big.Int         // by class, the weight of the faces that are still to come
	free    []big.Int         // by class and number dealt, the weight of the rest of its count
	waiting []big.Int         // the weight of the dice from the i-th on
	powers  []big.Int         // of the weight of this face
	choose  map[int][]big.Int // rows of Pascal's triangle
	x, y    big.Int           // scratch
}

// Weights returns the weights of the totals from the first that can happen, and their sum.
func (r *Ranking) Weights(ctx context.Context) (weights Vec, first int, sum *big.Int, err error) {
	if r.stride == 1 {
		return r.weightsInWords(ctx)
	}
	d := dealer{
		ranks: r.ranks, width: r.width, states: r.listStates(nil), score: r.scores[r.face(0)],
		count: make([]int, len(r.classes)), left: make([]big.Int, len(r.classes)), free: make([]big.Int, len(r.classes)*r.hi),
		waiting: make([]big.Int, len(r.dice)+1), powers: make([]big.Int, r.hi), choose: map[int][]big.Int{},
	}
	d.out, d.rows, d.least, d.most = Make(r.width, r.stride), Make(d.n*r.width, r.stride), d.score, d.score
	d.powers[0].SetInt64(1)
	d.waiting[len(r.dice)].SetInt64(1)
	for i, m := range slices.Backward(r.dice) {
		all, err := raised(ctx, d.left[m.class].Set(m.Weights.Sum()), m.N)
		if err != nil {
			return Vec{}, 0, nil, err
		}
		d.waiting[i].Mul(&d.waiting[i+1], all)
	}
	sum = &d.waiting[0]
	d.rows.Words[0] = 1
	d.out.Set((r.hi-r.lo)*d.score, sum)
	for turn := range r.scores {
		if err := d.take(ctx, r, turn); err != nil {
			return Vec{}, 0, nil, err
		}
	}
	core, first := d.out.trim()
	return Make(core.Len(), strideOf(sum)).fill(core), first, sum, nil
}

// take deals the face of one turn.
func (d *dealer) take(ctx context.Context, r *Ranking, turn int) error {
	for ; d.joined < len(r.dice) && r.dice[d.joined].turn == turn; d.joined++ {
		d.count[r.dice[d.joined].class] += r.dice[d.joined].N
	}
	face := r.face(turn)
	if err := d.book(ctx, r.scores[face]); err != nil {
		return err
	}
	for c, class := range r.classes {
		weight := r.dice[class.longest].weight(face)
		if weight != nil {
			d.deal(ctx, c, new(big.Int).SetBits(weight))
		}
	}
	return ctx.Err()
}

// book counts every way for each state to go on as if dice of this score filled
// the ranks. Those ways stood under the last score, whose faces left the ranks unfilled.
func (d *dealer) book(ctx context.Context, score int) error {
	if score == d.score {
		return nil
	}
	for c, n := range d.count {
		free := d.free[c*d.hi:][:min(n+1, d.hi)]
		if err := raise(ctx, &free[len(free)-1], &d.left[c], n+1-len(free), &d.x); err != nil {
			return err
		}
		for dealt := len(free) - 1; dealt > 0; dealt-- {
			free[dealt-1].Mul(&free[dealt], &d.left[c])
		}
	}
	for i := range d.n {
		ways, spare := d.x.Set(&d.waiting[d.joined]), &d.y
		for c := range d.count {
			ways, spare = spare.Mul(ways, &d.free[c*d.hi+d.dealt(i, c)]), ways
		}
		row, low := d.row(i)
		unfilled := d.unfilled(d.placed(i))
		addProduct(d.out.Words[(low+unfilled*d.score)*d.rows.Stride:][:len(row)], row, ways.Bits(), true)
		addProduct(d.out.Words[(low+unfilled*score)*d.rows.Stride:][:len(row)], row, ways.Bits(), false)
	}
	d.score, d.least, d.most = score, min(d.least, score), max(d.most, score)
	return nil
}

// deal gives a face to each number of a class's free dice that leaves the ranks unfilled.
func (d *dealer) deal(ctx context.Context, class int, weight *big.Int) {
	d.left[class].Sub(&d.left[class], weight)
	for j := range min(d.count[class], d.hi-1) {
		d.powers[j+1].Mul(&d.powers[j], weight)
	}
	for i := d.n - 2; i >= 0 && (i%pollEntries > 0 || ctx.Err() == nil); i-- {
		placed, n := d.placed(i), d.count[class]-d.dealt(i, class)
		most := min(n, d.hi-1-placed)
		if most <= 0 {
			continue
		}
		if d.choose[n] == nil {
			d.choose[n] = binomials(min(n+1, d.hi), func(j int) int { return n - j })
		}
		row, low := d.row(i)
		for j, to, choose := 1, i, d.choose[n]; j <= most; j++ {
			to = d.next(to, class)
			at := to*d.width + low + (d.unfilled(placed)-d.unfilled(placed+j))*d.score
			addProduct(d.rows.Words[at*d.rows.Stride:][:len(row)], row, d.x.Mul(&choose[j], &d.powers[j]).Bits(), false)
		}
	}
}

// row returns the entries of a state's row that may be set, and the total of the first.
func (d *dealer) row(i int) (entries []big.Word, low int) {
	kept := max(d.placed(i)-d.lo, 0)
	return d.rows.Slice(i*d.width+kept*d.least, i*d.width+kept*d.most+1).Words, kept * d.least
}
