package nat

import (
	"context"
	"math/big"
)

// A wordDealer carries out a Ranking whose total fits a word. Its rows are short,
// so what counts is how many passes it makes over them, and working from the last
// face back to the first takes half as many as a dealer does.
//
// A state's row holds the weights of what its unfilled ranks score, if its free dice
// have only the faces so far. A state with more dice of a class than have joined
// holds nonsense, but only others like it lead there.
type wordDealer struct {
	Ranking
	states
	count       []int // of each class, the dice that have joined by this turn
	score       int   // of this face
	least, most int   // of the scores so far

	rows, sums []big.Word // by state
	faces      []big.Word // by class, the weight of the faces so far
	free       []big.Word // by class and number dealt, the weight of the rest of its count
	choose     []big.Word // C(n, j) at n*hi+j
	waiting    big.Word   // the weight of the dice that have not joined
}

func (r *Ranking) weightsInWords(ctx context.Context) (weights Vec, first int, sum *big.Int, err error) {
	// Capacities that are constant let small tables stay on the stack.
	d := wordDealer{Ranking: *r, states: r.listStates(make([]int, 0, 32)), count: make([]int, 0, 8), least: r.width, waiting: 1}
	largest := 0
	for _, class := range r.classes {
		d.count, largest = append(d.count, class.size), max(largest, class.size)
	}
	classes := len(r.classes)
	room := Vec{1, make([]big.Word, 0, 192)}.reuse(d.n*(r.width+1)+classes+(classes+largest+1)*r.hi, 1).Words
	d.rows, room = room[:d.n*r.width], room[d.n*r.width:]
	d.sums, room = room[:d.n], room[d.n:]
	d.faces, room = room[:classes], room[classes:]
	d.free, d.choose = room[:classes*r.hi], room[classes*r.hi:]
	fillPascal(d.choose, r.hi)
	for class := range classes {
		d.weighFree(class)
	}
	joined := r.dice
	for turn := len(r.scores) - 1; turn >= 0; turn-- {
		if turn%pollEntries == 0 && ctx.Err() != nil {
			return Vec{}, 0, nil, ctx.Err()
		}
		d.take(r.face(turn))
		for last := len(joined) - 1; last >= 0 && joined[last].turn == turn; last-- {
			class, n := joined[last].class, joined[last].N
			d.count[class] -= n
			d.waiting *= wordPower(d.faces[class], n)
			d.weighFree(class)
			joined = joined[:last]
		}
	}
	core, first := Vec{1, d.rows[:r.width]}.trim()
	all := Make(core.Len()+1, 1).fill(core)
	all.Words[core.Len()] = d.waiting
	return all.Slice(0, core.Len()), first, all.View(core.Len(), new(big.Int)), nil
}

// fillPascal fills a table of zeros with Pascal's triangle, in rows cut to one width.
func fillPascal(table []big.Word, width int) {
	table[0] = 1
	for row := width; row < len(table); row += width {
		table[row] = 1
		for i := row + 1; i < row+width; i++ {
			table[i] = table[i-width] + table[i-width-1]
		}
	}
}

// weighFree brings a class's part of free up to date.
func (d *wordDealer) weighFree(class int) {
	n, faces := d.count[class], d.faces[class]
	free := d.free[class*d.hi:][:min(n+1, d.hi)]
	for dealt, power := len(free)-1, wordPower(faces, n+1-len(free)); dealt >= 0; dealt-- {
		free[dealt], power = power, power*faces
	}
}

// take adds a face to each class that has it.
func (d *wordDealer) take(face int) {
	d.score = d.scores[face]
	d.least, d.most = min(d.least, d.score), max(d.most, d.score)
	for class := range d.classes {
		weight := d.dice[d.classes[class].longest].weight(face)
		if weight == nil {
			continue
		}
		d.faces[class] += weight[0]
		d.weighFree(class)
		for i := range d.sums {
			d.deal(i, class, weight[0])
		}
	}
}

// deal adds to a state's row the ways in which some free dice of a class take the
// face. If they leave ranks unfilled, the row of a later state says how they end. The
// other ways fill the ranks, and weigh what the row then lacks of the free dice's weight.
func (d *wordDealer) deal(i, class int, weight big.Word) {
	all := d.waiting
	for c := range d.count {
		all *= d.free[c*d.hi+d.dealt(i, c)]
	}
	placed, n := d.placed(i), d.count[class]-d.dealt(i, class)
	filled := i*d.width + d.unfilled(placed)*d.score
	d.rows[filled] += all - d.sums[i]
	d.sums[i] = all
	for j, most, power := 1, min(n, d.hi-1-placed), weight; j <= most; j, power = j+1, power*weight {
		i = d.next(i, class)
		ways, later := d.choose[n*d.hi+j]*power, d.unfilled(placed+j)
		d.rows[filled] -= ways * d.sums[i]
		addScaledWords(d.rows[filled-later*(d.score-d.least):], d.rows[i*d.width+later*d.least:i*d.width+later*d.most+1], ways)
	}
}
