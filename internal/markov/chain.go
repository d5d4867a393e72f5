package markov

import (
	"cmp"
	"errors"
	"slices"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
)

// Unfinished stands in Move.To for what was still running when a chain was cut.
const Unfinished = -1

func gains(p dist.Part) bool {
	x, ok := p.Value.Rat()
	return p.Dist != nil || !ok || x.Sign() != 0
}

func massOf(moves []Move) (mass dist.Weight) {
	for _, m := range moves {
		mass = mass.Add(m.W)
	}
	return mass
}

var errStillRunning = errors.New("it was still running")

// StillRunning adds to a limit's error how much of a chain had not ended by then,
// unless it tells that already.
func StillRunning(w dist.Weight, limit error) error { return withMass("this may never end", w, limit) }

// TooLong is StillRunning for a chain that is proved to end.
func TooLong(w dist.Weight, limit error) error {
	return withMass("this ends, but is too long to follow", w, limit)
}

func withMass(verdict string, w dist.Weight, limit error) error {
	if errors.Is(limit, errStillRunning) {
		return limit
	}
	return fault.Errorf("%s: %w with chance %s when it had to stop: %w", verdict, errStillRunning, w, limit)
}

// Repeat returns where a chain is after n moves; ends stay where they are. It
// reports false, having done nothing, if the gains lie on no common lattice.
func (g *Graph) Repeat(calc *dist.Calc, n int) (end []Move, ok bool, err error) {
	return g.repeat(calc, n, false)
}

// RepeatPruned is Repeat, but a long walk drops the totals that are negligible. They come back
// as Unfinished, which may be in any state.
func (g *Graph) RepeatPruned(calc *dist.Calc, n int) (end []Move, ok bool, err error) {
	return g.repeat(calc, n, true)
}

func (g *Graph) repeat(calc *dist.Calc, n int, prune bool) (end []Move, ok bool, err error) {
	if g.Len() == 1 && len(g.to) == 1 {
		gain, err := calc.Power(g.parts.list[0].Whole(), n)
		if err != nil {
			return nil, false, err
		}
		end, err = added(calc, g.Start, dist.Certain(), gain)
		return end, true, err
	}
	w, err := g.newWalk(calc)
	if w == nil {
		return nil, false, err
	}
	defer w.release()
	if w.totals.Heavy() {
		return nil, false, nil
	}
	end, err = w.repeat(n, prune)
	return end, true, err
}

// added returns moves with their weights multiplied by w, and d added to their totals.
func added(calc *dist.Calc, moves []Move, w dist.Weight, d *dist.Dist) (out []Move, err error) {
	for _, m := range moves {
		total, err := calc.Sum(m.Whole(), d)
		if err != nil {
			return nil, err
		}
		out = append(out, Move{m.To, dist.PartOf(w.Mul(m.W), total)})
	}
	return out, nil
}

// Absorb returns where a chain ends. That is exact unless the total can grow
// without end; then it is followed up to the cut. It fails if the chain may never
// end, and reports false as Repeat does.
func (g *Graph) Absorb(calc *dist.Calc) (end []Move, ok bool, err error) {
	components := g.components()
	if traps := g.traps(components); len(traps) > 0 {
		return nil, false, g.trapped(calc, traps)
	}
	if again, leaving, ok := g.geometric(); ok {
		end, err = g.wait(calc, again, leaving)
		return end, true, err
	}
	var slack float64
	if g.gainsOnTheWay() || slices.ContainsFunc(g.Start, func(m Move) bool { return gains(m.Part) }) {
		end, slack, err = g.followTotals(calc, components)
	} else {
		end, slack, err = g.flow(calc, components)
	}
	for i := range end {
		end[i].W = end[i].W.Widened(slack, 0)
	}
	return end, end != nil, err
}

// traps returns the states from which no end can be reached.
func (g *Graph) traps(components [][]int32) map[int]bool {
	free, traps := make([]bool, g.Len()), map[int]bool{}
	for _, component := range slices.Backward(components) {
		leaves := slices.ContainsFunc(component, func(s int32) bool {
			to, _ := g.row(int(s))
			return len(to) == 0 || slices.ContainsFunc(to, func(next int32) bool { return free[next] })
		})
		for _, s := range component {
			free[s] = leaves
			if !leaves {
				traps[int(s)] = true
			}
		}
	}
	return traps
}

// trapped returns the error for a chain with traps, with the chance of falling in.
func (g *Graph) trapped(calc *dist.Calc, traps map[int]bool) error {
	plain := func(moves []Move) (out []Move) {
		for _, m := range moves {
			out = append(out, Move{m.To, dist.Part{W: m.W}})
		}
		return out
	}
	stopped := newGraph()
	stopped.Start = plain(g.Start)
	for s := range g.Len() {
		if traps[s] {
			stopped.addState(nil)
		} else {
			stopped.addState(plain(g.movesOf(s)))
		}
	}
	end, _, err := stopped.Absorb(calc)
	chance := massOf(slices.DeleteFunc(end, func(m Move) bool { return !traps[m.To] }))
	return cmp.Or(err, fault.Inputf("this loop may never end: it runs for ever with chance %s", chance))
}

// geometric takes apart a chain in which one state comes back to itself with a
// fixed gain, and all others are ends.
func (g *Graph) geometric() (again Move, leaving []Move, ok bool) {
	s := g.Start[0].To
	for _, m := range g.movesOf(s) {
		switch {
		case m.To != s && g.IsEnd(m.To):
			leaving = append(leaving, m)
		case m.To == s && m.Dist == nil && gains(m.Part) && again.W.IsZero():
			again = m
		default:
			return again, nil, false
		}
	}
	_, exact := again.Value.Rat()
	return again, leaving, len(g.Start) == 1 && !again.W.IsZero() && exact
}

