package stats

import (
	"math"
	"sort"

	"github.com/luck/luck/internal/num"
)

// normal is how many standard errors a 95% interval reaches.
const normal = 1.959963984540054

// Student returns how many standard errors a 95% interval reaches, where the
// standard error comes from n > 1 values itself.
func Student(n int64) float64 {
	degrees := float64(n - 1)
	if n > 200 { // Fisher's expansion, which is right to six digits here
		return normal + (2.3722712+2.8224986/degrees)/degrees
	}
	// With t = sqrt(degrees) tan(angle), the chance of falling within t is a short series in
	// the angle's cosine (Abramowitz and Stegun, 26.7.3 and 26.7.4).
	within := func(angle float64) float64 {
		sin, cos := math.Sincos(angle)
		odd := (n - 1) % 2
		sum, term := 0.0, math.Pow(cos, float64(odd))
		for k := odd; k < n-2; k += 2 {
			sum, term = sum+term, term*cos*cos*float64(k+1)/float64(k+2)
		}
		if odd == 1 {
			return (angle + sin*sum) * 2 / math.Pi
		}
		return sin * sum
	}
	const steps = 1 << 30
	i := sort.Search(steps, func(i int) bool { return within(math.Pi/2*float64(i)/steps) >= 1-Alpha })
	return math.Sqrt(degrees) * math.Tan(math.Pi/2*float64(i)/steps)
}

// Chance estimates a chance from k successes in n > 0 runs. Its error reaches the
// further end of the Clopper–Pearson interval or, where both counts are large, of
// Wilson's with a correction for continuity, which then agrees with it to 1%.
func Chance(k, n int64) num.Figure {
	const large = 1000
	fewer, runs := min(k, n-k), float64(n)
	p := float64(fewer) / runs
	var high float64
	if fewer < large {
		high = lowerLimit(n-fewer, n).q
	} else {
		const z2 = normal * normal
		x := p + 0.5/runs
		high = (x + z2/(2*runs) + normal*math.Sqrt(x*(1-x)/runs+z2/(4*runs*runs))) / (1 + z2/runs)
	}
	return num.Sampled(float64(k)/runs, high-p)
}

// QuantileRanks returns the ranks, from 1, of the two among n sorted values that hold
// the p-quantile between them with confidence 95%. One that is below 1 or above n
// says that the values are too few to bound that side.
func QuantileRanks(p float64, n int64) (low, high int64) {
	beyond := func(b binomial) int64 {
		from := int64(float64(n) * b.p)
		reach := int(min(n-from, int64(4*math.Sqrt(float64(n)*b.p*b.q))+8)) + 1
		return from + int64(sort.Search(reach, func(i int) bool { return b.atLeast(from+int64(i)).Float() <= Alpha/2 }))
	}
	return n + 1 - beyond(binomial{n, 1 - p, p}), beyond(binomial{n, p, 1 - p})
}

// Moments are the sums of the first four powers of some values. They keep their
// digits if the values are measured from one of themselves.
type Moments struct {
	N    int64
	sums [4]float64
}

// Add counts a value.
func (m *Moments) Add(x float64) {
	square := x * x
	m.N++
	m.sums[0] += x
	m.sums[1] += square
	m.sums[2] += square * x
	m.sums[3] += square * square
}

// Sum returns the total of the values.
func (m Moments) Sum() float64 { return m.sums[0] }

// shifted returns the sums that the values would have with d added to each.
func (m Moments) shifted(d float64) [4]float64 {
	n, s := float64(m.N), m.sums
	return [4]float64{
		s[0] + d*n,
		s[1] + d*(2*s[0]+d*n),
		s[2] + d*(3*s[1]+d*(3*s[0]+d*n)),
		s[3] + d*(4*s[2]+d*(6*s[1]+d*(4*s[0]+d*n))),
	}
}

// Merge counts the values of other, with shift added to each.
func (m *Moments) Merge(other Moments, shift float64) {
	m.N += other.N
	for i, sum := range other.shifted(shift) {
		m.sums[i] += sum
	}
}

// central returns the mean, and the second to fourth moments about it.
func (m Moments) central() (mean, second, third, fourth float64) {
	n := float64(m.N)
	s := m.shifted(-m.sums[0] / n)
	return m.sums[0] / n, s[1] / n, s[2] / n, s[3] / n
}

// Mean estimates the mean, with Student's interval. It has none if the values show
// no spread, since a rare other value could be anywhere.
func (m Moments) Mean() num.Figure {
	mean, second, _, _ := m.central()
	if !(second > 0) || m.N < 2 {
		return num.Sampled(mean, math.Inf(1))
	}
	return num.Sampled(mean, Student(m.N)*math.Sqrt(second/float64(m.N-1)))
}

// SD estimates the standard deviation. Its interval comes from the fourth moment,
// and so does not take the values to be normal.
func (m Moments) SD() num.Figure {
	_, second, _, fourth := m.central()
	if !(second > 0) || m.N < 2 {
		return num.Sampled(max(second, 0), math.Inf(1))
	}
	n := float64(m.N)
	sd := math.Sqrt(second * n / (n - 1))
	// This is the relative error of the variance. Its logarithm is nearer to normal than it is.
	relative := Student(m.N) * math.Sqrt(max(fourth/second/second-1, 0)/n+4/(n*(n-1)))
	return num.Sampled(sd, sd*math.Expm1(relative/2))
}

// Skewed reports whether the values are too few, for how lopsided they are, to trust
// the interval of their mean: by Cochran's rule, as Sugden, Smith and Jones (2000) give it.
func (m Moments) Skewed() bool {
	_, second, third, _ := m.central()
	skew := third / second / math.Sqrt(second)
	return second > 0 && float64(m.N) < 28+25*skew*skew
}
