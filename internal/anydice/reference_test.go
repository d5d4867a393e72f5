package anydice

import (
	"cmp"
	"errors"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/luck/luck/internal/num"
)

// The reference runs a tree the plain way, with every die written out in fractions. It shares only the parser.

type (
	odds map[int64]*big.Rat
	roll struct {
		n   int64
		die odds // empty for d{}
	}
	plain any // int64, []int64 or roll
)

var (
	errMistake = errors.New("a mistake")
	errHuge    = errors.New("too much for the reference")
)

type reference struct {
	*Tree
	frames          []map[int]plain
	defined         map[int]*function
	lowest          bool
	explode, deepen int64
	outputs         []odds
	tooDeep         bool
	steps           int
}

func runReference(tree *Tree) (r *reference, err error) {
	r = &reference{Tree: tree, frames: []map[int]plain{{}}, defined: map[int]*function{}, explode: 2, deepen: 10}
	defer func() {
		switch p := recover(); p {
		case nil:
		case errMistake, errHuge:
			err = p.(error)
		default:
			panic(p)
		}
	}()
	r.block(tree.body)
	return r, nil
}

func (r *reference) work(steps int, numbers ...int64) {
	r.steps += steps
	if r.steps > 300_000 || slices.ContainsFunc(numbers, func(n int64) bool { return max(n, -n) > 1e9 }) {
		panic(errHuge)
	}
}

func must[T any](v plain) T {
	own, ok := v.(T)
	if !ok {
		panic(errMistake)
	}
	return own
}

func (r *reference) block(stmts []*stmt) plain {
	for _, s := range stmts {
		var v plain
		switch s.verb {
		case assign:
			r.frames[len(r.frames)-1][s.id] = r.eval(s.value)
		case branch:
			i := 0
			for i < len(s.tests) && must[int64](r.eval(s.tests[i])) == 0 {
				i++
			}
			v = r.block(s.blocks[i])
		case loop:
			for _, item := range must[[]int64](r.eval(s.value)) {
				r.frames[len(r.frames)-1][s.id] = item
				if v = r.block(s.blocks[0]); v != nil {
					break
				}
			}
		case result:
			v = r.eval(s.value)
		case output:
			shown := r.eval(s.value)
			if items, ok := shown.([]int64); ok {
				shown = roll{1, evenly(items)}
			}
			r.outputs = append(r.outputs, r.sum(shown))
		case set:
			switch s.name[0].Text() {
			case "position order":
				r.lowest = s.name[1].Text() == "lowest first"
			case "explode depth":
				r.explode = must[int64](r.eval(s.value))
			default:
				r.deepen = must[int64](r.eval(s.value))
			}
		case define:
			r.defined[s.function.pattern] = s.function
		}
		if v != nil {
			return v
		}
	}
	return nil
}

func (o odds) add(x int64, p *big.Rat) { o[x] = new(big.Rat).Add(cmp.Or(o[x], new(big.Rat)), p) }

func evenly(items []int64) odds {
	o := odds{}
	for _, x := range items {
		o.add(x, big.NewRat(1, int64(len(items))))
	}
	return o
}

func certain(x int64) odds { return evenly([]int64{x}) }

func (r *reference) pairs(a, b odds, f func(x, y int64) int64) odds {
	o := odds{}
	for x, p := range a {
		for y, q := range b {
			r.work(5+p.Denom().BitLen()/8, f(x, y))
			o.add(f(x, y), new(big.Rat).Mul(p, q))
		}
	}
	return o
}

func addUp(items []int64) (total int64) {
	for _, x := range items {
		total += x
	}
	return total
}

func (r *reference) sum(v plain) odds {
	d, ok := v.(roll)
	if !ok {
		return certain(flat(v))
	}
	total := d.die
	for range d.n - 1 {
		total = r.pairs(total, d.die, func(x, y int64) int64 { return x + y })
	}
	return total
}

// flat returns a number, or the total of a sequence.
func flat(v plain) int64 {
	if items, ok := v.([]int64); ok {
		return addUp(items)
	}
	return must[int64](v)
}

func isRoll(v plain) bool { _, is := v.(roll); return is }

func isVoid(v plain) bool { return isRoll(v) && len(v.(roll).die) == 0 }

