package num

import (
	"bytes"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

// someInt favours the sizes at which machine words overflow.
func someInt(rng *rand.Rand) *big.Int {
	n := big.NewInt(rng.Int64N(7) - 3)
	switch rng.IntN(4) {
	case 0:
		n.Add(n, new(big.Int).Lsh(big.NewInt(1), []uint{31, 32, 53, 62, 63, 64, 90}[rng.IntN(7)]))
	case 1:
		n.SetInt64(rng.Int64() >> rng.IntN(63))
	}
	if rng.IntN(50) == 0 { // long, and with factors that others share
		n.Mul(n, new(big.Int).Exp(big.NewInt(2+rng.Int64N(5)), big.NewInt(1000+rng.Int64N(3)), nil))
	}
	if rng.IntN(2) == 0 {
		n.Neg(n)
	}
	return n
}

func someRat(rng *rand.Rand) *big.Rat {
	if d := someInt(rng); d.Sign() != 0 && rng.IntN(3) > 0 {
		return new(big.Rat).SetFrac(someInt(rng), d)
	}
	return new(big.Rat).SetInt(someInt(rng))
}

func TestRatAgreesWithBigRat(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 20000 {
		a, b := someRat(rng), someRat(rng)
		x, y := FromBig(a), FromBig(b)
		same := func(op string, got Rat, want *big.Rat) {
			if !got.Equal(FromBig(want)) || got.String() != want.RatString() {
				t.Fatalf("%v %s %v = %v, want %v", a, op, b, got, want)
			}
		}
		same("+", x.Add(y), new(big.Rat).Add(a, b))
		same("-", x.Sub(y), new(big.Rat).Sub(a, b))
		same("*", x.Mul(y), new(big.Rat).Mul(a, b))
		same("cubed", x.Pow(3), new(big.Rat).Mul(a, new(big.Rat).Mul(a, a)))
		same("floor", x.Floor(), new(big.Rat).SetInt(new(big.Int).Div(a.Num(), a.Denom())))
		if b.Sign() != 0 {
			same("/", x.Div(y), new(big.Rat).Quo(a, b))
			g := x.GCD(y)
			if !x.Div(g).IsInt() || !y.Div(g).IsInt() || !x.Div(g).GCD(y.Div(g)).Equal(Int(1)) {
				t.Fatalf("the GCD of %v and %v is not %v", a, b, g)
			}
		}
		if f, _ := a.Float64(); x.Float() != f || x.Cmp(y) != a.Cmp(b) {
			t.Fatalf("%v and %v: float %v, order %d", a, b, x.Float(), x.Cmp(y))
		}
		if bytes.HasPrefix(Num(x).AppendKey(nil), Num(y).AppendKey(nil)) != (a.Cmp(b) == 0) {
			t.Fatalf("the keys of %v and %v do not tell whether they are equal", a, b)
		}
	}
}

func TestParseRat(t *testing.T) {
	for text, want := range map[string]string{
		"12": "12", "-1.5": "-3/2", "1e12": "1000000000000", "2/6": "1/3", "1.5/2e1": "3/40", "010": "10",
		"": "", "1/0": "", "0x10": "", "1e99999": "", "1/2/3": "", "NaN": "",
	} {
		if r, ok := ParseRat(text); ok != (want != "") || ok && r.String() != want {
			t.Errorf("ParseRat(%q) = %v, %v; want %q", text, r, ok, want)
		}
	}
	if got := Int(math.MinInt64).Neg().String(); got != "9223372036854775808" {
		t.Errorf("the least int64, negated, is %s", got)
	}
}
