package subject

import (
	"strings"
	"unicode"
)

// Split cuts text at the separators that stand outside brackets and quotes, and
// drops blank pieces. An apostrophe within a word, as in Hunter's, is no quote.
func Split(text string, separates func(rune) bool) []string {
	var pieces []string
	var quote, previous rune
	depth, start := 0, 0
	cut := func(end, next int) {
		if piece := strings.TrimSpace(text[start:end]); piece != "" {
			pieces = append(pieces, piece)
		}
		start = next
	}
	for i, r := range text {
		switch {
		case quote != 0:
			if r == quote {
				quote = 0
			}
		case r == '"' || r == '\'' && !unicode.IsLetter(previous):
			quote = r
		case r == '(' || r == '[' || r == '{':
			depth++
		case r == ')' || r == ']' || r == '}':
			depth--
		case depth <= 0 && separates(r):
			cut(i, i+len(string(r)))
		}
		previous = r
	}
	cut(len(text), len(text))
	return pieces
}

// SplitAll returns the items of a repeatable flag whose values are lists.
func SplitAll(lists []string) []string {
	var items []string
	for _, list := range lists {
		items = append(items, Split(list, func(r rune) bool { return r == ',' })...)
	}
	return items
}
