package rules

import (
	"slices"
	"strings"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/syntax"
	"go.yaml.in/yaml/v4"
)

// The keys of each part of a pack. A test holds the JSON Schema to them.
var (
	packKeys = []string{
		"format", "id", "title", "patch", "about", "sources", "stats", "defs", "skills", "effects", "rules", "examples",
		"events", "tick", "actions", "resources", "classes",
	}
	sourceKeys  = []string{"title", "url"}
	statKeys    = []string{"title", "about", "unit", "default", "step", "stack", "groups", "cap", "ceiling", "round", "minor", "counts", "source", "confidence"}
	groupKeys   = []string{"stack", "joins", "after_cap"}
	skillKeys   = []string{"title", "about", "tags", "stats", "formula", "events", "logged_as", "better", "damage", "source", "confidence"}
	ruleKeys    = []string{"text", "for", "with", "together", "when", "switch", "source", "confidence"}
	exampleKeys = []string{"title", "roll", "stats", "effects", "mean"}
)

// maxNames bounds the work of resolving every skill, each of which may read every name.
const maxNames = 500

// ParsePack reads a pack. Errors give the file and the line.
func ParsePack(file string, data []byte) (*Pack, error) {
	p, err := parsePack(&Pack{file: file}, data)
	if err == nil {
		_, err = p.Examples()
	}
	if err != nil {
		return nil, err
	}
	return p, nil
}

// parsePack fills in p, but for its examples.
func parsePack(p *Pack, data []byte) (*Pack, error) {
	return p, readSettled(reader{file: p.file, pack: p}, func(r *reader) {
		*p = Pack{file: p.file, builtin: p.builtin, lists: r.lists, byName: map[string]*symbol{}, effects: map[string]*Effect{}}
		r.readPack(r.document(data))
	})
}

// Examples reads the pack's questions with known answers.
func (p *Pack) Examples() (examples []Example, err error) {
	r := &reader{file: p.file, pack: p, lists: true} // a roll is a program, whose tags are settled when it is compiled
	err = fault.Try(func() {
		for _, n := range r.list(p.examples) {
			f := r.fields(n, "an example", exampleKeys...)
			b := r.build(f, n)
			examples = append(examples, Example{r.title(f, r.text(f["roll"])), b, r.number(r.need(f, "mean", n, "an example"))})
		}
	})
	return examples, err
}

func (r *reader) readPack(root *yaml.Node) {
	p := r.pack
	for _, e := range r.pairs(root, "a pack") {
		if e.name == "game" {
			r.fail(e.key, "this is a build, not a pack; give it as a subject, without %s", fault.Option("pack"))
		}
	}
	f := r.fields(root, "a pack", packKeys...)
	r.format(r.need(f, "format", root, "a pack"))
	p.ID = strings.ToLower(r.text(r.need(f, "id", root, "a pack")))
	if len(p.ID) < 2 || p.ID[0] < 'a' || strings.Trim(p.ID, "abcdefghijklmnopqrstuvwxyz0123456789_") != "" {
		r.fail(f["id"], "the id %q must be two or more letters, digits or _, starting with a letter", p.ID)
	}
	p.Title, p.Patch, p.About = r.title(f, p.ID), r.text(f["patch"]), r.text(f["about"])
	p.Classes, p.listsClasses = r.classes(f["classes"]), f["classes"] != nil
	for _, e := range r.pairs(f["sources"], "sources") {
		sf := r.fields(e.value, "a source", sourceKeys...)
		p.Sources = append(p.Sources, Source{r.text(e.key), r.title(sf, r.text(e.key)), r.text(sf["url"])})
	}

	// Every name is declared before any expression is read, so order in the file is free.
	stats, skills := r.pairs(f["stats"], "stats"), r.pairs(r.need(f, "skills", root, "a pack"), "skills")
	if len(skills) == 0 {
		r.fail(f["skills"], "a pack needs at least one skill")
	}
	for _, e := range stats {
		s := &Stat{Name: r.name(e.key)}
		s.sym = r.declare(e.key, &symbol{name: s.Name, stat: s})
		s.baseSym = symbol{name: baseCall + "(" + s.Name + ")", index: s.sym.index, baseOf: s}
		p.byName[s.baseSym.name] = &s.baseSym
		p.Stats = append(p.Stats, s)
	}
	for _, e := range skills {
		s := &Skill{Name: r.name(e.key)}
		s.sym = r.declare(e.key, &symbol{name: s.Name, skill: s})
		p.Skills = append(p.Skills, s)
	}
	readHelpers := r.helpers(f["defs"])
	readParts := r.declareParts(f["actions"], f["resources"])
	for i, e := range stats {
		r.stat(p.Stats[i], e.value)
	}
	readHelpers()
	for i, e := range skills {
		r.skill(p.Skills[i], e)
	}
	r.effects(f["effects"])
	readParts()
	p.events, p.tick = r.events(f["events"]), r.amount(f["tick"], "tick")
	for _, n := range r.list(f["rules"]) {
		p.Rules = append(p.Rules, r.rule(n))
	}
	p.examples = f["examples"]
	r.finish()
}

