package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/syntax"
	"github.com/luck/luck/internal/words"
)

// A Formula is an amount, a time, a condition or a roll of a fight. Its def has no name, and holds
// all the stats that it reads. What it reads of the fight is left as free names: its gauges.
type Formula struct {
	*syntax.Def
	Reads []Gauge
	Free  []string // the names that are left for the command line to give
	Hint  string   // words for a name, should it need one
}

// A Gauge is something that changes during a fight, and that a formula can read.
type Gauge struct {
	Name string // as it stands in the formula, which is also how a build would write it
	Kind GaugeKind

	Buff     *Buff // for Stacks and BuffLeft
	Action   *Action
	Proc     *Proc
	Resource *Resource
	Event    *Formula // what it is rolled from. Gauges with the same one are the same roll
}

// A GaugeKind says what a gauge reads.
type GaugeKind uint8

// The kinds of gauge.
const (
	Stacks GaugeKind = iota
	BuffLeft
	CooldownLeft
	LockoutLeft
	Level // of a resource
	Event
	Life
	Elapsed
	TimeLeft
)

// The functions and the names by which a formula reads a fight.
const (
	stacksCall   = "stacks"
	leftCall     = "left"
	cooldownCall = "cooldown"
	critName     = "crit"
	landedName   = "landed"
	elapsedName  = "elapsed"
	timeLeftName = "time_left"
)

var (
	gaugeCalls = []string{stacksCall, leftCall, cooldownCall}
	clockNames = []string{LifeLeft, FullLife, elapsedName, timeLeftName}
)

func (p *Pack) isGauge(name string) bool {
	return slices.Contains(clockNames, name) || strings.HasSuffix(name, ")") || p.resourceCalled(name) != nil
}

// resourceCalled returns the resource that a name in an expression stands for, or nil.
func (p *Pack) resourceCalled(name string) *resource {
	if r := p.resource(name); r != nil && syntax.Identifier(r.ID) == name {
		return r
	}
	return nil
}

// A scene is what a sheet stands in, within a fight. The zero value is outside any.
type scene struct {
	fight  *Fight
	action *action  // whose tags count, or nil
	stats  []change // a roll's own base values; the later stands
	hit    *hit     // nil where no events can be read
}

// A hit is one rolling of the events.
type hit struct {
	scene  scene // in which they are rolled
	skill  *Skill
	hint   string
	events map[string]*term // nil for the pack's own meaning
	rolled map[string]*Formula
	beside []*symbol   // the helpers and stats that its roll names
	lent   []*modifier // to its events, by those helpers, if it has no skill
}

// newSheet returns a sheet on which resources and events stay free names.
func (in scene) newSheet(b *Build, skill *Skill) *sheet {
	s := newSheet(b, skill)
	s.scene = in
	if in.fight == nil {
		return s
	}
	free := func(name string) {
		if sym := b.Pack.byName[name]; sym != nil {
			s.state[sym.index] = resolved{given: true, value: value{expr: &syntax.Name{Name: name}}}
		}
	}
	for _, r := range in.fight.named {
		free(r)
	}
	if in.hit != nil {
		for name := range in.hit.events {
			free(name)
		}
	}
	return s
}

func (s *sheet) isGiven(sym *symbol) bool {
	return sym.baseOf == nil && sym.variant == nil && s.state[sym.index].given
}

func (p *Pack) isEvent(sym *symbol) bool {
	return sym.stat == nil && (sym.name == critName || sym.name == landedName || slices.ContainsFunc(p.events, func(e event) bool { return e.name == sym.name }))
}

// skillsOf returns the skills that a roll names, other than the pack's events.
func (p *Pack) skillsOf(roll *syntax.Def) (skills []*Skill) {
	uses, _ := p.freeNames(roll)
	for _, sym := range uses {
		if skill := sym.called().skill; skill != nil && !p.isEvent(sym) {
			skills = append(skills, skill)
		}
	}
	return skills
}

