package engine

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/luck/luck/internal/fault"
)

// noteEnds adds the notes of a subject that varies, given its two extremes and
// their names. A note that holds at one of them only says where.
func (j *job) noteEnds(ctx context.Context, ends [2]*subject, where [2]string) {
	notes := [2][]fault.Note{ends[0].notes(ctx), ends[1].notes(ctx)}
	for end := range notes {
		for _, note := range notes[end] {
			if !slices.ContainsFunc(notes[1-end], note.Same) && !j.noted[note.String()] {
				note = fault.Notef("At %s: %s", where[end], note)
			}
			j.note(note)
		}
	}
}

// A noteSet gathers the notes of many evaluations, from any goroutine. Of notes
// that differ only in their figures it keeps the one with the least index, so
// the result is short, and the same on every run. The zero noteSet is empty.
type noteSet struct {
	mu    sync.Mutex
	first map[string]indexedNote
}

type indexedNote struct {
	index int
	text  fault.Note
}

func (n *noteSet) add(index int, notes ...fault.Note) {
	for _, text := range notes {
		words := text.Topic()
		n.mu.Lock()
		if n.first == nil {
			n.first = map[string]indexedNote{}
		}
		if old, ok := n.first[words]; !ok || index < old.index {
			n.first[words] = indexedNote{index, text}
		}
		n.mu.Unlock()
	}
}

// list returns the notes, once no goroutine adds any.
func (n *noteSet) list() []fault.Note {
	var texts []fault.Note
	for _, note := range slices.SortedFunc(maps.Values(n.first), func(a, b indexedNote) int {
		return cmp.Or(cmp.Compare(a.index, b.index), cmp.Compare(a.text.String(), b.text.String()))
	}) {
		texts = append(texts, note.text)
	}
	return texts
}
