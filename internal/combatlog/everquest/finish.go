package everquest

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/luck/luck/internal/combatlog"
	"github.com/luck/luck/internal/fault"
)

// tagsBegan is when official logs began to mark crits by tags, and so to mark
// those of DoTs at all: December 2018, in seconds.
const tagsBegan = 1543622400

// finish settles what only the whole file can tell, and adds it to the Log.
func (t *tally) finish() error {
	all := t.options.All
	switch {
	case t.entries == 0:
		return combatlog.ErrFormat
	case t.named, t.youCast:
	case t.oldForm && (!all || t.youActed):
		return fault.Inputf("%s tells its owner's spells and crits by name, and the file's name does not give it; add %s%s",
			t.file, combatlog.OptionMe.Set("NAME"), t.suggestions())
	case !all && t.owner.hits == 0 && len(t.actors) > 0:
		return fault.Inputf("%s has no hits by \"You\", and the file's name does not say whose it is; add %s, or %s%s",
			t.file, combatlog.OptionMe.Set("NAME"), combatlog.OptionAll, t.suggestions())
	}
	t.settleTicks()
	order := likelier(t.orders)
	untagged := !t.tagged && (t.oldForm || t.ownOldForm || t.swings+t.blasts > 0 || t.last < tagsBegan)
	var total combatlog.Count
	var blindTicks int64
	actors := append([]*actor{t.owner, t.overflow}, t.others()...)
	for _, a := range actors {
		for _, c := range slices.SortedFunc(maps.Values(a.cells), compareCells) {
			c.Plain.MoveTo(&c.Crit, c.announced[order])
			total.Add(&c.Count)
			if c.kind == dotKind && untagged {
				blindTicks += c.Plain.N
				c.Plain.MoveTo(&c.Unknown, c.Plain)
			}
			t.log.Count(t.key(a, c)).Add(&c.Count)
		}
	}
	t.noteCounts(&total, blindTicks)
	t.noteLines(order)
	return nil
}

func compareCells(a, b *cell) int {
	return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(a.name, b.name), cmp.Compare(a.buffs, b.buffs))
}

func (t *tally) key(a *actor, c *cell) combatlog.Key {
	kinds := [...]combatlog.Kind{meleeKind: combatlog.Melee, spellKind: combatlog.Spell, dotKind: combatlog.DoT}
	k := combatlog.Key{Actor: t.log.Spelling(a.name), Kind: kinds[c.kind], Spell: c.name, Buffs: strings.Join(buffNames(c.buffs, t.options.Buffs), "+")}
	if c.kind == meleeKind {
		k.Spell, k.Verb = "", c.name
	}
	return k
}

// others returns the actors but the owner, most hits first.
func (t *tally) others() []*actor {
	return slices.SortedFunc(maps.Values(t.actors), func(a, b *actor) int {
		return cmp.Or(cmp.Compare(b.hits, a.hits), cmp.Compare(a.name, b.name))
	})
}

// suggestions names the busiest actors that could be players.
func (t *tally) suggestions() string {
	var names []string
	for _, a := range t.others() {
		if !strings.Contains(a.name, " ") && len(names) < 5 {
			names = append(names, a.name)
		}
	}
	if len(names) == 0 {
		return ""
	}
	return " (it names " + strings.Join(names, ", ") + ")"
}

func (t *tally) notef(format string, args ...any) {
	t.log.Notef("%s: %s", baseName(t.file), fault.Notef(format, args...))
}

func (t *tally) noteCounts(total *combatlog.Count, blindTicks int64) {
	clock := func(seconds int64) string { return time.Unix(seconds, 0).UTC().Format(time.DateTime) }
	switch all := t.options.All; {
	case total.Hits() == 0 && t.outside > 0:
		t.notef("no hits fall in the time window; they run from %s to %s.", clock(t.first), clock(t.last))
	case total.Hits() == 0 && (all || len(t.actors) == 0):
		t.notef("no hits in %s.", several(t.entries, "entry", "entries"))
	case total.Hits() == 0:
		t.notef("no hits by %s. Name another with %s, or count everybody with %s%s.", t.owner.name, combatlog.OptionMe, combatlog.OptionAll, t.suggestions())
	case total.Crits() == 0 && !t.tagged && t.swings+t.blasts == 0 && total.Hits() > blindTicks:
		t.notef("no line marks a crit. The game can filter such lines out, so this does not prove a rate of 0%%.")
	}
	if !t.options.All && t.otherSpells && !t.youCast && t.owner.hits > 0 {
		if !t.named {
			t.notef("only others cast spells here%s. Some logs call their owner by name: if one is you, add %s.", t.suggestions(), combatlog.OptionMe.Set("NAME"))
		} else if t.blasts > 0 && len(t.owner.nukes) == 0 {
			t.notef("spell crits are announced to you, but no spell hit is by %s. If that is not your name, give it with %s.", t.owner.name, combatlog.OptionMe)
		}
	}
	if total.Unknown.N > 0 {
		t.notef("%s marked Locked, which hides crits. Such hits count, but not toward crit rates.", several(total.Unknown.N, "hit is", "hits are"))
	}
	if blindTicks > 0 {
		t.notef("logs of this dialect do not mark DoT crits, so the crit rate of its %s is unknown, not zero.", several(blindTicks, "tick", "ticks"))
	}
	if total.Special.N > 0 {
		t.notef("%s a Finishing Blow, Slay Undead, Assassinate or Headshot with no crit tag. Such hits are not counted as crits.",
			several(total.Special.N, "hit is", "hits are"))
	}
}

func (t *tally) noteLines(order order) {
	if t.odd > 0 {
		t.notef("%s not understood, such as: %s", several(t.odd, "line looked like combat and was", "lines looked like combat and were"), t.sample)
	}
	if t.overlong > 0 {
		t.notef("%s longer than %d kB and skipped.", several(t.overlong, "line was", "lines were"), combatlog.BlockSize>>10)
	}
	n := t.swings - t.swingsPaired + t.blasts - t.orders[order].paired
	if n > 0 {
		t.notef("%s no hit and expired.", several(n, "crit announcement had", "crit announcements had"))
	}
	if t.sourceless > 0 {
		t.notef("%s non-melee damage with no caster, and cannot be counted. They are damage shields or, on Project 1999, spells.",
			several(t.sourceless, "line gives", "lines give"))
	}
	names := func(set buffSet) string { return strings.Join(buffNames(set, t.options.Buffs), ", ") }
	if t.unseen != 0 {
		t.notef("%s wore off without having landed, so earlier hits may have had it and are counted without.", names(t.unseen))
	}
	if t.unending != 0 {
		t.notef("the log does not show when %s ends, so it is taken to last until death. Give a duration with %s.",
			names(t.unending), fault.Option("buff").Set("NAME@SECONDS"))
	}
}

// several returns "1 line" or "2,504 lines".
func several(n int64, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	text := strconv.FormatInt(n, 10)
	for i := len(text) - 3; i > 0; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text + " " + many
}
