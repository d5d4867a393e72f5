// Package rules turns a game pack and a player's build into definitions in the
// language: each skill's formula, behind the stats that it reads, after
// effects, stacking and caps. It knows no game.
//
// A [Pack] and a [Build] never change once made, so goroutines may share them.
package rules

import (
	"cmp"
	"math/big"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/syntax"
	"github.com/luck/luck/internal/words"
)

// A Pack is the rules of one game. Its lists are in the order of the file.
type Pack struct {
	ID, Title string
	Patch     string // the patch or era that the pack describes
	About     string
	Sources   []Source
	Stats     []*Stat
	Skills    []*Skill
	Effects   []*Effect
	Rules     []*Rule
	Classes   []string

	listsClasses bool // so no effect may add one

	actions       []*action
	resources     []*resource
	actionNamed   map[string]*action // by the plain form of the id
	resourceNamed map[string]*resource
	events        []event
	tick          *term

	examples *yaml.Node // read on demand, since few questions need them
	builtin  bool
	lists    bool // some formula has to do with lists

	file    string
	symbols []*symbol
	byName  map[string]*symbol // by symbolKey
	effects map[string]*Effect // by the plain form of each name
	needs   [][]*symbol        // by node: all that it could read, under any skill and effects
	closure func() []*big.Int  // by node: the symbols that it could read, through any others
	gauges  []string           // the stacks(…), left(…) and cooldown(…) that its expressions read
}

// A Source is a public text that a pack's figures come from.
type Source struct {
	ID, Title, URL string
}

// Evidence says where a rule or a number comes from, and how sure it is.
type Evidence struct {
	Sources    []string // ids in [Pack.Sources]
	Confidence Confidence
}

// Confidence is how sure a rule is. Anything below High earns a note.
type Confidence string

// The levels of confidence.
const (
	High   Confidence = "high"
	Medium Confidence = "medium"
	Low    Confidence = "low"
)

// A Unit says how a stat is typed and shown.
type Unit string

// The units.
const (
	Plain   Unit = "number"
	Percent Unit = "percent"
	Factor  Unit = "factor" // a multiplier, which players may know as a percent
	Switch  Unit = "switch" // true or false; its stack is Flag
)

// A Stat is a number, a roll or a switch that formulas read.
type Stat struct {
	Name, Title, About string
	Unit               Unit
	Stack              Stack
	Minor              bool    // effects set it, or it switches a rule: few users need it
	Step               num.Rat // what `weights` adds; 0 if the stat is not one to weigh
	Counts             string  // "dice" or "sides", if it is a part of a roll such as 2d6
	Evidence

	sym                *symbol
	baseSym            symbol
	base, cap, ceiling *term // each may be nil
	groups             []*group
	roundDown          bool
}

// Default returns the stat's default as the pack spells it, or "" if it has none.
func (s *Stat) Default() string { return s.base.text() }

// Cap returns the stat's cap as the pack spells it, or "" if it has none.
func (s *Stat) Cap() string { return s.cap.text() }

// A group is a set of sources that stack among themselves before they meet the stat.
type group struct {
	name     string
	stack    Stack
	joins    Stack // "" for the stat's own rule
	afterCap bool
}

// A Skill is a roll that a player can ask about.
type Skill struct {
	Name, Title, About string
	Tags               []string
	LoggedAs           string // the kind of hit that it is in a combat log, or ""
	Sense
	Evidence

	sym    *symbol
	base   map[*Stat]*term
	events []event // in place of the pack's
}

// An Effect is a buff, perk, item or condition that changes stats.
type Effect struct {
	ID, Title, About string
	Aliases          []string
	Classes          []string // those that can have it; nil for all
	Ranks            []int    // the known ranks, ascending; nil if it has none
	Copies           int      // how many copies count, at least 1
	Slot             string   // of the effects in one slot, only the strongest counts
	Duration         num.Rat  // in seconds; 0 if unknown, endless or not a plain number
	Cooldown         num.Rat  // in seconds from activation; 0 if unknown
	Log              Messages
	Evidence

	order            int // place in the pack, which settles ties
	strength, slotIf *term
	gives            []modifier

	// What it does in a fight.
	cond                 *term // for its procs and ticks; each modifier has its own copy
	lasts, stacks, every *term
	separate             bool // each stack has its own duration
	tick                 blow
	procs                []*proc
}

// Messages are the lines that an effect writes to a combat log.
type Messages struct {
	Lands        []string
	LandsOnOther []string // the text after the other's name
	WearsOff     []string
}

// A modifier is what an effect does to one stat.
type modifier struct {
	stat    *Stat
	group   *group  // nil for none
	amounts []*term // none, one, or one for each of the effect's ranks
	perRank *term
	cond    *term
	only    []string // skills and tags; nil for all
}

