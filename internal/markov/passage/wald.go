package passage

import (
	"math"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/kernel"
	"github.com/luck/luck/internal/num"
)

// manyHits is the mean count from which the normal law brackets hits more
// tightly than a grid that can be afforded.
const manyHits = 4000

// byBrackets is for a life too great to count point by point.
func (f *fixed) byBrackets() Result {
	if f.options.Exact {
		fault.Check(fault.Limitf("counting hits exactly is past the limit of work here; leave out %s to get an answer with an error bound", fault.Exact))
	}
	if f.life.Float() > 1e150 {
		fault.Check(fault.Limitf("a life is past the limit of 1e150"))
	}
	hit, known := f.hit.Figures(), f.ends(f.roll)
	if sign, sure := hit.Mean.Sign(); sign <= 0 || !sure {
		fault.Check(num.ErrUnbounded)
	}
	// Wald's identities, with an overshoot from 0 to the largest draw, and no more
	// than Lorden's bound on average.
	top := f.hit.Hull().Interval().Hi
	lo, hi := hit.Mean.Bounds()
	overshoot := min(top, (hit.Variance.Float()+hit.Variance.Err())/lo+hi)
	known.Mean = num.Exactly(f.life).Add(num.Approx(overshoot/2, overshoot/2*(1+1e-9))).Div(hit.Mean)
	known.SD = hit.Variance.Mul(known.Mean).Sqrt().Widen(top / 2).Div(hit.Mean)
	few := known.Mean.Float() < manyHits
	known.Mean = num.Tighter(f.renewalMean(), known.Mean)
	return Result{Hits: firstOf([]method{
		{few, func() Result { return f.byRounding(hit.Mean.Float()) }},
		{true, func() Result { return f.byNormalLaw(hit, known) }},
	}).Hits.Knowing(known)}
}

// renewalMean returns the mean count for a roll with few faces, from the mean at
// every lower life. It is missing if that is too much work.
func (f *fixed) renewalMean() num.Figure {
	if f.step.Sign() == 0 || !f.hit.Discrete() {
		return num.Figure{}
	}
	var back []int
	var chances []float64
	var landing dist.Weight
	for v, w := range f.hit.Cells() {
		x, _ := v.Rat()
		if x.Sign() > 0 {
			back, chances, landing = append(back, int(x.Div(f.step).Float())), append(chances, w.Float()), landing.Add(w)
		}
		if len(back) > 64 {
			return num.Figure{}
		}
	}
	lives := f.life.Div(f.step).Ceil().Float()
	work := lives * float64(2+len(back))
	if work > floatWork/4 || !fault.Must(f.calc.Lists(2*f.top())) {
		return num.Figure{}
	}
	means := make([]float64, int(2*powerOfTwo(f.top()))) // a ring, by life
	mask, wait := len(means)-1, 1/landing.Float()
	for x := range int(lives) {
		if x%4096 == 0 {
			fault.Check(f.calc.Spend(4096 * work / lives))
		}
		total := 1.0
		for i, p := range chances {
			total += p * means[(x-back[i])&mask]
		}
		means[x&mask] = total * wait
	}
	// Every term is positive, so each hit of the longest fight adds its roundings.
	slip := 3*f.hit.TotalError()*wait + float64(len(back)+16)*num.Ulp
	mean := means[(int(lives)-1)&mask]
	return num.Approx(mean, 2*mean*math.Expm1((lives/float64(back[0])+1)*slip))
}

// powerOfTwo returns the greatest power of two that is not above x.
func powerOfTwo(x float64) float64 { return math.Ldexp(1, math.Ilogb(x)) }

// byRounding counts twice on a grid, with damage rounded up and rounded down. The
// true count lies between the two, quantile by quantile.
func (f *fixed) byRounding(mean float64) Result {
	life, cells := f.life.Float(), float64(f.options.Cells)
	for step := max(powerOfTwo(4*mean/cells), 2*powerOfTwo(life/(64*cells))); step < mean/16; step *= 2 {
		near, far := math.Ceil(life/step*(1-num.Ulp)), math.Ceil(life/step*(1+num.Ulp))
		g := coarsen(f.hit, int(min(far, f.hit.Hull().Interval().Hi/step+2)), func(v num.Value) (lo, hi float64) {
			s := v.Interval()
			if s.Hi >= life && fault.Must(num.AtLeast.Apply(v, num.Num(f.life))).True() {
				return far, far // what kills at once still does
			}
			return math.Floor(s.Lo / step), math.Ceil(s.Hi / step)
		})
		if g.down[len(g.down)-1] > 0 && kernel.PassageCost(g.down, int(far))+kernel.PassageCost(g.up, int(near)) <= floatWork/2 {
			low := f.bySpectra(dist.Vector{P: g.up, Abs: g.err}, int(near), math.Inf(1))
			return Result{Hits: f.between(low, f.bySpectra(dist.Vector{P: g.down, Abs: g.err}, int(far), math.Inf(1)))}
		}
	}
	return Result{}
}

