package luck_test

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	code      = regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
	link      = regexp.MustCompile(`\]\(([^):]+)\)`) // an address with a colon is outside the project
	heading   = regexp.MustCompile(`(?m)^#+ (.*)`)
	unspelled = regexp.MustCompile(`[^\pL\pN _-]`)
	pageName  = regexp.MustCompile(`\bdocs/[\w/-]+\.md(#[\w-]+)?`)
)

// TestLinksResolve follows each link in the manual, and each mention of a page in the
// project's other files, those of past releases included. The README has to list every page.
func TestLinksResolve(t *testing.T) {
	readme := textOf(t, "README.md")
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (entry.Name() == "node_modules" || entry.Name()[0] == '.'):
			return fs.SkipDir
		case path.Ext(name) == ".md":
			for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(textOf(t, name), ""), -1) {
				target := path.Join(path.Dir(name), match[1])
				if match[1][0] == '#' {
					target = name + match[1]
				}
				checkLink(t, name, target)
			}
			if path.Dir(name) == "docs" && !strings.Contains(readme, "]("+name+")") {
				t.Errorf("README.md does not list %s", name)
			}
		case slices.Contains([]string{".go", ".js", ".html", ".json", ".yaml", ".luck", ".txtar"}, path.Ext(name)) && !strings.HasSuffix(name, "_test.go"):
			for _, target := range pageName.FindAllString(textOf(t, name), -1) {
				checkLink(t, name, target)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

// checkLink looks for a file and, after any #, for a heading that GitHub gives that anchor.
func checkLink(t *testing.T, from, target string) {
	file, anchor, anchored := strings.Cut(target, "#")
	if _, err := os.Stat(file); err != nil {
		t.Errorf("%s: there is no %s", from, file)
	} else if anchored && !slices.ContainsFunc(heading.FindAllStringSubmatch(textOf(t, file), -1), func(match []string) bool {
		return anchor == strings.ReplaceAll(unspelled.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-")
	}) {
		t.Errorf("%s: %s has no heading for #%s", from, file, anchor)
	}
}

func textOf(t *testing.T, name string) string {
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
