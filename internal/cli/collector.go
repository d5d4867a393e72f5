package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"github.com/luck/luck/internal/budget"
)

// paceCollector lets at least 24 MB of garbage gather between collections, given
// the bytes that are live. A sweep keeps little and discards much: at Go's default
// of 4 MB, its cores would stop for the collector hundreds of times a second.
func paceCollector(live uint64) {
	const headroom, leastHeap = 24 << 20, 4 << 20
	debug.SetGCPercent(max(100, int(100*headroom/max(live, leastHeap))))
	// The cleanup of an unreachable object runs after the next collection.
	runtime.AddCleanup(new(*byte), func(struct{}) {
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(sample)
		paceCollector(sample[0].Value.Uint64())
	}, struct{}{})
}

// limitGarbage keeps garbage from doubling the memory that the user allowed.
func limitGarbage(memory int64) {
	if os.Getenv("GOMEMLIMIT") == "" {
		memory = min(max(memory, budget.DefaultMemory), 1<<60)
		debug.SetMemoryLimit(memory + memory/4)
	}
}
