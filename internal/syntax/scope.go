package syntax

import (
	"maps"
	"slices"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
)

// Values and functions have separate names.
type name struct {
	text   string
	called bool
}

// A meaning is what a name stands for: one of the two.
type meaning struct {
	v  *ir.Var
	fn *ir.Func
}

// A scope holds the names in force, and what they hide.
type scope struct {
	names  map[name]meaning
	hidden []hiddenName
}

type hiddenName struct {
	name name
	was  meaning
}

func (s *scope) declare(n name, m meaning) {
	if s.names == nil {
		s.names = map[name]meaning{}
	}
	s.hidden = append(s.hidden, hiddenName{n, s.names[n]})
	s.names[n] = m
}

// leave forgets all but the first count declarations.
func (s *scope) leave(count int) {
	for _, h := range slices.Backward(s.hidden[count:]) {
		s.names[h.name] = h.was
	}
	s.hidden = s.hidden[:count]
}

// lookUp returns what n means: in the program, as a binding, or in the library.
func (r *resolver) lookUp(n name, span Span) meaning {
	if m := r.scope.names[n]; m != (meaning{}) {
		delete(r.unused, m.v)
		return m
	}
	if r.free != nil {
		return r.lookUpFree(n, span)
	}
	if fn := r.outside[n]; fn != nil {
		if !n.called && r.binds(n.text) && slices.Contains(r.resolving, fn) {
			ir.Fail(span, "%s is given in terms of itself", n.text)
		}
		return meaning{fn: fn}
	}
	var def *Def
	for _, d := range r.env.Library {
		if d.Name.Name == n.text && (d.Args != nil) == n.called {
			def = d
		}
	}
	bound := !n.called && r.binds(n.text)
	if def == nil && !bound {
		return meaning{}
	}
	if def != nil {
		r.out.Library = append(r.out.Library, n.text)
	}
	if bound {
		var base Expr
		if def != nil && def.Body == nil {
			base = def.Value
		}
		def = &Def{Name: Name{Name: n.text}, Value: r.bound(n.text, base, span)}
	}
	if r.outside == nil {
		r.outside = map[name]*ir.Func{}
	}
	inner, within := r.scope, r.fn
	r.scope, r.fn = scope{}, nil
	fn := r.newFunction(n.text)
	r.outside[n] = fn
	r.define(fn, def)
	r.scope, r.fn = inner, within
	return meaning{fn: fn}
}

func (r *resolver) binds(text string) bool {
	return slices.ContainsFunc(r.env.Bindings, func(b Binding) bool { return b.Name == text })
}

// bound returns value, which may be nil, as the bindings of a name leave it.
func (r *resolver) bound(text string, value Expr, span Span) Expr {
	for _, b := range r.env.Bindings {
		switch {
		case b.Name != text:
			continue
		case b.Op == Set:
			value = b.Value
		case value == nil:
			failMissing(span, text, "%s has no value for %s to change; give it one first%s", text, b.Op, asIn(text))
		case b.Op == AddAssign:
			checkSummand(b.Value)
			value = NewBinary(value, Add, b.Value)
		default:
			value = NewBinary(value, Sub, b.Value)
		}
		if !slices.Contains(r.out.Bound, text) {
			r.out.Bound = append(r.out.Bound, text)
		}
	}
	return value
}

// unknown fails for a name that means nothing, with the likeliest cure.
func (r *resolver) unknown(n name, span Span) {
	id, _, isBuiltin := builtinNamed(n.text)
	other := r.lookUp(name{n.text, !n.called}, span) != (meaning{})
	switch {
	case n.called && other:
		ir.Fail(span, "%s is a value, not a function: leave out the brackets, or write * to multiply", n.text)
	case !n.called && other:
		ir.Fail(span, "%s is a function: call it, as in %s(…)", n.text, n.text)
	case !n.called && isBuiltin && !id.OfLists(): // total and count are likelier to be values
		failMissing(span, n.text, "%s is a function: call it, as in %[1]s(…); or give a value of that name%s", n.text, asIn(n.text))
	}
	if span.Src != nil && !n.called {
		if cure, ok := cureAt(span, parses); ok {
			failMissing(span, n.text, "%s has no value; %s. If it is a value, give it one%s", n.text, cure, asIn(n.text))
		}
	}
	switch near, instead := fault.Nearest(n.text, r.known(n.called)), foreignFunction(n.text); {
	case n.called && instead != "":
		ir.Fail(span, "there is no function %s; %s", n.text, instead)
	case near != "" && n.called:
		ir.Fail(span, "there is no function %s; did you mean %s?", n.text, near)
	case n.called:
		ir.Fail(span, "there is no function %s; define it first, as in def %s(x) = …", n.text, n.text)
	case near != "":
		failMissing(span, n.text, "%s has no value; did you mean %s? If not, give it one%s", n.text, near, asIn(n.text))
	}
	failMissing(span, n.text, "%s has no value; give it one%s, or declare it first with let, def or param", n.text, asIn(n.text))
}

// failMissing is [ir.Fail] for an error that a value for name would mend.
func failMissing(span Span, name, format string, args ...any) {
	ir.Fail(span, "%w", fault.Missing(fault.Errorf(format, args...), name))
}

func asIn(name string) fault.Advice { return fault.Typed(", as in %s=10", name) }

// known returns the names of all functions, or of all values, that can be used here.
func (r *resolver) known(called bool) (names []string) {
	for n := range maps.Keys(r.scope.names) {
		if n.called == called && r.scope.names[n] != (meaning{}) {
			names = append(names, n.text)
		}
	}
	slices.Sort(names)
	for _, d := range r.env.Library {
		if (d.Args != nil) == called {
			names = append(names, d.Name.Name)
		}
	}
	if called {
		for _, b := range ir.Builtins {
			names = append(names, b.Name)
		}
		return names
	}
	for _, b := range r.env.Bindings {
		names = append(names, b.Name)
	}
	return names
}
