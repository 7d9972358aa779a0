package controller

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"

	. "wrought.dev/wrought/internal/testcluster"
	. "wrought.dev/wrought/internal/testrig"
	"wrought.dev/wrought/internal/testtool"
)

// memory reads a figure of /proc/PID/status in MB: VmRSS now, or VmHWM at the peak.
func (p *process) memory(figure string) float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid))
	if err != nil {
		p.tb.Skip("reading the controller's memory needs Linux")
	}
	kib, _ := strconv.ParseFloat(string(regexp.MustCompile(figure + `:\s*(\d+)`).FindSubmatch(status)[1]), 64)
	return kib * 1024 / 1e6
}

// until polls seldom, so as to leave the cores to what is measured.
func until(b *testing.B, done func() bool) {
	for start := time.Now(); !done(); time.Sleep(100 * time.Millisecond) {
		if time.Since(start) > 20*time.Minute {
			b.Fatal("the controller makes no progress")
		}
	}
}

// timeSync times a controller from its start until it has synced all machines.
func timeSync(b *testing.B, r *Rig) {
	r.Apply()
	var controller *process
	metrics := freeAddress(b)
	for b.Loop() {
		controller = run(r, "--metrics-bind-address", metrics)
		// The last in the queue is not the last by name, so this only saves scrapes.
		until(b, func() bool { return r.Get(Tinkerbell, N(len(r.Values.Machines)*9/10)) != nil })
		until(b, func() bool {
			return int(metric(metrics, `wrought_machines{namespace="metal",phase="Available"`)) == len(r.Values.Machines)
		})
	}
	b.ReportMetric(controller.memory("VmHWM"), "peak-MB")
}

// BenchmarkControllerSync compares the sync of new machines with `wrought apply`
// of the same Tinkerbell objects. It also times state changes on their way to status.
func BenchmarkControllerSync(b *testing.B) {
	OnlyOnce(b)
	NeedFull(b)
	for _, machines := range []int{1000, 10000} {
		b.Run(fmt.Sprintf("machines=%d/by=controller", machines), func(b *testing.B) {
			r := New(b, startWithTinkerbell(b), "wrought", machines)
			timeSync(b, r)
			if machines == 1000 {
				// The claims then compete with an edit to every machine.
				r.Pool().OS.Version = "26.04"
				r.Apply()
			}
			delays := claimDelays(b, r, 50)
			b.ReportMetric(delays[len(delays)/2].Seconds()*1000, "median-ms-to-status")
			b.ReportMetric(delays[len(delays)-1].Seconds()*1000, "worst-ms-to-status")
		})
		if machines == 1000 {
			b.Run(fmt.Sprintf("machines=%d/by=apply", machines), func(b *testing.B) {
				r := New(b, startWithTinkerbell(b), "tinkerbell", machines)
				testtool.Measure(b, 0, r.Program(), r.Args("apply")...)
			})
		}
	}
}

// claimDelays claims machines, and returns how long each took to show, sorted.
func claimDelays(b *testing.B, r *Rig, count int) (delays []time.Duration) {
	for i := len(r.Values.Machines) - 1; len(delays) < count; i-- {
		changes, err := r.Client(Hardware).Watch(b.Context(), metav1.ListOptions{FieldSelector: "metadata.name=" + N(i)})
		if err != nil {
			b.Fatal(err)
		}
		start := time.Now()
		r.Claim(N(i), "cp")
		for event := range changes.ResultChan() {
			if event.Type != watch.Error && Field(event.Object.(*Object), "status", "phase") == "Claimed" {
				break
			}
		}
		delays = append(delays, time.Since(start))
		changes.Stop()
	}
	slices.Sort(delays)
	return delays
}

// BenchmarkControllerMemory has a settled controller map and compare its machines
// 100,000 times, by resyncing without pause.
func BenchmarkControllerMemory(b *testing.B) {
	OnlyOnce(b)
	const machines, total = 1000, 100_000
	b.Run(fmt.Sprintf("machines=%d/reconciles=%d/by=controller", machines, total), func(b *testing.B) {
		r := New(b, startWithTinkerbell(b), "wrought", machines)
		r.Apply()
		metrics := freeAddress(b)
		controller := run(r, "--resync-period=1s", "--metrics-bind-address", metrics)
		for b.Loop() {
			for _, count := range []int{total / 10, total / 2, total} {
				until(b, func() bool { time.Sleep(time.Second); return reconciles(metrics) >= count })
				b.ReportMetric(controller.memory("VmRSS"), fmt.Sprintf("MB-after-%d", count))
			}
		}
		b.ReportMetric(controller.memory("VmHWM"), "peak-MB")
	})
}
