package kernel

import (
	"context"
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"github.com/luck/luck/internal/fault"
)

// A method fills out with the convolution of a and b, whose ends are possible.
type method func(ctx context.Context, out, a, b []float64) (rel, abs float64, err error)

func byChoice(ctx context.Context, out, a, b []float64) (rel, abs float64, err error) {
	return multiply(ctx, out, a, b, plainGoal())
}

func byFilter(ctx context.Context, out, a, b []float64) (rel, abs float64, err error) {
	f := newFilter(a)
	rel, err = f.apply(ctx, out, 0, b, false)
	return rel, 0, err
}

func byScatter(ctx context.Context, out, a, b []float64) (rel, abs float64, err error) {
	rel, err = scatter(ctx, out, a, b)
	return rel, 0, err
}

// byTransform spares no transform, however cheap the direct way would be.
func byTransform(ctx context.Context, out, a, b []float64) (rel, abs float64, err error) {
	return newPair(a, b).byTilts(ctx, out, plainGoal(), 1e-3)
}

func (m method) run(t *testing.T, a, b []float64) Result {
	aLo, aHi := span(a, 0)
	bLo, bHi := span(b, 0)
	r := Result{Start: aLo + bLo, P: make([]float64, aHi-aLo+bHi-bLo-1)}
	var err error
	r.Rel, r.Abs, err = m(t.Context(), r.P, a[aLo:aHi], b[bLo:bHi])
	return must(r.trimmed(), err)
}

func TestConvolveWithinBounds(t *testing.T) {
	all := shapes()
	for i, s := range all {
		for _, u := range []shape{s, all[(i+1)%len(all)], all[(i+5)%len(all)]} {
			t.Run(s.name+"*"+u.name, func(t *testing.T) {
				for _, size := range [][2]int{{1, 1}, {6, 9}, {3, 200}, {530, 170}} {
					a, b := s.vector(size[0]), u.vector(size[1])
					truth := exactOf(a).times(exactOf(b)).floats()
					checkResult(t, must(Convolve(t.Context(), a, b)), 0, truth)
					for _, m := range []method{byFilter, byScatter, byTransform} {
						checkResult(t, m.run(t, a, b), 0, truth)
					}
					if !slices.Equal(a, s.vector(size[0])) || !slices.Equal(b, u.vector(size[1])) {
						t.Fatal("an input was changed")
					}
				}
			})
		}
	}
}

func TestLargeConvolveMatchesPlainLoop(t *testing.T) {
	all := shapes()
	for i, s := range all {
		for _, u := range []shape{s, all[(i+3)%len(all)]} {
			t.Run(s.name+"*"+u.name, func(t *testing.T) {
				a, b := s.vector(5000), u.vector(3100)
				slow := method(byScatter).run(t, a, b)
				for _, m := range []method{byChoice, byFilter, byTransform} {
					checkTwins(t, m.run(t, a, b), slow)
				}
			})
		}
	}
}

// The ways to each index are few and scattered, so the support has to be worked out.
func TestTransformKeepsImpossibleEntries(t *testing.T) {
	a := named("noise", 60002)
	for i := range a {
		a[i] = when(i%5 < 2, a[i])
	}
	r := must(Convolve(t.Context(), a, a))
	for i, x := range r.P {
		if (x != 0) != ((r.Start+i)%5 < 3) {
			t.Fatalf("index %d has chance %g", r.Start+i, x)
		}
	}
	checkNear(t, "mass", sum(r.P), sum(a)*sum(a), r.Rel)
}

func TestInnerLoopsMatchTheirDefinition(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	whole := func(n int) []float64 { // small integers, whose sums are exact
		p := make([]float64, n)
		for i := range p {
			p[i] = float64(rng.IntN(1000))
		}
		return p
	}
	for n := tapRound; n <= blockLen; n += tapRound {
		taps, src, guarded := whole(n), whole(n+tileLen-1), whole(tileLen+2)
		at := []uint8{0, 3, uint8(n - 1)}
		wantDense, wantSparse := slices.Clone(guarded), slices.Clone(guarded)
		for i := range tileLen {
			for j, x := range taps {
				wantDense[1+i] += x * src[i+j]
			}
			for j, k := range at {
				wantSparse[1+i] += taps[j] * src[i+int(k)]
			}
		}
		check := func(name string, want []float64, run func(*tile)) {
			got := slices.Clone(guarded)
			if run((*tile)(got[1:])); !slices.Equal(got, want) {
				t.Errorf("%s with %d taps: got %v, want %v", name, n, got, want)
			}
		}
		check("dense", wantDense, func(out *tile) { dense(out, taps, src) })
		check("denseGo", wantDense, func(out *tile) { denseGo(out, taps, src) })
		check("sparse", wantSparse, func(out *tile) { sparse(out, taps[:3], at, src) })
		check("sparseGo", wantSparse, func(out *tile) { sparseGo(out, taps[:3], at, src) })
	}
}

func TestAddScaled(t *testing.T) {
	for _, c := range []float64{0, Floor, 0x1p-500, 0.3, 1} {
		src := []float64{0, Floor, 0x1p-600, 0x1p-500, 0.25, 1}
		dst := make([]float64, len(src)+1)
		AddScaled(dst, src, c)
		AddScaled(dst, src, c)
		for i, x := range append(src, 0) {
			if want := 2 * when(x != 0 && c != 0, max(x*c, Floor)); dst[i] != want {
				t.Errorf("twice %g × %g = %g, want %g", x, c, dst[i], want)
			}
		}
	}
}

