package passage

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
	"github.com/luck/luck/internal/num"
)

const (
	forever = math.MaxInt64
	// listedTries is the longest run whose tries are told apart.
	listedTries = 1 << 19
	// spareRuns is how many are followed past the cut, in search of the end.
	spareRuns = 5000
	// longRate is the size in bits past which a rate is costly to work out, and is
	// not asked for on the off chance.
	longRate = 1 << 12
)

// A Wait is the tries up to the next success, from some try's number on. Its hazard
// rate is worked out as far as it is needed.
type Wait struct {
	ctx       context.Context
	rate      Piecewise
	from      int64
	exactBits float64 // the longest fraction to keep
	runs      hazard
	states    int   // that the runs count as, against the limit
	certain   int64 // some number of tries that is surely enough, or 0 if none is known
}

// A hazard is the runs of a wait from its start, and the law that they give.
type hazard []run

// A run is some tries in a row at one rate.
type run struct {
	before, length int64 // tries
	roll           *dist.Dist
	p              num.Figure
	done, dry      num.Figure // the chances when it starts
}

// NewWait returns the wait from a try on. Each roll of rate is a truth value. With
// exact, chances are kept as fractions even where those are long.
func NewWait(ctx context.Context, rate Piecewise, from int64, exact bool) *Wait {
	w := &Wait{ctx: ctx, rate: rate, from: from, exactBits: shortFraction}
	if exact {
		w.exactBits = 1 << 21
	}
	return w
}

// Flat reports whether the rate never changes.
func (w *Wait) Flat() bool { return w.rate.Piece(num.Int(1)) == num.Piece{} }

// Covered returns how many tries have been worked out, unless the last rate lasts for ever.
func (w *Wait) Covered() int64 { return w.runs.covered() }

func (h hazard) last() *run { return &h[len(h)-1] }

func (h hazard) covered() int64 { return h.last().before + h.last().length }

// ended reports whether the runs cover every try that can be needed.
func (h hazard) ended() bool { return len(h) > 0 && (h.last().length == forever || h.last().sure()) }

// within returns the chances of a success, and of none, in n > 0 tries that are covered.
func (h hazard) within(n int64, exactBits float64) (done, dry num.Figure) {
	r := &h[sort.Search(len(h), func(i int) bool { return h[i].before >= n })-1]
	some, none := trials{r.p, 1}.within(min(n-r.before, r.length), exactBits)
	if isZero(none) {
		return whole(1), none
	}
	return r.done.Add(r.dry.Mul(some)), r.dry.Mul(none)
}

func (h hazard) AtMost(n int64) (done num.Figure) {
	if h.ended() || n <= h.covered() {
		done, _ = h.within(n, shortFraction)
	}
	return done
}

func (hazard) Power(int) dist.Law { return nil }

func (r *run) sure() bool { return r.p.IsExact() && isZero(whole(1).Sub(r.p)) }

// bits is the size of the run's rate, if that has outgrown machine words.
func (r *run) bits() int {
	p, _ := r.p.Rat()
	return p.Bits()
}

// afford returns f, reduced, or as a float if its fraction has grown too long.
func (w *Wait) afford(f num.Figure) num.Figure {
	r, exact := f.Rat()
	switch {
	case !exact:
		return f
	case float64(r.Bits()) > w.exactBits/4:
		return num.Scaled(f.Parts())
	}
	return num.Exactly(r)
}

// runAt returns the run that starts after some tries, without its done and dry.
func (w *Wait) runAt(before int64) (run, error) {
	n := num.Int(w.from).Add(num.Int(before))
	roll, err := w.rate.Roll(w.ctx, n)
	if err != nil {
		return run{}, err
	}
	r := run{before: before, length: forever, p: roll.Mean(), roll: roll}
	end := w.rate.Piece(n).Hi
	if r.sure() {
		r.length = 1
	} else if end.Set {
		length, fits := end.Within(n, num.Int(1)).Int64()
		if !fits || length > 1<<61 || before > 1<<61 {
			return r, fault.Limitf("the rate changes past the limit of 2e18 tries")
		}
		r.length = length
	}
	return r, nil
}

// grow adds the next run.
func (w *Wait) grow() {
	before, done, dry := int64(0), whole(0), whole(1)
	if len(w.runs) > 0 {
		before = w.Covered()
		done, dry = w.runs.within(before, w.exactBits)
	}
	r := fault.Must(w.runAt(before))
	r.done, r.dry = w.afford(done), w.afford(dry)
	w.runs, w.states = append(w.runs, r), w.states+2+r.bits()/32
}

