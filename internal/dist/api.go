package dist

import (
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
)

// The operations of a Calc. Operands are always independent of each other. An
// error is a limit, a done context, or an operation that the outcomes forbid.

// Uniform returns the whole numbers from lo to hi, equally likely; lo <= hi.
func (c *Calc) Uniform(lo, hi num.Rat) (d *Dist, err error) {
	defer fault.Catch(&err)
	return c.uniform(lo, hi), nil
}

// Apply returns a op b. For an operation with one operand, b is nil.
func (c *Calc) Apply(op num.Op, a, b *Dist) (d *Dist, err error) {
	defer fault.Catch(&err)
	return c.apply(op, a, b), nil
}

// Sum returns a + b.
func (c *Calc) Sum(a, b *Dist) (*Dist, error) { return c.Apply(num.Add, a, b) }

// Power returns the total of n >= 0 draws from a.
func (c *Calc) Power(a *Dist, n int) (d *Dist, err error) {
	defer fault.Catch(&err)
	return c.power(numeric(a), n), nil
}

// Map returns f of a draw from a. It calls f at least once for each possible cell,
// which may be an interval: num.Op.Apply deals with those.
func (c *Calc) Map(a *Dist, f func(num.Value) (num.Value, error)) (d *Dist, err error) {
	defer fault.Catch(&err)
	return c.mapped(a, f), nil
}

// Keep returns the total of the k highest, or lowest, of n draws from a; with
// k = 1 it is the best or worst of n, and a truth value stays one. If k >= n it
// keeps all.
func (c *Calc) Keep(a *Dist, n, k int, highest bool) (d *Dist, err error) {
	defer fault.Catch(&err)
	return c.keep(a, n, k, highest), nil
}

// Nth returns the k-th highest of n draws from a; 1 <= k <= n.
func (c *Calc) Nth(a *Dist, n, k int) (d *Dist, err error) {
	defer fault.Catch(&err)
	return c.nth(a, n, k), nil
}

// Tries returns how many draws from the truth value a it takes until one is true.
func (c *Calc) Tries(a *Dist) (d *Dist, err error) {
	defer fault.Catch(&err)
	return c.tries(a), nil
}

// Mix returns the distribution that is each part with that part's weight. The
// weights add up to 1.
func (c *Calc) Mix(parts []Part) (d *Dist, err error) {
	defer fault.Catch(&err)
	return c.mix(parts), nil
}

// Given is Mix for weights that add up to anything above 0: it scales them.
func (c *Calc) Given(parts []Part) (d *Dist, err error) {
	defer fault.Catch(&err)
	return c.given(parts), nil
}

// Merge joins parts, which are not all impossible, into one.
//
// The error bounds of the result are in its weight, and hold outcome by outcome.
// So use the two together, in a later Mix, Given or Merge.
func (c *Calc) Merge(parts []Part) (p Part, err error) {
	defer fault.Catch(&err)
	return c.merge(parts), nil
}

// Split sorts the cells of a into classes, from 0 up to n, and returns a Part
// for each, as Merge does. A class that cannot happen has no weight.
func (c *Calc) Split(a *Dist, n int, class func(num.Value) int) (parts []Part, err error) {
	defer fault.Catch(&err)
	return c.split(a, n, class), nil
}

// Divide is Split by the comparison "a op x", into what is false, true and
// undecided. It does not look at each cell.
func (c *Calc) Divide(a *Dist, op num.Op, x num.Value) (parts []Part, err error) {
	defer fault.Catch(&err)
	return c.divide(a, op, x), nil
}
