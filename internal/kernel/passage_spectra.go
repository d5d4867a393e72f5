package kernel

import (
	"context"
	"math"
	"slices"
)

// bySpectra finds the chance of each number of hits as an inner product of
// spectra, under a tilt that serves a whole run of them. Where no tilt helps it
// follows the survivors instead, for twice as long after each failure in a row.
func (f *fight) bySpectra(ctx context.Context) (Result, error) {
	first, last := f.likely()
	if err := checkLen(float64(last - first)); err != nil {
		return Result{}, err
	}
	r := Result{Start: first, P: make([]float64, 0, last-first+1), Abs: 2 * Floor}
	s, alive, direct := spectra{fight: f, roots: newRoots(), last: last}, f.newSurvivors(), 1
	for n := first; n <= last; n = first + len(r.P) {
		for _, lead := range [...]float64{lead, 0} {
			if n > 2 && n == first+len(r.P) && len(f.wound) > f.least+1 {
				if err := s.underTilt(ctx, &r, lead); err != nil {
					return Result{}, err
				}
			}
		}
		gain := first + len(r.P) - n
		if gain > 0 {
			direct = max(direct-gain, 1)
			continue
		}
		direct = min(direct, last+1-n)
		if err := alive.follow(ctx, &r, direct); err != nil {
			return Result{}, err
		}
		direct *= 2
	}
	return f.finish(r), nil
}

// spectra is the state of bySpectra.
type spectra struct {
	*fight
	last  int
	theta float64
	roots *roots
	x, y  ring
	modes []mode
}

// damage returns wound^(n-1)·kill, and how far it is shifted down.
func (s *spectra) damage(n int) (total, int) {
	return total{{s.wound[s.least:], 1, n - 1}, {s.kill, 1, 1}}, (n - 1) * s.least
}

// underTilt appends to r the chances that one tilt can prove.
func (s *spectra) underTilt(ctx context.Context, r *Result, lead float64) error {
	n, target := r.Start+len(r.P), s.life-1
	shape, shift := s.damage(n)
	var m moments
	s.theta, m = shape.aim(float64(target-shift), -lead, s.theta)
	nats := quiet(m)

	// Damage only grows, so the first count bounds the lower tails of all, and
	// the last the upper. Both must lie within a turn of the target.
	perHit := tiltedMoments(s.wound, s.theta).mean
	last := min(s.last, n+int((lead+4)*math.Sqrt(m.variance)/perHit))
	lo, _ := shape.window(s.theta, m, nats)
	lo += shift
	shape, shift = s.damage(last)
	_, hi := shape.window(s.theta, shape.moments(s.theta), nats)
	hi += shift

	wound, kill := newDraw(s.wound, s.theta, last), newDraw(s.kill, s.theta, 1)
	need := max(hi-target, target-lo+1, len(wound.p), len(kill.p))
	if err := checkLen(float64(need)); err != nil {
		return err
	}
	s.x, s.y, s.modes = resize(s.x, ringSize(need)), resize(s.y, ringSize(need)), s.modes[:0]
	killErr, err := kill.transform(ctx, s.roots, s.y, -target)
	if err != nil {
		return err
	}
	err = wound.modes(ctx, s.roots, s.x, n-1, nats, func(k int, m mode) {
		with := m
		with.step, with.stepErr, with.stepModulus = s.y[k], killErr, modulus(s.y[k])+killErr+mulError
		with.advance()
		m.value, m.err, m.bound = with.value, with.err, with.bound
		if len(s.modes) == cap(s.modes) {
			s.modes = slices.Grow(s.modes, min(8*len(s.modes), len(s.x)-k))
		}
		s.modes = append(s.modes, m)
	})

	scale := wound.mass.pow(n - 1).mul(kill.mass).mul(wideExp(s.theta).pow(-target))
	drift := 3*unit + 8*ddUnit*float64(len(s.hit))*float64(last)
	for ; n <= last && err == nil; n, err = n+1, ctx.Err() {
		y, noise := s.next(math.Exp(-nats))
		if noise >= y*powerTolerance {
			break
		}
		r.P = append(r.P, scale.mul(widen(y)).chance())
		r.Rel = max(r.Rel, compound(noise/y, drift))
		scale = scale.mul(wound.mass)
	}
	return err
}

// next returns the constant term of the polynomial that the modes describe,
// with a bound on its error, and then takes one more hit. The two tails and
// the modes left out may each add tiny.
func (s *spectra) next(tiny float64) (y, noise float64) {
	var total dd
	drift := float64(len(s.modes)) * unit
	for i := range s.modes {
		m := &s.modes[i]
		total = total.plus(real(m.value))
		noise += m.err + drift*drift*m.bound
		m.advance()
	}
	s.modes = slices.DeleteFunc(s.modes, func(m mode) bool { return m.bound < tiny })
	size := float64(len(s.x))
	return total.float() / size, noise/size + 4*tiny
}
