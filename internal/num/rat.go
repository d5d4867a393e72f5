// Package num holds the three kinds of number that luck passes around: exact
// rationals (Rat), the outcomes of a roll (Value), and results that carry their
// error bound (Figure). All are immutable and small enough to pass by value.
package num

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"
)

// A Rat is an exact rational. The zero value is 0. Compare with Cmp or Equal.
//
// It is in lowest terms, and lives in machine words whenever it fits, so
// ordinary arithmetic does not allocate.
type Rat struct {
	n int64    // never math.MinInt64, so it can be negated
	d int64    // the denominator less one
	b *big.Rat // when set, n and d are unused
}

// Int returns the whole number n.
func Int(n int64) Rat {
	if n == math.MinInt64 {
		return Rat{b: new(big.Rat).SetInt64(n)}
	}
	return Rat{n: n}
}

// Frac returns n/d. It panics if d is 0.
func Frac(n, d int64) Rat {
	if n == math.MinInt64 || d == math.MinInt64 || d == 0 {
		return FromBig(big.NewRat(n, d))
	}
	if d < 0 {
		n, d = -n, -d
	}
	g := gcd(n, d)
	return Rat{n: n / g, d: d/g - 1}
}

// FromBig returns x as a Rat. The caller must not change x afterwards.
func FromBig(x *big.Rat) Rat {
	n := x.Num()
	if n.IsInt64() && n.Int64() != math.MinInt64 {
		if x.IsInt() {
			return Rat{n: n.Int64()}
		}
		d := x.Denom()
		if d.IsInt64() {
			return Rat{n: n.Int64(), d: d.Int64() - 1}
		}
	}
	return Rat{b: x}
}

// FromInts returns n/d in lowest terms. It keeps neither argument.
func FromInts(n, d *big.Int) Rat {
	if n.IsInt64() && d.IsInt64() {
		return Frac(n.Int64(), d.Int64())
	}
	return FromBig(new(big.Rat).SetFrac(n, d))
}

// FromFloat returns the exact value of f, which must be finite.
func FromFloat(f float64) Rat {
	if f == math.Trunc(f) && math.Abs(f) < 1<<62 {
		return Rat{n: int64(f)}
	}
	return FromBig(new(big.Rat).SetFloat64(f))
}

// ParseRat reads "12", "-1.5", "1e12" or "1/3". It refuses exponents beyond
// four digits, which would take long to expand.
func ParseRat(text string) (Rat, bool) {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return Int(n), true
	}
	if top, bottom, ok := strings.Cut(text, "/"); ok && !strings.Contains(bottom, "/") {
		n, okTop := ParseRat(top)
		d, okBottom := ParseRat(bottom)
		if !okTop || !okBottom || d.Sign() == 0 {
			return Rat{}, false
		}
		return n.Div(d), true
	}
	if strings.Trim(text, "0123456789+-.eE") != "" {
		return Rat{}, false
	}
	i := strings.IndexAny(text, "eE")
	if i >= 0 && len(strings.TrimLeft(text[i+1:], "+-0")) > 4 {
		return Rat{}, false
	}
	x, ok := new(big.Rat).SetString(text)
	if !ok {
		return Rat{}, false
	}
	return FromBig(x), true
}

// Big returns x as a big.Rat, which the caller must not change.
func (x Rat) Big() *big.Rat {
	if x.b != nil {
		return x.b
	}
	if x.d == 0 {
		return new(big.Rat).SetInt64(x.n)
	}
	return lowest(big.NewInt(x.n), big.NewInt(x.d+1))
}

// lowest builds n/d from coprime parts, skipping big.Rat's reduction.
func lowest(n, d *big.Int) *big.Rat {
	z := new(big.Rat).SetInt(n)
	z.Denom().Set(d)
	return z
}

// Small returns the numerator and the positive denominator if both fit.
func (x Rat) Small() (n, d int64, ok bool) { return x.n, x.d + 1, x.b == nil }

// Int64 returns x if it is whole and fits.
func (x Rat) Int64() (int64, bool) { return x.n, x.b == nil && x.d == 0 }

// IsInt reports whether x is whole.
func (x Rat) IsInt() bool {
	if x.b != nil {
		return x.b.IsInt()
	}
	return x.d == 0
}

