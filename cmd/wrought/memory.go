package main

import "wrought.dev/wrought/internal/cli/garbage"

// What the commands trade in memory for time.
var (
	// everydayGarbage keeps a build of 10,000 plain machines near 400 MB.
	everydayGarbage = garbage.Allowance{Bytes: 100 << 20, Percent: 80}
	// importGarbage keeps an import of 10,000 machines under 400 MB.
	importGarbage = garbage.Allowance{Bytes: 56 << 20, Percent: 30}
	// controllerGarbage keeps the controller of 10,000 machines near 500 MB.
	controllerGarbage = garbage.Allowance{Bytes: 56 << 20, Percent: 10}
)
