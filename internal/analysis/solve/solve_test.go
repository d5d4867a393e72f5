package solve

import (
	"context"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/luck/luck/internal/ir/dependence"
	"github.com/luck/luck/internal/num"
)

func rat(text string) num.Rat {
	x, ok := num.ParseRat(text)
	if !ok {
		panic(text)
	}
	return x
}

type curve func(num.Rat) num.Figure

func (f curve) abs() curve {
	return exactly(func(x num.Rat) num.Rat {
		y, _ := f(x).Rat()
		return y.Abs()
	})
}

// against0 makes the equation f(x) = 0.
func against0(lo, hi string, f curve) Equation {
	return Equation{Lo: rat(lo), Hi: rat(hi), Sides: func(_ context.Context, x num.Rat) (a, b num.Figure, err error) {
		return f(x), num.Exactly(num.Rat{}), nil
	}}
}

// product is the polynomial with the given roots.
func product(roots ...string) curve {
	return func(x num.Rat) num.Figure {
		y := num.Int(1)
		for _, root := range roots {
			y = y.Mul(x.Sub(rat(root)))
		}
		return num.Exactly(y)
	}
}

func exactly(f func(x num.Rat) num.Rat) curve {
	return func(x num.Rat) num.Figure { return num.Exactly(f(x)) }
}

// A wanted root is exact if it is given as text.
type wanted struct {
	kind  string
	exact string
	near  float64
}

func checkRoots(t *testing.T, got []Root, want []wanted) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("got %v, want %v", got, want)
	}
	for i, w := range want {
		x, exact := got[i].At.Rat()
		off := math.Abs(got[i].At.Float() - w.near)
		switch {
		case got[i].Kind != w.kind:
			t.Errorf("root %d is a %s, want a %s", i, got[i].Kind, w.kind)
		case w.exact != "" && (!exact || !x.Equal(rat(w.exact))):
			t.Errorf("root %d is %v, want exactly %s", i, got[i].At, w.exact)
		case w.exact == "" && (exact || off > got[i].At.Err()+math.Abs(w.near)*num.Ulp || got[i].At.Err() > 1e-12):
			t.Errorf("root %d is %v, want a tight bound around %v", i, got[i].At, w.near)
		}
	}
}

func TestSolvePolynomials(t *testing.T) {
	two := func(x num.Rat) num.Rat { return x.Mul(x).Sub(num.Int(2)) }
	for name, c := range map[string]struct {
		eq     Equation
		degree int
		want   []wanted
	}{
		"a ninth":          {against0("0", "1", product("1/9")), 1, []wanted{{Crossing, "1/9", 0}}},
		"a long fraction":  {against0("0", "1", product("123456789123/987654321987")), 1, []wanted{{Crossing, "123456789123/987654321987", 0}}},
		"both ends":        {against0("0", "1", product("0", "1")), 2, []wanted{{Crossing, "0", 0}, {Crossing, "1", 0}}},
		"zero":             {against0("-1", "2.1", product("0")), 1, []wanted{{Crossing, "0", 0}}},
		"within one step":  {against0("0", "1", product("0.3331", "0.3332")), 2, []wanted{{Crossing, "0.3331", 0}, {Crossing, "0.3332", 0}}},
		"beside a sample":  {against0("0", "1", product("0.5", "0.5001")), 2, []wanted{{Crossing, "0.5", 0}, {Crossing, "0.5001", 0}}},
		"a touch":          {against0("0", "1", product("1/3", "1/3")), 2, []wanted{{Touch, "1/3", 0}}},
		"a sampled touch":  {against0("0", "1", product("0.5", "0.5")), 2, []wanted{{Touch, "0.5", 0}}},
		"a flat crossing":  {against0("0", "1", product("1/3", "1/3", "1/3")), 3, []wanted{{Crossing, "1/3", 0}}},
		"irrational":       {against0("-2", "2", exactly(two)), 2, []wanted{{Crossing, "", -math.Sqrt2}, {Crossing, "", math.Sqrt2}}},
		"irrational touch": {against0("0", "2", exactly(func(x num.Rat) num.Rat { return two(x).Pow(2) })), 4, []wanted{{Touch, "", math.Sqrt2}}},
		"a near miss":      {against0("0", "2", exactly(func(x num.Rat) num.Rat { return two(x).Pow(2).Add(rat("1e-20")) })), 4, nil},
		"none":             {against0("0", "1", product("2")), 1, nil},
	} {
		for _, proved := range []bool{false, true} {
			t.Run(name, func(t *testing.T) {
				if proved {
					c.eq.Pieces = []dependence.PolynomialPiece{{Lo: c.eq.Lo, Hi: c.eq.Hi, Degree: c.degree}}
				}
				got, err := Find(t.Context(), c.eq)
				if err != nil || got.Complete != proved {
					t.Fatalf("got %v, %v; want complete to be %v", got, err, proved)
				}
				checkRoots(t, got.Roots, c.want)
			})
		}
	}
}

