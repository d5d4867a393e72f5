package dice

import (
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

// A die is a plain die, whose faces are equally likely.
type die struct {
	kind  ir.Die
	sides int64 // if it is numbered
}

// size returns the number of faces.
func (d die) size() int64 {
	return [...]int64{ir.Numbered: d.sides, ir.Fate: 3, ir.RareFate: 6, ir.Tens: 10}[d.kind]
}

// face returns the i-th lowest face, from 0.
func (d die) face(i int64) int64 {
	switch d.kind {
	case ir.Fate:
		return i - 1
	case ir.RareFate:
		return [...]int64{-1, 0, 0, 0, 0, 1}[i]
	case ir.Tens:
		return 10 * i
	}
	return i + 1
}

// splits reports whether some face passes the comparisons of m, and whether some
// face fails them. The verdict can change only at a target, so a numbered die
// needs a look only at its lowest face and the faces around each target.
func (d die) splits(m *mod) (passes, fails bool) {
	try := func(i int64) {
		if 0 <= i && i < d.size() {
			ok := m.passes(num.Int(d.face(i)))
			passes, fails = passes || ok, fails || !ok
		}
	}
	for i := range int64(10) {
		try(i)
	}
	for _, t := range m.tests {
		if face, ok := t.target.Floor().Int64(); ok {
			try(face - 1)
			try(face)
		}
	}
	return passes, fails
}

// A test is an [ir.Test] whose target is known. The top and bottom faces have
// become comparisons.
type test struct {
	kind   ir.TestKind
	op     num.Op
	target num.Rat
}

// passes reports whether a die of value v passes one of the tests of m. A
// [ir.Missed] test is left to score.
func (m *mod) passes(v num.Rat) bool {
	for _, t := range m.tests {
		switch t.kind {
		case ir.Versus:
			if t.op.Holds(v.Cmp(t.target)) {
				return true
			}
		case ir.Even, ir.Odd:
			if v.IsInt() && v.Div(num.Int(2)).IsInt() == (t.kind == ir.Even) {
				return true
			}
		}
	}
	return false
}

// clampOp returns the operation of a floor or a cap.
func (m *mod) clampOp() num.Op {
	if m.kind == ir.Floor {
		return num.Max
	}
	return num.Min
}

// score returns what a die of value v adds to the total under the scoring mods.
func score(v num.Rat, mods []mod) num.Rat {
	value, missed := v, false
	for i := range mods {
		m := &mods[i]
		passes := m.passes(v)
		for _, t := range m.tests {
			passes = passes || t.kind == ir.Missed && missed
		}
		switch {
		case m.kind == ir.Count && passes:
			value = num.Int(1)
		case m.kind == ir.Count:
			value, missed = num.Int(0), true
		case m.kind == ir.Deduct && passes:
			value = num.Int(-1)
		case passes:
			value = v.Neg()
		}
	}
	return value
}

// A window is the ranks from lo up to, but not including, hi. Rank 0 is the highest die.
type window struct{ lo, hi int64 }

func (w window) size() int64 { return w.hi - w.lo }

// mirror returns the same ranks among n dice, counted from the other end.
func (w window) mirror(n int64) window { return window{n - w.hi, n - w.lo} }

// reach returns how many of n dice must be placed, from rank 0 on, before the
// rest are all kept, or all dropped.
func (w window) reach(n int64) int64 {
	if w.hi == n {
		return w.lo
	}
	return w.hi
}

// narrow returns the ranks of w that a keep or a drop leaves.
func (w window) narrow(m *mod) window {
	n := min(m.n, w.size())
	switch m.kind {
	case ir.KeepHighest:
		w.hi = w.lo + n
	case ir.KeepLowest:
		w.lo = w.hi - n
	case ir.DropHighest:
		w.lo += n
	default:
		w.hi -= n
	}
	return w
}
