package eval

import (
	"context"
	"errors"
	"math"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

// A Stage gives the one answer of a program with no loops.
type Stage = func(*ir.Program) (*dist.Dist, error)

// mostDrift is the error of a stage from which floats count as having failed.
const mostDrift = 1e-6

// Staged runs a front end that has to know what some rolls can show before it can lower the rest. All its stages
// together are one evaluation. If the errors of floats feed on themselves, or floats lose far outcomes that it needs,
// it is run again with long whole numbers in their place. Where that is past the limits, the first result stands.
func Staged[P any](ctx context.Context, exact bool, lower func(account *budget.Account, stage Stage, long bool) (P, error)) (P, error) {
	var drifted, trimmed bool
	first := budget.Begin(ctx)
	p, err := lower(first, stages(first, exact, func(d *dist.Dist) *dist.Dist {
		if d.Tier() == dist.Float {
			drifted, trimmed = drifted || !(d.TotalError() < mostDrift), trimmed || !d.Discrete()
		}
		return d
	}), false)
	if !drifted && (!trimmed || !errors.Is(err, fault.ErrLimit)) {
		return p, err
	}
	second := first.Retry(math.Inf(1))
	better, failure := lower(second, stages(second, true, (*dist.Dist).Shortened), true)
	if errors.Is(failure, fault.ErrLimit) {
		return p, err
	}
	return better, failure
}

func stages(account *budget.Account, exact bool, then func(*dist.Dist) *dist.Dist) Stage {
	e := effort{Options: dist.Options{Exact: exact}}
	calc := dist.NewCalc(account, e.Options)
	return func(prog *ir.Program) (*dist.Dist, error) {
		m := newMachine(account, prog, Options{Exact: exact}, e)
		m.calc = calc
		defer m.memoHeld.Release()
		defer m.keptHeld.Release()
		result, err := m.answer()
		if err != nil {
			return nil, err
		}
		return then(result.Answers[0].Dist), nil
	}
}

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
