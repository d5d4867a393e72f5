package eval

import (
	"slices"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

// block runs statements. Like all that runs them, it uses up the worlds it is
// given.
func (m *machine) block(stmts []*ir.Stmt, f *frame, worlds []world) []world {
	for _, s := range stmts {
		if len(worlds) == 0 {
			break
		}
		worlds = m.exec(s, f, worlds)
	}
	return worlds
}

func (m *machine) exec(s *ir.Stmt, f *frame, worlds []world) []world {
	if s.Skip {
		return worlds
	}
	switch {
	case m.stating != nil && m.stating.places[s].stop != atStart:
		m.stating.stop(s, worlds)
		return nil
	case s.Chooses():
		worlds = m.follow(s, f, worlds)
	case s.Kind == ir.Assign:
		worlds = m.assign(s, s.Value, f, worlds)
		if s.Declares && len(s.Dead) == 0 {
			return worlds // nothing can have become alike
		}
	case s.Kind == ir.If:
		worlds = m.clauses(s, 0, f, worlds)
	case s.Kind == ir.Given:
		sides := m.sort(s.Value, f, worlds)
		worlds = sides.yes
		for _, w := range sides.undecided {
			worlds = append(worlds, world{w.slots, w.w.AtMost()})
		}
	case s.Kind == ir.Repeat:
		worlds = m.repeat(s, f, worlds)
	default:
		worlds = m.while(s, f, worlds)
	}
	return m.forget(f, worlds, s.Dead)
}

func (m *machine) assign(s *ir.Stmt, value *ir.Expr, f *frame, worlds []world) []world {
	worlds = m.force(s.Span, f, worlds, s.Reused)
	var lost loss
	pace, results := m.pace(s.Span, len(worlds)), dist.Census{}
	for i, w := range worlds {
		m.spend(s.Span, 50+25*value.Size)
		f.slots = w.slots
		var result slot
		m.attempt(w.w, &lost, func() { result = m.eval(value, f) })
		w.slots[s.Var.Slot] = result
		if value.Open {
			m.reserve(s.Span, results.Add(result.v, result.d))
		}
		pace.after(i, func() string { return m.culprits(f, worlds) })
	}
	m.raise(&lost)
	return worlds
}

// clauses runs an if from test i on.
func (m *machine) clauses(s *ir.Stmt, i int, f *frame, worlds []world) (out []world) {
	run := func(block int) func([]world) []world {
		return func(worlds []world) []world { return m.block(s.Blocks[block], f, worlds) }
	}
	for ; i < len(s.Tests) && len(worlds) > 0; i++ {
		sides := m.sort(s.Tests[i], f, worlds)
		out, worlds = append(out, run(i)(sides.yes)...), sides.no
		for _, w := range sides.undecided {
			rest := func(worlds []world) []world { return m.clauses(s, i+1, f, worlds) }
			out = append(out, m.covering(s.Tests[i], w, s.Touched(), run(i), rest)...)
		}
		m.admit(s.Span, f, out, float64(len(out)+len(worlds)))
	}
	return append(out, run(len(s.Tests))(worlds)...)
}

// sides are worlds sorted by a condition.
type sides struct {
	yes, no   []world
	undecided []undecidedWorld
}

// An undecidedWorld is one in which a condition is undecided, perhaps only because
// of a cut tail.
type undecidedWorld struct {
	world
	cut bool
}

func (s *sides) add(verdict num.Value, w world) {
	switch {
	case verdict.True():
		s.yes = append(s.yes, w)
	case verdict.Exact():
		s.no = append(s.no, w)
	default:
		s.undecided = append(s.undecided, undecidedWorld{w, verdict.Cut()})
	}
}

// sort divides worlds by a condition.
func (m *machine) sort(test *ir.Expr, f *frame, worlds []world) (out sides) {
	switch {
	case test.Negates():
		out = m.sort(test.Args[0], f, worlds)
		out.yes, out.no = out.no, out.yes
		return out
	case test.Kind == ir.And || test.Kind == ir.Or:
		open, settled := &out.yes, &out.no
		if test.Kind == ir.Or {
			open, settled = settled, open
		}
		for _, arg := range test.Args {
			*open = nil
			done, unsettled := *settled, out.undecided
			out = m.sort(arg, f, worlds)
			worlds, *settled, out.undecided = *open, append(done, *settled...), append(unsettled, out.undecided...)
		}
		return out
	}
	var lost loss
	pace := m.pace(test.Span, len(worlds))
	for i := range worlds {
		if !m.filter(test, f, worlds[i], &out) {
			for _, w := range m.force(test.Span, f, worlds[i:i+1], test.Reused) {
				m.attempt(w.w, &lost, func() { m.sortOne(test, f, w, &out) })
			}
		}
		if count := len(out.yes) + len(out.no); count > 1024 {
			m.admit(test.Span, f, worlds, float64(count))
		}
		pace.after(i, func() string { return m.culprits(f, worlds) })
	}
	m.raise(&lost)
	return out
}

func (m *machine) sortOne(test *ir.Expr, f *frame, w world, out *sides) {
	m.spend(test.Span, 100+25*test.Size)
	f.slots = w.slots
	verdict := m.truth(test, f)
	if verdict.d == nil {
		out.add(verdict.v, w)
		return
	}
	slots := w.slots
	for v, chance := range verdict.cells {
		if slots == nil {
			slots = slices.Clone(w.slots)
		}
		out.add(v, world{slots, m.calc.Afford(w.w.Mul(chance))})
		slots = nil
	}
}

// filter sorts a world without forcing, if the condition is settled by one slot
// that holds a distribution: each side keeps its own part of that distribution.
func (m *machine) filter(test *ir.Expr, f *frame, w world, out *sides) bool {
	f.slots = w.slots
	i := f.unrolled(test.Reused)
	if i == ir.None || slices.ContainsFunc(test.Reads, func(j int) bool { return j != i && w.slots[j].d != nil }) {
		return false
	}
	roll := w.slots[i]
	var parts []dist.Part
	var lost loss
	m.attempt(w.w, &lost, func() { parts = m.divide(test, f, i) })
	w.slots[i] = roll
	if parts == nil {
		return false
	}
	for k, p := range parts {
		if p.W.IsZero() {
			continue
		}
		side := world{slices.Clone(w.slots), m.calc.Afford(w.w.Mul(p.W))}
		side.slots[i] = slotOf(p)
		verdict := num.Bool(k == 1)
		if k == 2 {
			verdict = num.Maybe(side.slots[i].hull().Cut() || slices.ContainsFunc(test.Reads, func(j int) bool { return w.slots[j].v.Cut() }))
		}
		out.add(verdict, side)
	}
	return true
}

// divide returns the parts of slot i for which a condition is false, true and
// undecided, or nil if it depends on some other roll too.
func (m *machine) divide(test *ir.Expr, f *frame, i int) []dist.Part {
	roll := f.slots[i].d
	if test.Kind == ir.Compare && len(test.Args) == 2 && !slices.Contains(test.Binds, i) {
		for k, op := range []num.Op{test.Ops[0], dist.Mirror(test.Ops[0])} {
			if arg := test.Args[k]; arg.Kind == ir.Read && arg.Var == f.fn.Vars[i] {
				other := m.eval(test.Args[1-k], f)
				if other.d != nil {
					return nil
				}
				parts, err := m.calc.Divide(roll, op, other.v)
				ir.Check(test.Span, err)
				return parts
			}
		}
	}
	random := false
	parts, err := m.calc.Split(roll, 3, func(v num.Value) int {
		if random {
			return 0
		}
		m.spend(test.Span, 25*test.Size)
		f.slots[i] = slot{v: v}
		verdict := m.truth(test, f)
		random = verdict.d != nil
		if n, ok := verdict.v.Int64(); ok {
			return int(n)
		}
		return 2
	})
	ir.Check(test.Span, err)
	if random {
		return nil
	}
	return parts
}