func TestSolveOtherShapes(t *testing.T) {
	stairs := func(less string) curve {
		return exactly(func(x num.Rat) num.Rat { return x.Floor().Sub(rat(less)) })
	}
	pole := func(at string) curve {
		return func(x num.Rat) num.Figure { return num.Exactly(num.Int(1)).Div(product(at)(x)) }
	}
	for name, c := range map[string]struct {
		eq    Equation
		want  []wanted
		until float64
	}{
		"a jump":           {against0("0", "7", stairs("2.5")), []wanted{{Jump, "", 3}}, 0},
		"a sampled jump":   {against0("0", "10", stairs("2.5")), []wanted{{Jump, "", 3}}, 0},
		"a level stretch":  {against0("0", "7", stairs("3")), []wanted{{Jump, "3", 0}}, 4},
		"an open start":    {against0("0", "7", exactly(func(x num.Rat) num.Rat { return x.Ceil().Sub(num.Int(3)) })), []wanted{{Jump, "3", 0}}, 3},
		"a small step":     {against0("0", "7", exactly(func(x num.Rat) num.Rat { return x.Add(x.Floor().Mul(rat("1e-6"))).Sub(rat("3.0000025")) })), []wanted{{Jump, "", 3}}, 0},
		"a step down":      {against0("0", "7", stairs("6.999").abs()), []wanted{}, 0},
		"a corner":         {against0("0", "1", product("2/7").abs()), []wanted{{Touch, "2/7", 0}}, 0},
		"a pole":           {against0("0", "1", pole("1/3")), []wanted{{Jump, "", 1.0 / 3}}, 0},
		"a sampled pole":   {against0("0", "1", pole("1/2")), []wanted{{Jump, "", 0.5}}, 0},
		"a cap":            {against0("0", "7", exactly(func(x num.Rat) num.Rat { return x.Sub(num.Int(5)).Sub(x.Sub(num.Int(5)).Abs()) })), []wanted{{Crossing, "5", 0}}, 7},
		"figures in float": {against0("0", "2", func(x num.Rat) num.Figure { return num.Approx(math.Cos(x.Float()), 1e-15) }), []wanted{{Crossing, "", math.Pi / 2}}, 0},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := Find(t.Context(), c.eq)
			if err != nil || got.Complete {
				t.Fatalf("got %v, %v; want an incomplete solution", got, err)
			}
			checkRoots(t, got.Roots, c.want)
			for _, root := range got.Roots {
				if root.Until.Missing() != (c.until == 0) || math.Abs(root.Until.Float()-c.until) > 1e-12 {
					t.Errorf("they stay equal until %v, want %v", root.Until, c.until)
				}
			}
		})
	}
}

func TestSolveWholeNumbers(t *testing.T) {
	for hi, complete := range map[string]bool{"50": true, "100000": false} {
		eq := against0("1", hi, product("7", "41.5"))
		if !complete {
			eq = against0("1", hi, product("7", "4100.5"))
		}
		eq.Whole = true
		got, err := Find(t.Context(), eq)
		if err != nil || got.Complete != complete {
			t.Fatalf("got %v, %v; want complete to be %v", got, err, complete)
		}
		checkRoots(t, got.Roots, []wanted{{Crossing, "7", 0}, {Jump, map[bool]string{true: "42", false: "4101"}[complete], 0}})
	}
}

func TestSolveAlwaysEqual(t *testing.T) {
	got, err := Find(t.Context(), against0("0", "1", exactly(func(num.Rat) num.Rat { return num.Rat{} })))
	if err != nil || !got.Always || got.Complete || got.Roots != nil {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestSolveDistrustsAWrongDegree(t *testing.T) {
	eq := against0("0", "1", product("0.2", "0.7"))
	eq.Pieces = []dependence.PolynomialPiece{{Lo: eq.Lo, Hi: eq.Hi, Degree: 1}}
	got, err := Find(t.Context(), eq)
	if err != nil || got.Complete {
		t.Fatalf("got %v, %v; want an incomplete solution", got, err)
	}
	checkRoots(t, got.Roots, []wanted{{Crossing, "0.2", 0}, {Crossing, "0.7", 0}})
}

// However close the roots of a polynomial are, a proof finds each, with its kind.
func TestProofFindsEveryRoot(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tops := rapid.SliceOfN(rapid.OneOf(rapid.Int64Range(1, 6), rapid.Int64Range(1, 69_999)), 1, 6).Draw(t, "roots")
		slices.Sort(tops)
		var roots []string
		times := map[int64]int{}
		for _, top := range tops {
			roots = append(roots, num.Frac(top, 70_000).String())
			times[top]++
		}
		eq := against0("0", "1", product(roots...))
		eq.Pieces = []dependence.PolynomialPiece{{Lo: eq.Lo, Hi: rat("3/70000"), Degree: len(roots)}, {Lo: rat("3/70000"), Hi: eq.Hi, Degree: len(roots)}}
		got, err := Find(context.Background(), eq)
		if err != nil || !got.Complete || len(got.Roots) != len(times) {
			t.Fatalf("got %v, %v", got.Roots, err)
		}
		for i, top := range slices.Compact(tops) {
			if x, _ := got.Roots[i].At.Rat(); !x.Equal(num.Frac(top, 70_000)) || (got.Roots[i].Kind == Touch) != (times[top]%2 == 0) {
				t.Fatalf("got %v", got.Roots)
			}
		}
	})
}
