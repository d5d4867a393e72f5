package engine

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/luck/luck/internal/report"
)

func TestFileEncodings(t *testing.T) {
	for _, c := range []struct{ file, data, mean string }{
		{"m.luck", "\xff\xfed\x006\x00\r\x00\n\x00", "7/2"},
		{"b.yaml", "\xfe\xff\x00" + strings.Join(strings.Split("game: d3\r\nroll: d6", ""), "\x00"), "7/2"},
		{"m.luck", "pick(\"Gl\xfcck\", \"Gl\xe4ck\") == \"Glück\"", "1/2"},
		{"b.yaml", "game: d3\nroll: d6 # caf\xe9", "7/2"},
		{"m.luck", "\n1\x968", "9/2"},
		{"m.luck", "pick(\"\ufffd\", \"ï¿½\") == \"ï¿½\"", "1/2"},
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

func TestUnmarkedUTF16IsNamedWhereItIsMisread(t *testing.T) {
	model := fields{"subjects": []string{"f.luck"}}
	counts := fields{"command": "check", "subjects": []string{"25%"}, "counts": "f.csv"}
	for _, c := range []struct {
		ask          fields
		text         string
		opens, named bool
	}{
		{model, "d6 # épée\n", true, false},
		{model, "d6 # меч\n", true, true},
		{model, "1–6\n", false, true},
		{counts, "label,crits,hits\népée,1,4\n", true, false},
		{counts, "label,crits,hits\nмеч,1,4\n", true, true},
		{counts, "label,crits,hits\nsword,１,４\n", false, true},
	} {
		for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
			data, _ := unicode.UTF16(order, unicode.IgnoreBOM).NewEncoder().String(c.text)
			req := request(t, c.ask)
			req.Files = map[string]string{"f.luck": data, "f.csv": data}
			r, err := Run(t.Context(), req)
			said := fmt.Sprint(err)
			if err == nil {
				said = fmt.Sprint(r.Notes)
			}
			if (err == nil) != c.opens || strings.Contains(said, "UTF-16 with no byte-order mark") != c.named {
				t.Errorf("%q: error %v, said %s", data, err, said)
			}
		}
	}
}
