package controller

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	. "wrought.dev/wrought/internal/testcluster"
	. "wrought.dev/wrought/internal/testrig"
	"wrought.dev/wrought/internal/testtool"
	"wrought.dev/wrought/schemas"
)

// install applies the CRD and the controller's own objects, as a fleet of their own.
func install(tb testing.TB, cluster *Cluster) *Cluster {
	tb.Helper()
	r := New(tb, cluster, "wrought", 0)
	r.Fleet = "system"
	if cluster.Full {
		r.Values.Controller = &schemas.Controller{Image: "example.com/wrought:1"}
	}
	r.Apply()
	return cluster
}

func startWithTinkerbell(tb testing.TB) *Cluster {
	tb.Helper()
	cluster := Start(tb)
	cluster.InstallTinkerbell(tb)
	return install(tb, cluster)
}

// process is a running controller.
type process struct {
	tb  testing.TB
	cmd *exec.Cmd
	log string
}

// run starts a controller, which is killed when the test ends. Its log must
// then hold no user data, and no missing permission.
func run(r *Rig, flags ...string) *process {
	r.TB.Helper()
	args := append([]string{"controller", "--kubeconfig", r.Kubeconfig}, flags...)
	if r.Cluster.Full {
		args = append(args, "--as", "system:serviceaccount:metal:wrought-controller")
	}
	p := &process{r.TB, testtool.Command(r.TB, r.Program(), args...), filepath.Join(r.TB.TempDir(), "log")}
	log, err := os.Create(p.log)
	if err != nil {
		r.TB.Fatal(err)
	}
	defer log.Close()
	p.cmd.Stderr = log
	if err := p.cmd.Start(); err != nil {
		r.TB.Fatal(err)
	}
	r.TB.Cleanup(func() {
		p.signal(syscall.SIGKILL)
		logged := p.logged()
		if bytes.Contains(logged, []byte("join-secret")) {
			r.TB.Error("the log holds user data")
		}
		if r.TB.Failed() {
			r.TB.Logf("the controller's log ends:\n%s", logged[max(0, len(logged)-4000):])
		}
	})
	return p
}

func (p *process) logged() []byte {
	logged, err := os.ReadFile(p.log)
	if err != nil {
		p.tb.Fatal(err)
	}
	return logged
}

// signal ends the process, unless it has ended.
func (p *process) signal(signal syscall.Signal) {
	_ = p.cmd.Process.Signal(signal)
	_ = p.cmd.Wait()
}

func freeAddress(tb testing.TB) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		tb.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}

// fetch returns a page, or nothing while it is not served.
func fetch(address, path string) string {
	response, err := http.Get("http://" + address + path)
	if err != nil {
		return ""
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return string(body)
}

func condition(hardware *Object, name string) map[string]any {
	conditions, _ := Field(hardware, "status", "conditions").([]any)
	for _, entry := range conditions {
		if c := entry.(map[string]any); c["type"] == name && c["observedGeneration"] == hardware.GetGeneration() {
			return c
		}
	}
	return nil
}

// awaitReason waits for a condition of the present spec, and returns its message.
func awaitReason(r *Rig, machine, name, reason string) any {
	r.TB.Helper()
	Eventually(r.TB, fmt.Sprintf("the reason of %s on %s", name, machine), func() any { return condition(r.Get(Hardware, machine), name)["reason"] }, any(reason))
	return condition(r.Get(Hardware, machine), name)["message"]
}

func awaitStatus(r *Rig, machine, field string, want any) {
	r.TB.Helper()
	Eventually(r.TB, "status."+field+" of "+machine, func() any { return Field(r.Get(Hardware, machine), "status", field) }, want)
}

func awaitSynced(r *Rig) {
	r.TB.Helper()
	Eventually(r.TB, "the synced machines", func() (count int) {
		for _, hardware := range r.List(Hardware) {
			if condition(&hardware, "Synced")["status"] == "True" {
				count++
			}
		}
		return count
	}, len(r.Values.Machines))
}
