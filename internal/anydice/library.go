package anydice

import (
	"github.com/luck/luck/internal/num"
)

// A builtin is a function of AnyDice's library. Its arguments are converted and rolled as those of any other.
type builtin struct {
	run       func(l *lowerer, args []value) value
	takesDice bool // run takes dice for its numbers, so they need no rolling
}

var library = map[string]*function{
	"absolute ?":         elementwise("n", absolute),
	"highest of ? and ?": elementwise("nn", func(l *lowerer, a []value) value { return l.infix(num.Max, a[0], a[1]) }),
	"lowest of ? and ?":  elementwise("nn", func(l *lowerer, a []value) value { return l.infix(num.Min, a[0], a[1]) }),

	"count ? in ?": native("ss", func(l *lowerer, a []value) value { return l.count(a[0], a[1]) }),
	"? contains ?": native("sn", func(l *lowerer, a []value) value {
		return l.infix(num.Greater, l.compareItems(num.Same, a[0], a[1]), whole(0))
	}),
	"sort ?":    native("s", func(l *lowerer, a []value) value { return l.sorted(a[0].seq, l.lowestFirst) }),
	"reverse ?": native("s", reverse),

	"explode ?":    native("d", func(l *lowerer, a []value) value { return l.explode(a[0]) }),
	"maximum of ?": native("d", maximum),

	"highest ? of ?": native("nd", func(l *lowerer, a []value) value { return ends(l, a, false) }),
	"lowest ? of ?":  native("nd", func(l *lowerer, a []value) value { return ends(l, a, true) }),
	"middle ? of ?":  native("nd", middle),

	"highest ? of ? and ?":       native("nss", func(l *lowerer, a []value) value { return endsOfAll(l, a, false) }),
	"lowest ? of ? and ?":        native("nss", func(l *lowerer, a []value) value { return endsOfAll(l, a, true) }),
	"highest ? of ? and ? and ?": native("nsss", func(l *lowerer, a []value) value { return endsOfAll(l, a, false) }),
	"lowest ? of ? and ? and ?":  native("nsss", func(l *lowerer, a []value) value { return endsOfAll(l, a, true) }),
}

// native returns a function whose parameters have the types with these letters.
func native(types string, run func(*lowerer, []value) value) *function {
	fn := &function{builtin: &builtin{run: run}}
	for _, letter := range types {
		fn.params = append(fn.params, param{wants: paramKinds[string(letter)]})
	}
	return fn
}

func elementwise(types string, run func(*lowerer, []value) value) *function {
	fn := native(types, run)
	fn.builtin.takesDice = true
	return fn
}

func absolute(l *lowerer, a []value) value {
	switch v := a[0]; {
	case v.isSmall():
		return whole(max(v.n, -v.n))
	case v.isEmpty():
		return v
	default:
		return valueOf(v.kind, l.unary(num.Abs, v.term))
	}
}

func reverse(l *lowerer, a []value) value {
	if a[0].seq.len() == 0 {
		return whole(0)
	}
	return l.reversed(a[0].seq)
}

func maximum(l *lowerer, a []value) value {
	if a[0].isEmpty() {
		return whole(0)
	}
	return valueOf(number, l.greatest(l.termOf(a[0])))
}

// ends returns the total of the highest few of some dice, or the lowest.
func ends(l *lowerer, a []value, lowest bool) value {
	return stretch(l, a[1], window{0, l.clamped(a[0], "the number of dice"), 1}, lowest)
}

func middle(l *lowerer, a []value) value {
	n := l.clamped(a[0], "the number of dice")
	if a[1].isEmpty() {
		return empty
	}
	first := (a[1].n - n) / 2
	return stretch(l, a[1], window{first, first + n, 1}, l.lowestFirst)
}

func stretch(l *lowerer, d value, w window, lowestFirst bool) value {
	l.require(d.n != uncounted)
	w = w.clipped(0, d.n, false)
	if w.lo >= w.hi {
		return die(l.whole(0))
	}
	return l.ranked(d, []window{w}, lowestFirst)
}

// endsOfAll is ends for several sequences together.
func endsOfAll(l *lowerer, a []value, lowest bool) value {
	all := &items{}
	for _, v := range a[1:] {
		l.extend(all, v.seq, 1)
	}
	all = l.sorted(all, lowest).seq
	n := max(0, min(l.clamped(a[0], "the number of dice"), all.len()))
	if all.runs != nil {
		return l.pickRuns([]window{{0, n, 1}}, all)
	}
	return l.sumOf(&items{known: all.known[:n]})
}
