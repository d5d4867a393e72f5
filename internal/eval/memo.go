package eval

import (
	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/ir"
)

// A memoKey names a piece of work: a call, or an operation at a node.
type memoKey struct {
	fn     *ir.Func
	n      *ir.Expr
	inputs string
	// depth is set for a result that rests on a call that was cut short, and so
	// holds only at that depth of recursion.
	depth int
}

type memoEntry struct {
	result slot
	inputs []slot // kept alive, since the key holds their addresses
}

// remembered returns the result of work on these inputs, doing it at most once.
// Equal work then gives the very same distribution, which lets worlds merge.
func (m *machine) remembered(key memoKey, inputs []slot, work func() slot) slot {
	m.key = m.key[:0]
	for _, s := range inputs {
		m.key = s.appendKey(m.key)
	}
	if entry, ok := m.memo[memoKey{key.fn, key.n, string(m.key), 0}]; ok {
		return entry.result
	}
	if m.cutCalls > 0 {
		if entry, ok := m.memo[memoKey{key.fn, key.n, string(m.key), m.depth + 1}]; ok {
			m.cutCalls++
			return entry.result
		}
	}
	key.inputs = string(m.key)
	entry, cutCalls := memoEntry{}, m.cutCalls
	bytes := 200 + len(key.inputs)
	for _, s := range inputs {
		if s.d != nil {
			bytes += s.d.Bytes()
		}
		if s.d != nil || s.r != nil {
			entry.inputs = append(entry.inputs, s)
		}
	}
	entry.result = work()
	bytes += entry.result.part(dist.Weight{}).Bytes()
	if m.cutCalls != cutCalls {
		key.depth = m.depth + 1
	}
	// It only saves time, so it is forgotten rather than fill the memory.
	if m.memo == nil || m.memoHeld.Grow(float64(bytes)) != nil || m.memoHeld.Bytes() > float64(m.account.Limits().Memory/8) {
		m.memo = map[memoKey]memoEntry{}
		m.memoHeld.Release()
	}
	m.memo[key] = entry
	return entry.result
}

// recalling returns m with the work that an earlier machine has remembered, unless any of that needs sharpening.
func (m *machine) recalling(earlier *machine) *machine {
	if earlier.cutCalls == 0 && earlier.asked == (looseness{}) && !earlier.underflow && m.memoHeld.Resize(earlier.memoHeld.Bytes()) == nil {
		m.memo = earlier.memo
	}
	return m
}
