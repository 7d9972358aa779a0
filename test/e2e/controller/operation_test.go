package controller

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"syscall"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"wrought.dev/wrought/schemas"
	. "wrought.dev/wrought/test/harness/testcluster"
	. "wrought.dev/wrought/test/harness/testrig"
	"wrought.dev/wrought/test/harness/testtool"
)

// awaitReconciles waits until a controller has looked at so many machines.
func awaitReconciles(tb testing.TB, metrics string, count int) {
	tb.Helper()
	Eventually(tb, "enough reconciles", func() bool { return reconciles(metrics) >= count }, true)
}

func reconciles(metrics string) int {
	return int(metric(metrics, `controller_runtime_reconcile_total{controller="hardware"`))
}

func metric(address, prefix string) float64 { return sumOf(fetch(address, "/metrics"), prefix) }

// sumOf adds up the series whose names start alike.
func sumOf(page, prefix string) (sum float64) {
	for line := range strings.Lines(page) {
		var value float64
		if _, err := fmt.Sscan(line[strings.LastIndex(line, " ")+1:], &value); err == nil && strings.HasPrefix(line, prefix) {
			sum += value
		}
	}
	return sum
}

func TestInterruptions(t *testing.T) {
	cluster := StartWithWrought(t)

	Run(t, cluster, "a kill and a restart of the server lose nothing", "wrought", 200, func(t *testing.T, r *Rig) {
		r.Apply()
		reached, killed := r.PauseAtWrite(100)
		first := RunController(r)
		<-reached
		first.Signal(syscall.SIGKILL)
		close(killed)
		r.Kubeconfig = cluster.Kubeconfig
		second := RunController(r)
		AwaitSynced(r)
		r.Claim(N(199), "cp-1")
		r.Arm(N(199), true)
		want := r.State(N(199))

		second.Signal(syscall.SIGKILL)
		r.Pool().OS.Version = "26.04"
		r.Expect(0, "apply --allow-in-use")
		reached, restarting := r.PauseAtWrite(100)
		RunController(r)
		<-reached
		close(restarting)
		cluster.Restart()
		AwaitSynced(r)
		for _, twin := range r.List(Tinkerbell) {
			Equal(t, "the OS of "+twin.GetName(), Field(&twin, "spec", "metadata", "instance", "operating_system", "version"), "26.04")
		}
		Equal(t, "the state", r.State(N(199)), want)
		r.FinishInstall(N(199))
		AwaitStatus(r, N(199), "phase", "Provisioned")
	})

	Run(t, cluster, "a settled fleet causes no writes", "wrought", 10, func(t *testing.T, r *Rig) {
		r.Apply()
		writes := r.RecordWrites()
		first := RunController(r)
		AwaitSynced(r)
		Equal(t, "the writes for ten machines", len(writes()), 40)
		for i := range 10 {
			r.SetStatus(BMC, "bmc-"+N(i), "rufio", `{powerState: "on", conditions: [{type: Contactable, status: "True"}]}`)
			AwaitStatus(r, N(i), "powerState", "on")
		}
		r.Claim(N(0), "cp-1")
		r.FinishInstall(N(0))
		AwaitStatus(r, N(0), "phase", "Provisioned")
		first.Signal(syscall.SIGTERM)
		Equal(t, "the exit status", first.Cmd.ProcessState.ExitCode(), 0)
		writes()

		metrics, probes := freeAddress(t), freeAddress(t)
		second := RunController(r, "--resync-period=1s", "--metrics-bind-address", metrics, "--health-probe-bind-address", probes)
		awaitReconciles(t, metrics, 25)
		Equal(t, "the writes after a restart and a resync", writes(), nil)
		Equal(t, "the probes", fetch(probes, "/healthz")+" "+fetch(probes, "/readyz"), "ok ok")
		Equal(t, "the available machines", metric(metrics, `wrought_machines{namespace="metal",phase="Available",reason="Ready"}`), 9)
		for line := range bytes.Lines(append(first.Logged(), second.Logged()...)) {
			Equal(t, "this is JSON: "+string(line), json.Valid(line), true)
		}
	})

	Run(t, cluster, "detaching keeps Tinkerbell's objects", "wrought", 3, func(t *testing.T, r *Rig) {
		r.Apply()
		controller := RunController(r)
		AwaitSynced(r)
		r.Claim(N(0), "cp-1")
		AwaitStatus(r, N(0), "phase", "Claimed")
		want := r.State(N(0))
		detach := func() testtool.Result {
			return testtool.Try(t, r.Program(), "controller", "detach", "--kubeconfig", r.Kubeconfig)
		}
		Equal(t, "the refusal", strings.Contains(detach().Stderr, "the controller is still running"), true)
		AwaitSynced(r)
		controller.Signal(syscall.SIGTERM)
		Equal(t, "the status of detach", detach().Status, 0)

		r.Delete(Hardware, N(2))
		Equal(t, "the objects", []int{len(r.List(Hardware)), len(r.List(Tinkerbell)), len(r.List(BMC))}, []int{2, 3, 3})
		for _, object := range append(r.List(Tinkerbell), r.List(BMC)...) {
			Equal(t, "the owners of "+object.GetName(), object.GetAnnotations()["wrought.dev/owner"], "")
		}
		r.Values.Output = "tinkerbell"
		r.Expect(0, "apply --prune", "0 created, 6 changed, 2 deleted")
		r.Settled()
		Equal(t, "the Hardware", len(r.List(Hardware)), 0)
		Equal(t, "the state", r.State(N(0)), want)
	})

	Run(t, cluster, "an orphaning deletion keeps Tinkerbell's objects", "wrought", 1, func(t *testing.T, r *Rig) {
		r.Apply()
		RunController(r)
		AwaitSynced(r)
		// This is what the server does for --cascade=orphan where a garbage collector runs.
		r.Update(Hardware, N(0), "test", func(o *Object) { o.SetFinalizers(append(o.GetFinalizers(), metav1.FinalizerOrphanDependents)) })
		r.Delete(Hardware, N(0))
		Eventually(t, "the finalizers", func() []string { return r.Get(Hardware, N(0)).GetFinalizers() }, []string{metav1.FinalizerOrphanDependents})
		Equal(t, "the owners", r.Get(Tinkerbell, N(0)).GetAnnotations()["wrought.dev/owner"]+r.Get(BMC, "bmc-"+N(0)).GetAnnotations()["wrought.dev/owner"], "")
	})
}

