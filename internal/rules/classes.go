package rules

import (
	"slices"

	"go.yaml.in/yaml/v4"

	"github.com/luck/luck/internal/fault"
)

// classes reads those of an effect. Unless the pack lists its classes, any name is a new one.
func (r *reader) classes(n *yaml.Node) (list []string) {
	p := r.pack
	for _, item := range r.list(n) {
		if !p.listsClasses && indexPlain(p.Classes, r.text(item)) < 0 {
			p.Classes = append(slices.Clip(p.Classes), r.text(item))
			r.bound(item, len(p.Classes))
		}
		class, err := p.FindClass(r.text(item))
		r.check(item, err)
		list = append(list, class)
	}
	return list
}

// FindClass returns a class as the pack spells it. Case and punctuation do not matter.
func (p *Pack) FindClass(name string) (string, error) {
	i := indexPlain(p.Classes, name)
	if i < 0 {
		return "", fault.Inputf("%s has no class %q%s", p.ID, name, suggest(name, p.Classes))
	}
	return p.Classes[i], nil
}

// Suits reports whether a character of some classes can have the effect. With none, it can.
func (e *Effect) Suits(classes []string) bool {
	return e.Classes == nil || classes == nil || slices.ContainsFunc(classes, func(class string) bool { return slices.Contains(e.Classes, class) })
}
