package templates

import "net"

Fleet: {
	settings: _

	_noModel: {attributes: {}}
	_models: {
		for name, model in settings.models {
			(name): {
				attributes: model
				faults: {if model.disks != _|_ {(_diskFaults & {disks: model.disks, field: "disks"}).faults}}
			}
		}
	}

	_machine: {
		own:   _
		model: _

		_merged: (_merge & {base: model.attributes, own: *Own.attributes | {}}).out
		let Own = own

		// Most fleets spell everything the canonical way, and skip this merge.
		_respelt: [
			if _merged.interfaces != _|_
			for name, port in _merged.interfaces
			if port.mac != _|_ if port.mac !~ _canonicalMAC {
				interfaces: (name): mac: (_toMAC & {typed: port.mac}).out
			},
			if _merged.bmc.address != _|_ if _merged.bmc.address =~ "[:A-Z]" {
				bmc: address: (_toHost & {typed: _merged.bmc.address}).out
			},
		]
		if len(_respelt) == 0 {attributes: _merged}
		if len(_respelt) > 0 {attributes: (_merge & {base: _merged, own: and(_respelt)}).out}
		attributes: _

		ports: *attributes.interfaces | {}
		disks: *attributes.disks | {}

		for name, port in ports {
			if port.mac == _|_ {
				faults: "attributes.interfaces.\(name).mac": "is missing": absent: true
			}
			if port.mac != _|_ if port.mac =~ "^(.[13579bdf]|[0:]+$)" {
				faults: "attributes.interfaces.\(name).mac": "\(port.mac) is multicast or zero, so no port can have it": {}
			}
		}

		if attributes.bmc != _|_ {
			let address = attributes.bmc.address
			if address == _|_ {
				faults: "attributes.bmc.address": "is missing": absent: true
			}
			if address != _|_ if net.IP(address) == _|_ if address =~ "^[0-9.]+$|:" {
				faults: "attributes.bmc.address": "\(address) is not an IP address": {}
			}
		}

		if own.attributes.disks != _|_ {
			faults: (_diskFaults & {disks: attributes.disks, field: "attributes.disks"}).faults
		}
	}
}

// Two disks on one device would have an install erase the one that it spares.
_diskFaults: {
	disks: _
	field: string

	_byDevice: {for name, disk in disks if disk.device != _|_ {(disk.device): (name): true}}
	faults: {
		for device, names in _byDevice if len(names) > 1
		let sorted = (_sortedKeys & {of: names}).out
		for name in sorted[1:] {
			"\(field).\(name).device": "\(device) is also the device of disk \(sorted[0])": {}
		}
	}
}
