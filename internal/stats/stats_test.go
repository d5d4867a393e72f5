package stats

import (
	"math"
	"math/big"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if got != want && !(math.Abs(got-want) <= tolerance*math.Abs(want)) {
		t.Errorf("%s = %.15g, want %.15g", what, got, want)
	}
}

// nearLog compares two probabilities to nine digits, however small they are.
func nearLog(t *testing.T, what string, got LogP, want *big.Rat) {
	t.Helper()
	var mantissa big.Float
	exp := new(big.Float).SetRat(want).MantExp(&mantissa)
	m, _ := mantissa.Float64()
	log := math.Log(m) + float64(exp)*math.Ln2
	if float64(got) != log && !(math.Abs(float64(got)-log) < 1e-9) {
		t.Errorf("%s = exp(%.12g), want exp(%.12g)", what, got, log)
	}
}

// weights returns the binomial chances at the rate a/b, as whole numbers over b^n.
func weights(n, a, b int64) (w []*big.Int, total *big.Int) {
	power := func(x, k int64) *big.Int { return new(big.Int).Exp(big.NewInt(x), big.NewInt(k), nil) }
	choose := big.NewInt(1)
	for k := range n + 1 {
		term := new(big.Int).Mul(choose, power(a, k))
		w = append(w, term.Mul(term, power(b-a, n-k)))
		choose.Mul(choose, big.NewInt(n-k)).Div(choose, big.NewInt(k+1))
	}
	return w, power(b, n)
}

func TestBinomialTestAgainstExactSums(t *testing.T) {
	for _, c := range []struct{ n, a, b int64 }{
		{1, 1, 2}, {2, 1, 3}, {10, 1, 2}, {11, 1, 4}, {37, 26, 100}, {50, 0, 1}, {50, 1, 1}, {300, 1, 5000}, {1500, 97, 100}, {2000, 1, 2},
	} {
		w, total := weights(c.n, c.a, c.b)
		for k := int64(0); k <= c.n; k += 1 + c.n/60 {
			sum := new(big.Int)
			for _, other := range w {
				if other.Cmp(w[k]) <= 0 {
					sum.Add(sum, other)
				}
			}
			trial := Trial{k, c.n, float64(c.a) / float64(c.b)}
			nearLog(t, "p-value", trial.Test(), new(big.Rat).SetFrac(sum, total))
			nearLog(t, "likelihood", LogLikelihood([]Trial{trial}), new(big.Rat).SetFrac(w[k], total))
		}
	}
}

func TestTinyPValueKeepsItsDigits(t *testing.T) {
	v, _, exp := Trial{5000, 5000, 0.5}.Test().Figure().Parts()
	near(t, "p / 2^-4999", math.Ldexp(v, exp+4999), 1, 1e-9)
}

func TestIntervalLeavesTheRightTails(t *testing.T) {
	tail := func(from, to, n int64, p float64) float64 {
		sum := 0.0
		for k := from; k <= to; k++ {
			choose, _ := new(big.Float).SetInt(new(big.Int).Binomial(n, k)).Float64()
			sum += choose * math.Pow(p, float64(k)) * math.Pow(1-p, float64(n-k))
		}
		return sum
	}
	for _, n := range []int64{1, 2, 7, 40, 120} {
		for k := range n + 1 {
			low, high := Interval(k, n)
			if k > 0 {
				near(t, "upper tail at low", tail(k, n, n, low), 0.025, 1e-10)
			}
			if k < n {
				near(t, "lower tail at high", tail(0, k, n, high), 0.025, 1e-10)
			}
			if (k == 0) != (low == 0) || (k == n) != (high == 1) {
				t.Errorf("Interval(%d, %d) = %v, %v", k, n, low, high)
			}
		}
	}
}

func TestIntervalOfHugeCounts(t *testing.T) {
	const n = 1e12
	_, high := Interval(0, n)
	near(t, "high of none", high, -math.Expm1(math.Log(0.025)/n), 1e-10)
	low, _ := Interval(1, n)
	near(t, "low of one", low, -math.Expm1(math.Log(0.975)/n), 1e-10)
	low, high = Interval(n/4, n)
	near(t, "width", high-low, 2*1.959964*math.Sqrt(0.25*0.75/n), 1e-5)
}

