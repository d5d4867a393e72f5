package eval_test

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/eval"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/sample"
	"github.com/luck/luck/internal/syntax"
)

var (
	oraclePrograms = flag.Int("programs", 200, "how many random programs to check against the oracle")
	oracleFirst    = flag.Int("first", 0, "the seed of the first of them")
)

func TestAgainstOracle(t *testing.T) {
	judged, failures, refused := 0, 0, refusals{}
	for seed := *oracleFirst; seed < *oracleFirst+*oraclePrograms && failures < 8; seed++ {
		choices := make([]byte, 300)
		rng := rand.New(rand.NewPCG(uint64(seed), 0))
		for i := range choices {
			choices[i] = byte(rng.Uint32())
		}
		err := judge(writeProgram(choices), refused)
		if errors.Is(err, errNoVerdict) {
			continue
		}
		if judged++; err != nil {
			text := writeProgram(shrink(choices))
			t.Errorf("seed %d:\n%s\n%v", seed, text, judge(text, refusals{}))
			failures++
		}
	}
	if t.Logf("%d programs judged", judged); failures == 0 && judged < *oraclePrograms/2 {
		t.Errorf("the oracle judged only %d programs", judged)
	}
	for mode, most := range mostRefused {
		t.Logf("%s: %d refused", mode, refused[mode])
		if float64(refused[mode]) > most*float64(judged) {
			t.Errorf("%s: %d of %d programs were refused, which is over %g%%", mode, refused[mode], judged, 100*most)
		}
	}
}

// refusals counts the programs that each mode gave no answer to.
type refusals map[string]int

// mostRefused is the share of programs that a mode may refuse, for a fair reason.
var mostRefused = map[string]float64{"floats": 0.01, "brackets": 0.02, "roll": 0.01}

// shrink returns choices for a short program that still fails.
func shrink(choices []byte) []byte {
	size, tried := len(writeProgram(choices)), map[string]bool{}
	try := func(other []byte) {
		if text := writeProgram(other); len(text) < size && !tried[text] && len(tried) < 1500 {
			tried[text] = true
			if err := judge(text, refusals{}); err != nil && !errors.Is(err, errNoVerdict) {
				choices, size = other, len(text)
			}
		}
	}
	for before := math.MaxInt; size < before; {
		before = size
		for i := 0; i < len(choices); i++ { //nolint:intrange // the list shrinks
			for _, n := range []int{32, 16, 8, 6, 5, 4, 3, 2, 1} {
				if i+n <= len(choices) {
					try(slices.Concat(choices[:i], choices[i+n:]))
					try(slices.Concat(choices[:i], []byte{0}, choices[min(i+n, len(choices)):]))
				}
			}
			if i < len(choices) {
				try(slices.Concat(choices[:i], []byte{choices[i] - 1}, choices[i+1:]))
			}
		}
	}
	return choices
}

var errNoVerdict = errors.New("the oracle has no verdict")

