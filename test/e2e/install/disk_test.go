package install

import (
	"fmt"
	"testing"

	"wrought.dev/wrought/test/harness/testmachine"
	. "wrought.dev/wrought/test/harness/testrig"
)

func machineWithDisks(t *testing.T) *testmachine.Machine {
	m := testmachine.New(t)
	for name, files := range map[string]testmachine.Sysfs{
		"loop0":   nil,
		"sda":     testmachine.SCSI("DATA1", "naa.5000c500a1b2c3d4"),
		"sdb":     testmachine.SCSI("DATA12", "naa.600508b1001c4d41a1b2c3d4e5f60718"),
		"sdc":     testmachine.SCSI("WD WX 11", "t10.ATA     WDC"),
		"sdd":     testmachine.SCSI("a*[b] $(c)'\"\\", ""),
		"nvme0n1": testmachine.NVMe("S64FNE0R", "eui.0025385b71b07e2f"),
		"nvme1n1": testmachine.NVMe("TWIN", "eui.0025385b71b07e30"),
		"nvme1n2": testmachine.NVMe("TWIN", "eui.0025385b71b07e31"),
		"vda":     {"serial": "boot", "device/vendor": "0x1af4\n"},
	} {
		m.AddDisk(name, files)
	}
	m.Write("sys/block/nvme0c0n1/device/serial", "S64FNE0R\n")
	m.Write("dev/sda1", "sda1")
	m.Link("dev/disk/by-id/nvme-eui.0025385b71b07e2f", "../../nvme0n1")
	return m
}

func TestTheInstallErasesItsDiskOrNone(t *testing.T) {
	m := machineWithDisks(t)
	// Each refusal follows a success, whose link must not outlast it.
	cases := []struct{ disks, want, refusal string }{
		{disks: `os: {device: /dev/sdb}`, want: "sdb"},
		{disks: `os: {device: /dev/sdz}`, refusal: "no disk has the path /dev/sdz"},
		{disks: `os: {device: /dev/disk/by-id/nvme-eui.0025385b71b07e2f}`, want: "nvme0n1"},
		{disks: `os: {device: /dev/sda1}`, refusal: "no disk has the path /dev/sda1"},
		{disks: `os: {device: /dev/sdb, serial: DATA1}`, want: "sda"},
		{disks: `os: {device: /dev/sda, serial: DATA}`, refusal: "no disk has the serial DATA,"},
		{disks: `os: {device: /dev/sda, serial: s64fne0r}`, want: "nvme0n1"},
		{disks: `os: {device: /dev/sda, serial: "*"}`, refusal: "no disk has the serial *"},
		{disks: `os: {device: /dev/sda, serial: WD_WX_11}`, want: "sdc"},
		{disks: `os: {device: /dev/sda, serial: _}`, refusal: "names no disk"},
		{disks: `os: {device: /dev/sda, serial: "a*[b] $(c)'\"\\"}`, want: "sdd"},
		{disks: `os: {device: /dev/nvme1n1, serial: TWIN}`, refusal: "several disks (nvme1n1 nvme1n2) have the serial TWIN"},
		{disks: `os: {device: /dev/sda, serial: TWIN, wwn: eui.0025385b71b07e31}`, want: "nvme1n2"},
		{disks: `os: {device: /dev/sda, serial: DATA1, wwn: eui.0025385b71b07e30}`, refusal: "the serial DATA1 and the WWN"},
		{disks: `os: {device: /dev/sdb, wwn: "0x5000C500A1B2C3D4"}`, want: "sda"},
		{disks: `os: {device: /dev/sdb, wwn: "0x600508b1001c4d41"}`, refusal: "no disk has the WWN"},
		{disks: `os: {device: /dev/sda, serial: boot}`, want: "vda"},
		{disks: `os: {device: /dev/sda}, data: {serial: data1}`, refusal: "/dev/sda is the machine's other disk data1"},
		{disks: `os: {device: /dev/sdb}, data: {serial: DATA1}`, want: "sdb"},
		{disks: `os: {device: /dev/nvme0n1}, data: {wwn: eui.0025385b71b07e2f}, more: {serial: X}`, refusal: "the machine's other disk eui.0025385b71b07e2f"},
	}
	values := "values:\n  output: tinkerbell\n  install: {" + anImage + "}\n  machines:\n"
	for i, c := range cases {
		values += fmt.Sprintf("    n%02d: {attributes: {disks: {%s}}, instance: {id: n%d, installDisk: os}}\n", i, c.disks, i)
	}
	for i, b := range buildAll(t, values) {
		c, actions := cases[i], b.actions(t)
		actions["find-disk"].run(t, m, min(len(c.refusal), 1), c.refusal)
		Equal(t, "the disk erased for "+c.disks, m.Read(actions["write-image"].Environment["DEST_DISK"]), c.want)
	}
}

func TestTheConfigGoesToTheRootPartition(t *testing.T) {
	const config, written = "etc/cloud/cloud.cfg", "/etc/cloud/wrought/meta-data"
	install := func(m *testmachine.Machine, values string, status int, text string) {
		t.Helper()
		actions := build(t, fleet(anImage+values, "disks: {os: {device: /dev/disk/by-id/nvme-eui.0025385b71b07e2f}}", "")).actions(t)
		actions["find-disk"].run(t, m, 0, "")
		actions["prepare-first-boot"].run(t, m, 0, "")
		actions["write-first-boot"].run(t, m, status, text)
	}
	m := machineWithDisks(t)
	m.AddPartition("sda", "sda1", 1, config)
	install(m, "", 1, "has no ext4 or XFS partition with /etc/cloud")

	m.AddPartition("nvme0n1", "nvme0n1p1", 1)
	m.AddPartition("nvme0n1", "nvme0n1p16", 16, "vmlinuz")
	m.AddPartition("nvme0n1", "nvme0n1p2", 2, config)
	install(m, "", 0, "to /dev/nvme0n1p2")

	m.AddPartition("nvme0n1", "nvme0n1p3", 3, config)
	install(m, "", 1, "several partitions (nvme0n1p2 nvme0n1p3)")
	Equal(t, "the config of the partition that was not named", m.Read("nvme0n1p3"+written), "")
	install(m, "rootPartition: 16", 1, "partition 16 with /etc/cloud")
	install(m, "rootPartition: 3", 0, "to /dev/nvme0n1p3")
	Equal(t, "whether the named partition has the config", m.Read("nvme0n1p3"+written) != "", true)
	Equal(t, "the config on another disk", m.Read("sda1"+written), "")

	m.Write("busy", "")
	install(m, "rootPartition: 3", 1, "cannot read the new partitions")
}
