package templates

import (
	"encoding/json"
	"list"
	"net"
	"strings"
)

// The pass-through is checked under either output, since the controller hands it
// to Tinkerbell too. A fleet without one pays two tests for each machine.
Fleet: {
	settings: _

	_pools: {
		for name, pool in settings.pools if pool.instance.tinkerbell != _|_ {
			(name): faults: (_passedSecretFaults & {passed: pool.instance.tinkerbell}).faults
		}
	}

	_machine: {
		Name=name:             _
		own:                   _
		Attributes=attributes: _
		Instance=instance:     _
		declared:              _

		// passedClaims join the machine's claims; see claims.cue.
		passedClaims: [
			if declared.tinkerbell != _|_
			for claim in (_passedClaims & {machine: Name, attributes: Attributes, instance: Instance, passed: declared.tinkerbell}).claims {claim},
		]
		if declared.tinkerbell != _|_ {
			faults: (_passedFaults & {attributes: Attributes, instance: Instance, passed: declared.tinkerbell}).faults
			if own.instance.tinkerbell != _|_ {faults: (_passedSecretFaults & {passed: own.instance.tinkerbell}).faults}
		}
	}
}

// _passedClaims are what a pass-through adds to the things that no two machines
// may share.
_passedClaims: {
	machine:    string
	attributes: _
	instance:   _
	passed:     _

	let at = "\(machine)\tinstance\ttinkerbell"
	claims: [
		if passed.hardware.bmcRef.name != _|_ {
			"BMC object \(passed.hardware.bmcRef.name)\t\t\t\(at)\thardware\tbmcRef\tname"
		},

		// A machine may repeat what it holds itself, so each thing is claimed once.
		if passed.interfaces != _|_ for port, entry in passed.interfaces if entry.dhcp.hostname != _|_
		let hostname = strings.ToLower(entry.dhcp.hostname)
		if hostname != strings.ToLower(instance.hostname)
		if port == list.SortStrings([for name, other in passed.interfaces if other.dhcp.hostname != _|_ if strings.ToLower(other.dhcp.hostname) == hostname {name}])[0] {
			"hostname \(hostname)\t\t\t\(at)\tinterfaces\t\(port)\tdhcp\thostname"
		},
		if passed.hardware.metadata.instance.ips != _|_
		let held = [
			if attributes.bmc.address != _|_ {(_toHost & {typed: attributes.bmc.address}).key},
			if instance.interfaces != _|_ for _, link in instance.interfaces if link.addresses != _|_ for _, entry in link.addresses {strings.TrimPrefix(entry.address, _ipv4Mapped)},
		]
		for i, ip in passed.hardware.metadata.instance.ips
		let address = strings.TrimPrefix(net.IPString(ip.address), _ipv4Mapped) if !list.Contains(held, address) {
			"address \(address)\t\t\t\(at)\thardware\tmetadata\tinstance\tips\t\(i)\taddress"
		},
	]
}

// _passedFaults are the mistakes that show once a pass-through meets its machine.
_passedFaults: {
	attributes: _
	instance:   _
	passed:     _

	// port4 are the ports that have an IPv4 address, of their own or a bond's.
	let port4 = {
		if instance.interfaces != _|_ for name, link in instance.interfaces if link.addresses != _|_
		for _, entry in link.addresses if entry.address !~ ":"
		for port in *instance.bonds[name].members | [name] {(port): true}
	}
	faults: {
		if passed.hardware.agentID != _|_ if instance.id != _|_ if passed.hardware.agentID != instance.id {
			"instance.tinkerbell.hardware.agentID": "differs from instance.id, \(instance.id), so the installer would not get the Cluster API provider's Workflows; set instance.id to \(passed.hardware.agentID), and remove this": {code: "conflict", path: ["instance", "tinkerbell", "hardware", "agentID"]}
		}
		if passed.interfaces != _|_ for port, entry in passed.interfaces {
			if attributes.interfaces[port] == _|_ {
				"instance.tinkerbell.interfaces.\(port)": "there is no interface \(port)": {
					code: "unknown-name", path: ["instance", "tinkerbell", "interfaces", port]
					absent: true, wanted: port, among: (_sortedKeys & {of: *attributes.interfaces | {}}).out
				}
			}
			if entry.dhcp != _|_ {
				if port4[port] != _|_ for key in ["name_servers", "time_servers"] if entry.dhcp[key] != _|_
				for i, server in entry.dhcp[key] if server =~ ":" if net.IPString(server) !~ "^\(_ipv4Mapped)" {
					"instance.tinkerbell.interfaces.\(port).dhcp.\(key).\(i)": "\(server) is IPv6, which DHCP cannot hand out with an IPv4 address; remove it": {code: "wrong-family", path: ["instance", "tinkerbell", "interfaces", port, "dhcp", key, "\(i)"]}
				}
				let given = [for key in ["tftp_server_name", "boot_file_name"] if entry.dhcp[key] != _|_ if entry.dhcp[key] != "" {key}]
				if len(given) == 1 {
					"instance.tinkerbell.interfaces.\(port).dhcp.\(given[0])": "needs both of tftp_server_name and boot_file_name": {code: "missing", path: ["instance", "tinkerbell", "interfaces", port, "dhcp", given[0]], absent: true}
				}
				if len(given) == 2 if instance.netboot.policy == "never" {
					"instance.tinkerbell.interfaces.\(port).dhcp.boot_file_name": "is sent at every boot, although netboot.policy is never": {code: "conflict", path: ["instance", "tinkerbell", "interfaces", port, "dhcp", "boot_file_name"]}
				}
			}
			if entry.netboot.ipxe != _|_
			if entry.netboot.ipxe.url != _|_ || instance.netboot.ipxe.url != _|_
			if entry.netboot.ipxe.contents != _|_ || instance.netboot.ipxe.script != _|_ {
				"instance.tinkerbell.interfaces.\(port).netboot.ipxe": "gives the port both a url and a script, which exclude each other": {code: "conflict", path: ["instance", "tinkerbell", "interfaces", port, "netboot", "ipxe"]}
			}
			if entry.netboot.rpi != _|_ if entry.netboot.rpi.serialNum == _|_ {
				"instance.tinkerbell.interfaces.\(port).netboot.rpi.serialNum": "is missing": {code: "missing", path: ["instance", "tinkerbell", "interfaces", port, "netboot", "rpi", "serialNum"], absent: true}
			}
		}

		// Actions that read the layout erase the disks in it, whatever installDisk says.
		if passed.hardware.metadata.instance.storage.disks[0] != _|_ if attributes.disks[instance.installDisk].device != _|_
		let device = attributes.disks[instance.installDisk].device
		if !list.Contains([for disk in passed.hardware.metadata.instance.storage.disks if disk.device != _|_ {disk.device}], device) {
			"instance.tinkerbell.hardware.metadata.instance.storage.disks": "would erase other disks than the install disk, \(device)": {code: "conflict", path: ["instance", "tinkerbell", "hardware", "metadata", "instance", "storage", "disks"]}
		}

		if passed.machine != _|_ {
			if attributes.bmc == _|_ {
				"instance.tinkerbell.machine": "has nothing to go on, since the machine has no attributes.bmc": {code: "missing", path: ["instance", "tinkerbell", "machine"], absent: true}
			}
			if passed.machine.connection.providerOptions != _|_
			for driver, needs in {rpc: "consumerURL", homeassistant: "switchEntityID"}
			if passed.machine.connection.providerOptions[driver] != _|_ if passed.machine.connection.providerOptions[driver][needs] == _|_ {
				"instance.tinkerbell.machine.connection.providerOptions.\(driver).\(needs)": "is missing": {code: "missing", path: ["instance", "tinkerbell", "machine", "connection", "providerOptions", driver, needs], absent: true}
			}
		}
	}
}

