package fault

import (
	"errors"
	"io"
	"strings"
	"testing"
)

var asField = Wording{Setting: func(s Setting) string { return "<" + string(s.Option) + "|" + s.Value + ">" }}

func TestOnlyOptionsAreReworded(t *testing.T) {
	const typed = "--max-work %s %[1]v" // the user's own text
	inner := Limitf("%q is past the limit; raise %s\n  an excerpt", typed, MaxWork)
	err := Errorf("in %s: %w", Option("n").Set(3), inner)
	for _, c := range [][2]string{
		{err.Error(), `in -n 3: "` + typed + "\" is past the limit; raise --max-work\n  an excerpt"},
		{asField.Error(err), `in <n|3>: "` + typed + "\" is past the limit; raise <max-work|>\n  an excerpt"},
		{asField.Error(Cause(err)), `in <n|3>: "` + typed + `" is past the limit`},
		{Notef("As %s.", FirstLine(inner)).Word(asField), `As "` + typed + `" is past the limit; raise <max-work|>.`},
		{Join([]Option{Exact, MaxStates}, " % ").Word(asField), "<exact|> % <max-states|>"},
		{asField.Error(io.EOF), "EOF"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
	if !errors.Is(err, ErrLimit) || !errors.Is(err, Input) || errors.Is(err, ErrFraction) || errors.Is(Errorf("%w", io.EOF), Input) {
		t.Error("wrapping changed an error's kind")
	}
}

func TestTopicIgnoresDetails(t *testing.T) {
	topic := func(name, at string, cause error) string {
		return Notef("%s fails at %s: %s", name, Detail(at), FirstLine(cause)).Topic()
	}
	first := topic("d6", "x=1", Inputf("%d is odd", 1))
	if first != topic("d6", "x=3", Inputf("%d is odd", 3)) {
		t.Error("details changed the topic")
	}
	if first == topic("d8", "x=1", Inputf("%d is odd", 1)) || first == topic("d6", "x=1", Inputf("%d is small", 1)) {
		t.Error("different notes share a topic")
	}
}

func TestFormsGetNoTypedAdvice(t *testing.T) {
	forms := Wording{Forms: true, Command: func(c Command) string { return "<" + string(c) + ">" }}
	inner := Missing(Inputf("ac has no value%s%s", Typed("; add %s=10", "ac").Or("; see %s", Command("odds")), Typed(", in quotes")), "ac")
	err := Errorf("for B: %w", inner)
	for _, c := range [][2]string{
		{err.Error(), "for B: ac has no value; add ac=10, in quotes"},
		{asField.Error(err), "for B: ac has no value; add ac=10, in quotes"},
		{forms.Error(err), "for B: ac has no value; see <odds>"},
		{Notef("Ask %s.", Command("fight")).Word(asField), `Ask "luck fight".`},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
	if names := MissingNames(err); len(names) != 1 || names[0] != "ac" || !errors.Is(err, Input) || MissingNames(io.EOF) != nil {
		t.Errorf("the missing names are %v", names)
	}
}

func TestFormsLearnWhichBoxIsAtFault(t *testing.T) {
	bare, named := In("for", Inputf("no")), In("for", Inputf("%s is bad", Option("life")))
	forms := Wording{Forms: true, Setting: func(s Setting) string { return "<" + string(s.Option) + ">" }}
	if got := []string{bare.Error(), forms.Error(bare), forms.Error(named)}; strings.Join(got, "|") != "no|in <for>: no|<life> is bad" {
		t.Errorf("got %q", got)
	}
	if !errors.Is(bare, Input) || In("for", nil) != nil {
		t.Error("the error's kind is lost")
	}
}