func (r *reader) title(f fields, fallback string) string {
	if f["title"] == nil {
		return fallback
	}
	return r.text(f["title"])
}

func (r *reader) name(n *yaml.Node) string {
	name := r.text(n)
	if !syntax.IsName(name) {
		r.fail(n, "%q cannot be a name: use letters, digits and _, and no dice or reserved word", name)
	}
	return name
}

func (r *reader) declare(at *yaml.Node, sym *symbol) *symbol {
	p, key := r.pack, symbolKey(sym.name, sym.def != nil && sym.def.Args != nil)
	// Resolved stats are written with these three functions.
	if slices.Contains([]string{LifeLeft, FullLife, "min(", "max(", "floor("}, key) {
		r.fail(at, "the name %s is luck's own; choose another", sym.name)
	}
	if p.byName[key] != nil {
		r.fail(at, "%s is defined twice; stats, skills and defs share one set of names", sym.name)
	}
	if len(p.symbols) == maxNames {
		r.check(at, fault.Limitf("the stats, skills and defs are past the limit of %d for one pack", maxNames))
	}
	sym.index = len(p.symbols)
	p.symbols, p.byName[key] = append(p.symbols, sym), sym
	return sym
}

// helpers declares the defs, and returns a function that reads what they use.
func (r *reader) helpers(n *yaml.Node) (read func()) {
	if n == nil {
		return func() {}
	}
	src := r.source(n)
	src.Text += "\n0" // a program needs an answer
	stmts := r.program(n, src).Stmts
	first := len(r.pack.symbols)
	for _, stmt := range stmts[:len(stmts)-1] {
		def, ok := stmt.(*syntax.Def)
		if !ok {
			r.check(n, ir.Errorf(stmt.Pos(), "defs holds only statements that start with def"))
		}
		r.declare(n, &symbol{name: def.Name.Name, def: def})
	}
	return func() {
		for _, sym := range r.pack.symbols[first:] {
			sym.def = r.pack.elaborate(sym.def)
			sym.uses = r.uses(n, sym.def)
		}
	}
}

// spellOut returns an expression with the gauges and the bases that it reads as names.
func (r *reader) spellOut(n *yaml.Node, e syntax.Expr) syntax.Expr {
	if _, plain := e.(*syntax.Number); plain {
		return e
	}
	return r.pack.elaborate(&syntax.Def{Value: syntax.SubstituteIn(e, r.gauges(n))}).Value
}

