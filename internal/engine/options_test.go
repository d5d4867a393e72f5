package engine

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// Below the adapters, a message that spelt out a flag, or that fmt.Errorf wrapped,
// would reach the API and the page in the command line's words.
func TestMessagesNameOptionsByValue(t *testing.T) {
	flattened := regexp.MustCompile(`(?:Inputf|Limitf|Errorf|[nN]otef?|[fF]ail\w*)\([^"\n]*(?:"[^"\n]*" ?\+\s*)*"[^"\n]*--[a-z].*|fmt\.Errorf\(.*%w.*`)
	named := regexp.MustCompile(`\b[oO]ption(?:\(| = )"([^"]+)"`)
	known := []string{"max-memory", "max-states", "max-work"}
	for _, f := range AllFields() {
		known = append(known, f.Flag, f.Name)
	}
	internal, names := os.DirFS(".."), 0
	err := fs.WalkDir(internal, ".", func(name string, _ fs.DirEntry, err error) error {
		if name == "cli" || name == "web" {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		text, err := fs.ReadFile(internal, name)
		for _, call := range flattened.FindAll(text, -1) {
			t.Errorf("%s: use fault.Option and fault.Errorf in %s", name, call)
		}
		for _, match := range named.FindAllSubmatch(text, -1) {
			names++
			if !slices.Contains(known, string(match[1])) {
				t.Errorf("%s: no command has the option %s", name, match[1])
			}
		}
		return err
	})
	if err != nil || names == 0 {
		t.Errorf("found %d options: %v", names, err)
	}
}
