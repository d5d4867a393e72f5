package engine

import (
	"slices"
	"strings"
	"unicode"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/syntax"
)

// parseChange reads "ac=18", "chc+=5%" or "damage=63..1198".
func (j *job) parseChange(text string) (change, error) {
	name, op, value, ok := syntax.CutBinding(text)
	if !ok {
		return change{}, fault.Inputf("%q is not a change; write NAME=VALUE, NAME+=VALUE or NAME-=VALUE, with no space before the sign", text)
	}
	if strings.TrimSpace(value) == "" {
		return change{}, fault.Inputf("%s has no value; write it with no space, as in %s10", strings.TrimSpace(text), name+op.String())
	}
	e, err := j.parseExpr(value)
	if err != nil {
		return change{}, fault.Errorf("in the value of %s: %w", name, err)
	}
	return change{Name: name, Op: op, Value: e}, nil
}

func (j *job) parseExpr(text string) (syntax.Expr, error) {
	e, notes, err := syntax.ParseExpr(syntax.Source{Text: strings.TrimSpace(text)}, j.dialect)
	j.note(notes...)
	return e, err
}

// edit is change for the user's own changes. One that is lasting also applies on
// top of the values of a sweep.
func (s *subject) edit(c change, lasting bool) (*subject, error) {
	next, err := s.change(c)
	if err == nil && lasting {
		next.later = append(slices.Clip(s.later), c)
	}
	return next, err
}

// versus returns s with the changes of one --vs: 'chc-=5% +effect -effect'.
func (j *job) versus(s *subject, text string) (*subject, error) {
	words := Split(text, unicode.IsSpace)
	if len(words) == 0 || len(words) > maxArguments {
		return nil, fault.Inputf("--vs needs from 1 to %d changes, such as 'chc-=5%% +effect -effect'", maxArguments)
	}
	var changes []change
	for _, word := range words {
		var err error
		if _, _, _, ok := syntax.CutBinding(word); ok {
			var c change
			if c, err = j.parseChange(word); err == nil {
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
	return &rival, checkNames([]*subject{s}, namesOf(changes)...)
}

// toggle turns effects on ("+a" or "+a,b") or off ("-a").
func (s *subject) toggle(word string) (*subject, error) {
	word = strings.Trim(word, `"'`)
	if len(word) < 2 || word[0] != '+' && word[0] != '-' {
		return nil, fault.Inputf("--vs cannot read %q; it takes changes with no spaces in them (chc-=5%%), +EFFECT and -EFFECT. "+
			"To compare with another roll, give that as a second subject", word)
	}
	for _, spec := range splitAll([]string{word[1:]}) {
		pick, err := s.pick(strings.Trim(spec, `"'`))
		if err != nil {
			return nil, err
		}
		build := s.build
		if word[0] == '+' {
			build, err = build.With(pick)
		} else {
			build, err = build.Without(pick.Effect)
		}
		if err != nil {
			return nil, err
		}
		s = s.rebuilt(build)
		s.toggled = append(slices.Clip(s.toggled), pick.Effect)
	}
	return s, nil
}

func namesOf(changes []change) []string {
	names := make([]string, len(changes))
	for i, c := range changes {
		names[i] = c.Name
	}
	return names
}

// checkNames refuses a name that no subject uses and that is no stat of their
// games, because changing it would silently do nothing.
func checkNames(subjects []*subject, names ...string) error {
	names = slices.Clone(names)
	var known []string
	for _, s := range subjects {
		names = slices.DeleteFunc(names, func(name string) bool { return s.stat(name) != nil })
		if len(names) == 0 {
			return nil
		}
		inputs, err := s.inputs(names)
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
	if len(known) == 0 {
		return fault.Inputf("no subject uses the name %s; only a param, or a name that a program leaves undefined, can be changed", names[0])
	}
	return fault.Inputf("no subject uses the name %s; these can be changed: %s", names[0], strings.Join(known, ", "))
}

// inputs returns names that the user may change in s. Any of tried that s would
// read, if it were given, is among them.
func (s *subject) inputs(tried []string) ([]string, error) {
	probe := *s
	probe.options.Bindings = nil
	for _, name := range tried {
		probe.options.Bindings = append(probe.options.Bindings, change{Name: name, Value: &syntax.Number{}})
	}
	probe.options.Bindings = append(probe.options.Bindings, s.options.Bindings...)
	usage, err := probe.usage()
	names := usage.Bound
	for _, param := range usage.Params {
		names = append(names, param.Name)
	}
	for _, name := range usage.Unknown {
		names = append(names, name.Name)
	}
	if s.build != nil {
		names = append(names, s.build.Pack.StatNames()...)
	}
	return names, err
}
