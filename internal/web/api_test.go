package web

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/engine"
)

func TestAnswersAndMistakes(t *testing.T) {
	s := start(t, Options{}, nil)
	for _, c := range []struct {
		command, body string
		status        int
		want          string
	}{
		{"odds", small, 200, `"1/2"`},
		{"odds", "\ufeff" + small, 200, `"1/2"`},
		{"odds", `{"subjects": ["m.luck"], "files": {"m.luck": "2d6 >= 12"}}`, 200, `"1/36"`},
		{"kill", `{"subjects": ["d2"], "life": "2"}`, 200, `"3/2"`},
		{"drop", `{"subjects": ["1/4"], "tries": "2", "summary": true}`, 200, `"7/16"`},
		{"games", "", 200, `"poe"`},
		{"odds", `{"subjects": ["d20 >= dc"]}`, 400, "dc"},
		{"odds", `{"subject": ["d6"]}`, 400, `did you mean \"subjects\"`},
		{"odds", `{"subjects": ["d6"], "Limits": {"Memory": 1}}`, 400, "no field"},
		{"odds", `{"subjects": "d6"}`, 400, "a list of strings"},
		{"odds", `{"params": {"dc": 11}}`, 400, "a string"},
		{"odds", `["d6"]`, 400, "must be an object"},
		{"odds", `d6`, 400, "not JSON"},
		{"odds", `{"subjects": [`, 400, "not JSON"},
		{"odds", small + small, 400, "one question at a time"},
		{"odds", `{"subjects": ["d6"], "life": 2}`, 400, "a string"},
		{"compare", small, 200, `"1/2"`},
		{"kill", small, 400, `as in \"life\": \"1000\"`},
		{"table", small, 400, `such as \"for\": [\"t=1..20\"]`},
		{"table", `{"subjects": ["d6"], "for": ["--for"]}`, 400, `\"for\" cannot read \"--for\"`},
		{"roll", `{"subjects": ["d6"], "n": 1000000}`, 400, `\"n\": 1000000 is past`},
		{"odds", `{"subjects": ["4d6cs>4"]}`, 200, `(\"dialect\": \"roll20\")`},
		{"serve", small, 404, "there are odds"},
		{"odds/more", small, 404, "openapi.json"},
	} {
		s.post("/api/v1/"+c.command, c.body).expect(t, c.status, c.want)
	}
	s.do(t.Context(), http.MethodGet, "/api/v1/odds", "", nil).expect(t, 405, "POST")
	s.post("/", small).expect(t, 405, "/api/v1/")
}

func TestNoFileIsRead(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"m.luck": "d6", "b.yaml": "game: d3\nskill: hit", "c.csv": "crits,hits\n1,2"} {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	absolute, _ := filepath.Abs("m.luck")
	quoted, _ := json.Marshal(absolute)
	s := start(t, Options{}, nil)
	for _, c := range [][2]string{
		{"odds", `{"subjects": ["m.luck"]}`},
		{"odds", `{"subjects": [` + string(quoted) + `]}`},
		{"odds", `{"subjects": ["-"]}`},
		{"odds", `{"subjects": ["b.yaml"]}`},
		{"odds", `{"subjects": ["d6"], "pack": ["b.yaml"]}`},
		{"log", `{"subjects": ["c.csv"]}`},
		{"check", `{"subjects": ["chance(1/2)"], "counts": "c.csv"}`},
		{"check", `{"subjects": ["chance(1/2)"], "log": ["c.csv"]}`},
		{"check", `{"subjects": ["d6"], "rolls": "c.csv"}`},
	} {
		s.post("/api/v1/"+c[0], c[1]).expect(t, 400, "do not hold it")
		question := fmt.Sprintf(`{"command": %q, "request": %s`, c[0], c[1])
		s.post("/ask", question+"}").expect(t, 200, "do not hold it")
		s.post("/ask", question+`, "uploads": [{"name": "other", "size": 0}]}`).expect(t, 200, "the page has no file")
	}
	s.do(t.Context(), http.MethodGet, "/m.luck", "", nil).expect(t, 404, "")
}

func TestBodyLimit(t *testing.T) {
	s := start(t, Options{}, nil)
	padded := func(body string, size int) string { return body + strings.Repeat(" ", size-len(body)) }
	s.post("/api/v1/odds", padded(small, maxBody)).expect(t, 200, `"1/2"`)
	s.post("/api/v1/odds", padded(small, maxBody+1)).expect(t, 413, "limit is 1 MB")
	s.post("/api/v1/odds", padded(small, 8*maxBody)).expect(t, 413, "limit is 1 MB")
	s.post("/ask", padded("{}", 2*maxBody)).expect(t, 413, "limit is 1 MB")
}

func TestAnUploadMayPassTheBodyLimit(t *testing.T) {
	hits := "damage,crit\n" + strings.Repeat("100,no\n200,yes\n", 123_456)
	question := `{"command": "log", "request": {"subjects": ["hits.csv"]}, "uploads": [{"name": "hits.csv", "size": ` + strconv.Itoa(len(hits)) + `}]}`
	start(t, Options{}, nil).post("/ask", question+"\n"+hits).expect(t, 200, "246,912")
}

func TestLimitsAreLowerThanTheCommandLines(t *testing.T) {
	l := newServer(Options{}).Limits
	if l.Memory >= budget.DefaultMemory || l.Cells >= engine.DefaultCells || l.Work >= budget.DefaultWork || l.States >= budget.DefaultStates ||
		l.Memory <= 0 || l.Cells <= 0 || l.Work <= 0 || l.States <= 0 {
		t.Errorf("the limits are %+v", l)
	}
}

func TestLimitsReachTheEngine(t *testing.T) {
	for _, c := range []struct {
		limits           engine.Limits
		command, request string
	}{
		{engine.Limits{Limits: budget.Limits{Memory: 100 << 10}}, "odds", `{"subjects": ["500d6"], "exact": true, "summary": true}`},
		{engine.Limits{Limits: budget.Limits{Work: 1000}}, "odds", `{"subjects": ["500d6"], "summary": true}`},
		{engine.Limits{Limits: budget.Limits{States: 10}}, "odds", `{"subjects": ["let a = 0; let b = 0; repeat 3 { a += d6 + b; b = max(a, b, d20) }; a * b"]}`},
		{engine.Limits{Cells: 10}, "table", `{"subjects": ["d20 >= t"], "for": ["t=1..20"]}`},
	} {
		start(t, Options{}, nil).post("/api/v1/"+c.command, c.request).expect(t, 200, "")
		s := start(t, Options{Limits: c.limits}, nil)
		s.post("/api/v1/"+c.command, c.request).expect(t, 400, "limit")
		s.post("/ask", fmt.Sprintf(`{"command": %q, "request": %s}`, c.command, c.request)).expect(t, 200, "limit")
	}
}
