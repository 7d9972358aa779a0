package testrig

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"wrought.dev/wrought/schemas"
	"wrought.dev/wrought/test/harness/testcluster"
	"wrought.dev/wrought/test/harness/testtool"
)

// InstallWrought applies the CRD and the controller's own objects, as a fleet of their own.
func InstallWrought(tb testing.TB, cluster *testcluster.Cluster) *testcluster.Cluster {
	tb.Helper()
	r := New(tb, cluster, "wrought", 0)
	r.Fleet = "system"
	if cluster.Full {
		r.Values.Controller = &schemas.Controller{Image: "example.com/wrought:1"}
	}
	r.Apply()
	return cluster
}

// StartWithWrought starts a cluster that is ready for the controller.
func StartWithWrought(tb testing.TB) *testcluster.Cluster {
	tb.Helper()
	cluster := testcluster.Start(tb)
	cluster.InstallTinkerbell(tb)
	cluster.InstallWorkflows(tb)
	return InstallWrought(tb, cluster)
}

// Process is a running controller.
type Process struct {
	TB  testing.TB
	Cmd *exec.Cmd
	log string
}

// RunController starts a controller, which is killed when the test ends. Its log must
// then hold no user data, and no missing permission.
func RunController(r *Rig, flags ...string) *Process {
	r.TB.Helper()
	args := append([]string{"controller", "--kubeconfig", r.Kubeconfig}, flags...)
	if r.Cluster.Full {
		args = append(args, "--as", "system:serviceaccount:metal:wrought-controller")
	}
	p := &Process{r.TB, testtool.Command(r.TB, r.Program(), args...), filepath.Join(r.TB.TempDir(), "log")}
	log, err := os.Create(p.log)
	if err != nil {
		r.TB.Fatal(err)
	}
	defer log.Close()
	p.Cmd.Stderr = log
	if err := p.Cmd.Start(); err != nil {
		r.TB.Fatal(err)
	}
	r.TB.Cleanup(func() {
		p.Signal(syscall.SIGKILL)
		logged := p.Logged()
		if bytes.Contains(logged, []byte("join-secret")) {
			r.TB.Error("the log holds user data")
		}
		if r.TB.Failed() {
			r.TB.Logf("the controller's log ends:\n%s", logged[max(0, len(logged)-4000):])
		}
	})
	return p
}

// Logged returns the log so far.
func (p *Process) Logged() []byte {
	logged, err := os.ReadFile(p.log)
	if err != nil {
		p.TB.Fatal(err)
	}
	return logged
}

// Signal ends the process, unless it has ended.
func (p *Process) Signal(signal syscall.Signal) {
	_ = p.Cmd.Process.Signal(signal)
	_ = p.Cmd.Wait()
}

// Condition returns a condition of the present spec, or nil.
func Condition(hardware *testcluster.Object, name string) map[string]any {
	conditions, _ := testcluster.Field(hardware, "status", "conditions").([]any)
	for _, entry := range conditions {
		if c := entry.(map[string]any); c["type"] == name && c["observedGeneration"] == hardware.GetGeneration() {
			return c
		}
	}
	return nil
}

// AwaitReason waits for a condition of the present spec, and returns its message.
func AwaitReason(r *Rig, machine, name, reason string) any {
	r.TB.Helper()
	Eventually(r.TB, fmt.Sprintf("the reason of %s on %s", name, machine), func() any { return Condition(r.Get(testcluster.Hardware, machine), name)["reason"] }, any(reason))
	return Condition(r.Get(testcluster.Hardware, machine), name)["message"]
}

// AwaitStatus waits for a field of the status.
func AwaitStatus(r *Rig, machine, field string, want any) {
	r.TB.Helper()
	Eventually(r.TB, "status."+field+" of "+machine, func() any { return testcluster.Field(r.Get(testcluster.Hardware, machine), "status", field) }, want)
}

// AwaitSynced waits until every machine of the values is synced.
func AwaitSynced(r *Rig) {
	r.TB.Helper()
	Eventually(r.TB, "the synced machines", func() (count int) {
		for _, hardware := range r.List(testcluster.Hardware) {
			if Condition(&hardware, "Synced")["status"] == "True" {
				count++
			}
		}
		return count
	}, len(r.Values.Machines))
}