func (r *reference) upTo(lo, hi int64) (items []int64) {
	r.work(int(max(hi-lo, 0)))
	for x := lo; x <= hi; x++ {
		items = append(items, x)
	}
	return items
}

func (r *reference) eval(e *expr) plain {
	r.work(1)
	switch e.form {
	case literal:
		n, _ := e.number.Int64()
		return n
	case variable:
		for _, frame := range slices.Backward(r.frames) {
			if v, ok := frame[e.id]; ok {
				return v
			}
		}
		panic(errMistake)
	case prefixed:
		return r.prefix(e.ops[0], r.eval(e.args[0]))
	case braces:
		items := []int64{}
		for _, p := range e.parts {
			var own []int64
			switch from := r.eval(p.from); {
			case p.to != nil:
				own = r.upTo(flat(from), flat(r.eval(p.to)))
			case isRoll(from):
				own = slices.Sorted(maps.Keys(r.sum(from)))
			default:
				own = asItems(from)
			}
			times := int64(1)
			if p.times != nil {
				times = max(0, flat(r.eval(p.times)))
			}
			r.work(len(own) * int(times))
			items = append(items, slices.Repeat(own, int(times))...)
		}
		return items
	case call:
		return r.call(e)
	}
	v := r.eval(e.args[0])
	for i, op := range e.ops {
		v = r.infix(op, v, r.eval(e.args[i+1]))
	}
	return v
}

func asItems(v plain) []int64 {
	if n, ok := v.(int64); ok {
		return []int64{n}
	}
	return must[[]int64](v)
}

func digitsOf(n int64) (digits []int64) {
	for _, c := range strconv.FormatInt(max(n, -n), 10) {
		digits = append(digits, int64(c-'0')*int64(cmp.Compare(n, 0)))
	}
	return digits
}

func (r *reference) prefix(op operator, v plain) plain {
	d, rolls := v.(roll)
	items, listed := v.([]int64)
	switch {
	case op == num.Add:
		return v
	case op == opDice:
		return r.dice(int64(1), v)
	case op == opLength && isVoid(v):
		return int64(0)
	case op == opLength && rolls:
		return d.n
	case op == opLength && listed:
		return int64(len(items))
	case op == opLength:
		return int64(len(digitsOf(flat(v))))
	case op == num.Not && rolls:
		return r.infix(num.Same, v, int64(0))
	case op == num.Not:
		return r.scalar(num.Same, flat(v), 0, false)
	case rolls:
		return roll{d.n, r.pairs(d.die, certain(0), func(x, _ int64) int64 { return -x })}
	}
	return -flat(v)
}

func (r *reference) dice(count, faces plain) plain {
	var one odds
	switch faces := faces.(type) {
	case roll:
		if !isRoll(count) && flat(count) == 1 {
			return faces
		}
		one = r.sum(faces)
	case []int64:
		one = evenly(faces)
	case int64:
		one = evenly(r.upTo(min(faces, 1), max(faces, -1)))
	}
	if len(one) == 0 {
		return roll{}
	}
	if isRoll(count) {
		all := odds{}
		for n, p := range r.sum(count) {
			for x, q := range r.sum(r.dice(n, roll{1, one})) {
				all.add(x, new(big.Rat).Mul(p, q))
			}
		}
		return roll{1, all}
	}
	switch n := flat(count); {
	case n == 0:
		return roll{1, certain(0)}
	case n < 0:
		return r.prefix(num.Neg, roll{-n, one})
	default:
		return roll{n, one}
	}
}

func (r *reference) scalar(op operator, x, y int64, onDice bool) int64 {
	switch op {
	case num.Add:
		return x + y
	case num.Sub:
		return x - y
	case num.Mul:
		return x * y
	case num.Quo:
		if y == 0 {
			return 0
		}
		return x / y
	case num.Pow:
		switch {
		case y < 0 && !onDice:
			panic(errMistake)
		case y < 0 && x == 0:
			panic(errHuge)
		case y < 0 && x*x != 1:
			return 0
		}
		power := int64(1)
		for range max(y, -y) {
			power *= x
			r.work(1, power)
		}
		return power
	}
	if map[operator]bool{
		opAnd: x != 0 && y != 0, opOr: x != 0 || y != 0,
		num.Less: x < y, num.AtMost: x <= y, num.Greater: x > y, num.AtLeast: x >= y, num.Same: x == y, num.Differs: x != y,
	}[op] {
		return 1
	}
	return 0
}