func TestChiSquareTail(t *testing.T) {
	for degrees, x := range map[int]float64{1: 3.841, 2: 5.991, 10: 18.307, 19: 30.144, 100: 124.342} { // the usual 5% table
		near(t, "tail", chiSquareTail(x, degrees).Float(), 0.05, 1e-3)
	}
	// With 2m degrees, the tail at 2x is exp(-x) times the first m terms of the series for exp(x).
	for _, c := range []struct{ m, x int64 }{{1, 3000}, {5, 499}, {5, 501}, {6, 20000}, {600, 700}} {
		sum, term := new(big.Rat), big.NewRat(1, 1)
		for k := range c.m {
			sum.Add(sum, term)
			term.Mul(term, big.NewRat(c.x, k+1))
		}
		nearLog(t, "far tail", chiSquareTail(float64(2*c.x), int(2*c.m))+LogP(c.x), sum)
	}
	near(t, "one degree", chiSquareTail(1200, 1).Float(), math.Erfc(math.Sqrt(600)), 1e-9)
}

func TestFitTrialsWithSmallCountsIsExact(t *testing.T) {
	ns, ps := []int64{4, 6, 3}, []float64{0.25, 0.1, 0.5}
	type outcome struct {
		trials       []Trial
		statistic, p float64
	}
	all := []outcome{{p: 1}}
	for i, n := range ns {
		var next []outcome
		for _, o := range all {
			for k := range n + 1 {
				x, mean := float64(k), float64(n)*ps[i]
				next = append(next, outcome{
					append(slices.Clip(o.trials), Trial{k, n, ps[i]}), o.statistic + (x-mean)*(x-mean)/(mean*(1-ps[i])),
					o.p * float64(new(big.Int).Binomial(n, k).Int64()) * math.Pow(ps[i], x) * math.Pow(1-ps[i], float64(n-k)),
				})
			}
		}
		all = next
	}
	for _, seen := range all {
		want := 0.0
		for _, o := range all {
			if o.statistic >= seen.statistic-1e-9 {
				want += o.p
			}
		}
		near(t, "p-value", FitTrials(seen.trials, 0).P.Float(), want, 1e-9)
	}
}

func TestFitTrials(t *testing.T) {
	fit := FitTrials([]Trial{{60, 100, 0.5}, {10, 100, 0.2}, {7, 7, 1}}, 0)
	near(t, "statistic", fit.ChiSquare, 4+6.25, 1e-12)
	near(t, "p-value", fit.P.Float(), math.Exp(-10.25/2), 1e-12)
	fit = FitTrials([]Trial{{50, 100, 0.5}, {1, 9, 0}}, 0)
	if !fit.P.Impossible() {
		t.Errorf("an impossible count has p = %v", fit.P.Float())
	}
	var shots []Trial // each with its own chance, and all of them hits
	for i := range 400 {
		shots = append(shots, Trial{1, 1, 0.3 + float64(i)/1000})
	}
	fit = FitTrials(shots, 0)
	if fit.Method != Pooled || fit.P.Float() > 1e-30 {
		t.Errorf("400 hits in a row: %+v", fit)
	}
}

func TestFitFacesWithFewRollsIsExact(t *testing.T) {
	const rolls = 6
	chances := []float64{0.125, 0.5, 0.125, 0.25}
	total := map[[4]int64]float64{}
	for sequence := range 1 << (2 * rolls) {
		var counts [4]int64
		p := 1.0
		for i := range rolls {
			counts[sequence>>(2*i)&3]++
			p *= chances[sequence>>(2*i)&3]
		}
		total[counts] += p
	}
	pearson := func(counts [4]int64) (sum float64) {
		for i, n := range counts {
			sum += float64(n*n) / (rolls * chances[i])
		}
		return sum - rolls
	}
	for seen := range total {
		want := 0.0
		for counts, p := range total {
			if pearson(counts) >= pearson(seen)-1e-9 {
				want += p
			}
		}
		var faces []Face
		for i, n := range seen {
			faces = append(faces, Face{n, chances[i]})
		}
		near(t, "p-value", FitFaces(faces).P.Float(), want, 1e-9)
	}
}

func TestFitFaces(t *testing.T) {
	// Mendel's peas against 9:3:3:1, as in the textbooks.
	fit := FitFaces([]Face{{315, 9. / 16}, {108, 3. / 16}, {101, 3. / 16}, {32, 1. / 16}})
	near(t, "statistic", fit.ChiSquare, 0.470, 1e-3)
	near(t, "p-value", fit.P.Float(), 0.9254, 1e-4)

	d20 := slices.Repeat([]Face{{0, 0.05}}, 20)
	d20[0].Seen = 8
	near(t, "eight alike on a d20", FitFaces(d20).P.Float(), math.Pow(20, -7), 1e-9)

	wide := slices.Repeat([]Face{{0, 1e-4}}, 10_000)
	for i := range 300 {
		wide[i].Seen = 1
	}
	fit = FitFaces(wide)
	if fit.Method != Pooled || fit.P.Float() > 1e-100 {
		t.Errorf("300 low rolls of a wide range: %+v", fit)
	}
}

