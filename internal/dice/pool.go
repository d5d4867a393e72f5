// Package dice says what a pool of dice means: its odds, and a roll of it.
//
// A pool is a list of dice on which modifiers act in order, each on the dice
// that are still kept. A test looks at a die's value as it then stands; a die
// that is rerolled or added starts as a plain face.
package dice

import (
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

// A Pool is an [ir.Pool] whose numbers are all known.
type Pool struct {
	span  ir.Span
	count int64
	die   die
	group bool
	parts []Pool // the dice of a pooled group
	mods  []mod
}

// A mod is an [ir.Mod] whose numbers are known.
type mod struct {
	span  ir.Span
	kind  ir.ModKind
	n     int64     // dice to keep or drop, or the most to add; unlimited if there is no most
	bound num.Value // of a floor or a cap
	tests []test
}

const unlimited = -1

// New returns what a pool stands for when the Args of its expression, up to its
// members, have these values. Its errors have their place in the text.
func New(p *ir.Pool, values []num.Value) (known Pool, err error) {
	defer fault.Catch(&err)
	return operands(values).pool(p), nil
}

// operands are the values of a pool's Args.
type operands []num.Value

func (o operands) pool(e *ir.Pool) Pool {
	p := Pool{span: e.Span, count: o.whole(&e.Count, 0, "a count of dice"), die: die{kind: e.Die}, group: e.Group}
	if !e.Group && e.Die == ir.Numbered {
		p.die.sides = o.whole(&e.Sides, 1, "a die's number of sides")
	}
	if e.Parts != nil {
		p.parts = make([]Pool, len(e.Parts))
	}
	for i := range e.Parts {
		p.parts[i] = o.pool(&e.Parts[i])
	}
	if len(e.Mods) > 0 {
		p.mods = make([]mod, len(e.Mods))
	}
	for i := range e.Mods {
		p.mods[i] = o.mod(&e.Mods[i], p.die)
		p.mods[i].checkFaces(p.die)
	}
	return p
}

func (o operands) mod(m *ir.Mod, d die) mod {
	out := mod{span: m.Span, kind: m.Kind, n: unlimited}
	switch {
	case m.Kind == ir.Floor, m.Kind == ir.Cap:
		out.bound = num.Num(o.number(&m.N))
	case m.HasN:
		out.n = o.whole(&m.N, 0, "a count of dice")
	}
	for _, t := range m.Tests {
		known := test{kind: t.Kind, op: t.Op}
		switch t.Kind {
		case ir.Versus:
			known.target = o.number(&t.Target)
		case ir.TopFace:
			known = test{op: num.AtLeast, target: num.Int(d.face(d.size() - 1))}
		case ir.BottomFace:
			known = test{op: num.AtMost, target: num.Int(d.face(0))}
		}
		out.tests = append(out.tests, known)
	}
	return out
}

func (o operands) number(e *ir.Operand) num.Rat {
	if e.Arg == ir.None {
		return e.Value
	}
	v := o[e.Arg]
	r, ok := v.Rat()
	if !ok {
		ir.Fail(e.Pos(), "dice need an exact number here, not %s", v)
	}
	return r
}

// maxWhole leaves room to add counts, and faces, without overflow.
const maxWhole = 1e18

func (o operands) whole(e *ir.Operand, least int64, what string) int64 {
	r := o.number(e)
	n, fits := r.Int64()
	switch {
	case fits && least <= n && n <= maxWhole:
	case !r.IsInt() || r.Cmp(num.Int(least)) < 0:
		ir.Check(e.Span, fault.Fractionf("%s must be a whole number from %d up, but this can be %.40s", what, least, r.Decimal()))
	default:
		ir.Check(e.Span, fault.Limitf("%s is past the limit of 1e18", what))
	}
	return n
}

// checkFaces refuses a modifier that would never stop, or never act.
func (m *mod) checkFaces(d die) {
	if m.kind != ir.Reroll && !m.kind.Explodes() {
		return
	}
	passes, fails := d.splits(m)
	switch text := m.span.Text(); {
	case !fails && m.kind == ir.Reroll:
		ir.Fail(m.span, "this rerolls every face, so it would never stop; ro rerolls once")
	case !fails && m.kind != ir.ExplodeOnce && m.n == unlimited:
		ir.Fail(m.span, "every face of this die explodes, so it would never stop; xo explodes once")
	case passes || m.kind == ir.Reroll:
	case len(text) > 1 && text[0]|0x20 == 'x' && '0' <= text[1] && text[1] <= '9':
		ir.Fail(m.span, "no face of this die explodes; to multiply, write *, and to compare the total, put a space before the test")
	default:
		ir.Fail(m.span, "no face of this die explodes; to compare the total, put a space before the test")
	}
}
