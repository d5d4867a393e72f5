package stats

import (
	"iter"
	"math"
)

// Streaks is the Wald–Wolfowitz runs test: given how many rolls were high and
// how many low, do they change over too seldom or too often?
type Streaks struct {
	High, Low int64
	Runs      int64 // unbroken stretches of one or the other
	Longest   int64
	Expected  float64 // runs, if order is random
	P         LogP    // exact: twice the smaller tail
}

// TestStreaks runs the test on rolls in order, where true is high.
func TestStreaks(rolls iter.Seq[bool]) Streaks {
	var s Streaks
	var length int64
	previous := false
	for high := range rolls {
		if s.Runs == 0 || high != previous {
			s.Runs, length = s.Runs+1, 0
		}
		if high {
			s.High++
		} else {
			s.Low++
		}
		previous, length = high, length+1
		s.Longest = max(s.Longest, length)
	}
	s.Expected = float64(s.Runs)
	if s.High == 0 || s.Low == 0 {
		return s
	}
	s.Expected = 1 + 2*float64(s.High)*float64(s.Low)/float64(s.High+s.Low)
	s.P = min(min(s.tail(-1), s.tail(1))+math.Ln2, 0)
	return s
}

// tail sums the chances of the runs seen and of all beyond, in one direction.
func (s Streaks) tail(step int64) LogP {
	if float64(step)*(s.Expected-float64(s.Runs)) > 2 {
		return 0 // it is the larger tail, which is never used
	}
	sum := impossible
	for r := s.Runs; r >= 2; r += step {
		term := s.chance(r)
		sum = sum.plus(term)
		if term < sum-80 {
			break
		}
	}
	return sum
}

// chance counts the ways to cut both kinds into stretches that alternate.
func (s Streaks) chance(runs int64) LogP {
	ways := func(a, b int64) LogP { return logChoose(s.High-1, a-1) + logChoose(s.Low-1, b-1) }
	half := runs / 2
	return ways(half, runs-half).plus(ways(runs-half, half)) - logChoose(s.High+s.Low, s.High)
}

func logChoose(n, k int64) LogP {
	return binomial{n, 0.5, 0.5}.logPMF(k) + LogP(float64(n)*math.Ln2)
}

// NoneOf returns the chance that n tries drawn at random from total tries, of
// which some were successes, hold no success: one tail of Fisher's exact test.
func NoneOf(n, successes, total int64) LogP {
	return min(logChoose(total-successes, n)-logChoose(total, n), 0)
}