// wait solves a geometric chain.
func (g *Graph) wait(calc *dist.Calc, again Move, leaving []Move) ([]Move, error) {
	leaves := massOf(leaving)
	total, err := calc.Mix([]dist.Part{{W: again.W, Value: num.Bool(false)}, {W: leaves, Value: num.Bool(true)}})
	if err == nil {
		total, err = calc.Tries(total)
	}
	then := func(op num.Op, d *dist.Dist) {
		if err == nil {
			total, err = calc.Apply(op, total, d)
		}
	}
	then(num.Sub, dist.Point(num.Whole(1)))
	then(num.Mul, again.Whole())
	then(num.Add, g.Start[0].Whole())
	if err != nil {
		return nil, err
	}
	for i, m := range leaving {
		leaving[i].W = m.W.Div(leaves)
	}
	return added(calc, leaving, g.Start[0].W, total)
}

// withoutCircles calls visit with each state, in the order of the components, and its
// moves. If none within a component gains anything, they are first rewritten to lead
// only onward, and slack is the relative error that this adds to every result.
func (g *Graph) withoutCircles(calc *dist.Calc, components [][]int32, visit func(state int, moves []Move) error) (slack float64, err error) {
	for _, component := range components {
		more, err := g.visitComponent(calc, component, visit)
		if err != nil {
			return 0, err
		}
		slack += more
	}
	return slack, nil
}

func (g *Graph) visitComponent(calc *dist.Calc, component []int32, visit func(state int, moves []Move) error) (slack float64, err error) {
	e, targets := g.newElimination(calc, component)
	if e != nil {
		defer e.held.Release()
		err = e.eliminate(len(targets))
		slack = e.slack
	}
	for i := 0; i < len(component) && err == nil; i++ {
		if e == nil {
			err = visit(int(component[i]), g.movesOf(int(component[i])))
			continue
		}
		moves := make([]Move, len(e.rows[i].columns))
		for k, column := range e.rows[i].columns {
			moves[k] = targets[column]
			moves[k].W = e.rows[i].weight(k)
		}
		err = visit(int(component[i]), moves)
	}
	return slack, err
}

// newElimination returns nil if a component has no circle, or gains within itself.
// Otherwise each column is a target: one of its states, or a way out with its gain.
func (g *Graph) newElimination(calc *dist.Calc, component []int32) (e *elimination, targets []Move) {
	if !g.circles(component) {
		return nil, nil
	}
	e = &elimination{calc: calc, rows: make([]row, len(component))}
	var exits interner[Move]
	for i, s := range component {
		targets = append(targets, Move{To: int(s)})
		for _, m := range g.movesOf(int(s)) {
			column, inside := slices.BinarySearch(component, int32(m.To))
			if inside && gains(m.Part) {
				return nil, nil
			} else if !inside {
				exit, _ := exits.add(Move{m.To, dist.Part{Value: m.Value, Dist: m.Dist}})
				column = len(component) + int(exit)
			}
			e.rows[i].add(int32(column), m.W)
		}
	}
	return e, append(targets, exits.list...)
}

// followTotals walks a chain to its ends, once the circles that gain nothing are gone.
// It returns no ends if the gains do not suit a walk.
func (g *Graph) followTotals(calc *dist.Calc, components [][]int32) (end []Move, slack float64, err error) {
	reduced, held := g, calc.Account().Hold()
	defer held.Release()
	if slices.ContainsFunc(components, g.circles) {
		rows := make([][]Move, g.Len())
		keep := func(s int, moves []Move) error {
			rows[s] = moves
			return held.Grow(200 * float64(len(moves)))
		}
		slack, err = g.withoutCircles(calc, components, keep)
		if err != nil {
			return nil, 0, err
		}
		reduced = chainOf(g.Start, rows)
	}
	end, err = reduced.walkToEnds(calc)
	if err != nil || slack > 0 || !slices.ContainsFunc(end, func(m Move) bool { return m.To == Unfinished }) {
		return end, slack, err
	}
	end, err = g.completed(calc, end)
	return end, 0, err
}

func chainOf(start []Move, rows [][]Move) *Graph {
	g := newGraph()
	g.Start = start
	for _, moves := range rows {
		g.addState(moves)
	}
	return g
}

// completed improves on the ends of a walk that was cut, if the chain has only one.
// The unfinished rest is then sure to end there, and the total's moments need no cut.
func (g *Graph) completed(calc *dist.Calc, end []Move) ([]Move, error) {
	only, parts := end[0].To, make([]dist.Part, len(end))
	other := func(s int32) bool { return int(s) != only && g.IsEnd(int(s)) }
	if only == Unfinished || slices.ContainsFunc(g.to, other) || slices.ContainsFunc(g.Start, func(m Move) bool { return other(int32(m.To)) }) {
		return end, nil
	}
	moments, ok := g.moments(calc)
	if !ok {
		return end, nil
	}
	for i, m := range end {
		parts[i] = m.Part
	}
	total, err := calc.Given(parts)
	if err != nil {
		return nil, err
	}
	return []Move{{only, dist.Part{W: massOf(g.Start), Dist: total.Knowing(dist.Figures{Mean: moments.Mean, Variance: moments.Variance})}}}, nil
}
