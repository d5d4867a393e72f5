package engine

import (
	"strings"
	"testing"

	"github.com/luck/luck/internal/report"
)

func TestFileEncodings(t *testing.T) {
	for _, c := range []struct{ file, data, mean string }{
		{"m.luck", "\xff\xfed\x006\x00\r\x00\n\x00", "7/2"},
		{"b.yaml", "\xfe\xff\x00" + strings.Join(strings.Split("game: d3\r\nroll: d6", ""), "\x00"), "7/2"},
		{"m.luck", "pick(\"Gl\xfcck\", \"Gl\xe4ck\") == \"Glück\"", "1/2"},
		{"b.yaml", "game: d3\nroll: d6 # caf\xe9", "7/2"},
		{"m.luck", "\n1\x968", "9/2"},
	} {
		req := request(t, fields{"subjects": []string{c.file}})
		req.Files = map[string]string{c.file: c.data} // JSON would mend the bytes
		r, err := Run(t.Context(), req)
		if err != nil {
			t.Fatalf("%q: %v", c.data, err)
		}
		if got := r.Data.(*report.Odds).Answers[0].Mean.String(); got != c.mean {
			t.Errorf("%q: the mean is %s, want %s", c.data, got, c.mean)
		}
	}
}
