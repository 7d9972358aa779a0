// Package garbage paces Go's collector for programs that evaluate CUE, which
// makes a megabyte of garbage for each machine and keeps little. No constant suits
// every fleet: Go's default takes 30% longer to build 1,000 machines, and GOGC=200
// with a memory limit that holds 10,000 takes twice as long to build 40,000.
package garbage

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	// leastLive is what the runtime takes to be live at the start.
	leastLive = 4 << 20
	// interval is too short for CUE to use up an allowance.
	interval = 40 * time.Millisecond
)

// Allowance is how much garbage may build up: a fixed amount, and a share of what is live.
type Allowance struct {
	Bytes, Percent uint64
}

// Keep holds the collector to the allowance until ctx ends, unless GOGC is set.
func (a Allowance) Keep(ctx context.Context) {
	if os.Getenv("GOGC") != "" {
		return
	}
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	for set := uint64(0); ; {
		metrics.Read(live)
		if percent := a.Percent + 100*a.Bytes/max(live[0].Value.Uint64(), leastLive); percent != set {
			debug.SetGCPercent(int(percent))
			set = percent
		}
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
	}
}
