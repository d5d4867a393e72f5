// Site builds luck's static site: the page that "luck serve" serves, with the
// engine compiled to WebAssembly. Run it from the root of the repository:
//
//	go run ./tools/site [-need-editor] [-o FOLDER]
//
// The rich editor needs npm. Without that, the page has plain text boxes and is not
// minified, and the first part of the engine is larger.
package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/luck/luck/tools/bundle"
	"github.com/luck/luck/tools/notices"
)

const (
	module = "github.com/luck/luck"
	// budget is the most that a first view may weigh, in gzipped bytes.
	budget      = 3_000_000
	noticesFile = "NOTICES.txt"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("site: ")
	folder := flag.String("o", "site", "write the site to this `folder`")
	needEditor := flag.Bool("need-editor", false, bundle.Usage)
	flag.Parse()
	if flag.NArg() > 0 {
		log.Fatal("name the folder with -o")
	}
	if err := build(*folder, *needEditor); err != nil {
		log.Fatal(err)
	}
}

func build(folder string, needEditor bool) error {
	if err := checkFolder(folder); err != nil {
		return err
	}
	bundler, err := bundle.Open(".", needEditor)
	if err != nil {
		return err
	}
	page, editorLicences, err := pageFiles(bundler)
	if err != nil {
		return err
	}
	licences, err := notices.Of(module+"/cmd/luck-wasm", "js/wasm")
	if err != nil {
		return err
	}
	page[noticesFile] = append(licences, editorLicences...)
	parts := engineParts()
	engine, err := engine(parts, bundler != nil)
	if err != nil {
		return err
	}
	files, err := arrange(page, engine, parts)
	if err != nil {
		return err
	}
	if err := write(folder, files); err != nil {
		return err
	}
	lightest, heaviest, whole := weigh(files)
	fmt.Printf("%s: %d files, %d bytes gzipped\n", folder, len(files), whole)
	fmt.Printf("the first answer to an everyday roll waits for %d, and the heaviest first view takes %d\n", lightest, heaviest)
	if heaviest > budget {
		return fmt.Errorf("that is over the budget of %d bytes", budget)
	}
	return nil
}

// weigh counts the whole engine and the editor in the heaviest first view.
func weigh(files map[string][]byte) (lightest, heaviest, whole int) {
	for name, data := range files {
		size, isEngine := len(data), path.Ext(name) == ".bin"
		if !isEngine {
			size = len(gzipped(data))
		}
		whole += size
		if name == noticesFile || name == serviceFile {
			continue
		}
		heaviest += size
		if base := path.Base(name); base == partFile(0) || !isEngine && !strings.HasPrefix(base, editorName) {
			lightest += size
		}
	}
	return lightest, heaviest, whole
}

// gzipped returns a file as a host would send it.
func gzipped(data []byte) []byte {
	var out bytes.Buffer
	// The level is valid and a Buffer takes every write, so nothing here can fail.
	w, _ := gzip.NewWriterLevel(&out, gzip.BestCompression)
	_, _ = w.Write(data)
	_ = w.Close()
	return out.Bytes()
}

// isBuild reports whether a file is the folder of some build's scripts and engine.
func isBuild(entry fs.DirEntry) bool {
	return entry.IsDir() && regexp.MustCompile("^"+buildPrefix+"[0-9a-f]{12}$").MatchString(entry.Name())
}

// checkFolder makes sure that writing to folder replaces nothing but an older site.
func checkFolder(folder string) error {
	entries, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(entries) == 0 {
		return nil
	}
	// Earlier releases had the engine in one file.
	if !slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return isBuild(e) || e.Name() == "engine.bin" }) {
		return fmt.Errorf("%s holds something other than luck's site; choose another folder with -o", folder)
	}
	return nil
}

// write removes the folders of older builds. It leaves other files alone, as they may be the host's.
func write(folder string, files map[string][]byte) error {
	written := map[string]bool{}
	for name, data := range files {
		top, _, _ := strings.Cut(name, "/")
		written[top] = true
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, data, 0o666); err != nil {
			return err
		}
	}
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if isBuild(entry) && !written[entry.Name()] {
			err = errors.Join(err, os.RemoveAll(filepath.Join(folder, entry.Name())))
		}
	}
	return err
}
