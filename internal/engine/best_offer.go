package engine

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/rules"
	"github.com/luck/luck/internal/subject"
	"github.com/luck/luck/internal/syntax"
)

// An offer is what best may choose among: effects, or stats to spend points on. A
// choice gives the units taken of each.
type offer struct {
	subject *subject.Subject
	names   []string
	most    []int
	total   int
	spends  bool
	lowest  bool
	classes []string     // the character's, if they were given
	picks   []rules.Pick // unless it spends
	taking  func(choice []int) (*subject.Subject, error)
	key     func(choice []int) string // may be nil
}

func (o *offer) describe(choice []int) string {
	var parts []string
	for i, units := range choice {
		switch {
		case o.spends:
			parts = append(parts, strconv.Itoa(units)+" on "+o.names[i])
		case units == 1:
			parts = append(parts, o.names[i])
		case units > 1:
			parts = append(parts, o.names[i]+" ×"+strconv.Itoa(units))
		}
	}
	return strings.Join(parts, ", ")
}

func (j bestJob) offer(ctx context.Context, s *subject.Subject) (*offer, error) {
	if n := len(subject.SplitAll(j.On)) + len(subject.SplitAll(j.From)); n > mostOffered {
		return nil, fault.Limitf("%d things to choose among are past the limit of %d", n, mostOffered)
	}
	o := &offer{subject: s}
	var err error
	if o.lowest, err = j.seeksLowest(s, j.AimOptions); err != nil {
		return nil, err
	}
	if o.classes, err = classesOf(s, j.AimOptions); err != nil {
		return nil, err
	}
	if j.spending() {
		return j.offerPoints(ctx, o)
	}
	return j.offerEffects(ctx, o)
}

func (j bestJob) offerPoints(ctx context.Context, o *offer) (*offer, error) {
	s := o.subject
	o.total, o.spends = j.Spend, true
	var amounts []num.Rat
	for _, text := range subject.SplitAll(j.On) {
		c, err := j.ParseChange(text)
		if err != nil {
			return nil, fault.Errorf("in %s: %w", option("on"), err)
		}
		if err := j.VetShift(s, c); err != nil {
			return nil, err
		}
		amount, ok, err := j.Constant(ctx, c.Value)
		switch {
		case err != nil:
			return nil, fault.Errorf("in %s: %w", option("on"), err)
		case !ok:
			return nil, fault.Inputf("%s: a point must buy one exact amount", option("on").Set(text))
		case slices.Contains(o.names, c.Name):
			return nil, fault.Inputf("%s names %s twice", option("on"), c.Name)
		case c.Op == syntax.SubAssign:
			amount = amount.Neg()
		}
		o.names, o.most, amounts = append(o.names, c.Name), append(o.most, j.Spend), append(amounts, amount)
	}
	o.taking = func(choice []int) (next *subject.Subject, err error) {
		next = s
		for i, points := range choice {
			if points > 0 && err == nil {
				next, err = next.Raise(next.Shift(o.names[i], amounts[i].Mul(num.Int(int64(points)))))
			}
		}
		return next, err
	}
	return o, nil
}

func (j bestJob) offerEffects(ctx context.Context, o *offer) (*offer, error) {
	s := o.subject
	o.total = cmp.Or(j.Choose, 1)
	specs := subject.SplitAll(j.From)
	if len(specs) == 0 {
		if s.Build == nil {
			return nil, fault.Inputf("best needs a subject from a game, whose effects it can %s among, "+
				"or points to split, such as %s %s %s", option("choose"), option("spend").Set("10"), option("on").Set("hit=1"), option("on").Set("bonus=1"))
		}
		for _, pick := range j.SpareEffects(s, func(e *rules.Effect) bool { return e.Suits(o.classes) }) {
			specs = append(specs, slices.Repeat([]string{pick.String()}, min(s.FreeCopies(pick.Effect), o.total, mostOffered))...)
		}
	}
	var picks []rules.Pick
	available := 0
	for _, spec := range specs {
		pick, err := j.Candidate(ctx, s, spec)
		if err != nil {
			return nil, err
		}
		switch i := slices.Index(picks, pick); {
		case i < 0:
			picks, o.names, o.most = append(picks, pick), append(o.names, spec), append(o.most, 1)
		case o.most[i] < pick.Effect.Copies:
			o.most[i]++
		default:
			j.Notef("%s is offered more often than its copies can count, so the spare ones are left out.", pick)
			continue
		}
		available++
	}
	switch {
	case len(picks) > mostOffered:
		return nil, fault.Limitf("the game's %d effects are past the limit of %d to choose among; name some with %s", len(picks), mostOffered, option("from"))
	case available < o.total && len(j.From) > 0:
		return nil, fault.Inputf("%s is more than the %d that %s offers", option("choose").Set(o.total), available, option("from"))
	case available < o.total:
		return nil, fault.Inputf("%s is more than the %d effects that bear on %s and are not on already", option("choose").Set(o.total), available, s.Title())
	}
	o.picks = picks
	o.taking = func(choice []int) (*subject.Subject, error) {
		chosen := make([]rules.Pick, 0, o.total)
		for i, copies := range choice {
			for range copies {
				chosen = append(chosen, picks[i])
			}
		}
		return s.With(chosen...)
	}
	o.key = func(choice []int) string {
		next, err := o.taking(choice)
		if err != nil {
			return err.Error() // which the evaluation will meet again
		}
		return next.Build.Key(next.Reached)
	}
	return o, nil
}
