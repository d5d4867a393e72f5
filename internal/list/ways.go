package list

import "math"

// Choose returns about how many ways there are to take k of n items.
func Choose(n, k int64) float64 {
	if k > n {
		return 0
	}
	a, _ := math.Lgamma(float64(n + 1))
	b, _ := math.Lgamma(float64(k + 1))
	c, _ := math.Lgamma(float64(n - k + 1))
	return math.Round(math.Exp(a - b - c))
}

// Multisets returns about how many sorted rolls n dice have.
func Multisets(faces, n int64) float64 { return Choose(n+faces-1, n) }
