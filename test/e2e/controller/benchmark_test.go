package controller

import (
	"bytes"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/discovery"

	"wrought.dev/wrought/schemas"
	. "wrought.dev/wrought/test/harness/testcluster"
	"wrought.dev/wrought/test/harness/testfleet"
	. "wrought.dev/wrought/test/harness/testrig"
	"wrought.dev/wrought/test/harness/testtool"
)

// memory reads a figure of /proc/PID/status in MB: VmRSS now, or VmHWM at the peak.
func memory(p *Process, figure string) float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.Cmd.Process.Pid))
	if err != nil {
		p.TB.Skip("reading the controller's memory needs Linux")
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
	var controller *Process
	metrics := freeAddress(b)
	before := serverSeconds(b, r)
	for b.Loop() {
		controller = RunController(r, "--metrics-bind-address", metrics)
		// A scrape reads every status, so the log is asked first.
		until(b, func() bool { return bytes.Count(controller.Logged(), []byte(`"Applied"`)) >= 2*len(r.Values.Machines) })
		until(b, func() bool {
			return int(metric(metrics, `wrought_machines{namespace="metal",phase="Available"`)) == len(r.Values.Machines)
		})
	}
	b.ReportMetric(memory(controller, "VmHWM"), "peak-MB")
	b.ReportMetric(serverSeconds(b, r)-before, "server-CPU-s")
}

// serverSeconds is the CPU time that the API server has used so far.
func serverSeconds(b *testing.B, r *Rig) float64 {
	page, err := discovery.NewDiscoveryClientForConfigOrDie(r.Cluster.Config).RESTClient().Get().AbsPath("/metrics").DoRaw(b.Context())
	if err != nil {
		b.Fatal(err)
	}
	return sumOf(string(page), "process_cpu_seconds_total")
}

// BenchmarkControllerSync compares the sync of new machines with `wrought apply`
// of the same Tinkerbell objects. It also times state changes on their way to status.
func BenchmarkControllerSync(b *testing.B) {
	OnlyOnce(b)
	NeedFull(b)
	b.Run("fleet=plain/machines=1000/by=controller", func(b *testing.B) {
		r := New(b, StartWithWrought(b), "wrought", 1000)
		timeSync(b, r)
		// The claims then compete with an edit to every machine.
		r.Pool().OS.Version = "26.04"
		r.Apply()
		timeClaims(b, r)
	})
	b.Run("fleet=plain/machines=1000/by=apply", func(b *testing.B) {
		r := New(b, StartWithWrought(b), "tinkerbell", 1000)
		before := serverSeconds(b, r)
		testtool.Measure(b, 0, r.Program(), r.Args("apply")...)
		b.ReportMetric(serverSeconds(b, r)-before, "server-CPU-s")
	})
	for _, c := range []struct {
		shape string
		fleet func(int) schemas.Values
	}{{"plain", testfleet.Plain}, {"varied", testfleet.Varied}} {
		b.Run("fleet="+c.shape+"/machines=10000/by=controller", func(b *testing.B) {
			r := New(b, StartWithWrought(b), "wrought", 0)
			r.Values = c.fleet(10000)
			timeSync(b, r)
			timeClaims(b, r)
		})
	}
}

// timeClaims claims machines, and reports how long they took to show.
func timeClaims(b *testing.B, r *Rig) {
	const count = 50
	var delays []time.Duration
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
	b.ReportMetric(delays[count/2].Seconds()*1000, "median-ms-to-status")
	b.ReportMetric(delays[count-1].Seconds()*1000, "worst-ms-to-status")
}

// BenchmarkControllerMemory has a settled controller map and compare its machines
// 100,000 times, by resyncing without pause.
func BenchmarkControllerMemory(b *testing.B) {
	OnlyOnce(b)
	const machines, total = 1000, 100_000
	b.Run(fmt.Sprintf("machines=%d/reconciles=%d/by=controller", machines, total), func(b *testing.B) {
		r := New(b, StartWithWrought(b), "wrought", machines)
		r.Apply()
		metrics := freeAddress(b)
		controller := RunController(r, "--resync-period=1s", "--metrics-bind-address", metrics)
		for b.Loop() {
			for _, count := range []int{total / 10, total / 2, total} {
				until(b, func() bool { time.Sleep(time.Second); return reconciles(metrics) >= count })
				b.ReportMetric(memory(controller, "VmRSS"), fmt.Sprintf("MB-after-%d", count))
			}
		}
		b.ReportMetric(memory(controller, "VmHWM"), "peak-MB")
	})
}