func (r *reference) infix(op operator, a, b plain) plain {
	left, leftListed := a.([]int64)
	right, rightListed := b.([]int64)
	switch lenient := op == num.Add || op == num.Sub || op == opOr; {
	case op == opDice:
		return r.dice(a, b)
	case op == opAt:
		return r.at(asItems(a), b, r.lowest)
	case lenient && isVoid(a) && !isVoid(b):
		return r.infix(op, roll{1, certain(0)}, b)
	case lenient && isVoid(b) && !isVoid(a):
		return r.infix(op, a, roll{1, certain(0)})
	case isRoll(a) || isRoll(b):
		return roll{1, r.pairs(r.sum(a), r.sum(b), func(x, y int64) int64 { return r.scalar(op, x, y, true) })}
	case op.Compares() && leftListed && rightListed:
		return r.scalar(op, int64(slices.Compare(left, right)), 0, false)
	case op.Compares():
		passed := int64(0)
		for _, x := range asItems(a) {
			for _, y := range asItems(b) {
				passed += r.scalar(op, x, y, false)
			}
		}
		return passed
	}
	n := r.scalar(op, flat(a), flat(b), false)
	r.work(0, n)
	return n
}

func (r *reference) at(places []int64, from plain, lowest bool) plain {
	switch from := from.(type) {
	case roll:
		all := odds{}
		for _, way := range r.ways(from, lowest) {
			all.add(r.at(places, way.value, lowest).(int64), way.p)
		}
		return roll{1, all}
	case int64:
		digits := digitsOf(from)
		if lowest {
			slices.Reverse(digits)
		}
		return r.at(places, digits, lowest)
	}
	total, items := int64(0), from.([]int64)
	for _, place := range places {
		if place >= 1 && place <= int64(len(items)) {
			total += items[place-1]
		}
	}
	return total
}

type way struct {
	value plain
	p     *big.Rat
}

// ways returns the sorted rolls of some dice, in the site's order.
func (r *reference) ways(d roll, lowest bool) (all []way) {
	faces := slices.Sorted(maps.Keys(d.die))
	if !lowest && d.n > 1 {
		slices.Reverse(faces)
	}
	var deal func(items, faces []int64, p *big.Rat, alike int64)
	deal = func(items, faces []int64, p *big.Rat, alike int64) {
		r.work(10)
		if int64(len(items)) == d.n {
			all = append(all, way{slices.Clone(items), p})
			return
		}
		for i, x := range faces {
			if i > 0 {
				alike = 0
			}
			orders := big.NewRat(int64(len(items))+1, alike+1)
			deal(append(items, x), faces[i:], orders.Mul(orders, p).Mul(orders, d.die[x]), alike+1)
		}
	}
	if len(faces) > 0 {
		deal(nil, faces, big.NewRat(1, 1), 0)
	}
	return all
}

var referenceTypes = map[string]string{
	"absolute ?": "n", "highest of ? and ?": "nn", "lowest of ? and ?": "nn", "count ? in ?": "ss", "? contains ?": "sn", "sort ?": "s", "reverse ?": "s",
	"explode ?": "d", "maximum of ?": "d", "highest ? of ?": "nd", "lowest ? of ?": "nd", "middle ? of ?": "nd",
	"highest ? of ? and ?": "nss", "lowest ? of ? and ?": "nss", "highest ? of ? and ? and ?": "nsss", "lowest ? of ? and ? and ?": "nsss",
}

