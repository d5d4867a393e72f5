package analysis

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sort"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/markov"
	"github.com/luck/luck/internal/markov/passage"
	"github.com/luck/luck/internal/num"
)

const (
	forever = math.MaxInt64
	// listedTries is the longest spell whose tries are told apart.
	listedTries = 1 << 19
	// spareSpells is how many are followed past the cut, in search of the end.
	spareSpells = 5000
	// longRate is the size in bits past which a rate is costly to work out, and is
	// no longer asked for on the off chance.
	longRate = 1 << 12
)

// A wait is the tries up to the next success, from some try's number on.
type wait struct {
	ctx       context.Context
	rate      passage.Piecewise
	from      int64
	effort    dist.Options
	exactBits float64 // the longest fraction to keep
	spells    []spell // as far as they have been needed
	states    int     // that they count as, against the limit
	certain   int64   // some number of tries that is surely enough, or 0 if none is known
}

// A spell is a run of tries at one rate.
type spell struct {
	before, length int64 // tries
	roll           *dist.Dist
	p              num.Figure
	done, dry      num.Figure // the chances when it starts
}

func newWait(ctx context.Context, rate passage.Piecewise, from int64, effort dist.Options) *wait {
	w := &wait{ctx: ctx, rate: rate, from: from, effort: effort, exactBits: 1 << 14}
	if effort.Exact {
		w.exactBits = 1 << 21
	}
	return w
}

func isZero(f num.Figure) bool {
	sign, sure := f.Sign()
	return sign == 0 && sure
}

// afford returns f, reduced, or as a float if its fraction has grown too long.
func (w *wait) afford(f num.Figure) num.Figure {
	r, exact := f.Rat()
	switch {
	case !exact:
		return f
	case float64(r.Bits()) > w.exactBits/4:
		return num.Scaled(f.Parts())
	}
	return num.Exactly(r)
}

// ended reports whether the spells cover every try that can be needed.
func (w *wait) ended() bool {
	if len(w.spells) == 0 {
		return false
	}
	last := &w.spells[len(w.spells)-1]
	return last.length == forever || last.sure()
}

// covered returns how many tries the spells cover, unless the last lasts for ever.
func (w *wait) covered() int64 {
	last := &w.spells[len(w.spells)-1]
	return last.before + last.length
}

// spellAt returns the spell that starts after some tries, without its chances.
func (w *wait) spellAt(before int64) (s spell, err error) {
	n := num.Int(w.from).Add(num.Int(before))
	s = spell{before: before, length: forever}
	if s.roll, err = w.rate.Roll(w.ctx, n); err != nil {
		return s, err
	}
	s.p = s.roll.Mean()
	if end := w.rate.Piece(n).Hi; s.sure() {
		s.length = 1
	} else if end.Set {
		length, fits := end.Within(n, num.Int(1)).Int64()
		if s.length = length; !fits || length > 1<<61 || before > 1<<61 {
			return s, fault.Limitf("the rate changes past the limit of 2e18 tries")
		}
	}
	return s, nil
}

// grow adds the next spell.
func (w *wait) grow() error {
	before, done, dry := int64(0), whole(0), whole(1)
	if len(w.spells) > 0 {
		last := &w.spells[len(w.spells)-1]
		before = w.covered()
		done, dry = w.within(last, last.length)
		done, dry = w.afford(done), w.afford(dry)
	}
	s, err := w.spellAt(before)
	if s.done, s.dry = done, dry; err == nil {
		w.spells, w.states = append(w.spells, s), w.states+2+s.bits()/32
	}
	return err
}

// within returns the chances after n tries of a spell.
func (w *wait) within(s *spell, n int64) (done, dry num.Figure) {
	some, none := someOf(s.p, n, w.exactBits)
	return s.done.Add(s.dry.Mul(some)), s.dry.Mul(none)
}

// bits is the size of the spell's rate, if that has outgrown machine words.
func (s *spell) bits() int {
	p, _ := s.p.Rat()
	return p.Bits()
}

