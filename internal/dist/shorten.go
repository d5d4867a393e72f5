package dist

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/luck/luck/internal/nat"
)

// shortBits keeps the error of shortening within the range of a float64.
const shortBits = 900

// Shortened returns d with its whole weights cut to 900 bits, if they are far longer, and a bound on what that
// loses. Unlike floats, they stand a recurrence that doubles their error at every step.
func (d *Dist) Shortened() *Dist {
	if d.w.den == nil || d.w.den.BitLen() <= 2*shortBits {
		return d
	}
	shift, least := uint(d.w.den.BitLen()-shortBits), shortBits
	short := weights{ints: nat.Make(d.Len(), shortBits/bits.UintSize+1), den: new(big.Int)}
	for i := range d.Len() {
		if !d.w.zero(i) {
			w := new(big.Int).Rsh(d.w.ints.View(i, new(big.Int)), shift)
			short.ints.Set(i, w.Add(w, word(1))) // what is possible stays so
			short.den.Add(short.den, w)
			least = min(least, w.BitLen())
		}
	}
	// Each weight gains 1 at most. A relative bound is the better where none is tiny, as it outlasts a rare condition.
	var lost weights
	if least > shortBits/2 {
		lost.rel = math.Ldexp(1, 3-least)
	} else {
		lost.abs = math.Ldexp(float64(d.Len()), 2-shortBits)
	}
	short.rel, short.abs = d.w.joint(&lost)
	return d.with(short)
}
