// Site builds luck's static site: the page that "luck serve" serves, with the
// engine compiled to WebAssembly. Run it from the repository:
//
//	go run ./tools/site [-o FOLDER]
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
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/luck/luck/internal/web"
	"github.com/luck/luck/tools/notices"
)

const (
	module = "github.com/luck/luck"
	// budget is the most that the site may weigh, in gzipped bytes.
	budget = 3_000_000
	// engineFile is dealt and gzipped, and the page unpacks it, because many hosts
	// compress nothing this large. Had it the ending .gz, some would unpack it first.
	engineFile = "engine.bin"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("site: ")
	folder := flag.String("o", "site", "write the site to this `folder`")
	flag.Parse()
	if flag.NArg() > 0 {
		log.Fatal("name the folder with -o")
	}
	if err := build(*folder); err != nil {
		log.Fatal(err)
	}
}

func build(folder string) error {
	if err := checkFolder(folder); err != nil {
		return err
	}
	files, err := pageFiles()
	if err != nil {
		return err
	}
	if files["js/wasm_exec.js"], err = goLoader(); err != nil {
		return err
	}
	if files["NOTICES.txt"], err = notices.Of(module+"/cmd/luck-wasm", "js/wasm"); err != nil {
		return err
	}
	size := 0
	for _, data := range files {
		size += len(gzipped(data))
	}
	wasm, err := compile()
	if err != nil {
		return err
	}
	files[engineFile] = squeeze(deal(wasm))
	size += len(files[engineFile])
	if err := write(folder, files); err != nil {
		return err
	}
	fmt.Printf("%s: %d files, %d bytes gzipped\n", folder, len(files), size)
	if size > budget {
		return fmt.Errorf("that is over the budget of %d bytes", budget)
	}
	return nil
}

// checkFolder makes sure that writing to folder replaces nothing but an older site.
func checkFolder(folder string) error {
	entries, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(entries) == 0 {
		return nil
	}
	if _, err := os.Stat(filepath.Join(folder, engineFile)); err != nil {
		return fmt.Errorf("%s holds something other than luck's site; choose another folder with -o", folder)
	}
	return nil
}

// pageFiles returns the page, set to ask a worker instead of a server.
func pageFiles() (map[string][]byte, error) {
	files := map[string][]byte{}
	err := fs.WalkDir(web.Page(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name], err = fs.ReadFile(web.Page(), name)
		}
		return err
	})
	files["index.html"] = bytes.Replace(files["index.html"], []byte(`data-engine="server"`), []byte(`data-engine="worker"`), 1)
	return files, err
}

// goLoader returns the script that starts a Go program, which has to come from the same release of Go.
func goLoader() ([]byte, error) {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
}

func compile() ([]byte, error) {
	scratch, err := os.MkdirTemp("", "luck-site")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	out := filepath.Join(scratch, "engine.wasm")
	// Inlining costs a sixth of the download, so only the inner loops get it.
	args := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", out, "-gcflags=all=-l"}
	for _, hot := range []string{"math", "math/bits", "math/big", module + "/internal/kernel", module + "/internal/nat"} {
		args = append(args, "-gcflags="+hot+"=")
	}
	cmd := exec.Command("go", append(args, module+"/cmd/luck-wasm")...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	if err := cmd.Run(); err != nil {
		return nil, err
	}
	wasm, err := os.ReadFile(out)
	if err != nil {
		return nil, err
	}
	return joinData(wasm)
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

// write leaves other files in folder alone, as they may be the host's.
func write(folder string, files map[string][]byte) error {
	for name, data := range files {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, data, 0o666); err != nil {
			return err
		}
	}
	return nil
}
