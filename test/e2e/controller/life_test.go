package controller

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"wrought.dev/wrought/schemas"
	. "wrought.dev/wrought/test/harness/testcluster"
	. "wrought.dev/wrought/test/harness/testrig"
)

const firstMAC = "02:00:00:00:00:00"

func TestLife(t *testing.T) {
	cluster := StartWithWrought(t)
	for seed := range uint64(2) {
		Run(t, cluster, fmt.Sprint("from creation to retirement/seed=", seed), "wrought", 2, func(t *testing.T, r *Rig) {
			wholeLife(t, r, rand.New(rand.NewPCG(seed, 0)))
		})
	}

	Run(t, cluster, "status", "wrought", 1, func(t *testing.T, r *Rig) {
		r.Apply()
		RunController(r)
		AwaitSynced(r)
		before := r.Get(Hardware, N(0))
		Equal(t, "the addresses", fmt.Sprint(Field(before, "status", "addresses")),
			"[map[address:r0000-n00 type:Hostname] map[address:10.16.0.10 type:InternalIP] map[address:10.100.0.10 type:BMC]]")

		// Transition times are in seconds.
		time.Sleep(1100 * time.Millisecond)
		r.SetStatus(BMC, "bmc-"+N(0), "rufio", `{powerState: "off", conditions: [{type: Contactable, status: "False", message: timeout}]}`)
		Equal(t, "the message", AwaitReason(r, N(0), "Ready", "BMCUnreachable"), "timeout")
		AwaitStatus(r, N(0), "ready", false)
		AwaitStatus(r, N(0), "powerState", "off")
		r.Pool().OS.Version = "26.04"
		r.Apply()
		AwaitStatus(r, N(0), "observedGeneration", int64(2))
		moved := func(name string) bool {
			return Condition(r.Get(Hardware, N(0)), name)["lastTransitionTime"] != Condition(before, name)["lastTransitionTime"]
		}
		Equal(t, "which transition times moved", []bool{moved("Ready"), moved("Synced"), moved("Claimed")}, []bool{true, false, false})

		r.SetStatus(BMC, "bmc-"+N(0), "rufio", `{powerState: "on", conditions: [{type: Contactable, status: "True"}]}`)
		const inventory = `{attributes: {outOfBand: {product: {serialNumber: SN000000}, blockDevices: [{sizeBytes: 960197124096}, {sizeBytes: %d}]}}}`
		r.SetStatus(Tinkerbell, N(0), "rufio", fmt.Sprintf(inventory, 3840755982336))
		AwaitReason(r, N(0), "AttributesMatch", "AttributesMatch")
		r.SetStatus(Tinkerbell, N(0), "rufio", fmt.Sprintf(inventory, 1920383410176))
		AwaitReason(r, N(0), "AttributesMatch", "AttributesDiffer")
		r.Expect(0, "status", "no drive matches the disk data1 (3840G)")

		r.Claim(N(0), "cp-1")
		r.SetStatus(Hardware, N(0), "restore", "{}")
		AwaitStatus(r, N(0), "claim", map[string]any{"name": "cp-1", "namespace": "metal"})
		AwaitReason(r, N(0), "Ready", "AttributesDiffer")
	})

	Run(t, cluster, "Git keeps its fields through the controller's writes", "wrought", 1, func(t *testing.T, r *Rig) {
		r.Apply()
		before := r.Get(Hardware, N(0)).GetManagedFields()
		RunController(r)
		AwaitSynced(r)
		after := slices.DeleteFunc(r.Get(Hardware, N(0)).GetManagedFields(), func(entry metav1.ManagedFieldsEntry) bool { return entry.Manager != "timoni" })
		Equal(t, "the fields that Git owns", after, before)
	})

	Run(t, cluster, "drift is repaired", "wrought", 1, func(t *testing.T, r *Rig) {
		r.Apply()
		RunController(r)
		AwaitSynced(r)
		specs := func() []any {
			return []any{Field(r.Get(Tinkerbell, N(0)), "spec"), Field(r.Get(BMC, "bmc-"+N(0)), "spec")}
		}
		want := specs()
		r.Update(Tinkerbell, N(0), "kubectl-edit", func(o *Object) {
			Set(o, []any{map[string]any{"device": "/dev/sdz"}}, "spec", "disks")
			Set(o, JoinSecret, "spec", "vendorData")
			unstructured.RemoveNestedField(o.Object, "metadata", "annotations", "wrought.dev/owner")
		})
		r.Delete(BMC, "bmc-"+N(0))
		Eventually(t, "the specs", specs, want)
		Equal(t, "the owner", r.Get(Tinkerbell, N(0)).GetAnnotations()["wrought.dev/owner"], N(0)+"/"+string(r.Get(Hardware, N(0)).GetUID()))
		r.Delete(Tinkerbell, N(0))
		Eventually(t, "the specs", specs, want)

		r.Machine(0).Attributes.BMC = nil
		r.Apply()
		Eventually(t, "the BMC that Git dropped", func() int { return len(r.List(BMC)) }, 0)
	})
}

