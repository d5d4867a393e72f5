package budget

import (
	"context"
	"sync"
)

// A Group is tasks that run side by side under one memory limit.
//
// Each task is judged as if it ran alone, so the number of cores changes no
// outcome. Instead the tasks that are large take turns: one that passes its
// share waits until no other is past its own. The shares come to an eighth of
// the memory that was free at the start.
type Group struct {
	outer *Account
	base  int64
	share float64 // bytes
	large sync.Mutex
}

// Parallel returns a group in which up to n tasks run at once.
func Parallel(ctx context.Context, n int) *Group {
	a := From(ctx)
	g := &Group{outer: a, base: a.Held()}
	g.share = float64(a.limits.Memory-g.base) / 8
	if a.task != nil {
		g.share = min(g.share, a.task.group.share)
	}
	g.share /= float64(max(n, 1))
	return g
}

// A task is the account of one of a group's evaluations.
type task struct {
	Account
	group *Group
	turn  sync.Once
	large bool
}

// Do calls work with an account of its own, which stops when ctx does. As work
// may wait for its turn, it must not compute under a lock that other tasks take.
func (g *Group) Do(ctx context.Context, work func(context.Context) error) error {
	t := &task{group: g}
	t.Context, t.limits, t.allowed, t.base, t.task = ctx, g.outer.limits, float64(g.outer.limits.Work), g.base, t
	defer func() {
		if t.large {
			g.large.Unlock()
		}
	}()
	return work(&t.Account)
}

// admit returns once the task, which may be nil, can bring the memory to total.
func (t *task) admit(total float64) {
	for ; t != nil && total > float64(t.base)+t.group.share; t = t.group.outer.task {
		t.turn.Do(func() {
			t.group.large.Lock()
			t.large = true
		})
	}
}
