// Package ir is the compiled program: every name resolved to a slot or a function,
// with source positions, and with what can be known without running it.
//
// A front end builds the functions and hands them to [Link], which fills in the
// rest. After that nothing changes a Program, so goroutines may share one.
package ir

import (
	"fmt"
	"slices"

	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
)

// A Program is linked, and ready to run.
type Program struct {
	Span
	Usage
	Main  *Func
	Funcs []*Func      // all but Main
	Notes []fault.Note // where the text may not mean what its writer meant
	Lists bool         // some value may be a list

	// Set by Link.
	Exprs   int    // the number of expressions; each ID is below it
	Decides bool   // it holds a decision, and so ends with an objective
	Terms   []Term // of that objective
	Forever *Stmt  // its loop without end, if it has one
	rates   bool   // it asks for one
	labels  bool   // a label or a list appears, so that arithmetic can fail
}

// Usage tells which names a program takes from outside.
type Usage struct {
	Params  []Param
	Unknown []Name   // the first use of each name that nothing gives; a linked program has none
	Bound   []string // the bindings that are read
	Library []string // the library's defs that are reached
}

// A Param is a parameter that the program declares.
type Param struct {
	Name    string
	Default fmt.Stringer
}

// A Name is a use of a name.
type Name struct {
	Span
	Name string
}

// A Func is a def, a parameter, a binding, or the program itself.
type Func struct {
	Name      string
	Parent    *Func // where it is written; nil for the program and what lies outside it
	Vars      []*Var
	Args      int // the first of Vars
	Body      []*Stmt
	Value     *Expr // nil for the program
	Recursive bool  // every circle of calls must pass through such a function

	// Set by Link.
	Outer    []*Var // what it reads of enclosing functions, through calls too
	HasGiven bool
	Deal     *Deal // if Link has made it of some questions about pools
	single   bool  // it is called from one place
	pooled   bool  // it holds nothing but lets, and gives a pool that its caller may deal
	rolls    bool  // its value can be random even when its arguments are not
}

// Declare adds a variable to fn, in a slot of its own.
func (fn *Func) Declare(name string) *Var {
	v := &Var{Name: name, Func: fn, Slot: len(fn.Vars)}
	fn.Vars = append(fn.Vars, v)
	return v
}

// A Var is a let name or an argument.
type Var struct {
	Name   string
	Func   *Func
	Slot   int
	Recipe bool // a def argument

	// Set by Link.
	Rolled bool // holds a roll; for a recipe, depends on a name that does
	Pooled bool // holds a pool that is dealt, and so is read only by Pooled expressions
	varies bool // a recipe that can be random
	level  int  // how many ifs and loops enclose its declaration
}

// None stands for no slot.
const None = -1

// An ExprKind says which fields of an [Expr] count.
type ExprKind uint8

// The kinds of expression.
const (
	Const   ExprKind = iota // Value
	Read                    // Var
	Replay                  // Var is a recipe
	Call                    // Func, Args
	Unary                   // Ops[0] Args[0]
	Fold                    // Args[0] Ops[0] Args[1] Ops[1] …, from the left
	Compare                 // as Fold; true if each comparison holds between its neighbours
	And                     // Args, up to the first that is false
	Or                      // Args, up to the first that is true
	Cases                   // condition, value, condition, value, …, else
	Pick                    // weight, value, weight, value, …
	Apply                   // Builtin, Args
	Dice                    // Pool; Args are its rolled operands and then its members
	Choose                  // Args are the options, or with Builtin FnAny one list of them; after Link, it is the whole value of a let in Main
	Lookup                  // Table; Args are its operands, and then those of its results that are rolls. None reads a variable
	Known                   // Dist, which an earlier program has worked out. It cannot be sampled
)

// An Expr is an expression.
type Expr struct {
	Span    Span
	Source  fmt.Stringer // it as the user would write it; if nil, Span says
	Value   num.Value
	Args    []*Expr
	Ops     []num.Op
	Var     *Var
	Func    *Func
	Pool    *Pool
	Table   *Table
	Dist    *dist.Dist
	Kind    ExprKind
	Builtin Builtin

	// Set by Link.
	Open      bool   // reads some variable
	Invariant bool   // is not open, though what holds it may be, and so is worth evaluating only once
	Simple    bool   // a few sums, products, comparisons and cases of constants and variables
	Global    bool   // a statistic over everything rolled before the answer
	Pooled    bool   // is a pool or a question about some, in a function that may be dealt
	ID        int    // for tables that a run keeps beside the program
	Size      int    // in expressions
	Reads     []int  // the slots of its own function that it reads, ascending
	Binds     []int  // those that it needs more than once, and so needs a single value of
	Unasked   []bool // for a deal of several questions, in a slice: those that it need not answer
	Reused    []int  // for a statement's condition: reads that are needed again later
}

// Folded returns the arguments joined by one operation.
func Folded(span Span, op num.Op, args ...*Expr) *Expr {
	return &Expr{Kind: Fold, Span: span, Args: args, Ops: slices.Repeat([]num.Op{op}, len(args)-1)}
}

// A StmtKind says which fields of a [Stmt] count.
type StmtKind uint8

// The kinds of statement. Defs and parameters leave none.
const (
	Assign StmtKind = iota // a let too
	If
	Repeat
	While
	Forever // once, at top level, with only answers after it
	Given
	Show // an objective too
)

// A Stmt is a statement.
type Stmt struct {
	Kind     StmtKind
	Span     Span
	Var      *Var
	Declares bool
	Value    *Expr     // what is assigned, shown or given; a loop's count or condition
	Tests    []*Expr   // of an If
	Blocks   [][]*Stmt // an If has one for each test and then else; a loop has its body
	Label    string
	Goal     int // 1 to maximize, -1 to minimize, 0 for a plain show

	// Set by Link. Each list holds slots.
	Skip        bool    // nothing comes of it
	Defers      bool    // a decision among items that may give a [num.Failure], as it may not be needed
	needed      bool    // the whole program reads what it assigns
	Reused      []int   // reads that are needed again later
	Dead        []int   // what is not needed after it
	State       []int   // what a turn of the loop depends on or changes, apart from Accumulator
	Stale       []int   // what a turn leaves behind
	Changes     []int   // what the loop changes that is still needed
	Accumulator int     // the slot that the loop only adds to, or None
	Known       []int   // the state that best play goes by, at a decision or the head of a loop around one
	live        slotSet // what is needed at a loop's head, or at a decision
}
