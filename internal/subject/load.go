package subject

import (
	"cmp"
	"context"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/rules"
	"github.com/luck/luck/internal/syntax"
)

// MaxArguments is the most subjects, changes and --vs of one question, together.
const MaxArguments = 1000

type option = fault.Option

// A Loader reads what one question is about, and keeps the notes that arise. Only
// one goroutine may call its methods; the subjects that it makes may be shared.
type Loader struct {
	Args     []string          // programs, skills, names of files, and changes such as "chc+=5%"
	Params   map[string]string // these are set before any change among Args
	With, Vs []string
	Names    []string // for the subjects, in order; an empty one leaves a subject its own
	Brief    bool     // labels are for people, so those made of long text are cut short
	Dialect  Dialect
	Varies   bool // the question gives values to names of its own choice, as a sweep does
	Exact    bool
	Prelude  string // statements that come before each program that is given as text
	Cells    int    // the most that a table may have

	Simulation Simulation
	Fight      FightOptions
	NoFights   fault.Note // what to do instead, if no subject may be a fight

	Files map[string]string // contents by name
	// Open opens a file that is not in Files; "-" is standard input. If Open is
	// nil there are no other files. Its errors reach the user as they are.
	Open func(name string) (fs.File, error)
	// Progress hears what share of the work is done, or a negative number if that
	// is unknown. It is called often, and from several goroutines.
	Progress func(done float64)

	// Subjects are what [Loader.Load] has read, and after them one more for each
	// --vs. There is at least one.
	Subjects []*Subject

	Notes
	asked []*Quantity            // the options that read the subjects' names
	packs []*rules.Pack          // those from files, then the built-in ones that were needed
	named map[string]*rules.Pack // those that builds and programs name, by file
	stdin *string                // once it has been read
}

// Part returns a progress function for the i-th of n equal parts of the work.
func (l *Loader) Part(i, n int) func(float64) {
	progress := l.Progress
	if n == 1 {
		return progress
	}
	return func(done float64) { progress((float64(i) + max(done, 0)) / float64(n)) }
}

// Load reads the question's subjects, with its changes and effects. Their notes
// go into the report.
func (l *Loader) Load(ctx context.Context) error {
	if n := len(l.Args) + len(l.Params) + len(l.Vs); n > MaxArguments {
		return fault.Limitf("%d subjects and changes are past the limit of %d", n, MaxArguments)
	}
	return l.assemble(ctx)
}

// assemble adds the subjects among the arguments, and applies the changes, --with and --vs.
func (l *Loader) assemble(ctx context.Context) error {
	changes, err := l.readArguments()
	if err != nil {
		return err
	}
	if len(l.Subjects) == 0 {
		return fault.Inputf("%s", fault.Typed("there is no subject; give a roll such as '2d6+3', a skill such as poe:spark, or a file").
			Or("there is nothing to work out; give a roll such as 2d6+3, or a build"))
	}
	for i := range l.Subjects {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := l.Subjects[i].lower(ctx); err != nil {
			return err
		}
		if err := l.Subjects[i].mention(l.asked); err != nil {
			return err
		}
		for _, c := range changes {
			if l.Subjects[i], err = l.Subjects[i].edit(c, c.Op != syntax.Set); err != nil {
				return l.whileReading(i, err)
			}
		}
	}
	if err := l.addEffects(); err != nil {
		return err
	}
	for _, text := range l.Vs {
		rival, err := l.versus(l.Subjects[0], text)
		if err != nil {
			return l.whileReading(len(l.Subjects), err)
		}
		l.Subjects = append(l.Subjects, rival)
	}
	if err := cmp.Or(l.rename(), CheckNames(l.Subjects, namesOf(changes)...)); err != nil {
		return err
	}
	l.number()
	for _, s := range l.Subjects {
		l.Note(s.Notes(ctx)...)
	}
	return l.poseFight(ctx)
}

// readArguments adds the arguments that are subjects, and returns the changes.
func (l *Loader) readArguments() (changes []Change, err error) {
	args := make([]string, 0, len(l.Params)+len(l.Args))
	for _, name := range slices.Sorted(maps.Keys(l.Params)) {
		if !syntax.IsName(name) {
			return nil, fault.Inputf("%q cannot be the name of a parameter", name)
		}
		args = append(args, name+"= "+l.Params[name])
	}
	for _, arg := range append(args, l.Args...) {
		if _, _, _, ok := syntax.CutBinding(arg); ok {
			c, err := l.ParseChange(arg)
			if err != nil {
				return nil, err
			}
			changes = append(changes, c)
			continue
		}
		if spec, added := strings.CutPrefix(arg, "+"); added && len(l.Subjects) > 0 && l.Subjects[0].IsFight() {
			return nil, fault.Inputf("to turn an effect on, write %s; to compare with it, %s", option("with").Set(spec), option("vs").Set(arg))
		}
		s, err := l.load(arg)
		if err != nil {
			return nil, l.whileReading(len(l.Subjects), withQuoteHint(err, arg, l.Args))
		}
		s.simulation = l.Simulation
		l.Subjects = append(l.Subjects, s)
	}
	return changes, nil
}

