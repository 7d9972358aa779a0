package controller

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

// paceCollector lets garbage grow to a fixed amount plus a share of the cache.
// CUE makes a megabyte of it for each machine, so Go's own rule, as much again as
// is live, would collect a small fleet too often and double a large one's memory.
func paceCollector(ctx context.Context) {
	const (
		fixedBytes   = 56 << 20
		sharePercent = 10
		maxPercent   = 800
	)
	if os.Getenv("GOGC") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	wait.UntilWithContext(ctx, func(context.Context) {
		metrics.Read(live)
		debug.SetGCPercent(int(min(sharePercent+100*fixedBytes/max(live[0].Value.Uint64(), 1), maxPercent)))
	}, 250*time.Millisecond)
}
