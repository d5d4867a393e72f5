package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/subject"
)

// open gives the engine a file that the user named. "-" is standard input.
func open(name string) (fs.File, error) {
	if name == "-" {
		return unclosed{os.Stdin}, nil
	}
	f, err := os.Open(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, noSuchFile(name)
	case err != nil:
		return nil, fault.Inputf("cannot read %s: %w", name, cause(err))
	}
	if info, err := f.Stat(); err == nil && info.IsDir() {
		f.Close()
		return nil, fault.Inputf("%s is a folder, not a file", name)
	}
	return f, nil
}

type unclosed struct{ *os.File }

func (unclosed) Close() error { return nil }

func noSuchFile(name string) error {
	folder, base := filepath.Split(name)
	entries, _ := os.ReadDir(filepath.Clean(folder)) // with none, there is no suggestion
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	if near := fault.Nearest(base, names); near != "" && near != base {
		return fault.Inputf("there is no file %s; did you mean %s?", name, folder+near)
	}
	return fault.Inputf("there is no file %s", name)
}

// cause strips the operation and the path from a file system's error.
func cause(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	if e, ok := errors.AsType[*os.LinkError](err); ok {
		return e.Err
	}
	return err
}

// withFileHint adds to an error about a subject that was read as a program,
// though it looks meant as a file.
func withFileHint(err error, subjects []string) error {
	if !errors.Is(err, fault.Input) {
		return err
	}
	for _, name := range subjects {
		if subject.IsFile(name) {
			continue
		}
		for _, ending := range []string{".luck", ".yaml", ".yml", ".anydice"} {
			if isRegular(name + ending) {
				return fmt.Errorf("%w\nTo read the file, give its whole name: %s", err, name+ending)
			}
		}
		if isRegular(name) {
			return fmt.Errorf("%w\n%s is read as a file only if its name ends in .luck, .anydice, .yaml or .yml; or use: luck - < %[2]s", err, name)
		}
	}
	return err
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
