package rules

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/syntax"
	"github.com/luck/luck/internal/words"
)

// maxItems limits the effects of a build, and the shifts of its stats.
const maxItems = 200

// unlikelyFactor is the least factor that is more likely a percent.
const unlikelyFactor = 30

// A Build is a game with a player's stats and effects. Methods that change it
// return a new one.
type Build struct {
	Pack *Pack           // with the build's own effects, if it defines any
	Roll *syntax.Program // what a saved build asks about, unless it is a fight; nil otherwise

	Life []syntax.Binding // what its file gives to any of [Lives]

	procs        []*proc
	rotation     []line
	tick, length *term
	armed        bool // the lineup has the buffs that the fight grants

	acting   *action   // outside a fight, the action whose roll is asked about
	adopted  []*symbol // see Adopt
	changes  []change
	lineup   []entry
	restack  *Stat
	stacking Stack // of restack
}

// A change sets or shifts a stat's value before effects.
type change struct {
	stat  *Stat
	op    syntax.AssignOp
	to    *term
	saved bool // it comes from a file, where it may serve other rolls than this one
	onTop bool // it is a shift that comes after the stat's sources, and before its cap
	note  fault.Note
}

// A Pick is an effect at one of its ranks, which is 0 if it has none.
type Pick struct {
	Effect *Effect
	Rank   int
}

// String returns the pick as it would be typed.
func (k Pick) String() string {
	if len(k.Effect.Ranks) < 2 {
		return k.Effect.ID
	}
	return k.Effect.ID + ":" + strconv.Itoa(k.Rank)
}

// New returns a build with the pack's defaults and no effects.
func New(p *Pack) *Build { return &Build{Pack: p} }

// Pick reads "name" or "name:rank". Case, spaces and punctuation in the name do
// not matter, and the rank defaults to the highest.
func (p *Pack) Pick(spec string) (Pick, error) {
	name, rank, ranked := strings.Cut(spec, ":")
	if p.effects[words.Key(name)] == nil && !ranked {
		if i := strings.LastIndexByte(name, ' '); i > 0 && p.effects[words.Key(name[:i])] != nil {
			name, rank, ranked = name[:i], name[i+1:], true
		}
	}
	e := p.effects[words.Key(name)]
	if e == nil {
		ids := names(p.Effects, func(e *Effect) string { return e.ID })
		return Pick{}, fault.Inputf("%s has no effect %q%s", p.ID, strings.TrimSpace(name), p.hint(name, ids))
	}
	if !ranked {
		return e.highest(), nil
	}
	rank = strings.TrimSpace(rank)
	n, err := strconv.Atoi(rank)
	switch {
	case e.Ranks == nil && n == 1:
		return Pick{Effect: e}, nil
	case e.Ranks == nil:
		return Pick{}, fault.Inputf("%s has no ranks; write it without %q", e.ID, ":"+rank)
	case err != nil || !slices.Contains(e.Ranks, n):
		return Pick{}, fault.Inputf("%s has no known rank %q; it has %s", e.ID, rank, e.RankText())
	}
	return Pick{e, n}, nil
}

// highest returns the effect at its highest rank.
func (e *Effect) highest() Pick {
	if e.Ranks == nil {
		return Pick{Effect: e}
	}
	return Pick{e, slices.Max(e.Ranks)}
}

// Picks returns the effects that are on, including those that add nothing.
func (b *Build) Picks() []Pick {
	picks := make([]Pick, len(b.lineup))
	for i, e := range b.lineup {
		picks[i] = e.Pick
	}
	return picks
}

