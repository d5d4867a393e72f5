package eval

import (
	"errors"
	"math"
	"slices"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/markov"
	"github.com/luck/luck/internal/num"
)

// A loop is solved as a Markov chain if its states are few enough (chain.go).
// Otherwise its body is simply run turn after turn, which suits wide names, since
// those stay whole distributions, and open loops, which have no last state.

// stalled is the work after which a loop that is run turn by turn is tried as a
// chain again, with many more states.
const stalled = 3e8

// turn runs the body of a loop once.
func (m *machine) turn(s *ir.Stmt, f *frame, worlds []world) []world {
	outer := f.loop
	f.loop = s
	m.repeats++
	defer func() { f.loop, m.repeats = outer, m.repeats-1 }()
	m.spend(s.Span, 200)
	worlds = m.block(s.Blocks[0], f, worlds)
	if len(s.Stale) > 0 || len(s.Blocks[0]) == 0 {
		worlds = m.forget(f, worlds, s.Stale)
	}
	return worlds
}

func (m *machine) repeat(s *ir.Stmt, f *frame, worlds []world) (out []world) {
	var counts []int
	byCount := map[int][]world{}
	var lost loss
	for _, w := range m.force(s.Span, f, worlds, s.Reused) {
		f.slots = w.slots
		var count slot
		if !m.attempt(w.w, &lost, func() { count = m.eval(s.Value, f) }) {
			continue
		}
		for v, chance := range count.cells {
			own := world{slices.Clone(w.slots), w.w.Mul(chance)}
			if v.Cut() {
				out = append(out, m.abandon(s, f, []world{own}, v)...)
				continue
			}
			n := s.Value.Whole(v, "the number of rounds", 0)
			if byCount[n] == nil {
				counts = append(counts, n)
			}
			byCount[n] = append(byCount[n], own)
		}
	}
	m.raise(&lost)
	// From the highest count down, each joins those before it when its own number
	// of turns is left, so all counts together cost no more than the highest.
	slices.Sort(counts)
	var running []world
	for k, n := range slices.Backward(counts) {
		running = m.forget(f, append(running, byCount[n]...), s.Stale)
		if k > 0 {
			n -= counts[k-1]
		}
		running = m.rounds(s, f, running, n)
	}
	return append(out, running...)
}

// rounds runs the body of a repeat n times.
func (m *machine) rounds(s *ir.Stmt, f *frame, worlds []world, n int) []world {
	if n > 2 && len(worlds) > 0 {
		if ends, ok := m.asChain(s, f, worlds, n, fewStates); ok {
			return ends
		}
	}
	pace, start, retried := m.pace(s.Span, n), m.calc.Work(), false
	for i := 0; i < n && len(worlds) > 0; i++ {
		before := m.calc.Work()
		worlds = m.turn(s, f, worlds)
		// A turn that takes its states one by one does at each what a chain does once.
		if now := m.calc.Work(); !retried && now-start > stalled/4 && n-i > 20 && now-before > 100*spread(worlds, s.State) {
			retried = true
			if ends, ok := m.asChain(s, f, worlds, n-i-1, m.manyStates()); ok {
				return ends
			}
		}
		pace.after(i, func() string { return "the number of rounds" })
		m.progress(float64(i) / float64(n))
	}
	return worlds
}

func (m *machine) progress(done float64) {
	if m.repeats == 0 {
		m.calc.Report(done)
	}
}

func (m *machine) while(s *ir.Stmt, f *frame, worlds []world) []world {
	worlds = m.forget(f, worlds, s.Stale)
	if ends, ok := m.countdown(s, f, worlds, 16); ok {
		return ends
	}
	states := fewStates
	switch {
	case s.Endless(): // unless what it adds is 0
		states = fewStates / 256
	case m.exact:
		states = m.manyStates()
	}
	if ends, ok := m.asChain(s, f, worlds, math.MaxInt, states); ok {
		return ends
	}
	if ends, ok := m.countdown(s, f, worlds, 1024); ok {
		return ends
	}
	run := openLoop{s: s, f: f, running: cloned(worlds...), whole: massOf(worlds).Float(), start: m.calc.Work()}
	err := fault.Try(func() { m.stepThrough(&run) })
	if errors.Is(err, fault.ErrLimit) && run.turns > 0 && !run.mass.IsZero() {
		explain := markov.StillRunning
		if m.surelyEnds(s, f, worlds) {
			explain = markov.TooLong
		}
		err = explain(run.mass, withoutPlace(err))
	}
	ir.Check(s.Span, err)
	if run.cut == nil {
		run.cut = m.abandon(s, f, run.lost, num.Unknown())
	}
	return append(m.shortened(&run), run.cut...)
}

// surelyEnds reports whether a while loop can be proved to end, with a little work
// beyond the limit.
func (m *machine) surelyEnds(s *ir.Stmt, f *frame, worlds []world) bool {
	spare := newMachine(budget.Open(m.account, budget.Limits{Work: 1e8}), m.prog, m.opt, effort{})
	spare.policy = m.policy
	ends := true
	err := fault.Try(func() {
		for _, group := range spare.grouped(worlds, s.Changes) {
			ends = ends && bounded(spare.envelop(s, f, group, num.Unknown()).passes)
		}
	})
	return ends && err == nil
}

// manyStates is the most states that are explored in the hope of a chain. It leaves
// most of the work for running turn by turn, should that fail.
func (m *machine) manyStates() int { return m.account.Limits().States / 4 }

