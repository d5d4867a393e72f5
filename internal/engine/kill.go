package engine

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/luck/luck/internal/analysis/kill"
	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/markov/passage"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/render/digits"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/rules"
	"github.com/luck/luck/internal/subject"
	"github.com/luck/luck/internal/syntax"
)

// The names through which a roll sees its target.
const (
	lifeLeft = rules.LifeLeft
	fullLife = rules.FullLife
)

type killOptions struct {
	Life string `json:"life" required:"true" help:"the target starts with <N> life, such as 45 or 1e13; it may read stats"`
	Rate string `json:"rate" help:"give the time too, at <N> hits a second; it may read stats"`
}

func hitsToKill(ctx context.Context, j *job, o killOptions) (*report.Report, error) {
	lives, rates, err := j.loadTargets(ctx, o)
	if err != nil {
		return nil, err
	}
	var overkills []num.Figure
	counts, err := j.countEach(ctx, lifeLeft, asDamage, func(r *varyingRoll, damage passage.Piecewise, effort dist.Options) (passage.Count, error) {
		k, err := kill.Hits(ctx, damage, lives[r.owner], effort)
		overkills = append(overkills, k.Overkill)
		return k.Count, err
	}, killing(lives))
	if err != nil {
		return nil, err
	}
	for _, others := range counts.others {
		overkills = append(overkills, others[0].Mean)
	}
	for i, owner := range counts.owners {
		a := &counts.data[i]
		a.Life, a.Overkill = report.Plain(num.Exactly(lives[owner])), &overkills[i]
		if rates == nil {
			continue
		}
		rate := num.Exactly(rates[owner])
		a.Rate, a.Seconds = report.Plain(rate), new(a.Mean.Div(rate))
		if a.Against != nil { // from the change in hits, which keeps its pairing of simulated runs
			slower := num.Figure(counts.data[*a.Against].Rate).Div(rate)
			a.SecondsChange = new(a.Change.Mul(slower).Add(slower.Sub(num.Exactly(num.Int(1)))))
		}
	}
	return j.killReport(counts, lives, rates), nil
}

// loadTargets loads the subjects, and works out --life and --rate for each. There are
// no rates if that is absent.
func (j *job) loadTargets(ctx context.Context, o killOptions) (lives, rates []num.Rat, err error) {
	if strings.TrimSpace(o.Life) == "" {
		return nil, nil, fault.Inputf("kill needs the target's life, as in %s", option("life").Set("1000"))
	}
	text, err := j.Count("life", o.Life)
	if err != nil {
		return nil, nil, err
	}
	life, err := j.Quantity(option("life"), text)
	if err != nil {
		return nil, nil, err
	}
	rate, err := j.Quantity(option("rate"), cmp.Or(o.Rate, "1"))
	if err != nil {
		return nil, nil, err
	}
	if slices.Contains(slices.Concat(life.Reads, rate.Reads), lifeLeft) {
		return nil, nil, fault.Inputf("%s and %s are worked out once, so they cannot read life, which changes with each hit", option("life"), option("rate"))
	}
	if err := j.Load(ctx); err != nil {
		return nil, nil, err
	}
	// A game warns that an effect which reads life sees a full one elsewhere.
	j.Withdraw(func(note fault.Note) bool { return note.Kind == fault.FullLife })
	for i, s := range j.Subjects {
		if s = s.Unhurt(); s.Binds(lifeLeft) {
			return nil, nil, fault.Inputf("%s, hit by hit; set the life at the start with %s, and that of an unhurt target with max_life%s",
				fault.Typed("kill gives life its value").Or("clear the stat life, which falls here"), option("life"), fault.Typed("=N"))
		}
		start, err := startingLife(ctx, life, s)
		if err != nil {
			return nil, nil, j.forSubject(s, life, err)
		}
		if !s.Sets(fullLife) {
			s = s.Seeing(fullLife, &syntax.Number{Value: start})
		}
		j.Subjects[i], lives = s, append(lives, start)
		if o.Rate != "" {
			hits, err := rate.RateOf(ctx, s.Seeing(lifeLeft, &syntax.Number{Value: start}))
			if err != nil {
				return nil, nil, j.forSubject(s, rate, err)
			}
			rates = append(rates, hits)
		}
	}
	return lives, rates, nil
}

func startingLife(ctx context.Context, q *subject.Quantity, s *subject.Subject) (num.Rat, error) {
	// Definitions that read these two must compile, though neither has its value yet.
	for _, name := range []string{lifeLeft, fullLife} {
		if !s.Sets(name) && !slices.Contains(q.Reads, name) {
			s = s.Seeing(name, &syntax.Label{Text: name})
		}
	}
	life, err := q.Of(ctx, s)
	switch {
	case err != nil:
	case life.Sign() <= 0:
		err = fault.Inputf("%s must be above 0, or the target is dead already", option("life"))
	case life.Float() > 1e150 || life.Float() < 1e-150:
		err = fault.Limitf("%s is past the limit of 1e-150 to 1e150", option("life"))
	}
	return life, err
}

// forSubject says whose value of an option is at fault, if that could be in doubt.
func (j *job) forSubject(s *subject.Subject, q *subject.Quantity, err error) error {
	if len(j.Subjects) == 1 || len(q.Reads) == 0 {
		return err
	}
	return subject.For(s.Title(), err)
}

func asDamage(r *varyingRoll, _ num.Rat, d *dist.Dist) (*dist.Dist, error) {
	if d.Kind() == num.Label {
		return nil, fault.Inputf("%s gives labels, and kill needs an amount of damage", r.label)
	}
	if d.Kind() == num.List {
		return nil, fault.Inputf("%s gives a list, and kill needs an amount of damage; for the sum of its items write total(…)", r.label)
	}
	if d.Kind() == num.Truth {
		r.notes.Add(0, fault.Notef("%s is true or false, so a hit deals 1 or 0.", r.label))
	}
	return d, nil
}

func (j *job) killReport(t *countSet, lives, rates []num.Rat) *report.Report {
	r := &report.Report{Data: &report.Kill{Answers: t.data}, Verdict: j.killVerdict(t)}
	differ := func(xs []num.Rat) bool {
		return slices.ContainsFunc(xs, func(x num.Rat) bool { return !x.Equal(xs[0]) })
	}
	title, columns := "Hits to take "+digits.Cell(report.Number(num.Exactly(lives[0])))+" life", []string{"seconds", "overkill"}
	ownLives, ownRates := differ(lives), differ(rates)
	if ownLives {
		title, columns = "Hits to kill", append(columns, "life")
	}
	if ownRates {
		columns = append(columns, "rate", "change in time")
	}
	summary := j.countSummary(t, "mean hits", columns, func(a report.Answer) []report.Cell {
		cells := []report.Cell{optional(report.Number, a.Seconds), report.Rough(*a.Overkill)}
		if ownLives {
			cells = append(cells, report.Number(num.Figure(a.Life)).AsGiven())
		}
		if ownRates {
			cells = append(cells, report.Number(num.Figure(a.Rate)), optional(report.Change, a.SecondsChange))
		}
		return cells
	})
	if ownRates { // fewer hits are no longer sooner
		copy(summary.Columns[slices.Index(summary.Columns, "change"):], []string{"change in hits", "fewer hits", "more hits"})
	}
	r.Add(report.Heading(title), summary, t.milestones("dead by hit"))
	r.Add(j.countCharts(t, "hits", title)...)
	r.Add(j.captions(t.answers)...)
	return r
}
