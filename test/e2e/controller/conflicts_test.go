package controller

import (
	"fmt"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"

	. "wrought.dev/wrought/test/harness/testcluster"
	. "wrought.dev/wrought/test/harness/testrig"
)

// byHand is a Hardware that no fleet's checks have seen.
func byHand(name, spec string) string {
	return fmt.Sprintf("{apiVersion: wrought.dev/v1beta1, kind: Hardware, metadata: {name: %s}, spec: %s}", name, spec)
}

func withMAC(mac string) string { return `{attributes: {interfaces: {eth0: {mac: "` + mac + `"}}}}` }

func bootMAC(r *Rig, name string) any {
	return Field(r.Get(Tinkerbell, name), "spec", "interfaces", 0, "dhcp", "mac")
}

func TestConflicts(t *testing.T) {
	cluster := StartWithWrought(t)

	Run(t, cluster, "the newcomer waits", "wrought", 1, func(t *testing.T, r *Rig) {
		r.Apply()
		RunController(r)
		AwaitSynced(r)
		working := r.Get(Tinkerbell, N(0))
		lab := *r
		lab.Namespace = cluster.Namespace(t, "lab")
		lab.Create(Hardware, "flux", byHand("a-mac", withMAC(firstMAC)))
		lab.Create(Hardware, "flux", byHand("a-bmc", `{instance: {id: x}, attributes: {bmc: {address: 10.16.0.10}}}`))
		Equal(t, "the message", AwaitReason(&lab, "a-mac", "Synced", "Conflict"),
			"MAC 02:00:00:00:00:00 is held by hardware.tinkerbell.org/r0000-n00 in namespace metal")
		AwaitReason(&lab, "a-bmc", "Synced", "Conflict")
		Equal(t, "what reached Tinkerbell", len(lab.List(Tinkerbell))+len(lab.List(BMC)), 0)
		Equal(t, "the working machine", r.Get(Tinkerbell, N(0)), working)
		if cluster.Full {
			events := schema.GroupVersionResource{Version: "v1", Resource: "events"}
			Eventually(t, "the Events", func() int { return len(lab.List(events)) }, 2)
		}

		// Drift does not cost the working machine its MAC.
		r.Delete(Tinkerbell, N(0))
		Eventually(t, "the working machine's MAC", func() any { return bootMAC(r, N(0)) }, firstMAC)
		Equal(t, "what reached Tinkerbell", len(lab.List(Tinkerbell)), 0)

		r.Delete(Hardware, N(0))
		AwaitReason(&lab, "a-mac", "Synced", "Synced")
		AwaitReason(&lab, "a-bmc", "Synced", "Synced")
	})

	Run(t, cluster, "one of many rivals wins", "wrought", 0, func(t *testing.T, r *Rig) {
		RunController(r)
		for i := range 20 {
			r.Create(Hardware, "flux", byHand(N(19-i), withMAC(firstMAC)))
		}
		Eventually(t, "the reasons", func() map[any]int {
			reasons := map[any]int{}
			for _, hardware := range r.List(Hardware) {
				reasons[Condition(&hardware, "Synced")["reason"]]++
			}
			return reasons
		}, map[any]int{"Synced": 1, "Conflict": 19})
		Equal(t, "Tinkerbell's Hardware", len(r.List(Tinkerbell)), 1)
	})

	Run(t, cluster, "an edit to a held MAC leaves the old one and a ring of edits goes through", "wrought", 3, func(t *testing.T, r *Rig) {
		r.Apply()
		RunController(r)
		AwaitSynced(r)
		r.Update(Hardware, N(1), "timoni", func(o *Object) { Set(o, firstMAC, "spec", "attributes", "interfaces", "eth0", "mac") })
		AwaitReason(r, N(1), "Synced", "Conflict")
		Equal(t, "the MAC", bootMAC(r, N(1)), "02:00:00:00:00:01")

		for i := range 3 {
			r.SetMAC(i, fmt.Sprint("02:00:00:00:00:0", (i+1)%3))
		}
		r.Apply()
		AwaitSynced(r)
		Equal(t, "the MAC", bootMAC(r, N(2)), firstMAC)
	})

	Run(t, cluster, "adoption needs matching MACs", "tinkerbell", 2, func(t *testing.T, r *Rig) {
		r.Pool().OS.ImageTag = "old"
		r.Apply()
		r.Claim(N(0), "cp-1")
		r.Arm(N(0), true)
		want, stranger := r.State(N(0)), r.Get(Tinkerbell, N(1))
		r.Values.Output, r.Pool().OS.ImageTag = "wrought", ""
		r.Drop(1)
		r.Expect(0, "apply --allow-takeover --allow-in-use")
		r.Create(Hardware, "flux", byHand(N(1), withMAC("02:00:00:00:ee:01")))
		RunController(r)

		AwaitStatus(r, N(0), "phase", "Provisioning")
		Equal(t, "the state", r.State(N(0)), want)
		Equal(t, "a field that Git dropped", Field(r.Get(Tinkerbell, N(0)), "spec", "metadata", "instance", "operating_system", "image_tag"), nil)
		AwaitReason(r, N(1), "Synced", "NameTaken")
		r.Delete(Hardware, N(1))
		Eventually(t, "the Hardware", func() *Object { return r.Get(Hardware, N(1)) }, nil)
		Equal(t, "the stranger", r.Get(Tinkerbell, N(1)), stranger)

		r.Values.Output = "tinkerbell"
		r.Expect(1, "apply", "is kept by the controller")
	})

	Run(t, cluster, "a rename with --prune", "wrought", 1, func(t *testing.T, r *Rig) {
		r.Apply()
		RunController(r)
		AwaitSynced(r)
		r.Values.Machines["renamed"] = r.Machine(0)
		r.Drop(0)
		r.Expect(0, "apply --prune", "1 created, 0 changed, 1 deleted")
		AwaitReason(r, "renamed", "Synced", "Synced")
		Eventually(t, "the objects", func() int { return len(r.List(Tinkerbell)) + len(r.List(BMC)) }, 2)
	})

	Run(t, cluster, "nothing guesses the disk to erase", "wrought", 0, func(t *testing.T, r *Rig) {
		RunController(r)
		r.Create(Hardware, "flux", byHand("vague", `{instance: {id: x}, attributes: {disks: {a: {device: /dev/sda}, b: {device: /dev/sdb}}}}`))
		Equal(t, "the message", AwaitReason(r, "vague", "Synced", "InvalidSpec"), "spec.instance.installDisk is missing; name the disk to erase, one of a, b")
		Equal(t, "Tinkerbell's Hardware", len(r.List(Tinkerbell)), 0)
	})
}
