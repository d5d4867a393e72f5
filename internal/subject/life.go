package subject

import (
	"slices"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/rules"
	"github.com/luck/luck/internal/syntax"
)

// In a game, life and max_life say how hurt the one who is hit is. They are bindings, not stats.
const (
	lifeLeft = rules.LifeLeft
	maxLife  = rules.FullLife
)

// ownLife reports whether name is the game's life, and no parameter of the program's.
func (s *Subject) ownLife(name string) bool {
	return name == lifeLeft && s.Build != nil && !slices.Contains(s.params, name)
}

// lived returns s's bindings, with a life in percent as that share of max_life.
func (s *Subject) lived() []Change {
	bindings, full := s.bindings, &syntax.Name{Name: maxLife}
	for i, c := range s.bindings {
		if n, ok := c.Value.(*syntax.Number); s.ownLife(c.Name) && (ok && n.Percent || s.lifeInPercent) {
			bindings = slices.Clone(bindings)
			bindings[i].Value = syntax.NewBinary(c.Value, syntax.Mul, full)
			if !slices.Contains(namesOf(bindings), maxLife) {
				bindings = append(bindings, Change{Name: maxLife, Value: &syntax.Number{Value: num.Int(1)}})
			}
		}
	}
	return bindings
}

// Unhurt returns s without any life that its build's file gives, for a question that follows life itself.
func (s *Subject) Unhurt() *Subject {
	next := *s
	next.bindings = slices.DeleteFunc(slices.Clone(s.bindings), func(c Change) bool { return c.Name == lifeLeft && s.saved(c) })
	return &next
}

func (s *Subject) saved(c Change) bool { return s.Build != nil && slices.Contains(s.Build.Life, c) }

// reviewLife amends a build's notes for the life that s is given.
func (s *Subject) reviewLife(notes []fault.Note) []fault.Note {
	if !s.Binds(lifeLeft) {
		return notes
	}
	if slices.Contains(namesOf(s.lived()), maxLife) {
		notes = slices.DeleteFunc(notes, func(note fault.Note) bool { return note.Kind == fault.FullLife })
	}
	typed := slices.ContainsFunc(s.bindings, func(c Change) bool { return c.Name == lifeLeft && !s.saved(c) })
	if usage, err := s.Usage(); err == nil && typed && !slices.Contains(usage.Bound, lifeLeft) {
		notes = append(notes, fault.Notef("life has no effect: no effect that is on reads it.").As(fault.Idle))
	}
	return notes
}
