package eval

import (
	"math"
	"slices"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
)

// A planner finds best play. It stops the worlds at each decision, and at the
// head of each loop that holds one, and makes a graph of those situations. Once
// that is solved (solve.go), the program is run as any other, following the policy.
type planner struct {
	m         *machine
	objective *stmt
	stops     map[*stmt][]int // with the slots that make up a situation there
	places    map[*stmt]place
	// terms are the parts of the objective that are multiples of a name that is only
	// ever added to. What such a name holds cannot bear on a decision, so it is
	// counted as a gain along the way and left out of the situation.
	terms []term

	numbers    map[*stmt]map[string]int
	situations []situation
	current    *action // what the worlds that are stopped belong to
	moves      int
	unsure     bool // a tie or a situation is known only within bounds
	unbounded  bool // a gain has no bound
}

// A place is where a statement stands: in which block of which statement.
type place struct {
	parent *stmt
	rest   []*stmt // what follows it in that block
}

type term struct {
	n        *node
	slot     int
	negative bool
}

// A situation is a stop with the values of the names that matter there.
type situation struct {
	at      *stmt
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
	body := m.main.body
	p := &planner{m: m, objective: body[len(body)-1], stops: map[*stmt][]int{}, places: map[*stmt]place{}, numbers: map[*stmt]map[string]int{}}
	m.flow(&m.main, p.objective)
	p.findTerms()
	p.survey(nil, body)
	m.plan, m.repeats = p, 1
	f := &frame{fn: &m.main}
	p.situations = []situation{{slots: make([]slot, len(m.main.vars))}}
	for i := 0; i < len(p.situations); i++ { //nolint:intrange // the list grows
		p.expand(i, f)
	}
	m.plan, m.repeats = nil, 0
	p.adopt(p.solve())
}

func (p *planner) survey(parent *stmt, block []*stmt) {
	for i, s := range block {
		if !s.decides() {
			continue
		}
		p.places[s] = place{parent, block[i+1:]}
		if s.kind != branch {
			p.stops[s], p.numbers[s] = p.known(s), map[string]int{}
		}
		for _, inner := range s.blocks {
			p.survey(s, inner)
		}
	}
}

func (p *planner) findTerms() {
	value, body := p.objective.value, p.m.main.body
	parts := []*node{value}
	if value.additive() {
		parts = value.args
	}
	for i, n := range parts {
		v := n.multipleOf()
		if v == nil || v.level > 0 || slices.Contains(value.bind, v.slot) {
			continue
		}
		onlyAdded := true
		walk(body[:len(body)-1], func(s *stmt) {
			if s.skip || s.v == v && (s.adds() || s.declares && s.value.kind != choose) {
				return
			}
			onlyAdded = onlyAdded && s.v != v
			s.roots(func(n *node) { onlyAdded = onlyAdded && !slices.Contains(n.reads, v.slot) })
		})
		if onlyAdded {
			p.terms = append(p.terms, term{n, v.slot, i > 0 && value.ops[i-1] == num.Sub})
		}
	}
}

// multipleOf returns the name of which n is a fixed multiple, if there is one.
func (n *node) multipleOf() (v *variable) {
	switch n.kind {
	case read:
		return n.v
	case unary:
		if n.ops[0] == num.Neg {
			return n.args[0].multipleOf()
		}
	case fold:
		for i, arg := range n.args {
			switch {
			case i > 0 && n.ops[i-1] != num.Mul && (n.ops[i-1] != num.Div || arg.open):
				return nil
			case arg.open && v == nil:
				if v = arg.multipleOf(); v == nil {
					return nil
				}
			case arg.open:
				return nil
			}
		}
	}
	return v
}

// known returns the slots that make up a situation at s.
func (p *planner) known(s *stmt) []int {
	return slices.DeleteFunc(s.live.without(nil), func(i int) bool {
		return slices.ContainsFunc(p.terms, func(t term) bool { return t.slot == i })
	})
}

// expand works out the actions of a situation.
func (p *planner) expand(i int, f *frame) {
	m, s := p.m, p.situations[i].at
	actions := make([]action, 1)
	if s != nil && s.kind == assign {
		actions = make([]action, len(s.value.args))
	}
	for k := range actions {
		p.current, actions[k].gain = &actions[k], num.Exactly(num.Rat{})
		worlds := []world{{slices.Clone(p.situations[i].slots), dist.Certain()}}
		switch {
		case s == nil:
			p.resume(place{rest: m.main.body}, f, worlds)
		case s.kind == assign:
			p.resume(p.places[s], f, m.forget(f, m.assign(s, s.value.args[k], f, worlds), s.dead))
		default:
			sides := m.sort(s.value, f, worlds)
			for _, w := range sides.undecided {
				if !w.cut {
					check(s.span, num.ErrUnbounded)
				}
				for _, i := range s.changes {
					w.slots[i] = slot{v: num.Unknown()}
				}
				sides.no = append(sides.no, w.world)
			}
			p.resume(place{s, s.blocks[0]}, f, sides.yes)
			p.resume(p.places[s], f, m.forget(f, sides.no, s.dead))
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
		if worlds = p.m.block(at.rest, f, worlds); at.parent.kind == while {
			p.park(at.parent, f, worlds)
			return
		}
		worlds = p.m.forget(f, worlds, at.parent.dead)
	}
	for _, w := range p.m.block(at.rest[:len(at.rest)-1], f, worlds) {
		p.current.ending = p.current.ending.Add(w.w)
		p.gain(p.objective.value, false, f, w)
	}
}

// gain counts the mean of n in a world towards the current action.
func (p *planner) gain(n *node, negative bool, f *frame, w world) {
	f.slots = w.slots
	s := p.m.sometimes(func() slot { return p.m.eval(n, f) }, true)
	mean := s.v.Figure()
	if s.d != nil || !s.v.Exact() {
		mean = s.whole().Mean()
	}
	if mean.Missing() {
		fail(p.objective.span, "the objective must be a number or a truth value, not a label")
	}
	if math.IsInf(mean.Err(), 0) { // play by the estimate; the answer will say that it has no bound
		mean, p.unbounded = num.Approx(mean.Float(), 0), true
	}
	if negative != (p.objective.goal < 0) {
		mean = mean.Neg()
	}
	p.current.gain = p.current.gain.Add(mean.Mul(w.w.Figure()))
}

// park ends the current action, in some worlds, at the stop s.
func (p *planner) park(s *stmt, f *frame, worlds []world) {
	m, known := p.m, p.stops[s]
	for _, w := range worlds {
		for _, t := range p.terms {
			p.gain(t.n, t.negative, f, w)
		}
		for i := range w.slots {
			if !slices.Contains(known, i) {
				w.slots[i] = slot{}
			}
		}
	}
	for _, w := range m.force(s.span, f, m.forget(f, worlds, nil), known) {
		for _, i := range known {
			if v := w.slots[i].v; !v.Exact() {
				if p.unsure = true; !v.Cut() && dist.Point(v).Tier() == dist.Bracketed {
					fail(s.span, "a decision cannot rest on %s, which is only known to lie in a range; use a smaller range, or %s", f.fn.vars[i].name, fault.Exact)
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
		m.spend(s.span, 400+len(key))
	}
	count := max(len(p.situations), p.moves/movesPerState)
	err := m.calc.Reserve(float64(count * (1000 + 100*len(f.fn.vars))))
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
		fail(s.span, "because of %s, %w", m.culprits(f, seen), err)
	}
}

func situationKey(key []byte, slots []slot, known []int) []byte {
	for _, i := range known {
		key = slots[i].appendKey(key)
	}
	return key
}
