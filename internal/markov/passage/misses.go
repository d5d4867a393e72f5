package passage

import (
	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
)

// mostWaits is the most hits whose waits are added up one by one.
const mostWaits = 1_000_000

// splitMisses returns the chance of dealing 0, and the hits that land. It reports
// false unless both can happen and are told apart.
func (f *fixed) splitMisses() (miss dist.Weight, landed dist.Part, ok bool) {
	least := f.hit.Min()
	if !least.IsExact() || !isZero(least) {
		return miss, landed, false
	}
	sides := fault.Must(f.calc.Divide(f.hit, num.Greater, num.Value{}))
	return sides[0].W, sides[1], sides[2].W.IsZero()
}

// sureCount returns how many hits of a roll it always takes, or 0 if that varies.
func (f *fixed) sureCount(roll *dist.Dist) (k int64) {
	ends := f.ends(roll)
	if isZero(ends.Max.Sub(ends.Min)) {
		k, _ = ends.Min.Value().Int64()
	}
	return k
}

// byWaits suits a roll that is nearly always 0 and kills in a few hits when it is
// not, or always in the same number: each of those takes a geometric wait.
func (f *fixed) byWaits() Result {
	miss, landed, ok := f.splitMisses()
	if !ok {
		return Result{}
	}
	lands := fault.Must(f.calc.Mix([]dist.Part{{W: miss, Value: num.Bool(false)}, {W: landed.W, Value: num.Bool(true)}}))
	k := f.sureCount(landed.Whole())
	if k > 100 && k <= mostWaits {
		return Result{Hits: negativeBinomial(f.calc, lands, k)}
	}
	if landed.W.Float() > 1e-3 {
		return Result{}
	}
	hits := newFixed(f.calc, landed.Whole(), f.life).count()
	if hits.Len() > 8 || !hits.Discrete() || hits.Max().Float() > 100 {
		return Result{}
	}
	wait := fault.Must(Tries(f.calc, lands))
	var parts []dist.Part
	for count, w := range hits.Cells() {
		parts = append(parts, dist.Part{W: w, Dist: fault.Must(f.calc.Power(wait, int(count.Float())))})
	}
	return Result{Hits: fault.Must(f.calc.Mix(parts))}
}

// withoutMisses returns the figures of a count whose tail is cut because hits can
// miss, by routes that cut none. The count itself took so much work.
func (f *fixed) withoutMisses(count *dist.Dist, work float64) dist.Figures {
	if _, single := count.Only(); single {
		return dist.Figures{}
	}
	miss, landed, ok := f.splitMisses()
	if !ok {
		return dist.Figures{}
	}
	// Each hit that lands takes a geometric number of swings.
	p, q := landed.W.Figure(), miss.Figure()
	swings := func(hits dist.Figures) dist.Figures {
		return dist.Figures{Mean: hits.Mean.Div(p), Variance: hits.Mean.Mul(q).Add(hits.Variance).Div(p.Mul(p)), Law: hits.Law}
	}
	k := f.sureCount(landed.Whole())
	if k > 0 {
		return swings(dist.Figures{Mean: whole(k), Variance: whole(0), Law: trials{p, k}})
	}
	if count.Tier() != dist.Exact || count.Mean().IsExact() {
		return dist.Figures{}
	}
	if f.steps.Den != nil {
		b := &block{regime: f.regime, to: int(f.life.Div(f.step).Ceil().Float()), exact: f.steps, float: f.steps.Floats()}
		l := &lattice{problem: f.problem, step: f.step, cells: b.to, blocks: []*block{b}}
		figures, _ := l.moments(work)
		if !figures.Mean.Missing() {
			return figures
		}
	}
	var hits dist.Figures
	if fault.Try(func() { hits = newFixed(f.scratch(), landed.Whole(), f.life).count().Figures() }) != nil {
		return dist.Figures{}
	}
	return swings(hits)
}
