// Package dice says what a pool of dice means: its odds, and a roll of it.
//
// A pool is a list of dice on which modifiers act in order, each on the dice
// that are still kept. A test looks at a die's value as it then stands; a die
// that is rerolled or added starts as a plain face.
package dice

import (
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/syntax"
)

// A Pool is a [*syntax.Dice] or a [*syntax.Group] whose numbers are all known.
type Pool struct {
	span  syntax.Span
	count int64
	die   die
	group bool
	parts []Pool // the dice of a pooled group
	mods  []mod
}

// A mod is a [syntax.Mod] whose numbers are known.
type mod struct {
	span  syntax.Span
	kind  syntax.ModKind
	n     int64     // dice to keep or drop, or the most to add; unlimited if there is no most
	bound num.Value // of a floor or a cap
	tests []test
}

const unlimited = -1

// Operands returns the expressions within e, a [*syntax.Dice] or a
// [*syntax.Group], that must be rolled before the dice can be: computed counts,
// sides and targets. Plain numbers are left out, so usually there are none.
func Operands(e syntax.Expr) []syntax.Expr { return appendOperands(nil, e) }

func appendOperands(list []syntax.Expr, e syntax.Expr) []syntax.Expr {
	add := func(e syntax.Expr) {
		if _, plain := e.(*syntax.Number); e != nil && !plain {
			list = append(list, e)
		}
	}
	var mods []syntax.Mod
	switch e := e.(type) {
	case *syntax.Dice:
		add(e.Count)
		add(e.Sides)
		mods = e.Mods
	case *syntax.Group:
		if mods = e.Mods; e.Pooled {
			for _, part := range e.Members {
				list = appendOperands(list, part)
			}
		}
	}
	for _, m := range mods {
		add(m.N)
		for _, t := range m.Tests {
			add(t.Target)
		}
	}
	return list
}

// Members returns the expressions whose odds [Pool.Odds] needs, and whose values
// [Pool.Roll] does: the totals of a group such as {2d6, d12}. Other pools have none.
func Members(e syntax.Expr) []syntax.Expr {
	if g, ok := e.(*syntax.Group); ok && !g.Pooled {
		return g.Members
	}
	return nil
}

// New returns the pool that e stands for when its [Operands] have these values.
// Its errors have their place in the text.
func New(e syntax.Expr, operands []num.Value) (Pool, error) {
	b := builder{operands: operands}
	p := b.pool(e)
	return p, b.err
}

// A builder takes operands in the order of appendOperands, and keeps its first error.
type builder struct {
	operands []num.Value
	err      error
}

func (b *builder) fail(span syntax.Span, format string, args ...any) {
	if b.err == nil {
		b.err = syntax.Errorf(span, format, args...)
	}
}

func (b *builder) pool(e syntax.Expr) Pool {
	p := Pool{span: e.Pos(), count: 1}
	var mods []syntax.Mod
	switch e := e.(type) {
	case *syntax.Dice:
		if e.Count != nil {
			p.count = b.whole(e.Count, 0, "a count of dice")
		}
		if p.die, mods = (die{kind: e.Die}), e.Mods; e.Die == syntax.Numbered {
			p.die.sides = b.whole(e.Sides, 1, "a die's number of sides")
		}
	case *syntax.Group:
		if p.group, mods = true, e.Mods; e.Pooled {
			p.parts = make([]Pool, len(e.Members))
			for i, part := range e.Members {
				p.parts[i] = b.pool(part)
			}
		}
	}
	p.mods = make([]mod, len(mods))
	for i, m := range mods {
		if p.mods[i] = b.mod(m, p.die); b.err == nil {
			b.checkFaces(&p.mods[i], p.die)
		}
	}
	return p
}

func (b *builder) mod(m syntax.Mod, d die) mod {
	out := mod{span: m.Span, kind: m.Kind, n: unlimited}
	switch {
	case m.Kind == syntax.Floor, m.Kind == syntax.Cap:
		out.bound = num.Num(b.number(m.N))
	case m.N != nil:
		out.n = b.whole(m.N, 0, "a count of dice")
	}
	for _, t := range m.Tests {
		known := test{kind: t.Kind, op: t.Op}
		switch t.Kind {
		case syntax.Versus:
			known.target = b.number(t.Target)
		case syntax.TopFace:
			known = test{op: syntax.GreaterEq, target: num.Int(d.face(d.size() - 1))}
		case syntax.BottomFace:
			known = test{op: syntax.LessEq, target: num.Int(d.face(0))}
		}
		out.tests = append(out.tests, known)
	}
	return out
}

func (b *builder) number(e syntax.Expr) num.Rat {
	if n, ok := e.(*syntax.Number); ok {
		return n.Value
	}
	v := b.operands[0]
	b.operands = b.operands[1:]
	r, ok := v.Rat()
	if !ok {
		b.fail(e.Pos(), "dice need an exact number here, not %s", v)
	}
	return r
}

// maxWhole leaves room to add counts, and faces, without overflow.
const maxWhole = 1e18

func (b *builder) whole(e syntax.Expr, least int64, what string) int64 {
	r := b.number(e)
	n, fits := r.Int64()
	switch {
	case !r.IsInt() || r.Cmp(num.Int(least)) < 0:
		b.fail(e.Pos(), "%w", fault.Fractionf("%s must be a whole number from %d up, but this can be %.40s", what, least, r.Decimal()))
	case !fits || n > maxWhole:
		b.fail(e.Pos(), "%w", fault.Limitf("%s is past the limit of 1e18", what))
	default:
		return n
	}
	return least
}

// checkFaces refuses a modifier that would never stop, or never act.
func (b *builder) checkFaces(m *mod, d die) {
	if m.kind != syntax.Reroll && !m.kind.Explodes() {
		return
	}
	passes, fails := d.splits(m)
	switch text := m.span.Text(); {
	case !fails && m.kind == syntax.Reroll:
		b.fail(m.span, "this rerolls every face, so it would never stop; ro rerolls once")
	case !fails && m.kind != syntax.ExplodeOnce && m.n == unlimited:
		b.fail(m.span, "every face of this die explodes, so it would never stop; xo explodes once")
	case passes || m.kind == syntax.Reroll:
	case len(text) > 1 && text[0]|0x20 == 'x' && '0' <= text[1] && text[1] <= '9':
		b.fail(m.span, "no face of this die explodes; to multiply, write *, and to compare the total, put a space before the test")
	default:
		b.fail(m.span, "no face of this die explodes; to compare the total, put a space before the test")
	}
}
