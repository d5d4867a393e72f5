package engine

import (
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/rules"
	"github.com/luck/luck/internal/subject"
	"github.com/luck/luck/internal/words"
)

// AimOptions say what a search is after, and for whom.
type AimOptions struct {
	Lowest  bool   `json:"lowest" help:"look for the lowest mean; a game's own default is the way that is better"`
	Highest bool   `json:"highest" help:"look for the highest mean, even of damage taken"`
	Class   string `json:"class" help:"offer only the effects that a <CLASS> can have; for several, use commas"`
}

// seeksLowest settles the direction of a search for one subject.
func (j *job) seeksLowest(s *subject.Subject, o AimOptions) (bool, error) {
	switch {
	case o.Lowest && o.Highest:
		return false, fault.Inputf("give %s or %s, not both", option("lowest"), option("highest"))
	case o.Lowest || o.Highest || s.Build == nil:
		return o.Lowest, nil
	}
	way := s.Senses()[0].Better
	if way != rules.Lower && way != rules.Higher {
		j.Notef("The game does not say whether more or less of %s is better, so this looks for the most; for the least, use %s.", s.Title(), option("lowest"))
	}
	return way == rules.Lower, nil
}

// classesOf returns the classes that were asked for, as the subject's game spells them, or nil.
func classesOf(s *subject.Subject, o AimOptions) (classes []string, err error) {
	for _, name := range subject.SplitAll([]string{o.Class}) {
		if s.Build == nil {
			return nil, fault.Inputf("%s needs a subject from a game", option("class"))
		}
		class, err := s.Build.Pack.FindClass(name)
		if err != nil {
			return nil, err
		}
		classes = append(classes, class)
	}
	return classes, nil
}

// classNotes says whose the chosen effects are, unless they are known to suit the character.
func classNotes(chosen []rules.Pick, classes []string, named bool) (notes []fault.Note) {
	for _, pick := range chosen {
		if e := pick.Effect; e != nil && e.Classes != nil && (classes == nil || !e.Suits(classes)) {
			notes = append(notes, fault.Notef("%s is only for the %s.", e.ID, words.List(e.Classes, "or")))
		}
	}
	if notes != nil && !named {
		notes = append(notes, fault.Notef("To choose among what your class can have, give %s.", option("class")))
	}
	return notes
}