// With turns effects on. One that b already has takes the new rank, unless
// its copies add up. Among picks themselves, the highest rank counts.
func (b *Build) With(picks ...Pick) (*Build, error) {
	next := *b
	next.lineup = make([]entry, 0, len(b.lineup)+len(picks))
	for _, old := range b.lineup {
		again := func(k Pick) bool { return k.Effect == old.Effect }
		if old.Effect.Copies > 1 || !slices.ContainsFunc(picks, again) {
			next.lineup = append(next.lineup, old)
		}
	}
	for _, k := range picks {
		next.lineup = append(next.lineup, entry{Pick: k})
	}
	if len(next.lineup) > maxItems {
		return nil, fault.Limitf("%d effects are past the limit of %d for one build", len(next.lineup), maxItems)
	}
	next.settle()
	return &next, nil
}

// Without turns an effect off, or one copy of it if its copies add up. It is an
// error if the effect is not on.
func (b *Build) Without(e *Effect) (*Build, error) {
	same := func(on entry) bool { return on.Effect == e }
	i := slices.IndexFunc(b.lineup, same)
	if i < 0 {
		return nil, fault.Inputf("%s cannot be removed, because it is not on%s", e.ID, fault.Typed("; +%s adds it", e.ID))
	}
	next := *b
	next.lineup = slices.Delete(slices.Clone(b.lineup), i, i+1)
	if e.Copies == 1 {
		next.lineup = slices.DeleteFunc(next.lineup, same)
	}
	next.settle()
	return &next, nil
}

// Set sets or shifts a stat's value before effects, to what a user typed. That
// may be a roll, and may mention free names and other stats, which stand for
// their final values. A percent stat refuses a bare number above 1.
func (b *Build) Set(name string, op syntax.AssignOp, to syntax.Expr) (*Build, error) {
	s, err := b.Pack.FindStat(name)
	if err != nil {
		return nil, err
	}
	to = s.spelt(to)
	note, err := s.Vet(to)
	if err == nil && op == syntax.Set && s.Counts != "" {
		to, note = s.counted(to)
	}
	if _, plain := to.(*syntax.Number); err == nil && !plain {
		err = fault.Try(func() { to = b.Pack.elaborate(&syntax.Def{Value: to}).Value })
	}
	if err != nil {
		return nil, err
	}
	return b.change(change{stat: s, op: op, to: b.Pack.term(to), note: note})
}

// Raise is Set for a shift whose worth is asked. Where only the highest source of a stat counts,
// an effect would hide a shift of the base, so there it is added to whichever source that is.
func (b *Build) Raise(name string, op syntax.AssignOp, by syntax.Expr) (*Build, error) {
	next, err := b.Set(name, op, by)
	if err == nil {
		c := &next.changes[len(next.changes)-1]
		c.onTop = c.stat.Stack == Highest && !b.Pack.decidesSlot(c.stat)
	}
	return next, err
}

func (b *Build) change(c change) (*Build, error) {
	decides := b.Pack.decidesSlot(c.stat)
	if (decides || c.stat.Stack == Cancel) && !literal(c.to.expr).known() {
		return nil, fault.Inputf("%s decides which effects count, so it must be a plain value, not %s", c.stat.Name, c.to.text())
	}
	next := *b
	next.changes = append(make([]change, 0, len(b.changes)+1), b.changes...)
	if c.op == syntax.Set {
		next.changes = slices.DeleteFunc(next.changes, func(old change) bool { return old.stat == c.stat })
	}
	next.changes = append(next.changes, c)
	if len(next.changes) > maxItems+len(b.Pack.Stats) {
		return nil, fault.Limitf("the shifts of stats are past the limit of %d for one build", maxItems)
	}
	if c.to.uses != nil {
		circle := b.Pack.circle(next.changes)
		if circle == nil && b.acting != nil {
			circle, _ = next.circleWith(b.acting.stats)
		}
		if circle != nil {
			return nil, fault.Inputf("%s%s", circleText(circle), fault.Typed("; to shift a stat, write %s+=…", c.stat.Name))
		}
	}
	if decides {
		next.lineup = slices.Clone(b.lineup)
		next.settle()
	}
	return &next, nil
}

