package rules

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v4"

	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/syntax"
	"github.com/luck/luck/internal/words"
)

var (
	actionKeys = []string{
		"title", "about", "roll", "stats", "tags", "hits", "cast", "time", "cooldown", "cost", "if",
		"grants", "removes", "resets", "gains", "source", "confidence",
	}
	procKeys = []string{
		"name", "for", "if", "chance", "lockout", "cost", "optional", "roll", "stats", "rider", "repeats",
		"grants", "removes", "resets", "gains",
	}
	resourceKeys = []string{"title", "about", "max", "start", "per_second", "refill", "source", "confidence"}
	timeKeys     = []string{"cast", "time", "cooldown", "lockout", "duration", "every", "refill", "tick", "length"} // these may have a unit
	lineKeys     = []string{"use", "if"}
)

// maxProcs limits the procs of one effect or build, and the lines of a rotation.
const maxProcs = 100

// declareParts adds the names and tags of actions and resources to the pack, so that anything may
// mention them, and returns a function that reads the rest. In a build, an entry with the name of
// one of the game's amends it.
func (r *reader) declareParts(actions, resources *yaml.Node) (read func()) {
	p := r.pack
	p.actions, p.resources = slices.Clone(p.actions), slices.Clone(p.resources)
	p.actionNamed, p.resourceNamed = cloned(p.actionNamed), cloned(p.resourceNamed)
	var rest []func()
	for _, e := range r.pairs(resources, "resources") {
		own := amend(&p.resources, p.resourceNamed, e.name)
		f := r.part(&own.Part, e, "resource", resourceKeys)
		if sym := p.byName[syntax.Identifier(own.ID)]; sym != nil && sym.stat == nil || slices.Contains(clockNames, syntax.Identifier(own.ID)) {
			r.fail(e.key, "%s is already a name in this pack; choose another", own.ID)
		}
		rest = append(rest, func() { r.resource(own, f, e.key) })
	}
	for _, e := range r.pairs(actions, "actions") {
		own := amend(&p.actions, p.actionNamed, e.name)
		f := r.part(&own.Part, e, "action", actionKeys)
		own.tags, own.at = slices.Concat(own.tags, r.texts(f["tags"])), r.span(e.key)
		r.declared = append(r.declared, own)
		rest = append(rest, func() { r.action(own, f) })
	}
	return func() {
		for _, read := range rest {
			read()
		}
	}
}

func cloned[T any](m map[string]T) map[string]T {
	if m == nil {
		return map[string]T{}
	}
	return maps.Clone(m)
}

// amend puts a copy in the place of the entry with some key, or else adds an empty one, and returns it.
func amend[T any](list *[]*T, byKey map[string]*T, key string) *T {
	own := new(T)
	if old := byKey[key]; old != nil {
		*own, (*list)[slices.Index(*list, old)] = *old, own
	} else {
		*list = append(*list, own)
	}
	byKey[key] = own
	return own
}

func (r *reader) part(part *Part, e pair, kind string, keys []string) fields {
	if part.ID == "" {
		part.ID = r.text(e.key)
		part.Title = part.ID
	}
	if e.name == "" {
		r.fail(e.key, "%q cannot be a name: use letters, digits and hyphens", part.ID)
	}
	f := r.fields(e.value, "the "+kind+" "+part.ID, keys...)
	part.Title = r.title(f, part.Title)
	if f["about"] != nil {
		part.About = r.text(f["about"])
	}
	if part.Confidence == "" || f["source"] != nil || f["confidence"] != nil {
		part.Evidence = r.evidence(f)
	}
	return f
}

// span returns the place of a value, for errors that come to light later.
func (r *reader) span(n *yaml.Node) syntax.Span {
	src := r.source(n)
	return syntax.Span{Src: &src, End: int32(len(src.Text))}
}

// amounts reads the given keys, where they are present, as amounts that are not below 0.
func (r *reader) amounts(f fields, into map[string]**term) {
	for _, key := range slices.Sorted(maps.Keys(into)) {
		if n := f[key]; n != nil {
			*into[key] = r.amount(n, key)
		}
	}
}

func (r *reader) amount(n *yaml.Node, key string) *term {
	if n == nil {
		return nil
	}
	if text := strings.ReplaceAll(r.text(n), " ", ""); slices.Contains(timeKeys, key) {
		if d, err := time.ParseDuration(text); err == nil && d > 0 {
			return &term{expr: &syntax.Number{Span: r.span(n), Value: num.Frac(int64(d), int64(time.Second))}}
		}
		if strings.Contains(text, ":") && strings.Trim(text, "0123456789:.") == "" {
			r.fail(n, "write a time as 90, 90s or 1m30s, not %s", text)
		}
	}
	t := r.reading(n)
	if v := literal(t.expr); v.known() && v.n.Sign() < 0 {
		r.fail(n, "%s cannot be below 0", key)
	}
	return t
}

