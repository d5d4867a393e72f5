package cli

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"net/http"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A surface is the names that programs and people rely on: facts, by their owner.
type surface map[string][]string

func (s surface) add(owner string, facts ...string) { s[owner] = append(s[owner], facts...) }

// String lists owners, each group followed by an indented line of its facts.
func (s surface) String() string {
	var lines []string
	owners := map[string][]string{}
	for _, owner := range slices.Sorted(maps.Keys(s)) {
		line := strings.Join(slices.Compact(slices.Sorted(slices.Values(s[owner]))), "; ")
		if owners[line] == nil {
			lines = append(lines, line)
		}
		owners[line] = append(owners[line], owner)
	}
	var text strings.Builder
	for _, line := range lines {
		fmt.Fprintf(&text, "%s\n\t%s\n", strings.Join(owners[line], "; "), line)
	}
	return text.String()
}

func parseSurface(text string) surface {
	s := surface{}
	for pair := range slices.Chunk(strings.Split(strings.TrimSpace(text), "\n"), 2) {
		for owner := range strings.SplitSeq(pair[0], "; ") {
			s.add(owner, strings.Split(pair[1][1:], "; ")...)
		}
	}
	return s
}

// without returns the facts of s that other lacks.
func (s surface) without(other surface) (lost []string) {
	for _, owner := range slices.Sorted(maps.Keys(s)) {
		for _, fact := range s[owner] {
			if !slices.Contains(other[owner], fact) {
				lost = append(lost, owner+": "+fact)
			}
		}
	}
	return lost
}

func surfaceOf(t *testing.T, api server) surface {
	s := surface{}
	s.addCommand(t, "luck")
	s.addRoutes(t, api)
	s.addLinks(t, api)
	s.addGoNames(t)
	return s
}

// addCommand adds what --help lists: aliases, subcommands, and flags with their
// shorthands, kinds of argument and defaults.
func (s surface) addCommand(t *testing.T, command string) {
	lines, ok := shell(t, ".", command+" --help")
	if !ok {
		t.Fatalf("%s has no help: %s", command, lines)
	}
	flag := regexp.MustCompile(`^ +((?:-\w, )?--[\w-]+(?: \S+)?)  .*?( \(default .*\))?$`)
	section := ""
	for _, line := range lines {
		switch m := flag.FindStringSubmatch(line); {
		case !strings.HasPrefix(line, " "):
			section = line
		case section == "Aliases:":
			s.add(command, strings.Split(strings.TrimSpace(line), ", ")...)
		case section == "Available Commands:":
			s.addCommand(t, command+" "+strings.Fields(line)[0])
		case strings.HasSuffix(section, "Flags:") && m != nil:
			s.add(command, m[1]+m[2])
		}
	}
}

// addRoutes adds the fields of each route's request and answer, as the server describes them.
func (s surface) addRoutes(t *testing.T, api server) {
	const root = "openapi.json"
	documents := object{root: api.get(t, "/api/v1/"+root), "answer.schema.json": api.get(t, "/api/v1/answer.schema.json")}
	// walk adds what a schema says of one field, and then that field's own fields.
	var walk func(owner, field, document string, schema any, within []string)
	walk = func(owner, field, document string, schema any, within []string) {
		if ref, ok := member(schema, "$ref").(string); ok && !slices.Contains(within, ref) {
			file, pointer, _ := strings.Cut(ref, "#")
			if file == "" {
				file = document
			}
			if ref == "#/$defs/Figure" && field != "" { // its own fields are listed once
				s.add(owner, field+" figure")
				owner, field = "figure", ""
			}
			walk(owner, field, file, member(documents[file], strings.Split(pointer, "/")[1:]...), append(within, ref))
		}
		for _, keyword := range []string{"allOf", "anyOf", "oneOf"} {
			for _, part := range list(member(schema, keyword)) {
				walk(owner, field, document, part, within)
			}
		}
		inner := owner
		if field != "" {
			inner += " " + field
			for _, kind := range list(member(schema, "type")) {
				s.add(owner, fmt.Sprint(field, " ", kind))
			}
			for _, choice := range list(member(schema, "enum")) {
				s.add(inner, fmt.Sprint("=", choice))
			}
		}
		if items := member(schema, "items"); items != nil {
			walk(owner, field+"[]", document, items, within)
		}
		properties, _ := member(schema, "properties").(object)
		for name, property := range properties {
			walk(inner, name, document, property, within)
		}
	}
	routes, _ := member(documents, root, "paths").(object)
	for route, item := range routes {
		s.add("POST", route)
		for owner, body := range map[string]any{"request ": member(item, "post", "requestBody"), "answer ": member(item, "post", "responses", "200")} {
			walk(owner+filepath.Base(route), "", root, member(body, "content", "application/json", "schema"), nil)
		}
	}
}

