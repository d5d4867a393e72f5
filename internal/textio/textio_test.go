package textio

import (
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
