package markov

import "slices"

// factors are a matrix with its incomplete LU factorisation, which has no fill.
// Entries are those of P, so that the factors never subtract.
type factors struct {
	first, middle []int32 // by row: where its entries begin, and those above the diagonal
	column        []int32
	entry, factor []float64
	diagonal      []float64 // the chance of not staying put
	inverse       []float64 // of each pivot
	complete      bool      // no fill was dropped

	// Scratch, while factorising.
	slack []float64 // by row: by how much its pivot outweighs the rest of it
	at    []int32   // by column: its entry in the row at hand plus 1
}

// factorBytes is the memory of the factors of so many rows and moves.
func factorBytes(rows, moves int) int { return 28*rows + 20*moves }

// state factorises the first so many rows of a system, whose states are marked, and returns
// about how many steps that took.
func (y *factors) state(of *system, rows int) (steps int) {
	n := len(of.states)
	moves := int(int64(of.moves) * int64(rows) / int64(n))
	y.first, y.middle, y.at = resized(y.first, rows+1)[:1], resized(y.middle, rows), resized(y.at, n)
	y.diagonal, y.inverse, y.slack = resized(y.diagonal, rows), resized(y.inverse, rows), of.room[0]
	y.column, y.entry, y.factor = resized(y.column, moves)[:0], resized(y.entry, moves)[:0], resized(y.factor, moves)[:0]
	y.complete = !of.closed
	for i := range int32(rows) {
		y.addRow(of.floats, i, of.states[int32(n)-1-i], int32(n), of.leak())
		steps += y.factorise(i)
	}
	return steps
}

// addRow adds the row of state s, with its columns ascending, and leaves them in y.at.
func (y *factors) addRow(f *floats, i, s, n int32, leak float64) {
	to, part := f.moves(int(f.chosen[s]), int(f.chosen[s])+1)
	from, leaves, moves := len(y.column), 0.0, 0.0
	for k, target := range to {
		switch column := n - f.place[target]; {
		case column == n:
			leaves += f.chance[part[k]]
		case column != i && y.at[column] == 0:
			y.column, y.at[column] = append(y.column, column), 1
		}
	}
	slices.Sort(y.column[from:])
	y.middle[i] = int32(from)
	for k, column := range y.column[from:] {
		y.at[column], y.entry = int32(from+k+1), append(y.entry, 0)
		if column < i {
			y.middle[i]++
		}
	}
	for k, target := range to {
		if column := n - f.place[target]; column != n && column != i {
			y.entry[y.at[column]-1] += f.chance[part[k]]
			moves += f.chance[part[k]]
		}
	}
	y.diagonal[i], y.slack[i] = leaves+moves, leaves+leak
	y.first, y.factor = append(y.first, int32(len(y.column))), append(y.factor, y.entry[from:]...)
}

// factorise reduces row i by those before it, and returns about how many steps that took.
// As in the elimination of Grassmann, Taksar and Heyman, a pivot is the sum of all else.
func (y *factors) factorise(i int32) (steps int) {
	slack := y.slack[i]
	for k := y.first[i]; k < y.middle[i]; k++ {
		j := y.column[k]
		through, dropped, share := y.factor[k]*y.inverse[j], 0.0, 1.0
		for l := y.middle[j]; l < y.first[j+1]; l++ {
			if at := y.at[y.column[l]]; at != 0 {
				y.factor[at-1] += through * y.factor[l]
			} else if y.column[l] != i {
				dropped, y.complete = dropped+y.factor[l], false
			} else {
				share = kept
			}
		}
		y.factor[k], slack = through, slack+through*(y.slack[j]+share*dropped)
		steps += 2 * int(y.first[j+1]-y.middle[j])
	}
	y.slack[i], y.inverse[i] = slack, 1/(slack+sum(y.factor[y.middle[i]:y.first[i+1]]))
	for _, column := range y.column[y.first[i]:y.first[i+1]] {
		y.at[column] = 0
	}
	return steps
}

// gather returns the sum of some entries, each times x at its column.
func gather(entries []float64, columns []int32, x []float64) (total float64) {
	entries = entries[:len(columns)]
	for k, column := range columns {
		total += entries[k] * x[column]
	}
	return total
}

func (y *factors) precondition(x, b []float64) {
	for i, v := range b {
		from, to := y.first[i], y.middle[i]
		x[i] = v + gather(y.factor[from:to], y.column[from:to], x)
	}
	for i := len(b) - 1; i >= 0; i-- {
		from, to := y.middle[i], y.first[i+1]
		x[i] = (x[i] + gather(y.factor[from:to], y.column[from:to], x)) * y.inverse[i]
	}
}

func (y *factors) multiply(b, x []float64) {
	for i, v := range x {
		from, to := y.first[i], y.first[i+1]
		b[i] = y.diagonal[i]*v - gather(y.entry[from:to], y.column[from:to], x)
	}
}
