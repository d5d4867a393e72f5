// Package best ranks the ways to take some units from a list of items.
package best

import (
	"context"
	"hash/maphash"
	"iter"
	"math"
	"slices"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/parallel"
)

// MostChoices is the number of choices past which none of [Search]'s searches is complete.
const MostChoices = 10_000_000

// Costs in steps of about a nanosecond.
const (
	rankingBudget = 6e10
	keyingCost    = 6e3
)

// choicesAtOnce is how many choices are held in memory for the cores to share.
const choicesAtOnce = 8192

// A Problem asks for the best way to take Total units from some items: effects, of
// which there is mostly one each, or stats that take any number of points. A
// choice gives the units taken of each item.
type Problem struct {
	Most  []int // of each item; together at least Total
	Total int
	// Mean gives a choice's value, which is missing if it has none. It is also asked
	// about choices of fewer units than Total.
	Mean func(ctx context.Context, choice []int) (num.Figure, error)
	// Key, if set, gives a text that two choices share only if their means are equal.
	Key  func(choice []int) string
	Cost float64 // of one call of Mean, in steps of about a nanosecond

	Top        int // how many choices to return
	Lowest     bool
	Exhaustive bool // try every choice, whatever that costs
	Progress   func(done float64)
}

// A Ranked is a choice with its mean.
type Ranked struct {
	Choice []int
	Mean   num.Figure

	place int // among the choices that were tried
}

// A Ranking is the best choices that a search found.
type Ranking struct {
	Best     []Ranked // best first; on a tie, the one that takes more of earlier items
	Choices  float64  // how many there are
	Tried    int
	Complete bool  // every choice was tried
	Proved   bool  // and the bounds prove that none is better than the first
	Void     []int // the first choice that has no mean, if any has none
}

// Search ranks every choice if it can afford to, and otherwise searches among them.
func Search(ctx context.Context, p Problem) (*Ranking, error) {
	if p.Progress == nil {
		p.Progress = func(float64) {}
	}
	r := &Ranking{Choices: p.count()}
	affordable := rankingBudget / p.Cost
	switch {
	case p.Exhaustive && r.Choices > MostChoices:
		return nil, fault.Limitf("%.3g choices are past the limit of %d for %s; offer fewer, or leave the flag out", r.Choices, MostChoices, fault.Option("exhaustive"))
	case p.Exhaustive:
		affordable = MostChoices
	case r.Choices > MostChoices || p.Key == nil && r.Choices > affordable || p.Key != nil && r.Choices*keyingCost > rankingBudget/2:
		return r, p.searchHeuristically(ctx, r)
	}
	classes, distinct, err := p.classify(ctx, int(r.Choices), affordable)
	switch {
	case err != nil:
		return nil, err
	case float64(distinct) > affordable:
		return r, p.searchHeuristically(ctx, r)
	}
	return r, p.tryAll(ctx, r, classes, distinct)
}

// count returns the number of choices, exactly if that is below 2^53.
func (p *Problem) count() float64 {
	if slices.Min(p.Most) >= p.Total { // stars and bars
		count := 1.0
		for i := 1; i < len(p.Most); i++ {
			count = math.Round(count * float64(p.Total+i) / float64(i))
		}
		return min(count, math.MaxFloat64)
	}
	ways := make([]float64, p.Total+1) // by units taken
	ways[0] = 1
	for _, most := range p.Most {
		for total := p.Total; total > 0; total-- {
			for _, w := range ways[max(total-most, 0):total] {
				ways[total] += w
			}
		}
	}
	return min(ways[p.Total], math.MaxFloat64)
}

// choices yields every choice with its place, taking the most of early items
// first. It reuses the slice.
func (p *Problem) choices() iter.Seq2[int, []int] {
	room := make([]int, len(p.Most)+1) // in the items from each on
	for i, most := range slices.Backward(p.Most) {
		room[i] = room[i+1] + most
	}
	return func(yield func(int, []int) bool) {
		choice, place := make([]int, len(p.Most)), 0
		var fill func(i, left int) bool
		fill = func(i, left int) bool {
			if left == 0 {
				place++
				return yield(place-1, choice)
			}
			for n := min(left, p.Most[i]); n >= max(left-room[i+1], 0); n-- {
				choice[i] = n
				if !fill(i+1, left-n) {
					return false
				}
			}
			choice[i] = 0
			return true
		}
		fill(0, p.Total)
	}
}

// batches yields the choices whose places are wanted, some thousands at a time.
// It reuses their memory.
func (p *Problem) batches(wanted func(place int) bool) iter.Seq[[]Ranked] {
	return func(yield func([]Ranked) bool) {
		batch, n := make([]Ranked, choicesAtOnce), 0
		for place, choice := range p.choices() {
			if !wanted(place) {
				continue
			}
			batch[n] = Ranked{Choice: append(batch[n].Choice[:0], choice...), place: place}
			n = (n + 1) % len(batch)
			if n == 0 && !yield(batch) {
				return
			}
		}
		yield(batch[:n])
	}
}

