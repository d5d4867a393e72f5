package engine

import (
	"cmp"
	"context"
	"math/bits"
	"slices"
	"strings"

	"github.com/luck/luck/internal/analysis/schedule"
	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/rules"
	"github.com/luck/luck/internal/subject"
	"github.com/luck/luck/internal/syntax"
)

const mostBuffNotes = 20

// A timedBuff is an effect, or a change, that lasts for some seconds.
type timedBuff struct {
	schedule.Buff
	name   string // as typed
	pick   rules.Pick
	change *subject.Change // if it is no effect
}

// A buffPlan is the answer for one subject.
type buffPlan struct {
	*schedule.Timing
	buffs         []timedBuff
	seconds, rate num.Rat           // the rate is that with no buff
	pace          *subject.Quantity // gives the rate under any buffs
	base          num.Figure        // the fight's total with no buff
	lowest        bool              // the gains of Timing are losses
	exhaustive    bool
	simulated     bool
}

type planOptions struct {
	Use   []string `json:"use" completes:"effects" help:"time these <BUFFS>, each NAME[:RANK][@SECONDS[/COOLDOWN]]"`
	Fight string   `json:"fight" required:"true" help:"the fight lasts <SECONDS>; 5m and 1:30 work too"`
	Rate  string   `json:"rate" help:"the subject is rolled <N> times a second; it may read stats, which buffs may change (default 1)"`
	AimOptions
	Exhaustive bool `json:"exhaustive" help:"search every schedule, however long it takes"`
}

func plan(ctx context.Context, j *job, o planOptions) (*report.Report, error) {
	if strings.TrimSpace(o.Fight) == "" {
		return nil, fault.Inputf("plan needs the fight's length in seconds, such as %s", option("fight").Set("300"))
	}
	seconds, err := j.TimeSpan(ctx, option("fight"), o.Fight)
	if err != nil {
		return nil, err
	}
	pace, err := j.Quantity(option("rate"), cmp.Or(o.Rate, "1"))
	if err != nil {
		return nil, err
	}
	if err := j.Load(ctx); err != nil {
		return nil, err
	}
	var plans []*buffPlan
	for i, s := range j.Subjects {
		p := &buffPlan{seconds: seconds, pace: pace, exhaustive: o.Exhaustive}
		if p.lowest, err = j.seeksLowest(s, o.AimOptions); err != nil {
			return nil, err
		}
		classes, err := classesOf(s, o.AimOptions)
		if err != nil {
			return nil, err
		}
		if p.rate, err = pace.RateOf(ctx, s); err != nil {
			return nil, j.forSubject(s, pace, err)
		}
		if p.buffs, err = j.timedBuffs(ctx, s, subject.SplitAll(o.Use), classes); err != nil {
			return nil, s.Blame(err)
		}
		if err := j.schedule(ctx, s, p, j.Part(2*i, 2*len(j.Subjects)), j.Part(2*i+1, 2*len(j.Subjects))); err != nil {
			return nil, s.Blame(err)
		}
		var used []rules.Pick
		for _, use := range p.Best.Uses {
			used = append(used, p.buffs[use.Buff].pick)
		}
		j.Note(classNotes(used, classes, len(o.Use) > 0)...)
		plans = append(plans, p)
	}
	return planReport(j.Labels(), plans), nil
}

// schedule works out the mean under each set of buffs, and then when to use them.
func (j *job) schedule(ctx context.Context, s *subject.Subject, p *buffPlan, evaluating, searching func(float64)) error {
	means, err := j.Means(ctx, 1<<len(p.buffs), evaluating, func(set int) (*subject.Subject, string, error) { return p.buffed(s, set) })
	if err != nil {
		return err
	}
	p.base = means[0].Mul(num.Exactly(p.rate.Mul(p.seconds)))
	e := schedule.Encounter{
		Seconds: p.seconds, Extra: []num.Figure{num.Exactly(num.Rat{})},
		Exhaustive: p.exhaustive, Memory: budget.From(ctx).Limits().Memory, Progress: searching,
	}
	for set := 1; set < len(means); set++ {
		rate, err := p.rateWith(ctx, s, set)
		if err != nil {
			return err
		}
		e.Extra = append(e.Extra, p.signed(means[set].Mul(num.Exactly(rate)).Sub(means[0].Mul(num.Exactly(p.rate)))))
	}
	for _, b := range p.buffs {
		e.Buffs = append(e.Buffs, b.Buff)
	}
	if p.Timing, err = schedule.Plan(ctx, e); err != nil {
		return err
	}
	if !p.Proved && !p.Ceiling.Missing() {
		j.Note(s.Notef("The schedules were too many to search, so a better one may exist; rounder times, fewer buffs or %s may settle it.", option("exhaustive")))
	}
	if j.simulated() {
		p.Proved, p.Ceiling, p.simulated = false, num.Figure{}, true
	}
	if len(p.Best.Uses) == 0 && p.lowest {
		j.Notef("No buff lowers the mean of %s.", s.Title())
	} else if len(p.Best.Uses) == 0 {
		j.Notef("No buff raises the mean of %s; if less is better, add %s.", s.Title(), option("lowest"))
	}
	// The obvious schedules are shown too, so what they rest on matters as well.
	sets := slices.Concat(p.Best.Sets, p.Together.Sets)
	slices.SortStableFunc(sets, func(a, b int) int { return bits.OnesCount(uint(a)) - bits.OnesCount(uint(b)) })
	told := map[string]bool{}
	for _, set := range sets {
		buffed, names, _ := p.buffed(s, set) // it has been evaluated
		for _, note := range buffed.Notes(ctx) {
			if !j.Noted(note) && !told[note.String()] && len(told) < mostBuffNotes {
				told[note.String()] = true
				j.Notef("With %s on: %s", names, note)
			}
		}
	}
	return nil
}

