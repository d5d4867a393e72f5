package engine

import (
	"fmt"
	"strings"
	"testing"
)

func TestFileEncodings(t *testing.T) {
	const warning = "line 2 is not UTF-8"
	for _, c := range []struct {
		file, data    string
		opens, warned bool
	}{
		{"m.luck", "\xff\xfed\x006\x00\r\x00\n\x00", true, false},
		{"b.yaml", "\xfe\xff\x00" + strings.Join(strings.Split("game: d3\r\nroll: d6", ""), "\x00"), true, false},
		{"m.luck", "\nif d2 == 1 then \"Gl\xfcck\" else \"Pech\"", true, true},
		{"b.yaml", "game: d3\nroll: d6 # caf\xe9", true, true},
		{"m.luck", "\n1\x966", false, true},
		{"b.yaml", "game: d3\nroll:\xa0d6", false, true},
	} {
		req := request(t, fields{"subjects": []string{c.file}})
		req.Files = map[string]string{c.file: c.data} // JSON would mend the bytes
		r, err := Run(t.Context(), req)
		said := fmt.Sprint(err)
		if err == nil {
			said = fmt.Sprint(r.Notes)
		}
		if (err == nil) != c.opens || strings.Contains(said, warning) != c.warned {
			t.Errorf("%q: error %v, said %s", c.data, err, said)
		}
	}
}
