package markov

import (
	"context"
	"runtime"

	"github.com/luck/luck/internal/parallel"
)

// pivots are the incomplete LU factorisation that changes the diagonal alone (Pommerell, 1992).
// All else is read from the graph, so it takes one float a state. The states have to be marked.
type pivots struct {
	inverse []float64 // of each pivot

	// These are the play's own.
	states, chosen, place []int32
	firstMove, to, part   []int32
	chance                []float64
}

// row returns the moves of a row.
func (y *pivots) row(i int) (to, part []int32) {
	c := y.chosen[y.states[len(y.states)-1-i]]
	from, end := y.firstMove[c], y.firstMove[c+1]
	return y.to[from:end], y.part[from:end]
}

// state finds the pivots as [factors.factorise] does, and returns about how many steps that took.
func (y *pivots) state(of *system) (steps int) {
	n := len(of.states)
	*y = pivots{resized(y.inverse, n), of.states, of.chosen, of.place, of.firstMove, of.to, of.part, of.chance}
	slack, above := of.room[0], of.room[1]
	for i := range n {
		slack[i], above[i] = of.leak(), 0
		to, part := y.row(i)
		for k, target := range to {
			switch j, p := n-int(y.place[target]), y.chance[part[k]]; {
			case j == n:
				slack[i] += p
			case j > i:
				above[i] += p
			case j < i:
				back, share := 0.0, 1.0
				further, parts := y.row(j)
				for l, next := range further {
					if n-int(y.place[next]) == i {
						back, share = back+y.chance[parts[l]], kept
					}
				}
				slack[i] += p * y.inverse[j] * (slack[j] + share*max(above[j]-back, 0))
				steps += len(further)
			}
		}
		y.inverse[i] = 1 / (slack[i] + above[i])
	}
	return steps
}

// gather returns the sum of the entries of a row, in so many columns from one on, each times x there.
func (y *pivots) gather(i int, x []float64, from int) (total float64) {
	to, part := y.row(i)
	part = part[:len(to)]
	place, chance, last := y.place, y.chance, len(y.states)-from
	for k, target := range to {
		if j := uint(last - int(place[target])); j < uint(len(x)) {
			total += chance[part[k]] * x[j]
		}
	}
	return total
}

func (y *pivots) precondition(x, b []float64) {
	for i, v := range b {
		x[i] = (v + y.gather(i, x[:i], 0)) * y.inverse[i]
	}
	for i := len(x) - 1; i >= 0; i-- {
		x[i] += y.gather(i, x[i+1:], i+1) * y.inverse[i]
	}
}

func (y *pivots) multiply(b, x []float64) {
	const rows = 1 << 14
	n, place, chance := len(x), y.place, y.chance
	_ = parallel.Parts(context.Background(), (n+rows-1)/rows, runtime.GOMAXPROCS(0), func(block int) error {
		for i := block * rows; i < min(n, (block+1)*rows); i++ {
			to, part := y.row(i)
			total := 0.0
			for k, target := range to {
				gap := x[i]
				if j := n - int(place[target]); j < n {
					gap -= x[j]
				}
				total += chance[part[k]] * gap
			}
			b[i] = total
		}
		return nil
	})
}
