package main

import (
	"bytes"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestDataIsJoined(t *testing.T) {
	const header, code, custom = "\x00asm\x01\x00\x00\x00", "\x0a\x04\x01\x02\x00\x0b", "\x00\x02\x01x"
	// "ab" at 5, then "c" at 1.
	module := header + code + "\x0b\x0e\x02" + "\x00\x41\x05\x0b\x02ab" + "\x00\x41\x01\x0b\x01c" + custom
	want := header + code + "\x0b\x0d\x01" + "\x00\x41\x00\x0b\x07\x00c\x00\x00\x00ab"
	if p, err := parse([]byte(module)); err != nil || string(p.module()) != want {
		t.Errorf("got %q, %v; want %q", p.module(), err, want)
	}
	passive := header + code + "\x0b\x05\x01\x01\x02ab"
	for _, bad := range []string{passive, module[:len(module)-1], module[:12], header + "\x0a\x01\x01", "\x00asm"} {
		if _, err := parse([]byte(bad)); err == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}

// plainSite returns a site that is made without npm, around a made-up engine, and its build's folder.
func plainSite(t *testing.T, engine string, change func(page map[string][]byte)) (files map[string][]byte, folder string) {
	page, _, err := pageFiles(nil)
	if err != nil {
		t.Fatal(err)
	}
	change(page)
	if files, err = arrange(page, [][]byte{[]byte("first"), []byte(engine)}, []part{{}, {users: "a b"}}); err != nil {
		t.Fatal(err)
	}
	return files, string(regexp.MustCompile(buildPrefix + `\w+/`).Find(files[indexFile]))
}

func TestThePageNamesFilesOfTheSite(t *testing.T) {
	files, folder := plainSite(t, "later", func(map[string][]byte) {})
	index := html.UnescapeString(string(files[indexFile]))
	for _, want := range []string{`data-engine="worker"`, `href="` + folder + `engine-0.bin"`, `{"file":"engine-1.bin","size":5,"soon":false,"users":["a","b"]}`} {
		if !strings.Contains(index, want) {
			t.Errorf("index.html lacks %s", want)
		}
	}
	for _, link := range regexp.MustCompile(`(?:href|src)="([^"#:]+)"`).FindAllStringSubmatch(index, -1) {
		if files[link[1]] == nil {
			t.Errorf("there is no %s", link[1])
		}
	}
	for name := range files {
		if name != indexFile && name != serviceFile && !bytes.Contains(files[serviceFile], []byte(`"`+name+`"`)) {
			t.Errorf("%s is not kept for use offline", name)
		}
	}
}

func TestEachBuildHasItsOwnFolder(t *testing.T) {
	same := func(map[string][]byte) {}
	_, first := plainSite(t, "a", same)
	_, again := plainSite(t, "a", same)
	_, engine := plainSite(t, "b", same)
	_, script := plainSite(t, "a", func(page map[string][]byte) { page["js/main.js"] = nil })
	if first != again || first == engine || first == script {
		t.Errorf("the folders are %s, again %s, with another engine %s and with another script %s", first, again, engine, script)
	}
}

func TestStylesAreJoinedInOrder(t *testing.T) {
	files := map[string][]byte{indexFile: []byte(`<a><link rel="stylesheet" href="css/z.css"> <link rel="stylesheet" href="css/a.css"><b>`)}
	name := joinStyles(files)
	if got := string(files[indexFile]); got != `<a><link rel="stylesheet" href="`+name+"\">\n<b>" {
		t.Errorf("the page is %q", got)
	}
	if got := string(files[name]); got != "@import \"../css/z.css\";\n@import \"../css/a.css\";\n" {
		t.Errorf("the style sheet is %q", got)
	}
}

func TestAFirstViewIsWeighed(t *testing.T) {
	text := []byte("text")
	z := len(gzipped(text))
	lightest, heaviest, whole := weigh(map[string][]byte{
		"b/engine-0.bin": make([]byte, 1000), "b/engine-1.bin": make([]byte, 200), "b/js/main.js": text,
		"b/js/rich-editor-A.js": text, noticesFile: text, serviceFile: text,
	})
	if lightest != 1000+z || heaviest != 1200+2*z || whole != 1200+4*z {
		t.Errorf("got %d, %d and %d, where a text weighs %d", lightest, heaviest, whole, z)
	}
}

func TestAnotherSiteIsNotOverwritten(t *testing.T) {
	folder := t.TempDir()
	for _, step := range []struct {
		add string
		ok  bool
	}{{"index.html", false}, {"engine.bin", true}} {
		if err := os.WriteFile(filepath.Join(folder, step.add), nil, 0o666); err != nil {
			t.Fatal(err)
		}
		if err := checkFolder(folder); (err == nil) != step.ok {
			t.Errorf("after adding %s: %v", step.add, err)
		}
	}
}

func TestWriteKeepsTheHostsFiles(t *testing.T) {
	folder := t.TempDir()
	for _, files := range []map[string][]byte{
		{"CNAME": []byte("kept"), "luck-notes/a": []byte("kept"), indexFile: []byte("the older one"), "luck-0123456789ab/a": nil},
		{indexFile: []byte("new"), "luck-ba9876543210/a": []byte("new")},
	} {
		if err := write(folder, files); err != nil {
			t.Fatal(err)
		}
	}
	for name, want := range map[string]string{"CNAME": "kept", "luck-notes/a": "kept", indexFile: "new", "luck-ba9876543210/a": "new"} {
		if got, err := os.ReadFile(filepath.Join(folder, name)); string(got) != want {
			t.Errorf("%s holds %q, not %q (error: %v)", name, got, want, err)
		}
	}
	if _, err := os.Stat(filepath.Join(folder, "luck-0123456789ab")); err == nil {
		t.Error("the older build is still there")
	}
	if err := checkFolder(folder); err != nil {
		t.Error(err)
	}
}
