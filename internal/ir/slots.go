package ir

import "math/bits"

// A slotSet is a set of the slots of one function.
type slotSet []uint64

func (s slotSet) has(i int) bool { return s[i/64]&(1<<(i%64)) != 0 }
func (s slotSet) remove(i int)   { s[i/64] &^= 1 << (i % 64) }

func (s slotSet) add(list ...int) {
	for _, i := range list {
		s[i/64] |= 1 << (i % 64)
	}
}

func (s slotSet) join(t slotSet) slotSet {
	for i := range t {
		s[i] |= t[i]
	}
	return s
}

// without returns the members of s that are not in t, which may be nil.
func (s slotSet) without(t slotSet) (list []int) {
	for i, word := range s {
		if t != nil {
			word &^= t[i]
		}
		for ; word != 0; word &= word - 1 {
			list = append(list, 64*i+bits.TrailingZeros64(word))
		}
	}
	return list
}

// split divides a list into the members of s and the rest.
func (s slotSet) split(list []int) (in, out []int) {
	for _, i := range list {
		if s.has(i) {
			in = append(in, i)
		} else {
			out = append(out, i)
		}
	}
	return in, out
}
