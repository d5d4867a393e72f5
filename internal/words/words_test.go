package words

import "testing"

func TestKey(t *testing.T) {
	for name, want := range map[string]string{"Hunter’s Mark": "huntersmark", "LEVEL_20": "level20", "Zoë": "zoë", " - ": ""} {
		got := Key(name)
		if got != want {
			t.Errorf("Key(%q) is %q, want %q", name, got, want)
		}
	}
}

func TestList(t *testing.T) {
	for n, want := range []string{"", "a", "a or b", "a, b or c"} {
		got := List([]string{"a", "b", "c"}[:n], "or")
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAmount(t *testing.T) {
	for text, want := range map[string]string{
		"12,000": "12000", " 1 000 000 ": "1000000", "1,000.5": "1000.5", "100k": "100e3", "1.5 M": "1.5e6", "5.21B": "5.21e9", "2T": "2e12",
		"1,5": "1,5", "0,500": "0,500", "1,000 000": "1,000 000", "2 * k": "2 * k", "1e3": "1e3",
	} {
		got := Amount(text)
		if got != want {
			t.Errorf("Amount(%q) is %q, want %q", text, got, want)
		}
	}
}
