package dist

import (
	"math"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/kernel"
	"github.com/luck/luck/internal/num"
)

// manyHits is the mean count from which the normal law brackets hits more
// tightly than a grid that can be afforded.
const manyHits = 4000

// bracketedHits is hits where the life is too great to count point by point.
// It adds the mean and variance to known, which holds the ends.
func (c *Calc) bracketedHits(a *Dist, life num.Rat, known *facts) *Dist {
	if c.opt.Exact {
		check(fault.Limitf("counting hits exactly is past the limit of work here; leave out %s to get an answer with an error bound", fault.Exact))
	}
	if life.Float() > 1e150 {
		check(fault.Limitf("a life is past the limit of 1e150"))
	}
	if a.Max().Missing() || a.Max().Float() > life.Float() {
		a = c.clamped(num.Min, a, num.Num(life))
	}
	mean, variance := a.moments(true)
	if sign, sure := mean.Sign(); sign <= 0 || !sure {
		check(num.ErrUnbounded)
	}
	// Wald's identities, with an overshoot from 0 to the largest draw, and no more
	// than Lorden's bound on average.
	top := a.Hull().Interval().Hi
	overshoot := min(top, (variance.Float()+variance.Err())/(mean.Float()-mean.Err())+mean.Float()+mean.Err())
	known.mean = num.Exactly(life).Add(num.Approx(overshoot/2, overshoot/2*(1+1e-9))).Div(mean)
	sd := variance.Mul(known.mean).Sqrt().Widen(top / 2).Div(mean)
	known.variance = sd.Mul(sd)
	var d *Dist
	if known.mean.Float() < manyHits {
		d = c.squeezedHits(a, life, mean.Float())
	}
	if d != nil {
		known.mean = tighter(d.known.mean, known.mean)
	}
	if renewed := c.renewalMean(a, life); !renewed.Missing() {
		known.mean = tighter(renewed, known.mean)
	}
	if d == nil {
		d = c.normalHits(a, life.Float(), mean, variance, known)
	}
	d.known = known
	return d
}

// squeezedHits counts hits twice on a grid, with damage rounded up and rounded
// down. The true count lies between the two, quantile by quantile.
func (c *Calc) squeezedHits(a *Dist, exactLife num.Rat, mean float64) *Dist {
	w, life := a.w.floats(), exactLife.Float()
	onGrid := func(step, top float64, up bool) *weights {
		out := w
		sums := make([]total, int(min(top, math.Ceil(a.Hull().Interval().Hi/step)+1))+1)
		for i, p := range w.f {
			lo, hi := a.ends(i)
			place := math.Floor(lo / step)
			if up {
				place = math.Ceil(hi / step)
			} else if hi >= life && holds(num.AtLeast, a.cell(i), num.Num(exactLife)) {
				place = top // what kills at once still does
			}
			sums[int(min(max(place, 0), top))].add(p)
		}
		out.f, out.rel = make([]float64, len(sums)), w.rel+2*num.Ulp
		for i := range sums {
			out.f[i] = sums[i].value()
		}
		for out.f[len(out.f)-1] == 0 {
			out.f = out.f[:len(out.f)-1]
		}
		return &out
	}
	step := max(powerOfTwo(mean*4/float64(c.opt.Cells)), 2*powerOfTwo(life/float64(listable*c.opt.Cells)))
	for ; step < mean/16; step *= 2 {
		near, far := math.Ceil(life/step*(1-num.Ulp)), math.Ceil(life/step*(1+num.Ulp))
		down, up := onGrid(step, far, false), onGrid(step, near, true)
		if len(down.f) > 1 && kernel.PassageCost(down.f, int(far))+kernel.PassageCost(up.f, int(near)) <= mostFloatWork/2 {
			return c.coupled(c.passage(up, int(near), math.Inf(1)), c.passage(down, int(far), math.Inf(1)))
		}
	}
	return nil
}

