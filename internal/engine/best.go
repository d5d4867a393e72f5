package engine

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/luck/luck/internal/analysis/best"
	"github.com/luck/luck/internal/eval"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/rules"
	"github.com/luck/luck/internal/subject"
)

const (
	usualTop    = 10
	mostTop     = 1000
	mostPoints  = 1_000_000_000
	mostOffered = 300 // effects or stats to choose among
	// evaluationCost is the steps that any evaluation takes besides those it counts.
	evaluationCost = 25_000
	// unansweredCost keeps the search short where no choice seems to have an answer.
	unansweredCost = 1_000_000
)

type bestOptions struct {
	Choose int      `json:"choose" help:"choose <K> effects (default 1)"`
	From   []string `json:"from" completes:"effects" help:"choose among these <EFFECTS>, separated by commas"`
	Spend  int      `json:"spend" help:"split <N> points"`
	On     []string `json:"on" completes:"stat=" help:"what one point adds to a stat or parameter: <NAME=AMOUNT>"`
	AimOptions
	Top        int  `json:"top" help:"list the best <N> (default 10)"`
	Exhaustive bool `json:"exhaustive" help:"try every choice, however long it takes"`
	subject.FightOptions
}

type bestJob struct {
	*job
	bestOptions
}

func rankChoices(ctx context.Context, common *job, options bestOptions) (*report.Report, error) {
	j := bestJob{common, options}
	if err := j.vetBest(); err != nil {
		return nil, err
	}
	if err := j.Load(ctx); err != nil {
		return nil, err
	}
	var found []*shortlist
	for i, s := range j.Subjects {
		o, err := j.offer(ctx, s)
		if err != nil {
			return nil, s.Blame(err)
		}
		list, err := j.rank(ctx, o, j.Part(i, len(j.Subjects)))
		if err != nil {
			return nil, s.Blame(err)
		}
		found = append(found, list)
	}
	return bestReport(j.Labels(), found), nil
}

func (j bestJob) spending() bool { return j.Spend != 0 || len(j.On) > 0 }

func (j bestJob) vetBest() error {
	switch {
	case j.spending() && (j.Choose != 0 || len(j.From) > 0):
		return fault.Inputf("best takes %s and %s, or %s and %s, but not both; add the winner of one to the subject, and ask the other",
			option("choose"), option("from"), option("spend"), option("on"))
	case j.Choose < 0:
		return fault.Inputf("%s must be 1 or more", option("choose"))
	case j.spending() && j.Spend <= 0:
		return fault.Inputf("%s needs %s, with 1 or more points", option("on"), option("spend").Set("N"))
	case j.spending() && len(subject.SplitAll(j.On)) == 0:
		return fault.Inputf("%s needs to know what a point buys, such as %s %s", option("spend"), option("on").Set("chc=1%"), option("on").Set("chd=2%"))
	case j.Spend > mostPoints:
		return fault.Limitf("%s is past the limit of %d points; make each point buy more", option("spend").Set(j.Spend), mostPoints)
	case j.Top < 0:
		return fault.Inputf("%s must be 1 or more", option("top"))
	case j.Top > mostTop:
		return fault.Limitf("%s is past the limit of %d", option("top").Set(j.Top), mostTop)
	}
	return nil
}

// A shortlist is the answer for one subject.
type shortlist struct {
	*offer
	*best.Ranking
	base   num.Figure // missing if the subject has no answer as it is
	chance bool       // its answer is a truth value

	simulated bool
	clear     bool // the first choice was simulated, and its interval overlapped no other
}

// rank searches an offer. A choice for which the subject has no answer, such as a
// chance above 100%, is left out with a note.
func (j bestJob) rank(ctx context.Context, o *offer, progress func(float64)) (*shortlist, error) {
	list := &shortlist{offer: o}
	var err error
	list.base, err = o.subject.Mean(ctx)
	if err != nil && !errors.Is(err, eval.ErrDivision) && !o.spends {
		return nil, err
	}
	cost, answered, failure := o.cost(ctx)
	switch {
	case failure != nil:
		return nil, failure
	case !answered && err != nil && !errors.Is(err, eval.ErrDivision):
		return nil, err // the fault is in the subject, not in a choice
	case !answered:
		cost = unansweredCost
	}
	problem := best.Problem{
		Most: o.most, Total: o.total, Cost: cost, Key: o.key,
		Top: cmp.Or(j.Top, usualTop), Lowest: o.lowest, Exhaustive: j.Exhaustive, Progress: progress,
		Mean: func(ctx context.Context, choice []int) (num.Figure, error) {
			mean, err := o.mean(ctx, choice)
			if fault.IsRefusal(err) {
				err = nil
			}
			return mean, err
		},
	}
	if list.Ranking, err = best.Search(ctx, problem); err != nil {
		return nil, err
	}
	if list.Void != nil {
		_, err := o.mean(ctx, list.Void)
		if len(list.Best) == 0 || !fault.IsRefusal(err) {
			return nil, err
		}
		j.Note(o.subject.Notef("Choices that have no answer are left out, such as this one %s.", fault.FirstLine(err)))
	}
	switch {
	case list.Complete:
	case list.Choices <= best.MostChoices:
		j.Note(o.subject.Notef("The choices were too many to try, so a better one may exist; %s tries them all.", option("exhaustive")))
	default:
		j.Note(o.subject.Notef("The choices were too many to try, so a better one may exist; offer fewer for a proof."))
	}
	if j.simulated() {
		if err := j.measureAgain(ctx, list); err != nil {
			return nil, err
		}
	}
	return list, j.reviewWinner(ctx, list)
}