// rateWith returns the rate while a set of the buffs is on.
func (p *buffPlan) rateWith(ctx context.Context, s *subject.Subject, set int) (num.Rat, error) {
	if len(p.pace.Reads) == 0 {
		return p.rate, nil
	}
	buffed, names, _ := p.buffed(s, set) // it has been evaluated
	rate, err := p.pace.RateOf(ctx, buffed)
	if err != nil {
		err = fault.Errorf("with %s: %w", names, err)
	}
	return rate, err
}

// signed turns a change in the mean into a gain, or back.
func (p *buffPlan) signed(f num.Figure) num.Figure {
	if p.lowest {
		return f.Neg()
	}
	return f
}

// buffed returns s with a set of the buffs on, and their names.
func (p *buffPlan) buffed(s *subject.Subject, set int) (_ *subject.Subject, _ string, err error) {
	var names []string
	var picks []rules.Pick
	for i, b := range p.buffs {
		if set>>i&1 == 0 {
			continue
		}
		names = append(names, b.name)
		if b.change == nil {
			picks = append(picks, b.pick)
		} else if s, err = s.Apply(*b.change); err != nil {
			return nil, strings.Join(names, ", "), err
		}
	}
	s, err = s.With(picks...)
	return s, strings.Join(names, ", "), err
}

// timedBuffs returns those of --use or, with none, the effects of s's game that
// have a known duration.
func (j *job) timedBuffs(ctx context.Context, s *subject.Subject, specs, classes []string) (buffs []timedBuff, err error) {
	if len(specs) == 0 && s.Build != nil {
		for _, pick := range j.SpareEffects(s, func(e *rules.Effect) bool { return e.Duration.Sign() > 0 && e.Suits(classes) }) {
			specs = append(specs, pick.String())
		}
	}
	switch {
	case len(specs) == 0:
		return nil, fault.Inputf("plan needs the buffs to time, such as %s or %s: "+
			"an effect or a change, its seconds, and any cooldown", option("use").Set("fierce-eye@60/300"), option("use").Set("bonus+=5@20"))
	case len(specs) > schedule.MostBuffs:
		return nil, fault.Limitf("%d buffs are past the limit of %d; name fewer with %s, and put those that are always on in %s",
			len(specs), schedule.MostBuffs, option("use"), option("with"))
	}
	for _, spec := range specs {
		b, err := j.timedBuff(ctx, s, spec)
		if err != nil {
			return nil, err
		}
		buffs = append(buffs, b)
	}
	return buffs, nil
}

// timedBuff reads NAME[:RANK][@SECONDS[/COOLDOWN]], where a change may stand for the name.
func (j *job) timedBuff(ctx context.Context, s *subject.Subject, spec string) (b timedBuff, err error) {
	name, times, timed := strings.Cut(spec, "@")
	duration, cooldown, cools := strings.Cut(times, "/")
	b.name = strings.TrimSpace(name)
	if _, _, _, isChange := syntax.CutBinding(b.name); isChange {
		var c subject.Change
		c, err = j.ParseChange(b.name)
		if err == nil {
			b.change, err = &c, j.VetShift(s, c)
		}
	} else {
		b.pick, err = j.Candidate(ctx, s, b.name)
		if err != nil {
			return b, err
		}
		b.Duration, b.Cooldown = b.pick.Effect.Duration, b.pick.Effect.Cooldown
	}
	if err == nil && timed && (duration != "" || !cools) {
		b.Duration, err = j.TimeSpan(ctx, fault.Notef("the duration in %s", option("use").Set(spec)), duration)
	}
	if err == nil && strings.Contains(cooldown, "/") {
		err = fault.Inputf("%s has two slashes; write NAME@SECONDS/COOLDOWN, with decimals for fractions", option("use").Set(spec))
	}
	if err == nil && cools {
		b.Cooldown, err = j.TimeSpan(ctx, fault.Notef("the cooldown in %s", option("use").Set(spec)), cooldown)
	}
	if err == nil && b.Duration.Sign() == 0 {
		err = fault.Inputf("the duration of %s is not known; give its seconds, and any cooldown: %s or %s",
			b.name, option("use").Set(b.name+"@60"), option("use").Set(b.name+"@60/300"))
	}
	return b, err
}
