// Package syntax turns the text of a program into a tree with positions, a tree
// back into text, and a tree into the compiled program of package ir.
//
// The nodes are plain structs, which other packages may build with zero spans.
// Nothing changes a tree once it is made, so goroutines may share one. Runs of
// operators and of "else if" are flat lists: a parsed tree is never deeper than
// a small multiple of [ir.MaxNesting], and code may recurse over it freely.
package syntax

import (
	"fmt"
	"strconv"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

// A tree has the positions of the program that it becomes.
type (
	// Source is [ir.Source].
	Source = ir.Source
	// Span is [ir.Span].
	Span = ir.Span
)

// A Node is an [Expr], a [Stmt] or a [*Program].
type Node interface {
	Pos() Span
}

// An Expr is one of *Number, *Bool, *Label, *Name, *Dice, *Group, *Range,
// *Unary, *Binary, *Compare, *Cond, *Call, *Choose, *List, *Each, *Index, *In, *Numbers and *Fault.
type Expr interface {
	Node
	fmt.Stringer // as [Format]
}

// A Stmt is one of *Let, *Assign, *Def, *Param, *If, *Repeat, *For, *While, *Forever, *Given,
// *Show and *Objective.
type Stmt interface {
	Node
	stmt()
}

// A Program is a list of statements. A parsed one has at least one answer: a
// [Show] or, as its last statement, an [Objective].
type Program struct {
	Span
	Stmts []Stmt
	Notes []fault.Note // where the text may not mean what its writer meant

	Import *Import // nil for none. The caller of [Compile] acts on it
}

// An Import names the game whose skills and stats a program uses, and effects that are on.
type Import struct {
	Span
	Game    string // an id or a title, or the name of a file
	Effects []Label
}

// A Number is a literal. A parsed one is never negative: -3 is a [Unary].
type Number struct {
	Span
	Value   num.Rat // 40% is 2/5
	Percent bool    // written with a percent sign
}

// A Bool is true or false.
type Bool struct {
	Span
	Value bool
}

// A Label is quoted text, such as "crit".
type Label struct {
	Span
	Text string
}

// A Name is a use of a name, or the place that declares it.
type Name struct {
	Span
	Name string
}

// A Range is Lo..Hi: a whole number, each one equally likely.
type Range struct {
	Span
	Lo, Hi Expr
}

// A Unary is -X or not X.
type Unary struct {
	Span
	Op Op // Neg or Not
	X  Expr
}

// A Binary is X followed by one or more links, applied from left to right:
// a - b + c is one node. The operators of a parsed node are all of one level:
// + and -; *, / and //; and; or; or a single ^.
type Binary struct {
	Span
	X     Expr
	Links []Link
}

// A Link is an operator and its right operand. Its span covers both.
type Link struct {
	Span
	Op Op
	Y  Expr
}

// A Compare is a run of comparisons. It is true when each holds between its
// neighbours; every operand is rolled once.
type Compare struct {
	Span
	X     Expr
	Links []Link
}

// A Cond is "if … then … else if … then … else …". Its value is that of the
// first case whose condition holds, or else that of Else, which is never nil.
type Cond struct {
	Span
	Cases []Case
	Else  Expr
}

// A Case is one condition of a [Cond], with its value.
type Case struct {
	If, Then Expr
}

// A Call calls a built-in function or a def.
type Call struct {
	Span
	Func    Name
	Args    []Expr
	Weights []Expr // nil, or one for each argument: pick(3: a, 1: b)
	With    *With  // nil, or the stats after the arguments: attack(sides=4)

	UnlessList []fault.Note // the note, if any, that the program has for max(x) in case x is no list
}

// With is the stats of a call. A game gives it a meaning, by setting Key.
type With struct {
	Stats []Setting
	// Key names the def that the call is to. That takes the call's arguments, of which the last
	// Passed were taken out of the values of Stats, where each left its [Placeholder].
	Key    string
	Passed int
}

// A Setting is NAME=VALUE in a call.
type Setting struct {
	Name  Name
	Value Expr
}

// Placeholder returns the name that stands for the n-th passed argument, from 1.
func Placeholder(n int) string { return "#" + strconv.Itoa(n) }

// open returns the stats of c while their values are still a part of the tree.
func (c *Call) open() []Setting {
	if c.With == nil || c.With.Key != "" {
		return nil
	}
	return c.With.Stats
}

// A Fault fails any program that uses it. No text is parsed as one.
type Fault struct {
	Span
	Err error
}

// A Choose is a decision. The parser allows it only outside any def,
// in a program with an [Objective] and no [Given].
type Choose struct {
	Span
	Options []Expr
}

// A Let rolls Value once and remembers it to the end of the block.
type Let struct {
	Span
	Name  Name
	Value Expr
}

// An Assign changes a name, or an item of the list that it holds.
type Assign struct {
	Span
	Name   Name
	Places []Expr // the i and j of xs[i][j]
	Op     AssignOp
	Value  Expr
}

// A Def is a recipe: each use runs Body, which may be empty, and then rolls Value.
type Def struct {
	Span
	Name  Name
	Args  []Arg // nil for a value (def x = …); not nil for a function, even def f() = …
	Body  []Stmt
	Value Expr
}

// An Arg declares an argument of a [Def].
type Arg struct {
	Name   Name
	Recipe bool // written "def a": rolled afresh at each use
}

// A Param is a recipe that the user may replace. It stands at top level.
type Param struct {
	Span
	Name  Name
	Value Expr
}

// An If runs the body of the first clause whose condition holds, or else Else,
// which may be empty.
type If struct {
	Span
	Clauses []Clause
	Else    []Stmt
}

// A Clause is one condition of an [If], with its block.
type Clause struct {
	Cond Expr
	Body []Stmt
}

// A Repeat rolls Count once and runs Body that many times.
type Repeat struct {
	Span
	Count Expr
	Body  []Stmt
}

// A While runs Body for as long as Cond holds.
type While struct {
	Span
	Cond Expr
	Body []Stmt
}

// A Forever runs Body without end, for the rates of its answers.
type Forever struct {
	Span
	Body []Stmt
}

// A Given keeps only the cases where Cond holds.
type Given struct {
	Span
	Cond Expr
}

// A Show is an answer, at top level. A bare last expression is parsed as one.
type Show struct {
	Span
	Label string // empty unless written show "label": …
	Value Expr
}

// An Objective is "maximize Value" or "minimize Value", the last statement.
type Objective struct {
	Span
	Minimize bool
	Value    Expr
}

// An Op is an operator.
type Op uint8

// The operators.
const (
	Add Op = iota + 1
	Sub
	Mul
	Div
	FloorDiv
	Pow
	Less
	LessEq
	Greater
	GreaterEq
	Equal
	NotEqual
	And
	Or
	Neg
	Not
	remainder // the % of other rollers, which no tree holds
	within    // the in of an [In]
)

var opText = [...]string{
	Add: "+", Sub: "-", Mul: "*", Div: "/", FloorDiv: "//", Pow: "^",
	Less: "<", LessEq: "<=", Greater: ">", GreaterEq: ">=", Equal: "==", NotEqual: "!=",
	And: "and", Or: "or", Neg: "-", Not: "not", remainder: "%", within: "in",
}

// String returns the operator as it is typed.
func (op Op) String() string { return opText[op] }

// An AssignOp says how an assignment or a binding changes a name.
type AssignOp uint8

// The assignment operators.
const (
	Set       AssignOp = iota // =
	AddAssign                 // +=
	SubAssign                 // -=
)

// String returns the operator as it is typed.
func (op AssignOp) String() string { return [...]string{"=", "+=", "-="}[op] }

// NewBinary returns x op y, with no position: a [*Compare] if op is a
// comparison, and otherwise a [*Binary].
func NewBinary(x Expr, op Op, y Expr) Expr {
	links := []Link{{Op: op, Y: y}}
	if Less <= op && op <= NotEqual {
		return &Compare{X: x, Links: links}
	}
	return &Binary{X: x, Links: links}
}

func (*Let) stmt()       {}
func (*Assign) stmt()    {}
func (*Def) stmt()       {}
func (*Param) stmt()     {}
func (*If) stmt()        {}
func (*Repeat) stmt()    {}
func (*While) stmt()     {}
func (*Forever) stmt()   {}
func (*Given) stmt()     {}
func (*Show) stmt()      {}
func (*Objective) stmt() {}
