package anydice

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/eval"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
)

var (
	programs  = flag.Int("programs", 300, "how many random programs to try")
	firstSeed = flag.Uint64("first", 0, "the seed of the first")
)

func lowerText(ctx context.Context, text string, l lowerer) (*Program, error) {
	tree, err := Parse(ir.Source{Text: text})
	if err != nil {
		return nil, err
	}
	return eval.Staged(ctx, false, func(account *budget.Account, stage eval.Stage, long bool) (*Program, error) {
		own := l
		own.account, own.stage = account, stage
		return tree.lower(&own, long)
	})
}

func runText(ctx context.Context, text string) (*eval.Result, error) {
	p, err := lowerText(ctx, text, lowerer{})
	if err != nil {
		return nil, err
	}
	return eval.Run(ctx, p.Staged, eval.Options{})
}

// A writer makes up programs that mostly have no mistake.
type writer struct {
	*rand.Rand
	numbers, sequences, dice []string // the variables at hand
	functions                [][]string
	tame                     bool // it keeps to what can be asked of a pool
}

// one returns a pattern with its holes filled in: %n a number, %s a sequence, %d dice, %a any, %k a small constant, %o and %c an operator.
func (w *writer) one(depth int, patterns ...string) string {
	parts := strings.Split(patterns[w.IntN(len(patterns))], "%")
	for i := 1; i < len(parts); i++ {
		var hole string
		switch parts[i][0] {
		case 'k':
			hole = w.one(0, "0", "1", "1", "2", "2", "3", "3", "4", "-1", "-2")
		case 'o':
			hole = w.one(0, "+", "+", "-", "*", "/", "&", "|", "%c")
		case 'c':
			hole = w.one(0, "=", "=", "<", ">", "<=", ">=", "!=")
		case 'a':
			hole = w.one(depth, "%n", "%n", "%s", "%d")
		default:
			hole = w.value(parts[i][0], depth-1)
		}
		parts[i] = hole + parts[i][1:]
	}
	return strings.Join(parts, "")
}

func (w *writer) value(kind byte, depth int) string {
	names := map[byte][]string{'n': w.numbers, 's': w.sequences, 'd': w.dice}[kind]
	leaf := depth <= 0 || w.IntN(4) == 0
	switch {
	case leaf && len(names) > 0 && (w.IntN(4) > 0 || w.tame && kind == 's'):
		return names[w.IntN(len(names))]
	case leaf && kind == 'n':
		return w.one(0, "%k")
	case leaf && kind == 's':
		return w.one(0, "{1..3}", "{2, 3}", "{%k, %k, %k}", "{}", "{1, 3:2}")
	case leaf:
		return w.one(0, "(1d2)", "(1d3)", "(1d4)", "(2d3)", "(3d3)", "(4d2)", "(3d4)", "(2d{-1..1})", "(3d{0, 2:2, 5})")
	case w.tame && kind == 'n':
		return w.one(depth, "(%n %o %n)", "(%n + %n - %n)", "(%k * %n)", "(%s %c %k)", "(%s %c %k)", "(%s %c %n)", "(%s + 0)", "(%k@%s)", "({%k, %k}@%s)", "[count {%k, %k} in %s]")
	case w.tame && kind == 's':
		return w.one(depth, "%s", "%s", "%s", "{%s, %s}", "[sort {%s, %s}]", "[sort {%s, %n}]", "[reverse %s]")
	case w.tame:
		return w.value(kind, 0)
	case kind == 'n':
		return w.one(depth, "(%n %o %n)", "(%n %o %n)", "(%s %c %n)", "(%n %c %s)", "(%s %o %n)", "(%s %o %s)", "(%k@%s)", "(%k@%s)", "(%s@%s)", "(%n@%s)", "(#%a)",
			"(-%n)", "(!%n)", "(%n^2)", "(2^[absolute %n])", "(%k@%n)", "[absolute %n]", "[highest of %n and %n]", "[lowest of %n and %s]", "[count %s in %s]", "[count %n in %s]",
			"[%s contains %n]", "[maximum of %d]", "[highest %k of %s and %s]", "[lowest 2 of %s and %n and %s]")
	case kind == 's':
		return w.one(depth, "{%a, %a}", "{%s, %n}", "{%k..%n}", "{%n:%k}", "{%s:2}", "[sort %s]", "[sort {%s, %s}]", "[sort {%n, %s, %n}]", "{[reverse %s]}")
	case len(w.functions) > 0 && w.IntN(3) == 0:
		return "(1d" + w.call(depth) + "+0d1)"
	}
	return w.one(depth, "(%d %o %a)", "(%a %o %d)", "(%kd%a)", "(%nd%d)", "(%dd2)", "(2d%n)", "(1d%s)", "(-%d)", "(!%d)", "(%k@%d)", "(%s@%d)", "(%d^%k)", "(2^%d)", "(1d{})",
		"[explode %d]", "[highest %n of %d]", "[lowest %k of %d]", "[middle %k of %d]", "[highest of %d and %a]", "[count %s in %d]", "[%d contains %a]", "[absolute %d]",
		"[highest %k of %d and %d]")
}

func (w *writer) call(depth int) string {
	text := "["
	for _, part := range w.functions[w.IntN(len(w.functions))] {
		text += " " + w.one(depth, strings.Split(part, "|")...)
	}
	return text + "]"
}

