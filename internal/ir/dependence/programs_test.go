package dependence_test

import (
	"math/rand/v2"
	"regexp"
	"testing"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/eval"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/ir/dependence"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/syntax"
)

func compile(t *testing.T, text string, x syntax.Expr) *ir.Program {
	t.Helper()
	tree, err := syntax.Parse(syntax.Source{Text: text}, 0)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	bindings := []syntax.Binding{{Name: "x", Value: x}, {Name: dependence.X, Value: &syntax.Number{}}}
	program, err := syntax.Compile(tree, syntax.Env{Bindings: bindings})
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return program
}

func symbolic(t *testing.T, text string) *ir.Program {
	t.Helper()
	return compile(t, text, &syntax.Name{Name: dependence.X})
}

// rollAt evaluates a program for one x. It returns nil if that fails.
func rollAt(t *testing.T, text string, x num.Rat) *dist.Dist {
	t.Helper()
	result, err := eval.Run(t.Context(), compile(t, text, &syntax.Number{Value: x}), eval.Options{})
	if err != nil {
		return nil
	}
	return result.Answers[0].Dist
}

// grammar gives the forms of a program P, a number N, a roll R that may be repeated,
// a truth value T, a line L and a constant C. The first three of each are the simplest.
var grammar = map[string][]string{
	"P": {
		"N", "N", "T", "let a = N; a * N + a", "let a = L; if a < C then N else a // 4", "def a = N; a - a * N",
		"param a = L; def f(b) = max(a, C) + b; f(N) > C", "def f(a) = a * a + N; f(N) - f(C)", "def f(def a) = a * a; f(N)",
		"def f(n, a) = if n == 0 then a else f(n - 1, a + N) * a; f(2, N)", "let a = N; def b = a + N; b * b",
		"def f(a) { def g = a + N; let b = N; g * b }; f(N) + f(N)", "def f { let x = N; x + C }; f + N",
		"let a = N; if T { a = N }; a", "let a = L; repeat 2 { let b = N; a += b }; a > C", "let a = N; given a > C or T; a",
		"let a = 0; while a < min(N, 3) { a += 1 }; a", "let a = N; mean(a) + a",
		"let a = choose(0, 1); maximize if a == 1 then N else N",
	},
	"N": {
		"C", "R", "L", "(N + N)", "(N - N)", "(N * N)", "(N / C)", "(N / N)", "(N // C)", "(L // C)", "(L // C + N)", "(-N)", "(N ^ 2)",
		"min(N, N)", "max(L, C)", "min(L // C, C)", "clamp(N, -1, 3)", "abs(N)", "floor(N)", "ceil(L)", "round(L / 4)", "mod(N, 3)",
		"(if T then N else N)", "(if T then N else if T then C else N)", "pick(N, N)", "pick(2: N, R + 1: C)", "mean(N)", "P(T)", "(T + 1)",
	},
	"R": {
		"d2", "(0 + chance(clamp(L, 0, 1)))", "(0 + chance((x + 5) / 20))", "(R + R)", "lucky(R)", "dis(R)", "luck(-2, R)", "luck(0, R + L)",
		"sum(2, R * L)", "sum(d2, R)", "best(3, R, 2)", "nth(2, 3, R)", "reroll(R, 0)", "(0..(R))", "(R + 1)d2", "{R, R}kh1",
	},
	"T": {
		"(L < C)", "(L >= L)", "(R > 0)", "(N <= N)", "(N > C)", "(L // C == C)", "(L // C > C)", "(N != C)", "(C < L <= C)", "(T and T)", "(T or T)", "(not T)",
	},
	"L": {"x", "(x / 2 + C)", "(C - x)", "(L * C)"},
	"C": {"1", "2", "0.5", "3", "0", "(-2)", "7"},
}

var nonterminal = regexp.MustCompile(`\b[NRTLC]\b`)

func randomProgram(rng *rand.Rand) string { return expand(rng, "P", 3) }

func expand(rng *rand.Rand, symbol string, depth int) string {
	forms := grammar[symbol]
	if depth <= 0 && symbol != "C" {
		forms = forms[:3]
	}
	return nonterminal.ReplaceAllStringFunc(forms[rng.IntN(len(forms))], func(part string) string {
		return expand(rng, part, depth-1-rng.IntN(2))
	})
}
