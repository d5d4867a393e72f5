package kernel

import (
	"context"
	"math"
	"slices"
)

// A pair is a convolution of two vectors by tilted transforms.
type pair struct {
	a, b    []float64
	grain   int // entries to each one of the sketches
	sketch  total
	roots   *roots
	x, y    ring
	scratch []float64
}

func pairCost(na, nb int) float64 { return 30000 + 5*3*fftCost(float64(na+nb)) }

func newPair(a, b []float64) *pair {
	p := &pair{a: a, b: b, grain: max(len(a), len(b))/1024 + 1, roots: newRoots()}
	p.sketch = total{sketch(a, p.grain), sketch(b, p.grain)}
	return p
}

// byTilts is multiply by transforms, with what they cannot prove worked out
// directly. It takes a transform to cost price times its estimate.
func (p *pair) byTilts(ctx context.Context, out []float64, g goal, price float64) (rel, abs float64, err error) {
	a, b := p.a, p.b
	lo, hi := p.sketch.window(0, p.sketch.moments(0), floorNats+1)
	lo, hi = min(lo, len(out)), min(hi+2*p.grain, len(out))
	if g.whole {
		lo, hi = 0, len(out)
	} else if lo > 0 || hi < len(out) {
		abs = 2 * Floor
	}
	whole := float64(len(a) + len(b))
	s := tiltSeries{
		Result:    Result{Start: lo, P: out[lo:hi]},
		shape:     p.sketch,
		tolerance: g.tolerance,
		underTilt: p.underTilt,
		tiltCost: func(m moments) float64 {
			return price * (2*whole + 3*fftCost(min(whole, 28*math.Sqrt(m.variance)+float64(8*p.grain))))
		},
		fillCost: p.fillCost,
		budget:   directCost(len(a), len(b)),
	}
	if err := s.run(ctx); err != nil {
		return 0, 0, err
	}
	var left float64
	for at := lo; at < hi; at += tileLen {
		if slices.Contains(out[at:min(at+tileLen, hi)], unknown) {
			left += p.fillCost(at, at+tileLen)
		}
	}
	if left > price*3*fftCost(whole) && slices.Contains(a, 0) && slices.Contains(b, 0) {
		if err := p.clearImpossible(ctx, s.P, lo); err != nil {
			return 0, 0, err
		}
	}
	if left > 0 {
		f := newFilter(a)
		rel, err = f.apply(ctx, s.P, lo, b, true)
	}
	return max(rel, s.Rel), abs, err
}

// sketch returns p with each index rounded down to a multiple of grain.
func sketch(p []float64, grain int) Term {
	t := Term{Stride: grain, Count: 1, P: make([]float64, 0, len(p)/grain+1)}
	for part := range slices.Chunk(p, grain) {
		t.P = append(t.P, sum(part))
	}
	return t
}

func (p *pair) fillCost(lo, hi int) float64 {
	middle := (lo + hi) / 2
	overlap := min(len(p.a), len(p.b), middle, len(p.a)+len(p.b)-middle)
	return productCost * float64(hi-lo) * float64(max(overlap, 0)+tileLen)
}

// underTilt multiplies the parts of a and b that matter under a tilt.
func (p *pair) underTilt(ctx context.Context, theta float64, _ moments) (tiltedTransform, error) {
	limit := 200 / float64(p.grain) // or the sketch would misjudge the scale too far
	theta = min(max(theta, -limit), limit)
	p.scratch = resize(p.scratch, len(p.a)+len(p.b))
	r := wideExp(theta)
	x := clip(p.scratch[:len(p.a)], p.a, r, p.sketch[:1].moments(theta).log)
	y := clip(p.scratch[len(p.a):], p.b, r, p.sketch[1:].moments(theta).log)
	v := tiltedTransform{lo: x.start + y.start, r: r, scale: x.scale.mul(y.scale), rel: 9 * unit}
	v.hi = v.lo + len(x.p) + len(y.p) - 1
	if err := p.multiply(ctx, x, y); err != nil {
		return tiltedTransform{}, err
	}
	// By Cauchy and Schwarz, as in Percival, "Rapid multiplication modulo the
	// sum and difference of highly composite numbers", 2003.
	v.z, v.noise = p.x, (3*p.x.fftError()+mulError)*x.norm*y.norm+x.lost+y.lost
	return v, nil
}

// A clipped vector stands for scale·r^-i·gain·p[i-start] at index i.
type clipped struct {
	p     []float64
	start int
	gain  float64 // a power of two that takes the sum to between 1/2 and 1
	scale wide
	norm  float64 // the 2-norm, with gain
	lost  float64 // bounds each entry left out, with gain
}

// clip tilts src by r into dst, where its sum is roughly e^log, and drops the
// ends that are too small to show in a transform.
func clip(dst, src []float64, r wide, log float64) clipped {
	scale := wideExp(log)
	geometric(dst, src, wideOne.div(scale), r)
	var mass, squares float64
	for _, x := range dst {
		if x > 0x1p-500 {
			mass += x
			squares += x * x
		}
	}
	least := 0x1p-56 * squares / mass
	lo, hi := span(dst, least)
	for i, x := range dst[lo:hi] {
		if x < least {
			dst[lo+i] = 0 // no subnormal reaches the transform
		}
	}
	drift := 1 + float64(len(dst))*unit
	e := widen(mass*drift).exp + 1
	scale.exp += e
	gain := pow2(-e)
	return clipped{dst[lo:hi], lo, gain, scale, gain * math.Sqrt(squares) * drift, 2 * gain * least}
}

// multiply leaves len(p.x) times the product of x and y in p.x.
func (p *pair) multiply(ctx context.Context, x, y clipped) error {
	n := ringSize(len(x.p) + len(y.p) - 1)
	p.x, p.y = resize(p.x, n), resize(p.y, n)
	p.x.load(x.p, x.start, x.gain)
	p.y.load(y.p, y.start, y.gain)
	for _, z := range [...]ring{p.x, p.y} {
		if err := p.roots.forward(ctx, z); err != nil {
			return err
		}
	}
	for k, c := range p.y {
		p.x[k] *= c
	}
	return p.roots.inverse(ctx, p.x)
}

// clearImpossible sets to 0 the impossible entries of out, which starts at
// index lo. It counts the ways to each index: whole numbers, which the
// transform misses by under 2^-14 at any length.
func (p *pair) clearImpossible(ctx context.Context, out []float64, lo int) error {
	if err := p.multiply(ctx, clipped{p: level(p.a), gain: maxLen}, clipped{p: level(p.b), gain: maxLen}); err != nil {
		return err
	}
	ways := resize(p.scratch, len(out))
	p.x.read(ways, lo, 1/float64(len(p.x)))
	for i, n := range ways {
		if n < 0.5 {
			out[i] = 0
		}
	}
	return nil
}
