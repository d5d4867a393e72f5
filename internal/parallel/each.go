// Package parallel runs independent jobs on all cores.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/luck/luck/internal/budget"
)

// Each calls do for every i from 0 to n-1, on all cores, and tells progress,
// which may be nil, what share is done. Each call has an account of its own.
//
// If calls fail, it returns the error of the least i, so that one input always
// gives one error. If a call panics, so does Each, in the caller's goroutine.
func Each(ctx context.Context, n int, progress func(done float64), do func(ctx context.Context, i int) error) error {
	workers := make([]worker, min(runtime.GOMAXPROCS(0), n))
	p := &pool{group: budget.Parallel(ctx, len(workers)), n: n, workers: workers, failedAt: n, progress: progress, do: do}
	// Batches keep the cores off each other's cache lines, and are small enough to
	// leave none idle for long at the end.
	p.batch = min(max(n/(64*max(len(workers), 1)), 1), 256)
	for w := range workers {
		workers[w].ctx, workers[w].cancel = context.WithCancel(ctx)
		defer workers[w].cancel()
	}
	if progress != nil {
		progress(0)
	}
	var running sync.WaitGroup
	for w := range workers {
		running.Go(func() { p.work(&workers[w]) })
	}
	running.Wait()
	switch {
	case p.panicked != nil:
		panic(p.panicked)
	case ctx.Err() != nil:
		return ctx.Err()
	}
	return p.err
}

type pool struct {
	n, batch int
	workers  []worker
	group    *budget.Group
	progress func(float64)
	do       func(context.Context, int) error
	done     atomic.Int64

	mu       sync.Mutex
	next     int // the first index that no worker has claimed
	failedAt int // the least index that has failed, or n
	err      error
	panicked any
}

type worker struct {
	ctx    context.Context
	cancel context.CancelFunc
	start  int // of its batch; guarded by pool.mu
}

func (p *pool) work(w *worker) {
	defer func() {
		if cause := recover(); cause != nil {
			p.fail(-1, nil)
			p.mu.Lock()
			p.panicked = cause
			p.mu.Unlock()
		}
	}()
	for p.claim(w) {
		end := min(w.start+p.batch, p.n)
		for i := w.start; i < end; i++ {
			err := w.ctx.Err()
			if err == nil {
				err = p.group.Do(w.ctx, func(ctx context.Context) error { return p.do(ctx, i) })
			}
			if err != nil {
				p.fail(i, err)
				return
			}
		}
		if done := p.done.Add(int64(end - w.start)); p.progress != nil {
			p.progress(float64(done) / float64(p.n))
		}
	}
}

// claim gives w the next batch, and reports whether it is still wanted.
func (p *pool) claim(w *worker) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	w.start, p.next = p.next, p.next+p.batch
	return w.start < p.failedAt
}

// fail records an error, and stops the workers that are past it. Those before it
// go on, as they may yet find an earlier one.
func (p *pool) fail(i int, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if i >= p.failedAt {
		return
	}
	p.failedAt, p.err = i, err
	for w := range p.workers {
		if p.workers[w].start > i {
			p.workers[w].cancel()
		}
	}
}

// Share returns a progress function for the part of the work from start to end.
// It is nil if progress is.
func Share(progress func(float64), start, end float64) func(float64) {
	if progress == nil {
		return nil
	}
	return func(done float64) { progress(start + done*(end-start)) }
}
