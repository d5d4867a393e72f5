package engine

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/luck/luck/internal/combatlog"
	"github.com/luck/luck/internal/combatlog/formats"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/rules"
	"github.com/luck/luck/internal/words"
)

// readLogs counts the hits in files, as --by, --kind and their kin ask. Given a
// game, it tells hits apart by that game's buffs whether asked or not.
func (j *job) readLogs(ctx context.Context, files []string, game *rules.Pack) ([]combatlog.Group, error) {
	options, bySpell, err := j.logOptions(game)
	if err != nil {
		return nil, err
	}
	log, err := combatlog.New(options, formats.All()...)
	if err != nil {
		return nil, err
	}
	for i, name := range files {
		if slices.Contains(files[:i], name) {
			return nil, fault.Inputf("%s is given twice, and would be counted twice", shownName(name))
		}
		err := j.stream(ctx, name, j.part(i, len(files)), func(r io.Reader) error { return log.Add(ctx, shownName(name), r) })
		if err != nil {
			return nil, err
		}
	}
	j.note(log.Notes()...)
	groups := log.Groups(bySpell || j.Spell != "")
	if groups, err = matching(groups, "--kind", j.Kind, func(g combatlog.Group) string { return string(g.Kind) }); err == nil {
		groups, err = matching(groups, "--spell", j.Spell, func(g combatlog.Group) string { return g.Spell })
	}
	if err != nil {
		return nil, j.withNotes(err)
	}
	const mostWarnings = 5
	warnings := 0
	for _, g := range groups {
		if warning := poolingWarning(g, severalActors(groups)); warning.String() != "" && warnings < mostWarnings {
			j.note(warning)
			warnings++
		}
	}
	return groups, nil
}

// withNotes adds to an error the notes so far, which may say why hits are missing.
func (j *job) withNotes(err error) error {
	for _, note := range j.notes {
		err = fault.Errorf("%w\n%s", err, note)
	}
	return err
}

// matching keeps the groups whose field is the one that a flag wants, if it is given.
func matching(groups []combatlog.Group, flag, want string, field func(combatlog.Group) string) ([]combatlog.Group, error) {
	if want == "" || len(groups) == 0 {
		return groups, nil
	}
	var kept []combatlog.Group
	var others []string
	for _, g := range groups {
		if have := field(g); words.Key(have) == words.Key(want) {
			kept = append(kept, g)
		} else if have != "" && len(others) < 200 && !slices.Contains(others, have) {
			others = append(others, have)
		}
	}
	switch near := fault.Nearest(want, others); {
	case len(kept) > 0:
		return kept, nil
	case near != "":
		return nil, fault.Inputf("no hits match %s %q; did you mean %q?", flag, want, near)
	case len(others) == 0:
		return nil, fault.Inputf("no hits match %s %q; this log names no spells", flag, want)
	}
	return nil, fault.Inputf("no hits match %s %q; the log has %s", flag, want, strings.Join(others[:min(len(others), 10)], ", "))
}

func (j *job) logOptions(game *rules.Pack) (options combatlog.Options, bySpell bool, err error) {
	options = combatlog.Options{Me: j.Me, All: j.All, ByBuffs: game != nil || len(j.Buff) > 0}
	for _, by := range splitAll(j.By) {
		switch strings.TrimSuffix(strings.ToLower(by), "s") {
		case "spell":
			bySpell = true
		case "buff":
			options.ByBuffs = true
		case "actor", "kind": // these are always told apart
		default:
			return options, false, fault.Inputf("--by cannot be %q; it takes spell, buffs or spell,buffs", by)
		}
	}
	if options.After, err = logTime("--after", j.After); err != nil {
		return options, false, err
	}
	if options.Before, err = logTime("--before", j.Before); err != nil {
		return options, false, err
	}
	if j.Before != "" && !options.After.Before(options.Before) {
		return options, false, fault.Inputf("no time is both after %s and before %s", j.After, j.Before)
	}
	if options.ByBuffs {
		options.Buffs, err = j.logBuffs(game)
	}
	return options, bySpell, err
}

