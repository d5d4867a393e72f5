package eval

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/markov"
	"github.com/luck/luck/internal/num"
)

// MaxRecursion is how deep a def may call itself.
const MaxRecursion = 1000

// mostCut is the chance that an answer may leave unfollowed.
const mostCut = 1e-18

// retryWork is the most steps that are spent on sharpening an answer.
const retryWork = 2_000_000_000

// ErrDivision matches the error of a program that can divide by zero.
var ErrDivision = num.ErrDivision

// Options steer an evaluation. The zero value works.
type Options struct {
	Need  Need
	Exact bool // fail rather than use floats or brackets
	// Together answers all the shows of a program with a loop from one run of compiled code, and
	// never by the machine. It suits many means of one large chain. Need must be Moments or less, and only
	// the last answer gets its standard deviation.
	Together bool
	Sketch   bool // with Together: give the Sketches of the last answer
	// Until, with Together, ends a forever as soon as the total of the last answer but one reaches a level.
	// That answer is the rate of a plain sum of names, each of which gains 0 or more by a plain +=.
	// Every rate then stands for the mean total up to there. See [markov.Graph.Until].
	Until    *markov.Passage
	Floats   bool               // spend nothing on fractions
	Trace    bool               // record each answer's Tree
	Progress func(done float64) // called often, with 0 to 1 for the loop at hand
}

// A Need says how much of each answer is wanted.
type Need uint8

// The needs, from the greatest. With any but the first, an answer may lack its Dist.
const (
	Whole       Need = iota // the distribution, or a refusal
	WholeIfAble             // the distribution or, past the limits, the moments and a note
	Moments                 // the mean and the standard deviation
	MeanOnly
)

// A Result holds a program's answers, in order.
type Result struct {
	Answers []Answer
	Notes   []fault.Note
	Work    float64 // the steps that the last attempt took
	// Of compiled code: the most states of any run, and in how many closed classes the long run can settle.
	States, Classes int
	Sketches
}

// An Answer is the distribution of a show or of the objective.
type Answer struct {
	Label   string     // empty unless written show "label": …
	Reading string     // the expression as it was understood
	Dist    *dist.Dist // nil if only the moments were worked out
	Tree    *Branch    // with Options.Trace
	Policy  []Decision // for the objective: best play, at each choose that it reaches

	mean, variance num.Figure // in place of Dist, which would hold numbers
}

func (a Answer) name() string { return cmp.Or(a.Label, a.Reading) }

// Kind returns what sort of outcomes the answer has.
func (a Answer) Kind() num.Kind {
	if a.Dist == nil {
		return num.Number
	}
	return a.Dist.Kind()
}

// Mean returns the mean, or the chance of a truth value. It is missing for labels.
func (a Answer) Mean() num.Figure {
	if a.Dist == nil {
		return a.mean
	}
	return a.Dist.Mean()
}

// SD returns the standard deviation. It is missing for labels, and may be with [MeanOnly].
func (a Answer) SD() num.Figure {
	if a.Dist == nil {
		return a.variance.Sqrt()
	}
	return a.Dist.SD()
}

// Variance returns the square of SD, which may be exact where that is not.
func (a Answer) Variance() num.Figure {
	if a.Dist == nil {
		return a.variance
	}
	_, variance := a.Dist.Moments()
	return variance
}

// Run returns the answers of a program.
func Run(ctx context.Context, prog *ir.Program, opt Options) (*Result, error) {
	return route(ctx, prog, opt, effort{})
}

// An effort says how far one attempt at a program goes. The zero value is the
// first attempt, which is nearly always the last.
type effort struct {
	dist.Options
	deep    bool // follow recursion to its limit
	listing bool // list every pool, as the slow twin of dealing
}

// run works out whole distributions.
func run(m *machine) (*Result, error) {
	prog, opt, e := m.prog, m.opt, m.effort
	result, err := m.answer()
	// Recursion that does not come back to the same call may have an end further down.
	if err == nil && m.tooDeep != nil && (!m.circles || cutOf(result) > mostCut) {
		e.deep = true
		m = newMachine(m.account.Retry(math.Inf(1)), prog, opt, e)
		result, err = m.answer()
	}
	if err != nil {
		return nil, err
	}
	result.Work = m.calc.Work()
	if m.settled(result.Answers) {
		return result, nil
	}
	if cut := cutOf(result); m.tooDeep != nil && cut > mostCut {
		limit := fault.Limitf("%s calls itself past the limit of %d levels, with chance %.3g", m.tooDeep.Func.Name, MaxRecursion, cut)
		return nil, ir.Locate(m.tooDeep.Span, limit)
	}
	// What is too loosely bounded is worth a few more attempts, but not an error.
	for range 4 {
		if !e.sharpen(m, result) {
			break
		}
		work := float64(retryWork)
		if m.pruned { // the first attempt did only a part of what was asked
			work = math.Inf(1)
		}
		again := newMachine(m.account.Retry(work), prog, opt, e)
		better, err := again.answer()
		if errors.Is(err, fault.ErrLimit) {
			break
		} else if err != nil {
			return nil, err
		}
		m, result = again, better
	}
	for _, a := range result.Answers {
		if a.Dist.Tier() != dist.Bracketed && !(a.Dist.Cut().Float()+a.Dist.TotalError() < 1e-2) {
			return nil, fault.Limitf("%s cannot be bounded: it rests on a tie that floats cannot settle (try %s), "+
				"on outcomes rarer than the limit of 1e-280, or on a recursion that does not die out", a.Reading, fault.Exact)
		}
	}
	result.Notes, result.Work = append(result.Notes, caveats(result, opt)...), m.calc.Work()
	return result, nil
}

