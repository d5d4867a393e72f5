package subject

import (
	"context"
	"strings"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/syntax"
)

const optionFor option = "for"

// An Axis is one --for: a name, and the values that it takes.
type Axis struct {
	Name    string
	ranks   bool        // name is an effect, and the values are its ranks
	Percent bool        // its values are shown in percent
	Values  []num.Value // a value that is no plain number is a label, as it was typed
	exprs   map[string]syntax.Expr
}

// An Interval is a --for that is searched, rather than stepped through.
type Interval struct {
	Name    string
	Lo, Hi  num.Rat
	Percent bool
}

// Where names a point of the interval: "x=5%".
func (in Interval) Where(x num.Rat) string { return in.Name + "=" + typed(x, in.Percent) }

// cutFor splits "t=1..20", and checks that some subject uses the name.
func (l *Loader) cutFor(text string) (name, values string, percent bool, err error) {
	name, values, ok := strings.Cut(text, "=")
	name = strings.TrimSpace(name)
	if !ok || !syntax.IsName(name) || strings.TrimSpace(values) == "" {
		return "", "", false, fault.Inputf("%s cannot read %q; write a name and its values, such as t=1..20", optionFor, text)
	}
	percent = strings.Contains(values, "%")
	for i, s := range l.Subjects {
		if percent && s.ownLife(name) {
			l.Subjects[i] = new(*s)
			l.Subjects[i].lifeInPercent = true
		}
		percent = percent || s.isPercent(name)
	}
	return name, values, percent, CheckNames(l.Subjects, name)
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
func (l *Loader) vetted(ctx context.Context, name, text string) (num.Rat, error) {
	x, err := l.Number(ctx, optionFor, text)
	if err != nil {
		return x, err
	}
	e, _ := l.ParseExpr(text) // Number has parsed it once
	for _, s := range l.Subjects {
		if stat := s.Stat(name); stat != nil {
			note, err := stat.Vet(e)
			if err != nil {
				return x, err
			}
			l.Note(note)
		}
	}
	return x, nil
}

// Interval reads the one --for of a search.
func (l *Loader) Interval(ctx context.Context, command string, texts []string) (in Interval, err error) {
	defer func() { err = fault.In(optionFor, err) }()
	if len(texts) != 1 {
		return in, fault.Inputf("%s needs one %s, with the interval to search, such as %s", command, optionFor, optionFor.Set("x=0..1"))
	}
	var values string
	if in.Name, values, in.Percent, err = l.cutFor(texts[0]); err != nil {
		return in, err
	}
	lo, hi, ok := cutRange(values)
	if !ok || strings.Contains(hi, ":") || len(SplitAll([]string{values})) > 1 {
		return in, fault.Inputf("here %s is an interval, with no step or list; write %s=LOW..HIGH", optionFor, in.Name)
	}
	if in.Lo, err = l.vetted(ctx, in.Name, lo); err != nil {
		return in, err
	}
	if in.Hi, err = l.vetted(ctx, in.Name, hi); err != nil {
		return in, err
	}
	if in.Lo.Cmp(in.Hi) >= 0 {
		return in, fault.Inputf("%s must run from a lower number to a higher one", optionFor.Set(texts[0]))
	}
	return in, nil
}

// Axis reads one --for of a table. It refuses more than room values.
func (l *Loader) Axis(ctx context.Context, text string, room int) (_ *Axis, err error) {
	defer func() { err = fault.In(optionFor, err) }()
	a, list, err := l.newAxis(text)
	if err != nil {
		return nil, err
	}
	for i, item := range SplitAll([]string{list}) {
		if i > 0 && len(item) >= 3 && item[0] == '0' && strings.Trim(item[:3], "0123456789") == "" {
			return nil, fault.Inputf("in %s, a comma separates values; leave out the thousands separator", optionFor.Set(text))
		}
		if _, _, ok := cutRange(item); ok {
			err = l.addRange(ctx, a, item, room)
		} else {
			err = l.addValue(ctx, a, item)
		}
		if err != nil {
			return nil, err
		}
	}
	switch {
	case len(a.Values) == 0:
		return nil, fault.Inputf("%s has no values", optionFor.Set(text))
	case len(a.Values) > room:
		return nil, l.tooManyCells()
	}
	return a, nil
}

// newAxis returns an axis with no values yet, and the text that lists them. A
// parameter or a stat hides an effect of the same name.
func (l *Loader) newAxis(text string) (a *Axis, list string, err error) {
	a = &Axis{exprs: map[string]syntax.Expr{}}
	a.Name, list, a.Percent, err = l.cutFor(text)
	if err == nil {
		return a, list, nil
	}
	name, list, _ := strings.Cut(text, "=")
	a.Name, a.ranks, a.Percent = strings.TrimSpace(name), true, false
	for _, s := range l.Subjects {
		switch _, unknown := s.Pick(a.Name); {
		case list == "" || strings.Contains(name, ":"):
		case unknown == nil:
			return a, list, nil
		case s.Build != nil && !syntax.IsName(a.Name):
			err = unknown
		}
	}
	return nil, "", err
}

// SameAs reports whether two axes vary one thing in s.
func (a *Axis) SameAs(b *Axis, s *Subject) bool {
	if a.ranks && b.ranks {
		p, err := s.Pick(a.Name)
		q, _ := s.Pick(b.Name)
		return err == nil && p.Effect == q.Effect
	}
	return a.Name == b.Name || s.Stat(a.Name) != nil && s.Stat(a.Name) == s.Stat(b.Name)
}

func (l *Loader) tooManyCells() error {
	return fault.Limitf("this table is past the limit of %d cells; take a larger step, as in t=0..1000:10, or split the range", l.Cells)
}

// addValue adds a number, or any other expression, such as 2d6 or true.
func (l *Loader) addValue(ctx context.Context, a *Axis, text string) error {
	e, err := l.ParseExpr(text)
	if err != nil {
		return fault.Errorf("in %s: %w", optionFor, err)
	}
	// An error here may be a name that only the subject knows; a real one comes again there.
	if _, ok, err := l.Constant(ctx, e); err == nil && ok {
		x, err := l.vetted(ctx, a.Name, text)
		a.Values = append(a.Values, num.Num(x))
		return err
	}
	value := num.Text(text)
	switch e := e.(type) {
	case *syntax.Bool:
		value = num.Bool(e.Value)
	case *syntax.Label:
		value = num.Text(e.Text)
	}
	a.Values, a.exprs[value.String()] = append(a.Values, value), e
	return nil
}

// addRange adds the values of "lo..hi" or "lo..hi:step". The step is 1 unless it
// is given, or 1% on an axis in percent.
func (l *Loader) addRange(ctx context.Context, a *Axis, text string, room int) error {
	ends, stepText, stepped := strings.Cut(text, ":")
	if !stepped && a.Percent {
		stepText = "1%"
	} else if !stepped {
		stepText = "1"
	}
	loText, hiText, _ := cutRange(ends)
	var parts [3]num.Rat
	for i, part := range [...]string{loText, hiText, stepText} {
		var err error
		if parts[i], err = l.vetted(ctx, a.Name, part); err != nil {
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
	if !ok || steps >= int64(room-len(a.Values)) {
		return l.tooManyCells()
	}
	if size := int64(lo.Bits() + step.Bits()); size*steps > 1<<30 {
		return fault.Limitf("the numbers of %s are past the limit of 128 MB in all; use fewer or shorter ones", a.Name)
	}
	for i := range steps + 1 {
		a.Values = append(a.Values, num.Num(lo.Add(step.Mul(num.Int(i)))))
	}
	return nil
}

// Apply returns s at the axis's i-th value.
func (a *Axis) Apply(s *Subject, i int) (*Subject, error) {
	if a.ranks {
		return s.atRank(a.Name, a.Text(i))
	}
	if v := a.Values[i]; v.Kind() != num.Number {
		return s.At(a.Name, a.exprs[v.String()])
	}
	x, _ := a.Values[i].Rat()
	return s.AtNumber(a.Name, x)
}

// Numeric reports whether every value is a number, so that the axis can be drawn to scale.
func (a *Axis) Numeric() bool { return len(a.exprs) == 0 }

// Text returns the i-th value as it would be typed.
func (a *Axis) Text(i int) string {
	if x, ok := a.Values[i].Rat(); ok && a.Values[i].Kind() == num.Number {
		return typed(x, a.Percent)
	}
	return a.Values[i].String()
}

// typed returns x as a user would type it.
func typed(x num.Rat, percent bool) string {
	if text := x.Mul(num.Int(100)).Decimal(); percent && !strings.Contains(text, "/") {
		return text + "%"
	}
	return x.Decimal()
}
