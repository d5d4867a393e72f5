package subject

import (
	"slices"
	"testing"
	"unicode"
)

func TestSplit(t *testing.T) {
	for text, want := range map[string][]string{
		" a=1\tb=max(1, 2)  c={d4, d6}kh1 ": {"a=1", "b=max(1, 2)", "c={d4, d6}kh1"},
		`+"Fierce Eye" -'a b' k="( x"`:      {`+"Fierce Eye"`, `-'a b'`, `k="( x"`},
		"+hunter's-mark +lori's":            {"+hunter's-mark", "+lori's"},
	} {
		if got := Split(text, unicode.IsSpace); !slices.Equal(got, want) {
			t.Errorf("%s: got %q", text, got)
		}
	}
}
