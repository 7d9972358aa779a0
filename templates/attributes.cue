package templates

import (
	"list"
	"strings"
)

Fleet: {
	settings: _

	_models: {
		"": {name: "", attributes: {}, faults: {}}
		for Name, model in settings.models {
			(Name): {
				name:       Name
				attributes: model
				faults: {}
				if model.disks != _|_ {faults: (_diskFaults & {disks: model.disks, field: "disks"}).faults}
			}
		}
	}

	_machine: {
		own:        _
		attributes: _
		ports:      _

		for name, port in ports {
			if port.mac == _|_ {
				faults: "attributes.interfaces.\(name).mac": "is missing": {code: "missing", path: ["attributes", "interfaces", name, "mac"], absent: true}
			}
			if port.mac != _|_ if port.mac =~ "^(.[13579bdf]|[0:]+$)" {
				faults: "attributes.interfaces.\(name).mac": "\(port.mac) is multicast or zero, so no port can have it": {code: "invalid-mac", path: ["attributes", "interfaces", name, "mac"]}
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
			"\(field).\(name).device": "\(device) is also the device of disk \(sorted[0])": {code: "duplicate", path: list.Concat([strings.Split(field, "."), [name, "device"]])}
		}
	}
}
