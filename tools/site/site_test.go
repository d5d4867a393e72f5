package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestJoinData(t *testing.T) {
	const header, custom = "\x00asm\x01\x00\x00\x00", "\x00\x02\x01x"
	// "ab" at 5, then "c" at 1.
	module := header + "\x0b\x0e\x02" + "\x00\x41\x05\x0b\x02ab" + "\x00\x41\x01\x0b\x01c" + custom
	want := header + "\x0b\x0d\x01" + "\x00\x41\x00\x0b\x07\x00c\x00\x00\x00ab" + custom
	if got, err := joinData([]byte(module)); err != nil || string(got) != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
	passive := header + "\x0b\x05\x01\x01\x02ab"
	for _, bad := range []string{passive, module[:len(module)-1], module[:12], "\x00asm"} {
		if _, err := joinData([]byte(bad)); err == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}

func TestThePageAsksAWorker(t *testing.T) {
	files, err := pageFiles()
	if err != nil || !bytes.Contains(files["index.html"], []byte(`data-engine="worker"`)) {
		t.Errorf("index.html does not name the worker (error: %v)", err)
	}
}

func TestAnotherSiteIsNotOverwritten(t *testing.T) {
	folder := t.TempDir()
	for _, step := range []struct {
		add string
		ok  bool
	}{{"index.html", false}, {engineFile, true}} {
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
		{"CNAME": []byte("kept"), "js/main.js": []byte("the older one")},
		{"js/main.js": []byte("new")},
	} {
		if err := write(folder, files); err != nil {
			t.Fatal(err)
		}
	}
	for name, want := range map[string]string{"CNAME": "kept", "js/main.js": "new"} {
		if got, err := os.ReadFile(filepath.Join(folder, name)); string(got) != want {
			t.Errorf("%s holds %q, not %q (error: %v)", name, got, want, err)
		}
	}
}
