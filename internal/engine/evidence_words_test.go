package engine

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/report"
)

const (
	spellHit = "[Tue Mar 04 20:15:01 2025] You hit a bog rat for 400 points of fire damage by Ember Dart.\n"
	critHit  = "[Tue Mar 04 20:15:02 2025] You hit a bog rat for 800 points of fire damage by Ember Dart. (Critical)\n"
	meleeHit = "[Tue Mar 04 20:15:03 2025] You slash a bog rat for 40 points of damage.\n"
)

func TestVerdictsOnPlay(t *testing.T) {
	var alternating, loaded string
	for i := range 200 {
		alternating += fmt.Sprint(i/2%10+1+10*(i%2), " ")
	}
	for face := range 6 {
		loaded += fmt.Sprintf(`%d,%d\n`, face+1, 100+20*face)
	}
	log := fmt.Sprintf(`"files": {"f": %q}`, strings.Repeat(spellHit, 3)+critHit+meleeHit+meleeHit)
	for _, c := range [][3]string{
		// Three or more in 400 at 1/512 have the chance 4.46%, and no lower count is as unlikely.
		{"check", `["1/512"], "saw": ["3/400"]`, "Your counts probably do not fit: 0.195% would give a count as far off as 3 in 400 only about 1 time in 22."},
		{"check", `["26%"], "saw": ["2822/10907"]`, "Your counts fit: 25.9% is what 26% can give by chance."},
		{"check", `["26%"], "saw": ["410/1000"]`, "Your counts do not fit: 26% would almost never give a count as far off as 410 in 1,000."},
		{"check", `["0%"], "saw": ["1/10"]`, "Your counts do not fit: 1 in 10 is impossible at 0%."},
		{"check", `["26%"], "saw": ["3/10"]`, "Your counts are too few to tell: 26% could give 3 in 10, but so could anything from 8.73% to 61.9%."},
		{"check", `["1/512"], "saw": ["3/400", "0/100"]`, "Your counts are too few to tell: the model could give them, but so could a wrong one."},
		{"check", `["26%"], "saw": ["260/1000", "290/1000", "260/1000", "262/1000"]`, `Your counts fit: taken alone, "290/1000" looks off, but among 4 rows chance can do that.`},
		{"check", `["26%", "30%"], "saw": ["2822/10907"]`, "Your counts could come from 26%, but do not fit 30%."},
		{"check", `["d20"], "rolls": "f", "files": {"f": "` + alternating + `"}`, "The faces look fair, but their order is suspect: high and low alternate too often."},
		{"check", `["d6"], "rolls": "f", "files": {"f": "` + loaded + `"}`, "Your rolls do not fit: the model would almost never give results so far off."},
		{"check", `["d6"], "rolls": "f", "files": {"f": "3 7 2"}`, "Your rolls do not fit the model: the roll of 7 on line 1 is impossible under it."},
		{"fit", `["chance(x)"], "saw": ["3/10"], "for": ["x=0..100%"]`, "x is most likely 30%, and could be anywhere from 8.73% to 61.94%."},
		{"fit", `["chance(x)"], "saw": ["30/100"], "for": ["x=0..10%"]`, "No value of x that was tried fits your counts, not even the likeliest, 10%."},
		{"samples", `["56%", "57%"], "rate": "0,5"`, "You need about 19,300 hits, which takes 10.7 hours."},
		{"samples", `["50%"], "within": "±10%"`, "You need 97 hits."},
		{"log", `["f"], ` + log, "25% of 4 spell hits and 0% of 2 melee hits were crits."},
		{"log", `["f"], "spell": "ember dart", ` + log, "With Ember Dart, 25% of 4 spell hits were crits."},
	} {
		if got := verdictOf(t, c[0], `{"subjects": `+c[1]+`}`); got != c[2] {
			t.Errorf("%s %.80s: %s", c[0], c[1], got)
		}
	}
}

func TestPastedRolls(t *testing.T) {
	for _, c := range []struct {
		text  string
		rolls int64
		doubt bool
	}{
		{"3, 17, 20", 3, false}, {"3 17 20", 3, false}, {"3,17,20", 3, false}, {"3,17", 2, false}, {"3,17\n3,4\n20,1", 6, false},
		{"face,count\n1,14\n2,9\n20,11", 34, false}, {"1,40\n20,35", 75, false}, {"1,14\n2,9\n20,11", 6, true},
		{"1,100\n2,120\n20,140\n", 360, false}, {"1,100,\n2,120,\n20,140,\n", 360, false}, {"1 100\n2 120\n20 140\n", 360, false},
	} {
		data, notes := weighed[*report.Check](t, fields{"subjects": []string{"d20"}, "rolls": "pasted text", "files": map[string]string{"pasted text": c.text}})
		if data.Count != c.rolls || strings.Contains(notes, "face,count") != c.doubt {
			t.Errorf("%q: %d rolls. %s", c.text, data.Count, notes)
		}
	}
}

