package dist

import (
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
)

// What outcomes cost by their length, on top of what they cost by their number.

// probes is how many values are computed ahead to foresee the cost of the rest.
const probes = 32

// Bytes estimates the memory that d holds.
func (d *Dist) Bytes() int {
	bytes := 256 + 8*(len(d.index)+len(d.w.f)+len(d.w.ints.Words)) + 96*len(d.list) + d.offset.Bytes() + d.step.Bytes()
	for _, v := range d.list {
		bytes += v.Bytes()
	}
	return bytes
}

// long reports whether the lattice's cells are costly to work out.
func (l *lattice) long() bool { return l.offset.Bits()+l.step.Bits() > num.LongBits }

// Longest returns a number about as long as d's longest outcome.
func (d *Dist) Longest() num.Value {
	longest := num.Num(d.offset)
	if d.step.Bits() > longest.Bits() {
		longest = num.Num(d.step)
	}
	for _, v := range d.list {
		if v.Bits() > longest.Bits() {
			longest = v
		}
	}
	return longest
}

// cellWork estimates working out one cell of a long lattice.
func (l *lattice) cellWork() float64 {
	if !l.long() {
		return 0
	}
	return num.Mul.Work(num.Num(l.step), num.Value{}) + num.Add.Work(num.Num(l.offset), num.Num(l.step))
}

// payToVisit accounts for working out every cell of d's lattice so many times.
func (c *Calc) payToVisit(d *Dist, times float64) {
	if d.long() {
		fault.Check(c.Spend(times * float64(d.n) * d.cellWork()))
	}
}

// payToScale accounts for scaling and shifting n numbers as long as d's middle one.
func (c *Calc) payToScale(d *Dist, scale, shift num.Rat, n int) {
	x := num.Num(d.step)
	if d.n == 0 {
		x = d.list[len(d.list)/2]
	} else if d.offset.Bits() > x.Bits() {
		x = num.Num(d.offset)
	}
	if x.Bits()+scale.Bits()+shift.Bits() > num.LongBits {
		fault.Check(c.Spend(float64(n) * (num.Mul.Work(x, num.Num(scale)) + num.Add.Work(x, num.Num(shift)))))
	}
}

// upkeep estimates the work that a listed value brings: it is sorted, and its
// distance from the mean is taken a few times.
func upkeep(v num.Value) float64 {
	if v.Bits() <= num.LongBits {
		return 4 * float64(v.Bits())
	}
	return 3*float64(v.Bits()) + 2*num.Sub.Work(v, v)
}

// generate returns n values, which take each steps and the work that comes with them.
// At the first long one it computes a few from all over the rest, so that what
// is past a limit is refused before it is made.
func (c *Calc) generate(n int, each float64, value func(i int) (num.Value, float64)) []num.Value {
	values := make([]num.Value, n)
	held := c.account.Hold()
	defer held.Release()
	probed := n <= 4*probes
	for i := range values {
		v, work := value(i)
		values[i] = v
		if work == 0 && v.Bits() == 0 {
			fault.Check(c.Spend(each))
			continue
		}
		fault.Check(c.advise(held.Grow(float64(v.Bytes()))))
		fault.Check(c.Spend(each + work + upkeep(v)))
		if !probed && (v.Bits() > num.LongBits || work > 10*num.LongBits) {
			probed = true
			c.probe(i+1, n, value)
		}
	}
	return values
}

// probe fails if values from first up to n are sure to pass a limit, going by a
// sample. Multiples of the golden ratio spread it over rows and columns alike.
func (c *Calc) probe(first, n int, value func(i int) (num.Value, float64)) {
	share := float64(n-first) / probes
	var steps, bytes float64
	for k := 1; k <= probes && first < n; k++ {
		v, work := value(first + (n-first)*(k*40503%65536)/65536)
		steps, bytes = steps+share*(work+upkeep(v)), bytes+share*float64(v.Bytes())
		if steps > share*1e8 { // the sample itself grows slow
			c.foresee(steps)
		}
	}
	fault.Check(c.Reserve(bytes))
	c.foresee(steps)
}
