package eval

import (
	"cmp"
	"encoding/binary"
	"math"
	"reflect"
	"slices"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/syntax"
)

// A machine evaluates one program once.
type machine struct {
	resolver
	calc     *dist.Calc
	account  *budget.Account
	exact    bool
	deep     bool     // as in effort
	depth    int      // of recursive calls
	tooDeep  *node    // a call that was cut short
	calls    [][]slot // the inputs of the recursive calls under way
	circles  bool     // one that was cut short had come back to itself
	cutCalls int      // how many were
	assumed  *assumption
	guesses  int // how many undecided conditions are being followed both ways
	repeats  int // how many loops and repeating built-ins are under way

	memo      map[memoKey]memoEntry
	memoBytes int
	key       []byte // scratch

	division  *division
	asked     vagueness
	underflow bool    // what a given kept is too rare for a float
	worlds    []world // before the answer at hand, for its statistics
	plan      *planner
	optimum   num.Figure // the objective under best play, if floats left a tie in doubt
}

// A slot is a value, or a roll that is independent of all else and has not been
// looked at yet, or a def argument.
type slot struct {
	v num.Value
	d *dist.Dist
	r *recipe
}

// A recipe is a def argument, with the frame of the call that passed it.
type recipe struct {
	n      *node
	f      *frame
	rolled *slot
}

// A frame is one run of a function. Its slots are those of the world at hand.
type frame struct {
	fn    *function
	slots []slot
	up    *frame // of the function in which fn is written
	turns map[*stmt]*turns
	loop  *stmt // the innermost loop under way, if any
}

func newMachine(account *budget.Account, opt *Options, e effort) *machine {
	return &machine{resolver: resolver{opt: opt}, calc: dist.NewCalc(account, e.Options), account: account, exact: e.Exact, deep: e.deep}
}

// answer compiles and runs a program.
func (m *machine) answer(prog *syntax.Program) (result *Result, err error) {
	defer m.explainDivision(&err)
	defer rescue(&err)
	result = &Result{Notes: append(slices.Clip(prog.Notes), m.compile(prog)...)}
	if m.decisions {
		m.decide()
	}
	for _, only := range m.passes() {
		if len(m.main.body) > 1 {
			m.flow(&m.main, only)
		}
		result.Answers = m.pass(result.Answers, only)
	}
	return result, nil
}

// passes returns the answers to evaluate one by one, or a single nil to take them
// all at once. Separate passes pay when loops keep several totals, because no one
// answer needs their joint distribution.
func (m *machine) passes() []*stmt {
	var answers []*stmt
	var total *variable
	several := false
	for _, s := range m.main.body {
		if s.kind == show {
			answers = append(answers, s)
		} else if s.kind != assign {
			walk([]*stmt{s}, func(loop *stmt) {
				if loop.kind == repeat || loop.kind == while {
					walk(loop.blocks[0], func(s *stmt) {
						if s.adds() {
							several, total = several || total != nil && total != s.v, s.v
						}
					})
				}
			})
		}
	}
	if several && len(answers) > 1 && len(answers) <= 16 {
		return answers
	}
	return []*stmt{nil}
}

// pass runs the program and appends its answers, or only the one.
func (m *machine) pass(answers []Answer, only *stmt) []Answer {
	f := &frame{fn: &m.main}
	worlds := []world{{make([]slot, len(m.main.vars)), dist.Certain()}}
	for _, s := range m.main.body {
		switch {
		case s.kind != show:
			if worlds = m.exec(s, f, worlds); len(worlds) == 0 {
				fail(s.span, "no case meets the given conditions")
			}
		case !s.skip:
			answers = append(answers, m.show(s, f, worlds))
			if s == only {
				return answers
			}
			worlds = m.forget(f, worlds, s.dead)
		}
	}
	return answers
}

func (m *machine) show(s *stmt, f *frame, worlds []world) Answer {
	a := Answer{Label: s.label, Reading: s.value.text()}
	m.worlds = worlds
	var root *twig
	if m.opt.Trace {
		root = &twig{label: cmp.Or(a.Label, a.Reading)}
	}
	a.Dist = m.over(s.value, f, worlds, root).whole()
	if root != nil {
		a.Tree = m.branch(root, s.span, root.mass)
	}
	if s.goal != 0 {
		a.Policy = m.policies()
		if gap := m.optimum.Sub(a.Dist.Mean()); !gap.Missing() {
			a.Dist = a.Dist.Loosened(math.Abs(gap.Float()) + gap.Err())
		}
	}
	return a
}

// over returns n over all the worlds of a frame, which it leaves as they are.
func (m *machine) over(n *node, f *frame, worlds []world, at *twig) slot {
	if len(worlds) == 1 && at == nil && !f.fn.conditions && worlds[0].w.Exact() {
		f.slots = slices.Clone(worlds[0].slots)
		return m.eval(n, f)
	}
	var out mixture
	own := make([]slot, len(f.fn.vars))
	pace := m.pace(n.span, len(worlds))
	for i, w := range worlds {
		copy(own, w.slots)
		f.slots = own
		m.collect(n, f, w.w, &out, at)
		pace.after(i, func() string { return m.culprits(f, worlds) })
	}
	return m.finish(n, &out, f.fn.conditions)
}

func rolled(d *dist.Dist) slot {
	if v, ok := d.Only(); ok && (v.Exact() || v.Cut() || d.Tier() != dist.Bracketed) {
		return slot{v: v}
	}
	return slot{d: d}
}

// result is rolled for the outcome of an operation at n.
func (n *node) result(d *dist.Dist, err error) slot {
	check(n.span, err)
	return rolled(d)
}

func (s slot) whole() *dist.Dist { return s.part(dist.Weight{}).Whole() }

func (s slot) part(w dist.Weight) dist.Part { return dist.Part{W: w, Value: s.v, Dist: s.d} }

func slotOf(p dist.Part) slot {
	if p.Dist != nil {
		return rolled(p.Dist)
	}
	return slot{v: p.Value}
}

func (s slot) len() int {
	if s.d != nil {
		return s.d.Len()
	}
	return 1
}

// cells yields each value that s can have, with its weight.
func (s slot) cells(yield func(num.Value, dist.Weight) bool) {
	if s.d == nil {
		yield(s.v, dist.Certain())
		return
	}
	s.d.Cells()(yield)
}

func (s slot) hull() num.Value {
	if s.d != nil {
		return s.d.Hull()
	}
	return s.v
}

// appendKey appends bytes that identify s. Rolls and recipes go by their address,
// so whoever keeps the key must keep them too.
func (s slot) appendKey(key []byte) []byte {
	switch {
	case s.d != nil:
		return binary.LittleEndian.AppendUint64(append(key, 16), uint64(reflect.ValueOf(s.d).Pointer()))
	case s.r != nil:
		return binary.LittleEndian.AppendUint64(append(key, 17), uint64(reflect.ValueOf(s.r).Pointer()))
	}
	return s.v.AppendKey(key)
}

// of returns the run of fn that f can see.
func (f *frame) of(fn *function) *frame {
	for f != nil && f.fn != fn {
		f = f.up
	}
	return f
}

func (f *frame) get(v *variable) slot { return f.of(v.fn).slots[v.slot] }

func (m *machine) spend(span syntax.Span, steps int) {
	check(span, m.calc.Spend(float64(steps)))
}
