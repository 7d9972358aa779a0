package apply

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"wrought.dev/wrought/internal/cluster/changes"
	"wrought.dev/wrought/internal/cluster/plan"
	"wrought.dev/wrought/schemas"
	. "wrought.dev/wrought/test/harness/testcluster"
	. "wrought.dev/wrought/test/harness/testrig"
)

var outputs = []string{"wrought", "tinkerbell"}

func startWithTinkerbell(tb testing.TB) *Cluster {
	cluster := Start(tb)
	cluster.InstallTinkerbell(tb)
	return cluster
}

func withoutNotes(said string) (text string) {
	for line := range strings.Lines(said) {
		if !strings.HasPrefix(line, "note: ") {
			text += line
		}
	}
	return text
}

func TestChanges(t *testing.T) {
	cluster := startWithTinkerbell(t)

	Run(t, cluster, "a shared change is shown once", "wrought", 8, func(t *testing.T, r *Rig) {
		r.Expect(2, "plan --exit-code", "+ create 8 hardware.wrought.dev: r0000-n00, ", "9 to create")
		r.Apply()
		r.Pool().OS.Version, r.Pool().UserData = "26.04", JoinSecret
		r.Machine(1).Attributes.Memory, r.Machine(1).Attributes.Serial = "1Ti", ""
		r.Drop(7)
		Equal(t, "the plan", r.Expect(0, "plan"), `~ change 7 hardware.wrought.dev: r0000-n00, r0000-n01, r0000-n02, r0000-n03, r0000-n04, r0000-n05 and 1 more
    instance
      ~ os.version: "24.04" → "26.04"
      + userData: (not shown)
~ change hardware.wrought.dev/r0000-n01
    attributes
      ~ memory: "512Gi" → "1Ti"
      - serial: "SN000001"
? left behind hardware.wrought.dev/r0000-n07
dc1 in metal: 0 to create, 7 to change, 0 to delete, 1 left behind, 1 unchanged
`)
		var report plan.Report
		if err := json.Unmarshal([]byte(r.Expect(0, "plan -o json")), &report); err != nil {
			t.Fatal(err)
		}
		Equal(t, "the second group", report.Change[1], changes.Group{Resource: "hardware.wrought.dev", Names: []string{N(1)}, Fields: []changes.Field{
			{Part: "attributes", Path: "spec.attributes.memory", Action: "change", Old: "512Gi", New: "1Ti"},
			{Part: "attributes", Path: "spec.attributes.serial", Action: "remove", Old: "SN000001"},
		}})
		r.Expect(0, "apply", "0 created, 7 changed, 0 deleted")
		Equal(t, "the serial", Field(r.Get(Hardware, N(1)), "spec", "attributes", "serial"), nil)
		r.Settled()
	})

	Run(t, cluster, "Tinkerbell's fields do not repeat the values'", "tinkerbell", 5, func(t *testing.T, r *Rig) {
		r.Machine(2).Attributes.Interfaces["eth2"] = schemas.InterfaceValues{MAC: "02:00:00:00:bb:02"}
		r.Machine(2).Instance.BootInterface = "eth0"
		r.Pool().Netboot = &schemas.Netboot{IPXE: &schemas.IPXE{Binary: "ipxe.efi"}}
		r.Apply()
		r.Pool().OS.Version = "26.04"
		for i := range 2 {
			r.Machine(i).Attributes.Disks = map[schemas.Name]schemas.Disk{"os": {Device: "/dev/sda"}}
			r.SetMAC(i, fmt.Sprint("02:00:00:00:aa:0", i))
		}
		r.Machine(2).Attributes.Interfaces["eth1"] = schemas.InterfaceValues{MAC: "02:00:00:00:bb:01"}
		r.Machine(3).Attributes.Location.Rack, r.Machine(3).Attributes.BMC.Address = "r9", "10.100.9.9"
		r.Machine(4).Instance.Tags = []schemas.Text{"new"}
		// Drift in a field that the values change too is not hidden behind them.
		r.Update(Tinkerbell, N(1), "kubectl-edit", func(o *Object) { Field(o, "spec", "disks", 0).(map[string]any)["device"] = "/dev/sdz" })
		Equal(t, "the plan", withoutNotes(r.Expect(0, "plan")), `~ change 5 hardware.tinkerbell.org: r0000-n00, r0000-n01, r0000-n02, r0000-n03, r0000-n04
    instance
      ~ os.version: "24.04" → "26.04"
~ change 2 hardware.tinkerbell.org: r0000-n00, r0000-n01
    attributes
      ~ disks.os.device: "/dev/nvme0n1" → "/dev/sda"
~ change hardware.tinkerbell.org/r0000-n00
    attributes
      ~ interfaces.eth0.mac: "02:00:00:00:00:00" → "02:00:00:00:aa:00"
    instance
      ~ id: "02:00:00:00:00:00" → "02:00:00:00:aa:00"
~ change hardware.tinkerbell.org/r0000-n01
    attributes
      ~ interfaces.eth0.mac: "02:00:00:00:00:01" → "02:00:00:00:aa:01"
      ~ disks[0].device: "/dev/sdz" → "/dev/sda"
    instance
      ~ id: "02:00:00:00:00:01" → "02:00:00:00:aa:01"
~ change hardware.tinkerbell.org/r0000-n02
    attributes
      + interfaces.eth1.mac: "02:00:00:00:bb:01"
~ change hardware.tinkerbell.org/r0000-n03
    attributes
      ~ bmc.address: "10.100.0.13" → "10.100.9.9"
      ~ location.rack: "r0000" → "r9"
~ change hardware.tinkerbell.org/r0000-n04
    instance
      + metadata.instance.tags: ["new"]
~ change machines.bmc.tinkerbell.org/bmc-r0000-n03 (follows from the above)
dc1 in metal: 0 to create, 6 to change, 0 to delete, 0 left behind, 4 unchanged
`)
		r.Expect(0, "plan -o json", `"path": "spec.connection.host"`, `"follows": true`)
	})

	Run(t, cluster, "flags and deletions fold", "tinkerbell", 20, func(t *testing.T, r *Rig) {
		r.Apply()
		r.Name = "default"
		Equal(t, "the plan without -n", withoutNotes(r.Expect(1, "plan")), `+ create 20 hardware.tinkerbell.org: r0000-n00, r0000-n01, r0000-n02, r0000-n03, r0000-n04, r0000-n05 and 14 more
+ create 20 machines.bmc.tinkerbell.org: bmc-r0000-n00, bmc-r0000-n01, bmc-r0000-n02, bmc-r0000-n03, bmc-r0000-n04, bmc-r0000-n05 and 14 more
! clash: r0000-n00: MAC 02:00:00:00:00:00 is also on hardware.tinkerbell.org/r0000-n00 in namespace metal
    and 19 more like it, on r0000-n01, r0000-n02, r0000-n03, r0000-n04, r0000-n05, r0000-n06 and 13 more
! clash: r0000-n00: address 10.16.0.10 is also on hardware.tinkerbell.org/r0000-n00 in namespace metal
    and 39 more like it, on r0000-n00, r0000-n01, r0000-n02, r0000-n03, r0000-n04, r0000-n05 and 14 more
dc1 in default: 40 to create, 0 to change, 0 to delete, 0 left behind, 0 unchanged
wrought: the plan is flagged, so nothing is written: end each clash
`)
		r.Name = "metal"
		for i := range 19 {
			if r.Drop(i); i < 8 {
				r.Claim(N(i), fmt.Sprint("cp-", i))
			}
		}
		Equal(t, "the prune", withoutNotes(r.Expect(1, "plan --prune")), `- delete 11 hardware.tinkerbell.org: r0000-n08, r0000-n09, r0000-n10, r0000-n11, r0000-n12, r0000-n13 and 5 more
- delete 11 machines.bmc.tinkerbell.org: bmc-r0000-n08, bmc-r0000-n09, bmc-r0000-n10, bmc-r0000-n11, bmc-r0000-n12, bmc-r0000-n13 and 5 more
? left behind 8 hardware.tinkerbell.org: r0000-n00, r0000-n01, r0000-n02, r0000-n03, r0000-n04, r0000-n05 and 2 more (the first is claimed by metal/cp-0)
? left behind 8 machines.bmc.tinkerbell.org: bmc-r0000-n00, bmc-r0000-n01, bmc-r0000-n02, bmc-r0000-n03, bmc-r0000-n04, bmc-r0000-n05 and 2 more (the first is claimed by metal/cp-0)
! prune-limit: dc1: 11 machines would be deleted, and the limit is 5; if no file is missing, pass --prune-limit 11
! in-use: r0000-n00: is claimed by metal/cp-0, and --prune would delete it
    and 7 more like it, on r0000-n01, r0000-n02, r0000-n03, r0000-n04, r0000-n05, r0000-n06 and 1 more
dc1 in metal: 0 to create, 0 to change, 22 to delete, 16 left behind, 2 unchanged
wrought: the plan is flagged, so nothing is written: check -f, or raise --prune-limit; for a machine in use, give a change a new approve text, free the machine before a prune, name it in --allow-in-use (a claimed one is never pruned), or leave it out with -l
`)
	})

	for _, output := range outputs {
		Run(t, cluster, "only what differs is sent/"+output, output, 5, func(t *testing.T, r *Rig) {
			r.Pool().UserData = "odd \u0085\u007f\u2028 <&> text"
			writes := r.RecordWrites()
			r.Apply()
			writes()
			r.Apply()
			Equal(t, "the writes of an unchanged apply", writes(), nil)
			r.Machine(3).Instance.Tags = []schemas.Text{"new"}
			r.Apply()
			Equal(t, "the writes for one machine", len(writes()), 1)
		})
	}

	Run(t, cluster, "drift is repaired", "tinkerbell", 1, func(t *testing.T, r *Rig) {
		r.Apply()
		before := r.Get(Tinkerbell, N(0))
		r.Update(Tinkerbell, N(0), "kubectl-edit", func(o *Object) {
			Set(o, "other", "spec", "metadata", "instance", "hostname")
			Set(o, true, "spec", "metadata", "instance", "rescue")
			Set(o, "yes", "metadata", "labels", "by-hand")
			delete(Field(o, "spec", "interfaces", 0).(map[string]any), "netboot")
		})
		r.Update(Tinkerbell, N(0), "some-operator", func(o *Object) { Set(o, "yes", "metadata", "labels", "theirs") })
		r.Delete(BMC, "bmc-"+N(0))
		r.Expect(0, "apply", `~ metadata.instance.hostname: "other" → "r0000-n00"`, "- metadata.instance.rescue: true",
			`- labels.by-hand: "yes"`, "+ interfaces[0].netboot", "+ create machines.bmc.tinkerbell.org/bmc-r0000-n00")
		Set(before, "yes", "metadata", "labels", "theirs")
		after := r.Get(Tinkerbell, N(0))
		Equal(t, "the spec", after.Object["spec"], before.Object["spec"])
		Equal(t, "the labels", after.GetLabels(), before.GetLabels())
		r.Settled()
	})

	Run(t, cluster, "a default or a dropped zero is no change", "tinkerbell", 1, func(t *testing.T, r *Rig) {
		r.Machine(0).Attributes.Firmware = "bios"
		r.Apply()
		r.Update(Tinkerbell, N(0), "tinkerbell", func(o *Object) {
			dhcp := Field(o, "spec", "interfaces", 0, "dhcp").(map[string]any)
			Equal(t, "uefi", dhcp["uefi"], false)
			delete(dhcp, "uefi")
			Set(o, map[string]any{}, "spec", "auto")
		})
		r.Settled()
	})

	Run(t, cluster, "a bundle keeps its layout", "wrought", 45, func(t *testing.T, r *Rig) {
		r.Expect(0, "apply --bundle")
		Equal(t, "the instance", r.Get(Hardware, N(44)).GetLabels()["instance.timoni.sh/name"], "dc1-ams1-r0001")
		r.Settled()
		// The first machine is the hint at the layout, and now gives a wrong one.
		r.Delete(Hardware, N(0))
		r.Drop(44)
		r.Expect(0, "apply --prune", "1 created, 0 changed, 1 deleted")
	})
}