func TestTinkerbellComesLater(t *testing.T) {
	cluster := InstallWrought(t, Start(t))
	r := New(t, cluster, "wrought", 2)
	r.Apply()
	RunController(r)
	Equal(t, "the message", AwaitReason(r, N(0), "Synced", "TinkerbellMissing"), "the cluster has no CRD hardware.tinkerbell.org; install Tinkerbell")
	cluster.InstallTinkerbell(t)
	AwaitSynced(r)
	r.Claim(N(1), "cp-1")
	AwaitStatus(r, N(1), "phase", "Claimed")

	// The server quotes a value that it refuses.
	cluster.Namespace(t, "").Update(CRD, "hardware.tinkerbell.org", "tinkerbell", func(o *Object) {
		spec := Field(o, "spec", "versions", 0, "schema", "openAPIV3Schema", "properties", "spec").(map[string]any)
		spec["properties"].(map[string]any)["userData"] = map[string]any{"type": "string", "pattern": "^$"}
	})
	r.Pool().UserData = JoinSecret
	r.Apply()
	message := fmt.Sprint(AwaitReason(r, N(0), "Synced", "Refused"))
	Equal(t, "the field and no user data in "+message, []bool{strings.Contains(message, "spec.userData"), strings.Contains(message, "join-secret")}, []bool{true, false})
}

