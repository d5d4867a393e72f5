package web

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/luck/luck/internal/ir"
)

// declarations holds a package's top-level functions and values, by name.
type declarations map[string]ast.Node

// declarationsOf reads a package's source. Its lists of words are private, and
// some are the cases of a switch, so only the source can give them.
func declarationsOf(t *testing.T, folder string) declarations {
	names, err := filepath.Glob(filepath.Join("..", folder, "*.go"))
	if err != nil {
		t.Fatal(err)
	}
	found := declarations{}
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		ast.Inspect(file, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.FuncDecl:
				key := n.Name.Name
				if n.Recv != nil {
					key = types.ExprString(n.Recv.List[0].Type) + "." + key
				}
				found[key] = n
				return false
			case *ast.ValueSpec:
				for i, value := range n.Values {
					found[n.Names[i].Name] = value
				}
			}
			return true
		})
	}
	return found
}

// words returns, sorted, the strings that pick finds within a declaration. A constant stands for its value.
func (d declarations) words(t *testing.T, name string, pick func(ast.Node) []ast.Expr) (words []string) {
	if d[name] == nil {
		t.Fatalf("%s is no longer declared, so its words must be found elsewhere", name)
	}
	for n := range ast.Preorder(d[name]) {
		for _, e := range pick(n) {
			value := ast.Node(e)
			if constant, ok := e.(*ast.Ident); ok {
				value = d[constant.Name]
			}
			if literal, ok := value.(*ast.BasicLit); ok && literal.Kind == token.STRING {
				word, _ := strconv.Unquote(literal.Value) // it has been parsed
				words = append(words, word)
			}
		}
	}
	slices.Sort(words)
	return words
}

// listed picks the cases of a switch, the items of a list and the keys of a map.
func listed(n ast.Node) []ast.Expr {
	switch n := n.(type) {
	case *ast.CaseClause:
		return n.List
	case *ast.CompositeLit:
		return n.Elts
	case *ast.KeyValueExpr:
		return []ast.Expr{n.Key}
	}
	return nil
}

// accepted picks the tokens that a parser asks for.
func accepted(n ast.Node) []ast.Expr {
	if call, ok := n.(*ast.CallExpr); ok {
		if method, ok := call.Fun.(*ast.SelectorExpr); ok && (method.Sel.Name == "accept" || method.Sel.Name == "expect") {
			return call.Args[:1]
		}
	}
	return nil
}

// editorWords returns the words that the rich editor colours and offers.
func editorWords(t *testing.T) map[string]any {
	functions := map[string]string{}
	for _, b := range ir.Builtins {
		functions[b.Name] = b.Usage
	}
	rules, anydice := declarationsOf(t, "rules"), declarationsOf(t, "anydice")
	var tokens []string
	for name := range anydice {
		tokens = append(tokens, anydice.words(t, name, accepted)...)
	}
	slices.Sort(tokens)
	keyword := regexp.MustCompile(`^[a-z]{2,}$`)
	return map[string]any{
		"generatedBy":      "go test ./internal/web -run EditorWords -update",
		"functions":        functions,
		"keywords":         declarationsOf(t, "syntax").words(t, "isReserved", listed),
		"fightFunctions":   rules.words(t, "gaugeCalls", listed),
		"fightNames":       rules.words(t, "clockNames", listed),
		"anydiceFunctions": anydice.words(t, "library", listed),
		"anydiceKeywords":  slices.DeleteFunc(slices.Compact(tokens), func(word string) bool { return !keyword.MatchString(word) }),
	}
}

func TestEditorWordsAreFresh(t *testing.T) {
	const file = "editor/words.json"
	want, err := json.MarshalIndent(editorWords(t), "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	want = append(want, '\n')
	if *update {
		if err := os.WriteFile(file, want, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(file); !slices.Equal(got, want) {
		t.Errorf("%s is not what the languages' tables give (%v); run this test with -update", file, err)
	}
}
