package main

import (
	"os"
	"runtime/debug"
)

// collectLessOften trades memory for time in a command that runs once: CUE
// makes much garbage and keeps little.
func collectLessOften() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(170)
	}
}
