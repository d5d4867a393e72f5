package budget

import "github.com/luck/luck/internal/fault"

// Held returns the bytes that the question holds, as this account sees them.
func (a *Account) Held() int64 { return a.base + a.held.Load() }

// Reserve fails if a passing need for this many bytes, on top of all that is
// held, is past the limit. It holds nothing.
func (a *Account) Reserve(bytes float64) error {
	total, limit := float64(a.Held())+bytes, float64(a.limits.Memory)
	if !(total <= limit) {
		return fault.Limitf("this needs about %.3g GB, past the memory limit of %.3g GB; raise it with %s", total/(1<<30), limit/(1<<30), fault.MaxMemory)
	}
	a.task.admit(total)
	return nil
}

// Keep counts memory that is held for as long as the account lasts. Any number
// of goroutines may call it, such as the tasks that fill in a table.
func (a *Account) Keep(bytes int) error {
	if bytes > 0 && a.base+a.held.Add(int64(bytes)) > a.limits.Memory {
		return PastMemory(a.limits.Memory)
	}
	return nil
}

// PastMemory returns the error of a question that needs more than limit bytes,
// by an amount that is not known.
func PastMemory(limit int64) error {
	return fault.Limitf("this needs more than the memory limit of %.3g GB; raise it with %s", float64(limit)/(1<<30), fault.MaxMemory)
}

// A Holding is memory that outlasts one operation. It has one owner, who keeps
// it at the size of what it stands for.
type Holding struct {
	account *Account
	bytes   int64
}

// Hold returns an empty holding.
func (a *Account) Hold() Holding { return Holding{account: a} }

// Bytes returns the holding's size.
func (h *Holding) Bytes() float64 { return float64(h.bytes) }

// Resize sets the holding's size. If that is past the limit, it fails and
// changes nothing. It costs a few nanoseconds.
func (h *Holding) Resize(bytes float64) error {
	if !(bytes <= h.Bytes()) {
		if err := h.account.Reserve(bytes - h.Bytes()); err != nil {
			return err
		}
	}
	h.account.held.Add(int64(bytes) - h.bytes)
	h.bytes = int64(bytes)
	return nil
}

// Grow adds to the holding's size, as Resize would.
func (h *Holding) Grow(bytes float64) error { return h.Resize(h.Bytes() + bytes) }

// Release empties the holding, which may be used again.
func (h *Holding) Release() {
	h.account.held.Add(-h.bytes)
	h.bytes = 0
}