func (w *Wait) mostStates() int { return budget.From(w.ctx).Limits().States }

// hopeless guesses, from some rates ahead, that the runs will reach their limit before
// the wait is over. It judges only a rate that has been going one way.
func (w *Wait) hopeless(cut float64) bool {
	recent, last := w.runs[len(w.runs)/2:], w.runs.last()
	rises := func(a, b run) int { return cmp.Compare(a.p.Float(), b.p.Float()) }
	falls := func(a, b run) int { return rises(b, a) }
	if last.bits() > longRate || !slices.IsSortedFunc(recent, rises) && !slices.IsSortedFunc(recent, falls) {
		return false
	}
	horizon := min(float64(w.Covered())*float64(w.mostStates())/float64(w.states), 1<<60)
	dry, p := last.dry.Float(), last.p.Float()
	for before := w.Covered(); float64(before) < horizon; before *= 2 {
		r, err := w.runAt(2 * before)
		if err != nil || r.length == forever {
			return false
		}
		dry, p = dry*math.Exp(float64(before)*math.Log1p(-max(p, r.p.Float()))), r.p.Float()
	}
	return dry > cut
}

// Within returns the chances of k successes in n >= k tries, and of fewer. Unless the
// rate is flat, k is 1.
func (w *Wait) Within(n, k int64) (done, dry num.Figure, err error) {
	defer fault.Catch(&err)
	for len(w.runs) == 0 || !w.runs.ended() && w.Covered() < n {
		if w.states >= w.mostStates() || len(w.runs) > spareRuns && w.runs.last().dry.Float() < 1e-300 {
			most := w.runs.last().dry.Mul(num.Approx(0, 1))
			return w.runs.last().done.Add(most), most, nil
		}
		w.grow()
	}
	if k > 1 {
		done, dry = trials{w.runs[0].p, k}.within(n, w.exactBits)
	} else {
		done, dry = w.runs.within(n, w.exactBits)
	}
	return done, dry, w.ctx.Err()
}

// Successes returns the tries up to k successes. The first ends the wait w, and each
// of the others a wait like later.
func (w *Wait) Successes(calc *dist.Calc, later *Wait, k int64) (c Count, err error) {
	defer fault.Catch(&err)
	w.explore(calc)
	if w.Flat() {
		if k == 1 {
			c.rate, _ = w.runs[0].p.Rat()
		}
		c.Dist = negativeBinomial(calc, w.runs[0].roll, k)
		return c, nil
	}
	first := w.count(calc)
	if k == 1 || w == later {
		return Count{Dist: fault.Must(calc.Power(first, int(k))).Knowing(total(first, first, k-1))}, nil
	}
	later.explore(calc)
	other := later.count(calc)
	c.Dist = fault.Must(calc.Sum(first, fault.Must(calc.Power(other, int(k-1))))).Knowing(total(first, other, k-1))
	return c, nil
}

// total returns the figures of a draw from first plus n from other.
func total(first, other *dist.Dist, n int64) dist.Figures {
	if n == 0 {
		return dist.Figures{}
	}
	a, b, times := first.Figures(), other.Figures(), whole(n)
	return dist.Figures{
		Mean: a.Mean.Add(b.Mean.Mul(times)), Variance: a.Variance.Add(b.Variance.Mul(times)),
		Min: a.Min.Add(b.Min.Mul(times)), Max: a.Max.Add(b.Max.Mul(times)),
	}
}

// explore adds runs until the wait has ended, or has long been unlikely to go on.
func (w *Wait) explore(calc *dist.Calc) {
	for spare := spareRuns; !w.runs.ended() && spare > 0; w.grow() {
		switch n := len(w.runs); {
		case n == 0:
		case w.runs.last().dry.Float() < calc.Cut():
			spare -= 1 + w.runs.last().bits()/64
		case w.states >= w.mostStates() || n == w.mostStates()/50+1 && w.hopeless(calc.Cut()):
			fault.Check(markov.StillRunning(dist.Estimate(w.runs.last().dry), fault.Limitf("the rate changes more often than the limit allows; "+
				"let it change in steps, as in n // 1000, or raise %s", fault.MaxStates)))
		case n%256 == 1:
			calc.Report(math.Log(w.runs.last().dry.Float()) / math.Log(calc.Cut()))
		}
	}
	switch last := w.runs.last(); {
	case last.length != forever || !isZero(last.p):
	case len(w.runs) == 1 && w.from == 1:
		fault.Check(fault.Inputf("it never drops: the rate is 0"))
	default:
		fault.Check(fault.Inputf("it may never drop: the rate is 0 from try %d on, which is reached with chance %s", w.from+last.before, dist.Estimate(last.dry)))
	}
}

