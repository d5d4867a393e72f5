package kernel

import (
	"context"
	"math"
	"math/cmplx"
)

// powerTolerance is the widest relative error of an entry that Power or
// Passage takes from a transform.
const powerTolerance = 4e-11

// refineFrom is the least number of draws for which modes refines frequencies.
const refineFrom = 100

// A draw is a vector under a tilt: p[i] is the chance of start+i, times
// r^(start+i), over mass. Its entries add up to 1.
type draw struct {
	start int
	p     []float64 // entries under 2^-200 are dropped
	exact []dd      // within 8·ddUnit for each index; nil for few draws
	mass  wide
}

// newDraw tilts a by wideExp(theta), for use in a sum of n draws.
func newDraw(a []float64, theta float64, n int) draw {
	d := draw{p: make([]float64, len(a))}
	if n < refineFrom {
		d.mass = wideExp(tiltedMoments(a, theta).log)
		geometric(d.p, a, wideOne.div(d.mass), wideExp(theta))
	} else {
		d.exact, d.mass = tilted(a, wideExp(theta))
		for i, x := range d.exact {
			d.p[i] = x.hi
		}
	}
	for i, x := range d.p {
		if x < 0x1p-200 {
			d.p[i] = 0
		}
	}
	lo, hi := span(d.p, 0)
	d.start, d.p = lo, d.p[lo:hi]
	if d.exact != nil {
		d.exact = d.exact[lo:hi]
	}
	return d
}

// transform sets z to the spectrum of x^shift times d, and bounds the error of each entry.
func (d draw) transform(ctx context.Context, w *roots, z ring, shift int) (float64, error) {
	z.load(d.p, d.start+shift, 1)
	return z.fftError() + 5*unit, w.forward(ctx, z)
}

// at evaluates d at a point of the unit circle.
func (d draw) at(z cdd) cdd {
	var s cdd
	owed := 0 // powers of z
	for i := len(d.p) - 1; i >= 0; i-- {
		owed++
		if d.p[i] != 0 {
			s, owed = raise(s, z, owed, cdd.mul), 0
			s.re = s.re.add(d.exact[i])
		}
	}
	return raise(s, z, d.start, cdd.mul)
}

// A mode is one frequency of a sum of draws. One more draw multiplies value by
// step; each comes with a bound on its error, and on its modulus, true or computed.
type mode struct {
	value, step        complex128
	err, stepErr       float64
	bound, stepModulus float64
}

// advance multiplies m by its step.
func (m *mode) advance() {
	m.value *= m.step
	m.err = m.err*m.stepModulus + m.bound*(m.stepErr+mulError)
	m.bound *= m.stepModulus
}

func modulus(c complex128) float64 {
	return math.Sqrt(real(c)*real(c)+imag(c)*imag(c)) * (1 + 2*unit)
}

// modes calls visit for each frequency at which the sum of n draws, n > 0, may
// be above e^-nats. It leaves z zero but for what visit stores there.
//
// Raising a frequency to the n-th power multiplies its error by n. But the
// larger n is, the fewer frequencies matter, so those few are worked out again
// in double length, and the error of the whole does not grow with n.
func (d draw) modes(ctx context.Context, w *roots, z ring, n int, nats float64, visit func(k int, m mode)) error {
	noise, err := d.transform(ctx, w, z, 0)
	if err != nil {
		return err
	}
	count := float64(n)
	slack := noise + mulError + 2*unit // the last for the rounding of bound
	least := max(math.Exp(-nats/count)-slack-4*unit, 0)
	budget := max(32*len(z), 1<<21) / (nonzeros(d.p) + 40) // the power costs as much as 40 entries
	for k, x := range z {
		if k%4096 == 0 && ctx.Err() != nil {
			break
		}
		z[k] = 0
		if real(x)*real(x)+imag(x)*imag(x) <= least*least {
			continue
		}
		m := mode{value: x, step: x, stepErr: noise, stepModulus: modulus(x) + slack}
		below := 1.0 // stepModulus^(n-1)
		for e, f := n-1, m.stepModulus; e > 0; e >>= 1 {
			if e&1 == 1 {
				m.value *= x
				below *= f
			}
			if e > 1 {
				x, f = x*x, f*f
			}
		}
		m.bound, m.err = below*m.stepModulus, count*slack*below
		if d.exact != nil && count*below > 4 && budget > 0 && ctx.Err() == nil {
			budget--
			x := d.at(w.point(k, len(z)))
			drift := 1024 * ddUnit * float64(d.start+len(d.p))
			m.step, m.stepErr = x.complex(), unit+drift
			m.value = x.pow(n).complex()
			m.err = unit*cmplx.Abs(m.value) + count*drift*below
			m.bound = modulus(m.value) + m.err
			m.stepModulus = modulus(m.step) + m.stepErr + mulError + 2*unit
		}
		visit(k, m)
	}
	return ctx.Err()
}

