package dice

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

// ranked returns the total of the dice whose ranks are in w, under mods that
// treat each die alone.
func (s *solver) ranked(kinds []kind, w window, mods []mod) *dist.Dist {
	n := size(kinds)
	switch {
	case w.size() <= 0:
		return point(0)
	case w.size() == n:
		return s.sum(kinds, mods)
	case w.size() == 1 && len(kinds) == 1:
		return s.worth(must(s.Nth(kinds[0].die, int(n), int(w.hi))), mods)
	case w.size() == 1 && (w.lo == 0 || w.hi == n):
		return s.worth(s.extreme(kinds, w.lo == 0), mods)
	case len(kinds) == 1 && (w.lo == 0 || w.hi == n) && slope(mods) != 0:
		highest := (w.lo == 0) == (slope(mods) > 0)
		return must(s.Keep(s.worth(kinds[0].die, mods), int(n), int(w.size()), highest))
	}
	if above, below := layers(kinds); len(below) > 0 {
		cut := size(above)
		return must(s.Sum(
			s.ranked(above, window{w.lo, min(w.hi, cut)}, mods),
			s.ranked(below, window{max(w.lo-cut, 0), w.hi - cut}, mods)))
	}
	return s.sweptTotal(kinds, w, mods)
}

// slope returns 1 if, under mods, a higher die is sure to be worth no less; -1 if
// no more; and otherwise 0.
func slope(mods []mod) int {
	if len(mods) == 0 {
		return 1
	}
	if m := mods[0]; len(mods) == 1 && m.kind == ir.Count && m.tests[0].kind == ir.Versus {
		switch m.tests[0].op {
		case num.Greater, num.AtLeast:
			return 1
		case num.Less, num.AtMost:
			return -1
		}
	}
	return 0
}

// extreme returns the highest or the lowest die.
func (s *solver) extreme(kinds []kind, highest bool) *dist.Dist {
	op := num.Min
	if highest {
		op = num.Max
	}
	var best *dist.Dist
	for _, k := range kinds {
		own := must(s.Keep(k.die, int(k.n), 1, highest))
		if best != nil {
			own = must(s.Apply(op, best, own))
		}
		best = own
	}
	return best
}

// layers parts the dice so that none below can beat any above, as a die that
// stopped cannot beat one that exploded. If it cannot, below is empty.
func layers(kinds []kind) (above, below []kind) {
	ends := func(k kind) num.Interval { return k.die.Hull().Interval() }
	kinds = slices.SortedFunc(slices.Values(kinds), func(a, b kind) int { return cmp.Compare(ends(b).Hi, ends(a).Hi) })
	least := ends(kinds[0]).Lo
	for i := 1; i < len(kinds); i++ {
		if ends(kinds[i]).Hi <= least {
			return kinds[:i], kinds[i:]
		}
		least = min(least, ends(kinds[i]).Lo)
	}
	return kinds, nil
}

// plainPool is the fast path for a small pool of plain dice with only keeps and
// drops, such as {2d6+2d8+2d12}kh3. It returns nil for any other pool.
func (s *solver) plainPool(p *Pool) *dist.Dist {
	const mostDice, mostSides = 32, 100
	var room [mostDice]int
	sides, rolls := room[:0], uint64(1)
	for _, part := range p.parts {
		if len(part.mods) > 0 || part.die.kind != ir.Numbered || part.die.sides > mostSides || part.count > int64(mostDice-len(sides)) {
			return nil
		}
		for range part.count {
			if rolls *= uint64(part.die.sides); bits.Len64(rolls) > 56 {
				return nil
			}
			sides = append(sides, int(part.die.sides))
		}
	}
	w := window{0, int64(len(sides))}
	for i := range p.mods {
		if !p.mods[i].kind.Selects() {
			return nil
		}
		w = w.narrow(&p.mods[i])
	}
	if w.size() == 0 {
		return nil
	}
	slices.Sort(sides)
	counts := countKept(sides, int(w.lo), int(w.hi))
	check(s.Spend(float64(len(counts) * len(sides) * len(sides) * sides[len(sides)-1])))
	return dist.Counts(0, counts)
}

// countKept returns, for each total, how many rolls of dice with these ascending
// sides give it on the ranks from lo up to hi.
//
// It deals out the faces from the top down. Once a face is one that a die has,
// that die is like every larger die that is still free, so the only state is how
// many dice are placed: ways[placed][total].
func countKept(sides []int, lo, hi int) []uint64 {
	top := sides[len(sides)-1]
	width := (hi-lo)*top + 1
	ways := make([]uint64, (hi+1)*width)
	ways[0] = 1
	kept := func(placed int) int { return min(max(placed, lo), hi) - lo }
	for face := top; face >= 1; face-- {
		small, smallRolls := 0, uint64(1) // the dice that lack this face
		for ; sides[small] < face; small++ {
			smallRolls *= uint64(sides[small])
		}
		for placed := min(hi-1, len(sides)-small); placed >= 0; placed-- {
			free := len(sides) - small - placed
			from := ways[placed*width:][kept(placed)*face : kept(placed)*top+1]
			add := func(to int, times uint64) {
				row := ways[to*width+kept(to)*face:][:len(from)]
				for i, x := range from {
					row[i] += x * times
				}
			}
			// Any number of dice that fills the window ends alike, with the rest lower.
			choices, filling := uint64(1), uint64(0)
			for j := 1; j <= free; j++ {
				if choices = choices * uint64(free-j+1) / uint64(j); placed+j < hi {
					add(placed+j, choices)
				} else {
					filling = filling*uint64(face-1) + choices
				}
			}
			add(hi, filling*smallRolls)
		}
	}
	return ways[hi*width:]
}
