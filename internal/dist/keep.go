package dist

import (
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/kernel"
	"github.com/luck/luck/internal/nat"
	"github.com/luck/luck/internal/num"
)

// keep returns the total of the k highest or lowest of n draws from a.
func (c *Calc) keep(a *Dist, n, k int, highest bool) *Dist {
	switch {
	case k == 1 && n > 0 && highest:
		return c.nth(a, n, 1)
	case k == 1 && n > 0:
		return c.nth(a, n, n)
	case k >= n || k == 0 || a.Len() == 1:
		return c.power(numeric(a), min(k, n))
	case !highest:
		minus := num.Int(-1)
		return c.affine(c.keep(c.affine(numeric(a), minus, num.Rat{}), n, k, true), minus, num.Rat{})
	}
	a = c.shortened(numeric(a))
	p := c.ordered(a)
	d := c.unlessRest(p, n, c.keepOrdered(p.body.Dist, n, k), func() num.Value {
		hull := several(a.Hull(), n)
		others := fault.Must(num.Mul.Apply(hull, num.Whole(int64(k-1))))
		return likeRest(fault.Must(num.Add.Apply(others, fault.Must(num.Max.Apply(hull, p.rest.Value)))), p)
	})
	if !d.Discrete() {
		count := num.Exactly(num.Int(int64(k)))
		d.known = &facts{min: a.Min().Mul(count), max: a.Max().Mul(count)}
	}
	return d
}

func (c *Calc) keepOrdered(a *Dist, n, k int) *Dist {
	if a.Len() == 1 {
		return c.affine(a, num.Int(int64(k)), num.Rat{})
	}
	if (a.n == 0 || a.span() > float64(16*a.n+256)) && (c.opt.Exact || scatteredCost(a, k) < mostFloatWork) {
		return c.keepScattered(a, n, k)
	}
	if a.n > 0 && c.lists(a.span()*float64(k)) {
		d := c.keepOn(a, n, k, mostFloatWork)
		if d != nil {
			return d
		}
	}
	faces := c.opt.Cells
	for faces > 64 && kernel.KeepCost(faces, n, k) > mostFloatWork/4 {
		faces /= 2
	}
	return c.keepOn(c.snapped(a, 2*powerOfTwo(a.reach()/float64(faces))), n, k, 1e300)
}

// keepOn is keep for a lattice. It returns nil if that takes more work than most.
func (c *Calc) keepOn(a *Dist, n, k int, most float64) *Dist {
	w, count := c.spread(a, a.step), num.Int(int64(k))
	c.pay(0, 8*float64(k)*float64(w.len()))
	d := &Dist{lattice: lattice{offset: a.offset.Mul(count), step: a.step, width: a.width.Mul(count), n: k*(w.len()-1) + 1}}
	if w.den != nil && !a.bracketed() && c.exactly(nat.KeepCost(w.ints, n, k)) {
		d.w = weights{ints: fault.Must(nat.Keep(c.ctx, w.ints, n, k)), den: powerOf(w.den, n)}
		d.w.rel, d.w.abs = w.repeated(n)
		return d
	}
	cost := kernel.KeepCost(w.len(), n, k)
	if cost > most {
		return nil
	}
	c.pay(cost, 64*float64(d.n))
	w = w.floats()
	r := fault.Must(kernel.Keep(c.ctx, w.f, n, k))
	d.w = w.drawnFrom(r, n)
	return d.windowed(r.Start)
}

// scatteredCost estimates keepScattered, which mixes every total once for each face.
func scatteredCost(a *Dist, k int) float64 {
	faces, totals, each := float64(len(a.occupied())), 1.0, 3000.0
	for j := range k {
		totals *= (faces + float64(j)) / float64(j+1)
	}
	if a.n > 0 {
		totals, each = min(totals, a.span()*float64(k)), 100
	}
	return faces * (totals*each + 1000*float64(k)*float64(k))
}

// keepScattered is keep for faces that lie far apart. It takes them from the
// lowest up: best[j] is the total of the j highest of n-k+j draws from the faces
// so far, and each new face takes some number of those draws for itself.
func (c *Calc) keepScattered(a *Dist, n, k int) *Dist {
	best := make([]*Dist, k+1)
	var below Weight
	for _, i := range a.occupied() {
		face, w := a.cell(i), a.w.at(i)
		all := below.Add(w)
		onFace := truths(below.Div(all), w.Div(all), Weight{}, false).number()
		next := make([]*Dist, k+1)
		for j := range next {
			var parts []Part
			taken := c.clamped(num.Min, c.power(onFace, n-k+j), num.Whole(int64(j)))
			for count, chance := range taken.Cells() {
				part := Part{W: chance, Value: fault.Must(num.Mul.Apply(count, face))}
				if m, ok := count.Int64(); !ok {
					part.Value = fault.Must(num.Mul.Apply(a.Hull(), num.Whole(int64(j)))).AsCut()
				} else if int(m) < j {
					part.Dist = c.sum(best[j-int(m)], Point(part.Value))
				}
				parts = append(parts, part)
			}
			next[j] = c.mix(parts)
		}
		best, below = next, all
	}
	return best[k].with(best[k].w)
}