func TestInstalled(t *testing.T) {
	cluster := StartFull(t)
	cluster.InstallTinkerbell(t)
	InstallWrought(t, cluster)
	create := func(r *Rig, resource schema.GroupVersionResource, content map[string]any) (*Object, error) {
		return r.Client(resource).Create(r.TB.Context(), &Object{Object: content}, metav1.CreateOptions{})
	}

	Run(t, cluster, "the pod is restricted", "wrought", 0, func(t *testing.T, r *Rig) {
		_, err := cluster.Namespace(t, "").Client(schema.GroupVersionResource{Version: "v1", Resource: "namespaces"}).Patch(t.Context(), r.Name,
			types.MergePatchType, []byte(`{"metadata":{"labels":{"pod-security.kubernetes.io/enforce":"restricted"}}}`), metav1.PatchOptions{})
		Equal(t, "labelling the namespace", err, nil)
		deployment := r.Get(schema.GroupVersionResource{Group: "apps", Version: "v1", Resource: "deployments"}, "wrought-controller")
		spec := Field(deployment, "spec", "template", "spec").(map[string]any)
		admitted := func(name string) bool {
			_, err := create(r, schema.GroupVersionResource{Version: "v1", Resource: "pods"},
				map[string]any{"apiVersion": "v1", "kind": "Pod", "metadata": map[string]any{"name": name}, "spec": spec})
			return err == nil
		}
		Equal(t, "the pod is admitted", admitted("as-rendered"), true)
		delete(spec, "securityContext")
		Equal(t, "a laxer pod is admitted", admitted("laxer"), false)
	})

	Run(t, cluster, "no rule names Secrets or everything", "wrought", 0, func(t *testing.T, r *Rig) {
		rbac := schema.GroupVersion{Group: "rbac.authorization.k8s.io", Version: "v1"}
		rules := fmt.Sprint(Field(r.Get(rbac.WithResource("roles"), "wrought-controller"), "rules"),
			Field(cluster.Namespace(t, "").Get(rbac.WithResource("clusterroles"), "wrought-controller"), "rules"))
		Equal(t, "in "+rules, []bool{strings.Contains(rules, "hardware"), strings.Contains(rules, "secrets"), strings.Contains(rules, "*")}, []bool{true, false, false})
	})

	Run(t, cluster, "one replica leads", "wrought", 1, func(t *testing.T, r *Rig) {
		r.Apply()
		leader := RunController(r, "--leader-elect", "-n", r.Name)
		AwaitSynced(r)
		probes := freeAddress(t)
		standby := RunController(r, "--leader-elect", "-n", r.Name, "--health-probe-bind-address", probes)
		Eventually(t, "the standby's readiness", func() string { return fetch(probes, "/readyz") }, "ok")
		Equal(t, "the standby works", bytes.Contains(standby.Logged(), []byte("Starting workers")), false)
		leader.Signal(syscall.SIGTERM)
		r.Claim(N(0), "cp-1")
		AwaitStatus(r, N(0), "phase", "Claimed")
		Equal(t, "a permission is missing", bytes.Contains(leader.Logged(), []byte("forbidden")), false)
	})

	Run(t, cluster, "Timoni waits for the sync if asked to", "wrought", 2, func(t *testing.T, r *Rig) {
		timoni := testtool.OnPath(t, "timoni")
		r.Values.WaitForSync, r.Values.InstallCRD = true, new(false)
		timesOut := func() {
			t.Helper()
			result := testtool.Try(t, timoni, r.TimoniArgs("--timeout", "6s")...)
			Equal(t, "Timoni gives up: "+result.Stderr, result.Status == 1 && strings.Contains(result.Stderr, "timeout waiting for"), true)
		}
		timesOut()
		controller := RunController(r)
		AwaitSynced(r)
		r.SetStatus(BMC, "bmc-"+N(0), "rufio", `{conditions: [{type: Contactable, status: "False"}]}`)
		AwaitStatus(r, N(0), "ready", false)
		r.Pool().Tags = []schemas.Text{"new"}
		r.Timoni("--timeout", "1m")
		Equal(t, "the tag", Field(r.Get(Tinkerbell, N(0)), "spec", "metadata", "instance", "tags", 0), "new")

		controller.Signal(syscall.SIGTERM)
		r.Pool().Tags = nil
		timesOut()
	})
}
