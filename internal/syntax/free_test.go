package syntax_test

import (
	"strings"
	"testing"

	"github.com/luck/luck/internal/syntax"
)

func TestFree(t *testing.T) {
	for text, want := range map[string]string{
		"def f(a) = a + b * min(c, a)":                  "b min( c",
		"def f { let a = a + 1; a * b }":                "a b",
		"def f { if b > 0 { let a = 1 }; a }":           "b a",
		"def f { def g(a) = g(a) + b; g(a) }":           "b a",
		"def f(a) = own(own) + (n)d6":                   "own( own n",
		"def f = own(a) + missing(b) + neverLookedAt":   "own( a missing(",
		"def f = own(a, b) + tooManyArgumentsBeforeNow": "own( a b",
	} {
		prog, err := syntax.Parse(syntax.Source{Text: text + "\n0"}, syntax.Default)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		syntax.Free(prog.Stmts[0].(*syntax.Def), func(use syntax.Name, called bool) *syntax.Def {
			if called {
				use.Name += "("
			}
			got = append(got, use.Name)
			if use.Name == "own(" {
				return &syntax.Def{Args: make([]syntax.Arg, 1)}
			}
			return nil
		})
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
