package markov

import (
	"math"
	"slices"
	"sync"
)

// A system is the equations (I - P) x = b of some states under a play, in floats. It is
// solved by BiCGSTAB (van der Vorst, 1992), with an incomplete LU factorisation.
// Nothing here is proved: whoever uses a solution certifies it.
//
// The rows are in reverse order, the state that was found last first.
type system struct {
	*floats
	states []int32
	moves  int

	matrix  matrix // one of the next two
	factors factors
	pivots  pivots

	// In a closed class, which is the whole graph, the matrix is singular. The gain is then one
	// more unknown, which is scale times the sum of x, and is in each row where a pass begins.
	closed bool
	scale  float64

	room [4][]float64 // scratch, by row
}

// A matrix is I - P, with a factorisation.
type matrix interface {
	multiply(b, x []float64)
	// precondition solves by the factors alone. The two vectors may be one.
	precondition(x, b []float64)
}

// mostFactors is the most bytes that go into factors, unless they solve a system outright.
// Pivots take next to no memory, but up to twice the time.
var mostFactors = 64 << 20

func resized[T int32 | float64 | estimate](list []T, n int) []T { return slices.Grow(list[:0], n)[:n] }

// state sets up the equations of some states, and factorises them.
func (y *system) state(f *floats, states []int32, closed bool) error {
	n := len(states)
	y.floats, y.states, y.closed, y.moves = f, states, closed, 0
	for _, s := range states {
		y.moves += len(f.targets(f.chosen[s]))
	}
	const vectors = 72 // bytes a state, with those of floats
	size := factorBytes(n, y.moves)
	if err := f.calc.Reserve(float64(vectors * n)); err != nil {
		return err
	}
	f.mark(states)
	defer f.unmark(states)
	for i := range y.room {
		y.room[i] = resized(y.room[i], n)
	}
	steps, worth := 0, size <= mostFactors
	if !worth && !closed { // the first rows tell whether any fill would be dropped
		steps = y.factors.state(y, min(n, 8+n/64))
		worth = y.factors.complete
	}
	if worth && f.calc.Reserve(float64(vectors*n+size)) == nil {
		y.matrix, steps = &y.factors, steps+y.factors.state(y, n)
	} else {
		y.factors = factors{}
		y.matrix, steps = &y.pivots, steps+y.pivots.state(y)
	}
	if closed {
		time := y.room[0]
		clear(time)
		y.addGain(time, 1)
		y.matrix.precondition(time, time)
		y.scale = 1 / sum(time)
	}
	return f.calc.Spend(float64(20*n + 5*y.moves + steps))
}

func (y *system) complete() bool { return y.factors.complete }

// leak returns a chance of leaving that keeps the factors of a closed class finite.
func (y *system) leak() float64 {
	if y.closed {
		return 1e-8
	}
	return 0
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

// noise is the shadow residual of BiCGSTAB, which repeats so that it takes no memory.
var noise = sync.OnceValue(func() []float64 {
	x := make([]float64, 2039)
	for i := range x {
		x[i] = float64(hashOf([]uint64{uint64(i + 1)})>>11)*0x1p-53 - 0.25
	}
	return x
})

// shadow returns the dot product of a vector and the noise.
func shadow(x []float64) (total float64) {
	for part := range slices.Chunk(x, len(noise())) {
		total += dot(part, noise())
	}
	return total
}

func (y *system) multiply(b, x []float64) {
	y.matrix.multiply(b, x)
	if y.closed {
		y.addGain(b, y.gain(x))
	}
}

func (y *system) gain(x []float64) float64 { return y.scale * sum(x) }

func (y *system) addGain(b []float64, gain float64) {
	for s, begins := range y.begins {
		if begins {
			b[len(b)-1-s] += gain
		}
	}
}

// solve sets x, and uses up r, the right-hand side. It stops once no residual is above
// enough, or they are lost in the rounding of x, or no progress is being made.
func (y *system) solve(x, r []float64, enough float64) error {
	n := len(x)
	if y.complete() {
		y.matrix.precondition(x, r)
		return nil
	}
	y.mark(y.states)
	defer y.unmark(y.states)
	p, v, z, t := y.room[0], y.room[1], y.room[2], y.room[3]
	clear(p)
	clear(v)
	clear(x)
	start := largest(r)
	for i := range r { // scaled, since squares of tiny chances would underflow
		r[i] /= start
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
		err = y.calc.Spend(float64(5*n + 2*y.moves))
		return err != nil || left*start <= enough || left < 1e-15 || since > mostIdle+n/8
	}
	for start > 0 {
		next := shadow(r)
		beta := next / rho * alpha / omega
		for i := range p {
			p[i] = r[i] + beta*(p[i]-omega*v[i])
		}
		y.matrix.precondition(z, p)
		y.multiply(v, z)
		rho, alpha = next, next/shadow(v)
		if !finite(alpha) || step(alpha, v) {
			break
		}
		y.matrix.precondition(z, r)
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
