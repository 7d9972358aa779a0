package main

import (
	"os"
	"runtime/debug"
)

// How much garbage a command lets build up, in percent of what it keeps.
const (
	// everydayGarbage keeps a build of 10,000 machines under 400 MB.
	everydayGarbage = 170
	// importGarbage is more, since an import runs once and on a workstation.
	importGarbage = 400
)

// collectLessOften trades memory for time: CUE makes much garbage and keeps little.
func collectLessOften(percent int) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(percent)
	}
}
