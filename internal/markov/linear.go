package markov

import (
	"math"
	"slices"
)

// A system is the equations (I - P) x = b of some states under a play, in floats. It is
// solved by BiCGSTAB (van der Vorst, 1992), with an incomplete LU factorisation that has
// no fill. Nothing here is proved: whoever uses a solution certifies it.
//
// The rows are in reverse order, the state that was found last first. Entries are those
// of P, so that the factors never subtract.
type system struct {
	first, middle []int32 // by row: where its entries begin, and those above the diagonal
	column        []int32
	entry, factor []float64
	diagonal      []float64 // the chance of not staying put
	inverse       []float64 // of each pivot
	slack         []float64 // while factorising: by how much each pivot outweighs the rest of its row
	complete      bool      // no fill was dropped

	// In a closed class, the matrix is singular. The gain is then one more unknown, which is
	// scale times the sum of x, and time is what it is multiplied by in each row.
	time  []float64
	scale float64

	at   []int32 // scratch, by column: its entry in the row at hand plus 1
	room []float64
}

// discount is the chance of leaving that keeps the factors of a closed class finite.
const discount = 1e-8

func resized[T int32 | float64](list []T, n int) []T { return slices.Grow(list[:0], n)[:n] }

// state sets up the equations of some states, which are marked, and factorises them.
// Time is nil unless they are a closed class.
func (y *system) state(f *floats, states []int32, time []float64) error {
	n, moves := len(states), 0
	for _, s := range states {
		moves += len(f.targets(f.chosen[s]))
	}
	if err := f.calc.Reserve(float64(100*n + 20*moves)); err != nil {
		return err
	}
	y.first, y.middle, y.at = resized(y.first, n+1)[:1], resized(y.middle, n), resized(y.at, n)
	y.diagonal, y.inverse, y.room = resized(y.diagonal, n), resized(y.inverse, n), resized(y.room, 5*n)
	y.slack = y.room[:n]
	y.column, y.entry, y.factor = resized(y.column, moves)[:0], resized(y.entry, moves)[:0], resized(y.factor, moves)[:0]
	y.time, y.complete = time, time == nil
	steps := 0
	for i := range int32(n) {
		y.addRow(f, i, states[int32(n)-1-i], int32(n))
		steps += y.factorise(i)
	}
	if time != nil {
		y.precondition(y.room[:n], time)
		y.scale = 1 / sum(y.room[:n])
	}
	return f.calc.Spend(float64(20*n + 5*moves + steps))
}

// addRow adds the row of state s, with its columns ascending, and leaves them in y.at.
func (y *system) addRow(f *floats, i, s, n int32) {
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
	y.diagonal[i], y.slack[i] = leaves+moves, leaves
	if y.time != nil {
		y.slack[i] = discount
	}
	y.first, y.factor = append(y.first, int32(len(y.column))), append(y.factor, y.entry[from:]...)
}

// factorise reduces row i by those before it, and returns about how many steps that took.
// As in the elimination of Grassmann, Taksar and Heyman, a pivot is the sum of all else.
func (y *system) factorise(i int32) (steps int) {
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

// kept is the share of dropped fill that counts as leaving, where two states lead to each other.
// The rest counts as staying put, which keeps the slow modes of a random walk (Gustafsson, 1978).
// Where play only goes one way, all of it has left.
const kept = 0.01

func sum(x []float64) (total float64) {
	for _, v := range x {
		total += v
	}
	return total
}

func dot(x, y []float64) (total float64) {
	y = y[:len(x)]
	for i, v := range x {
		total += v * y[i]
	}
	return total
}

func largest(x []float64) (most float64) {
	for _, v := range x {
		if !(math.Abs(v) <= most) {
			most = math.Abs(v)
		}
	}
	return most
}

// gather returns the sum of some entries, each times x at its column.
func gather(entries []float64, columns []int32, x []float64) (total float64) {
	entries = entries[:len(columns)]
	for k, column := range columns {
		total += entries[k] * x[column]
	}
	return total
}

// precondition solves by the factors alone.
func (y *system) precondition(x, b []float64) {
	for i, v := range b {
		from, to := y.first[i], y.middle[i]
		x[i] = v + gather(y.factor[from:to], y.column[from:to], x)
	}
	for i := len(b) - 1; i >= 0; i-- {
		from, to := y.middle[i], y.first[i+1]
		x[i] = (x[i] + gather(y.factor[from:to], y.column[from:to], x)) * y.inverse[i]
	}
}

func (y *system) multiply(b, x []float64) {
	for i, v := range x {
		from, to := y.first[i], y.first[i+1]
		b[i] = y.diagonal[i]*v - gather(y.entry[from:to], y.column[from:to], x)
	}
	if y.time != nil {
		gain := y.gain(x)
		for i, t := range y.time {
			b[i] += gain * t
		}
	}
}

func (y *system) gain(x []float64) float64 { return y.scale * sum(x) }

// solve sets x, and uses up r, the right-hand side. It stops once no residual is above
// enough, or they are lost in the rounding of x, or no progress is being made.
func (y *system) solve(f *floats, x, r []float64, enough float64) error {
	n := len(x)
	if y.complete {
		y.precondition(x, r)
		return nil
	}
	clear(y.room)
	clear(x)
	shadow, p, v, z, t := y.room[:n], y.room[n:2*n], y.room[2*n:3*n], y.room[3*n:4*n], y.room[4*n:]
	start := largest(r)
	for i := range r { // scaled, since squares of tiny chances would underflow
		r[i], shadow[i] = r[i]/start, float64(hashOf([]uint64{uint64(i + 1)})>>11)*0x1p-53-0.25
	}
	rho, alpha, omega := 1.0, 1.0, 1.0
	least, since := 1.0, 0
	var err error
	step := func(by float64, along []float64) (done bool) {
		for i := range r {
			x[i], r[i] = x[i]+by*z[i], r[i]-by*along[i]
		}
		left := largest(r)
		if left < least/2 {
			least, since = left, 0
		}
		since++
		err = f.calc.Spend(float64(5*n + 2*len(y.column)))
		return err != nil || left*start <= enough || left < 1e-15 || since > mostIdle+n/8
	}
	for start > 0 {
		next := dot(shadow, r)
		beta := next / rho * alpha / omega
		for i := range p {
			p[i] = r[i] + beta*(p[i]-omega*v[i])
		}
		y.precondition(z, p)
		y.multiply(v, z)
		rho, alpha = next, next/dot(shadow, v)
		if !finite(alpha) || step(alpha, v) {
			break
		}
		y.precondition(z, r)
		y.multiply(t, z)
		// Where the chain goes round in a cycle, the best step is next to none, which would stall
		// the method. So it is kept long (Sleijpen and van der Vorst, 1995).
		tt, rr, tr := dot(t, t), dot(r, r), dot(t, r)
		omega = math.Copysign(max(math.Abs(tr)/tt, 0.7*math.Sqrt(rr/tt)), tr)
		if !finite(omega) || step(omega, t) {
			break
		}
	}
	for i := range x {
		x[i] *= start
	}
	return err
}

// mostIdle is how many steps may pass, at the least, without the residual being halved.
const mostIdle = 400

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