// reading reads an expression of a fight. In a build it may have names that the command line gives.
func (r *reader) reading(n *yaml.Node) *term {
	if n == nil {
		return nil
	}
	if text := r.text(n); hasDecimalComma(text) {
		r.fail(n, "write %s with a point: %s", text, strings.Replace(text, ",", ".", 1))
	}
	e, _ := r.expr(n)
	return r.pack.term(r.spellOut(n, e))
}

// gauges returns a substitution that makes one name of each stacks(…), left(…) and cooldown(…).
func (r *reader) gauges(at *yaml.Node) func(syntax.Expr) syntax.Expr {
	return func(e syntax.Expr) syntax.Expr {
		c, ok := e.(*syntax.Call)
		if !ok || !slices.Contains(gaugeCalls, c.Func.Name) || r.pack.byName[symbolKey(c.Func.Name, true)] != nil {
			return nil
		}
		var arg *syntax.Name
		if len(c.Args) == 1 {
			arg, _ = c.Args[0].(*syntax.Name)
		}
		if arg == nil {
			r.check(at, ir.Errorf(c.Span, "%s takes one name; write _ for a hyphen in it", c.Func.Name))
		}
		r.later(func() { r.checkGauge(at, c.Func.Name, arg.Name) })
		name := c.Func.Name + "(" + arg.Name + ")"
		if !slices.Contains(r.pack.gauges, name) {
			r.pack.gauges = append(slices.Clip(r.pack.gauges), name)
		}
		return &syntax.Name{Span: c.Span, Name: name}
	}
}

func (r *reader) checkGauge(at *yaml.Node, call, name string) {
	var valid []string
	if call != cooldownCall {
		if r.pack.effects[words.Key(name)] != nil {
			return
		}
		valid = names(r.pack.Effects, func(e *Effect) string { return e.ID })
	}
	what := map[string]string{stacksCall: "effect", leftCall: "effect or action", cooldownCall: "action"}[call]
	if call != stacksCall {
		valid = append(r.pack.actionIDs(), valid...)
		for name := range r.asBuild().eachProc {
			valid = append(valid, name)
		}
	}
	if indexPlain(valid, name) < 0 {
		r.fail(at, "there is no %s %q%s", what, name, r.pack.hint(name, names(valid, syntax.Identifier)))
	}
}

// later puts off a check until every name in the file is known.
func (r *reader) later(check func()) { r.checks = append(r.checks, check) }

func (r *reader) finish() {
	for _, check := range r.checks {
		check()
	}
	r.checks = nil
}

// asBuild returns what has been read, for its procs.
func (r *reader) asBuild() *Build { return &Build{Pack: r.pack, procs: r.procs} }

func (r *reader) resource(own *resource, f fields, at *yaml.Node) {
	if own.max == nil {
		r.need(f, "max", at, "the resource "+own.ID)
	}
	r.amounts(f, map[string]**term{"max": &own.max, "start": &own.start, "refill": &own.refill})
	if n := f["per_second"]; n != nil {
		own.perSecond = r.reading(n)
	}
}

func (r *reader) action(a *action, f fields) {
	r.blow(&a.blow, f)
	r.amounts(f, map[string]**term{"hits": &a.hits, "cast": &a.cast, "time": &a.time, "cooldown": &a.cooldown})
	if n := f["hits"]; n != nil && a.roll == nil {
		r.fail(n, "hits needs a line \"roll: …\"")
	}
	if n := f["if"]; n != nil {
		a.cond = r.reading(n)
	}
	a.cost = r.byResource(f["cost"], "cost", a.cost)
	r.outcome(&a.outcome, f)
}

// blow reads a roll and its stats, which amend those that b has.
func (r *reader) blow(b *blow, f fields) {
	if n := f["roll"]; n != nil {
		b.roll = r.pack.elaborate(syntax.Substitute(r.formula(n, r.roll(n)), r.gauges(n)))
	}
	for _, e := range r.pairs(f["stats"], "stats") {
		if b.roll == nil {
			r.fail(e.key, "these stats are those of a roll, but there is no line \"roll: …\"")
		}
		s := r.findStat(e.key)
		t := r.reading(e.value)
		t.expr = s.spelt(t.expr)
		_, err := s.Vet(t.expr)
		r.check(e.value, err)
		t.expr, _ = s.counted(t.expr)
		if r.pack.decidesSlot(s) || s.Stack == Cancel && !literal(t.expr).known() {
			r.fail(e.key, "%s decides which effects count; set it to a plain value in the build's stats", s.Name)
		}
		b.stats = slices.DeleteFunc(slices.Clone(b.stats), func(c change) bool { return c.stat == s })
		b.stats = append(b.stats, change{stat: s, to: t})
	}
}

// byResource reads amounts by resource. With none, the old ones stand.
func (r *reader) byResource(n *yaml.Node, key string, old []amount) (list []amount) {
	if n == nil {
		return old
	}
	if n.Kind != yaml.MappingNode {
		r.fail(n, "%s names its resource, as in %[1]s: {mana: 30}", key)
	}
	for _, e := range r.pairs(n, key) {
		name := r.text(e.key)
		if r.pack.resource(name) == nil {
			r.fail(e.key, "there is no resource %q%s", name, suggest(name, r.pack.resourceIDs()))
		}
		if key == "cost" {
			list = append(list, amount{name, r.amount(e.value, key)})
		} else {
			list = append(list, amount{name, r.reading(e.value)})
		}
	}
	return list
}

