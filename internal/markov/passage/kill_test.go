package passage_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/luck/luck/internal/analysis/kill"
	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/eval"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir/dependence"
	"github.com/luck/luck/internal/markov/passage"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/syntax"
)

var usualEffort = dist.Options{}

// varyingOf returns a program as a function of one name.
func varyingOf(t *testing.T, text, name string) passage.Piecewise {
	t.Helper()
	program, err := syntax.Parse(syntax.Source{Text: text}, 0)
	if err != nil {
		t.Fatal(err)
	}
	symbolic, err := syntax.Compile(program, syntax.Env{Bindings: []syntax.Binding{
		{Name: name, Value: &syntax.Name{Name: dependence.X}}, {Name: dependence.X, Value: &syntax.Number{}},
	}})
	if err != nil {
		t.Fatal(err)
	}
	return passage.Piecewise{
		Piece: dependence.PiecewiseConstant(symbolic),
		Roll: func(ctx context.Context, x num.Rat) (*dist.Dist, error) {
			compiled, err := syntax.Compile(program, syntax.Env{Bindings: []syntax.Binding{{Name: name, Value: &syntax.Number{Value: x}}}})
			if err != nil {
				return nil, err
			}
			result, err := eval.Run(ctx, compiled, eval.Options{})
			if err != nil {
				return nil, err
			}
			return result.Answers[0].Dist, nil
		},
	}
}

// covers fails unless a figure's bound holds the truth and is at most loose. The
// truth may itself be off by 1 part in 1e11.
func covers(t *testing.T, what string, f num.Figure, truth, loose float64) {
	t.Helper()
	if !(math.Abs(f.Float()-truth) <= f.Err()+1e-11*math.Abs(truth)+1e-15) || !(f.Err() <= loose) {
		t.Errorf("%s is %v ± %.3g, want %v within %.3g", what, f.Float(), f.Err(), truth, loose)
	}
}

func isExactly(t *testing.T, what string, f num.Figure, want string) {
	t.Helper()
	if r, exact := f.Rat(); !exact || r.String() != want {
		t.Errorf("%s is %v, want exactly %s", what, f, want)
	}
}

// A playedKill is a kill worked out the slow way.
type playedKill struct {
	p                  []float64 // by hit
	mean, sd, overkill float64
	fewest, most       int // most is 0 if the fight can go on
}

// playKill follows every whole life, hit by hit, with no use of pieces. Healing
// may take life up to ten times its start.
func playKill(roll func(life int) (damage, chance []float64), life int) (k playedKill) {
	now, square := make([]float64, 10*life+100), 0.0
	now[life], k.p = 1, []float64{0}
	for alive := 1.0; alive > 0 && (alive > 1e-19 || len(k.p) <= life); {
		next, dead, n := make([]float64, len(now)), 0.0, len(k.p)
		alive = 0
		for left, w := range now {
			if w == 0 {
				continue
			}
			damage, chance := roll(left)
			for i, d := range damage {
				if to := left - int(d); to <= 0 {
					dead, k.overkill = dead+w*chance[i], k.overkill-w*chance[i]*float64(to)
				} else if to < len(next) {
					next[to], alive = next[to]+w*chance[i], alive+w*chance[i]
				}
			}
		}
		if dead > 0 && k.fewest == 0 {
			k.fewest = n
		}
		if alive == 0 {
			k.most = n
		}
		now, k.p, k.mean = next, append(k.p, dead), k.mean+dead*float64(n)
	}
	for n, p := range k.p {
		square += p * (float64(n) - k.mean) * (float64(n) - k.mean)
	}
	k.sd = math.Sqrt(square)
	return k
}

func playVarying(t *testing.T, v passage.Piecewise, life int) playedKill {
	t.Helper()
	rolls := map[int][2][]float64{}
	return playKill(func(left int) (damage, chance []float64) {
		if _, ok := rolls[left]; !ok {
			d, err := v.Roll(t.Context(), num.Int(int64(left)))
			if err != nil {
				t.Fatal(err)
			}
			damage, chance = d.Floats()
			rolls[left] = [2][]float64{damage, chance}
		}
		return rolls[left][0], rolls[left][1]
	}, life)
}