// between returns a count that is known to lie from low to high.
func (f *fixed) between(low, high *dist.Dist) *dist.Dist {
	cdf := func(d *dist.Dist) []point {
		points := []point{{}}
		for v, w := range d.Cells() {
			if v.Exact() {
				points = append(points, point{v.Float(), min(points[len(points)-1].done+w.Float(), 1)})
			}
		}
		return points
	}
	e := envelope{early: cdf(low), late: cdf(high)}
	e.early[len(e.early)-1].done = 1
	parts, _, _ := e.couple(1, math.Inf(1))
	// Running totals lose the far upper tail, and each pairing may be off by their
	// error. That much may lie anywhere, but not on average beyond high's own tail.
	slip := 2*float64(len(parts))*(low.TotalError()+high.TotalError()+8*num.Ulp) + low.Cut().Float() + high.Cut().Float()
	parts = append(parts, dist.Part{W: dist.Estimate(num.Approx(0, slip)), Value: num.Cover(low.Min().Value(), high.Hull()).AsCut()})
	return fault.Must(f.calc.Mix(parts)).Knowing(dist.Figures{Mean: num.Hull(low.Mean().Value(), high.Mean().Value()).Figure()})
}

// byNormalLaw brackets the count by the Berry–Esseen theorem: the chance that n
// draws reach life is within skew/√n of the normal law's. Each cell is a slice of
// equal probability.
func (f *fixed) byNormalLaw(hit, known dist.Figures) Result {
	const slices = 1000
	hull, life := f.hit.Hull().Interval(), f.life.Float()
	mean, meanErr, sd, sdErr := hit.Mean.Float(), hit.Mean.Err(), hit.SD.Float(), hit.SD.Err()
	// The third absolute moment is at most the variance times the farthest distance.
	skew := 0.4748 * (max(hull.Hi-mean, mean-hull.Lo) + meanErr) / max(sd-sdErr, 0)
	// reaches bounds that chance from above (sign 1) or below (sign -1). Cantelli's
	// inequality takes over in the tails.
	reaches := func(n, sign float64) float64 {
		gap := n*(mean+sign*(meanErr+4*num.Ulp*mean)) - life
		z := gap / (math.Sqrt(n) * max(sd-math.Copysign(sdErr, sign*gap), 0))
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
	crossing := func(u, sign float64) (under, over float64) {
		under, over = max(math.Floor(life/hull.Hi)-1, 0), 2*known.Mean.Float()
		for !(reaches(over, sign) >= u) && over < 1e300 {
			over *= 2
		}
		for range 64 {
			mid := math.Floor(under/2 + over/2)
			if mid > under && reaches(mid, sign) >= u {
				over = mid
			} else {
				under = mid
			}
		}
		return under, over
	}
	fault.Check(f.calc.Spend(slices * 128 * 100))
	parts := make([]dist.Part, slices)
	for k := range parts {
		under, _ := crossing(float64(k)/slices, 1)
		cell := num.Interval{Lo: under + 1, Hi: math.Inf(1)}
		if k+1 < slices {
			_, cell.Hi = crossing(float64(k+1)/slices, -1)
		}
		if known.Max.IsExact() {
			cell.Hi = min(cell.Hi, known.Max.Value().Interval().Hi)
		}
		// Any point of the cell will do as its estimate; the normal law's is the best.
		z := math.Sqrt2 * math.Erfinv(2*(float64(k)+0.5)/slices-1)
		cell.Mid = math.Round(known.Mean.Float() + z*known.SD.Float())
		parts[k] = share(1.0/slices, cell)
	}
	return Result{Hits: fault.Must(f.calc.Mix(parts))}
}