// count returns the distribution of a wait that has been explored.
func (w *Wait) count(calc *dist.Calc) *dist.Dist {
	d, f := fault.Must(calc.Mix(w.parts(calc))), dist.Figures{Law: w.runs}
	first := slices.IndexFunc(w.runs, func(r run) bool { return !isZero(r.p) })
	if first >= 0 {
		f.Min = whole(w.runs[first].before + 1)
	}
	if w.runs.ended() {
		f.Mean = w.mean()
	}
	if w.runs.last().sure() {
		f.Max = whole(w.Covered())
	} else if w.certain > 0 {
		f.Max = w.firstCertain()
	}
	return d.Knowing(f)
}

// firstCertain bounds the first try that cannot fail. Its estimate is right if the
// rate never falls.
func (w *Wait) firstCertain() num.Figure {
	from := w.Covered()
	first := from + 1 + int64(sort.Search(int(w.certain-from-1), func(i int) bool {
		r, err := w.runAt(from + int64(i))
		return err == nil && r.sure()
	}))
	return whole(first).Widen(float64(first - from))
}

// mean needs the runs to have ended. A run takes (its chance of a success)/p tries
// on average.
func (w *Wait) mean() num.Figure {
	mean := whole(0)
	for _, r := range w.runs {
		tries := whole(r.length)
		if r.length == forever {
			tries = whole(1).Div(r.p)
		} else if r.length > 1 && !isZero(r.p) {
			some, _ := trials{r.p, 1}.within(r.length, w.exactBits)
			tries = some.Div(r.p)
		}
		mean = w.afford(mean.Add(r.dry.Mul(tries)))
	}
	return mean
}

// parts returns the cells of the wait.
func (w *Wait) parts(calc *dist.Calc) (parts []dist.Part) {
	// Past this many tries to list, a cell holds several.
	stride, listed := int64(1), 0.0
	for _, r := range w.runs {
		p := r.p.Float()
		if r.length != forever && p > 0 && r.dry.Float() >= calc.Cut() {
			listed += min(float64(r.length), 1-math.Log(calc.Cut())/p)
		}
	}
	if listed > listedTries {
		stride = int64(listed/listedTries*16) + 1
	}
	dry, tries, brief := dist.Certain(), int64(0), w.runs.ended() && w.runs.last().before < spareRuns
	for _, r := range w.runs {
		if r.length == forever {
			return append(parts, dist.Part{W: dry, Dist: fault.Must(calc.Sum(fault.Must(calc.Tries(r.roll)), dist.Point(num.Whole(tries))))})
		}
		var hit, miss dist.Weight
		for end, size := r.before+r.length, int64(0); tries < end; tries += size {
			if !brief && dry.Float() < calc.Cut() {
				return append(parts, dist.Part{W: dry, Value: w.tail(tries)})
			}
			next := min(stride, end-tries)
			if isZero(r.p) {
				next = end - tries
			}
			if next != size {
				some, none := trials{r.p, 1}.within(next, 0)
				hit, miss, size = dist.Estimate(some), dist.Estimate(none), next
			}
			cell := num.Hull(num.Whole(tries+1), num.Whole(tries+size))
			parts, dry = append(parts, dist.Part{W: dry.Mul(hit), Value: cell}), calc.Afford(dry.Mul(miss))
			fault.Check(calc.Spend(200))
		}
	}
	if !dry.IsZero() {
		parts = append(parts, dist.Part{W: dry, Value: w.tail(tries)})
	}
	return parts
}

// tail returns the cell for what is not followed past some tries. To bound it, it
// looks ever further ahead for a rate that is certain, or that stays above 0.
func (w *Wait) tail(tries int64) num.Value {
	cell := num.Interval{Lo: float64(tries + 1), Hi: math.Inf(1), Cut: true}
	for before := tries; before < 1<<60; before = 2*before + 1 {
		r, err := w.runAt(before)
		p, _ := r.p.Bounds()
		switch {
		case err != nil || r.p.Missing() || r.bits() > longRate:
			return cell.Value()
		case r.sure():
			cell.Hi, w.certain = float64(before+1)*(1+num.Ulp), before+1
			return cell.Value()
		case r.length == forever && p > 0:
			cell.Scale, cell.Degree = float64(before)+2+2/p, 1
			return cell.Value()
		}
	}
	return cell.Value()
}
