package nat

import (
	"math/big"
	"math/bits"
)

// Everyday rolls have totals that fit one word. They skip all planning, and
// their arithmetic may wrap on the way to a result that fits.

// smallProducts is the most multiplications that cost less than a plan.
const smallProducts = 2000

func smallCost(products, entries float64) Cost {
	return Cost{40 + 0.5*products + entries*freshNanos, 8 * entries}
}

// wordSum returns v's total, and whether v has stride 1 and that fits a word.
func wordSum(v Vec) (uint, bool) {
	if v.Stride != 1 {
		return 0, false
	}
	hi, lo := columnSum(v.Words, 1)
	return lo, hi == 0
}

// fitsWord reports whether n draws of a total between 1 and a word's maximum.
func fitsWord(a Vec, n int) bool {
	sum, ok := wordSum(a)
	if !ok || sum == 0 || n >= wordBits {
		return false
	}
	var hi uint
	for total := sum; n > 1 && hi == 0; n-- {
		hi, total = bits.Mul(total, sum)
	}
	return hi == 0
}

func wordPower(x big.Word, n int) big.Word {
	z := big.Word(1)
	for ; n > 0; n, x = n/2, x*x {
		if n%2 == 1 {
			z *= x
		}
	}
	return z
}

func smallConvolve(a, b Vec) bool {
	if len(a.Words)*len(b.Words) > smallProducts {
		return false
	}
	x, okA := wordSum(a)
	y, okB := wordSum(b)
	hi, _ := bits.Mul(x, y)
	return okA && okB && hi == 0
}

// convolveWords multiplies z[:n] by b in place. The rest of z is zero.
func convolveWords(z []big.Word, n int, b []big.Word) {
	for i := n - 1; i >= 0; i-- {
		m := z[i]
		z[i] = 0
		addScaledWords(z[i:], b, m)
	}
}

// addScaledWords adds m*x[i] to z[i], with no carry from one entry to the next.
func addScaledWords(z, x []big.Word, m big.Word) {
	z = z[:len(x)]
	for i, w := range x {
		z[i] += m * w
	}
}

func powerProducts(a Vec, n int) float64 {
	size := float64(a.Len()) * float64(n)
	return size * (size - float64(a.Len())) / 2
}

func smallPower(a Vec, n int) bool { return powerProducts(a, n) <= 2*smallProducts && fitsWord(a, n) }

func powerWords(a []big.Word, n int) Vec {
	out := Make(n*(len(a)-1)+1, 1)
	copy(out.Words, a)
	for j := 1; j < n; j++ {
		convolveWords(out.Words, j*(len(a)-1)+1, a)
	}
	return out
}

func highestWords(a []big.Word, n int) Vec {
	out := Make(len(a), 1)
	var atMost, below big.Word
	for i, w := range a {
		atMost += w
		all := wordPower(atMost, n)
		out.Words[i], below = all-below, all
	}
	return out
}

// pascal returns row n, below 64, of Pascal's triangle.
func pascal(n int) (row [wordBits]big.Word) {
	row[0] = 1
	for j := range n {
		hi, lo := bits.Mul(uint(row[j]), uint(n-j))
		q, _ := bits.Div(hi, lo, uint(j+1))
		row[j+1] = big.Word(q)
	}
	return row
}

// thresholdWords is thresholds for a total that fits a word.
func thresholdWords(a []big.Word, n, k int) Vec {
	out, d := Make(len(a)*k, 1), n-k
	choose := pascal(n)
	var edge [wordBits]big.Word // edge[i] is C(d+i, d)
	edge[0] = 1
	for range d + 1 {
		for i := 1; i < k; i++ {
			edge[i] += edge[i-1]
		}
	}
	var below big.Word
	for f, w := range a {
		s, v := wordPower(below+w, d), wordPower(below, d+1)
		below += w
		for i := range k {
			s, v = below*s-edge[i]*v, v*w
			out.Words[f*k+k-1-i] = choose[k-1-i] * s
		}
	}
	return out
}

// keepDieWords is keepDie for a total that fits a word.
func keepDieWords(ways []big.Word, faces, k int) Vec {
	out := make([]big.Word, k*(faces-1)+1)
	choose := pascal(k)
	for j := k - 1; j >= 0; j-- {
		for i := 1; i <= j; i++ {
			choose[i] -= choose[i-1]
		}
		var sum big.Word
		for i, w := range out {
			sum += w
			out[i] = sum
		}
		for f := range faces {
			c := ways[f*k+j]
			for i, at := 0, k*f+j; i <= j && at < len(out); i, at = i+1, at+faces-1-f {
				out[at] += c * choose[i]
				c = -c
			}
		}
	}
	return Vec{1, out}
}
