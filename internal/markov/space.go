package markov

import (
	"math/bits"
	"slices"

	"github.com/luck/luck/internal/num"
)

// A Space numbers states, each a row of values, in the order of first sight.
//
// A state is packed into machine words, with as many bits for each column as its
// values have needed so far. A small whole number is its own code, and any other
// value is interned.
type Space struct {
	fields []field  // by column
	stride int      // words to a state
	words  []uint64 // the states, and after them room for the one that is looked up
	table  []int32  // open addressing: a state's number plus 1, or 0
	n      int

	interned []num.Value
	places   map[string]uint64 // in interned, by key
	large    int               // bytes of the big numbers among them
	codes    []uint64          // scratch
	key      []byte            // scratch
}

type field struct{ word, shift, bits int }

// NewSpace returns an empty space of states with so many columns.
func NewSpace(columns int) *Space {
	return &Space{
		fields: make([]field, columns), codes: make([]uint64, columns), stride: 1, words: make([]uint64, 1),
		table: make([]int32, 16), interned: []num.Value{num.Bool(false), num.Bool(true)},
	}
}

// Len returns the number of states.
func (s *Space) Len() int { return s.n }

// Bytes estimates the memory that s holds. A big number's key is twice its size.
func (s *Space) Bytes() int { return 8*cap(s.words) + 4*len(s.table) + 120*len(s.places) + 3*s.large }

// Add returns the number of a state, which may be new.
func (s *Space) Add(values []num.Value) int {
	if !s.encode(values, true) {
		s.widen()
	}
	place := s.lookUp()
	if s.table[place] != 0 {
		return int(s.table[place]) - 1
	}
	s.n++
	s.table[place], s.words = int32(s.n), append(s.words, make([]uint64, s.stride)...)
	if 2*s.n > len(s.table) {
		s.rehash(2 * len(s.table))
	}
	return s.n - 1
}

// Find returns the number of a state, and whether there is one.
func (s *Space) Find(values []num.Value) (int, bool) {
	if !s.encode(values, false) {
		return 0, false
	}
	state := int(s.table[s.lookUp()]) - 1
	return state, state >= 0
}

// Value returns what a state holds in a column.
func (s *Space) Value(state, column int) num.Value {
	code := s.fields[column].of(s.row(state))
	if code&1 == 1 {
		return s.interned[code>>1]
	}
	return num.Whole(int64(code>>2) ^ -int64(code>>1&1))
}

func (f field) of(row []uint64) uint64 { return row[f.word] >> f.shift & (1<<f.bits - 1) }

func (s *Space) row(state int) []uint64 { return s.words[state*s.stride:][:s.stride] }

// encode puts the codes of values in s.codes, and reports whether they fit their fields.
// A code's lowest bit tells an interned value from a number, whose next bit is its sign.
func (s *Space) encode(values []num.Value, intern bool) (fit bool) {
	fit = true
	for i, v := range values {
		x, whole := v.Int64()
		switch {
		case whole && v.Kind() == num.Truth:
			s.codes[i] = uint64(x)<<1 | 1
		case whole && x<<2>>2 == x:
			s.codes[i] = uint64(x<<1^x>>63) << 1
		default:
			s.key = v.AppendKey(s.key[:0])
			place, ok := s.places[string(s.key)]
			if !ok && !intern {
				return false
			} else if !ok {
				place = s.intern(v)
			}
			s.codes[i] = place<<1 | 1
		}
		fit = fit && bits.Len64(s.codes[i]) <= s.fields[i].bits
	}
	return fit
}

// intern adds v, whose key is s.key.
func (s *Space) intern(v num.Value) uint64 {
	if s.places == nil {
		s.places = map[string]uint64{}
	}
	place := uint64(len(s.interned))
	s.places[string(s.key)], s.interned, s.large = place, append(s.interned, v), s.large+v.Bits()/8
	return place
}

// widen makes the fields fit s.codes, and packs every state again.
func (s *Space) widen() {
	old, word, shift := *s, 0, 0
	s.fields = slices.Clone(old.fields)
	for i, f := range old.fields {
		size := max(f.bits, (bits.Len64(s.codes[i])+3)&^3)
		if shift+size > 64 {
			word, shift = word+1, 0
		}
		s.fields[i], shift = field{word, shift, size}, shift+size
	}
	s.stride, s.words = word+1, make([]uint64, (s.n+1)*(word+1))
	for state := range s.n {
		from, to := old.row(state), s.row(state)
		for i, f := range s.fields {
			to[f.word] |= old.fields[i].of(from) << f.shift
		}
	}
	s.rehash(len(s.table))
}

// lookUp packs s.codes after the last state, and returns their place in the table.
func (s *Space) lookUp() int {
	row := s.row(s.n)
	clear(row)
	for i, f := range s.fields {
		row[f.word] |= s.codes[i] << f.shift
	}
	return s.probe(row)
}

func (s *Space) probe(row []uint64) int {
	var hash uint64
	for _, word := range row {
		high, low := bits.Mul64(hash^word, 0x9e3779b97f4a7c15)
		hash = high ^ low
	}
	place := int(hash * 0x9e3779b97f4a7c15 >> (64 - bits.TrailingZeros(uint(len(s.table)))))
	for s.table[place] != 0 && !slices.Equal(s.row(int(s.table[place])-1), row) {
		place = (place + 1) & (len(s.table) - 1)
	}
	return place
}

func (s *Space) rehash(size int) {
	s.table = make([]int32, size)
	for state := range s.n {
		s.table[s.probe(s.row(state))] = int32(state + 1)
	}
}
