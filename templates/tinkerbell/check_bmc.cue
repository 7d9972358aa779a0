package tinkerbell

import (
	"list"
	"strings"

	"wrought.dev/wrought/templates/fleet"
)

// _checkBMC has the findings and the unique keys of a completed machine with a BMC.
_checkBMC: {
	M=machine: _

	let BMC = M.attributes.bmc
	let passed = M.given.instance.tinkerbell

	// Most BMCs are a plain address. Checking their drivers too takes 25% more allocations.
	_drivers: [
		if BMC.address != _|_ if BMC.address =~ ":" || BMC.port != _|_ || BMC.systemName != _|_ || passed.machine != _|_ {
			_checkDrivers & {name: M.given.name, bmc: BMC, options: *passed.machine.connection.providerOptions | {}}
		},
	]
	findings: [for check in _drivers for finding in check.findings {finding}]
	uniqueKeys: [
		if BMC.address != _|_ if len(_drivers) == 0 {
			key: "address \(BMC.address)", bmc: true, machine: M.given.name, field: ["attributes", "bmc", "address"]
		},
		for check in _drivers for key in check.uniqueKeys {key},
		if passed.hardware.bmcRef.name == _|_ {key: "BMC object bmc-\(M.given.name)", machine: M.given.name, field: ["attributes", "bmc"]},
	]
}

// Rufio opens every driver that it has, and falls back from one to the next.
// _checkDrivers has the findings and the unique keys that follow from that.
_checkDrivers: {
	// name is the machine's, and options are the pass-through's providerOptions.
	name:    string
	BMC=bmc: _
	options: _

	let ownPort = [if bmc.port != _|_ {bmc.port}, 0][0]
	let system = [if options.homeassistant.switchEntityID != _|_ {options.homeassistant.switchEntityID}, if bmc.systemName != _|_ {bmc.systemName}, ""][0]
	let drivers = {
		for driver in [if options.preferredOrder != _|_ {options.preferredOrder}, if bmc.providers != _|_ {bmc.providers}, []][0] {
			(strings.ToLower(driver)): true
		}
	}

	// _ports are those that a driver reaches, with "" for the usual ones. Each lists the
	// drivers whose options set it, with "" for attributes.bmc.
	_ports: {
		for driver in ["ipmitool", "redfish", "intelAMT"]
		if driver != "intelAMT" || options.intelAMT.port != _|_
		let port = [if options[driver].port != _|_ {options[driver].port}, ownPort][0] {
			([if list.Contains([0, 443, 623, 16992], port) {""}, "\(port)"][0]): ([if port == ownPort {""}, driver][0]): true
		}
	}

	// A key on the usual ports clashes with those on all others, so it is enough.
	uniqueKeys: [for Port, setters in _ports if Port == "" || _ports[""] == _|_ let driver = (fleet.SortedKeys & {of: setters}).out[0] {
		key: "address \((fleet.ToHost & {typed: BMC.address}).key)", bmc: true, port: Port, part: system, machine: name
		if driver == "" {field: ["attributes", "bmc", "address"]}
		if driver != "" {field: ["instance", "tinkerbell", "machine", "connection", "providerOptions", driver, "port"]}
	}]

	findings: [
		for driver, _ in drivers if driver =~ "^(dell|supermicro|openbmc|asrockrack)$" if !list.Contains([0, 443, 623], ownPort) {
			code: "unsupported-by-driver", field: ["attributes", "bmc", "port"]
			message: "is ignored by the driver \(driver), which always uses 443; remove the port, or use the driver gofish"
		},
		if bmc.systemName != _|_ for driver, _ in drivers if driver != "gofish" {
			code: "unsupported-by-driver", field: ["attributes", "bmc", "systemName"]
			message: "is ignored by the driver \(driver), which could reach another system; use only the driver gofish"
		},
		if bmc.address =~ "://" let bare = [for driver, _ in drivers if driver =~ "^(ipmitool|intelamt|asrockrack)$" {driver}]
		if len(bare) > 0 if len(bare) == len(drivers) {
			code: "unsupported-by-driver", field: ["attributes", "bmc", "address"]
			message: "has a scheme, which the driver \(bare[0]) cannot take; remove the scheme"
		},
	]
}
