package rules

import (
	"slices"

	"github.com/luck/luck/internal/syntax"
)

// A Way is the direction in which a player wants a figure to go.
type Way int8

// The ways. The zero Way is that of a figure in which no skill has a part.
const (
	Lower   Way = -1
	Higher  Way = 1
	Unclear Way = 2
)

// A Sense is what a roll's figure means to a player. It follows from the skills in the roll.
type Sense struct {
	Better Way
	Damage bool // it is an amount of damage: dealt, or taken if lower is better
}

// Join returns the sense of a figure that rises with both s and t.
func (s Sense) Join(t Sense) Sense {
	switch {
	case s.Better == 0:
		return t
	case t.Better == 0:
		return s
	case s.Better != t.Better:
		return Sense{Better: Unclear}
	}
	return Sense{s.Better, s.Damage && t.Damage}
}

// Reversed returns the sense of a figure that falls as s rises.
func (s Sense) Reversed() Sense {
	if s.Better == Unclear {
		return s
	}
	return Sense{Better: -s.Better}
}

// blurred returns the sense of a figure that depends on s in no known direction.
func (s Sense) blurred() Sense { return s.Join(s.Reversed()) }

// Senses returns the sense of each of some expressions, which stand among the statements.
func (b *Build) Senses(stmts []syntax.Stmt, answers ...syntax.Expr) []Sense {
	r, senses := &senser{b.Pack, map[string]trait{}}, make([]Sense, len(answers))
	settled := r.learn(stmts)
	for i, e := range answers {
		if senses[i] = r.of(e); !settled {
			senses[i] = Sense{Better: Unclear}
		}
	}
	return senses
}

// FightSense returns the sense of the damage of the build's fight: that of its actions' rolls.
func (b *Build) FightSense() Sense {
	var sense Sense
	for _, l := range b.rotation {
		if a := b.Pack.action(l.use); a != nil && a.roll != nil {
			sense = sense.Join(b.Senses(a.roll.Body, a.roll.Value)[0])
		}
	}
	if sense.Better != Lower {
		sense.Better = Higher
	}
	return Sense{sense.Better, true}
}

// A senser reads senses off a program's text. It ignores the order of statements and the
// scope of names: a name has the sense of all the values that it is ever given.
type senser struct {
	pack  *Pack
	names map[string]trait // the program's own
}

type trait struct {
	Sense
	negative bool // it may be
}

// learn goes over what the statements give to names, and reports whether a few passes settled them.
func (r *senser) learn(stmts []syntax.Stmt) bool {
	const mostPasses = 8
	changed := true
	give := func(name syntax.Name, value syntax.Expr) {
		old, known := r.names[name.Name]
		next := trait{old.Join(r.of(value)), old.negative || r.mayBeNegative(value)}
		r.names[name.Name], changed = next, changed || !known || next != old
	}
	for pass := 0; changed && pass < mostPasses; pass++ {
		changed = false
		syntax.Inspect(&syntax.Def{Body: stmts, Value: &syntax.Number{}}, func(n syntax.Node) bool {
			switch n := n.(type) {
			case *syntax.Let:
				give(n.Name, n.Value)
			case *syntax.Param:
				give(n.Name, n.Value)
			case *syntax.Def:
				give(n.Name, n.Value)
			case *syntax.Assign:
				if n.Op == syntax.SubAssign {
					give(n.Name, &syntax.Unary{Op: syntax.Neg, X: n.Value})
				} else {
					give(n.Name, n.Value)
				}
			}
			return true
		})
	}
	return !changed
}

func (r *senser) joined(list ...syntax.Expr) (sense Sense) {
	for _, e := range list {
		sense = sense.Join(r.of(e))
	}
	return sense
}

func (r *senser) named(name string) Sense {
	own, declared := r.names[name]
	if skill := r.pack.Skill(name); skill != nil && !declared {
		return skill.Sense
	}
	return own.Sense
}

func (r *senser) of(e syntax.Expr) (sense Sense) {
	switch e := e.(type) {
	case *syntax.Name:
		return r.named(e.Name)
	case *syntax.Unary:
		return r.of(e.X).Reversed()
	case *syntax.Binary:
		return r.binary(e)
	case *syntax.Compare:
		left := r.of(e.X)
		for _, l := range e.Links {
			right := r.of(l.Y)
			lead := left.Join(right.Reversed())
			if l.Op == syntax.Less || l.Op == syntax.LessEq {
				lead = lead.Reversed()
			} else if l.Op != syntax.Greater && l.Op != syntax.GreaterEq {
				lead = lead.blurred()
			}
			sense, left = sense.Join(Sense{Better: lead.Better}), right
		}
		return sense
	case *syntax.Cond: // the branches say what it measures
		sense = r.of(e.Else)
		for _, c := range e.Cases {
			sense = sense.Join(r.of(c.Then))
		}
		if sense.Better != 0 {
			return sense
		}
	case *syntax.Call:
		if sense, known := r.call(e); known {
			return sense
		}
	}
	syntax.Inspect(e, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Name:
			sense = sense.Join(r.named(n.Name))
		case *syntax.Call:
			sense = sense.Join(r.named(n.Func.Name))
		}
		return true
	})
	return sense.blurred()
}

func (r *senser) binary(e *syntax.Binary) Sense {
	sense := r.of(e.X)
	doubt := sense.Better == 0 && r.mayBeNegative(e.X)
	for _, l := range e.Links {
		y := r.of(l.Y)
		switch l.Op {
		case syntax.Add, syntax.And, syntax.Or:
			sense, doubt = sense.Join(y), false
			continue
		case syntax.Sub:
			sense, doubt = sense.Join(y.Reversed()), false
			continue
		case syntax.Div, syntax.FloorDiv:
			y = y.Reversed()
		case syntax.Pow:
			doubt = true
		}
		sense, doubt = sense.Join(y), doubt || y.Better == 0 && r.mayBeNegative(l.Y)
	}
	if doubt {
		return sense.blurred()
	}
	return sense
}

// mayBeNegative reports whether a factor has a minus in it, or in a value of one of its names.
func (r *senser) mayBeNegative(e syntax.Expr) (found bool) {
	if v := literal(e); v.known() {
		return v.n.Sign() < 0
	}
	syntax.Inspect(e, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Unary:
			found = found || n.Op == syntax.Neg
		case *syntax.Binary:
			found = found || slices.ContainsFunc(n.Links, func(l syntax.Link) bool { return l.Op == syntax.Sub })
		case *syntax.Name:
			found = found || r.names[n.Name].negative
		}
		return !found
	})
	return found
}

func (r *senser) call(c *syntax.Call) (sense Sense, known bool) {
	name := c.Func.Name
	if _, own := r.names[name]; own || r.pack.Defines(name) {
		return r.named(name).Join(r.joined(c.Args...).blurred()), true
	}
	switch name {
	case "sum", "lucky", "adv", "unlucky", "dis", "luck", "best", "worst", "nth", "reroll", "pick",
		"min", "max", "clamp", "floor", "ceil", "round", "mean", "P", "quantile", "rate":
		return r.joined(c.Args...), true
	case "hits", "tries":
		return r.joined(c.Args[max(len(c.Args)-1, 0):]...).Reversed(), true
	}
	return sense, false
}