// withQuoteHint explains the error that comes of typing luck 2d6 + 3.
func withQuoteHint(err error, arg string, args []string) error {
	if len(args) < 2 || arg == "" || IsFile(arg) || !strings.ContainsAny(arg[:1]+arg[len(arg)-1:], "+*/<>=") {
		return err
	}
	return fault.Inputf("%w%s", err, fault.Typed("\nEach argument is a subject of its own. If this is one, put it in quotes: '%s'", strings.Join(args, " ")))
}

// load reads one subject.
func (l *Loader) load(arg string) (*Subject, error) {
	name, src := strings.TrimSpace(arg), syntax.Source{Text: arg}
	if file, roll, rolled := CutBuild(arg); rolled || IsFile(arg) && IsBuild(arg) {
		return l.loadBuild(file, roll, rolled)
	}
	if IsFile(arg) {
		data, err := l.Read(arg)
		if err != nil {
			return nil, err
		}
		name = fileTitle(arg)
		src = syntax.Source{Name: ShownName(arg), Text: string(data)}
		if arg == "-" {
			name = ""
		}
	}
	dialect := l.Dialect
	if IsFile(arg) && arg != "-" {
		dialect.AnyDice = hasEnding(arg, anyDiceEnding)
	}
	var build *rules.Build
	if id, rest, ok := CutGame(src.Text); ok && l.startsWithGame(id, src, dialect) {
		pack, err := l.Game(id)
		if err != nil {
			if cure, listed := syntax.SumOfAmounts(src.Text); listed {
				return nil, fault.Inputf("%s is not a game, and this is not a roll; %s", id, cure)
			}
			return nil, err
		}
		build, src.Text = rules.New(pack), rest
		if strings.TrimSpace(rest) == "" {
			return nil, fault.Inputf("%s: needs a skill after it: %s", id, strings.Join(pack.SkillNames(), ", "))
		}
		if l.Prelude == "" { // which could define the name
			if src.Text, err = pack.Spell(rest); err != nil {
				return nil, err
			}
		}
	}
	var text Text
	var err error
	if build != nil {
		text.own, err = syntax.Parse(l.afterPrelude(src), dialect.Dice)
	} else {
		text, err = dialect.parse(src, l.afterPrelude(src))
	}
	if err != nil {
		return nil, err
	}
	s, err := l.subjectOf(name, text, build)
	if s != nil && !IsFile(arg) {
		s.name = l.inlineName(name, s.Program)
	}
	return s, err
}

// afterPrelude puts the prelude before a program that was given as text. Errors count lines from the start of that text.
func (l *Loader) afterPrelude(src syntax.Source) syntax.Source {
	if src.Name == "" && l.Prelude != "" {
		src.Text, src.Line = l.Prelude+"\n"+src.Text, -1-strings.Count(l.Prelude, "\n")
	}
	return src
}

// loadBuild reads a subject that is a build's file, with another roll if rolled.
func (l *Loader) loadBuild(file, roll string, rolled bool) (*Subject, error) {
	data, err := l.Read(file)
	if err != nil {
		return nil, err
	}
	name := fileTitle(file)
	build, err := l.parseBuild(file, data)
	switch roll = strings.TrimSpace(roll); {
	case err != nil:
		return nil, err
	case !rolled && build.IsFight():
		return newFight(name, build, l.Exact)
	case !rolled:
		return New(name, build.Roll, build, l.Exact)
	case roll == "":
		return nil, fault.Inputf("%s: needs a skill, an action or a program after it; the skills are %s", file, strings.Join(build.Pack.SkillNames(), ", "))
	}
	if build, err = build.Rolling(syntax.Source{Text: roll}, l.Dialect.Dice); err == nil {
		_, err = l.imported(build.Roll, build)
	}
	if err != nil {
		return nil, err
	}
	name = cmp.Or(l.inlineName(name+":"+roll, build.Roll), name)
	return New(name, build.Roll, build, l.Exact)
}

// CutGame splits "poe:spark" into a game and a program, which keeps any lines of comment that
// came first. No program starts with a word and a colon, so the word need not be a known game.
func CutGame(subject string) (game, program string, ok bool) {
	start := 0
	for line := range strings.Lines(subject) {
		if text := strings.TrimSpace(line); text != "" && text[0] != '#' {
			break
		}
		start += len(line)
	}
	game, program, ok = strings.Cut(strings.TrimLeft(subject[start:], " \t"), ":")
	if !ok || game == "" || strings.TrimFunc(game, isGameRune) != "" || game[0] == '-' {
		return "", subject, false
	}
	return game, subject[:start] + program, true
}

func isGameRune(r rune) bool {
	return r == '_' || r == '-' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
}

// addEffects turns each effect of --with on in every subject whose game has it.
func (l *Loader) addEffects() error {
	picks := make([][]rules.Pick, len(l.Subjects))
	for _, spec := range SplitAll(l.With) {
		var failure error
		taken := false
		for i, s := range l.Subjects {
			pick, err := s.Pick(spec)
			if err == nil {
				picks[i], taken = append(picks[i], pick), true
			} else if failure == nil || s.Build != nil {
				failure = err
			}
		}
		if !taken {
			return failure
		}
	}
	for i, s := range l.Subjects {
		var err error
		if l.Subjects[i], err = s.With(picks[i]...); err != nil {
			return err
		}
	}
	return nil
}
