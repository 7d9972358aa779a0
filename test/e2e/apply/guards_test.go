package apply

import (
	"net/http"
	"sync"
	"testing"

	"wrought.dev/wrought/schemas"
	. "wrought.dev/wrought/test/harness/testcluster"
	"wrought.dev/wrought/test/harness/testfleet"
	. "wrought.dev/wrought/test/harness/testrig"
)

// refused checks that plan flags the values, and that apply then writes nothing.
func refused(r *Rig, flags string, texts ...string) {
	r.TB.Helper()
	writes := r.RecordWrites()
	r.Expect(1, "plan "+flags, texts...)
	r.Expect(1, "apply "+flags, texts...)
	Equal(r.TB, "the writes", writes(), nil)
}

// applyBoth leaves Tinkerbell's objects for either output, as the controller would.
func applyBoth(r *Rig) {
	r.TB.Helper()
	output := r.Values.Output
	r.Values.Output = "tinkerbell"
	r.Apply()
	r.Values.Output = output
	r.Expect(0, "apply --allow-takeover")
}

func rename(r *Rig, i int, name schemas.ObjectName) {
	r.Values.Machines[name] = r.Machine(i)
	r.Drop(i)
}

func TestFlags(t *testing.T) {
	cluster := startWithTinkerbell(t)
	for _, output := range outputs {
		Run(t, cluster, "clashes in another namespace/"+output, output, 4, func(t *testing.T, r *Rig) {
			cluster.Namespace(t, "lab").Create(Tinkerbell, "kubectl", `
apiVersion: tinkerbell.org/v1alpha1
kind: Hardware
metadata: {name: old}
spec:
  agentID: rack-9
  interfaces: [{dhcp: {mac: "02:00:00:00:00:00 ", ip: {address: 10.16.0.11}}}, {dhcp: {ip: {address: 10.100.0.13}}}]`)
			r.Machine(2).Instance.ID = "rack-9"
			const other = " is also on hardware.tinkerbell.org/old in namespace lab"
			refused(r, "--allow-takeover --allow-in-use --prune", "n00: MAC 02:00:00:00:00:00"+other,
				"n01: address 10.16.0.11"+other, "n02: id rack-9"+other, "n03: address 10.100.0.13"+other)
		})

		Run(t, cluster, "a rename needs a prune/"+output, output, 2, func(t *testing.T, r *Rig) {
			applyBoth(r)
			rename(r, 0, "renamed")
			refused(r, "", "renamed: MAC 02:00:00:00:00:00 is also on hardware.", "r0000-n00 in namespace metal, which the values no longer have")
			r.Claim(N(0), "cp-1")
			refused(r, "--prune --allow-in-use", "clash: renamed", "(claimed by metal/cp-1)")
			r.Release(N(0))

			r.OnWrite(func(request *http.Request) int {
				return map[string]int{http.MethodDelete: http.StatusForbidden}[request.Method]
			})
			r.Expect(1, "apply --prune", "renamed: not applied, since r0000-n00 was not retired")
			r.Kubeconfig = cluster.Kubeconfig
			r.Expect(0, "apply --prune")
			Equal(t, "the old objects", []*Object{r.Get(Hardware, N(0)), r.Get(Tinkerbell, N(0)), r.Get(BMC, "bmc-"+N(0))}, []*Object{nil, nil, nil})
			r.Settled()
		})

		Run(t, cluster, "another instance's objects/"+output, output, 1, func(t *testing.T, r *Rig) {
			r.Apply()
			r.Fleet = "dc2"
			refused(r, "--allow-in-use", "takeover: r0000-n00: hardware.", "is owned by the instance metal/dc1", "--allow-takeover")
			r.Expect(0, "apply --allow-takeover")
			r.Settled()
		})

		Run(t, cluster, "machines in use/"+output, output, 5, func(t *testing.T, r *Rig) {
			applyBoth(r)
			for i := range 3 {
				r.Claim(N(i), "cp")
			}
			r.FinishInstall(N(3))
			r.Pool().OS.Version = "26.04"
			r.SetMAC(4, "02:00:00:00:bb:04")
			applyBoth(r)

			r.SetMAC(0, "02:00:00:00:bb:00")
			r.Machine(1).Instance.Interfaces["eth0"].Addresses["prod"] = "10.16.9.9"
			r.Machine(2).Attributes.BMC.Port = 8443
			r.Machine(3).Instance.InstallDisk = "data1"
			refused(r, "--allow-takeover",
				"n00: is claimed by metal/cp, and its boot MAC changes from 02:00:00:00:00:00 to 02:00:00:00:bb:00",
				"n01: is claimed by metal/cp, and its address changes from 10.16.0.11 to 10.16.9.9",
				"n02: is claimed by metal/cp, and its BMC changes from 10.100.0.12 to 10.100.0.12 port 8443",
				"n03: is provisioned, and its install disk changes from /dev/nvme0n1 to /dev/nvme1n1")
			r.Expect(0, "apply --allow-in-use --allow-takeover", "in-use (allowed): r0000-n00", "0 created, ")
			r.Values.Output = "tinkerbell"
			r.Expect(0, "apply --allow-in-use")
			Equal(t, "the disk", Field(r.Get(Tinkerbell, N(3)), "spec", "disks", 0, "device"), "/dev/nvme1n1")
		})
	}

	Run(t, cluster, "a claim comes between the plan and the write", "tinkerbell", 1, func(t *testing.T, r *Rig) {
		r.Apply()
		race := sync.OnceFunc(func() { r.Claim(N(0), "cp-1") })
		r.OnWrite(func(*http.Request) int { race(); return 0 })
		r.Machine(0).Instance.InstallDisk = "data1"
		r.Expect(1, "apply", "changed since the plan, and is now flagged")
		Equal(t, "the disk", Field(r.Get(Tinkerbell, N(0)), "spec", "disks", 0, "device"), "/dev/nvme0n1")
	})
}

