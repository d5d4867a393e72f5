package markov

import "github.com/luck/luck/internal/dist"

// Confined reports whether the states that are at all likely seem to be among those that have
// their rows so far, given the weights of the parts. It proves nothing.
//
// It pushes the chance along, forward and back by turns, and watches how far any that is not
// rare has got. In a walk that drifts back, that soon stays put, and in a fair one it never does.
func (s *Survey) Confined(parts []dist.Part, rare, steps float64) bool {
	g := *s.g
	g.Weigh(parts)
	c, at := g.chances(), make([]float64, s.Len())
	place := make([]int32, s.Len()) // by state: its row plus 1, or 0
	for i, state := range g.Origin[:g.Len()] {
		place[state] = int32(i + 1)
	}
	reach, escaped := 0, false
	arrive := func(state int32, chance float64) {
		at[state] += chance
		if at[state] > rare {
			reach, escaped = max(reach, int(place[state])), escaped || place[state] == 0
		}
	}
	push := func(row int) {
		chance := at[g.Origin[row]]
		if chance > rare*1e-6 {
			at[g.Origin[row]] = 0
			to, part := g.row(row)
			for k := range to {
				arrive(to[k], chance*c.chance[part[k]])
			}
			steps -= float64(5 * len(to))
		}
	}
	for _, m := range g.Start {
		arrive(int32(m.To), 1/float64(len(g.Start)))
	}
	for sweep, before := 1, 0; steps > 0 && !escaped; sweep++ {
		for row := 0; row < reach && !escaped; row++ {
			push(row)
		}
		for row := reach - 1; row >= 0 && !escaped; row-- {
			push(row)
		}
		steps -= float64(10 + 4*reach)
		if sweep&(sweep-1) != 0 {
			continue
		}
		if sweep >= 8 && reach <= before+before/16 {
			return !escaped
		}
		before = reach
	}
	return !escaped && g.Len() > longLine && s.Len()-g.Len() < 64
}

// longLine is the length past which a line of states, along which little gets far, is taken for endless.
const longLine = 1 << 18
