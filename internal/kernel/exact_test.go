package kernel

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

// An exact vector holds w[i] × 2^exp at index i. Every float64 is such a number.
type exact struct {
	w   []*big.Int
	exp int
}

func zeros(n, exp int) exact {
	x := exact{make([]*big.Int, n), exp}
	for i := range x.w {
		x.w[i] = new(big.Int)
	}
	return x
}

func exactOf(p []float64) exact {
	x := zeros(len(p), 0)
	for _, v := range p {
		if f := big.NewFloat(v); v != 0 {
			x.exp = min(x.exp, f.MantExp(nil)-int(f.MinPrec()))
		}
	}
	for i, v := range p {
		f := big.NewFloat(v)
		f.SetMantExp(f, -x.exp).Int(x.w[i])
	}
	return x
}

func (x exact) times(y exact) exact {
	z := zeros(len(x.w)+len(y.w)-1, x.exp+y.exp)
	var t big.Int
	for j, b := range y.w {
		if b.Sign() == 0 {
			continue
		}
		for i, a := range x.w {
			z.w[i+j].Add(z.w[i+j], t.Mul(a, b))
		}
	}
	return z
}

func (x exact) power(n int) exact {
	z := exactOf([]float64{1})
	for range n {
		z = z.times(x)
	}
	return z
}

// sum adds up the entries from lo up to hi.
func (x exact) sum(lo, hi int) *big.Float {
	var s big.Int
	for i := max(lo, 0); i < min(hi, len(x.w)); i++ {
		s.Add(&s, x.w[i])
	}
	f := precise(0).SetInt(&s)
	return f.SetMantExp(f, x.exp)
}

func (x exact) floats() []*big.Float {
	f := make([]*big.Float, len(x.w))
	for i := range f {
		f[i] = x.sum(i, i+1)
	}
	return f
}

func precise(x float64) *big.Float { return new(big.Float).SetPrec(192).SetFloat64(x) }

// excess returns by how much got misses want beyond the relative error rel.
func excess(got float64, want *big.Float, rel float64) *big.Float {
	d := precise(got)
	d.Abs(d.Sub(d, want))
	if d.Sub(d, precise(0).Mul(precise(got), precise(rel))).Sign() < 0 {
		return precise(0)
	}
	return d
}

// checkResult holds r to all that Result promises. truth[i] is the chance of
// index start+i, and the bounds must be of some use.
func checkResult(t *testing.T, r Result, start int, truth []*big.Float) {
	t.Helper()
	if !(r.Rel <= 2e-10 && r.Abs <= 1e-280) {
		t.Errorf("bounds are too wide: Rel %g, Abs %g", r.Rel, r.Abs)
	}
	if r.Start < start || r.Start+len(r.P) > start+len(truth) {
		t.Fatalf("window %d+%d is not within %d+%d", r.Start, len(r.P), start, len(truth))
	}
	abs := precise(0)
	for i, want := range truth {
		got := 0.0
		if at := start + i - r.Start; 0 <= at && at < len(r.P) {
			got = r.P[at]
			if (got == 0) != (want.Sign() == 0) || got != 0 && !(got >= Floor) {
				t.Fatalf("index %d: got %g, want %.17g", start+i, got, want)
			}
		}
		if abs.Add(abs, excess(got, want, r.Rel)).Cmp(precise(r.Abs)) > 0 {
			t.Fatalf("index %d: got %.17g, want %.17g; past Rel %g, Abs %g", start+i, got, want, r.Rel, r.Abs)
		}
	}
}

// checkTwins holds two results for one question to the sum of their bounds.
func checkTwins(t *testing.T, fast, slow Result) {
	t.Helper()
	if fast.Rel > 2e-10 {
		t.Errorf("Rel %g is too wide", fast.Rel)
	}
	at := func(r Result, i int) (float64, bool) {
		if i -= r.Start; 0 <= i && i < len(r.P) {
			return r.P[i], true
		}
		return 0, false
	}
	var abs float64
	for i := min(fast.Start, slow.Start); i < max(fast.Start+len(fast.P), slow.Start+len(slow.P)); i++ {
		x, inX := at(fast, i)
		y, inY := at(slow, i)
		abs += max(math.Abs(x-y)-x*fast.Rel-y*slow.Rel, 0)
		if !(abs <= fast.Abs+slow.Abs) || inX && inY && (x == 0) != (y == 0) {
			t.Fatalf("index %d: %.17g (Rel %g) against %.17g (Rel %g)", i, x, fast.Rel, y, slow.Rel)
		}
	}
}

