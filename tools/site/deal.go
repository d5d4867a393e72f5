package main

import (
	"encoding/binary"
	"slices"
	"strings"
)

// dealt are the bytes after which a number goes to a pile of its own: the opcodes
// of constants, branches, locals and calls, and the alignment of an 8-byte load or
// store, which its offset follows.
const dealt = "\x41\x42\x0c\x0d\x20\x21\x22\x10\x03"

// deal rearranges a module so that gzip saves another tenth of it: without their
// operands, runs of instructions repeat far more often. It need not tell code from
// what only looks like it, since page/js/engine-file.js undoes it by the same rule.
//
// A number's first byte goes to the pile of the byte before it, and its later bytes,
// which vary far less, to that pile's number plus 256.
//
// The result starts with little-endian 32-bit words: how many bytes were dealt, the
// number of piles, and each pile's number and size. The piles follow, then all else.
func deal(module []byte) []byte {
	const later, none = 256, 512
	code := module[:codeSize(module)]
	var piles [none + 1][]byte
	pile := none
	for _, b := range code {
		piles[pile] = append(piles[pile], b)
		switch {
		case pile == none && strings.IndexByte(dealt, b) >= 0:
			pile = int(b)
		case pile != none && b >= 0x80:
			pile |= later
		default:
			pile = none
		}
	}
	word := binary.LittleEndian.AppendUint32
	head := word(word(nil, uint32(len(code))), uint32(2*len(dealt)))
	var numbers []byte
	for _, b := range []byte(dealt) {
		for _, pile := range []uint32{uint32(b), uint32(b) | later} {
			head = word(word(head, pile), uint32(len(piles[pile])))
			numbers = append(numbers, piles[pile]...)
		}
	}
	return slices.Concat(head, numbers, piles[none], module[len(code):])
}

// codeSize returns the size of what comes before a module's data.
func codeSize(module []byte) int {
	r := &reader{rest: module}
	r.bytes(headerSize)
	for len(r.rest) > 0 && !r.failed && r.rest[0] != dataSection {
		r.number()
		r.bytes(r.number())
	}
	return len(module) - len(r.rest)
}
