package cli

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/luck/luck/internal/engine"
	"github.com/luck/luck/internal/render"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/textio"
)

// commands lists every command, in the order in which help shows them.
func commands() []command {
	return []command{
		oddsCommand(),
		tableCommand(),
		rollCommand(),
		explainCommand(),
		solveCommand(),
		weightsCommand(),
		killCommand(),
		dropCommand(),
		bestCommand(),
		planCommand(),
		logCommand(),
		checkCommand(),
		fitCommand(),
		samplesCommand(),
		gamesCommand(),
		serveCommand(),
	}
}

// A command describes one question to the command line. Its arguments become
// the request's Subjects, and the engine's command of the same name answers it.
type command struct {
	use      string // its name, then its arguments
	aliases  []string
	short    string // the question, for the list of commands
	long     string
	examples []string // whole command lines
	// flags binds the command's own flags to the request's fields. It may be nil.
	flags func(*pflag.FlagSet, *engine.Request)
	// noSubjects marks a command whose arguments are not subjects, and which
	// therefore lacks --with, --vs, --exact and their kin. It keeps --pack.
	noSubjects bool
	// run, if set, replaces asking the engine and writing its report. Such a
	// command has no flags but its own. Ctrl-C cancels ctx, and waits for run.
	run func(ctx context.Context, s *session, args []string) error
}

const rootHelp = `Exact odds for games: write a roll as you would play it.

A subject is one of:
  '2d6+3', model.luck, -    a program: as text, in a file, or on standard input
  poe:spark                 a skill of a game (see "luck games")
  wizard.yaml               a saved build
Changes such as ac=18 or chc+=5% set or shift a parameter or a stat.
Quote a subject that holds spaces, brackets, * or >.

With no command, luck gives the odds. With no arguments, it opens a prompt.`

// root builds the tree of commands afresh, so that no flag keeps its value
// from one line of the prompt to the next. Only the commands that args name get
// their flags: building them all would be a tenth of a quick question's time.
func (s *session) root(args []string) *cobra.Command {
	root := s.build(oddsCommand())
	root.Use, root.Aliases, root.Long = "luck [SUBJECT]... [CHANGE]...", nil, rootHelp
	root.Version = s.version
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetVersionTemplate("luck {{.Version}}\n")
	root.Flags().BoolP("version", "v", false, "print luck's version")
	root.SetIn(s.stdin)
	root.SetOut(s.stdout)
	root.SetErr(s.stderr)
	root.SetFlagErrorFunc(flagError)
	root.SetHelpCommand(&cobra.Command{
		Use: "help [COMMAND]", Short: "Explain a command, with examples", RunE: help,
		ValidArgsFunction: completeCommands,
	})
	for _, c := range commands() {
		cmd := c.outline()
		if slices.ContainsFunc(args, func(arg string) bool { return arg == cmd.Name() || cmd.HasAlias(arg) }) {
			cmd = s.build(c)
		}
		root.AddCommand(cmd)
	}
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
func (c command) outline() *cobra.Command {
	return &cobra.Command{Use: c.use, Aliases: c.aliases, Short: c.short, RunE: help}
}

func (s *session) build(c command) *cobra.Command {
	cmd := c.outline()
	cmd.Long, cmd.Example, cmd.Args = c.long, "  "+strings.Join(c.examples, "\n  "), cobra.ArbitraryArgs
	req := &engine.Request{Command: cmd.Name(), Prelude: s.prelude, Open: s.open}
	flags := cmd.Flags()
	flags.SortFlags = false
	if c.flags != nil {
		c.flags(flags, req)
	}
	if c.run != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error { return c.run(cmd.Context(), s, unprotect(args)) }
		return cmd
	}
	if !c.noSubjects {
		subjectFlags(flags, req)
	}
	flags.StringArrayVar(&req.Pack, "pack", nil, "load another game from a `FILE`")
	var out output
	out.flags(flags)
	if !c.noSubjects {
		limitFlags(flags, req)
	}
	addCompletions(cmd, req)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		req.Subjects = unprotect(args)
		if len(args) == 0 && !cmd.HasParent() {
			if piped, err := s.takePiped(cmd.Context(), req); err != nil || !piped {
				return orHelp(cmd, err)
			}
		}
		err := s.answer(cmd.Context(), *req, out)
		if c.noSubjects {
			return err
		}
		return withFileHint(err, req.Subjects)
	}
	return cmd
}

func orHelp(cmd *cobra.Command, err error) error {
	if err != nil {
		return err
	}
	return cmd.Help()
}

// takePiped makes standard input the subject of a bare "luck", as in
// "echo 3d6 | luck". It reports false if nothing was piped in.
func (s *session) takePiped(ctx context.Context, req *engine.Request) (bool, error) {
	if isTerminal(s.stdin) {
		return false, nil
	}
	data, err := await(ctx, func() ([]byte, error) { return io.ReadAll(io.LimitReader(s.stdin, engine.MaxFile+1)) })
	req.Subjects, req.Files = []string{"-"}, map[string]string{"-": string(data)}
	text, _ := textio.Decode("-", data)
	return strings.TrimSpace(text) != "", err
}

// answer asks the engine and writes its report.
func (s *session) answer(ctx context.Context, req engine.Request, out output) error {
	dest, err := out.open(s.stdout) // first, so that a bad path costs no waiting
	if err != nil {
		return err
	}
	defer dest.discard()
	req.Open = dest.sparing(req.Open)
	r, err := s.ask(ctx, req)
	if err != nil {
		return err
	}
	if err := dest.write(ctx, r); err != nil {
		return err
	}
	if !dest.format.HoldsNotes() {
		for _, note := range r.Notes {
			s.say("note: " + note.String())
		}
	}
	for _, block := range r.Blocks {
		if d, ok := block.(*report.Distribution); ok && dest.format == render.CSV && d.Remarks != nil {
			s.say(strings.Join(d.Remarks, "\n"))
		}
	}
	return nil
}

func (s *session) ask(ctx context.Context, req engine.Request) (*report.Report, error) {
	limitGarbage(req.Limits.Memory)
	typing := slices.Contains(req.Subjects, "-") && isTerminal(s.stdin)
	if isTerminal(s.stderr) && !typing {
		bar := startProgress(s.stderr)
		defer bar.stop()
		req.Progress = bar.set
	}
	return await(ctx, func() (*report.Report, error) { return engine.Run(ctx, req) })
}
