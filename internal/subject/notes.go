package subject

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/words"
)

// Notes are what the user is told beside an answer, in order and once each.
type Notes struct {
	list   []fault.Note
	seen   map[said]bool
	owners []string // the label of each subject, if there are several
}

type said struct {
	text  string
	owner int
}

// Note adds notes.
func (n *Notes) Note(notes ...fault.Note) {
	for _, note := range notes {
		if note.String() == "" || n.Noted(note) {
			continue
		}
		if n.seen == nil {
			n.seen = map[said]bool{}
		}
		n.list, n.seen[said{note.String(), note.Owner}] = append(n.list, note), true
	}
}

// Notef adds a note, as [fault.Notef] makes it.
func (n *Notes) Notef(format string, args ...any) { n.Note(fault.Notef(format, args...)) }

// Noted reports whether a note has been added, even if it was withdrawn since.
func (n *Notes) Noted(note fault.Note) bool {
	return n.seen[said{note.String(), note.Owner}] || n.seen[said{text: note.String()}]
}

// Withdraw takes some notes back, for good.
func (n *Notes) Withdraw(unwanted func(fault.Note) bool) {
	n.list = slices.DeleteFunc(n.list, unwanted)
}

// List returns the notes. One that holds for some subjects only says which.
func (n *Notes) List() (notes []fault.Note) {
	owners := map[string][]int{}
	for _, note := range n.list {
		if owners[note.String()] == nil {
			notes = append(notes, note)
		}
		owners[note.String()] = append(owners[note.String()], note.Owner)
	}
	for i, note := range notes {
		places := slices.Sorted(slices.Values(owners[note.String()]))
		if places[0] > 0 && len(places) < len(n.owners) {
			var labels []string
			for _, place := range places {
				labels = append(labels, n.owners[place-1])
			}
			if len(labels) > 1 || !note.Names(labels[0]) {
				notes[i] = fault.Notef("For %s: %s", words.List(labels, "and"), note).As(note.Kind)
			}
		}
		notes[i].Owner = 0
	}
	return notes
}

// WithNotes adds to an error the notes so far, which may give its cause.
func (n *Notes) WithNotes(err error) error {
	for _, note := range n.List() {
		err = fault.Errorf("%w\n%s", err, note)
	}
	return err
}

// WithSuspects adds to an error the notes that may give its cause: that a file was misread, or
// that some text does not mean what it seems to.
func (n *Notes) WithSuspects(err error) error {
	for _, note := range n.List() {
		if note.Kind == fault.Suspect && fault.IsRefusal(err) && !strings.Contains(err.Error(), note.String()) {
			err = fault.Errorf("%w\n%s", err, note)
		}
	}
	return err
}

// NoteEnds adds the notes of a subject that varies, given its two extremes and
// their names. A note that holds at one of them only says where.
func (n *Notes) NoteEnds(ctx context.Context, ends [2]*Subject, where [2]string) {
	notes := [2][]fault.Note{ends[0].Notes(ctx), ends[1].Notes(ctx)}
	for end := range notes {
		for _, note := range notes[end] {
			if !slices.ContainsFunc(notes[1-end], note.Same) && !n.Noted(note) {
				note = fault.Notef("At %s: %s", where[end], note)
			}
			n.Note(note)
		}
	}
}

// A NoteSet gathers the notes of many evaluations, from any goroutine. Of notes
// that differ only in their details it keeps the one with the least index, so
// the result is short, and the same on every run. The zero NoteSet is empty.
type NoteSet struct {
	mu    sync.Mutex
	first map[string]indexedNote
}

type indexedNote struct {
	fault.Note
	index int
}

// Add adds the notes of the evaluation with the given index.
func (n *NoteSet) Add(index int, notes ...fault.Note) {
	for _, note := range notes {
		topic := note.Topic()
		n.mu.Lock()
		if n.first == nil {
			n.first = map[string]indexedNote{}
		}
		if old, ok := n.first[topic]; !ok || index < old.index {
			n.first[topic] = indexedNote{note, index}
		}
		n.mu.Unlock()
	}
}

// List returns the notes, once no goroutine adds any.
func (n *NoteSet) List() (notes []fault.Note) {
	byIndex := func(a, b string) int {
		return cmp.Or(cmp.Compare(n.first[a].index, n.first[b].index), cmp.Compare(n.first[a].String(), n.first[b].String()))
	}
	for _, topic := range slices.SortedFunc(maps.Keys(n.first), byIndex) {
		notes = append(notes, n.first[topic].Note)
	}
	return notes
}
