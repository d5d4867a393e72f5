package web

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"
)

var (
	errBusy    = errors.New("the server has too many questions waiting; try again shortly")
	errTooSlow = errors.New("too slow for the quick lane")
)

// mostSlow is how many heavy questions may run at once, however many cores there
// are: each may take all the memory that a request is allowed.
const mostSlow = 4

// A gate limits concurrent work, and keeps heavy questions from holding up small
// ones. Which is which is found by trying: all work starts in the quick lane, and
// what outlasts its turn there moves to the slow lane, or is stopped and queues to
// start afresh.
type gate struct {
	quick, slow *lane
	stopping    *lane // for stopped work, which may take a while to notice
	turn        time.Duration
	guard       func(context.Context, func(context.Context) error) error
}

func newGate(cores int) *gate {
	return &gate{
		// Newest first, so that a small question need not wait out a burst of heavy ones.
		quick:    &lane{free: max(2, cores), room: maxWaiting, newestFirst: true},
		slow:     &lane{free: min(max(2, cores/2), mostSlow), room: maxWaiting},
		stopping: &lane{free: mostSlow},
		turn:     100 * time.Millisecond,
		guard:    func(ctx context.Context, work func(context.Context) error) error { return work(ctx) },
	}
}

// do calls work once, or twice if it had to stop the first call.
func (g *gate) do(ctx context.Context, work func(context.Context) error) error {
	if err := g.try(ctx, work); !errors.Is(err, errTooSlow) {
		return err
	}
	return g.doSlowly(ctx, work)
}

func (g *gate) try(ctx context.Context, work func(context.Context) error) error {
	if err := g.quick.enter(ctx); err != nil {
		return err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	held := make(chan *lane, 1)
	timer := time.AfterFunc(g.turn, func() {
		next := g.slow
		if !next.tryEnter() {
			stop(errTooSlow)
			next = g.stopping
			if !next.tryEnter() {
				held <- g.quick
				return
			}
		}
		g.quick.leave()
		held <- next
	})
	defer func() {
		if timer.Stop() {
			held <- g.quick
		}
		(<-held).leave()
	}()
	err := g.guard(ctx, work)
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

// doSlowly calls work once, in the slow lane.
func (g *gate) doSlowly(ctx context.Context, work func(context.Context) error) error {
	if err := g.slow.enter(ctx); err != nil {
		return err
	}
	defer g.slow.leave()
	return g.guard(ctx, work)
}

// A lane is a semaphore with a bounded queue.
type lane struct {
	room        int // in the queue
	newestFirst bool

	mu      sync.Mutex
	free    int
	waiting []chan error // oldest first; each hears nil when it is given a place
}

func (l *lane) tryEnter() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.free == 0 {
		return false
	}
	l.free--
	return true
}

func (l *lane) enter(ctx context.Context) error {
	call := l.join()
	select {
	case err := <-call:
		return err
	case <-ctx.Done():
	}
	l.mu.Lock()
	i := slices.Index(l.waiting, call)
	if i >= 0 {
		l.take(i)
	}
	l.mu.Unlock()
	if i < 0 && <-call == nil { // its turn came as it gave up
		l.leave()
	}
	return context.Cause(ctx)
}

// join queues a caller. A full queue turns away the one it would serve last.
func (l *lane) join() chan error {
	l.mu.Lock()
	defer l.mu.Unlock()
	call := make(chan error, 1)
	if l.free > 0 {
		l.free--
		call <- nil
		return call
	}
	l.waiting = append(l.waiting, call)
	if len(l.waiting) > l.room {
		l.takeEnd(!l.newestFirst) <- errBusy
	}
	return call
}

func (l *lane) leave() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.waiting) == 0 {
		l.free++
		return
	}
	l.takeEnd(l.newestFirst) <- nil
}

func (l *lane) takeEnd(newest bool) chan error {
	if newest {
		return l.take(len(l.waiting) - 1)
	}
	return l.take(0)
}

func (l *lane) take(i int) chan error {
	call := l.waiting[i]
	l.waiting = slices.Delete(l.waiting, i, i+1)
	return call
}
