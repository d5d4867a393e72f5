package engine

import (
	"cmp"
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/report"
)

// The commands are tested through the command line, in internal/cli. These tests
// cover what only the other adapters reach.

// fields are those of a request in JSON, and its "command" if that is not odds.
type fields map[string]any

func request(t testing.TB, f fields) Request {
	t.Helper()
	name, _ := f["command"].(string)
	command, err := Find(cmp.Or(name, "odds"))
	if err != nil {
		t.Fatal(err)
	}
	members := map[string]json.RawMessage{}
	for name, value := range f {
		members[name], _ = json.Marshal(value)
	}
	delete(members, "command")
	req, err := command.Decode(members)
	if err != nil {
		t.Fatal(err)
	}
	return *req
}

func ask(t *testing.T, command, body string) (*report.Report, error) {
	t.Helper()
	f := fields{"command": command}
	if err := json.Unmarshal([]byte(body), &f); err != nil {
		t.Fatal(err)
	}
	return Run(t.Context(), request(t, f))
}

// A field has one type wherever it appears, since any command accepts it, and is
// of a type that the adapters know.
func TestTheTableIsConsistent(t *testing.T) {
	types := map[string]reflect.Type{}
	for _, f := range AllFields() {
		switch f.Value.(type) {
		case *string, *bool, *int, **uint64, *[]string, *map[string]string:
		default:
			t.Errorf("%s is a %T", f.Name, f.Value)
		}
		if old := types[f.Name]; old != nil && old != reflect.TypeOf(f.Value) || f.Help == "" {
			t.Errorf("%s has no help, or two types", f.Name)
		}
		types[f.Name] = reflect.TypeOf(f.Value)
	}
	for _, c := range Commands() {
		if got := c.Result.Command(); got != c.Name {
			t.Errorf("%s gives the result of %s", c.Name, got)
		}
	}
}

func TestOtherCommandsFieldsAreIgnored(t *testing.T) {
	r, err := ask(t, "odds", `{"Subjects": ["d6"], "life": "-1", "for": ["?"], "n": 3, "two_runs": true, "me": null}`)
	if err != nil || r.Data.(*report.Odds).Answers[0].Mean.String() != "7/2" {
		t.Errorf("got %v, %v", r, err)
	}
}

func TestRequestsInJSON(t *testing.T) {
	for body, want := range map[string]string{
		`{"subjects": ["d20 >= dc"], "params": {"dc": "11"}, "with": []}`:                           "1/2",
		`{"subjects": ["d20 >= dc", "dc+=5"], "params": {"dc": "11"}}`:                              "1/4",
		`{"subjects": ["m.luck"], "files": {"m.luck": "\ufefflet x = d6\r\nx + x\r\n"}}`:            "7",
		`{"subjects": ["poe:crit"], "params": {"crit_chance": "40%"}, "with": ["lucky-crit"]}`:      "16/25",
		`{"subjects": ["b.YML"], "files": {"b.YML": "game: d3\nroll: thorns\nstats: {damage: 9}"}}`: "9",
	} {
		r, err := ask(t, "odds", body)
		if err != nil {
			t.Errorf("%s: %v", body, err)
		} else if got := r.Data.(*report.Odds).Answers[0].Mean.String(); got != want {
			t.Errorf("%s: got %s, want %s", body, got, want)
		}
	}
}

func TestBadRequests(t *testing.T) {
	for _, c := range [][3]string{
		{"odds", `{"subjects": ["engine_test.luck"]}`, `"files"`},
		{"odds", `{"subjects": ["-"]}`, `"files"`},
		{"odds", `{"subjects": ["d6"], "pack": ["pack.yaml"]}`, `"files"`},
		{"odds", `{"subjects": ["x"], "params": {"x+": "1"}}`, "name of a parameter"},
		{"odds", `{"subjects": ["x"], "params": {"x": "=1"}}`, "value of x"},
		{"odds", `{"subjects": ["d6"], "view": "sideways"}`, "at-least"},
		{"roll", `{"subjects": ["d6"], "n": -1}`, "1 or more"},
	} {
		if _, err := ask(t, c[0], c[1]); !errors.Is(err, fault.Input) || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s %s: got %v, want an error with %s", c[0], c[1], err, c[2])
		}
	}
}

func TestEveryCommandSurvivesAnEmptyRequest(t *testing.T) {
	for _, command := range Commands() {
		if _, err := ask(t, command.Name, `{}`); err != nil && !errors.Is(err, fault.Input) {
			t.Errorf("%s: %v", command.Name, err)
		}
	}
}

func TestAnAdapterMayLowerTheCellLimit(t *testing.T) {
	for cells, refused := range map[int]bool{19: true, 20: false} {
		req := request(t, fields{"command": "table", "subjects": []string{"x", "-x"}, "for": []string{"x=1..10"}})
		req.Limits.Cells = cells
		if _, err := Run(t.Context(), req); errors.Is(err, fault.ErrLimit) != refused || err != nil && !refused {
			t.Errorf("with %d cells: got %v", cells, err)
		}
	}
}

func TestErrorsCountLinesAfterThePrelude(t *testing.T) {
	for text, want := range map[string]string{"luky(3)": "there is no function", "let x = 1\nluky(x)": "line 2: "} {
		req := request(t, fields{"subjects": []string{text}})
		req.Prelude = "def a = 1\ndef b = 2"
		_, err := Run(t.Context(), req)
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

// FuzzRequest puts arbitrary text into each field that the engine parses itself.
func FuzzRequest(f *testing.F) {
	f.Add("d20 >= x", "x+=1", "x=1..3:1/2,7")
	f.Add("d3:hit * x", "damage=d4 +iceblink", "x=0..100%")
	f.Add("1 / x", "x-='(", "x=-1 to 1")
	f.Fuzz(func(t *testing.T, subject, vs, values string) {
		for _, command := range []string{"odds", "table", "roll", "solve", "weights"} {
			req := request(t, fields{"command": command, "subjects": []string{subject}, "vs": []string{vs}, "for": []string{values}, "step": []string{values}})
			req.Limits.Cells, req.Limits.Work, req.Limits.Memory = 50, 1e5, 1<<22
			if _, err := Run(t.Context(), req); err != nil && !errors.Is(err, fault.Input) {
				t.Errorf("%s: %v", command, err)
			}
		}
	})
}

// BenchmarkSweep is meant to be run with -cpu 1,2.
func BenchmarkSweep(b *testing.B) {
	for name, f := range map[string]fields{
		"plain": {"subjects": []string{"x * y"}, "for": []string{"x=1..100", "y=1..100"}},
		"game":  {"subjects": []string{"d3:hit", "damage=100"}, "for": []string{"chc=1%..100%", "chd=1%..100%"}},
	} {
		f["command"] = "table"
		req := request(b, f)
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := Run(b.Context(), req); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
