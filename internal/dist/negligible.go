package dist

import "github.com/luck/luck/internal/fault"

// Negligible returns the chance under which a walk may drop any of so many things at one of
// its steps, counted from 0. Over a billion steps that comes to about 1,000 times the cut.
func (c *Calc) Negligible(step, things int) float64 {
	return 50 * min(c.opt.Cut, 1e-3) / float64(step+1) / float64(things)
}

// Trim returns a lattice without the outcomes at either end whose chances add up to
// less than least, and then those with any cut tail. It returns nil if there is little to take.
func (c *Calc) Trim(d *Dist, least float64) (parts []Part, err error) {
	defer fault.Catch(&err)
	if d.bracketed() || !d.onlyCut() {
		return nil, nil
	}
	from, to := likely(d.w.floats().f[:d.n], least)
	if 8*(to-from) >= 7*d.n {
		return nil, nil
	}
	c.pay(10*float64(d.Len()), float64(2*d.Bytes()))
	return d.subsets([][]int{d.occupiedIn(from, to), append(d.occupiedIn(0, from), d.occupiedIn(to, d.Len())...)}), nil
}

// likely returns the part of f that is left without ends that each add up to less than
// least. It keeps one entry.
func likely(f []float64, least float64) (from, to int) {
	to = len(f)
	for sum := 0.0; from < to-1 && sum+f[from] < least; from++ {
		sum += f[from]
	}
	for sum := 0.0; from < to-1 && sum+f[to-1] < least; to-- {
		sum += f[to-1]
	}
	return from, to
}