// Bits is the size of x when it has outgrown machine words, and otherwise 0.
func (x Rat) Bits() int {
	if x.b == nil {
		return 0
	}
	return x.b.Num().BitLen() + x.b.Denom().BitLen()
}

// Float returns the nearest float64, which may be 0 or infinite.
func (x Rat) Float() float64 {
	if x.b == nil && (x.d == 0 || abs(x.n) < 1<<53 && x.d < 1<<53) {
		return float64(x.n) / float64(x.d+1)
	}
	f, _ := x.Big().Float64()
	return f
}

// Sign returns -1, 0 or 1.
func (x Rat) Sign() int {
	if x.b != nil {
		return x.b.Sign()
	}
	return cmp.Compare(x.n, 0)
}

// Cmp returns -1, 0 or 1 as x is below, equal to or above y.
func (x Rat) Cmp(y Rat) int {
	if x.b == nil && y.b == nil {
		if x.d == y.d {
			return cmp.Compare(x.n, y.n)
		}
		left, okLeft := MulInt(x.n, y.d+1)
		right, okRight := MulInt(y.n, x.d+1)
		if okLeft && okRight {
			return cmp.Compare(left, right)
		}
	}
	return compareLong(x.Big(), y.Big())
}

// compareLong compares rationals of which one at least is long. It multiplies
// only if their signs and lengths leave the order open.
func compareLong(x, y *big.Rat) int {
	if x.Sign() != y.Sign() || x.Denom().Cmp(y.Denom()) == 0 {
		return x.Num().Cmp(y.Num())
	}
	switch gap := x.Num().BitLen() - x.Denom().BitLen() - y.Num().BitLen() + y.Denom().BitLen(); {
	case gap > 1:
		return x.Sign()
	case gap < -1:
		return -x.Sign()
	}
	return x.Cmp(y)
}

// Equal reports whether x and y are the same number.
func (x Rat) Equal(y Rat) bool {
	if x.b == nil || y.b == nil {
		return x == y
	}
	return x.b.Num().Cmp(y.b.Num()) == 0 && x.b.Denom().Cmp(y.b.Denom()) == 0
}

// Neg returns -x.
func (x Rat) Neg() Rat {
	if x.b != nil {
		return FromBig(new(big.Rat).Neg(x.b))
	}
	return Rat{n: -x.n, d: x.d}
}

// Abs returns the size of x.
func (x Rat) Abs() Rat {
	if x.Sign() < 0 {
		return x.Neg()
	}
	return x
}

// Add returns x + y.
func (x Rat) Add(y Rat) Rat {
	if x.b == nil && y.b == nil {
		if x.d|y.d == 0 {
			if n, ok := AddInt(x.n, y.n); ok {
				return Rat{n: n}
			}
		}
		g := gcd(x.d+1, y.d+1)
		left, okLeft := MulInt(x.n, (y.d+1)/g)
		right, okRight := MulInt(y.n, (x.d+1)/g)
		n, okSum := AddInt(left, right)
		if d, ok := MulInt(x.d+1, (y.d+1)/g); ok && okLeft && okRight && okSum {
			return Frac(n, d)
		}
	}
	if x.Bits()+y.Bits() > LongBits {
		return addLong(x.Big(), y.Big())
	}
	return FromBig(new(big.Rat).Add(x.Big(), y.Big()))
}

// addLong seeks a common factor only among those that the denominators share
// (Knuth, 4.5.1). That is linear where they are equal or one is short.
func addLong(x, y *big.Rat) Rat {
	shared := new(big.Int).GCD(nil, nil, x.Denom(), y.Denom())
	forY, forX := new(big.Int).Quo(x.Denom(), shared), new(big.Int).Quo(y.Denom(), shared)
	n := forX.Add(forX.Mul(forX, x.Num()), product(forY, y.Num()))
	if n.Sign() == 0 {
		return Rat{}
	}
	shared.GCD(nil, nil, n, shared)
	return FromBig(lowest(n.Quo(n, shared), forY.Mul(forY, shared.Quo(y.Denom(), shared))))
}

// Sub returns x - y.
func (x Rat) Sub(y Rat) Rat { return x.Add(y.Neg()) }