func TestPrune(t *testing.T) {
	cluster := startWithTinkerbell(t)
	for _, output := range outputs {
		Run(t, cluster, "only this fleet's free machines/"+output, output, 4, func(t *testing.T, r *Rig) {
			other := New(t, cluster, output, 5)
			other.Fleet = "dc2"
			other.Drop(0, 1, 2, 3)
			applyBoth(r)
			applyBoth(other)
			r.Claim(N(1), "cp-1")
			r.FinishInstall(N(2))
			r.Drop(1, 2, 3)
			r.Expect(0, "apply", "0 to delete")
			r.Settled()

			refused(r, "--prune", "n01: is claimed by metal/cp-1, and --prune would delete it", "n02: is provisioned, and --prune")
			refused(r, "--prune --allow-in-use", "! in-use: r0000-n01")
			r.Expect(0, "apply --prune --allow-in-use -l wrought.dev/machine!="+N(1))
			Equal(t, "the machines", []int{len(r.List(Tinkerbell)), len(r.List(BMC))}, []int{3, 3})
			Equal(t, "the claimed machine's deletion", r.Get(Tinkerbell, N(1)).GetDeletionTimestamp(), nil)
			other.Settled()

			r.Values = testfleet.Plain(0)
			r.Values.InstallCRD = new(false)
			refused(r, "--prune", "the values have no machines")
		})
	}

	Run(t, cluster, "a claim comes between the plan and the deletion", "tinkerbell", 2, func(t *testing.T, r *Rig) {
		r.Apply()
		race := sync.OnceFunc(func() { r.Claim(N(1), "cp-1") })
		r.OnWrite(func(*http.Request) int { race(); return 0 })
		r.Drop(1)
		r.Expect(1, "apply --prune", "is now flagged: is claimed")
		Equal(t, "the deletion", r.Get(Tinkerbell, N(1)).GetDeletionTimestamp(), nil)
		Equal(t, "the BMCs", len(r.List(BMC)), 2)
	})

	Run(t, cluster, "a BMC that the values no longer have", "tinkerbell", 1, func(t *testing.T, r *Rig) {
		r.Apply()
		r.Machine(0).Attributes.BMC = nil
		r.Expect(0, "apply", "- bmc.address", "? left behind machines.bmc.tinkerbell.org/bmc-r0000-n00")
		r.Expect(0, "apply --prune", "0 created, 0 changed, 1 deleted")
	})

	Run(t, cluster, "never the CRD", "wrought", 1, func(t *testing.T, r *Rig) {
		r.Apply()
		r.Values.InstallCRD = new(false)
		r.Expect(0, "apply --prune", "0 to delete")
	})
}
