package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/peterh/liner"
	"github.com/spf13/cobra"
)

const promptHelp = `Type a roll, a program, or what would follow "luck" in a shell:
  4d6kh3
  def attack = d20 + 7 >= ac
  ac = 15
  table attack --for ac=10..20
Definitions last until "reset", and "list" shows them. A block or a bracket may
span lines. Tab completes, Ctrl-C stops, "help COMMAND" explains, "quit" leaves.`

// prompt reads and answers lines until the user leaves.
func (s *session) prompt() error {
	cooked, _ := liner.TerminalMode() // nil if the terminal cannot edit lines
	editor := liner.NewLiner()
	defer editor.Close() //nolint:errcheck // it only restores the terminal
	editing, _ := liner.TerminalMode()
	editor.SetCtrlCAborts(true)
	editor.SetMultiLineMode(true)
	editor.SetTabCompletionStyle(liner.TabPrints)
	editor.SetWordCompleter(s.completeLine)
	history := loadHistory(editor)
	fmt.Fprintf(os.Stdout, "luck %s. Try 3d6, \"help\" or \"quit\".\n", s.version)
	var defined definitions
	for {
		entry, err := readEntry(editor)
		switch {
		case errors.Is(err, liner.ErrPromptAborted):
			continue
		case errors.Is(err, io.EOF):
			fmt.Fprintln(os.Stdout)
			return nil
		case err != nil:
			return err
		case entry == "quit" || entry == "exit":
			return nil
		}
		saveHistory(editor, history)
		setMode(cooked)
		status(s.enter(entry, &defined))
		setMode(editing)
	}
}

func setMode(mode liner.ModeApplier) {
	if mode != nil {
		_ = mode.ApplyMode() // at worst, typing echoes oddly
	}
}

// readEntry reads one line, and more for as long as it is unfinished.
func readEntry(editor *liner.State) (string, error) {
	var entry string
	for lead := "luck> "; entry == "" || unfinished(entry); lead = "  ... " {
		line, err := editor.Prompt(lead)
		if err != nil {
			return "", err
		}
		if strings.TrimSpace(line) == "" {
			break // a blank line ends even an unfinished entry, to show its error
		}
		editor.AppendHistory(line)
		entry += line + "\n"
	}
	return strings.TrimSpace(entry), nil
}

// enter carries out one entry of the prompt.
func (s *session) enter(entry string, defined *definitions) error {
	switch entry {
	case "":
		return nil
	case "help", "?":
		_, err := fmt.Fprintln(os.Stdout, promptHelp)
		return err
	case "list":
		_, err := fmt.Fprintln(os.Stdout, defined.text())
		return err
	case "reset":
		*defined, s.prelude = nil, ""
		return nil
	}
	if args, ok := s.commandLine(entry, *defined); ok {
		return s.run(args)
	}
	next, question := defined.with(entry)
	var err error
	if question != "" {
		s.prelude = next.text()
		err = s.run([]string{"odds", "--", question})
	}
	if err == nil {
		*defined = next
	}
	s.prelude = defined.text()
	return err
}

// commandLine splits an entry into arguments, if it is meant as a command line
// rather than as a program.
func (s *session) commandLine(entry string, defined definitions) ([]string, bool) {
	args := shellWords(entry)
	if len(args) > 1 && args[0] == "luck" {
		return args[1:], true
	}
	if len(args) == 0 {
		return nil, false
	}
	if commandNamed(s.root(nil), args[0]) != nil && defined.index(args[0], false) < 0 {
		return args, true
	}
	return args, looksLikeArguments(entry, args)
}

// completeLine offers what the shell's completion would.
func (s *session) completeLine(line string, at int) (head string, offers []string, tail string) {
	typed, tail := string([]rune(line)[:at]), string([]rune(line)[at:])
	start := strings.LastIndexByte(typed, ' ') + 1
	var out bytes.Buffer
	args := append(append([]string{cobra.ShellCompNoDescRequestCmd}, shellWords(typed[:start])...), typed[start:])
	root := s.root(args)
	root.SetOut(&out)
	root.SetErr(io.Discard)
	root.SetArgs(protect(root, args))
	if root.Execute() != nil {
		return typed, nil, tail
	}
	for offer := range strings.Lines(out.String()) {
		offer = strings.TrimSpace(offer)
		if offer != "" && offer[0] != ':' && strings.HasPrefix(offer, typed[start:]) {
			offers = append(offers, offer)
		}
	}
	return typed[:start], offers, tail
}

// loadHistory returns the path of the history file, or "" if there can be none.
// History is a convenience, so no failure to keep it is reported.
func loadHistory(editor *liner.State) string {
	folder, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	path := filepath.Join(folder, "luck", "history")
	if data, err := os.ReadFile(path); err == nil {
		_, _ = editor.ReadHistory(bytes.NewReader(data))
	}
	return path
}

func saveHistory(editor *liner.State, path string) {
	var lines bytes.Buffer
	if _, err := editor.WriteHistory(&lines); err == nil && path != "" && os.MkdirAll(filepath.Dir(path), 0o700) == nil {
		_ = os.WriteFile(path, lines.Bytes(), 0o600)
	}
}