// spelt reads yes, no, on and off, in any case, as the value of a switch.
func (s *Stat) spelt(e syntax.Expr) syntax.Expr {
	if word, ok := e.(*syntax.Name); ok && s.Unit == Switch {
		if on, ok := parseSwitch(word.Name); ok {
			return &syntax.Bool{Span: word.Span, Value: on}
		}
	}
	return e
}

// counted reads d8 as 8 sides. Any other dice for a stat that counts dice or their sides are
// rolled, with a note: whoever types them more likely means the weapon.
func (s *Stat) counted(e syntax.Expr) (syntax.Expr, fault.Note) {
	first := e
	if sum, ok := e.(*syntax.Binary); ok && (sum.Links[0].Op == syntax.Add || sum.Links[0].Op == syntax.Sub) {
		first = sum.X
	}
	dice, ok := first.(*syntax.Dice)
	if !ok || s.Counts == "" || dice.Sides == nil {
		return e, fault.Note{}
	}
	count, part := cmp.Or(dice.Count, constant(1).tree()), dice.Sides
	switch {
	case s.Counts == "dice":
		part = count
	case first == e && dice.Mods == nil && literal(count).is(1):
		return part, fault.Note{}
	}
	return e, fault.Notef("%s is a number of %s, and here that number is itself rolled. If the roll is %s, write %s, and give the rest of it in its own stats.",
		s.Name, s.Counts, syntax.Format(e), syntax.Format(part))
}

func parseSwitch(word string) (on, ok bool) {
	switch strings.ToLower(word) {
	case "true", "yes", "on":
		return true, true
	case "false", "no", "off":
		return false, true
	}
	return false, false
}

// Vet catches a value that was typed without its percent sign: a bare number
// above 1 is an error, and a bare 1 gets a note, as does a very large factor.
// It also keeps a switch from being set to a number other than 0 or 1.
func (s *Stat) Vet(e syntax.Expr) (note fault.Note, err error) {
	if isList(e) && s.Unit != Plain {
		return note, fault.Inputf("%s is a %s, so it cannot be a list", s.Name, s.Unit)
	}
	sign := ""
	if minus, ok := e.(*syntax.Unary); ok && minus.Op == syntax.Neg {
		e, sign = minus.X, "-"
	}
	n, ok := e.(*syntax.Number)
	if !ok || n.Percent && s.Unit != Switch || s.Unit == Plain { // as at each point of a sweep
		return note, nil
	}
	typed, size := sign+n.Value.Decimal(), n.Value.Cmp(num.Int(1))
	switch {
	case s.Unit == Switch && n.Value.Sign() != 0 && typed != "1":
		return note, fault.Inputf("%s is a switch; write true or false", s.Name)
	case s.Unit == Factor && n.Value.Cmp(num.Int(unlikelyFactor)) >= 0:
		return fault.Notef("%s is a factor, so %s was read as %[2]s times; for a percent, write %[2]s%%.", s.Name, fault.Detail(typed)), nil
	case s.Unit != Percent || size < 0:
		return note, nil
	case size == 0:
		return fault.Notef("%s is in percent, so %s was read as %[2]s00%%; for one point, write %[2]s%%.", s.Name, typed), nil
	}
	whole := sign + s.Format(n.Value)
	return note, fault.Inputf("%s is in percent, so %s would mean %s; write %[2]s%%, or %[3]s if that is meant", s.Name, typed, whole)
}

// Restack makes the sources of a stat combine by another rule, one of
// [Rivals]. Sources in a group still combine by the group's rule first. For a
// stat that does not already multiply, Multiply compounds: (1+a)(1+b) - 1.
func (b *Build) Restack(name string, rule Stack) (*Build, error) {
	s, err := b.Pack.FindStat(name)
	if err != nil {
		return nil, err
	}
	if !slices.Contains(Rivals(), s.Stack) {
		return nil, fault.Inputf("%s is on or off, so it has no stacking rule to test", s.Name)
	}
	if rule == Multiply && s.Stack != Multiply {
		rule = compound
	}
	next := *b
	next.restack, next.stacking = s, rule
	return &next, nil
}
