package engine

import (
	"context"
	"strings"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/syntax"
)

// An axis is one --for: a name, and the values that it takes.
type axis struct {
	name    string
	ranks   bool        // name is an effect, and the values are its ranks
	percent bool        // its values are shown in percent
	values  []num.Value // a value that is no plain number is a label, as it was typed
	exprs   map[string]syntax.Expr
}

// An interval is a --for that is searched, rather than stepped through.
type interval struct {
	name    string
	lo, hi  num.Rat
	percent bool
}

// where names a point of the interval: "x=5%".
func (in interval) where(x num.Rat) string { return in.name + "=" + typed(x, in.percent) }

// cutFor splits "t=1..20", and checks that some subject uses the name.
func cutFor(text string, subjects []*subject) (name, values string, percent bool, err error) {
	name, values, ok := strings.Cut(text, "=")
	if name = strings.TrimSpace(name); !ok || !syntax.IsName(name) || strings.TrimSpace(values) == "" {
		return "", "", false, fault.Inputf("--for cannot read %q; write a name and its values, such as t=1..20", text)
	}
	percent = strings.Contains(values, "%")
	for _, s := range subjects {
		percent = percent || s.isPercent(name)
	}
	return name, values, percent, checkNames(subjects, name)
}

// cutRange splits "a..b", "a to b" or "a–b", outside brackets.
func cutRange(text string) (lo, hi string, ok bool) {
	depth := 0
	for i, r := range text {
		switch r {
		case '(', '{', '[':
			depth++
		case ')', '}', ']':
			depth--
		}
		for _, sign := range [...]string{"..", " to ", "–"} {
			if depth == 0 && i > 0 && strings.HasPrefix(text[i:], sign) {
				return text[:i], text[i+len(sign):], true
			}
		}
	}
	return "", "", false
}

// vetted works out a number that --for gives as a value of name, and checks
// it for a forgotten percent sign.
func (j *job) vetted(ctx context.Context, name, text string, subjects []*subject) (num.Rat, error) {
	x, err := j.number(ctx, "--for", text)
	if err != nil {
		return x, err
	}
	e, _ := j.parseExpr(text) // number has parsed it once
	for _, s := range subjects {
		if stat := s.stat(name); stat != nil {
			note, err := stat.Vet(e)
			if j.note(note); err != nil {
				return x, err
			}
		}
	}
	return x, nil
}

// interval reads the one --for of a search.
func (j *job) interval(ctx context.Context, subjects []*subject) (in interval, err error) {
	if len(j.For) != 1 {
		return in, fault.Inputf("%s needs one --for, with the interval to search, such as --for x=0..1", j.Command)
	}
	var values string
	if in.name, values, in.percent, err = cutFor(j.For[0], subjects); err != nil {
		return in, err
	}
	lo, hi, ok := cutRange(values)
	if !ok || strings.Contains(hi, ":") || len(splitAll([]string{values})) > 1 {
		return in, fault.Inputf("here --for is an interval, with no step or list; write %s=LOW..HIGH", in.name)
	}
	if in.lo, err = j.vetted(ctx, in.name, lo, subjects); err != nil {
		return in, err
	}
	if in.hi, err = j.vetted(ctx, in.name, hi, subjects); err != nil {
		return in, err
	}
	if in.lo.Cmp(in.hi) >= 0 {
		return in, fault.Inputf("--for %s must run from a lower number to a higher one", j.For[0])
	}
	return in, nil
}

// axis reads one --for of a table. It refuses more than room values.
func (j *job) axis(ctx context.Context, text string, subjects []*subject, room int) (*axis, error) {
	a, list, err := newAxis(text, subjects)
	if err != nil {
		return nil, err
	}
	for i, item := range splitAll([]string{list}) {
		if i > 0 && len(item) >= 3 && item[0] == '0' && strings.Trim(item[:3], "0123456789") == "" {
			return nil, fault.Inputf("in --for %s, a comma separates values; leave out the thousands separator", text)
		}
		if _, _, ok := cutRange(item); ok {
			err = j.addRange(ctx, a, item, subjects, room)
		} else {
			err = j.addValue(ctx, a, item, subjects)
		}
		if err != nil {
			return nil, err
		}
	}
	switch {
	case len(a.values) == 0:
		return nil, fault.Inputf("--for %s has no values", text)
	case len(a.values) > room:
		return nil, j.tooManyCells()
	}
	return a, nil
}

// newAxis returns an axis with no values yet, and the text that lists them. A
// parameter or a stat hides an effect of the same name.
func newAxis(text string, subjects []*subject) (a *axis, list string, err error) {
	a = &axis{exprs: map[string]syntax.Expr{}}
	if a.name, list, a.percent, err = cutFor(text, subjects); err == nil {
		return a, list, nil
	}
	name, list, _ := strings.Cut(text, "=")
	a.name, a.ranks, a.percent = strings.TrimSpace(name), true, false
	for _, s := range subjects {
		switch _, unknown := s.pick(a.name); {
		case list == "" || strings.Contains(name, ":"):
		case unknown == nil:
			return a, list, nil
		case s.build != nil && !syntax.IsName(a.name):
			err = unknown
		}
	}
	return nil, "", err
}