// newHit returns the scene and the skill of a roll, with events of its own. A skill's events take
// the place of the pack's, and of those of the skills that it borrows.
func (f *Fight) newHit(a *action, own blow, hint string) (scene, *Skill) {
	p := f.build.Pack
	h := &hit{hint: hint, rolled: map[string]*Formula{}, events: map[string]*term{}}
	for _, name := range [...]string{critName, landedName} {
		if sym := p.byName[name]; sym != nil && sym.stat == nil {
			h.events[name] = nil
		}
	}
	if p.byName[landedName] == nil {
		h.events[landedName] = &term{expr: &syntax.Bool{Value: true}}
	}
	add := func(events []event) {
		for _, e := range events {
			h.events[e.name] = e.means
		}
	}
	add(p.events)
	seen := map[*symbol]bool{}
	var visit func(*symbol)
	visit = func(sym *symbol) {
		if seen[sym] {
			return
		}
		seen[sym] = true
		for _, used := range sym.uses {
			visit(used)
		}
		if sym.skill != nil {
			add(sym.skill.events)
		}
	}
	for _, skill := range slices.Backward(p.skillsOf(own.roll)) {
		h.skill = skill
		visit(skill.sym)
	}
	in := scene{f, a, own.stats, h}
	uses, _ := p.freeNames(own.roll)
	h.scene, h.beside = scene{f, a, slices.Concat(own.stats, h.wholeCalls(uses)), h}, besideSkills(uses)
	f.checkCircles(blow{stats: h.scene.stats})
	if h.skill == nil {
		s := in.newSheet(f.build, nil)
		for _, sym := range h.beside {
			h.lent = append(h.lent, s.lendable(sym)...)
		}
	}
	return in, h.skill
}

// besideSkills returns the helpers and stats among some uses.
func besideSkills(uses []*symbol) (list []*symbol) {
	for _, sym := range uses {
		if sym.called().skill == nil {
			list = append(list, sym.called())
		}
	}
	return list
}

// checkCircles fails if a roll's own stats depend on each other.
func (f *Fight) checkCircles(own blow) {
	if circle, at := f.build.circleWith(own.stats); circle != nil {
		ir.Fail(at, "%s", circleText(circle))
	}
}

// term returns a term as a formula, or nil for none.
func (f *Fight) term(in scene, skill *Skill, t *term, hint string) *Formula {
	if t == nil {
		return nil
	}
	for _, sym := range t.uses {
		if in.hit == nil && f.build.Pack.isEvent(sym) {
			ir.Fail(t.expr.Pos(), "%s is an event of one hit, which only that hit's procs can read; write a proc with \"if: %[1]s\" that grants a buff or gains a resource", sym.name)
		}
	}
	s := f.open(in, skill)
	s.reachAll(t.uses)
	plain := true
	e := syntax.SubstituteIn(t.expr, func(e syntax.Expr) syntax.Expr {
		var sym *symbol
		switch e := e.(type) {
		case *syntax.Name:
			sym = f.build.Pack.byName[e.Name]
		case *syntax.Call:
			plain = plain && e.With == nil
			sym = f.build.Pack.byName[symbolKey(e.Func.Name, true)]
		}
		if sym == nil || s.isGiven(sym) {
			return nil
		}
		if stat, v := s.valueOf(sym); v.known() {
			return stat.tree(v)
		}
		plain = false
		return nil
	})
	def := &syntax.Def{Value: e}
	if !plain {
		def = s.enclose(syntax.Name{}, nil, t.expr)
	}
	def.Span = t.expr.Pos()
	return f.formula(in, def, hint)
}

// roll returns a roll as a formula. Any skill in it but the first has a sheet of its own.
func (f *Fight) roll(in scene, skill *Skill, roll *syntax.Def, hint string) *Formula {
	s := f.open(in, skill)
	uses, _ := f.build.Pack.freeNames(roll)
	s.beside = besideSkills(uses)
	var others []syntax.Stmt
	for _, sym := range uses {
		if other := sym.called().skill; other == nil || other == skill || s.isGiven(sym) {
			s.reach(sym)
			continue
		}
		own := f.open(in, sym.called().skill)
		own.reach(sym)
		others = append(others, cmp.Or(own.nested[sym], own.enclose(sym.def.Name, sym.def.Body, sym.def.Value)))
	}
	def := s.enclose(syntax.Name{}, append(others, roll.Body...), roll.Value)
	def.Span = roll.Span
	return f.formula(in, def, hint)
}

func (f *Fight) open(in scene, skill *Skill) *sheet {
	in.fight = f
	s := in.newSheet(f.build, skill)
	s.trace, f.sheets = f.trace, append(f.sheets, s)
	return s
}

