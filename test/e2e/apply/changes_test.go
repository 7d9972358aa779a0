package apply

import (
	"encoding/json"
	"strings"
	"testing"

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
		Equal(t, "the second group", report.Change[1], plan.Group{Resource: "hardware.wrought.dev", Names: []string{N(1)}, Fields: []plan.Field{
			{Part: "attributes", Path: "spec.attributes.memory", Action: "change", Old: "512Gi", New: "1Ti"},
			{Part: "attributes", Path: "spec.attributes.serial", Action: "remove", Old: "SN000001"},
		}})
		r.Expect(0, "apply", "0 created, 7 changed, 0 deleted")
		Equal(t, "the serial", Field(r.Get(Hardware, N(1)), "spec", "attributes", "serial"), nil)
		r.Settled()
	})

	Run(t, cluster, "Tinkerbell's fields are sorted into the two parts", "tinkerbell", 1, func(t *testing.T, r *Rig) {
		r.Apply()
		r.Pool().OS.Version = "26.04"
		r.Machine(0).Attributes.Disks = map[schemas.Name]schemas.Disk{"os": {Device: "/dev/sda"}}
		Equal(t, "the plan", withoutNotes(r.Expect(0, "plan")), `~ change hardware.tinkerbell.org/r0000-n00
    attributes
      ~ disks.os.device: "/dev/nvme0n1" → "/dev/sda"
      ~ disks[0].device: "/dev/nvme0n1" → "/dev/sda"
    instance
      ~ os.version: "24.04" → "26.04"
      ~ metadata.instance.operating_system.version: "24.04" → "26.04"
dc1 in metal: 0 to create, 1 to change, 0 to delete, 0 left behind, 1 unchanged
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
