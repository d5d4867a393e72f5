package kernel

import (
	"fmt"
	"math/big"
	"slices"
	"testing"
)

// exactPassage returns the chances of draws 1 to last, and of outlasting them.
func exactPassage(a []float64, life, last int) ([]*big.Float, *big.Float) {
	draw, alive := exactOf(a), exactOf([]float64{1})
	var truth []*big.Float
	for range last {
		alive = alive.times(draw)
		truth = append(truth, alive.sum(life, len(alive.w)))
		alive.w = alive.w[:min(life, len(alive.w))]
	}
	return truth, alive.sum(0, life)
}

func TestPassageWithinBounds(t *testing.T) {
	for _, s := range shapes() {
		for _, c := range []struct{ least, size, life int }{{1, 6, 1}, {1, 30, 12}, {2, 9, 45}, {20, 8, 150}, {7, 1, 50}} {
			t.Run(fmt.Sprint(s.name, c), func(t *testing.T) {
				a := append(make([]float64, c.least), s.vector(c.size)...)
				truth, _ := exactPassage(a, c.life, c.life/c.least+1)
				r, rest, err := Passage(t.Context(), a, c.life, 1e-20)
				checkResult(t, must(r, err), 1, truth)
				if rest != 0 {
					t.Errorf("rest is %g", rest)
				}
				checkResult(t, passageBySpectra(t, a, c.life), 1, truth)
			})
		}
	}
}

func passageBySpectra(t *testing.T, a []float64, life int) Result {
	return must(newFight(a, life).bySpectra(t.Context()))
}

func TestPassageSweepMatchesSteps(t *testing.T) {
	for _, s := range shapes() {
		for _, c := range []struct{ least, size, life int }{{30, 400, 5000}, {1, 9, 2500}} {
			t.Run(fmt.Sprint(s.name, c), func(t *testing.T) {
				a := append(make([]float64, c.least), s.vector(c.size)...)
				checkTwins(t, passageBySpectra(t, a, c.life), must(newFight(a, c.life).byConvolution(t.Context())))
			})
		}
	}
}

func TestPassageWithMisses(t *testing.T) {
	for _, c := range []struct {
		a    []float64
		life int
		cut  float64
	}{
		{swing(0.75, 15), 100, 1e-30},
		{swing(0.125, 3), 4, 1e-12},
		{swing(0.5, 1), 1, 0},
		{[]float64{0.25, 0, 0, 0.75}, 40, 1e-9},
		{[]float64{0x1p-900, 0.5, 0.5}, 9, 1e-30},
		{[]float64{0.5, 0.25, 0.25}, 500, 0.5},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			r, rest, err := Passage(t.Context(), c.a, c.life, c.cut)
			truth, running := exactPassage(c.a, c.life, r.Start+len(r.P)-1)
			if rest > max(c.cut, Floor) {
				t.Errorf("rest is %g", rest)
			}
			r.P = append(r.P, rest)
			checkResult(t, must(r, err), 1, append(truth, running))
		})
	}
}

func TestPassageWithoutAFight(t *testing.T) {
	if r, rest, _ := Passage(t.Context(), []float64{0.5, 0.5}, 0, 0); r.Start != 0 || !slices.Equal(r.P, []float64{1}) || rest != 0 {
		t.Errorf("no life: got %v and %g", r, rest)
	}
	if r, rest, _ := Passage(t.Context(), []float64{1, 0}, 5, 0); len(r.P) != 0 || rest != 1 {
		t.Errorf("no damage: got %v and %g", r, rest)
	}
}

func mean(r Result) float64 {
	var s dd
	for i, x := range r.P {
		s = s.plus(x * float64(r.Start+i))
	}
	return s.float()
}

func fightOf(t *testing.T, a []float64, life int) Result {
	r, _, err := Passage(t.Context(), a, life, 1e-30)
	if r.Rel > 2e-10 {
		t.Errorf("life %d: Rel is %g", life, r.Rel)
	}
	return must(r, err)
}

// The figures come from exact polynomial arithmetic in FLINT.
func TestKnownFights(t *testing.T) {
	r := fightOf(t, critHit(63, 1198), 100000)
	checkNear(t, "mean", mean(r), 76.910482495003805211, 1e-10)
	checkNear(t, "P(<= 34)", between(r, 0, 34), 5.4879465868781738883e-49, 1e-10)
	checkNear(t, "P(>= 121)", between(r, 121, 1e6), 3.7149095744013190253e-15, 1e-10)
	r = fightOf(t, critHit(63, 1198), 2000)
	checkNear(t, "P(>= 20)", between(r, 20, 1e6), 1.7937635957721534406e-49, 1e-10)
	r = fightOf(t, swing(0.7, 48), 600)
	checkNear(t, "mean", mean(r), 36.646825396823646759, 1e-10)
	checkNear(t, "P(<= 13)", between(r, 0, 13), 3.6768538403222459079e-15, 1e-10)
}

// For a long life, the renewal theorem gives the mean to all the digits there are.
func TestLongFightsHaveTheRenewalMean(t *testing.T) {
	for _, c := range []struct {
		a    []float64
		life int
	}{{critHit(63, 1198), 1e6}, {swing(0.75, 31), 2e5}, {[]float64{0, 0.25, 0.5, 0.25}, 1e7}} {
		var m1, m2 float64
		for i, x := range c.a {
			m1, m2 = m1+x*float64(i), m2+x*float64(i*(i-1))
		}
		checkNear(t, "mean", mean(fightOf(t, c.a, c.life)), float64(c.life)/m1+m2/(2*m1*m1), 1e-10)
	}
}
