package templates

import (
	"list"
	"net"
	"strings"
)

// Rufio opens every driver that it has, and falls back from one to the next.
// These are the claims and faults that follow from that.
Fleet: _machine: {
	Name=name:  _
	attributes: _
	declared:   _

	if attributes.bmc != _|_ if attributes.bmc.address == _|_ {
		faults: "attributes.bmc.address": "is missing": {code: "missing", path: ["attributes", "bmc", "address"], absent: true}
	}

	// Most BMCs are a plain address, and skip the work of _bmc.
	_special: [
		if attributes.bmc.address != _|_
		if attributes.bmc.address =~ ":" || attributes.bmc.port != _|_ || attributes.bmc.systemName != _|_ || declared.tinkerbell.machine != _|_ {
			_bmc & {machine: Name, bmc: attributes.bmc, passed: *declared.tinkerbell.machine.connection.providerOptions | {}}
		},
	]
	for special in _special {faults: special.faults}

	bmcClaims: [
		if attributes.bmc.address != _|_ if len(_special) == 0 {"address \(attributes.bmc.address)\t\t\t\(name)\tattributes\tbmc\taddress"},
		for special in _special for claim in special.claims {claim},
		if attributes.bmc != _|_ if declared.tinkerbell.hardware.bmcRef.name == _|_ {"BMC object bmc-\(name)\t\t\t\(name)\tattributes\tbmc"},
	]
}

_bmc: {
	machine: string
	bmc:     _
	// passed are the pass-through's providerOptions.
	passed: _

	let host = _toHost & {typed: bmc.address}
	let passedAt = "instance.tinkerbell.machine.connection.providerOptions"
	let Port = [if bmc.port != _|_ {bmc.port}, 0][0]
	let drivers = [for driver in [if passed.preferredOrder != _|_ {passed.preferredOrder}, if bmc.providers != _|_ {bmc.providers}, []][0] {strings.ToLower(driver)}]

	// Each driver's port, with the field that sets it. "" stands for the usual ones.
	_ports: {
		for driver in ["ipmitool", "redfish", "intelAMT"]
		if driver != "intelAMT" || passed.intelAMT.port != _|_
		let port = [if passed[driver].port != _|_ {passed[driver].port}, Port][0] {
			([if list.Contains([0, 443, 623, 16992], port) {""}, "\(port)"][0]): {
				([if port == Port {"attributes.bmc.address"}, "\(passedAt).\(driver).port"][0]): true
			}
		}
	}
	_system: [if passed.homeassistant.switchEntityID != _|_ {passed.homeassistant.switchEntityID}, if bmc.systemName != _|_ {bmc.systemName}, ""][0]

	// A claim on the usual ports clashes with those on all others, so it is enough.
	claims: [for port, fields in _ports if port == "" || _ports[""] == _|_ {
		"address \(host.key)\t\(port)\t\(_system)\t\(machine)\t\(strings.Replace((_sortedKeys & {of: fields}).out[0], ".", "\t", -1))"
	}]

	faults: {
		// The schema knows IPv4 exactly, and IPv6 only by its letters.
		if host.bare =~ ":" if net.IP(host.bare) == _|_ {
			"attributes.bmc.address": "\(host.bare) is not an IP address": {code: "invalid-address", path: ["attributes", "bmc", "address"]}
		}
		for driver in drivers {
			if list.Contains(["dell", "supermicro", "openbmc", "asrockrack"], driver) if !list.Contains([0, 443, 623], Port) {
				"attributes.bmc.port": "is ignored by the driver \(driver), which always uses 443; remove the port, or use the driver gofish": {code: "unsupported-by-driver", path: ["attributes", "bmc", "port"]}
			}
			if bmc.systemName != _|_ if driver != "gofish" {
				"attributes.bmc.systemName": "is ignored by the driver \(driver), which could reach another system; use only the driver gofish": {code: "unsupported-by-driver", path: ["attributes", "bmc", "systemName"]}
			}
		}
		if bmc.address =~ "://" if len(drivers) > 0 if len([for driver in drivers if driver !~ "^(ipmitool|intelamt|asrockrack)$" {driver}]) == 0 {
			"attributes.bmc.address": "has a scheme, which the driver \(drivers[0]) cannot take; remove the scheme": {code: "unsupported-by-driver", path: ["attributes", "bmc", "address"]}
		}
	}
}
