package parallel

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
)

func TestEachVisitsEveryIndexOnce(t *testing.T) {
	for _, n := range []int{0, 1, 7, 100_003} {
		visits := make([]int, n)
		err := Each(t.Context(), n, func(float64) {}, func(_ context.Context, i int) error { visits[i]++; return nil })
		if err != nil || slices.ContainsFunc(visits, func(v int) bool { return v != 1 }) {
			t.Errorf("n = %d: some index was missed or repeated; error %v", n, err)
		}
	}
}

func TestEachGivesTheFirstError(t *testing.T) {
	for range 50 {
		err := Each(t.Context(), 10_000, nil, func(ctx context.Context, i int) error {
			switch {
			case i > 5000:
				<-ctx.Done() // work past a failure must be stopped
				return ctx.Err()
			case i >= 4900:
				return fmt.Errorf("at %d", i)
			}
			return nil
		})
		if fmt.Sprint(err) != "at 4900" {
			t.Fatalf("got %v", err)
		}
	}
}

func TestEachStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	err := Each(ctx, 1<<50, nil, func(context.Context, int) error { cancel(); return nil })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestEachPassesOnAPanic(t *testing.T) {
	defer func() {
		if cause := recover(); cause != "bug" {
			t.Errorf("recovered %v", cause)
		}
	}()
	t.Error(Each(t.Context(), 10, nil, func(context.Context, int) error { panic("bug") }))
}