// coupled returns a distribution known to lie between low and high, by pairing
// their cells off in order.
func (c *Calc) coupled(low, high *Dist) *Dist {
	x, y := low.cdf(false), high.cdf(true)
	var parts []Part
	reached := 0.0
	for i, j := 0, 0; i < len(x.upTo) && j < len(y.upTo); {
		next := min(x.upTo[i], y.upTo[j])
		cell := num.Cover(low.cell(x.cell(i)), high.cell(y.cell(j)))
		if next > reached && !cell.Cut() {
			parts = append(parts, Part{W: floored(next-reached, 0, 0, false), Value: cell})
		}
		if reached = max(reached, next); x.upTo[i] == next {
			i++
		} else {
			j++
		}
	}
	// Running totals lose the far upper tail, and each pairing may be off by their
	// error. That much may lie anywhere, but not on average beyond high's own tail.
	slip := 2*float64(len(parts))*(x.rel+x.abs+y.rel+y.abs) + low.Cut().Float() + high.Cut().Float()
	parts = append(parts, Part{W: Weight{f: kernel.Floor, abs: slip}, Value: num.Cover(low.cell(0), high.Hull()).AsCut()})
	d := c.mix(parts)
	d.known = &facts{mean: num.Hull(low.Mean().Value(), high.Mean().Value()).Figure()}
	return d
}

// normalHits brackets the count by the Berry–Esseen theorem: the chance that n
// draws reach life is within skew/√n of the normal law's. Each cell is a slice of
// equal probability.
func (c *Calc) normalHits(a *Dist, life float64, mean, variance num.Figure, known *facts) *Dist {
	const slices = 1000
	hull, sd := a.Hull().Interval(), variance.Sqrt()
	// The third absolute moment is at most the variance times the farthest distance.
	skew := 0.4748 * (max(hull.Hi-mean.Float(), mean.Float()-hull.Lo) + mean.Err()) / max(sd.Float()-sd.Err(), 0)
	// reaches bounds that chance from above (sign 1) or below (sign -1). Cantelli's
	// inequality takes over in the tails.
	reaches := func(n, sign float64) float64 {
		gap := n*(mean.Float()+sign*(mean.Err()+4*num.Ulp*mean.Float())) - life
		z := gap / (math.Sqrt(n) * max(sd.Float()-math.Copysign(sd.Err(), sign*gap), 0))
		normal := math.Erfc(-z/math.Sqrt2)/2 + sign*(skew/math.Sqrt(n)+1e-12)
		switch {
		case sign > 0 && z < 0:
			return min(normal, 1/(1+z*z))
		case sign < 0 && z > 0:
			return max(normal, 1-1/(1+z*z))
		}
		return normal
	}
	// crossing returns counts on either side of where the bound passes u.
	fewest := math.Floor(life / hull.Hi)
	crossing := func(u, sign float64) (under, over float64) {
		under, over = max(fewest-1, 0), 2*known.mean.Float()
		for !(reaches(over, sign) >= u) && over < 1e300 {
			over *= 2
		}
		for range 64 {
			if mid := math.Floor(under/2 + over/2); mid > under && reaches(mid, sign) >= u {
				over = mid
			} else {
				under = mid
			}
		}
		return under, over
	}
	c.pay(slices*128*100, 0)
	values := make([]num.Value, slices)
	for k := range values {
		under, _ := crossing(float64(k)/slices, 1)
		cell := num.Interval{Lo: under + 1, Hi: math.Inf(1)}
		if k+1 < slices {
			_, cell.Hi = crossing(float64(k+1)/slices, -1)
		}
		if known.max.IsExact() {
			cell.Hi = min(cell.Hi, known.max.Value().Interval().Hi)
		}
		// Any point of the cell will do as its estimate; the normal law's is the best.
		z := math.Sqrt2 * math.Erfinv(2*(float64(k)+0.5)/slices-1)
		cell.Mid = math.Round(known.mean.Float() + z*known.variance.Sqrt().Float())
		values[k] = cell.Value()
	}
	even := evenWeights(slices)
	return c.gather(values, even.floats())
}