// _passedSecretFaults keep secrets, state and ownership out of a pass-through.
_passedSecretFaults: {
	passed: _

	let text = json.Marshal(passed)
	let metadata = passed.hardware.metadata.instance
	faults: {
		for marker in _privateKeyMarkers if strings.Contains(text, marker)
		for field, part in {
			if passed.interfaces != _|_ {interfaces: passed.interfaces}
			if passed.machine != _|_ {machine: passed.machine}
			if passed.hardware != _|_ for key, value in passed.hardware if key != "metadata" {"hardware.\(key)": value}
			if passed.hardware.metadata != _|_ for key, value in passed.hardware.metadata if key != "instance" {"hardware.metadata.\(key)": value}
			if metadata != _|_ for key, value in metadata {"hardware.metadata.instance.\(key)": value}
		}
		if strings.Contains(json.Marshal(part), marker) {
			"instance.tinkerbell.\(field)": "holds a private key; have the machine fetch it instead": {code: "private-key", path: strings.Split("instance.tinkerbell.\(field)", ".")}
		}

		if metadata.crypted_root_password != _|_ if metadata.crypted_root_password !~ #"^([!*]*|!?\$[0-9a-z]+\$\S+\$\S+)$"# {
			"instance.tinkerbell.hardware.metadata.instance.crypted_root_password": "is not a hash such as $6$salt$..., and no password is ever a value": {code: "secret", path: ["instance", "tinkerbell", "hardware", "metadata", "instance", "crypted_root_password"]}
		}
		if metadata.ipxe_script_url != _|_ if metadata.ipxe_script_url =~ "^[^/]*//[^/]*:[^/]*@" {
			"instance.tinkerbell.hardware.metadata.instance.ipxe_script_url": "holds a password, and no password is ever a value": {code: "secret", path: ["instance", "tinkerbell", "hardware", "metadata", "instance", "ipxe_script_url"]}
		}
		if passed.machine != _|_ {
			let headers = passed.machine.connection.providerOptions.rpc.request.staticHeaders
			if headers != _|_ for header, _ in headers if header =~ "(?i)auth|cookie|credential|key|passw|secret|token" {
				"instance.tinkerbell.machine.connection.providerOptions.rpc.request.staticHeaders.\(header)": "carries a token or password, and no password is ever a value; sign the calls with rpc.hmac": {code: "secret", path: ["instance", "tinkerbell", "machine", "connection", "providerOptions", "rpc", "request", "staticHeaders", header]}
			}
			for found in [
				if passed.machine.labels != _|_ {(_labelFaults & {labels: passed.machine.labels}).faults},
				if passed.machine.annotations != _|_ {(_annotationFaults & {annotations: passed.machine.annotations}).faults},
			] for field, messages in found for message, details in messages {
				"instance.tinkerbell.machine.\(field)": (message): {code: details.code, path: list.Concat([["instance", "tinkerbell", "machine"], details.path])}
			}
		}
	}
}
