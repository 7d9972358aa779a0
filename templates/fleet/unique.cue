package fleet

import (
	"list"
	"strings"
)

// _machineKeys lists a completed machine's unique keys: the values that no two
// machines may share. Each has:
//
//	key       the kind and the value, as a message names them
//	machine   the machine that holds it
//	field     the path from that machine
//	part      if it holds only a part: a slot of a rack position, a system of a BMC
//	bmc       if it is a BMC's address or MAC
//	port      if that BMC is not on the usual ports
//
// A network's key has `reserved`, which says what the address is, in place of machine
// and field. With bmc, it is reserved against BMCs only.
_machineKeys: {
	M=machine: _

	let name = M.given.name
	let instance = M.instance
	let location = M.attributes.location
	out: [
		{key: "hostname \(strings.ToLower(instance.hostname))", machine: name, field: ["instance", "hostname"]},
		for port, facts in M.ports if facts.mac != _|_ {
			key: "MAC \(facts.mac)", machine: name, field: ["attributes", "interfaces", port, "mac"]
		},
		if instance.interfaces != _|_ for link, config in instance.interfaces if config.addresses != _|_ for network, entry in config.addresses {
			key: "address \(strings.TrimPrefix(entry.address, IPv4Mapped))", machine: name, field: ["instance", "interfaces", link, "addresses", network]
		},

		// An installer without an id asks by its MAC, so an id that is a MAC counts as one.
		if M.given.instance.id != _|_ if !list.Contains([for facts in M.ports if facts.mac != _|_ {facts.mac}], instance.id) {
			key: "\([if instance.id =~ _canonicalMAC {"MAC"}, "instance id"][0]) \(instance.id)", machine: name, field: ["instance", "id"]
		},
		if M.attributes.serial != _|_ {
			key: "serial \(strings.ToUpper(M.attributes.serial))", machine: name, field: ["attributes", "serial"]
		},

		// Machines may share a disk over a SAN, but not one that an install erases.
		for disk, facts in M.disks if facts.wwn != _|_ {
			key: "WWN \((_wwnDigits & {of: facts.wwn}).out)", machine: name, field: ["attributes", "disks", disk, "wwn"]
			if disk != (*instance.installDisk | "") {part: "\(name) \(disk)"}
		},

		// Intel AMT has the MAC of its machine's port, and one BMC may serve several machines.
		if M.attributes.bmc.mac != _|_ let mac = M.attributes.bmc.mac
		if !list.Contains([for facts in M.ports if facts.mac != _|_ {facts.mac}], mac) {
			key: "MAC \(mac)", machine: name, field: ["attributes", "bmc", "mac"], bmc: true
			if M.attributes.bmc.port != _|_ || M.attributes.bmc.systemName != _|_ {part: name}
		},
		if location.unit != _|_ if location.rack != _|_
		for unit in [location.unit, if M.attributes.height != _|_ for above in list.Range(1, M.attributes.height, 1) {location.unit + above}] {
			key: "rack position \(*"\(location.site)/" | "")\(location.rack)/U\(unit)", machine: name, field: ["attributes", "location", "unit"]
			if location.slot != _|_ {part: location.slot}
		},
	]
}