// formula finds the gauges of a def. Those that cannot change in this fight become constants.
func (f *Fight) formula(in scene, def *syntax.Def, hint string) *Formula {
	out := &Formula{Def: def, Hint: hint}
	f.Formulas = append(f.Formulas, out)
	var free []syntax.Name
	syntax.Free(def, func(use syntax.Name, called bool) *syntax.Def {
		if !called && !slices.ContainsFunc(free, func(old syntax.Name) bool { return old.Name == use.Name }) {
			free = append(free, use)
		}
		return nil
	})
	for _, use := range free {
		switch g, fixed, ok := f.gauge(in, &use); {
		case !ok:
			out.Free = append(out.Free, use.Name)
		case fixed == nil:
			out.Reads = append(out.Reads, g)
		case g.Kind == Event && out.Body != nil: // some part of it may have a name of its own like this one
			out.Def = &syntax.Def{Span: def.Span, Body: slices.Insert(slices.Clone(out.Body), 0, syntax.Stmt(&syntax.Def{Name: use, Value: fixed})), Value: out.Value}
		default:
			out.Def = syntax.Substitute(out.Def, syntax.Replacing(map[string]syntax.Expr{use.Name: fixed}))
		}
	}
	return out
}

// gauge returns what a name reads, or else its one value. It reports false for any other name.
func (f *Fight) gauge(in scene, name *syntax.Name) (g Gauge, fixed syntax.Expr, ok bool) {
	g.Name = name.Name
	if call, arg, ok := strings.Cut(name.Name, "("); ok {
		g, fixed = f.timer(g, call, strings.TrimSuffix(arg, ")"))
		return g, fixed, true
	}
	if in.hit != nil {
		if _, ok := in.hit.events[name.Name]; ok {
			g.Kind, g.Event = Event, f.event(in.hit, name)
			if truth, ok := g.Event.Value.(*syntax.Bool); ok {
				fixed = truth
			}
			return g, fixed, true
		}
	}
	if r := f.build.Pack.resourceCalled(name.Name); r != nil && (f.build.Pack.Stat(name.Name) == nil || slices.Contains(f.named, name.Name)) {
		g.Kind, g.Resource = Level, f.resource(r)
		return g, nil, true
	}
	g.Kind, ok = map[string]GaugeKind{LifeLeft: Life, elapsedName: Elapsed, timeLeftName: TimeLeft}[name.Name]
	return g, nil, ok && f.build.Pack.byName[name.Name] == nil
}

// timer is gauge for a call. Left means a buff that the fight grants, if there is one of that name.
func (f *Fight) timer(g Gauge, call, name string) (Gauge, syntax.Expr) {
	effect := f.build.Pack.effects[words.Key(name)]
	if call == leftCall && effect != nil && words.Key(effect.ID) != words.Key(name) && f.build.Pack.action(name) != nil {
		effect = nil // an action's id comes before an effect's title
	}
	if g.Buff = f.buffs[effect]; call != cooldownCall && g.Buff != nil && !g.Buff.Always {
		if call == leftCall {
			g.Kind = BuffLeft
		}
		return g, nil
	}
	g.Buff = nil
	if call == stacksCall {
		return g, f.build.atRest(g.Name)
	}
	if g.Action = f.actions[f.build.Pack.action(name)]; g.Action != nil {
		g.Kind = CooldownLeft
		return g, nil
	}
	for _, p := range f.Procs {
		if words.Key(p.Name) == words.Key(name) {
			g.Kind, g.Proc = LockoutLeft, p
			return g, nil
		}
	}
	return g, &syntax.Number{}
}

// event returns the formula of one of a hit's events.
func (f *Fight) event(h *hit, name *syntax.Name) *Formula {
	formula, seen := h.rolled[name.Name]
	if seen && formula == nil {
		ir.Fail(name.Span, "the event %s depends on itself", name.Name)
	}
	if seen {
		return formula
	}
	h.rolled[name.Name] = nil
	hint := h.hint + " " + name.Name
	if means := h.events[name.Name]; means != nil {
		formula = f.term(h.scene, h.skill, means, hint)
	} else {
		sym := f.build.Pack.byName[name.Name]
		s := f.open(h.scene, h.skill)
		s.lent, s.beside = slices.Concat(h.lent, s.lendable(sym)), h.beside
		s.reachAll(sym.uses)
		formula = f.formula(h.scene, s.enclose(syntax.Name{}, sym.def.Body, sym.def.Value), hint)
	}
	h.rolled[name.Name] = formula
	return formula
}
