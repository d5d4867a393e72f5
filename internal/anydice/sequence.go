package anydice

import (
	"slices"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/list"
	"github.com/luck/luck/internal/num"
)

// items are those of a sequence. They are known, or else some depend on a roll and all are held as runs. They never change.
type items struct {
	known []num.Value
	runs  []run
}

const itemBytes = 32

func sequenceOf(known ...num.Value) value { return value{kind: sequence, seq: &items{known: known}} }

func (s *items) len() int64 {
	n := int64(len(s.known))
	for _, r := range s.runs {
		n += r.n
	}
	return n
}

// asSequence returns a number as a sequence of one.
func (l *lowerer) asSequence(v value) value {
	switch {
	case v.kind == sequence:
		return v
	case v.isOpen():
		l.require(v.kind == number)
		return value{kind: sequence, seq: &items{runs: []run{{term: v.term, n: 1}}}}
	}
	return sequenceOf(l.known(v, "an item"))
}

// sequence lowers {…}.
func (l *lowerer) sequence(e *expr) value {
	s := &items{}
	for _, p := range e.parts {
		from := l.value(p.from)
		if p.to != nil {
			from = l.span(p, from)
		}
		times := int64(1)
		if p.times != nil {
			v := l.value(p.times)
			l.at = p.times.Span
			times = l.clamped(v, "the number of repeats")
		}
		l.at = e.Span
		switch {
		case from.isSmall() && times == 1 && s.runs == nil:
			s.known = append(s.known, num.Whole(from.n))
		case from.isEmpty() || times <= 0:
		case from.kind == dice:
			l.extend(s, &items{known: l.outcomes(l.termOf(from))}, times)
		case len(e.parts) == 1 && times == 1:
			return l.asSequence(from)
		default:
			l.extend(s, l.asSequence(from).seq, times)
		}
	}
	l.spend(50)
	return value{kind: sequence, seq: s}
}

// span returns the range of a part of a sequence, given its first end.
func (l *lowerer) span(p part, from value) value {
	to := l.value(p.to)
	l.at = p.from.Span
	first, _ := l.known(from, "the start of a range").Rat()
	l.at = p.to.Span
	last, _ := l.known(to, "the end of a range").Rat()
	l.at.Start = p.from.Start
	known := make([]num.Value, l.room(max(last.Sub(first).Float()+1, 0)))
	l.spend(len(known) * first.Bytes())
	l.reserve(float64(len(known) * first.Bytes()))
	for i := range known {
		known[i] = num.Num(first.Add(num.Int(int64(i))))
	}
	return sequenceOf(known...)
}

// room returns the length of a sequence that is about to be made, unless that is past a limit.
func (l *lowerer) room(length float64) int {
	if length > num.MaxItems {
		ir.Check(l.at, fault.Limitf("this sequence is past the limit of 1,000,000 numbers"))
	}
	l.spend(15 * int(length))
	if length > 1<<12 {
		l.reserve(itemBytes * (length + l.heldItems()))
	}
	return int(length)
}

// extend adds some items so many times to a sequence that is being made.
func (l *lowerer) extend(s, more *items, times int64) {
	if more.len() == 0 {
		return
	}
	if s.runs != nil || more.runs != nil {
		l.require(times <= mostRuns && int64(len(s.known)+len(s.runs))+times*int64(len(more.known)+len(more.runs)) <= mostRuns)
		s.known, s.runs = nil, append(l.runsOf(s), slices.Repeat(l.runsOf(more), int(times))...)
		return
	}
	added := float64(len(more.known)) * float64(times)
	if float64(len(s.known))+added > num.MaxItems {
		added += float64(len(s.known))
	}
	s.known = slices.Grow(s.known, l.room(added)+1)
	for range times {
		s.known = append(s.known, more.known...)
	}
}

func (l *lowerer) sumOf(s *items) value {
	if s.runs != nil {
		return l.pickRuns([]window{{0, s.len(), 1}}, s)
	}
	l.spend(stepWork * len(s.known))
	total := whole(0)
	for _, v := range s.known {
		total = l.infix(num.Add, total, l.numberOf(v))
	}
	return total
}

// compareItems compares two sequences by their first difference, or counts the items of one that pass against a number.
func (l *lowerer) compareItems(op operator, a, b value) value {
	switch {
	case a.kind != sequence:
		return l.compareItems(dist.Mirror(op), b, a)
	case b.kind == sequence:
		l.require(!a.isOpen() && !b.isOpen())
		l.spend(5 * len(a.seq.known))
		return oneIf(op.Holds(slices.CompareFunc(a.seq.known, b.seq.known, num.Value.Compare)))
	case a.isOpen() || b.isOpen():
		l.require(b.kind == number)
		return l.countRuns(op, a.seq, l.termOf(b))
	}
	l.spend(5 * len(a.seq.known))
	target, passed := l.known(b, "this"), whole(0)
	for _, v := range a.seq.known {
		if op.Holds(v.Compare(target)) {
			passed.n++
		}
	}
	return passed
}

// count returns how many pairs of an item of each sequence are equal.
func (l *lowerer) count(sought, among value) value {
	if sought.seq.runs == nil && among.isOpen() && sought.seq.len() > 1 {
		return l.score(among.seq, func(item *term) *term { return l.occurrences(item, sought.seq) })
	}
	if among.seq.runs == nil && sought.isOpen() {
		return l.score(sought.seq, func(item *term) *term { return l.occurrences(item, among.seq) })
	}
	total := whole(0)
	for i := range sought.seq.len() {
		total = l.infix(num.Add, total, l.compareItems(num.Same, among, l.pick(whole(i+1), sought)))
	}
	return total
}

func (l *lowerer) reversed(s *items) value {
	l.room(float64(len(s.known)))
	own := &items{slices.Clone(s.known), slices.Clone(s.runs)}
	slices.Reverse(own.known)
	slices.Reverse(own.runs)
	for i := range own.runs {
		own.runs[i].backward = !own.runs[i].backward
	}
	return value{kind: sequence, seq: own}
}

// sorted returns a sequence from its highest item, or its lowest.
func (l *lowerer) sorted(s *items, lowestFirst bool) value {
	if s.runs != nil {
		return value{kind: sequence, seq: l.sortRuns(s, lowestFirst)}
	}
	l.spend(40 * l.room(float64(len(s.known))))
	known := list.Sorted(s.known)
	if lowestFirst {
		return l.reversed(&items{known: known})
	}
	return sequenceOf(known...)
}

// A straight is the n numbers from lo to hi, each so many times.
type straight struct {
	lo, hi   *term
	n, times int64
}

// straights returns the items of a known sequence, from the highest.
func (l *lowerer) straights(s *items) (all []straight) {
	l.spend(200 * len(s.known))
	for ties := list.Ties(s.known); len(ties) > 0; {
		n := 1
		for n < len(ties) && ties[n].N == ties[0].N && list.Follows(ties[n-1].Item, ties[n].Item) {
			n++
		}
		all, ties = append(all, straight{l.constant(ties[n-1].Item), l.constant(ties[0].Item), int64(n), int64(ties[0].N)}), ties[n:]
	}
	return all
}
