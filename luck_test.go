package luck_test

import (
	"context"
	"errors"
	"iter"
	"math"
	"math/big"
	"sync"
	"testing"

	"github.com/luck/luck"
)

// The whole public API. Programs rely on each line, so this list only grows.
var (
	_ func(string) (*luck.Program, error)                                      = luck.Parse
	_ func(luck.Dialect, string) (*luck.Program, error)                        = luck.Dialect.Parse
	_ func(*luck.Program, context.Context, luck.Options) (*luck.Result, error) = (*luck.Program).Eval

	_ = []luck.Dialect{luck.Roll20, luck.Foundry, luck.Avrae, luck.AnyDice}
	_ = luck.Options{
		Params: map[string]string{}, Game: "", Effects: []string{}, Exact: true,
		Limits: luck.Limits{Memory: int64(0), Work: int64(0), States: int(0)},
	}
	_ = luck.Result{Answers: []luck.Answer{{Label: "", Reading: "", Dist: luck.Dist{}}}, Notes: []string{}}
	_ = []error{luck.ErrLimit, &luck.Error{Line: int(0), Column: int(0), Message: ""}}

	_ interface {
		Mean() luck.Figure
		SD() luck.Figure
		Min() luck.Figure
		Max() luck.Figure
		Cut() luck.Figure
		Quantile(float64) luck.Figure
		AtLeast(float64) luck.Figure
		AtMost(float64) luck.Figure
		Outcomes() iter.Seq2[luck.Outcome, luck.Figure]
	} = luck.Dist{}
	_ interface {
		Number() luck.Figure
		Truth() (bool, bool)
		Label() (string, bool)
		String() string
	} = luck.Outcome{}
	_ interface {
		Missing() bool
		Float64() float64
		Float() *big.Float
		Rat() (*big.Rat, bool)
		Bound() float64
		String() string
	} = luck.Figure{}
)

func eval(ctx context.Context, text string, o luck.Options) (*luck.Result, error) {
	program, err := luck.Parse(text)
	if err != nil {
		return nil, err
	}
	return program.Eval(ctx, o)
}

func dist(t *testing.T, text string) luck.Dist {
	t.Helper()
	result, err := eval(t.Context(), text, luck.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return result.Answers[0].Dist
}

func TestFigures(t *testing.T) {
	tenths, labels := dist(t, "d10 / 10"), dist(t, `pick("a", "b")`)
	for i, c := range []struct {
		got  luck.Figure
		want string
	}{
		{tenths.AtMost(0.3), "3/10"}, // the float64 nearest to 0.3 is below it
		{tenths.AtLeast(0.1), "1"},
		{tenths.Quantile(0.1), "1/10"},
		{tenths.Quantile(1), "1"},
		{tenths.Min(), "1/10"},
		{tenths.Cut(), "0"},
		{dist(t, "d2").SD(), "1/2"},
		{tenths.Quantile(1.5), "none"},
		{tenths.Quantile(math.NaN()), "none"},
		{tenths.AtLeast(math.Inf(1)), "none"},
		{labels.Mean(), "none"},
		{labels.AtLeast(0), "none"},
		{labels.Quantile(0.5), "none"},
		{dist(t, "d6!").Max(), "none"},
	} {
		if c.got.String() != c.want || c.got.Missing() != (c.want == "none") {
			t.Errorf("case %d: got %v, want %s", i, c.got, c.want)
		}
	}
}

func TestFigureBelowFloat64(t *testing.T) {
	got := dist(t, "2000d2 == 2000").Mean().Float()
	if ratio, _ := got.SetMantExp(got, 2000).Float64(); math.Abs(ratio-1) > 1e-9 {
		t.Errorf("got %v × 2^-2000", ratio)
	}
}

func TestCallersCannotChangeADist(t *testing.T) {
	d := dist(t, "1e30 / 7")
	first, _ := d.Max().Rat()
	want := first.String()
	first.SetInt64(0)
	if again, _ := d.Max().Rat(); again.String() != want {
		t.Errorf("got %v, want %s", again, want)
	}
}

func TestErrors(t *testing.T) {
	for _, c := range []struct {
		text    string
		options luck.Options
		limit   bool
	}{
		{"d20 >= dc", luck.Options{}, false},
		{"d20", luck.Options{Params: map[string]string{"dc": "1"}}, false},
		{"dc", luck.Options{Params: map[string]string{"dc": "1 +"}}, false},
		{"d20", luck.Options{Game: "chess"}, false},
		{"d20", luck.Options{Effects: []string{"bless"}}, false},
		{"1000d1000", luck.Options{Limits: luck.Limits{Work: 10}}, true},
	} {
		_, err := eval(t.Context(), c.text, c.options)
		if _, ok := errors.AsType[*luck.Error](err); !ok || errors.Is(err, luck.ErrLimit) != c.limit {
			t.Errorf("%s with %+v: got %v", c.text, c.options, err)
		}
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := eval(ctx, "1000d1000", luck.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestConcurrentUse(t *testing.T) {
	program, err := luck.Parse("sum(3, spark)")
	if err != nil {
		t.Fatal(err)
	}
	shared := dist(t, "101d6")
	var running sync.WaitGroup
	for range 8 {
		running.Go(func() {
			result, err := program.Eval(t.Context(), luck.Options{Game: "poe", Params: map[string]string{"crit_chance": "0"}})
			if err != nil || result.Answers[0].Dist.Mean().String() != "3783/2" {
				t.Errorf("got %v, %v", result, err)
			}
			if shared.AtMost(353).String() != "1/2" || shared.Mean().String() != "707/2" || shared.Quantile(0.5).String() != "353" {
				t.Error("101d6 is not symmetric")
			}
		})
	}
	running.Wait()
}

func BenchmarkParseAndEval(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		if _, err := eval(context.Background(), "3d6", luck.Options{Exact: true}); err != nil {
			b.Fatal(err)
		}
	}
}