// wholeLife has Git applied again, with or without an edit, at random moments.
func wholeLife(t *testing.T, r *Rig, random *rand.Rand) {
	r.Pool().UserData = "from Git"
	r.Apply()
	RunController(r)
	AwaitSynced(r)

	generation := int64(1)
	applyApproved := func() {
		pool := r.Values.Pools["workers"]
		pool.Approve = schemas.Text(fmt.Sprint("change ", generation))
		r.Values.Pools["workers"] = pool
		r.Apply()
	}
	for _, step := range []struct {
		do    func()
		phase string
		armed bool
	}{
		{func() {}, "Available", false},
		{func() { r.Claim(N(0), "cp-1") }, "Claimed", false},
		{func() { r.Arm(N(0), true) }, "Provisioning", true},
		{func() { r.FinishInstall(N(0)) }, "Provisioned", false},
	} {
		// This apply, and the sync that follows it, race with the step.
		r.Pool().Tags, generation = []schemas.Text{schemas.Text(step.phase)}, generation+1
		applyApproved()
		time.Sleep(time.Duration(random.IntN(8)) * time.Millisecond)
		step.do()
		want := r.State(N(0))
		for range random.IntN(3) {
			if random.IntN(2) == 0 {
				r.Machine(0).Instance.BootInterface, generation = "eth0", generation+1
				r.Machine(0).Attributes.Interfaces[schemas.Name(fmt.Sprint("a", 99-generation))] = schemas.InterfaceValues{MAC: schemas.TypedMAC(fmt.Sprintf("02:00:00:00:aa:%02d", generation))}
			}
			applyApproved()
		}
		AwaitSynced(r)
		AwaitStatus(r, N(0), "phase", step.phase)
		AwaitStatus(r, N(0), "netbootArmed", step.armed)
		Equal(t, "the state when "+step.phase, r.State(N(0)), want)
		Equal(t, "the generation", r.Get(Hardware, N(0)).GetGeneration(), generation)
		twin := r.Get(Tinkerbell, N(0))
		Equal(t, "the edits", []any{Field(twin, "spec", "metadata", "instance", "tags", 0), len(Field(twin, "spec", "interfaces").([]any))},
			[]any{step.phase, len(r.Machine(0).Attributes.Interfaces)})
		r.Settled()
	}

	r.Drop(0)
	r.Expect(1, "apply --prune", "is claimed by metal/cp-1, and --prune would delete it")
	r.Delete(Hardware, N(0))
	Equal(t, "why deletion waits", AwaitReason(r, N(0), "Ready", "WaitingForRelease"), "deletion waits until the machine is released; it is claimed by metal/cp-1")
	Equal(t, "the deletion of Tinkerbell's Hardware", r.Get(Tinkerbell, N(0)).GetDeletionTimestamp(), nil)
	Equal(t, "the BMCs", len(r.List(BMC)), 2)

	r.Release(N(0))
	Eventually(t, "the objects", func() []int { return []int{len(r.List(Hardware)), len(r.List(Tinkerbell)), len(r.List(BMC))} }, []int{1, 1, 1})
}
