package reply

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/render"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/subject"
)

func odds(text string) Question {
	subjects, _ := json.Marshal([]string{text})
	return Question{Command: "odds", Request: map[string]json.RawMessage{"subjects": subjects}}
}

func TestAPlaceIsCountedAsJavaScriptCounts(t *testing.T) {
	got, err := To(t.Context(), odds("# 🎲 é\nmaxx(d6, 2)"))
	if err != nil || got.Problem == nil || got.Problem.Place == nil {
		t.Fatalf("got %+v, %v", got, err)
	}
	place := got.Problem.Place
	if marked := string(utf16.Decode(utf16.Encode([]rune(place.Source))[place.Start:place.End])); marked != "maxx" || place.Line != 2 {
		t.Errorf("it marks %q on line %d", marked, place.Line)
	}
}

func TestSlidersOutliveTheirNames(t *testing.T) {
	q := odds("param n = 3; d2 + n + bonus")
	q.Inputs, q.Format, q.Request["params"] = true, render.JSON, json.RawMessage(`{"bonus": "10", "gone": "1"}`)
	got, err := To(t.Context(), q)
	want := []subject.Input{{Name: "n", Default: "3"}, {Name: "bonus"}}
	if err != nil || !slices.Equal(got.Inputs, want) || !strings.Contains(got.Text, `"29/2"`) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestCancellingIsNoMistake(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	q := odds("3d6")
	q.Format = render.JSON
	if got, err := To(ctx, q); !errors.Is(err, context.Canceled) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestALongAnswerIsRefused(t *testing.T) {
	r := &report.Report{Blocks: slices.Repeat([]report.Block{report.Heading(strings.Repeat("a", MaxText/64))}, 65)}
	if _, err := Text(t.Context(), r, render.Markdown, render.Options{}); !errors.Is(err, fault.ErrLimit) {
		t.Errorf("got %v", err)
	}
}

func TestOptionsAreNamedAsThePageHasThem(t *testing.T) {
	for _, c := range []struct {
		command string
		served  bool
		want    string
	}{
		{"kill", false, "as in “Target's life”: 1000"},
		{"plan", true, "such as “fight”: 300"},
		{"odds", true, "raise it with the server's limit on work"},
		{"odds", false, "raise it with the luck program's limit on work"},
	} {
		q := odds("500d6")
		q.Command, q.Served, q.Limits.Work, q.Labels = c.command, c.served, 10, map[string]string{"life": "Target's life"}
		if got, err := To(t.Context(), q); err != nil || got.Problem == nil || !strings.Contains(got.Problem.Message, c.want) {
			t.Errorf("%s: got %+v, %v", c.command, got.Problem, err)
		}
	}
}

func TestUploadsAreReadOneAfterAnother(t *testing.T) {
	u := &uploads{stream: strings.NewReader("aaabbcccc"), left: []Upload{{"a", 3}, {"b", 2}, {"c", 4}}}
	first, err := u.open("a")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := first.Read(make([]byte, 1)); err != nil {
		t.Fatal(err)
	}
	last, err := u.open("c")
	if err != nil {
		t.Fatal(err)
	}
	if text, _ := io.ReadAll(last); string(text) != "cccc" {
		t.Errorf("c holds %q", text)
	}
	// What has gone by would silently read as empty.
	if _, err := first.Read(make([]byte, 1)); err == nil || errors.Is(err, io.EOF) {
		t.Errorf("reading on in a gives %v", err)
	}
	if _, err := u.open("b"); !errors.Is(err, fault.Input) {
		t.Errorf("opening b gives %v", err)
	}
}
