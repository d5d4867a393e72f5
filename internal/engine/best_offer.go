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
	"github.com/luck/luck/internal/syntax"
)

// An offer is what best may choose among: effects, or stats to spend points on. A
// choice gives the units taken of each.
type offer struct {
	subject *subject
	names   []string
	most    []int
	total   int
	spends  bool
	taking  func(choice []int) (*subject, error)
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

func (j *job) offer(ctx context.Context, s *subject) (*offer, error) {
	if n := len(splitAll(j.On)) + len(splitAll(j.From)); n > mostOffered {
		return nil, fault.Limitf("%d things to choose among are past the limit of %d", n, mostOffered)
	}
	if j.spending() {
		return j.offerPoints(ctx, s)
	}
	return j.offerEffects(ctx, s)
}

func (j *job) offerPoints(ctx context.Context, s *subject) (*offer, error) {
	o := &offer{subject: s, total: j.Spend, spends: true}
	var amounts []num.Rat
	for _, text := range splitAll(j.On) {
		c, err := j.parseChange(text)
		if err != nil {
			return nil, fault.Errorf("in --on: %w", err)
		}
		if err := j.vetShift(s, c); err != nil {
			return nil, err
		}
		amount, ok, err := j.constant(ctx, c.Value)
		switch {
		case err != nil:
			return nil, fault.Errorf("in --on: %w", err)
		case !ok:
			return nil, fault.Inputf("--on %s: a point must buy one exact amount", text)
		case slices.Contains(o.names, c.Name):
			return nil, fault.Inputf("--on names %s twice", c.Name)
		case c.Op == syntax.SubAssign:
			amount = amount.Neg()
		}
		o.names, o.most, amounts = append(o.names, c.Name), append(o.most, j.Spend), append(amounts, amount)
	}
	o.taking = func(choice []int) (next *subject, err error) {
		next = s
		for i, points := range choice {
			if points > 0 && err == nil {
				next, err = next.set(o.names[i], syntax.AddAssign, amounts[i].Mul(num.Int(int64(points))))
			}
		}
		return next, err
	}
	return o, nil
}

// vetShift checks the name and the amount of a change that a search will apply.
func (j *job) vetShift(s *subject, c change) error {
	stat := s.stat(c.Name)
	if stat == nil {
		return checkNames([]*subject{s}, c.Name)
	}
	note, err := stat.Vet(c.Value)
	if j.note(note); !slices.Contains(s.build.Reads(s.reached), stat) {
		j.notef("%s has no effect on %s.", stat.Name, s.title())
	}
	return err
}

func (j *job) offerEffects(ctx context.Context, s *subject) (*offer, error) {
	o := &offer{subject: s, total: cmp.Or(j.Choose, 1)}
	specs := splitAll(j.From)
	if len(specs) == 0 {
		if s.build == nil {
			return nil, fault.Inputf("best needs a subject from a game, whose effects it can --choose among, " +
				"or points to split, such as --spend 10 --on hit=1 --on bonus=1")
		}
		for _, pick := range j.spareEffects(s, func(*rules.Effect) bool { return true }) {
			specs = append(specs, slices.Repeat([]string{pick.String()}, min(freeCopies(s, pick.Effect), o.total, mostOffered))...)
		}
	}
	var picks []rules.Pick
	available := 0
	for _, spec := range specs {
		pick, err := j.candidate(ctx, s, spec)
		if err != nil {
			return nil, err
		}
		switch i := slices.Index(picks, pick); {
		case i < 0:
			picks, o.names, o.most = append(picks, pick), append(o.names, spec), append(o.most, 1)
		case o.most[i] < pick.Effect.Copies:
			o.most[i]++
		default:
			j.notef("%s is offered more often than its copies can count, so the spare ones are left out.", pick)
			continue
		}
		available++
	}
	switch {
	case len(picks) > mostOffered:
		return nil, fault.Limitf("the game's %d effects are past the limit of %d to choose among; name some with --from", len(picks), mostOffered)
	case available < o.total && len(j.From) > 0:
		return nil, fault.Inputf("--choose %d is more than the %d that --from offers", o.total, available)
	case available < o.total:
		return nil, fault.Inputf("--choose %d is more than the %d effects that bear on %s and are not on already", o.total, available, s.title())
	}
	o.taking = func(choice []int) (*subject, error) {
		chosen := make([]rules.Pick, 0, o.total)
		for i, copies := range choice {
			for range copies {
				chosen = append(chosen, picks[i])
			}
		}
		return s.with(chosen...)
	}
	o.key = func(choice []int) string {
		next, err := o.taking(choice)
		if err != nil {
			return err.Error() // which the evaluation will meet again
		}
		return next.build.Key(next.reached)
	}
	return o, nil
}

// candidate reads an effect that a search may turn on, and checks that s has the
// stats that it needs.
func (j *job) candidate(ctx context.Context, s *subject, spec string) (rules.Pick, error) {
	pick, err := s.pick(spec)
	if err != nil {
		return pick, err
	}
	next, err := s.with(pick)
	if err != nil {
		return pick, err
	}
	if len(next.build.Missing(s.reached)) > len(s.build.Missing(s.reached)) {
		_, err := next.build.Check(ctx, s.reached)
		return pick, fault.Errorf("with %s: %w", spec, err)
	}
	// A stat or an effect that is idle in s may be there for this one's sake.
	j.notes = slices.DeleteFunc(j.notes, func(note fault.Note) bool {
		return note.Kind == fault.Idle && slices.ContainsFunc(s.notes(ctx), note.Same) && !slices.ContainsFunc(next.notes(ctx), note.Same)
	})
	if freeCopies(s, pick.Effect) <= 0 && slices.Contains(s.build.Picks(), pick) {
		j.notef("%s is on already, so it can add nothing more.", pick)
	}
	return pick, nil
}

func freeCopies(s *subject, e *rules.Effect) int {
	free := e.Copies
	for _, on := range s.build.Picks() {
		if on.Effect == e {
			free--
		}
	}
	return free
}

// spareEffects returns the wanted effects of s's game that are not on and could
// change its answer, alone or beside another, each at its highest rank.
func (j *job) spareEffects(s *subject, wanted func(*rules.Effect) bool) []rules.Pick {
	pack := s.build.Pack
	skills := []*rules.Skill{nil}
	for _, name := range s.reached {
		skills = append(skills, pack.Skill(name))
	}
	var picks []rules.Pick
	var reads []*rules.Stat
	var needy []string
	changes := map[*rules.Effect]bool{}
	key, missing := s.build.Key(s.reached), len(s.build.Missing(s.reached))
	for _, e := range pack.Effects {
		pick, _ := pack.Pick(e.ID)
		build, err := s.build.With(pick)
		switch {
		case err != nil || !wanted(e) || freeCopies(s, e) <= 0:
		case len(build.Missing(s.reached)) > missing:
			needy = append(needy, e.ID+" ("+strings.Join(statNames(build.Missing(s.reached)), ", ")+")")
		default:
			picks, changes[e] = append(picks, pick), build.Key(s.reached) != key
			reads = append(reads, build.Reads(s.reached)...)
		}
	}
	if needy != nil {
		j.notef("Effects that need a stat to be given are left out: %s.", strings.Join(needy, ", "))
	}
	return slices.DeleteFunc(picks, func(k rules.Pick) bool {
		return !changes[k.Effect] && !slices.ContainsFunc(skills, func(skill *rules.Skill) bool { return k.Effect.Bears(skill, reads) })
	})
}
