package words

import (
	"strings"
	"testing"
	"unicode"
)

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
		"1.000.000": "1000000", "1'000": "1000", "1\u00a0000": "1000", "1.000.5": "1.000.5",
		"1,5": "1,5", "0,500": "0,500", "1,000 000": "1,000 000", "2 * k": "2 * k", "1e3": "1e3",
	} {
		got := Amount(text)
		if got != want {
			t.Errorf("Amount(%q) is %q, want %q", text, got, want)
		}
	}
}

func TestRate(t *testing.T) {
	for text, want := range map[string]string{
		"1 in 512": "1/512", "1 Out Of 512": "1/512", "one in every 5k": "1/5e3", "3 per 1,000": "3/1000", "1 / 5 000": "1/5000",
		"1 in 1E6": "1/1e6", "1 in 2e-1": "1/2e-1", "1/2T": "1/2e12", ".5  in  10": ".5/10", "+1 in 5": "+1/5", "1 in 5\u00a0000": "1/5000",
		"1-in-20 chance": "1/20", "1 in 1.000.000": "1/1000000", "1 in 21,3": "1/21.3", "1/12.5": "1/12.5", "1,5 in 100": "1.5/100",
		"0,2%": "0.2%", "0,125 %": "0.125%", "12,5": "12.5", "1,250%": "1,250%", "n / 100": "n / 100", "d20 == 20": "d20 == 20",
		"1/85.333": "1/85.333?", "1 in 8.192": "1/8.192?", "1 in 12.000": "!", "1/2.500": "!",
	} {
		got, doubt, err := Rate(text)
		if err != nil {
			got = "!"
		} else if doubt.String() != "" {
			got += "?"
		}
		if got != want {
			t.Errorf("Rate(%q) is %q, want %q", text, got, want)
		}
	}
}

func TestCount(t *testing.T) {
	for text, want := range map[string]string{"1,5k": "1.5e3", "2,25M": "2.25e6", "1,500k": "1500e3", "1,5": "1,5", "a,5k": "a,5k", "12,000": "12000"} {
		if got, _, err := Count(text); got != want || err != nil {
			t.Errorf("Count(%q) is %q, %v; want %q", text, got, err, want)
		}
	}
}

func FuzzRate(f *testing.F) {
	for _, text := range []string{"1 out of 512", "0,2%", "1/12.000", "one in 5k", "1 in 21,3"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		notDigit := func(r rune) bool { return r < '0' || r > '9' }
		digits := func(text string) string { return strings.Join(strings.FieldsFunc(text, notDigit), "") }
		got, _, err := Rate(text)
		if err == nil && !strings.ContainsFunc(got, unicode.IsLetter) && !strings.HasSuffix(digits(got), digits(text)) {
			t.Errorf("Rate(%q) is %q, which has other digits", text, got)
		}
	})
}