func (w *wait) full() bool { return w.states >= budget.From(w.ctx).Limits().States }

// hopeless guesses, from some rates ahead, that the spells will be full before the
// wait is over. It judges only a rate that has been going one way.
func (w *wait) hopeless(cut float64) bool {
	recent := w.spells[len(w.spells)/2:]
	rises := func(a, b spell) int { return cmp.Compare(a.p.Float(), b.p.Float()) }
	falls := func(a, b spell) int { return rises(b, a) }
	last := recent[len(recent)-1]
	if last.bits() > longRate || !slices.IsSortedFunc(recent, rises) && !slices.IsSortedFunc(recent, falls) {
		return false
	}
	horizon := min(float64(w.covered())*float64(budget.From(w.ctx).Limits().States)/float64(w.states), 1<<60)
	dry, p := last.dry.Float(), last.p.Float()
	for before := w.covered(); float64(before) < horizon; before *= 2 {
		s, err := w.spellAt(2 * before)
		if err != nil || s.length == forever {
			return false
		}
		dry, p = dry*math.Exp(float64(before)*math.Log1p(-max(p, s.p.Float()))), s.p.Float()
	}
	return dry > cut
}

// after returns the chances of a success, and of none, in n > 0 tries.
func (w *wait) after(n int64) (done, dry num.Figure, err error) {
	for len(w.spells) == 0 || !w.ended() && w.covered() < n {
		if n := len(w.spells); w.full() || n > spareSpells && w.spells[n-1].dry.Float() < 1e-300 {
			last := &w.spells[len(w.spells)-1]
			most := last.dry.Mul(num.Approx(0, 1))
			return last.done.Add(most), most, nil
		}
		if err := w.grow(); err != nil {
			return done, dry, err
		}
	}
	s := &w.spells[sort.Search(len(w.spells), func(i int) bool { return w.spells[i].before >= n })-1]
	if done, dry = w.within(s, min(n-s.before, s.length)); isZero(dry) {
		done = whole(1)
	}
	return done, dry, nil
}

// count returns the distribution of the wait.
func (w *wait) count(calc *dist.Calc) (Count, error) {
	for spare := spareSpells; !w.ended() && spare > 0; {
		if n := len(w.spells); n > 0 && w.spells[n-1].dry.Float() < calc.Cut() {
			spare -= 1 + w.spells[n-1].bits()/64
		} else if w.full() || n == budget.From(w.ctx).Limits().States/50+1 && w.hopeless(calc.Cut()) {
			return Count{}, markov.StillRunning(dist.Estimate(w.spells[n-1].dry), fault.Limitf("the rate changes more often than the limit allows; "+
				"let it change in steps, as in n // 1000, or raise %s", fault.MaxStates))
		} else if n%256 == 1 {
			calc.Report(math.Log(w.spells[n-1].dry.Float()) / math.Log(calc.Cut()))
		}
		if err := w.grow(); err != nil {
			return Count{}, err
		}
	}
	last := &w.spells[len(w.spells)-1]
	switch {
	case last.length != forever || !isZero(last.p):
	case len(w.spells) == 1 && w.from == 1:
		return Count{}, fault.Inputf("it never drops: the rate is 0")
	default:
		return Count{}, fault.Inputf("it may never drop: the rate is 0 from try %d on, which is reached with chance %s", w.from+last.before, dist.Estimate(last.dry))
	}
	d, err := w.distribution(calc)
	if err != nil {
		return Count{}, err
	}
	c := countOf(d)
	if first := slices.IndexFunc(w.spells, func(s spell) bool { return !isZero(s.p) }); first >= 0 {
		c.Min, c.Max = whole(w.spells[first].before+1), num.Figure{}
	}
	if w.ended() {
		c.Mean = tighter(w.mean(), c.Mean)
	}
	if w.ended() && last.length != forever {
		c.Max = whole(w.covered())
	} else if w.certain > 0 {
		c.Max = w.firstCertain()
	}
	return c, nil
}

