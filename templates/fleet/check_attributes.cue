package fleet

import (
	"list"
	"net"
)

_checkAttributes: {
	machine: _

	let bmc = machine.attributes.bmc
	findings: [
		for name, port in machine.ports if port.mac == _|_ {
			code: "missing", field: ["attributes", "interfaces", name, "mac"], message: "is missing", absent: true
		},
		for name, port in machine.ports if port.mac != _|_ if port.mac =~ _noPortsMAC {
			code: "invalid-mac", field: ["attributes", "interfaces", name, "mac"]
			message: "\(port.mac) is multicast or zero, so no port can have it"
		},

		if bmc.mac != _|_ if bmc.mac =~ _noPortsMAC {
			code: "invalid-mac", field: ["attributes", "bmc", "mac"], message: "\(bmc.mac) is multicast or zero, so no port can have it"
		},

		if bmc != _|_ if bmc.address == _|_ {
			code: "missing", field: ["attributes", "bmc", "address"], message: "is missing", absent: true
		},
		// The schema knows IPv4 exactly, and IPv6 only by its letters.
		if bmc.address != _|_ if bmc.address =~ ":" let host = (ToHost & {typed: bmc.address}).bare
		if host =~ ":" if net.IP(host) == _|_ {
			code: "invalid-address", field: ["attributes", "bmc", "address"], message: "\(host) is not an IP address"
		},
	]
}

_noPortsMAC: "^(.[13579bdf]|[0:]+$)"

// Two disks on one device would have an install erase the one that it spares.
_checkDisks: {
	disks: _
	// under is the path of the struct that has the disks.
	under: [...string]

	_byDevice: {for name, disk in disks if disk.device != _|_ {(disk.device): (name): true}}
	findings: [
		for device, names in _byDevice if len(names) > 1
		let sorted = (SortedKeys & {of: names}).out for name in sorted[1:] {
			code: "duplicate", field: list.Concat([under, ["disks", name, "device"]])
			message: "\(device) is also the device of disk \(sorted[0])"
		},
	]
}
