package subject

import (
	"slices"
	"strings"
	"unicode"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/rules"
	"github.com/luck/luck/internal/syntax"
)

// ParseChange reads "ac=18", "chc+=5%" or "damage=63..1198".
func (l *Loader) ParseChange(text string) (Change, error) {
	name, op, value, ok := syntax.CutBinding(text)
	if !ok {
		return Change{}, fault.Inputf("%q is not a change; write NAME=VALUE, NAME+=VALUE or NAME-=VALUE, with no space before the sign", text)
	}
	if strings.TrimSpace(value) == "" {
		return Change{}, fault.Missing(fault.Inputf("%s", fault.Typed("%s has no value; write it with no space, as in %s10", strings.TrimSpace(text), name+op.String()).
			Or("%s has no value", name)), name)
	}
	e, err := l.ParseExpr(value)
	if err != nil {
		return Change{}, fault.Errorf("in the value of %s: %w", name, err)
	}
	return Change{Name: name, Op: op, Value: e}, nil
}

// ParseExpr reads an expression in the question's dialect.
func (l *Loader) ParseExpr(text string) (syntax.Expr, error) {
	text, err := l.spellRate(strings.TrimSpace(text))
	if err != nil {
		return nil, err
	}
	e, notes, err := syntax.ParseExpr(syntax.Source{Text: text}, l.Dialect.Dice)
	l.Note(notes...)
	return e, err
}

// edit is Apply for the user's own changes. One that is lasting also applies on
// top of the values of a sweep.
func (s *Subject) edit(c Change, lasting bool) (*Subject, error) {
	next, err := s.Apply(c)
	if err == nil && lasting {
		next.later = append(slices.Clip(s.later), c)
	}
	return next, err
}

// versus returns s with the changes of one --vs: 'chc-=5% +effect -effect'.
func (l *Loader) versus(s *Subject, text string) (*Subject, error) {
	words := Split(text, unicode.IsSpace)
	if len(words) == 0 || len(words) > MaxArguments {
		return nil, fault.Inputf("%s needs from 1 to %d changes, such as 'chc-=5%% +effect -effect'", option("vs"), MaxArguments)
	}
	var changes []Change
	for _, word := range words {
		var err error
		if _, _, _, ok := syntax.CutBinding(word); ok {
			var c Change
			c, err = l.ParseChange(word)
			if err == nil {
				s, err = s.edit(c, true)
			}
			changes = append(changes, c)
		} else {
			s, err = s.toggle(word)
		}
		if err != nil {
			return nil, err
		}
	}
	rival := *s
	rival.name = strings.Join(words, " ")
	return &rival, CheckNames([]*Subject{s}, namesOf(changes)...)
}

// toggle turns effects on ("+a" or "+a,b") or off ("-a").
func (s *Subject) toggle(word string) (*Subject, error) {
	word = strings.Trim(word, `"'`)
	if len(word) < 2 || word[0] != '+' && word[0] != '-' {
		return nil, fault.Inputf("%s cannot read %q; it takes changes with no spaces in them (chc-=5%%), +EFFECT and -EFFECT. "+
			"To compare with another roll, give that as a second subject", option("vs"), word)
	}
	for _, spec := range SplitAll([]string{word[1:]}) {
		pick, err := s.Pick(strings.Trim(spec, `"'`))
		if err != nil {
			return nil, err
		}
		build := s.Build
		if word[0] == '+' {
			build, err = build.With(pick)
		} else {
			build, err = build.Without(pick.Effect)
		}
		if err != nil {
			return nil, err
		}
		s = s.Rebuilt(build)
		s.toggled = append(slices.Clip(s.toggled), pick.Effect)
	}
	return s, nil
}

func namesOf(changes []Change) []string {
	names := make([]string, len(changes))
	for i, c := range changes {
		names[i] = c.Name
	}
	return names
}

// CheckNames refuses a name that no subject uses and that is no stat of their
// games, because changing it would silently do nothing.
func CheckNames(subjects []*Subject, names ...string) error {
	names = slices.Clone(names)
	var known []string
	for _, s := range subjects {
		names = slices.DeleteFunc(names, func(name string) bool { return s.Stat(name) != nil })
		if len(names) == 0 {
			return nil
		}
		inputs, err := s.Inputs(names)
		if err != nil {
			return err
		}
		names = slices.DeleteFunc(names, func(name string) bool { return slices.Contains(inputs, name) })
		known = append(known, inputs...)
	}
	if len(names) == 0 {
		return nil
	}
	slices.Sort(known)
	known = slices.Compact(known)
	if near := fault.Nearest(names[0], known); near != "" {
		return fault.Inputf("no subject uses the name %s; did you mean %s?", names[0], near)
	}
	if len(known) == 0 && subjects[0].foreign != nil {
		return fault.Inputf("%s cannot be changed from outside an AnyDice program; give it its value there, or several with loop %[1]s over {1..5} { … }", names[0])
	}
	if len(known) == 0 {
		return fault.Inputf("no subject uses the name %s; only a param, or a name that a program leaves undefined, can be changed", names[0])
	}
	return fault.Inputf("no subject uses the name %s; these can be changed: %s", names[0], strings.Join(known, ", "))
}

// Inputs returns names that the user may change in s. Any of tried that s would
// read, if it were given, is among them.
func (s *Subject) Inputs(tried []string) ([]string, error) {
	probe := *s
	probe.bindings = nil
	for _, name := range tried {
		probe.bindings = append(probe.bindings, Change{Name: name, Value: &syntax.Number{}})
	}
	probe.bindings = append(probe.bindings, s.bindings...)
	usage, err := probe.Usage()
	names := usage.Bound
	for _, param := range usage.Params {
		names = append(names, param.Name)
	}
	for _, name := range usage.Unknown {
		names = append(names, name.Name)
	}
	if s.Build != nil {
		names = append(names, s.Build.Pack.StatNames()...)
		if s.Build.Pack.ReadsLife() {
			names = append(names, rules.Lives()...)
		}
	}
	return names, err
}

// Seeing returns s with a value for name, on which the user's changes then act.
func (s *Subject) Seeing(name string, value syntax.Expr) *Subject {
	next := *s
	next.bindings = append([]Change{{Name: name, Value: value}}, s.bindings...)
	return &next
}

// Binds reports whether name has been set or shifted.
func (s *Subject) Binds(name string) bool { return slices.Contains(namesOf(s.bindings), name) }

// Sets reports whether the user has given name a value, and not just shifted it.
func (s *Subject) Sets(name string) bool {
	return slices.ContainsFunc(s.bindings, func(c Change) bool { return c.Name == name && c.Op == syntax.Set })
}