func logTime(flag, text string) (time.Time, error) {
	t, ok := combatlog.ParseTime(text)
	if !ok && text != "" {
		return t, fault.Inputf("%s cannot read %q; write a time as 2025-03-04 or '2025-03-04 20:15'", flag, text)
	}
	return t, nil
}

// logBuffs returns the buffs whose messages a game knows, or else that any
// pack does, and those of --buff.
func (j *job) logBuffs(game *rules.Pack) ([]combatlog.Buff, error) {
	packs := []*rules.Pack{game}
	if game == nil {
		for _, id := range rules.Builtin() {
			if _, err := j.game(id); err != nil {
				return nil, err
			}
		}
		packs = j.packs
	}
	var buffs []combatlog.Buff
	for _, pack := range packs {
		for _, e := range pack.Effects {
			if len(e.Log.Lands)+len(e.Log.LandsOnOther) > 0 {
				buffs = append(buffs, combatlog.Buff{
					Name: e.ID, On: e.Log.Lands, OnOther: e.Log.LandsOnOther, Off: e.Log.WearsOff, Seconds: e.Duration.Float(),
				})
			}
		}
	}
	for _, spec := range j.Buff {
		var err error
		if buffs, err = addBuff(buffs, spec, packs); err != nil {
			return nil, err
		}
	}
	return buffs, nil
}

// addBuff reads NAME[@SECONDS][=LANDS[|WEARS OFF]], which may add to a known buff.
func addBuff(buffs []combatlog.Buff, spec string, packs []*rules.Pack) ([]combatlog.Buff, error) {
	head, texts, _ := strings.Cut(spec, "=")
	name, duration, timed := strings.Cut(head, "@")
	buff := combatlog.Buff{Name: strings.TrimSpace(name)}
	for _, pack := range packs {
		if pick, err := pack.Pick(name); err == nil {
			buff.Name, buff.Seconds = pick.Effect.ID, pick.Effect.Duration.Float()
		}
	}
	i := slices.IndexFunc(buffs, func(b combatlog.Buff) bool { return words.Key(b.Name) == words.Key(buff.Name) })
	if i < 0 {
		i, buffs = len(buffs), append(buffs, buff)
	}
	b := &buffs[i]
	on, off, _ := strings.Cut(texts, "|")
	if words.Key(on) != "" {
		b.On = append(slices.Clip(b.On), on)
	}
	if words.Key(off) != "" {
		b.Off = append(slices.Clip(b.Off), off)
	}
	seconds, ok := num.ParseRat(strings.TrimSpace(duration))
	if timed {
		b.Seconds = seconds.Float()
	}
	if words.Key(name) == "" || strings.Contains(name, "+") || len(b.On)+len(b.OnOther) == 0 || timed && (!ok || seconds.Sign() <= 0) {
		return nil, fault.Inputf("--buff cannot read %q; write 'NAME=text when it lands|text when it wears off', "+
			"with NAME@SECONDS to give a duration", spec)
	}
	return buffs, nil
}

// piped reports whether there is a standard input that is no terminal.
func (j *job) piped() bool {
	if _, ok := j.Files["-"]; ok || j.Open == nil {
		return ok
	}
	file, err := j.Open("-")
	if err != nil {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&fs.ModeCharDevice == 0
}

// stream passes a file of any size to read, and reports how far that has got.
func (j *job) stream(ctx context.Context, name string, progress func(float64), read func(io.Reader) error) error {
	if name == "-" && j.stdin != nil {
		return fault.Inputf("standard input can be read only once")
	}
	file, size, err := j.open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	if name == "-" {
		j.stdin = new("")
	}
	var done int64
	return read(readerFunc(func(b []byte) (int, error) {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		n, err := file.Read(b)
		if done += int64(n); size > 0 {
			progress(float64(done) / float64(size))
		}
		if err != nil && !errors.Is(err, io.EOF) {
			err = fault.Inputf("cannot read %s: %w", shownName(name), err)
		}
		return n, err
	}))
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(b []byte) (int, error) { return f(b) }
