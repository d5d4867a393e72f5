package subject

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/rules"
	"github.com/luck/luck/internal/syntax"
)

// AddPacks reads more games from files.
func (l *Loader) AddPacks(files []string) error {
	for _, name := range files {
		pack, err := l.ReadPack(name)
		if err != nil {
			return err
		}
		l.packs = slices.Insert(l.packs, 0, pack)
	}
	return nil
}

// ReadPack reads a game from a file.
func (l *Loader) ReadPack(name string) (*rules.Pack, error) {
	data, err := l.Read(name)
	if err != nil {
		return nil, err
	}
	return rules.ParsePack(name, data)
}

// Games returns every game: those from files first, the latest of them leading.
func (l *Loader) Games() ([]*rules.Pack, error) {
	for _, id := range rules.Builtin() {
		if _, err := l.Game(id); err != nil {
			return nil, err
		}
	}
	return l.packs, nil
}

// Loaded returns the games that have been read so far, in the order of [Loader.Games].
func (l *Loader) Loaded() []*rules.Pack { return l.packs }

// Game returns the pack with the given id or title. One from --pack hides a
// built-in one, and each is parsed once.
func (l *Loader) Game(id string) (*rules.Pack, error) {
	if i := slices.IndexFunc(l.packs, func(p *rules.Pack) bool { return p.Is(id) }); i >= 0 {
		return l.packs[i], nil
	}
	pack, err := rules.Load(id)
	if err != nil {
		return nil, err
	}
	l.packs = append(l.packs, pack)
	return pack, nil
}

// gameNamed returns a game by its id or title, or by the name of its pack's file as another file gives it.
func (l *Loader) gameNamed(from, game string) (_ *rules.Pack, err error) {
	if !IsBuild(game) {
		return l.Game(game)
	}
	file := l.beside(from, game)
	if l.named == nil {
		l.named = map[string]*rules.Pack{}
	}
	if l.named[file] == nil {
		l.named[file], err = l.ReadPack(file)
	}
	return l.named[file], err
}

func (l *Loader) parseBuild(file string, data []byte) (*rules.Build, error) {
	return rules.ParseBuild(file, data, func(game string) (*rules.Pack, error) { return l.gameNamed(file, game) })
}

// imported returns the build that a program imports, or else the one that it has already, which may be nil.
func (l *Loader) imported(program *syntax.Program, build *rules.Build) (*rules.Build, error) {
	in := program.Import
	if in == nil {
		return build, nil
	}
	if build != nil {
		return nil, ir.Errorf(in.Span, "this program has the game %s already; leave out one or the other", build.Pack.ID)
	}
	build, err := l.importGame(in.Src.Name, in.Game)
	if _, placed := errors.AsType[*ir.Error](err); placed {
		return nil, err
	} else if err != nil {
		return nil, ir.Errorf(in.Span, "%w", err)
	}
	picks := make([]rules.Pick, len(in.Effects))
	for i, effect := range in.Effects {
		if picks[i], err = build.Pack.Pick(effect.Text); err != nil {
			return nil, ir.Errorf(effect.Span, "%w", err)
		}
	}
	return build.With(picks...)
}

// importGame returns a game with nothing on, or the stats and effects of a build's file.
func (l *Loader) importGame(from, game string) (*rules.Build, error) {
	if IsBuild(game) {
		file := l.beside(from, game)
		data, err := l.Read(file)
		if err != nil {
			return nil, err
		}
		if !rules.IsPack(data) {
			build, err := l.parseBuild(file, data)
			if err != nil {
				return nil, err
			}
			return build.AtRest(), nil
		}
	}
	pack, err := l.gameNamed(from, game)
	return rules.New(pack), err
}

// VetShift checks the name and the amount of a change that a search will apply.
func (l *Loader) VetShift(s *Subject, c Change) error {
	stat := s.Stat(c.Name)
	if stat == nil {
		return CheckNames([]*Subject{s}, c.Name)
	}
	note, err := stat.Vet(c.Value)
	l.Note(note)
	if !slices.Contains(s.Build.Reads(s.Reached), stat) {
		l.Note(s.Notef("%s has no effect on %s.", stat.Name, s.Title()))
	}
	return err
}

// Candidate reads an effect that a search may turn on, and checks that s has the
// stats that it needs.
func (l *Loader) Candidate(ctx context.Context, s *Subject, spec string) (rules.Pick, error) {
	pick, err := s.Pick(spec)
	if err != nil {
		return pick, err
	}
	next, err := s.With(pick)
	if err != nil {
		return pick, err
	}
	if len(next.Build.Missing(s.Reached)) > len(s.Build.Missing(s.Reached)) {
		_, err := next.Build.Check(ctx, s.Reached)
		return pick, fault.Errorf("with %s: %w", spec, err)
	}
	l.Note(s.Own(next.Build.LeftOut(s.Reached)...)...)
	// A stat or an effect that is idle in s may be there for this one's sake.
	l.Withdraw(func(note fault.Note) bool {
		return note.Kind == fault.Idle && slices.ContainsFunc(s.Notes(ctx), note.Same) && !slices.ContainsFunc(next.Notes(ctx), note.Same)
	})
	if s.FreeCopies(pick.Effect) <= 0 && slices.Contains(s.Build.Picks(), pick) {
		l.Note(s.Notef("%s is on already, so it can add nothing more.", pick))
	}
	return pick, nil
}

// FreeCopies returns how many more copies of an effect could count.
func (s *Subject) FreeCopies(e *rules.Effect) int {
	free := e.Copies
	for _, on := range s.Build.Picks() {
		if on.Effect == e {
			free--
		}
	}
	return free
}

// SpareEffects returns the wanted effects of s's game that are not on and could
// change its answer, alone or beside another, each at its highest rank.
func (l *Loader) SpareEffects(s *Subject, wanted func(*rules.Effect) bool) []rules.Pick {
	pack := s.Build.Pack
	skills := []*rules.Skill{nil}
	for _, name := range s.Reached {
		skills = append(skills, pack.Skill(name))
	}
	var picks []rules.Pick
	var reads []*rules.Stat
	var needy []string
	changes := map[*rules.Effect]bool{}
	key, missing := s.Build.Key(s.Reached), len(s.Build.Missing(s.Reached))
	for _, e := range pack.Effects {
		pick, _ := pack.Pick(e.ID)
		build, err := s.Build.With(pick)
		switch {
		case err != nil || !wanted(e) || s.FreeCopies(e) <= 0:
		case len(build.Missing(s.Reached)) > missing:
			needy = append(needy, e.ID+" ("+strings.Join(StatNames(build.Missing(s.Reached)), ", ")+")")
		default:
			picks, changes[e] = append(picks, pick), build.Key(s.Reached) != key
			reads = append(reads, build.Reads(s.Reached)...)
			l.Note(s.Own(build.LeftOut(s.Reached)...)...)
		}
	}
	if needy != nil {
		l.Note(s.Notef("Effects that need a stat to be given are left out: %s.", strings.Join(needy, ", ")))
	}
	return slices.DeleteFunc(picks, func(k rules.Pick) bool {
		return !changes[k.Effect] && !slices.ContainsFunc(skills, func(skill *rules.Skill) bool { return k.Effect.Bears(skill, reads) })
	})
}

// StatNames returns the names of stats.
func StatNames(stats []*rules.Stat) []string {
	var names []string
	for _, s := range stats {
		names = append(names, s.Name)
	}
	return names
}
