package anydice

import (
	"slices"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/list"
	"github.com/luck/luck/internal/num"
)

// dice returns count d faces.
func (l *lowerer) dice(count, faces value) value {
	count = l.total(count)
	if count.isSmall() && count.n == 1 && faces.kind == dice {
		return faces
	}
	one := l.dieOf(faces)
	switch {
	case one.isEmpty() || count.isEmpty():
		return empty
	case count.kind == dice:
		return die(l.signedCopies(count.term, one.term))
	case count.isOpen():
		l.require(faces.kind != dice || faces.n == 1) // or else 1d(3d6) would be three dice
		return value{kind: dice, n: uncounted, term: l.signedCopies(count.term, one.term)}
	}
	switch n := l.clamped(count, "the number of dice"); {
	case max(n, -n) > ir.MaxRolls:
		ir.Check(l.at, fault.Limitf("the number of dice is past the limit of 1e15"))
	case n == 0:
		return die(l.whole(0))
	case n < 0:
		return value{kind: dice, n: -n, term: l.unary(num.Neg, one.term)}
	default:
		one.n = n
	}
	return one
}

// dieOf returns d faces, as a single die.
func (l *lowerer) dieOf(faces value) value {
	switch faces.kind {
	case dice:
		return l.total(faces)
	case sequence:
		return l.weighted(faces.seq)
	}
	l.require(faces.kind == number)
	switch sides := l.termOf(faces); {
	case sides.lo > 0:
		return die(l.between(l.whole(1), sides))
	case sides.hi < 0:
		return die(l.between(sides, l.whole(-1)))
	default:
		l.require(sides.isConstant())
		return die(sides)
	}
}

func (l *lowerer) between(lo, hi *term) *term {
	if lo == hi {
		return lo
	}
	return l.number(applying(ir.FnRange), lo.lo, hi.hi, lo, hi)
}

// weighted returns the die that has a face for each item of a sequence.
func (l *lowerer) weighted(s *items) value {
	l.require(s.runs == nil)
	if len(s.known) == 0 {
		return empty
	}
	l.spend(30 * len(s.known))
	key := string(s.appendKey(nil))
	if l.customs[key] == nil {
		l.hold(len(key))
		l.customs[key] = l.custom(l.straights(s))
	}
	return die(l.customs[key])
}

// custom returns the die whose faces are some straights.
func (l *lowerer) custom(faces []straight) *term {
	if len(faces) == 1 {
		return l.between(faces[0].lo, faces[0].hi)
	}
	t := &term{head: head{kind: ir.Pick}, lo: faces[len(faces)-1].lo.lo, hi: faces[0].hi.hi, rolls: true}
	for _, s := range faces {
		t.args = append(t.args, l.whole(s.times*s.n), l.between(s.lo, s.hi))
	}
	return l.add(t)
}

// copies returns the total of count rolls of a die, where count is not negative.
func (l *lowerer) copies(count, one *term) *term {
	switch {
	case !one.rolls:
		return l.apply(num.Mul, count, one)
	case count.lo == 1 && count.hi == 1:
		return one
	}
	lo, hi := bounds(num.Mul, count, one)
	return l.number(applying(ir.FnSum), lo, hi, count, one)
}

// signedCopies is copies for any count.
func (l *lowerer) signedCopies(count, one *term) *term {
	if count.lo >= 0 {
		return l.copies(count, one)
	}
	return l.once(opDice, []*term{count, one}, 1, func(v []*term) *term {
		total := l.copies(l.unary(num.Abs, v[0]), one)
		return l.cases(saying(l.apply(num.Less, v[0], l.whole(0)), "the count is negative"), l.unary(num.Neg, total), total)
	})
}

// A window is the places from lo up to hi, counted from 0, each taken so many times.
type window struct{ lo, hi, times int64 }

// windowsOf returns those of some positions that lie among n.
func windowsOf(positions []num.Value, n int64) (windows []window) {
	for _, tie := range slices.Backward(list.Ties(positions)) {
		switch place, last := clamp(tie.Item)-1, len(windows)-1; {
		case place < 0 || place >= n:
		case last >= 0 && windows[last].hi == place && windows[last].times == int64(tie.N):
			windows[last].hi++
		default:
			windows = append(windows, window{place, place + 1, int64(tie.N)})
		}
	}
	return windows
}

// clipped returns the part of w that lies among n places from first on, counted from there, or from the other end.
func (w window) clipped(first, n int64, backward bool) window {
	w.lo, w.hi = max(w.lo-first, 0), min(w.hi-first, n)
	if backward {
		w.lo, w.hi = n-w.hi, n-w.lo
	}
	return w
}

// ranked returns the total of some places in a sorted roll of dice.
func (l *lowerer) ranked(d value, windows []window, lowestFirst bool) value {
	l.require(d.n != uncounted)
	switch {
	case d.isEmpty():
		return empty
	case len(windows) == 0:
		return die(l.whole(0))
	}
	if len(windows) == 1 {
		if t := l.keep(d, windows[0].clipped(0, d.n, lowestFirst)); t != nil {
			return die(l.apply(num.Mul, t, l.whole(windows[0].times)))
		}
	}
	s := l.newScope()
	roll := l.pool(d)
	return die(l.enclose(s, []*term{roll}, l.termOf(l.pickRuns(windows, l.rolled(s, roll, d.n, lowestFirst)))))
}

// keep returns the total of a window from the highest die, or nil if the language has no word for it.
func (l *lowerer) keep(d value, w window) *term {
	n, k := l.whole(d.n), l.whole(w.hi-w.lo)
	lo, hi := bounds(num.Mul, k, d.term)
	switch {
	case w.hi-w.lo == d.n || !d.term.rolls:
		return l.copies(k, d.term)
	case w.lo == 0:
		return l.number(applying(ir.FnBest), lo, hi, n, d.term, k)
	case w.hi == d.n:
		return l.number(applying(ir.FnWorst), lo, hi, n, d.term, k)
	case w.hi-w.lo == 1:
		return l.number(applying(ir.FnNth), lo, hi, l.whole(w.hi), n, d.term)
	}
	return nil
}

// pool returns the sorted list of some dice.
func (l *lowerer) pool(d value) *term {
	l.require(d.n != uncounted && (d.term.rolls || d.term.closed()))
	return l.node(applying(ir.FnPool), d.term.lo, d.term.hi, l.whole(d.n), d.term)
}

// explode returns a die that is rolled again on its greatest outcome, as often as the setting allows.
func (l *lowerer) explode(d value) value {
	if d.isEmpty() {
		return empty
	}
	l.cuts.explosion = max(l.cuts.explosion, l.explodeDepth)
	ir.Check(l.at, l.account.Foresee(5000*float64(l.explodeDepth)))
	one := l.termOf(d)
	top, all := l.greatest(one), one
	for range l.explodeDepth {
		all = l.once(opExplode, []*term{one, all}, 1, func(v []*term) *term {
			return l.cases(saying(l.apply(num.Same, v[0], top), "it explodes"), l.apply(num.Add, top, all), v[0])
		})
	}
	return die(all)
}