// Mul returns x * y.
func (x Rat) Mul(y Rat) Rat {
	if x.b == nil && y.b == nil {
		n, okTop := MulInt(x.n, y.n)
		if okTop && x.d|y.d == 0 {
			return Rat{n: n}
		}
		if d, ok := MulInt(x.d+1, y.d+1); ok && okTop {
			return Frac(n, d)
		}
	}
	return FromBig(new(big.Rat).Mul(x.Big(), y.Big()))
}

// Div returns x / y. It panics if y is 0.
func (x Rat) Div(y Rat) Rat {
	if y.b != nil {
		return x.Mul(FromBig(new(big.Rat).Inv(y.b)))
	}
	return x.Mul(Frac(y.d+1, y.n))
}

// Pow returns x to the power n. It panics if x is 0 and n negative. The result
// is n times as long as x: the caller checks that it can afford it.
func (x Rat) Pow(n int64) Rat {
	if n < 0 {
		return Int(1).Div(x).Pow(-n)
	}
	if n == 2 {
		return x.Mul(x)
	}
	b, e := x.Big(), big.NewInt(n)
	return FromBig(lowest(new(big.Int).Exp(b.Num(), e, nil), new(big.Int).Exp(b.Denom(), e, nil)))
}

// Floor returns the greatest whole number that is not above x.
func (x Rat) Floor() Rat {
	switch {
	case x.IsInt():
		return x
	case x.b != nil:
		return FromBig(new(big.Rat).SetInt(new(big.Int).Div(x.b.Num(), x.b.Denom())))
	}
	return Rat{n: FloorDiv(x.n, x.d+1)}
}

// Ceil returns the least whole number that is not below x.
func (x Rat) Ceil() Rat { return x.Neg().Floor().Neg() }

// GCD returns the greatest rational of which x and y are both whole multiples.
// It is 0 only when both are.
func (x Rat) GCD(y Rat) Rat {
	if x.b == nil && y.b == nil {
		if d, ok := MulInt((x.d+1)/gcd(x.d+1, y.d+1), y.d+1); ok {
			return Rat{n: gcd(x.n, y.n), d: d - 1}
		}
	}
	a, b := x.Big(), y.Big()
	d := new(big.Int).GCD(nil, nil, a.Denom(), b.Denom())
	d.Mul(d.Quo(a.Denom(), d), b.Denom())
	return FromBig(lowest(new(big.Int).GCD(nil, nil, a.Num(), b.Num()), d))
}

// String returns x as "350" or "-7/2".
func (x Rat) String() string {
	switch {
	case x.b != nil:
		return x.b.RatString()
	case x.d == 0:
		return strconv.FormatInt(x.n, 10)
	}
	return strconv.FormatInt(x.n, 10) + "/" + strconv.FormatInt(x.d+1, 10)
}

// Decimal returns x as a decimal such as "2.5" if it has one with at most 20
// places, and otherwise as String does.
func (x Rat) Decimal() string {
	if !x.IsInt() && x.Bits() < 1024 {
		if places, exact := x.Big().FloatPrec(); exact && places <= 20 {
			return x.Big().FloatString(places)
		}
	}
	return x.String()
}

// AddInt returns a + b, and whether its size fits in an int64.
func AddInt(a, b int64) (int64, bool) {
	sum := a + b
	return sum, (sum > a) == (b > 0) && sum != math.MinInt64
}

// MulInt returns a * b, and whether its size fits in an int64.
func MulInt(a, b int64) (int64, bool) {
	hi, lo := bits.Mul64(abs(a), abs(b))
	return a * b, hi == 0 && lo <= math.MaxInt64
}

// FloorDiv returns a / b rounded down, for a positive b.
func FloorDiv(a, b int64) int64 {
	if a%b < 0 {
		return a/b - 1
	}
	return a / b
}

// GCDInt returns the greatest common divisor of a and b, or 0 if both are 0.
func GCDInt(a, b uint64) uint64 {
	for b > 1 {
		a, b = b, a%b
	}
	if b == 1 {
		return 1
	}
	return a
}

func gcd(a, b int64) int64 { return int64(GCDInt(abs(a), abs(b))) }

func abs(n int64) uint64 {
	if n < 0 {
		return uint64(-n)
	}
	return uint64(n)
}
