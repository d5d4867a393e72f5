package eval_test

import (
	"os"
	"testing"

	"github.com/luck/luck/internal/eval"
	"github.com/luck/luck/internal/syntax"
)

func BenchmarkZ(b *testing.B) {
	text, _ := os.ReadFile(os.Getenv("F"))
	tree, _ := syntax.Parse(syntax.Source{Text: string(text)}, syntax.Default)
	prog, _ := syntax.Compile(tree, syntax.Env{})
	need := eval.Moments
	if os.Getenv("W") != "" {
		need = eval.WholeIfAble
	}
	for b.Loop() {
		if _, err := eval.Run(b.Context(), prog, eval.Options{Need: need}); err != nil {
			b.Fatal(err)
		}
	}
}
