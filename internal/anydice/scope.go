package anydice

import (
	"errors"
	"slices"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
)

// Scope is dynamic: a variable has one binding at a time, and a call puts back those that it has changed.

type binding struct {
	value
	cuts  cuts
	depth int       // of the call that made it
	stale bool      // it was made for an earlier roll of that call
	noted *function // whose outer variables are known to hold it
}

// calls is the state of the calls that are under way.
type calls struct {
	variable []binding
	saved    []binding // the locals of each frame, as they were
	frames   []*function
	stack    []value // their arguments
	exits    []exit
	reached  int64 // the most frames that the call at hand has wanted

	expanding int     // how many functions are being lowered for all their rolls
	poolSizes []int64 // of the pools that those are given

	defined  []*function // by pattern
	profiles []profile   // by function
	memo     memo
}

// A profile is what the calls of a function have shown so far.
type profile struct {
	outer    []int // its callers' variables that it may read
	isOuter  map[int]bool
	costly   bool // it is worth remembering
	declined bool // it has had to be tabulated
}

func (l *lowerer) begin() {
	l.variable, l.defined, l.profiles = make([]binding, len(l.variables)), make([]*function, len(l.patterns)), make([]profile, len(l.functions))
	for i, pattern := range l.patterns {
		l.defined[i] = library[pattern]
	}
	l.memo.held = l.account.Hold()
}

func (l *lowerer) bind(id int, v value) {
	l.variable[id] = binding{value: v, cuts: l.cuts, depth: len(l.frames)}
}

func (l *lowerer) read(at ir.Span, id int) value {
	b := &l.variable[id]
	l.touch(id)
	switch {
	case b.kind == unset:
		l.missing(at, id)
	case b.kind == unsure:
		l.at = at
		l.require(false)
	case b.stale:
		l.note(at, "%s still holds what the function gave it for an earlier roll, as it does on the site. If that is not meant, give it a value at the top of the function.", ir.Brief(l.variables[id]))
	}
	return b.value
}

func (l *lowerer) missing(at ir.Span, id int) {
	var known []string
	for other, b := range l.variable {
		if b.kind != unset {
			known = append(known, l.variables[other])
		}
	}
	name := ir.Brief(l.variables[id])
	if near := fault.Nearest(name, known); near != "" && len(name) > 2 {
		ir.Fail(at, "there is no variable %s here; did you mean %s?", name, near)
	}
	if name == "D" {
		ir.Fail(at, "there is no variable D here; dice take a small d, as in 2d6")
	}
	ir.Fail(at, "there is no variable %s here; give it a value first, as in %[1]s: 3", name)
}

// touch notes that the value at hand depends on a variable.
func (l *lowerer) touch(id int) {
	l.cuts.add(l.variable[id].cuts)
	l.mayRead(id)
}

// mayRead notes that the function at hand may depend on a variable.
func (l *lowerer) mayRead(id int) {
	b := &l.variable[id]
	if b.depth >= len(l.frames) || b.noted == l.frames[len(l.frames)-1] {
		return
	}
	b.noted = l.frames[len(l.frames)-1]
	if p := &l.profiles[b.noted.id]; !p.isOuter[id] {
		if p.isOuter == nil {
			p.isOuter = map[int]bool{}
		}
		l.hold(50)
		p.outer, p.isOuter[id] = append(p.outer, id), true
	}
}

func (l *lowerer) snapshot(ids []int) []binding {
	l.spend(20 * len(ids))
	all := make([]binding, len(ids))
	for i, id := range ids {
		all[i] = l.variable[id]
	}
	return all
}

func (l *lowerer) restore(ids []int, all []binding) {
	for i, id := range ids {
		l.variable[id] = all[i]
	}
}

func (l *lowerer) enter(fn *function) {
	if fn.builtin != nil {
		return
	}
	l.spend(40 + 15*len(fn.locals))
	if len(l.saved) > 1<<12 {
		l.reserve(100 * float64(len(l.saved)))
	}
	for _, id := range fn.locals {
		l.saved = append(l.saved, l.variable[id])
	}
	l.frames = append(l.frames, fn)
}

func (l *lowerer) leave(fn *function) {
	if fn.builtin == nil {
		first := len(l.saved) - len(fn.locals)
		l.restore(fn.locals, l.saved[first:])
		l.saved, l.frames = l.saved[:first], l.frames[:len(l.frames)-1]
	}
}

// attempt does some work that may fail, and then leaves the calls that it began. What is not the user's to mend goes on unwinding.
func (l *lowerer) attempt(work func()) error {
	frames, stack, exits, expanding, pools := len(l.frames), len(l.stack), len(l.exits), l.expanding, len(l.poolSizes)
	cuts, notes, at, reached := l.cuts, len(l.notes), l.at, l.reached
	err := fault.Try(work)
	if err == nil {
		return nil
	}
	if !errors.Is(err, fault.Input) {
		fault.Check(err)
	}
	for len(l.frames) > frames {
		l.leave(l.frames[len(l.frames)-1])
	}
	l.stack, l.exits, l.expanding, l.poolSizes = l.stack[:stack], l.exits[:exits], expanding, l.poolSizes[:pools]
	l.cuts, l.at, l.reached = cuts, at, max(l.reached, reached)
	if len(l.notes) > notes {
		l.notes, l.noted = l.notes[:notes], l.noted[:notes]
		l.forget()
	}
	return err
}

// heldItems returns how many items the variables and the arguments hold.
func (l *lowerer) heldItems() (total float64) {
	l.spend(20 * (len(l.variable) + len(l.saved) + len(l.stack)))
	seen := map[*items]bool{nil: true}
	count := func(v value) {
		if !seen[v.seq] {
			seen[v.seq], total = true, total+float64(len(v.seq.known))
		}
	}
	for _, b := range slices.Concat(l.variable, l.saved) {
		count(b.value)
	}
	for _, v := range l.stack {
		count(v)
	}
	return total
}
