package main

import (
	"os"
	"runtime/debug"
)

// How much garbage a command lets build up, in percent of what it keeps.
const (
	// everydayGarbage keeps a build of 10,000 machines under 400 MB.
	everydayGarbage = 80
	// importGarbage is more, since an import runs once and on a workstation.
	importGarbage = 400
)

// fixedGarbage comes on top, so that a small fleet is not collected all the time.
const fixedGarbage = 100 << 20

// ballast counts as kept, but is never touched and so takes no memory.
var ballast []byte //nolint:unused // only the collector looks at it

// collectLessOften trades memory for time: CUE makes much garbage and keeps little.
func collectLessOften(percent int) {
	if os.Getenv("GOGC")+os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(percent)
		ballast = make([]byte, fixedGarbage/percent*100)
	}
}
