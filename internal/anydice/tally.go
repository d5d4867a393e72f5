package anydice

import (
	"slices"

	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

// A loop over a pool that only adds to some variables is one question for each of them, however many dice there are.
// Its body is lowered once, for an item that stands for any.

// A place is the variable of such a loop when it runs over {1..#S}, and reads only P@S.
type place struct {
	variable *term
	n        int64
	of       *items // S, once it has been met
	item     *term
}

// itemOf returns position@from, if that is the item of the loop at hand.
func (p *place) itemOf(position, from value) (value, bool) {
	if p == nil || position.term != p.variable || position.kind != number || from.kind != sequence || !from.seq.isPools() || from.seq.len() != p.n {
		return value{}, false
	}
	if p.of == nil {
		p.of = from.seq
		p.item.lo, p.item.hi = from.seq.bounds()
	}
	return valueOf(number, p.item), p.of == from.seq
}

func (s *items) isPools() bool {
	return s.runs != nil && !slices.ContainsFunc(s.runs, func(r run) bool { return !r.isList })
}

func (s *items) bounds() (lo, hi float64) {
	lo, hi = inf, -inf
	for _, r := range s.runs {
		lo, hi = min(lo, r.term.lo), max(hi, r.term.hi)
	}
	return lo, hi
}

// counts reports whether a sequence is {1..n}.
func (s *items) counts() bool {
	for i, v := range s.known {
		if !v.Equal(num.Whole(int64(i + 1))) {
			return false
		}
	}
	return s.runs == nil
}

// tally lowers a loop as such questions, and reports whether it could.
func (l *lowerer) tally(s *stmt, over value) bool {
	byPlace := slices.Contains(l.poolSizes, over.seq.len()) && over.seq.counts()
	if over.seq.len() < 3 || !over.seq.isPools() && !byPlace {
		return false
	}
	locals := l.frames[len(l.frames)-1].locals
	before, outer, opened := l.snapshot(locals), l.place, l.opened
	err := l.attempt(func() { l.tallyOnce(s, over.seq) })
	l.place = outer
	if err != nil {
		l.restore(locals, before)
		l.opened = opened + 50
	}
	return err == nil
}

func (l *lowerer) tallyOnce(s *stmt, over *items) {
	carried := l.newScope() // for what one turn takes from the last
	p := &place{variable: l.declare(carried, 1, float64(over.len())), n: over.len(), item: l.declare(l.newScope(), -inf, inf)}
	changed := l.changes(s.blocks...)
	before, held := l.snapshot(changed), make([]*term, len(changed))
	for i, id := range changed {
		l.touch(id)
		v := value{kind: unsure}
		if before[i].kind == number {
			held[i] = l.declare(carried, -inf, inf)
			v = valueOf(number, held[i])
		}
		l.bind(id, v)
	}
	turn := valueOf(number, p.variable)
	if item, ok := p.itemOf(turn, value{kind: sequence, seq: over}); ok {
		turn = item
	}
	l.place = p
	l.bind(s.id, turn)
	exits := len(l.exits)
	l.require(l.block(s.blocks[0]).kind == unset && len(l.exits) == exits && p.of != nil)
	for i, id := range changed {
		total := value{kind: unsure}
		if v := l.variable[id].value; held[i] != nil && v.kind == number {
			if gain := l.gain(l.termOf(v), held[i]); gain != nil && !slices.Contains(gain.free, carried) {
				total = before[i].value
				for _, r := range p.of.runs {
					total = l.infix(num.Add, total, valueOf(number, l.scoreRun(r, p.item, gain)))
				}
			}
		}
		l.bind(id, total)
	}
	l.bind(s.id, value{kind: unsure})
}

// changes returns the variables that some blocks assign, once each.
func (l *lowerer) changes(blocks ...[]*stmt) (ids []int) {
	for _, s := range slices.Concat(blocks...) {
		l.spend(100)
		if s.verb == assign || s.verb == loop {
			ids = append(ids, s.id)
		}
		ids = append(ids, l.changes(s.blocks...)...)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// gain returns t less the variable start, if t is plainly that plus something; and otherwise nil.
func (l *lowerer) gain(t, start *term) *term {
	l.open()
	switch {
	case t == start:
		return l.whole(0)
	case !slices.Contains(t.free, start.scope):
	case t.kind == ir.Cases:
		if yes, no := l.gain(t.args[1], start), l.gain(t.args[2], start); yes != nil && no != nil {
			return l.cases(t.args[0], yes, no)
		}
	case t.kind == ir.Fold && t.op <= num.Sub:
		for side, arg := range t.args {
			if gain := l.gain(arg, start); gain != nil && (side == 0 || t.op == num.Add) {
				return l.apply(t.op, gain, l.asNumber(t.args[1-side]))
			}
		}
	}
	return nil
}
