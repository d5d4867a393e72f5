package kernel

import (
	"context"
	"math/bits"
	"math/cmplx"
)

// A ring of n complex numbers, n a power of two, holds a real polynomial
// modulo x^2n + 1, with x^n read as i. So a real transform costs half a
// complex one, and needs no untangling afterwards.
type ring []complex128

// ringSize returns the length of the least ring that holds n real entries.
func ringSize(n int) int { return 1 << bits.Len(uint(max(n, 8)-1)) / 2 }

// load sets z to f·p[j]·x^(at+j), where p is no longer than 2·len(z).
func (z ring) load(p []float64, at int, f float64) {
	clear(z)
	z.runs(at, p, func(cells ring, p []float64, turn complex128) {
		re, im := f*real(turn), f*imag(turn)
		for j, x := range p {
			cells[j] += complex(x*re, x*im)
		}
	})
}

// read sets p[j] to f times the coefficient of x^(at+j).
func (z ring) read(p []float64, at int, f float64) {
	z.runs(at, p, func(cells ring, p []float64, turn complex128) {
		re, im := f*real(turn), f*imag(turn)
		for j, c := range cells {
			p[j] = real(c)*re + imag(c)*im
		}
	})
}

// runs lays p round the ring from x^at, and visits each stretch with the power
// of i that it has gathered.
func (z ring) runs(at int, p []float64, visit func(cells ring, p []float64, turn complex128)) {
	for len(p) > 0 {
		at &= 4*len(z) - 1
		from := at % len(z)
		n := min(len(p), len(z)-from)
		visit(z[from:from+n], p[:n], [...]complex128{1, 1i, -1, -1i}[at/len(z)])
		p, at = p[n:], at+n
	}
}

// mulError bounds the relative error of a complex product (Brent, Percival
// and Zimmermann, "Error bounds on complex floating-point multiplication", 2007).
const mulError = 2.24 * unit

// fftError bounds the error of a transform of z in either direction, in two
// senses: that of each output over the 1-norm of the input, and the relative
// error in the 2-norm. A pass does two levels, for which each term meets one
// product, two sums, and a root that is off by up to 2·1.1 units plus a product.
func (z ring) fftError() float64 {
	return float64(bits.Len(uint(len(z)))-1) * (mulError + unit + 1.1*unit)
}

// roots gives the roots of unity w(k) that the transform needs: the product,
// over each bit b of k, of e^(iπ/2^(b+1)).
//
// Node k of the transform holds a remainder modulo x^m - w(k)², and splits it
// into those modulo x^(m/2) ∓ w(k), which are nodes 2k and 2k+1. A whole ring
// is node 2. Outputs stay in that order, which no product minds.
type roots struct {
	ofBit  [33]cdd
	hi, lo [256]complex128 // w(k), as a sum
	fine   []complex128    // w(256k) - 1
}

func newRoots() *roots {
	r := new(roots)
	w := cdd{im: dd{hi: 1}}
	for b := range r.ofBit {
		r.ofBit[b] = w
		cos := w.re.add(dd{hi: 1}).scale(0.5).sqrt()
		w = cdd{cos, w.im.div(cos).scale(0.5)}
	}
	for k, w := range r.products(0, len(r.hi)) {
		r.hi[k], r.lo[k] = w.complex(), complex(w.re.lo, w.im.lo)
	}
	return r
}

// products returns w(k<<shift) for k under n.
func (r *roots) products(shift, n int) []cdd {
	w := make([]cdd, n)
	w[0] = cddOne
	for k := 1; k < n; k++ {
		w[k] = w[k&(k-1)].mul(r.ofBit[shift+bits.TrailingZeros(uint(k))])
	}
	return w
}

// prepare makes the roots ready for a ring of length n.
func (r *roots) prepare(n int) {
	need := 3*n/2/len(r.hi) + 1
	if need > len(r.fine) {
		r.fine = make([]complex128, need)
		for k, w := range r.products(8, need) {
			r.fine[k] = complex(w.re.add(dd{hi: -1}).hi, w.im.hi)
		}
	}
}

