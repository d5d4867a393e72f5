package engine

import (
	"context"
	"slices"
	"strings"

	"github.com/luck/luck/internal/analysis/drop"
	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/markov/passage"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/render/digits"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/subject"
)

const (
	tryNumber = "n" // the name through which a rate sees the streak
	mostTries = 1e18
)

// A dropGoal is what drop's flags ask.
type dropGoal struct {
	tries         int64 // -1 if none were given
	got           int64 // drops in those tries; -1 if that was not said
	copies, since int64
}

type dropOptions struct {
	Tries      string `json:"tries" help:"give the chance of being done within <N> more tries"`
	Got        string `json:"got" help:"say how lucky <K> drops in those tries are"`
	Copies     string `json:"copies" help:"wait for <K> successes, in place of one"`
	Since      string `json:"since" help:"<N> tries have failed since the last success"`
	RoundTries bool   `json:"round_tries" help:"give CSV a few hundred rows, at round numbers of tries"`
}

func triesToDrop(ctx context.Context, j *job, o dropOptions) (*report.Report, error) {
	h, err := j.dropGoal(ctx, o)
	if err != nil {
		return nil, err
	}
	if len(j.Args) == 0 {
		return nil, fault.Inputf("drop needs the chance of one try, such as 1/5000 or 0.5%%")
	}
	if err := j.Load(ctx); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(j.Subjects, func(s *subject.Subject) bool { return s.Binds(tryNumber) }) {
		return nil, fault.Inputf("drop gives n its value, try by try; say how many tries have failed already with %s", option("since"))
	}
	var drops []*drop.Drop
	t, err := j.countEach(ctx, tryNumber, asRate, func(_ *varyingRoll, rate passage.Piecewise, effort dist.Options) (passage.Count, error) {
		d, err := drop.Tries(ctx, rate, h.copies, h.since, effort)
		if err != nil {
			return passage.Count{}, err
		}
		drops = append(drops, d)
		return d.Count, nil
	}, h.wait)
	if err != nil {
		return nil, err
	}
	for i, others := range t.others {
		if within := others[0].Mean; h.tries >= 0 {
			t.data[i].Within, t.data[i].Dry = &within, new(num.Exactly(num.Int(1)).Sub(within))
		}
		if h.since > 0 {
			t.data[i].Streak = &others[1].Mean
		}
		if h.got >= 0 {
			t.data[i].Expected, t.data[i].SoFew, t.data[i].SoMany = &others[2].Mean, &others[3].Mean, &others[4].Mean
		}
	}
	for i, d := range drops {
		a := &t.data[i]
		if j.Exact && d.Dist.Tier() != dist.Exact {
			j.Notef("The outcomes of %s are too many to list exactly. Figures that have a closed form are exact all the same.", a.Label)
		}
		if h.since > 0 {
			a.Streak = &d.Streak
		}
		if h.tries < 0 {
			continue
		}
		within, dry, err := d.After(h.tries)
		if err != nil {
			return nil, err
		}
		a.Within, a.Dry = &within, &dry
		if h.got < 0 {
			continue
		}
		haul, err := d.Haul(ctx, h.tries, h.got, dist.Options{Exact: j.Exact})
		if err != nil {
			return nil, err
		}
		a.Expected, a.SoFew, a.SoMany = &haul.Expected, &haul.SoFew, &haul.SoMany
	}
	r := j.dropReport(h, t, drops)
	if o.RoundTries {
		table, err := h.roundTries(t, drops)
		if err != nil {
			return nil, err
		}
		r.Blocks = slices.Insert(r.Blocks, 0, report.Block(table)) // before any other main table
	}
	return r, nil
}

func (j *job) dropGoal(ctx context.Context, o dropOptions) (dropGoal, error) {
	h := dropGoal{tries: -1, got: -1, copies: 1}
	for _, flag := range []struct {
		name        option
		text        string
		n           *int64
		least, most int64
	}{
		{"tries", o.Tries, &h.tries, 0, mostTries},
		{"got", o.Got, &h.got, 0, drop.MostCopies},
		{"copies", o.Copies, &h.copies, 1, drop.MostCopies},
		{"since", o.Since, &h.since, 0, mostTries},
	} {
		if flag.text == "" {
			continue
		}
		text, err := j.Count(flag.name, flag.text)
		if err != nil {
			return h, err
		}
		x, err := j.Number(ctx, flag.name, text)
		switch {
		case err != nil:
			return h, err
		case !x.IsInt() || x.Cmp(num.Int(flag.least)) < 0:
			return h, fault.Inputf("%s takes a whole number from %d up, not %s", flag.name, flag.least, flag.text)
		case x.Cmp(num.Int(flag.most)) > 0:
			return h, fault.Limitf("%s is past the limit of %s", flag.name, digits.Cell(report.Count(flag.most)))
		}
		*flag.n, _ = x.Int64()
	}
	switch {
	case h.got >= 0 && h.tries < 0:
		return h, fault.Inputf("%s needs the number of tries that those drops took: %s", option("got"), option("tries").Set(3000))
	case h.got > h.tries:
		return h, fault.Inputf("%s is more than %s, and a try brings one drop at most", option("got").Set(h.got), option("tries").Set(h.tries))
	}
	return h, nil
}

// asRate returns whether try n succeeds, given a truth value or a chance.
func asRate(r *varyingRoll, n num.Rat, d *dist.Dist) (*dist.Dist, error) {
	if d.Kind() == num.Truth {
		return d, nil
	}
	if d.Kind() == num.Label {
		return nil, fault.Inputf("%s gives labels; ask for the chance of one, with == \"label\"", r.label)
	}
	if d.Kind() == num.List {
		return nil, fault.Inputf("%s gives a list, and drop needs a chance; ask something of it that is true or false, as in 6 in pool(3, d6)", r.label)
	}
	one, later := num.Exactly(num.Int(1)), r.reads && n.Cmp(num.Int(1)) > 0
	below, _ := d.Min().Sign()
	above, _ := d.Max().Cmp(one)
	v, single := d.Only()
	switch {
	case d.Min().Missing() || d.Max().Missing():
	case below >= 0 && above <= 0:
		return dist.Chance(d.Mean().Value()), nil
	case later && single && above > 0:
		r.notes.Add(0, fault.Notef("The rate of %s grows past 100%%, which counts as certain.", r.label))
		return dist.Chance(one.Value()), nil
	case later && below < 0:
		return nil, fault.Inputf("%s is below 0 where n is %s; a chance lies from 0 to 100%%, so put it in max(0, …)", r.label, n)
	case single && above > 0 && v.Float() <= 100 && !r.reads && !strings.Contains(r.label, "%"):
		return nil, fault.Inputf("%s is not a chance; did you mean %s%% or 1/%[2]s?", r.label, digits.Cell(report.Outcome(v)))
	case single && above > 0 && !r.reads && subject.IsNumeral(r.label):
		return nil, fault.Inputf("%s is not a chance; did you mean 1/%[1]s?", r.label)
	}
	return nil, fault.Inputf("%s is not a chance; give a rate from 0 to 100%%, such as 1/5000, or something that is true or false, such as 'd20 == 20'", r.label)
}
