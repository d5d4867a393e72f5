package syntax_test

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/syntax"
)

// A reading is one case of testdata/readings.txt.
type reading struct {
	text, want, err string
	dialect         syntax.Dialect
	notes           []string
}

func loadReadings(t testing.TB) []reading {
	data, err := os.ReadFile("testdata/readings.txt")
	if err != nil {
		t.Fatal(err)
	}
	var cases []reading
	for line := range strings.Lines(string(data)) {
		line = strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "⏎", "\n")
		switch {
		case line == "", line[0] == '#':
		case line[0] != '\t':
			c := reading{text: line}
			if name, text, ok := strings.Cut(line, ": "); ok {
				if dialect, err := syntax.ParseDialect(name); err == nil {
					c = reading{text: text, dialect: dialect}
				}
			}
			cases = append(cases, c)
		case line[1] == '=':
			cases[len(cases)-1].want = line[3:]
		case line[1] == '!':
			cases[len(cases)-1].err = line[3:]
		default:
			cases[len(cases)-1].notes = append(cases[len(cases)-1].notes, line[3:])
		}
	}
	return cases
}

func parse(text string) (*syntax.Program, error) {
	return syntax.Parse(syntax.Source{Text: text}, syntax.Default)
}

func TestReadings(t *testing.T) {
	for _, c := range loadReadings(t) {
		prog, err := syntax.Parse(syntax.Source{Text: c.text}, c.dialect)
		if e, failed := errors.AsType[*ir.Error](err); failed || c.err != "" {
			if !failed || c.err == "" || !strings.Contains(e.Msg, c.err) {
				t.Errorf("%s: got error %v, want %q", c.text, err, c.err)
			}
			continue
		}
		if got := syntax.Format(prog); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.text, got, c.want)
		}
		if !slices.EqualFunc(fault.Wording{}.Notes(prog.Notes), c.notes, strings.Contains) {
			t.Errorf("%s: got notes %q, want %q", c.text, prog.Notes, c.notes)
		}
	}
}

func TestErrorsMarkThePlace(t *testing.T) {
	for _, c := range []struct {
		src  syntax.Source
		want string
	}{
		{syntax.Source{Text: "1 + oops"}, "wrong\n  1 + oops\n      ^^^^"},
		{syntax.Source{Text: "\ufeff# a\r\n\r\n\tf(\"火\",\toops)\r\n"}, "line 3: wrong\n  f(\"火\", oops)\n          ^^^^"},
		{syntax.Source{Name: "poe.yaml", Line: 9, Text: "\"é\" == oops"}, "poe.yaml:10:8: wrong\n  \"é\" == oops\n         ^^^^"},
		{syntax.Source{Text: "oops # \x1b[2J"}, "wrong\n  oops # \ufffd[2J\n  ^^^^"},
		{
			syntax.Source{Text: strings.Repeat("1+", 500) + "oops" + strings.Repeat("+2", 500)},
			"wrong\n  …" + strings.Repeat("1+", 20) + "oops" + strings.Repeat("+2", 13) + "+…\n" + strings.Repeat(" ", 43) + "^^^^",
		},
	} {
		prog, err := syntax.Parse(c.src, syntax.Default)
		if err != nil {
			t.Fatal(err)
		}
		syntax.Inspect(prog, func(n syntax.Node) bool {
			if name, ok := n.(*syntax.Name); ok {
				err = ir.Errorf(name.Span, "wrong")
			}
			return true
		})
		if err == nil || err.Error() != c.want {
			t.Errorf("got\n%v\nwant\n%s", err, c.want)
		}
	}
}

func TestLocate(t *testing.T) {
	span := syntax.Span{Src: &syntax.Source{Text: "a b"}, End: 1}
	placed := ir.Locate(span, fault.Limitf("too big"))
	if want := "too big\n  a b\n  ^"; placed.Error() != want || !errors.Is(placed, fault.ErrLimit) {
		t.Errorf("got %q, want the limit error %q", placed, want)
	}
	for _, err := range []error{nil, context.Canceled, placed} {
		if got := ir.Locate(span, err); got != err { //nolint:errorlint // it must be the very same
			t.Errorf("Locate changed %v to %v", err, got)
		}
	}
}

