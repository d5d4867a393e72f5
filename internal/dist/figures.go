package dist

import "github.com/luck/luck/internal/num"

// Figures are what is known of a distribution apart from its cells. Any of them
// may be missing.
type Figures struct {
	Mean, Variance, SD, Min, Max num.Figure
	Law                          Law
}

// A Law is the closed form of a distribution of whole numbers above 0.
type Law interface {
	AtMost(n int64) num.Figure // missing if it would take long
	Power(n int) Law           // of the total of n draws; nil if there is none
}

// Figures returns the best figures there are for a distribution of numbers.
func (d *Dist) Figures() Figures {
	f := d.facts()
	all := Figures{Mean: f.mean, Variance: f.variance, SD: f.variance.Sqrt(), Min: f.min, Max: f.max}
	if d.known != nil {
		all.SD, all.Law = num.Tighter(all.SD, d.known.sd), d.known.law
	}
	return all
}

// Knowing returns d with each of f that is better than its own.
func (d *Dist) Knowing(f Figures) *Dist {
	if !d.wantsFacts() {
		return d
	}
	out := d.withOwnFacts()
	k := out.known
	k.mean, k.sd = num.Tighter(f.Mean, k.mean), num.Tighter(f.SD, k.sd)
	k.variance = num.Tighter(num.Tighter(f.Variance, f.SD.Mul(f.SD)), k.variance)
	k.min, k.max, k.stated = num.Tighter(f.Min, k.min), num.Tighter(f.Max, k.max), true
	if f.Law != nil {
		k.law = f.Law
	}
	return out
}

// Quantile returns the least outcome whose CDF reaches p, which is from 0 to 1.
// It is missing if d has labels. Where the cells give only a range, a Law narrows it.
func (d *Dist) Quantile(p num.Rat) num.Figure {
	rough := d.quantile(p)
	lo, hi := rough.Bounds()
	if d.known == nil || d.known.law == nil || rough.IsExact() || !(hi < 1<<62) || p.Sign() <= 0 || p.Cmp(num.Int(1)) >= 0 {
		return rough
	}
	under, over := max(int64(lo)-1, 0), int64(hi)+1
	for over-under > 1 {
		middle := under + (over-under)/2
		switch sign, sure := d.known.law.AtMost(middle).Cmp(num.Exactly(p)); {
		case !sure:
			return num.Tighter(rough, num.Between(float64(under), float64(over)).Figure())
		case sign >= 0:
			over = middle
		default:
			under = middle
		}
	}
	return num.Exactly(num.Int(over))
}