// list returns the items of a JSON array, or any other value alone.
func list(node any) []any {
	if items, ok := node.([]any); ok || node == nil {
		return items
	}
	return []any{node}
}

// addLinks adds the fields and choices that the page reads from a link, and the
// stored links, which the browser's tests open.
func (s surface) addLinks(t *testing.T, api server) {
	script := api.send(t, http.MethodGet, "/js/link.js", "")
	for _, table := range regexp.MustCompile(`(?s)const (?:CHOICES|TEXTS|LISTS) = .*?\*/(.*?);`).FindAllStringSubmatch(script, -1) {
		for _, m := range regexp.MustCompile(`(\w+): (\[.*\]|\d+)|"(\w+)"`).FindAllStringSubmatch(table[1], -1) {
			s.add("link", m[1]+m[3])
			for _, choice := range regexp.MustCompile(`"(.*?)"`).FindAllStringSubmatch(m[2], -1) {
				s.add("link", m[1]+"="+choice[1])
			}
		}
	}
	stored := readFile(t, repository, "internal/web/browser/testdata/links-v1.txt")
	for _, entry := range strings.Split(strings.TrimSpace(stored), "\n\n")[1:] {
		s.add("links-v1.txt", digest(strings.ReplaceAll(entry, "\n", " ")))
	}
}

// addGoNames adds the root package's exported names, with their types.
func (s surface) addGoNames(t *testing.T) {
	files, _ := filepath.Glob(filepath.Join(repository, "*.go"))
	for _, name := range slices.DeleteFunc(files, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		ast.FileExports(file)
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncDecl:
				s.add(strings.TrimSpace("go "+typesOf(node.Recv)), fmt.Sprintf("%s(%s) (%s)", node.Name, typesOf(node.Type.Params), typesOf(node.Type.Results)))
			case *ast.ValueSpec:
				for i, name := range node.Names {
					s.add("go", name.Name)
					if node.Type != nil {
						s.add("go", fmt.Sprint(name, " ", types.ExprString(node.Type), " = ", types.ExprString(node.Values[i])))
					}
				}
			case *ast.TypeSpec:
				s.addGoType(node)
			default:
				return true
			}
			return false
		})
	}
}

func (s surface) addGoType(spec *ast.TypeSpec) {
	owner := "go " + spec.Name.Name
	fields, ok := spec.Type.(*ast.StructType)
	if !ok {
		s.add(owner, types.ExprString(spec.Type))
		return
	}
	s.add(owner, "struct")
	for _, field := range fields.Fields.List {
		for _, name := range field.Names {
			s.add(owner, name.Name+" "+types.ExprString(field.Type))
		}
	}
}

func typesOf(fields *ast.FieldList) string {
	if fields == nil {
		return ""
	}
	var names []string
	for _, field := range fields.List {
		names = append(names, slices.Repeat([]string{types.ExprString(field.Type)}, max(len(field.Names), 1))...)
	}
	return strings.Join(names, ", ")
}

// Each kind of name is seen, survives being stored, and is missed when it is gone.
func TestSurfaceMissesWhatIsGone(t *testing.T) {
	t.Parallel()
	offered := surfaceOf(t, startServer(t))
	promised := parseSurface(offered.String())
	for owner, fact := range map[string]string{
		"luck roll":             "-n, --times N (default 1)",
		"luck odds":             "compare",
		"luck completion bash":  "--no-descriptions",
		"POST":                  "/api/v1/kill",
		"request kill":          "life string",
		"request odds view":     "=at-most",
		"answer kill answers[]": "overkill figure",
		"figure":                "exact string",
		"link":                  "ask=sweep",
		"links-v1.txt":          "#v=1&ask=kill&life=3&rate=2&roll=d2 2.25",
		"go *Program":           "Eval(context.Context, Options) (*Result, error)",
		"go Limits":             "States int",
	} {
		lacking := maps.Clone(offered)
		lacking[owner] = slices.DeleteFunc(slices.Clone(offered[owner]), func(f string) bool { return f == fact })
		if lost := promised.without(lacking); !slices.Equal(lost, []string{owner + ": " + fact}) {
			t.Errorf("without %s: %s, it misses %q", owner, fact, lost)
		}
	}
}