// agrees holds every figure of a kill against the played one. No bound may be wider
// than loose times the figure's natural size.
func (want playedKill) agrees(t *testing.T, k kill.Kill, loose float64) {
	t.Helper()
	covers(t, "the mean", k.Dist.Mean(), want.mean, loose*want.mean)
	covers(t, "the sd", k.Dist.SD(), want.sd, loose*want.mean*100)
	covers(t, "the overkill", k.Overkill, want.overkill, loose*100*(1+want.overkill))
	covers(t, "the fewest", k.Dist.Min(), float64(want.fewest), loose)
	if want.most > 0 {
		covers(t, "the most", k.Dist.Max(), float64(want.most), loose)
	}
	done := 0.0
	for n, p := range want.p {
		done += p
		covers(t, fmt.Sprint("the chance by hit ", n), k.Dist.AtMost(num.Int(int64(n))), done, loose*1000)
	}
}

func TestKillAgainstPlay(t *testing.T) {
	for _, c := range []struct {
		roll string
		life int
	}{
		{"2d6 + 3", 45},
		{"10..20", 5},
		{"if chance(70%) then 0..48 else 0", 100},
		{"d6 - 2", 20},
		{"if life <= 20 then 3d6 else 2d6", 80},
		{"if life < 20 then d4 else 3d6", 61},
		{"if life >= 50 then 20 else d8", 50},
		{"if life == 7 then 100 else 2 * d3 + 1", 30},
		{"if life <= 10 then 3d6 else 2d6 * chance(60%)", 40},
		{"if chance(6%) then min(20, life // 5) else d12 * chance(70%)", 200},
		{"if chance(10%) then life else d6", 40},
		{"life // 10 + d6", 300},
		{"1..life", 30},
		{"mod(life, 3) + d2", 25},
		{"let x = d6; if x >= life then x * 2 else x", 15},
		{"if life > 30 then 7 else if life > 10 then 2 * d4 else 3", 64},
		{"if life < 5 then 0 // 0 else 10 * d2", 40},
	} {
		t.Run(c.roll, func(t *testing.T) {
			v := varyingOf(t, c.roll, "life")
			k, err := kill.Hits(t.Context(), v, num.Int(int64(c.life)), usualEffort)
			if err != nil {
				t.Fatal(err)
			}
			playVarying(t, v, c.life).agrees(t, k, 1e-10)
		})
	}
}

// randomPhases returns a roll that changes at a few thresholds under life.
func randomPhases(r *rand.Rand, life, size int) string {
	var text strings.Builder
	roll := func() string {
		lo := 1 + r.IntN(size)
		return fmt.Sprintf("(%d..%d) * pick(3: 1, 1: %d)", lo, lo+1+r.IntN(size), r.IntN(4))
	}
	for at, n := life, 1+r.IntN(3); n > 0 && at > 1; n-- {
		if r.IntN(4) > 0 {
			at = 1 + r.IntN(at)
		}
		fmt.Fprintf(&text, "if life %s %d then %s else ", []string{">", ">="}[r.IntN(2)], at, roll())
	}
	return text.String() + roll()
}

// Each method answers fights that it would never be picked for, since those can be
// played in full.
func TestEveryMethodAgainstPlay(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 12 {
		life := 20 + r.IntN(200)
		text := randomPhases(r, life, 3+r.IntN(15))
		v := varyingOf(t, text, "life")
		want := playVarying(t, v, life)
		for _, m := range passage.Methods(t.Context(), v, num.Int(int64(life))) {
			t.Run(fmt.Sprint(m.Name, " ", life, " ", text), func(t *testing.T) {
				r := m.Solve()
				want.agrees(t, kill.Kill{Count: passage.Count{Dist: r.Hits}, Overkill: r.Overshoot}, m.Loose)
			})
		}
		for blurred, loose := range map[bool]float64{false: 1e-8, true: math.Inf(1)} {
			hits, overshoot := passage.ByRenewal(t.Context(), v, num.Int(int64(life)), blurred)
			covers(t, text+": the hits by renewal", hits, want.mean, loose)
			covers(t, text+": the overkill by renewal", overshoot, want.overkill, loose)
		}
	}
}