// sameAs reports whether two axes vary one thing in s.
func (a *axis) sameAs(b *axis, s *subject) bool {
	if a.ranks && b.ranks {
		p, err := s.pick(a.name)
		q, _ := s.pick(b.name)
		return err == nil && p.Effect == q.Effect
	}
	return a.name == b.name || s.stat(a.name) != nil && s.stat(a.name) == s.stat(b.name)
}

func (j *job) tooManyCells() error {
	return fault.Limitf("this table is past the limit of %d cells; take a larger step, as in t=0..1000:10, or split the range", j.Limits.Cells)
}

// addValue adds a number, or any other expression, such as 2d6 or true.
func (j *job) addValue(ctx context.Context, a *axis, text string, subjects []*subject) error {
	e, err := j.parseExpr(text)
	if err != nil {
		return fault.Errorf("in --for: %w", err)
	}
	// An error here may be a name that only the subject knows; a real one comes again there.
	if _, ok, err := j.constant(ctx, e); err == nil && ok {
		x, err := j.vetted(ctx, a.name, text, subjects)
		a.values = append(a.values, num.Num(x))
		return err
	}
	value := num.Text(text)
	switch e := e.(type) {
	case *syntax.Bool:
		value = num.Bool(e.Value)
	case *syntax.Label:
		value = num.Text(e.Text)
	}
	a.values, a.exprs[value.String()] = append(a.values, value), e
	return nil
}

// addRange adds the values of "lo..hi" or "lo..hi:step". The step is 1 unless it
// is given, or 1% on an axis in percent.
func (j *job) addRange(ctx context.Context, a *axis, text string, subjects []*subject, room int) error {
	ends, stepText, stepped := strings.Cut(text, ":")
	if !stepped {
		if stepText = "1"; a.percent {
			stepText = "1%"
		}
	}
	loText, hiText, _ := cutRange(ends)
	var parts [3]num.Rat
	for i, part := range [...]string{loText, hiText, stepText} {
		var err error
		if parts[i], err = j.vetted(ctx, a.name, part, subjects); err != nil {
			return err
		}
	}
	lo, hi, step := parts[0], parts[1], parts[2]
	span := hi.Sub(lo)
	switch {
	case step.Sign() == 0:
		return fault.Inputf("the step of %s cannot be 0", text)
	case span.Sign()*step.Sign() < 0:
		return fault.Inputf("%s runs against its step; write %s..%s, or give a step of the other sign", text, hiText, loText)
	case !stepped && !span.Div(step).IsInt():
		return fault.Inputf("steps of %s do not lead to the end of %s; give a step, as in %[2]s:%s", stepText, text, span.Div(num.Int(10)).Decimal())
	}
	steps, ok := span.Div(step).Floor().Int64()
	if !ok || steps >= int64(room-len(a.values)) {
		return j.tooManyCells()
	}
	if size := int64(lo.Bits() + step.Bits()); size*steps > 1<<30 {
		return fault.Limitf("the numbers of %s are past the limit of 128 MB in all; use fewer or shorter ones", a.name)
	}
	for i := range steps + 1 {
		a.values = append(a.values, num.Num(lo.Add(step.Mul(num.Int(i)))))
	}
	return nil
}

// apply returns s at the axis's i-th value.
func (a *axis) apply(s *subject, i int) (*subject, error) {
	if a.ranks {
		return s.atRank(a.name, a.text(i))
	}
	if v := a.values[i]; v.Kind() != num.Number {
		return s.at(a.name, a.exprs[v.String()])
	}
	x, _ := a.values[i].Rat()
	return s.atNumber(a.name, x)
}

// numeric reports whether every value is a number, so that the axis can be drawn to scale.
func (a *axis) numeric() bool { return len(a.exprs) == 0 }

func (a *axis) cell(i int) report.Cell {
	if v := a.values[i]; a.percent && v.Kind() == num.Number {
		return report.Percent(v.Figure())
	}
	return report.Outcome(a.values[i])
}

// text returns the i-th value as it would be typed.
func (a *axis) text(i int) string {
	if x, ok := a.values[i].Rat(); ok && a.values[i].Kind() == num.Number {
		return typed(x, a.percent)
	}
	return a.values[i].String()
}

// typed returns x as a user would type it.
func typed(x num.Rat, percent bool) string {
	if text := x.Mul(num.Int(100)).Decimal(); percent && !strings.Contains(text, "/") {
		return text + "%"
	}
	return x.Decimal()
}
