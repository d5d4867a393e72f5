package glyphs

import (
	"slices"
	"testing"
)

func TestClean(t *testing.T) {
	got, want := Clean("a\tb\r\n\x1b[2J\u009b\u202e\xff é日"), "a b  \uFFFD[2J\uFFFD\uFFFD\uFFFD é日"
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestColumns(t *testing.T) {
	for s, want := range map[string]int{"d20": 3, "日本": 4, "e\u0301": 1, "🎲": 2, "±█": 2} {
		got := Columns(s)
		if got != want {
			t.Errorf("%q takes %d columns, want %d", s, got, want)
		}
	}
}

func TestWrap(t *testing.T) {
	for _, c := range []struct {
		text  string
		limit float64
		lines int
		want  []string
	}{
		{"", 5, 0, []string{""}},
		{"to be or not", 5, 0, []string{"to be", "or", "not"}},
		{"glyph-of-courage", 10, 0, []string{"glyph-of-", "courage"}},
		{"日本語", 5, 0, []string{"日本", "語"}},
		{"日本", 1, 0, []string{"日", "本"}},
		{"first 0123456789", 7, 2, []string{"first", "012…789"}},
	} {
		got := Terminal().Wrap(c.text, c.limit, c.lines)
		if !slices.Equal(got, c.want) {
			t.Errorf("%q wraps to %q, want %q", c.text, got, c.want)
		}
	}
}
