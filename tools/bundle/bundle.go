// Package bundle does the part of a build that needs npm: it bundles the rich
// editor, and the page.
package bundle

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/luck/luck/tools/notices"
)

const (
	// Folder holds package.json and the page, within the repository.
	Folder = "internal/web"
	// EditorFile is the stand-in for the rich editor, within the page.
	EditorFile = "js/rich.js"
	// Usage is that of the flag which sets needed for [Open].
	Usage = "fail if npm is missing, and do not leave the rich editor out"
)

// A Bundler has the packages that package-lock.json names.
type Bundler struct{ folder string }

// Open installs the packages of the repository at root, unless they are there. Without
// npm it fails if needed is set, and otherwise logs what that costs and returns nil.
func Open(root string, needed bool) (*Bundler, error) {
	if _, err := exec.LookPath("npm"); err != nil {
		if needed {
			return nil, fmt.Errorf("the rich editor cannot be built: %w", err)
		}
		log.Print("npm is missing, so the rich editor is left out and the page has plain text boxes")
		return nil, nil
	}
	folder, err := filepath.Abs(filepath.Join(root, Folder))
	if err != nil {
		return nil, err
	}
	ready, err := installed(os.DirFS(folder))
	if err == nil && !ready {
		err = npm(folder, "ci", "--ignore-scripts", "--no-audit", "--no-fund")
	}
	return &Bundler{folder}, err
}

// installed reports whether every package that all systems need is there, at its locked version.
func installed(folder fs.FS) (bool, error) {
	type entry struct {
		Version  string
		Optional bool
	}
	var lock struct{ Packages map[string]entry }
	if err := readJSON(folder, "package-lock.json", &lock); err != nil {
		return false, fmt.Errorf("%w; run this from the root of luck's repository", err)
	}
	for path, want := range lock.Packages {
		if path == "" || want.Optional {
			continue
		}
		var have entry
		if err := readJSON(folder, path+"/package.json", &have); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return false, err
		}
		if have.Version != want.Version {
			return false, nil
		}
	}
	return true, nil
}

// Editor returns what takes the place of [EditorFile], and the licences of the packages in it.
func (b *Bundler) Editor() (script, licences []byte, err error) {
	scratch, err := os.MkdirTemp("", "luck-editor")
	if err != nil {
		return nil, nil, err
	}
	defer os.RemoveAll(scratch)
	out := filepath.Join(scratch, "rich.js")
	if err := npm(b.folder, "run", "--silent", "bundle", "--", "--outfile="+out, "--metafile="+filepath.Join(scratch, "meta.json")); err != nil {
		return nil, nil, err
	}
	var meta struct{ Inputs map[string]json.RawMessage }
	if err := readJSON(os.DirFS(scratch), "meta.json", &meta); err != nil {
		return nil, nil, err
	}
	for _, path := range packagesOf(slices.Collect(maps.Keys(meta.Inputs))) {
		text, err := notices.In(strings.TrimPrefix(path, "node_modules/"), filepath.Join(b.folder, path))
		if err != nil {
			return nil, nil, err
		}
		licences = append(licences, text...)
	}
	script, err = os.ReadFile(out)
	return script, licences, err
}

// packagesOf returns the folders of the packages that hold some files, in order.
func packagesOf(files []string) (folders []string) {
	pattern := regexp.MustCompile(`^.*node_modules/(@[^/]+/)?[^/]+`)
	for _, file := range files {
		folders = append(folders, pattern.FindAllString(file, 1)...)
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}

// Minify returns each entry of a page with all that it imports, under the same name. What
// is imported dynamically, or shared, has a file of its own in the folder js.
func (b *Bundler) Minify(page fs.FS, entries ...string) (map[string][]byte, error) {
	scratch, err := os.MkdirTemp("", "luck-page")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	if err := os.CopyFS(scratch, page); err != nil {
		return nil, err
	}
	args := strings.Fields("--bundle --splitting --format=esm --target=es2023 --minify --log-level=warning " +
		"--outbase=. --outdir=bundled --chunk-names=js/[name]-[hash]")
	if err := npm(scratch, slices.Concat([]string{"exec", "--prefix", b.folder, "--no", "--", "esbuild"}, args, entries)...); err != nil {
		return nil, err
	}
	return Read(os.DirFS(filepath.Join(scratch, "bundled")))
}

// Read returns every file in a folder, by its path.
func Read(folder fs.FS) (map[string][]byte, error) {
	files := map[string][]byte{}
	return files, fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name], err = fs.ReadFile(folder, name)
		}
		return err
	})
}

func readJSON(folder fs.FS, name string, into any) error {
	data, err := fs.ReadFile(folder, name)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}

func npm(folder string, args ...string) error {
	cmd := exec.Command("npm", args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = folder, os.Stderr, os.Stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("npm %s: %w", args[0], err)
	}
	return nil
}
