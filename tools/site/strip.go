package main

import (
	"bytes"
	"encoding/binary"
)

// The lists that follow a functionRow, by the numbers of Go's internal/abi.
const (
	unsafeTable   = 0 // where a signal may not stop a function; there are no signals here
	argumentTable = 3 // this and the next two print a call's arguments
	argumentInfo  = 5
	argumentLives = 6
)

// anonymous is the name that functions are left with. The runtime takes it
// apart to word the panic of a method that is called on nil.
const anonymous = "luck.(*T).f\x00"

// strip clears what Go's runtime reads only to print a traceback: the names of functions,
// their files, lines and arguments. That is a ninth of the download. The runtime knows
// some of its own functions, and of package reflect, by their names, so those stay.
func strip(memory []byte) error {
	start, offsets := findFunctions(memory)
	at := bytes.Index(memory, []byte(tableMagic))
	if at < 0 || offsets == nil {
		return errFormat
	}
	header := memory[at:]
	names := newShelf(header[wordAt(header, namesAt):wordAt(header, unitsAt)])
	values := newShelf(header[wordAt(header, valuesAt):wordAt(header, tableAt)])
	clear(header[wordAt(header, unitsAt):wordAt(header, valuesAt)]) // the files
	for _, offset := range offsets {
		row := memory[start+offset:]
		set := func(at, value int) { binary.LittleEndian.PutUint32(row[at:], uint32(value)) }
		name := names.old[wordAt(row, nameAt):]
		if !bytes.HasPrefix(name, []byte("runtime.")) && !bytes.HasPrefix(name, []byte("reflect.")) {
			name = []byte(anonymous)
		}
		set(nameAt, names.keep(name[:bytes.IndexByte(name, 0)+1]))
		for _, at := range []int{filesAt, linesAt, unitAt, lineAt} {
			set(at, 0)
		}
		set(framesAt, values.keepTable(wordAt(row, framesAt)))
		tables := wordAt(row, tablesAt)
		for i := range tables {
			if at := functionSize + 4*i; i == unsafeTable || i == argumentTable {
				set(at, 0)
			} else {
				set(at, values.keepTable(wordAt(row, at)))
			}
		}
		for i := argumentInfo; i <= argumentLives && i < int(row[pointersAt]); i++ {
			set(functionSize+4*(tables+i), -1)
		}
	}
	return nil
}

// A shelf is a part of memory that is emptied, and filled again with what is kept of it.
type shelf struct {
	old, room []byte
	used      int
	places    map[string]int
}

// newShelf leaves place 0 empty, since to the runtime it means none.
func newShelf(room []byte) *shelf {
	s := &shelf{old: bytes.Clone(room), room: room, used: 1, places: map[string]int{}}
	clear(room)
	return s
}

func (s *shelf) keep(entry []byte) (place int) {
	place, ok := s.places[string(entry)]
	if !ok {
		place, s.places[string(entry)] = s.used, s.used
		s.used += copy(s.room[place:place+len(entry)], entry)
	}
	return place
}

// keepTable keeps the table of values at an old place. It is pairs of numbers, up to
// a zero that starts any pair but the first.
func (s *shelf) keepTable(place int) int {
	if place == 0 {
		return 0
	}
	end := place
	for end == place || s.old[end] != 0 {
		end += numberSize(s.old[end:])
		end += numberSize(s.old[end:])
	}
	return s.keep(s.old[place : end+1])
}
