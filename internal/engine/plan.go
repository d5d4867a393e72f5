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
	"github.com/luck/luck/internal/parallel"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/rules"
	"github.com/luck/luck/internal/syntax"
)

const mostBuffNotes = 20

// A timedBuff is an effect, or a change, that lasts for some seconds.
type timedBuff struct {
	schedule.Buff
	name   string // as typed
	pick   rules.Pick
	change *change // if it is no effect
}

// A battlePlan is the answer for one subject.
type battlePlan struct {
	*schedule.Timing
	buffs         []timedBuff
	seconds, rate num.Rat
	base          num.Figure // the fight's total with no buff
	lowest        bool       // the gains of Timing are losses
}

func plan(ctx context.Context, j *job) (*report.Report, error) {
	if strings.TrimSpace(j.Fight) == "" {
		return nil, fault.Inputf("plan needs the fight's length in seconds, such as --fight 300")
	}
	seconds, err := j.timeSpan(ctx, "--fight", j.Fight)
	if err != nil {
		return nil, err
	}
	j.Rate = cmp.Or(j.Rate, "1")
	rate, err := j.hitRate(ctx)
	if err != nil {
		return nil, err
	}
	subjects, err := j.subjects(ctx)
	if err != nil {
		return nil, err
	}
	var plans []*battlePlan
	for i, s := range subjects {
		p := &battlePlan{seconds: seconds, rate: rate, lowest: j.Lowest}
		if p.buffs, err = j.timedBuffs(ctx, s); err != nil {
			return nil, err
		}
		if err := j.schedule(ctx, s, p, j.part(2*i, 2*len(subjects)), j.part(2*i+1, 2*len(subjects))); err != nil {
			return nil, err
		}
		plans = append(plans, p)
	}
	return planReport(labels(subjects), plans), nil
}

// schedule works out the mean under each set of buffs, and then when to use them.
func (j *job) schedule(ctx context.Context, s *subject, p *battlePlan, evaluating, searching func(float64)) error {
	var notes noteSet
	means := make([]num.Figure, 1<<len(p.buffs))
	if err := parallel.Each(ctx, len(means), evaluating, func(ctx context.Context, set int) error {
		buffed, names, err := p.buffed(s, set)
		if err == nil {
			means[set], err = buffed.notedMean(ctx, set, &notes)
		}
		if err != nil && set > 0 {
			return fault.Errorf("with %s: %w", strings.Join(names, ", "), err)
		}
		return err
	}); err != nil {
		return err
	}
	j.note(notes.list()...)
	p.base = means[0].Mul(num.Exactly(p.rate.Mul(p.seconds)))
	e := schedule.Encounter{
		Seconds: p.seconds, Extra: []num.Figure{num.Exactly(num.Rat{})},
		Exhaustive: j.Exhaustive, Memory: budget.From(ctx).Limits().Memory, Progress: searching,
	}
	for _, mean := range means[1:] {
		e.Extra = append(e.Extra, p.signed(mean.Sub(means[0]).Mul(num.Exactly(p.rate))))
	}
	for _, b := range p.buffs {
		e.Buffs = append(e.Buffs, b.Buff)
	}
	var err error
	if p.Timing, err = schedule.Plan(ctx, e); err != nil {
		return err
	}
	if !p.Proved && !p.Ceiling.Missing() {
		j.notef("The schedules were too many to search, so a better one may exist; rounder times, fewer buffs or --exhaustive may settle it.")
	}
	if len(p.Best.Uses) == 0 && !p.lowest {
		j.notef("No buff raises the mean of %s; if less is better, add --lowest.", s.title())
	}
	// The obvious schedules are shown too, so what they rest on matters as well.
	sets := slices.Concat(p.Best.Sets, p.Together.Sets)
	slices.SortStableFunc(sets, func(a, b int) int { return bits.OnesCount(uint(a)) - bits.OnesCount(uint(b)) })
	told := map[string]bool{}
	for _, set := range sets {
		buffed, names, _ := p.buffed(s, set) // it has been evaluated
		for _, note := range buffed.notes(ctx) {
			if !j.noted[note.String()] && !told[note.String()] && len(told) < mostBuffNotes {
				told[note.String()] = true
				j.notef("With %s on: %s", strings.Join(names, ", "), note)
			}
		}
	}
	return nil
}

// signed turns a change in the mean into a gain, or back.
func (p *battlePlan) signed(f num.Figure) num.Figure {
	if p.lowest {
		return f.Neg()
	}
	return f
}

// buffed returns s with a set of the buffs on, and their names.
func (p *battlePlan) buffed(s *subject, set int) (_ *subject, names []string, err error) {
	var picks []rules.Pick
	for i, b := range p.buffs {
		if set>>i&1 == 0 {
			continue
		}
		if names = append(names, b.name); b.change == nil {
			picks = append(picks, b.pick)
		} else if s, err = s.change(*b.change); err != nil {
			return nil, names, err
		}
	}
	s, err = s.with(picks...)
	return s, names, err
}

// timedBuffs returns those of --use or, with none, the effects of s's game that
// have a known duration.
func (j *job) timedBuffs(ctx context.Context, s *subject) (buffs []timedBuff, err error) {
	specs := splitAll(j.Use)
	if len(specs) == 0 && s.build != nil {
		for _, pick := range j.spareEffects(s, func(e *rules.Effect) bool { return e.Duration.Sign() > 0 }) {
			specs = append(specs, pick.String())
		}
	}
	switch {
	case len(specs) == 0:
		return nil, fault.Inputf("plan needs the buffs to time, such as --use fierce-eye@60/300 or --use bonus+=5@20: " +
			"an effect or a change, its seconds, and any cooldown")
	case len(specs) > schedule.MostBuffs:
		return nil, fault.Limitf("%d buffs are past the limit of %d; name fewer with --use, and put those that are always on in --with", len(specs), schedule.MostBuffs)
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
func (j *job) timedBuff(ctx context.Context, s *subject, spec string) (b timedBuff, err error) {
	name, times, timed := strings.Cut(spec, "@")
	duration, cooldown, cools := strings.Cut(times, "/")
	b.name = strings.TrimSpace(name)
	if _, _, _, isChange := syntax.CutBinding(b.name); isChange {
		var c change
		if c, err = j.parseChange(b.name); err == nil {
			b.change, err = &c, j.vetShift(s, c)
		}
	} else if b.pick, err = j.candidate(ctx, s, b.name); err == nil {
		b.Duration, b.Cooldown = b.pick.Effect.Duration, b.pick.Effect.Cooldown
	}
	if err == nil && timed && (duration != "" || !cools) {
		b.Duration, err = j.timeSpan(ctx, "the duration in --use "+spec, duration)
	}
	if err == nil && strings.Contains(cooldown, "/") {
		err = fault.Inputf("--use %s has two slashes; write NAME@SECONDS/COOLDOWN, with decimals for fractions", spec)
	}
	if err == nil && cools {
		b.Cooldown, err = j.timeSpan(ctx, "the cooldown in --use "+spec, cooldown)
	}
	if err == nil && b.Duration.Sign() == 0 {
		err = fault.Inputf("the duration of %s is not known; give its seconds, and any cooldown: --use %[1]s@60 or --use %[1]s@60/300", b.name)
	}
	return b, err
}
