package eval

import (
	"cmp"
	"slices"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/ir"
)

// A world is one way in which a function may have gone so far. It owns its slots.
// Those that hold distributions are independent of each other.
type world struct {
	slots []slot
	w     dist.Weight
}

func massOf(worlds []world) (mass dist.Weight) {
	for _, w := range worlds {
		mass = mass.Add(w.w)
	}
	return mass
}

// spread returns how many worlds there would be if some slots were forced.
func spread(worlds []world, list []int) (count float64) {
	for _, w := range worlds {
		product := 1.0
		for _, i := range list {
			product *= float64(w.slots[i].len())
		}
		count += product
	}
	return count
}

// force splits worlds until each of some slots holds a single value.
func (m *machine) force(span ir.Span, f *frame, worlds []world, list []int) []world {
	for k, i := range list {
		if !slices.ContainsFunc(worlds, func(w world) bool { return w.slots[i].d != nil }) {
			continue
		}
		m.admit(span, f, worlds, spread(worlds, list[k:]))
		count, size := int(spread(worlds, list[k:k+1])), len(f.fn.Vars)
		m.spend(span, count*(100+10*size))
		out, room := make([]world, 0, count), make([]slot, count*size)
		for _, w := range worlds {
			for v, chance := range w.slots[i].cells {
				own := room[:size:size]
				copy(own, w.slots)
				own[i], room = slot{v: v}, room[size:]
				out = append(out, world{own, m.calc.Afford(w.w.Mul(chance))})
			}
		}
		worlds = out
	}
	return worlds
}

// keyOf returns, in scratch space, a key for all slots but some.
func (m *machine) keyOf(slots []slot, except []int) []byte {
	m.key = m.key[:0]
	for i := range slots {
		if !slices.Contains(except, i) {
			m.key = slots[i].appendKey(m.key)
		}
	}
	return m.key
}

// grouped sorts worlds by all their slots but some, in the order of first sight.
func (m *machine) grouped(worlds []world, except []int) [][]world {
	if len(worlds) == 1 {
		return [][]world{worlds}
	}
	var groups [][]world
	places := make(map[string]int, min(len(worlds), 1024))
	for i := range worlds {
		key := m.keyOf(worlds[i].slots, except)
		if place, ok := places[string(key)]; ok {
			groups[place] = append(groups[place], worlds[i])
		} else {
			places[string(key)], groups = len(groups), append(groups, worlds[i:i+1:i+1])
		}
	}
	return groups
}

// forget clears slots that are no longer needed, and merges the worlds that are
// then alike. Those that differ in one slot only become one, with a distribution
// there: in the loop's accumulator, or else in the widest that has one.
func (m *machine) forget(f *frame, worlds []world, dead []int) []world {
	for _, w := range worlds {
		for _, i := range dead {
			w.slots[i] = slot{}
		}
	}
	if len(worlds) < 2 {
		return worlds
	}
	m.weigh(f, worlds)
	span := f.fn.Body[0].Span
	m.spend(span, len(worlds)*(150+15*len(f.fn.Vars)))
	loose, accumulator := varying(worlds), ir.None
	if f.loop != nil {
		accumulator = f.loop.Accumulator
	}
	if len(loose) > 0 && (accumulator == ir.None || !differ(worlds, accumulator)) {
		accumulator = loose[0]
	}
	// Other distributions keep worlds apart, which is cheap until there are more
	// worlds than values.
	loose = slices.DeleteFunc(loose, func(i int) bool { return i == accumulator })
	if len(loose) > 0 {
		kinds := float64(len(m.grouped(worlds, append(slices.Clone(loose), accumulator))))
		if n := float64(len(worlds)); n/kinds > 2*spread(worlds, loose)/n {
			worlds = m.force(span, f, worlds, loose)
		}
	}
	groups := m.grouped(worlds, []int{accumulator})
	if len(groups) == len(worlds) {
		return worlds
	}
	merged := make([]world, len(groups))
	for k, group := range groups {
		merged[k] = m.merge(span, group, accumulator)
	}
	return merged
}

func (m *machine) merge(span ir.Span, group []world, accumulator int) world {
	w := group[0]
	if accumulator == ir.None || !differ(group, accumulator) {
		w.w = m.calc.Afford(massOf(group))
		return w
	}
	parts := make([]dist.Part, len(group))
	for i, other := range group {
		parts[i] = other.slots[accumulator].part(other.w)
	}
	p, err := m.calc.Merge(parts)
	ir.Check(span, err)
	w.slots[accumulator], w.w = slotOf(p), p.W
	return w
}

func differ(worlds []world, i int) bool {
	first := worlds[0].slots[i]
	return slices.ContainsFunc(worlds[1:], func(w world) bool { return w.slots[i].d != first.d || !w.slots[i].v.Equal(first.v) })
}

// varying returns the slots that hold a distribution in some world and are not the
// same in all, the widest first.
func varying(worlds []world) (list []int) {
	for i := range worlds[0].slots {
		if slices.ContainsFunc(worlds, func(w world) bool { return w.slots[i].d != nil }) && differ(worlds, i) {
			list = append(list, i)
		}
	}
	if len(list) > 1 {
		slices.SortStableFunc(list, func(a, b int) int { return cmp.Compare(spread(worlds, []int{b}), spread(worlds, []int{a})) })
	}
	return list
}
