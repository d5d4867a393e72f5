package cli

import (
	"context"
	"errors"
	"testing"
)

func TestTheCollectorStopsTheOldestQuestion(t *testing.T) {
	const mb = 1 << 20
	refusal := errors.New("out of memory")
	c := &collector{ceiling: 1000 * mb, refusal: refusal}
	err := c.guard(t.Context(), func(older context.Context) error {
		return errors.Join(c.guard(t.Context(), func(newer context.Context) error {
			if percent := c.review(heap{800 * mb, 900 * mb, 800 * mb}); older.Err() != nil || 900+8*percent > 1000 {
				t.Errorf("with room left: %v, and %d%% of garbage", older.Err(), percent)
			}
			c.review(heap{800 * mb, 990 * mb, 800 * mb})
			if newer.Err() != nil {
				t.Error("the newer question was stopped")
			}
			return nil
		}), older.Err())
	})
	if !errors.Is(err, refusal) || len(c.running) > 0 {
		t.Errorf("got %v, with %d still running", err, len(c.running))
	}
}