// measureAgain replaces the simulated means of a shortlist by those of fresh runs. The
// first ones were picked for being high, so their intervals would not hold.
func (j bestJob) measureAgain(ctx context.Context, list *shortlist) error {
	fresh := subject.Simulation{Runs: j.Simulation.Runs, Seed: ^j.Simulation.Seed}
	means, err := j.Means(ctx, len(list.Best), nil, func(i int) (*subject.Subject, string, error) {
		s, err := list.taking(list.Best[i].Choice)
		if err != nil {
			return nil, "", err
		}
		return s.Simulating(fresh), list.describe(list.Best[i].Choice), nil
	})
	if err != nil {
		return err
	}
	for i, mean := range means {
		list.Best[i].Mean = mean.Figure
	}
	list.clear, list.Proved, list.simulated = list.Proved, false, true
	j.Notef("The order comes of one set of runs and the figures of another, so that a choice's luck in the first does not flatter it.")
	return nil
}

func (o *offer) mean(ctx context.Context, choice []int) (mean num.Figure, err error) {
	s, err := o.taking(choice)
	if err == nil {
		mean, err = s.Mean(ctx)
	}
	if errors.Is(err, fault.Input) {
		err = fault.Errorf("with %s: %w", o.describe(choice), err)
	}
	return mean, err
}

// cost returns the steps that the dearest of a few choices takes, and whether any of
// them has an answer. It fails if that answer is of a kind that has no mean.
func (o *offer) cost(ctx context.Context) (steps float64, answered bool, err error) {
	for _, choice := range o.samples() {
		s, err := o.taking(choice)
		if err != nil {
			return 0, false, err
		}
		result, err := s.Needing(eval.MeanOnly).Evaluate(ctx)
		if err != nil {
			continue // the search will meet it again
		}
		if len(result.Answers) != 1 || result.Answers[0].Kind().Nominal() {
			_, err := s.Mean(ctx)
			return 0, false, err
		}
		steps, answered = max(steps, evaluationCost+result.Work), true
	}
	return steps, answered, nil
}

// samples returns a few choices, spread over the items.
func (o *offer) samples() (choices [][]int) {
	n := len(o.most)
	for start := 0; start < n; start += max(n/3, 1) {
		choice := make([]int, n)
		for i, left := start, o.total; left > 0; i = (i + 1) % n {
			units := min(left, max(o.total/n, 1), o.most[i]-choice[i])
			choice[i], left = choice[i]+units, left-units
		}
		choices = append(choices, choice)
	}
	return choices
}

// reviewWinner notes what the best choice rests on, and any part of it that does harm.
func (j bestJob) reviewWinner(ctx context.Context, list *shortlist) error {
	winner := list.Best[0]
	s, err := list.taking(winner.Choice)
	if err != nil {
		return err
	}
	var notes subject.NoteSet
	answer, err := s.Needing(eval.MeanOnly).Only(ctx, 0, &notes)
	if err != nil {
		return err
	}
	list.chance = answer.Kind() == num.Truth
	j.Note(append(s.Notes(ctx), notes.List()...)...)
	var chosen []rules.Pick
	for i, units := range winner.Choice {
		if units == 0 || list.spends {
			continue
		}
		chosen = append(chosen, list.picks[i])
		fewer := slices.Clone(winner.Choice)
		fewer[i]--
		mean, err := list.mean(ctx, fewer)
		if err != nil && !errors.Is(err, fault.Input) {
			return err
		}
		if sign, sure := mean.Cmp(winner.Mean); sure && sign != 0 && sign < 0 == list.lowest {
			j.Note(s.Notef("The best choice does better without %s, which is there only to make up the %d.", list.names[i], list.total))
		}
	}
	j.Note(classNotes(chosen, list.classes, len(j.From) > 0)...)
	return nil
}
