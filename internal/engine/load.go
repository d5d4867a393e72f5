package engine

import (
	"context"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/luck/luck/internal/eval"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/rules"
	"github.com/luck/luck/internal/syntax"
)

const (
	maxArguments = 1000 // subjects, changes and --vs together
	longestName  = 100  // a longer program is labelled by its answer
)

// subjects returns the request's subjects, with its changes and effects, and
// after them one more for each --vs. There is at least one. Their notes go into
// the report.
func (j *job) subjects(ctx context.Context) ([]*subject, error) {
	if n := len(j.Subjects) + len(j.Params) + len(j.Vs); n > maxArguments {
		return nil, fault.Limitf("%d subjects and changes are past the limit of %d", n, maxArguments)
	}
	subjects, changes, err := j.arguments()
	if err != nil {
		return nil, err
	}
	if len(subjects) == 0 {
		return nil, fault.Inputf("there is no subject; give a roll such as '2d6+3', a skill such as poe:spark, or a file")
	}
	return j.adjust(ctx, subjects, changes)
}

// adjust applies changes, --with and --vs to subjects that were just read.
func (j *job) adjust(ctx context.Context, subjects []*subject, changes []change) (_ []*subject, err error) {
	for i := range subjects {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, c := range changes {
			if subjects[i], err = subjects[i].edit(c, c.Op != syntax.Set); err != nil {
				return nil, err
			}
		}
	}
	if err := addEffects(subjects, splitAll(j.With)); err != nil {
		return nil, err
	}
	for _, text := range j.Vs {
		rival, err := j.versus(subjects[0], text)
		if err != nil {
			return nil, err
		}
		subjects = append(subjects, rival)
	}
	if err := checkNames(subjects, namesOf(changes)...); err != nil {
		return nil, err
	}
	for _, s := range subjects {
		j.note(s.notes(ctx)...)
	}
	return subjects, nil
}

// subject is subjects for a command that takes exactly one.
func (j *job) subject(ctx context.Context) (*subject, error) {
	subjects, err := j.subjects(ctx)
	if err != nil {
		return nil, err
	}
	if len(subjects) > 1 {
		return nil, fault.Inputf("%s takes one subject, not %d; a subject that holds spaces needs quotes", j.Command, len(subjects))
	}
	return subjects[0], nil
}

// arguments sorts the request's arguments into subjects and changes.
func (j *job) arguments() (subjects []*subject, changes []change, err error) {
	args := make([]string, 0, len(j.Params)+len(j.Subjects))
	for _, name := range slices.Sorted(maps.Keys(j.Params)) {
		if !syntax.IsName(name) {
			return nil, nil, fault.Inputf("%q cannot be the name of a parameter", name)
		}
		args = append(args, name+"= "+j.Params[name])
	}
	for _, arg := range append(args, j.Subjects...) {
		if _, _, _, ok := syntax.CutBinding(arg); ok {
			c, err := j.parseChange(arg)
			if err != nil {
				return nil, nil, err
			}
			changes = append(changes, c)
			continue
		}
		s, err := j.load(arg)
		if err != nil {
			return nil, nil, withQuoteHint(err, arg, j.Subjects)
		}
		subjects = append(subjects, s)
	}
	return subjects, changes, nil
}

// withQuoteHint explains the error that comes of typing luck 2d6 + 3.
func withQuoteHint(err error, arg string, args []string) error {
	if len(args) < 2 || arg == "" || IsFile(arg) || !strings.ContainsAny(arg[:1]+arg[len(arg)-1:], "+*/<>=") {
		return err
	}
	return fault.Inputf("%w\nEach argument is a subject of its own. If this is one, put it in quotes: '%s'", err, strings.Join(args, " "))
}

// load reads one subject.
func (j *job) load(arg string) (*subject, error) {
	options := runOptions{Options: eval.Options{Exact: j.Exact}}
	name, src := strings.TrimSpace(arg), syntax.Source{Text: arg}
	if strings.Contains(name, "\n") || utf8.RuneCountInString(name) > longestName {
		name = ""
	}
	if IsFile(arg) {
		data, err := j.read(arg)
		if err != nil {
			return nil, err
		}
		if name = fileTitle(arg); isBuild(arg) {
			build, err := rules.ParseBuild(arg, data, j.game)
			if err != nil {
				return nil, err
			}
			return newSubject(name, build.Roll, build, options)
		}
		if src = (syntax.Source{Name: shownName(arg), Text: string(data)}); arg == "-" {
			name = ""
		}
	}
	var build *rules.Build
	if id, rest, ok := CutGame(src.Text); ok {
		pack, err := j.game(id)
		if err != nil {
			return nil, err
		}
		if build, src.Text = rules.New(pack), rest; strings.TrimSpace(rest) == "" {
			return nil, fault.Inputf("%s: needs a skill after it: %s", id, strings.Join(pack.SkillNames(), ", "))
		}
		if j.Prelude == "" { // which could define the name
			if src.Text, err = pack.Spell(rest); err != nil {
				return nil, err
			}
		}
	}
	if src.Name == "" && j.Prelude != "" {
		// Errors count lines from the start of what was just typed.
		src.Text, src.Line = j.Prelude+"\n"+src.Text, -1-strings.Count(j.Prelude, "\n")
	}
	program, err := syntax.Parse(src, j.dialect)
	if err != nil {
		return nil, err
	}
	return newSubject(name, program, build, options)
}

// CutGame splits "poe:spark" into a game and a program. No program starts with
// a word and a colon, so the word need not be a known game.
func CutGame(subject string) (game, program string, ok bool) {
	game, program, ok = strings.Cut(strings.TrimLeft(subject, " \t"), ":")
	if !ok || game == "" || strings.TrimFunc(game, isGameRune) != "" || game[0] == '-' {
		return "", subject, false
	}
	return game, program, true
}

func isGameRune(r rune) bool {
	return r == '_' || r == '-' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
}

// addEffects turns each effect on in every subject whose game has it.
func addEffects(subjects []*subject, specs []string) error {
	picks := make([][]rules.Pick, len(subjects))
	for _, spec := range specs {
		var failure error
		taken := false
		for i, s := range subjects {
			pick, err := s.pick(spec)
			if err == nil {
				picks[i], taken = append(picks[i], pick), true
			} else if failure == nil || s.build != nil {
				failure = err
			}
		}
		if !taken {
			return failure
		}
	}
	for i, s := range subjects {
		var err error
		if subjects[i], err = s.with(picks[i]...); err != nil {
			return err
		}
	}
	return nil
}
