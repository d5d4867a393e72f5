// Package glyphs makes users' text safe to show, measures it and fits it into
// a width.
package glyphs

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// Clean returns s as one line that no terminal, and no XML parser, will take
// for anything but text. White space becomes a space. Control characters,
// marks that reorder text, and bytes that are not UTF-8 become U+FFFD.
func Clean(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case ' ' <= r && r <= '~':
			return r
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r), r == 0xFFFE, r == 0xFFFF:
			return utf8.RuneError
		}
		return r
	}, s)
}

// A Measure gives the width of a rune, in any unit.
type Measure func(rune) float64

// Terminal measures in the columns of a terminal.
func Terminal() Measure { return runeColumns }

func runeColumns(r rune) float64 {
	if r < 0x300 {
		return 1
	}
	if unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf) {
		return 0
	}
	switch width.LookupRune(r).Kind() {
	case width.EastAsianWide, width.EastAsianFullwidth:
		return 2
	}
	return 1
}

// Columns returns how many columns of a terminal s takes.
func Columns(s string) int { return int(Terminal().Width(s)) }

// Width returns the width of s.
func (m Measure) Width(s string) float64 {
	var w float64
	for _, r := range s {
		w += m(r)
	}
	return w
}

// Widest returns the greatest width among texts.
func (m Measure) Widest(texts []string) float64 {
	var w float64
	for _, s := range texts {
		w = max(w, m.Width(s))
	}
	return w
}

// Shorten returns s, cut in the middle if it is wider than limit. Labels that
// are compared tend to differ at one end, so both ends are kept.
func (m Measure) Shorten(s string, limit float64) string {
	if m.prefix(s, limit) == len(s) {
		return s
	}
	limit -= m('…')
	head := s[:m.prefix(s, limit*0.55)]
	limit -= m.Width(head)
	tail := len(s)
	for {
		r, size := utf8.DecodeLastRuneInString(s[:tail])
		limit -= m(r)
		if limit < 0 || size == 0 {
			return head + "…" + s[tail:]
		}
		tail -= size
	}
}

// Wrap breaks s into lines no wider than limit, at spaces where it can. If
// lines is positive there are at most so many, and the last is shortened.
func (m Measure) Wrap(s string, limit float64, lines int) []string {
	var out []string
	for {
		end := m.prefix(s, limit)
		if end == len(s) || len(out)+1 == lines {
			return append(out, m.Shorten(s, limit))
		}
		space, joint := strings.LastIndexByte(s[:end+1], ' '), strings.LastIndexAny(s[:end], "-_,(")
		switch {
		case space > 0:
			end = space
		case joint > 0:
			end = joint + 1
		case end == 0:
			_, end = utf8.DecodeRuneInString(s)
		}
		out = append(out, strings.TrimRight(s[:end], " "))
		s = strings.TrimLeft(s[end:], " ")
		if s == "" {
			return out
		}
	}
}

// prefix returns the length in bytes of the longest start of s that fits.
func (m Measure) prefix(s string, limit float64) int {
	limit += 1e-6 // so that a text fits its own width, however that was summed
	for i, r := range s {
		limit -= m(r)
		if limit < 0 {
			return i
		}
	}
	return len(s)
}
