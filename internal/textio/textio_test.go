package textio

import (
	"strings"
	"testing"
)

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const want = "1–6\né\n"
	for name, data := range map[string]string{
		"clean":           want,
		"byte-order mark": "\ufeff" + want,
		"two marks":       "\ufeff\ufeff" + want,
		"CRLF":            "1–6\r\né\r\n",
		"stray zeros":     "1–6\x00\né\x00\x00\x00\n",
		"Windows-1252":    "1\x966\n\xe9\n",
		"CR":              "1–6\ré\r",
		"DOS":             "1–6\r\r\né\r\n\x1a",
		"UTF-16LE":        "\xff\xfe1\x00\x13\x206\x00\r\x00\n\x00\xe9\x00\n\x00",
		"UTF-16BE":        "\xfe\xff\x001\x20\x13\x006\x00\n\x00\xe9\x00\n",
	} {
		if got := Decode([]byte(data)); got != want {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestUnmarkedUTF16KeepsItsLatinLetters(t *testing.T) {
	for _, data := range []string{"d\x006\x00\r\x00\n\x00\xe9\x00", "\x00d\x006\x00\r\x00\n\x00\xe9"} {
		if got := Decode([]byte(data)); got != "d6\né" {
			t.Errorf("%q: got %q", data, got)
		}
	}
}

func TestAWrittenReplacementCharacterStays(t *testing.T) {
	for data, want := range map[string]string{
		"\ufffd":                     "\ufffd",
		"é\ufffd\ufffdя":             "é\ufffd\ufffdя",
		"\xe9\ufffd\x96":             "é\ufffd–",
		"\xff\xfea\x00\xfd\xffb\x00": "a\ufffdb",
	} {
		if got := Decode([]byte(data)); got != want {
			t.Errorf("%q: got %q, want %q", data, got, want)
		}
	}
}

func TestMisreadOnlyWhereLettersAreLost(t *testing.T) {
	for data, want := range map[string]bool{
		"#\x00 \x00\x4f\x04":    true,
		"\x00#\x00 \x04\x4f":    true,
		"1\x00\x13\x206\x00":    true,
		"d\x006\x00\xe9\x00":    false,
		"\x00d\x006\x00\xe9":    false,
		"\xff\xfe#\x00\x4f\x04": false,
		"d6\x00 # я":            false,
		"\x00\x00d6":            false,
		"\x00":                  false,
		"":                      false,
	} {
		for cut := range len(data) + 1 {
			var u Unmarked
			u.Watch([]byte(data[:cut]))
			u.Watch([]byte(data[cut:]))
			if u.Misread() != want {
				t.Errorf("%q, cut at %d: misread is %v", data, cut, !want)
			}
		}
	}
}

func TestNoLetterIsCutInTwo(t *testing.T) {
	for n := range 300 {
		for _, c := range [][2]string{{"", ""}, {"\x96", "–"}, {"\xe9", "é"}} {
			rest := strings.Repeat("a", n%4) + strings.Repeat("😀", n)
			if got := Decode([]byte(c[0] + rest)); got != c[1]+rest {
				t.Fatalf("%q: got %q", c[0]+rest, got)
			}
		}
	}
}
