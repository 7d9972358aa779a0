package testtool

import (
	"bytes"
	"os"
	"runtime"
	"runtime/debug"
	"syscall"
	"testing"
)

// Measure times a program that must end with the given status, and reports its
// peak memory. It discards the output, so that no reader competes for a core.
func Measure(b *testing.B, status int, program string, args ...string) {
	b.Helper()
	MeasureAfter(b, func() {}, status, program, args...)
}

// MeasureAfter is Measure with a step before each run, which is not timed.
func MeasureAfter(b *testing.B, prepare func(), status int, program string, args ...string) {
	b.Helper()
	// Linux starts a child's peak at its parent's, so shrink this one and reset it.
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)

	var peak int64
	for b.Loop() {
		b.StopTimer()
		prepare()
		b.StartTimer()
		var stderr bytes.Buffer
		cmd := Command(b, program, args...)
		cmd.Stderr = &stderr
		if err := cmd.Run(); cmd.ProcessState == nil || cmd.ProcessState.ExitCode() != status {
			b.Fatalf("%s: %v, want status %d\n%.2000s", cmd, err, status, &stderr)
		}
		peak = max(peak, cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	}
	if runtime.GOOS != "darwin" {
		peak <<= 10
	}
	b.ReportMetric(float64(peak)/1e6, "peak-MB")
}