// at returns w(k) within 1.1 units: the correction is under π/256, so only
// the last sum rounds by much.
func (r *roots) at(k int) complex128 {
	hi := r.hi[k&255]
	return hi + (r.lo[k&255] + hi*r.fine[k>>8])
}

// point returns where output k of a ring of length n evaluates its polynomial,
// within 512·ddUnit.
func (r *roots) point(k, n int) cdd {
	w := cddOne
	for node := uint(2*n + k); node != 0; node &= node - 1 {
		w = w.mul(r.ofBit[bits.TrailingZeros(node)])
	}
	return w.mul(w)
}

// forward evaluates z at len(z) points.
func (r *roots) forward(ctx context.Context, z ring) error {
	r.prepare(len(z))
	return transform{r, false}.node(ctx, z, 2)
}

// inverse undoes forward, but leaves a factor of len(z).
func (r *roots) inverse(ctx context.Context, z ring) error {
	return transform{r, true}.node(ctx, z, 2)
}

type transform struct {
	*roots
	inverse bool
}

const (
	cachedRing   = 1 << 10 // fits the first-level cache
	parallelRing = 1 << 15
)

// node transforms z, which is node k. A failure leaves ctx done, so the last
// check reports it.
func (t transform) node(ctx context.Context, z ring, k int) error {
	ways := 4
	if bits.TrailingZeros(uint(len(z)))%2 == 1 {
		ways = 2
	} else if len(z) <= cachedRing {
		t.small(z, k)
		return nil
	}
	part := len(z) / ways
	each := func(n int, job func(int)) {
		if len(z) >= parallelRing {
			_ = onAllCores(ctx, n, job)
			return
		}
		for i := range n {
			job(i)
		}
	}
	children := func() {
		each(ways, func(i int) { _ = t.node(ctx, z[i*part:][:part], ways*k+i) })
	}
	if t.inverse {
		children()
	}
	share := min(part, 1<<12)
	each(part/share, func(i int) {
		if ways == 2 {
			t.halves(z[i*share:][:share], z[part+i*share:], k)
		} else {
			t.quarters(z[i*share:], part, share, k, 1)
		}
	})
	if !t.inverse {
		children()
	}
	return ctx.Err()
}

// small transforms node k, whose length is a power of four, level by level.
func (t transform) small(z ring, k int) {
	for step := 1; step < len(z); step *= 4 {
		nodes := step
		if t.inverse {
			nodes = len(z) / 4 / step
		}
		part := len(z) / 4 / nodes
		t.quarters(z, part, part, k*nodes, nodes)
	}
}

func (t transform) halves(a, b ring, k int) {
	w := t.at(k)
	b = b[:len(a)]
	for i, x := range a {
		y := b[i]
		if t.inverse {
			a[i], b[i] = x+y, (x-y)*cmplx.Conj(w)
		} else {
			a[i], b[i] = x+y*w, x-y*w
		}
	}
}

// quarters does two levels of that many nodes from k on, each of four parts,
// for the first n entries of each part.
func (t transform) quarters(z ring, part, n, k, nodes int) {
	for j := range nodes {
		w1, w2 := t.at(2*(k+j)), t.at(k+j)
		w3 := w1 * w2
		z := z[4*part*j:]
		a, b, c, d := z[:n], z[part:][:n], z[2*part:][:n], z[3*part:][:n]
		if t.inverse {
			w1, w2, w3 = cmplx.Conj(w1), cmplx.Conj(w2), cmplx.Conj(w3)
			for i := range a {
				p, q, u, v := a[i]+b[i], a[i]-b[i], c[i]+d[i], c[i]-d[i]
				v = complex(imag(v), -real(v))
				a[i], b[i], c[i], d[i] = p+u, (q+v)*w1, (p-u)*w2, (q-v)*w3
			}
			continue
		}
		for i := range a {
			x1, x2, x3 := b[i]*w1, c[i]*w2, d[i]*w3
			p, u, q, v := a[i]+x2, a[i]-x2, x1+x3, x1-x3
			v = complex(-imag(v), real(v))
			a[i], b[i], c[i], d[i] = p+q, p-q, u+v, u-v
		}
	}
}
