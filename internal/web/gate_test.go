package web

import (
	"context"
	"maps"
	"math/rand/v2"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// lasting returns work that takes d on the fake clock, unless it is stopped.
func lasting(d time.Duration) func(context.Context) error {
	return func(ctx context.Context) error {
		select {
		case <-time.After(d):
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func TestASmallQuestionWaitsOneTurnAtMost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := newGate(2)
		var flood sync.WaitGroup
		for range 100 {
			flood.Go(func() {
				if err := g.do(t.Context(), lasting(time.Second)); err != nil {
					t.Errorf("a heavy question: %v", err)
				}
			})
		}
		for range 50 {
			time.Sleep(333 * time.Millisecond)
			began := time.Now()
			if err := g.do(t.Context(), lasting(0)); err != nil || time.Since(began) > g.turn {
				t.Errorf("a small question: %v after %v", err, time.Since(began))
			}
		}
		flood.Wait()
	})
}

func TestWorkThatIsSlowToStopHoldsUpNoSmallQuestion(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := newGate(2)
		var deaf sync.WaitGroup
		for range 6 {
			deaf.Go(func() {
				_ = g.do(t.Context(), func(context.Context) error { return lasting(time.Minute)(t.Context()) })
			})
		}
		time.Sleep(time.Second)
		began := time.Now()
		if err := g.do(t.Context(), lasting(0)); err != nil || time.Since(began) > 0 {
			t.Errorf("a small question: %v after %v", err, time.Since(began))
		}
		deaf.Wait()
	})
}

func TestTheGateBoundsWorkAndLosesNoPlace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, random := newGate(2), rand.New(rand.NewPCG(1, 2))
		var (
			mu      sync.Mutex
			working = map[context.Context]bool{}
			top     int
			callers sync.WaitGroup
		)
		// Work that has been stopped does not count: it ends at this same instant.
		count := func(ctx context.Context, begun bool) {
			mu.Lock()
			defer mu.Unlock()
			working[ctx] = begun
			maps.DeleteFunc(working, func(ctx context.Context, begun bool) bool { return !begun || ctx.Err() != nil })
			top = max(top, len(working))
		}
		// Round times make arrivals, departures and ends of turns coincide.
		upTo := func(n int) time.Duration { return time.Duration(random.IntN(n)) * g.turn / 2 }
		for range 2000 {
			arrival, timeout, work := upTo(100), upTo(100), lasting(upTo(6))
			callers.Go(func() {
				time.Sleep(arrival)
				ctx, cancel := context.WithTimeout(t.Context(), timeout)
				defer cancel()
				_ = g.do(ctx, func(ctx context.Context) error {
					count(ctx, true)
					defer count(ctx, false)
					return work(ctx)
				})
			})
		}
		callers.Wait()
		if top != 4 || g.quick.free != 2 || g.slow.free != 2 || g.stopping.free != mostSlow {
			t.Errorf("%d worked at once, and %d, %d and %d places are free; want 4, and all", top, g.quick.free, g.slow.free, g.stopping.free)
		}
	})
}