// settled reports whether some answers that m has given need no second attempt.
func (m *machine) settled(answers []Answer) bool {
	return m.asked == (looseness{}) && m.policy == nil && !slices.ContainsFunc(answers, func(a Answer) bool { return !a.Dist.Complete() })
}

func cutOf(result *Result) (cut float64) {
	for _, a := range result.Answers {
		cut = max(cut, a.Dist.Cut().Float())
	}
	return cut
}

// sharpen raises the effort if the result is looser than promised and more effort
// can help. A chance that is asked for should have its first digits right.
func (e *effort) sharpen(m *machine, result *Result) bool {
	asked, blur := m.asked, 0.0
	for _, a := range result.Answers {
		if a.Dist.Kind() == num.Truth || a.Dist.Tier() == dist.Bracketed {
			asked.consider(a.Dist, a.Dist.Mean())
		}
		blur = max(blur, m.blur(a.Dist))
		asked.lost = asked.lost || a.Dist.TotalError() > 1e-4 || m.underflow
	}
	if m.pruned && m.calc.Cut() > finestPruning { // what is lost may only have been dropped
		asked.cut, asked.lost = asked.cut || asked.lost, false
	}
	switch {
	case asked.coarse > 1e-4 && e.Cells == 0:
		e.Cells = dist.DefaultCells << int(min(4, math.Ceil(math.Log2(asked.coarse/0.9e-4))))
	case asked.bracketed:
		return false
	case asked.lost && !e.Exact:
		e.Exact = true
	case (asked.cut || cutOf(result) > mostCut) && m.calc.Cut() > 1e-250:
		e.Cut = max(math.Pow(m.calc.Cut(), 3.6), 1e-280)
		if m.pruned { // its states multiply as the cut shrinks
			e.Cut = max(m.calc.Cut()*m.calc.Cut(), 1e-280)
		}
		if cut := cutOf(result); !asked.cut && cut < 1e-6 {
			e.Cut = m.calc.Cut() * mostCut / cut / 10
		}
	case blur > 1 && m.calc.Cut() > 1e-250:
		e.Cut = max(m.calc.Cut()/blur/100, 1e-280)
	default:
		return false
	}
	return true
}

// looseness records why figures that were asked for have too few right digits.
type looseness struct {
	bracketed bool    // a figure was bracketed
	coarse    float64 // the widest of their relative errors
	cut       bool    // a cut tail matters
	lost      bool    // a float underflowed
}

func (v *looseness) consider(d *dist.Dist, f num.Figure) {
	switch loose := f.Loose(); {
	case loose == 0:
	case d.Tier() == dist.Bracketed:
		v.bracketed, v.coarse = true, max(v.coarse, loose)
	case loose < 1e-8 || d.Kind() != num.Truth:
	case f.Err() < 1e-270:
		v.lost = true
	case d.Cut().Float() > f.Err()/4:
		v.cut = true
	}
}

// caveats returns what the reader must know about the answers' bounds.
func caveats(result *Result, opt Options) (notes []fault.Note) {
	for _, a := range result.Answers {
		if a.Dist != nil && a.Policy == nil {
			if sign, _ := a.Dist.Cut().Sign(); sign == 0 && a.Dist.Tier() == dist.Exact {
				continue
			}
		}
		name := a.name()
		if math.IsInf(a.Mean().Err(), 0) {
			notes = append(notes, fault.Notef("No bound on the mean of %s can be proved: the figure covers only the outcomes that were followed.", name))
		}
		if opt.Exact && !a.Mean().IsExact() && !a.Kind().Nominal() {
			notes = append(notes, fault.Notef("The mean of %s cannot be given exactly: it rests on an endless roll or on an irrational figure.", name))
		}
	}
	return notes
}
