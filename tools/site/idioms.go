package main

import (
	"encoding/hex"
	"slices"
	"strings"
)

// An idiom is a run of bytes with holes in it. In writing, the bytes are in hex, and
// a hole is the sign of its kind and a name. Holes of one name fill the same piles.
type idiom []step

// A step is a byte, or a hole: its kind times 256, plus the first of its two piles.
type step int

func (s step) kind() int { return int(s) >> 8 }
func (s step) pile() int { return int(s) & 0xff }

// The kinds of step, which page/js/gather.js numbers alike. A number is in LEB128. Its
// first byte goes to one pile, and its later bytes, which vary far less, to the next.
const (
	literal      = iota
	number       // #
	address      // @ a number whose bytes stay together
	nearNumber   // + a number, each byte less that of the one before
	nearList     // * one more nearNumber than the number before says
	word         // = 32 bits, as a signed number
	nearWord     // ~ a word, less the one before
	verbatimData // $ any bytes, with their count in the first pile

	signs = "#@+*=~$"
)

// Parts of several idioms.
const (
	push = "2001 4108 6b 2201 2400 2001 42 +return 370300" // the place to return to
	call = push + " 4100 10 @function 2300 2101"
	jump = "41 +block 2100 0c +depth"
	slot = "2001 ad 42 #slot 7c" // an address on the stack
)

// codeIdioms are what Go's compiler writes most. Were it to write others, the site
// would be larger, and still right.
func codeIdioms() []string {
	return []string{
		push,
		call,
		call + " 0d +depth",
		call + " 0d +depth 0b",
		"0440 " + call + " 0d +depth 0b",
		"2001 41 #frame 6a 2201 2400 2001 4108 6a 2201 2400 4100 0f", // a return
		"2001 2302 a7 280210",               // the check of the stack
		"0b 00 0b 4101 0b #size",            // from one function to the next
		"2000 0e #blocks *target",           // the choice of where to resume
		"4180200b #blocks *target",          // the table of every function, in order
		"0a 00 4100 41 #small 3a0000 00 0b", // a gap
		"0240 0240 0240 0240",
		"2300 2101",
		"50 ad 50 45",

		jump,
		jump + " 0b",
		"0440 " + jump + " 0b",
		"45 0440 " + jump + " 0b",

		slot,
		slot + " a7",
		slot + " a7 290300",
		slot + " a7 290300 21 #local",
		slot + " a7 2b0300",
		slot + " a7 20 #local 3703 #part",
		slot + " a7 2001 2903 #load 3703 #part",
		slot + " a7 42 @constant 3703 #part",

		"2001",
		"2001 2903 #load",
		"2001 2903 #load 21 #local",
		"2001 2903 #load a7 2903 #field",
		"2001 2001 2903 #load 3703 #store",
		"2001 " + slot + " a7 290300 3703 #store",
		"2001 20 #local 3703 #store",
		"2001 42 @constant 3703 #store",
		"20 #local a7 2903 #field",
		"20 #local 42 #offset 7c",
		"41 #small fc0a0000", // a copy
		"41 #small fc0b00",   // a fill

		"0c +depth",
		"0d +depth",
		"10 @function",
		"20 #local",
		"21 #local",
		"22 #local",
		"2903 #field",
		"2b03 #field",
		"3100 #field",
		"3402 #field",
		"3502 #field",
		"3703 #store",
		"3903 #store",
		"3c00 #store",
		"3e02 #store",
		"41 #small",
		"42 @constant",
	}
}

// parseIdioms also returns the number of piles. Pile 0 is left for the tokens.
func parseIdioms(texts []string) (idioms []idiom, piles int) {
	var names []string
	for _, text := range texts {
		var steps idiom
		for field := range strings.FieldsSeq(text) {
			kind := 1 + strings.IndexByte(signs, field[0])
			if kind == literal {
				data, err := hex.DecodeString(field)
				if err != nil {
					panic(err)
				}
				for _, b := range data {
					steps = append(steps, step(b))
				}
				continue
			}
			if !slices.Contains(names, field) {
				names = append(names, field)
			}
			steps = append(steps, step(kind<<8+1+2*slices.Index(names, field)))
		}
		idioms = append(idioms, steps)
	}
	return idioms, 1 + 2*len(names)
}