// quiet returns how many nats under 1 a term must be to vanish in the noise of
// a transform of a distribution with these moments.
func quiet(m moments) float64 { return 35 + math.Log(1+math.Sqrt(m.variance)) }

// A spectrum is a power of a vector by tilted transforms.
type spectrum struct {
	Term
	roots *roots
	z     ring
}

func powerTiltCost(width, n int, variance float64) float64 {
	size := min(18*math.Sqrt(variance)+float64(width), float64(width)*float64(n))
	perEntry := 25.0
	if n >= refineFrom {
		perEntry = 400
	}
	return 20000 + perEntry*float64(width) + 2.5*fftCost(size)
}

func (s *spectrum) underTilt(ctx context.Context, theta float64, m moments) (tiltedTransform, error) {
	nats := quiet(m)
	lo, hi := total{s.Term}.window(theta, m, nats)
	d := newDraw(s.P, theta, s.Count)

	// The sum wraps round the ring. That is harmless at an index whose twins,
	// a turn away, are outside the window, and only the middle needs to be so.
	bulk := 4 * math.Sqrt(m.variance)
	need := min(hi-lo, int(max(float64(hi)-m.mean, m.mean-float64(lo))+bulk)+1)
	if err := checkLen(float64(need)); err != nil {
		return tiltedTransform{}, err
	}
	s.z = resize(s.z, ringSize(max(need, len(d.p))))
	turn := 2 * len(s.z)

	var noise float64
	inverse := s.z.fftError()
	err := d.modes(ctx, s.roots, s.z, s.Count, nats, func(k int, m mode) {
		s.z[k] = m.value
		noise += m.err + inverse*m.bound
	})
	if err == nil {
		err = s.roots.inverse(ctx, s.z)
	}
	return tiltedTransform{
		z: s.z, lo: max(lo, hi-turn), hi: min(hi, lo+turn),
		noise: noise/float64(len(s.z)) + 4*math.Exp(-nats), // two tails, and the modes left out
		rel:   8 * ddUnit * float64(len(s.P)) * float64(s.Count),
		scale: d.mass.pow(s.Count), r: wideExp(theta),
	}, err
}

// powerByTilts fills r, from powerWindow, with the sum of n draws from a. It
// leaves unknown the entries that transforms cannot prove within the budget,
// and takes a transform to cost price times its estimate.
func powerByTilts(ctx context.Context, r Result, a []float64, n int, budget, price float64) (Result, error) {
	p := spectrum{Term: Term{a, 1, n}, roots: newRoots()}
	s := tiltSeries{
		Result:    r,
		shape:     total{p.Term},
		tolerance: powerTolerance,
		underTilt: p.underTilt,
		tiltCost:  func(m moments) float64 { return price * powerTiltCost(len(a), n, m.variance) },
		fillCost:  func(lo, hi int) float64 { return endCost(min(hi, (len(a)-1)*n+1-lo), n) },
		budget:    budget,
	}
	err := s.run(ctx)
	return s.Result, err
}