func (m *modifier) uses() []*symbol {
	return append(usesOf(m.perRank, m.cond), usesOf(m.amounts...)...)
}

// A Rule is a statement about the game that the formulas rest on.
type Rule struct {
	Text   string
	Switch string // the stat that changes the rule, if any
	Evidence

	only         []string  // skills and tags that lean on it; nil for all
	anyOf, allOf []*Effect // they lean on it only with one of the first on, and all of the second
	when         *term     // and only if this can hold
}

// An Example is a question with a known answer.
type Example struct {
	Title string
	Build *Build
	Mean  num.Rat
}

// A symbol is a name that a pack defines: a stat, a skill or a helper def. Or else it is the base
// of a stat, or a call with other stats, and shares the index of that stat or of what it calls.
type symbol struct {
	name  string
	index int
	stat  *Stat
	skill *Skill
	def   *syntax.Def // nil for a stat
	uses  []*symbol   // of def

	baseOf  *Stat
	variant *variant
}

func (sym *symbol) same(other *symbol) bool {
	return sym == other || sym.variant != nil && sym.name == other.name
}

// ofStat returns the stat that sym is, or is the base of. It is nil for any other, and for nil.
func (sym *symbol) ofStat() *Stat {
	if sym == nil {
		return nil
	}
	return cmp.Or(sym.stat, sym.baseOf)
}

// place returns a span that [Pack.Holds].
func (p *Pack) place() syntax.Span { return syntax.Span{Src: &syntax.Source{Name: p.file}} }

// symbolKey tells a function from a value of the same name.
func symbolKey(name string, called bool) string {
	if called {
		return name + "("
	}
	return name
}

// Is reports whether game is the pack's id or title, in any letter case.
func (p *Pack) Is(game string) bool {
	return words.Key(game) == words.Key(p.ID) || words.Key(game) == words.Key(p.Title)
}

// Holds reports whether n was written in the pack's file, rather than by its user.
func (p *Pack) Holds(n syntax.Node) bool {
	src := n.Pos().Src
	return src != nil && src.Name == p.file
}

// Defines reports whether name is one of the pack's stats, skills or helpers, or a stat's base.
func (p *Pack) Defines(name string) bool {
	return p.byName[name] != nil || p.byName[symbolKey(name, true)] != nil
}

// Stat returns the stat with exactly that name, or nil.
func (p *Pack) Stat(name string) *Stat {
	if sym := p.byName[name]; sym != nil {
		return sym.stat
	}
	return nil
}

// Skill returns the skill with exactly that name, or nil.
func (p *Pack) Skill(name string) *Skill {
	if sym := p.byName[name]; sym != nil {
		return sym.skill
	}
	return nil
}

// FindStat is like Stat, but case and punctuation do not matter, and the error
// names the nearest stat.
func (p *Pack) FindStat(name string) (*Stat, error) {
	if s := p.Stat(name); s != nil {
		return s, nil
	}
	names := p.StatNames()
	if i := indexPlain(names, name); i >= 0 {
		return p.Stats[i], nil
	}
	return nil, fault.Inputf("%s has no stat %q%s", p.ID, name, p.hint(name, names))
}

// Spell returns a program as it is, unless it is a lone skill in another spelling,
// such as "Vaal Arc". A lone name that the pack lacks is an error.
func (p *Pack) Spell(program string) (string, error) {
	word := strings.TrimSpace(program)
	if p.byName[word] != nil {
		return program, nil
	}
	joined := strings.NewReplacer(" ", "_", "-", "_").Replace(word)
	for _, s := range p.Skills {
		if strings.EqualFold(joined, s.Name) || strings.EqualFold(word, s.Title) {
			return s.Name, nil
		}
	}
	if syntax.IsName(word) {
		return "", fault.Inputf("%s has no skill %q%s", p.ID, word, suggest(word, p.SkillNames()))
	}
	return program, nil
}

// StatNames returns the names of the pack's stats.
func (p *Pack) StatNames() []string {
	return names(p.Stats, func(s *Stat) string { return s.Name })
}

// SkillNames returns the names of the pack's skills.
func (p *Pack) SkillNames() []string {
	return names(p.Skills, func(s *Skill) string { return s.Name })
}

// allNames returns the names of the pack's stats, skills and defs.
func (p *Pack) allNames() []string {
	return names(p.symbols, func(s *symbol) string { return s.name })
}

// matches reports whether the skill is named or tagged in only. A nil list
// matches everything, and a nil skill nothing else.
func (s *Skill) matches(only []string) bool {
	if only == nil || s == nil {
		return only == nil
	}
	return slices.ContainsFunc(only, func(word string) bool {
		return word == s.Name || slices.Contains(s.Tags, word)
	})
}
