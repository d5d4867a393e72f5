package vm

import (
	"math/bits"

	"github.com/luck/luck/internal/markov"
)

// A memo maps a tag above 0 and two words to a word. Goroutines may read it together.
type memo struct {
	entries []memoEntry // open addressing
	shift   uint
	n       int
}

type memoEntry struct {
	tag         int64
	a, b, value markov.Word
}

func (m *memo) place(tag int64, a, b markov.Word) *memoEntry {
	hash := (uint64(tag)*0xff51afd7ed558ccd + uint64(a)*0xc4ceb9fe1a85ec53 + uint64(b)) * 0x9e3779b97f4a7c15
	for i := int(hash >> (m.shift & 63)); ; i = (i + 1) & (len(m.entries) - 1) {
		if e := &m.entries[i]; e.tag == tag && e.a == a && e.b == b || e.tag == 0 {
			return e
		}
	}
}

func (m *memo) get(tag int64, a, b markov.Word) (markov.Word, bool) {
	e := m.place(tag, a, b)
	return e.value, e.tag != 0
}

// put adds what is not there yet.
func (m *memo) put(tag int64, a, b, value markov.Word) {
	*m.place(tag, a, b) = memoEntry{tag, a, b, value}
	m.n++
	// While it fits the cache it is kept sparse, so that a first look seldom misses.
	if 2*m.n > len(m.entries) || 8*m.n > len(m.entries) && m.n < 1024 {
		m.resize(2 * len(m.entries))
	}
}

func (m *memo) resize(size int) {
	old := m.entries
	m.entries, m.shift = make([]memoEntry, size), uint(64-bits.TrailingZeros(uint(size)))
	for _, e := range old {
		if e.tag != 0 {
			*m.place(e.tag, e.a, e.b) = e
		}
	}
}
