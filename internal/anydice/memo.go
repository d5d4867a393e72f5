package anydice

import (
	"encoding/binary"

	"github.com/luck/luck/internal/budget"
)

// A memo holds the results of calls, by their arguments and the outer variables that they may read.
type memo struct {
	results map[memoKey]memoEntry
	held    budget.Holding
	key     []byte // scratch
}

type memoKey struct {
	fn     *function
	inputs string
	depth  int // set for a result that met the limit of depth, and so holds only there
}

type memoEntry struct {
	value
	cuts   cuts
	height int64 // of the calls within it
}

// forget is for a change of what functions mean.
func (l *lowerer) forget() {
	l.memo.results = nil
	l.memo.held.Release()
}

func (l *lowerer) remembered(fn *function, args []value, work func() value) value {
	depth := len(l.frames)
	entry, found := l.memo.results[memoKey{fn, string(l.inputs(fn, args)), 0}]
	if !found || int64(depth)+entry.height > l.callDepth {
		entry, found = l.memo.results[memoKey{fn, string(l.memo.key), depth + 1}]
	}
	if !found {
		around, reached := l.cuts, l.reached
		l.cuts, l.reached = cuts{}, int64(depth)
		if fn.builtin == nil {
			l.reached++
		}
		entry.value = work()
		entry.cuts, entry.height = l.cuts, l.reached-int64(depth)
		key := memoKey{fn, string(l.inputs(fn, args)), 0}
		if l.reached > l.callDepth {
			key.depth = depth + 1
		}
		l.remember(key, entry)
		l.cuts, l.reached = around, reached
	}
	l.cuts.add(entry.cuts)
	l.reached = max(l.reached, int64(depth)+entry.height)
	return entry.value
}

// remember only saves time, so it forgets the rest rather than fill the memory.
func (l *lowerer) remember(key memoKey, entry memoEntry) {
	bytes := 200 + len(key.inputs)
	if entry.seq != nil {
		bytes += itemBytes * len(entry.seq.known)
	}
	l.spend(1000)
	if l.memo.held.Grow(float64(bytes)) != nil || l.memo.held.Bytes() > float64(l.account.Limits().Memory/8) {
		l.forget()
	}
	if l.memo.results == nil {
		l.memo.results = map[memoKey]memoEntry{}
	}
	l.memo.results[key] = entry
}

// inputs returns, in scratch space, a key for all that a call depends on.
func (l *lowerer) inputs(fn *function, args []value) []byte {
	key := l.memo.key[:0]
	for _, v := range args {
		key = v.appendKey(key)
	}
	if fn.builtin == nil {
		for _, id := range l.profiles[fn.id].outer {
			b := &l.variable[id]
			key = binary.AppendVarint(binary.AppendVarint(b.appendKey(key), b.cuts.explosion), b.cuts.recursion)
		}
	}
	l.spend(60 + 3*len(key))
	l.memo.key = key
	return key
}

func (v value) appendKey(key []byte) []byte {
	key = binary.AppendVarint(append(key, byte(v.kind)), v.n)
	switch {
	case v.seq != nil:
		return v.seq.appendKey(key)
	case v.term != nil:
		return binary.AppendUvarint(key, uint64(v.term.id))
	}
	return append(key, 0)
}

func (s *items) appendKey(key []byte) []byte {
	key = binary.AppendUvarint(binary.AppendUvarint(key, uint64(len(s.known))), uint64(len(s.runs)))
	for _, v := range s.known {
		key = v.AppendKey(key)
	}
	for _, r := range s.runs {
		key = append(binary.AppendUvarint(key, uint64(r.term.id)), byte(oneIf(r.backward).n))
	}
	return key
}
