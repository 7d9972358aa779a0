package tinkerbell

import (
	"list"
	"net"
	"strings"

	"wrought.dev/wrought/templates/fleet"
)

// _checkPassThrough has the findings and the unique keys of a completed machine with
// a pass-through.
_checkPassThrough: {
	Machine=machine: _

	let instance = machine.instance
	let given = instance.tinkerbell
	let layout = given.hardware.metadata.instance.storage.disks
	let options = given.machine.connection.providerOptions

	// withIPv4 are the ports that have an IPv4 address, of their own or a bond's.
	let withIPv4 = {
		if instance.interfaces != _|_ for name, link in instance.interfaces if link.addresses != _|_
		for _, entry in link.addresses if entry.address !~ ":"
		for port in *instance.bonds[name].members | [name] {(port): true}
	}

	// Here _at is the path from the pass-through.
	_found: [
		if given.hardware.agentID != _|_ if instance.id != _|_ if given.hardware.agentID != instance.id {
			code: "conflict", _at: ["hardware", "agentID"]
			message: "differs from instance.id, \(instance.id), so the installer would not get the Cluster API provider's Workflows; set instance.id to \(given.hardware.agentID), and remove this"
		},

		// Actions that read the layout erase the disks in it, whatever installDisk says.
		if layout[0] != _|_ if machine.disks[instance.installDisk].device != _|_
		let device = machine.disks[instance.installDisk].device
		if !list.Contains([for disk in layout if disk.device != _|_ {disk.device}], device) {
			code: "conflict", _at: ["hardware", "metadata", "instance", "storage", "disks"]
			message: "would erase other disks than the install disk, \(device)"
		},

		if given.interfaces != _|_ for port, entry in given.interfaces
		let tftp = [for key in ["tftp_server_name", "boot_file_name"] if entry.dhcp[key] != _|_ if entry.dhcp[key] != "" {key}]
		for finding in [
			if machine.ports[port] == _|_ {
				code:   "unknown-name", _at: ["interfaces", port], message: "there is no interface \(port)"
				absent: true, wanted:                                       port, among: (fleet.SortedKeys & {of: machine.ports}).out
			},
			if withIPv4[port] != _|_ for key in ["name_servers", "time_servers"] if entry.dhcp[key] != _|_
			for i, server in entry.dhcp[key] if server =~ ":" if !strings.HasPrefix(net.IPString(server), fleet.IPv4Mapped) {
				code: "wrong-family", _at: ["interfaces", port, "dhcp", key, "\(i)"]
				message: "\(server) is IPv6, which DHCP cannot hand out with an IPv4 address; remove it"
			},
			if len(tftp) == 1 {
				code:    "missing", _at: ["interfaces", port, "dhcp", tftp[0]], absent: true
				message: "needs both of tftp_server_name and boot_file_name"
			},
			if len(tftp) == 2 if instance.netboot.policy == "never" {
				code: "conflict", _at: ["interfaces", port, "dhcp", "boot_file_name"]
				message: "is sent at every boot, although netboot.policy is never"
			},
			if len(tftp) == 2 if machine.given.own.outOfService != _|_ {
				code: "conflict", _at: ["interfaces", port, "dhcp", "boot_file_name"]
				message: "is sent at every boot, although the machine is outOfService; set it and tftp_server_name to \"\" on the machine"
			},
			if entry.netboot.ipxe != _|_
			if entry.netboot.ipxe.url != _|_ || instance.netboot.ipxe.url != _|_
			if entry.netboot.ipxe.contents != _|_ || instance.netboot.ipxe.script != _|_ {
				code: "conflict", _at: ["interfaces", port, "netboot", "ipxe"]
				message: "gives the port both a url and a script, which exclude each other"
			},
			if entry.netboot.rpi != _|_ if entry.netboot.rpi.serialNum == _|_ {
				code: "missing", _at: ["interfaces", port, "netboot", "rpi", "serialNum"], message: "is missing", absent: true
			},
		] {finding},

		if given.machine != _|_ if machine.attributes.bmc == _|_ {
			code: "missing", _at: ["machine"], message: "has nothing to go on, since the machine has no attributes.bmc", absent: true
		},
		if options != _|_ for driver, needs in {rpc: "consumerURL", homeassistant: "switchEntityID"}
		if options[driver] != _|_ if options[driver][needs] == _|_ {
			code: "missing", _at: ["machine", "connection", "providerOptions", driver, needs], message: "is missing", absent: true
		},
	]

	// A pool's secrets are reported at the pool.
	_secrets: [if machine.given.own.instance.tinkerbell != _|_ {_checkSecrets & {passed: machine.given.own.instance.tinkerbell}}]
	findings: [
		for finding in _found {finding, field: list.Concat([["instance", "tinkerbell"], finding._at])},
		for check in _secrets for finding in check.findings {finding},
	]
	_keys: _passedKeys & {machine: Machine}
	uniqueKeys: _keys.out
}

// _passedKeys are the unique keys that a pass-through adds. A machine may repeat what
// it holds itself, so each key is listed once.
_passedKeys: {
	M=machine: _

	let instance = M.instance
	let passed = instance.tinkerbell
	out: [
		if passed.hardware.bmcRef.name != _|_ {
			key: "BMC object \(passed.hardware.bmcRef.name)", machine: M.given.name
			field: ["instance", "tinkerbell", "hardware", "bmcRef", "name"]
		},
		if passed.interfaces != _|_ for port, entry in passed.interfaces if entry.dhcp.hostname != _|_
		let hostname = strings.ToLower(entry.dhcp.hostname)
		if hostname != strings.ToLower(instance.hostname)
		if port == list.SortStrings([for name, other in passed.interfaces if other.dhcp.hostname != _|_ if strings.ToLower(other.dhcp.hostname) == hostname {name}])[0] {
			key: "hostname \(hostname)", machine: M.given.name
			field: ["instance", "tinkerbell", "interfaces", port, "dhcp", "hostname"]
		},
		if passed.hardware.metadata.instance.ips != _|_
		let held = [
			if M.attributes.bmc.address != _|_ {(fleet.ToHost & {typed: M.attributes.bmc.address}).key},
			if instance.interfaces != _|_ for _, link in instance.interfaces if link.addresses != _|_
			for _, entry in link.addresses {strings.TrimPrefix(entry.address, fleet.IPv4Mapped)},
		]
		for i, ip in passed.hardware.metadata.instance.ips
		let address = strings.TrimPrefix(net.IPString(ip.address), fleet.IPv4Mapped) if !list.Contains(held, address) {
			key: "address \(address)", machine: M.given.name
			field: ["instance", "tinkerbell", "hardware", "metadata", "instance", "ips", "\(i)", "address"]
		},
	]
}
