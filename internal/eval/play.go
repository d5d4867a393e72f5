package eval

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/syntax"
)

// Rolls are plays of a program.
type Rolls struct {
	Labels []string // of the answers: the label if there is one, else the reading
	Plays  []Play
	Notes  []fault.Note
}

// A Play is one run of a program.
type Play struct {
	Values []num.Value // one for each answer
	Dice   string      // what was rolled, in order; cut short if that is a lot
}

const (
	// mostTries is how often a given may fail in a row.
	mostTries = 1_000_000
	// longestDice is the length from which Play.Dice is cut short.
	longestDice = 300
)

// Roll plays a program n times. The same seed always gives the same plays.
// Statistics are exact, and decisions follow best play.
func Roll(ctx context.Context, prog *syntax.Program, opt Options, seed uint64, n int) (rolls *Rolls, err error) {
	p := &player{machine: newMachine(budget.Begin(ctx), &opt, effort{deep: true}), rng: rand.New(rand.NewPCG(seed, 0x6c75636b))}
	defer p.explainDivision(&err)
	defer rescue(&err)
	rolls = &Rolls{Notes: append(slices.Clip(prog.Notes), p.compile(prog)...)}
	if p.decisions {
		p.decide()
	}
	overall := false
	for _, s := range p.main.body {
		if s.kind == show {
			rolls.Labels = append(rolls.Labels, cmp.Or(s.label, s.value.text()))
			s.value.inspect(func(n *node) bool { overall = overall || n.global; return true })
		}
	}
	if overall { // statistics over all that is rolled need the exact run
		p.flow(&p.main, nil)
		p.pass(nil, nil)
	}
	check(prog.Span, p.calc.Reserve(float64(n)*float64(100+40*len(rolls.Labels))))
	for i := range n {
		rolls.Plays = append(rolls.Plays, p.play(len(rolls.Labels)))
		if opt.Progress != nil {
			opt.Progress(float64(i) / float64(n))
		}
	}
	return rolls, nil
}

// A player runs a program along one random path. It has the machine compute
// what is not left to chance.
type player struct {
	*machine
	rng  *rand.Rand
	dice []byte
}

func (p *player) play(answers int) (play Play) {
	for try := 0; len(play.Values) < answers; try++ {
		p.dice = p.dice[:0]
		f := &frame{fn: &p.main, slots: make([]slot, len(p.main.vars))}
		// An answer keeps its first value, since later givens do not apply to it.
		shown := 0
		for _, s := range p.main.body {
			if s.kind == show {
				if shown++; shown > len(play.Values) {
					play.Values = append(play.Values, p.value(s.value, f))
				}
			} else if !p.run(s, f) {
				p.retry(s.span, try)
				break
			}
		}
	}
	play.Dice = strings.TrimSpace(string(p.dice))
	return play
}

func (p *player) retry(span syntax.Span, try int) {
	if try >= mostTries {
		check(span, fault.Limitf("no roll met the given conditions within the limit of %d tries", mostTries))
	}
}

// note records a roll for Play.Dice.
func (p *player) note(n *node, result func() string) {
	switch {
	case len(p.dice) < longestDice:
		p.dice = append(append(append(append(p.dice, n.text()...), ' '), result()...), "  "...)
	case !strings.HasSuffix(string(p.dice[len(p.dice)-len("…"):]), "…"):
		p.dice = append(p.dice, "…"...)
	}
}

// runAll runs statements, and reports false as soon as a given fails.
func (p *player) runAll(stmts []*stmt, f *frame) bool {
	return !slices.ContainsFunc(stmts, func(s *stmt) bool { return !p.run(s, f) })
}

func (p *player) run(s *stmt, f *frame) bool {
	p.spend(s.span, 20)
	switch s.kind {
	case assign:
		value := s.value
		if value.kind == choose {
			value = value.args[p.option(s, f.slots)]
		}
		f.slots[s.v.slot] = slot{v: p.value(value, f)}
	case branch:
		i := slices.IndexFunc(s.tests, func(test *node) bool { return p.holds(test, f) })
		if i < 0 {
			i = len(s.tests)
		}
		return p.runAll(s.blocks[i], f)
	case repeat:
		rounds := s.value.whole(p.value(s.value, f), "the number of rounds", 0)
		p.spend(s.span, 10*rounds)
		for range rounds {
			if !p.runAll(s.blocks[0], f) {
				return false
			}
		}
	case while:
		for turns := 0; p.holds(s.value, f); turns++ {
			if p.endless(s.value, turns); !p.runAll(s.blocks[0], f) {
				return false
			}
		}
	default:
		return p.holds(s.value, f)
	}
	return true
}

// endless fails once an open-ended roll has gone on for too long.
func (p *player) endless(n *node, turns int) {
	if turns > 10*p.account.Limits().States {
		check(n.span, fault.Limitf("this may never end: it is past the limit of %d turns; raise that with %s", turns-1, fault.MaxStates))
	}
}

func (p *player) holds(test *node, f *frame) bool {
	v := p.value(test, f)
	if v.Kind() != num.Truth {
		test.notTruth()
	}
	if !v.Exact() {
		check(test.span, num.ErrUnbounded)
	}
	return v.True()
}

func (p *player) call(n *node, f *frame) num.Value {
	inputs := make([]slot, len(n.args))
	for i, arg := range n.args {
		if n.fn.vars[i].recipe {
			inputs[i] = recipeFor(arg, f)
		} else {
			inputs[i].v = p.value(arg, f)
		}
	}
	if n.fn.recursive {
		if p.depth > MaxRecursion {
			check(n.span, fault.Limitf("%s calls itself past the limit of %d levels", n.fn.name, MaxRecursion))
		}
		p.calls = append(p.calls[:p.depth], nil)
		p.depth++
		defer func() { p.depth-- }()
	}
	for try, noted := 0, len(p.dice); ; try++ {
		p.spend(n.span, 100)
		if own := enter(n.fn, f, inputs); p.runAll(n.fn.body, own) {
			return p.value(n.fn.value, own)
		}
		p.dice = p.dice[:noted]
		p.retry(n.span, try)
	}
}
