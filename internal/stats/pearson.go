package stats

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"
)

// enough is the least expected count at which the chi-square curve is trusted.
const enough = 5

// Method is how a Fit got its p-value.
type Method int

// The methods.
const (
	Curve  Method = iota // from the chi-square curve
	Exact                // the small counts were enumerated
	Pooled               // the small counts were added together first
)

// A Fit is Pearson's test of counts against a model.
type Fit struct {
	ChiSquare float64 // infinite if something impossible was seen
	Degrees   int
	P         LogP
	Method    Method
}

// curveFit reads the p-value of a statistic off the chi-square curve.
func curveFit(chiSquare float64, degrees int, method Method) Fit {
	return Fit{chiSquare, degrees, chiSquareTail(chiSquare, degrees), method}
}

// chiSquareTail returns the chance of a statistic of x or more.
func chiSquareTail(x float64, degrees int) LogP {
	switch {
	case x <= 0:
		return 0
	case degrees <= 0 || math.IsInf(x, 1):
		return impossible
	}
	a, x := float64(degrees)/2, x/2
	if x < a+1 || x < 500 {
		return LogP(math.Log(mathext.GammaIncRegComp(a, x)))
	}
	// The asymptotic series of the incomplete gamma function (DLMF 8.11.2).
	sum, term := 1.0, 1.0
	for k := 1.0; math.Abs(term) > 1e-17*sum; k++ {
		term *= (a - k) / x
		sum += term
	}
	gamma, _ := math.Lgamma(a)
	return LogP((a-1)*math.Log(x) - x - gamma + math.Log(sum))
}

// A cell is a count with its mean and the divisor of its term in the statistic.
type cell struct{ seen, mean, scale float64 }

func (c cell) term(count float64) float64 { return (count - c.mean) * (count - c.mean) / c.scale }

func (c *cell) add(d cell) { *c = cell{c.seen + d.seen, c.mean + d.mean, c.scale + d.scale} }

func statistic(cells []cell) (sum float64) {
	for _, c := range cells {
		sum += c.term(c.seen)
	}
	return sum
}

// pool adds neighbours together until each pool is large enough.
func pool(cells []cell) []cell {
	var pools []cell
	for _, c := range cells {
		last := len(pools) - 1
		if last >= 0 && pools[last].scale < enough {
			pools[last].add(c)
		} else {
			pools = append(pools, c)
		}
	}
	last := len(pools) - 1
	if last > 0 && pools[last].scale < enough {
		pools[last-1].add(pools[last])
		pools = pools[:last]
	}
	return pools
}

func (t Trial) cell() cell {
	mean := float64(t.N) * t.P
	return cell{float64(t.K), mean, mean * (1 - t.P)}
}

// FitTrials tests independent trials together. Estimated is how many of the
// model's parameters were fitted to these same trials.
func FitTrials(trials []Trial, estimated int) Fit {
	var large []cell
	var small []Trial
	for _, t := range trials {
		c := t.cell()
		switch {
		case c.scale == 0 && c.seen != c.mean:
			return Fit{ChiSquare: math.Inf(1), P: impossible, Method: Exact}
		case c.scale == 0: // certain, and so no evidence
		case min(c.mean, float64(t.N)-c.mean) < enough:
			small = append(small, t)
		default:
			large = append(large, c)
		}
	}
	slices.SortStableFunc(small, func(a, b Trial) int { return cmp.Compare(a.P, b.P) })
	cells := make([]cell, len(small))
	for i, t := range small {
		cells[i] = t.cell()
	}
	fit := Fit{ChiSquare: statistic(large) + statistic(cells), Degrees: len(large) + len(small) - estimated}
	switch {
	case fit.Degrees <= 0:
		return fit
	case len(small) == 0:
		return curveFit(fit.ChiSquare, fit.Degrees, Curve)
	case len(small) == 1 && len(large) == 0:
		fit.P, fit.Method = small[0].Test(), Exact
		return fit
	}
	e := newEnumeration(fit.ChiSquare, 0)
	for _, t := range small {
		e.step(t.cell(), func(int64) binomial { return t.binomial() }, false)
	}
	if !e.gaveUp() {
		fit.P, fit.Method = e.tail(len(large)-estimated), Exact
		return fit
	}
	cells = append(pool(cells), large...)
	return curveFit(statistic(cells), max(len(cells)-estimated, 1), Pooled)
}

// A Face is an outcome of a roll: how often it was seen, and its chance.
type Face struct {
	Seen int64
	P    float64
}

// FitFaces tests rolls against the chances of all their faces. Where faces
// have to be pooled, neighbours are.
func FitFaces(faces []Face) Fit {
	var n int64
	for _, f := range faces {
		n += f.Seen
		if f.P == 0 && f.Seen > 0 {
			return Fit{ChiSquare: math.Inf(1), P: impossible, Method: Exact}
		}
	}
	faces = slices.DeleteFunc(slices.Clone(faces), func(f Face) bool { return f.P == 0 })
	cells := make([]cell, len(faces))
	for i, f := range faces {
		cells[i] = cell{float64(f.Seen), float64(n) * f.P, float64(n) * f.P}
	}
	fit := Fit{ChiSquare: statistic(cells), Degrees: len(cells) - 1}
	if fit.Degrees <= 0 {
		return Fit{Method: Exact}
	}
	if !slices.ContainsFunc(cells, func(c cell) bool { return c.mean < enough }) {
		return curveFit(fit.ChiSquare, fit.Degrees, Curve)
	}
	pools := pool(cells)
	slices.SortStableFunc(faces, func(a, b Face) int { return cmp.Compare(a.P, b.P) })
	e := enumerateFaces(faces, n, fit.ChiSquare)
	if !e.gaveUp() {
		fit.P, fit.Method = e.tail(0), Exact
		return fit
	}
	if len(pools) < 2 {
		pools = halves(cells)
		rarer := binomial{n, pools[0].mean / float64(n), pools[1].mean / float64(n)}
		return Fit{statistic(pools), 1, rarer.test(int64(pools[0].seen)), Pooled}
	}
	return curveFit(statistic(pools), len(pools)-1, Pooled)
}

// halves pools cells in two, for when counts are too small for more: the lower
// against the upper, or else one that outweighs all others against them.
func halves(cells []cell) []cell {
	total := 0.0
	for _, c := range cells {
		total += c.mean
	}
	heavy := slices.IndexFunc(cells, func(c cell) bool { return c.mean > total/2 })
	two := make([]cell, 2)
	for i, c := range cells {
		if i == heavy || heavy < 0 && two[0].mean < total/2 && i < len(cells)-1 {
			two[0].add(c)
		} else {
			two[1].add(c)
		}
	}
	return two
}

// enumerateFaces deals n rolls out face by face: each takes a binomial share of
// those that are left.
func enumerateFaces(faces []Face, n int64, seen float64) *enumeration {
	rest := make([]float64, len(faces)+1)
	for i, f := range slices.Backward(faces) {
		rest[i] = rest[i+1] + f.P
	}
	e := newEnumeration(seen, n)
	if n >= 200 && len(faces) > 8 { // hopeless, and pooling does well by then
		e.work = enumerationWork + 1
		return e
	}
	for i, f := range faces {
		mean := float64(n) * f.P
		e.step(cell{mean: mean, scale: mean}, func(left int64) binomial {
			return binomial{left, f.P / rest[i], rest[i+1] / rest[i]}
		}, true)
	}
	return e
}
