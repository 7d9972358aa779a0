package tinkerbell

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"wrought.dev/wrought/internal/cluster/identity"
	"wrought.dev/wrought/internal/cluster/inventory"
	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/schemas"
)

// Discovery is what auto-discovery learned of a machine, in the terms of the values.
type Discovery struct {
	// AgentID is the name under which the installer asked for work.
	AgentID string
	Facts   schemas.Facts
	Ports   []DiscoveredPort
	Disks   map[schemas.Name]schemas.Disk
	// Report has the bounds of the sizes, which Facts and Disks give rounded up.
	Report inventory.Report
}

// DiscoveredPort is a network port under the installer's name for it.
type DiscoveredPort struct{ Name, MAC string }

var (
	// virtualLink matches what the installer's OS makes, and a BMC's USB link to its host.
	virtualLink = regexp.MustCompile(`^(docker|veth|br-|virbr|bond|dummy|usb|idrac)|\.`)
	unicastMAC  = regexp.MustCompile(`^.[02468ace](:..){5}$`)
	unsetSerial = regexp.MustCompile(`^0?1234567890?$`)
	worldWide   = regexp.MustCompile(`^(0x|naa\.|eui\.)?[0-9a-fA-F]{16}([0-9a-fA-F]{8}|[0-9a-fA-F]{16})?$`)
)

// ReadDiscovery reads a discovered Hardware. Without a report, it has only the MACs
// and the disks' paths.
func ReadDiscovery(hardware *kube.Object) Discovery {
	spec := kube.Decode[hardwareSpec](hardware.Spec)
	d := Discovery{AgentID: spec.AgentID, Disks: map[schemas.Name]schemas.Disk{}}
	from := kube.Decode[agentAttributes]([]byte(hardware.Annotations[Keys().AgentReport]))
	d.Report, _ = AgentReport(hardware)
	d.Facts = from.facts()
	d.Facts.Serial = schemas.Text(cmp.Or(slices.DeleteFunc(slices.Clone(d.Report.Serials), unsetSerial.MatchString)...))

	for _, port := range spec.Interfaces {
		from.NetworkInterfaces = append(from.NetworkInterfaces, agentPort{MAC: port.DHCP.MAC})
	}
	seen := map[string]bool{"00:00:00:00:00:00": true}
	for _, port := range from.NetworkInterfaces {
		mac := identity.CanonicalMAC(port.MAC)
		if !seen[mac] && unicastMAC.MatchString(mac) && (!virtualLink.MatchString(port.Name) || mac == identity.CanonicalMAC(d.AgentID)) {
			d.Ports = append(d.Ports, DiscoveredPort{port.Name, mac})
		}
		seen[mac] = true
	}

	for _, drive := range from.BlockDevices {
		// An empty card reader or virtual drive has no size.
		if drive.Size != "" && !strings.EqualFold(drive.DriveType, "odd") {
			d.Disks[schemas.Name(drive.Name)] = drive.disk()
		}
	}
	if len(from.BlockDevices) == 0 {
		for _, disk := range spec.Disks {
			d.Disks[schemas.Name(strings.TrimPrefix(disk.Device, "/dev/"))] = schemas.Disk{Device: schemas.DevicePath(disk.Device)}
		}
	}
	return d
}

func (from agentAttributes) facts() schemas.Facts {
	facts := schemas.Facts{Vendor: realText(from.Product.Vendor), Model: realText(from.Product.Name), Memory: binarySize(from.Memory.Total)}
	cpu := schemas.CPU{Sockets: schemas.Count(len(from.CPU.Processors)), Cores: from.CPU.TotalCores, Threads: from.CPU.TotalThreads}
	for _, processor := range from.CPU.Processors {
		cpu.Model = realText(processor.Model)
		if processor.Vendor == "GenuineIntel" || processor.Vendor == "AuthenticAMD" {
			facts.Arch = "x86_64"
		}
	}
	if cpu != (schemas.CPU{}) {
		facts.CPU = &cpu
	}
	return facts
}

func (from agentDrive) disk() schemas.Disk {
	disk := schemas.Disk{Device: schemas.DevicePath("/dev/" + from.Name), Size: binarySize(from.Size), Serial: realText(from.SerialNumber)}
	if kind := strings.ToLower(from.DriveType); strings.HasPrefix(from.Name, "nvme") {
		disk.Type = "nvme"
	} else if kind == "hdd" || kind == "ssd" {
		disk.Type = kind
	}
	if worldWide.MatchString(from.WWN) {
		disk.WWN = schemas.WWN(from.WWN)
	}
	return disk
}

func realText(text string) schemas.Text { return schemas.Text(inventory.RealSerial(text)) }

// binarySize spells the agent's 448GB as the 448Gi that it means.
func binarySize(text string) schemas.Size {
	if roundedUp(text).Most < 1<<10 {
		return ""
	}
	return schemas.Size(strings.TrimSuffix(text, "B") + "i")
}

// AsDiscovered reports whether a Hardware holds no more than auto-discovery gave it,
// so that nobody's work is lost with it.
func AsDiscovered(hardware *kube.Object) bool {
	if !Discovered(hardware) || Claimed(hardware) || Provisioned(hardware) {
		return false
	}
	for field, value := range kube.Decode[map[string]json.RawMessage](hardware.Spec) {
		if !slices.Contains([]string{"agentID", "auto", "disks", "interfaces"}, field) && string(value) != "{}" {
			return false
		}
	}
	id := IdentityOf(hardware)
	return len(id.Addresses) == 0 && id.Hostname == ""
}

// WithoutPorts are the fields to set on a discovered Hardware to free its MACs. It
// keeps its agentID, so Tinkerbell does not discover the machine again meanwhile.
func WithoutPorts() map[string]any { return map[string]any{"/spec/interfaces": []any{}} }
