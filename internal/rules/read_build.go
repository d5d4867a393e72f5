package rules

import (
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/syntax"
	"github.com/luck/luck/internal/words"
)

var buildKeys = []string{
	"format", "game", "roll", "stats", "effects", "own_effects", "own_actions", "own_resources", "procs", "rotation", "tick", "length",
}

// ParseBuild reads a saved build; find, which may be [Load], gives the pack of
// its game. Errors give the file and the line.
func ParseBuild(file string, data []byte, find func(game string) (*Pack, error)) (*Build, error) {
	var b *Build
	err := readSettled(reader{file: file, inBuild: true}, func(r *reader) {
		root := r.document(data)
		for _, e := range r.pairs(root, "a build") {
			if e.name == "skills" {
				r.fail(e.key, "this is a pack, not a build; load it with %s", fault.Option("pack").Set(file))
			}
		}
		f := r.fields(root, "a build", buildKeys...)
		r.format(f["format"])
		game := r.need(f, "game", root, "a build")
		p, err := find(r.text(game))
		r.check(game, err)
		r.pack = new(*p) // a copy, to which the build may add
		r.lists = r.lists || p.lists
		r.pack.lists = r.lists
		if f["own_effects"] != nil || f["own_actions"] != nil || f["own_resources"] != nil {
			r.pack.Effects, r.pack.effects = slices.Clone(p.Effects), maps.Clone(p.effects)
			readParts := r.declareParts(f["own_actions"], f["own_resources"])
			r.effects(f["own_effects"])
			readParts()
		}
		b = r.build(f, root)
		r.fight(b, f)
		r.finish()
	})
	return b, err
}

// IsPack reports whether a file holds a pack, rather than a build.
func IsPack(data []byte) (found bool) {
	r := &reader{}
	_ = fault.Try(func() { // reading it as a build gives the error
		found = slices.ContainsFunc(r.pairs(r.document(data), ""), func(e pair) bool { return e.name == "skills" })
	})
	return found
}

// build reads the roll, stats and effects of a build or an example.
func (r *reader) build(f fields, at *yaml.Node) *Build {
	b := New(r.pack)
	switch {
	case f["roll"] != nil:
		b.Roll = r.roll(f["roll"])
	case f["rotation"] != nil:
	case f["own_actions"] != nil || f["procs"] != nil:
		r.fail(at, "a fight needs a line \"rotation: […]\", with its actions in order of priority")
	default:
		r.fail(at, "there is no line \"roll: …\"; the skills of %s are %s", r.pack.ID, words.List(r.pack.SkillNames(), "and"))
	}
	for _, n := range r.list(f["stats"]) {
		for _, e := range r.pairs(n, "stats") {
			if name := r.text(e.key); slices.Contains(Lives(), name) {
				value, _ := r.expr(e.value)
				b.Life = append(b.Life, syntax.Binding{Name: name, Value: value})
				continue
			}
			s := r.findStat(e.key)
			if slices.ContainsFunc(b.changes, func(c change) bool { return c.stat == s }) {
				r.fail(e.key, "%s is given twice", s.Name)
			}
			text := r.text(e.value)
			if hasDecimalComma(text) {
				r.fail(e.value, "write %s with a point: %s", text, strings.Replace(text, ",", ".", 1))
			}
			to, notes := r.expr(e.value)
			next, err := b.Set(s.Name, syntax.Set, to)
			r.check(e.key, err)
			c := &next.changes[len(next.changes)-1]
			if c.note.String() != "" {
				notes = append(notes, c.note)
			}
			b, c.saved, c.note = next, true, fault.Join(notes, " ")
		}
	}
	var picks []Pick
	for _, n := range r.list(f["effects"]) {
		picks = append(picks, r.picks(n)...)
	}
	b, err := b.With(picks...)
	r.check(f["effects"], err)
	for i := range b.lineup {
		b.lineup[i].saved = true
	}
	return b
}

// hasDecimalComma reports whether text is a number such as 12,5%. With three
// digits after it, the comma may group thousands, which the parser explains.
func hasDecimalComma(text string) bool {
	whole, decimals, cut := strings.Cut(strings.TrimRight(text, " %"), ",")
	return cut && whole != "" && decimals != "" && len(decimals) != 3 && strings.Trim(whole+decimals, "0123456789") == ""
}

// roll reads a program, which may start with the game's prefix.
func (r *reader) roll(n *yaml.Node) *syntax.Program {
	p, src := r.pack, r.source(n)
	if game, rest, ok := strings.Cut(src.Text, ":"); ok && p.Is(game) {
		src.Text = rest
	}
	var err error
	src.Text, err = p.Spell(src.Text)
	r.check(n, err)
	return r.program(n, src)
}

// picks reads "name", "name:rank", a list of those with commas, or "name: rank".
func (r *reader) picks(n *yaml.Node) []Pick {
	var picks []Pick
	if n.Kind != yaml.MappingNode {
		for spec := range strings.SplitSeq(r.text(n), ",") {
			if strings.TrimSpace(spec) != "" {
				picks = append(picks, r.pick(n, spec))
			}
		}
		return picks
	}
	for _, e := range r.pairs(n, "effects") {
		name := r.text(e.key)
		if e.value.Kind == yaml.MappingNode {
			r.fail(e.key, "effects only lists what is on; define %s under own_effects", name)
		}
		rank := r.text(e.value)
		on, isSwitch := parseSwitch(rank)
		if rank != "" && !isSwitch {
			name += ":" + rank
		}
		k := r.pick(e.key, name) // even one that is off must exist
		if on || !isSwitch {
			picks = append(picks, k)
		}
	}
	return picks
}