func (w *writer) block(depth int) (text string) {
	for range w.IntN(4) {
		switch n := w.IntN(12); {
		case n < 3 && depth > 0:
			text += w.one(3, "if %n {") + w.block(depth-1) + "} " + w.one(0, "", "else {"+w.block(depth-1)+"} ")
		case n < 5 && depth > 0:
			over := w.one(1, "%s")
			inner := *w
			inner.numbers, inner.sequences = []string{"I", "I", w.numbers[0]}, []string{"{1..3}", w.sequences[0]}
			if w.IntN(2) == 0 {
				inner.numbers[0], inner.numbers[1], over = "(I@"+over+")", "(I@"+over+")", "{1..#"+over+"}"
			}
			text += "loop I over " + over + " {" + inner.one(3, "X: X + %n", "if %n { X: X - %n } else { Y: %n + Y }", "Z: %n Y: Y + Z", inner.block(depth-1)) + "} "
		default:
			text += w.one(3, "X: %n ", "Y: %n ", "X: X + %n ", "L: %s ", "D: %d ", "D: D + %a ", "W: %a ")
		}
	}
	if w.IntN(3) == 0 {
		text += w.result()
	}
	return text
}

func (w *writer) result() string {
	if w.IntN(5) == 0 {
		return "result: " + w.call(2) + " "
	}
	return w.one(3, "result: %n ", "result: X + Y ", "result: %a ", "result: %a ", "result: W ", "result: d{} ")
}

func randomProgram(seed uint64) string {
	w := &writer{Rand: rand.New(rand.NewPCG(seed, 15)), tame: seed%2 == 0}
	text := "X: 1 Y: 2 L: {2, 1} D: d2 W: 0\n" + `set "maximum function depth" to 3` + "\n" + w.one(0, "", "", `set "position order" to "lowest first"`+"\n")
	for _, name := range []string{"f", "g"} {
		w.numbers, w.sequences, w.dice = nil, nil, []string{"D"}
		head, parts := "function: "+name, []string{name}
		for _, param := range []string{"A", "B", "C"}[:1+w.IntN(3)] {
			switch w.IntN(5) {
			case 0, 1:
				head, parts, w.numbers = head+" "+param+":n", append(parts, "(%d)|(%d)|(%a)"), append(w.numbers, param, param)
			case 2, 3:
				head, parts, w.sequences = head+" "+param+":s", append(parts, "(%d)|(%d)|(%a)"), append(w.sequences, param, param, param)
			default:
				head, parts, w.dice = head+" "+param+":d", append(parts, "(%a)"), append(w.dice, param)
			}
		}
		w.functions, w.numbers, w.sequences = append(w.functions, parts), append(w.numbers, "X", "Y"), append(w.sequences, "L")
		if w.tame && len(w.sequences) > 1 {
			w.sequences = w.sequences[:len(w.sequences)-1]
		}
		body := w.block(2)
		if !strings.Contains(body[strings.LastIndex(body, "}")+1:], "result") || strings.HasSuffix(body, "} ") {
			body += w.result()
		}
		text += head + " { " + w.one(0, "", "X: 0 Y: 0 L: {} D: d2 W: 1 ", "X: 1 Y: 0 L: {2, 1} D: d3 W: 1 ", "X: 0 Y: 0 L: {3} D: 2d2 W: 1 ", "X: 0 Y: 0 ") + body + "}\n"
	}
	w.numbers, w.sequences, w.dice = nil, nil, nil
	return text + "output 0 output " + w.call(1) + " output " + w.call(2) + w.one(3, " output %a")
}

func sameOdds(d *dist.Dist, want odds) bool {
	outcomes := 0
	for v, p := range d.Outcomes() {
		x, _ := v.Int64()
		r, exact := p.Rat()
		if outcomes++; want[x] == nil || v.Kind() != 0 || !exact || r.Big().Cmp(want[x]) != 0 {
			return false
		}
	}
	return outcomes == len(want)
}

// checkRoutes sets each way of lowering and running a program against the reference. It reports whether that had an answer.
func checkRoutes(t *testing.T, text string) bool {
	t.Helper()
	tree, err := Parse(ir.Source{Text: text})
	if err != nil {
		return false
	}
	want, wantErr := runReference(tree)
	if errors.Is(wantErr, errHuge) {
		return false
	}
	want.outputs = slices.DeleteFunc(want.outputs, func(o odds) bool { return len(o) == 0 })
	for route, l := range map[string]lowerer{"usual": {}, "tables": {tabulating: true}, "at once": {eager: true}} {
		p, err := lowerText(t.Context(), text, l)
		if _, leaked := blame(err); leaked || (err == nil) != (wantErr == nil) || err != nil && !fault.IsRefusal(err) {
			t.Fatalf("%s: got the error %v, want %v\n%s", route, err, wantErr, text)
		}
		if err != nil {
			continue
		}
		if told := strings.Contains(fmt.Sprint(p.Staged.Notes), "a call past depth"); told != want.tooDeep && !l.eager {
			t.Fatalf("%s: got the notes %v, but that a call is too deep is %v\n%s", route, p.Staged.Notes, want.tooDeep, text)
		}
		whole, err := p.Whole()
		if err != nil {
			t.Fatalf("%s: %v\n%s", route, err, text)
		}
		for _, compiled := range []*ir.Program{p.Staged, whole} {
			got, err := eval.Run(t.Context(), compiled, eval.Options{Exact: true})
			if err != nil || !slices.EqualFunc(got.Answers, want.outputs, func(a eval.Answer, o odds) bool { return sameOdds(a.Dist, o) }) {
				t.Fatalf("%s, whole %v: error %v, or other odds than %v\n%s", route, compiled == whole, err, want.outputs, text)
			}
		}
	}
	return wantErr == nil
}

func TestOracle(t *testing.T) {
	answered := 0
	for i := range uint64(*programs) {
		if checkRoutes(t, fmt.Sprintf(`\ seed %d \ %s`, *firstSeed+i, randomProgram(*firstSeed+i))) {
			answered++
		}
	}
	if t.Logf("%d of %d have an answer", answered, *programs); answered < *programs/2 {
		t.Error("that is too few")
	}
}
