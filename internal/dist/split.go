package dist

import (
	"github.com/luck/luck/internal/nat"
	"github.com/luck/luck/internal/num"
)

func costOf(steps float64) nat.Cost { return nat.Cost{Nanos: steps} }

func (c *Calc) split(d *Dist, n int, class func(num.Value) int) []Part {
	c.pay(30*float64(d.Len()), float64(2*d.Bytes()))
	c.payToVisit(d, 1)
	members := make([][]int, n)
	for i := range d.Len() {
		if !d.w.zero(i) {
			k := class(d.cell(i))
			members[k] = append(members[k], i)
		}
	}
	return d.subsets(members)
}

func (c *Calc) divide(d *Dist, op num.Op, x num.Value) []Part {
	c.pay(1000+float64(d.Bytes()+16*d.Len()), float64(2*d.Bytes()))
	var runs [3][][2]int
	d.ranges(op, x, func(result num.Value, i, j int) {
		if i < j {
			runs[verdict(result)] = append(runs[verdict(result)], [2]int{i, j})
		}
	})
	members := make([][]int, 3)
	for k, list := range runs {
		for _, run := range list {
			for i := run[0]; i < run[1]; i++ {
				if !d.w.zero(i) {
					members[k] = append(members[k], i)
				}
			}
		}
	}
	return d.subsets(members)
}

// shortened returns d with the far ends of its lattice added to its cut tail, where
// they are rarer than that is. A total of exploding dice has long ends of that kind.
func (c *Calc) shortened(d *Dist) *Dist {
	if d.n < 256 || len(d.list) == 0 || !d.onlyCut() {
		return d
	}
	first, last := likely(d.w.floats().f[:d.n], min(d.Cut().Float(), c.opt.Cut))
	if last-first > d.n*3/4 {
		return d
	}
	parts := d.subsets([][]int{
		d.occupiedIn(0, first), d.occupiedIn(last, d.n), append(d.occupiedIn(first, last), indices(d.n, d.Len())...),
	})
	for i, p := range parts[:2] {
		parts[i] = Part{W: p.W, Value: p.Whole().Hull().AsCut()}
	}
	short := c.blend(possible(parts))
	short.known = d.facts()
	return short
}

// subsets returns a part for each list of possible cells, which ascend.
func (d *Dist) subsets(members [][]int) []Part {
	parts := make([]Part, len(members))
	filled := 0
	for _, cells := range members {
		filled += min(len(cells), 1)
	}
	for k, cells := range members {
		switch {
		case len(cells) == 0:
		case filled == 1:
			parts[k] = Part{W: Certain(), Dist: d}
		default:
			parts[k] = d.subset(cells)
		}
	}
	return parts
}

func (d *Dist) subset(cells []int) Part {
	if len(cells) == 1 {
		return Part{W: d.w.at(cells[0]), Value: d.cell(cells[0])}
	}
	onLattice := len(cells)
	for onLattice > 0 && cells[onLattice-1] >= d.n {
		onLattice--
	}
	part, first := new(Dist), cells[0]
	if onLattice > 0 {
		part.lattice = d.window(first, cells[onLattice-1]+1)
	}
	w := d.w.blank(part.n + len(cells) - onLattice)
	for k, i := range cells {
		if k < onLattice {
			w.put(i-first, &d.w, i)
		} else {
			w.put(part.Len(), &d.w, i)
			part.list = append(part.list, d.cell(i))
		}
	}
	var mass Weight
	part.w, mass = w.share()
	return Part{W: mass, Dist: part}
}