func TestKillIsExactWhenCheap(t *testing.T) {
	for _, c := range []struct{ roll, life, mean, overkill string }{
		{"7", "1e30", "142857142857142857142857142858", "6"},
		{"ceil(life / 2)", "1024", "11", "0"},
		{"chance(1/3)", "5", "15", "0"},
		{"d2 / 3", "1/2", "3/2", "1/4"},
		{"1e12..2e12", "1e12", "1", "500000000000"},
		// From 1 life a hit kills; from 2 it takes 3/2; from 3, one more than their mean.
		{"if life == 1 then 5 else d2", "3", "9/4", "3"},
		{"(if life == 1 then 5 else d2) * chance(1/2)", "3", "9/2", "3"},
	} {
		life, _ := num.ParseRat(c.life)
		k, err := kill.Hits(t.Context(), varyingOf(t, c.roll, "life"), life, usualEffort)
		if err != nil {
			t.Fatalf("%s: %v", c.roll, err)
		}
		isExactly(t, c.roll+": the mean", k.Dist.Mean(), c.mean)
		isExactly(t, c.roll+": the overkill", k.Overkill, c.overkill)
	}
}

// Renewal theory gives the mean of a long fight: each phase takes its width, plus
// the overshoot out of it, less the overshoot into it, over its mean hit. The mean
// overshoot of whole rolls X is E[X(X-1)] / 2E[X].
func TestKillAgainstTrillions(t *testing.T) {
	over := func(lo, hi float64) float64 {
		mean := (lo + hi) / 2
		return (((hi-lo+1)*(hi-lo+1)-1)/12 + mean*mean - mean) / (2 * mean)
	}
	for _, c := range []struct {
		roll                  string
		life, mean, overkill  float64
		looseMean, looseWaste float64
	}{
		{"d6", 1e13, (1e13 + over(1, 6)) / 3.5, over(1, 6), 0.01, 1e-9},
		{"1e9..3e9", 1e13, (1e13 + over(1e9, 3e9)) / 2e9, over(1e9, 3e9), 0.01, 1e7},
		{"0..1e12", 1e12, math.E, (math.E/2 - 1) * 1e12, 1e-3, 1e9},
		{"if life > 25e10 then d6 else 3..18", 1e12, (75e10+over(1, 6))/3.5 + (25e10-over(1, 6)+over(3, 18))/10.5, over(3, 18), 0.01, 1e-9},
		{"if life > 1e11 then 1e9..3e9 else 0..1e10", 2e11, (1e11+over(1e9, 3e9))/2e9 + (1e11-over(1e9, 3e9)+over(0, 1e10))/5e9, over(0, 1e10), 0.01, 3e7},
	} {
		k, err := kill.Hits(t.Context(), varyingOf(t, c.roll, "life"), num.FromFloat(c.life), usualEffort)
		if err != nil {
			t.Fatalf("%s: %v", c.roll, err)
		}
		covers(t, c.roll+": the mean", k.Dist.Mean(), c.mean, c.looseMean)
		covers(t, c.roll+": the overkill", k.Overkill, c.overkill, c.looseWaste)
		covers(t, c.roll+": the median", k.Dist.Quantile(num.Frac(1, 2)).Widen(1), c.mean, 4+k.Dist.SD().Float()/10)
	}
}

func TestKillRefusals(t *testing.T) {
	for _, c := range []struct {
		roll string
		life float64
		want string
	}{
		{"0", 10, "never dies"},
		{"-5", 10, "never dies"},
		{"-1..1", 10, "never die"},
		{"d6 - 4", 10, "never die"},
		{"life // 2", 100, "at 1 life"},
		{"life / 2", 100, "ever longer fraction"},
		{"if life < 5 then 0 else d6", 20, "never die"},
		{"if life < 5 then 1 / 0 else d6", 20, "division by zero"},
		{"life // 10 + 1e9..2e9", 1e12, "limit"},
		{"life * 10% + d6", 100, "limit"},
	} {
		_, err := kill.Hits(budget.Open(t.Context(), budget.Limits{States: 50_000}), varyingOf(t, c.roll, "life"), num.FromFloat(c.life), dist.Options{})
		if !errors.Is(err, fault.Input) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.roll, err, c.want)
		}
	}
}

func TestKillStopsWithItsContext(t *testing.T) {
	for _, life := range []int64{100, 100_000, 1e12} {
		ctx, cancel := context.WithCancel(t.Context())
		effort := usualEffort
		effort.Progress = func(float64) { cancel() }
		_, err := kill.Hits(ctx, varyingOf(t, "if life < 50 then 3d6 else 2d6", "life"), num.Int(life), effort)
		if cancel(); !errors.Is(err, context.Canceled) {
			t.Errorf("life %d: got %v", life, err)
		}
	}
}
