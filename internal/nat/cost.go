package nat

import (
	"context"
	"math"
	"runtime"

	"github.com/luck/luck/internal/parallel"
)

// A Cost estimates an operation's time on one core and its peak memory. It
// depends on the input alone, is right within a factor of about 2 on a current
// x86-64 processor, and is finite however large the work.
type Cost struct{ Nanos, Bytes float64 }

// The unit costs, in nanoseconds. BenchmarkOperations reports the ratio of
// estimated to real time.
const (
	wordNanos  = 0.42 // a word in a pass of add, addMul or subMul
	callNanos  = 5    // starting such a pass
	freshNanos = 1    // allocating a word
	bigNanos   = 25   // starting an operation of math/big
	planNanos  = 400  // choosing a method and setting it up
)

// searchNanos is the cost of findForm, for each entry.
const searchNanos = 6

// wordsFor returns the stride of numbers up to 2^bits.
func wordsFor(bits float64) float64 { return math.Floor(bits/wordBits) + 1 }

// plus returns the cost of doing c and then d, which reuses its memory.
func (c Cost) plus(d Cost) Cost { return Cost{c.Nanos + d.Nanos, max(c.Bytes, d.Bytes)} }

// fresh returns the cost of allocating words.
func fresh(words float64) Cost { return Cost{words * freshNanos, words * 8} }

// padded adds to c, the cost of a result of n entries, that of padding it to
// total entries.
func (c Cost) padded(n, total, bits float64) Cost {
	if n == total {
		return c
	}
	return c.plus(fresh((n + total) * wordsFor(bits)))
}

// sharedNanos is the least work that repays waking another core.
const sharedNanos = 300e3

// workers returns the number of cores to use for work of the given length.
func workers(nanos float64) int {
	if nanos < sharedNanos {
		return 1
	}
	return int(min(float64(runtime.GOMAXPROCS(0)), 2*nanos/sharedNanos))
}

// each runs job(0) to job(n-1), which take about nanos in all, on as many cores
// as pay.
func each(ctx context.Context, n int, nanos float64, job func(i int) error) error {
	return parallel.Parts(ctx, n, workers(nanos), job)
}
