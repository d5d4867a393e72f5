package eval_test

import (
	"errors"
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

const usualPrograms = 200

var (
	oraclePrograms = flag.Int("programs", usualPrograms, "how many random programs to check against the oracle")
	oracleFirst    = flag.Int("first", 0, "the seed of the first of them")
)

var errNoVerdict = errors.New("the oracle has no verdict")

// refusals counts the programs that each mode gave no answer to.
type refusals map[string]int

// kinds is a set of the things that a program has in it.
type kinds map[string]bool

func (k kinds) note(kind string) { k[kind] = true }

// randomPrograms is a family of programs, each made from a list of choices.
type randomPrograms struct {
	count       int
	write       func(choices []byte) string
	judge       func(choices []byte, refused refusals, seen kinds) error
	mostRefused map[string]float64 // the share of programs that a mode may refuse, for a fair reason
	kinds       []string           // each must be in a program that is judged
}

func (r randomPrograms) check(t *testing.T) {
	judged, failures, refused, counts := 0, 0, refusals{}, map[string]int{}
	for seed := *oracleFirst; seed < *oracleFirst+r.count && failures < 8; seed++ {
		choices, seen := make([]byte, 300), kinds{}
		rng := rand.New(rand.NewPCG(uint64(seed), 0))
		for i := range choices {
			choices[i] = byte(rng.Uint32())
		}
		err := r.judge(choices, refused, seen)
		if errors.Is(err, errNoVerdict) {
			continue
		}
		judged++
		for kind := range seen {
			counts[kind]++
		}
		if err != nil {
			choices = r.shrink(choices)
			t.Errorf("seed %d:\n%s\n%v", seed, r.write(choices), r.judge(choices, refusals{}, kinds{}))
			failures++
		}
	}
	t.Logf("%d programs judged; refused: %v; kinds: %v", judged, refused, counts)
	if failures > 0 {
		return
	}
	if judged < r.count/2 {
		t.Errorf("the oracle judged only %d programs", judged)
	}
	for mode, most := range r.mostRefused {
		if float64(refused[mode]) > most*float64(judged) {
			t.Errorf("%s: %d of %d programs were refused, which is over %g%%", mode, refused[mode], judged, 100*most)
		}
	}
	for _, kind := range r.kinds {
		if counts[kind] == 0 && *oraclePrograms >= usualPrograms {
			t.Errorf("no program that was judged has %s", kind)
		}
	}
}

// shrink returns choices for a short program that still fails.
func (r randomPrograms) shrink(choices []byte) []byte {
	size, tried := len(r.write(choices)), map[string]bool{}
	deadline := time.Now().Add(10 * time.Second) // some failures are slow
	try := func(other []byte) {
		text := r.write(other)
		if len(text) < size && !tried[text] && len(tried) < 1500 && time.Now().Before(deadline) {
			tried[text] = true
			if err := r.judge(other, refusals{}, kinds{}); err != nil && !errors.Is(err, errNoVerdict) {
				choices, size = other, len(text)
			}
		}
	}
	for before := math.MaxInt; size < before; {
		before = size
		for i := 0; i < len(choices); i++ { //nolint:intrange // the list shrinks
			for _, n := range []int{32, 16, 8, 6, 5, 4, 3, 2, 1} {
				if i+n <= len(choices) {
					try(slices.Concat(choices[:i], choices[i+n:]))
					try(slices.Concat(choices[:i], []byte{0}, choices[min(i+n, len(choices)):]))
				}
			}
			if i < len(choices) {
				try(slices.Concat(choices[:i], []byte{choices[i] - 1}, choices[i+1:]))
			}
		}
	}
	return choices
}
