package eval

import (
	"slices"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/syntax"
)

// compile resolves and analyses a program. It returns notes for the user.
func (r *resolver) compile(prog *syntax.Program) (notes []fault.Note) {
	r.program(prog)
	for changed := true; changed; {
		changed = false
		for _, fn := range r.functions {
			for _, callee := range fn.calls {
				for _, v := range callee.outer {
					changed = fn.mayRead(v) || changed
				}
			}
		}
	}
	functions := append(r.functions, &r.main) //nolint:gocritic // the list is not used again
	if slices.ContainsFunc(functions, func(fn *function) bool { return len(fn.vars) > 0 }) {
		notes = taint(functions)
	}
	for _, fn := range functions {
		fn.roots(func(n *node) {
			n.annotate(fn)
			n.keep = !n.open && n.kind != constant
		})
		if fn != &r.main && len(fn.body) > 0 {
			r.flow(fn, nil)
		}
	}
	return notes
}

// roots calls visit on the outermost expressions of fn.
func (fn *function) roots(visit func(*node)) {
	walk(fn.body, func(s *stmt) { s.roots(visit) })
	if fn.value != nil {
		visit(fn.value)
	}
}

// annotate works out what n, an expression of fn, reads and binds.
//
// A slot that holds a distribution may be read as one only where it is rolled at
// most once along any path. Each node binds the slots for which it is the lowest
// place where that fails, which keeps a*a + b*b from enumerating pairs.
func (n *node) annotate(fn *function) {
	n.size = 1
	var once, exclusive []int // read by arguments that all run; of which one runs
	own := func(v *variable) {
		n.open = true
		if v.fn == fn && !v.recipe {
			once = append(once, v.slot)
		}
	}
	if n.v != nil {
		own(n.v)
	}
	if n.fn != nil {
		for _, v := range n.fn.outer {
			own(v)
		}
		n.bind = slices.Clone(once)
	}
	for i, arg := range n.args {
		arg.annotate(fn)
		if n.global && arg == n.subject() {
			continue // it is evaluated apart, over all worlds
		}
		n.size, n.open = n.size+arg.size, n.open || arg.open
		switch {
		case arg == n.subject() || n.kind == invoke && n.fn.vars[i].recipe:
			n.bind = append(n.bind, arg.reads...)
			once = append(once, arg.reads...)
		case n.kind == choose || (n.kind == cases || n.kind == pick) && (i%2 == 1 || i == len(n.args)-1):
			exclusive = append(exclusive, arg.reads...)
		default:
			once = append(once, arg.reads...)
		}
	}
	if n.open {
		for _, arg := range n.args {
			arg.keep = !arg.open && arg.kind != constant
		}
	}
	once = append(once, distinct(exclusive)...)
	slices.Sort(once)
	for i := 1; i < len(once); i++ {
		if once[i] == once[i-1] {
			n.bind = append(n.bind, once[i])
		}
	}
	n.reads, n.bind, n.small = slices.Compact(once), distinct(n.bind), n.maySmall()
}

func distinct(list []int) []int {
	slices.Sort(list)
	return slices.Compact(list)
}

// adds reports whether s only adds something to the name that it assigns.
func (s *stmt) adds() bool {
	if s.kind != assign || s.declares || !s.value.additive() || slices.Contains(s.value.bind, s.v.slot) {
		return false
	}
	for i, arg := range s.value.args {
		if arg.kind == read && arg.v == s.v {
			return i == 0 || s.value.ops[i-1] == num.Add
		}
	}
	return false
}

// additive reports whether n is a run of + and -.
func (n *node) additive() bool {
	return n.kind == fold && len(n.ops) > 0 && (n.ops[0] == num.Add || n.ops[0] == num.Sub) &&
		!slices.ContainsFunc(n.ops, func(op num.Op) bool { return op != num.Add && op != num.Sub })
}
