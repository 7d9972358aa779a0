package machine

import (
	"cmp"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/tinkerbell"
	"wrought.dev/wrought/schemas"
)

// Identity is how the network and the provisioning know a machine, in canonical
// spelling. Its lists are sorted.
type Identity struct {
	Hostname, BootMAC, BootAddress, InstallDisk string
	MACs, Addresses, IDs                        []string
	BMC                                         Endpoint
	// Partitioned are the disks of a storage layout, which an install erases too.
	Partitioned []string
}

// Endpoint is where Rufio's drivers reach a BMC.
type Endpoint struct {
	Host, System string
	// Ports are the drivers' ports, or none if any driver uses a usual one.
	Ports []int32
}

// usualPorts are where the drivers go that have no port of their own.
var usualPorts = []int32{0, 443, 623, 16992}

func newEndpoint(host string, drivers bmcDrivers) Endpoint {
	ports := []int32{drivers.Redfish.Port, drivers.IPMITool.Port}
	if drivers.IntelAMT.Port != 0 {
		ports = append(ports, drivers.IntelAMT.Port)
	}
	if slices.Sort(ports); slices.ContainsFunc(ports, func(port int32) bool { return slices.Contains(usualPorts, port) }) {
		ports = nil
	}
	return Endpoint{
		Host: canonicalHost(tinkerbell.BareHost(host)), Ports: slices.Compact(ports),
		System: cmp.Or(drivers.HomeAssistant.SwitchEntityID, drivers.Redfish.SystemName),
	}
}

func (e Endpoint) String() string {
	text := e.Host
	for _, port := range e.Ports {
		text += fmt.Sprint(" port ", port)
	}
	if e.System != "" {
		text += " system " + e.System
	}
	return text
}

// Identity reads the Wrought Hardware, or else Tinkerbell's objects.
func (m Machine) Identity() Identity {
	if m.Hardware != nil {
		return IdentityOf(m.Hardware)
	}
	id := IdentityOf(m.Tinkerbell)
	id.BMC = IdentityOf(m.BMC).BMC
	return id
}

// IdentityOf reads as much as one of a machine's objects, or nil, knows.
func IdentityOf(object *kube.Object) Identity {
	var id Identity
	if object == nil {
		return id
	}
	switch object.Ref().Kind {
	case kube.Hardware:
		through := kube.Decode[passedSpec](object.Spec).Instance.Tinkerbell
		id = wroughtIdentity(kube.Decode[schemas.HardwareSpec](object.Spec), through.Machine.Connection.ProviderOptions)
		id.Hostname = cmp.Or(id.Hostname, object.Name)
		passed := tinkerbellIdentity(through.Hardware)
		id.Addresses, id.IDs, id.Partitioned = append(id.Addresses, passed.Addresses...), append(id.IDs, passed.IDs...), passed.Partitioned
	case kube.TinkerbellHardware:
		id = tinkerbellIdentity(kube.Decode[tinkerbellSpec](object.Spec))
	case kube.BMC:
		to := kube.Decode[bmcSpec](object.Spec).Connection
		id.BMC = newEndpoint(to.Host, to.ProviderOptions)
	}
	id.BootMAC = canonicalMAC(id.BootMAC)
	id.MACs, id.IDs = canonicalSet(id.MACs, canonicalMAC), canonicalSet(id.IDs, canonicalMAC)
	id.Addresses, id.Partitioned = canonicalSet(id.Addresses, canonicalHost), canonicalSet(id.Partitioned, strings.TrimSpace)
	return id
}

func wroughtIdentity(spec schemas.HardwareSpec, drivers bmcDrivers) Identity {
	attributes, instance := spec.Attributes, spec.Instance
	id := Identity{
		Hostname:    string(instance.Hostname),
		IDs:         []string{string(instance.ID)},
		BootMAC:     string(chosen(attributes.Interfaces, instance.BootInterface).MAC),
		InstallDisk: string(chosen(attributes.Disks, instance.InstallDisk).Device),
	}
	for _, port := range attributes.Interfaces {
		id.MACs = append(id.MACs, string(port.MAC))
	}
	for _, link := range instance.Interfaces {
		for _, address := range link.Addresses {
			id.Addresses = append(id.Addresses, string(address.Address))
		}
	}
	if bmc := attributes.BMC; bmc != nil {
		drivers.Redfish.Port, drivers.IPMITool.Port = cmp.Or(drivers.Redfish.Port, int32(bmc.Port)), cmp.Or(drivers.IPMITool.Port, int32(bmc.Port))
		drivers.Redfish.SystemName = string(bmc.SystemName)
		id.BMC = newEndpoint(string(bmc.Address), drivers)
	}
	return id
}

// chosen returns the named candidate, or the only one if none is named.
func chosen[T any](candidates map[string]T, name schemas.Name) T {
	if name == "" && len(candidates) == 1 {
		for _, only := range candidates {
			return only
		}
	}
	return candidates[string(name)]
}

func tinkerbellIdentity(spec tinkerbellSpec) Identity {
	instance := spec.Metadata.Instance
	id := Identity{Hostname: instance.Hostname, IDs: []string{instance.ID, spec.AgentID}}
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
		id.BootAddress = canonicalHost(spec.Interfaces[0].DHCP.IP.Address)
	}
	if len(spec.Disks) > 0 {
		id.InstallDisk = spec.Disks[0].Device
	}
	return id
}

func canonicalSet(values []string, canonical func(string) string) []string {
	var set []string
	for _, value := range values {
		if value = canonical(value); value != "" {
			set = append(set, value)
		}
	}
	slices.Sort(set)
	return slices.Compact(set)
}

// SameMAC reports whether two spellings are of one MAC.
func SameMAC(a, b string) bool {
	return canonicalMAC(a) == canonicalMAC(b)
}

func canonicalMAC(text string) string {
	text = strings.TrimSpace(text)
	if mac, err := net.ParseMAC(text); err == nil && len(mac) == 6 && strings.ContainsAny(text, ":-.") {
		return mac.String()
	}
	return text
}

func canonicalHost(text string) string {
	text = strings.TrimSpace(text)
	if address, err := netip.ParseAddr(text); err == nil {
		return address.Unmap().String()
	}
	return strings.ToLower(text)
}
