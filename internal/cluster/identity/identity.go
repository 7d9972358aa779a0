// Package identity is how the network and the provisioning know a machine, and which
// of that no two machines may share.
package identity

import (
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"

	"wrought.dev/wrought/schemas"
)

// Identity is a machine's names and addresses.
type Identity struct {
	Hostname, BootMAC, BootAddress, InstallDisk string
	MACs, Addresses, IDs                        []string
	BMC                                         Endpoint
	// Partitioned are the disks of a storage layout, which an install erases too.
	Partitioned []string
}

// Endpoint is where a BMC is reached.
type Endpoint struct {
	Host, System string
	// Ports are empty if any driver goes to a usual port.
	Ports []int32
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

// OfSpec reads a Wrought Hardware's spec, apart from its BMC and its pass-through.
func OfSpec(spec schemas.HardwareSpec) Identity {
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

// Canonical gives everything one spelling, and sorts the lists.
func (id Identity) Canonical() Identity {
	id.BootMAC, id.BootAddress, id.BMC.Host = CanonicalMAC(id.BootMAC), canonicalHost(id.BootAddress), canonicalHost(id.BMC.Host)
	id.MACs, id.IDs = canonicalSet(id.MACs, CanonicalMAC), canonicalSet(id.IDs, CanonicalMAC)
	id.Addresses, id.Partitioned = canonicalSet(id.Addresses, canonicalHost), canonicalSet(id.Partitioned, strings.TrimSpace)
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

// CanonicalMAC spells a MAC in lower case with colons, and only trims other text.
func CanonicalMAC(text string) string {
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
