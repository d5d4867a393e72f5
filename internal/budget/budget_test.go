package budget_test

import (
	"context"
	"errors"
	"math"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/fault"
)

func allow(t *testing.T, what string, err error) {
	t.Helper()
	if err != nil {
		t.Errorf("%s: %v", what, err)
	}
}

func refuse(t *testing.T, what string, err error) {
	t.Helper()
	if !errors.Is(err, fault.ErrLimit) || !strings.Contains(err.Error(), "limit") {
		t.Errorf("%s: got %v, want a limit", what, err)
	}
}

func TestLimitsComeFromTheContext(t *testing.T) {
	usual := budget.Limits{Memory: budget.DefaultMemory, Work: budget.DefaultWork, States: budget.DefaultStates}
	if got := budget.From(t.Context()).Limits(); got != usual {
		t.Errorf("without an account: %+v", got)
	}
	ctx, cancel := context.WithCancel(budget.Open(t.Context(), budget.Limits{Memory: 5, Work: 6}))
	inner := budget.Open(ctx, budget.Limits{Work: 7})
	if got := inner.Limits(); got != (budget.Limits{Memory: 5, Work: 7, States: budget.DefaultStates}) {
		t.Errorf("within an account: %+v", got)
	}
	cancel()
	if err := inner.Spend(1); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}

func TestEvaluationsHaveTheirOwnWorkAndRetriesShareIt(t *testing.T) {
	question := budget.Open(t.Context(), budget.Limits{Work: 100})
	for range 3 {
		first := budget.Begin(question)
		allow(t, "the first attempt", first.Spend(40))
		allow(t, "foreseeing the rest", first.Foresee(60))
		refuse(t, "foreseeing more", first.Foresee(61))
		second := first.Retry(30)
		refuse(t, "past a retry's own limit", second.Foresee(31))
		allow(t, "the second attempt", second.Spend(10))
		third := second.Retry(math.Inf(1))
		allow(t, "the third attempt", third.Spend(50))
		refuse(t, "one step more", third.Spend(1))
	}
}

func TestMemoryComesOnTopOfWhatIsHeld(t *testing.T) {
	question := budget.Open(t.Context(), budget.Limits{Memory: 100})
	results := question.Hold()
	allow(t, "the question's holding", results.Resize(30))
	evaluation := budget.Begin(question)
	states := evaluation.Hold()
	allow(t, "the evaluation's holding", states.Grow(50))
	allow(t, "the rest", evaluation.Reserve(20))
	refuse(t, "more than the rest", evaluation.Reserve(21))
	refuse(t, "growing past the limit", states.Grow(21))
	refuse(t, "a size that is no number", states.Resize(math.NaN()))
	allow(t, "the rest, after a refusal", evaluation.Reserve(20))
	allow(t, "a retry", evaluation.Retry(1).Reserve(70))
	refuse(t, "more in a retry", evaluation.Retry(1).Reserve(71))
	states.Release()
	allow(t, "after a release", evaluation.Reserve(70))
}

func TestWhatTasksKeepAddsUp(t *testing.T) {
	question := budget.Open(t.Context(), budget.Limits{Memory: 100})
	group := budget.Parallel(question, 2)
	allow(t, "the first result", question.Keep(60))
	allow(t, "a task, whatever others have kept meanwhile", group.Do(question, func(ctx context.Context) error { return budget.From(ctx).Reserve(100) }))
	refuse(t, "a later evaluation", budget.Begin(question).Reserve(41))
	refuse(t, "the second result", question.Keep(41))
}

func TestLargeTasksTakeTurns(t *testing.T) {
	const tasks = 16
	group := budget.Parallel(budget.Open(t.Context(), budget.Limits{Memory: 1 << 20}), tasks)
	var running, started sync.WaitGroup
	var large atomic.Int32
	started.Add(tasks)
	for range tasks {
		running.Go(func() {
			allow(t, "a task that fits alone", group.Do(t.Context(), func(ctx context.Context) error {
				account := budget.Begin(ctx)
				allow(t, "a small need", account.Reserve(1000))
				started.Done()
				started.Wait() // small tasks run side by side
				refuse(t, "a task that does not fit alone", account.Reserve(1<<20+1))
				err := account.Reserve(1 << 20)
				large.Add(1)
				runtime.Gosched()
				if large.Add(-1) != 0 {
					t.Error("two large tasks ran at once")
				}
				return err
			}))
		})
	}
	running.Wait()
}
