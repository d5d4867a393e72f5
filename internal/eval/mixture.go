package eval

import (
	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

// A mixture gathers the results of an expression along its branches.
type mixture struct {
	dist.Mixture
	lost loss
}

func (m *machine) add(n *ir.Expr, out *mixture, p dist.Part) {
	ir.Check(n.Span, m.calc.Gather(&out.Mixture, p))
}

// finish returns the mixture. If conditioned, its weights add up to less than 1.
func (m *machine) finish(n *ir.Expr, out *mixture, conditioned bool) slot {
	m.raise(&out.lost)
	switch {
	case len(out.Parts) == 1 && !conditioned && out.Parts[0].W.Exact():
		return slotOf(out.Parts[0])
	case conditioned:
		var kept dist.Weight
		for _, p := range out.Parts {
			kept = kept.Add(p.W)
		}
		m.underflow = m.underflow || kept.Float() < 1e-270 && !kept.Exact()
		return rolledAt(n)(m.calc.Given(out.Parts))
	}
	return rolledAt(n)(m.calc.Mix(out.Parts))
}

// collect adds n, with weight w, to out. It follows the branches of n itself, so
// that they are mixed only once, and records them at the node if there is one.
func (m *machine) collect(n *ir.Expr, f *frame, w dist.Weight, out *mixture, at *traceNode) {
	defer m.survive(w, &out.lost)
	switch i := f.unrolled(n.Binds); {
	case i != ir.None:
		m.enumerate(n, f, i, w, out, at)
	case n.Kind == ir.Cases && (at != nil || !n.Invariant):
		m.collectCases(n, 0, m.truth(n.Args[0], f), f, w, out, at)
	case n.Kind == ir.Pick && (at != nil || !n.Invariant):
		m.pick(n, f, w, out, at)
	case at != nil:
		m.trace(n, f, w, out, at)
	default:
		m.add(n, out, m.eval(n, f).part(w))
	}
}

// enumerate collects n for each value of slot i.
func (m *machine) enumerate(n *ir.Expr, f *frame, i int, w dist.Weight, out *mixture, at *traceNode) {
	slots := f.slots
	roll := slots[i]
	defer func() { slots[i] = roll }()
	culprits := func() string {
		slots[i] = roll
		return m.culprits(f, []world{{slots: slots}})
	}
	pace, done, steps := m.pace(n.Span, roll.len()), 0, 100+25*n.Size
	pace.foresee(float64(steps)*spread([]world{{slots: slots}}, n.Binds), culprits)
	for v, chance := range roll.d.Together() {
		m.spend(n.Span, steps)
		slots[i], f.slots = slot{v: v}, slots
		m.collect(n, f, m.calc.Afford(w.Mul(chance)), out, at)
		pace.after(done, culprits)
		done++
	}
}

// cases evaluates if … then … else, without a mixture while conditions are certain.
func (m *machine) cases(n *ir.Expr, f *frame) slot {
	for i := 0; i+1 < len(n.Args); i += 2 {
		switch test := m.truth(n.Args[i], f); {
		case test.d != nil || !test.v.Exact():
			var out mixture
			m.collectCases(n, i, test, f, dist.Certain(), &out, nil)
			return m.finish(n, &out, false)
		case test.v.True():
			return m.eval(n.Args[i+1], f)
		}
	}
	return m.eval(n.Args[len(n.Args)-1], f)
}

// collectCases collects the cases of n from condition i on, whose value is test.
func (m *machine) collectCases(n *ir.Expr, i int, test slot, f *frame, w dist.Weight, out *mixture, at *traceNode) {
	for {
		var otherwise dist.Weight
		for v, chance := range test.cells {
			switch chance = m.calc.Afford(w.Mul(chance)); {
			case v.True():
				m.collect(n.Args[i+1], f, chance, out, at.side(n.Args[i], true, chance))
			case v.Exact():
				otherwise = chance
			default:
				m.add(n, out, dist.Part{W: chance, Value: m.bothWays(n, i, v.Cut(), f)})
			}
		}
		if otherwise.IsZero() {
			return
		}
		w, at = otherwise, at.side(n.Args[i], false, otherwise)
		i += 2
		if i == len(n.Args)-1 {
			m.collect(n.Args[i], f, w, out, at)
			return
		}
		if !m.attempt(w, &out.lost, func() { test = m.truth(n.Args[i], f) }) {
			return
		}
	}
}

// pick collects the options of n, for each way in which its weights can fall.
func (m *machine) pick(n *ir.Expr, f *frame, w dist.Weight, out *mixture, at *traceNode) {
	weights := make([]slot, len(n.Args)/2)
	for i := range weights {
		weights[i] = m.eval(n.Args[2*i], f)
	}
	shares := make([]dist.Weight, len(weights))
	m.combinations(n, weights, func(values []num.Value, chance dist.Weight) {
		if anyCut(values) {
			m.add(n, out, dist.Part{W: w.Mul(chance), Value: num.Unknown()})
			return
		}
		for i, share := range n.Shares(values) {
			shares[i] = shares[i].Add(chance.Mul(dist.WeightOf(share)))
		}
	})
	for i, share := range shares {
		if option := n.Args[2*i+1]; !share.IsZero() {
			m.collect(option, f, w.Mul(share), out, at.option(option, w.Mul(share)))
		}
	}
}

// combinations calls visit for each way in which independent rolls can fall.
func (m *machine) combinations(n *ir.Expr, rolls []slot, visit func(values []num.Value, w dist.Weight)) {
	values := make([]num.Value, len(rolls))
	var varying []int
	count := 1.0
	for i, s := range rolls {
		values[i] = s.v
		if s.d != nil {
			varying, count = append(varying, i), count*float64(s.len())
		}
	}
	ir.Check(n.Span, m.calc.Spend(count*float64(100+20*len(rolls))))
	var next func(varying []int, w dist.Weight)
	next = func(varying []int, w dist.Weight) {
		if len(varying) == 0 {
			visit(values, w)
			return
		}
		for v, chance := range rolls[varying[0]].d.Together() {
			values[varying[0]] = v
			next(varying[1:], w.Mul(chance))
		}
	}
	next(varying, dist.Certain())
}
