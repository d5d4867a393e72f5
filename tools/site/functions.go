package main

import (
	"bytes"
	"encoding/binary"
)

// The rows of the table in which Go's runtime looks up functions: see its types
// functab and _func. Down a column, most words differ little.
const (
	indexRow    = "~start ~row"
	functionRow = "~entry ~name =arguments =defer =frames ~files ~lines =tables ~unit ~line =flags"
	tablesRow   = "=unsafe ~liveness"
	pointersRow = "~argumentMap ~localMap =objects =inlined =deferred ~argumentInfo"
	otherWord   = "=other"
)

// The runtime finds a function's row through buckets, of which each function has 16 here:
// see its type findfuncbucket. Each is the number of the function, and then zeros.
const (
	bucketRow  = "~bucket 00000000 00000000 00000000 00000000"
	bucketSize = 20
)

// Places in the runtime's pcHeader, which starts with tableMagic, and in a functionRow.
const (
	tableMagic = "\xf1\xff\xff\xff\x00\x00\x01\x08"
	countAt    = 8
	namesAt    = 32
	unitsAt    = 40
	valuesAt   = 56
	tableAt    = 64

	nameAt       = 4
	framesAt     = 16
	filesAt      = 20
	linesAt      = 24
	tablesAt     = 28
	unitAt       = 32
	lineAt       = 36
	pointersAt   = 43
	functionSize = 44
)

func functionIdioms() []string {
	return []string{indexRow, functionRow, tablesRow, pointersRow, otherWord, bucketRow}
}

// data deals the table of functions by columns, and leaves what is before it as it is.
func (d *dealer) data(data []byte) {
	start, offsets := findFunctions(data)
	if offsets == nil {
		d.verbatim(data)
		return
	}
	d.verbatim(data[:start])
	table, last := data[start:], len(offsets)-1
	index := table[:offsets[0]]
	for range offsets {
		index = d.put(d.tokens[indexRow], index)
	}
	d.otherWords(index)
	for i := range last {
		d.function(table[offsets[i]:offsets[i+1]])
	}
	d.buckets(table[offsets[last]:])
}

// buckets deals the buckets from function 1 on, and leaves what is around them as it is.
func (d *dealer) buckets(data []byte) {
	zeros := make([]byte, bucketSize-4)
	start := max(0, bytes.Index(data, bytes.Repeat(append([]byte{1, 0, 0, 0}, zeros...), 16)))
	d.verbatim(data[:start])
	data = data[start:]
	for len(data) >= bucketSize && bytes.HasPrefix(data[4:], zeros) {
		data = d.put(d.tokens[bucketRow], data)
	}
	d.verbatim(data)
}

// function deals a functionRow, and the two lists of words that follow it.
func (d *dealer) function(row []byte) {
	rest := d.put(d.tokens[functionRow], row)
	tables := min(4*wordAt(row, tablesAt), len(rest))
	d.list(tablesRow, rest[:tables])
	d.list(pointersRow, rest[tables:])
}

// list deals words that usually start with an idiom.
func (d *dealer) list(usual string, words []byte) {
	token := d.tokens[usual]
	if len(words) >= 4*len(d.idiom(token)) {
		words = d.put(token, words)
	}
	d.otherWords(words)
}

func (d *dealer) otherWords(words []byte) {
	for len(words) > 0 {
		words = d.put(d.tokens[otherWord], words)
	}
}

// findFunctions returns where the table starts, and how far into it each functionRow
// is. It returns no offsets if a release of Go lays the table out in another way.
func findFunctions(data []byte) (start int, offsets []int) {
	header := bytes.Index(data, []byte(tableMagic))
	if header < 0 {
		return 0, nil
	}
	start = header + wordAt(data, header+tableAt)
	count := wordAt(data, header+countAt)
	least := 8 * count
	for i := range count {
		offset := wordAt(data, start+8*i+4)
		if offset < least || offset%4 != 0 || start+offset > len(data) {
			return 0, nil
		}
		offsets = append(offsets, offset)
		least = offset + functionSize
	}
	return start, offsets
}

// wordAt returns 0 past the end of data.
func wordAt(data []byte, at int) int {
	if at+4 > len(data) {
		return 0
	}
	return int(binary.LittleEndian.Uint32(data[at:]))
}
