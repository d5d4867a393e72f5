// Package notices gathers the licences that have to travel with a compiled program.
package notices

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Of returns the licences of Go, and of every module in a program that is built
// for the given targets, such as "linux/amd64".
func Of(program string, targets ...string) ([]byte, error) {
	const line = "{{if .Standard}}Go\t{{.Root}}{{else}}{{.Module.Path}}\t{{.Module.Dir}}{{end}}"
	var modules []string
	for _, target := range targets {
		system, arch, _ := strings.Cut(target, "/")
		cmd := exec.Command("go", "list", "-deps", "-f", line, program)
		cmd.Env, cmd.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch), os.Stderr
		out, err := cmd.Output()
		if err != nil {
			return nil, err
		}
		modules = slices.AppendSeq(modules, strings.Lines(string(out)))
	}
	slices.Sort(modules)
	var text []byte
	for _, module := range slices.Compact(modules) {
		name, folder, _ := strings.Cut(strings.TrimSpace(module), "\t")
		licences, err := In(name, folder)
		if err != nil {
			return nil, err
		}
		text = append(text, licences...)
	}
	return text, nil
}

// In returns the licences in the folder of a module or a package, under its name.
func In(name, folder string) ([]byte, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	var text []byte
	for _, entry := range entries {
		isLicence := func(prefix string) bool { return strings.HasPrefix(entry.Name(), prefix) }
		if !entry.IsDir() && slices.ContainsFunc([]string{"LICENSE", "COPYING", "NOTICE"}, isLicence) {
			data, err := os.ReadFile(filepath.Join(folder, entry.Name()))
			if err != nil {
				return nil, err
			}
			text = append(append(text, data...), '\n')
		}
	}
	if text == nil {
		return nil, fmt.Errorf("%s holds no licence", folder)
	}
	return fmt.Appendf(nil, "== %s\n\n%s", name, text), nil
}