// The true spectrum comes from Horner's rule in double length, at points that
// are themselves checked to be roots of x^n = i.
func TestTransformWithinBounds(t *testing.T) {
	w := newRoots()
	for _, n := range []int{4, 8, 512, 2048, 1 << 16} {
		d := newDraw(named("noise", min(2*n, 700)), 0, refineFrom)
		d.start = n - 3
		z := make(ring, n)
		bound, err := d.transform(t.Context(), w, z, 0)
		if err != nil {
			t.Fatal(err)
		}
		for k := 0; k < n; k += n/200 + 1 {
			point := w.point(k, n)
			if i := point.pow(n); math.Abs(i.re.hi)+math.Abs(i.im.add(dd{hi: -1}).hi) > 512*ddUnit*float64(n) {
				t.Fatalf("point %d of %d has the power %v, want i", k, n, i)
			}
			if miss := modulus(z[k] - d.at(point).complex()); miss > bound {
				t.Fatalf("frequency %d of %d is off by %g, past %g", k, n, miss, bound)
			}
			c := w.at(n/2 + k)
			off := cdd{re: dd{hi: real(c)}, im: dd{hi: imag(c)}}.pow(1 << 18) // a root's error grows by just that
			if miss := math.Hypot(off.re.add(dd{hi: -1}).hi, off.im.hi) / (1 << 18); miss > 1.1*unit {
				t.Fatalf("root %d is off by %g", n/2+k, miss)
			}
		}
	}
}

func TestWideArithmetic(t *testing.T) {
	value := func(x wide) *big.Float {
		f := precise(x.m.hi)
		return f.SetMantExp(f.Add(f, precise(x.m.lo)), x.exp)
	}
	rng := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		x, y := wideExp(60*rng.NormFloat64()).ratio(1, 3), wideExp(60*rng.NormFloat64()).ratio(1, 7)
		for _, c := range []struct {
			got  wide
			want *big.Float
		}{
			{x.add(y), precise(0).Add(value(x), value(y))},
			{x.mul(y), precise(0).Mul(value(x), value(y))},
			{x.div(y), precise(0).Quo(value(x), value(y))},
			{reduce(x.m.sqrt(), 0), precise(0).Sqrt(value(wide{m: x.m}))},
		} {
			miss := value(c.got)
			if rel, _ := miss.Quo(miss.Sub(miss, c.want), c.want).Float64(); math.Abs(rel) > ddUnit {
				t.Fatalf("%v and %v gave %v, off by %g", x, y, c.got, rel)
			}
		}
	}
}

// heavyJobs each use every core, and go through the package's long loops.
func heavyJobs() map[string]func(context.Context) (Result, error) {
	return map[string]func(context.Context) (Result, error){
		"direct": func(ctx context.Context) (Result, error) {
			return Convolve(ctx, named("noise", 500), named("ramp", 30000))
		},
		"transform": func(ctx context.Context) (Result, error) {
			return Convolve(ctx, named("bell", 90000), named("ramp", 70000))
		},
		"power": func(ctx context.Context) (Result, error) { return Power(ctx, critHit(63, 1198), 30) },
		"keep":  func(ctx context.Context) (Result, error) { return Keep(ctx, named("flat", 20), 100, 50) },
		"passage": func(ctx context.Context) (Result, error) {
			r, _, err := Passage(ctx, swing(0.05, 48), 3000, 1e-30)
			return r, err
		},
	}
}

func TestCoreCountDoesNotShow(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for name, job := range heavyJobs() {
		runtime.GOMAXPROCS(1)
		one := must(job(t.Context()))
		runtime.GOMAXPROCS(5)
		if !reflect.DeepEqual(one, must(job(t.Context()))) {
			t.Errorf("%s differs between one core and five", name)
		}
	}
}

// A fuse is a context that is done from its nth check on.
type fuse struct {
	context.Context
	checks chan struct{}
}

func (f fuse) Err() error {
	select {
	case f.checks <- struct{}{}:
		return nil
	default:
		return context.Canceled
	}
}

func TestCancellingMidwayIsReported(t *testing.T) {
	for name, job := range heavyJobs() {
		count := fuse{t.Context(), make(chan struct{}, 1<<20)}
		must(job(count))
		for _, n := range []int{0, len(count.checks) / 3, len(count.checks) * 2 / 3} {
			if _, err := job(fuse{t.Context(), make(chan struct{}, n)}); !errors.Is(err, context.Canceled) {
				t.Errorf("%s, cancelled at check %d of %d, returned %v", name, n, len(count.checks), err)
			}
		}
	}
}

func TestHugeWorkIsRefused(t *testing.T) {
	_, power := Power(t.Context(), named("flat", 1000), 1e12)
	_, keep := Keep(t.Context(), named("flat", 1000), 1e12, 1e9)
	_, _, rare := Passage(t.Context(), swing(1e-12, 1), 5, 1e-30)
	_, _, long := Passage(t.Context(), named("comb", 50)[6:], 1e18, 1e-30)
	_, _, _, tail := Tail(t.Context(), []Term{{named("flat", 1000), 1e9, 1e12}}, 5)
	for i, err := range []error{power, keep, rare, long, tail} {
		if !errors.Is(err, fault.ErrLimit) {
			t.Errorf("case %d: got %v, want a limit", i, err)
		}
	}
}
