package markov

import (
	"math/bits"
	"slices"

	"github.com/luck/luck/internal/num"
)

// A Space numbers states, each a row of values, in the order of first sight.
//
// A state is packed into machine words, with as many bits for each column as its
// values have needed so far.
type Space struct {
	*Dictionary
	fields []field  // by column
	stride int      // words to a state
	words  []uint64 // the states
	n      int

	// Open addressing. The low bits of an entry are a state's number plus 1, and those
	// that it leaves free are of its hash, so that few states are fetched in vain.
	table []uint32
	shift uint // from a hash to a place

	key []uint64 // scratch: one state
}

type field struct {
	word  int
	shift uint
	mask  uint64
}

// NewSpace returns an empty space of states with so many columns.
func NewSpace(columns int) *Space { return spaceIn(NewDictionary(), columns) }

func spaceIn(d *Dictionary, columns int) *Space {
	s := &Space{Dictionary: d, fields: make([]field, columns), stride: 1, key: make([]uint64, 1)}
	s.rehash(16)
	return s
}

// Len returns the number of states.
func (s *Space) Len() int { return s.n }

// Bytes estimates the memory that s holds.
func (s *Space) Bytes() int { return 8*cap(s.words) + 4*len(s.table) + s.Dictionary.Bytes() }

// Add returns the number of a state, which may be new.
func (s *Space) Add(values []num.Value) int {
	for i, v := range values {
		s.widen(i, s.Word(v))
	}
	clear(s.key)
	for i, v := range values {
		s.fields[i].put(s.key, s.Word(v))
	}
	return int(s.insert(s.key, hashOf(s.key)))
}

// Find returns the number of a state, and whether there is one.
func (s *Space) Find(values []num.Value) (int, bool) {
	clear(s.key)
	for i, v := range values {
		if w, ok := s.find(v); !ok || !s.fields[i].put(s.key, w) {
			return 0, false
		}
	}
	state, _ := s.probe(s.key, hashOf(s.key))
	return int(state), state >= 0
}

// Value returns what a state holds in a column.
func (s *Space) Value(state, column int) num.Value {
	return s.Dictionary.Value(s.fields[column].get(s.row(state)))
}

// Unpack writes all the columns of a state into words.
func (s *Space) Unpack(state int, words []Word) {
	row := s.row(state)
	for i, f := range s.fields {
		words[i] = f.get(row)
	}
}

// Distinct returns how many values a column takes.
func (s *Space) Distinct(column int) (n int) {
	const dense = 1 << 27
	f := s.fields[column]
	small, large := make([]uint64, min(f.mask, dense)/64+1), []Word(nil)
	for state := range s.n {
		w := f.get(s.row(state))
		if code := zigzag(w); code < dense {
			small[code/64] |= 1 << (code % 64)
		} else {
			large = append(large, w)
		}
	}
	for _, word := range small {
		n += bits.OnesCount64(word)
	}
	slices.Sort(large)
	return n + len(slices.Compact(large))
}

// zigzag moves the sign to the lowest bit, so that small words need few bits.
func zigzag(w Word) uint64 { return uint64(w<<1 ^ w>>63) }

func (f field) get(row []uint64) Word {
	code := row[f.word] >> (f.shift & 63) & f.mask
	return Word(code>>1) ^ -Word(code&1)
}

// put writes into an empty field, and reports whether w fits.
func (f field) put(row []uint64, w Word) bool {
	row[f.word] |= zigzag(w) << (f.shift & 63)
	return zigzag(w) <= f.mask
}

func (s *Space) row(state int) []uint64 { return s.words[state*s.stride:][:s.stride] }

// widen makes a column fit w. If it did not, every state is packed again.
func (s *Space) widen(column int, w Word) {
	if zigzag(w) <= s.fields[column].mask {
		return
	}
	old, word, shift := *s, 0, 0
	s.fields = slices.Clone(old.fields)
	s.fields[column].mask = 1<<((bits.Len64(zigzag(w))+1)&^1) - 1
	for i, f := range s.fields {
		size := bits.Len64(f.mask)
		if shift+size > 64 {
			word, shift = word+1, 0
		}
		s.fields[i], shift = field{word, uint(shift), f.mask}, shift+size
	}
	s.stride, s.key = word+1, make([]uint64, word+1)
	if s.stride != old.stride {
		s.words = make([]uint64, s.n*s.stride)
	}
	for state := range s.n {
		clear(s.key)
		for i, f := range s.fields {
			f.put(s.key, old.fields[i].get(old.row(state)))
		}
		copy(s.row(state), s.key)
	}
	s.rehash(len(s.table))
}

func hashOf(key []uint64) (hash uint64) {
	for _, word := range key {
		high, low := bits.Mul64(hash^word, 0x9e3779b97f4a7c15)
		hash = high ^ low
	}
	return hash * 0x9e3779b97f4a7c15
}

// tag returns the bits of a hash that an entry of the table keeps.
func (s *Space) tag(hash uint64) uint32 { return uint32(hash) &^ uint32(len(s.table)-1) }

// probe returns the number of a packed state or, if there is none, -1 and its place
// in the table. It changes nothing, so goroutines may share it.
func (s *Space) probe(key []uint64, hash uint64) (state int32, place int) {
	low, tag := uint32(len(s.table)-1), s.tag(hash)
	for place = int(hash >> (s.shift & 63)); ; place = (place + 1) & int(low) {
		entry := s.table[place]
		if entry == 0 {
			return -1, place
		}
		if entry&^low != tag {
			continue
		}
		i := int(entry&low) - 1
		if s.words[i*len(key)] == key[0] && (len(key) == 1 || slices.Equal(s.row(i), key)) {
			return int32(i), place
		}
	}
}

// insert is Add for a packed state.
func (s *Space) insert(key []uint64, hash uint64) int32 {
	state, place := s.probe(key, hash)
	if state >= 0 {
		return state
	}
	s.n++
	s.table[place], s.words = s.tag(hash)|uint32(s.n), append(roomFor(s.words, len(key)), key...)
	if 2*s.n > len(s.table) {
		s.rehash(2 * len(s.table))
	}
	return int32(s.n - 1)
}

func (s *Space) rehash(size int) {
	if size != len(s.table) {
		s.table, s.shift = make([]uint32, size), uint(64-bits.TrailingZeros(uint(size)))
	} else {
		clear(s.table)
	}
	for state := range s.n {
		hash := hashOf(s.row(state))
		place := int(hash >> s.shift)
		for s.table[place] != 0 {
			place = (place + 1) & (size - 1)
		}
		s.table[place] = s.tag(hash) | uint32(state+1)
	}
}

// roomFor returns list with room for n more. It doubles, where append would copy a
// long list four times as often.
func roomFor[T any](list []T, n int) []T {
	if len(list)+n <= cap(list) {
		return list
	}
	return append(make([]T, 0, max(len(list)+n, 2*len(list), 8)), list...)
}
