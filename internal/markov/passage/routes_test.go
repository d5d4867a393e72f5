package passage_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/luck/luck/internal/analysis/kill"
	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/markov/passage"
	"github.com/luck/luck/internal/num"
)

func rollOf(t *testing.T, text string) *dist.Dist {
	t.Helper()
	d, err := varyingOf(t, text, "unused").Roll(t.Context(), num.Rat{})
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return d
}

// fightRoutes returns the count of one fight by each way of asking for it.
func fightRoutes(t *testing.T, roll, life string) map[string]*dist.Dist {
	t.Helper()
	amount, _ := num.ParseRat(life)
	k, err := kill.Hits(t.Context(), varyingOf(t, roll, "life"), amount, dist.Options{})
	if err != nil {
		t.Fatalf("kill %s: %v", roll, err)
	}
	return map[string]*dist.Dist{
		"kill": k.Dist,
		"hits": rollOf(t, fmt.Sprintf("hits(%s, %s)", life, roll)),
		"loop": rollOf(t, fmt.Sprintf("let life = %s; let n = 0; while life > 0 { life -= %s; n += 1 }; n", life, roll)),
	}
}

// firstStepMoments returns the mean and variance of the hits from a whole life, by
// conditioning on the first. Entry d of chances(life) is that of damage d.
func firstStepMoments(chances func(life int) []num.Rat, life int) (mean, variance num.Rat) {
	one := num.Int(1)
	means, squares := make([]num.Rat, life+1), make([]num.Rat, life+1)
	for x := 1; x <= life; x++ {
		p := chances(x)
		var m, s num.Rat
		for d := 1; d < min(len(p), x); d++ {
			m, s = m.Add(p[d].Mul(means[x-d])), s.Add(p[d].Mul(squares[x-d]))
		}
		means[x] = one.Add(m).Div(one.Sub(p[0]))
		squares[x] = means[x].Add(means[x]).Sub(one).Add(s).Div(one.Sub(p[0]))
	}
	return means[life], squares[life].Sub(means[life].Mul(means[life]))
}

// randomRoll returns a few multiples of unit, which may miss, and the chance of each multiple.
func randomRoll(r *rand.Rand, unit string) (text string, chances []num.Rat) {
	const all = 12
	chances = make([]num.Rat, 9)
	var options []string
	for left := int64(all); left > 0; {
		weight, face := 1+r.Int64N(min(left, 7)), 1+r.IntN(8)
		if left == all && r.IntN(4) > 0 {
			face = 0
		}
		chances[face], left = chances[face].Add(num.Frac(weight, all)), left-weight
		options = append(options, fmt.Sprintf("%d: %d * %s", weight, face, unit))
	}
	return "pick(" + strings.Join(options, ", ") + ")", chances
}

func hasMoments(t *testing.T, what string, d *dist.Dist, mean, variance num.Rat) {
	t.Helper()
	isExactly(t, what+": the mean", d.Mean(), mean.String())
	isExactly(t, what+": the variance", d.Figures().Variance, variance.String())
}

func TestEveryRouteToAKillIsExact(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for range 40 {
		unit, life := []string{"1", "1/4", "1000"}[r.IntN(3)], 1+r.IntN(40)
		roll, chances := randomRoll(r, unit)
		mean, variance := firstStepMoments(func(int) []num.Rat { return chances }, life)
		size, _ := num.ParseRat(unit)
		for route, d := range fightRoutes(t, roll, size.Mul(num.Int(int64(life))).String()) {
			hasMoments(t, fmt.Sprint(route, " ", life, " ", roll), d, mean, variance)
		}
	}
}

func TestMissesThatDependOnLifeAreExact(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	for range 30 {
		high, above := randomRoll(r, "1")
		low, below := randomRoll(r, "1")
		life, edge := 10+r.IntN(20), 1+r.IntN(9)
		text := fmt.Sprintf("if life > %d then %s else %s", edge, high, low)
		k, err := kill.Hits(t.Context(), varyingOf(t, text, "life"), num.Int(int64(life)), dist.Options{})
		if err != nil {
			t.Fatal(err)
		}
		mean, variance := firstStepMoments(func(left int) []num.Rat {
			if left > edge {
				return above
			}
			return below
		}, life)
		hasMoments(t, fmt.Sprint(life, " ", text), k.Dist, mean, variance)
	}
}

func TestEveryRouteToAKillHasItsBound(t *testing.T) {
	for _, c := range []struct {
		roll, life  string
		mean, loose float64
	}{
		// A walk with a drift of 1/2 that never jumps takes 20 steps to climb 10.
		{"pick(1: -1, 3: 1)", "10", 20, 1e-9},
		// The mean overshoot of d6 in a long fight is E[X(X-1)] / 2E[X] = 5/3.
		{"d6", "1e13", (1e13 + 5.0/3) / 3.5, 0.01},
		{"d6", "5000", (5000 + 5.0/3) / 3.5, 1e-9},
		{"1e9..3e9", "1e13", (1e13 + 13e9/12) / 2e9, 0.01},
		// Uniform draws from 0 to 1 need e of them on average to reach 1.
		{"0..1e12", "1e12", math.E, 1e-4},
		// Far-apart faces: the first 1e9+7 kills, or else the third 1e8.
		{"pick(1: 0, 1: 1e8, 2: 1e9 + 7)", "3e8", (1 + 1.0/3 + 1.0/9) * 4 / 3, 0},
	} {
		routes := fightRoutes(t, c.roll, c.life)
		sd := routes["hits"].SD()
		for route, d := range routes {
			what := fmt.Sprint(route, " ", c.life, " ", c.roll)
			covers(t, what+": the mean", d.Mean(), c.mean, c.loose)
			covers(t, what+": the sd", d.SD(), sd.Float(), 1.1*sd.Err()+1e-14*sd.Float())
			for v := range d.Cells() {
				if v.Interval().Lo > v.Interval().Hi {
					t.Errorf("%s: the cell %v runs backwards", what, v.Interval())
				}
			}
		}
	}
}

