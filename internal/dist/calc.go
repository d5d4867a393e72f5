package dist

import (
	"cmp"
	"context"
	"errors"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/nat"
)

// Defaults for Options.
const (
	DefaultCut       = 1e-22
	DefaultExactWork = 60_000_000
	DefaultCells     = 1 << 16
)

const (
	// listable times Options.Cells is the most outcomes that are told apart.
	listable = 64
	// mostFloatWork is the most work that one float operation may take before its
	// operands are bracketed instead.
	mostFloatWork = 2e9
	// slightWork is work so slight that it is done exactly even past Options.ExactWork.
	slightWork = 1500
)

// Options steer a Calc. The zero value gives the defaults.
type Options struct {
	Exact     bool    // never use floats or brackets; fail at a limit instead
	ExactWork float64 // steps to spend on exactness before turning to floats; negative for none
	Cut       float64 // follow an endless tail until less than this is left
	Cells     int     // how many cells a bracketed range gets
	Progress  func(done float64)
}

// A Calc computes with distributions, and draws on an account for the work and
// memory. It is not safe for concurrent use.
type Calc struct {
	ctx     context.Context
	account *budget.Account
	opt     Options
}

// NewCalc returns a Calc that draws on the account in ctx.
func NewCalc(ctx context.Context, opt Options) *Calc {
	opt.ExactWork = cmp.Or(opt.ExactWork, DefaultExactWork)
	opt.Cut = cmp.Or(opt.Cut, DefaultCut)
	opt.Cells = cmp.Or(opt.Cells, DefaultCells)
	return &Calc{ctx: ctx, account: budget.From(ctx), opt: opt}
}

// Account returns the account that c draws on.
func (c *Calc) Account() *budget.Account { return c.account }

// Cut returns the chance below which an endless tail is not followed.
func (c *Calc) Cut() float64 { return c.opt.Cut }

// Work returns the steps spent so far.
func (c *Calc) Work() float64 { return c.account.Spent() }

// Spend is the account's Spend, with advice for one who asked for exact figures.
func (c *Calc) Spend(steps float64) error {
	if err := c.account.Spend(steps); err != nil {
		return c.advise(err)
	}
	return nil
}

// Reserve is the account's Reserve, with the same advice.
func (c *Calc) Reserve(bytes float64) error {
	if err := c.account.Reserve(bytes); err != nil {
		return c.advise(err)
	}
	return nil
}

// Foresee is the account's Foresee, with the same advice.
func (c *Calc) Foresee(steps float64) error { return c.advise(c.account.Foresee(steps)) }

// Exact reports whether floats and brackets are ruled out.
func (c *Calc) Exact() bool { return c.opt.Exact }

// Affords reports whether to do exact work of this cost, and if so counts it. The
// next Spend answers for that.
func (c *Calc) Affords(cost nat.Cost) bool {
	if !c.affords(cost) {
		return false
	}
	c.account.Charge(cost.Nanos)
	c.opt.ExactWork = max(c.opt.ExactWork-cost.Nanos, min(c.opt.ExactWork, 0))
	return true
}

// Report tells whoever waits how much is done: 0 to 1.
func (c *Calc) Report(done float64) {
	if c.opt.Progress != nil {
		c.opt.Progress(done)
	}
}

func (c *Calc) advise(err error) error {
	if c.opt.Exact && errors.Is(err, fault.ErrLimit) {
		return fault.Errorf("%w, or leave out %s to get an answer with an error bound", err, fault.Exact)
	}
	return err
}

// memory returns the limit in bytes.
func (c *Calc) memory() float64 { return float64(c.account.Limits().Memory) }

// pay accounts for an operation that has to be done.
func (c *Calc) pay(steps, bytes float64) {
	fault.Check(c.Reserve(bytes))
	fault.Check(c.Spend(steps))
}

// foresee fails now if work that is sure to come is past the limit.
func (c *Calc) foresee(steps float64) {
	fault.Check(c.Foresee(steps))
}

// affords reports whether exact work of this cost is to be done.
func (c *Calc) affords(cost nat.Cost) bool {
	return c.opt.Exact || cost.Bytes <= c.memory()/4 &&
		(cost.Nanos <= c.opt.ExactWork || cost.Nanos <= slightWork && c.opt.ExactWork >= 0)
}

// exactly reports whether to do exact work of this cost, and if so pays for it.
func (c *Calc) exactly(cost nat.Cost) bool {
	if !c.Affords(cost) {
		return false
	}
	c.pay(0, cost.Bytes)
	return true
}

// lists reports whether n outcomes are to be told apart. With Exact they always
// are, or the operation fails here.
func (c *Calc) lists(n float64) bool {
	if c.opt.Exact {
		c.pay(0, 8*n)
		return true
	}
	return n <= float64(listable*c.opt.Cells) && 32*n <= c.memory()
}

// Afford returns w, as a float if its fraction has grown too costly to keep.
// Whoever multiplies weights over and over passes them through here.
func (c *Calc) Afford(w Weight) Weight {
	size := w.Words()
	cost := nat.Cost{Nanos: 300 + size*(20+size/4)}
	if size == 0 || (c.opt.Exact || c.opt.ExactWork > 0 || size < 4) && c.Affords(cost) {
		return w
	}
	return w.float()
}