func (r *reader) outcome(o *outcome, f fields) {
	effects := func(n *yaml.Node) (specs []string) {
		for _, item := range r.list(n) {
			for spec := range strings.SplitSeq(r.text(item), ",") {
				specs = append(specs, spec)
				r.later(func() { r.pick(item, spec) })
			}
		}
		return specs
	}
	if n := f["grants"]; n != nil {
		o.grants = effects(n)
	}
	if n := f["removes"]; n != nil {
		o.removes = effects(n)
	}
	if n := f["resets"]; n != nil {
		o.resets = r.texts(n)
		for _, name := range o.resets {
			if r.pack.action(name) == nil {
				r.fail(n, "there is no action %q%s", name, r.pack.hint(name, r.pack.actionIDs()))
			}
		}
	}
	o.gains = r.byResource(f["gains"], "gains", o.gains)
}

// procList reads procs. Whose, which may be nil, is for those that do not say what they follow.
func (r *reader) procList(n, whose *yaml.Node) (list []*proc) {
	for _, item := range r.bounded(n, "procs") {
		f := r.fields(item, "a proc", procKeys...)
		p := &proc{
			name: r.text(f["name"]), only: r.whose(cmp.Or(f["for"], whose), true), cond: r.reading(f["if"]), cost: r.byResource(f["cost"], "cost", nil),
			optional: r.truth(f["optional"]), rider: r.truth(f["rider"]), repeats: r.truth(f["repeats"]),
		}
		r.amounts(f, map[string]**term{"chance": &p.chance, "lockout": &p.lockout})
		if p.chance != nil {
			if v := literal(p.chance.expr); v.known() && v.n.Cmp(num.Int(1)) > 0 {
				r.fail(f["chance"], "a chance is at most 100%%; for a percent, write %s%%", strings.TrimRight(p.chance.text(), "%"))
			}
		}
		r.blow(&p.blow, f)
		r.outcome(&p.outcome, f)
		switch {
		case p.rider && p.roll == nil:
			r.need(f, "roll", item, "a rider")
		case p.repeats && p.roll != nil:
			r.fail(item, "a proc that repeats the hit has no roll of its own")
		case p.roll == nil && !p.repeats && p.grants == nil && p.removes == nil && p.resets == nil && p.gains == nil && p.cost == nil:
			r.fail(item, "this proc does nothing; give it roll, grants, removes, resets or gains")
		}
		list = append(list, p)
	}
	return list
}

func (r *reader) bounded(n *yaml.Node, what string) []*yaml.Node {
	list := r.list(n)
	if len(list) > maxProcs {
		r.limit(n, "%d %s are past the limit of %d", len(list), what, maxProcs)
	}
	return list
}

// fight reads a build's procs, rotation, tick and length.
func (r *reader) fight(b *Build, f fields) {
	r.procs = r.procList(f["procs"], nil)
	for i, p := range r.procs {
		if p.name == "" {
			p.name = "proc " + strconv.Itoa(i+1)
		}
	}
	b.procs, b.tick, b.length = r.procs, r.amount(f["tick"], "tick"), r.amount(f["length"], "length")
	usable := r.pack.actionIDs()
	for name, p := range b.eachProc {
		if p.optional {
			usable = append(usable, name)
		}
	}
	for _, n := range r.bounded(f["rotation"], "lines of a rotation") {
		use, cond := n, (*yaml.Node)(nil)
		if n.Kind == yaml.MappingNode {
			own := r.fields(n, "a line of a rotation", lineKeys...)
			use, cond = r.need(own, "use", n, "a line of a rotation"), own["if"]
		}
		name := r.text(use)
		if indexPlain(usable, name) < 0 {
			r.fail(use, "there is no action %q%s", name, r.pack.hint(name, usable))
		}
		b.rotation = append(b.rotation, line{name, r.reading(cond)})
	}
	if n := f["rotation"]; n != nil && !slices.ContainsFunc(b.rotation, func(l line) bool { return r.pack.action(l.use) != nil }) {
		r.fail(n, "a rotation needs at least one action")
	}
}

// events reads a list of names, each alone or with what it means within a hit.
func (r *reader) events(n *yaml.Node) (list []event) {
	for _, item := range r.list(n) {
		if item.Kind != yaml.MappingNode {
			name := r.text(item)
			if sym := r.pack.byName[name]; sym == nil || sym.stat != nil {
				r.fail(item, "an event is a skill, a def with no arguments, or NAME: MEANING, and %q is none of these", name)
			}
			list = append(list, event{name: name})
			continue
		}
		for _, e := range r.pairs(item, "events") {
			if name := r.name(e.key); r.pack.Stat(name) != nil {
				r.fail(e.key, "%s is a stat, so it cannot be an event", name)
			}
			list = append(list, event{r.name(e.key), r.reading(e.value)})
		}
	}
	return list
}
