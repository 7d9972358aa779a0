package tinkerbell

import (
	"cmp"
	"regexp"

	"wrought.dev/wrought/internal/cluster/identity"
	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/schemas"
)

// hardwareSpec is the part of a Hardware's spec that says which machine it is.
type hardwareSpec struct {
	AgentID    string
	Disks      []struct{ Device string }
	Interfaces []port
	Metadata   struct {
		Instance struct {
			ID, Hostname string
			IPs          []struct{ Address string }
			Storage      struct{ Disks []struct{ Device string } }
		}
	}
}

// port is an entry of spec.interfaces.
type port struct {
	DHCP struct {
		MAC, Hostname string
		IP            struct{ Address string }
	}
	Netboot struct{ AllowPXE bool }
}

// PortKey is the field that tells the entries of spec.interfaces apart.
const PortKey = ".dhcp.mac"

var portField = regexp.MustCompile(`^(spec\.interfaces\[\d+\])(.*)`)

// PortField splits a path after its entry of spec.interfaces. Both are empty for any other path.
func PortField(path string) (port, field string) {
	if parts := portField.FindStringSubmatch(path); parts != nil {
		return parts[1], parts[2]
	}
	return "", ""
}

// portsOf returns a Hardware's ports. The first is the one that boots.
func portsOf(hardware *kube.Object) []port {
	return kube.Decode[struct{ Interfaces []port }](hardware.Spec).Interfaces
}

// IdentityOf reads a Hardware or a BMC. Anything else, or nil, has no identity.
func IdentityOf(object *kube.Object) (id identity.Identity) {
	switch {
	case object == nil:
	case object.Ref().Kind == Hardware:
		id = kube.Decode[hardwareSpec](object.Spec).identity()
	case object.Ref().Kind == BMC:
		to := kube.Decode[bmcSpec](object.Spec).Connection
		id.BMC = to.ProviderOptions.endpoint(to.Host)
	}
	return id.Canonical()
}

func (spec hardwareSpec) identity() identity.Identity {
	instance := spec.Metadata.Instance
	id := identity.Identity{Hostname: instance.Hostname, IDs: []string{instance.ID, spec.AgentID}}
	for _, port := range spec.Interfaces {
		id.BootMAC, id.Hostname = cmp.Or(id.BootMAC, port.DHCP.MAC), cmp.Or(id.Hostname, port.DHCP.Hostname)
		id.MACs, id.Addresses = append(id.MACs, port.DHCP.MAC), append(id.Addresses, port.DHCP.IP.Address)
	}
	for _, ip := range instance.IPs {
		id.Addresses = append(id.Addresses, ip.Address)
	}
	for _, disk := range instance.Storage.Disks {
		id.Partitioned = append(id.Partitioned, disk.Device)
	}
	if len(spec.Interfaces) > 0 {
		id.BootAddress = spec.Interfaces[0].DHCP.IP.Address
	}
	if len(spec.Disks) > 0 {
		id.InstallDisk = spec.Disks[0].Device
	}
	return id
}

// AsMapped adds to a Wrought Hardware's identity what its BMC and the pass-through in
// its spec come to in Tinkerbell.
func AsMapped(id identity.Identity, bmc *schemas.BMC, spec []byte) identity.Identity {
	through := kube.Decode[struct {
		Instance struct {
			Tinkerbell struct {
				Hardware hardwareSpec
				Machine  bmcSpec
			}
		}
	}](spec).Instance.Tinkerbell
	passed := through.Hardware.identity()
	id.Addresses, id.IDs, id.Partitioned = append(id.Addresses, passed.Addresses...), append(id.IDs, passed.IDs...), passed.Partitioned
	if bmc != nil {
		d := through.Machine.Connection.ProviderOptions
		d.Redfish.Port, d.IPMITool.Port = cmp.Or(d.Redfish.Port, int32(bmc.Port)), cmp.Or(d.IPMITool.Port, int32(bmc.Port))
		d.Redfish.SystemName = string(bmc.SystemName)
		id.BMC = d.endpoint(string(bmc.Address))
	}
	return id.Canonical()
}

// Discovered reports whether Tinkerbell's auto-discovery made a Hardware.
func Discovered(hardware *kube.Object) bool { return hardware.Labels[Keys().Discovered] != "" }

var physical = regexp.MustCompile(`^spec\.(disks|bmcRef|resources|metadata\.(manufacturer|facility)|interfaces\[\d+\]\.dhcp\.(mac|arch|uefi|iface_name))\b`)

// IsAttribute reports whether a field of a Hardware or a BMC is a physical fact, as
// opposed to instance data.
func IsAttribute(kind kube.Kind, path string) bool {
	return kind == BMC || kind == Hardware && physical.MatchString(path)
}
