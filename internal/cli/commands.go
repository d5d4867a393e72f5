package cli

import (
	"cmp"
	"context"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/engine"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/render"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/subject"
	"github.com/luck/luck/internal/textio"
)

const rootHelp = `Exact odds for games: write a roll as you would play it.

A subject is one of:
  '2d6+3', model.luck, -    a program: as text, in a file, or on standard input
  dice.anydice              a program of AnyDice, which may be given as text too
  poe:spark                 a skill of a game (see "luck games")
  wizard.yaml               a saved build
Changes such as ac=18 or chc+=5% set or shift a parameter or a stat.
Quote a subject that holds spaces, brackets, * or >.

With no command, luck gives the odds. With no arguments, it opens a prompt.`

// root builds the tree of commands afresh, so that no flag keeps its value
// from one line of the prompt to the next. Only the commands that args name get
// their flags: building them all would be a tenth of a quick question's time.
func (s *session) root(args []string) *cobra.Command {
	table := engine.Commands()
	root := s.build(table[0])
	root.Use, root.Aliases, root.Long = "luck [SUBJECT]... [CHANGE]...", nil, rootHelp
	root.Version = s.version
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetVersionTemplate("luck {{.Version}}\n")
	root.Flags().BoolP("version", "v", false, "print luck's version")
	root.SetFlagErrorFunc(flagError)
	root.SetHelpCommand(&cobra.Command{
		Use: "help [COMMAND]", Short: "Explain a command, with examples", RunE: help,
		ValidArgsFunction: completeCommands,
	})
	for _, c := range table {
		cmd := outline(c)
		if slices.ContainsFunc(args, func(arg string) bool { return arg == c.Name || cmd.HasAlias(arg) }) {
			cmd = s.build(c)
		}
		root.AddCommand(cmd)
	}
	root.AddCommand(s.serveCommand())
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd("completion")
	return root
}

func help(cmd *cobra.Command, args []string) error {
	topic, rest, _ := cmd.Root().Find(args) // Find fails only for commands that take no arguments
	if len(rest) > 0 {
		return noSuchCommand(cmd.Root(), strings.TrimPrefix(rest[0], mark))
	}
	topic.InitDefaultHelpFlag()
	return topic.Help()
}

// outline returns enough of c for help to list it, which takes a RunE.
func outline(c engine.Command) *cobra.Command {
	return &cobra.Command{Use: strings.TrimSpace(c.Name + " " + c.Arguments), Aliases: c.Aliases, Short: c.Short, RunE: help}
}

// described returns all of c but its flags and its function.
func described(c engine.Command) *cobra.Command {
	cmd := outline(c)
	cmd.Long, cmd.Example, cmd.Args = c.Long, "  "+strings.Join(c.Examples, "\n  "), cobra.ArbitraryArgs
	cmd.Flags().SortFlags = false
	return cmd
}

func (s *session) build(c engine.Command) *cobra.Command {
	cmd, req := described(c), c.Request()
	req.Prelude, req.Open = s.prelude, open
	flags, fields := cmd.Flags(), req.Fields()
	for _, field := range fields {
		addFlag(flags, field)
	}
	var out output
	out.flags(flags)
	if c.Takes == engine.Subjects {
		limitFlags(flags, &req.Limits)
	}
	var limit timeout
	limit.flag(flags)
	refuseRepeats(flags)
	addCompletions(cmd, c.Takes, req, fields)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		req.Subjects = unprotect(args)
		if len(args) == 0 && !cmd.HasParent() {
			if piped, err := takePiped(cmd.Context(), req); err != nil {
				return err
			} else if !piped {
				return cmd.Help()
			}
		}
		if req.Seed != nil && req.Simulate == 0 && c.Name != "roll" {
			return fault.Inputf("%s is for %s and for \"luck roll\"; an exact answer needs none", fault.Option("seed"), fault.Option("simulate"))
		}
		memory := cmp.Or(req.Limits.Memory, budget.DefaultMemory)
		s.collector.limit(memory, budget.PastMemory(memory))
		err := s.collector.guard(cmd.Context(), func(ctx context.Context) error {
			return limit.guard(ctx, func(ctx context.Context) error { return answer(ctx, *req, out) })
		})
		if c.Takes != engine.Subjects {
			return err
		}
		return withFileHint(err, req.Subjects)
	}
	return cmd
}

// takePiped makes standard input the subject of a bare "luck", as in
// "echo 3d6 | luck". It reports false if nothing was piped in.
func takePiped(ctx context.Context, req *engine.Request) (bool, error) {
	if isTerminal(os.Stdin) {
		return false, nil
	}
	data, err := await(ctx, func() ([]byte, error) { return io.ReadAll(io.LimitReader(os.Stdin, subject.MaxFile+1)) })
	req.Subjects, req.Files = []string{"-"}, map[string]string{"-": string(data)}
	return strings.TrimSpace(textio.Decode(data)) != "", err
}

// answer asks the engine and writes its report.
func answer(ctx context.Context, req engine.Request, out output) error {
	if err := out.open(); err != nil { // first, so that a bad path costs no waiting
		return err
	}
	defer out.discard()
	req.Open, req.Brief = out.sparing, out.format.ForPeople()
	r, err := ask(ctx, req)
	if err != nil {
		return err
	}
	if err := out.write(ctx, r); err != nil {
		return err
	}
	if !out.format.HoldsNotes() {
		for _, note := range r.Notes {
			say("note: " + note.String())
		}
	}
	for _, block := range r.Blocks {
		if d, ok := block.(*report.Distribution); ok && out.format == render.CSV && d.Remarks != nil {
			say(strings.Join(d.Remarks, "\n"))
		}
	}
	return nil
}

func ask(ctx context.Context, req engine.Request) (*report.Report, error) {
	typing := slices.Contains(req.Subjects, "-") && isTerminal(os.Stdin)
	if isTerminal(os.Stderr) && !typing {
		bar := startProgress(os.Stderr)
		defer bar.stop()
		req.Progress = bar.set
	}
	return await(ctx, func() (*report.Report, error) { return engine.Run(ctx, req) })
}
