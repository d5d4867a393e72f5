package rules

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/words"
)

var (
	effectKeys = []string{
		"title", "about", "aliases", "classes", "ranks", "copies", "gives", "group", "for", "if",
		"slot", "strength", "slot_if", "duration", "cooldown", "log", "source", "confidence",
		"stacks", "separate", "every", "roll", "stats", "procs",
	}
	modifierKeys = []string{"amount", "per_rank", "group", "for", "if"}
	logKeys      = []string{"lands", "lands_on_other", "wears_off"}
)

const (
	maxRank  = 1000
	maxGives = 50 // for one effect
)

// effects adds effects to the pack, and links it. In a build, an entry with
// the name of one of the game's effects amends that effect.
func (r *reader) effects(n *yaml.Node) {
	p := r.pack
	inherited := len(p.Effects)
	for _, entry := range r.pairs(n, "effects") {
		e := &Effect{ID: r.text(entry.key), Copies: 1, order: len(p.Effects)}
		if entry.name == "" || strings.ContainsAny(e.ID, ":,+@=") {
			r.fail(entry.key, "%q cannot name an effect: use letters, digits and hyphens", e.ID)
		}
		e.Title = e.ID
		old := p.effects[entry.name]
		if old != nil && old.order < inherited {
			*e = *old
			p.Effects[e.order] = e
			for _, name := range old.names() {
				if p.effects[name] == old {
					p.effects[name] = e
				}
			}
		} else {
			p.Effects = append(p.Effects, e)
		}
		r.effect(e, entry)
		for _, name := range e.names() {
			other := p.effects[name]
			if other != nil && other != e {
				r.fail(entry.key, "%s and %s share a name, title or alias", other.ID, e.ID)
			}
			p.effects[name] = e
		}
	}
	p.link()
	if circle := p.circle(nil); circle != nil {
		cure := ""
		if i := slices.IndexFunc(circle[1:], func(sym *symbol) bool { return sym.stat != nil }); i >= 0 && !slices.ContainsFunc(circle, isBase) {
			cure = "; " + circle[1+i].stat.baseSym.name + " reads its value before effects"
		}
		ir.Fail(p.closer(circle), "%s%s", circleText(circle), cure)
	}
}

// names returns the plain form of each word that picks the effect.
func (e *Effect) names() []string {
	return names(append([]string{e.ID, e.Title}, e.Aliases...), words.Key)
}

func (r *reader) effect(e *Effect, entry pair) {
	what := "the effect " + e.ID
	f := r.fields(entry.value, what, effectKeys...)
	e.Title, e.Aliases = r.title(f, e.Title), slices.Concat(e.Aliases, r.texts(f["aliases"]))
	if e.Confidence == "" || f["source"] != nil || f["confidence"] != nil {
		e.Evidence = r.evidence(f)
	}
	for _, key := range effectKeys {
		switch n := f[key]; {
		case n == nil:
		case key == "about":
			e.About = r.text(n)
		case key == "classes":
			e.Classes = r.classes(n)
		case key == "ranks":
			r.need(f, "gives", n, "an effect with ranks")
			e.Ranks = r.ranks(n)
		case key == "if" && (f["procs"] != nil || f["every"] != nil):
			e.cond = r.reading(n)
		case key == "for" && f["procs"] != nil:
		case key == "group" || key == "for" || key == "if":
			r.need(f, "gives", n, "an effect with \""+key+"\"")
		case key == "copies":
			e.Copies = r.whole(n, r.text(n), 1, maxItems)
		case key == "slot":
			e.Slot = strings.ToLower(r.text(n))
		case key == "strength":
			e.strength = r.decider(n)
		case key == "slot_if":
			e.slotIf = r.decider(n)
		case key == "duration":
			e.lasts, e.Duration = r.amount(n, key), num.Rat{}
			if v := literal(e.lasts.expr); v.is(0) {
				r.fail(n, "%s must be above 0", n.Value)
			} else if v.known() {
				e.Duration = v.n
			}
		case key == "separate":
			e.separate = r.truth(n)
		case key == "procs":
			e.procs = r.procList(n, f["for"])
		case key == "cooldown":
			e.Cooldown = r.positive(n)
		case key == "log":
			e.Log = r.messages(n, e.Log)
		}
	}
	r.amounts(f, map[string]**term{"stacks": &e.stacks, "every": &e.every})
	r.blow(&e.tick, f)
	switch {
	case (e.every == nil) != (e.tick.roll == nil):
		r.fail(entry.key, "for damage over time, %s needs both \"every: …\" and \"roll: …\"", what)
	case e.separate && e.lasts == nil:
		r.need(f, "duration", entry.key, "an effect with separate stacks")
	}
	if f["gives"] != nil {
		e.gives = r.modifiers(e, f)
	}
	if e.Slot != "" && e.strength == nil && len(e.gives) > 0 {
		first := e.gives[0]
		for _, t := range append(slices.Clip(first.amounts), first.perRank) {
			if t != nil && !literal(t.expr).known() {
				r.fail(entry.key, "%s has a slot, and its first amount is not a plain number, so it needs a strength", what)
			}
		}
	}
}

