// Package anydice reads programs of anydice.com, and lowers them to the compiled program.
//
// AnyDice's types, its scope and even its number of outputs are known only as a program goes along, so
// the lowering is a partial evaluation. It folds all that has no chance in it, and leaves each die as an
// expression for the evaluator. It does no arithmetic on chances.
//
// A function that is given dice for numbers or sequences is lowered once, with variables and pools in
// their place (expand.go). Where the types or the shape of its body depend on the roll, it is lowered for
// each roll in turn, to a table (table.go).
package anydice

import (
	"math"
	"slices"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
)

// The limits that are AnyDice's own.
const (
	mostParams  = 100
	mostOutputs = 10_000
	mostCalls   = 1000   // within one another, whatever the setting says
	mostDepth   = 20_000 // operations on one another's results, in a program that is sampled
	mostNotes   = 10
)

// stepWork is the work of folding one node of the tree.
const stepWork = 12

var inf = math.Inf(1)

// A Program is a tree that has been lowered. Goroutines may share one.
type Program struct {
	Outputs []Output // at least one
	// Staged is for the evaluator: it holds what the stages have worked out.
	Staged *ir.Program
	Bytes  int // that it holds
}

// An Output is one answer of a program.
type Output struct {
	Label, Reading string
	term           *term
}

// A lowerer goes through a program once.
type lowerer struct {
	*Tree
	account *budget.Account
	stage   Stage
	held    budget.Holding
	steps   int     // that the account has yet to hear of
	at      ir.Span // of the operation at hand

	lowestFirst             bool
	explodeDepth, callDepth int64
	calls

	terms              map[termKey]*term
	constants, customs map[string]*term // by the keys of their values, or their faces
	mostHeight         int
	made, scopes       int
	opened             int // uses of open terms, by the function that is being lowered for all its rolls
	place              *place
	// For tests, which set the two ways against each other: every call is a table; or none is that need not be.
	tabulating, eager bool

	cuts    cuts
	outputs []Output
	omitted []string
	cutIn   [2]cutOutputs  // by explode, and by the depth of calls
	named   map[string]int // how often each label has come
	notes   []fault.Note
	noted   []ir.Span
}

// Lower compiles a tree. Its stages should draw on the same account. If they work in long numbers, they come often.
func (t *Tree) Lower(account *budget.Account, stage Stage, long bool) (*Program, error) {
	return t.lower(&lowerer{account: account, stage: stage}, long)
}

func (t *Tree) lower(l *lowerer, long bool) (p *Program, err error) {
	defer fault.Catch(&err)
	l.mostHeight = usualHeight
	if long {
		l.mostHeight = longHeight
	}
	l.Tree, l.held, l.explodeDepth, l.callDepth = t, l.account.Hold(), usualExplodeDepth, usualCallDepth
	l.terms, l.constants, l.customs = map[termKey]*term{}, map[string]*term{}, map[string]*term{}
	l.named = map[string]int{}
	l.begin()
	defer l.held.Release()
	defer l.forget()
	l.block(t.body)
	l.conclude()
	p = &Program{Outputs: l.outputs, Staged: fault.Must(compile(t.Span, l.outputs, false)), Bytes: int(l.held.Bytes())}
	p.Staged.Notes = l.notes
	return p, nil
}

// Whole returns the program with every die in it, for one who plays it or follows its branches.
func (p *Program) Whole() (*ir.Program, error) {
	if i := slices.IndexFunc(p.Outputs, func(o Output) bool { return o.term.depth > mostDepth }); i >= 0 {
		return nil, ir.Locate(p.Outputs[i].term.span, fault.Limitf("this is built in more steps than the limit of %d for what is played or explained", mostDepth))
	}
	whole, err := compile(p.Staged.Span, p.Outputs, true)
	whole.Notes = p.Staged.Notes
	return whole, err
}

// spend counts work, and now and then tells the account.
func (l *lowerer) spend(steps int) {
	l.steps += steps
	if l.steps > 1<<16 {
		steps, l.steps = l.steps, 0
		ir.Check(l.at, l.account.Spend(float64(steps)))
	}
}

// work returns the steps so far, with those of the stages.
func (l *lowerer) work() float64 { return l.account.Spent() + float64(l.steps) }

func (l *lowerer) hold(bytes int) { ir.Check(l.at, l.held.Grow(float64(bytes))) }

func (l *lowerer) reserve(bytes float64) { ir.Check(l.at, l.account.Reserve(bytes)) }
