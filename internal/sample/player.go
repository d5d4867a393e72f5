package sample

import (
	"math/rand/v2"
	"strings"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/eval"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

const (
	// mostTries is how often a given may fail in a row.
	mostTries = 1_000_000
	// longestDice is the length from which Play.Dice is cut short.
	longestDice = 300
	// nodeWork is the steps that one expression takes.
	nodeWork = 5
	// pollEvery is the work between two looks at the context.
	pollEvery = 1e6
)

// The forms of compiled code. Each unwinds, as [fault.Check] does, on an error.
type (
	value     func(*eval.Frame) num.Value
	condition func(*eval.Frame) bool
	statement func(*eval.Frame) bool // false if a given has failed
)

// A Player is a program as closures, with all that a run of it changes. It is not
// safe for concurrent use.
type Player struct {
	prog  *ir.Program
	exact *exact
	input string // the name of the binding that reads given, if any
	given num.Value

	pcg rand.PCG
	rng *rand.Rand

	account     *budget.Account
	spent, poll float64 // steps; the account is consulted when the one passes the other
	earlier     float64 // steps before the last renewal
	mostTurns   int     // of a loop that may never end
	depth       int     // of recursive calls
	failed      ir.Span // the given that failed last
	streams     int     // how many it has started

	// item is the argument of a comprehension's call, which reads it before it runs anything else.
	item num.Value

	noting bool // the runs are rolls, whose dice are kept
	dice   []byte

	main      *eval.Frame
	stages    []stage
	work      float64     // of one pass through the stages
	results   []num.Value // of the last play, one for each stage but the last
	functions map[*ir.Func]*function
	recipes   []value   // by the ID of a def argument
	computed  *ir.Expr  // the first statistic that is worked out exactly, if any
	pass      statement // of forever
}

// A stage is some top-level statements, and then a value to record. The last has none.
type stage struct {
	run    statement
	record value
}

// newPlayer compiles a program. In place of each answer it
// records the expressions that columns gives for it.
func newPlayer(prog *ir.Program, e *exact, input string, columns func(show *ir.Stmt) []column) *Player {
	p := &Player{prog: prog, exact: e, input: input, functions: map[*ir.Func]*function{}, recipes: make([]value, prog.Exprs)}
	p.rng = rand.New(&p.pcg)
	p.main = &eval.Frame{Func: prog.Main, Values: make([]num.Value, len(prog.Main.Vars))}
	c := compiler{p, prog.Main}
	var pending []*ir.Stmt
	for _, s := range prog.Main.Body {
		switch s.Kind {
		case ir.Forever:
			p.pass = c.block(s.Blocks[0])
		case ir.Show:
			for _, col := range columns(s) {
				p.stages, pending = append(p.stages, stage{c.block(pending), p.column(col)}), nil
				p.work += nodeWork * float64(col.Size)
			}
		default:
			pending = append(pending, s)
			p.work += workOf(s)
		}
	}
	p.results = make([]num.Value, len(p.stages))
	p.stages = append(p.stages, stage{run: c.block(pending)})
	return p
}

// A column is an expression that each run records.
type column struct {
	*ir.Expr
	within []*ir.Func // the calls that lead to it from an answer, none with names of its own
}

// wholeAnswer records an answer as it stands.
func wholeAnswer(show *ir.Stmt) []column { return []column{{Expr: show.Value}} }

func (p *Player) column(col column) value {
	f := p.main
	for _, fn := range col.within {
		f = &eval.Frame{Func: fn, Up: f.Of(fn.Parent)}
	}
	run := compiler{p, f.Func}.value(col.Expr)
	if f == p.main {
		return run
	}
	return func(*eval.Frame) num.Value { return run(f) }
}

// start puts p at the head of a random stream, and under an account's limits.
func (p *Player) start(account *budget.Account, seed, stream uint64) {
	for _, own := range p.functions { // so that the work does not depend on which player takes a block
		own.known = own.known[:0]
	}
	p.streams++
	p.pcg.Seed(seed, stream)
	p.account, p.mostTurns = account, 10*account.Limits().States
	p.earlier, p.spent, p.poll, p.depth = 0, 0, 0, 0
}

// play runs the program once, into results. A result keeps its first value, since
// later givens do not apply to it.
func (p *Player) play() {
	for try, done := 0, 0; ; try++ {
		p.spend(p.prog.Span, p.work+nodeWork)
		p.dice = p.dice[:0]
		for i, s := range p.stages {
			if !s.run(p.main) {
				break
			}
			if i == done && s.record != nil {
				p.results[i] = s.record(p.main)
				done++
			}
		}
		if done == len(p.results) {
			return
		}
		retry(p.failed, try)
	}
}

func retry(span ir.Span, try int) {
	if try >= mostTries {
		ir.Check(span, fault.Limitf("no roll met the given conditions within the limit of %d tries", mostTries))
	}
}

// endless fails once an open-ended roll has gone on for too long.
func (p *Player) endless(span ir.Span, turns int) {
	if turns > p.mostTurns {
		ir.Check(span, fault.Limitf("this may never end: it is past the limit of %d turns; raise that with %s", turns-1, fault.MaxStates))
	}
}

func (p *Player) spend(span ir.Span, steps float64) {
	p.spent += steps
	if p.spent > p.poll {
		p.review(span)
	}
}

func (p *Player) review(span ir.Span) {
	p.foresee(span, 0)
	p.poll = min(p.spent+pollEvery, p.account.Allowed())
	fault.Check(p.account.Err())
}

// foresee fails now if work that is sure to come is past the limit.
func (p *Player) foresee(span ir.Span, steps float64) {
	ir.Check(span, p.account.Foresee(p.spent+steps))
}

// renew gives the whole limit of work to what comes next.
func (p *Player) renew() { p.earlier, p.spent, p.poll = p.earlier+p.spent, 0, p.poll-p.spent }

// note records a roll for Play.Dice.
func (p *Player) note(n *ir.Expr, result func() string) {
	switch {
	case len(p.dice) < longestDice:
		p.dice = append(append(append(append(p.dice, n.Text()...), ' '), result()...), "  "...)
	case !strings.HasSuffix(string(p.dice[len(p.dice)-len("…"):]), "…"):
		p.dice = append(p.dice, "…"...)
	}
}
