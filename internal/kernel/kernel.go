package kernel

import (
	"context"
	"runtime"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/parallel"
)

// Floor is the least chance that a vector holds for something possible.
const Floor = 0x1p-1000

const (
	// unit bounds the relative error of one rounding. It is 1% above the true
	// 2^-53, which pays for the second-order terms of every count of roundings
	// and for the rounding of the bounds themselves.
	unit = 1.01 * 0x1p-53

	// lift scales one factor of a product so that the product of two chances
	// is a normal number: it neither underflows nor takes the slow path.
	lift = 1 / Floor

	// maxLen is the longest vector that the package will allocate. Callers
	// are expected to apply a lower limit of their own first.
	maxLen = 1 << 29
)

// Result is a window of a distribution: P[i] is the chance of index Start+i.
//
// Inside the window an entry is 0 if and only if it is impossible, and a
// possible one is at least Floor. Ends that come to Floor or less may be cut
// off. Taking the inputs as exact, the truth is P[i]*(1+d[i]) + e[i], where
// |d[i]| <= Rel and the sum of |e[i]|, with the ends cut off, is at most Abs.
type Result struct {
	Start    int
	P        []float64
	Rel, Abs float64
}

// trimmed returns r without its ends of Floor or less, and with those and the
// entries raised to Floor counted in Abs. One possible entry always remains.
func (r Result) trimmed() Result {
	r.Abs += floorError(r.P)
	lo, hi := span(r.P, Floor)
	if lo == hi {
		lo, hi = span(r.P, 0)
		hi = min(hi, lo+1)
	}
	r.Start += lo
	r.P = r.P[lo:hi]
	return r
}

// floorError bounds the error of the entries of p that stand at Floor.
func floorError(p []float64) float64 {
	n := 0
	for _, x := range p {
		if x == Floor {
			n++
		}
	}
	return float64(n) * (2 * Floor)
}

// span returns the shortest p[lo:hi] that holds every entry above least.
func span(p []float64, least float64) (lo, hi int) {
	hi = len(p)
	for hi > 0 && p[hi-1] <= least {
		hi--
	}
	for lo < hi && p[lo] <= least {
		lo++
	}
	return lo, hi
}

// lower undoes lift, keeping a possible entry at Floor or above.
func lower(x float64) float64 {
	switch {
	case x >= 1:
		return x * Floor
	case x > 0:
		return Floor
	}
	return 0
}

// compound returns the relative error of two relative errors in a row.
func compound(a, b float64) float64 { return (a + b + a*b) * (1 + 4*unit) }

// sum adds up p with an error of little more than one rounding.
func sum(p []float64) float64 {
	var s dd
	for _, x := range p {
		s = s.plus(x)
	}
	return s.float()
}

func nonzeros(p []float64) int {
	n := 0
	for _, x := range p {
		if x != 0 {
			n++
		}
	}
	return n
}

// stride returns the greatest common divisor of g and the possible indices of p.
func stride(p []float64, g int) int {
	for i := 1; i < len(p) && g != 1; i++ {
		if p[i] != 0 {
			g = gcd(i, g)
		}
	}
	return g
}

func gcd(a, b int) int { return int(num.GCDInt(uint64(a), uint64(b))) }

// squeeze returns every step-th entry of p.
func squeeze(p []float64, step int) []float64 {
	if step <= 1 {
		return p
	}
	q := make([]float64, (len(p)-1)/step+1)
	for i := range q {
		q[i] = p[i*step]
	}
	return q
}

// spread returns the distribution of step times the index of r.
func (r Result) spread(step int) (Result, error) {
	if step <= 1 || len(r.P) == 0 {
		return r, nil
	}
	if err := checkLen(float64(len(r.P)-1) * float64(step)); err != nil {
		return Result{}, err
	}
	p := make([]float64, (len(r.P)-1)*step+1)
	for i, x := range r.P {
		p[i*step] = x
	}
	r.Start, r.P = r.Start*step, p
	return r, nil
}

func checkLen(n float64) error {
	if n > maxLen {
		return fault.Limitf("the work needs a table of %.3g chances, past the fixed limit of %d", n, maxLen)
	}
	return nil
}

// onAllCores runs job(0) to job(n-1), or until ctx is done.
func onAllCores(ctx context.Context, n int, job func(int)) error {
	return parallel.Parts(ctx, n, runtime.GOMAXPROCS(0), func(i int) error {
		job(i)
		return nil
	})
}

// scaledRound is how many entries the vector loop of AddScaled takes at a time.
const scaledRound = 16

// AddScaled adds c*src[i] to dst[i], with two roundings at most. A positive
// product under Floor counts as Floor. dst must be at least as long as src.
func AddScaled(dst, src []float64, c float64) {
	if c == 0 {
		return
	}
	least := Floor / min(c, 1) * (1 + 4*unit)
	dst = dst[:len(src)]
	if len(src) >= scaledRound {
		done := addScaledFast(dst, src, c)
		dst, src = dst[done:], src[done:]
	}
	for i, x := range src {
		if x > least {
			dst[i] += c * x
		} else if x != 0 {
			dst[i] += lower(x * lift * c)
		}
	}
}
