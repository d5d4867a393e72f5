package bundle

import (
	"slices"
	"testing"
	"testing/fstest"
)

func TestPackagesAreInstalledUnlessEachIsAsLocked(t *testing.T) {
	const lock = `{"packages": {"": {}, "node_modules/a": {"version": "1.0.0"}, "node_modules/b": {"version": "1.0.0", "optional": true}}}`
	for have, want := range map[string]bool{"": false, `{"version": "1.0.1"}`: false, `{"version": "1.0.0"}`: true} {
		folder := fstest.MapFS{"package-lock.json": {Data: []byte(lock)}}
		if have != "" {
			folder["node_modules/a/package.json"] = &fstest.MapFile{Data: []byte(have)}
		}
		if got, err := installed(folder); got != want || err != nil {
			t.Errorf("with %q: got %v, %v", have, got, err)
		}
	}
}

func TestPackagesOf(t *testing.T) {
	got := packagesOf([]string{
		"node_modules/b/index.js", "editor/rich.js", "node_modules/@s/a/dist/1.js", "node_modules/@s/a/2.js", "node_modules/b/node_modules/c/x.js",
	})
	if want := []string{"node_modules/@s/a", "node_modules/b", "node_modules/b/node_modules/c"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestWithoutNpm(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if b, err := Open(".", false); b != nil || err != nil {
		t.Errorf("got %v, %v", b, err)
	}
	if _, err := Open(".", true); err == nil {
		t.Error("the editor was needed, and there is no error")
	}
}
