// Package sample runs a compiled program along one random path at a time.
package sample

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/eval"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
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

// bytes is the memory that a play's text and long numbers hold.
func (p Play) bytes() float64 {
	bytes := len(p.Dice)
	for _, v := range p.Values {
		bytes += v.Bytes()
	}
	return float64(bytes)
}

const (
	// trialPlays is after how many plays the cost of the rest is foreseen.
	trialPlays = 8
	// mostTries is how often a given may fail in a row.
	mostTries = 1_000_000
	// longestDice is the length from which Play.Dice is cut short.
	longestDice = 300
)

// Roll plays a program n times. The same seed always gives the same plays.
// Statistics are exact, and decisions follow best play.
func Roll(ctx context.Context, prog *ir.Program, opt eval.Options, seed uint64, n int) (rolls *Rolls, err error) {
	exact, err := eval.NewEvaluator(ctx, prog, opt)
	if err != nil {
		return nil, err
	}
	defer fault.Catch(&err)
	p := &sampler{prog: prog, exact: exact, calc: exact.Calc(), rng: rand.New(rand.NewPCG(seed, 0x6c75636b))}
	p.mostTurns = 10 * budget.From(ctx).Limits().States
	rolls = &Rolls{Notes: slices.Clip(prog.Notes)}
	for _, s := range prog.Main.Body {
		if s.Kind == ir.Show {
			rolls.Labels = append(rolls.Labels, cmp.Or(s.Label, s.Value.Text()))
		}
	}
	account := p.calc.Account()
	held := account.Hold()
	ir.Check(prog.Span, held.Resize(float64(n)*float64(100+40*len(rolls.Labels))))
	leastWork, leastBytes := math.Inf(1), math.Inf(1) // of one play
	for i := range n {
		before := account.Spent()
		play := p.play(len(rolls.Labels))
		rolls.Plays = append(rolls.Plays, play)
		ir.Check(prog.Span, held.Grow(play.bytes()))
		leastWork, leastBytes = min(leastWork, account.Spent()-before), min(leastBytes, play.bytes())
		if i == trialPlays {
			ir.Check(prog.Span, cmp.Or(account.Foresee(leastWork*float64(n-i-1)/2), account.Reserve(leastBytes*float64(n-i-1)/2)))
		}
		if opt.Progress != nil {
			opt.Progress(float64(i) / float64(n))
		}
	}
	return rolls, nil
}

// A sampler runs a program along one random path.
type sampler struct {
	prog      *ir.Program
	exact     eval.Evaluator
	calc      *dist.Calc
	rng       *rand.Rand
	mostTurns int // of a loop that may never end
	depth     int // of recursive calls
	dice      []byte
}

func (p *sampler) spend(span ir.Span, steps int) { ir.Check(span, p.calc.Spend(float64(steps))) }

func (p *sampler) play(answers int) (play Play) {
	for try := 0; len(play.Values) < answers; try++ {
		p.dice = p.dice[:0]
		f := &eval.Frame{Func: p.prog.Main, Values: make([]num.Value, len(p.prog.Main.Vars))}
		// An answer keeps its first value, since later givens do not apply to it.
		shown := 0
		for _, s := range p.prog.Main.Body {
			if s.Kind == ir.Show {
				shown++
				if shown > len(play.Values) {
					play.Values = append(play.Values, p.value(s.Value, f))
				}
			} else if !p.run(s, f) {
				p.retry(s.Span, try)
				break
			}
		}
	}
	play.Dice = strings.TrimSpace(string(p.dice))
	return play
}

func (p *sampler) retry(span ir.Span, try int) {
	if try >= mostTries {
		ir.Check(span, fault.Limitf("no roll met the given conditions within the limit of %d tries", mostTries))
	}
}

// note records a roll for Play.Dice.
func (p *sampler) note(n *ir.Expr, result func() string) {
	switch {
	case len(p.dice) < longestDice:
		p.dice = append(append(append(append(p.dice, n.Text()...), ' '), result()...), "  "...)
	case !strings.HasSuffix(string(p.dice[len(p.dice)-len("…"):]), "…"):
		p.dice = append(p.dice, "…"...)
	}
}

// runAll runs statements, and reports false as soon as a given fails.
func (p *sampler) runAll(stmts []*ir.Stmt, f *eval.Frame) bool {
	return !slices.ContainsFunc(stmts, func(s *ir.Stmt) bool { return !p.run(s, f) })
}

func (p *sampler) run(s *ir.Stmt, f *eval.Frame) bool {
	p.spend(s.Span, 20)
	switch s.Kind {
	case ir.Assign:
		value := s.Value
		if value.Kind == ir.Choose {
			value = value.Args[p.exact.Option(s, f.Values)]
		}
		f.Values[s.Var.Slot] = p.value(value, f)
	case ir.If:
		i := slices.IndexFunc(s.Tests, func(test *ir.Expr) bool { return p.holds(test, f) })
		if i < 0 {
			i = len(s.Tests)
		}
		return p.runAll(s.Blocks[i], f)
	case ir.Repeat:
		rounds := s.Value.Whole(p.value(s.Value, f), "the number of rounds", 0)
		p.spend(s.Span, 10*rounds)
		for range rounds {
			if !p.runAll(s.Blocks[0], f) {
				return false
			}
		}
	case ir.While:
		for turns := 0; p.holds(s.Value, f); turns++ {
			p.endless(s.Value, turns)
			if !p.runAll(s.Blocks[0], f) {
				return false
			}
		}
	default:
		return p.holds(s.Value, f)
	}
	return true
}

// endless fails once an open-ended roll has gone on for too long.
func (p *sampler) endless(n *ir.Expr, turns int) {
	if turns > p.mostTurns {
		ir.Check(n.Span, fault.Limitf("this may never end: it is past the limit of %d turns; raise that with %s", turns-1, fault.MaxStates))
	}
}

func (p *sampler) holds(test *ir.Expr, f *eval.Frame) bool {
	v := p.value(test, f)
	if v.Kind() != num.Truth {
		test.NotTruth()
	}
	if !v.Exact() {
		ir.Check(test.Span, num.ErrUnbounded)
	}
	return v.True()
}

func (p *sampler) call(n *ir.Expr, f *eval.Frame) num.Value {
	args, own := make([]num.Value, len(n.Args)), &eval.Frame{Func: n.Func, Up: f.Of(n.Func.Parent)}
	for i, arg := range n.Args {
		if !n.Func.Vars[i].Recipe {
			args[i] = p.value(arg, f)
			continue
		}
		if own.Recipes == nil {
			own.Recipes = make([]eval.Closure, len(n.Args))
		}
		own.Recipes[i] = eval.Closure{Expr: arg, Frame: f}
		if arg.Kind == ir.Replay {
			own.Recipes[i] = f.Of(arg.Var.Func).Recipes[arg.Var.Slot]
		}
	}
	own.Values = make([]num.Value, len(n.Func.Vars))
	if n.Func.Recursive {
		if p.depth > eval.MaxRecursion {
			ir.Check(n.Span, fault.Limitf("%s calls itself past the limit of %d levels", n.Func.Name, eval.MaxRecursion))
		}
		p.depth++
		defer func() { p.depth-- }()
	}
	for try, noted := 0, len(p.dice); ; try++ {
		p.spend(n.Span, 100)
		copy(own.Values, args)
		if p.runAll(n.Func.Body, own) {
			return p.value(n.Func.Value, own)
		}
		p.dice = p.dice[:noted]
		p.retry(n.Span, try)
	}
}