func TestHitsOfAnotherKindAreNeverTestedInSilence(t *testing.T) {
	for log, want := range map[string]string{spellHit + critHit + meleeHit: "Only the log's spell hits", meleeHit + meleeHit: "those tested are melee hits"} {
		data, notes := weighed[*report.Check](t, fields{"subjects": []string{"eq:crit", "crit_chance=26%"}, "log": []string{"f"}, "files": map[string]string{"f": log}})
		if data.Count != 2 || !strings.Contains(notes, want) {
			t.Errorf("%d hits. %s", data.Count, notes)
		}
	}
}

// A stream is a file as a browser hands it over: it can only be read.
type stream struct {
	io.Reader
	close func()
}

func (stream) Stat() (fs.FileInfo, error) { return nil, errors.ErrUnsupported }
func (s stream) Close() error             { s.close(); return nil }

func TestSeveralLogsAreReadInTurn(t *testing.T) {
	names := []string{"b.txt", "c.txt", "a.txt"}
	for _, f := range []fields{
		{"command": "log", "subjects": names},
		{"command": "check", "subjects": []string{"eq:crit", "crit_chance=50%"}, "log": names},
		{"command": "fit", "subjects": []string{"eq:crit"}, "log": names, "rule": "crit_chance"},
	} {
		var events []string
		req := request(t, f)
		req.Open = func(name string) (fs.File, error) {
			events = append(events, name)
			return stream{strings.NewReader(spellHit + critHit), func() { events = append(events, "closed") }}, nil
		}
		r, err := Run(t.Context(), req)
		if err != nil || !slices.Equal(events, []string{"b.txt", "closed", "c.txt", "closed", "a.txt", "closed"}) {
			t.Fatalf("%v: %v, %v", f, events, err)
		}
		if log, ok := r.Data.(*report.Log); ok && log.Groups[0].Hits != 6 {
			t.Errorf("%+v", log.Groups)
		}
	}
}

func TestAFileOfTheWrongKindIsNamed(t *testing.T) {
	noise := make([]byte, 3000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	asks := map[string]fields{
		"rolls":      {"command": "check", "subjects": []string{"d20"}, "rolls": "f"},
		"counts":     {"command": "fit", "subjects": []string{"chance(x)"}, "counts": "f", "for": []string{"x=0..1"}},
		"history":    {"command": "check", "subjects": []string{"d20"}, "rolls": "f", "gaps": "rarity=5"},
		"combat log": {"command": "log", "subjects": []string{"f"}},
	}
	forms := fault.Wording{Forms: true, Setting: func(fault.Setting) string { return "a field" }, Command: func(fault.Command) string { return "a view" }}
	for _, c := range []struct{ text, kind, suits string }{
		{"\x89PNG\r\n\x1a\n" + string(noise), "a picture", ""},
		{"\xff\xd8\xff\xe0" + string(noise), "a picture", ""},
		{"%PDF-1.4\n1 0 obj\n", "a PDF", ""},
		{"PK\x03\x04" + string(noise), "a workbook", ""},
		{string(noise), "not a text file", ""},
		{spellHit, "is a combat log", "combat log"},
		{"3/4 20:15:07.123  SPELL_DAMAGE,Player-1,\"Aldwyn\",0x511\n", "is a combat log", "combat log"},
		{"crits,hits\n" + strings.Repeat("531,2000\n", 1000), "a table of counts", "rolls counts history"},
		{"3, 17, 20", "a list of rolls", "rolls counts history"},
		{`{"list": []}`, "JSON", "rolls counts history"},
	} {
		for wanted, f := range asks {
			if strings.Contains(c.suits, wanted) {
				continue
			}
			req := request(t, f)
			req.Open = func(string) (fs.File, error) { return stream{strings.NewReader(c.text), func() {}}, nil }
			_, err := Run(t.Context(), req)
			if !errors.Is(err, fault.Input) {
				t.Fatalf("%.20q as %s: %v", c.text, wanted, err)
			}
			text := forms.Error(err)
			is, rest, _ := strings.Cut(text, " wanted is ")
			if !strings.Contains(is, c.kind) || !strings.Contains(rest, wanted) || strings.Contains(text, "--") || strings.Contains(text, "luck ") {
				t.Errorf("%.20q as %s: %s", c.text, wanted, text)
			}
		}
	}
}