// uses returns the pack's names that a formula reads. It refuses a name that
// nothing defines, and a local name that would hide one of the pack's. A local
// name that is read outside its block fails only the questions that run the formula.
func (r *reader) uses(at *yaml.Node, formula *syntax.Def) []*symbol {
	local := map[string]bool{}
	declared := func(name syntax.Name, called bool) {
		key := symbolKey(name.Name, called)
		if r.pack.byName[key] != nil {
			r.check(at, ir.Errorf(name.Span, "%s is already a name in this pack; choose another", name.Name))
		}
		local[key] = true
	}
	var visit func(n syntax.Node) bool
	visit = func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Let:
			declared(n.Name, false)
		case *syntax.For:
			declared(n.Name, false)
		case *syntax.Each:
			for _, pass := range n.Passes {
				declared(pass.Name, false)
			}
		case *syntax.Index:
			if n.Tag { // it may be a label
				syntax.Inspect(n.X, visit)
			}
			return !n.Tag
		case *syntax.Def:
			if n != formula {
				declared(n.Name, n.Args != nil)
			}
			for _, arg := range n.Args {
				declared(arg.Name, false)
			}
		case *syntax.Name:
			if r.pack.byName[n.Name] == nil && !local[n.Name] && !r.pack.isGauge(n.Name) {
				r.check(at, ir.Errorf(n.Span, "unknown name %s%s", n.Name, suggest(n.Name, r.pack.allNames())))
			}
		}
		return true
	}
	syntax.Inspect(formula, visit)
	uses, _ := r.pack.freeNames(formula)
	return uses
}

// term reads an expression over the pack's names, or returns nil if n is absent.
// If it is a value for a stat, s is that stat.
func (r *reader) term(n *yaml.Node, s *Stat) *term {
	if n == nil {
		return nil
	}
	e, _ := r.expr(n)
	e = r.spellOut(n, e)
	if s != nil {
		e = s.spelt(e)
		_, err := s.Vet(e)
		r.check(n, err)
		if s.Stack == Cancel && !literal(e).known() {
			r.fail(n, "the sources of %s cancel, so each must be a plain number", s.Name)
		}
	}
	return &term{expr: e, uses: r.uses(n, &syntax.Def{Value: e})}
}

func (r *reader) evidence(f fields) Evidence {
	e := Evidence{Confidence: choice(r, f["confidence"], High, High, Medium, Low)}
	ids := names(r.pack.Sources, func(s Source) string { return s.ID })
	for _, n := range r.list(f["source"]) {
		i := indexPlain(ids, r.text(n))
		if i < 0 {
			r.fail(n, "%q is not among the pack's sources%s", n.Value, suggest(n.Value, ids))
		}
		e.Sources = append(e.Sources, ids[i])
	}
	return e
}

func (r *reader) stat(s *Stat, n *yaml.Node) {
	f := r.fields(n, "the stat "+s.Name, statKeys...)
	s.Title, s.About, s.Evidence = r.title(f, s.Name), r.text(f["about"]), r.evidence(f)
	s.Unit = choice(r, f["unit"], Plain, Plain, Percent, Factor, Switch)
	s.Counts = choice(r, f["counts"], "", "dice", "sides")
	s.Stack = choice(r, f["stack"], Add, Add, Multiply, Highest, Inverse, Flag, Cancel)
	if s.Unit == Switch || s.Stack == Flag {
		if f["stack"] != nil && s.Stack != Flag || f["unit"] != nil && s.Unit != Switch {
			r.fail(n, "the unit switch and the stack flag go only with each other")
		}
		s.Unit, s.Stack = Switch, Flag
	}
	s.base, s.cap, s.ceiling = r.term(f["default"], s), r.term(f["cap"], s), r.term(f["ceiling"], s)
	if s.base == nil && s.Unit == Switch {
		s.base = &term{expr: &syntax.Bool{}}
	}
	s.Minor = r.truth(f["minor"]) || s.Unit == Switch && f["minor"] == nil
	if r.term(f["step"], s) != nil {
		s.Step = r.positive(f["step"])
	} else if s.Unit == Percent && !s.Minor {
		s.Step = num.Frac(1, 100)
	}
	s.roundDown = choice(r, f["round"], "none", "none", "down") == "down"
	for _, e := range r.pairs(f["groups"], "groups") {
		if !slices.Contains(Rivals(), s.Stack) {
			r.fail(e.key, "a stat whose stack is %s cannot have groups", s.Stack)
		}
		gf := r.fields(e.value, "a group", groupKeys...)
		s.groups = append(s.groups, &group{
			name:     r.text(e.key),
			stack:    choice(r, gf["stack"], Add, Rivals()...),
			joins:    choice(r, gf["joins"], "", Rivals()...),
			afterCap: r.truth(gf["after_cap"]),
		})
	}
}

