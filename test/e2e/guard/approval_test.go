package guard

import (
	"fmt"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"wrought.dev/wrought/schemas"
	. "wrought.dev/wrought/test/harness/testcluster"
	"wrought.dev/wrought/test/harness/testfleet"
	. "wrought.dev/wrought/test/harness/testrig"
)

func edit(r *Rig, i int, change func(*schemas.Machine)) {
	m := r.Machine(i)
	change(&m)
	r.Values.Machines[testfleet.Name(i)] = m
}

func hostname(r *Rig, i int) any {
	return Field(r.Get(Tinkerbell, N(i)), "spec", "metadata", "instance", "hostname")
}

func inService(r *Rig, i int) {
	r.Claim(N(i), "cp")
	r.FinishInstall(N(i))
}

// finishTyped writes a Hardware back as Tinkerbell does: without its zero values.
func finishTyped(r *Rig, i int) {
	r.Update(Tinkerbell, N(i), "tinkerbell", func(o *Object) {
		delete(Field(o, "spec", "interfaces", 0, "dhcp").(map[string]any), "uefi")
		Set(o, map[string]any{}, "spec", "auto")
	})
}

func TestApprovals(t *testing.T) {
	cluster := start(t)

	onEachRoute(t, cluster, "each is spent once", 1, func(t *testing.T, r *Rig, deliver func() bool) {
		inService(r, 0)
		uid, state := r.Get(Tinkerbell, N(0)).GetUID(), r.State(N(0))
		want := any(N(0))
		for i, step := range []struct {
			approve schemas.Text
			passes  bool
		}{{"", false}, {"a", true}, {"a", false}, {"", false}, {"b", true}, {"a", false}, {"c", true}} {
			name := fmt.Sprint("host", i)
			edit(r, 0, func(m *schemas.Machine) { m.Approve, m.Instance.Hostname = step.approve, schemas.Hostname(name) })
			Equal(t, fmt.Sprintf("step %d, with %q, passes", i, step.approve), deliver(), step.passes)
			if step.passes {
				want = name
			}
			Equal(t, "the hostname", hostname(r, 0), want)
		}
		Equal(t, "the object and its state", []any{r.Get(Tinkerbell, N(0)).GetUID(), r.State(N(0))}, []any{uid, state})
	})

	onEachRoute(t, cluster, "a pool's covers its machines and no newcomer", 2, func(t *testing.T, r *Rig, deliver func() bool) {
		inService(r, 0)
		inService(r, 1)
		edit(r, 0, func(m *schemas.Machine) { m.Approve = "own" })
		Equal(t, "an approval alone passes", deliver(), true)

		workers := r.Values.Pools["workers"]
		workers.Approve, workers.Instance.InstallDisk = "pool", "data1"
		r.Values.Pools["workers"] = workers
		Equal(t, "the pool's change passes", deliver(), true)

		r.Values.Pools["other"] = schemas.Pool{Approve: "long ago", Instance: &schemas.InstanceValues{InstanceSettings: schemas.InstanceSettings{InstallDisk: "os"}}}
		edit(r, 1, func(m *schemas.Machine) { m.Pool = "other" })
		Equal(t, "the move passes", deliver(), false)
		Equal(t, "the disk", Field(r.Get(Tinkerbell, N(1)), "spec", "disks", 0, "device"), "/dev/nvme1n1")
	})

	onEachRoute(t, cluster, "dropped zeros are no change", 1, func(t *testing.T, r *Rig, deliver func() bool) {
		r.Machine(0).Attributes.Firmware = "bios"
		Equal(t, "a free machine's change passes", deliver(), true)
		inService(r, 0)
		finishTyped(r, 0)
		r.Pool().OS.Version = "26.04"
		Equal(t, "the next OS passes", deliver(), true)
	})

	onEachRoute(t, cluster, "always arms no installed machine", 1, func(t *testing.T, r *Rig, deliver func() bool) {
		armed := func() any { return Field(r.Get(Tinkerbell, N(0)), "spec", "interfaces", 0, "netboot", "allowPXE") }
		r.Pool().Netboot = &schemas.Netboot{Policy: "always"}
		deliver()
		Equal(t, "a free machine is armed", armed(), true)
		r.Claim(N(0), "cp")
		for i, step := range []func(){func() { r.Arm(N(0), false) }, func() { r.FinishInstall(N(0)); r.Arm(N(0), true) }} {
			step()
			r.Machine(0).Attributes.AssetTag = schemas.Text(fmt.Sprint("tag", i))
			Equal(t, "a harmless change passes", deliver(), true)
			Eventually(t, "armed", armed, false)
		}
	})

	Run(t, cluster, "the controller holds a change until the machine is free", "wrought", 1, func(t *testing.T, r *Rig) {
		// This fleet has no policy, which would refuse the arming below.
		r.Fleet, r.Values.InstallCRD = "unguarded", new(false)
		r.Pool().Netboot = &schemas.Netboot{Policy: "never"}
		RunController(r)
		applyAs(r, "argocd-controller", nil)
		AwaitSynced(r)
		r.SetWorkflow(N(0), "SUCCESS")
		AwaitStatus(r, N(0), "phase", "Provisioned")
		r.Machine(0).Instance.Hostname = "new"
		applyAs(r, "argocd-controller", nil)
		const why = "it is installed by the Workflow install-r0000-n00, and its instance.hostname changes from r0000-n00 to new"
		Equal(t, "the message", strings.HasPrefix(fmt.Sprint(AwaitReason(r, N(0), "Synced", "InUse")), why), true)
		r.Expect(0, "plan --exit-code", "the controller holds r0000-n00 back")
		if cluster.Full {
			Eventually(t, "an Event", func() bool {
				return strings.Contains(fmt.Sprint(r.List(schema.GroupVersionResource{Version: "v1", Resource: "events"})), why)
			}, true)
		}

		r.Arm(N(0), true)
		Eventually(t, "never holds meanwhile", func() any { return r.State(N(0)).AllowPXE["02:00:00:00:00:00"] }, false)
		r.Delete(Workflow, "install-"+N(0))
		Eventually(t, "the hostname", func() any { return hostname(r, 0) }, "new")
	})

	for _, output := range []string{"tinkerbell", "wrought"} {
		Run(t, cluster, "names and selectors/"+output, output, 3, func(t *testing.T, r *Rig) {
			RunController(r)
			r.Apply()
			Eventually(t, "Tinkerbell's Hardware", func() int { return len(r.List(Tinkerbell)) }, 3)
			inService(r, 0)
			r.SetWorkflow(N(1), "RUNNING")
			for i := range 3 {
				r.Machine(i).Instance.Hostname = schemas.Hostname(fmt.Sprint("new", i))
			}
			requireHostnames := func(want ...any) {
				t.Helper()
				Eventually(t, "the hostnames", func() []any { return []any{hostname(r, 0), hostname(r, 1), hostname(r, 2)} }, want)
			}
			r.Expect(1, "apply --allow-in-use="+N(0), "in-use (allowed): r0000-n00", "! in-use: r0000-n01: is being installed by the Workflow install-r0000-n01")
			r.Expect(1, "apply --allow-in-use=typo", "names typo, which is no machine")
			r.Expect(1, "apply -l type=none", "no machine of metal/dc1 matches")
			r.Expect(0, "apply --prune -l !v1alpha1.tinkerbell.org/ownerName,wrought.dev/machine!="+N(1), "1 to change, 0 to delete, 0 left behind")
			requireHostnames(N(0), N(1), "new2")
			r.Expect(0, "apply --allow-in-use="+N(0)+","+N(1))
			requireHostnames("new0", "new1", "new2")
			r.Settled()

			r.Machine(0).Instance.Hostname = "again"
			r.Expect(1, "apply", "! in-use: r0000-n00")
			r.Machine(2).Instance.Interfaces["eth0"].Addresses["prod"], r.Machine(0).Instance.Interfaces["eth0"].Addresses["prod"] = "10.16.0.10", "10.16.0.12"
			r.Expect(1, "apply -l wrought.dev/machine="+N(2), "clash: r0000-n02: address 10.16.0.10 is also on")
		})
	}

	Run(t, cluster, "a Workflow counts without a hardwareRef and not once it has failed", "tinkerbell", 1, func(t *testing.T, r *Rig) {
		r.Apply()
		r.Machine(0).Instance.Hostname = "new"
		r.SetWorkflow(N(0), "FAILED")
		r.Expect(0, "plan")
		cluster.Namespace(t, "lab").Create(Workflow, "kubectl", `{apiVersion: tinkerbell.org/v1alpha1, kind: Workflow, metadata: {name: far},
			spec: {hardwareMap: {device_1: "02:00:00:00:00:00"}}}`)
		r.Expect(1, "plan", "is being installed by the Workflow far")
	})

	Run(t, cluster, "the policy upholds never and survives a large change", "tinkerbell", 1, func(t *testing.T, r *Rig) {
		NeedFull(t)
		r.Pool().Netboot = &schemas.Netboot{Policy: "never"}
		r.Apply()
		awaitPolicies(r)
		armed := r.Get(Tinkerbell, N(0))
		Field(armed, "spec", "interfaces", 0, "netboot").(map[string]any)["allowPXE"] = true
		armed.SetManagedFields(nil)
		Equal(t, "the reply to arming", strings.Contains(fmt.Sprint(apply(r, "tinkerbell", armed)), "netboot.policy is never"), true)

		r.Claim(N(0), "cp")
		// Without its digest, the object takes the costliest way through the policy.
		r.Update(Tinkerbell, N(0), "test", func(o *Object) {
			unstructured.RemoveNestedField(o.Object, "metadata", "annotations", "wrought.dev/guarded")
		})
		for _, size := range []struct{ count, length int }{{200, 900}, {100, 70}, {300, 80}, {3000, 1}} {
			references := map[string]schemas.TinkerbellReference{}
			for i := range size.count {
				references[fmt.Sprint("immutable field ", i, strings.Repeat("x", size.length))] = schemas.TinkerbellReference{Name: "x", Resource: "y", Version: "z"}
			}
			r.Pool().Tinkerbell = &schemas.Tinkerbell{Hardware: &schemas.TinkerbellHardware{References: references}}
			Equal(t, fmt.Sprint("a change of ", size, " is refused"), refusedToTimoni(r, built(r)[0]), true)
		}
	})
}
