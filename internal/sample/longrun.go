package sample

import (
	"math"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

const (
	// longRuns is how many independent runs share the passes of forever.
	longRuns = 64
	// leastWarmUp is the fewest passes that a run makes before it is measured.
	leastWarmUp = 1000
	// unsettled is how many times its 95% interval a drift must be, to count: about one
	// simulation in 5,000 of a loop that has settled shows one so large.
	unsettled = 2
)

// longRun estimates rates. Passes depend on each other, but whole runs do not, so the
// interval comes from the spread between runs. Each first makes some passes that are
// not measured, in which it forgets its start. Their number is random, so that a loop
// with a cycle is met at every point of it.
func (s *simulation) longRun(columns func(*ir.Stmt) []column, wanted []measure) []*Estimate {
	n := int(min(max(s.Runs/2, 1), longRuns))
	warmUp := max(leastWarmUp, s.Runs/int64(n)/4)
	loop := s.prog.Forever
	work := nodeWork + workOf(loop.Blocks[0]...)
	// For each run, what each measure gains in a pass: overall, and in the second half less the first.
	rates, drifts := make([][]num.Value, n), make([][]num.Value, n)
	s.each(n, columns, func(p *Player, run int) {
		after := func(passes int64) []num.Value {
			for range passes {
				p.renew()
				p.spend(loop.Span, work)
				p.pass(p.main)
			}
			values := make([]num.Value, len(wanted))
			for k := range values {
				values[k] = p.stages[k].record(p.main)
			}
			return values
		}
		p.play()
		passes := share(s.Runs, run, n)
		start, middle, end := after(warmUp+p.rng.Int64N(warmUp)), after(passes/2), after(passes-passes/2)
		for k, m := range wanted {
			slope := func(from, to num.Value, passes int64) num.Value {
				return p.apply(m.Expr, num.Div, p.apply(m.Expr, num.Sub, to, from), num.Whole(max(passes, 1)))
			}
			rates[run] = append(rates[run], slope(start[k], end[k], passes))
			drifts[run] = append(drifts[run], p.apply(m.Expr, num.Sub, slope(middle[k], end[k], passes-passes/2), slope(start[k], middle[k], passes/2)))
		}
	})
	s.note("The passes of forever are shared among %d runs, each of which first warms up for %d to %d more. "+
		"An interval comes from the spread between the runs, and misses whatever takes longer than a run to happen.", n, warmUp, 2*warmUp)
	estimates := make([]*Estimate, len(wanted))
	for k, m := range wanted {
		var rate, drift tally
		for run := range n {
			rate.add(rates[run][k])
			drift.add(drifts[run][k])
		}
		estimates[k] = &Estimate{Mean: s.rateOf(m, &rate, &drift)}
	}
	return estimates
}

func (s *simulation) rateOf(m measure, rate, drift *tally) num.Figure {
	if m.fixed && !rate.varied && !drift.varied && drift.origin.Float() == 0 {
		return sampled(rate.origin.Figure()) // such as that of a clock
	}
	name := m.name
	mean, change := rate.Mean().Add(rate.origin.Figure()).Widen(rate.slack), drift.Mean().Add(drift.origin.Figure())
	if mean.Missing() {
		fault.Check(fault.Limitf("%s is past the limit of 1e150 for a simulation", ir.Brief(name)))
	}
	if math.Abs(change.Float()) > unsettled*change.Err() {
		s.note("%s was still changing when the runs ended, so it has no interval; more passes with %s may settle it.", ir.Brief(name), fault.Option("simulate"))
		return num.Sampled(mean.Float(), math.Inf(1))
	}
	s.doubt(name, rate)
	return mean
}
