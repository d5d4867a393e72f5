package main

import (
	"encoding/binary"
	"encoding/json"
	"slices"
)

// maxNumber is the most bytes in a number.
const maxNumber = 10

// stretchSize is the most code in a stretch, in bytes.
const stretchSize = 3 << 19

// deal rearranges a module so that gzip makes it far smaller. Each idiom becomes a
// token of one byte, and what fills its holes goes to piles of like values. Nothing
// is lost where bytes only look like an idiom, so there is no need to parse code.
//
// The result is a line of JSON, which is a [layout], and then stretches: each is a line
// of JSON, which is a [stretch], and its piles. page/js/gather.js puts one together while
// the next downloads. The data, which takes longest, is the first.
func deal(code, data []byte) [][]byte {
	d := newDealer(slices.Concat(codeIdioms(), functionIdioms()))
	out := [][]byte{line(layout{len(code) + len(data), d.idioms})}
	if len(data) > 0 {
		d.data(data)
		out = append(out, d.stretch(len(code))...)
	}
	for at := 0; at < len(code); at += stretchSize {
		d.code(code[at:min(at+stretchSize, len(code))])
		out = append(out, d.stretch(at)...)
	}
	return out
}

// A layout says how to gather a module.
type layout struct {
	Size int `json:"size"`
	// The idioms have the highest tokens, in order. A lower token is that byte.
	Idioms []idiom `json:"idioms"`
}

// A stretch is the part of a module from some place on.
type stretch struct {
	At    int   `json:"at"`
	Piles []int `json:"piles"` // their sizes
}

// verbatim is the idiom that every dealer has.
const verbatim = "$bytes"

type dealer struct {
	idioms []idiom
	first  int             // the token of idioms[0]
	tokens map[string]byte // by the idiom's text
	opened [256][]byte     // the tokens of the idioms that start with each byte, longest first
	piles  [][]byte
	// The latest value of each hole, by its first pile.
	numbers [256][maxNumber]byte
	words   [256]int32
}

func newDealer(texts []string) *dealer {
	texts = append(slices.Clip(texts), verbatim)
	idioms, piles := parseIdioms(texts)
	d := &dealer{idioms: idioms, first: 256 - len(idioms), tokens: map[string]byte{}, piles: make([][]byte, piles)}
	for i, steps := range idioms {
		token := byte(d.first + i)
		d.tokens[texts[i]] = token
		if steps[0].kind() == literal {
			d.opened[steps[0]] = append(d.opened[steps[0]], token)
		}
	}
	for _, tokens := range d.opened {
		slices.SortStableFunc(tokens, func(a, b byte) int { return len(d.idiom(b)) - len(d.idiom(a)) })
	}
	return d
}

func (d *dealer) idiom(token byte) idiom { return d.idioms[int(token)-d.first] }

// code deals any bytes, by the longest idiom that fits at each place.
func (d *dealer) code(code []byte) {
	for len(code) > 0 {
		tokens := d.opened[code[0]]
		i := slices.IndexFunc(tokens, func(token byte) bool { return fits(d.idiom(token), code) })
		switch {
		case i >= 0:
			code = d.put(tokens[i], code)
		case int(code[0]) < d.first:
			d.piles[0] = append(d.piles[0], code[0])
			code = code[1:]
		default:
			d.verbatim(code[:1])
			code = code[1:]
		}
	}
}

// fits reports whether code starts with an idiom of bytes and numbers.
func fits(steps idiom, code []byte) bool {
	var value uint64
	for _, s := range steps {
		if s.kind() == literal {
			if len(code) == 0 || code[0] != byte(s) {
				return false
			}
			code = code[1:]
			continue
		}
		count := uint64(1)
		if s.kind() == nearList {
			count += min(value, uint64(len(code)))
		}
		for range count {
			size := numberSize(code)
			if size == 0 {
				return false
			}
			value = valueOf(code[:size])
			code = code[size:]
		}
	}
	return true
}

// numberSize returns 0 unless code starts with a number.
func numberSize(code []byte) int {
	return 1 + slices.IndexFunc(code[:min(len(code), maxNumber)], func(b byte) bool { return b < 0x80 })
}

func valueOf(number []byte) (value uint64) {
	for i, b := range number {
		value |= uint64(b&0x7f) << (7 * i)
	}
	return value
}

// put deals the idiom that data starts with, and returns the rest.
func (d *dealer) put(token byte, data []byte) []byte {
	d.piles[0] = append(d.piles[0], token)
	var value uint64
	for _, s := range d.idiom(token) {
		switch s.kind() {
		case literal:
			data = data[1:]
		case word, nearWord:
			d.word(s, int32(binary.LittleEndian.Uint32(data)))
			data = data[4:]
		case nearList:
			for range value + 1 {
				data = data[d.number(s, data):]
			}
		default:
			size := d.number(s, data)
			value = valueOf(data[:size])
			data = data[size:]
		}
	}
	return data
}

// number deals the number that code starts with, and returns its size.
func (d *dealer) number(s step, code []byte) int {
	size := numberSize(code)
	pile, latest := s.pile(), &d.numbers[s.pile()]
	for i, b := range code[:size] {
		if s.kind() == nearNumber || s.kind() == nearList {
			b, latest[i] = b&0x80|(b-latest[i])&0x7f, b
		}
		d.piles[pile] = append(d.piles[pile], b)
		if s.kind() != address {
			pile = s.pile() + 1
		}
	}
	return size
}

func (d *dealer) word(s step, value int32) {
	if s.kind() == nearWord {
		value, d.words[s.pile()] = value-d.words[s.pile()], value
	}
	d.number(s&0xff|number<<8, binary.AppendVarint(nil, int64(value)))
}

func (d *dealer) verbatim(data []byte) {
	token := d.tokens[verbatim]
	pile := d.idiom(token)[0].pile()
	d.piles[0] = append(d.piles[0], token)
	d.piles[pile] = binary.AppendUvarint(d.piles[pile], uint64(len(data)))
	d.piles[pile+1] = append(d.piles[pile+1], data...)
}

// stretch returns what has been dealt since the last one, which belongs at a place in the module.
func (d *dealer) stretch(at int) [][]byte {
	s, piles := stretch{At: at}, d.piles
	for _, pile := range piles {
		s.Piles = append(s.Piles, len(pile))
	}
	d.piles = make([][]byte, len(piles))
	return append([][]byte{line(s)}, piles...)
}

func line(value any) []byte {
	text, _ := json.Marshal(value) // it holds only whole numbers and strings
	return append(text, '\n')
}
