package parallel

import (
	"cmp"
	"context"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Parts runs job(0) to job(n-1), the parts of one operation that is already paid
// for, on up to so many cores. It stops at an error, or once ctx is done. Jobs must
// not depend on their order, so that the core count cannot show in a result.
func Parts(ctx context.Context, n, cores int, job func(i int) error) error {
	var next atomic.Int64
	work := func() error {
		for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
			if err := job(i); err != nil {
				return err
			}
		}
		return ctx.Err()
	}
	if min(n, cores) <= 1 {
		return work()
	}
	var others errgroup.Group
	for range min(n, cores) - 1 {
		others.Go(work)
	}
	return cmp.Or(work(), others.Wait())
}
