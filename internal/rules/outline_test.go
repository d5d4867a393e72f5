package rules

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/luck/luck/internal/fault"
)

// written joins an outline's lines again.
func written(e *Entry) string {
	var text strings.Builder
	for _, line := range append(e.Above[:len(e.Above):len(e.Above)], e.Lines...) {
		text.WriteString(line + "\n")
	}
	for _, item := range e.Items {
		text.WriteString(written(item))
	}
	for _, line := range e.Below {
		text.WriteString(line + "\n")
	}
	return text.String()
}

func FuzzAnOutlineKeepsEveryLine(f *testing.F) {
	files, _ := filepath.Glob("../../examples/*.yaml")
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(data))
	}
	f.Add("```yaml\ngame: d3\nrotation:\n- use: a\n  if: b # why\n\n-\n  c\n-\nroll: |\n  # a comment\n  d6\n# the end\n```\n")
	f.Add("? a\n: b\nc:\n  - - d\n    - e\n")
	f.Fuzz(func(t *testing.T, text string) {
		root, err := Outline("a.yaml", text)
		if err != nil {
			if !errors.Is(err, fault.Input) {
				t.Fatal(err)
			}
			return
		}
		if len(root.Items) == 0 || root.Items[0].Lines == nil {
			return
		}
		if got, want := written(root), strings.TrimRight(text, "\r\n")+"\n"; got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	})
}

func TestAnOutlineGivesEachEntryItsOwnLines(t *testing.T) {
	root, err := Outline("a.yaml", "game: d3\nstats:\n    # gear\n    chc: 5% # ring\n    chd: 9%\nrotation: [a, {use: b}]\n")
	if err != nil {
		t.Fatal(err)
	}
	stats, rotation := root.Items[1], root.Items[2]
	chc := stats.Items[0]
	if *stats.Indent != 4 || chc.Key != "chc" || chc.Text != "5%" || chc.Comments != "# ring" || written(chc) != "    # gear\n    chc: 5% # ring\n" {
		t.Errorf("got %+v in %+v", chc, stats)
	}
	if rotation.Indent != nil || rotation.Kind != "list" || rotation.Items[1].Items[0].Text != "b" {
		t.Errorf("got %+v", rotation)
	}
}

func TestAnOutlineWritesAliasesOut(t *testing.T) {
	root, err := Outline("a.yaml", "# mine\na: &x {b: 1} # why\nc: *x\n")
	if err != nil {
		t.Fatal(err)
	}
	if written(root) != "# mine\n" || root.Items[0].Comments != "# why" || root.Items[1].Items[0].Text != "1" {
		t.Errorf("got %q, with %+v", written(root), root.Items[0])
	}
}