// withoutPlace returns the cause of an error that has a place in the text.
func withoutPlace(err error) error {
	if placed, ok := errors.AsType[*ir.Error](err); ok {
		return placed.Unwrap()
	}
	return err
}

// An openLoop is a while loop that is run turn by turn.
type openLoop struct {
	s               *ir.Stmt
	f               *frame
	running, ended  []world
	lost            []world     // to be abandoned: negligible, or undecided by a cut tail
	cut             []world     // what comes of all that is abandoned
	whole           float64     // the weight that entered
	mass            dist.Weight // of running
	turns           int
	start           float64 // the work before it, and that of chains that came to nothing
	retried, pruned bool    // it has been tried as a large chain; as a pruned one
	// Once it is past the cut: when it stops at the latest, and when it does if the rest has a bound.
	lastTurn           int
	lastWork, fairWork float64
}

func (m *machine) stepThrough(run *openLoop) {
	s, f, ended := run.s, run.f, m.account.Hold()
	defer ended.Release()
	merged := 64
	checkAt, before := m.account.Allowed()/19, 1.0
	for ; ; run.turns++ {
		sides := m.sort(s.Value, f, run.running)
		run.running, run.ended, run.mass = sides.yes, append(run.ended, sides.no...), massOf(sides.yes)
		for _, w := range sides.undecided {
			if w.cut {
				run.lost = append(run.lost, w.world)
				continue
			}
			run.ended = append(run.ended, m.covering(s.Value, w, s.Touched(),
				func(worlds []world) []world { return worlds },
				func(worlds []world) []world { return m.while(s, f, m.turn(s, f, worlds)) })...)
		}
		if len(run.ended) > 2*merged {
			run.ended = m.forget(f, run.ended, s.Dead)
			merged = max(merged, len(run.ended))
			m.admit(s.Span, f, run.ended, float64(len(run.ended)))
			ir.Check(s.Span, ended.Resize(f.held.Bytes()))
			f.held.Release()
		}
		if len(run.running) == 0 {
			return
		}
		left, spent := run.mass.Float()/run.whole, m.calc.Work()-run.start
		if m.overtime(run, left, spent) {
			return
		}
		if !m.exact && !run.mass.Exact() && spent > stalled/10 {
			kept, lost := m.shed(run, run.running, run.turns)
			run.running, run.lost = kept, append(run.lost, lost...)
		}
		if m.turnOrSolve(run, left, spent) {
			return
		}
		// Give up early on a loop that is not dying away fast enough to meet the limit.
		if spent > checkAt {
			rounds := (m.account.Allowed() - spent) / (spent / 2)
			if spent > m.account.Allowed()/10 && left*math.Pow(left/before, rounds) > m.calc.Cut() {
				ir.Check(s.Span, fault.Limitf("it would not end within the limit of work, because of %s; raise that with %s", m.culprits(f, run.running), fault.MaxWork))
			}
			checkAt, before = 2*spent, left
		}
		m.progress(math.Log(left) / math.Log(m.calc.Cut()))
	}
}

// turnOrSolve runs one more turn. It reports whether it then solved the rest as a chain, given
// the share that is still running and the work so far.
func (m *machine) turnOrSolve(run *openLoop, left, spent float64) (solved bool) {
	s, f, before := run.s, run.f, m.calc.Work()
	run.running = m.turn(s, f, run.running)
	states, turned := spread(run.running, s.State), m.calc.Work()
	var ends []world
	if spent > stalled && !run.retried && left > 1e-6 && states > 1 {
		run.retried = true
		if !s.Endless() {
			ends, solved = m.asChain(s, f, run.running, math.MaxInt, m.manyStates())
		}
	}
	// Pruning pays if the turn took its states one by one, and there is far to go.
	pays := states > 64 && turned-before > 100*states && left > 1e6*m.calc.Cut()
	// It is tried early if the loop is dying away, and is no longer exact.
	due := run.retried || spent > stalled/10 && left < 0.9 && !run.mass.Exact()
	if pays && due && !solved && !run.pruned && !m.exact {
		run.pruned = true
		ends, solved = m.asPruned(s, f, run.running)
	}
	run.ended, run.start = append(run.ended, ends...), run.start+m.calc.Work()-turned
	return solved
}

// overtime reports whether to stop, and then abandons what is running. A loop that is all but
// over gets as long again to end, which makes it exact, but little work if a bound will do.
func (m *machine) overtime(run *openLoop, left, spent float64) bool {
	if run.lastTurn == 0 {
		if left >= m.calc.Cut() {
			return false
		}
		run.lastTurn, run.lastWork, run.fairWork = 3*run.turns+16, 3*spent+1e8, spent+1e7
		switch {
		case m.exact:
			run.lastTurn, run.lastWork, run.fairWork = max(1, 100*run.turns), 10*spent+1e9, math.Inf(1)
		case run.mass.Exact():
			run.fairWork = run.lastWork
		}
	}
	last := run.turns >= run.lastTurn || spent > run.lastWork
	if !last && spent <= run.fairWork {
		return false
	}
	ends := m.abandon(run.s, run.f, slices.Concat(run.lost, run.running), num.Unknown())
	if !last && slices.ContainsFunc(ends, func(w world) bool { return !w.within(run.s.Changes, bounded) }) {
		run.fairWork = math.Inf(1)
		return false
	}
	run.cut = ends
	return true
}

// inexact reports whether any of some slots holds an interval.
func inexact(slots []slot, list []int) bool {
	return slices.ContainsFunc(list, func(i int) bool { return !slots[i].v.Exact() })
}
