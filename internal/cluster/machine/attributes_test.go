package machine

import (
	"fmt"
	"strings"
	"testing"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/tinkerbell"
	"wrought.dev/wrought/test/harness/testobject"
)

// verdict is the reason and message of AttributesMatch, or "absent". It must be
// the same from a Wrought Hardware as from the spec that Tinkerbell's carries.
func verdict(t *testing.T, attributes, byBMC, byAgent string) string {
	t.Helper()
	spec := "{attributes: {" + attributes + "}, instance: {installDisk: a}}"
	hardware := testobject.Parse(t, kube.Hardware, "spec: "+spec)
	id := IdentityOf(hardware)
	var ports []string
	for _, mac := range id.MACs {
		ports = append(ports, fmt.Sprintf("{dhcp: {mac: %q}}", mac))
	}
	twin := testobject.Parse(t, tinkerbell.Hardware, fmt.Sprintf(`{metadata: {namespace: metal, name: n1},
		spec: {disks: [{device: %q}], interfaces: [%s]}, status: {attributes: {outOfBand: {%s}}}}`, id.InstallDisk, strings.Join(ports, ","), byBMC))
	twin.Annotations = map[string]string{"tinkerbell.org/agent-attributes": testobject.JSON(t, "{"+byAgent+"}")}
	if err := tinkerbell.TrimStatus(twin); err != nil {
		t.Fatal(err)
	}
	say := func(m Machine) string {
		match, observed := m.compareAttributes()
		if !observed {
			return "absent"
		}
		return strings.TrimSuffix(match.Reason+": "+match.Message, ": ")
	}
	direct := say(Machine{Hardware: hardware, Tinkerbell: twin})
	twin.Annotations[tinkerbell.Keys().Carried] = testobject.JSON(t, spec)
	if carried := say(Machine{Tinkerbell: twin}); carried != direct {
		t.Errorf("the carried spec gives %q, and the Hardware %q", carried, direct)
	}
	return direct
}

const (
	matches = "AttributesMatch"
	differs = "AttributesDiffer: "
	refresh = " If that was before a repair, remove the report, and the next Workflow writes a new one:" +
		" kubectl -n metal annotate hardware.tinkerbell.org n1 tinkerbell.org/agent-attributes-"
)

