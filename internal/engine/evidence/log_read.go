package evidence

import (
	"context"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/luck/luck/internal/combatlog"
	"github.com/luck/luck/internal/combatlog/formats"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/rules"
	"github.com/luck/luck/internal/sheet"
	"github.com/luck/luck/internal/subject"
	"github.com/luck/luck/internal/words"
)

// LogOptions choose the hits of a log, and tell them apart.
type LogOptions struct {
	Me     string   `json:"me" help:"give the <NAME> of the log's owner, if the file does not"`
	All    bool     `json:"all" help:"count everybody's hits, not just the owner's"`
	By     []string `json:"by" choices:"spell buffs spell,buffs" help:"tell hits apart by <WHAT>: spell, buffs or spell,buffs"`
	Kind   string   `json:"kind" choices:"spell dot melee all" help:"keep one <KIND> of hit: spell, dot or melee; or several, with commas; or all"`
	Spell  string   `json:"spell" help:"keep the hits of one <SPELL>"`
	After  string   `json:"after" help:"keep hits from <TIME> on, such as '2025-03-04 20:15'"`
	Before string   `json:"before" help:"keep hits before <TIME>"`
	Buff   []string `json:"buff" help:"follow a <BUFF>: an aura's name, or 'NAME[@SECONDS]=text when it lands|text when it wears off'"`
}

// readLogs counts the hits in files, as --by, --kind and their kin ask. Given a
// game, it tells hits apart by that game's buffs whether asked or not.
func (o LogOptions) readLogs(ctx context.Context, j *subject.Loader, files []string, game *rules.Pack) ([]combatlog.Group, error) {
	options, bySpell, err := o.logOptions(j, game)
	if err != nil {
		return nil, err
	}
	log, err := combatlog.New(options, formats.All()...)
	if err != nil {
		return nil, err
	}
	for i, name := range files {
		if slices.Contains(files[:i], name) {
			return nil, fault.Inputf("%s is given twice, and would be counted twice", subject.ShownName(name))
		}
		err := j.Stream(ctx, name, j.Part(i, len(files)), func(r io.Reader) error { return addLog(ctx, log, subject.ShownName(name), r) })
		if err != nil {
			return nil, err
		}
	}
	j.Note(log.Notes()...)
	groups := log.Groups(bySpell || o.Spell != "")
	groups, err = ofKinds(groups, o.Kind)
	if err == nil {
		groups, err = matching(groups, "spell", o.Spell, func(g combatlog.Group) string { return g.Spell })
	}
	if err != nil {
		return nil, j.WithNotes(err)
	}
	const mostWarnings = 5
	warnings := 0
	for _, g := range groups {
		if warning := poolingWarning(g, severalActors(groups)); warning.String() != "" && warnings < mostWarnings {
			j.Note(warning)
			warnings++
		}
	}
	return groups, nil
}

// ofKinds keeps the groups of one kind, of several with commas between them, or of "all".
func ofKinds(groups []combatlog.Group, want string) ([]combatlog.Group, error) {
	kindOf := func(g combatlog.Group) string { return string(g.Kind) }
	kept, err := matching(groups, "kind", want, kindOf)
	switch {
	case err == nil: // a table of hits may call a kind anything
		return kept, nil
	case words.Key(want) == "all":
		return groups, nil
	case words.Key(want) == "":
		return nil, err
	}
	var keys []string
	for _, kind := range subject.SplitAll([]string{want}) {
		if _, err := matching(groups, "kind", kind, kindOf); err != nil {
			return nil, err
		}
		keys = append(keys, words.Key(kind))
	}
	return slices.DeleteFunc(groups, func(g combatlog.Group) bool { return !slices.Contains(keys, words.Key(kindOf(g))) }), nil
}

// matching keeps the groups whose field is the one that a flag wants, if it is given.
func matching(groups []combatlog.Group, flag option, want string, field func(combatlog.Group) string) ([]combatlog.Group, error) {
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

func (o LogOptions) logOptions(j *subject.Loader, game *rules.Pack) (options combatlog.Options, bySpell bool, err error) {
	options = combatlog.Options{Me: o.Me, All: o.All, ByBuffs: game != nil || len(o.Buff) > 0}
	for _, by := range subject.SplitAll(o.By) {
		switch strings.TrimSuffix(strings.ToLower(by), "s") {
		case "spell":
			bySpell = true
		case "buff":
			options.ByBuffs = true
		case "actor", "kind": // these are always told apart
		default:
			return options, false, fault.Inputf("%s cannot be %q; it takes spell, buffs or spell,buffs", option("by"), by)
		}
	}
	if options.After, err = logTime("after", o.After); err != nil {
		return options, false, err
	}
	if options.Before, err = logTime("before", o.Before); err != nil {
		return options, false, err
	}
	if o.Before != "" && !options.After.Before(options.Before) {
		return options, false, fault.Inputf("no time is both after %s and before %s", o.After, o.Before)
	}
	if options.ByBuffs {
		options.Buffs, err = o.logBuffs(j, game)
	}
	return options, bySpell, err
}

func logTime(flag option, text string) (time.Time, error) {
	t, ok := sheet.ParseTime(text)
	if !ok && text != "" {
		return t, fault.Inputf("%s cannot read %q; write a time as 2025-03-04 or '2025-03-04 20:15'", flag, text)
	}
	return t, nil
}

// logBuffs returns the buffs whose messages a game knows, or else that any
// pack does, and those of --buff.
func (o LogOptions) logBuffs(j *subject.Loader, game *rules.Pack) (buffs []combatlog.Buff, err error) {
	packs := []*rules.Pack{game}
	if game == nil {
		if packs, err = j.Games(); err != nil {
			return nil, err
		}
	}
	for _, pack := range packs {
		for _, e := range pack.Effects {
			if len(e.Log.Lands)+len(e.Log.LandsOnOther) > 0 {
				buffs = append(buffs, combatlog.Buff{
					Name: e.ID, On: e.Log.Lands, OnOther: e.Log.LandsOnOther, Off: e.Log.WearsOff, Seconds: e.Duration.Float(),
				})
			}
		}
	}
	for _, spec := range o.Buff {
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
	b.Given = strings.TrimSpace(name)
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
	if words.Key(name) == "" || strings.Contains(name, "+") || timed && (!ok || seconds.Sign() <= 0) {
		return nil, combatlog.BadBuff(spec)
	}
	return buffs, nil
}
