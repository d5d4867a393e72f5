package eval

import (
	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

// lookUp evaluates a table.
func (m *machine) lookUp(n *ir.Expr, f *frame) slot {
	t := n.Table
	m.spend(n.Span, 40*len(t.Rows))
	m.reserve(n.Span, 300*float64(len(t.Results)))
	chances := make([][]dist.Weight, len(t.Outcomes))
	for i, outcomes := range t.Outcomes {
		chances[i] = make([]dist.Weight, 0, len(outcomes))
		m.eval(n.Args[i], f).together(func(_ num.Value, w dist.Weight) bool {
			chances[i] = append(chances[i], w)
			return true
		})
		if len(chances[i]) != len(outcomes) {
			ir.Check(n.Span, num.ErrUnbounded)
		}
	}
	shares, rows := make([]dist.Weight, len(t.Results)), t.Rows
	var spread func(operand int, w dist.Weight)
	spread = func(operand int, w dist.Weight) {
		for _, chance := range chances[operand] {
			chance = m.calc.Afford(w.Mul(chance))
			if operand > 0 {
				spread(operand-1, chance)
			} else {
				shares[rows[0]], rows = shares[rows[0]].Add(chance), rows[1:]
			}
		}
	}
	spread(len(chances)-1, dist.Certain())
	var out mixture
	for i, result := range t.Results {
		s := slot{v: result.Value}
		if result.Arg != ir.None {
			s = m.eval(n.Args[result.Arg], f)
		}
		m.add(n, &out, s.part(shares[i]))
	}
	return m.finish(n, &out, false)
}
