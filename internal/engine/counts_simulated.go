package engine

import (
	"context"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/sample"
	"github.com/luck/luck/internal/subject"
)

// An experiment makes the random run that gives a count, and then the command's other figures.
type experiment func(r *varyingRoll) sample.Experiment

// simulate returns the count of an experiment, and keeps its other results.
func (t *countSet) simulate(ctx context.Context, r *varyingRoll, s *subject.Subject, e experiment) (subject.Answer, error) {
	result, err := s.Experiment(ctx, r.name, e(r))
	if err != nil {
		return subject.Answer{}, err
	}
	r.reading = s.Readings()[r.answer]
	r.notes.Add(0, result.Notes...)
	t.others = append(t.others, result.Answers[1:])
	return subject.Simulated(result.Answers[0]), nil
}

// vetted checks one outcome of r, as its exact distribution would be.
func (r *varyingRoll) vetted(x num.Rat, v num.Value) *dist.Dist {
	return fault.Must(r.vet(r, x, dist.Point(v)))
}

// killing is the experiment of kill: the hits, and the overkill. Each subject has its own life to take.
func killing(lives []num.Rat) experiment {
	return func(r *varyingRoll) sample.Experiment {
		return sample.Experiment{Results: []string{"count of hits", "overkill"}, Run: func(p *sample.Player, results []num.Value) {
			hits, left := 0, lives[r.owner]
			for ; left.Sign() > 0; hits++ {
				v := p.Answer(r.answer, num.Num(left), hits)
				if v.Kind().Nominal() || hits == 0 && v.Kind() == num.Truth {
					r.vetted(left, v)
				}
				damage, exact := v.Rat()
				if !exact {
					fault.Check(num.ErrUnbounded)
				}
				left = left.Sub(damage)
			}
			results[0], results[1] = num.Whole(int64(hits)), num.Num(left.Neg())
		}}
	}
}

// wait is the experiment of drop: the tries still needed, whether they are within the
// goal's, and whether tries of their own fail as often in a row as the player's have. Given the
// drops received, it goes on to how many other tries bring, and whether those are as few, and as many.
func (h dropGoal) wait(r *varyingRoll) sample.Experiment {
	succeeds := func(p *sample.Player, n int64, turn int) bool {
		v := p.Answer(r.answer, num.Whole(n), turn)
		chance, exact := v.Rat()
		if top, bottom, small := chance.Small(); !exact || !small || top < 0 || top > bottom {
			f := r.vetted(num.Int(n), v).Mean()
			chance, exact = f.Rat()
			if !exact {
				chance = num.FromFloat(f.Float())
			}
		}
		return p.Happens(chance)
	}
	names := []string{"count of tries", "within", "streak"}
	if h.got >= 0 {
		names = append(names, "count of drops", "so few", "so many")
	}
	return sample.Experiment{Results: names, Run: func(p *sample.Player, results []num.Value) {
		tries := 0
		for n, copies := h.since+1, int64(0); copies < h.copies; tries++ {
			if succeeds(p, n, tries) {
				n, copies = 0, copies+1
			}
			n++
		}
		failures := int64(0)
		for failures < h.since && !succeeds(p, failures+1, int(failures)) {
			failures++
		}
		results[0], results[1], results[2] = num.Whole(int64(tries)), num.Bool(int64(tries) <= h.tries), num.Bool(failures == h.since)
		if h.got < 0 {
			return
		}
		drops, n := int64(0), h.since
		for try := range h.tries {
			if n++; succeeds(p, n, int(try)) {
				n, drops = 0, drops+1
			}
		}
		results[3], results[4], results[5] = num.Whole(drops), num.Bool(drops <= h.got), num.Bool(drops >= h.got)
	}}
}