// classify gives each choice the place of an earlier one with the same key, or else
// its own, and counts the classes. It gives up once there are more than can be afforded.
func (p *Problem) classify(ctx context.Context, choices int, affordable float64) (classes []int32, distinct int, err error) {
	classes = make([]int32, 0, choices)
	// The keys are too many to keep, so 128 bits stand for each. The seeds are random,
	// so that no input can be made to collide.
	type digest [2]uint64
	low, high := maphash.MakeSeed(), maphash.MakeSeed()
	first, digests := map[digest]int32{}, make([]digest, min(choices, choicesAtOnce))
	for batch := range p.batches(func(int) bool { return p.Key != nil }) {
		if err := parallel.Each(ctx, len(batch), nil, func(_ context.Context, i int) error {
			key := p.Key(batch[i].Choice)
			digests[i] = digest{maphash.String(low, key), maphash.String(high, key)}
			return nil
		}); err != nil {
			return nil, 0, err
		}
		for i, c := range batch {
			class, seen := first[digests[i]]
			if !seen {
				class, first[digests[i]] = int32(c.place), int32(c.place)
			}
			classes = append(classes, class)
		}
		if float64(len(first)) > affordable {
			return nil, len(first), nil
		}
		if float64(choices) <= affordable && len(first) > len(classes)/10*9 {
			break // so few share a key that finding them costs more than it saves
		}
		p.Progress(p.keyingShare() * float64(len(classes)) / float64(choices))
	}
	distinct = len(first) + choices - len(classes)
	for len(classes) < choices {
		classes = append(classes, int32(len(classes)))
	}
	return classes, distinct, nil
}

// keyingShare is the part of the progress bar that classify fills.
func (p *Problem) keyingShare() float64 {
	if p.Key == nil {
		return 0
	}
	return 0.25
}

// tryAll evaluates one choice of each class, and ranks all.
func (p *Problem) tryAll(ctx context.Context, r *Ranking, classes []int32, distinct int) error {
	var leaders, contenders []Ranked
	done, progress := 0, parallel.Share(p.Progress, p.keyingShare(), 1)
	for batch := range p.batches(func(place int) bool { return int(classes[place]) == place }) {
		part := func(x float64) { progress((float64(done) + x*float64(len(batch))) / float64(distinct)) }
		if err := p.evaluate(ctx, batch, part); err != nil {
			return err
		}
		for _, c := range batch {
			if !c.Mean.Missing() {
				leaders, contenders = admit(leaders, c, p.Top, p.ahead), admit(contenders, c, 2, p.promisesMore)
			} else if r.Void == nil {
				r.Void = slices.Clone(c.Choice)
			}
		}
		done += len(batch)
	}
	means := map[int32]num.Figure{}
	for _, c := range leaders {
		means[int32(c.place)] = c.Mean
	}
	for place, choice := range p.choices() {
		if mean, ok := means[classes[place]]; ok {
			r.Best = admit(r.Best, Ranked{choice, mean, place}, p.Top, p.ahead)
		}
	}
	r.Tried, r.Complete = len(classes), true
	r.Proved = !slices.ContainsFunc(contenders, func(rival Ranked) bool {
		sign, sure := p.oriented(r.Best[0].Mean).Cmp(p.oriented(rival.Mean))
		return rival.place != r.Best[0].place && (sign < 0 || !sure)
	})
	return nil
}

// evaluate gives each choice its mean.
func (p *Problem) evaluate(ctx context.Context, choices []Ranked, progress func(float64)) error {
	return parallel.Each(ctx, len(choices), progress, func(ctx context.Context, i int) (err error) {
		choices[i].Mean, err = p.Mean(ctx, choices[i].Choice)
		return err
	})
}

// admit adds a copy of c to a sorted list of at most n, behind its equals.
func admit(list []Ranked, c Ranked, n int, ahead func(a, b num.Figure) bool) []Ranked {
	i := len(list)
	for i > 0 && ahead(c.Mean, list[i-1].Mean) {
		i--
	}
	if i >= n {
		return list
	}
	c.Choice = slices.Clone(c.Choice)
	return slices.Insert(list[:min(len(list), n-1)], i, c)
}

// oriented returns a mean with the sign under which more is better.
func (p *Problem) oriented(mean num.Figure) num.Figure {
	if p.Lowest {
		return mean.Neg()
	}
	return mean
}

// ahead reports whether a ranks before b. Floats that differ only by rounding
// tie, so that their order is the same on every processor.
func (p *Problem) ahead(a, b num.Figure) bool {
	lead := p.oriented(a.Sub(b))
	sign, sure := lead.Sign()
	return sign > 0 && (sure || lead.Float() > 1e-13*math.Abs(a.Float()))
}

// promisesMore compares the most that two means may be, given their bounds.
func (p *Problem) promisesMore(a, b num.Figure) bool {
	if a.IsExact() && b.IsExact() {
		return p.ahead(a, b)
	}
	most := func(f num.Figure) float64 { return p.oriented(f).Float() + f.Err() }
	return most(a) > most(b) || most(a) == most(b) && b.IsExact()
}
