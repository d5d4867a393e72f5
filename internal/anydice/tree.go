package anydice

import (
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

// A Tree is a program as it was written. It never changes.
type Tree struct {
	ir.Span
	body      []*stmt
	variables []string // by their numbers
	patterns  []string // of functions, such as "highest ? of ?", by their numbers
	functions []*function
}

// A form says which fields of an expr count.
type form uint8

const (
	literal  form = iota // number
	variable             // id
	prefixed             // ops[0] args[0]
	chain                // args[0] ops[0] args[1] ops[1] …, from the left
	braces               // parts
	call                 // id, args
)

type expr struct {
	ir.Span
	form   form
	id     int
	number num.Value
	args   []*expr
	ops    []operator
	parts  []part
}

// An operator is a [num.Op] with AnyDice's meaning, or one of those below.
type operator = num.Op

const (
	opDice operator = num.Not + 1 + iota
	opAt
	opAnd
	opOr
	opLength
	opExplode
)

// A part of a sequence is from..to:times, of which the last two may be nil.
type part struct{ from, to, times *expr }

// A verb says which fields of a stmt count.
type verb uint8

const (
	assign verb = iota // id, value
	branch             // tests, with a block for each and then else
	loop               // id, value, blocks[0]
	result             // value
	output             // value, name, reading
	set                // name[0], and value or else name[1]
	define             // function
)

type stmt struct {
	ir.Span
	verb     verb
	id       int
	value    *expr
	tests    []*expr
	blocks   [][]*stmt
	name     []piece
	reading  string
	function *function
}

// A piece of a string is text, or a variable in square brackets.
type piece struct {
	ir.Span
	id int // of the variable, or [ir.None]
}

// A function is a definition, or one of the library's.
type function struct {
	ir.Span
	id, pattern int // its place among the tree's functions, and the number of its pattern
	params      []param
	body        []*stmt
	locals      []int // its parameters and all that it assigns
	rebinds     *stmt // the first assignment to a parameter, if any
	builtin     *builtin
}

type param struct {
	id    int
	wants kind // or unset for any
}