func (r *reference) call(e *expr) plain {
	fn, pattern := r.defined[e.id], r.patterns[e.id]
	choices, expands := make([][]way, len(e.args)), false
	for i, arg := range e.args {
		v, one := r.eval(arg), big.NewRat(1, 1)
		var wants kind
		if fn != nil {
			wants = fn.params[i].wants
		} else {
			wants = paramKinds[referenceTypes[pattern][i:i+1]]
		}
		switch d, rolls := v.(roll); {
		case wants == number && rolls:
			for _, w := range r.ways(roll{1, r.sum(d)}, true) {
				choices[i] = append(choices[i], way{flat(w.value), w.p})
			}
			expands = true
		case wants == sequence && rolls:
			choices[i], expands = r.ways(d, r.lowest), true
		case wants == number:
			choices[i] = []way{{flat(v), one}}
		case wants == sequence:
			choices[i] = []way{{asItems(v), one}}
		case wants == dice && !rolls:
			choices[i] = []way{{roll{1, r.sum(v)}, one}}
		default:
			choices[i] = []way{{v, one}}
		}
	}
	if fn != nil {
		if int64(len(r.frames)) > r.deepen {
			r.tooDeep = true
			return roll{}
		}
		r.frames = append(r.frames, map[int]plain{})
		defer func() { r.frames = r.frames[:len(r.frames)-1] }()
	}
	var last plain
	all, kept, args := odds{}, new(big.Rat), make([]plain, len(choices))
	var each func(i int, p *big.Rat)
	each = func(i int, p *big.Rat) {
		if i >= 0 {
			for _, w := range choices[i] {
				args[i] = w.value
				each(i-1, new(big.Rat).Mul(p, w.p))
			}
			return
		}
		r.work(10)
		if fn == nil {
			last = r.library(pattern, args)
		} else {
			for k, param := range slices.Backward(fn.params) {
				r.frames[len(r.frames)-1][param.id] = args[k]
			}
			if last = r.block(fn.body); last == nil {
				last = roll{}
			}
		}
		if expands && !isVoid(last) {
			kept.Add(kept, p)
			for x, q := range r.sum(last) {
				r.work(5 + q.Denom().BitLen()/8)
				all.add(x, new(big.Rat).Mul(p, q))
			}
		}
	}
	each(len(args)-1, big.NewRat(1, 1))
	if !expands {
		return last
	}
	for _, p := range all {
		p.Quo(p, kept)
	}
	return roll{1, all}
}

func (r *reference) library(pattern string, a []plain) plain {
	lowest := strings.HasPrefix(pattern, "lowest")
	sorted := func(items []int64, lowest bool) []int64 {
		items = append([]int64{}, slices.Sorted(slices.Values(items))...)
		if !lowest {
			slices.Reverse(items)
		}
		return items
	}
	switch pattern {
	case "absolute ?":
		return max(flat(a[0]), -flat(a[0]))
	case "highest of ? and ?":
		return max(flat(a[0]), flat(a[1]))
	case "lowest of ? and ?":
		return min(flat(a[0]), flat(a[1]))
	case "count ? in ?":
		total := int64(0)
		for _, x := range asItems(a[0]) {
			total += flat(r.infix(num.Same, x, a[1]))
		}
		return total
	case "? contains ?":
		return min(1, flat(r.infix(num.Same, a[0], a[1])))
	case "sort ?":
		return sorted(asItems(a[0]), r.lowest)
	case "reverse ?":
		items := slices.Clone(asItems(a[0]))
		if slices.Reverse(items); len(items) == 0 {
			return int64(0)
		}
		return items
	case "maximum of ?":
		if isVoid(a[0]) {
			return int64(0)
		}
		return slices.Max(slices.Collect(maps.Keys(r.sum(a[0]))))
	case "explode ?":
		one, top := r.sum(a[0]), flat(r.library("maximum of ?", a))
		all := one
		for range r.explode {
			all = r.pairs(one, all, func(x, more int64) int64 { return x + more*r.scalar(num.Same, x, top, true) })
		}
		return roll{1, all}
	case "highest ? of ?", "lowest ? of ?":
		if isVoid(a[1]) {
			return roll{1, certain(0)}
		}
		return r.at(r.upTo(1, flat(a[0])), a[1], lowest)
	case "middle ? of ?":
		first := 1 + (a[1].(roll).n-flat(a[0]))/2
		return r.at(r.upTo(first, first+flat(a[0])-1), a[1], r.lowest)
	}
	var items []int64
	for _, more := range a[1:] {
		items = append(items, asItems(more)...)
	}
	return r.at(r.upTo(1, flat(a[0])), sorted(items, lowest), false)
}
