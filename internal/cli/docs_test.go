package cli

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/luck/luck/internal/engine"
)

// TestDocs runs the console blocks of the README and of docs/. In such a block,
// a line that starts with "$ " is a shell command, and the lines after it are its
// output, where "..." stands for any lines.
//
// To rewrite the output in one document:
//
//	go test ./internal/cli -run TestDocs/docs/commands.md -update
func TestDocs(t *testing.T) {
	names := []string{"README.md"}
	if err := fs.WalkDir(os.DirFS(repository), "docs", func(name string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(name, ".md") {
			names = append(names, name)
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			checkDocument(t, filepath.Join(repository, name))
		})
	}
}

// TestHelpExamples runs the examples in each command's help, but for those that
// read the user's own files.
func TestHelpExamples(t *testing.T) {
	for _, c := range engine.Commands() {
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			if len(c.Examples) == 0 {
				t.Error("it has no examples")
			}
			folder := workFolder(t)
			for _, example := range c.Examples {
				if output, ok := shell(t, folder, example); !ok && !strings.Contains(output[0], "there is no file") {
					t.Errorf("%s\n%s", example, strings.Join(output, "\n"))
				}
			}
		})
	}
}

func checkDocument(t *testing.T, path string) {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	folder := workFolder(t)
	lines := strings.Split(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n")
	changed, inside := false, false
	for i := 0; i < len(lines); i++ {
		if strings.HasPrefix(lines[i], "```") {
			inside = lines[i] == "```console"
		}
		if !inside || !strings.HasPrefix(lines[i], "$ ") {
			continue
		}
		at, command := i+1, lines[i][2:]
		for continues(command) && i+1 < len(lines) {
			i++
			command += "\n" + strings.TrimPrefix(lines[i], "> ")
		}
		end := i + 1
		for end < len(lines) && !strings.HasPrefix(lines[end], "$ ") && lines[end] != "```" {
			end++
		}
		want := trimmed(lines[i+1 : end])
		got, ok := shell(t, folder, command)
		switch {
		case !ok && !slices.ContainsFunc(want, func(line string) bool { return strings.HasPrefix(line, "luck: ") }):
			t.Errorf("%s:%d: %s\nfailed (to show an error, start its output with \"luck: \"):\n%s", path, at, command, strings.Join(got, "\n"))
		case matches(want, got):
		case *update:
			lines, changed = slices.Replace(lines, i+1, i+1+len(want), elided(want, got)...), true
		default:
			t.Errorf("%s:%d: %s\ngot:\n%s\nwant:\n%s", path, at, command, strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
	}
	if changed {
		if err := os.WriteFile(path, []byte(strings.Join(lines, "\n")), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// continues reports whether a command has a quote open, or ends in a backslash.
func continues(command string) bool {
	var quote, previous rune
	for _, r := range command {
		switch {
		case quote == 0 && r == '#' && previous == ' ':
			return false
		case quote == 0 && (r == '\'' || r == '"'):
			quote = r
		case r == quote:
			quote = 0
		}
		previous = r
	}
	return quote != 0 || previous == '\\'
}

// workFolder returns a folder in which examples/ and games/ are as in the
// repository, and where a command may write files.
func workFolder(t *testing.T) string {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the examples need a POSIX shell")
	}
	folder := t.TempDir()
	for _, name := range []string{"examples", "games", "docs"} {
		if err := os.CopyFS(filepath.Join(folder, name), os.DirFS(filepath.Join(repository, name))); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

// shell returns the lines that a command prints, and whether it succeeded.
func shell(t *testing.T, folder, command string) (output []string, ok bool) {
	command = strings.ReplaceAll(command, "go run ./cmd/luck ", "luck ")
	if strings.HasPrefix(command, "go ") {
		t.Fatalf("%s: a console block runs luck; put other tools in an sh block", command)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute) // against a hang; a busy machine is ten times as slow
	defer cancel()
	cmd := exec.CommandContext(ctx, "sh", "-c", command)
	cmd.Dir, cmd.WaitDelay = folder, time.Second
	out, err := cmd.CombinedOutput()
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != statusBadInput) {
		t.Fatalf("%s: %v\n%s", command, err, out)
	}
	return trimmed(strings.Split(string(out), "\n")), err == nil
}

// trimmed drops spaces at the end of each line, and blank lines at the end.
func trimmed(lines []string) []string {
	lines = slices.Clone(lines)
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	for len(lines) > 0 && lines[len(lines)-1] == "" {
		lines = lines[:len(lines)-1]
	}
	return lines
}

func matches(want, got []string) bool {
	gap := slices.Index(want, "...")
	if gap < 0 || len(got) < gap || !slices.Equal(want[:gap], got[:gap]) {
		return slices.Equal(want, got)
	}
	for skip := gap; skip <= len(got); skip++ {
		if matches(want[gap+1:], got[skip:]) {
			return true
		}
	}
	return false
}

// elided shortens got as want is shortened: it keeps as many lines before the
// first "..." and after the last.
func elided(want, got []string) []string {
	head := slices.Index(want, "...")
	tail := 0
	for head >= 0 && want[len(want)-1-tail] != "..." {
		tail++
	}
	if head < 0 || head+tail >= len(got) {
		return got
	}
	return slices.Concat(got[:head], []string{"..."}, got[len(got)-tail:])
}

func TestMatches(t *testing.T) {
	got := strings.Fields("a b c d")
	for want, ok := range map[string]bool{
		"a b c d": true, "...": true, "a ... d": true, "... b ... d ...": true,
		"a b c": false, "... c": false, "b ...": false, "a ... c ... b ...": false, "a b c d e ...": false,
	} {
		if matches(strings.Fields(want), got) != ok {
			t.Errorf("matches(%q) is not %v", want, ok)
		}
	}
}