func TestEveryRouteToADropIsExact(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	for i := range 12 {
		p, k := num.Frac(1+r.Int64N(3), 4+r.Int64N(60)), 1+r.Int64N(6)
		if i == 0 {
			p, k = num.Frac(1, 1e7), 1 // too long to list try by try
		}
		d, err := dropOf(t, p.String(), k, 0)
		if err != nil {
			t.Fatal(err)
		}
		roll := fmt.Sprintf("chance(%s)", p)
		routes := map[string]*dist.Dist{
			"drop": d.Dist,
			"sum":  rollOf(t, fmt.Sprintf("sum(%d, tries(%s))", k, roll)),
			"hits": rollOf(t, fmt.Sprintf("hits(%d, %s)", k, roll)),
		}
		mean := num.Int(k).Div(p)
		for route, count := range routes {
			what := fmt.Sprint(route, " ", k, " ", roll)
			hasMoments(t, what, count, mean, mean.Div(p).Sub(mean))
			covers(t, what+": the 90% quantile", count.Quantile(num.Frac(9, 10)), quantileOfTrials(p.Float(), k, 0.9), 0)
		}
	}
}

// quantileOfTrials adds up the chances that try n brings success k.
func quantileOfTrials(p float64, k int64, chance float64) float64 {
	if k == 1 {
		return math.Ceil(math.Log1p(-chance) / math.Log1p(-p))
	}
	n, term := float64(k), math.Pow(p, float64(k))
	for done := term; done < chance; done += term {
		term, n = term*(1-p)*n/(n+1-float64(k)), n+1
	}
	return n
}

// Floats and brackets must hold what fractions give.
func TestEveryTierOfHitsAgainstPlay(t *testing.T) {
	r := rand.New(rand.NewPCG(6, 6))
	for range 20 {
		life := 1 + r.IntN(400)
		text := fmt.Sprintf("pick(1: %d, 1: %d, 1: %d, 1: %d..%d)", 20*r.IntN(2), 20+r.IntN(100), 20+r.IntN(100), 20+r.IntN(20), 40+r.IntN(100))
		want, roll := playVarying(t, varyingOf(t, text, "life"), life), rollOf(t, text)
		for _, tier := range []struct {
			dist.Options
			loose float64
		}{{dist.Options{Exact: true}, 1e-15}, {dist.Options{ExactWork: -1}, 1e-10}, {dist.Options{ExactWork: -1, Cells: 1}, math.Inf(1)}} {
			d, err := passage.Hits(dist.NewCalc(t.Context(), tier.Options), roll, num.Int(int64(life)))
			if err != nil {
				t.Fatalf("%s against %d: %v", text, life, err)
			}
			what, done := fmt.Sprint(text, " against ", life, " with ", tier.Options), 0.0
			covers(t, what+": the mean", d.Mean(), want.mean, tier.loose*want.mean)
			covers(t, what+": the sd", d.SD(), want.sd, 100*tier.loose*want.mean)
			for n, p := range want.p {
				done += p
				covers(t, fmt.Sprint(what, ": the chance by hit ", n), d.AtMost(num.Int(int64(n))), done, tier.loose)
			}
		}
	}
}

// The slow twin sums every term in fractions.
func TestBinomialTailsAgainstExactSums(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 7))
	for range 12 {
		// Chances with this denominator are too long to be kept as fractions.
		const den = 1<<61 - 1
		hit, n := 1+r.Int64N(den-1), 300+r.Int64N(100)
		k := []int64{1, n, 1 + r.Int64N(n), max(int64(float64(hit)/den*float64(n)), 1)}[r.IntN(4)]
		d, err := dropOf(t, num.Frac(hit, den).String(), k, 0)
		if err != nil {
			t.Fatal(err)
		}
		sums, power := [2]*big.Int{new(big.Int), new(big.Int)}, func(x, n int64) *big.Int { return new(big.Int).Exp(big.NewInt(x), big.NewInt(n), nil) }
		for i := range n + 1 {
			term, sum := new(big.Int).Binomial(n, i), sums[min(i/k, 1)]
			sum.Add(sum, term.Mul(term, power(hit, i)).Mul(term, power(den-hit, n-i)))
		}
		done, dry, _ := d.After(n)
		for i, got := range []num.Figure{dry, done} {
			share := got.Div(num.Ratio(sums[i], power(den, n)))
			if math.Abs(share.Float()-1) > share.Err() || share.Err() > 2e-15 {
				t.Errorf("%d of %d at %d: tail %d is %v times the truth", k, n, hit, i, share)
			}
		}
	}
}