func TestStreaksAgainstEveryOrder(t *testing.T) {
	const n = 12
	runsOf := func(order int) int { return 1 + bits.OnesCount(uint(order^order>>1)&(1<<(n-1)-1)) }
	var ways [n + 1][n + 1]float64 // by highs, then runs
	for order := range 1 << n {
		ways[bits.OnesCount(uint(order))][runsOf(order)]++
	}
	for order := range 1 << n {
		var rolls []bool
		for i := range n {
			rolls = append(rolls, order>>i&1 == 1)
		}
		var fewer, more, all float64
		for runs, count := range ways[bits.OnesCount(uint(order))] {
			all += count
			if runs <= runsOf(order) {
				fewer += count
			}
			if runs >= runsOf(order) {
				more += count
			}
		}
		near(t, "p-value", TestStreaks(slices.Values(rolls)).P.Float(), min(2*min(fewer, more)/all, 1), 1e-9)
	}
}

func TestStreaksFarTail(t *testing.T) {
	s := TestStreaks(slices.Values(slices.Repeat([]bool{true, false}, 1000)))
	nearLog(t, "p-value", s.P, new(big.Rat).SetFrac(big.NewInt(4), new(big.Int).Binomial(2000, 1000)))
}

func TestSamples(t *testing.T) {
	// R's manual for power.prop.test gives 76.7 for this.
	near(t, "two runs", SamplesBetween(0.5, 0.75, 0.9), 77, 0)
	near(t, "a poll to ±3%", SamplesWithin(0.5, 0.03), 1068, 0)
	near(t, "never against 1%", SamplesAgainst(0, 0.01, 0.8), 161, 0) // 0.99^160 > 0.2 > 0.99^161
	near(t, "power at the size given", Power(int64(SamplesAgainst(0.56, 0.57, 0.8)), 0.56, 0.57), 0.8, 0.005)
	// Ten tosses reject a fair coin at 0, 1, 9 and 10 heads.
	near(t, "power of ten tosses", Power(10, 0.5, 0.9), 0.7360989291+9.1e-9, 1e-9)
	near(t, "no aces in a hand", NoneOf(5, 4, 52).Float(), 1712304./2598960, 1e-12)
}

func grid(low, high float64) (xs []float64) {
	for i := range 51 {
		xs = append(xs, low+(high-low)*float64(i)/50)
	}
	return xs
}

func TestMaximize(t *testing.T) {
	e, _, _ := Maximize(func(x float64) ([]Trial, error) { return []Trial{{75, 100, 1 - (1-x)*(1-x)}}, nil }, grid(0, 0.93), true)
	low, high := Interval(75, 100)
	near(t, "value", e.Value, 0.5, 1e-9)
	near(t, "low", e.Low, 1-math.Sqrt(1-low), 1e-9)
	near(t, "high", e.High, 1-math.Sqrt(1-high), 1e-9)

	e, _, _ = Maximize(func(x float64) ([]Trial, error) { return []Trial{{10, 100, x}, {50, 200, x}}, nil }, grid(0, 0.93), true)
	near(t, "pooled value", e.Value, 0.2, 1e-7)
	for _, x := range []float64{e.Low, e.High} {
		near(t, "likelihood ratio", 2*(60*math.Log(0.2/x)+240*math.Log(0.8/(1-x))), 3.841459, 1e-6)
	}

	e, _, _ = Maximize(func(x float64) ([]Trial, error) { return []Trial{{250, 1000, x * x}}, nil }, grid(-1, 1), true)
	if !e.Gaps || e.Low > -0.5 || e.High < 0.5 {
		t.Errorf("two solutions gave %v to %v, gaps %v", e.Low, e.High, e.Gaps)
	}
	if _, ok, _ := Maximize(func(float64) ([]Trial, error) { return []Trial{{1, 2, 0}}, nil }, grid(0, 1), true); ok {
		t.Error("impossible counts have an estimate")
	}
}

func TestPooledFitRejectsFairRollsAtItsLevel(t *testing.T) {
	const samples, rolls = 2000, 300
	var fair [16]Face // 3d6
	for i := range 216 {
		fair[i%6+i/6%6+i/36].P += 1. / 216
	}
	random, rejected := rand.New(rand.NewPCG(1, 2)), 0.0
	for range samples {
		faces := fair
		for range rolls {
			faces[random.IntN(6)+random.IntN(6)+random.IntN(6)].Seen++
		}
		if FitFaces(faces[:]).P.Rejects() {
			rejected++
		}
	}
	near(t, "share rejected", rejected/samples, Alpha, 0.3) // three standard errors
}
