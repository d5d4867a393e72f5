package eval

import (
	"math"
	"slices"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

// A planner finds best play. It stops the worlds at each decision, and at the
// head of each loop that holds one, and makes a graph of those situations. Once
// that is solved (solve.go), the program is run as any other, following the policy.
type planner struct {
	m         *machine
	body      []*ir.Stmt
	objective *ir.Stmt
	places    map[*ir.Stmt]place

	numbers    map[*ir.Stmt]map[string]int
	situations []situation
	current    *action // what the worlds that are stopped belong to
	moves      int
	unsure     bool // a tie or a situation is known only within bounds
	unbounded  bool // a gain has no bound
}

// A place is where a statement stands: in which block of which statement.
type place struct {
	parent *ir.Stmt
	rest   []*ir.Stmt // what follows it in that block
}

// A situation is a stop with the values of the names that matter there.
type situation struct {
	at      *ir.Stmt
	slots   []slot
	actions []action // one for each option; one in all at a loop's head
}

// An action leads on to situations or to the end, and gains something on average.
type action struct {
	moves  []dist.Move
	gain   num.Figure
	ending dist.Weight // the chance of reaching the end
}

// decide gives every decision of the program its policy.
func (m *machine) decide() {
	body := m.prog.Slice(m.prog.Main.Body[len(m.prog.Main.Body)-1])
	p := &planner{m: m, objective: body[len(body)-1], body: body, places: map[*ir.Stmt]place{}, numbers: map[*ir.Stmt]map[string]int{}}
	p.survey(nil, body)
	m.plan, m.repeats = p, 1
	f := &frame{fn: m.prog.Main}
	p.situations = []situation{{slots: make([]slot, len(m.prog.Main.Vars))}}
	for i := 0; i < len(p.situations); i++ { //nolint:intrange // the list grows
		p.expand(i, f)
	}
	m.plan, m.repeats = nil, 0
	p.adopt(p.solve())
}

func (p *planner) survey(parent *ir.Stmt, block []*ir.Stmt) {
	for i, s := range block {
		if !s.Decides() {
			continue
		}
		p.places[s] = place{parent, block[i+1:]}
		if s.Kind != ir.If {
			p.numbers[s] = map[string]int{}
		}
		for _, inner := range s.Blocks {
			p.survey(s, inner)
		}
	}
}

// expand works out the actions of a situation.
func (p *planner) expand(i int, f *frame) {
	m, s := p.m, p.situations[i].at
	actions := make([]action, 1)
	if s != nil && s.Kind == ir.Assign {
		actions = make([]action, len(s.Value.Args))
	}
	for k := range actions {
		p.current, actions[k].gain = &actions[k], num.Exactly(num.Rat{})
		worlds := []world{{slices.Clone(p.situations[i].slots), dist.Certain()}}
		switch {
		case s == nil:
			p.resume(place{rest: p.body}, f, worlds)
		case s.Kind == ir.Assign:
			p.resume(p.places[s], f, m.forget(f, m.assign(s, s.Value.Args[k], f, worlds), s.Dead))
		default:
			sides := m.sort(s.Value, f, worlds)
			for _, w := range sides.undecided {
				if !w.cut {
					ir.Check(s.Span, num.ErrUnbounded)
				}
				for _, i := range s.Changes {
					w.slots[i] = slot{v: num.Unknown()}
				}
				sides.no = append(sides.no, w.world)
			}
			p.resume(place{s, s.Blocks[0]}, f, sides.yes)
			p.resume(p.places[s], f, m.forget(f, sides.no, s.Dead))
		}
	}
	p.situations[i].actions = actions
	if i%1024 == 0 {
		m.calc.Report(float64(i) / float64(len(p.situations)))
	}
}

// resume runs worlds on from a place until they stop or end.
func (p *planner) resume(at place, f *frame, worlds []world) {
	for ; at.parent != nil; at = p.places[at.parent] {
		if worlds = p.m.block(at.rest, f, worlds); at.parent.Kind == ir.While {
			p.park(at.parent, f, worlds)
			return
		}
		worlds = p.m.forget(f, worlds, at.parent.Dead)
	}
	for _, w := range p.m.block(at.rest[:len(at.rest)-1], f, worlds) {
		p.current.ending = p.current.ending.Add(w.w)
		p.gain(p.objective.Value, false, f, w)
	}
}

// gain counts the mean of n in a world towards the current action.
func (p *planner) gain(n *ir.Expr, negative bool, f *frame, w world) {
	f.slots = w.slots
	s := p.m.sometimes(func() slot { return p.m.eval(n, f) }, true)
	mean := s.v.Figure()
	if s.d != nil || !s.v.Exact() {
		mean = s.whole().Mean()
	}
	if mean.Missing() {
		ir.Fail(p.objective.Span, "the objective must be a number or a truth value, not a label")
	}
	if math.IsInf(mean.Err(), 0) { // play by the estimate; the answer will say that it has no bound
		mean, p.unbounded = num.Approx(mean.Float(), 0), true
	}
	if negative != (p.objective.Goal < 0) {
		mean = mean.Neg()
	}
	p.current.gain = p.current.gain.Add(mean.Mul(w.w.Figure()))
}

// park ends the current action, in some worlds, at the stop s.
func (p *planner) park(s *ir.Stmt, f *frame, worlds []world) {
	m, known := p.m, s.Known
	for _, w := range worlds {
		for _, t := range m.prog.Terms {
			p.gain(t.Expr, t.Negative, f, w)
		}
		for i := range w.slots {
			if !slices.Contains(known, i) {
				w.slots[i] = slot{}
			}
		}
	}
	for _, w := range m.force(s.Span, f, m.forget(f, worlds, nil), known) {
		for _, i := range known {
			if v := w.slots[i].v; !v.Exact() {
				if p.unsure = true; !v.Cut() && dist.Point(v).Tier() == dist.Bracketed {
					ir.Fail(s.Span, "a decision cannot rest on %s, which is only known to lie in a range; use a smaller range, or %s", f.fn.Vars[i].Name, fault.Exact)
				}
			}
		}
		key := situationKey(m.key[:0], w.slots, known)
		number, ok := p.numbers[s][string(key)]
		if m.key = key; !ok {
			number = len(p.situations)
			p.numbers[s][string(key)] = number
			p.situations = append(p.situations, situation{at: s, slots: w.slots})
		}
		p.current.moves = append(p.current.moves, dist.Move{To: number, Part: dist.Part{W: w.w}})
		p.moves++
		m.spend(s.Span, 400+len(key))
	}
	count := max(len(p.situations), p.moves/movesPerState)
	err := m.calc.Reserve(float64(count * (1000 + 100*len(f.fn.Vars))))
	if count > m.manyStates() {
		err = fault.Limitf("best play has more situations than the limit of %d, a quarter of %s; bound the names, or raise that", m.manyStates(), fault.MaxStates)
	}
	if err != nil {
		var seen []world
		for _, at := range p.situations {
			if at.at == s {
				seen = append(seen, world{slots: at.slots})
			}
		}
		ir.Fail(s.Span, "because of %s, %w", m.culprits(f, seen), err)
	}
}

func situationKey(key []byte, slots []slot, known []int) []byte {
	for _, i := range known {
		key = slots[i].appendKey(key)
	}
	return key
}
