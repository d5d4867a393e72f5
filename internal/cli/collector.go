package cli

import (
	"context"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"sync"
)

const (
	// leastCeiling is the memory that the process takes for the least of questions, with room to spare.
	leastCeiling = 48 << 20
	// mapped is the resident memory that Go does not count: the program's own pages.
	mapped = 12 << 20
)

// A collector steers Go's garbage collector so that the process stays under a
// ceiling. It is the backstop of package budget, whose estimates can miss: when
// a collection leaves too little room, it stops a question.
type collector struct {
	mu      sync.Mutex
	ceiling int64                      // bytes of Go's memory; 0 for none
	refusal error                      // why a question is stopped
	running []*context.CancelCauseFunc // oldest first
}

// limit sets the most bytes that the process may have resident.
func (c *collector) limit(bytes int64, refusal error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	bytes = max(bytes, leastCeiling)
	c.ceiling, c.refusal = bytes-bytes/16-mapped, refusal
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(c.ceiling)
	}
}

// guard calls work, and stops it with the refusal if memory runs out.
func (c *collector) guard(ctx context.Context, work func(context.Context) error) error {
	inner, stop := context.WithCancelCause(ctx)
	c.mu.Lock()
	c.running = append(c.running, &stop)
	c.mu.Unlock()
	defer func() {
		stop(nil)
		c.mu.Lock()
		defer c.mu.Unlock()
		c.running = slices.DeleteFunc(c.running, func(other *context.CancelCauseFunc) bool { return other == &stop })
	}()
	err := work(inner)
	if err != nil && inner.Err() != nil && ctx.Err() == nil {
		return context.Cause(inner)
	}
	return err
}

// watch paces the next collection, given what the last one left, and comes back after it.
func (c *collector) watch(h heap) {
	percent := c.review(h)
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(percent)
	}
	// The cleanup of an unreachable object runs after the next collection.
	runtime.AddCleanup(new(*byte), func(c *collector) { c.watch(measure()) }, c)
}

// A heap is what a collection left, in bytes.
type heap struct {
	live    int64
	needed  int64 // to keep the live objects: with the gaps between them, stacks and Go's own tables
	scanned int64 // those that hold pointers, which are what a collection costs
}

func measure() heap {
	samples := []metrics.Sample{
		{Name: "/gc/heap/live:bytes"},
		{Name: "/memory/classes/total:bytes"},
		{Name: "/memory/classes/heap/objects:bytes"},
		{Name: "/memory/classes/heap/free:bytes"},
		{Name: "/memory/classes/heap/released:bytes"},
		{Name: "/gc/scan/heap:bytes"},
	}
	metrics.Read(samples)
	bytes := func(i int) int64 { return int64(samples[i].Value.Uint64()) }
	return heap{bytes(0), bytes(0) + bytes(1) - bytes(2) - bytes(3) - bytes(4), bytes(5)}
}

// review stops the oldest question if too much is needed. It returns how much
// garbage may gather, as a percentage of what is live.
func (c *collector) review(h heap) int {
	// A sweep keeps little and discards much: at Go's default of 4 MB of garbage,
	// its cores would stop for the collector hundreds of times a second.
	const headroom, leastHeap = 24 << 20, 4 << 20
	c.mu.Lock()
	defer c.mu.Unlock()
	garbage := max(min(h.live, h.live/16+4*h.scanned), headroom)
	if c.ceiling > 0 {
		// Go makes a large object before it collects, so half the room is kept for that.
		garbage = min(garbage, max((c.ceiling-h.needed)/2, c.ceiling/32))
		if h.needed > c.ceiling-c.ceiling/32 && len(c.running) > 0 {
			(*c.running[0])(c.refusal)
			c.running = c.running[1:]
		}
	}
	return int(max(1, 100*garbage/max(h.live, leastHeap)))
}
