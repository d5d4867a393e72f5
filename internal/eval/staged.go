package eval

import (
	"context"
	"errors"
	"math"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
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