// ranks reads "6", "3..6" or a list.
func (r *reader) ranks(n *yaml.Node) []int {
	var ranks []int
	if n.Kind == yaml.SequenceNode {
		for _, item := range r.list(n) {
			least := 0
			if ranks != nil {
				least = ranks[len(ranks)-1] + 1
			}
			ranks = append(ranks, r.whole(item, r.text(item), least, maxRank))
		}
		return ranks
	}
	from, to, ok := strings.Cut(r.text(n), "..")
	if !ok {
		from, to = "1", from
	}
	low := r.whole(n, from, 0, maxRank)
	for rank, high := low, r.whole(n, to, low, maxRank); rank <= high; rank++ {
		ranks = append(ranks, rank)
	}
	return ranks
}

// decider reads what settles a slot. It must come to a constant before any
// effect applies, which Build.change keeps true.
func (r *reader) decider(n *yaml.Node) *term {
	t := r.term(n, nil)
	varies := func(sym *symbol) bool {
		s := sym.stat
		return s == nil || s.base == nil || !literal(s.base.expr).known() || s.cap != nil || s.ceiling != nil
	}
	if slices.ContainsFunc(t.uses, varies) || !newSheet(New(r.pack), nil).fold(t).known() {
		r.fail(n, "this must be plain arithmetic on numbers, and on stats that have a plain default and no cap")
	}
	return t
}

func (r *reader) messages(n *yaml.Node, known Messages) Messages {
	f := r.fields(n, "log", logKeys...)
	return Messages{
		Lands:        slices.Concat(known.Lands, r.texts(f["lands"])),
		LandsOnOther: slices.Concat(known.LandsOnOther, r.texts(f["lands_on_other"])),
		WearsOff:     slices.Concat(known.WearsOff, r.texts(f["wears_off"])),
	}
}

// modifiers reads "gives": a map from stat to amount, or a list of such maps.
// The effect's group, for and if stand where a modifier has none of its own.
func (r *reader) modifiers(e *Effect, shared fields) []modifier {
	var list []modifier
	var governed []int // those under the effect's own condition
	for _, n := range r.list(shared["gives"]) {
		for _, entry := range r.pairs(n, "gives") {
			f := fields{"amount": entry.value}
			if entry.value.Kind == yaml.MappingNode {
				f = r.fields(entry.value, "what an effect gives", modifierKeys...)
			}
			if f["if"] == nil && shared["if"] != nil {
				governed = append(governed, len(list))
			}
			for _, key := range []string{"group", "for", "if"} {
				if f[key] == nil {
					f[key] = shared[key]
				}
			}
			list = append(list, r.modifier(e, entry.key, f))
		}
	}
	if len(list) > maxGives {
		r.check(shared["gives"], fault.Limitf("an effect's changes are past the limit of %d", maxGives))
	}
	// One condition holds for all or for none, so it reads the base of each stat that it governs.
	for _, i := range governed {
		for _, j := range governed {
			list[i].cond = r.pack.meaningBase(list[i].cond, list[j].stat)
		}
	}
	return list
}

func (r *reader) modifier(e *Effect, key *yaml.Node, f fields) modifier {
	s := r.findStat(key)
	read := func(n *yaml.Node, of *Stat) *term { return r.pack.meaningBase(r.term(n, of), s) }
	m := modifier{stat: s, perRank: read(f["per_rank"], s), cond: read(f["if"], nil), only: r.whose(f["for"], false)}
	for _, n := range r.list(f["amount"]) {
		m.amounts = append(m.amounts, read(n, s))
	}
	switch {
	case m.amounts == nil && m.perRank == nil:
		r.fail(key, "%s needs an amount", s.Name)
	case m.perRank != nil && e.Ranks == nil:
		r.fail(key, "per_rank needs the effect to have \"ranks: …\"")
	case len(m.amounts) > 1 && len(m.amounts) != len(e.Ranks):
		r.fail(key, "%s has %d amounts, but the effect has %d ranks", s.Name, len(m.amounts), len(e.Ranks))
	}
	n := f["group"]
	if n != nil {
		valid := names(s.groups, func(g *group) string { return g.name })
		i := indexPlain(valid, r.text(n))
		if i < 0 {
			r.fail(n, "%s has no group %q%s", s.Name, n.Value, suggest(n.Value, valid))
		}
		m.group = s.groups[i]
	}
	return m
}
