package eval

import (
	"cmp"
	"encoding/binary"
	"math"
	"reflect"
	"slices"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

// A machine evaluates one program once.
type machine struct {
	prog     *ir.Program
	opt      *Options
	kept     []kept // by ir.Expr.ID
	calc     *dist.Calc
	account  *budget.Account
	exact    bool
	deep     bool     // as in effort
	depth    int      // of recursive calls
	tooDeep  *ir.Expr // a call that was cut short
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
	policies  map[*ir.Var]*policy // by the name that a decision declares
	optimum   num.Figure          // the objective under best play, if floats left a tie in doubt
}

// kept is what a run remembers of one expression.
type kept struct {
	result  *slot   // if it is invariant
	overall *slot   // the subject of a global statistic
	recipe  *recipe // it as a def argument, if it is not open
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
	n      *ir.Expr
	f      *frame
	rolled *slot
}

// A frame is one run of a function. Its slots are those of the world at hand.
type frame struct {
	fn    *ir.Func
	slots []slot
	up    *frame // of the function in which fn is written
	turns map[*ir.Stmt]*turns
	loop  *ir.Stmt // the innermost loop under way, if any
}

func newMachine(account *budget.Account, prog *ir.Program, opt *Options, e effort) *machine {
	return &machine{
		prog: prog, opt: opt, kept: make([]kept, prog.Exprs),
		calc: dist.NewCalc(account, e.Options), account: account, exact: e.Exact, deep: e.deep,
	}
}

// answer runs the program.
func (m *machine) answer() (result *Result, err error) {
	defer m.explainDivision(&err)
	defer ir.Recover(&err)
	result = &Result{Notes: slices.Clip(m.prog.Notes)}
	if m.prog.Decides {
		m.decide()
	}
	for _, body := range m.passes() {
		result.Answers = m.pass(result.Answers, body)
	}
	return result, nil
}

// passes returns the statements to run: the whole program, or a slice of it for each
// answer. Separate passes pay when loops keep several totals, because no one answer
// needs their joint distribution.
func (m *machine) passes() (bodies [][]*ir.Stmt) {
	var answers []*ir.Stmt
	var total *ir.Var
	several := false
	for _, s := range m.prog.Main.Body {
		if s.Kind == ir.Show {
			answers = append(answers, s)
		} else if s.Kind != ir.Assign {
			ir.Walk([]*ir.Stmt{s}, func(loop *ir.Stmt) {
				if loop.Kind == ir.Repeat || loop.Kind == ir.While {
					ir.Walk(loop.Blocks[0], func(s *ir.Stmt) {
						if s.Adds() {
							several, total = several || total != nil && total != s.Var, s.Var
						}
					})
				}
			})
		}
	}
	if !several || len(answers) == 1 || len(answers) > 16 {
		return [][]*ir.Stmt{m.prog.Main.Body}
	}
	for _, s := range answers {
		bodies = append(bodies, m.prog.Slice(s)[:slices.Index(m.prog.Main.Body, s)+1])
	}
	return bodies
}

// pass runs statements of the program, and appends their answers.
func (m *machine) pass(answers []Answer, body []*ir.Stmt) []Answer {
	f := &frame{fn: m.prog.Main}
	worlds := []world{{make([]slot, len(m.prog.Main.Vars)), dist.Certain()}}
	for _, s := range body {
		switch {
		case s.Kind != ir.Show:
			if worlds = m.exec(s, f, worlds); len(worlds) == 0 {
				ir.Fail(s.Span, "no case meets the given conditions")
			}
		case !s.Skip:
			answers = append(answers, m.show(s, f, worlds))
			worlds = m.forget(f, worlds, s.Dead)
		}
	}
	return answers
}

func (m *machine) show(s *ir.Stmt, f *frame, worlds []world) Answer {
	a := Answer{Label: s.Label, Reading: s.Value.Text()}
	m.worlds = worlds
	var root *twig
	if m.opt.Trace {
		root = &twig{label: cmp.Or(a.Label, a.Reading)}
	}
	a.Dist = m.over(s.Value, f, worlds, root).whole()
	if root != nil {
		a.Tree = m.branch(root, s.Span, root.mass)
	}
	if s.Goal != 0 {
		a.Policy = m.decisions()
		if gap := m.optimum.Sub(a.Dist.Mean()); !gap.Missing() {
			a.Dist = a.Dist.Loosened(math.Abs(gap.Float()) + gap.Err())
		}
	}
	return a
}

// over returns n over all the worlds of a frame, which it leaves as they are.
func (m *machine) over(n *ir.Expr, f *frame, worlds []world, at *twig) slot {
	if len(worlds) == 1 && at == nil && !f.fn.HasGiven && worlds[0].w.Exact() {
		f.slots = slices.Clone(worlds[0].slots)
		return m.eval(n, f)
	}
	var out mixture
	own := make([]slot, len(f.fn.Vars))
	pace := m.pace(n.Span, len(worlds))
	for i, w := range worlds {
		copy(own, w.slots)
		f.slots = own
		m.collect(n, f, w.w, &out, at)
		pace.after(i, func() string { return m.culprits(f, worlds) })
	}
	return m.finish(n, &out, f.fn.HasGiven)
}

func rolled(d *dist.Dist) slot {
	if v, ok := d.Only(); ok && (v.Exact() || v.Cut() || d.Tier() != dist.Bracketed) {
		return slot{v: v}
	}
	return slot{d: d}
}

// rolledAt returns rolled for the outcome of an operation at n, which may have failed.
func rolledAt(n *ir.Expr) func(*dist.Dist, error) slot {
	return func(d *dist.Dist, err error) slot {
		ir.Check(n.Span, err)
		return rolled(d)
	}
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
func (f *frame) of(fn *ir.Func) *frame {
	for f != nil && f.fn != fn {
		f = f.up
	}
	return f
}

func (f *frame) get(v *ir.Var) slot { return f.of(v.Func).slots[v.Slot] }

func (m *machine) spend(span ir.Span, steps int) {
	ir.Check(span, m.calc.Spend(float64(steps)))
}
