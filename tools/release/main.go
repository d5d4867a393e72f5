// Release builds luck's archives, with completions, licences and checksums. Run
// it from the root of the repository:
//
//	go run ./tools/release [-version v1.2.3] [-need-editor] [-o FOLDER] [SYSTEM/ARCH]...
//	go run ./tools/release -program -o FILE
//
// The page's rich editor needs npm. With it, one commit and one release of Go
// always give the same bytes.
package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/luck/luck/tools/bundle"
	"github.com/luck/luck/tools/notices"
)

const program = "./cmd/luck"

func main() {
	log.SetFlags(0)
	log.SetPrefix("release: ")
	folder := flag.String("o", "dist", "write the archives to this `folder`")
	version := flag.String("version", "", "the `version`; by default, what git describe says")
	needEditor := flag.Bool("need-editor", false, bundle.Usage)
	alone := flag.Bool("program", false, "build only this machine's program, as the file that -o names")
	flag.Parse()
	targets := flag.Args()
	if err := checkTargets(targets, *alone); err != nil {
		log.Fatal(err)
	}
	if len(targets) == 0 {
		targets = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}
	}
	b, err := newBuild(*version, *needEditor)
	switch {
	case err != nil:
	case *alone:
		err = b.program(*folder)
	default:
		err = b.release(*folder, targets)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func checkTargets(targets []string, alone bool) error {
	for _, target := range targets {
		if alone {
			return errors.New("-program builds for this machine, and takes no target")
		}
		if system, arch, _ := strings.Cut(target, "/"); system == "" || arch == "" {
			return fmt.Errorf("%q is no target; name one such as linux/amd64, after the flags", target)
		}
	}
	return nil
}

// A build is what every target's program has in common.
type build struct {
	version          string
	editor, licences []byte // nil if the editor is left out
}

func newBuild(version string, needEditor bool) (b build, err error) {
	if b.version = version; version == "" {
		described, err := output(nil, "git", "describe", "--tags", "--always", "--dirty")
		if err != nil {
			return b, err
		}
		b.version = strings.TrimSpace(string(described))
	}
	bundler, err := bundle.Open(".", needEditor)
	if err == nil && bundler != nil {
		b.editor, b.licences, err = bundler.Editor()
	}
	return b, err
}

func (b build) program(path string) error {
	binary, err := b.compile(runtime.GOOS, runtime.GOARCH)
	if err != nil {
		return err
	}
	return os.WriteFile(path, binary.data, 0o777)
}

func (b build) release(folder string, targets []string) error {
	date, err := commitDate()
	if err != nil {
		return err
	}
	common, err := b.commonFiles(targets)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, target := range targets {
		system, arch, _ := strings.Cut(target, "/")
		binary, err := b.compile(system, arch)
		if err != nil {
			return err
		}
		a := archive{root: "luck_" + b.version + "_" + system + "_" + arch, date: date, files: append(slices.Clip(common), binary)}
		name, pack := a.root+".tar.gz", a.tarball
		if system == "windows" {
			name, pack = a.root+".zip", a.zip
		}
		var packed bytes.Buffer
		if err := pack(&packed); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(folder, name), packed.Bytes(), 0o666); err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(packed.Bytes()), name)
		fmt.Println(filepath.Join(folder, name))
	}
	return os.WriteFile(filepath.Join(folder, "SHA256SUMS"), sums.Bytes(), 0o666)
}

func commitDate() (time.Time, error) {
	text, err := output(nil, "git", "log", "-1", "--format=%ct")
	if err != nil {
		return time.Time{}, err
	}
	seconds, err := strconv.ParseInt(strings.TrimSpace(string(text)), 10, 64)
	return time.Unix(seconds, 0).UTC(), err
}

// commonFiles returns all that goes with the binary.
func (b build) commonFiles(targets []string) ([]file, error) {
	tracked, err := output(nil, "git", "ls-files", "-z", "README.md", "LICENSE", "docs", "examples", "games/*.yaml", "games/*.json", ":!*.go")
	if err != nil {
		return nil, err
	}
	var files []file
	for name := range strings.SplitSeq(strings.TrimSuffix(string(tracked), "\x00"), "\x00") {
		data, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		files = append(files, file{name, 0o644, data})
	}
	for _, c := range []struct{ shell, name string }{{"bash", "luck.bash"}, {"zsh", "_luck"}, {"fish", "luck.fish"}, {"powershell", "luck.ps1"}} {
		script, err := output(nil, "go", "run", program, "completion", c.shell)
		if err != nil {
			return nil, err
		}
		files = append(files, file{"completions/" + c.name, 0o644, script})
	}
	licences, err := notices.Of(program, targets...)
	return append(files, file{"NOTICES.txt", 0o644, append(licences, b.licences...)}), err
}

func (b build) compile(system, arch string) (file, error) {
	binary := file{name: "luck", mode: 0o755}
	if system == "windows" {
		binary.name += ".exe"
	}
	scratch, err := os.MkdirTemp("", "luck-release")
	if err != nil {
		return binary, err
	}
	defer os.RemoveAll(scratch)
	path := filepath.Join(scratch, binary.name)
	env := []string{"CGO_ENABLED=0", "GOOS=" + system, "GOARCH=" + arch}
	overlay, err := b.overlay(scratch)
	if err != nil {
		return binary, err
	}
	if _, err := output(env, "go", "build", "-trimpath", "-overlay", overlay, "-ldflags=-s -w -X main.version="+b.version, "-o", path, program); err != nil {
		return binary, err
	}
	binary.data, err = os.ReadFile(path)
	return binary, err
}

// overlay returns the path of a file that has the go command read the editor in place of its stand-in.
func (b build) overlay(scratch string) (string, error) {
	replace := map[string]string{}
	if b.editor != nil {
		editor := filepath.Join(scratch, "editor.js")
		if err := os.WriteFile(editor, b.editor, 0o666); err != nil {
			return "", err
		}
		replace[filepath.Join(bundle.Folder, "page", bundle.EditorFile)] = editor
	}
	text, _ := json.Marshal(map[string]any{"Replace": replace}) // it holds only strings
	path := filepath.Join(scratch, "overlay.json")
	return path, os.WriteFile(path, text, 0o666)
}

// output runs a command with some more variables in its environment.
func output(env []string, name string, args ...string) ([]byte, error) {
	cmd := exec.Command(name, args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w", name, args[0], err)
	}
	return out, nil
}