// firstCertain bounds the first try that cannot fail. Its estimate is right if the
// rate never falls.
func (w *wait) firstCertain() num.Figure {
	from := w.covered()
	first := from + 1 + int64(sort.Search(int(w.certain-from-1), func(i int) bool {
		s, err := w.spellAt(from + int64(i))
		return err == nil && s.sure()
	}))
	return whole(first).Widen(float64(first - from))
}

func (s *spell) sure() bool { return s.p.IsExact() && isZero(whole(1).Sub(s.p)) }

// mean needs the spells to have ended. A spell takes (its chance of a success)/p
// tries on average.
func (w *wait) mean() num.Figure {
	mean := whole(0)
	for _, s := range w.spells {
		tries := whole(s.length)
		if s.length == forever {
			tries = whole(1).Div(s.p)
		} else if s.length > 1 && !isZero(s.p) {
			some, _ := someOf(s.p, s.length, w.exactBits)
			tries = some.Div(s.p)
		}
		mean = w.afford(mean.Add(s.dry.Mul(tries)))
	}
	return mean
}

func (w *wait) distribution(calc *dist.Calc) (*dist.Dist, error) {
	// Past this many tries to list, a cell holds several.
	stride, listed := int64(1), 0.0
	for _, s := range w.spells {
		if p := s.p.Float(); s.length != forever && p > 0 && s.dry.Float() >= calc.Cut() {
			listed += min(float64(s.length), 1-math.Log(calc.Cut())/p)
		}
	}
	if listed > listedTries {
		stride = int64(listed/listedTries*16) + 1
	}
	var parts []dist.Part
	dry, tries, brief := dist.Certain(), int64(0), w.ended() && w.spells[len(w.spells)-1].before < spareSpells
	for _, s := range w.spells {
		if s.length == forever {
			rest, err := calc.Tries(s.roll)
			if err == nil && tries > 0 {
				rest, err = calc.Sum(rest, dist.Point(num.Whole(tries)))
			}
			if err != nil {
				return nil, err
			}
			return calc.Mix(append(parts, dist.Part{W: dry, Dist: rest}))
		}
		var hit, miss dist.Weight
		for end, size := s.before+s.length, int64(0); tries < end; tries += size {
			if !brief && dry.Float() < calc.Cut() {
				return calc.Mix(append(parts, dist.Part{W: dry, Value: w.tail(tries)}))
			}
			next := min(stride, end-tries)
			if isZero(s.p) {
				next = end - tries
			}
			if next != size {
				some, none := someOf(s.p, next, 0)
				hit, miss, size = dist.Estimate(some), dist.Estimate(none), next
			}
			cell := num.Hull(num.Whole(tries+1), num.Whole(tries+size))
			parts, dry = append(parts, dist.Part{W: dry.Mul(hit), Value: cell}), calc.Afford(dry.Mul(miss))
			if err := calc.Spend(200); err != nil {
				return nil, err
			}
		}
	}
	if !dry.IsZero() {
		parts = append(parts, dist.Part{W: dry, Value: w.tail(tries)})
	}
	return calc.Mix(parts)
}

// tail returns the cell for what is not followed past some tries. To bound it, it
// looks ever further ahead for a rate that is certain, or that stays above 0.
func (w *wait) tail(tries int64) num.Value {
	cell := num.Interval{Lo: float64(tries + 1), Hi: math.Inf(1), Cut: true}
	for before := tries; before < 1<<60; before = 2*before + 1 {
		s, err := w.spellAt(before)
		p, _ := ends(s.p)
		switch {
		case err != nil || s.p.Missing() || s.bits() > longRate:
			return cell.Value()
		case s.sure():
			cell.Hi, w.certain = float64(before+1)*(1+num.Ulp), before+1
			return cell.Value()
		case s.length == forever && p > 0:
			cell.Scale, cell.Degree = float64(before)+2+2/p, 1
			return cell.Value()
		}
	}
	return cell.Value()
}