// A shape gives the weight of index i of n.
type shape struct {
	name   string
	weight func(rng *rand.Rand, i, n float64) float64
}

func bell(i, centre, sd float64) float64 {
	z := (i - centre) / sd
	return max(math.Exp(-z*z/2), Floor)
}

func when(ok bool, x float64) float64 {
	if ok {
		return x
	}
	return 0
}

func shapes() []shape {
	type rng = *rand.Rand
	return []shape{
		{"flat", func(rng, float64, float64) float64 { return 1 }},
		{"ramp", func(_ rng, i, _ float64) float64 { return 2*i + 1 }},
		{"noise", func(r rng, _, _ float64) float64 { return 0.01 + r.Float64() }},
		{"bell", func(_ rng, i, n float64) float64 { return bell(i, n/2, n/74) }},
		{"decay", func(_ rng, i, n float64) float64 { return math.Exp(-690 * i / n) }},
		{"bimodal", func(_ rng, i, n float64) float64 { return bell(i, n/8, n/60) + 1e-4*bell(i, n*0.9, n/90) }},
		{"gap", func(_ rng, i, n float64) float64 { return when(i < n/10 || i >= n*0.8, i+1) }},
		{"spike", func(_ rng, i, n float64) float64 { return 1e-20 + when(i == math.Floor(n/3), 1) }},
		{"comb", func(_ rng, i, _ float64) float64 { return when(int(i)%7 == 0, i+1) }},
		{"parity", func(_ rng, i, _ float64) float64 { return 1e-9 + when(int(i)%2 == 0, 1) }},
		{"sparse", func(r rng, i, _ float64) float64 { return when(i == 0 || r.IntN(30) == 0, 0.1+r.Float64()) }},
		{"wild", func(r rng, i, _ float64) float64 { return when(i == 0 || r.IntN(4) > 0, math.Exp(-700*r.Float64())) }},
		{"padded", func(_ rng, i, n float64) float64 { return when(i >= math.Floor(n/4) && i <= n/2, 1+i) }},
	}
}

func (s shape) vector(n int) []float64 {
	rng := rand.New(rand.NewPCG(uint64(n), 1))
	p := make([]float64, n)
	for i := range p {
		p[i] = s.weight(rng, float64(i), float64(n))
	}
	return normalised(p)
}

func normalised(p []float64) []float64 {
	mass := sum(p)
	for i, x := range p {
		p[i] = when(x > 0, max(x/mass, Floor))
	}
	return p
}

func named(name string, n int) []float64 {
	for _, s := range shapes() {
		if s.name == name {
			return s.vector(n)
		}
	}
	panic("no shape " + name)
}

// critHit is the better of two rolls from lo to hi, times 2.5 with chance 2/5.
func critHit(lo, hi int) []float64 {
	p := make([]float64, hi*5/2+1)
	n := float64(hi - lo + 1)
	for d := lo; d <= hi; d++ {
		x := float64(2*(d-lo)+1) / (n * n)
		p[d] += 0.6 * x
		p[d*5/2] += 0.4 * x
	}
	return p
}

// rareProc is 0 to 10, or once in a thousand that much.
func rareProc(damage int) []float64 {
	p := make([]float64, damage+1)
	AddScaled(p, named("flat", 11), 0.999)
	p[damage] = 0.001
	return p
}

// swing lands with that chance for 0 to top.
func swing(chance float64, top int) []float64 {
	p := make([]float64, top+1)
	for i := range p {
		p[i] = chance / float64(top+1)
	}
	p[0] += 1 - chance
	return p
}

func must(r Result, err error) Result {
	if err != nil {
		panic(err)
	}
	return r
}

// between adds up the chances of r from lo to hi.
func between(r Result, lo, hi int) float64 {
	return sum(r.P[max(lo-r.Start, 0) : min(hi-r.Start, len(r.P)-1)+1])
}

func checkNear(t *testing.T, what string, got, want, rel float64) {
	t.Helper()
	if !(math.Abs(got-want) <= rel*math.Abs(want)) {
		t.Errorf("%s = %.17g, want %.17g within %g", what, got, want, rel)
	}
}
