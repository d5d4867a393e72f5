package subject

import (
	"errors"
	"slices"
	"strings"

	"github.com/luck/luck/internal/fault"
)

// Where a question has several subjects, each note and error that comes of one carries that
// subject's place, from 1. The places become labels when the answer is complete.

// number gives the subjects their places.
func (l *Loader) number() {
	if len(l.Subjects) == 1 {
		return
	}
	labels := l.Labels()
	l.owners = nil
	for i, s := range l.Subjects {
		l.Subjects[i] = new(*s)
		l.Subjects[i].place = i + 1
		title := s.Title()
		if s.Answers() == 1 {
			title = labels[0]
		}
		l.owners, labels = append(l.owners, title), labels[s.Answers():]
	}
}

// Own returns notes as ones that hold for s, and perhaps for no other subject.
func (s *Subject) Own(notes ...fault.Note) []fault.Note {
	notes = slices.Clone(notes)
	for i := range notes {
		notes[i].Owner = s.place
	}
	return notes
}

// Notef makes a note that holds for s.
func (s *Subject) Notef(format string, args ...any) fault.Note {
	return s.Own(fault.Notef(format, args...))[0]
}

// An ownedError comes of the subject at some place. With no place, it names its subject already.
type ownedError struct {
	error
	place int
}

func (e *ownedError) Unwrap() error               { return e.error }
func (e *ownedError) Word(w fault.Wording) string { return w.Error(e.error) }

// Blame marks an error, which may be nil, as one that comes of s.
func (s *Subject) Blame(err error) error {
	if _, owned := errors.AsType[*ownedError](err); owned || s.place == 0 || !errors.Is(err, fault.Input) {
		return err
	}
	return &ownedError{err, s.place}
}

// For says which subject, or which answer, an error is about.
func For(label string, err error) error {
	return &ownedError{error: fault.Errorf("for %s: %w", label, err)}
}

// Attribute says which subject an error comes of, unless it quotes that subject as it was typed.
func (l *Loader) Attribute(err error) error {
	owned, ok := errors.AsType[*ownedError](err)
	if !ok || owned.place == 0 {
		return err
	}
	title := l.owners[owned.place-1]
	if !l.renamed(owned.place-1) && !slices.ContainsFunc(l.Args, IsFile) && strings.Contains(err.Error(), title) {
		return err
	}
	return For(title, err)
}

// whileReading is Attribute for the i-th subject before there are labels, so it has only the user's.
func (l *Loader) whileReading(i int, err error) error {
	if len(l.Names) < 2 || !l.renamed(i) {
		return err
	}
	return For(strings.TrimSpace(l.Names[i]), err)
}
