package eval_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"runtime/debug"
	"testing"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/eval"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/syntax"
)

// A loop with a given is not compiled, so even its mean takes a whole distribution, with a cut tail.
const aGiven = "a given"

// stateKinds must each be in a program that is judged.
var stateKinds = []string{
	"a short repeat", "a rolled repeat", longRepeat, "a while that circles", "nested loops", "loops in sequence", "a loop before forever",
	"a timer", "a truth value in the state", "a label in the state", "a fraction in the state", "a roll before the loop",
	"a def", "a param", aGiven, "a die read later", "a chance that depends on state",
	"several sums", "a rolled gain", "a wide gain", "a negative gain", "a gain of 0",
	"a decision before a loop", "a decision in a loop", "a decision after a loop", "a decision after a roll", "maximize", "minimize",
	"a tie", "an end component", "a cycle that gains nothing", "a periodic chain", "several closed classes",
	"a linear answer", "an answer that is not linear", "a truth value as the answer", "mean(x)", "P(x)", "sd(x)", "several answers",
	"a rate", "the rate of a sum", "a ratio of rates", "the best rate", "the best ratio",
}

func TestStateAgainstOracle(t *testing.T) {
	randomPrograms{
		count:       (*oraclePrograms + 1) / 2,
		write:       func(choices []byte) string { return writeStateProgram(choices, kinds{}) },
		judge:       judgeState,
		mostRefused: map[string]float64{"whole": 0.3, aGiven: 0.05},
		kinds:       stateKinds,
	}.check(t)
}

// A stateMode is a way to ask the engine, and what it must then deliver.
type stateMode struct {
	name   string
	need   eval.Need
	floats bool
}

var stateModes = []stateMode{
	{"moments", eval.Moments, false},
	{"mean only", eval.MeanOnly, false},
	{"moments in floats", eval.Moments, true},
	{"mean only in floats", eval.MeanOnly, true},
	{"whole", eval.Whole, false},
}

// The work that is allowed. A whole distribution may be far too wide for a test.
const (
	wholeWork   = 3e6
	momentsWork = 1e8
)

func (mode stateMode) run(prog *ir.Program) (*eval.Result, error) {
	limits := budget.Limits{Work: momentsWork}
	if mode.need == eval.Whole {
		limits.Work = wholeWork
	}
	ctx, opt := budget.Open(context.Background(), limits), eval.Options{Need: mode.need}
	if mode.floats {
		return eval.RunRough(ctx, prog, opt, 0)
	}
	return eval.Run(ctx, prog, opt)
}

// judgeState returns the first way in which the engine and the oracle's chains disagree.
func judgeState(choices []byte, refused refusals, seen kinds) (err error) {
	tree, err := syntax.Parse(syntax.Source{Text: writeStateProgram(choices, seen)}, syntax.Default)
	if err != nil {
		return err
	}
	want, reason := reckon(tree, seen)
	if reason != "" {
		return fmt.Errorf("%w: %s", errNoVerdict, reason)
	}
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("panic: %v\n%s", r, debug.Stack())
		}
	}()
	prog, err := syntax.Compile(tree, syntax.Env{})
	if err != nil {
		return err
	}
	for i := 0; i < len(want) && seen[aGiven]; i++ {
		want[i].scale = 1e100 // such a bound has to hold, but gathers the rounding of a long walk
	}
	for _, mode := range stateModes {
		got, err := mode.run(prog)
		switch {
		case mode.need == eval.Whole && errors.Is(err, fault.ErrLimit):
			refused[mode.name]++
			continue
		case seen[aGiven] && errors.Is(err, fault.ErrLimit):
			refused[aGiven]++
			continue
		case want[0].mean == nil && errors.Is(err, fault.Input):
			continue
		case err != nil:
			return fmt.Errorf("%s: %w", mode.name, err)
		case want[0].mean == nil:
			return fmt.Errorf("%s: the mean is %v, but play can gain without limit", mode.name, got.Answers[0].Mean())
		case len(got.Answers) != len(want):
			return fmt.Errorf("%s: %d answers, want %d", mode.name, len(got.Answers), len(want))
		}
		for i, answer := range got.Answers {
			if err := mode.check(answer, want[i], seen[longRepeat] || seen[aGiven]); err != nil {
				return fmt.Errorf("%s, answer %d: %w", mode.name, i+1, err)
			}
		}
	}
	return nil
}

// tightness is the widest bound that is accepted, as a share of an answer's scale.
const tightness = 1e-9

// tightly fails unless want lies within the bound of got, and that is narrow.
func tightly(what string, got num.Figure, want *big.Rat, scale float64) error {
	if err := within(what, got, want, 0); err != nil {
		return err
	}
	if !(got.Err() <= tightness*scale) {
		return fmt.Errorf("%s is %v, whose bound of %.3g is loose on a scale of %.3g", what, got, got.Err(), scale)
	}
	return nil
}

func (mode stateMode) check(got eval.Answer, want expected, long bool) error {
	mean, sd := got.Mean(), got.SD()
	if want.root {
		return tightly("its square", mean.Mul(mean), want.mean, want.scale*want.scale)
	}
	if err := tightly("the mean", mean, want.mean, want.scale); err != nil {
		return err
	}
	if !mean.IsExact() && !mode.floats && !long && mode.need != eval.Whole {
		return fmt.Errorf("the mean is %v, which is not exact", mean)
	}
	// Unless both sides are exact, a tie between options may go either way.
	eitherWay := want.tied && (mode.floats || long || !mean.IsExact())
	if want.variance == nil || eitherWay || sd.Missing() && mode.need == eval.MeanOnly {
		return nil
	}
	return tightly("the variance", sd.Mul(sd), want.variance, want.scale*want.scale)
}
