package kernel

import "math"

// A tilt by θ multiplies the chance of index i by e^(θi). It commutes with
// convolution and moves the bulk of a sum to wherever accuracy is wanted.

// floorNats is -log(Floor), rounded up.
const floorNats = 693.2

// maxTilt is enough to outweigh any ratio of neighbouring chances in any sum.
const maxTilt = 800

// geometric sets dst[i] to src[i]·c·r^i with four roundings. The slices may be
// the same. Where src[i] is under 2^-60 or the result under Floor, underflow
// may add an error of Floor/4 at most.
func geometric(dst, src []float64, c, r wide) {
	var powers [64]float64
	block := min(len(powers), len(src), max(1, 128/(max(r.exp, -r.exp)+1)))
	step := wideOne
	for i := range block {
		powers[i] = step.dd().hi
		step = step.mul(r)
	}
	for at := 0; at < len(src); at += block {
		e := min(max(c.exp, -800), 800)
		f, g := c.m.hi*pow2(e), pow2(c.exp-e)
		in := src[at:min(at+block, len(src))]
		out, powers := dst[at:][:len(in)], powers[:len(in)]
		for i, x := range in {
			out[i] = x * (f * powers[i]) * g
		}
		c = c.mul(step)
	}
}

// tilted returns p[i]·r^i over its sum, in double length, and that sum. An
// entry that would underflow comes to about 2^-1022.
func tilted(p []float64, r wide) ([]dd, wide) {
	mass := evaluate(p, r)
	q := make([]dd, len(p))
	f := wideOne.div(mass)
	for i, x := range p {
		q[i] = f.mul(widen(x)).dd()
		f = f.mul(r)
	}
	return q, mass
}

// moments describes a tilted distribution.
type moments struct {
	log            float64 // of its mass
	slack          float64 // bounds the error of log
	mean, variance float64
}

// tiltedMoments returns the moments of p tilted by theta.
func tiltedMoments(p []float64, theta float64) moments {
	var powers [64]float64
	block := int(min(float64(min(len(powers), len(p))), 1+128/math.Abs(theta)))
	powers[0] = 0x1p400 // keeps products with Floor normal
	for i, r := 1, math.Exp(theta); i < block; i++ {
		powers[i] = powers[i-1] * r
	}
	top := math.Inf(-1) // mass and squares are in units of e^top
	var mass, mean, squares float64
	for at := 0; at < len(p); at += block {
		var s0, s1, s2, k float64
		for i, x := range p[at:min(at+block, len(p))] {
			x *= powers[i&63]
			s0 += x
			s1 += x * k
			s2 += x * k * k
			k++
		}
		if s0 == 0 {
			continue
		}
		w, log := 1.0, math.Log(s0)+theta*float64(at)
		if log > top {
			f := math.Exp(top - log)
			mass, squares, top = mass*f, squares*f, log
		} else {
			w = math.Exp(log - top)
		}
		m := s1 / s0
		d := float64(at) + m - mean
		squares += w * (max(s2/s0-m*m, 0) + d*d*mass/(mass+w))
		mass += w
		mean += d * w / mass
	}
	return moments{
		log:      top + math.Log(mass) - 400*math.Ln2,
		slack:    8 * unit * (floorNats + float64(len(p))*(1+math.Abs(theta))),
		mean:     mean,
		variance: squares / mass,
	}
}

// A total is a sum of independent terms. Each has a positive stride, and its
// first and last entries are possible.
type total []Term

// top returns the greatest value of s. The least is 0.
func (s total) top() int {
	top := 0
	for _, t := range s {
		top += (len(t.P) - 1) * t.Stride * t.Count
	}
	return top
}

func (s total) moments(theta float64) moments {
	var all moments
	for _, t := range s {
		n, step := float64(t.Count), float64(t.Stride)
		m := tiltedMoments(t.P, theta*step)
		all.log += n * m.log
		all.slack += n * m.slack
		all.mean += n * step * m.mean
		all.variance += n * step * step * m.variance
	}
	return all
}

// aim returns a tilt, found from theta, under which target lies about lead
// standard deviations below the mean of s. No bound rests on its accuracy.
func (s total) aim(target, lead, theta float64) (float64, moments) {
	top := float64(s.top())
	target = min(max(target, 0.25), top-0.25)
	lo, hi := -float64(maxTilt), float64(maxTilt)
	limit := 1.0 // on a step; it grows, since Newton's can overshoot wildly
	for _, t := range s {
		limit = min(limit, 4/float64(len(t.P)*t.Stride))
	}
	for try := 0; ; try++ {
		m := s.moments(theta)
		sd := math.Sqrt(m.variance)
		// Near an end the lead gives way, or no tilt would satisfy it.
		miss := min(max(target+lead*sd, target/3), (target+2*top)/3) - m.mean
		if math.Abs(miss) <= 0.2*sd || try == 60 {
			return theta, m
		}
		if miss > 0 {
			lo = theta
		} else {
			hi = theta
		}
		limit = 2 * max(limit, math.Abs(theta))
		theta += math.Copysign(min(math.Abs(miss)/m.variance, limit), miss)
		if !(lo < theta && theta < hi) {
			theta = (lo + hi) / 2
		}
	}
}

// window returns lo and hi such that s, tilted by theta to the moments m, has
// at most e^-nats of its mass below lo, and likewise at hi and above. It is
// Chernoff's bound, which holds for any further tilt; the search only sharpens it.
func (s total) window(theta float64, m moments, nats float64) (lo, hi int) {
	top := float64(s.top())
	reach := func(sign, end float64) float64 {
		bound := func(by float64) float64 {
			n := s.moments(theta + sign*by)
			return (n.log - m.log + n.slack + m.slack + nats) / by
		}
		by := min(math.Sqrt(2*nats/m.variance), maxTilt)
		best := bound(by)
		normal := sign*m.mean + math.Sqrt(2*nats*m.variance)
		if math.Abs(best-normal) < 0.1*(normal-sign*m.mean) {
			return min(best, end)
		}
		for _, factor := range [...]float64{0.5, 2} {
			for range 60 {
				b := bound(by * factor)
				if b >= best || min(b, best) > end && factor > 1 {
					break
				}
				best, by = b, by*factor
			}
		}
		return min(best, end)
	}
	const margin = 1 + 8*unit
	return int(-reach(-1, 0) / margin), min(int(reach(1, top)*margin), s.top()) + 1
}