// judge returns the first way in which the engine and the oracle disagree.
func judge(text string, refused refusals) (err error) {
	tree, err := syntax.Parse(syntax.Source{Text: text}, syntax.Default)
	if err != nil {
		return err
	}
	want, reason := consult(tree)
	if reason != "" || slices.ContainsFunc(want, func(t tally) bool { return floatOf(t.lost) > 1e-9 }) {
		return errNoVerdict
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
	_, decides := tree.Stmts[len(tree.Stmts)-1].(*syntax.Objective)
	for _, mode := range []string{"exact", "traced", "floats", "brackets"} {
		exact := mode == "exact"
		got, err := runAs(mode, prog)
		if mayRefuse(mode, text, err) {
			refused[mode]++
			continue
		} else if err != nil {
			return fmt.Errorf("%s: %w", mode, err)
		}
		for i, answer := range got.Answers {
			v := verdict{answer.Dist, want[i], floatOf(want[i].lost)}
			// Unless both sides are exact, a tie between options may go either way.
			if err := v.check(exact, !decides || exact && v.slack == 0); err != nil {
				return fmt.Errorf("%s, answer %d: %w", mode, i+1, err)
			}
		}
	}
	return judgeRolls(prog, want, refused)
}

// mayRefuse reports whether err says, fairly, that no bound can be proved. In
// floats a statistic is an interval: dice take no such target, and it settles no tie.
func mayRefuse(mode, text string, err error) bool {
	says := func(words string) bool { return err != nil && strings.Contains(err.Error(), words) }
	unbounded := errors.Is(err, num.ErrUnbounded) || says("an exact number") ||
		statistic.MatchString(text) && (says("a tie that floats cannot settle") || says("a decision cannot rest"))
	return errors.Is(err, fault.Input) && (mode == "brackets" || mode == "floats" && unbounded)
}

var statistic = regexp.MustCompile(`\b(mean|P|sd|quantile)\(`)

func runAs(mode string, prog *ir.Program) (*eval.Result, error) {
	opt := eval.Options{Trace: mode == "traced"}
	switch mode {
	case "floats":
		return eval.RunRough(context.Background(), prog, opt, 0)
	case "brackets":
		return eval.RunRough(context.Background(), prog, opt, 1)
	}
	return eval.Run(context.Background(), prog, opt)
}

func judgeRolls(prog *ir.Program, want []tally, refused refusals) error {
	rolls, err := sample.Roll(budget.Open(context.Background(), budget.Limits{Work: 2e7}), prog, eval.Options{}, 1, 12)
	if errors.Is(err, fault.ErrLimit) { // a rare given takes many tries
		refused["roll"]++
		return nil
	} else if err != nil {
		return fmt.Errorf("roll: %w", err)
	}
	for _, play := range rolls.Plays {
		for i, v := range play.Values {
			if want[i].chances[keyOf(v)] == nil && want[i].lost.Sign() == 0 {
				return fmt.Errorf("roll: answer %d cannot be %v", i+1, v)
			}
		}
	}
	return nil
}

func floatOf(r *big.Rat) float64 {
	f, _ := r.Float64()
	return f
}

func keyOf(v num.Value) string {
	if r, ok := v.Rat(); ok {
		return r.String()
	}
	return v.String()
}

// A verdict compares an answer with the oracle's, which lacks slack of its chance.
type verdict struct {
	got   *dist.Dist
	want  tally
	slack float64
}

// within fails unless got, with its bound, comes within slack of want.
func within(what string, got num.Figure, want *big.Rat, slack float64) error {
	if !got.Missing() {
		if order, sure := got.Cmp(num.Exactly(num.FromBig(want)).Widen(slack)); order == 0 || !sure {
			return nil
		}
	}
	return fmt.Errorf("%s is %.60v, want %.60s (%v)", what, got, want.RatString(), floatOf(want))
}

func (v verdict) check(exact, inFull bool) error {
	kind := num.Truth
	for _, r := range v.want.results {
		if r.n == nil {
			kind = num.Label
		} else if !r.truth {
			kind = num.Number
		}
	}
	if got := v.got.Kind(); got != kind && exact && v.slack == 0 {
		return fmt.Errorf("the kind is %d, want %d", got, kind)
	}
	if kind != num.Label {
		// The paths that were lost end well short of 1e8, on average.
		if err := within("the mean", v.got.Mean(), v.want.moment(1), v.slack*1e8); err != nil {
			return err
		}
	}
	if !inFull {
		return nil
	}
	for key, r := range v.want.results {
		value := num.Text(r.label)
		if r.n != nil {
			value = num.Num(num.FromBig(r.n))
		}
		p := v.got.Prob(value)
		if exact && v.slack == 0 && !p.IsExact() && v.got.Cut().Float() == 0 {
			return fmt.Errorf("P(%s) is %v, which is not exact", key, p)
		}
		if err := within("P("+key+")", p, v.want.chances[key], 2*v.slack); err != nil {
			return err
		}
	}
	for value := range v.got.Outcomes() {
		if value.Exact() && v.slack == 0 && exact && v.want.chances[keyOf(value)] == nil {
			return fmt.Errorf("%v cannot happen", value)
		}
	}
	if kind == num.Label || v.slack > 0 {
		return nil
	}
	return v.checkOrder()
}

func (v verdict) checkOrder() error {
	results, mean := v.want.ascending(), v.want.moment(1)
	sd, below := v.got.SD(), new(big.Rat)
	errs := []error{
		within("the variance", sd.Mul(sd), new(big.Rat).Sub(v.want.moment(2), new(big.Rat).Mul(mean, mean)), 0),
		within("the median", v.got.Quantile(num.Frac(1, 2)), quantileOf(v.want, big.NewRat(1, 2)).n, 0),
	}
	// Hits have no known end if the least damage is lost in a bracket.
	if v.got.Cut().Float() == 0 && (v.got.Tier() != dist.Bracketed || !v.got.Max().Missing()) {
		errs = append(errs, within("the least", v.got.Min(), results[0].n, 0), within("the most", v.got.Max(), results[len(results)-1].n, 0))
	}
	for _, r := range results[:min(len(results), 20)] {
		x := num.FromBig(r.n)
		errs = append(errs, within("P(at least "+r.String()+")", v.got.AtLeast(x), new(big.Rat).Sub(big.NewRat(1, 1), below), 0))
		below = new(big.Rat).Add(below, v.want.chances[r.String()])
		errs = append(errs, within("P(at most "+r.String()+")", v.got.AtMost(x), below, 0))
	}
	return cmp.Or(errs...)
}