func (r *reader) findStat(key *yaml.Node) *Stat {
	s, err := r.pack.FindStat(r.text(key))
	r.check(key, err)
	return s
}

func (r *reader) skill(s *Skill, e pair) {
	what := "the skill " + s.Name
	f := r.fields(e.value, what, skillKeys...)
	s.Title, s.About, s.Tags, s.Evidence = r.title(f, s.Name), r.text(f["about"]), r.texts(f["tags"]), r.evidence(f)
	s.LoggedAs, s.base = r.text(f["logged_as"]), map[*Stat]*term{}
	for _, e := range r.pairs(f["stats"], "a skill's stats") {
		stat := r.findStat(e.key)
		t := r.term(e.value, stat)
		if t != nil {
			t.expr, _ = stat.counted(t.expr)
		}
		s.base[stat] = t
	}
	s.Sense = Sense{Higher, r.truth(f["damage"])}
	if choice(r, f["better"], "", "higher", "lower") == "lower" {
		s.Better = Lower
	}
	n := r.need(f, "formula", e.key, what)
	def := r.pack.elaborate(r.formula(n, r.program(n, r.source(n))))
	def.Name.Name = s.Name
	s.sym.def, s.sym.uses, s.events = def, r.uses(n, def), r.events(f["events"])
}

// formula returns a program as a def with no name.
func (r *reader) formula(n *yaml.Node, prog *syntax.Program) *syntax.Def {
	def := &syntax.Def{Span: prog.Span, Body: prog.Stmts[:len(prog.Stmts)-1]}
	for i, stmt := range prog.Stmts {
		show, shows := stmt.(*syntax.Show)
		if _, param := stmt.(*syntax.Param); param || shows != (i == len(def.Body)) {
			r.check(n, ir.Errorf(stmt.Pos(), "a formula ends in its one value, and has no param, show or decision"))
		}
		if shows {
			def.Value = show.Value
		}
	}
	return def
}

// whose reads a list of skills, actions and tags. A word that names both an action and a skill
// means both, but for a proc, or where the action is the build's own.
func (r *reader) whose(n *yaml.Node, ofProc bool) (only []string) {
	if n == nil {
		return nil
	}
	if r.targets == nil {
		r.targets = append(r.pack.SkillNames(), r.pack.actionIDs()...)
		for _, s := range r.pack.Skills {
			r.targets = append(r.targets, s.Tags...)
		}
		for _, a := range r.pack.actions {
			r.targets = append(r.targets, a.tags...)
		}
		slices.Sort(r.targets)
		r.targets = slices.Compact(r.targets)
		r.bound(n, len(r.targets))
	}
	only = []string{}
	for _, item := range r.list(n) {
		word := item.Value
		if _, exact := slices.BinarySearch(r.targets, word); !exact {
			word = choice(r, item, "", r.targets...)
		}
		a := r.pack.action(word)
		if a != nil {
			only = append(only, actionMark+a.ID)
		}
		tagged := slices.ContainsFunc(r.pack.actions, func(a *action) bool { return slices.Contains(a.tags, word) })
		if a == nil || tagged || !ofProc && (!r.inBuild || !slices.Contains(r.declared, a)) {
			only = append(only, word)
		}
	}
	return only
}

func (r *reader) rule(n *yaml.Node) *Rule {
	f := r.fields(n, "a rule", ruleKeys...)
	rule := &Rule{
		Text:     r.text(r.need(f, "text", n, "a rule")),
		Evidence: r.evidence(f),
		only:     r.whose(f["for"], false),
		when:     r.term(f["when"], nil),
	}
	if f["switch"] != nil {
		rule.Switch = r.findStat(f["switch"]).Name
	}
	rule.anyOf, rule.allOf = r.effectList(f["with"]), r.effectList(f["together"])
	return rule
}

func (r *reader) effectList(n *yaml.Node) []*Effect {
	var list []*Effect
	for _, name := range r.list(n) {
		list = append(list, r.pick(name, r.text(name)).Effect)
	}
	return list
}

func (r *reader) pick(at *yaml.Node, spec string) Pick {
	k, err := r.pack.Pick(spec)
	r.check(at, err)
	return k
}
