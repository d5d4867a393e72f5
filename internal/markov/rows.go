package markov

import "slices"

// Rows holds the choices of some states, as a [Rule] writes them, with their targets packed.
type Rows struct {
	space *Space
	run   func(state []Word, rows *Rows, alone bool) bool
	state []Word // scratch

	states  []stateRows
	choices []int32 // the first move of each, and one more
	moves   []rowMove
	keys    []uint64 // by move

	first  int // the first choice of the state at hand
	narrow int // a column that a word did not fit, or -1
	wide   Word
	touch  uint32   // keeps the loads that warm the cache
	_      [64]byte // so that two cores do not write to one line of it
}

type stateRows struct {
	first, end int32 // choices
	deferred   bool  // it has to be expanded alone
}

type rowMove struct {
	hash     uint64
	to, part int32 // to is negative if the state was not yet known
	begins   bool
}

func (s *Survey) newRows() *Rows {
	return &Rows{space: s.Space, run: s.rule.Expander(), state: make([]Word, len(s.fields))}
}

// Move adds a move to the choice at hand. Its target holds what state does in some
// columns, and 0 in the others. It begins a pass if begins is set.
func (r *Rows) Move(state []Word, columns []int32, part int32, begins bool) {
	fields, at := r.space.fields, len(r.keys)
	for range r.space.stride {
		r.keys = append(r.keys, 0)
	}
	key := r.keys[at:]
	for _, c := range columns {
		if !fields[c].put(key, state[c]) {
			r.narrow, r.wide = int(c), state[c]
		}
	}
	r.moves = append(r.moves, rowMove{hash: hashOf(key), to: -1, part: part, begins: begins})
}

// EndChoice ends the choice at hand. If it has no moves, or an earlier one of its state is
// the same, it is dropped, and EndChoice reports false.
func (r *Rows) EndChoice() bool {
	last := len(r.choices) - 1
	from, stride := int(r.choices[last]), r.space.stride
	if from == len(r.moves) {
		return false
	}
	for c := max(r.first, last-16); c < last; c++ {
		i, j := int(r.choices[c]), int(r.choices[c+1])
		if slices.Equal(r.moves[i:j], r.moves[from:]) && slices.Equal(r.keys[i*stride:j*stride], r.keys[from*stride:]) {
			r.cut(last)
			return false
		}
	}
	r.choices = append(r.choices, int32(len(r.moves)))
	return true
}

// cut drops all but so many choices.
func (r *Rows) cut(choices int) {
	moves := int(r.choices[choices])
	r.choices, r.moves, r.keys = r.choices[:choices+1], r.moves[:moves], r.keys[:moves*r.space.stride]
}

func (r *Rows) key(move int32) []uint64 {
	return r.keys[int(move)*r.space.stride:][:r.space.stride]
}

// write replaces r by the rows of some states.
func (r *Rows) write(states []int32, alone bool) {
	r.states, r.choices = r.states[:0], append(r.choices[:0], 0)
	r.cut(0)
	for _, state := range states {
		r.first, r.narrow = len(r.choices)-1, -1
		r.space.Unpack(int(state), r.state)
		done := (alone || len(r.moves) < batchMoves) && r.run(r.state, r, alone) && r.narrow < 0
		if !done {
			r.cut(r.first)
		}
		r.states = append(r.states, stateRows{int32(r.first), int32(len(r.choices) - 1), !done})
	}
}

// expand is write, and then looks the targets up. The table is far larger than the
// cache, so their places are first fetched all together.
func (r *Rows) expand(states []int32, alone bool) {
	r.write(states, alone)
	s, touch := r.space, uint32(0)
	for i := range r.moves {
		touch += s.table[r.moves[i].hash>>(s.shift&63)]
	}
	r.touch = touch
	for i := range r.moves {
		r.moves[i].to, _ = s.probe(r.key(int32(i)), r.moves[i].hash)
	}
}

// Replay expands a state of the graph again, for a Rule that wants another look at it.
func (s *Survey) Replay(state int) { s.own.write(s.g.Origin[state:state+1], true) }
