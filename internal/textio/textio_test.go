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
		"CR":              "1–6\ré\r",
		"DOS":             "1–6\r\r\né\r\n\x1a",
		"UTF-16LE":        "\xff\xfe1\x00\x13\x206\x00\r\x00\n\x00\xe9\x00\n\x00",
		"UTF-16BE":        "\xfe\xff\x001\x20\x13\x006\x00\n\x00\xe9\x00\n",
	} {
		if got, warning := Decode("f", []byte(data)); got != want || warning != "" {
			t.Errorf("%s: got %q, %q", name, got, warning)
		}
	}
}

func TestOtherEncodingsAreNotSilentlyMisread(t *testing.T) {
	for _, c := range []struct{ name, data, text, warning string }{
		{"Windows-1252", "d6\r\n# caf\xe9\r\n", "d6\n# caf\ufffdE9\n", "f: line 2 is not UTF-8"},
		{"unmarked UTF-16, ASCII", "d\x006\x00\r\x00\n\x00", "d6\n", ""},
		{"unmarked UTF-16, a dash", "\x001\x20\x13\x006\x00\n", "1 \x136\n", "f: line 1 is not UTF-8"},
		{"unmarked UTF-16, Chinese", "#\x00 \x00\x2d\x4e", "# -N", "f: line 1 is not UTF-8"},
		{"unmarked UTF-16, an accent", "\n\x00\xe9\x00", "\n\ufffdE9", "f: line 2 is not UTF-8"},
	} {
		text, warning := Decode("f", []byte(c.data))
		if text != c.text || !strings.HasPrefix(warning, c.warning) || (warning == "") != (c.warning == "") {
			t.Errorf("%s: got %q, %q", c.name, text, warning)
		}
	}
}