func TestLimits(t *testing.T) {
	const deep = ir.MaxNesting + 1
	for _, text := range []string{
		strings.Repeat(" ", ir.MaxSize) + "1",
		strings.Repeat("(", deep) + "1" + strings.Repeat(")", deep),
		strings.Repeat("-", deep) + "1",
		strings.Repeat("2^", deep) + "1",
		strings.Repeat("not ", deep) + "a",
		strings.Repeat("f(", deep),
		strings.Repeat("d(", deep),
		strings.Repeat("{", deep),
		strings.Repeat("if ", 2*deep),
		strings.Repeat("if a then ", deep),
		strings.Repeat("if a then 1 else 1 + ", deep),
		strings.Repeat("while a {", deep),
		strings.Repeat("[", 2*deep),
		strings.Repeat("[ ", deep),
		strings.Repeat("x[", deep),
		"x" + strings.Repeat("[1]", deep),
		"f(x)" + strings.Repeat("[a]", deep),
		"[x" + strings.Repeat(" for x in y", deep),
		strings.Repeat("for x in y {", deep),
		strings.Repeat("9", 2000),
		"d6" + strings.Repeat("kh", 2000),
	} {
		if _, err := parse(text); !errors.Is(err, fault.ErrLimit) {
			t.Errorf("%.20s…: got %v, want a limit", text, err)
		}
	}
}

func TestLongChainsAreFlat(t *testing.T) {
	const links = 50_000
	for _, text := range []string{
		strings.Repeat("1+", links) + "1",
		strings.Repeat("1-2*3<", links) + "1",
		strings.Repeat("a and b or ", links) + "c",
		strings.Repeat("if a then 1 else ", links) + "2",
		strings.Repeat("if a {} else ", links) + "{}; 1",
		"[" + strings.Repeat("[1], f(x)[a], ", links) + "1]",
		"f(" + strings.Repeat("100,", links) + "1)",
	} {
		prog, err := parse(text)
		if err != nil {
			t.Fatal(err)
		}
		if got := height(prog); got > 6 {
			t.Errorf("%.20s…: the tree is %d deep", text, got)
		}
	}
}

func height(root syntax.Node) int {
	most := 0
	syntax.Inspect(root, func(n syntax.Node) bool {
		if n != root {
			most = max(most, height(n))
		}
		return n == root
	})
	return most + 1
}

func TestCutBinding(t *testing.T) {
	for arg, want := range map[string]string{
		"ac=18": "ac|=|18", "chc+=5%": "chc|+=|5%", "d6_x-=d4": "d6_x|-=|d4", "d=": "d|=|", "é=1": "é|=|1",
		"d20=20": "", "D20kh=1": "", "dF=1": "", "x==3": "", "x = 3": "", "x>=3": "", "let=1": "", "2x=1": "", "=1": "", "": "",
	} {
		got := ""
		if name, op, value, ok := syntax.CutBinding(arg); ok {
			got = name + "|" + op.String() + "|" + value
		}
		if got != want {
			t.Errorf("CutBinding(%q) = %q, want %q", arg, got, want)
		}
	}
}

func TestSeparatorError(t *testing.T) {
	for text, want := range map[string]bool{"hits(100,500, d6)": true, "f(1..2,500)": true, "f(1, 500)": false, "f(1,50)": false} {
		e, _, err := syntax.ParseExpr(syntax.Source{Text: text}, syntax.Default)
		if err != nil {
			t.Fatal(err)
		}
		if got := e.(*syntax.Call).SeparatorError(); (got != nil) != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
}

func BenchmarkParseAndFormat(b *testing.B) {
	for _, text := range []string{"3d6", "4d6dl1", "{2d6+2d8+2d12}kh3", "lucky(1095..1643)"} {
		b.Run(text, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				prog, _ := parse(text)
				syntax.Format(prog)
			}
		})
	}
}
