package anydice

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/luck/luck/internal/ir"
)

type tokenKind uint8

const (
	tokEnd tokenKind = iota
	tokNumber
	tokVariable
	tokWord
	tokString // with its quotes
	tokSign   // any other character. Those of <=, >=, != and .. are tokens of their own
	tokOpen   // a comment or a string that never ends
)

type token struct {
	kind       tokenKind
	text       string
	start, end int
}

// scan returns the first token of text from a place on.
func scan(text string, at int) token {
	for {
		at = len(text) - len(strings.TrimLeftFunc(text[at:], isBlank))
		if at == len(text) {
			return token{start: at, end: at}
		}
		kind, size := measure(text[at:])
		if text[at] != '\\' || kind == tokOpen {
			return token{kind, text[at : at+size], at, at + size}
		}
		at += size
	}
}

// isBlank also holds for what comes unseen with text that is copied from a web page.
func isBlank(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }

// measure returns the kind and the size of the token that starts text. A comment measures as a string does.
func measure(text string) (kind tokenKind, size int) {
	if text[0] == '"' || text[0] == '\\' {
		if end := strings.IndexByte(text[1:], text[0]); end >= 0 {
			return tokString, end + 2
		}
		return tokOpen, 1
	}
	kind = kindOf(text[0])
	_, size = utf8.DecodeRuneInString(text)
	for kind != tokSign && size < len(text) && kindOf(text[size]) == kind {
		size++
	}
	return kind, size
}

func kindOf(c byte) tokenKind {
	switch {
	case '0' <= c && c <= '9':
		return tokNumber
	case 'A' <= c && c <= 'Z' || c == '_':
		return tokVariable
	case 'a' <= c && c <= 'z':
		return tokWord
	}
	return tokSign
}

// Plainly reports whether text looks like AnyDice, with or without mistakes: it starts
// as such a program does, and has an output or a function.
func Plainly(text string) bool {
	if !strings.Contains(text, "output") && !strings.Contains(text, "function") {
		return false
	}
	first := scan(text, 0)
	switch next := scan(text, first.end); first.text {
	case "output", "function", "loop", "set", "if":
	default:
		if first.kind != tokVariable || next.text != ":" {
			return false
		}
	}
	for before, tok := (token{}), first; tok.kind != tokEnd && tok.kind != tokOpen; {
		next := scan(text, tok.end)
		apart := tok.start == 0 || before.end < tok.start || before.kind != tokVariable
		assigns := next.text == "=" || (next.text == "+" || next.text == "-") && scan(text, next.end).text == "="
		runsOn := next.kind == tokEnd || next.start == tok.end && next.text[0] == '_' || strings.ContainsAny(next.text[:1], "*/^<>;),.")
		if apart && (tok.text == "function" && next.text == ":" || tok.text == "output" && !assigns && !runsOn) {
			return true
		}
		before, tok = tok, next
	}
	return false
}

// reading returns the text of a span on one line, without comments.
func reading(span ir.Span) string {
	var out strings.Builder
	text := span.Text()
	for tok, end := scan(text, 0), 0; tok.kind != tokEnd; tok, end = scan(text, tok.end), tok.end {
		if tok.start > end {
			out.WriteByte(' ')
		}
		out.WriteString(tok.text)
	}
	return out.String()
}