func TestAttributesAgainstBMC(t *testing.T) {
	const (
		twoDisks = `disks: {a: {size: 960G}, b: {size: 960G, serial: S2}}`
		onePort  = `interfaces: {e: {mac: "02:00:00:00:00:0a"}}`
	)
	for _, c := range []struct{ name, declared, observed, want string }{
		{"an empty inventory", `serial: A, memory: 1Gi, ` + onePort + ", " + twoDisks, `collectionMethod: gofish`, "absent"},
		{"no fact is on both sides", `memory: 1Gi, disks: {a: {serial: S1}}`, `product: {serialNumber: A}, blockDevices: [{sizeBytes: 1}]`, "absent"},
		{"fillers", `serial: A, ` + onePort, `product: {serialNumber: Default string}, networkInterfaces: [{ports: [{mac: "00:00:00:00:00:00"}]}]`, "absent"},
		{"the board has the serial", `serial: ab1`, `product: {serialNumber: X}, baseboard: {serialNumber: "AB1 "}`, matches},
		{"another serial", `serial: A`, `product: {serialNumber: B}`, differs + "the serial is B, not A"},
		{"a MAC in capitals among others", onePort, `networkInterfaces: [{ports: [{mac: 02-00-00-00-00-0B}, {mac: 02-00-00-00-00-0A}]}]`, matches},
		{"a swapped NIC", onePort, `networkInterfaces: [{ports: [{mac: "02:00:00:00:00:0b"}]}]`, differs + "no port has the MAC 02:00:00:00:00:0a"},
		{"memory under a decimal name", `memory: 512G`, `memory: {totalBytes: 549755813888}`, matches},
		{"one module of 32 is dead", `memory: 512Gi`, `memory: {totalBytes: 532575944704}`, differs + "the memory is 496Gi, not 512Gi"},
		{"modules and an empty slot", `memory: 64Gi`, `memory: {modules: [{sizeBytes: 34359738368}, {slot: A2}, {sizeBytes: 34359738368}]}`, matches},
		{"a pulled module", `memory: 64Gi`, `memory: {modules: [{sizeBytes: 34359738368}]}`, differs + "the memory is 32Gi, not 64Gi"},
		{"a disk with a serial gets its own drive", twoDisks, `blockDevices: [{sizeBytes: 960197124096, serialNumber: S2}, {sizeBytes: 960197124096, serialNumber: S1}]`, matches},
		{"a swapped disk", twoDisks, `blockDevices: [{sizeBytes: 960197124096, serialNumber: S1}, {sizeBytes: 960197124096, serialNumber: S3}]`, differs + "no drive matches the disk b (960G S2)"},
		{"a pulled disk leaves an empty bay", twoDisks, `blockDevices: [{sizeBytes: 960197124096, serialNumber: S2}, {}]`, differs + "no drive matches the disk a (960G)"},
		{"a BMC that reports no serials", twoDisks, `blockDevices: [{sizeBytes: 960197124096}, {sizeBytes: 960197124096}]`, matches},
		{"many mismatches", `serial: A, memory: 1Gi, ` + twoDisks, `product: {serialNumber: B}, memory: {totalBytes: 1}, blockDevices: [{sizeBytes: 1}]`,
			differs + "no drive matches the disk b (960G S2); no drive matches the disk a (960G); the serial is B, not A; and 1 more"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := verdict(t, c.declared, c.observed, ""); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestAttributesAgainstAgent(t *testing.T) {
	const (
		threeDisks = `disks: {a: {device: /dev/sda, size: 480G, serial: S1}, b: {device: /dev/sdb, size: 1920G, serial: S2}, c: {device: /dev/sdc, size: 1920G}}`
		differs    = differs + "the installer reported that "
		changed    = "InstallDiskChanged: the installer reported that "
	)
	drives := func(sda, sdb, sdc string) string {
		return fmt.Sprintf(`blockDevices: [{name: sda, %s}, {name: sdb, %s}, {name: sdc, %s}]`, sda, sdb, sdc)
	}
	const s1, s2, s3 = "size: 448GB, serialNumber: S1", "size: 2TB, serialNumber: S2", "size: 2TB, serialNumber: S3"
	for _, c := range []struct{ name, declared, observed, want string }{
		{"nothing could be read", `serial: A, memory: 1Gi, disks: {a: {device: /dev/sda, size: 1T, serial: S1}}`,
			`product: {serialNumber: unknown}, memory: {total: "", usable: ""}, blockDevices: [{name: sda, size: lots, serialNumber: unknown}]`, "absent"},
		{"an install disk with only a path", `disks: {a: {device: /dev/sda}}`, drives(s1, s2, s3), "absent"},
		{"the chassis has the serial", `serial: A`, `product: {serialNumber: unknown}, chassis: {serial: A}`, matches},
		{"a swapped NIC", `interfaces: {e: {mac: "02:00:00:00:00:0a"}}`, `networkInterfaces: [{mac: "02:00:00:00:00:0b"}]`, differs + "no port has the MAC 02:00:00:00:00:0a." + refresh},
		{"memory with one block too many", `memory: 64Gi`, `memory: {total: 66GB, usable: 63GB}`, matches},
		{"usable memory as the total", `memory: 256Gi`, `memory: {total: 250GB, usable: 250GB}`, matches},
		{"memory rounded to terabytes", `memory: 1.5Ti`, `memory: {total: 2TB, usable: 2TB}`, matches},
		{"a dead module", `memory: 512Gi`, `memory: {total: 496GB, usable: 488GB}`, differs + "the memory is 496GB, not 512Gi." + refresh},
		{"all disks in place", threeDisks, drives(s1, s2, s3), matches},
		{"data disks trade paths", threeDisks, drives(s1, s3, s2), matches},
		{"a data disk takes the install path", threeDisks, drives(s2, s1, s3), changed + "/dev/sda is another drive (2TB S2) than the install disk a (480G S1)." + refresh},
		{"another serial at the install path", threeDisks, drives("size: 448GB, serialNumber: S9", s2, s3), changed + "/dev/sda is another drive (448GB S9) than the install disk a (480G S1)." + refresh},
		{"another size at the install path", `disks: {a: {device: /dev/sda, size: 480G}}`, drives("size: 466GB", s1, s3), changed + "/dev/sda is another drive (466GB) than the install disk a (480G)." + refresh},
		{"the install disk stands for no other", `disks: {a: {device: /dev/sda}, b: {size: 480G}}`, drives(s1, s2, s3), differs + "no drive matches the disk b (480G)." + refresh},
		{"an install disk by id", `disks: {a: {device: /dev/disk/by-id/x, serial: S2}}`, drives(s1, s2, s3), matches},
		{"an install disk by id that is gone", `disks: {a: {device: /dev/disk/by-id/x, serial: S9}}`, drives(s1, s2, s3), differs + "no drive matches the disk a (S9)." + refresh},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := verdict(t, c.declared, "", c.observed); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestAttributesAgainstBoth(t *testing.T) {
	const right, wrong = `product: {serialNumber: A}`, `product: {serialNumber: B}`
	for _, c := range []struct{ byBMC, byAgent, want string }{
		{wrong, right, differs + "the serial is B, not A"},
		{right, wrong, differs + "the installer reported that the serial is B, not A." + refresh},
		{wrong, wrong, differs + "the installer reported that the serial is B, not A. The BMC reports that the serial is B, not A." + refresh},
	} {
		if got := verdict(t, "serial: A", c.byBMC, c.byAgent); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
