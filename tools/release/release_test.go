package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// unpack reads a zip file or a tarball.
func unpack(data []byte) fstest.MapFS {
	files := fstest.MapFS{}
	add := func(name string, info fs.FileInfo, r io.Reader) {
		files[name] = &fstest.MapFile{Data: must(io.ReadAll(r)), Mode: info.Mode(), ModTime: info.ModTime()}
	}
	if bytes.HasPrefix(data, []byte("PK")) {
		for _, f := range must(zip.NewReader(bytes.NewReader(data), int64(len(data)))).File {
			add(f.Name, f.FileInfo(), must(f.Open()))
		}
		return files
	}
	r := tar.NewReader(must(gzip.NewReader(bytes.NewReader(data))))
	for {
		header, err := r.Next()
		if errors.Is(err, io.EOF) {
			return files
		}
		add(must(header, err).Name, header.FileInfo(), r)
	}
}

func TestArchivesKeepContentsModesAndTheDate(t *testing.T) {
	a := archive{"root", time.Unix(1_700_000_000, 0).UTC(), []file{{"luck", 0o755, []byte("code")}, {"docs/a.md", 0o644, []byte("text")}}}
	for _, pack := range []func(io.Writer) error{a.tarball, a.zip} {
		var packed bytes.Buffer
		if err := pack(&packed); err != nil {
			t.Fatal(err)
		}
		files := unpack(packed.Bytes())
		for _, want := range a.files {
			got := files["root/"+want.name]
			if got == nil || !bytes.Equal(got.Data, want.data) || got.Mode != want.mode || !got.ModTime.Equal(a.date) {
				t.Errorf("%s came back as %+v", want.name, got)
			}
		}
	}
}

// inRepository moves the test to a repository that is laid out like luck's, with
// a program that prints its version, its editor and its last argument.
func inRepository(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("a release needs git")
	}
	t.Chdir(t.TempDir())
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		"internal/web/web.go":          "package web\nimport _ \"embed\"\n//go:embed page/js/rich.js\nvar Editor string",
		"internal/web/page/js/rich.js": "no editor",
		"go.mod":                       "module example.com/luck\n\ngo 1.26.0\n",
		"cmd/luck/main.go":             `package main; import ("os"; "example.com/luck/internal/web"); var version string; func main() { os.Stdout.WriteString(version + web.Editor + os.Args[len(os.Args)-1]) }`,
		"LICENSE":                      "our licence", "README.md": "", "docs/web.md": "", "games/a.yaml": "", "games/games.go": "package games",
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(".", files); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"} { // as a hook would set them
		t.Setenv(name, "")
		if err := os.Unsetenv(name); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	for _, args := range []string{"init -q", "add .", "-c user.name=a -c user.email=a@example.com commit -qm First", "tag v1.2.3"} {
		must(output(nil, "git", strings.Fields(args)...))
	}
}

func TestARelease(t *testing.T) {
	inRepository(t)
	folder, again := t.TempDir(), t.TempDir()
	b := build{"v1.2.3", []byte(" rich "), []byte("the editor's licence")}
	for _, f := range []string{folder, again} {
		if err := b.release(f, []string{runtime.GOOS + "/" + runtime.GOARCH}); err != nil {
			t.Fatal(err)
		}
	}
	root := "luck_v1.2.3_" + runtime.GOOS + "_" + runtime.GOARCH
	name, binary := root+".tar.gz", "luck"
	if runtime.GOOS == "windows" {
		name, binary = root+".zip", "luck.exe"
	}
	packed := must(os.ReadFile(filepath.Join(folder, name)))
	if !bytes.Equal(packed, must(os.ReadFile(filepath.Join(again, name)))) {
		t.Error("a second build gives other bytes")
	}
	if got, want := must(os.ReadFile(filepath.Join(folder, "SHA256SUMS"))), fmt.Sprintf("%x  %s\n", sha256.Sum256(packed), name); string(got) != want {
		t.Errorf("the checksums are %q, not %q", got, want)
	}

	files := unpack(packed)
	want := strings.Fields("LICENSE NOTICES.txt README.md completions/_luck completions/luck.bash completions/luck.fish completions/luck.ps1 docs/web.md games/a.yaml " + binary)
	if got := slices.Sorted(maps.Keys(files)); strings.Join(got, " ") != root+"/"+strings.Join(want, " "+root+"/") {
		t.Fatalf("it holds %v", got)
	}
	for name, text := range map[string]string{"completions/_luck": "zsh", "NOTICES.txt": "== example.com/luck\n\nour licence\nthe editor's licence"} {
		if got := files[root+"/"+name].Data; !bytes.Contains(got, []byte(text)) {
			t.Errorf("%s lacks %q: %.200s", name, text, got)
		}
	}
	if err := os.CopyFS(folder, files); err != nil {
		t.Fatal(err)
	}
	if got := must(output(nil, filepath.Join(folder, root, binary), "!")); string(got) != "v1.2.3 rich !" {
		t.Errorf("the program says %q", got)
	}
	if got := must(output(nil, "git", "status", "--porcelain")); len(got) > 0 {
		t.Errorf("the checkout has changed: %s", got)
	}
}

func TestWithoutNpmTheEditorIsLeftOut(t *testing.T) {
	inRepository(t)
	only := t.TempDir()
	for _, name := range []string{"go", "git"} {
		if err := os.Symlink(must(exec.LookPath(name)), filepath.Join(only, name)); err != nil || runtime.GOOS == "windows" {
			t.Skip("programs cannot be linked to")
		}
	}
	t.Setenv("PATH", only)
	if _, err := newBuild("", true); err == nil || !strings.Contains(err.Error(), "npm") {
		t.Errorf("with the editor needed: %v", err)
	}
	path := filepath.Join(only, "luck")
	if err := must(newBuild("", false)).program(path); err != nil {
		t.Fatal(err)
	}
	if got := must(output(nil, path, "!")); string(got) != "v1.2.3no editor!" {
		t.Errorf("the program says %q", got)
	}
}

func TestATargetNeedsASystemAndAnArchitecture(t *testing.T) {
	for _, target := range []string{"linux", "linux/", "/amd64"} {
		if err := checkTargets([]string{target}, false); err == nil || !strings.Contains(err.Error(), "such as linux/amd64") {
			t.Errorf("%s: %v", target, err)
		}
	}
}
