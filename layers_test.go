package luck_test

import (
	"bytes"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const module = "github.com/luck/luck"

// layers lists the packages from the top down. Each may import only those after
// it. A package that is not listed belongs to the layer of the folder above it.
var layers = []string{
	"bench",
	"tools",
	"cmd",
	".",
	"internal/cli",
	"internal/web",
	"internal/engine",
	"internal/render",
	"internal/report",
	"internal/analysis",
	"internal/combatlog",
	"internal/wish",
	"internal/sheet",
	"internal/subject",
	"internal/fight",
	"internal/rules",
	"games",
	"internal/sample",
	"internal/stats",
	"internal/eval",
	"internal/vm",
	"internal/markov",
	"internal/multiset",
	"internal/dice",
	"internal/deal",
	"internal/anydice",
	"internal/syntax",
	"internal/ir",
	"internal/list",
	"internal/dist",
	"internal/kernel",
	"internal/nat",
	"internal/num",
	"internal/parallel",
	"internal/budget",
	"internal/textio",
	"internal/glyphs",
	"internal/words",
	"internal/fault",
}

// adaptersOnly are the imports that the engine, and all below it, do without:
// they also run in a browser, and touch nothing but what a request hands them.
var adaptersOnly = []string{"os", "os/exec", "net", "net/http", "github.com/spf13/cobra", "github.com/peterh/liner", "golang.org/x/term"}

// layerOf returns a folder's place in layers, or -1.
func layerOf(folder string) int {
	for {
		i := slices.Index(layers, folder)
		if folder = path.Dir(folder); i >= 0 || folder == "." {
			return i
		}
	}
}

func TestImportsRunOneWay(t *testing.T) {
	manual, err := os.ReadFile("docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	err = fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != ".":
			if _, err := os.Stat(path.Join(name, "go.mod")); err == nil || entry.Name() == "testdata" || entry.Name() == "node_modules" || entry.Name()[0] == '.' {
				return fs.SkipDir
			}
		case strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go"):
			checkImports(t, name)
			if folder := path.Dir(name); folder != "." && !bytes.Contains(manual, []byte("`"+strings.TrimPrefix(folder, "internal/")+"`")) {
				t.Errorf("%s: docs/architecture.md does not name its package", name)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func checkImports(t *testing.T, name string) {
	file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
	if err != nil {
		t.Fatal(err)
	}
	layer := layerOf(path.Dir(name))
	if layer < 0 {
		t.Errorf("%s: its package has no place in the list of layers", name)
	}
	for _, spec := range file.Imports {
		imported, _ := strconv.Unquote(spec.Path.Value)
		if rest, ours := strings.CutPrefix(imported, module); ours && layerOf(path.Join(".", rest)) < layer {
			t.Errorf("%s imports %s, which is above it", name, imported)
		}
		if layer >= layerOf("internal/engine") && file.Name.Name != "main" && slices.Contains(adaptersOnly, imported) {
			t.Errorf("%s imports %s, which only an adapter may", name, imported)
		}
	}
}
